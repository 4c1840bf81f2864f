//! The search beyond the horizon: captures, and at the horizon itself threats and sacrifices.

use super::selectivity::lazy_standing;
use crate::cpu::Cpu;
use crate::eval::Value;
use crate::game::draughts::{Board, Variant};
use crate::game::{Bits, Duplicates, Game};
use crate::search::report::INFINITY;
use crate::search::strategy::Strategy;
use crate::search::tree::{MAX_PLY, Node, Tree};

/// After this many captures past the horizon, only the largest is tried. Among many kings their
/// number would otherwise grow without bound.
const MELEE_PLIES: i32 = 8;

/// The value of a node that has no depth left.
#[inline(always)]
pub(super) fn search<V: Variant, C: Cpu>(
    tree: &mut Tree<Board<V>, C>,
    board: &Board<V>,
    node: Node,
) -> Value {
    let quiet = !board.can_capture();
    if board.is_broken_through() || (quiet && !board.has_quiet_move()) {
        return board.final_value(tree, node.ply);
    }
    if node.ply >= MAX_PLY || (quiet && node.depth < 0) {
        return lazy_standing(tree, board, node, 0);
    }
    // Captures are compulsory and a threat has to be met, so only a side that faces neither can
    // stand on its score.
    let floor = match quiet && !board.is_threatened() {
        true => Some(lazy_standing(tree, board, node, 0)),
        false => None,
    };
    match floor {
        Some(value) if value >= node.beta => value,
        _ => search_moves(tree, board, node, floor),
    }
}

/// With a `floor` to stand on, only the sacrifices that lead to a capture in return are tried.
#[inline(always)]
pub(super) fn search_moves<V: Variant, C: Cpu>(
    tree: &mut Tree<Board<V>, C>,
    board: &Board<V>,
    node: Node,
    floor: Option<Value>,
) -> Value {
    let Node { alpha, beta, depth, ply, confidence } = node;
    tree.cpu.run(
        #[inline(always)]
        move || {
            let mut node = Node { alpha, beta, depth, ply, confidence };
            let start = tree.moves.len();
            match floor {
                Some(_) => board.append_offers(&mut tree.moves),
                None => board.generate(tree.cpu, Duplicates::Merge, &mut tree.moves),
            }
            if node.depth <= -MELEE_PLIES {
                let captures = tree.moves[start..].iter().copied();
                let largest = captures.max_by_key(|mv| mv.captured.count());
                tree.moves.truncate(start);
                tree.moves.extend(largest);
            }
            let mut best = floor.unwrap_or(-INFINITY);
            for index in start..tree.moves.len() {
                let next = board.play(tree.cpu, tree.moves[index]);
                if floor.is_some() && !is_baited(tree, &next) {
                    continue;
                }
                node.alpha = node.alpha.max(best);
                best = best.max(-tree.search(&next, node.child(node.depth.min(0) - 1)));
                if best >= node.beta {
                    break;
                }
            }
            tree.moves.truncate(start);
            best
        },
    )
}

/// Whether the side to move has to capture, and every capture is answered by another.
#[inline(always)]
fn is_baited<V: Variant, C: Cpu>(tree: &mut Tree<Board<V>, C>, board: &Board<V>) -> bool {
    if !board.can_capture() {
        return false;
    }
    let start = tree.moves.len();
    board.generate(tree.cpu, Duplicates::Merge, &mut tree.moves);
    let mut answered = true;
    for &mv in &tree.moves[start..] {
        answered &= board.play(tree.cpu, mv).can_capture();
    }
    tree.moves.truncate(start);
    answered
}
