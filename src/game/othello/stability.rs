//! Discs that can never be flipped.

use super::all_squares;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// A subset of the stable discs of `own`.
///
/// A disc cannot be flipped along a line that is full, nor along one on which its neighbour is
/// the rim or a stable disc of its own colour. A disc for which that holds on all four lines is
/// stable.
#[inline(always)]
pub(crate) fn stable_discs<const N: u8>(own: u64, other: u64) -> u64 {
    let empty = const { all_squares(N) } & !(own | other);
    let sides = FILE_A | FILE_A << (N - 1);
    let ends = 0xff | 0xff << (8 * (N - 1));
    let row = sides | !along(empty, 1, !FILE_A, !FILE_H);
    let file = ends | !along(empty, 8, u64::MAX, u64::MAX);
    let rising = sides | ends | !along(empty, 7, !FILE_H, !FILE_A);
    let falling = sides | ends | !along(empty, 9, !FILE_A, !FILE_H);

    let mut stable = own & row & file & rising & falling;
    loop {
        // A shift that wraps round the board lands on the rim, where the line is safe anyway.
        let beside = |step: u32| stable << step | stable >> step;
        let grown = own
            & (row | beside(1))
            & (file | beside(8))
            & (rising | beside(7))
            & (falling | beside(9));
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// Every square on a line through one of `seeds`. The masks hold the squares on which a step up
/// or down the line can arrive.
#[inline(always)]
fn along(seeds: u64, step: u32, mut arrive_up: u64, mut arrive_down: u64) -> u64 {
    let (mut up, mut down) = (seeds, seeds);
    for distance in [step, 2 * step, 4 * step] {
        up |= arrive_up & (up << distance);
        down |= arrive_down & (down >> distance);
        arrive_up &= arrive_up << distance;
        arrive_down &= arrive_down >> distance;
    }
    up | down
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::cpu::Portable;
    use crate::game::othello::{Board, Discs};
    use crate::game::{Duplicates, Game, Side};

    fn stable_discs_survive_random_games<const N: u8>() {
        let mut rng = StdRng::seed_from_u64(2);
        for _ in 0..500 {
            let mut board = Board::<N>(Discs::start(N));
            let (mut black, mut white) = (0, 0);
            loop {
                let (now_black, now_white) = (board.of(Side::Black), board.of(Side::White));
                assert_eq!((black & !now_black, white & !now_white), (0, 0));
                black |= stable_discs::<N>(now_black, now_white);
                white |= stable_discs::<N>(now_white, now_black);
                let mut moves = Vec::new();
                board.generate(Portable, Duplicates::Merge, &mut moves);
                let Some(&mv) = moves.choose(&mut rng) else { break };
                board = board.play(Portable, mv);
            }
            if board.empty() == 0 {
                assert_eq!(black | white, all_squares(N));
            }
        }
    }

    #[test]
    fn a_stable_disc_is_never_flipped() {
        stable_discs_survive_random_games::<8>();
        stable_discs_survive_random_games::<6>();
        stable_discs_survive_random_games::<4>();
    }

    #[test]
    fn a_run_from_a_corner_is_stable() {
        assert_eq!(stable_discs::<8>(0b1011_0111, 0b1000), 0b1000_0111);
    }
}
