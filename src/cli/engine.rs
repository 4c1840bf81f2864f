//! The engine on standard input and output.

use std::io::{self, BufReader};

use damello::GameKind;
use damello::protocol::{self, Protocol, Setup};

use super::args::{LimitArgs, OptionArgs};

#[derive(clap::Args)]
pub struct Args {
    /// The game to start with [default: othello]
    #[arg(long, short, value_name = "GAME")]
    game: Option<GameKind>,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(protocol: Protocol, args: &Args) -> anyhow::Result<()> {
    let mut setup = Setup { settings: args.options.settings(), limits: args.limits.limits() };
    setup.settings.game = args.game.unwrap_or_default();
    Ok(protocol::serve(protocol, setup, BufReader::new(io::stdin()), io::stdout())?)
}
