//! `damello match`

mod args;
mod report;

use std::io;

use anyhow::{Context, bail};
pub use args::Args;
use clap::error::ErrorKind;
use damello::arena::{Archive, Openings, Plan, Runner, Standing, Stop};
use damello::record::Reader;
use report::Reporter;

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (plan, sprt) = args.plan().map_err(|cause| {
        clap::Error::raw(ErrorKind::InvalidValue, format!("{cause}\n\nSee damello match --help.\n"))
    })?;
    let stop = Stop::default();
    let concurrency = plan.games().min(args.concurrency.into());
    let runner = Runner { plan: &plan, openings: openings(args, &plan)?, concurrency, stop: &stop };
    let on_signal = stop.clone();
    ctrlc::set_handler(move || on_signal.set())?;
    runner.check_engines()?.iter().for_each(|warning| report::warn(warning));
    if let Some(count) = runner.openings.count().filter(|count| 2 * count < plan.games_per_meeting)
    {
        report::warn(&format!("the openings start over after {} games", 2 * count));
    }

    let (archive, earlier) = match &args.save {
        Some(path) => Archive::open(path, &plan, &runner.openings)
            .map(|(archive, earlier)| (Some(archive), earlier))
            .with_context(|| format!("cannot save to {}", path.display()))?,
        None => (None, Vec::new()),
    };
    let mut standing = Standing::new(&plan);
    earlier.iter().for_each(|result| standing.add(result));
    let is_decided = |standing: &Standing| {
        sprt.and_then(|test| test.verdict(standing.totals[0].pairs)).is_some()
    };

    let reporter = Reporter::start(args.json, sprt, &standing);
    let outcome = match is_decided(&standing) {
        true => Ok(()),
        false => runner.run(&earlier, archive, |result| {
            standing.add(result);
            if is_decided(&standing) {
                stop.set();
            }
            reporter.game(result, &standing)
        }),
    };
    let is_complete = is_decided(&standing) || standing.games() >= plan.games() as u64;
    outcome.and(reporter.finish(&standing, is_complete))?;
    match (is_complete, &args.save) {
        (true, _) => Ok(()),
        (false, Some(_)) => bail!("the match was interrupted; the same command resumes it"),
        (false, None) => bail!("the match was interrupted"),
    }
}

fn openings(args: &Args, plan: &Plan) -> anyhow::Result<Openings> {
    let Some(path) = &args.openings else {
        return Openings::generate(plan.game, args.seed.unwrap_or(1), args.plies);
    };
    let read = || {
        let file = match path.to_str() {
            Some("-") => Reader::new(io::stdin(), Some(plan.game))?,
            _ => Reader::open(path, Some(plan.game))?,
        };
        Openings::read(plan.game, file, args.seed, args.plies, report::warn)
    };
    read().with_context(|| format!("cannot take openings from {}", path.display()))
}
