//! `damello moves`

use std::io::{self, Write};

use serde_json::json;

use super::args::PositionArgs;

/// Lists the legal moves, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  damello moves --game international --moves '32-28 19-23'")]
pub struct Args {
    /// Print one JSON object a line, with the position that each move leads to
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let position = *args.position.history()?.position();
    for mv in position.legal_moves() {
        let text = position.write_move(mv);
        if args.json {
            super::print_json(&json!({ "move": text, "fen": position.play(mv)?.fen() }))?;
        } else {
            writeln!(io::stdout(), "{text}")?;
        }
    }
    Ok(())
}
