//! What a table says of one position.

use std::ops::Neg;

/// The result of best play for the side to move, with no rule that depends on earlier moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

impl Verdict {
    pub(super) const ALL: [Self; 3] = [Self::Loss, Self::Draw, Self::Win];

    /// `win`, `draw` or `loss`.
    pub fn name(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }
}

impl Neg for Verdict {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[2 - self as usize]
    }
}

/// A verdict, and for a win or a loss the plies to conversion: until a piece has been captured, a
/// man has advanced or the game is over. The winner makes them few and the loser many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(pub(super) u8);

impl Entry {
    pub(super) const DRAW: Self = Self(0);
    /// Longer distances are stored as this one.
    const LONGEST: u8 = 126;

    pub(super) fn new(verdict: Verdict, plies: u8) -> Self {
        let plies = plies.min(Self::LONGEST);
        match verdict {
            Verdict::Draw => Self::DRAW,
            Verdict::Win => Self(1 + 2 * plies),
            Verdict::Loss => Self(2 + 2 * plies),
        }
    }

    /// Who wins.
    pub fn verdict(self) -> Verdict {
        match self.0 {
            0 => Verdict::Draw,
            code if code % 2 == 1 => Verdict::Win,
            _ => Verdict::Loss,
        }
    }

    /// The plies to conversion; 0 for a draw.
    pub fn plies(self) -> u8 {
        self.0.saturating_sub(1) / 2
    }

    /// The entry of a move that does not convert, and leads to this position.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self::new(-self.verdict(), self.plies() + 1)
    }

    /// The entry of a converting move that leads to a position with this verdict.
    pub(super) fn converting_to(verdict: Verdict) -> Self {
        Self::new(-verdict, 1)
    }

    /// Orders entries from worst to best for the side to move.
    pub(super) fn merit(self) -> (Verdict, i16) {
        let plies = i16::from(self.plies());
        (self.verdict(), if self.verdict() == Verdict::Win { -plies } else { plies })
    }
}
