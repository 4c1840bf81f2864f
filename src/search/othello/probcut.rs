//! Multi-ProbCut (Buro, 1997): a node is cut off if the evaluation, or else a shallow search,
//! misses its window by so many standard errors that the full search would hardly differ.

use super::shallow;
use crate::cpu::Cpu;
use crate::eval::{Evaluator, PIECE, Value};
use crate::game::othello::Board;
use crate::search::confidence::Confidence;
use crate::search::tree::{Node, Tree};

/// The depth of the search that predicts one to `depth`.
pub fn probe_depth(depth: i32) -> i32 {
    depth * 2 / 5
}

/// The probable value of a null-window node.
#[inline(always)]
pub(super) fn cutoff<C: Cpu, const N: u8>(
    tree: &mut Tree<Board<N>, C>,
    board: &Board<N>,
    node: Node,
) -> Option<Value> {
    let Evaluator::Trained(weights) = tree.eval else { return None };
    let spread = weights.othello().spread(board.empties(), node.depth);
    let standing_margin = node.confidence.margin(spread.of_evaluation)?;
    let probe_margin = node.confidence.margin(spread.of_probe)?;

    // Final margins are even. The question is then on which side of an odd number the value lies,
    // and the answer is the even number on that side.
    let solving = node.depth == board.empties();
    let below = node.alpha.div_euclid(2 * PIECE) * 2 * PIECE;
    let pivot = if solving { below + PIECE } else { node.alpha };
    let high = |bound: Value| Some(if solving { pivot + PIECE } else { bound });
    let low = |bound: Value| Some(if solving { pivot - PIECE } else { bound });

    let position = tree.memory.othello.patterns_of(board);
    let standing = shallow::search(tree, &position, Node { depth: 0, ..node });
    if standing - standing_margin > pivot {
        return high(standing - standing_margin);
    } else if standing + standing_margin <= pivot {
        return low(standing + standing_margin);
    }

    // A probe seldom succeeds unless the evaluation leans the same way.
    let margin = if standing > pivot { probe_margin } else { -probe_margin };
    let (alpha, depth) = (pivot + margin, probe_depth(node.depth));
    if alpha.abs() >= Value::from(N * N - 1) * PIECE {
        return None;
    }
    let probe = Node { alpha, depth, confidence: Confidence::LOWEST, ..node }.scout();
    match tree.search(board, probe) - margin {
        value if standing > pivot && value > pivot => high(value),
        value if standing <= pivot && value <= pivot => low(value),
        _ => None,
    }
}
