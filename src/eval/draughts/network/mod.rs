//! The small network behind `Eval=trained` in draughts, in integer arithmetic.
//!
//! Each piece selects a row of weights, and the rows are summed, once as each player sees the
//! board. The halves of a sum are clipped and multiplied lane by lane, so that a lane can stand
//! for one formation meeting another. The products feed a layer of neurons. A few traits of the
//! position, such as its material, add to each neuron's bias and to its weight in the output,
//! which is how a drawn ending scales the value down.

#[cfg(target_arch = "x86_64")]
mod avx2;

use bytemuck::{Pod, Zeroable};

use super::inputs::{ALL_CASES, Cases, HEADS, KINDS};
use crate::cpu::Cpu;
use crate::eval::{PIECE, Value};

/// The weights in a row. Both views together give as many products.
pub const WIDTH: usize = 128;
/// The neurons of the hidden layer.
pub const NEURONS: usize = 16;

/// A weight in a row is a multiple of one over this. Sums are clipped to just under 1.
pub const ROW_SCALE: i32 = 256;
/// A weight in a head is a multiple of one over this.
pub const HEAD_SCALE: i32 = 64;
/// A weight of a case is a multiple of one over this.
pub const CASE_SCALE: i32 = 1024;

const PRODUCT_SCALE: i32 = 128;
const CLIP: i16 = ROW_SCALE as i16 - 1;
/// The inputs whose weights for one neuron lie together.
pub const QUAD: usize = 4;

/// What one piece on one square adds to a sum.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

/// The weights from the products to the neurons: by four inputs, neuron, and input of the four.
/// Four terms are summed in 16 bits, which holds them while no weight is beyond 1.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head(pub [[[i8; QUAD]; NEURONS]; WIDTH / QUAD]);

/// What one case of one trait adds to each neuron.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Case {
    /// To its input.
    pub bias: [i16; NEURONS],
    /// To its weight in the output.
    pub gain: [i16; NEURONS],
}

/// The rows of one square. Men use every other row, so without the gap theirs would all compete
/// for one half of the processor's first cache.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
struct Place {
    rows: [Row; KINDS],
    gap: [u8; 64],
}

/// The weights of one variant.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    bias: Row,
    /// One for each square, and one more that is all zeros.
    places: Vec<Place>,
    heads: Box<[Head; HEADS]>,
    cases: Box<[Case; ALL_CASES]>,
}

impl Network {
    /// How many rows, heads and cases a board of so many squares has.
    pub fn shape(squares: usize) -> [usize; 3] {
        [1 + KINDS * squares, HEADS, ALL_CASES]
    }

    /// The first of the `rows` is the bias. Panics unless the parts have a [`shape`](Self::shape).
    pub fn new(rows: Vec<Row>, heads: Vec<Head>, cases: Vec<Case>) -> Self {
        let (Ok(heads), Ok(cases), (squares, [])) =
            (heads.try_into(), cases.try_into(), rows[1..].as_chunks())
        else {
            panic!("the parts are not those of a network");
        };
        let places = squares.iter().map(|&rows| Place { rows, ..Place::zeroed() });
        Self { bias: rows[0], places: places.chain([Place::zeroed()]).collect(), heads, cases }
    }

    /// What [`new`](Self::new) was given.
    pub fn parts(&self) -> (Vec<Row>, &[Head], &[Case]) {
        let squares = &self.places[..self.places.len() - 1];
        let rows = [self.bias].into_iter().chain(squares.iter().flat_map(|place| place.rows));
        (rows.collect(), &*self.heads, &*self.cases)
    }

    #[inline(always)]
    pub(super) fn bias(&self) -> &Row {
        &self.bias
    }

    #[inline(always)]
    pub(super) fn row(&self, place: usize, kind: usize) -> &Row {
        &self.places[place].rows[kind]
    }

