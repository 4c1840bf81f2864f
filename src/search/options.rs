//! The settings that outlast a search.

use std::sync::Arc;
use std::time::Duration;

use super::{MAX_SKILL, TablebasePath};
use crate::book::Book;
use crate::eval::{Eval, Evaluator, Weights};
use crate::game::GameKind;

/// How a [`Searcher`](super::Searcher) works. Start from the default and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The size of the transposition table in MiB.
    pub hash: usize,
    /// With one thread, a depth or node limit gives the same result on every run.
    pub threads: usize,
    /// How many of the best moves get a score and a line.
    pub multi_pv: usize,
    /// The front-end will ask for pondering, so somewhat more of the clock may be spent.
    pub ponder: bool,
    /// Time kept back on each move for the delay between engine and clock.
    pub move_overhead: Duration,
    /// The evaluation function.
    pub eval: Eval,
    /// From 0, which a beginner can beat, to [`MAX_SKILL`]. Solving always uses full strength.
    pub skill: u8,
    /// Where the draughts endgame databases are.
    pub tablebases: TablebasePath,
    /// Takes the place of the embedded weights of its game.
    pub weights: Option<Arc<Weights>>,
    /// Whether a search for a [move in a game](super::Goal::Play) asks the opening book first.
    pub own_book: bool,
    /// From 0, which always plays the book's best move, to [`MAX_BOOK_VARIETY`](crate::MAX_BOOK_VARIETY).
    pub book_variety: u8,
    /// Takes the place of the embedded book of its game.
    pub book: Option<Arc<Book>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash: 64,
            threads: 1,
            multi_pv: 1,
            ponder: false,
            move_overhead: Duration::from_millis(30),
            eval: Eval::default(),
            skill: MAX_SKILL,
            tablebases: TablebasePath::default(),
            weights: None,
            own_book: true,
            book_variety: 0,
            book: None,
        }
    }
}

impl Options {
    /// The first call for a game unpacks its weights.
    pub(super) fn evaluator(&self, game: GameKind) -> Evaluator<'_> {
        Evaluator::new(self.eval, game, self.weights.as_deref())
    }

    /// The first call for a game unpacks its book.
    pub(super) fn book_for(&self, game: GameKind) -> Option<&Book> {
        let custom = self.book.as_deref().filter(|book| book.game() == game);
        self.own_book.then(|| custom.or_else(|| Book::embedded(game)))?
    }
}
