//! Iterative deepening, aspiration windows and MultiPV.

use std::cmp::Reverse;

use super::confidence::Confidence;
use super::node::Node;
use super::report::{DECISIVE, DISTANT_WIN, INFINITY};
use super::tablebases::Probing;
use super::tree::{Subtrees, Task};
use super::tunable::tunable;
use super::{Bound, Goal, Line, Score};
use crate::eval::{Evaluator, PIECE, Value};
use crate::game::Move;

/// Shallower iterations swing too much for a narrow window to pay.
const ASPIRATION_DEPTH: i32 = 5;
/// Before a solve that is sure to follow, it is enough to order moves by one this far short.
const PREPARATION_GAP: i32 = 12;
/// Up to this many empties, no probable solve comes before the exact one.
const CERTAIN_EMPTIES: i32 = 16;

tunable! {
    /// The first window reaches this far to either side of the last score.
    draughts_window = 16, step 5;
    othello_window = 100, step 30;
    /// An Othello solve follows the search that stops this many plies short of it.
    solve_gap = 6, step 2;
}

/// The depth of one iteration, and how much ProbCut may prune in it.
#[derive(Clone, Copy)]
struct Iteration {
    depth: i32,
    confidence: Confidence,
}

/// Is told of the best line whenever it turns out to lie outside its window.
pub(super) type OnBound<'a> = &'a mut dyn FnMut(&mut dyn Subtrees, &Line);

/// The iterations over some moves of the root, and what they have found.
pub(super) struct Deepening<'t> {
    task: &'t Task<'t>,
    probing: Probing,
    solve_depth: Option<i32>,
    deepest: i32,
    /// One for each move, the most promising first. The first `wanted` hold the latest results.
    lines: Vec<Line>,
    wanted: usize,
    /// The depth of the last iteration that was finished.
    pub depth: i32,
    next: Option<Iteration>,
    /// The nodes that the last iteration spent on the moves that it tried first, and on the others.
    nodes: [u64; 2],
}

impl<'t> Deepening<'t> {
    pub fn new(
        task: &'t Task,
        tree: &dyn Subtrees,
        moves: &[Move],
        wanted: usize,
        probing: Probing,
    ) -> Self {
        let value = tree.static_eval();
        let lines = moves.iter().map(|&mv| Line::estimate(vec![mv], value)).collect();
        let mut deepening = Self::finished(task, lines);
        (deepening.wanted, deepening.probing) = (wanted.min(moves.len()), probing);
        deepening.solve_depth = tree.solve_depth();
        deepening.next = Some(deepening.iteration(1));
        deepening
    }

    /// For lines that are known without a search.
    pub fn finished(task: &'t Task, lines: Vec<Line>) -> Self {
        let (deepest, wanted) = (task.deepest().into(), lines.len());
        let (probing, solve_depth) = (Probing::Off, None);
        let (next, nodes) = (None, [0; 2]);
        Self { task, probing, solve_depth, deepest, lines, wanted, depth: 0, next, nodes }
    }

    /// The latest results, the best first.
    pub fn results(&self) -> &[Line] {
        &self.lines[..self.wanted]
    }

    pub fn results_mut(&mut self) -> &mut [Line] {
        &mut self.lines[..self.wanted]
    }

    /// The share of the last iteration that went to the moves that it tried first. It is high where
    /// the others are soon refuted.
    pub fn effort(&self) -> f64 {
        let [first, others] = self.nodes.map(|nodes| nodes as f64 + 1.0);
        first / (first + others)
    }

    pub fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    pub fn finish(&mut self) {
        self.next = None;
    }

    /// Runs the next iteration, and tells whether it got through all the wanted lines.
    pub fn step(&mut self, tree: &mut dyn Subtrees, on_bound: OnBound) -> bool {
        let Some(iteration) = self.next else { return false };
        tree.set_probing(self.probing);
        self.nodes = [0; 2];
        let before = self.results().to_vec();
        for rank in 0..self.wanted {
            if !self.aspiration_search(tree, rank, iteration, on_bound) {
                // Lines of two depths cannot be ranked against each other.
                let was_decided = before[0].score.0.abs() >= DECISIVE;
                let is_quicker = self.lines[0].score > before[0].score && self.lines[0].is_won();
                if self.wanted > 1 || (was_decided && !is_quicker) {
                    self.lines = before;
                }
                return false;
            }
            self.lines[..=rank].sort_by_key(|line| Reverse(line.score));
        }
        self.keep_proofs(before);
        (self.depth, self.next) = (iteration.depth, self.next_iteration(iteration));
        true
    }

