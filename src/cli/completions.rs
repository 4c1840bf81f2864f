//! `damello completions`

use std::io::{self, Write};

use clap_complete::Shell;

/// Prints a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  damello completions bash > ~/.local/share/bash-completion/completions/damello"
)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> anyhow::Result<()> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "damello", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
