//! The Othello network in floating point: its value, its gradient, and its integer form.

use bytemuck::{Pod, Zeroable};
use damello::training::othello::{
    self as integer, GROUPS, HEAD_SCALE, Network, ROW_SCALE, Selection, Shape, WIDTH,
};
use rand::RngExt;
use rand::rngs::StdRng;

use crate::vector::{add_scaled, dot};

pub type Vector = [f32; WIDTH];

/// The largest weights that the integer network holds without overflow.
pub const ROW_LIMIT: f32 = i8::MAX as f32 / ROW_SCALE as f32;
pub const HEAD_LIMIT: f32 = 6.0;

const ROW: f32 = ROW_SCALE as f32;
const HEAD: f32 = HEAD_SCALE as f32;

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub Vector);

/// See [`integer::Head`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// By input, then by neuron.
    hidden: [Vector; 2 * WIDTH],
    bias: Vector,
    output: Vector,
    direct: [Vector; 2],
}

impl Head {
    pub fn weights(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

pub struct Model {
    pub rows: Vec<Row>,
    pub heads: Vec<Head>,
}

/// The value of one position, and what its gradient depends on.
pub struct Activations {
    pub value: f32,
    groups: [Vector; GROUPS],
    pooled: [Vector; 2],
    hidden: Vector,
}

#[inline(always)]
fn where_positive(gate: &Vector, vector: &Vector) -> Vector {
    std::array::from_fn(|lane| if gate[lane] > 0.0 { vector[lane] } else { 0.0 })
}

impl Model {
    /// Rows start at zero, so that those which no game reaches stay there and compress well. All
    /// heads start alike, so that the phases agree on what each lane means.
    pub fn random(shape: Shape, rng: &mut StdRng) -> Self {
        let mut head = Head::zeroed();
        head.weights().fill_with(|| rng.random_range(-0.2..0.2));
        Self { rows: vec![Row::default(); shape.rows], heads: vec![head; shape.phases] }
    }

    #[inline(always)]
    pub fn forward(&self, selection: &Selection) -> Activations {
        let mut common = [0.0; WIDTH];
        for &row in &selection.common {
            add_scaled(&mut common, 1.0, &self.rows[row].0);
        }
        let mut groups = [common; GROUPS];
        for rows in &selection.patterns {
            for group in 0..GROUPS {
                add_scaled(&mut groups[group], 1.0, &self.rows[rows[group]].0);
            }
        }
        let mut pooled = [[0.0; WIDTH]; 2];
        for sum in &groups {
            add_scaled(&mut pooled[0], 1.0, &where_positive(sum, sum));
            add_scaled(&mut pooled[1], 1.0, sum);
        }
        let head = &self.heads[selection.phase];
        let mut halves = [head.bias, [0.0; WIDTH]];
        for (lane, (&rectified, &plain)) in pooled[0].iter().zip(&pooled[1]).enumerate() {
            add_scaled(&mut halves[0], rectified, &head.hidden[lane]);
            add_scaled(&mut halves[1], plain, &head.hidden[WIDTH + lane]);
        }
        let hidden: Vector =
            std::array::from_fn(|lane| (halves[0][lane] + halves[1][lane]).max(0.0));
        let direct = dot(&pooled[0], &head.direct[0]) + dot(&pooled[1], &head.direct[1]);
        Activations { value: dot(&hidden, &head.output) + direct, groups, pooled, hidden }
    }

    /// Adds `error` times the gradient of the head to `sum`, and returns that of each group.
    #[inline(always)]
    pub fn backward(
        &self,
        phase: usize,
        seen: &Activations,
        error: f32,
        sum: &mut Head,
    ) -> [Vector; GROUPS] {
        let head = &self.heads[phase];
        let hidden = where_positive(&seen.hidden, &head.output.map(|weight| error * weight));
        add_scaled(&mut sum.output, error, &seen.hidden);
        add_scaled(&mut sum.bias, 1.0, &hidden);
        let mut pooled = [[0.0; WIDTH]; 2];
        for (half, pooled) in pooled.iter_mut().enumerate() {
            add_scaled(&mut sum.direct[half], error, &seen.pooled[half]);
            for (lane, pooled) in pooled.iter_mut().enumerate() {
                add_scaled(&mut sum.hidden[half * WIDTH + lane], seen.pooled[half][lane], &hidden);
                *pooled = dot(&hidden, &head.hidden[half * WIDTH + lane]);
            }
            add_scaled(pooled, error, &head.direct[half]);
        }
        let mut groups = [pooled[1]; GROUPS];
        for (gradient, sum) in groups.iter_mut().zip(&seen.groups) {
            add_scaled(gradient, 1.0, &where_positive(sum, &pooled[0]));
        }
        groups
    }

    pub fn quantised(&self) -> Network {
        let row = |row: &Row| integer::Row(row.0.map(|weight| (weight * ROW).round() as i8));
        let short = |weight: f32| (weight * HEAD).round() as i16;
        let head = |head: &Head| integer::Head {
            hidden: std::array::from_fn(|pair| {
                std::array::from_fn(|neuron| {
                    [0, 1].map(|i| short(head.hidden[2 * pair + i][neuron]))
                })
            }),
            // Half a step is added, since the integer network rounds its neurons down.
            bias: head.bias.map(|bias| ((bias * ROW + 0.5) * HEAD).round() as i32),
            output: head.output.map(|weight| short(weight).into()),
            direct: std::array::from_fn(|input| short(head.direct.as_flattened()[input])),
        };
        Network::new(self.rows.iter().map(row).collect(), self.heads.iter().map(head).collect())
    }
}

impl From<&Network> for Model {
    fn from(network: &Network) -> Self {
        let row = |row: &integer::Row| Row(row.0.map(|weight| f32::from(weight) / ROW));
        let head = |head: &integer::Head| Head {
            hidden: std::array::from_fn(|input| {
                head.hidden[input / 2].map(|pair| f32::from(pair[input % 2]) / HEAD)
            }),
            bias: head.bias.map(|bias| (bias as f32 / HEAD - 0.5) / ROW),
            output: head.output.map(|weight| weight as f32 / HEAD),
            direct: bytemuck::cast(head.direct.map(|weight| f32::from(weight) / HEAD)),
        };
        Self {
            rows: network.rows().iter().map(row).collect(),
            heads: network.heads().iter().map(head).collect(),
        }
    }
}
