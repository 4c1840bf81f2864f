//! What the pieces could do next, estimated for all of them at once.

use super::geometry::{Direction, each_direction, opposite, slide, step};
use super::{Board, State, Variant};
use crate::game::{Bits, Side};

/// The quiet moves of one side that do not plainly walk into a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mobility {
    /// The moves of its men.
    pub men: u32,
    /// The squares that its kings reach.
    pub kings: u32,
}

impl<V: Variant> Board<V> {
    /// Whether the opponent could capture, were it their turn.
    #[inline(always)]
    pub fn is_threatened(&self) -> bool {
        Self(State { own: self.other, other: self.own, side: !self.side, ..self.0 }).can_capture()
    }

    /// Only a jump over the piece that has moved is foreseen, and only from the square next to it.
    #[inline(always)]
    pub fn mobility<const WHITE: bool>(&self) -> Mobility {
        let side = if WHITE { Side::White } else { Side::Black };
        let (pieces, enemies, empty) = (self.of(side), self.of(!side), self.empty());
        let hunters = |direction| match Self::SPEC.rules.man_captures(!side).contains(direction) {
            true => enemies,
            false => enemies & self.kings,
        };
        let mut safe = empty;
        each_direction!(D in V::SPEC.rules.captures => {
            const BACK: Direction = opposite(D);
            safe &= !(step::<V, D>(hunters(D)) & step::<V, BACK>(empty));
        });

        let (mut men, mut reach) = (0, V::Bits::NONE);
        each_direction!(D in V::SPEC.rules.moves => {
            const BACK: Direction = opposite(D);
            if Self::SPEC.rules.moves.not_backward(side).contains(D) {
                // The square that a man leaves is one more for an enemy to land on.
                let targets = safe & !step::<V, BACK>(hunters(BACK));
                men += (step::<V, D>(pieces & !self.kings) & targets).count();
            }
        });
        let kings = pieces & self.kings;
        if kings.any() {
            each_direction!(D in V::SPEC.rules.moves => {
                reach |= match const { V::SPEC.rules.kings_fly() } {
                    true => slide::<V, D>(kings, empty),
                    false => step::<V, D>(kings),
                };
            });
        }
        Mobility { men, kings: (reach & safe).count() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::draughts::International;
    use crate::game::{Game, GameKind, Position};

    fn board(fen: &str) -> International {
        International::unpack(&Position::from_fen(GameKind::International, fen).unwrap())
    }

    #[test]
    fn a_move_into_a_capture_is_not_counted() {
        // 32-28 is taken by 23x32, and 23-28 by 32x23. The king has the lower rows to itself.
        let board = board("W:W32,K50:B23,6");
        assert_eq!(board.mobility::<true>(), Mobility { men: 1, kings: 8 });
        assert_eq!(board.mobility::<false>(), Mobility { men: 2, kings: 0 });
    }

    #[test]
    fn a_threat_is_a_capture_for_the_side_that_waits() {
        assert!(board("W:W28:B23,19").is_threatened());
        assert!(!board("W:W28,32:B23").is_threatened());
    }
}
