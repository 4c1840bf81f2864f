//! One thread's search, from the first iteration to the report.

use std::collections::HashSet;

use super::bounds::{self, Verdicts};
use super::control::Control;
use super::deepening::Deepening;
use super::pace::Pace;
use super::skill::Handicap;
use super::tablebases::{self, Probing};
use super::tree::{Subtrees, Task};
use super::{Bound, Goal, Line, Report, distance};
use crate::game::Move;

/// A forced move is searched this deep, for the sake of a score and a move to ponder on.
const FORCED_MOVE_DEPTH: u8 = 4;
/// Where the databases prove a draw, the choice among the drawing moves is searched no deeper.
const DRAWN_DEPTH: u8 = 24;
/// Reductions can hide a quicker win, so the search goes this far past the one that it has.
const PLIES_PAST_A_WIN: u32 = 4;

/// Proving the length of a win may take as many nodes as the iterations have, and so many more:
/// after each iteration, and when analysis has nothing else left to do.
const DISTANCE_NODES: u64 = 1_000;
const LAST_DISTANCE_NODES: u64 = 2_000_000;

/// After this many nodes a search also reports the bounds that it finds on the way.
const TALKATIVE_NODES: u64 = 20_000_000;

/// Fewer nodes leave the table next to empty, and take little longer than finding that out.
const FEW_NODES: u64 = 4096;

/// Runs one thread's search to its end.
pub(super) fn search(task: &Task, tree: &mut dyn Subtrees) -> Report {
    let mut moves = task.root_moves();
    if moves.is_empty() {
        let line = Line { proven: true, ..Line::estimate(Vec::new(), tree.final_value()) };
        return report(task, tree.control(), vec![line]);
    }
    if let Some(attacker) = task.limits.attacker {
        let line = bounds::attack(task, tree, &task.root, attacker, u64::MAX).0;
        return report(task, tree.control(), vec![line]);
    }
    let is_timed_play = task.limits.goal == Goal::Play && task.limits.is_timed();
    let forced = is_timed_play && task.root.legal_moves().len() == 1;
    let handicap = Handicap::new(task.options, task.limits);
    let shown = task.lines_shown(moves.len());
    let wanted = if handicap.is_some() { moves.len() } else { shown };
    if wanted == 1 && task.limits.goal.is_proof() {
        // Moves to positions that mirror each other have one value.
        let mut images = HashSet::new();
        moves.retain(|&mv| images.insert(task.root.after(mv).canonical()));
    }

    let mut root = Root::new(task, tree, moves, wanted);
    root.deepen(tree, shown, forced);
    let mut lines = root.lines();
    handicap.inspect(|handicap| handicap.choose(&task.root, &mut lines));
    lines.truncate(shown);
    report(task, tree.control(), lines)
}

struct Root<'t> {
    task: &'t Task<'t>,
    moves: Vec<Move>,
    wanted: usize,
    /// The search that takes the word of the databases.
    main: Deepening<'t>,
    /// Once they decide a line, the search that goes on as if they did not. It finds the proofs
    /// that a search without them would, and the best way to defend a lost or a drawn position.
    beyond: Option<Deepening<'t>>,
    /// The search for the nearest conversion, where the databases call the root won without a distance.
    guide: Option<Deepening<'t>>,
    /// The nodes spent on proving distances.
    distance_nodes: u64,
    verdicts: Option<Verdicts>,
}

impl<'t> Root<'t> {
    fn new(task: &'t Task, tree: &mut dyn Subtrees, moves: Vec<Move>, wanted: usize) -> Self {
        let known = task.prober.and_then(|prober| Some((prober, prober.lines(&moves)?)));
        let wins = known.as_ref().and_then(|(prober, lines)| prober.undistinguished_wins(lines));
        let guide = wins.map(|wins| Deepening::new(task, tree, &wins, 1, Probing::Conversions));
        let (main, beyond) = match known {
            Some((prober, lines)) => {
                let (candidates, probing) = prober.candidates(&lines, wanted);
                let beyond = Deepening::new(task, tree, &candidates, wanted, probing);
                (Deepening::finished(task, lines), Some(beyond))
            }
            None => {
                let probing = if task.prober.is_some() { Probing::Values } else { Probing::Off };
                (Deepening::new(task, tree, &moves, wanted, probing), None)
            }
        };
        // Threads can share the table of a proof-number search, but not a graph.
        let takes_part = tree.control().is_leader() || bounds::is_drawless(&task.root);
        let verdicts = Verdicts::new(task, &moves, wanted).filter(|_| takes_part);
        let mut root =
            Self { task, moves, wanted, main, beyond, guide, distance_nodes: 0, verdicts };
        root.extend_database_wins(tree);
        root
    }

