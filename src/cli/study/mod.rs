//! The subcommands that work on a user's positions and games.

mod analyze;
mod batch;
mod solve;

#[derive(clap::Subcommand)]
pub enum Command {
    Analyze(analyze::Args),
    Solve(solve::Args),
}

impl Command {
    pub fn run(&self) -> anyhow::Result<()> {
        match self {
            Self::Analyze(args) => analyze::run(args),
            Self::Solve(args) => solve::run(args),
        }
    }
}
