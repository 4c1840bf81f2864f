//! Learns the draughts network. The hyperbolic tangent of its output is the expected result, from
//! -1 for a loss to 1 for a win, which makes a man up in the opening worth about 1.

mod model;

use anyhow::{Result, ensure};
use bytemuck::{Zeroable, cast_slice_mut};
use damello::training::draughts::Example;
use damello::{GameKind, Position, Weights};
use model::{CASE_LIMIT, HEAD_LIMIT, Head, Model, ROW_LIMIT};
use rand::rngs::StdRng;

use crate::adam::Adam;
use crate::learner::{Learner, Sample};
use crate::vector::add_scaled;

/// The positions of one step.
const BATCH: usize = 1024;

// Adam's first rates, which fall to zero over a fitting.
const ROW_RATE: f32 = 0.004;
const HEAD_RATE: f32 = 0.002;
const SHARED_RATE: f32 = 0.002;
const CASE_RATE: f32 = 0.005;

// Gradients far below these hardly move a weight, so that rare cases stay near zero.
const ROW_FLOOR: f32 = 0.00001;
const CASE_FLOOR: f32 = 0.001;

/// The squared error has no slope where the network is sure, even if it is wrong. This much of
/// the cross-entropy's is mixed in.
const LEAST_SLOPE: f32 = 0.1;

pub struct DraughtsLearner {
    game: GameKind,
    model: Model,
    gradient: Model,
    rows: Adam,
    heads: Adam,
    /// For a step that all heads take together, so that each learns from every position.
    shared: Adam,
    cases: Adam,
}

impl Learner for DraughtsLearner {
    type Example = Example;

    fn example(position: &Position) -> Option<Example> {
        Example::new(position)
    }

    fn worth(score: f32) -> f32 {
        (score / 100.0).tanh()
    }

    fn new(game: GameKind, start: Option<&Weights>, rng: &mut StdRng) -> Result<Self> {
        let squares = game.squares().len();
        let model = match start {
            Some(start) => Model::from(adopt(start, game)?.draughts()),
            None => Model::random(squares, rng),
        };
        let mut gradient = Model::zero(squares);
        let [rows, heads, cases] = gradient.parts().map(|part| part.len());
        Ok(Self {
            game,
            model,
            gradient,
            rows: Adam::new(rows, ROW_FLOOR, ROW_LIMIT),
            heads: Adam::new(heads, ROW_FLOOR, HEAD_LIMIT),
            shared: Adam::new(size_of::<Head>() / size_of::<f32>(), ROW_FLOOR, HEAD_LIMIT),
            cases: Adam::new(cases, CASE_FLOOR, CASE_LIMIT),
        })
    }

    fn learn(&mut self, samples: &[Sample<Example>], pace: f32, _: &mut StdRng) {
        for batch in samples.chunks(BATCH) {
            for Sample { example, target } in batch {
                self.model.learn(example, &mut self.gradient, |output| {
                    let result = Self::worth(100.0 * output + f32::from(example.surplus));
                    (result - target) * (1.0 + LEAST_SLOPE - result * result)
                });
            }
            self.step(pace);
        }
    }

    fn finish(self) -> Weights {
        Weights::of_draughts(self.game, self.model.quantised())
    }
}

impl DraughtsLearner {
    fn step(&mut self, pace: f32) {
        let (mut sum, mut change) = ([Head::zeroed()], [Head::zeroed()]);
        let add = |to: &mut Head, from: &Head| {
            to.0.iter_mut().zip(&from.0).for_each(|(to, from)| add_scaled(to, 1.0, from));
        };
        self.gradient.heads.iter().for_each(|head| add(&mut sum[0], head));
        self.shared.step(cast_slice_mut(&mut change), cast_slice_mut(&mut sum), SHARED_RATE * pace);
        self.model.heads.iter_mut().for_each(|head| add(head, &change[0]));

        let steps = [
            (&mut self.rows, ROW_RATE),
            (&mut self.heads, HEAD_RATE),
            (&mut self.cases, CASE_RATE),
        ];
        let parts = self.model.parts().into_iter().zip(self.gradient.parts());
        for ((adam, rate), (weights, gradients)) in steps.into_iter().zip(parts) {
            adam.step(weights, gradients, rate * pace);
        }
    }
}

/// The weights of a variant as those of another one, whose board has as many squares.
pub fn adopt(weights: &Weights, game: GameKind) -> Result<Weights> {
    let own = weights.game();
    let fits = !own.is_othello() && own.squares().len() == game.squares().len();
    ensure!(fits, "the weights are for {own}, whose board is not that of {game}");
    Ok(Weights::of_draughts(game, weights.draughts().clone()))
}
