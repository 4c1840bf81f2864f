//! Draw rules, and the move counts that they need. A move here is one by each player.

use super::{Spec, State};
use crate::game::{Bits, Reason};

#[derive(Debug)]
pub(crate) struct Draws {
    /// The third occurrence of a position draws.
    pub repetition: bool,
    /// This many moves in which no man advances and nothing is captured draw.
    pub king_moves: Option<u8>,
    /// Where both sides have a king, the first of these that applies limits the game.
    pub endings: &'static [Ending],
    /// One piece against one draws, unless the side to move can capture.
    pub one_piece_each: bool,
}

/// An ending that is drawn unless it is won in time. The count starts with the move that brings
/// the ending about, and again with each capture.
#[derive(Debug)]
pub(crate) struct Ending {
    moves: u8,
    applies: fn(&Forces) -> bool,
    /// The count also starts again with each crowning, and replaces the count of king moves.
    while_unchanged: bool,
}

impl Ending {
    pub(super) const fn within(moves: u8, applies: fn(&Forces) -> bool) -> Self {
        Self { moves, applies, while_unchanged: false }
    }

    pub(super) const fn unchanged_for(moves: u8, applies: fn(&Forces) -> bool) -> Self {
        Self { moves, applies, while_unchanged: true }
    }
}

/// What is on the board, as the rules on endings see it.
pub(super) struct Forces {
    /// The side with more pieces.
    pub strong: Force,
    pub weak: Force,
    /// Some ending's count was running before this move.
    pub counting: bool,
}

pub(super) struct Force {
    pub pieces: u32,
    pub kings: u32,
    pub alone_on_long_diagonal: bool,
}

impl Forces {
    pub fn lone_king(&self) -> bool {
        self.weak.only_kings(1)
    }

    pub fn pieces(&self) -> u32 {
        self.strong.pieces + self.weak.pieces
    }
}

impl Force {
    pub fn only_kings(&self, kings: u32) -> bool {
        self.pieces == kings && self.kings == kings
    }
}

/// The counts that a position carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DrawCounts {
    /// Plies since a man advanced or a piece was captured, up to 255.
    pub reversible_plies: u8,
    /// Which of the variant's endings applies, counted from 1; 0 for none.
    pub ending: u8,
    pub ending_plies: u8,
}

impl DrawCounts {
    /// The plies left under the rule that comes first, and that rule.
    #[inline(always)]
    pub fn remaining(self, draws: &Draws) -> (u32, Reason) {
        let left = |moves: u8, plies: u8| (2 * u32::from(moves)).saturating_sub(plies.into());
        let progress = draws.king_moves.map_or(u32::MAX, |n| left(n, self.reversible_plies));
        if let Some(ending) = draws.endings.get(usize::from(self.ending).wrapping_sub(1)) {
            let plies = left(ending.moves, self.ending_plies);
            if ending.while_unchanged || plies <= progress {
                return (plies, Reason::Ending);
            }
        }
        (progress, Reason::NoProgress)
    }
}

/// What the last move did to the material.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub captured: bool,
    pub crowned: bool,
}

impl<B: Bits> State<B> {
    #[inline(always)]
    pub fn both_have_kings(&self) -> bool {
        (self.own & self.kings).any() && (self.other & self.kings).any()
    }

    /// The counts of this position, in which both sides have a king, once its ending is looked up.
    /// `self.counts` still names the ending of the position before.
    pub(super) fn count_ending(&self, draws: &Draws, diagonal: B, change: Change) -> DrawCounts {
        let force = |pieces: B, enemies: B| Force {
            pieces: pieces.count(),
            kings: (pieces & self.kings).count(),
            alone_on_long_diagonal: (pieces & diagonal).any() && (enemies & diagonal).none(),
        };
        let (mut strong, mut weak) = (force(self.own, self.other), force(self.other, self.own));
        if strong.pieces < weak.pieces {
            (strong, weak) = (weak, strong);
        }
        let forces = Forces { strong, weak, counting: self.counts.ending != 0 };
        let (ending, ending_plies) =
            match (1..).zip(draws.endings).find(|(_, e)| (e.applies)(&forces)) {
                None => (0, 0),
                Some((number, ending)) => {
                    let restarts = number != self.counts.ending
                        || change.captured
                        || (change.crowned && ending.while_unchanged);
                    (number, if restarts { 0 } else { self.counts.ending_plies.saturating_add(1) })
                }
            };
        DrawCounts { ending, ending_plies, ..self.counts }
    }
}

impl State<u128> {
    pub fn with_draw_counts_restarted(mut self, spec: &Spec) -> Self {
        self.counts = DrawCounts::default();
        if self.both_have_kings() {
            let change = Change { captured: false, crowned: false };
            self.counts = self.count_ending(&spec.draws, spec.geometry.long_diagonal(), change);
        }
        self
    }
}
