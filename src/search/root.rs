//! Iterative deepening, aspiration windows and MultiPV.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::confidence::Confidence;
use super::report::{DISTANT_WIN, INFINITY};
use super::skill::Handicap;
use super::tree::{Node, Subtrees, Task};
use super::{Bound, Goal, Line, MAX_DEPTH, Report, Score};
use crate::eval::{Evaluator, PIECE, Value};
use crate::game::Move;

/// A forced move is searched this deep, for the sake of a score and a move to ponder on.
const FORCED_MOVE_DEPTH: i32 = 4;
/// Shallower iterations swing too much for a narrow window to pay.
const ASPIRATION_DEPTH: i32 = 5;
/// Solving an Othello position costs about as much as a search that stops this many plies short.
const SOLVE_GAP: i32 = 9;
/// Before a solve that is sure to follow, it is enough to order moves by one this far short.
const PREPARATION_GAP: i32 = 12;
/// Up to this many empties, no probable solve comes before the exact one.
const CERTAIN_EMPTIES: i32 = 16;

/// The share of the target time after which no iteration is started, and the larger share for
/// when the last one changed the best move or lowered its score.
const SETTLED_SHARE: f64 = 0.55;
const UNSETTLED_SHARE: f64 = 1.0;

/// After this many nodes a search also reports the bounds that it finds on the way.
const TALKATIVE_NODES: u64 = 20_000_000;

/// Fewer nodes leave the table next to empty, and take little longer than finding that out.
const FEW_NODES: u64 = 4096;

/// One iteration.
#[derive(Clone, Copy)]
struct Pass {
    depth: i32,
    confidence: Confidence,
}

/// Runs one thread's search to its end.
pub(super) fn search<'a>(task: &Task, tree: &mut dyn Subtrees<'a>) -> Report {
    let legal = task.root().legal_moves();
    let mut moves = legal.clone();
    if legal.iter().any(|mv| task.limits.moves.contains(mv)) {
        moves.retain(|mv| task.limits.moves.contains(mv));
    }
    let line = |moves, value, proven| Line {
        moves,
        score: Score(value),
        bound: Bound::Exact,
        proven,
        confidence: None,
        depth: 0,
    };
    let mut lines = match legal.is_empty() {
        true => vec![line(Vec::new(), tree.final_value(), true)],
        false => {
            let value = tree.static_value();
            moves.into_iter().map(|mv| line(vec![mv], value, false)).collect()
        }
    };
    let handicap = Handicap::new(task.options, task.limits);
    let shown = task.limits.multi_pv.unwrap_or(task.options.multi_pv).clamp(1, lines.len());
    let wanted = if handicap.is_some() { lines.len() } else { shown };
    if wanted == 1 && task.limits.goal.is_proof() && !legal.is_empty() {
        // Moves to positions that mirror each other have one value.
        let mut images = HashSet::new();
        lines.retain(|line| images.insert(task.root().after(line.moves[0]).canonical()));
    }
    let deepest =
        task.limits.depth.unwrap_or(MAX_DEPTH).min(handicap.map_or(MAX_DEPTH, Handicap::depth));
    let horizon = tree.horizon();
    let mut root = Root { task, tree, horizon, deepest: deepest.into(), lines, wanted, shown };
    if !legal.is_empty() {
        root.deepen(legal);
    }
    if let Some(handicap) = handicap {
        handicap.choose(task.root(), &mut root.lines);
    } else if let Some(endings) = task.endings.filter(|_| shown == 1) {
        endings.make_progress(&mut root.lines);
    }
    root.report()
}

struct Root<'r, 'a> {
    task: &'r Task<'r>,
    tree: &'r mut dyn Subtrees<'a>,
    horizon: Option<i32>,
    deepest: i32,
    /// One for each move, the most promising first. The first `wanted` hold the latest results.
    lines: Vec<Line>,
    wanted: usize,
    /// How many of the wanted lines are reported.
    shown: usize,
}

