//! Self-play: varied games in which each position gets the score of a search.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;
use damello::training::draughts::idle_plies;
use damello::{Eval, GameKind, History, Limits, Move, Options, Searcher, TablebasePath};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::shard::{self, Ply};
use crate::{draughts, files, progress};

const GAMES_PER_FILE: u64 = 250;

/// How the games of one family are made varied.
struct Habits {
    /// On 64 squares, up to this many plies are played loosely before a game begins in earnest.
    opening_plies: usize,
    /// How often a later move is played loosely. A search meets mostly positions after bad moves.
    exploration: f64,
    /// The noise in a game's loose moves is two to a power from this range, in pieces. Most games
    /// stay near the balance, and some go far from it.
    noise: Range<f64>,
}

const OTHELLO: Habits = Habits { opening_plies: 16, exploration: 0.08, noise: 1.5..5.5 };
const DRAUGHTS: Habits = Habits { opening_plies: 30, exploration: 0.05, noise: -2.5..1.0 };

/// This share of draughts games is played out. The others stop when they are decided, or go nowhere.
const PLAYED_OUT: f64 = 0.25;
/// In hundredths of a man.
const DECIDED: u16 = 250;
const IDLE_PLIES: usize = 12;
/// For the variants whose rules would let kings wander for ever.
const MOST_IDLE_PLIES: usize = 60;

/// Plays games against itself; files that are already there are kept
#[derive(clap::Args, Clone)]
pub struct Args {
    #[arg(long)]
    pub game: GameKind,
    /// Where the games go
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The weights that play [default: none, but the classic evaluation]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    #[arg(long, value_name = "N")]
    pub games: u64,
    /// The depth of each search
    #[arg(long, value_name = "PLIES")]
    pub depth: u8,
    /// Othello positions with this many empties or fewer are solved
    #[arg(long, value_name = "EMPTIES", default_value_t = 12)]
    pub solve: u32,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut options = Options::default();
    (options.hash, options.tablebases) = (1, TablebasePath::Off);
    if let Some(path) = &args.weights {
        let (game, weights) = (args.game, files::open_weights(path)?);
        let weights = if game.is_othello() { weights } else { draughts::adopt(&weights, game)? };
        ensure!(weights.game() == game, "the weights are for {}, not {game}", weights.game());
        options.weights = Some(Arc::new(weights));
    }
    options.eval = if options.weights.is_some() { Eval::Trained } else { Eval::Classic };

    let count = args.games.div_ceil(GAMES_PER_FILE);
    let bar = progress::Bar::new("games", count * GAMES_PER_FILE);
    (0..count).into_par_iter().try_for_each(|number| {
        let path = args.out.join(format!("{}-{number:06}.{}", args.seed, shard::EXTENSION));
        if !path.exists() {
            let searcher = Searcher::new(options.clone())?;
            let rng = StdRng::seed_from_u64(args.seed << 32 | number);
            let mut player = Player { args, searcher, rng };
            let games = (0..GAMES_PER_FILE).map(|_| player.game()).collect::<Result<Vec<_>>>()?;
            shard::write(&path, args.game, &games)?;
        }
        bar.advance(GAMES_PER_FILE);
        Ok(())
    })
}

struct Player<'a> {
    args: &'a Args,
    searcher: Searcher,
    rng: StdRng,
}

impl Player<'_> {
    fn game(&mut self) -> Result<Vec<Ply>> {
        let kind = self.args.game;
        let habits = if kind.is_othello() { OTHELLO } else { DRAUGHTS };
        let opening = self.rng.random_range(0..=habits.opening_plies) * kind.squares().len() / 64;
        let noise = 2f64.powf(self.rng.random_range(habits.noise));
        let played_out = kind.is_othello() || self.rng.random_bool(PLAYED_OUT);
        let patience = if played_out { MOST_IDLE_PLIES } else { IDLE_PLIES };

        let (mut game, mut plies) = (History::new(kind.start()), Vec::new());
        self.searcher.clear();
        while game.outcome().is_none()
            && idle_plies(game.position()) < patience
            && (played_out || !is_decided(&plies))
        {
            let legal = game.position().legal_moves();
            let (mut ply, best) = match legal[..] {
                [only] if only.is_capture() => (Ply::zeroed(), Some(only)),
                _ if plies.len() < opening => (Ply::zeroed(), None),
                _ => self.search(&game),
            };
            // Proven scores do not depend on the play that follows, which can stray for free.
            let exploration = habits.exploration * if ply.is(Ply::EXACT) { 4.0 } else { 1.0 };
            let mv = match best.filter(|_| !self.rng.random_bool(exploration)) {
                Some(mv) => mv,
                None => self.loose_move(&game, noise)?,
            };
            ply.flags |= if best == Some(mv) { Ply::BEST } else { 0 };
            // A file cannot name a move past the 256th, so the game ends before one.
            let Ok(choice) = legal.iter().take_while(|&&other| other != mv).count().try_into()
            else {
                break;
            };
            game.play(mv)?;
            plies.push(Ply { choice, ..ply });
        }
        Ok(plies)
    }

    fn search(&mut self, game: &History) -> (Ply, Option<Move>) {
        let solving = game.game().is_othello() && game.position().empties() <= self.args.solve;
        let limits = if solving { Limits::solve() } else { Limits::depth(self.args.depth) };
        let report = self.searcher.search(game, &limits, &mut ());
        let flags = Ply::SCORED | if report.best().is_exact() { Ply::EXACT } else { 0 };
        (
            Ply { score: report.best().score.hundredths() as i16, choice: 0, flags },
            report.best_move(),
        )
    }

    /// The move that looks best one ply ahead, once up to `noise` is added to each.
    fn loose_move(&mut self, game: &History, noise: f64) -> Result<Move> {
        let mut limits = Limits::depth(1);
        limits.multi_pv = Some(usize::MAX);
        let lines = self.searcher.search(game, &limits, &mut ()).lines.into_iter();
        let blurred =
            lines.map(|line| (line.score.pieces() + self.rng.random_range(0.0..noise), line));
        let choice = blurred.max_by(|a, b| a.0.total_cmp(&b.0));
        choice.and_then(|(_, line)| line.moves.first().copied()).context("the game is over")
    }
}

/// Whether the last few searches have all seen a large lead.
fn is_decided(plies: &[Ply]) -> bool {
    let scores = plies.iter().rev().filter(|ply| ply.is(Ply::SCORED));
    scores.take(4).filter(|ply| ply.score.unsigned_abs() >= DECIDED).count() == 4
}
