//! The search for bounds that `solve` runs beside its iterations.

use std::cmp::Reverse;

use super::{Bounds, Finding, Graph, Reason, Verdict, attack, is_drawless};
use crate::game::{Move, Position, Side};
use crate::search::report::DATABASE_WIN;
use crate::search::tree::{Subtrees, Task};
use crate::search::{Bound, Line};
use crate::tablebase::Wdl;

/// The nodes of the search of each position of a graph. Short searches choose defences that are hard
/// to prove, so a graph that outgrows them, or its memory, is started again with longer ones.
const FIRST_NODES: u64 = 200;
const GROWTH: u64 = 5;
const POSITIONS_PER_NODE: u64 = 16;
/// The nodes that it may take once the iterations have reached their greatest depth.
const LAST_NODES: u64 = 50_000_000;
/// In a game without draws, it gets so many times the nodes of the iterations.
const DRAWLESS_SHARE: u64 = 7;

/// Who wins the root, or after each of its moves.
pub(in crate::search) struct Verdicts {
    /// Each with the move that leads to its position, unless that is the root.
    solvers: Vec<(Option<Move>, Solver)>,
    spent: u64,
}

impl Verdicts {
    /// For a draughts proof that wants the best of all `moves`, or each of them.
    pub fn new(task: &Task, moves: &[Move], wanted: usize) -> Option<Self> {
        let after = |&mv: &Move| {
            let next = task.root.after(mv);
            let proven = task.repetitions.draws_position(&next).then_some((Wdl::Draw, None));
            (Some(mv), Solver { proven, ..Solver::new(next) })
        };
        let solvers = match wanted {
            _ if !task.limits.goal.is_proof()
                || task.root.variant().is_othello()
                || task.plies_left == 0 =>
            {
                return None;
            }
            1 if task.limits.moves.is_empty() => vec![(None, Solver::new(task.root))],
            _ if wanted == moves.len() => moves.iter().map(after).collect(),
            _ => return None,
        };
        Some(Self { solvers, spent: 0 })
    }

    /// Works until it has had its share of the nodes: as many as the iterations, or more.
    pub fn keep_pace(&mut self, task: &Task, tree: &mut dyn Subtrees) {
        let share = if is_drawless(&task.root) { DRAWLESS_SHARE } else { 1 };
        let due = share * (tree.control().nodes - self.spent);
        self.work(task, tree, due.saturating_sub(self.spent));
    }

    pub fn finish(&mut self, task: &Task, tree: &mut dyn Subtrees) {
        for share in (0..8).rev() {
            self.work(task, tree, LAST_NODES >> (share + 1));
        }
    }

    fn work(&mut self, task: &Task, tree: &mut dyn Subtrees, nodes: u64) {
        let start = tree.control().nodes;
        let open: Vec<_> =
            self.solvers.iter_mut().map(|it| &mut it.1).filter(|it| it.proven.is_none()).collect();
        let count = open.len();
        for solver in open {
            solver.work(
                task,
                tree,
                nodes / count as u64,
                task.options.hash.saturating_mul(1 << 20) / count,
            );
        }
        self.spent += tree.control().nodes - start;
    }

    /// Once all is proven, puts that in the place of each line that proves less. The first line speaks
    /// for the position, so none is changed before.
    pub fn revise(&self, task: &Task, lines: &mut [Line]) {
        let results = self.solvers.iter().map(|(mv, solver)| Some((*mv, solver.proven?)));
        let Some(results) = results.collect::<Option<Vec<_>>>() else { return };
        for line in lines.iter_mut().filter(|line| line.proven_result().is_none()) {
            *line = match results.iter().find(|(mv, _)| mv.is_none_or(|mv| mv == line.moves[0])) {
                Some(&(Some(mv), (result, _))) => proven_line(task, line, mv, -result),
                Some(&(None, (result, best))) => {
                    proven_line(task, line, best.unwrap_or(line.moves[0]), result)
                }
                None => continue,
            };
        }
        lines.sort_by_key(|line| Reverse(line.score));
    }
}

fn examine(
    task: &Task,
    tree: &mut dyn Subtrees,
    position: &Position,
    attacker: Side,
    nodes: u64,
) -> Option<Finding> {
    let (line, has_begun) = attack(task, tree, position, attacker, nodes);
    has_begun.then(|| Finding::of(&line, position.side() == attacker))
}

