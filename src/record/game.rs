//! One recorded game, whatever format it came in.

use std::fmt;
use std::time::Duration;

use super::Tags;
use crate::game::{
    GameKind, History, MAX_GAME_PLIES, Move, MoveError, Outcome, Position, Side, append_number,
};

/// A game with its tags and annotations. Its moves are legal.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The players, the date, the result and the like.
    pub tags: Tags,
    /// The position before the first move.
    pub start: Position,
    /// The moves played, Othello passes included.
    pub main: Variation,
    /// The number of the first move.
    pub first_number: usize,
    /// Empty if the variant is known. Otherwise these all fit the file, and the record is read
    /// under the rules of one of them.
    pub candidates: Vec<GameKind>,
}

/// A run of moves: the game itself, or an alternative to one of its moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation<M = Move> {
    /// What is said before the first move.
    pub comment: String,
    /// The moves.
    pub plies: Vec<Ply<M>>,
}

/// A move and what is noted about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Ply<M = Move> {
    /// The move.
    pub mv: M,
    /// Its worth to the player who made it, in discs or men.
    pub score: Option<f64>,
    /// The time it took.
    pub time: Option<Duration>,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    /// What is said after the move.
    pub comment: String,
    /// What could have been played in its place.
    pub variations: Vec<Variation<M>>,
}

/// How a recorded game came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameResult {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The winner's lead in Othello discs, where that is known.
    pub margin: Option<u32>,
    /// What ended the game.
    pub termination: Termination,
}

impl GameResult {
    /// The result of a game that the rules have ended in this position.
    pub(super) fn of(outcome: Outcome, position: &Position) -> Self {
        let margin = position.disc_margin().map(i32::unsigned_abs);
        Self { winner: outcome.winner, margin, termination: Termination::Normal }
    }
}

/// What ended a game, as far as the formats can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Termination {
    /// The rules, or something that is not recorded.
    #[default]
    Normal,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
}

