//! The axes along which draughts variants differ.

use std::fmt::Debug;

use super::draw::Draws;
use super::geometry::{Directions, Geometry};
use crate::game::{Bits, Side};

/// A variant as a type, so that its constants are folded into the generated code.
pub(crate) trait Variant: Copy + Debug + Eq + Send + Sync + 'static {
    /// A word wide enough for the geometry.
    type Bits: Bits;
    const SPEC: Spec;
}

/// Everything that defines a variant. The parts are independent of each other.
#[derive(Debug)]
pub(crate) struct Spec {
    pub geometry: Geometry,
    pub rules: Rules,
    pub draws: Draws,
    pub first_mover: Side,
    /// The first and last rank, counted from its own home, that each side fills at the start.
    pub home_ranks: (u8, u8),
    pub notation: Notation,
}

impl Spec {
    /// How many men each side starts with.
    pub const fn men_at_start(&self) -> u8 {
        (self.home_ranks.1 - self.home_ranks.0 + 1) * self.geometry.squares_per_rank()
    }
}

/// How pieces move and capture.
#[derive(Debug)]
pub(crate) struct Rules {
    /// Kings move in all of these; men not backward.
    pub moves: Directions,
    /// Kings capture in all of these.
    pub captures: Directions,
    pub men_capture_backward: bool,
    pub men_capture_kings: bool,
    pub kings: Kings,
    pub priority: Priority,
    pub removal: Removal,
    /// A man that reaches the far row during a capture is crowned there and goes on as a king.
    pub crown_in_passing: bool,
    /// While its side has a man, a king may make only this many quiet moves running.
    pub king_run_limit: Option<u8>,
    pub goal: Goal,
}

impl Rules {
    #[inline(always)]
    pub(super) const fn man_captures(&self, side: Side) -> Directions {
        if self.men_capture_backward { self.captures } else { self.captures.not_backward(side) }
    }

    /// Whether every jump of a man advances it, and all captures by men rank alike.
    pub(super) const fn men_capture_freely_forward(&self) -> bool {
        !self.men_capture_backward
            && !self.captures.includes_sideways()
            && !self.crown_in_passing
            && matches!(self.priority, Priority::Free | Priority::KingFirst)
    }

    pub const fn kings_fly(&self) -> bool {
        !matches!(self.kings, Kings::Short)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kings {
    /// One step, like a man.
    Short,
    /// Any distance, before and after a jump.
    Flying,
    /// Flying, but a capture whose last victim is a king ends directly behind it.
    HaltingBehindKing,
    /// Flying, but landing directly behind every victim.
    LandingShort,
}

/// Which captures may be chosen when there are several.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Priority {
    Free,
    MostPieces,
    /// A king's capture goes before a man's.
    KingFirst,
    MostPiecesThenKings,
    /// Most pieces, then made by a king, then most kings, then kings taken earliest.
    Italian,
    /// Highest value, a king being worth just under two men; then made by a king.
    Frisian,
}

/// When jumped pieces leave the board.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Removal {
    /// Until then they block the way, and cannot be jumped again.
    AfterMove,
    AtOnce {
        may_reverse: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    /// The player without a move loses.
    LastMove,
    /// The player without a move wins.
    NoMove,
    /// As `LastMove`, and the first king wins.
    FirstKing,
}

/// How squares and moves are written in PDN.
#[derive(Debug)]
pub(crate) struct Notation {
    /// Squares are written `a1`, though numbers are read too.
    pub algebraic: bool,
    /// Squares are numbered as Black sees the board, not as White does: far row first, from the
    /// left.
    pub from_black: bool,
    pub capture_mark: char,
}
