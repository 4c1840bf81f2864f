//! The hand-set Othello evaluation.

use crate::cpu::Cpu;
use crate::eval::Value;
use crate::game::othello::{all_squares, corners, mobility, neighbours, stable_discs};

const CORNER: Value = 350;
const STABLE_DISC: Value = 70;
const MOVE: Value = 90;
/// An empty square next to an opposing disc, which may become a move.
const POTENTIAL_MOVE: Value = 40;
/// A disc diagonally next to an empty corner.
const X_SQUARE: Value = -500;
/// A disc on the edge next to an empty corner.
const C_SQUARE: Value = -130;
/// Being due to play the last move.
const PARITY: Value = 100;

#[inline(always)]
pub(super) fn evaluate<const N: u8>(cpu: impl Cpu, own: u64, other: u64) -> Value {
    let parity = if (own | other).count_ones() % 2 == 1 { PARITY } else { -PARITY };
    terms::<N>(cpu, own, other) - terms::<N>(cpu, other, own) + parity
}

#[inline(always)]
fn terms<const N: u8>(cpu: impl Cpu, own: u64, other: u64) -> Value {
    let empty = const { all_squares(N) } & !(own | other);
    let corners = const { corners(N) };
    let inner = const { all_squares(N - 2) << 9 };
    let beside_open_corner = own & neighbours(empty & corners);
    // Without a corner, stable discs are too rare to be worth looking for.
    let stable = if own & corners == 0 { 0 } else { stable_discs::<N>(own, other) };
    CORNER * count(own & corners)
        + STABLE_DISC * count(stable)
        + MOVE * count(mobility::<N>(cpu, own, other))
        + POTENTIAL_MOVE * count(neighbours(other) & empty)
        + X_SQUARE * count(beside_open_corner & inner)
        + C_SQUARE * count(beside_open_corner & !inner)
}

#[inline(always)]
fn count(squares: u64) -> Value {
    squares.count_ones() as Value
}
