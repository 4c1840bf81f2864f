//! The draughts network in floating point: its value, its gradient, and its integer form.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use damello::training::draughts::{
    self as integer, CASE_SCALE, Example, HEAD_SCALE, HEADS, KINDS, NEURONS, Network, QUAD,
    ROW_SCALE, WIDTH,
};
use rand::RngExt;
use rand::rngs::StdRng;

use crate::vector::{add_scaled, dot};

const ROW: f32 = ROW_SCALE as f32;
const HEAD: f32 = HEAD_SCALE as f32;
const CASE: f32 = CASE_SCALE as f32;

/// The largest weights that the integer network holds without overflow.
pub const ROW_LIMIT: f32 = 2.0;
pub const HEAD_LIMIT: f32 = 1.0;
pub const CASE_LIMIT: f32 = 4.0;

const CLIP: f32 = 1.0 - 1.0 / ROW;
const HALF: usize = WIDTH / 2;
/// As many lanes as eight AVX2 registers hold.
const STRIP: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row([f32; WIDTH]);

/// By neuron, then by input.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head(pub [[f32; WIDTH]; NEURONS]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Case {
    bias: [f32; NEURONS],
    gain: [f32; NEURONS],
}

/// See [`Network`]. It also serves to hold a gradient.
pub struct Model {
    rows: Vec<Row>,
    pub heads: Vec<Head>,
    cases: Vec<Case>,
}

impl Model {
    pub fn zero(squares: usize) -> Self {
        let [rows, heads, cases] = Network::shape(squares);
        Self {
            rows: vec![Row::zeroed(); rows],
            heads: vec![Head::zeroed(); heads],
            cases: vec![Case::zeroed(); cases],
        }
    }

    /// All heads start alike, so that they agree on what each lane and neuron means. Sums start
    /// in the middle of their range, where every product has a slope.
    pub fn random(squares: usize, rng: &mut StdRng) -> Self {
        let mut model = Self::zero(squares);
        model.rows.fill_with(|| Row(from_fn(|_| rng.random_range(-0.1..0.1))));
        model.rows[0] = Row([0.4; WIDTH]);
        model.heads.fill(Head(from_fn(|_| from_fn(|_| rng.random_range(-0.1..0.1)))));
        let gain = from_fn(|neuron| if neuron % 2 == 0 { 0.3 } else { -0.3 });
        model.cases[..HEADS].fill(Case { bias: [0.3; NEURONS], gain });
        model
    }

    /// The rows, the heads and the cases.
    pub fn parts(&mut self) -> [&mut [f32]; 3] {
        [
            cast_slice_mut(&mut self.rows),
            cast_slice_mut(&mut self.heads),
            cast_slice_mut(&mut self.cases),
        ]
    }

    /// Adds the gradient of one example's loss. `slope` gives that of the loss at an output.
    #[inline(always)]
    pub fn learn(&self, example: &Example, gradient: &mut Self, slope: impl FnOnce(f32) -> f32) {
        let (mut rows, mut pieces) = ([[0; 96]; 2], 1);
        example.for_each_piece(self.rows.len() / KINDS, |[own, other]| {
            (rows[0][pieces], rows[1][pieces], pieces) = (own as u16, other as u16, pieces + 1);
        });
        let views = [&rows[0][..pieces], &rows[1][..pieces]];
        let sums = [self.sum(views[0]), self.sum(views[1])];
        let mut products = [0.0; WIDTH];
        for (products, Row(sum)) in products.as_chunks_mut::<HALF>().0.iter_mut().zip(&sums) {
            for lane in 0..HALF {
                products[lane] = clip(sum[lane]) * clip(sum[HALF + lane]);
            }
        }
        let cases = example.cases();
        let (head, mut total) = (&self.heads[cases[0]], Case::zeroed());
        for case in cases {
            total.add(&self.cases[case]);
        }
        let (mut neurons, mut active) = ([0.0; NEURONS], 0u32);
        for (neuron, weights) in head.0.iter().enumerate() {
            neurons[neuron] = (dot(&products, weights) + total.bias[neuron]).max(0.0);
            active |= u32::from(neurons[neuron] > 0.0) << neuron;
        }

        let error = slope(dot(&neurons, &total.gain));

        let mut of_case = Case::zeroed();
        for (neuron, &output) in neurons.iter().enumerate() {
            of_case.bias[neuron] = if output > 0.0 { error * total.gain[neuron] } else { 0.0 };
            of_case.gain[neuron] = error * output;
        }
        for case in cases {
            gradient.cases[case].add(&of_case);
        }
        let (mut of_products, of_head) = ([0.0; WIDTH], &mut gradient.heads[cases[0]]);
        while active != 0 {
            let neuron = active.trailing_zeros() as usize;
            active &= active - 1;
            add_scaled(&mut of_head.0[neuron], of_case.bias[neuron], &products);
            add_scaled(&mut of_products, of_case.bias[neuron], &head.0[neuron]);
        }
        for (view, of_products) in of_products.as_chunks::<HALF>().0.iter().enumerate() {
            let (Row(sum), mut of_sum) = (&sums[view], Row::zeroed());
            for lane in 0..HALF {
                let (a, b) = (sum[lane], sum[HALF + lane]);
                of_sum.0[lane] = if a == clip(a) { of_products[lane] * clip(b) } else { 0.0 };
                of_sum.0[HALF + lane] =
                    if b == clip(b) { of_products[lane] * clip(a) } else { 0.0 };
            }
            gradient.add_to_rows(views[view], &of_sum);
        }
    }

