//! The proof and disproof numbers of one position.

use crate::eval::{PIECE, Value};
use crate::search::report::DISTANT_WIN;

/// A sum counts a transposition once for each way to it, and could otherwise overflow.
const LARGEST: f32 = 1e30;
/// A lead of one man makes a win easier to prove, and a loss harder, by so many doublings each.
pub(super) const DOUBLINGS_PER_MAN: f32 = 3.0;

/// The nodes that it is expected to take to prove a win for the side to move, and to prove a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Numbers {
    pub proof: f32,
    pub disproof: f32,
}

impl Numbers {
    pub const WON: Self = Self { proof: 0.0, disproof: f32::INFINITY };
    pub const LOST: Self = Self { proof: f32::INFINITY, disproof: 0.0 };
    /// The thresholds that only a settled position reaches.
    pub const UNLIMITED: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };

    #[inline(always)]
    pub fn is_won(self) -> bool {
        self.proof == 0.0
    }

    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.least() == 0.0
    }

    /// The work that the likelier result would take.
    #[inline(always)]
    pub fn least(self) -> f32 {
        self.proof.min(self.disproof)
    }

    #[inline(always)]
    pub fn reaches(self, thresholds: Self) -> bool {
        self.proof >= thresholds.proof || self.disproof >= thresholds.disproof
    }

    /// As the other player sees them, if `is_turned`.
    #[inline(always)]
    pub fn turned(self, is_turned: bool) -> Self {
        if is_turned { Self { proof: self.disproof, disproof: self.proof } } else { self }
    }

    /// Those of a choice among moves: one win is enough, and a loss takes them all.
    #[inline(always)]
    pub fn of_choice(moves: impl Iterator<Item = Self>) -> Self {
        let (mut proof, mut disproof) = (f32::INFINITY, 0.0);
        for numbers in moves {
            proof = if numbers.proof < proof { numbers.proof } else { proof };
            disproof += numbers.disproof;
        }
        if proof == 0.0 { Self::WON } else { Self { proof, disproof: disproof.min(LARGEST) } }
    }

    /// A forced end of no particular length, or else the evaluation that gives numbers so far apart.
    pub fn value(self) -> Value {
        if self.is_settled() {
            return if self.is_won() { DISTANT_WIN } else { -DISTANT_WIN };
        }
        let doublings = log2(self.disproof) - log2(self.proof);
        (doublings / (2.0 * DOUBLINGS_PER_MAN) * PIECE as f32) as Value
    }

    /// With eight bits of precision. Zero and infinity stay what they are, and nothing else becomes one.
    #[inline(always)]
    pub fn pack(self) -> [u16; 2] {
        [self.proof, self.disproof].map(|number| (number.to_bits() >> 15) as u16)
    }

    #[inline(always)]
    pub fn unpack(packed: [u16; 2]) -> Self {
        let [proof, disproof] = packed.map(|number| f32::from_bits(u32::from(number) << 15));
        Self { proof, disproof }
    }
}

const MANTISSA: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
const BIAS: f32 = (f32::MAX_EXP - 1) as f32;

/// Exact at the powers of two, and linear between them. It is the same on every system.
#[inline(always)]
pub(super) fn log2(number: f32) -> f32 {
    number.to_bits() as i32 as f32 / MANTISSA - BIAS
}

/// The inverse of [`log2`].
#[inline(always)]
pub(super) fn exp2(power: f32) -> f32 {
    f32::from_bits(((power + BIAS) * MANTISSA) as i32 as u32)
}
