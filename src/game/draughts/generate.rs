//! Legal moves, found for all pieces at once.
//!
//! Nearly every position has only quiet moves, or only single jumps by men, and a few shifts
//! settle those. The rest is left to [`capture`](super::capture), which follows each route.

use super::capture;
use super::geometry::{Direction, opposite};
use super::ruleset::each_direction;
use super::spec::Priority;
use super::{Board, Goal, Move, Ruleset};
use crate::cpu::Portable;
use crate::game::{Bits, Duplicates, Game, Listing, Side};

/// The side to move as a constant, so that the directions of its men are constants too.
pub(super) const fn side(white: bool) -> Side {
    if white { Side::White } else { Side::Black }
}

impl<V: Ruleset> Board<V> {
    #[inline(always)]
    pub(super) fn append_moves(
        &self,
        duplicates: Duplicates,
        moves: &mut Vec<Move<V::Bits>>,
    ) -> Listing {
        match self.side {
            _ if self.is_decided() => Listing::Quick,
            Side::White => self.append::<true>(duplicates, moves),
            Side::Black => self.append::<false>(duplicates, moves),
        }
    }

    #[inline(always)]
    pub(super) fn number_of_moves(
        &self,
        duplicates: Duplicates,
        scratch: &mut Vec<Move<V::Bits>>,
    ) -> Option<usize> {
        match self.side {
            _ if self.is_decided() => Some(0),
            Side::White => self.count::<true>(duplicates, scratch),
            Side::Black => self.count::<false>(duplicates, scratch),
        }
    }

    /// Whether the side to move has a capture, and so must make one.
    #[inline(always)]
    pub fn can_capture(&self) -> bool {
        self.jumps(self.side, self.men(), self.capturable_by_men(), self.empty()).any()
            || self.king_can_capture()
    }

    /// Whether a capture might take several pieces. It may err towards `true`.
    #[inline(always)]
    pub(super) fn may_capture_far(&self) -> bool {
        let (capturable, empty) = (self.capturable_by_men(), self.empty());
        let landings = self.jumps(self.side, self.men(), capturable, empty);
        let crowning = landings & self.crowning_row(self.side);
        (self.jumps(self.side, landings, capturable, empty) | crowning).any()
            || self.king_can_capture()
    }

    /// Whether the side to move has a legal move.
    #[inline(always)]
    pub fn has_move(&self) -> bool {
        !self.is_decided() && (self.has_quiet_move() || self.can_capture())
    }

    /// Whether the side to move has a move that takes nothing, were it free to make one.
    #[inline(always)]
    pub fn has_quiet_move(&self) -> bool {
        self.quiet_targets(self.men(), self.free_kings()).any()
    }

    /// Whether a man could step onto the crowning row, were it free to.
    #[inline(always)]
    pub fn can_crown(&self) -> bool {
        (self.quiet_targets(self.men(), V::Bits::NONE) & self.crowning_row(self.side)).any()
    }

    /// The empty squares that these pieces of the side to move reach with one step.
    #[inline(always)]
    pub(super) fn quiet_targets(&self, men: V::Bits, kings: V::Bits) -> V::Bits {
        let mut targets = V::Bits::NONE;
        let forward = self.rules().man_moves(self.side);
        each_direction!(D in self.king_moves() => {
            targets |= self.step::<D>(if forward.contains(D) { men | kings } else { kings });
        });
        targets & self.empty()
    }

    /// Whether the goal has been reached in another way than by leaving a player without a move.
    #[inline(always)]
    pub fn is_decided(&self) -> bool {
        match self.rules().goal {
            Goal::LastMove | Goal::NoMove => false,
            Goal::FirstKing => self.kings.any(),
            Goal::KeepTwoPieces => {
                self.own.without_first().none() | self.other.without_first().none()
            }
        }
    }

