//! The numbers of a position that has not been searched.
//!
//! The evaluation says who is likely to win, but little of how long the proof will be. So each thread
//! corrects it by weights for the patterns on the board, which it learns from its own search.

use super::numbers::{DOUBLINGS_PER_MAN, Numbers, exp2, log2};
use crate::eval::{PIECE, Value};
use crate::game::Bits;
use crate::game::draughts::{Board, Ruleset, Spec};

const DOUBLINGS_PER_PIECE: f32 = 0.5;
/// Leads count for less and less, and none for more than so many men.
const LARGEST_LEAD: f32 = 5.0;
const MOST_DOUBLINGS: f32 = 60.0;

/// The files and the ranks of a pattern: how many, and how far apart two patterns start.
const FILES: (u8, u8) = (6, 2);
const RANKS: (u8, u8) = (4, 1);
/// The weights take 8 MiB. Fewer make long proofs longer.
const SLOT_BITS: u32 = 20;

/// The share of an error that one lesson makes up for.
const LEARNING_RATE: f32 = 0.13;
/// In doublings, the largest error that is learned from, and what stands in for an infinite number.
const LARGEST_ERROR: f32 = 4.0;
const HIGHEST_TARGET: f32 = 35.0;
/// What a node that has been searched counts for, beside one that is still to come.
const SPENT_WEIGHT: f32 = 0.5;

/// What one thread has learned about one variant.
#[derive(Default)]
pub(in crate::search::draughts) struct Forecast {
    /// The squares of each pattern.
    windows: Vec<u128>,
    /// What each feature adds to the logarithms of the two numbers, by its hash.
    weights: Vec<[f32; 2]>,
    /// Those of the last position.
    features: Vec<usize>,
}

impl Forecast {
    /// Has to come before any other use.
    pub(super) fn prepare(&mut self, spec: &Spec) {
        if self.weights.is_empty() {
            let geometry = &spec.geometry;
            let spans = |size: u8, (length, step): (u8, u8)| {
                let firsts = (0..size.saturating_sub(length) + step).step_by(step.into());
                firsts.map(move |first| (first, size.min(first + length) - 1))
            };
            for files in spans(geometry.width, FILES) {
                let ranks = spans(geometry.height, RANKS);
                self.windows.extend(ranks.map(|ranks| geometry.area(files, ranks)));
            }
            self.weights = vec![[0.0; 2]; 1 << SLOT_BITS];
        }
    }

    /// Neither number is zero or infinite, so no forecast can pass for a proof.
    #[inline(always)]
    pub(super) fn numbers<V: Ruleset>(&mut self, board: &Board<V>, value: Value) -> Numbers {
        let [proof, disproof] = self.logarithms(board, value);
        let number = |logarithm: f32| exp2(logarithm.clamp(0.0, MOST_DOUBLINGS));
        Numbers { proof: number(proof), disproof: number(disproof) }
    }

    /// Moves the forecast towards the numbers that a search of so many nodes has `found`.
    #[inline(always)]
    pub(super) fn learn<V: Ruleset>(
        &mut self,
        board: &Board<V>,
        value: Value,
        found: Numbers,
        nodes: u64,
    ) {
        let expected = self.logarithms(board, value);
        let rate = LEARNING_RATE / self.features.len() as f32;
        let step = |left: f32, expected: f32| {
            let target = log2(1.0 + left + SPENT_WEIGHT * nodes as f32).min(HIGHEST_TARGET);
            rate * (target - expected).clamp(-LARGEST_ERROR, LARGEST_ERROR)
        };
        let steps = [step(found.proof, expected[0]), step(found.disproof, expected[1])];
        for &feature in &self.features {
            let weight = &mut self.weights[feature];
            *weight = [weight[0] + steps[0], weight[1] + steps[1]];
        }
    }

    #[inline(always)]
    fn logarithms<V: Ruleset>(&mut self, board: &Board<V>, value: Value) -> [f32; 2] {
        let (men, pieces) = (value as f32 / PIECE as f32, (board.own | board.other).count());
        let lead = DOUBLINGS_PER_MAN * men / (1.0 + men.abs() / LARGEST_LEAD);
        let moves = 2 * board.mobility::<true>().men + u32::from(board.is_threatened());
        let globals = [
            [(3.0 * lead) as i32 as u32, pieces],
            [board.own.count(), board.other.count()],
            [moves, board.mobility::<false>().men],
        ];
        let globals = globals.into_iter().map(|pair| pair.map(u64::from));
        let patterns = self.windows.iter().map(|&window| {
            let window = V::Bits::narrow(window);
            [folded(board.own & window), folded(board.other & window)]
        });
        self.features.clear();
        self.features.extend(
            globals
                .chain(patterns)
                .enumerate()
                .map(|(kind, pair)| slot(2 * kind as u64 + board.side as u64, pair)),
        );
        let size = DOUBLINGS_PER_PIECE * pieces as f32;
        self.features.iter().fold([size - lead, size + lead], |sums, &feature| {
            let weight = self.weights[feature];
            [sums[0] + weight[0], sums[1] + weight[1]]
        })
    }
}

/// The squares of a window are less than 64 bits apart, so they stay distinct.
#[inline(always)]
fn folded(pieces: impl Bits) -> u64 {
    pieces.wide() as u64 | (pieces.wide() >> 64) as u64
}

/// Multiplicative hashing. Features that collide only blur the forecast.
#[inline(always)]
fn slot(kind: u64, [first, second]: [u64; 2]) -> usize {
    let hash = (first.wrapping_mul(0xa409_3822_299f_31d1))
        .wrapping_add(second.wrapping_mul(0xbf71_5880_9cf4_f3c7))
        .wrapping_add(kind.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    (hash >> (u64::BITS - SLOT_BITS)) as usize
}
