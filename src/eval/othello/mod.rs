//! Othello evaluation.

mod classic;
pub(crate) mod network;
mod patterns;
pub(crate) mod weights;

pub(crate) use patterns::Patterns;

use super::{Evaluator, PIECE, Value};
use crate::cpu::Cpu;
use crate::game::othello::{final_margin, mobility};

/// What an output of 1 from the network stands for.
pub const NETWORK_UNIT: Value = 8 * PIECE;

/// An estimate stays short of a wipe-out, so that only a finished game scores one.
#[inline(always)]
pub(crate) fn evaluate<const N: u8>(
    cpu: impl Cpu,
    eval: Evaluator,
    position: &Patterns<N>,
) -> Value {
    let Patterns { own, other, .. } = *position;
    let value = match eval {
        Evaluator::Trained(weights) => {
            let moves = [mobility::<N>(cpu, own, other), mobility::<N>(cpu, other, own)];
            if moves == [0; 2] {
                return PIECE * final_margin(N, own, other);
            }
            position.with_inputs(
                moves,
                #[inline(always)]
                |inputs| weights.othello().network.evaluate(cpu, inputs, NETWORK_UNIT),
            )
        }
        Evaluator::Classic => classic::evaluate::<N>(cpu, own, other),
        Evaluator::Material => disc_difference(own, other),
    };
    let limit = Value::from(N * N) * PIECE - 1;
    value.clamp(-limit, limit)
}

#[inline(always)]
pub(crate) fn disc_difference(own: u64, other: u64) -> Value {
    PIECE * (own.count_ones() as Value - other.count_ones() as Value)
}
