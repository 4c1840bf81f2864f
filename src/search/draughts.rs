//! The draughts side of the search: quiescence, history ordering and reductions.

use super::endings;
use super::report::{INFINITY, WIN};
use super::strategy::{Moves, Strategy};
use super::tree::{MAX_PLY, Node, Tree};
use crate::cpu::Cpu;
use crate::eval::draughts::evaluate;
use crate::eval::{Evaluator, Value};
use crate::game::draughts::{Board, Move, Variant};
use crate::game::{Bits, Duplicates, Game, Side};

/// After this many captures past the horizon, only the largest is tried. Among many kings their
/// number would otherwise grow without bound.
const MELEE_PLIES: i32 = 8;

/// How often each move has refuted a node, by side, origin and destination.
#[derive(Default)]
pub(super) struct CutoffHistory(Vec<i16>);

impl CutoffHistory {
    const LIMIT: i32 = 1 << 14;

    #[inline(always)]
    fn index<B>(side: Side, mv: &Move<B>) -> usize {
        (side as usize) << 14 | usize::from(mv.from) << 7 | usize::from(mv.to)
    }

    #[inline(always)]
    fn get<B>(&self, side: Side, mv: &Move<B>) -> i32 {
        self.0.get(Self::index(side, mv)).copied().unwrap_or(0).into()
    }

    /// Moves a count towards the limit by a step that shrinks as it gets there.
    #[inline(always)]
    fn add<B>(&mut self, side: Side, mv: &Move<B>, bonus: i32) {
        if self.0.is_empty() {
            self.0 = vec![0; 1 << 15];
        }
        let count = &mut self.0[Self::index(side, mv)];
        *count += (bonus - i32::from(*count) * bonus.abs() / Self::LIMIT) as i16;
    }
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

    fn static_value(&self, eval: Evaluator) -> Value {
        evaluate(eval, self)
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
            return Some(endings::value(verdict, evaluate(tree.eval, self)));
        }
        if node.depth <= 0 || node.ply >= MAX_PLY {
            return Some(quiesce(tree, self, node));
        }
        // No line from here can beat a win that is already nearer.
        let soonest = WIN - node.ply as Value;
        match () {
            () if node.alpha >= soonest => Some(soonest),
            () if node.beta <= -soonest => Some(-soonest),
            () => None,
        }
    }

    #[inline(always)]
    fn prioritize<C: Cpu>(&self, tree: &mut Tree<Self, C>, _: Node, moves: Moves) {
        for (mv, priority) in tree.moves[moves.clone()].iter().zip(&mut tree.priorities[moves]) {
            let gain = mv.captured.count() as i32 + i32::from(mv.crowns);
            *priority = tree.memory.history.get(self.side, mv) + gain * CutoffHistory::LIMIT;
        }
    }

    /// A forced move is free, so that combinations are seen to their end.
    #[inline(always)]
    fn cost<C: Cpu>(_: &Tree<Self, C>, mv: Self::Move, choices: usize) -> i32 {
        i32::from(choices > 1 || mv.captured.none())
    }

    #[inline(always)]
    fn reduction(&self, node: Node, mv: Self::Move, earlier: usize) -> i32 {
        let late = earlier >= if node.is_open() { 4 } else { 2 };
        if node.depth < 3 || !late || mv.captured.any() || mv.crowns {
            return 0;
        }
        1 + i32::from(!node.is_open() && earlier >= 5 && node.depth >= 6)
    }

    #[inline(always)]
    fn learn<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node, tried: Moves) {
        let Some((best, others)) = tree.moves[tried].split_last() else { return };
        if best.captured.none() {
            let bonus = (node.depth * node.depth * 8).min(2000);
            tree.memory.history.add(self.side, best, bonus);
            for mv in others {
                tree.memory.history.add(self.side, mv, -bonus);
            }
        }
    }
}

/// Plays out the captures. They are compulsory, so a side that has one cannot stand on its score.
#[inline(always)]
fn quiesce<V: Variant, C: Cpu>(
    tree: &mut Tree<Board<V>, C>,
    board: &Board<V>,
    node: Node,
) -> Value {
    if board.is_broken_through() {
        board.final_value(tree, node.ply)
    } else if board.can_capture() {
        tree.cpu.run(
            #[inline(always)]
            move || search_captures(tree, board, node),
        )
    } else if board.has_quiet_move() {
        evaluate(tree.eval, board)
    } else {
        board.final_value(tree, node.ply)
    }
}

#[inline(always)]
fn search_captures<V: Variant, C: Cpu>(
    tree: &mut Tree<Board<V>, C>,
    board: &Board<V>,
    mut node: Node,
) -> Value {
    if node.ply >= MAX_PLY {
        return evaluate(tree.eval, board);
    }
    let start = tree.moves.len();
    board.generate(tree.cpu, Duplicates::Merge, &mut tree.moves);
    if node.depth <= -MELEE_PLIES {
        let largest = tree.moves[start..].iter().copied().max_by_key(|mv| mv.captured.count());
        tree.moves.truncate(start);
        tree.moves.extend(largest);
    }
    let mut best = -INFINITY;
    for index in start..tree.moves.len() {
        let next = board.play(tree.cpu, tree.moves[index]);
        best = best.max(-tree.search(&next, node.child(node.depth.min(0) - 1)));
        node.alpha = node.alpha.max(best);
        if best >= node.beta {
            break;
        }
    }
    tree.moves.truncate(start);
    best
}
