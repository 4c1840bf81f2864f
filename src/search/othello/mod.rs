//! The Othello side of the search: passes, move ordering, and the hand-over to the solver.

mod solver;

pub(super) use solver::SolverCache;
use solver::{SOLVER_EMPTIES, Solver};

use super::report::INFINITY;
use super::strategy::{Moves, Strategy};
use super::tree::{Node, Tree};
use crate::cpu::{Cpu, Portable};
use crate::eval::othello::{disc_difference, evaluate};
use crate::eval::{Eval, PIECE, Value};
use crate::game::Game;
use crate::game::othello::{Board, Move, final_margin, mobility};

/// From this depth on, the children are looked up in the table before any is searched.
const LOOK_AHEAD_DEPTH: i32 = 6;

impl<const N: u8> Strategy for Board<N> {
    const SPLIT_DEPTH: i32 = 5;

    #[inline(always)]
    fn move_code(mv: Move) -> u16 {
        u16::from(mv.0) + 1
    }

    /// A pass costs no depth, so one ply for each empty square reaches the end of every line.
    #[inline(always)]
    fn horizon(&self) -> Option<i32> {
        Some(self.empties())
    }

    fn static_value(&self, eval: Eval) -> Value {
        evaluate(Portable, eval, self)
    }

    #[inline(always)]
    fn final_value<C: Cpu>(&self, tree: &Tree<Self, C>, _: usize) -> Value {
        if tree.minimax {
            disc_difference(self)
        } else {
            PIECE * final_margin(N, self.own, self.other)
        }
    }

    #[inline(always)]
    fn shortcut<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node) -> Option<Value> {
        let empties = self.empties();
        if empties == 0 || self.own == 0 {
            return Some(self.final_value(tree, node.ply));
        }
        if node.depth <= 0 {
            return Some(evaluate(tree.cpu, tree.eval, self));
        }
        if node.depth < empties || node.is_open() || tree.minimax {
            return None;
        }
        let alpha = node.alpha.div_euclid(PIECE);
        if empties > SOLVER_EMPTIES {
            return solver::stability_cutoff::<N>(self.own, self.other, alpha)
                .map(|discs| PIECE * discs);
        }
        let mut solver = Solver::<C, N>::new(tree.cpu, &mut tree.memory.solver_cache);
        let discs = solver.solve(self.own, self.other, alpha);
        tree.control.nodes += solver.nodes;
        Some(PIECE * discs)
    }

    /// The enhanced transposition cut-off: the table may already hold a child that refutes.
    #[inline(always)]
    fn prune<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node, moves: Moves) -> Option<Value> {
        let solved_below = node.depth == self.empties() && node.depth <= SOLVER_EMPTIES + 1;
        if node.depth < LOOK_AHEAD_DEPTH || solved_below {
            return None;
        }
        for &mv in &tree.moves[moves.clone()] {
            tree.table.prefetch(self.play(tree.cpu, mv).key());
        }
        for &mv in &tree.moves[moves.clone()] {
            let next = self.play(tree.cpu, mv);
            let child = node.child(node.depth - Self::cost(tree, mv, moves.len()));
            let known =
                tree.table.probe(next.key()).and_then(|entry| tree.cutoff(&next, entry, child));
            if let Some(value) = known.filter(|value| -value >= node.beta) {
                return Some(-value);
            }
        }
        None
    }

    /// A move is promising if it scores well in a shallow search, and cheap to search if it leaves
    /// few replies.
    #[inline(always)]
    fn prioritize<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node, moves: Moves) {
        let solving = node.depth == self.empties();
        let depth = if solving { (node.depth - 15) / 3 } else { (node.depth - 5) / 3 }.clamp(0, 6);
        let reply_cost = if solving { 2 * PIECE } else { PIECE / 2 };
        for index in moves {
            let next = self.play(tree.cpu, tree.moves[index]);
            let replies = mobility::<N>(tree.cpu, next.own, next.other);
            let value = match depth {
                _ if node.depth == 1 || tree.minimax => 0,
                0 => evaluate(tree.cpu, tree.eval, &next),
                _ => tree.search(
                    &next,
                    Node { alpha: -INFINITY, beta: INFINITY, depth, ply: node.ply + 1 },
                ),
            };
            tree.priorities[index] = -value - reply_cost * solver::weigh_replies::<N>(replies);
        }
    }

    #[inline(always)]
    fn cost<C: Cpu>(tree: &Tree<Self, C>, mv: Move, _: usize) -> i32 {
        i32::from(mv != Move::PASS || tree.minimax)
    }
}
