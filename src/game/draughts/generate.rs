//! Legal moves, found for all pieces at once.
//!
//! Nearly every position has only quiet moves, or only single jumps by men, and a few shifts
//! settle those. The rest is left to [`capture`](super::capture), which follows each route.

use super::capture::{self, Collect};
use super::geometry::{each_direction, offset, opposite, slide, step};
use super::spec::Priority;
use super::{Board, Goal, Move, Variant};
use crate::game::{Bits, Duplicates, Side};

const fn side(white: bool) -> Side {
    if white { Side::White } else { Side::Black }
}

/// Receives the moves of a position.
trait Output<V: Variant> {
    /// Men arrive on each of `targets`, by a step or a jump that moves the bit index by `shift`.
    fn men<const JUMP: bool>(&mut self, targets: V::Bits, shift: i32, crowning_row: V::Bits);
    /// Each of `kings` makes its quiet moves.
    fn kings(&mut self, kings: V::Bits, empty: V::Bits);
    /// The captures have to be followed one by one. `men` are those that can jump.
    fn routes(&mut self, board: &Board<V>, men: V::Bits);
}

struct List<'a, B> {
    moves: &'a mut Vec<Move<B>>,
    duplicates: Duplicates,
}

impl<V: Variant> Output<V> for List<'_, V::Bits> {
    #[inline(always)]
    fn men<const JUMP: bool>(&mut self, targets: V::Bits, shift: i32, crowning_row: V::Bits) {
        for to in targets.indices() {
            let behind = to.wrapping_sub(shift as u8);
            let crowns = (V::Bits::bit(to) & crowning_row).any();
            self.moves.push(match JUMP {
                true => {
                    let from = behind.wrapping_sub(shift as u8);
                    Move { captured: V::Bits::bit(behind), from, to, crowns }
                }
                false => Move { captured: V::Bits::NONE, from: behind, to, crowns },
            });
        }
    }

    #[inline(always)]
    fn kings(&mut self, kings: V::Bits, empty: V::Bits) {
        for from in kings.indices() {
            let mut targets = V::Bits::NONE;
            each_direction!(D in V::SPEC.rules.moves => {
                targets |= king_targets::<V, D>(V::Bits::bit(from), empty);
            });
            for to in targets.indices() {
                self.moves.push(Move { captured: V::Bits::NONE, from, to, crowns: false });
            }
        }
    }

    #[inline(always)]
    fn routes(&mut self, board: &Board<V>, men: V::Bits) {
        capture::walk(board, men, Collect::new(self.moves, self.duplicates));
    }
}

struct Count<'a, B> {
    moves: u32,
    scratch: List<'a, B>,
}

impl<V: Variant> Output<V> for Count<'_, V::Bits> {
    #[inline(always)]
    fn men<const JUMP: bool>(&mut self, targets: V::Bits, _: i32, _: V::Bits) {
        self.moves += targets.count();
    }

    /// Kings block each other, so in one direction no two of them reach the same square.
    #[inline(always)]
    fn kings(&mut self, kings: V::Bits, empty: V::Bits) {
        each_direction!(D in V::SPEC.rules.moves => {
            self.moves += king_targets::<V, D>(kings, empty).count();
        });
    }

    #[inline(always)]
    fn routes(&mut self, board: &Board<V>, men: V::Bits) {
        let start = self.scratch.moves.len();
        self.scratch.routes(board, men);
        self.moves = (self.scratch.moves.len() - start) as u32;
        self.scratch.moves.truncate(start);
    }
}

#[inline(always)]
fn king_targets<V: Variant, const D: usize>(kings: V::Bits, empty: V::Bits) -> V::Bits {
    if const { V::SPEC.rules.kings_fly() } {
        slide::<V, D>(kings, empty) & empty
    } else {
        step::<V, D>(kings) & empty
    }
}

impl<V: Variant> Board<V> {
    #[inline(always)]
    pub(super) fn append_moves(&self, duplicates: Duplicates, moves: &mut Vec<Move<V::Bits>>) {
        self.moves(&mut List { moves, duplicates });
    }

    #[inline(always)]
    pub(super) fn number_of_moves(
        &self,
        duplicates: Duplicates,
        scratch: &mut Vec<Move<V::Bits>>,
    ) -> usize {
        let mut count = Count { moves: 0, scratch: List { moves: scratch, duplicates } };
        self.moves(&mut count);
        count.moves as usize
    }

    /// Whether the side to move has a capture, and so must make one.
    #[inline(always)]
    pub fn can_capture(&self) -> bool {
        let men = self.own & !self.kings;
        let by_men = match self.side {
            Side::White => self.landings::<true>(men),
            Side::Black => self.landings::<false>(men),
        };
        by_men.any() || self.king_can_capture()
    }

