//! The search's use of the endgame databases.
//!
//! A database draw is a draw. A database win is not yet a proof, since a move count may draw the
//! game first, so it scores below the wins that the search has followed to their end.

use std::path::PathBuf;

use super::report::DISTANT_WIN;
use super::{Goal, Line, Options};
use crate::eval::Value;
use crate::game::draughts::{Board, Variant};
use crate::game::{Bits, GameKind, Move, Position};
use crate::tablebase::{self, Entry, Tablebases, Verdict};

/// A database win scores this, give or take a little of the evaluation.
const KNOWN_WIN: Value = DISTANT_WIN - 500;
const EVALUATION_LIMIT: Value = 400;

/// Where the endgame databases are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum TablebasePath {
    /// In the user's data directory, where `damello tablebase build` puts them.
    #[default]
    Standard,
    /// In this directory.
    Directory(PathBuf),
    /// None are used.
    Off,
}

impl TablebasePath {
    /// The directory, if there is one.
    pub fn resolve(&self) -> Option<PathBuf> {
        match self {
            Self::Standard => tablebase::default_directory(),
            Self::Directory(path) => Some(path.clone()),
            Self::Off => None,
        }
    }
}

/// The databases of the game that was last asked for.
#[derive(Default)]
pub(super) struct Library {
    opened_for: Option<(GameKind, TablebasePath)>,
    pub tablebases: Option<Tablebases>,
    /// Refusals that the user has yet to be told of.
    pub warnings: Vec<String>,
}

impl Library {
    pub fn open(&mut self, game: GameKind, options: &Options) {
        let wanted = Some((game, options.tablebases.clone()));
        if self.opened_for == wanted {
            return;
        }
        (self.opened_for, self.tablebases) = (wanted, None);
        if let Some(directory) = options.tablebases.resolve()
            && let Ok((tablebases, refusals)) = Tablebases::open(game, &directory)
        {
            self.warnings.extend(refusals.iter().map(ToString::to_string));
            self.tablebases = Some(tablebases).filter(|opened| opened.most_pieces() > 0);
        }
    }
}

/// The databases, as one search uses them.
pub(super) struct Endings<'a> {
    tablebases: &'a Tablebases,
    /// Each legal move with its entry, the best first. Empty unless the root is in the databases.
    root_moves: Vec<(Move, Entry)>,
    proves_draws: bool,
    /// Won positions are searched on, to find wins that hold under the move counts.
    looks_into_wins: bool,
}

impl<'a> Endings<'a> {
    pub fn new(tablebases: &'a Tablebases, root: &Position, goal: Goal) -> Self {
        let root_moves = tablebases.ranked_moves(root).unwrap_or_default();
        let looks_into_wins = !root_moves.is_empty() || goal.is_proof();
        Self {
            tablebases,
            root_moves,
            proves_draws: tablebases.proves_draws(root),
            looks_into_wins,
        }
    }

    /// The verdict that settles a node with so much depth left.
    #[inline(always)]
    pub fn probe<V: Variant>(&self, board: &Board<V>, depth: i32) -> Option<Verdict> {
        let within = (board.own | board.other).count() <= self.tablebases.most_pieces().into();
        if !within || board.own.none() || board.is_broken_through() {
            return None;
        }
        let verdict = self.tablebases.verdict(&board.convert())?;
        (verdict == Verdict::Draw || depth <= 0 || !self.looks_into_wins).then_some(verdict)
    }

    /// Whether a score of 0 for this root move is proven. Unless each move is scored `by_itself`,
    /// no other move may be better.
    pub fn proves_draw(&self, mv: Move, by_itself: bool) -> bool {
        let draws = |&(_, entry): &(Move, Entry)| entry.verdict() == Verdict::Draw;
        self.proves_draws
            && self.root_moves.iter().any(|known| known.0 == mv && draws(known))
            && (by_itself || self.root_moves.first().is_some_and(draws))
    }

    /// In a won position whose end the search has not seen, plays the quickest way to convert,
    /// which cannot go round in circles.
    pub fn make_progress(&self, lines: &mut [Line]) {
        let allowed =
            |(mv, _): &&(Move, Entry)| lines.iter().any(|line| line.moves.first() == Some(mv));
        if let Some(&(mv, entry)) = self.root_moves.iter().find(allowed)
            && entry.verdict() == Verdict::Win
            && !lines[0].proven
            && lines[0].moves[0] != mv
        {
            lines[0].moves = vec![mv];
        }
    }
}

/// The evaluation is added so that the winner keeps its material, and the loser too.
#[inline(always)]
pub(super) fn value(verdict: Verdict, evaluation: Value) -> Value {
    let nuance = (evaluation / 4).clamp(-EVALUATION_LIMIT, EVALUATION_LIMIT);
    match verdict {
        Verdict::Win => KNOWN_WIN + nuance,
        Verdict::Draw => 0,
        Verdict::Loss => -KNOWN_WIN + nuance,
    }
}