impl Root<'_, '_> {
    fn deepen(&mut self, legal: Vec<Move>) {
        let limits = self.task.limits;
        let forced = legal.len() == 1 && limits.goal == Goal::Play && limits.is_timed();
        let mut pass = self.pass(1);
        loop {
            let previous = self.lines[0].clone();
            if limits.goal == Goal::Minimax {
                self.lines.sort_by_key(|line| legal.iter().position(|&mv| mv == line.moves[0]));
            }
            if !self.iterate(pass) {
                return;
            }
            self.announce();

            let best = &self.lines[0];
            let unsettled = best.moves[0] != previous.moves[0]
                || best.score.0 < previous.score.0 - self.margin();
            let control = self.tree.control();
            control.stop_after(if unsettled { UNSETTLED_SHARE } else { SETTLED_SHARE });
            if control.stopped
                || (forced && pass.depth >= FORCED_MOVE_DEPTH && !control.is_pondering())
            {
                return;
            }
            match self.next_pass(pass) {
                Some(next) => pass = next,
                None => return,
            }
        }
    }

    /// The first iteration to `depth`.
    fn pass(&self, depth: i32) -> Pass {
        let selective =
            self.horizon.is_some_and(|empties| depth < empties || empties > CERTAIN_EMPTIES)
                && matches!(self.task.eval, Evaluator::Trained(_));
        Pass { depth, confidence: if selective { Confidence::LOWEST } else { Confidence::CERTAIN } }
    }

    /// The iteration that follows, if anything is left to find.
    fn next_pass(&self, Pass { depth, confidence }: Pass) -> Option<Pass> {
        let limits = self.task.limits;
        // Reductions can hide a quicker win, so the search goes a little past the one it has.
        let settled = |line: &Line| match line.score.plies_to_end() {
            Some(plies) => depth >= plies as i32 + 4 || limits.goal == Goal::SolveWinDrawLoss,
            None => line.proven,
        };
        if self.lines[..self.wanted].iter().all(settled) {
            return None;
        }
        if self.solves_at(depth) {
            return Some(Pass { depth, confidence: confidence.raised() });
        }
        if depth >= self.deepest {
            return None;
        }
        let gap = if limits.goal.is_proof() { PREPARATION_GAP } else { SOLVE_GAP };
        Some(self.pass(match self.horizon {
            Some(empties) if empties <= self.deepest && depth + gap >= empties => empties,
            _ => depth + 1,
        }))
    }

    /// Finds the wanted lines at one depth, and tells whether it got through them all.
    fn iterate(&mut self, pass: Pass) -> bool {
        let before = self.lines[..self.wanted].to_vec();
        for rank in 0..self.wanted {
            if !self.aspire(rank, pass) {
                if self.wanted > 1 {
                    // Lines of two depths cannot be ranked against each other.
                    self.lines = before;
                }
                return false;
            }
            self.lines[..=rank].sort_by_key(|line| Reverse(line.score));
        }
        true
    }

