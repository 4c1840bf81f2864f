//! Learns the Othello network, whose output is the final margin.

pub mod calibrate;
mod model;
mod optimiser;

use anyhow::{Context, Result, ensure};
use damello::training::othello::{Compact, NETWORK_UNIT, OthelloWeights, Selection, Shape, Spread};
use damello::{GameKind, Position, Weights};
use model::Model;
use optimiser::Optimiser;
use rand::RngExt;
use rand::rngs::StdRng;

use crate::learner::{Learner, Sample};

/// Until they are calibrated, errors are too large for ProbCut to cut anything.
const UNCALIBRATED: Spread = Spread { of_evaluation: u16::MAX, of_probe: u16::MAX };

pub struct OthelloLearner {
    game: GameKind,
    optimiser: Optimiser,
    spreads: Vec<Spread>,
}

impl Learner for OthelloLearner {
    type Example = Compact;

    fn example(position: &Position) -> Option<Compact> {
        Some(Compact::new(position))
    }

    /// In discs.
    fn worth(score: f32) -> f32 {
        score / 100.0
    }

    fn new(game: GameKind, start: Option<&Weights>, rng: &mut StdRng) -> Result<Self> {
        let shape = Shape::of(game).with_context(|| format!("{game} has no trained evaluation"))?;
        let (model, spreads) = match start {
            Some(start) => {
                ensure!(start.game() == game, "the weights are for {}, not {game}", start.game());
                (Model::from(&start.othello().network), start.othello().spreads.clone())
            }
            None => (Model::random(shape, rng), vec![UNCALIBRATED; shape.spreads]),
        };
        Ok(Self { game, optimiser: Optimiser::new(model), spreads })
    }

    fn learn(&mut self, samples: &[Sample<Compact>], pace: f32, rng: &mut StdRng) {
        let mut selections = [Selection::default(), Selection::default()];
        // Each position is selected one step early, so that its rows are on their way.
        let mut waiting = None;
        for Sample { example, target } in samples {
            let position = if rng.random() { example.mirrored() } else { *example };
            selections.swap(0, 1);
            position.select(self.game, &mut selections[1]);
            self.optimiser.prefetch(&selections[1]);
            if let Some(target) = waiting.replace(target / Self::worth(NETWORK_UNIT as f32)) {
                self.optimiser.learn(&selections[0], target, pace);
            }
        }
        self.optimiser.clamp_rows();
    }

    fn finish(self) -> Weights {
        let network = self.optimiser.model.quantised();
        Weights::of_othello(self.game, OthelloWeights { network, spreads: self.spreads })
    }
}
