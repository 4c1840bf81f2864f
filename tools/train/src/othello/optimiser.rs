//! Gradient descent, one position at a time.
//!
//! Rows are sparse, and some are met a million times as often as others, so each has its own step
//! size, as in Adagrad. Heads are dense, and take Adam's steps on small batches.

use bytemuck::Zeroable;
use damello::cpu::prefetch;
use damello::training::othello::{GROUPS, Selection, WIDTH};

use super::model::{HEAD_LIMIT, Head, Model, ROW_LIMIT, Vector};
use crate::adam::Adam;
use crate::vector::{add_scaled, dot};

const ROW_RATE: f32 = 0.25;
/// What a row counts as having seen at the start, which keeps its first steps small.
const PRIOR_EXPERIENCE: f32 = 10.0;
/// The share of its experience that a row loses with each step, so that common rows keep learning.
const FORGETTING: f32 = 0.0001;
const HEAD_RATE: f32 = 0.003;
const HEAD_BATCH: u32 = 128;
/// Larger errors pull no harder (Huber's loss). In the unit of the network's output.
const LARGEST_ERROR: f32 = 1.5;

pub struct Optimiser {
    pub model: Model,
    /// For each row, the sum of its squared gradients.
    experience: Vec<f32>,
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
            experience: vec![PRIOR_EXPERIENCE; model.rows.len()],
            heads: vec![HeadState { gradient, adam, samples: 0 }; model.heads.len()],
            model,
        }
    }

    pub fn prefetch(&self, selection: &Selection) {
        for &row in selection.patterns.as_flattened() {
            prefetch(&self.model.rows[row]);
            prefetch(&self.experience[row]);
        }
    }

    /// Learns from one position. `pace` scales the step, and falls from 1 to 0 over a fitting.
    pub fn learn(&mut self, selection: &Selection, target: f32, pace: f32) {
        let seen = self.model.forward(selection);
        let error = (seen.value - target).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let head = &mut self.heads[selection.phase];
        let groups = self.model.backward(selection.phase, &seen, error, &mut head.gradient);
        head.samples += 1;
        if head.samples == HEAD_BATCH {
            let weights = self.model.heads[selection.phase].weights();
            head.adam.step(weights, head.gradient.weights(), HEAD_RATE * pace);
            head.samples = 0;
        }

        let (mut common, rate) = ([0.0; WIDTH], ROW_RATE * pace);
        let squares = groups.map(|gradient| dot(&gradient, &gradient));
        for rows in &selection.patterns {
            for group in 0..GROUPS {
                self.step_row(rows[group], &groups[group], squares[group], rate);
            }
        }
        groups.iter().for_each(|gradient| add_scaled(&mut common, 1.0, gradient));
        for &row in &selection.common {
            self.step_row(row, &common, dot(&common, &common), rate);
        }
    }

    #[inline(always)]
    fn step_row(&mut self, row: usize, gradient: &Vector, square: f32, rate: f32) {
        let experience = &mut self.experience[row];
        *experience += square - FORGETTING * *experience;
        let step = rate / experience.sqrt();
        add_scaled(&mut self.model.rows[row].0, -step, gradient);
    }

    /// Brings the rows back within what the integer network holds.
    pub fn clamp_rows(&mut self) {
        for row in &mut self.model.rows {
            row.0 = row.0.map(|weight| weight.clamp(-ROW_LIMIT, ROW_LIMIT));
        }
    }
}
