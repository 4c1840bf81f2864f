//! Draughts evaluation, for any variant.

mod classic;
pub(crate) mod inputs;
pub(crate) mod network;

pub(crate) use inputs::Accumulator;

use super::{Evaluator, PIECE, Value};
use crate::cpu::Cpu;
use crate::game::Bits;
use crate::game::draughts::{Board, Goal, Variant};

/// No estimate goes beyond this, which leaves the range above it to proven wins.
const LIMIT: Value = 80 * PIECE;
/// The network judges a lead of up to this many pieces. Games teach it nothing about a larger one,
/// which always wins, so each further piece counts one man.
const JUDGED_LEAD: Value = 2;
/// An advantage would be worth nothing after this many plies without progress. The side that has
/// it therefore looks for progress, and the other for a position that it can hold.
const PATIENCE: Value = 128;

#[inline(always)]
pub(crate) fn evaluate<V: Variant>(
    cpu: impl Cpu,
    eval: Evaluator,
    accumulator: &mut Accumulator,
    board: &Board<V>,
) -> Value {
    let value = match eval {
        Evaluator::Trained(weights) => {
            let network = weights.draughts();
            let sums = accumulator.moved_to(network, board);
            let value = network.evaluate(cpu, sums, inputs::cases(board)) + surplus(board);
            let idle = Value::from(board.counts.reversible_plies).min(PATIENCE * 3 / 4);
            value * (PATIENCE - idle) / PATIENCE
        }
        Evaluator::Classic => for_goal::<V>(classic::evaluate(board)),
        Evaluator::Material => for_goal::<V>(PIECE * lead(board)),
    };
    value.clamp(-LIMIT, LIMIT)
}

/// What is added to the network's output for a large lead.
#[inline(always)]
pub(crate) fn surplus<V: Variant>(board: &Board<V>) -> Value {
    let lead = if is_giveaway::<V>() { 0 } else { lead(board) };
    PIECE * (lead - lead.clamp(-JUDGED_LEAD, JUDGED_LEAD))
}

#[inline(always)]
fn is_giveaway<V: Variant>() -> bool {
    const { matches!(V::SPEC.rules.goal, Goal::NoMove) }
}

#[inline(always)]
fn for_goal<V: Variant>(value: Value) -> Value {
    if is_giveaway::<V>() { -value } else { value }
}

#[inline(always)]
fn lead<V: Variant>(board: &Board<V>) -> Value {
    count(board.own) - count(board.other)
}

#[inline(always)]
fn count(pieces: impl Bits) -> Value {
    pieces.count() as Value
}
