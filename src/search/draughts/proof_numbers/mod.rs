//! Depth-first proof-number search (df-pn), for the variants in which no game is drawn.
//!
//! Every move there advances a man or takes one, so no position repeats, and a result holds however its
//! position was reached. Unlike alpha-beta, it looks for the win with the smallest proof, at any depth.

mod expansion;
mod forecast;
mod numbers;

use expansion::{Child, key};
pub(super) use forecast::Forecast;
use numbers::Numbers;

use crate::cpu::Cpu;
use crate::eval::Value;
use crate::game::draughts::{Board, Move, Ruleset};
use crate::search::tree::Tree;

/// A child is left once its proof number is so many times that of its nearest rival.
const SLACK: f32 = 1.3;
/// Either of its numbers may always grow by this factor, which rounding cannot swallow.
const LEAST_GROWTH: f32 = 1.1;
/// Threads share out the moves of a node whose disproof number is above this.
const SHARED_WORK: f32 = 1000.0;
/// To see what the others have found, a thread goes back to the root after so many nodes, and one more
/// for each so many that it has searched.
const RESTART_NODES: u64 = 1 << 14;
const RESTART_DIVISOR: u64 = 1 << 14;

/// Searches until it is settled who wins, or the search is stopped. Gives the most promising move and
/// the value of the root, unless there was no time to look at all moves.
pub(super) fn search<V: Ruleset, C: Cpu>(
    tree: &mut Tree<Board<V>, C>,
    root: &Board<V>,
) -> Option<(Move<V::Bits>, Value)> {
    tree.memory.forecast.prepare(root.spec());
    let (mut solver, mut last) = (Solver { tree, children: Vec::new(), restart: u64::MAX }, None);
    while !solver.tree.control.stopped {
        if solver.tree.team.size() > 1 {
            let nodes = solver.tree.control.nodes;
            solver.restart = nodes + RESTART_NODES + nodes / RESTART_DIVISOR;
        }
        last = solver.search(root, Numbers::UNLIMITED).or(last);
        if last.is_some_and(|(_, numbers)| numbers.is_settled()) {
            break;
        }
    }
    let (mv, numbers) = last?;
    log::debug!("{numbers:?} after {} nodes of this thread", tree.control.nodes);
    Some((mv, numbers.value()))
}

struct Solver<'t, 'a, V: Ruleset, C> {
    tree: &'t mut Tree<'a, Board<V>, C>,
    /// Those of every node on the current path, one list after the other.
    children: Vec<Child<V>>,
    /// The count of nodes at which it goes back to the root.
    restart: u64,
}

impl<V: Ruleset, C: Cpu> Solver<'_, '_, V, C> {
    /// Works on a position that has a move, until one of its numbers reaches its threshold.
    fn search(
        &mut self,
        board: &Board<V>,
        thresholds: Numbers,
    ) -> Option<(Move<V::Bits>, Numbers)> {
        self.tree.cpu.run(
            #[inline(always)]
            || {
                let (first, start) = (self.children.len(), self.tree.control.nodes);
                let found = self.expand(board).map(|()| self.search_children(first, thresholds));
                self.children.truncate(first);
                if let Some((_, numbers)) = found.filter(|_| !board.can_capture()) {
                    let (nodes, tree) = (self.tree.control.nodes - start, &mut *self.tree);
                    tree.table.store_numbers(key(board), numbers.pack(), nodes);
                    let value = tree.memory.evaluations.of(tree.eval, board);
                    tree.memory.forecast.learn(board, value, numbers, nodes);
                }
                found
            },
        )
    }

    #[inline(always)]
    fn search_children(&mut self, first: usize, thresholds: Numbers) -> (Move<V::Bits>, Numbers) {
        loop {
            let (numbers, control) = (self.combine(first), &self.tree.control);
            let (best, rival) = self.select(first, |_| true).unwrap_or((first, f32::INFINITY));
            if numbers.reaches(thresholds) || control.stopped || control.nodes >= self.restart {
                return (self.children[best].mv, numbers);
            }
            // Every move of a lost position has to be refuted, so no thread's work on one is wasted.
            let team = self.tree.team;
            let is_shared =
                team.size() > 1 && (SHARED_WORK..numbers.proof).contains(&numbers.disproof);
            let is_free = |child: &Child<V>| !team.is_marked(key(&child.board));
            let (index, proof) = match is_shared.then(|| self.select(first, is_free)).flatten() {
                Some((free, rival)) if free != best => (free, SLACK * rival),
                _ => (best, thresholds.proof.min(SLACK * rival)),
            };

            let Child { board: next, numbers: own, is_turned, .. } = self.children[index];
            let disproof = thresholds.disproof - numbers.disproof + own.disproof;
            let allowed = Numbers {
                proof: proof.max(LEAST_GROWTH * own.proof),
                disproof: disproof.max(LEAST_GROWTH * own.disproof),
            };
            let mark = is_shared.then(|| key(&next));
            mark.inspect(|&key| team.mark(key));
            if let Some((_, found)) = self.search(&next, allowed.turned(is_turned)) {
                self.children[index].numbers = found.turned(is_turned);
            }
            mark.inspect(|&key| team.unmark(key));
        }
    }

    /// The numbers of the node whose children start at `first`.
    #[inline(always)]
    fn combine(&self, first: usize) -> Numbers {
        Numbers::of_choice(self.children[first..].iter().map(|child| child.numbers))
    }

    /// The candidate with the least proof number, and the least of the others' numbers. `None` if all
    /// are lost.
    #[inline(always)]
    fn select(
        &self,
        first: usize,
        is_candidate: impl Fn(&Child<V>) -> bool,
    ) -> Option<(usize, f32)> {
        let (mut best, mut least, mut rival) = (first, f32::INFINITY, f32::INFINITY);
        for (index, child) in self.children.iter().enumerate().skip(first) {
            let proof = if is_candidate(child) { child.numbers.proof } else { f32::INFINITY };
            if proof < least {
                (best, least, rival) = (index, proof, least);
            } else {
                rival = rival.min(proof);
            }
        }
        least.is_finite().then_some((best, rival))
    }
}
