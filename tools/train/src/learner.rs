//! What the pipeline needs of a family's network.

use anyhow::Result;
use damello::{GameKind, Position, Weights};
use rand::rngs::StdRng;

#[derive(Clone, Copy)]
pub struct Sample<E> {
    pub example: E,
    /// On the scale of [`Learner::worth`].
    pub target: f32,
}

pub trait Learner: Sized {
    /// A position as the network sees it.
    type Example: Copy + Send;

    /// `None` for a position that the search never evaluates.
    fn example(position: &Position) -> Option<Self::Example>;

    /// A score in hundredths, on the scale on which scores are averaged and errors measured.
    fn worth(score: f32) -> f32;

    /// Starts from these weights, or else from random ones.
    fn new(game: GameKind, start: Option<&Weights>, rng: &mut StdRng) -> Result<Self>;

    /// `pace` scales the steps, and falls to 0 over a fitting.
    fn learn(&mut self, samples: &[Sample<Self::Example>], pace: f32, rng: &mut StdRng);

    /// The weights in integers.
    fn finish(self) -> Weights;
}
