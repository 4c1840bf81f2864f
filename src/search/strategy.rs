//! The parts of the search that each family of games supplies.

use std::ops::Range;

use super::table::Entry;
use super::tree::{Node, Tree};
use crate::cpu::Cpu;
use crate::eval::{Evaluator, Value};
use crate::game::Game;

/// Where a node's moves lie in [`Tree::moves`].
pub(super) type Moves = Range<usize>;

pub(super) trait Strategy: Game {
    /// Whether the subtrees of a node are large enough for threads to share them out.
    fn is_worth_sharing(&self, node: Node) -> bool;

    /// A move in 16 bits, never 0. Different captures may share a code.
    fn move_code(mv: Self::Move) -> u16;

    /// The depth at which every line has reached the end of the game, if there is one.
    #[inline(always)]
    fn horizon(&self) -> Option<i32> {
        None
    }

    /// False only where no rule can draw this position, and no later one can repeat it.
    #[inline(always)]
    fn may_be_drawn(&self) -> bool {
        false
    }

    /// The evaluation, outside a search.
    fn static_value(&self, eval: Evaluator) -> Value;

    /// The value of this position, which has no legal move.
    fn final_value<C: Cpu>(&self, tree: &Tree<Self, C>, ply: usize) -> Value;

    /// Answers the nodes that need no table and no move list: all of those at depth 0, and any
    /// others for which the game has a quicker way.
    fn shortcut<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node) -> Option<Value>;

    /// Answers a null-window node without searching its moves in full, where that is possible.
    #[inline(always)]
    fn prune<C: Cpu>(
        &self,
        _tree: &mut Tree<Self, C>,
        _node: Node,
        _moves: Moves,
    ) -> Option<Value> {
        None
    }

    /// Sets the priority of each of `moves`. The highest is searched first.
    fn prioritize<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node, moves: Moves);

    /// The depth that `mv`, one of so many `choices`, uses up.
    fn cost<C: Cpu>(tree: &Tree<Self, C>, mv: Self::Move, choices: usize) -> i32;

    /// How much deeper to search the first of `moves`, which the table's `entry` suggests.
    #[inline(always)]
    fn extension<C: Cpu>(
        &self,
        _tree: &mut Tree<Self, C>,
        _node: Node,
        _moves: Moves,
        _entry: Entry,
    ) -> i32 {
        0
    }

    /// How much less deep to try a move that comes after so many `earlier` ones.
    #[inline(always)]
    fn reduction<C: Cpu>(
        &self,
        _tree: &Tree<Self, C>,
        _node: Node,
        _mv: Self::Move,
        _earlier: usize,
    ) -> i32 {
        0
    }

    /// The last of the moves `tried` has refuted the node.
    #[inline(always)]
    fn learn<C: Cpu>(&self, _tree: &mut Tree<Self, C>, _node: Node, _tried: Moves) {}
}
