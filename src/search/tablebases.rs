//! The search's use of the endgame databases.
//!
//! A database draw is a draw. A database win is not yet a proof, since a move count may draw the
//! game first. It scores below the wins that the search has followed to their end, and a second
//! search goes on beyond it to find one of those.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Duration;

use super::node::Node;
use super::probe_cache::ProbeCache;
use super::repetition::Repetitions;
use super::report::{DATABASE_WIN, WIN};
use super::time::Budget;
use super::tree::MAX_PLY;
use super::{Bound, Line, Options, Score};
use crate::eval::{PIECE, Value};
use crate::game::draughts::{Board, Goal, Ruleset};
use crate::game::{Bits, Game, Move, Position, Side, Variant};
use crate::storage::printable;
use crate::tablebase::{Dtc, Tablebases, Wdl};

/// The least that a database win is worth to a search that goes on beyond it.
const WON: Value = PIECE / 2;
/// With fewer plies left under a move count, the search sees better than the databases who wins.
const SHORT_COUNT: u32 = 16;
/// A probe costs about ten nodes. Before a conversion, the search for one probes only with this much
/// depth left.
const GUIDE_DEPTH: i32 = 4;
/// A line to a database win is continued for so many plies, and for a reply even if time is short.
const CONTINUATION: usize = 16;

/// A search that has this much time works out the distances among so many positions, which takes some
/// milliseconds. They are three kings on 8x8.
const AMPLE_TIME: Duration = Duration::from_millis(100);
const SMALL_REGION: u64 = 1 << 14;

/// Where the endgame databases are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum TablebasePath {
    /// In the user's data directory, where `damello tablebase build` puts them. Without the
    /// `native` feature there is no such place, and only the embedded ones are used.
    #[default]
    Standard,
    /// In this directory.
    Directory(PathBuf),
    /// None are used, not even the embedded ones.
    Off,
}

impl TablebasePath {
    /// The directory, if there is one.
    pub fn resolve(&self) -> Option<PathBuf> {
        match self {
            #[cfg(feature = "native")]
            Self::Standard => crate::tablebase::default_directory(),
            #[cfg(not(feature = "native"))]
            Self::Standard => None,
            Self::Directory(path) => Some(path.clone()),
            Self::Off => None,
        }
    }
}

/// The databases of the game that was last asked for.
#[derive(Default)]
pub(super) struct OpenTablebases {
    opened_for: Option<(Variant, TablebasePath)>,
    pub opened: Option<(Tablebases, ProbeCache)>,
    /// Refusals that the user has yet to be told of.
    pub warnings: Vec<String>,
}

impl OpenTablebases {
    pub fn open(&mut self, game: Variant, options: &Options) {
        let wanted = Some((game, options.tablebases.clone()));
        if self.opened_for == wanted {
            return;
        }
        (self.opened_for, self.opened) = (wanted, None);
        let opened = if let Some(directory) = options.tablebases.resolve()
            && let Ok((tablebases, refusals)) = Tablebases::open(game, &directory)
        {
            self.warnings.extend(refusals.iter().map(ToString::to_string));
            let is_named = matches!(options.tablebases, TablebasePath::Directory(_));
            if is_named && tablebases.most_pieces() == 0 && refusals.is_empty() {
                let directory = printable(directory.display());
                self.warnings.push(format!("'{directory}' holds no endgame databases for {game}"));
            }
            Some(tablebases.with_embedded()).filter(|opened| opened.most_pieces() > 0)
        } else if options.tablebases == TablebasePath::Standard {
            Tablebases::embedded(game)
        } else {
            None
        };
        self.opened = opened.map(|tablebases| (tablebases, ProbeCache::new()));
    }
}

/// How far a search takes the word of the databases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Probing {
    Off,
    /// A draw ends a line. Of a win, only that the winner is ahead.
    Bounds,
    /// Every result ends a line.
    Values,
    /// A draw ends a line, and so does a win once a man has advanced or a piece has been captured. Until
    /// then only the evaluation can tell which of two wins is nearer.
    Conversions,
    /// Asks whether this side can force a win. A line ends as a forced loss for it where it certainly
    /// cannot, and as a forced win where no move count can save its opponent.
    Proving(Side),
}

