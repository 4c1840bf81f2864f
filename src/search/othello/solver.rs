//! The exact solver for the last few empty squares.
//!
//! Every call asks only whether the final margin, in discs, is above `alpha`, and answers with a
//! bound that shows it. One call takes well under a millisecond, so it is never interrupted.

use arrayvec::ArrayVec;

use crate::cpu::Cpu;
use crate::game::Bits;
use crate::game::othello::{
    all_squares, corners, final_margin, flips, mobility, neighbours, stable_discs,
};

/// The solver takes over from the general search at this many empties.
pub(super) const SOLVER_EMPTIES: i32 = 12;
/// From here down, sorting moves costs more than it saves.
const UNSORTED_EMPTIES: u32 = 6;

/// Below every margin.
const UNSOLVED: i32 = -127;

/// One thread's recent results, few enough to stay in the processor's cache. It holds whole
/// positions, so it is never wrong.
#[derive(Default)]
pub(super) struct SolverCache(Vec<Cached>);

#[derive(Clone, Copy, Default)]
struct Cached {
    own: u64,
    other: u64,
    lower: i8,
    upper: i8,
    best: u8,
}

const CACHE_BITS: u32 = 13;

pub(super) struct Solver<'a, C, const N: u8> {
    cpu: C,
    cache: &'a mut [Cached],
    pub nodes: u64,
}

/// An upper bound from the opponent's stable discs, if it is low enough to settle the question.
#[inline(always)]
pub(super) fn stability_cutoff<const N: u8>(own: u64, other: u64, alpha: i32) -> Option<i32> {
    let at_most = |lost: u64| i32::from(N * N) - 2 * lost.count_ones() as i32;
    // It is rare for nearly all of a side's discs to be stable.
    if at_most(other) + 8 > alpha {
        return None;
    }
    Some(at_most(stable_discs::<N>(other, own))).filter(|&bound| bound <= alpha)
}

/// The number of replies, with corners counted twice.
#[inline(always)]
pub(super) fn weigh_replies<const N: u8>(replies: u64) -> i32 {
    (replies.count_ones() + (replies & const { corners(N) }).count_ones()) as i32
}

impl<'a, C: Cpu, const N: u8> Solver<'a, C, N> {
    const ALL: u64 = all_squares(N);
    const SQUARES: i32 = (N * N) as i32;

    /// The quarter of the board that each square lies in.
    const QUADRANTS: [u64; 64] = {
        let mut quadrants = [0; 64];
        let (half, mut square) = (N / 2, 0);
        while square < 64 {
            let (right, lower) = (square % 8 >= half, square / 8 >= half);
            quadrants[square as usize] =
                all_squares(half) << (half * (right as u8 + 8 * lower as u8));
            square += 1;
        }
        quadrants
    };

    #[inline(always)]
    pub fn new(cpu: C, cache: &'a mut SolverCache) -> Self {
        if cache.0.is_empty() {
            cache.0 = vec![Cached::default(); 1 << CACHE_BITS];
        }
        Self { cpu, cache: &mut cache.0, nodes: 0 }
    }

    /// Solves a position with 1 to [`SOLVER_EMPTIES`] empties.
    #[inline(always)]
    pub fn solve(&mut self, own: u64, other: u64, alpha: i32) -> i32 {
        let empty = Self::ALL & !(own | other);
        let odd = empty.indices().fold(0, |odd, square| odd ^ Self::quadrant(square));
        match empty.count_ones() {
            1 => self.last_square(own, empty.first(), alpha),
            2 => self.call::<2>(own, other, alpha, odd),
            3 => self.call::<3>(own, other, alpha, odd),
            4 => self.call::<4>(own, other, alpha, odd),
            5 => self.call::<5>(own, other, alpha, odd),
            6 => self.call::<6>(own, other, alpha, odd),
            _ => self.sorted(own, other, alpha, odd),
        }
    }

    #[inline(always)]
    fn quadrant(square: u8) -> u64 {
        (&Self::QUADRANTS)[usize::from(square % 64)]
    }

