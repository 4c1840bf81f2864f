//! Fits the network to the games, and measures it on those that were held out.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use damello::training::{Selection, Shape, Spread, network_unit};
use damello::{GameKind, Weights};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::samples::{Sample, Samples};
use crate::{files, progress};

pub const EPOCHS: usize = 3;
pub const LAMBDA: f32 = 0.8;

/// The positions between two changes of pace.
const STRETCH: usize = 1 << 17;
/// The phases that share one figure in the report.
const PHASES_PER_FIGURE: usize = 10;
/// Until they are calibrated, errors are too large for ProbCut to cut anything.
const UNCALIBRATED: Spread = Spread { of_evaluation: u16::MAX, of_probe: u16::MAX };

/// Fits weights to games, and prints the held-out error by phase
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
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.game;
    let shape = Shape::of(game).with_context(|| format!("{game} has no trained evaluation"))?;
    let mut rng = StdRng::seed_from_u64(args.seed);
    let (model, spreads) = match args.weights.as_deref().map(files::open_weights).transpose()? {
        Some(weights) => {
            ensure!(weights.game() == game, "the weights are for {}, not {game}", weights.game());
            (Model::from(weights.network()), weights.spreads().to_vec())
        }
        None => (Model::random(shape, &mut rng), vec![UNCALIBRATED; shape.spreads]),
    };
    let Samples { mut training, held_out } = Samples::load(game, &args.games, args.lambda)?;

    let total = args.epochs * training.len();
    let bar = progress::Bar::new("positions", total as u64);
    let (mut optimiser, mut done) = (Optimiser::new(model), 0);
    let mut selections = [Selection::default(), Selection::default()];
    for _ in 0..args.epochs {
        training.shuffle(&mut rng);
        for stretch in training.chunks(STRETCH) {
            let pace = 1.0 - done as f32 / total as f32;
            // Each position is selected one step early, so that its rows are on their way.
            let mut waiting = None;
            for sample in stretch {
                let position =
                    if rng.random() { sample.position.mirrored() } else { sample.position };
                selections.swap(0, 1);
                position.select(game, &mut selections[1]);
                optimiser.prefetch(&selections[1]);
                if let Some(target) = waiting.replace(sample.target) {
                    optimiser.learn(&selections[0], target, pace);
                }
            }
            optimiser.clamp_rows();
            done += stretch.len();
            bar.advance(stretch.len() as u64);
        }
    }
    drop(bar);

    let network = optimiser.model.quantised();
    let model = Model::from(&network);
    report("fitted  ", game, &model, &training[..held_out.len().min(training.len())]);
    report("held out", game, &model, &held_out);
    files::write(&args.out, |file| Weights::new(game, network, spreads).write(file))
}

/// Prints the root mean square error in pieces, over all phases and by phase.
fn report(name: &str, game: GameKind, model: &Model, samples: &[Sample]) {
    let mut selection = Selection::default();
    let mut figures = vec![(0.0, 0u32); (model.heads.len() - 1).div_ceil(PHASES_PER_FIGURE)];
    for sample in samples {
        sample.position.select(game, &mut selection);
        let error =
            (model.forward(&selection).value - sample.target) * network_unit(game) as f32 / 100.0;
        let (squares, count) = &mut figures[selection.phase.saturating_sub(1) / PHASES_PER_FIGURE];
        (*squares, *count) = (*squares + f64::from(error * error), *count + 1);
    }
    let root = |(squares, count): (f64, u32)| (squares / f64::from(count)).sqrt();
    let all = figures.iter().fold((0.0, 0), |sum, figure| (sum.0 + figure.0, sum.1 + figure.1));
    let by_phase = (0..).step_by(PHASES_PER_FIGURE).zip(figures).map(|(first, figure)| {
        format!("  {}-{}: {:.2}", first + 1, first + PHASES_PER_FIGURE, root(figure))
    });
    println!("{name} {:.3}{}", root(all), by_phase.collect::<String>());
}
