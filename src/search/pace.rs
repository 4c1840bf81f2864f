//! Whether a search on a clock starts another iteration.
//!
//! A move gets less than its target time when it is plain, and more when it is in doubt.

use super::tunable::tunable;
use crate::eval::{PIECE, Value};
use crate::game::{Move, Variant};

tunable! {
    /// No iteration is started after this share of the target time, in percent, if the best move
    /// stays, holds its score and takes half of the nodes.
    usual_percent = 55, step 10;
    /// What each sign of doubt adds to the logarithm of that share, in hundredths. The effort gains
    /// nothing in Othello.
    change_weight = 80, step 20;
    fall_weight = 25, step 15;
    draughts_effort_weight = 150, step 40;
}

/// What the iterations so far say about the best move.
pub(super) struct Pace {
    /// A fall of the score by this much counts in full.
    steep_fall: Value,
    effort_weight: i32,
    best: Option<Move>,
    /// The recent scores and changes of the best move. Each iteration halves the weight of those
    /// before.
    score: f64,
    changes: f64,
}

impl Pace {
    pub fn new(game: Variant) -> Self {
        let (steep_fall, effort_weight) =
            if game.is_othello() { (2 * PIECE, 0) } else { (PIECE / 6, draughts_effort_weight()) };
        Self { steep_fall, effort_weight, best: None, score: 0.0, changes: 0.0 }
    }

    /// The share of the target time after which no iteration follows the one that found `best`.
    /// `effort` is the share of its nodes that went to the move that it tried first.
    pub fn share_after(&mut self, best: Move, score: Value, effort: f64) -> f64 {
        let (before, score) = (self.best.replace(best), f64::from(score));
        if before.is_none() {
            self.score = score;
        }
        let fall = ((self.score - score) / f64::from(self.steep_fall)).clamp(0.0, 1.0);
        self.score = self.score.midpoint(score);
        self.changes = self.changes / 2.0 + f64::from(before.is_some_and(|before| before != best));
        let doubt = f64::from(change_weight()) * self.changes
            + f64::from(fall_weight()) * fall
            + f64::from(self.effort_weight) * (0.5 - effort);
        f64::from(usual_percent()) / 100.0 * (doubt / 100.0).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GameKind::{self, English, Othello};

    /// The share after some iterations, each with the index of its best move, and its score.
    fn share(game: GameKind, iterations: &[(usize, Value)], effort: f64) -> f64 {
        let (mut pace, moves) = (Pace::new(game.into()), game.start().legal_moves());
        let after = |_, &(index, score): &(usize, _)| pace.share_after(moves[index], score, effort);
        iterations.iter().fold(0.0, after)
    }

    #[test]
    fn a_new_best_move_buys_time_for_some_iterations() {
        for game in [English, Othello] {
            let bests = [[0, 0, 0, 0], [1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1, 0, 1, 0]];
            let shares = bests.map(|bests| share(game, &bests.map(|best| (best, 0)), 0.5));
            assert!(shares.is_sorted_by(|a, b| a < b), "{shares:?}");
            assert!(shares[0] < 1.0 && shares[3] > 1.0, "{shares:?}");
        }
    }

    #[test]
    fn a_falling_score_buys_time_and_a_low_one_does_not() {
        let after = |first, second| share(English, &[(0, first), (0, second)], 0.5);
        assert!(after(0, 0) < after(0, -5) && after(0, -5) < after(0, -50));
        assert_eq!(after(0, -50), after(0, -30_000));
        assert_eq!([after(-300, -300), after(0, 300)], [after(0, 0); 2]);
    }

    #[test]
    fn a_draughts_move_whose_rivals_are_soon_refuted_saves_time() {
        assert!(share(English, &[(0, 0)], 0.9) < share(English, &[(0, 0)], 0.5));
        assert_eq!(share(Othello, &[(0, 0)], 0.9), share(Othello, &[(0, 0)], 0.5));
    }
}