    /// Tries first the moves that leave the fewest replies. `odd` holds the quadrants with an odd
    /// number of empties, in which the mover may hope to play last.
    #[inline(always)]
    fn sorted(&mut self, own: u64, other: u64, alpha: i32, odd: u64) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                if let Some(bound) = stability_cutoff::<N>(own, other, alpha) {
                    return bound;
                }
                let moves = mobility::<N>(self.cpu, own, other);
                if moves != 0 {
                    self.cached(own, other, alpha, odd, moves)
                } else if mobility::<N>(self.cpu, other, own) != 0 {
                    -self.sorted(other, own, -alpha - 1, odd)
                } else {
                    final_margin(N, own, other)
                }
            },
        )
    }

    #[inline(always)]
    fn cached(&mut self, own: u64, other: u64, alpha: i32, odd: u64, moves: u64) -> i32 {
        let mixed = (own.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ other)
            .wrapping_mul(0xa409_3822_299f_31d1);
        let slot = (mixed >> (64 - CACHE_BITS)) as usize;
        let mut known = self.cache[slot];
        if (known.own, known.other) != (own, other) {
            known = Cached { own, other, lower: i8::MIN, upper: i8::MAX, best: 64 };
        } else if i32::from(known.lower) > alpha {
            return known.lower.into();
        } else if i32::from(known.upper) <= alpha {
            return known.upper.into();
        }

        let (margin, best) = self.try_in_order(own, other, alpha, odd, moves, known.best);
        if margin > alpha {
            (known.lower, known.best) = (margin as i8, best);
        } else {
            known.upper = margin as i8;
        }
        self.cache[slot] = known;
        margin
    }

    /// The margin, and the move that beat `alpha` if one did.
    #[inline(always)]
    fn try_in_order(
        &mut self,
        own: u64,
        other: u64,
        alpha: i32,
        odd: u64,
        moves: u64,
        hint: u8,
    ) -> (i32, u8) {
        let empty = Self::ALL & !(own | other);
        // The low bits of a cost hold the square, so that the least cost names its move.
        let mut costs = ArrayVec::<i32, { SOLVER_EMPTIES as usize }>::new();
        for square in moves.indices() {
            let (bit, flipped) = (1 << square, flips(self.cpu, own, other, square));
            let (mover, next) = (own ^ flipped ^ bit, other ^ flipped);
            let cost = 16 * weigh_replies::<N>(mobility::<N>(self.cpu, next, mover))
                + 4 * (neighbours(mover) & (empty ^ bit)).count_ones() as i32
                - 6 * i32::from(odd & bit != 0)
                - 10 * i32::from(bit & const { corners(N) } != 0)
                - 1000 * i32::from(square == hint);
            costs.push(cost << 6 | i32::from(square));
        }

        let mut best = UNSOLVED;
        for index in 0..costs.len() {
            for later in index + 1..costs.len() {
                (costs[index], costs[later]) =
                    (costs[index].min(costs[later]), costs[index].max(costs[later]));
            }
            let square = (costs[index] & 63) as u8;
            let flipped = flips(self.cpu, own, other, square);
            let (mover, next, odd) =
                (own ^ flipped ^ 1 << square, other ^ flipped, odd ^ Self::quadrant(square));
            self.nodes += 1;
            let margin = -match empty.count_ones() - 1 {
                UNSORTED_EMPTIES => self.call::<UNSORTED_EMPTIES>(next, mover, -alpha - 1, odd),
                _ => self.sorted(next, mover, -alpha - 1, odd),
            };
            if margin > alpha {
                return (margin, square);
            }
            best = best.max(margin);
        }
        (best, hint)
    }

    /// [`Self::unsorted`] as a function of its own.
    #[inline(always)]
    fn call<const EMPTIES: u32>(&mut self, own: u64, other: u64, alpha: i32, odd: u64) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.unsorted::<EMPTIES>(own, other, alpha, odd),
        )
    }

    /// Tries the moves in odd quadrants, then the others.
    #[inline(always)]
    fn unsorted<const EMPTIES: u32>(&mut self, own: u64, other: u64, alpha: i32, odd: u64) -> i32 {
        if EMPTIES >= 5
            && let Some(bound) = stability_cutoff::<N>(own, other, alpha)
        {
            return bound;
        }
        let (mut own, mut other, mut alpha) = (own, other, alpha);
        for sign in [1, -1] {
            let best = self.best_of::<EMPTIES>(own, other, alpha, odd);
            if best != UNSOLVED {
                return sign * best;
            }
            (own, other, alpha) = (other, own, -alpha - 1);
        }
        final_margin(N, own, other)
    }

    /// [`UNSOLVED`] if there is no move.
    #[inline(always)]
    fn best_of<const EMPTIES: u32>(&mut self, own: u64, other: u64, alpha: i32, odd: u64) -> i32 {
        let empty = Self::ALL & !(own | other);
        let mut untried = if EMPTIES >= 4 {
            mobility::<N>(self.cpu, own, other)
        } else {
            empty & neighbours(other)
        };
        let mut best = UNSOLVED;
        while untried != 0 {
            let preferred = if EMPTIES > 2 && untried & odd != 0 { untried & odd } else { untried };
            let square = preferred.first();
            let (bit, flipped) = (1 << square, flips(self.cpu, own, other, square));
            untried ^= bit;
            if EMPTIES < 4 && flipped == 0 {
                continue;
            }
            let (mover, next, odd) =
                (own ^ flipped ^ bit, other ^ flipped, odd ^ Self::quadrant(square));
            self.nodes += 1;
            let margin = -match EMPTIES {
                2 => self.last_square(next, (empty ^ bit).first(), -alpha - 1),
                3 => self.unsorted::<2>(next, mover, -alpha - 1, odd),
                4 => self.call::<3>(next, mover, -alpha - 1, odd),
                5 => self.call::<4>(next, mover, -alpha - 1, odd),
                _ => self.call::<5>(next, mover, -alpha - 1, odd),
            };
            if margin > alpha {
                return margin;
            }
            best = best.max(margin);
        }
        best
    }

    /// With one square left, the flips only have to be counted.
    #[inline(always)]
    fn last_square(&self, own: u64, square: u8, alpha: i32) -> i32 {
        let other = Self::ALL ^ own ^ 1 << square;
        // The margin if the opponent is given the square and nothing is flipped.
        let conceded = 2 * own.count_ones() as i32 - Self::SQUARES;
        let gained = flips(self.cpu, own, other, square).count_ones() as i32;
        if gained > 0 {
            return conceded + 2 + 2 * gained;
        }
        let unplayed = if conceded >= 0 { conceded + 2 } else { conceded };
        if unplayed <= alpha {
            return unplayed;
        }
        match flips(self.cpu, other, own, square).count_ones() as i32 {
            0 => unplayed,
            lost => conceded - 2 * lost,
        }
    }
}
