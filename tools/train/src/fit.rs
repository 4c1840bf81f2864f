//! Fits the network to the games, and measures it on those that were held out.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use damello::{GameKind, Options, Position, Searcher};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::draughts::DraughtsLearner;
use crate::learner::{Learner, Sample};
use crate::othello::OthelloLearner;
use crate::samples::Samples;
use crate::{files, progress};

pub const EPOCHS: usize = 3;
pub const LAMBDA: f32 = 0.8;

/// The positions between two changes of pace.
const STRETCH: usize = 1 << 15;
/// The numbers of empty squares that share one figure in the report.
const EMPTIES_PER_FIGURE: u32 = 10;

/// Fits weights to games, and prints the held-out error by empty squares
#[derive(clap::Args)]
pub struct Args {
    #[arg(long)]
    pub game: GameKind,
    /// Directories of games, the best last
    #[arg(value_name = "DIR", required = true)]
    pub games: Vec<PathBuf>,
    /// Where the weights go
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The weights to start from [default: random ones]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Passes over the games; 0 only measures
    #[arg(long, value_name = "N", default_value_t = EPOCHS)]
    pub epochs: usize,
    /// The share of a position's target that comes from the rest of its game
    #[arg(long, default_value_t = LAMBDA)]
    pub lambda: f32,
    /// Scales the steps; well below 1, it corrects good weights by few games
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    pub pace: f32,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    if args.game.is_othello() { fit::<OthelloLearner>(args) } else { fit::<DraughtsLearner>(args) }
}

fn fit<L: Learner>(args: &Args) -> Result<()> {
    let mut rng = StdRng::seed_from_u64(args.seed);
    let start = args.weights.as_deref().map(files::open_weights).transpose()?;
    let mut learner = L::new(args.game, start.as_ref(), &mut rng)?;
    let Samples::<L> { mut training, held_out, seen } =
        Samples::load(args.game, &args.games, args.lambda)?;

    let (total, mut done) = (args.epochs * training.len(), 0);
    let bar = progress::Bar::new("positions", total as u64);
    for _ in 0..args.epochs {
        training.shuffle(&mut rng);
        for stretch in training.chunks(STRETCH) {
            learner.learn(stretch, args.pace * (1.0 - done as f32 / total as f32), &mut rng);
            done += stretch.len();
            bar.advance(stretch.len() as u64);
        }
    }
    drop(bar);

    let (weights, mut options) = (Arc::new(learner.finish()), Options::default());
    options.weights = Some(Arc::clone(&weights));
    let engine = Searcher::new(options)?;
    report::<L>("fitted  ", &engine, &seen);
    report::<L>("held out", &engine, &held_out);
    files::write(&args.out, |file| weights.write(file))
}

/// Prints the root mean square error of the engine's own evaluation, overall and by stage.
fn report<L: Learner>(name: &str, engine: &Searcher, samples: &[Sample<Position>]) {
    let (mut all, mut stages) = ((0.0, 0), BTreeMap::new());
    for Sample { example: position, target } in samples {
        let error = L::worth(engine.evaluate(position).hundredths() as f32) - target;
        let stage = position.empties().saturating_sub(1) / EMPTIES_PER_FIGURE;
        for (squares, count) in [&mut all, stages.entry(stage).or_default()] {
            (*squares, *count) = (*squares + f64::from(error * error), *count + 1);
        }
    }
    let root = |(squares, count): (f64, u32)| (squares / f64::from(count)).sqrt();
    let by_stage = stages.into_iter().map(|(stage, figure)| {
        let first = stage * EMPTIES_PER_FIGURE;
        format!("  {}-{}: {:.3}", first + 1, first + EMPTIES_PER_FIGURE, root(figure))
    });
    println!("{name} {:.4}{}", root(all), by_stage.collect::<String>());
}
