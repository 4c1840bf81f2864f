//! The steps of a proof as commands of their own, for a cluster to run.

use std::io::{self, BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use damello::Searcher;
use damello::analysis::pool::{Pool, Watch};
use damello::analysis::proof::{Answer, Job, Plan, Question, State};
use serde::de::DeserializeOwned;

use super::Task;
use crate::cli::args::ResourceArgs;
use crate::cli::print_json;

const LONGEST_LINE: u64 = 1 << 12;

pub fn jobs(task: &Task) -> Result<()> {
    match task.advance(&mut task.open()?, &mut task.resources.predictor()?)? {
        Plan::Jobs { jobs, .. } => jobs.iter().try_for_each(print_json),
        Plan::Done(_) => Ok(()),
    }
}

pub fn work(resources: &ResourceArgs) -> Result<()> {
    let solve = |job: Result<Job>, searcher: &mut Searcher, watch: &mut Watch| {
        job?.solve(searcher, watch).context("a job was left without an answer")
    };
    Pool::spread(resources.options())?.run(
        records("a job"),
        solve,
        |_| {},
        |answer| print_json(&answer?),
    )
}

pub fn record(directory: &Path) -> Result<()> {
    let absent = || format!("no proof has been started in {}", directory.display());
    let mut state = State::open(directory, Question::of(directory)?.with_context(absent)?)?;
    records::<Answer>("an answer").try_for_each(|answer| Ok(state.record(&answer?)?))
}

/// The lines of standard input, up to the first that is not `what` it should be.
fn records<T: DeserializeOwned + Send>(
    what: &'static str,
) -> impl Iterator<Item = Result<T>> + Send {
    let mut failed = false;
    let lines = (1..).map_while(move |number| {
        let mut line = String::new();
        let read = (!failed).then(|| io::stdin().lock().take(LONGEST_LINE).read_line(&mut line))?;
        let record = match read {
            Ok(0) => return None,
            Ok(_) if line.trim().is_empty() => return Some(None),
            Ok(_) => serde_json::from_str(&line).map_err(|error| anyhow!(error)),
            Err(error) => Err(error.into()),
        };
        failed = record.is_err();
        Some(Some(record.with_context(|| format!("line {number} is not {what}"))))
    });
    lines.flatten()
}
