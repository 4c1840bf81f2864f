//! The rules and notation of every game, through the public API.

mod cases;
mod draws;
mod generators;
mod notation;
mod perft;
mod reference;
mod samples;

use damello::{Duplicates, GameKind, Perft, Position};

fn position(game: &str, fen: &str) -> Position {
    let game: GameKind = game.parse().unwrap();
    if fen == "start" { game.start() } else { Position::from_fen(game, fen).unwrap() }
}

fn perft(position: &Position, depth: u8, duplicates: Duplicates) -> Perft {
    Perft::count(position, depth, duplicates, &mut || false).unwrap()
}
