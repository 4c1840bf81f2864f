//! Mobility and flips with the four lines side by side in one AVX2 register.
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

#[target_feature(enable = "avx2")]
#[inline]
fn outflanking_kernel(own: u64, other: u64) -> u64 {
    let (one, two) = (steps(1), steps(2));
    let own = splat(own);
    let inner = and(splat(other), cast([INNER_FILES, u64::MAX, INNER_FILES, INNER_FILES]));
    let pairs_up = and(inner, shift_up(inner, one));
    let pairs_down = shift_down(pairs_up, one);
    let mut up = and(inner, shift_up(own, one));
    let mut down = and(inner, shift_down(own, one));
    up = or(up, and(inner, shift_up(up, one)));
    down = or(down, and(inner, shift_down(down, one)));
    for _ in 0..2 {
        up = or(up, and(pairs_up, shift_up(up, two)));
        down = or(down, and(pairs_down, shift_down(down, two)));
    }
    union(or(shift_up(up, one), shift_down(down, one)))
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