    /// Goes through the rows a strip at a time, so that the sum stays in registers.
    #[inline(always)]
    fn sum(&self, rows: &[u16]) -> Row {
        let mut sum = Row::zeroed();
        for (strip, sum) in sum.0.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let mut lanes = [0.0; STRIP];
            for &row in rows {
                add_scaled(&mut lanes, 1.0, &self.rows[usize::from(row)].0.as_chunks().0[strip]);
            }
            *sum = lanes;
        }
        sum
    }

    #[inline(always)]
    fn add_to_rows(&mut self, rows: &[u16], term: &Row) {
        for (strip, &lanes) in term.0.as_chunks::<STRIP>().0.iter().enumerate() {
            for &row in rows {
                add_scaled(
                    &mut self.rows[usize::from(row)].0.as_chunks_mut().0[strip],
                    1.0,
                    &lanes,
                );
            }
        }
    }

    pub fn quantised(&self) -> Network {
        let row = |row: &Row| integer::Row(row.0.map(|weight| (weight * ROW).round() as i16));
        let head = |head: &Head| {
            let weight = |neuron: usize, input: usize| (head.0[neuron][input] * HEAD).round() as i8;
            integer::Head(from_fn(|quad| from_fn(|n| from_fn(|i| weight(n, QUAD * quad + i)))))
        };
        let case = |case: &Case| {
            let [bias, gain] = [case.bias, case.gain].map(|w| w.map(|w| (w * CASE).round() as i16));
            integer::Case { bias, gain }
        };
        Network::new(
            self.rows.iter().map(row).collect(),
            self.heads.iter().map(head).collect(),
            self.cases.iter().map(case).collect(),
        )
    }
}

#[inline(always)]
fn clip(sum: f32) -> f32 {
    let raised = if sum > 0.0 { sum } else { 0.0 };
    if raised < CLIP { raised } else { CLIP }
}

impl Case {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        add_scaled(&mut self.bias, 1.0, &other.bias);
        add_scaled(&mut self.gain, 1.0, &other.gain);
    }
}

impl From<&Network> for Model {
    fn from(network: &Network) -> Self {
        let row = |row: &integer::Row| Row(row.0.map(|weight| f32::from(weight) / ROW));
        let head = |head: &integer::Head| {
            Head(from_fn(|n| {
                from_fn(|input| f32::from(head.0[input / QUAD][n][input % QUAD]) / HEAD)
            }))
        };
        let case = |case: &integer::Case| {
            let [bias, gain] = [case.bias, case.gain].map(|w| w.map(|w| f32::from(w) / CASE));
            Case { bias, gain }
        };
        let (rows, heads, cases) = network.parts();
        Self {
            rows: rows.iter().map(row).collect(),
            heads: heads.iter().map(head).collect(),
            cases: cases.iter().map(case).collect(),
        }
    }
}