/// The work on the bounds of one position within a search.
struct Solver {
    position: Position,
    bounds: Bounds,
    /// Those that are left of the last outlook.
    jobs: Vec<(usize, Position)>,
    nodes: u64,
    /// The result, and unless it is a loss, a move that gets it.
    proven: Option<(Wdl, Option<Move>)>,
}

impl Solver {
    fn new(position: Position) -> Self {
        Self {
            position,
            bounds: Bounds::new(position),
            jobs: Vec::new(),
            nodes: FIRST_NODES,
            proven: None,
        }
    }

    /// Goes on for about so many nodes, with graphs of no more than so many bytes.
    fn work(&mut self, task: &Task, tree: &mut dyn Subtrees, nodes: u64, bytes: usize) {
        if is_drawless(&self.position) && self.position.outcome().is_none() {
            let found = examine(task, tree, &self.position, self.position.side(), nodes);
            self.proven = found.and_then(|Finding { verdict, best }| match verdict {
                Verdict::Won => Some((Wdl::Win, best)),
                Verdict::Held => Some((Wdl::Loss, None)),
                Verdict::Open(_) => None,
            });
            return;
        }
        let end = tree.control().nodes.saturating_add(nodes);
        // One long search proves more than many short ones, where no circles are needed.
        for place in 0..self.bounds.0.len() {
            let graph = &self.bounds.0[place];
            let is_open = graph
                .finding(&self.position)
                .is_some_and(|it| matches!(it.verdict, Verdict::Open(_)));
            if is_open
                && let Some(found) =
                    examine(task, tree, &self.position, graph.attacker(), nodes / 4)
            {
                self.bounds.learn(place, self.position, found);
                if !matches!(found.verdict, Verdict::Open(_)) {
                    self.jobs.clear();
                }
            }
        }
        while self.proven.is_none() && (self.jobs.is_empty() || tree.control().nodes < end) {
            let Some(&(graph, job)) = self.jobs.last() else {
                self.plan(task, bytes);
                continue;
            };
            let attacker = self.bounds.0[graph].attacker();
            let Some(found) = examine(task, tree, &job, attacker, self.nodes) else {
                return;
            };
            // Its estimate would be too rough to build on.
            if tree.control().stopped && matches!(found.verdict, Verdict::Open(_)) {
                return;
            }
            self.bounds.learn(graph, job, found);
            self.jobs.pop();
        }
    }

    fn plan(&mut self, task: &Task, bytes: usize) {
        let positions = self.bounds.0.iter().map(Graph::len).sum::<usize>();
        if positions * Graph::NODE_BYTES > bytes
            || positions as u64 / POSITIONS_PER_NODE > self.nodes
        {
            (self.bounds, self.nodes) =
                (Bounds::new(self.position), self.nodes.saturating_mul(GROWTH));
        }
        let outlook = self.bounds.outlook(&|position| task.repetitions.draws_position(position));
        self.jobs = outlook.jobs().collect();
        if self.jobs.is_empty() {
            // The mover wins as the attacker of the first graph, or holds as the defender of the second.
            let (graph, outline) = outlook.outlines.last().expect("a result has an outline");
            let graph = &self.bounds.0[*graph];
            let best = graph.steps(outline).next().and_then(|(root, reason)| match reason {
                Reason::Move(mv) => Some(mv),
                Reason::Leaf | Reason::Replies => graph.finding(&root)?.best,
            });
            self.proven = Some((outlook.expected, best.filter(|_| outlook.expected != Wdl::Loss)));
        }
    }
}

/// A line whose result is proven, but not its length. It goes on as `estimate` does if that starts with
/// the same move.
fn proven_line(task: &Task, estimate: &Line, mv: Move, result: Wdl) -> Line {
    let (value, bound) = match result {
        Wdl::Win => (DATABASE_WIN, Bound::Lower),
        Wdl::Draw => (0, Bound::Exact),
        Wdl::Loss => (-DATABASE_WIN, Bound::Upper),
    };
    let moves = if estimate.moves[0] == mv { estimate.moves.clone() } else { vec![mv] };
    let database = result != Wdl::Draw && task.prober.is_some();
    Line { proven: true, bound, database, depth: estimate.depth, ..Line::estimate(moves, value) }
}