/// What is wrong in a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    /// Counted from 1. A binary file has no lines.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl Fault {
    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    pub(super) fn in_game(self, number: usize) -> Self {
        let joint = if self.cause.starts_with("move ") { ',' } else { ':' };
        Self { cause: format!("game {number}{joint} {}", self.cause), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl<M> Default for Variation<M> {
    fn default() -> Self {
        Self { comment: String::new(), plies: Vec::new() }
    }
}

impl<M> Variation<M> {
    /// Adds to what is said after the last move so far.
    pub fn add_comment(&mut self, text: &str) {
        let comment = self.plies.last_mut().map_or(&mut self.comment, |ply| &mut ply.comment);
        for word in text.split_whitespace() {
            if !comment.is_empty() {
                comment.push(' ');
            }
            comment.push_str(word);
        }
    }
}

impl Variation {
    /// Reads a move in `position` and plays it there, after a forced pass if that was left out.
    pub(super) fn play(&mut self, position: &mut Position, text: &str) -> Result<(), MoveError> {
        let (pass, mv) = position.read_next(text)?;
        for mv in pass.into_iter().chain([mv]) {
            if self.plies.len() == MAX_GAME_PLIES {
                return Err(MoveError::TooLong);
            }
            self.plies.push(Ply::new(mv));
            *position = position.after(mv);
        }
        Ok(())
    }
}

impl<M> Ply<M> {
    /// A move with nothing noted.
    pub fn new(mv: M) -> Self {
        let (glyphs, comment, variations) = (Vec::new(), String::new(), Vec::new());
        Self { mv, score: None, time: None, glyphs, comment, variations }
    }
}

impl Record {
    /// A game without tags or moves.
    pub fn new(start: Position) -> Self {
        Self {
            tags: Tags::default(),
            start,
            main: Variation::default(),
            first_number: 1,
            candidates: Vec::new(),
        }
    }

    /// The game whose rules apply.
    pub fn game(&self) -> GameKind {
        self.start.game()
    }

    /// Each move with the position in which it was played.
    pub fn steps(&self) -> impl Iterator<Item = (Position, &Ply)> {
        let plies = self.main.plies.iter();
        plies.scan(self.start, |now, ply| Some((std::mem::replace(now, now.after(ply.mv)), ply)))
    }

    /// The game as played, without its annotations.
    pub fn history(&self) -> History {
        History::of_legal_moves(self.start, self.main.plies.iter().map(|ply| ply.mv))
    }

    /// What to ask of the user if the variant is not known.
    pub fn doubt(&self) -> Option<String> {
        let (last, others) = self.candidates.split_last()?;
        let others: Vec<_> = others.iter().map(|game| game.name()).collect();
        Some(format!("the variant may be {} or {last}; choose one with --game", others.join(", ")))
    }

    /// The name of a player.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.tags.get(if side == Side::Black { "Black" } else { "White" })
    }

    /// What the `Result` and `Termination` tags say. The first mover's points come first.
    pub fn result(&self) -> Option<GameResult> {
        let (first, second) = self.tags.get("Result")?.split_once('-')?;
        let points = |text: &str| match text.trim() {
            "1/2" | "½" | "0.5" => Some(1),
            whole => whole.parse::<u16>().ok().map(|points| 2 * u32::from(points)),
        };
        let (first, second) = (points(first)?, points(second)?);
        let first_mover = self.game().first_mover();
        let counts_discs = self.game().is_othello() && first + second > 4;
        (first + second > 0).then(|| GameResult {
            winner: (first != second).then_some(if first > second {
                first_mover
            } else {
                !first_mover
            }),
            margin: counts_discs.then_some(first.abs_diff(second) / 2),
            termination: match self.tags.get("Termination").map(str::to_lowercase) {
                Some(text) if text.contains("time") => Termination::Time,
                Some(text) if text.contains("resign") => Termination::Resignation,
                _ => Termination::Normal,
            },
        })
    }

    /// Sets the `Result` tag, and `Termination` unless that is normal.
    pub fn set_result(&mut self, result: GameResult) {
        let game = self.game();
        let (width, height) = game.board_size();
        let (more, fewer) = match result.margin.filter(|_| game.is_othello()) {
            Some(margin) => {
                let margin = margin.min(u32::from(width * height));
                let fewer = (u32::from(width * height) - margin) / 2;
                ((fewer + margin).to_string(), fewer.to_string())
            }
            None => match (height >= 10, result.winner) {
                (true, Some(_)) => ("2".into(), "0".into()),
                (true, None) => ("1".into(), "1".into()),
                (false, Some(_)) => ("1".into(), "0".into()),
                (false, None) => ("1/2".into(), "1/2".into()),
            },
        };
        let first_wins = result.winner == Some(game.first_mover());
        let (first, second) = if first_wins { (more, fewer) } else { (fewer, more) };
        self.tags.set("Result", format!("{first}-{second}"));
        match result.termination {
            Termination::Normal => {}
            Termination::Resignation => self.tags.set("Termination", "resignation"),
            Termination::Time => self.tags.set("Termination", "time forfeit"),
        }
    }
}

/// The moves of a game, with its result if it is over.
impl From<&History> for Record {
    fn from(history: &History) -> Self {
        let mut record = Self::new(history.positions()[0]);
        record.main.plies.extend(history.moves().iter().copied().map(Ply::new));
        if let Some(outcome) = history.outcome() {
            record.set_result(GameResult::of(outcome, history.position()));
        }
        record
    }
}

/// Appends a score or a number of seconds: two decimals, or three where they are needed.
pub(super) fn append_decimal(value: f64, text: &mut String) {
    let thousandths = (value * 1000.0).round() as i64;
    if thousandths < 0 {
        text.push('-');
    }
    let size = thousandths.unsigned_abs();
    append_number(size / 1000, text);
    text.push('.');
    let digits = [size / 100 % 10, size / 10 % 10, size % 10];
    digits.iter().take(if digits[2] == 0 { 2 } else { 3 }).for_each(|&it| append_number(it, text));
}

/// Reads a score.
pub(super) fn read_score(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|score: &f64| score.is_finite())
}

/// Reads seconds, after minutes and hours if there are colons.
pub fn read_time(text: &str) -> Option<Duration> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + read_score(part)?));
    Duration::try_from_secs_f64(seconds?).ok()
}
