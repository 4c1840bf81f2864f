//! The parts of the search that each family of games supplies.

use std::ops::Range;

use super::node::Node;
use super::table::TtEntry;
use super::tree::Tree;
use crate::cpu::Cpu;
use crate::eval::{Evaluator, Value};
use crate::game::{Game, Key};

/// Where a node's moves lie in [`Tree::moves`].
pub(super) type Moves = Range<usize>;

/// What a family of games adds to the search in `tree.rs`. Each method is one step of a node there.
pub(super) trait Strategy: Game {
    /// What one thread keeps from search to search, such as its history tables.
    type Memory: Default + Send + Sync + 'static;

    /// Whether the subtrees of a node are large enough for threads to share them out.
    fn is_worth_sharing(&self, node: Node) -> bool;

    /// A move in 16 bits, never 0. Different captures may share a code.
    fn move_code(mv: Self::Move) -> u16;

    /// The depth at which every line has reached the end of the game, if there is one.
    #[inline(always)]
    fn solve_depth(&self) -> Option<i32> {
        None
    }

    /// False only where no rule can draw this position, and no later one can repeat it.
    #[inline(always)]
    fn may_be_drawn(&self) -> bool {
        false
    }

    /// The key under which the table holds this node.
    #[inline(always)]
    fn table_key<C: Cpu>(&self, _tree: &Tree<Self, C>, _node: Node) -> Key {
        self.key()
    }

    /// In a game without draws, searches for who wins this position, which has a move. Gives the best
    /// move and a value, which is only an estimate if the search was stopped.
    fn find_winner<C: Cpu>(&self, _tree: &mut Tree<Self, C>) -> Option<(Self::Move, Value)> {
        None
    }

    /// The static evaluation, for use outside a search.
    fn static_eval(&self, eval: Evaluator) -> Value;

    /// The value of this position, which has no legal move.
    fn final_value<C: Cpu>(&self, tree: &Tree<Self, C>, ply: usize) -> Value;

    /// The value of this position, which counts as a draw.
    #[inline(always)]
    fn drawn_value<C: Cpu>(&self, _tree: &Tree<Self, C>, _ply: usize) -> Value {
        0
    }

    /// Answers the nodes that need no table and no move list: all of those at depth 0, and any
    /// others for which the game has a quicker way.
    fn shortcut<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node) -> Option<Value>;

    /// Forward pruning, such as ProbCut: answers a null-window node that the table has not, without
    /// searching its moves in full.
    #[inline(always)]
    fn prune<C: Cpu>(
        &self,
        _tree: &mut Tree<Self, C>,
        _node: Node,
        _moves: Moves,
    ) -> Option<Value> {
        None
    }

    /// Move ordering: sets the priority of each of `moves`. The highest is searched first.
    fn score_moves<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node, moves: Moves);

    /// The depth that `mv`, one of so many `choices`, uses up.
    fn cost(mv: Self::Move, choices: usize) -> i32;

    /// How much deeper to search the first of `moves`, which the table's `entry` suggests.
    #[inline(always)]
    fn extension<C: Cpu>(
        &self,
        _tree: &mut Tree<Self, C>,
        _node: Node,
        _moves: Moves,
        _entry: TtEntry,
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

    /// The value of the root move that leads to this position, given that its search found `value`.
    fn verify_root_move<C: Cpu>(
        &self,
        _tree: &mut Tree<Self, C>,
        _root: Node,
        value: Value,
    ) -> Value {
        value
    }

    /// The last of the moves `tried` has caused a beta cut-off.
    #[inline(always)]
    fn update_history<C: Cpu>(&self, _tree: &mut Tree<Self, C>, _node: Node, _tried: Moves) {}
}