    /// A selective iteration can lose sight of what an earlier one has proven.
    fn keep_proofs(&mut self, earlier: Vec<Line>) {
        // One move's loss is the position's only if no move is left out.
        let has_every_move = self.wanted == self.lines.len();
        for old in earlier.into_iter().filter(Line::is_forced_end) {
            let new = self.results().iter().find(|line| line.moves[0] == old.moves[0]);
            let is_stronger = old.is_exact() || new.is_none_or(|new| new.score < old.score);
            if is_stronger && (old.is_won() || (old.is_exact() && has_every_move)) {
                self.adopt(old);
            }
        }
    }

    /// Puts a proven line in the place of its move's own, and ranks it.
    pub fn adopt(&mut self, line: Line) {
        let index = self.lines.iter().position(|other| other.moves[0] == line.moves[0]);
        let others = self.wanted - usize::from(index.is_some_and(|index| index < self.wanted));
        index.map(|index| self.lines.remove(index));
        let merit = |line: &Line| (line.score, line.is_exact());
        let rank = self.lines[..others].partition_point(|other| merit(other) >= merit(&line));
        self.lines.insert(rank, line);
    }

    /// Puts the move of a line first, with its continuation. No other may have a higher score.
    pub fn prefer(&mut self, line: &Line) {
        if let Some(index) = self.lines.iter().position(|other| other.moves[0] == line.moves[0]) {
            self.lines[..=index].rotate_right(1);
            (self.lines[0].moves, self.lines[0].depth) = (line.moves.clone(), line.depth);
        }
    }

    /// As [`Self::adopt`], for the exact value of the position, which no move can exceed.
    pub fn adopt_best(&mut self, best: Line) {
        for line in self.results_mut().iter_mut().filter(|line| line.score > best.score) {
            line.score = best.score;
        }
        self.adopt(best);
    }

    /// The first iteration to `depth`.
    fn iteration(&self, depth: i32) -> Iteration {
        let has_probcut = matches!(self.task.eval, Evaluator::Trained(_));
        let selective = match self.solve_depth {
            Some(empties) => has_probcut && (depth < empties || empties > CERTAIN_EMPTIES),
            None => !self.task.root.variant().is_othello(),
        };
        let stays_in_midgame = self.solve_depth.is_some_and(|empties| empties > self.deepest);
        // The probes of a solve can use nothing that a selective search has stored.
        let prepares_proof = self.solve_depth.is_some() && self.task.limits.goal.is_proof();
        let confidence = match self.required_confidence() {
            _ if !selective => Confidence::CERTAIN,
            Some(required) if stays_in_midgame => required,
            _ if prepares_proof || self.solves_at(depth) => Confidence::PROBABLE,
            _ => Confidence::SELECTIVE,
        };
        Iteration { depth, confidence }
    }

    fn required_confidence(&self) -> Option<Confidence> {
        self.task.limits.confidence.map(Confidence::at_least)
    }

    /// The iteration that follows, if there is a deeper or a surer one.
    fn next_iteration(&self, Iteration { depth, confidence }: Iteration) -> Option<Iteration> {
        if self.solves_at(depth) {
            return (confidence < self.required_confidence().unwrap_or(Confidence::CERTAIN))
                .then(|| Iteration { depth, confidence: confidence.raised() });
        }
        if depth >= self.deepest {
            return None;
        }
        let gap = if self.task.limits.goal.is_proof() { PREPARATION_GAP } else { solve_gap() };
        Some(self.iteration(match self.solve_depth {
            Some(empties) if empties <= self.deepest && depth + gap >= empties => empties,
            _ => depth + 1,
        }))
    }

