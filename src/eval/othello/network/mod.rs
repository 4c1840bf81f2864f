//! The small network behind `Eval=trained` in Othello, in integer arithmetic.
//!
//! Each pattern on the board selects a row of weights. The patterns of one region of the board
//! form a group, whose rows are summed, so the patterns of a region can interact. The groups are
//! then pooled, once rectified and once as they are, and a head with one hidden layer, chosen by
//! the phase of the game, turns that into a value.

#[cfg(target_arch = "x86_64")]
mod avx2;

use bytemuck::{Pod, Zeroable};

use crate::cpu::Cpu;

/// The weights in a row, and the neurons in a head.
pub const WIDTH: usize = 16;
/// The regions of the board.
pub const GROUPS: usize = 4;

/// A weight in a row, and an activation, is a multiple of one over this.
pub const ROW_SCALE: i32 = 64;
/// A weight in a head is a multiple of one over this.
pub const HEAD_SCALE: i32 = 1 << HEAD_SHIFT;
const HEAD_SHIFT: i32 = 10;

/// How many rows a pattern's index can reach.
const TABLE_REACH: usize = 1 << u16::BITS;

/// What one state of one pattern adds to its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Row(pub [i8; WIDTH]);

/// The layers above the pooled groups, for one phase. Its inputs are the rectified pool, then the
/// plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Head {
    /// By pair of inputs, neuron, and input of the pair.
    pub hidden: [[[i16; 2]; WIDTH]; WIDTH],
    /// In the scale of a weight times an activation.
    pub bias: [i32; WIDTH],
    /// From each neuron to the value.
    pub output: [i32; WIDTH],
    /// From each input straight to the value.
    pub direct: [i16; 2 * WIDTH],
}

/// What the network sees of a position: `PATTERNS` in each group, and `COMMON` rows for all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inputs<'a, const PATTERNS: usize, const COMMON: usize> {
    /// Where the table of each pattern starts, in rising order.
    pub tables: &'a [usize; PATTERNS],
    /// The state of each pattern in each group.
    pub states: &'a [[u16; GROUPS]; PATTERNS],
    pub common: [usize; COMMON],
    pub phase: usize,
}

/// The weights of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// Padded, so that no state can index past the end and none needs a check.
    rows: Vec<Row>,
    heads: Vec<Head>,
}

impl Network {
    /// A network with one head for each phase.
    pub fn new(mut rows: Vec<Row>, heads: Vec<Head>) -> Self {
        rows.reserve_exact(TABLE_REACH);
        rows.resize(rows.len() + TABLE_REACH, Row::zeroed());
        Self { rows, heads }
    }

    /// The tables of all patterns, one after the other.
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.rows.len() - TABLE_REACH]
    }

    /// One for each phase.
    pub fn heads(&self) -> &[Head] {
        &self.heads
    }

    /// The output, in units of which `unit` make one.
    #[inline(always)]
    pub(crate) fn evaluate<const PATTERNS: usize, const COMMON: usize>(
        &self,
        cpu: impl Cpu,
        inputs: Inputs<PATTERNS, COMMON>,
        unit: i32,
    ) -> i32 {
        let rows = &self.rows[..inputs.tables[PATTERNS - 1] + TABLE_REACH];
        let head = &self.heads[inputs.phase];
        let scaled = |sum| (i64::from(sum) * i64::from(unit)) >> (ROW_SCALE * HEAD_SCALE).ilog2();
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = cpu.avx2() {
            return scaled(avx2::forward(avx2, rows, head, inputs)) as i32;
        }
        let _ = cpu;
        scaled(forward(rows, head, inputs)) as i32
    }
}

/// Sums wrap, as they do in vector registers, so that any weights give one result everywhere.
#[inline(always)]
fn forward<const PATTERNS: usize, const COMMON: usize>(
    rows: &[Row],
    head: &Head,
    inputs: Inputs<PATTERNS, COMMON>,
) -> i32 {
    let add = |sum: [i16; WIDTH], row: usize| -> [i16; WIDTH] {
        std::array::from_fn(|lane| sum[lane] + i16::from(rows[row].0[lane]))
    };
    let common = inputs.common.into_iter().fold([0; WIDTH], add);
    let mut pooled = [0; 2 * WIDTH];
    for group in 0..GROUPS {
        let patterns = inputs.tables.iter().zip(inputs.states);
        let sum =
            patterns.map(|(table, states)| table + usize::from(states[group])).fold(common, add);
        for lane in 0..WIDTH {
            pooled[lane] += sum[lane].max(0);
            pooled[WIDTH + lane] += sum[lane];
        }
    }

    let product = |input: i16, weight: i16| i32::from(input) * i32::from(weight);
    let mut hidden = head.bias;
    for (pair, weights) in pooled.chunks_exact(2).zip(&head.hidden) {
        for (neuron, weights) in hidden.iter_mut().zip(weights) {
            *neuron =
                neuron.wrapping_add(product(pair[0], weights[0]) + product(pair[1], weights[1]));
        }
    }
    let active = hidden.into_iter().map(|neuron| neuron.max(0) >> HEAD_SHIFT);
    let through = active.zip(head.output).map(|(neuron, weight)| neuron.wrapping_mul(weight));
    let direct = pooled.into_iter().zip(head.direct).map(|(input, weight)| product(input, weight));
    through.chain(direct).fold(0, i32::wrapping_add)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cpu::{Avx2, Portable};

    #[test]
    fn the_avx2_kernel_agrees_with_the_portable_one_on_any_weights() {
        let Some(avx2) = Avx2::detect() else { return };
        let mut rng = StdRng::seed_from_u64(3);
        let (mut rows, mut heads) = (vec![Row::zeroed(); 400], vec![Head::zeroed(); 50]);
        rng.fill(bytemuck::cast_slice_mut::<_, u8>(&mut rows));
        rng.fill(bytemuck::cast_slice_mut::<_, u8>(&mut heads));
        let network = Network::new(rows, heads);
        for round in 0..2000 {
            let states = [(); 3].map(|()| [(); GROUPS].map(|()| rng.random_range(0..100)));
            let common = [(); 2].map(|()| rng.random_range(0..100));
            let inputs =
                Inputs { tables: &[100, 200, 300], states: &states, common, phase: round % 50 };
            assert_eq!(
                network.evaluate(avx2, inputs, 800),
                network.evaluate(Portable, inputs, 800)
            );
        }
    }
}
