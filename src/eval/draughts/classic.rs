//! A few hand-set terms: material, advancement, the centre and the back rank.

use super::count;
use crate::eval::{PIECE, Value};
use crate::game::draughts::{Board, Spec, Variant};
use crate::game::{Bits, Side};

const SHORT_KING: Value = 135;
/// The first flying king changes the game; further ones add less.
const FIRST_FLYING_KING: Value = 300;
const FURTHER_FLYING_KING: Value = 220;
/// A man that guards the row on which the opponent crowns.
const BACK_RANK: Value = 9;
const CENTRAL_MAN: Value = 4;
const CENTRAL_KING: Value = 8;

#[inline(always)]
pub(super) fn evaluate<V: Variant>(board: &Board<V>) -> Value {
    let (white, black) = (board.of(Side::White), board.of(Side::Black));
    let lead = material::<V>(white, board.kings) - material::<V>(black, board.kings);
    // A lead counts for more as the board empties, so the side that is ahead seeks exchanges.
    let value = lead
        + lead * 2 / (count(white | black) + 2)
        + placement::<V>(white, board.kings, &const { Zones::of(&V::SPEC, Side::White) })
        - placement::<V>(black, board.kings, &const { Zones::of(&V::SPEC, Side::Black) });
    if board.side == Side::White { value } else { -value }
}

#[inline(always)]
fn material<V: Variant>(pieces: V::Bits, kings: V::Bits) -> Value {
    let (men, kings) = (count(pieces & !kings), count(pieces & kings));
    let crowned = match const { V::SPEC.rules.kings_fly() } {
        true => {
            kings * FURTHER_FLYING_KING + kings.min(1) * (FIRST_FLYING_KING - FURTHER_FLYING_KING)
        }
        false => kings * SHORT_KING,
    };
    men * PIECE + crowned
}

#[inline(always)]
fn placement<V: Variant>(pieces: V::Bits, kings: V::Bits, zones: &Zones) -> Value {
    let (men, kings) = (pieces & !kings, pieces & kings);
    let within = |pieces: V::Bits, zone: u128| count(pieces & V::Bits::narrow(zone));
    let mut value = BACK_RANK * within(men, zones.back_rank)
        + CENTRAL_MAN * within(men, zones.centre)
        + CENTRAL_KING * within(kings, zones.centre);
    for (digit, &zone) in zones.advancement.iter().enumerate() {
        value += within(men, zone) << digit;
    }
    value
}

/// The squares that earn one side a bonus.
struct Zones {
    back_rank: u128,
    centre: u128,
    /// The bonus for advancement in binary: the squares on which each digit is set.
    advancement: [u128; 6],
}

impl Zones {
    const fn of(spec: &Spec, side: Side) -> Self {
        let geometry = &spec.geometry;
        let (width, height) = (geometry.width, geometry.height);
        let mut advancement = [0; 6];
        let mut rank = 0;
        while rank < height - 1 {
            // One point a rank, and more for the last three before crowning.
            let bonus = rank
                + [0, 26, 10, 3, 0]
                    [if height - rank > 5 { 4 } else { (height - 1 - rank) as usize }];
            let mut digit = 0;
            while digit < advancement.len() {
                if bonus >> digit & 1 == 1 {
                    advancement[digit] |= geometry.rank(side, rank);
                }
                digit += 1;
            }
            rank += 1;
        }
        let centre = geometry.area((2, width - 3), (2, height - 3));
        Self { back_rank: geometry.rank(side, 0), centre, advancement }
    }
}