    fn deepen(&mut self, tree: &mut dyn Subtrees, shown: usize, forced: bool) {
        let mut pace = Pace::new(self.task.root.variant());
        while self.iterate(tree) {
            self.prove_results(tree, Verdicts::keep_pace);
            let mut lines = self.lines();
            let is_settled = lines.iter().all(|line| self.is_settled(line, &lines[0]));
            let best = lines[0].clone();
            lines.truncate(shown);
            announce(self.task, tree, lines);

            let control = tree.control();
            control.stop_after(pace.share_after(best.moves[0], best.score.0, self.main.effort()));
            let is_due = forced && best.depth >= FORCED_MOVE_DEPTH && !control.is_pondering();
            if control.stopped || is_due || is_settled {
                return;
            }
        }
        if self.task.limits.depth.is_none() {
            self.prove_results(tree, Verdicts::finish);
        }
    }

    /// Works on the bounds, unless the iterations have proven who wins.
    fn prove_results(
        &mut self,
        tree: &mut dyn Subtrees,
        work: fn(&mut Verdicts, &Task, &mut dyn Subtrees),
    ) {
        let is_open = |line: &Line| line.proven_result().is_none();
        let is_needed =
            self.verdicts.is_some() && !tree.control().stopped && self.lines().iter().any(is_open);
        if let Some(verdicts) = self.verdicts.as_mut().filter(|_| is_needed) {
            work(verdicts, self.task, tree);
        }
    }

    /// Runs an iteration of the search whose turn it is, and tells whether it got through one.
    fn iterate(&mut self, tree: &mut dyn Subtrees) -> bool {
        let task = self.task;
        if let Some(mut guide) = self.guide.take() {
            let done = guide.step(tree, &mut |_, _| {});
            let found = &guide.results()[0];
            self.main.prefer(found);
            self.extend_database_wins(tree);
            self.guide = (!found.is_won() && !guide.is_finished()).then_some(guide);
            return done;
        }
        let is_behind =
            |beyond: &&mut Deepening| self.main.is_finished() || beyond.depth < self.main.depth;
        if let Some(beyond) = self.beyond.as_mut().filter(is_behind) {
            let done = beyond.step(tree, &mut |_, _| {});
            self.distance_nodes +=
                prove_distances(task, tree, beyond, &self.moves, self.distance_nodes);
            return done;
        }

        let done = self.main.step(tree, &mut |tree, line| {
            if tree.control().nodes >= TALKATIVE_NODES {
                announce(task, tree, vec![tablebases::rounded(line)]);
            }
        });
        self.distance_nodes +=
            prove_distances(task, tree, &mut self.main, &self.moves, self.distance_nodes);
        let lines = self.main.results();
        if let Some(prober) = task.prober.filter(|_| lines.iter().any(|line| line.database)) {
            if lines.iter().all(|line| line.database || line.proven) {
                self.main.finish();
            }
            self.beyond.get_or_insert_with(|| {
                Deepening::new(task, tree, &self.moves, self.wanted, prober.sound_probing())
            });
            self.extend_database_wins(tree);
        }
        done
    }

    fn extend_database_wins(&mut self, tree: &mut dyn Subtrees) {
        let control = tree.control();
        let Some(prober) = self.task.prober.filter(|_| control.is_leader()) else { return };
        for line in self.main.results_mut().iter_mut().take(self.wanted) {
            if line.database && line.is_won() {
                prober.extend(line, &|| control.has_time_to_spare());
            }
        }
    }