impl Probing {
    /// A number of its own, which is 0 for `Off` and below 256.
    #[inline(always)]
    pub fn code(self) -> u64 {
        match self {
            Self::Off => 0,
            Self::Bounds => 1,
            Self::Values => 2,
            Self::Conversions => 3,
            Self::Proving(attacker) => 4 + attacker as u64,
        }
    }
}

/// With [`Probing::Proving`], the value of a position that the attacker cannot win.
#[inline(always)]
pub(super) fn held(mover_attacks: bool, ply: usize) -> Value {
    let value = WIN - 1 - ply as Value;
    if mover_attacks { -value } else { value }
}

/// The range in which the databases put the value of a node.
#[derive(Clone, Copy)]
pub(super) struct ValueRange {
    least: Value,
    most: Value,
}

impl ValueRange {
    /// The value of the node, if the range leaves nothing to search for.
    #[inline(always)]
    pub fn settles(self, node: Node) -> Option<Value> {
        match self {
            Self { least, most } if least == most || least >= node.beta => Some(least),
            Self { most, .. } => (most <= node.alpha).then_some(most),
        }
    }

    #[inline(always)]
    pub fn clamp(self, value: Value) -> Value {
        value.clamp(self.least, self.most)
    }
}

/// The databases, as one search uses them.
pub(super) struct Prober<'a> {
    tablebases: &'a Tablebases,
    cache: &'a ProbeCache,
    root: Position,
    repetitions: &'a Repetitions,
    /// Each legal move with its entry, the best first, if the root is in the databases.
    root_moves: Option<Vec<(Move, Dtc)>>,
    /// No rule that the databases ignore can turn one of their draws or losses into a win.
    is_sound: bool,
    /// A win that takes more plies comes after the end of the game.
    plies_left: usize,
    /// The most positions whose distances it may work out.
    largest_region: u64,
}

impl<'a> Prober<'a> {
    pub fn new(
        tablebases: &'a Tablebases,
        cache: &'a ProbeCache,
        root: Position,
        repetitions: &'a Repetitions,
        plies_left: usize,
        budget: Option<Budget>,
    ) -> Self {
        let largest_region =
            if budget.is_none_or(|it| it.limit >= AMPLE_TIME) { SMALL_REGION } else { 0 };
        let (root_moves, is_sound) = (
            tablebases.roughly_ranked_moves(&root, largest_region),
            tablebases.proves_draws(&root.men()),
        );
        Self {
            tablebases,
            cache,
            root,
            repetitions,
            root_moves,
            is_sound,
            plies_left,
            largest_region,
        }
    }

    /// The most probing that can hide no forced win.
    pub fn sound_probing(&self) -> Probing {
        if self.is_sound { Probing::Bounds } else { Probing::Off }
    }

    /// Whether some table has as many pieces.
    #[inline(always)]
    pub fn may_cover<V: Ruleset>(&self, board: &Board<V>) -> bool {
        (board.own | board.other).count() <= self.tablebases.most_pieces().into()
    }

    /// The result of a position in which the game is not decided and no capture is due.
    #[inline(always)]
    pub fn result<V: Ruleset>(&self, board: &Board<V>) -> Option<Wdl> {
        self.cache.result(board.key(), || self.tablebases.quiet_result(board))
    }

    #[inline(always)]
    pub fn probe<V: Ruleset>(
        &self,
        board: &Board<V>,
        node: Node,
        probing: Probing,
    ) -> Option<ValueRange> {
        if !self.may_cover(board)
            || probing == Probing::Off
            || board.own.none()
            || board.is_decided()
        {
            return None;
        }
        if probing == Probing::Conversions
            && node.depth < GUIDE_DEPTH
            && !has_converted(board, node)
        {
            return None;
        }
        // The tables leave these out, and the search makes the capture anyway.
        if board.can_capture() { None } else { self.look_up(board, node, probing) }
    }

