//! The command line: one file for each subcommand.

mod args;
mod bench;
mod book;
mod completions;
mod engine;
mod games;
mod moves;
mod perft;
mod progress;
mod prove;
mod study;
mod tablebase;
mod tournament;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use damello::protocol::Protocol;

/// One engine for Othello and every recognised draughts variant.
///
/// Without a subcommand it reads protocol commands from standard input, and the first line picks
/// the dialect.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Example:\n  printf 'position startpos moves f5\\ngo depth 10\\n' | damello"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Args,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Engine(engine::Command),
    Games(games::Args),
    Moves(moves::Args),
    Perft(perft::Args),
    #[command(flatten)]
    Study(study::Command),
    Bench(bench::Args),
    Match(tournament::Args),
    Tablebase(tablebase::Args),
    Book(book::Args),
    Prove(prove::Args),
    Completions(completions::Args),
}

/// The work was done as far as it could be, and each fault has had its message.
#[derive(Debug, thiserror::Error)]
#[error("some of the work failed")]
struct Reported;

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match damello::cpu::level_name() {
        Ok(level) => log::info!("CPU level: {level}"),
        Err(error) => Cli::command().error(clap::error::ErrorKind::InvalidValue, error).exit(),
    }
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            if let Some(misuse) = error.downcast_ref::<clap::Error>() {
                misuse.exit();
            }
            if !error.is::<Reported>() {
                complain(&format_args!("{error:#}"));
            }
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match cli.command {
        None => engine::run(Protocol::Auto, &cli.engine),
        Some(Command::Engine(command)) => command.run(),
        Some(Command::Games(args)) => games::run(&args),
        Some(Command::Moves(args)) => moves::run(&args),
        Some(Command::Perft(args)) => perft::run(&args),
        Some(Command::Study(command)) => command.run(),
        Some(Command::Tablebase(args)) => tablebase::run(&args),
        Some(Command::Book(args)) => book::run(&args),
        Some(Command::Prove(args)) => prove::run(&args),
        Some(Command::Completions(args)) => completions::run(&args, Cli::command()),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Match(args)) => tournament::run(&args),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes an error to standard error. If that is closed too, there is nobody left to tell.
fn complain(message: &dyn std::fmt::Display) {
    let _ = writeln!(io::stderr(), "error: {message}");
}

/// Writes a remark to standard error.
fn note(message: &dyn std::fmt::Display) {
    let _ = writeln!(io::stderr(), "note: {message}");
}

/// Writes one JSON object and a line end to standard output.
fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}
