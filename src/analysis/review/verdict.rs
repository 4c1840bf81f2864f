//! How one move compares with the best.

use serde::Serialize;

use crate::game::{GameKind, History, Move};
use crate::search::{Bound, Limits, Line, Observer, Report, Score, Searcher, Signal};

/// The least loss of chances for each mark. Chances run from -1, lost, to 1, won.
const THRESHOLDS: [(f64, Mark); 3] =
    [(0.45, Mark::Blunder), (0.25, Mark::Mistake), (0.12, Mark::Inaccuracy)];
/// A change of chances from one position to the next that is more than noise.
const SURPRISE: f64 = 0.12;
/// With chances below this a player counts as losing.
const LOSING: f64 = -0.3;
/// A lead of more men than this, or a forced win, counts as this many when losses are added up.
const MOST_MEN: f64 = 5.0;
/// The move played can take longer to search to the same depth than the others did.
const SECOND_SEARCH_FACTOR: u32 = 3;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

/// The move played and the best of the others, each with its score for the mover.
pub struct Verdict {
    game: GameKind,
    pub(super) played: Line,
    /// `None` if the move was forced.
    rival: Option<Line>,
}

impl Verdict {
    /// Searches the other moves of the current position of `game`, and then `played` to the same
    /// depth, since scores of different depths differ by more than most errors do.
    pub fn new(
        game: &History,
        played: Move,
        limits: &Limits,
        searcher: &mut Searcher,
        observer: &mut dyn Observer,
    ) -> Self {
        let mut limits = Limits { multi_pv: Some(1), ..limits.clone() };
        limits.moves = game.position().legal_moves();
        limits.moves.retain(|&mv| mv != played);
        let rival = (!limits.moves.is_empty()).then(|| search(game, &limits, searcher, observer));
        if let Some(rival) = &rival {
            // A proof can come at a depth that says little about another move.
            limits.depth = if rival.proven { limits.depth } else { Some(rival.depth.max(1)) };
            limits.nodes =
                limits.nodes.map(|nodes| nodes.saturating_mul(SECOND_SEARCH_FACTOR.into()));
            limits.move_time =
                limits.move_time.map(|time| time.saturating_mul(SECOND_SEARCH_FACTOR));
        }
        limits.moves = vec![played];
        Self { game: game.game(), played: search(game, &limits, searcher, observer), rival }
    }

    /// Takes the score of the move from the position it led to, if that shows something that lay
    /// beyond this search: a trap that springs, or a sacrifice that pays.
    pub(super) fn learn_from(&mut self, next: &Self) {
        let reply = next.best();
        let is_won = reply.score.plies_to_end().is_some() && reply.score > Score::default();
        let proven = is_won || next.is_exact();
        // A forced end is one ply further away from here.
        let step = reply.score.plies_to_end().map_or(0, |_| reply.score.0.signum());
        let moves = self.played.moves.iter().take(1).chain(&reply.moves).copied().collect();
        let seen = Line { moves, score: Score(step - reply.score.0), proven, ..reply.clone() };
        let surprise = (self.chances(&seen) - self.chances(&self.played)).abs();
        if !self.played.proven && (proven || surprise >= SURPRISE) {
            self.played = seen;
        }
    }

    /// The move played, unless another is better.
    pub(super) fn best(&self) -> &Line {
        self.rival.as_ref().filter(|rival| rival.score > self.played.score).unwrap_or(&self.played)
    }

    pub(super) fn is_forced(&self) -> bool {
        self.rival.is_none()
    }

    pub(super) fn is_exact(&self) -> bool {
        self.played.is_exact() && self.rival.as_ref().is_none_or(Line::is_exact)
    }

    /// The chances that the move gave away.
    pub(super) fn damage(&self) -> f64 {
        self.chances(self.best()) - self.chances(&self.played)
    }

    /// What the move gave away, in discs or men.
    pub(super) fn loss(&self) -> f64 {
        let most = if self.game.is_othello() { f64::INFINITY } else { MOST_MEN };
        let worth = |line: &Line| line.score.pieces().clamp(-most, most);
        ((worth(self.best()) - worth(&self.played)).max(0.0) * 100.0).round() / 100.0
    }

    /// A disc or a man matters less the more one side is ahead. Giving away a proven result is at
    /// least a mistake, however small the margin.
    pub(super) fn mark(&self) -> Option<Mark> {
        let by_score =
            THRESHOLDS.iter().find(|threshold| self.damage() >= threshold.0).map(|it| it.1);
        let by_proof = match (self.best().proven_result(), self.played.proven_result()) {
            (Some("win"), Some("loss")) => Some(Mark::Blunder),
            (Some("win"), Some("draw")) | (Some("draw"), Some("loss")) => Some(Mark::Mistake),
            _ => None,
        };
        by_score.max(by_proof)
    }

    pub(super) fn chances(&self, line: &Line) -> f64 {
        let (width, height) = self.game.board_size();
        let scale =
            if self.game.is_othello() { f64::from(width * height) * 3.0 / 8.0 } else { 1.6 };
        (line.score.pieces() / scale).tanh()
    }

    /// Whether the move turned a game that could be held into a losing one.
    pub(super) fn loses(&self) -> bool {
        let losing = |line: &Line| match line.proven_result() {
            Some(result) => result == "loss",
            None => self.chances(line) <= LOSING,
        };
        self.mark().is_some() && losing(&self.played) && !losing(self.best())
    }
}

/// The best line of the last iteration that was finished. One that a limit cuts short may give
/// only a bound.
fn search(
    game: &History,
    limits: &Limits,
    searcher: &mut Searcher,
    observer: &mut dyn Observer,
) -> Line {
    struct Finished<'a>(Option<Line>, &'a mut dyn Observer);

    impl Observer for Finished<'_> {
        fn progress(&mut self, report: &Report) {
            if report.best().bound == Bound::Exact {
                self.0 = Some(report.best().clone());
            }
        }

        fn poll(&mut self) -> Signal {
            self.1.poll()
        }
    }

    let mut finished = Finished(None, observer);
    let report = searcher.search(game, limits, &mut finished);
    finished.0.unwrap_or_else(|| report.best().clone())
}