    /// Finds the best of the lines from `rank` on, widening the window until it holds the value.
    fn aspire(&mut self, rank: usize, pass: Pass) -> bool {
        let solving = self.solves_at(pass.depth);
        let mut margin = self.margin();
        let guess = self.lines[rank].score.0;
        let (mut alpha, mut beta) = if solving && self.task.limits.goal == Goal::SolveWinDrawLoss {
            let (alpha, beta) = match self.task.limits.at_least {
                Some(discs) => ((discs - 1) * PIECE, (discs - 1) * PIECE + 1),
                None => (-PIECE, PIECE),
            };
            return self.search_window(rank, pass, alpha, beta).is_some();
        } else if pass.depth < ASPIRATION_DEPTH
            || guess.abs() >= DISTANT_WIN
            || self.task.limits.goal == Goal::Minimax
        {
            (-INFINITY, INFINITY)
        } else if solving {
            // Final scores are even, so this window holds exactly one.
            let even = (guess + PIECE).div_euclid(2 * PIECE) * 2 * PIECE;
            (even - PIECE, even + PIECE)
        } else {
            (guess - margin, guess + margin)
        };
        loop {
            let Some(value) = self.search_window(rank, pass, alpha, beta) else { return false };
            margin = if value.abs() >= DISTANT_WIN { 2 * INFINITY } else { 2 * margin };
            (alpha, beta) = match value {
                _ if alpha < value && value < beta => return true,
                _ if solving && pass.confidence == Confidence::CERTAIN => {
                    (value - PIECE, value + PIECE)
                }
                // Probable bounds may contradict each other, so the window only ever widens.
                _ if solving && value <= alpha => (value - PIECE, beta),
                _ if solving => (alpha, value + PIECE),
                _ if value <= alpha => ((value - margin).max(-INFINITY), beta),
                _ => (alpha, (value + margin).min(INFINITY)),
            };
            if self.wanted == 1 && self.tree.control().nodes >= TALKATIVE_NODES {
                self.announce();
            }
        }
    }

    /// Searches the lines from `rank` on, and moves the best to that place. `None` if stopped.
    fn search_window(
        &mut self,
        rank: usize,
        pass: Pass,
        alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        let mut node = Node { alpha, beta, depth: pass.depth, ply: 0, confidence: pass.confidence };
        let mut best = -INFINITY;
        for index in rank..self.lines.len() {
            let mv = self.lines[index].moves[0];
            let value = self.tree.search_move(mv, node, index == rank);
            if self.tree.control().stopped {
                // What is proven of one move is only the least that the position is worth.
                if best > alpha && self.lines[rank].proven {
                    self.lines[rank].bound = Bound::Lower;
                }
                return None;
            }
            best = best.max(value);
            if value > node.alpha {
                let bound = if value < beta { Bound::Exact } else { Bound::Lower };
                self.record(index, pass, value, bound);
                if value < beta {
                    self.lines[index].moves.splice(1.., self.tree.continuation());
                }
                self.lines[rank..=index].rotate_right(1);
                if value >= beta {
                    break;
                }
                node.alpha = value;
            }
        }
        if best <= alpha {
            self.record(rank, pass, best, Bound::Upper);
        }
        Some(best)
    }

    fn record(&mut self, index: usize, pass: Pass, value: Value, bound: Bound) {
        let forced_end = match bound {
            Bound::Exact => value.abs() >= DISTANT_WIN,
            Bound::Lower => value >= DISTANT_WIN,
            Bound::Upper => value <= -DISTANT_WIN,
        };
        let solved = self.solves_at(pass.depth);
        let line = &mut self.lines[index];
        (line.score, line.bound, line.depth) = (Score(value), bound, pass.depth as u8);
        let known_draw = (value, bound) == (0, Bound::Exact)
            && self
                .task
                .endings
                .is_some_and(|known| known.proves_draw(line.moves[0], self.wanted > 1));
        line.proven =
            forced_end || known_draw || (solved && pass.confidence == Confidence::CERTAIN);
        line.confidence = pass.confidence.percent().filter(|_| solved);
    }

    fn solves_at(&self, depth: i32) -> bool {
        self.horizon.is_some_and(|empties| depth >= empties)
    }

    /// A change of score that is more than the usual noise between iterations.
    fn margin(&self) -> Value {
        if self.task.root().game().is_othello() { 2 * PIECE } else { PIECE / 6 }
    }

    fn announce(&mut self) {
        if self.tree.control().is_leader() {
            let report = self.report();
            self.tree.control().announce(&report);
        }
    }

    fn report(&mut self) -> Report {
        let control = self.tree.control();
        let nodes = control.total_nodes();
        Report {
            position: *self.task.root(),
            lines: self.lines[..self.shown].to_vec(),
            nodes,
            elapsed: control.elapsed(),
            hash_full: if nodes < FEW_NODES { 0 } else { self.task.table.fullness() },
        }
    }
}
