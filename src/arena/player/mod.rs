//! A running engine, told the game in its own dialect.

mod gtp;
mod hub;
mod nboard;
mod uci;

use std::time::Duration;

use super::entrant::Proto;
use super::fault::Fault;
use super::process::Process;
use super::{Entrant, Stop};
use crate::game::{GameKind, History, Move, Position, quote};
use crate::search::Clock;

/// What an engine is asked.
pub(super) struct Turn<'a> {
    pub game: &'a History,
    /// The mover's clock.
    pub clock: Option<Clock>,
    pub other_clock: Option<Clock>,
}

/// What it answers.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    /// A legal move, or `None` to resign.
    pub mv: Option<Move>,
    /// For the mover, in discs or men.
    pub score: Option<f64>,
}

/// The front-end's side of one protocol, after its handshake.
trait Dialect {
    fn new_game(&mut self, engine: &mut Process, start: &Position) -> Result<(), Fault>;

    /// Brings the engine up to date, while its clock stands.
    fn prepare(&mut self, engine: &mut Process, turn: &Turn) -> Result<(), Fault>;

    /// Asks for the move, while its clock runs.
    fn think(&mut self, engine: &mut Process, turn: &Turn) -> Result<Answer, Fault>;
}

/// What a handshake works with.
struct Greeting<'a, 'e> {
    engine: &'e mut Process,
    entrant: &'a Entrant,
    game: GameKind,
    /// Settings that the engine cannot be told, and will play without.
    warnings: &'e mut Vec<String>,
}

pub(super) struct Player<'a> {
    entrant: &'a Entrant,
    engine: Process,
    dialect: Box<dyn Dialect + 'a>,
    pub warnings: Vec<String>,
}

impl<'a> Player<'a> {
    pub fn start(entrant: &'a Entrant, game: GameKind, stop: &Stop) -> Result<Self, Fault> {
        let mut engine = Process::start(entrant, stop).map_err(|error| {
            let place = entrant.directory.as_ref().map(|path| format!(" in {}", path.display()));
            let command = entrant.command.display();
            Fault::Unable(format!("be started as {command}{}: {error}", place.unwrap_or_default()))
        })?;
        let mut warnings = Vec::new();
        let greeting = Greeting { engine: &mut engine, entrant, game, warnings: &mut warnings };
        let dialect: Box<dyn Dialect> = match entrant.proto {
            Proto::Uci | Proto::Ugi => Box::new(uci::Uci::greet(greeting)?),
            Proto::Gtp => Box::new(gtp::Gtp::greet(greeting)?),
            Proto::Hub => Box::new(hub::Hub::greet(greeting)?),
            Proto::NBoard => Box::new(nboard::NBoard::greet(greeting)?),
        };
        engine.start_counting_cpu();
        Ok(Self { entrant, engine, dialect, warnings })
    }

    pub fn new_game(&mut self, start: &Position) -> Result<(), Fault> {
        self.engine.allow(self.entrant.timeout);
        self.dialect.new_game(&mut self.engine, start)
    }

    /// The engine's answer and the time it took.
    pub fn play(&mut self, turn: &Turn) -> Result<(Answer, Duration), Fault> {
        self.engine.allow(self.entrant.timeout);
        self.dialect.prepare(&mut self.engine, turn)?;

        let limits = [self.entrant.move_time, turn.clock.map(|clock| clock.remaining)];
        let limit = limits.into_iter().flatten().min();
        self.engine.allow(limit.map_or(self.entrant.timeout, |time| time + self.entrant.margin));
        match (self.dialect.think(&mut self.engine, turn), limit) {
            (Err(Fault::Hang(_)), Some(limit)) => Err(Fault::Time(limit)),
            (answer, _) => Ok((answer?, self.engine.time_taken())),
        }
    }

    /// The CPU time used since the handshake or the last call.
    pub fn take_cpu_time(&mut self) -> Duration {
        self.engine.take_cpu_time()
    }

    /// Ends the engine politely. Dropping it kills it.
    pub fn quit(self) {
        self.engine.quit();
    }
}

impl Greeting<'_, '_> {
    /// The engine's own spelling of an option. One that it does not offer is sent all the same,
    /// since engines have hidden ones.
    fn option_name<'n>(&mut self, offered: &'n [String], name: &'n str) -> &'n str {
        offered.iter().find(|own| own.eq_ignore_ascii_case(name)).map_or_else(
            || {
                self.warnings.push(format!("does not offer the option {}", quote(name)));
                name
            },
            String::as_str,
        )
    }
}

/// Reads an engine's move in the game's own notation.
fn read_move(turn: &Turn, text: &str) -> Result<Move, Fault> {
    Ok(turn.game.position().read_move(text)?)
}

/// A score is only an aside, so one that cannot be read is left out.
fn read_score(text: &str) -> Option<f64> {
    text.parse().ok().filter(|score: &f64| score.abs() <= 1e6)
}

/// Each move from ply `first` on, with the position in which it was played.
fn moves_from(game: &History, first: usize) -> impl Iterator<Item = (&Position, Move)> {
    game.positions().iter().zip(game.moves().iter().copied()).skip(first)
}
