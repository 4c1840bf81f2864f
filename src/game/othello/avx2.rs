//! Mobility and flips with four lines, or four positions, side by side in one AVX2 register.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64,
    _mm256_and_si256 as and, _mm256_andnot_si256 as and_not, _mm256_castsi256_si128,
    _mm256_cmpeq_epi64, _mm256_cmpgt_epi64, _mm256_extracti128_si256, _mm256_or_si256 as or,
    _mm256_set1_epi64x, _mm256_sllv_epi64 as shift_up, _mm256_srlv_epi64 as shift_down,
    _mm256_sub_epi64, _mm256_xor_si256 as xor,
};

use bytemuck::cast;

use super::{INNER_FILES, Rays, STEPS};
use crate::cpu::Avx2;

/// See [`super::portable::outflanking`].
#[inline(always)]
pub(super) fn outflanking(_: Avx2, own: u64, other: u64) -> u64 {
    // SAFETY: a value of `Avx2` exists only where the CPU has AVX2.
    unsafe { outflanking_kernel(own, other) }
}

#[inline(always)]
pub(super) fn flips(_: Avx2, own: u64, other: u64, rays: &Rays) -> u64 {
    // SAFETY: a value of `Avx2` exists only where the CPU has AVX2.
    unsafe { flips_kernel(own, other, rays) }
}

/// The mover's discs, the opponent's discs and the opponent's replies after each of four moves,
/// which are given as single bits, or 0 for none.
#[inline(always)]
pub(super) fn successors(
    _: Avx2,
    own: u64,
    other: u64,
    moves: [u64; 4],
    board: u64,
) -> [[u64; 4]; 3] {
    // SAFETY: a value of `Avx2` exists only where the CPU has AVX2.
    unsafe { successors_kernel(own, other, moves, board) }
}

#[target_feature(enable = "avx2")]
#[inline]
fn outflanking_kernel(own: u64, other: u64) -> u64 {
    let [up, down] = anchored_runs(own, other);
    union(or(shift_up(up, steps(1)), shift_down(down, steps(1))))
}

/// For each line, the runs of `other` that lead up from a disc of `own`, and those that lead down.
#[target_feature(enable = "avx2")]
#[inline]
fn anchored_runs(own: u64, other: u64) -> [__m256i; 2] {
    let inner = and(splat(other), cast([INNER_FILES, u64::MAX, INNER_FILES, INNER_FILES]));
    runs(splat(own), inner, inner, steps(1))
}

/// The runs within `above` that lead up from `starts`, and those within `below` that lead down.
/// A run is at most six long: two single steps, then two double steps.
#[target_feature(enable = "avx2")]
#[inline]
fn runs(starts: __m256i, above: __m256i, below: __m256i, step: __m256i) -> [__m256i; 2] {
    let double = _mm256_add_epi64(step, step);
    let pairs_up = and(above, shift_up(above, step));
    let pairs_down = and(below, shift_down(below, step));
    let mut up = and(above, shift_up(starts, step));
    let mut down = and(below, shift_down(starts, step));
    up = or(up, and(above, shift_up(up, step)));
    down = or(down, and(below, shift_down(down, step)));
    for _ in 0..2 {
        up = or(up, and(pairs_up, shift_up(up, double)));
        down = or(down, and(pairs_down, shift_down(down, double)));
    }
    [up, down]
}

/// Here each lane holds a position, not a line.
#[target_feature(enable = "avx2")]
#[inline]
fn successors_kernel(own: u64, other: u64, moves: [u64; 4], board: u64) -> [[u64; 4]; 3] {
    let [leading_up, leading_down]: [[u64; 4]; 2] = cast(anchored_runs(own, other));
    let moves: __m256i = cast(moves);
    let mut flipped = splat(0);
    for line in 0..4 {
        // A run that leads down from our disc is flipped by a move below it, going up.
        let (above, below) = (splat(leading_down[line]), splat(leading_up[line]));
        let [up, down] = runs(moves, above, below, splat(STEPS[line].into()));
        flipped = or(flipped, or(up, down));
    }
    let unused = _mm256_cmpeq_epi64(moves, splat(0));
    let movers = and_not(unused, or(or(splat(own), moves), flipped));
    let others = and_not(unused, xor(splat(other), flipped));

    let mut ends = splat(0);
    for step in STEPS {
        let inner = if step == 8 { movers } else { and(movers, splat(INNER_FILES)) };
        let step = splat(step.into());
        let [up, down] = runs(others, inner, inner, step);
        ends = or(ends, or(shift_up(up, step), shift_down(down, step)));
    }
    cast([movers, others, and_not(or(movers, others), and(ends, splat(board)))])
}

#[target_feature(enable = "avx2")]
#[inline]
fn flips_kernel(own: u64, other: u64, rays: &Rays) -> u64 {
    let (own, other) = (splat(own), splat(other));

    // Upwards, the borrow of a subtraction runs as far as the first square that stops the run.
    let ray: __m256i = cast(rays.up);
    let stops = and_not(other, ray);
    let reach = and(xor(stops, _mm256_add_epi64(stops, splat(u64::MAX))), ray);
    let run = and_not(own, reach);
    let up = and_not(_mm256_cmpeq_epi64(run, reach), run);

    // Downwards there is no such borrow, so the stops are smeared over what lies behind them.
    // The nearest stop is the highest, and is ours if ours make the larger number.
    let ray: __m256i = cast(rays.down);
    let mut stops = and_not(other, ray);
    let anchors = and(own, ray);
    let anchored = _mm256_cmpgt_epi64(anchors, _mm256_sub_epi64(stops, anchors));
    for distance in [1, 2, 4] {
        stops = or(stops, shift_down(stops, steps(distance)));
    }
    let down = and_not(stops, and(ray, anchored));

    union(or(up, down))
}

#[inline(always)]
fn steps(distance: u64) -> __m256i {
    let [a, b, c, d] = STEPS;
    cast([a as u64 * distance, b as u64 * distance, c as u64 * distance, d as u64 * distance])
}

#[target_feature(enable = "avx2")]
#[inline]
fn splat(bits: u64) -> __m256i {
    _mm256_set1_epi64x(bits.cast_signed())
}

/// The union of the four lanes.
#[target_feature(enable = "avx2")]
#[inline]
fn union(lanes: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))).cast_unsigned()
}
