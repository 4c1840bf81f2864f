//! Learns Damello's evaluation from its own self-play. `docs/training.md` describes the method.

mod adam;
mod draughts;
mod files;
mod fit;
mod generations;
mod learner;
mod othello;
mod play;
mod progress;
mod samples;
mod shard;
mod vector;

use clap::Parser;
use othello::calibrate;

/// Learns Damello's evaluation from its own self-play
///
/// RAYON_NUM_THREADS limits the threads. Results do not depend on their number.
#[derive(Parser)]
enum Command {
    Run(generations::Args),
    Play(play::Args),
    Fit(fit::Args),
    Calibrate(calibrate::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Run(args) => generations::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
    }
}
