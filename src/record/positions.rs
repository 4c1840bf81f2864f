//! Lists of positions, one to a line. OBF is such a list, with scores after a semicolon.

use std::io::{self, BufRead};

use super::lines::Lines;
use crate::game::{GameKind, Position};

/// A line that holds no position.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadLine {
    line: usize,
    cause: String,
}

/// Streams the positions of a list. Blank lines, and those that start with `%` or `#`, are
/// passed over.
pub fn read(
    game: GameKind,
    input: impl BufRead,
) -> impl Iterator<Item = io::Result<Result<Position, BadLine>>> {
    (1..).zip(Lines::new(input)).filter_map(move |(line, text)| {
        let position = match text {
            Err(error) => return Some(Err(error)),
            Ok(Err(error)) => Err(error.to_string()),
            Ok(Ok(text)) => {
                let fen =
                    text.split([';', '%', '#']).next().filter(|fen| !fen.trim().is_empty())?;
                Position::from_fen(game, fen)
                    .map_err(|error| format!("bad {game} position: {error}"))
            }
        };
        Some(Ok(position.map_err(|cause| BadLine { line, cause })))
    })
}
