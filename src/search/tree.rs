//! Principal variation search below the root.

use super::confidence::Confidence;
use super::control::Control;
use super::draughts::DraughtsMemory;
use super::endings::Endings;
use super::othello::OthelloMemory;
use super::report::{DISTANT_WIN, INFINITY, WIN};
use super::strategy::{Moves, Strategy};
use super::table::{Entry, Table};
use super::team::Team;
use super::{Goal, Limits, Options};
use crate::cpu::Cpu;
use crate::eval::{Evaluator, Value};
use crate::game::{Duplicates, Key, Move, Position};

/// No line is followed further than this.
pub(super) const MAX_PLY: usize = 250;

/// Moves that were put off have priorities from here down.
const DEFERRED: i32 = i32::MIN / 2;

/// One search, as all its threads see it.
pub(super) struct Task<'a> {
    /// The game so far, as far back as it could be repeated. The last is the root.
    pub positions: &'a [Position],
    pub options: &'a Options,
    pub limits: &'a Limits,
    pub eval: Evaluator<'a>,
    pub endings: Option<&'a Endings<'a>>,
    pub table: &'a Table,
    pub team: &'a Team,
}

impl Task<'_> {
    pub fn root(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }
}

/// What one thread keeps from search to search. Each part is allocated when first used.
#[derive(Default)]
pub(super) struct Memory {
    pub draughts: DraughtsMemory,
    pub othello: OthelloMemory,
}

/// The question put to one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    pub ply: usize,
    pub confidence: Confidence,
}

impl Node {
    /// Whether the exact value is wanted, and the line that leads to it.
    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same question after a move.
    #[inline(always)]
    pub fn child(self, depth: i32) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, ..self }
    }

    /// Asks only whether the value is above `alpha`.
    #[inline(always)]
    pub fn scout(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }
}

/// A [`Tree`] as the root sees it, whatever its game.
pub(super) trait Subtrees<'a> {
    fn control(&mut self) -> &mut Control<'a>;
    /// See [`Strategy::horizon`].
    fn horizon(&self) -> Option<i32>;
    fn static_value(&self) -> Value;
    /// The value of a root that has no legal move.
    fn final_value(&self) -> Value;
    /// The value of a root move. Unless it is the `first`, it is expected to fail low.
    fn search_move(&mut self, mv: Move, root: Node, first: bool) -> Value;
    /// The line that followed the move searched last, if its value was inside the window.
    fn continuation(&self) -> Vec<Move>;
}

/// The state of one thread's search.
pub(super) struct Tree<'a, G: Strategy, C> {
    pub cpu: C,
    pub eval: Evaluator<'a>,
    pub endings: Option<&'a Endings<'a>>,
    /// See [`Goal::Minimax`].
    pub minimax: bool,
    /// That of the current iteration.
    pub root_depth: i32,
    pub table: &'a Table,
    pub control: Control<'a>,
    pub memory: &'a mut Memory,
    /// The moves of every node on the current path, one list after the other.
    pub moves: Vec<G::Move>,
    /// Runs beside `moves`.
    pub priorities: Vec<i32>,
    team: &'a Team,
    /// The game up to the root, then the position at each ply of the current path.
    path: Vec<G>,
    root_index: usize,
    /// The best line from each ply.
    lines: Vec<Vec<G::Move>>,
    /// The nodes of the current path that another thread may be searching too.
    shared: Vec<(G, Key, Node)>,
    /// One of `shared` that another thread has settled, and its value. The search unwinds to it.
    settled: Option<(usize, Value)>,
}

impl<'a, G: Strategy, C: Cpu> Subtrees<'a> for Tree<'a, G, C> {
    fn control(&mut self) -> &mut Control<'a> {
        &mut self.control
    }

    fn horizon(&self) -> Option<i32> {
        self.path[self.root_index].horizon().filter(|_| !self.minimax)
    }

    fn static_value(&self) -> Value {
        self.path[self.root_index].static_value(self.eval)
    }

    fn final_value(&self) -> Value {
        self.path[self.root_index].final_value(self, 0)
    }

    fn search_move(&mut self, mv: Move, root: Node, first: bool) -> Value {
        let mv = G::unpack_move(mv);
        self.root_depth = root.depth;
        let next = self.path[self.root_index].play(self.cpu, mv);
        let depth = root.depth - G::cost(self, mv, usize::MAX);
        self.search_child(&next, root, depth, (!first).then_some(0))
    }

    fn continuation(&self) -> Vec<Move> {
        self.lines[1].iter().copied().map(G::pack_move).collect()
    }
}

