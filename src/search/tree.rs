//! Principal variation search below the root.

use super::control::Control;
use super::node::Node;
use super::repetition::Repetitions;
use super::report::{DECISIVE, DISTANT_WIN, INFINITY, WIN};
use super::skill::Handicap;
use super::strategy::{Moves, Strategy};
use super::table::{TranspositionTable, TtEntry};
use super::tablebases::{Prober, Probing};
use super::team::Team;
use super::{Limits, MAX_DEPTH, Options};
use crate::cpu::Cpu;
use crate::eval::{Evaluator, Value};
use crate::game::{Duplicates, Key, Listing, Move, Position};

/// No line is followed further than this.
pub(super) const MAX_PLY: usize = 250;

/// Moves that are deferred, because another thread is in them, have priorities from here down.
const DEFERRED: i32 = i32::MIN / 2;

/// One search, as all its threads see it.
pub(super) struct Task<'a> {
    pub root: Position,
    /// The root as it was given, which may have other move counts.
    pub reported: Position,
    pub repetitions: &'a Repetitions,
    /// A win that takes more plies comes after the end of the game.
    pub plies_left: u32,
    pub options: &'a Options,
    pub limits: &'a Limits,
    pub eval: Evaluator<'a>,
    pub prober: Option<&'a Prober<'a>>,
    pub table: &'a TranspositionTable,
    pub team: &'a Team,
}

impl Task<'_> {
    /// The legal moves that the limits name, or all if they name none.
    pub fn root_moves(&self) -> Vec<Move> {
        let mut moves = self.root.legal_moves();
        if moves.iter().any(|mv| self.limits.moves.contains(mv)) {
            moves.retain(|mv| self.limits.moves.contains(mv));
        }
        moves
    }

    /// How many of so many root moves, at least one, get a line in the report.
    pub fn lines_shown(&self, moves: usize) -> usize {
        self.limits.multi_pv.unwrap_or(self.options.multi_pv).clamp(1, moves)
    }

    /// The depth of the last iteration.
    pub fn deepest(&self) -> u8 {
        let handicap = Handicap::new(self.options, self.limits);
        self.limits.depth.unwrap_or(MAX_DEPTH).min(handicap.map_or(MAX_DEPTH, Handicap::depth))
    }
}

/// A [`Tree`] as the root sees it, whatever its game.
pub(super) trait Subtrees<'a> {
    fn control(&mut self) -> &mut Control<'a>;
    /// See [`Strategy::solve_depth`].
    fn solve_depth(&self) -> Option<i32>;
    fn set_probing(&mut self, probing: Probing);
    /// Has the moves that follow searched from a position to which the root of the task leads.
    fn set_root(&mut self, position: &Position);
    fn static_eval(&self) -> Value;
    /// The value of a root that has no legal move.
    fn final_value(&self) -> Value;
    /// The value of a root move. Unless it is the `first`, it is expected to fail low.
    fn search_move(&mut self, mv: Move, root: Node, first: bool) -> Value;
    /// See [`Strategy::find_winner`].
    fn find_winner(&mut self) -> Option<(Move, Value)>;
    /// The line that followed the move searched last, if its value was inside the window.
    fn continuation(&self) -> Vec<Move>;
}

/// The state of one thread's search.
pub(super) struct Tree<'a, G: Strategy, C> {
    pub cpu: C,
    pub eval: Evaluator<'a>,
    pub prober: Option<&'a Prober<'a>>,
    pub probing: Probing,
    pub repetitions: &'a Repetitions,
    /// The depth of the current iteration.
    pub root_depth: i32,
    pub table: &'a TranspositionTable,
    pub control: Control<'a>,
    pub memory: &'a mut G::Memory,
    /// The moves of every node on the current path, one list after the other.
    pub moves: Vec<G::Move>,
    /// The ordering score of each of `moves`.
    pub priorities: Vec<i32>,
    pub team: &'a Team,
    /// The position at each ply of the current path.
    path: Vec<G>,
    /// The principal variation from each ply.
    pvs: Vec<Vec<G::Move>>,
    /// The nodes of the current path that another thread may be searching too.
    shared: Vec<(G, Key, Node)>,
    /// One of `shared` that another thread has settled, and its value. The search unwinds to it.
    settled: Option<(usize, Value)>,
}

