//! Legal moves, found for all pieces at once.
//!
//! Nearly every position has only quiet moves, or only single jumps by men, and a few shifts
//! settle those. The rest is left to [`capture`](super::capture), which follows each route.

use super::capture::{self, Collect};
use super::geometry::{Direction, each_direction, offset, opposite, slide, step};
use super::spec::Priority;
use super::{Board, Goal, Move, Variant};
use crate::cpu::Portable;
use crate::game::{Bits, Duplicates, Game, Side};

/// The side to move as a constant, so that the directions of its men are constants too.
pub(super) const fn side(white: bool) -> Side {
    if white { Side::White } else { Side::Black }
}

#[inline(always)]
fn king_targets<V: Variant, const D: Direction>(kings: V::Bits, empty: V::Bits) -> V::Bits {
    if const { V::SPEC.rules.kings_fly() } {
        slide::<V, D>(kings, empty) & empty
    } else {
        step::<V, D>(kings) & empty
    }
}

impl<V: Variant> Board<V> {
    #[inline(always)]
    pub(super) fn append_moves(&self, duplicates: Duplicates, moves: &mut Vec<Move<V::Bits>>) {
        match self.side {
            _ if self.is_broken_through() => {}
            Side::White => self.append::<true>(duplicates, moves),
            Side::Black => self.append::<false>(duplicates, moves),
        }
    }

    #[inline(always)]
    pub(super) fn number_of_moves(
        &self,
        duplicates: Duplicates,
        scratch: &mut Vec<Move<V::Bits>>,
    ) -> usize {
        match self.side {
            _ if self.is_broken_through() => 0,
            Side::White => self.count::<true>(duplicates, scratch),
            Side::Black => self.count::<false>(duplicates, scratch),
        }
    }

    /// Whether the side to move has a capture, and so must make one.
    #[inline(always)]
    pub fn can_capture(&self) -> bool {
        Self::jumps(self.side, self.men(), self.prey_of_men(), self.empty()).any()
            || self.king_can_capture()
    }