    /// The wanted lines, the best first.
    fn lines(&self) -> Vec<Line> {
        let beyond = self.beyond.as_ref().filter(|beyond| beyond.depth > 0);
        let mut lines =
            tablebases::merge(self.main.results(), beyond.map_or(&[], Deepening::results));
        lines.truncate(self.wanted);
        for line in &mut lines {
            line.proven &=
                line.score.plies_to_end().is_none_or(|plies| plies <= self.task.plies_left);
        }
        self.verdicts.iter().for_each(|verdicts| verdicts.revise(self.task, &mut lines));
        lines
    }

    /// Whether more depth has nothing to add to a line.
    fn is_settled(&self, line: &Line, best: &Line) -> bool {
        let goal = self.task.limits.goal;
        match line.score.plies_to_end() {
            Some(_) if goal == Goal::SolveWinDrawLoss => true,
            Some(_) => line.is_exact() || is_past_its_end(line),
            None if line.proven && line.bound != Bound::Exact && self.verdicts.is_some() => {
                goal == Goal::SolveWinDrawLoss
            }
            None if line.proven && line.database => {
                goal.is_proof() || best.is_won() || line.depth >= DRAWN_DEPTH
            }
            None => line.proven,
        }
    }
}

fn is_past_its_end(line: &Line) -> bool {
    line.score.plies_to_end().is_some_and(|plies| u32::from(line.depth) >= plies + PLIES_PAST_A_WIN)
}

/// Tries to make the forced wins and losses of `search` exact, and gives the nodes that it took.
/// The best line has to be the best of all `moves`.
fn prove_distances(
    task: &Task,
    tree: &mut dyn Subtrees,
    search: &mut Deepening,
    moves: &[Move],
    spent: u64,
) -> u64 {
    let is_inexact = |line: &&Line| line.is_forced_end() && !line.is_exact();
    let inexact: Vec<Move> =
        search.results().iter().filter(is_inexact).map(|line| line.moves[0]).collect();
    let start = tree.control().nodes;
    if task.limits.goal == Goal::SolveWinDrawLoss {
        return 0;
    }
    let probing = task.prober.map_or(Probing::Off, |prober| prober.sound_probing());
    for &mv in &inexact {
        let mut lines = search.results().iter().enumerate();
        let Some((rank, line)) = lines.find(|(_, line)| line.moves[0] == mv && is_inexact(line))
        else {
            continue;
        };
        let is_covered = line.score.plies_to_end() <= Some(line.depth.into());
        let is_last_try = is_past_its_end(line) || (search.is_finished() && is_covered);
        let extra = match task.limits.goal {
            Goal::Solve if is_last_try => u64::MAX,
            Goal::Analyze if is_last_try => LAST_DISTANCE_NODES,
            _ => DISTANCE_NODES,
        };
        let allowance =
            start.saturating_sub(2 * spent).saturating_add(extra) / inexact.len() as u64;
        tree.control().set_allowance(Some(allowance));
        let exact = distance::prove(tree, line, if rank == 0 { moves } else { &[] }, probing);
        if task.limits.goal == Goal::Solve && exact.is_some() {
            // An exact line ends a solve, so nothing later would make up for a short one.
            tree.control().set_allowance(None);
        }
        let exact = exact.map(|line| distance::played_out(tree, line));
        tree.control().set_allowance(None);
        match exact {
            Some(exact) if rank == 0 => search.adopt_best(exact),
            Some(exact) => search.adopt(exact),
            // An exact line could come to the front, where it would speak for the position.
            None if rank == 0 => break,
            None => {}
        }
    }
    tree.control().nodes - start
}

fn announce(task: &Task, tree: &mut dyn Subtrees, lines: Vec<Line>) {
    if tree.control().is_leader() {
        let report = report(task, tree.control(), lines);
        tree.control().announce(&report);
    }
}

pub(super) fn report(task: &Task, control: &mut Control, lines: Vec<Line>) -> Report {
    let nodes = control.total_nodes();
    Report {
        position: task.reported,
        lines,
        nodes,
        elapsed: control.elapsed(),
        hash_full: if nodes < FEW_NODES { 0 } else { task.table.fullness() },
    }
}
