//! Grows an opening book by drop-out expansion (Lincke, 2001).
//!
//! The next positions to join the book are those that are cheapest to reach, where each ply has a
//! price and each move costs what it gives up against the best one. Good lines so grow long, and
//! poor ones drop out early.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use crate::book::{Book, BookEntry, BookMove, exit_of, key, successors};
use crate::engine::StartError;
use crate::eval::{PIECE, Value};
use crate::game::{Move, Position};
use crate::pool::{JobObserver, Pool};
use crate::search::{Limits, Options, Searcher};

const DRAUGHTS_PLY_PRICE: Value = PIECE / 50;
/// An Othello move that gives up this much is taken to be e times less likely than the best one.
const TEMPERATURE: f64 = 1.6 * PIECE as f64;

/// A round adds this many positions, or this share of the book if that is more.
const ROUND: usize = 16;
const ROUND_SHARE: usize = 50;

/// The limit of a search that is given none.
const USUAL_NODES: u64 = 1_000_000;

/// Adds to the lines from `roots` until the book has so many `positions`, or every line has reached
/// the end of the game. `grown` is shown the book, which is whole, after each round.
pub fn grow<E: From<StartError>>(
    book: &mut Book,
    roots: &[Position],
    positions: usize,
    mut limits: Limits,
    options: Options,
    mut grown: impl FnMut(&Book) -> Result<(), E>,
) -> Result<(), E> {
    if !limits.is_bounded() {
        limits.nodes = Some(USUAL_NODES);
    }
    let (mut pool, mut grower) = (Pool::spread(options)?, Grower { book, roots, limits: &limits });
    while grower.book.positions() < positions
        && grower.round(&mut pool, positions - grower.book.positions())? > 0
    {
        grown(grower.book)?;
    }
    Ok(())
}

struct Grower<'a> {
    book: &'a mut Book,
    roots: &'a [Position],
    limits: &'a Limits,
}

impl Grower<'_> {
    /// Adds up to `most` positions, and leaves the book whole. It returns how many it added, which
    /// is 0 only if every line has been followed to the end of the game.
    fn round(&mut self, pool: &mut Pool, most: usize) -> Result<usize, StartError> {
        let (inside, mut new) = self.survey();
        new.truncate(most.min(ROUND.max(self.book.positions() / ROUND_SHARE)));
        let joining: HashSet<u64> = new.iter().map(key).collect();
        let is_inside = |key: &u64| joining.contains(key) || self.book.entry(*key).is_some();

        // A position whose exit joins the book needs another.
        let lost_exit = |position: &&Position| {
            let exit =
                self.book.entry(key(position)).map_or(BookEntry::NO_EXIT, |entry| entry.exit);
            successors(position).get(usize::from(exit)).is_some_and(|(key, _)| is_inside(key))
        };
        let job = |position: &Position| {
            let outside = successors(position).into_iter().filter(|(key, _)| !is_inside(key));
            (*position, outside.map(|(_, mv)| mv).collect())
        };
        let jobs: Vec<_> = new.iter().chain(inside.iter().filter(lost_exit)).map(job).collect();

        let (limits, mut found) = (self.limits, Vec::new());
        let work = |(position, moves), searcher: &mut Searcher, observer: &mut JobObserver| {
            (key(&position), find_exit(&position, moves, limits, searcher, observer))
        };
        pool.run(
            jobs.into_iter(),
            work,
            |_| {},
            |result| {
                found.push(result);
                Ok::<_, StartError>(())
            },
        )?;
        found.into_iter().for_each(|(key, entry)| self.book.insert(key, entry));
        let mut values = HashMap::new();
        for root in self.roots {
            self.back_up(root, &mut values);
        }
        Ok(new.len())
    }

    /// The positions in the book that follow the roots, and those that its exits lead to, the
    /// cheapest first. This is Dijkstra's algorithm.
    fn survey(&self) -> (Vec<Position>, Vec<Position>) {
        let (mut inside, mut outside, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let mut met = self.roots.to_vec();
        let mut queue: BinaryHeap<_> = (0..met.len()).map(|index| Reverse((0, index))).collect();
        while let Some(Reverse((cost, index))) = queue.pop() {
            let position = met[index];
            if !seen.insert(key(&position)) {
                continue;
            }
            match self.book.entry(key(&position)) {
                None => outside.push(position),
                Some(entry) if entry.proven == 0 => inside.push(position),
                Some(_) => {}
            }
            let moves = self.book.moves(&position);
            let price = match self.book.variant().is_othello() {
                true => price_of_choice(moves.iter().map(|known| moves[0].value - known.value)),
                false => DRAUGHTS_PLY_PRICE,
            };
            for known in &moves {
                queue.push(Reverse((cost + price + moves[0].value - known.value, met.len())));
                met.push(position.after(known.mv));
            }
        }
        (inside, outside)
    }

    /// Gives each position from here on the value of its best move. A move back to a position on
    /// the way here is a draw by repetition.
    fn back_up(&mut self, position: &Position, values: &mut HashMap<u64, Value>) -> Value {
        let key = key(position);
        if let Some(&value) = values.get(&key) {
            return value;
        }
        values.insert(key, 0);
        let Some(entry) = self.book.entry(key) else { return 0 };
        let moves = self.book.moves(position).into_iter();
        let value_of = |known: BookMove| match known.leaves_book || known.proven {
            true => known.value,
            false => -self.back_up(&position.after(known.mv), values),
        };
        let value = moves.map(value_of).max().unwrap_or(entry.value.into());
        self.book.insert(key, BookEntry { value: value as i16, ..entry });
        values.insert(key, value);
        value
    }
}

/// The price of an Othello ply, among moves that give up so many `losses`. It rises with the number
/// of good ones, so that the cost of a line tells how unlikely it is under a softmax.
fn price_of_choice(losses: impl Iterator<Item = Value>) -> Value {
    let odds: f64 = losses.map(|loss| (-f64::from(loss) / TEMPERATURE).exp()).sum();
    (TEMPERATURE * odds.ln()) as Value
}

/// The entry of a position, as far as the best of the `moves` that leave the book tells it.
fn find_exit(
    position: &Position,
    moves: Vec<Move>,
    limits: &Limits,
    searcher: &mut Searcher,
    observer: &mut JobObserver,
) -> BookEntry {
    let mut entry = BookEntry { value: 0, exit: BookEntry::NO_EXIT, exit_value: 0, proven: 0 };
    if !moves.is_empty() || position.legal_moves().is_empty() {
        let limits = Limits { moves, multi_pv: Some(1), ..limits.clone() };
        let report = searcher.search(&(*position).into(), &limits, observer);
        entry.exit = report.best_move().map_or(BookEntry::NO_EXIT, |mv| exit_of(position, mv));
        entry.exit_value = report.best().score.hundredths() as i16;
        entry.value = entry.exit_value;
    }
    entry
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_costs_of_othello_moves_stand_for_probabilities_that_add_up_to_one() {
        for losses in [&[0][..], &[0, 0, 0], &[0, 30, 250, 6400]] {
            let price = price_of_choice(losses.iter().copied());
            let probability = |loss: &Value| (-f64::from(price + loss) / TEMPERATURE).exp();
            let sum: f64 = losses.iter().map(probability).sum();
            assert!((sum - 1.0).abs() < 0.01, "{losses:?}: {sum}");
        }
    }
}