impl<'a, G: Strategy, C: Cpu> Subtrees<'a> for Tree<'a, G, C> {
    fn control(&mut self) -> &mut Control<'a> {
        &mut self.control
    }

    fn solve_depth(&self) -> Option<i32> {
        self.path[0].solve_depth()
    }

    fn set_probing(&mut self, probing: Probing) {
        self.probing = probing;
    }

    fn set_root(&mut self, position: &Position) {
        self.path[0] = G::unpack(position);
    }

    fn static_eval(&self) -> Value {
        self.path[0].static_eval(self.eval)
    }

    fn final_value(&self) -> Value {
        self.path[0].final_value(self, 0)
    }

    fn search_move(&mut self, mv: Move, root: Node, first: bool) -> Value {
        let mv = G::unpack_move(mv);
        self.root_depth = root.depth;
        let next = self.path[0].play(self.cpu, mv);
        let depth = root.depth - G::cost(mv, usize::MAX);
        let value = self.search_child(&next, root, depth, (!first).then_some(0));
        next.verify_root_move(self, root, value)
    }

    fn find_winner(&mut self) -> Option<(Move, Value)> {
        let root = self.path[0];
        root.find_winner(self).map(|(mv, value)| (G::pack_move(mv), value))
    }

    fn continuation(&self) -> Vec<Move> {
        self.pvs[1].iter().copied().map(G::pack_move).collect()
    }
}