    #[inline(never)]
    fn look_up<V: Ruleset>(
        &self,
        board: &Board<V>,
        node: Node,
        probing: Probing,
    ) -> Option<ValueRange> {
        let wdl = self.result(board)?;
        let win = DATABASE_WIN - node.ply as Value;
        let exactly = |value: Value| (value, value);
        let signed = |win: Value| if wdl == Wdl::Win { win } else { -win };
        let (least, most) = match (wdl, probing) {
            (_, Probing::Proving(_)) if !self.tablebases.proves_draws(board) => return None,
            (_, Probing::Proving(attacker))
                if (if board.side == attacker { wdl } else { -wdl }) != Wdl::Win =>
            {
                exactly(held(board.side == attacker, node.ply))
            }
            (_, Probing::Proving(_)) if self.is_certain(board, node) => exactly(signed(
                WIN - node.ply as Value - self.tablebases.longest_phase(board) as Value,
            )),
            (Wdl::Draw, _) if self.is_sound || node.depth <= 0 => (0, 0),
            (Wdl::Draw, _) => return None,
            (_, Probing::Conversions) if has_converted(board, node) => exactly(signed(win)),
            (_, Probing::Conversions) => return None,
            _ if board.counts.plies_left(&board.spec().draws) < SHORT_COUNT => return None,
            (_, Probing::Values) => exactly(signed(win)),
            (Wdl::Win, _) => (WON, Value::MAX),
            (Wdl::Loss, _) => (Value::MIN, -WON),
        };
        Some(ValueRange { least, most })
    }

    /// Whether no rule can draw a database win.
    ///
    /// The winner always takes the shortest way to conversion, which repeats no position. No such way
    /// in any table that the game can come to may be too long for the count.
    fn is_certain<V: Ruleset>(&self, board: &Board<V>, node: Node) -> bool {
        let (spec, longest) = (board.spec(), self.tablebases.longest_phase(board));
        let conversions = (board.own | board.other).count() * u32::from(spec.geometry.height);
        (!spec.draws.counts_endings() || spec.rules.goal == Goal::FirstKing)
            && longest <= board.king_plies_left().min(u8::MAX.into())
            && (has_converted(board, node) || self.repetitions.is_empty())
            && (conversions * longest) as usize + MAX_PLY <= self.plies_left
    }

    /// The moves that keep a win, if it takes a search to tell which of them make progress.
    pub fn undistinguished_wins(&self, lines: &[Line]) -> Option<Vec<Move>> {
        let wins: Vec<Move> =
            lines.iter().filter(|line| line.is_won()).map(|line| line.moves[0]).collect();
        let is_clear = wins.len() < 2
            || self.root.converts(wins[0])
            || self.tablebases.has_distances(&self.root, self.largest_region);
        (!is_clear).then_some(wins)
    }

    /// A line for each of `moves`, if the root is in the databases. The best comes first, and of
    /// two wins the one that converts sooner, which cannot go round in circles.
    pub fn lines(&self, moves: &[Move]) -> Option<Vec<Line>> {
        let known = self.root_moves.as_ref()?.iter().filter(|(mv, _)| moves.contains(mv));
        let line = |&(mv, entry): &(Move, Dtc)| {
            let value = match entry.wdl() {
                Wdl::Win if !self.is_drawn_by_rule(mv, entry) => DATABASE_WIN,
                Wdl::Loss if !self.is_drawn_by_rule(mv, entry) => -DATABASE_WIN,
                _ => 0,
            };
            let proven = value == 0 && self.is_sound;
            Line { proven, database: true, ..Line::estimate(vec![mv], value) }
        };
        let mut lines: Vec<Line> = known.map(line).collect();
        lines.sort_by_key(|line| Reverse(line.score));
        Some(lines)
    }

