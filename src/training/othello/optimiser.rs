//! Stochastic gradient descent, one position at a time.
//!
//! Rows are sparse, and some are met a million times as often as others, so each has its own
//! learning rate, as in Adagrad. Heads are dense, and take Adam's steps on small batches.

use super::ActiveFeatures;
use crate::cpu::prefetch;
use crate::eval::othello::network::WIDTH;
use bytemuck::Zeroable;

use super::model::{HEAD_LIMIT, Head, Model, ROW_LIMIT, Vector};
use crate::training::adam::Adam;
use crate::training::vector::{add_scaled, dot};

const ROW_LR: f32 = 0.25;
/// The initial value of Adagrad's sums, which keeps a row's first steps small.
const INITIAL_SUM: f32 = 10.0;
/// The share of a row's sum that decays with each step, so that common rows keep learning.
const SUM_DECAY: f32 = 0.0001;
const HEAD_LR: f32 = 0.003;
const HEAD_BATCH_SIZE: u32 = 128;
/// Where the Huber loss turns from quadratic to linear, in the unit of the network's output.
const HUBER_DELTA: f32 = 1.5;
/// The lead at which a position counts half, in the same unit.
const HALF_IMPORTANCE: f32 = 1.0;

pub struct Optimiser {
    pub model: Model,
    /// For each row, the sum of its squared gradients.
    squared_gradients: Vec<f32>,
    heads: Vec<HeadState>,
}

#[derive(Clone)]
struct HeadState {
    gradient: Head,
    adam: Adam,
    samples: u32,
}

impl Optimiser {
    pub fn new(model: Model) -> Self {
        let mut gradient = Head::zeroed();
        let adam = Adam::new(gradient.weights().len(), 1e-8, HEAD_LIMIT);
        Self {
            squared_gradients: vec![INITIAL_SUM; model.rows.len()],
            heads: vec![HeadState { gradient, adam, samples: 0 }; model.heads.len()],
            model,
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, features: &ActiveFeatures) {
        for &row in features.patterns.as_flattened() {
            prefetch(&self.model.rows[row].0[0]);
            prefetch(&self.model.rows[row].0[WIDTH]);
            prefetch(&self.squared_gradients[row]);
        }
    }

    /// Takes one step for one position. `lr_scale` multiplies every learning rate.
    #[inline(always)]
    pub fn step(&mut self, features: &ActiveFeatures, target: f32, lr_scale: f32) {
        let activations = self.model.forward(features);
        let error = (activations.value - target).clamp(-HUBER_DELTA, HUBER_DELTA)
            * importance(activations.value);
        let head = &mut self.heads[features.phase];
        let groups = self.model.backward(features.phase, &activations, error, &mut head.gradient);
        head.samples += 1;
        if head.samples == HEAD_BATCH_SIZE {
            let weights = self.model.heads[features.phase].weights();
            head.adam.step(weights, head.gradient.weights(), HEAD_LR * lr_scale);
            head.samples = 0;
        }

        let (mut common, rate) = (Vector::zeroed(), ROW_LR * lr_scale);
        for (group, &gradient) in groups.iter().enumerate() {
            let square = dot(&gradient, &gradient);
            for rows in &features.patterns {
                self.step_row(rows[group], &gradient, square, rate);
            }
            add_scaled(&mut common, 1.0, &gradient);
        }
        let square = dot(&common, &common);
        for &row in &features.common {
            self.step_row(row, &common, square, rate);
        }
    }

    #[inline(always)]
    fn step_row(&mut self, row: usize, gradient: &Vector, square: f32, rate: f32) {
        let sum = &mut self.squared_gradients[row];
        *sum += square - SUM_DECAY * *sum;
        let step = rate / sum.sqrt();
        add_scaled(&mut self.model.rows[row].0, -step, gradient);
    }

    /// Brings the rows back within what the integer network holds.
    pub fn clamp_rows(&mut self) {
        for row in &mut self.model.rows {
            row.0 = row.0.map(|weight| weight.clamp(-ROW_LIMIT, ROW_LIMIT));
        }
    }
}

/// The weight of a position in the loss. Games are decided near the balance, so the network's
/// capacity goes there. Weighing by the target, and not the `value`, would shrink the values.
#[inline(always)]
fn importance(value: f32) -> f32 {
    1.0 / (1.0 + (value / HALF_IMPORTANCE).powi(2))
}