    /// Finds the best of the lines from `rank` on, widening the window until it holds the value.
    fn aspiration_search(
        &mut self,
        tree: &mut dyn Subtrees,
        rank: usize,
        iteration: Iteration,
        on_bound: OnBound,
    ) -> bool {
        let solving = self.solves_at(iteration.depth);
        let is_othello = self.task.root.variant().is_othello();
        let mut margin = if is_othello { othello_window() } else { draughts_window() }.max(1);
        let guess = self.lines[rank].score.0;
        let asks_who_wins = self.task.limits.goal == Goal::SolveWinDrawLoss;
        let (mut alpha, mut beta) = if solving && asks_who_wins {
            let (alpha, beta) = self.task.limits.window.unwrap_or((-PIECE, PIECE));
            return self.search_window(tree, rank, iteration, alpha, beta).is_some();
        } else if iteration.depth < ASPIRATION_DEPTH || guess.abs() >= DECISIVE {
            (-INFINITY, INFINITY)
        } else if solving {
            // Final scores are even, so this window holds exactly one.
            let even = (guess + PIECE).div_euclid(2 * PIECE) * 2 * PIECE;
            (even - PIECE, even + PIECE)
        } else {
            (guess - margin, guess + margin)
        };
        loop {
            let Some(value) = self.search_window(tree, rank, iteration, alpha, beta) else {
                return false;
            };
            margin = if value.abs() >= DECISIVE { 2 * INFINITY } else { 2 * margin };
            (alpha, beta) = match value {
                _ if alpha < value && value < beta => return true,
                _ if asks_who_wins && self.lines[rank].is_forced_end() => return true,
                _ if solving && iteration.confidence == Confidence::CERTAIN => {
                    (value - PIECE, value + PIECE)
                }
                // Probable bounds may contradict each other, so the window only ever widens.
                _ if solving && value <= alpha => (value - PIECE, beta),
                _ if solving => (alpha, value + PIECE),
                _ if value <= alpha => ((value - margin).max(-INFINITY), beta),
                _ => (alpha, (value + margin).min(INFINITY)),
            };
            if self.wanted == 1 {
                on_bound(tree, &self.lines[0]);
            }
        }
    }

    /// Searches the lines from `rank` on, and moves the best to that place. `None` if stopped.
    fn search_window(
        &mut self,
        tree: &mut dyn Subtrees,
        rank: usize,
        iteration: Iteration,
        alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        let mut node =
            Node { alpha, beta, depth: iteration.depth, ply: 0, confidence: iteration.confidence };
        let (mut best, before) = (-INFINITY, self.lines[rank].clone());
        for index in rank..self.lines.len() {
            let (mv, start) = (self.lines[index].moves[0], tree.control().nodes);
            let value = tree.search_move(mv, node, index == rank);
            self.nodes[usize::from(index > rank)] += tree.control().nodes - start;
            if tree.control().stopped {
                // What is proven of one move is only the least that the position is worth.
                if best > alpha && best <= -DECISIVE {
                    self.lines[rank] = before;
                } else if best > alpha && self.lines[rank].proven {
                    self.lines[rank].bound = Bound::Lower;
                }
                return None;
            }
            best = best.max(value);
            if value > node.alpha {
                let bound = if value < beta { Bound::Exact } else { Bound::Lower };
                self.record(index, iteration, value, bound);
                if value < beta {
                    self.lines[index].moves.splice(1.., tree.continuation());
                }
                self.lines[rank..=index].rotate_right(1);
                if value >= beta {
                    break;
                }
                node.alpha = value;
            }
        }
        if best <= alpha {
            self.record(rank, iteration, best, Bound::Upper);
        }
        Some(best)
    }

    fn record(&mut self, index: usize, iteration: Iteration, value: Value, bound: Bound) {
        let shows_result = match bound {
            Bound::Exact => true,
            Bound::Lower => value > 0,
            Bound::Upper => value < 0,
        };
        let (forced_end, decisive) = (value.abs() >= DISTANT_WIN, value.abs() >= DECISIVE);
        let (solved, wipeout) = (self.solves_at(iteration.depth), self.is_wipeout(value));
        let line = &mut self.lines[index];
        (line.score, line.depth) = (Score(value), iteration.depth as u8);
        line.proven = (shows_result && (forced_end || wipeout))
            || (solved && iteration.confidence == Confidence::CERTAIN);
        line.database = shows_result && decisive && !forced_end;
        line.confidence = iteration.confidence.percent().filter(|_| solved && !line.proven);
        line.bound = match () {
            // There may be a quicker win among the moves that were pruned.
            () if shows_result && forced_end && value > 0 => Bound::Lower,
            () if shows_result && forced_end => Bound::Upper,
            () => bound,
        };
    }

    /// No estimate of an Othello position comes to all the squares.
    fn is_wipeout(&self, value: Value) -> bool {
        let (width, height) = self.task.root.variant().board_size();
        self.solve_depth.is_some() && value.abs() == PIECE * Value::from(width * height)
    }

    fn solves_at(&self, depth: i32) -> bool {
        self.solve_depth.is_some_and(|empties| depth >= empties)
    }
}