impl<'a, G: Strategy, C: Cpu> Tree<'a, G, C> {
    pub fn new(cpu: C, task: &Task<'a>, memory: &'a mut Memory, control: Control<'a>) -> Self {
        let mut path: Vec<G> = task.positions.iter().map(G::unpack).collect();
        let root_index = path.len() - 1;
        path.resize(path.len() + MAX_PLY, path[root_index]);
        Self {
            cpu,
            eval: task.eval,
            endings: task.endings,
            minimax: task.limits.goal == Goal::Minimax,
            root_depth: 0,
            table: task.table,
            control,
            memory,
            moves: Vec::with_capacity(1024),
            priorities: Vec::with_capacity(1024),
            team: task.team,
            path,
            root_index,
            lines: vec![Vec::new(); MAX_PLY + 1],
            shared: Vec::new(),
            settled: None,
        }
    }

    /// The value of `board`: exact if it is inside the window, and otherwise a bound.
    #[inline(always)]
    pub fn search(&mut self, board: &G, node: Node) -> Value {
        // Handed over whole, the node would be loaded in wider pieces than it was stored in, which
        // stalls the processor.
        let Node { alpha, beta, depth, ply, confidence } = node;
        self.cpu.run(
            #[inline(always)]
            move || self.visit(board, Node { alpha, beta, depth, ply, confidence }),
        )
    }

    #[inline(always)]
    fn visit(&mut self, board: &G, mut node: Node) -> Value {
        if self.control.visit() || self.is_draw(board, node.ply) {
            return 0;
        }
        if let Some(horizon) = board.horizon().filter(|_| !self.minimax) {
            node.depth = node.depth.min(horizon);
        }
        if let Some(value) = board.shortcut(self, node) {
            return value;
        }

        let key = board.key();
        let entry = self.table.probe(key);
        if let Some(value) = entry.and_then(|entry| self.cutoff(board, entry, node)) {
            return value;
        }

        let start = self.moves.len();
        board.generate(self.cpu, Duplicates::Merge, &mut self.moves);
        let moves = start..self.moves.len();
        let value = if moves.is_empty() {
            board.final_value(self, node.ply)
        } else if !node.is_open()
            && let Some(value) = board.prune(self, node, moves.clone())
        {
            value
        } else {
            let sharing = self.team.size() > 1 && board.is_worth_sharing(node);
            if sharing {
                self.shared.push((*board, key, node));
            }
            let value = self.search_moves(board, key, node, moves, entry, sharing);
            if sharing { self.leave_shared(value) } else { value }
        };
        self.moves.truncate(start);
        value
    }

    /// Searches `moves`, starting with the one that the table suggests, and stores the result.
    #[inline(always)]
    fn search_moves(
        &mut self,
        board: &G,
        key: Key,
        mut node: Node,
        moves: Moves,
        entry: Option<Entry>,
        sharing: bool,
    ) -> Value {
        let (asked, hint) = (node, entry.map_or(0, |entry| entry.best));
        let hinted = self.moves[moves.clone()].iter().position(|&mv| G::move_code(mv) == hint);
        self.moves.swap(moves.start, moves.start + hinted.unwrap_or(0));
        // The hinted move often refutes the node, so the others are ranked only once it has not.
        let ranked = moves.start + usize::from(hinted.is_some());
        let mut extension = match entry.filter(|_| hinted.is_some()) {
            Some(entry) => board.extension(self, node, moves.clone(), entry),
            None => 0,
        };

        let (mut best, mut best_code) = (-INFINITY, 0);
        for index in moves.clone() {
            let (earlier, rest) = (index - moves.start, index..moves.end);
            if index >= ranked && rest.len() > 1 {
                if index == ranked {
                    self.priorities.resize(self.priorities.len().max(moves.end), 0);
                    board.prioritize(self, node, rest.clone());
                }
                self.select(rest.clone());
                if sharing && earlier > 0 {
                    self.select_unmarked(board, rest);
                }
            }
            if sharing && earlier > 0 {
                self.look_for_settled();
            }
            let mv = self.moves[index];
            let next = board.play(self.cpu, mv);
            let depth =
                node.depth - G::cost(self, mv, moves.len()) + std::mem::take(&mut extension);
            let reduction = match earlier {
                0 => None,
                _ => Some(board.reduction(self, node, mv, earlier)),
            };

            let mark = (sharing && earlier > 0).then(|| next.key());
            mark.inspect(|&key| self.team.mark(key));
            let value = self.search_child(&next, node, depth, reduction);
            mark.inspect(|&key| self.team.unmark(key));
            if self.control.stopped {
                return 0;
            }

            best = best.max(value);
            if value > node.alpha {
                best_code = G::move_code(mv);
                if value >= node.beta {
                    board.learn(self, node, moves.start..index + 1);
                    break;
                }
                node.alpha = value;
                self.extend_line(node.ply, mv);
            }
        }
        self.table.store(key, to_table(asked, best, best_code));
        best
    }

    /// Starts to unwind if another thread has made the work on the current path needless.
    fn look_for_settled(&mut self) {
        if self.control.stopped {
            return;
        }
        self.settled = self.shared.iter().enumerate().find_map(|(index, (board, key, node))| {
            Some((index, self.cutoff(board, self.table.probe(*key)?, *node)?))
        });
        self.control.set_unwinding(self.settled.is_some());
    }

