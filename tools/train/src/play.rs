//! Self-play: varied games in which each position gets the score of a search.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use damello::{Eval, GameKind, History, Limits, Move, Options, Position, Searcher};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::shard::{self, Ply};
use crate::{files, progress};

const GAMES_PER_FILE: u64 = 250;
/// Up to this many plies are played loosely, and not searched, before a game begins in earnest.
const OPENING_PLIES: usize = 16;
/// How often a later move is played loosely. A search meets mostly positions after bad moves.
const EXPLORATION: f64 = 0.08;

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
    /// Positions with this many empties or fewer are solved
    #[arg(long, value_name = "EMPTIES", default_value_t = 12)]
    pub solve: u32,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut options = Options::default();
    options.hash = 1;
    options.weights = args.weights.as_deref().map(files::open_weights).transpose()?.map(Arc::new);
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
        let opening =
            self.rng.random_range(0..=OPENING_PLIES) * self.args.game.squares().len() / 64;
        // In pieces. Most games stay near the balance, and some go far from it.
        let noise = 2f64.powf(self.rng.random_range(1.5..5.5));
        let (mut game, mut plies) = (History::new(self.args.game.start()), Vec::new());
        self.searcher.clear();
        while game.outcome().is_none() {
            let (legal, position) = (game.position().legal_moves(), *game.position());
            let (mut ply, mut best) = (Ply { score: 0, choice: 0, flags: 0 }, None);
            if plies.len() >= opening {
                let solving = position.empties() <= self.args.solve;
                let limits = if solving { Limits::solve() } else { Limits::depth(self.args.depth) };
                let report = self.searcher.search(&game, &limits, &mut ());
                ply.score = report.best().score.hundredths() as i16;
                ply.flags = Ply::SCORED | if report.best().is_exact() { Ply::EXACT } else { 0 };
                best = report.best_move();
            }
            // Proven scores do not depend on the play that follows, which can stray for free.
            let exploration = if ply.is(Ply::EXACT) { 4.0 * EXPLORATION } else { EXPLORATION };
            let mv = match best.filter(|_| !self.rng.random_bool(exploration)) {
                Some(mv) => mv,
                None => self.loose_move(&position, &legal, noise)?,
            };
            ply.flags |= if best == Some(mv) { Ply::BEST } else { 0 };
            ply.choice = legal.iter().take_while(|&&other| other != mv).count().try_into()?;
            game.play(mv)?;
            plies.push(ply);
        }
        Ok(plies)
    }

    /// The move that evaluates best once up to `noise` is added to each.
    fn loose_move(&mut self, position: &Position, legal: &[Move], noise: f64) -> Result<Move> {
        let mut choice = (f64::NEG_INFINITY, None);
        for &mv in legal {
            let value = -self.searcher.evaluate(&position.play(mv)?).pieces();
            let value = value + self.rng.random_range(0.0..noise);
            if value > choice.0 {
                choice = (value, Some(mv));
            }
        }
        choice.1.context("a game that is not over has no move")
    }
}