    #[inline(always)]
    fn append<const WHITE: bool>(
        &self,
        duplicates: Duplicates,
        moves: &mut Vec<Move<V::Bits>>,
    ) -> Listing {
        let (men, empty, capturable) = (self.men(), self.empty(), self.capturable_by_men());
        let crowns = |to| (V::Bits::bit(to) & self.crowning_row(side(WHITE))).any();
        let landings = self.jumps(side(WHITE), men, capturable, empty);
        if self.needs_routes::<WHITE>(landings) {
            return self.append_routes::<WHITE>(duplicates, moves);
        } else if landings.any() {
            each_direction!(D in self.man_captures(side(WHITE)) => {
                for to in (self.leap::<D>(men, capturable) & empty).indices() {
                    let victim = self.before::<D>(to);
                    let from = self.before::<D>(victim);
                    moves.push(Move { captured: V::Bits::bit(victim), from, to, crowns: crowns(to) });
                }
            });
        } else {
            each_direction!(D in self.man_moves(side(WHITE)) => {
                for to in (self.step::<D>(men) & empty).indices() {
                    moves.push(self.man_step::<WHITE, D>(to));
                }
            });
            for from in self.free_kings().indices() {
                let mut targets = V::Bits::NONE;
                each_direction!(D in self.king_moves() => {
                    targets |= self.king_targets::<D>(V::Bits::bit(from), empty);
                });
                for to in targets.indices() {
                    moves.push(Move { captured: V::Bits::NONE, from, to, crowns: false });
                }
            }
        }
        Listing::Quick
    }

    #[inline(always)]
    pub(super) fn man_step<const WHITE: bool, const D: Direction>(&self, to: u8) -> Move<V::Bits> {
        let from = self.before::<D>(to);
        let crowns = (V::Bits::bit(to) & self.crowning_row(side(WHITE))).any();
        Move { captured: V::Bits::NONE, from, to, crowns }
    }

    /// Counts both jumps and quiet moves, since whether there is a jump is hard to predict.
    #[inline(always)]
    fn count<const WHITE: bool>(
        &self,
        duplicates: Duplicates,
        scratch: &mut Vec<Move<V::Bits>>,
    ) -> Option<usize> {
        let (men, empty, capturable) = (self.men(), self.empty(), self.capturable_by_men());
        let landings = self.jumps(side(WHITE), men, capturable, empty);
        // Where men only jump forward, each first jump starts one capture unless its route forks.
        let irregular = match self.rules().men_capture_freely_forward() {
            true => {
                (self.jumpers::<WHITE>().1 & empty).any() & landings.any()
                    || self.king_can_capture()
            }
            false => self.needs_routes::<WHITE>(landings),
        };
        if irregular {
            let start = scratch.len();
            let listing = self.append_routes::<WHITE>(duplicates, scratch);
            let count = scratch.len() - start;
            scratch.truncate(start);
            return (listing != Listing::Refused).then_some(count);
        }
        let (mut jumps, mut quiet) = (0, 0);
        each_direction!(D in self.man_captures(side(WHITE)) => {
            jumps += (self.leap::<D>(men, capturable) & empty).count();
        });
        each_direction!(D in self.man_moves(side(WHITE)) => {
            quiet += (self.step::<D>(men) & empty).count();
        });
        if (self.own & self.kings).any() {
            // Kings block each other, so in one direction no two of them reach the same square.
            each_direction!(D in self.king_moves() => {
                quiet += self.king_targets::<D>(self.free_kings(), empty).count();
            });
        }
        Some(std::hint::select_unpredictable(jumps == 0, quiet, jumps) as usize)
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
        if self.jumps(side(WHITE), men, enemies, empty).any() {
            return None;
        }
        let (mut contested, mut landings, mut replies) =
            (self.crowning_row(side(WHITE)), V::Bits::NONE, 0);
        each_direction!(D in self.man_captures(side(!WHITE)) => {
            contested |= self.step::<D>(enemies);
            landings |= self.leap::<D>(enemies, men);
        });
        each_direction!(D in self.man_moves(side(!WHITE)) => {
            contested |= self.step::<D>(enemies);
            replies += (self.step::<D>(enemies) & empty).count();
        });
        contested |= if (landings & empty).any() { !V::Bits::NONE } else { landings };

        let mut pairs = 0;
        each_direction!(D in self.man_moves(side(WHITE)) => {
            let clear = self.step::<D>(men & !contested) & empty & !contested;
            pairs += u64::from(clear.count() * replies);
            for to in (self.step::<D>(men) & empty & !clear).indices() {
                let next = self.play(Portable, self.man_step::<WHITE, D>(to));
                pairs += next.number_of_moves(duplicates, scratch)? as u64;
            }
        });
        Some(pairs)
    }