    /// The value of the last of the shared nodes, whose own search has given `value`.
    fn leave_shared(&mut self, value: Value) -> Value {
        self.shared.pop();
        let Some((_, value)) = self.settled.take_if(|(index, _)| *index == self.shared.len())
        else {
            return value;
        };
        self.control.set_unwinding(false);
        value
    }

    /// The value of a move for the side that made it. With a `reduction`, the move is expected to
    /// fail low, and is searched in full only after cheaper searches have said otherwise.
    #[inline(always)]
    fn search_child(&mut self, next: &G, node: Node, depth: i32, reduction: Option<i32>) -> Value {
        self.lines[node.ply + 1].clear();
        if let Some(reduction) = reduction {
            if reduction > 0 {
                let value = -self.search(next, node.scout().child(depth - reduction));
                if value <= node.alpha {
                    return value;
                }
            }
            let value = -self.search(next, node.scout().child(depth));
            if value <= node.alpha || value >= node.beta {
                return value;
            }
            self.lines[node.ply + 1].clear();
        }
        -self.search(next, node.child(depth))
    }

    /// The value with which a table entry settles a node. Open nodes are always searched, which
    /// keeps their lines whole.
    #[inline(always)]
    pub fn cutoff(&self, board: &G, entry: Entry, node: Node) -> Option<Value> {
        let too_deep = self.minimax && entry.depth() > node.depth;
        if node.is_open() || !entry.covers(node) || too_deep {
            return None;
        }
        let (lower, upper) = entry.bounds();
        let (stored, value) = match (from_table(lower, node.ply), from_table(upper, node.ply)) {
            (value, _) if value >= node.beta => (lower, value),
            (_, value) if value <= node.alpha => (upper, value),
            _ => return None,
        };
        // A win that was found with more moves in hand may come too late now.
        let too_late =
            stored.abs() >= DISTANT_WIN && WIN.abs_diff(stored.abs()) > board.plies_until_draw();
        (!too_late).then_some(value)
    }

    /// Records `board` on the path, and tells whether a rule draws it.
    ///
    /// One repetition is enough inside the search, since what was best once is best again. A
    /// position from before the root has to have occurred twice, as the rules demand.
    #[inline(always)]
    fn is_draw(&mut self, board: &G, ply: usize) -> bool {
        if !board.may_be_drawn() {
            return false;
        }
        let index = self.root_index + ply;
        self.path[index] = *board;
        let mut seen_before_root = false;
        let mut distance = 4;
        while distance <= board.reversible_plies().min(index) {
            if board.repeats(&self.path[index - distance])
                && (distance <= ply || std::mem::replace(&mut seen_before_root, true))
            {
                return true;
            }
            distance += 2;
        }
        board.draw().is_some() && self.has_move(board)
    }

    #[cold]
    fn has_move(&mut self, board: &G) -> bool {
        board.count_moves(crate::cpu::Portable, Duplicates::Merge, &mut self.moves) > 0
    }

    /// Brings the move of the highest priority to the front of `moves`.
    #[inline(always)]
    fn select(&mut self, moves: Moves) {
        let priorities = &mut self.priorities[moves.clone()];
        let (mut best, mut highest) = (0, priorities[0]);
        for (index, &priority) in priorities.iter().enumerate().skip(1) {
            if priority > highest {
                (best, highest) = (index, priority);
            }
        }
        priorities.swap(0, best);
        self.moves.swap(moves.start, moves.start + best);
    }

    /// Puts off each leading move that another thread is searching, but none twice.
    #[inline(always)]
    fn select_unmarked(&mut self, board: &G, moves: Moves) {
        let first = moves.start;
        while self.priorities[first] > DEFERRED
            && self.team.is_marked(board.play(self.cpu, self.moves[first]).key())
        {
            let lowest = self.priorities[moves.clone()].iter().fold(DEFERRED, |a, &b| a.min(b));
            self.priorities[first] = lowest - 1;
            self.select(moves.clone());
        }
    }

    /// The line from `ply` is now `mv` and the line of its child.
    pub fn extend_line(&mut self, ply: usize, mv: G::Move) {
        if let [line, continuation, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.append(continuation);
        }
    }
}

/// In the table, a win is counted from its own position and not from the root.
#[inline(always)]
fn to_table(node: Node, value: Value, best: u16) -> Entry {
    let shift = if value.abs() >= DISTANT_WIN { value.signum() * node.ply as Value } else { 0 };
    let node = Node { alpha: node.alpha + shift, beta: node.beta + shift, ..node };
    Entry::new(node, value + shift, best)
}

#[inline(always)]
fn from_table(stored: Value, ply: usize) -> Value {
    if (DISTANT_WIN..=WIN).contains(&stored.abs()) {
        stored - stored.signum() * ply as Value
    } else {
        stored
    }
}