    /// Whether the loser, after a root move that wins or loses, is plainly saved by a move count or
    /// a repetition.
    fn is_drawn_by_rule(&self, mv: Move, entry: Dtc) -> bool {
        let (next, repeats) =
            (self.root.after(mv), |it: Position| self.repetitions.draws_position(&it));
        let loser_repeats =
            || next.legal_moves().into_iter().any(|reply| repeats(next.after(reply)));
        let left = self
            .root
            .variant()
            .draughts()
            .map(|spec| self.root.men().counts.plies_left(&spec.draws));
        Some(entry.plies().into()) > left
            || repeats(next)
            || next.outcome().is_some_and(|outcome| outcome.winner.is_none())
            || (entry.wdl() == Wdl::Win && !self.repetitions.is_empty() && loser_repeats())
    }

    /// The moves of the root's [`Self::lines`] that could be among the `wanted` best, and how to
    /// search them. Where all are draws to the databases, only a search without them can tell which
    /// sets the hardest problems.
    pub fn candidates(&self, lines: &[Line], wanted: usize) -> (Vec<Move>, Probing) {
        let is_candidate = |line: &&Line| line.score >= lines[wanted - 1].score || !self.is_sound;
        let probing = if lines[0].score.0 == 0 { Probing::Off } else { self.sound_probing() };
        (lines.iter().filter(is_candidate).map(|line| line.moves[0]).collect(), probing)
    }

    /// Continues a line that has reached the databases with their best play.
    pub fn extend(&self, line: &mut Line, has_time: &dyn Fn() -> bool) {
        let mut position = line.moves.iter().fold(self.root, |position, &mv| position.after(mv));
        for _ in 0..CONTINUATION {
            let goes_on = position.outcome().is_none() && (line.moves.len() < 2 || has_time());
            let ranked = goes_on
                .then(|| self.tablebases.roughly_ranked_moves(&position, self.largest_region))
                .flatten();
            let Some(&(mv, entry)) = ranked.as_ref().and_then(|moves| moves.first()) else {
                return;
            };
            // Without distances, the winner's king could wander.
            if entry.wdl() == Wdl::Win
                && !position.converts(mv)
                && !self.tablebases.has_distances(&position, self.largest_region)
            {
                return;
            }
            line.moves.push(mv);
            position = position.after(mv);
        }
    }
}

/// Whether a man has advanced or a piece has been captured since the root.
#[inline(always)]
fn has_converted<V: Ruleset>(board: &Board<V>, node: Node) -> bool {
    board.reversible_plies() < node.ply
}

/// The line as it is reported: how far away the databases lie means nothing to a reader.
pub(super) fn rounded(line: &Line) -> Line {
    match line.database {
        true => {
            let score = Score(line.score.0.signum() * DATABASE_WIN);
            Line { score, bound: Bound::Exact, ..line.clone() }
        }
        false => line.clone(),
    }
}

/// The lines of the `main` search, the best first, with what the search `beyond` the databases has
/// added to those that they decide.
pub(super) fn merge(main: &[Line], beyond: &[Line]) -> Vec<Line> {
    let Some(best) = beyond.first() else { return main.iter().map(rounded).collect() };
    let sees_a_draw_by_rule = best.score.0 == 0 && main[0].database && main[0].score.0 != 0;
    if sees_a_draw_by_rule || beyond.iter().all(Line::is_forced_end) {
        return beyond.to_vec();
    }
    // The moves that the main search does not list are no better than its last.
    let unlisted = main.last().filter(|line| line.database && line.score.0 < 0);
    let revise = |found: &Line| {
        let listed = main.iter().find(|line| line.moves[0] == found.moves[0]);
        match listed.or(unlisted).filter(|known| known.database) {
            _ if found.is_forced_end() && found.is_won() => Some(found.clone()),
            Some(_) if found.is_forced_end() => Some(found.clone()),
            Some(known) if !known.is_won() => Some(Line { moves: found.moves.clone(), ..*known }),
            _ => None,
        }
    };
    let mut lines: Vec<Line> = beyond.iter().filter_map(revise).collect();
    let revised: Vec<Move> = lines.iter().map(|line| line.moves[0]).collect();
    lines.extend(main.iter().filter(|line| !revised.contains(&line.moves[0])).cloned());
    for line in lines.iter_mut().filter(|line| line.database) {
        *line = Line { depth: line.depth.max(best.depth), ..rounded(line) };
    }
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}
