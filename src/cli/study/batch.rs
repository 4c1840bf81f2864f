//! What `analyze` and `solve` share: positions in, one result each out.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use damello::analysis::summary::Summary;
use damello::record::positions;
use damello::{Goal, History, Limits, Line, Observer, Report, Searcher};
use indicatif::ProgressBar;

use crate::cli::args::{LimitArgs, OptionArgs, PositionArgs};
use crate::cli::{Reported, complain, print_json};

#[derive(clap::Args)]
#[group(id = "batch")]
pub struct Args {
    /// Files with one position a line, or OBF; - is standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub position: PositionArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    options: OptionArgs,
}

/// What to do with each position.
pub struct Work {
    pub limits: Limits,
    /// A result that is only an estimate counts as a failure.
    pub needs_proof: bool,
}

pub fn run(args: &Args, work: &Work) -> anyhow::Result<()> {
    let searcher = Searcher::new(args.options.options())?;
    let progress = Progress(ProgressBar::new_spinner());
    progress.0.enable_steady_tick(Duration::from_millis(200));
    let mut batch = Batch { args, work, searcher, progress, failed: false };
    if args.files.is_empty() {
        batch.search(&args.position.history()?)?;
    }
    for path in &args.files {
        batch.search_file(path)?;
    }
    if batch.failed { Err(Reported.into()) } else { Ok(()) }
}

struct Batch<'a> {
    args: &'a Args,
    work: &'a Work,
    searcher: Searcher,
    progress: Progress,
    failed: bool,
}

impl Batch<'_> {
    fn search_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let input: Box<dyn BufRead> = match path.to_str() {
            Some("-") => Box::new(io::stdin().lock()),
            _ => match File::open(path) {
                Ok(file) => Box::new(BufReader::new(file)),
                Err(error) => {
                    self.fail(&format!("cannot open {}: {error}", path.display()));
                    return Ok(());
                }
            },
        };
        for item in positions::read(self.args.position.game.unwrap_or_default(), input) {
            match item {
                Ok(Ok(position)) => self.search(&position.into())?,
                Ok(Err(error)) => self.fail(&format!("{}, {error}", path.display())),
                Err(error) => {
                    self.fail(&format!("cannot read {}: {error}", path.display()));
                    break;
                }
            }
        }
        Ok(())
    }

    /// Searches from an empty table, so that the result does not depend on what came before.
    fn search(&mut self, game: &History) -> anyhow::Result<()> {
        let limits = &self.work.limits;
        self.searcher.clear();
        let report = self.searcher.search(game, limits, &mut self.progress);
        let summary =
            Summary::new(&report, limits.multi_pv.unwrap_or(self.searcher.options().multi_pv) > 1);
        self.progress.0.suspend(|| match self.args.json {
            true => print_json(&summary),
            false => Ok(writeln!(io::stdout(), "{summary}")?),
        })?;

        let proven = |line: &Line| match limits.goal {
            Goal::SolveWinDrawLoss => line.proven_result().is_some(),
            _ => line.is_exact(),
        };
        if self.work.needs_proof && !report.lines.iter().all(proven) {
            self.fail(&format!("no proof within the limit for {}", report.position.fen()));
        }
        Ok(())
    }

    fn fail(&mut self, message: &str) {
        self.failed = true;
        self.progress.0.suspend(|| complain(&message));
    }
}

/// Shows the running search on standard error, if that is a terminal.
struct Progress(ProgressBar);

impl Observer for Progress {
    fn progress(&mut self, report: &Report) {
        if !self.0.is_hidden() {
            let best = report.best();
            self.0.set_message(format!(
                "depth {}, score {}, {} nodes",
                best.depth, best.score, report.nodes
            ));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
