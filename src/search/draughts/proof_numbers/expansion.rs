//! Lists the children of a node, each with the numbers that can be had without a search.

use super::{Numbers, Solver};
use crate::cpu::Cpu;
use crate::game::draughts::{Board, Move, Ruleset};
use crate::game::{Game, Key};
use crate::search::confidence::Confidence;
use crate::search::node::Node;
use crate::search::strategy::Moves;
use crate::tablebase::Wdl;

/// Keeps the numbers of a position apart from its values in the table.
const NUMBERS: u64 = u64::MAX;

/// Where a move leads, after any captures that leave no choice.
#[derive(Clone, Copy)]
pub(super) struct Child<V: Ruleset> {
    pub mv: Move<V::Bits>,
    pub board: Board<V>,
    /// For the side that makes the move.
    pub numbers: Numbers,
    /// The other side is to move on `board`.
    pub is_turned: bool,
    source: Source,
}

/// Where the numbers of a child are to come from.
#[derive(Clone, Copy)]
enum Source {
    Known,
    Table(Key),
    Databases,
    /// Those of its own children, since it has a choice of captures.
    Captures,
    Forecast,
}

#[inline(always)]
pub(super) fn key<V: Ruleset>(board: &Board<V>) -> Key {
    board.key().with(NUMBERS)
}

impl<V: Ruleset, C: Cpu> Solver<'_, '_, V, C> {
    /// Appends the children of `board`, or only one that is won. `None` if the search has stopped.
    pub(super) fn expand(&mut self, board: &Board<V>) -> Option<()> {
        self.tree.cpu.run(
            #[inline(always)]
            || {
                let (first, start) = (self.children.len(), self.tree.moves.len());
                let listed = self.list(board);
                self.tree.moves.truncate(start);
                listed?;
                self.fill_in(first)
            },
        )
    }

    #[inline(always)]
    fn list(&mut self, board: &Board<V>) -> Option<()> {
        let first = self.children.len();
        for index in self.generate(board)? {
            let child = self.follow(board, self.tree.moves[index])?;
            self.children.push(child);
            if self.keeps_only(first, self.children.len() - 1) {
                break;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn generate(&mut self, board: &Board<V>) -> Option<Moves> {
        let confidence = Confidence::EXHAUSTIVE;
        self.tree.generate(board, Node { alpha: 0, beta: 1, depth: 0, ply: 0, confidence })
    }

    #[inline(always)]
    fn follow(&mut self, parent: &Board<V>, mv: Move<V::Bits>) -> Option<Child<V>> {
        let (mut board, mut numbers) = (parent.play(self.tree.cpu, mv), Numbers::LOST);
        let source = loop {
            self.tree.control.visit();
            if board.is_decided() {
                break Source::Known;
            } else if board.can_capture() {
                let captures = self.generate(&board)?;
                if captures.len() > 1 {
                    break Source::Captures;
                }
                board = board.play(self.tree.cpu, self.tree.moves[captures.start]);
            } else if board.can_crown() {
                numbers = Numbers::WON;
                break Source::Known;
            } else if !board.has_quiet_move() {
                break Source::Known;
            } else if self.tree.prober.is_some_and(|prober| prober.may_cover(&board)) {
                break Source::Databases;
            } else {
                let key = key(&board);
                self.tree.table.prefetch(key);
                break Source::Table(key);
            }
        };
        let is_turned = board.side != parent.side;
        let numbers = match source {
            Source::Known => numbers.turned(is_turned),
            _ => Numbers::UNLIMITED,
        };
        Some(Child { mv, board, numbers, is_turned, source })
    }

    /// Turns to the cheapest sources first, since one won child makes the others needless.
    #[inline(always)]
    fn fill_in(&mut self, first: usize) -> Option<()> {
        let (children, table) = (first..self.children.len(), self.tree.table);
        let stored = |key| table.probe_numbers(key).map(Numbers::unpack);
        for index in children.clone() {
            let Child { board, source, .. } = &self.children[index];
            let found = match *source {
                Source::Table(key) => stored(key),
                Source::Databases => match self.tree.prober.and_then(|it| it.result(board)) {
                    Some(Wdl::Win) => Some(Numbers::WON),
                    Some(Wdl::Loss) => Some(Numbers::LOST),
                    Some(Wdl::Draw) | None => stored(key(board)),
                },
                _ => continue,
            };
            match found {
                Some(numbers) if self.set(first, index, numbers) => return Some(()),
                Some(_) => {}
                None => self.children[index].source = Source::Forecast,
            }
        }
        for index in children.clone() {
            if let Child { board, source: Source::Captures, .. } = self.children[index] {
                let numbers = self.expand(&board).map(|()| self.combine(children.end));
                self.children.truncate(children.end);
                if self.set(first, index, numbers?) {
                    return Some(());
                }
            }
        }
        for child in &mut self.children[children] {
            if let Source::Forecast = child.source {
                let memory = &mut *self.tree.memory;
                let value = memory.evaluations.of(self.tree.eval, &child.board);
                child.numbers =
                    memory.forecast.numbers(&child.board, value).turned(child.is_turned);
            }
        }
        Some(())
    }

    /// Gives a child the numbers of its board, and tells whether it is won.
    #[inline(always)]
    fn set(&mut self, first: usize, index: usize, numbers: Numbers) -> bool {
        let child = &mut self.children[index];
        child.numbers = numbers.turned(child.is_turned);
        self.keeps_only(first, index)
    }

    /// If a child is won, drops its siblings.
    #[inline(always)]
    fn keeps_only(&mut self, first: usize, index: usize) -> bool {
        let is_won = self.children[index].numbers.is_won();
        if is_won {
            self.children.swap(first, index);
            self.children.truncate(first + 1);
        }
        is_won
    }
}
