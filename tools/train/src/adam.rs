//! Adam (Kingma and Ba, 2015), for weights that learn in batches.

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.995;

/// The running moments of some weights' gradients.
#[derive(Clone)]
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
    /// Added to each square. Gradients that are small beside its root take small steps, and no
    /// moment of a dead neuron becomes subnormal.
    floor: f32,
    /// No weight gets further from zero than this.
    limit: f32,
}

impl Adam {
    pub fn new(weights: usize, floor: f32, limit: f32) -> Self {
        Self { means: vec![0.0; weights], squares: vec![0.0; weights], steps: 0, floor, limit }
    }

    /// Takes one step, and sets the gradients back to zero.
    pub fn step(&mut self, weights: &mut [f32], gradients: &mut [f32], rate: f32) {
        self.steps += 1;
        let rate = rate * (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt()
            / (1.0 - MEAN_DECAY.powi(self.steps));
        let (floor, limit) = (self.floor, self.limit);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradients).zip(moments) {
            *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * *gradient + 1e-20;
            *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * *gradient * *gradient + floor;
            *weight = (*weight - rate * *mean / square.sqrt()).max(-limit).min(limit);
            *gradient = 0.0;
        }
    }
}
