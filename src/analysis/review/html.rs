//! Reviews as one web page that needs no other file.
//!
//! The page is [`HEAD`], a [`game`] for each review, and [`TAIL`]. What came from the user's file
//! travels as JSON, and the script only ever shows it as text.

use serde::Serialize;

use super::Review;
use crate::game::{Action, GameKind, Move, Position, Side, Square};

/// The page up to its first game.
pub const HEAD: &str = concat!(
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<style>\n",
    include_str!("page.css"),
    "</style>\n",
    include_str!("page.html"),
);

/// The page after its last game.
pub const TAIL: &str = concat!("<script>\n", include_str!("page.js"), "</script>\n</html>\n");

#[derive(Serialize)]
struct Game<'a> {
    review: &'a Review,
    unit: &'static str,
    othello: bool,
    algebraic: bool,
    size: (u8, u8),
    /// The column, the row from the top and the name of each playing square.
    squares: Vec<(u8, u8, String)>,
    comment: &'a str,
    start: String,
    steps: Vec<Step>,
}

/// A move played, and the better line if it is marked.
#[derive(Serialize)]
struct Step {
    #[serde(flatten)]
    played: Frame,
    /// White's, from -1 to 1.
    chances: f64,
    better: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    /// After the move: one of `.bwBW` for each playing square, with kings in upper case.
    board: String,
    /// Where the move starts and ends, as places in that text.
    path: Vec<usize>,
}

/// The data of one game.
pub fn game(review: &Review) -> String {
    let (record, kind) = (&review.record, review.record.game());
    let squares = kind.squares();
    let steps = record.steps().zip(&review.verdicts).zip(&review.moves).map(
        |(((position, ply), verdict), row)| {
            let sign = if row.side == Side::White { 1.0 } else { -1.0 };
            let better =
                verdict.best().moves.iter().take(if row.mark.is_some() { row.pv.len() } else { 0 });
            Step {
                played: frame(&mut position.clone(), ply.mv, &squares),
                chances: (sign * verdict.chances(&verdict.played) * 1000.0).round() / 1000.0,
                better: better.scan(position, |now, &mv| Some(frame(now, mv, &squares))).collect(),
            }
        },
    );
    let game = Game {
        review,
        unit: review.unit(),
        othello: kind.is_othello(),
        algebraic: kind.is_algebraic(),
        size: kind.board_size(),
        squares: layout(kind, &squares),
        comment: &record.main.comment,
        start: board(&record.start, &squares),
        steps: steps.collect(),
    };
    let json = serde_json::to_string(&game).expect("the keys are strings");
    // Without `<` nothing can end the element or open a comment in it.
    format!("<script type=\"application/json\">{}</script>\n", json.replace('<', "\\u003c"))
}

/// The first square of the notation is on the top row, as in printed diagrams.
fn layout(game: GameKind, squares: &[Square]) -> Vec<(u8, u8, String)> {
    let (width, height) = game.board_size();
    let place = |&square: &Square| {
        let (column, row) = match squares[0].rank == 0 {
            _ if game.is_othello() => (square.file, square.rank),
            true => (width - 1 - square.file, square.rank),
            false => (square.file, height - 1 - square.rank),
        };
        (column, row, game.square_name(square))
    };
    squares.iter().map(place).collect()
}

/// Plays the move.
fn frame(position: &mut Position, mv: Move, squares: &[Square]) -> Frame {
    let ends = match position.action(mv) {
        Action::Pass => Vec::new(),
        Action::Place(square) => vec![square],
        Action::Shift { from, to, .. } => vec![from, to],
    };
    *position = position.after(mv);
    let path = ends.iter().filter_map(|end| squares.iter().position(|square| square == end));
    Frame { board: board(position, squares), path: path.collect() }
}

fn board(position: &Position, squares: &[Square]) -> String {
    let symbol = |&square| match position.piece_at(square).map(|piece| (piece.side, piece.king)) {
        None => '.',
        Some((Side::Black, false)) => 'b',
        Some((Side::Black, true)) => 'B',
        Some((Side::White, false)) => 'w',
        Some((Side::White, true)) => 'W',
    };
    squares.iter().map(symbol).collect()
}
