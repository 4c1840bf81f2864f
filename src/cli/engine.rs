//! The engine on standard input and output.

use std::io::{self, BufReader};

use damello::GameKind;
use damello::protocol::{self, Protocol, Setup};

use super::args::{LimitArgs, OptionArgs};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Runs the engine over UCI or UGI
    #[command(
        visible_alias = "ugi",
        after_help = "Example:\n  damello uci --game english --hash 256"
    )]
    Uci(Args),
    /// Runs the engine over GTP
    #[command(after_help = "Example:\n  damello gtp --movetime 500")]
    Gtp(Args),
}

impl Command {
    pub fn run(&self) -> anyhow::Result<()> {
        match self {
            Self::Uci(args) => run(Protocol::Uci, args),
            Self::Gtp(args) => run(Protocol::Gtp, args),
        }
    }
}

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
