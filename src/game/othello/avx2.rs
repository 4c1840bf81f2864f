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

/// The positions that one call of [`count_replies`] can hold.
const CAPACITY: usize = 192;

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

/// See [`super::count_replies`]. Here each lane holds a position, not a line.
///
/// All moves are played before any reply is counted. Each loop is then short enough for the
/// processor to overlap its rounds, and the second has no idle lanes.
#[inline(always)]
pub(super) fn count_replies(_: Avx2, positions: &[(u64, u64)], board: u64) -> Option<u32> {
    let (mut movers, mut others, mut played) = ([0; CAPACITY], [0; CAPACITY], 0);
    // SAFETY: a value of `Avx2` exists only where the CPU has AVX2.
    unsafe {
        for &(own, other) in positions {
            let runs = anchored_runs(own, other);
            let mut moves = ends(runs) & board & !(own | other);
            let (runs, end) = (cast(runs), played + moves.count_ones() as usize);
            if moves == 0 || end + 4 > CAPACITY {
                return None;
            }
            while played < end {
                let mut four = [0; 4];
                for bit in &mut four {
                    *bit = moves & moves.wrapping_neg();
                    moves ^= *bit;
                }
                let four: __m256i = cast(four);
                let flipped = or(
                    or(flips_along::<0>(four, &runs), flips_along::<1>(four, &runs)),
                    or(flips_along::<2>(four, &runs), flips_along::<3>(four, &runs)),
                );
                *movers[played..].first_chunk_mut()? =
                    cast::<_, [u64; 4]>(or(or(splat(own), four), flipped));
                *others[played..].first_chunk_mut()? =
                    cast::<_, [u64; 4]>(xor(splat(other), flipped));
                played += 4;
            }
            played = end;
        }
        others[played..played + 4].fill(0);

        // The lanes past the last position have no reply, and all others must have one.
        let (mut totals, mut stuck) = ([0; 4], splat(0));
        for (&movers, &others) in
            movers.as_chunks::<4>().0.iter().zip(others.as_chunks::<4>().0).take(played.div_ceil(4))
        {
            let (movers, others) = (cast(movers), cast(others));
            let ends = or(
                or(ends_along::<0>(others, movers), ends_along::<1>(others, movers)),
                or(ends_along::<2>(others, movers), ends_along::<3>(others, movers)),
            );
            let replies = and_not(or(movers, others), and(ends, splat(board)));
            stuck = _mm256_sub_epi64(stuck, _mm256_cmpeq_epi64(replies, splat(0)));
            for (total, lane) in totals.iter_mut().zip(cast::<_, [u64; 4]>(replies)) {
                *total += u64::from(lane.count_ones());
            }
        }
        let stuck = cast::<_, [usize; 4]>(stuck).into_iter().sum::<usize>();
        (played + stuck == played.next_multiple_of(4))
            .then(|| totals.into_iter().sum::<u64>() as u32)
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn outflanking_kernel(own: u64, other: u64) -> u64 {
    ends(anchored_runs(own, other))
}

/// The squares just past the runs.
#[target_feature(enable = "avx2")]
#[inline]
fn ends([up, down]: [__m256i; 2]) -> u64 {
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

/// What four moves in one position flip along one line, given its [`anchored_runs`].
#[target_feature(enable = "avx2")]
#[inline]
fn flips_along<const LINE: usize>(moves: __m256i, [up, down]: &[[u64; 4]; 2]) -> __m256i {
    // A run that leads down from our disc is flipped by a move below it, going up.
    let (above, step) = (splat(down[LINE]), splat(STEPS[LINE].into()));
    let [up, down] = runs(moves, above, splat(up[LINE]), step);
    or(if STEPS[LINE] == 1 { and_not(carried(moves, above), above) } else { up }, down)
}

/// [`outflanking`] along one line, in four positions.
#[target_feature(enable = "avx2")]
#[inline]
fn ends_along<const LINE: usize>(own: __m256i, other: __m256i) -> __m256i {
    let inner = if STEPS[LINE] == 8 { other } else { and(other, splat(INNER_FILES)) };
    let step = splat(STEPS[LINE].into());
    let [up, down] = runs(own, inner, inner, step);
    let past_up = match STEPS[LINE] {
        1 => and_not(shift_up(own, step), carried(own, inner)),
        _ => shift_up(up, step),
    };
    or(past_up, shift_down(down, step))
}

/// Along a row, a carry clears each run of `row` that starts next to `starts`, and lands past it.
#[target_feature(enable = "avx2")]
#[inline]
fn carried(starts: __m256i, row: __m256i) -> __m256i {
    _mm256_add_epi64(_mm256_add_epi64(starts, starts), row)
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