impl<'a, G: Strategy, C: Cpu> Tree<'a, G, C> {
    pub fn new(cpu: C, task: &Task<'a>, memory: &'a mut G::Memory, control: Control<'a>) -> Self {
        Self {
            cpu,
            eval: task.eval,
            prober: task.prober,
            probing: Probing::Off,
            repetitions: task.repetitions,
            root_depth: 0,
            table: task.table,
            control,
            memory,
            moves: Vec::with_capacity(1024),
            priorities: Vec::with_capacity(1024),
            team: task.team,
            path: vec![G::unpack(&task.root); MAX_PLY + 1],
            pvs: vec![Vec::new(); MAX_PLY + 1],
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
        if self.control.visit() {
            return 0;
        } else if self.is_draw(board, node) {
            return board.drawn_value(self, node.ply);
        }
        if let Some(enough) = board.solve_depth() {
            node.depth = node.depth.min(enough);
        }
        if let Some(value) = board.shortcut(self, node) {
            return value;
        }

        let key = board.table_key(self, node);
        let entry = self.table.probe(key);
        if let Some(value) = entry.and_then(|entry| self.cutoff(board, entry, node)) {
            return value;
        }

        let Some(moves) = self.generate(board, node) else { return 0 };
        let start = moves.start;
        let value = if moves.is_empty() {
            board.final_value(self, node.ply)
        } else if !node.is_pv()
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

    /// Appends the moves of `board`. `None` where they are too many to list: the node then counts
    /// as a draw, which proves no win, and an exhaustive search has to be given up.
    #[inline(always)]
    pub fn generate(&mut self, board: &G, node: Node) -> Option<Moves> {
        let start = self.moves.len();
        if self.control.stopped {
            return None;
        }
        let listing = board.generate(self.cpu, Duplicates::Merge, &mut self.moves);
        if listing != Listing::Quick {
            self.control.poll_soon();
            if listing == Listing::Refused && node.is_exhaustive() {
                self.control.give_up();
            }
        }
        (listing != Listing::Refused).then_some(start..self.moves.len())
    }

    /// Searches `moves`, starting with the one that the table suggests, and stores the result.
    #[inline(always)]
    fn search_moves(
        &mut self,
        board: &G,
        key: Key,
        mut node: Node,
        moves: Moves,
        entry: Option<TtEntry>,
        sharing: bool,
    ) -> Value {
        let (asked, tt_move) = (node, entry.map_or(0, |entry| entry.best));
        let tt_index = self.moves[moves.clone()].iter().position(|&mv| G::move_code(mv) == tt_move);
        self.moves.swap(moves.start, moves.start + tt_index.unwrap_or(0));
        // The table move often refutes the node, so the others are ranked only once it has not.
        let ranked = moves.start + usize::from(tt_index.is_some());
        let mut extension = match entry.filter(|_| tt_index.is_some()) {
            Some(entry) => board.extension(self, node, moves.clone(), entry),
            None => 0,
        };

        let (mut best, mut best_code) = (-INFINITY, 0);
        for index in moves.clone() {
            let (earlier, rest) = (index - moves.start, index..moves.end);
            if index >= ranked && rest.len() > 1 {
                if index == ranked {
                    self.priorities.resize(self.priorities.len().max(moves.end), 0);
                    board.score_moves(self, node, rest.clone());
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
            let depth = node.depth - G::cost(mv, moves.len()) + std::mem::take(&mut extension);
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
                    board.update_history(self, node, moves.start..index + 1);
                    break;
                }
                node.alpha = value;
                self.update_pv(node.ply, mv);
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
        self.clear_pv(node.ply + 1);
        if let Some(reduction) = reduction {
            if reduction > 0 {
                let value = -self.search(next, node.null_window().child(depth - reduction));
                if value <= node.alpha {
                    return value;
                }
            }
            let value = -self.search(next, node.null_window().child(depth));
            if value <= node.alpha || value >= node.beta {
                return value;
            }
            self.clear_pv(node.ply + 1);
        }
        -self.search(next, node.child(depth))
    }

    /// The value with which a table entry settles a node. PV nodes are always searched, which
    /// keeps their lines whole.
    #[inline(always)]
    pub fn cutoff(&self, board: &G, entry: TtEntry, node: Node) -> Option<Value> {
        if node.is_pv() {
            return None;
        }
        let (lower, upper) = entry.bounds();
        // `gain` is the stored bound for the side that it speaks for.
        let (gain, value) = match (from_table(lower, node.ply), from_table(upper, node.ply)) {
            (value, _) if value >= node.beta => (lower, value),
            (_, value) if value <= node.alpha => (-upper, value),
            _ => return None,
        };
        if gain < DISTANT_WIN {
            return entry.covers(node).then_some(value);
        }
        // A forced win holds at any depth, but it may have been found with more king moves in hand.
        let in_time =
            board.reversible_plies() == 0 || WIN.abs_diff(gain) <= board.king_plies_left();
        in_time.then_some(value)
    }

    /// Records `board` on the path, and tells whether it counts as a draw.
    ///
    /// A position that repeats within the search does, since what was best once is best again.
    /// That never proves a win, but it can hide one from the table, so an exhaustive search goes
    /// by the rules alone.
    #[inline(always)]
    fn is_draw(&mut self, board: &G, node: Node) -> bool {
        if !board.may_be_drawn() {
            return false;
        }
        self.path[node.ply] = *board;
        let reach = if node.is_exhaustive() { 0 } else { board.reversible_plies().min(node.ply) };
        let mut distance = 4;
        while distance <= reach {
            if board.repeats(&self.path[node.ply - distance]) {
                return true;
            }
            distance += 2;
        }
        (board.reversible_plies() >= node.ply && self.repetitions.draws(board))
            || (board.draw().is_some() && self.has_move(board))
    }

    #[cold]
    fn has_move(&mut self, board: &G) -> bool {
        board.count_moves(crate::cpu::Portable, Duplicates::Merge, &mut self.moves) != Some(0)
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

    /// Replaces the line that follows the root move.
    pub fn set_continuation(&mut self, line: Vec<G::Move>) {
        self.pvs[1] = line;
    }

    #[inline(always)]
    pub fn clear_pv(&mut self, ply: usize) {
        self.pvs[ply].clear();
    }

    /// The line from `ply` is now `mv` and the line of its child.
    pub fn update_pv(&mut self, ply: usize, mv: G::Move) {
        if let [line, continuation, ..] = &mut self.pvs[ply..] {
            line.clear();
            line.push(mv);
            line.append(continuation);
        }
    }
}

/// In the table, a win is counted from its own position and not from the root.
#[inline(always)]
fn to_table(node: Node, value: Value, best: u16) -> TtEntry {
    let shift = if value.abs() >= DECISIVE { value.signum() * node.ply as Value } else { 0 };
    let node = Node { alpha: node.alpha + shift, beta: node.beta + shift, ..node };
    TtEntry::new(node, value + shift, best)
}

#[inline(always)]
fn from_table(stored: Value, ply: usize) -> Value {
    if (DECISIVE..=WIN).contains(&stored.abs()) {
        stored - stored.signum() * ply as Value
    } else {
        stored
    }
}