    /// Whether the side to move has a move that takes nothing, were it free to make one.
    #[inline(always)]
    pub fn has_quiet_move(&self) -> bool {
        let (mut targets, men, kings) = (V::Bits::NONE, self.own & !self.kings, self.free_kings());
        let forward = Self::SPEC.rules.moves.not_backward(self.side);
        each_direction!(D in V::SPEC.rules.moves => {
            targets |= step::<V, D>(if forward.contains(D) { men | kings } else { kings });
        });
        (targets & self.empty()).any()
    }

    /// Whether a king has ended the game.
    #[inline(always)]
    pub fn is_broken_through(&self) -> bool {
        (const { matches!(V::SPEC.rules.goal, Goal::FirstKing) }) && self.kings.any()
    }

    #[inline(always)]
    fn moves(&self, output: &mut impl Output<V>) {
        match self.side {
            _ if self.is_broken_through() => {}
            Side::White => self.moves_of::<true>(output),
            Side::Black => self.moves_of::<false>(output),
        }
    }

    #[inline(always)]
    fn moves_of<const WHITE: bool>(&self, output: &mut impl Output<V>) {
        let (men, empty, prey) = (self.own & !self.kings, self.empty(), self.prey_of_men());
        let crowning_row = Self::crowning_row(side(WHITE));
        let landings = self.landings::<WHITE>(men);
        let king_can_capture = self.king_can_capture();

        if landings.none() && !king_can_capture {
            each_direction!(D in V::SPEC.rules.moves.not_backward(side(WHITE)) => {
                output.men::<false>(step::<V, D>(men) & empty, offset::<V, D>(), crowning_row);
            });
            if (self.own & self.kings).any() {
                output.kings(self.free_kings(), empty);
            }
        } else if !king_can_capture && self.jumps_are_single_and_equal::<WHITE>(landings) {
            each_direction!(D in V::SPEC.rules.man_captures(side(WHITE)) => {
                let targets = step::<V, D>(step::<V, D>(men) & prey) & empty;
                output.men::<true>(targets, offset::<V, D>(), crowning_row);
            });
        } else {
            let mut jumpers = V::Bits::NONE;
            each_direction!(D in V::SPEC.rules.man_captures(side(WHITE)) => {
                const BACK: usize = opposite(D);
                jumpers |= step::<V, BACK>(step::<V, BACK>(empty) & prey);
            });
            output.routes(self, jumpers & men);
        }
    }

    /// Whether no man can jump on from `landings`, and no victim counts for more than another.
    #[inline(always)]
    fn jumps_are_single_and_equal<const WHITE: bool>(&self, landings: V::Bits) -> bool {
        let mut exceptions = self.landings::<WHITE>(landings);
        if const { V::SPEC.rules.crown_in_passing } {
            exceptions |= landings & Self::crowning_row(side(WHITE));
        }
        if const {
            matches!(
                V::SPEC.rules.priority,
                Priority::MostPiecesThenKings | Priority::Frisian | Priority::Italian
            )
        } {
            exceptions |= self.prey_of_men() & self.kings;
        }
        exceptions.none()
    }

    /// Where men that stood on `men` would land after one jump.
    #[inline(always)]
    fn landings<const WHITE: bool>(&self, men: V::Bits) -> V::Bits {
        let (mut landings, prey) = (V::Bits::NONE, self.prey_of_men());
        each_direction!(D in V::SPEC.rules.man_captures(side(WHITE)) => {
            landings |= step::<V, D>(step::<V, D>(men) & prey);
        });
        landings & self.empty()
    }

    #[inline(always)]
    fn king_can_capture(&self) -> bool {
        let (kings, empty) = (self.own & self.kings, self.empty());
        if kings.none() {
            return false;
        }
        let mut landings = V::Bits::NONE;
        each_direction!(D in V::SPEC.rules.captures => {
            let reach = match const { V::SPEC.rules.kings_fly() } {
                true => slide::<V, D>(kings, empty),
                false => kings,
            };
            landings |= step::<V, D>(step::<V, D>(reach) & self.other);
        });
        (landings & empty).any()
    }

    #[inline(always)]
    pub(super) fn prey_of_men(&self) -> V::Bits {
        if const { V::SPEC.rules.men_capture_kings } {
            self.other
        } else {
            self.other & !self.kings
        }
    }

    /// The mover's kings, less one that has used up its run of quiet moves.
    #[inline(always)]
    fn free_kings(&self) -> V::Bits {
        let kings = self.own & self.kings;
        match const { V::SPEC.rules.king_run_limit } {
            Some(limit) if self.own_run.moves >= limit => {
                kings & !V::Bits::bit(self.own_run.square)
            }
            _ => kings,
        }
    }
}
