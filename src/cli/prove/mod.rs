//! `damello prove`

mod exchange;
mod verify;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use damello::analysis::pool::{Pool, Watch};
use damello::analysis::proof::{Job, Plan, Proof, Question, State, plan};
use damello::{GameKind, Searcher};
use serde_json::json;

use super::args::{PositionArgs, ResourceArgs};
use super::{note, print_json, progress};

/// Unless the user says otherwise, jobs are at least this many empties below the position.
const LEAST_PLIES: u32 = 4;
const DEPTH: u8 = 8;

/// Proves the value of an Othello position, by solving many endgames; run it again to resume
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
#[command(after_help = "Example:\n  damello prove --game othello-4x4 --state four")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Command {
    Verify(verify::Args),
    /// Prints the jobs that a proof needs next, one JSON object a line; none once it is written
    #[command(after_help = "Example:\n  damello prove jobs --game othello-4x4 --state four")]
    Jobs(Task),
    /// Answers the jobs on standard input, on any machine
    #[command(after_help = "Example:\n  damello prove work --threads 4 <jobs >answers")]
    Work(ResourceArgs),
    /// Adds the answers on standard input to a proof
    #[command(after_help = "Example:\n  damello prove record --state four <answers")]
    Record(Directory),
}

#[derive(clap::Args)]
struct Directory {
    /// Where the work so far is kept, and the proof is written
    #[arg(long, value_name = "DIR", default_value = "damello-proof")]
    state: PathBuf,
}

#[derive(clap::Args)]
struct Task {
    #[command(flatten)]
    directory: Directory,
    /// The empties of each job [default: 24, or 22 on 6x6, and 4 fewer than the position has]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=60))]
    empties: Option<u32>,
    /// The depth to which the value of a job is predicted [default: 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=40))]
    depth: Option<u8>,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        None => prove(&args.task),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Jobs(task)) => exchange::jobs(task),
        Some(Command::Work(resources)) => exchange::work(resources),
        Some(Command::Record(directory)) => exchange::record(&directory.state),
    }
}

impl Task {
    /// What the flags leave open is taken from the directory, if that has a question.
    fn open(&self) -> Result<State> {
        let directory = &self.directory.state;
        let stored = Question::of(directory)?;
        let position = match stored {
            Some(stored) if !self.position.is_given() => stored.position,
            _ => *self.position.history()?.position(),
        };
        ensure!(position.game().is_othello(), "only Othello can be proven; try `damello solve`");
        let usual = if position.game() == GameKind::Othello { 24 } else { 22 };
        let usual = usual.min(position.empties().saturating_sub(LEAST_PLIES));
        let question = Question {
            position,
            empties: self.empties.or(stored.map(|stored| stored.empties)).unwrap_or(usual),
            depth: self.depth.or(stored.map(|stored| stored.depth)).unwrap_or(DEPTH),
        };
        if let Some(Question { position, empties, depth }) =
            stored.filter(|&stored| stored != question)
        {
            anyhow::bail!(
                "{} is for {} {} with --empties {empties} --depth {depth}; name another with --state",
                directory.display(),
                position.game(),
                position.fen()
            );
        }
        Ok(State::open(directory, question)?)
    }

    /// The jobs to do next, or the proof, which is then in its file.
    fn advance(&self, state: &mut State, predictor: &mut Searcher) -> Result<Plan> {
        let plan = plan(state, predictor)?;
        match &plan {
            Plan::Jobs { jobs, expected, later } => note(&format_args!(
                "expecting {expected:+}; jobs: {} done, {} now, {later} later",
                state.answers,
                jobs.len()
            )),
            Plan::Done(proof) => {
                let path = self.proof_file();
                proof.save(&path).with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        Ok(plan)
    }

    fn proof_file(&self) -> PathBuf {
        self.directory.state.join("proof.txt")
    }

    fn announce(&self, state: &State, Proof { position, value, claims }: &Proof) -> Result<()> {
        let (path, fen) = (self.proof_file().display().to_string(), position.fen());
        let (jobs, nodes, claims) = (state.answers, state.nodes, claims.len());
        if self.json {
            let game = position.game().name();
            return print_json(&json!({
                "game": game, "fen": fen, "score": value, "exact": true,
                "jobs": jobs, "nodes": nodes, "claims": claims, "proof": path,
            }));
        }
        Ok(writeln!(
            io::stdout(),
            "{fen}\n  {value:+} for {}, by {jobs} jobs and {nodes} nodes; the proof is in {path}",
            position.side()
        )?)
    }
}

fn prove(task: &Task) -> Result<()> {
    let (mut state, mut predictor) = (task.open()?, task.resources.predictor()?);
    let mut pool = Pool::spread(task.resources.options())?;
    loop {
        let jobs = match task.advance(&mut state, &mut predictor)? {
            Plan::Jobs { jobs, .. } => jobs,
            Plan::Done(proof) => return task.announce(&state, &proof),
        };
        let bar = progress::bar(jobs.len() as u64);
        let solve =
            |job: Job, searcher: &mut Searcher, watch: &mut Watch| job.solve(searcher, watch);
        pool.run(
            jobs.into_iter(),
            solve,
            |_| {},
            |answer| {
                bar.inc(1);
                anyhow::Ok(state.record(&answer.context("a job was left without an answer")?)?)
            },
        )?;
    }
}