    /// Whether the side to move has a move that takes nothing, were it free to make one.
    #[inline(always)]
    pub fn has_quiet_move(&self) -> bool {
        let (mut targets, men, kings) = (V::Bits::NONE, self.men(), self.free_kings());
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
    fn append<const WHITE: bool>(&self, duplicates: Duplicates, moves: &mut Vec<Move<V::Bits>>) {
        let (men, empty, prey) = (self.men(), self.empty(), self.prey_of_men());
        let crowns = |to| (V::Bits::bit(to) & Self::crowning_row(side(WHITE))).any();
        let landings = Self::jumps(side(WHITE), men, prey, empty);
        if self.needs_routes::<WHITE>(landings) {
            self.append_routes::<WHITE>(duplicates, moves);
        } else if landings.any() {
            each_direction!(D in V::SPEC.rules.man_captures(side(WHITE)) => {
                for to in (step::<V, D>(step::<V, D>(men) & prey) & empty).indices() {
                    let victim = to.wrapping_sub(offset::<V, D>() as u8);
                    let from = victim.wrapping_sub(offset::<V, D>() as u8);
                    moves.push(Move { captured: V::Bits::bit(victim), from, to, crowns: crowns(to) });
                }
            });
        } else {
            each_direction!(D in V::SPEC.rules.moves.not_backward(side(WHITE)) => {
                for to in (step::<V, D>(men) & empty).indices() {
                    moves.push(Self::man_step::<WHITE, D>(to));
                }
            });
            for from in self.free_kings().indices() {
                let mut targets = V::Bits::NONE;
                each_direction!(D in V::SPEC.rules.moves => {
                    targets |= king_targets::<V, D>(V::Bits::bit(from), empty);
                });
                for to in targets.indices() {
                    moves.push(Move { captured: V::Bits::NONE, from, to, crowns: false });
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn man_step<const WHITE: bool, const D: Direction>(to: u8) -> Move<V::Bits> {
        let from = to.wrapping_sub(offset::<V, D>() as u8);
        let crowns = (V::Bits::bit(to) & Self::crowning_row(side(WHITE))).any();
        Move { captured: V::Bits::NONE, from, to, crowns }
    }

    /// Counts both jumps and quiet moves, since whether there is a jump is hard to predict.
    #[inline(always)]
    fn count<const WHITE: bool>(
        &self,
        duplicates: Duplicates,
        scratch: &mut Vec<Move<V::Bits>>,
    ) -> usize {
        let (men, empty, prey) = (self.men(), self.empty(), self.prey_of_men());
        let landings = Self::jumps(side(WHITE), men, prey, empty);
        // Where men only jump forward, each first jump starts one capture unless its route forks.
        let irregular = match const { V::SPEC.rules.men_capture_freely_forward() } {
            true => {
                (self.jumpers::<WHITE>().1 & empty).any() & landings.any()
                    || self.king_can_capture()
            }
            false => self.needs_routes::<WHITE>(landings),
        };
        if irregular {
            let start = scratch.len();
            self.append_routes::<WHITE>(duplicates, scratch);
            let count = scratch.len() - start;
            scratch.truncate(start);
            return count;
        }
        let (mut jumps, mut quiet) = (0, 0);
        each_direction!(D in V::SPEC.rules.man_captures(side(WHITE)) => {
            jumps += (step::<V, D>(step::<V, D>(men) & prey) & empty).count();
        });
        each_direction!(D in V::SPEC.rules.moves.not_backward(side(WHITE)) => {
            quiet += (step::<V, D>(men) & empty).count();
        });
        if (self.own & self.kings).any() {
            // Kings block each other, so in one direction no two of them reach the same square.
            each_direction!(D in V::SPEC.rules.moves => {
                quiet += king_targets::<V, D>(self.free_kings(), empty).count();
            });
        }
        std::hint::select_unpredictable(jumps == 0, quiet, jumps) as usize
    }

    /// The replies to all moves, added up, on a board without kings. `None` if a capture is due.
    ///
    /// A move that stays clear of the opponent's men leaves their replies as they are, so only the
    /// other moves are played.
    #[inline(always)]
    pub(super) fn count_quiet_pairs<const WHITE: bool>(
        &self,
        duplicates: Duplicates,
        scratch: &mut Vec<Move<V::Bits>>,
    ) -> Option<u64> {
        let (men, enemies, empty) = (self.own, self.other, self.empty());
        if Self::jumps(side(WHITE), men, enemies, empty).any() {
            return None;
        }
        let (mut contested, mut landings, mut replies) =
            (Self::crowning_row(side(WHITE)), V::Bits::NONE, 0);
        each_direction!(D in V::SPEC.rules.man_captures(side(!WHITE)) => {
            contested |= step::<V, D>(enemies);
            landings |= step::<V, D>(step::<V, D>(enemies) & men);
        });
        each_direction!(D in V::SPEC.rules.moves.not_backward(side(!WHITE)) => {
            replies += (step::<V, D>(enemies) & empty).count();
        });
        contested |= if (landings & empty).any() { !V::Bits::NONE } else { landings };

        let mut pairs = 0;
        each_direction!(D in V::SPEC.rules.moves.not_backward(side(WHITE)) => {
            let clear = step::<V, D>(men & !contested) & empty & !contested;
            pairs += u64::from(clear.count() * replies);
            for to in (step::<V, D>(men) & empty & !clear).indices() {
                let next = self.play(Portable, Self::man_step::<WHITE, D>(to));
                pairs += next.number_of_moves(duplicates, scratch) as u64;
            }
        });
        Some(pairs)
    }

    #[inline(always)]
    fn append_routes<const WHITE: bool>(
        &self,
        duplicates: Duplicates,
        moves: &mut Vec<Move<V::Bits>>,
    ) {
        capture::walk(
            self,
            self.jumpers::<WHITE>().0 & self.men(),
            Collect::new(moves, duplicates),
        );
    }

    /// The squares from which a man could jump, and those from which it could in several ways.
    #[inline(always)]
    fn jumpers<const WHITE: bool>(&self) -> (V::Bits, V::Bits) {
        let (mut jumpers, mut forks) = (V::Bits::NONE, V::Bits::NONE);
        each_direction!(D in V::SPEC.rules.man_captures(side(WHITE)) => {
            const BACK: Direction = opposite(D);
            let origins = step::<V, BACK>(step::<V, BACK>(self.empty()) & self.prey_of_men());
            forks |= jumpers & origins;
            jumpers |= origins;
        });
        (jumpers, forks)
    }

    /// Whether there is more to the captures than the men's single jumps to `landings`: a king
    /// can capture, a man can jump on, or one victim counts for more than another.
    #[inline(always)]
    fn needs_routes<const WHITE: bool>(&self, landings: V::Bits) -> bool {
        let mut exceptions = Self::jumps(side(WHITE), landings, self.prey_of_men(), self.empty());
        if const { V::SPEC.rules.crown_in_passing } {
            exceptions |= landings & Self::crowning_row(side(WHITE));
        }
        let kings_count = const {
            matches!(
                V::SPEC.rules.priority,
                Priority::MostPiecesThenKings | Priority::Frisian | Priority::Italian
            )
        };
        exceptions.any()
            || (kings_count && (self.prey_of_men() & self.kings).any() && landings.any())
            || self.king_can_capture()
    }

    /// Where `men` of `side` land after one jump.
    #[inline(always)]
    pub(super) fn jumps(side: Side, men: V::Bits, prey: V::Bits, empty: V::Bits) -> V::Bits {
        let (mut landings, allowed) = (V::Bits::NONE, Self::SPEC.rules.man_captures(side));
        each_direction!(D in V::SPEC.rules.captures => {
            if allowed.contains(D) {
                landings |= step::<V, D>(step::<V, D>(men) & prey);
            }
        });
        landings & empty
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
    fn men(&self) -> V::Bits {
        self.own & !self.kings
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
