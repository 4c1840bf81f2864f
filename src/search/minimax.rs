//! The plain Othello alpha-beta behind [`Goal::Minimax`](super::Goal::Minimax), whose value is that
//! of a minimax to exactly the given depth. It runs on one thread, and prunes nothing else.

use std::cmp::Reverse;

use super::confidence::Confidence;
use super::control::Control;
use super::node::Node;
use super::report::INFINITY;
use super::root::report;
use super::strategy::Strategy;
use super::table::TtEntry;
use super::tree::Task;
use super::{Line, Report};
use crate::cpu::Portable;
use crate::eval::othello::disc_difference;
use crate::eval::{Evaluator, Value};
use crate::game::othello::{Board, Move, mobility};
use crate::game::{Duplicates, Game, GameKind, Key};

/// From this depth on, a node uses the table and orders its moves.
const ORDERED_DEPTH: i32 = 3;
/// The share of the target time after which no iteration is started.
const LAST_START: f64 = 0.55;

pub(super) fn search(task: &Task, control: Control) -> Report {
    match task.root.game() {
        GameKind::Othello4x4 => Minimax::<4> { task, control, moves: Vec::new() }.deepen(),
        GameKind::Othello6x6 => Minimax::<6> { task, control, moves: Vec::new() }.deepen(),
        _ => Minimax::<8> { task, control, moves: Vec::new() }.deepen(),
    }
}

struct Minimax<'t, 'c, const N: u8> {
    task: &'t Task<'t>,
    control: Control<'c>,
    /// The moves of every node on the current path, one list after the other.
    moves: Vec<Move>,
}

impl<const N: u8> Minimax<'_, '_, N> {
    fn deepen(mut self) -> Report {
        let (task, root) = (self.task, Board::<N>::unpack(&self.task.root));
        let moves: Vec<_> = task.root_moves().into_iter().map(Board::<N>::unpack_move).collect();
        let Some(&first) = moves.first() else {
            let end = Line::estimate(Vec::new(), disc_difference(root.own, root.other));
            return report(task, &mut self.control, vec![Line { proven: true, ..end }]);
        };
        let mut lines = vec![Line::estimate(vec![Board::<N>::pack_move(first)], self.leaf(&root))];
        for depth in 1..=task.deepest() {
            let Some(deeper) = self.iterate(&root, &moves, depth) else { break };
            lines = deeper;
            let progress = report(task, &mut self.control, lines.clone());
            self.control.announce(&progress);
            self.control.stop_after(LAST_START);
        }
        report(task, &mut self.control, lines)
    }

    /// The wanted lines, the best first and equal ones in the order of `moves`. `None` if stopped.
    fn iterate(&mut self, root: &Board<N>, moves: &[Move], depth: u8) -> Option<Vec<Line>> {
        let (wanted, mut lines) = (self.task.lines_shown(moves.len()), Vec::<Line>::new());
        for &mv in moves {
            let alpha = lines.get(wanted - 1).map_or(-INFINITY, |last| last.score.0);
            let confidence = Confidence::CERTAIN;
            let node = Node { alpha, beta: INFINITY, depth: depth.into(), ply: 0, confidence };
            let mut pv = Vec::new();
            let value = -self.visit(&root.play(Portable, mv), node.child(node.depth - 1), &mut pv);
            if self.control.stopped {
                return None;
            } else if value > alpha {
                let pv = [mv].into_iter().chain(pv).map(Board::<N>::pack_move).collect();
                lines.push(Line { depth, ..Line::estimate(pv, value) });
                lines.sort_by_key(|line| Reverse(line.score));
                lines.truncate(wanted);
            }
        }
        Some(lines)
    }

    /// The value of `board`. If that is inside the window, `pv` gets the line that leads to it.
    fn visit(&mut self, board: &Board<N>, mut node: Node, pv: &mut Vec<Move>) -> Value {
        if self.control.visit() || node.depth == 0 {
            return self.leaf(board);
        }
        let known = self.probe(board, node.depth).map_or((-INFINITY, INFINITY), TtEntry::bounds);
        match known {
            (lower, _) if lower >= node.beta => return lower,
            (_, upper) if upper <= node.alpha => return upper,
            _ => {}
        }

        let start = self.moves.len();
        board.generate(Portable, Duplicates::Merge, &mut self.moves);
        if self.moves.len() == start {
            return disc_difference(board.own, board.other);
        } else if node.depth >= ORDERED_DEPTH {
            let earlier_best = self.probe(board, node.depth - 1).map(|entry| entry.best);
            self.moves[start..].sort_by_cached_key(|&mv| {
                let next = board.play(Portable, mv);
                let replies = mobility::<N>(Portable, next.own, next.other).count_ones();
                (Some(Board::<N>::move_code(mv)) != earlier_best, replies)
            });
        }

        let (asked, mut best, mut best_code) = (node, -INFINITY, 0);
        for index in start..self.moves.len() {
            let (mv, mut rest) = (self.moves[index], Vec::new());
            let next = board.play(Portable, mv);
            let value = -self.visit(&next, node.child(node.depth - 1), &mut rest);
            if value > best {
                (best, best_code) = (value, Board::<N>::move_code(mv));
            }
            if value >= node.beta || self.control.stopped {
                break;
            } else if value > node.alpha {
                node.alpha = value;
                *pv = [mv].into_iter().chain(rest).collect();
            }
        }
        self.moves.truncate(start);
        if node.depth >= ORDERED_DEPTH && !self.control.stopped {
            self.task.table.store(key(board, node.depth), TtEntry::new(asked, best, best_code));
        }
        best
    }

    fn leaf(&self, board: &Board<N>) -> Value {
        let is_over = board.empties() == 0 || board.own == 0;
        match is_over || matches!(self.task.eval, Evaluator::Material) {
            true => disc_difference(board.own, board.other),
            false => board.static_eval(self.task.eval),
        }
    }

    fn probe(&self, board: &Board<N>, depth: i32) -> Option<TtEntry> {
        (depth >= ORDERED_DEPTH).then(|| self.task.table.probe(key(board, depth)))?
    }
}

/// A value holds for one depth only, so each has its own entries, apart from those of other goals.
fn key<const N: u8>(board: &Board<N>, depth: i32) -> Key {
    board.key().with(depth as u64)
}
