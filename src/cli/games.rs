//! `damello games`

use std::io::{self, Write};

use damello::GameKind;
use serde_json::json;

/// Lists the games and their rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  damello games --json")]
pub struct Args {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    for game in GameKind::ALL {
        let ((width, height), aliases) = (game.board_size(), game.aliases());
        if args.json {
            super::print_json(&json!({
                "name": game.name(),
                "aliases": aliases,
                "width": width,
                "height": height,
                "start": game.start().fen(),
                "rules": game.summary(),
            }))?;
        } else {
            let also = if aliases.is_empty() {
                String::new()
            } else {
                format!(" (also: {})", aliases.join(", "))
            };
            writeln!(io::stdout(), "{game:<14}{}{also}", game.summary())?;
        }
    }
    Ok(())
}
