//! The subcommands that work on a user's positions and games.

mod analyze;
mod batch;
mod convert;
mod input;
mod output;
mod play;
mod progress;
mod review;
mod solve;

#[derive(clap::Subcommand)]
pub enum Command {
    Analyze(analyze::Args),
    Solve(solve::Args),
    Review(review::Args),
    Convert(convert::Args),
    Play(play::Args),
}

impl Command {
    pub fn run(&self) -> anyhow::Result<()> {
        match self {
            Self::Analyze(args) => analyze::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Review(args) => review::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Play(args) => play::run(args),
        }
    }
}