    #[inline(always)]
    fn append_routes<const WHITE: bool>(
        &self,
        duplicates: Duplicates,
        moves: &mut Vec<Move<V::Bits>>,
    ) -> Listing {
        capture::append(self, self.jumpers::<WHITE>().0 & self.men(), duplicates, moves)
    }

    /// The squares from which a man could jump, and those from which it could in several ways.
    #[inline(always)]
    fn jumpers<const WHITE: bool>(&self) -> (V::Bits, V::Bits) {
        let (mut jumpers, mut forks) = (V::Bits::NONE, V::Bits::NONE);
        each_direction!(D in self.man_captures(side(WHITE)) => {
            const BACK: Direction = opposite(D);
            let origins = self.leap::<BACK>(self.empty(), self.capturable_by_men());
            forks |= jumpers & origins;
            jumpers |= origins;
        });
        (jumpers, forks)
    }

    /// Whether there is more to the captures than the men's single jumps to `landings`: a king
    /// can capture, a man can jump on, or one victim counts for more than another.
    #[inline(always)]
    fn needs_routes<const WHITE: bool>(&self, landings: V::Bits) -> bool {
        let mut exceptions =
            self.jumps(side(WHITE), landings, self.capturable_by_men(), self.empty());
        if self.rules().crown_in_passing {
            exceptions |= landings & self.crowning_row(side(WHITE));
        }
        let kings_count = matches!(
            self.rules().priority,
            Priority::MostPiecesThenKings | Priority::Frisian | Priority::Italian
        );
        exceptions.any()
            || (kings_count && (self.capturable_by_men() & self.kings).any() && landings.any())
            || self.king_can_capture()
    }

    /// Where `men` of `side` land after one jump.
    #[inline(always)]
    pub(super) fn jumps(
        &self,
        side: Side,
        men: V::Bits,
        capturable: V::Bits,
        empty: V::Bits,
    ) -> V::Bits {
        let (mut landings, allowed) = (V::Bits::NONE, self.rules().man_captures(side));
        each_direction!(D in self.king_captures() => {
            if V::NARROWEST.man_captures(side).contains(D) || allowed.contains(D) {
                landings |= self.leap::<D>(men, capturable);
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
        each_direction!(D in self.king_captures() => {
            let reach = self.flight::<D>(kings, empty);
            landings |= self.leap::<D>(reach, self.other);
        });
        (landings & empty).any()
    }

    #[inline(always)]
    pub(super) fn men(&self) -> V::Bits {
        self.own & !self.kings
    }

    #[inline(always)]
    pub(super) fn capturable_by_men(&self) -> V::Bits {
        if self.rules().men_capture_kings { self.other } else { self.other & !self.kings }
    }

    /// The mover's kings, less one that has used up its run of quiet moves.
    #[inline(always)]
    fn free_kings(&self) -> V::Bits {
        let kings = self.own & self.kings;
        match self.rules().king_run_limit {
            Some(limit) if self.own_run.moves >= limit => {
                kings & !V::Bits::bit(self.own_run.square)
            }
            _ => kings,
        }
    }
}
