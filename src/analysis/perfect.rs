//! Fills a book with perfect play: a solved move against every line that an opponent can choose.

use std::collections::HashSet;
use std::io;

use super::pool::{Pool, Watch};
use crate::book::{Book, Entry, exit_of, key};
use crate::game::Position;
use crate::search::{Limits, Searcher};

/// The positions with more than so many `empties` that a player who follows the book can face
/// from `root`, with either colour, and that the book has not solved. Solving them brings up more.
pub fn unsolved(book: &Book, root: Position, empties: u32) -> Vec<Position> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    // With each position goes whether the book is to move.
    let mut open = vec![(root, true), (root, false)];
    while let Some((position, own_turn)) = open.pop() {
        let mut moves = position.legal_moves();
        if position.empties() <= empties
            || moves.is_empty()
            || !seen.insert((key(&position), own_turn))
        {
            continue;
        }
        if own_turn {
            let known = book.moves(&position).into_iter().filter(|known| known.proven);
            moves = known.map(|known| known.mv).collect();
            found.extend(moves.is_empty().then_some(position));
        }
        open.extend(moves.into_iter().map(|mv| (position.after(mv), !own_turn)));
    }
    found
}

/// Adds the best move of each Othello position, and shows `added` the book after each.
pub fn solve<E: From<io::Error>>(
    book: &mut Book,
    positions: Vec<Position>,
    pool: &mut Pool,
    mut added: impl FnMut(&Book) -> Result<(), E>,
) -> Result<(), E> {
    let work = |position: Position, searcher: &mut Searcher, watch: &mut Watch| {
        let report = searcher.search(&position.into(), &Limits::solve(), watch);
        let value = report.best().score.hundredths() as i16;
        let exit = exit_of(&position, report.best_move().filter(|_| report.best().is_exact())?);
        Some((key(&position), Entry { value, exit, exit_value: value, proven: 1 }))
    };
    pool.run(
        positions.into_iter(),
        work,
        |_| {},
        |solved| {
            solved.into_iter().for_each(|(key, entry)| book.insert(key, entry));
            added(book)
        },
    )
}