    /// The value of the position with these sums, the mover's first. An output of 1 is one man.
    /// Sums wrap, as they do in vector registers, so that any weights give one result everywhere.
    #[inline(always)]
    pub(super) fn evaluate(&self, cpu: impl Cpu, sums: [&Row; 2], cases: Cases) -> Value {
        let mut total = Case::zeroed();
        for case in cases {
            let case = &self.cases[case];
            for neuron in 0..NEURONS {
                total.bias[neuron] = total.bias[neuron].wrapping_add(case.bias[neuron]);
                total.gain[neuron] = total.gain[neuron].wrapping_add(case.gain[neuron]);
            }
        }
        let head = &self.heads[cases[0]];
        let scaled = |output| ((i64::from(output) * i64::from(PIECE)) >> OUTPUT_SHIFT) as Value;
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = cpu.avx2() {
            return scaled(avx2::forward(avx2, sums, head, &total));
        }
        let _ = cpu;
        scaled(forward(sums, head, &total))
    }
}

/// From the scale of a product times a head's weight to that of a case.
const NEURON_SHIFT: i32 = (PRODUCT_SCALE * HEAD_SCALE / CASE_SCALE).ilog2() as i32;
const OUTPUT_SHIFT: u32 = (CASE_SCALE * CASE_SCALE).ilog2();
const PRODUCT_SHIFT: i32 = (ROW_SCALE * ROW_SCALE / PRODUCT_SCALE).ilog2() as i32;

#[inline(always)]
fn forward(sums: [&Row; 2], head: &Head, total: &Case) -> i32 {
    let mut products = [[0; WIDTH / 2]; 2];
    for (products, Row(sum)) in products.iter_mut().zip(sums) {
        for (lane, product) in products.iter_mut().enumerate() {
            let [a, b] = [sum[lane], sum[lane + WIDTH / 2]].map(|half| half.clamp(0, CLIP) as u16);
            *product = ((a * b + (1 << (PRODUCT_SHIFT - 1))) >> PRODUCT_SHIFT) as i16;
        }
    }
    let (mut inputs, quads) = ([0; NEURONS], products.as_flattened().as_chunks::<QUAD>().0);
    for (quads, weights) in quads.as_chunks::<2>().0.iter().zip(head.0.as_chunks::<2>().0) {
        for (neuron, input) in inputs.iter_mut().enumerate() {
            let term = |quad: usize, lane: usize| {
                quads[quad][lane] * i16::from(weights[quad][neuron][lane])
            };
            for lane in [0, 2] {
                let [first, second] = [0, 1].map(|quad| term(quad, lane) + term(quad, lane + 1));
                *input += i32::from(first.wrapping_add(second));
            }
        }
    }
    (0..NEURONS).fold(0, |output, neuron| {
        let input = inputs[neuron] >> NEURON_SHIFT;
        let active = (input + i32::from(total.bias[neuron])).clamp(0, i16::MAX.into());
        output.wrapping_add(active * i32::from(total.gain[neuron]))
    })
}

#[cfg(test)]
impl Network {
    pub(super) fn random(squares: usize, rng: &mut impl rand::RngExt) -> Self {
        fn items<T: Pod>(count: usize, rng: &mut impl rand::RngExt) -> Vec<T> {
            let mut items = vec![T::zeroed(); count];
            rng.fill(bytemuck::cast_slice_mut::<_, u8>(&mut items));
            items
        }
        let [rows, heads, cases] = Self::shape(squares);
        Self::new(items(rows, rng), items(heads, rng), items(cases, rng))
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cpu::{Avx2, Portable};
    use crate::eval::draughts::inputs::TRAITS;

    #[test]
    fn the_avx2_kernel_agrees_with_the_portable_one_on_any_weights() {
        let Some(avx2) = Avx2::detect() else { return };
        let mut rng = StdRng::seed_from_u64(3);
        let network = Network::random(32, &mut rng);
        for round in 0..2000 {
            let reach = if round % 2 == 0 { 400 } else { i16::MAX };
            let sums = [(); 2].map(|()| Row([(); WIDTH].map(|()| rng.random_range(-reach..reach))));
            let mut cases = [(); TRAITS].map(|()| rng.random_range(0..ALL_CASES));
            cases[0] %= HEADS;
            assert_eq!(
                network.evaluate(avx2, sums.each_ref(), cases),
                network.evaluate(Portable, sums.each_ref(), cases)
            );
        }
    }
}
