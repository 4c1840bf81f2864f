//! The draughts side of the search: quiescence, history ordering and selectivity.

mod evaluations;
mod history;
mod proof_numbers;
mod quiescence;
mod selectivity;

use evaluations::Evaluations;
use history::CutoffHistory;
use proof_numbers::Forecast;

use super::node::Node;
use super::report::WIN;
use super::strategy::{Moves, Strategy};
use super::table::TtEntry;
use super::tablebases::{Probing, ValueRange, held};
use super::tree::{MAX_PLY, Tree};
use super::tunable::tunable;
use crate::cpu::{Cpu, Portable};
use crate::eval::draughts::{Accumulator, evaluate};
use crate::eval::{Evaluator, Value};
use crate::game::draughts::{Board, Ruleset};
use crate::game::{Bits, Game, Key, Reason};

tunable! {
    /// A cut-off adds to the history of its move by the depth, up to a limit.
    bonus_per_ply = 350, step 150;
    largest_bonus = 3000, step 1000;
}

/// Up to this depth, a choice of captures is quicker searched than looked up.
const UNSTORED_DEPTH: i32 = 2;

/// What one thread keeps from search to search.
#[derive(Default)]
pub(super) struct DraughtsMemory {
    history: CutoffHistory,
    /// The memory is dropped when the weights change, so it is always of those in play.
    evaluations: Evaluations,
    forecast: Forecast,
}

/// Searches the captures of a null-window node without the table, if there is only one or the
/// horizon is near.
#[inline(always)]
fn few_captures<V: Ruleset, C: Cpu>(
    tree: &mut Tree<Board<V>, C>,
    board: &Board<V>,
    node: Node,
) -> Option<Value> {
    let moves = tree.generate(board, node)?;
    let (start, mut best) = (moves.start, None);
    if moves.len() == 1 || node.depth <= UNSTORED_DEPTH {
        let child = node.child(node.depth - i32::from(moves.len() > 1));
        for index in moves {
            best = best.max(Some(-tree.search(&board.play(tree.cpu, tree.moves[index]), child)));
            if best >= Some(node.beta) {
                break;
            }
        }
    }
    tree.moves.truncate(start);
    best
}

impl<V: Ruleset> Strategy for Board<V> {
    type Memory = DraughtsMemory;

    #[inline(always)]
    fn is_worth_sharing(&self, node: Node) -> bool {
        node.depth >= 5
    }

    #[inline(always)]
    fn move_code(mv: Self::Move) -> u16 {
        1 << 15 | u16::from(mv.from) << 7 | u16::from(mv.to)
    }

    #[inline(always)]
    fn may_be_drawn(&self) -> bool {
        self.kings.any()
            || self.rules().moves.includes_sideways()
            || self.spec().draws.one_piece_each
    }

    /// A value is stored apart for each thing that it depends on beside the position.
    #[inline(always)]
    fn table_key<C: Cpu>(&self, tree: &Tree<Self, C>, node: Node) -> Key {
        let mut setting = tree.probing.code();
        if node.is_exhaustive() {
            // Its bounds are facts, which a count that runs out within its depth would falsify.
            let may_run_out = self.king_plies_left() <= node.depth as u32;
            setting |= if may_run_out { 2 + self.reversible_plies() as u64 } else { 1 } << 8;
        }
        if self.reversible_plies() >= node.ply {
            setting ^= tree.repetitions.digest;
        }
        if setting == 0 { self.key() } else { self.key().with(setting) }
    }

    fn find_winner<C: Cpu>(&self, tree: &mut Tree<Self, C>) -> Option<(Self::Move, Value)> {
        // The built-in variants that have draws are compiled without it.
        self.spec().is_drawless().then(|| proof_numbers::search(tree, self))?
    }

    fn static_eval(&self, eval: Evaluator) -> Value {
        evaluate(Portable, eval, &mut Accumulator::default(), self)
    }

    #[inline(always)]
    fn final_value<C: Cpu>(&self, _: &Tree<Self, C>, ply: usize) -> Value {
        let value = WIN - ply as Value;
        if self.final_outcome().winner == Some(self.side) { value } else { -value }
    }

    /// Only the counts of the endings are part of the key, so no other draw may be stored as a fact.
    #[inline(always)]
    fn drawn_value<C: Cpu>(&self, tree: &Tree<Self, C>, ply: usize) -> Value {
        match tree.probing {
            Probing::Proving(attacker) if self.draw() == Some(Reason::Ending) => {
                held(self.side == attacker, ply)
            }
            _ => 0,
        }
    }

    #[inline(always)]
    fn shortcut<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node) -> Option<Value> {
        // No line from here can beat a win that is already nearer.
        let soonest = WIN - node.ply as Value - 1;
        if node.alpha.max(-node.beta) >= soonest {
            return Some(match self.has_move() {
                true => soonest * node.beta.signum(),
                false => self.final_value(tree, node.ply),
            });
        }
        let known = tree.prober.and_then(|prober| prober.probe(self, node, tree.probing));
        if let Some(value) = known.and_then(|known| known.settles(node)) {
            return Some(value);
        }
        if node.depth <= 0 || node.ply >= MAX_PLY {
            let value = quiescence::search(tree, self, node);
            return Some(known.map_or(value, |known| ValueRange::clamp(known, value)));
        }
        match () {
            () if node.is_pv() || self.is_decided() => None,
            () if self.can_capture() => few_captures(tree, self, node),
            () => selectivity::futility_cutoff(tree, self, node),
        }
    }

    #[inline(always)]
    fn prune<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node, _: Moves) -> Option<Value> {
        selectivity::probcut(tree, self, node)
    }

    #[inline(always)]
    fn score_moves<C: Cpu>(&self, tree: &mut Tree<Self, C>, _: Node, moves: Moves) {
        for (mv, priority) in tree.moves[moves.clone()].iter().zip(&mut tree.priorities[moves]) {
            let gain = mv.captured.count() as i32 + i32::from(mv.crowns);
            *priority = tree.memory.history.get(self, mv) + gain * history::LIMIT;
        }
    }

    /// A forced capture is free, so that combinations are seen to their end.
    #[inline(always)]
    fn cost(mv: Self::Move, choices: usize) -> i32 {
        i32::from(choices > 1 || mv.captured.none())
    }

    #[inline(always)]
    fn extension<C: Cpu>(
        &self,
        tree: &mut Tree<Self, C>,
        node: Node,
        moves: Moves,
        entry: TtEntry,
    ) -> i32 {
        selectivity::is_singular(tree, self, node, moves, entry).into()
    }

    #[inline(always)]
    fn reduction<C: Cpu>(
        &self,
        tree: &Tree<Self, C>,
        node: Node,
        mv: Self::Move,
        earlier: usize,
    ) -> i32 {
        selectivity::reduction(tree, self, node, mv, earlier)
    }

    #[inline(always)]
    fn update_history<C: Cpu>(&self, tree: &mut Tree<Self, C>, node: Node, tried: Moves) {
        let Some((best, others)) = tree.moves[tried].split_last() else { return };
        if best.captured.none() {
            let bonus = (node.depth * bonus_per_ply()).min(largest_bonus());
            tree.memory.history.add(self, best, bonus);
            for mv in others {
                tree.memory.history.add(self, mv, -bonus);
            }
        }
    }
}
