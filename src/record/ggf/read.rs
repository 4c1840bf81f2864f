//! A record from the properties of a GGF game.

use super::TAGS;
use super::properties::{Properties, Property};
use crate::game::{GameKind, Move, MoveError, Position, Side, quote};
use crate::record::game::{read_score, read_time};
use crate::record::{Fault, GameResult, Record, Termination};

pub(super) fn record(game: &Properties) -> Result<Record, Fault> {
    let mut replay = Replay::new(start(game)?);
    for property in game.iter() {
        match property.key {
            "B" | "W" => {
                let mut parts = property.value.split('/');
                if replay.play(property, parts.next().unwrap_or_default())?
                    && let Some(ply) = replay.record.main.plies.last_mut()
                {
                    ply.score = parts.next().and_then(read_score);
                    ply.time = parts.next().and_then(read_time);
                }
            }
            "CO" | "C" => replay.record.main.add_comment(property.value),
            "RE" => {
                if let Some(result) = result(property.value) {
                    replay.record.set_result(result);
                }
            }
            "GM" | "BO" => {}
            "TY" if property.value.parse::<u8>().is_ok() => {}
            key => {
                let name = TAGS.iter().find(|tag| tag.0 == key).map_or(key, |tag| tag.1);
                replay.record.tags.push(name, property.value);
            }
        }
    }
    Ok(replay.record)
}

fn start(game: &Properties) -> Result<Position, Fault> {
    if let Some(Property { value, line, .. }) = game.get("GM")
        && !value.parse().is_ok_and(GameKind::is_othello)
    {
        return Err(Fault::at(line, format!("the game is {}, not Othello", quote(value))));
    }
    let kind = game.get("TY").map_or(Ok(GameKind::Othello), of_type)?;
    let Some(property) = game.get("BO") else { return Ok(kind.start()) };
    let board = property.value.trim_start_matches(|c: char| c.is_ascii_digit());
    let size = &property.value[..property.value.len() - board.len()];
    Position::from_fen(if size.is_empty() { kind } else { of_size(property, size)? }, board)
        .map_err(|error| Fault::at(property.line, format!("bad board in BO: {error}")))
}

/// The game that a `TY` property such as `s8r20` names.
pub(super) fn of_type(property: Property) -> Result<GameKind, Fault> {
    if property.value.contains(['a', 'A']) {
        return Err(Fault::at(property.line, "anti-Othello is not supported"));
    }
    let digits = property.value.split(|c: char| !c.is_ascii_digit()).find(|n| !n.is_empty());
    of_size(property, digits.unwrap_or("8"))
}

pub(super) fn of_size(property: Property, size: &str) -> Result<GameKind, Fault> {
    let fits = |game: &GameKind| game.is_othello() && size.parse() == Ok(game.board_size().0);
    GameKind::ALL.into_iter().find(fits).ok_or_else(|| {
        let cause = format!("board size {} is not supported, only 8, 6 and 4", quote(size));
        Fault::at(property.line, cause)
    })
}

/// Reads Black's margin, as in `+12.000` or `-64:r`.
fn result(text: &str) -> Option<GameResult> {
    let (margin, flag) = text.split_once(':').unwrap_or((text, ""));
    let margin = read_score(margin)?;
    Some(GameResult {
        winner: (margin != 0.0).then_some(if margin > 0.0 { Side::Black } else { Side::White }),
        margin: Some(margin.abs().ceil() as u32),
        termination: match flag {
            "r" | "R" => Termination::Resignation,
            "t" | "T" => Termination::Time,
            _ => Termination::Normal,
        },
    })
}

/// A game being read from moves that each name their colour.
pub(super) struct Replay {
    pub record: Record,
    position: Position,
    moves: usize,
}

impl Replay {
    pub fn new(start: Position) -> Self {
        let mut record = Record::new(start);
        record.main.plies.reserve(64);
        Self { record, position: start, moves: 0 }
    }

    /// Plays the move of a `B` or `W` property, and tells whether it was one. Referees record
    /// passes after the end of the game, and those are not.
    pub fn play(&mut self, property: Property, text: &str) -> Result<bool, Fault> {
        let side = if property.key == "B" { Side::Black } else { Side::White };
        self.moves += 1;
        let is_pass = ["pa", "pass"].iter().any(|pass| pass.eq_ignore_ascii_case(text.trim()));
        if is_pass && self.position.legal_moves().is_empty() {
            return Ok(false);
        }
        let mover = match self.position.side() {
            mover if mover == side || is_pass || !self.position.must_pass() => mover,
            _ => self.position.after(Move::PASS).side(),
        };
        let out_of_turn = |mover| MoveError::illegal(text, format!("{mover} is to move"));
        let played = match mover == side || self.position.legal_moves().is_empty() {
            true => self.record.main.play(&mut self.position, text),
            false => Err(out_of_turn(mover)),
        };
        // A move by the side that has to pass would be taken for its opponent's.
        let played = played.and_then(|()| match self.position.side() == side {
            true => Err(MoveError::illegal(text, format!("{side} has to pass"))),
            false => Ok(true),
        });
        played.map_err(|error| Fault::at(property.line, format!("move {}: {error}", self.moves)))
    }
}
