//! Proves who wins a draughts position, as two bounds: whether the side to move can force a win, and
//! whether its opponent can. If neither can, it is a draw.

mod graph;
mod solver;

pub(crate) use graph::{Finding, Graph, Outline, Reason, Verdict};
pub(super) use solver::Verdicts;

use super::Line;
use super::deepening::Deepening;
use super::tablebases::Probing;
use super::tree::{Subtrees, Task};
use crate::game::{Position, Side};
use crate::tablebase::Wdl;

/// The two questions about one position. The side to move attacks in the first.
pub(crate) struct Bounds(pub [Graph; 2]);

/// What is expected of a position, and the outlines that would prove it, each with its graph's place.
pub(crate) struct Outlook {
    pub expected: Wdl,
    pub outlines: Vec<(usize, Outline)>,
}

impl Bounds {
    pub fn new(root: Position) -> Self {
        Self([root.side(), !root.side()].map(|attacker| Graph::new(root, attacker)))
    }

    /// Keeps a finding for one graph. In a game without draws, it answers the other's question too.
    pub fn learn(&mut self, graph: usize, position: Position, finding: Finding) {
        self.0[graph].learn(position, finding);
        if is_drawless(&position) {
            let verdict = match finding.verdict {
                Verdict::Won => Verdict::Held,
                Verdict::Held => Verdict::Won,
                Verdict::Open(score) => Verdict::Open(-score),
            };
            self.0[1 - graph].learn(position, Finding { verdict, ..finding });
        }
    }

    /// `is_repeated` tells whether the game so far makes a position a draw.
    pub fn outlook(&mut self, is_repeated: &dyn Fn(&Position) -> bool) -> Outlook {
        let mut outlines: Vec<_> =
            self.0.iter_mut().map(|graph| graph.outline(is_repeated)).enumerate().collect();
        let winner = outlines
            .iter()
            .filter(|it| it.1.is_won)
            .min_by_key(|it| !it.1.jobs.is_empty())
            .map(|it| it.0);
        outlines.retain(|it| winner.is_none_or(|winner| it.0 == winner));
        Outlook {
            expected: winner.map_or(Wdl::Draw, |winner| [Wdl::Win, Wdl::Loss][winner]),
            outlines,
        }
    }
}

pub(crate) fn is_drawless(position: &Position) -> bool {
    position.variant().draughts().is_some_and(|spec| spec.is_drawless())
}

impl Outlook {
    /// Each with its graph's place. There are none once the result is proven.
    pub fn jobs(&self) -> impl Iterator<Item = (usize, Position)> {
        self.outlines
            .iter()
            .flat_map(|(graph, outline)| outline.jobs.iter().map(|&job| (*graph, job)))
    }
}

/// Searches for whether `attacker` can force a win, for about so many nodes. Gives the best line, and
/// whether every move has been looked at.
pub(super) fn attack(
    task: &Task,
    tree: &mut dyn Subtrees,
    position: &Position,
    attacker: Side,
    nodes: u64,
) -> (Line, bool) {
    tree.set_root(position);
    let found = match is_drawless(position) {
        true => by_proof_numbers(tree, position, nodes),
        false => by_iterations(task, tree, position, attacker, nodes),
    };
    tree.control().set_allowance(None);
    tree.set_root(&task.root);
    found
}

fn by_proof_numbers(tree: &mut dyn Subtrees, position: &Position, nodes: u64) -> (Line, bool) {
    tree.control().end_grace();
    tree.control().set_allowance(Some(nodes));
    let found = tree.find_winner();
    let (mv, value) = found.unwrap_or_else(|| (position.legal_moves()[0], tree.static_eval()));
    let line = Line::estimate(vec![mv], value);
    (Line { proven: line.score.plies_to_end().is_some(), ..line }, found.is_some())
}

fn by_iterations(
    task: &Task,
    tree: &mut dyn Subtrees,
    position: &Position,
    attacker: Side,
    nodes: u64,
) -> (Line, bool) {
    let mut search =
        Deepening::new(task, tree, &position.legal_moves(), 1, Probing::Proving(attacker));
    let has_begun = search.step(tree, &mut |_, _| {});
    tree.control().end_grace();
    tree.control().set_allowance(Some(nodes));
    while has_begun && !search.results()[0].is_forced_end() && search.step(tree, &mut |_, _| {}) {}
    (search.results()[0].clone(), has_begun)
}

impl Finding {
    /// That of the best line of a search with [`Probing::Proving`].
    pub fn of(line: &Line, mover_attacks: bool) -> Self {
        let score = if mover_attacks { line.score.0 } else { -line.score.0 };
        let verdict = match line.is_forced_end() {
            true if score > 0 => Verdict::Won,
            true => Verdict::Held,
            false => Verdict::Open(score),
        };
        Self { verdict, best: line.moves.first().copied() }
    }
}
