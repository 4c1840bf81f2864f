//! The draughts side of the search: quiescence, history ordering and selectivity.

mod history;
mod quiescence;
mod selectivity;

use history::CutoffHistory;

use super::endings;
use super::report::WIN;
use super::strategy::{Moves, Strategy};
use super::table::Entry;
use super::tree::{MAX_PLY, Node, Tree};
use crate::cpu::{Cpu, Portable};
use crate::eval::draughts::{Accumulator, evaluate};
use crate::eval::{Evaluator, Value};
use crate::game::draughts::{Board, Variant};
use crate::game::{Bits, Duplicates, Game};

const BONUS_PER_PLY: i32 = 350;
/// Up to this depth, a choice of captures is quicker searched than looked up.
const UNSTORED_DEPTH: i32 = 2;

/// What one thread keeps from search to search.
#[derive(Default)]
pub(super) struct DraughtsMemory {
    history: CutoffHistory,
    /// The memory is dropped when the weights change, so it is always of those in play.
    accumulator: Accumulator,
}

/// The evaluation. It is one call, to keep the network's code in one place.
#[inline(always)]
fn standing<V: Variant, C: Cpu>(tree: &mut Tree<Board<V>, C>, board: &Board<V>) -> Value {
    tree.cpu.run(
        #[inline(always)]
        move || evaluate(tree.cpu, tree.eval, &mut tree.memory.draughts.accumulator, board),
    )
}

/// Searches the captures of a null-window node without the table, if there is only one or the
/// horizon is near.
#[inline(always)]
fn few_captures<V: Variant, C: Cpu>(
    tree: &mut Tree<Board<V>, C>,
    board: &Board<V>,
    node: Node,
) -> Option<Value> {
    let start = tree.moves.len();
    board.generate(tree.cpu, Duplicates::Merge, &mut tree.moves);
    let (moves, mut best) = (start..tree.moves.len(), None);
    if moves.len() == 1 || node.depth <= UNSTORED_DEPTH {
        let child = node.child(node.depth - i32::from(moves.len() > 1));
        for index in moves {
            best = best.max(Some(-tree.search(&board.play(tree.cpu, tree.moves[index]), child)));
            if best >= Some(node.beta) {
                break;
            }
        }
    }
    tree.moves.truncate(start);
    best
}

impl<V: Variant> Strategy for Board<V> {
    #[inline(always)]
    fn is_worth_sharing(&self, node: Node) -> bool {
        node.depth >= 5
    }

    #[inline(always)]
    fn move_code(mv: Self::Move) -> u16 {
        1 << 15 | u16::from(mv.from) << 7 | u16::from(mv.to)
    }

    #[inline(always)]
    fn may_be_drawn(&self) -> bool {
        self.kings.any()
            || const { V::SPEC.rules.moves.includes_sideways() || V::SPEC.draws.one_piece_each }
    }

    fn static_value(&self, eval: Evaluator) -> Value {
        evaluate(Portable, eval, &mut Accumulator::default(), self)
    }

    #[inline(always)]
    fn final_value<C: Cpu>(&self, _: &Tree<Self, C>, ply: usize) -> Value {
        let value = WIN - ply as Value;
        if self.final_outcome().winner == Some(self.side) { value } else { -value }
    }

    #[inline(always)]
    fn shortcut<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node) -> Option<Value> {
        if let Some(endings) = tree.endings
            && let Some(verdict) = endings.probe(self, node.depth)
        {
            return Some(endings::value(verdict, standing(tree, self)));
        }
        if node.depth <= 0 || node.ply >= MAX_PLY {
            return Some(quiescence::search(tree, self, node));
        }
        // No line from here can beat a win that is already nearer.
        let soonest = WIN - node.ply as Value;
        match () {
            () if node.alpha >= soonest => Some(soonest),
            () if node.beta <= -soonest => Some(-soonest),
            () if node.is_open() || self.is_broken_through() => None,
            () if self.can_capture() => few_captures(tree, self, node),
            () => selectivity::by_evaluation(tree, self, node),
        }
    }

    #[inline(always)]
    fn prune<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node, _: Moves) -> Option<Value> {
        selectivity::by_probe(tree, self, node)
    }

    #[inline(always)]
    fn prioritize<C: Cpu>(&self, tree: &mut Tree<Self, C>, _: Node, moves: Moves) {
        for (mv, priority) in tree.moves[moves.clone()].iter().zip(&mut tree.priorities[moves]) {
            let gain = mv.captured.count() as i32 + i32::from(mv.crowns);
            *priority = tree.memory.draughts.history.get(self, mv) + gain * history::LIMIT;
        }
    }

    /// A forced capture is free, so that combinations are seen to their end.
    #[inline(always)]
    fn cost<C: Cpu>(_: &Tree<Self, C>, mv: Self::Move, choices: usize) -> i32 {
        i32::from(choices > 1 || mv.captured.none())
    }

    #[inline(always)]
    fn extension<C: Cpu>(
        &self,
        tree: &mut Tree<Self, C>,
        node: Node,
        moves: Moves,
        entry: Entry,
    ) -> i32 {
        selectivity::is_singular(tree, self, node, moves, entry).into()
    }

    #[inline(always)]
    fn reduction<C: Cpu>(
        &self,
        tree: &Tree<Self, C>,
        node: Node,
        mv: Self::Move,
        earlier: usize,
    ) -> i32 {
        selectivity::reduction(tree, self, node, mv, earlier)
    }

    #[inline(always)]
    fn learn<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node, tried: Moves) {
        let Some((best, others)) = tree.moves[tried].split_last() else { return };
        if best.captured.none() {
            let bonus = (node.depth * BONUS_PER_PLY).min(3000);
            tree.memory.draughts.history.add(self, best, bonus);
            for mv in others {
                tree.memory.draughts.history.add(self, mv, -bonus);
            }
        }
    }
}
