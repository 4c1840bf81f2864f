//! What `analyze` and `solve` share: positions in, one result each out.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use damello::analysis::journal::{Earlier, Journal, JournalError};
use damello::analysis::pool::{Pool, Watch};
use damello::analysis::summary::{Origin, Summary};
use damello::record::Pick;
use damello::{Goal, History, Limits, Line, MAX_SKILL, Options, Searcher};

use super::input::{Found, Input, PickArgs, Remark, is_standard};
use super::progress::Progress;
use crate::cli::args::{LimitArgs, OptionArgs, PositionArgs};
use crate::cli::print_json;

#[derive(clap::Args)]
#[group(id = "batch")]
pub struct Args {
    /// Files of positions or games, in any format that `convert` reads; - is standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Write JSON lines to this file; if it has results already, go on after them
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Give all threads to each position in turn, instead of a position to each thread
    #[arg(long)]
    one_at_a_time: bool,
    #[command(flatten)]
    pick: PickArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    options: OptionArgs,
}

/// What to do with each position.
pub struct Work {
    pub limits: Limits,
    /// The time for a draughts position, if the limits set no end.
    pub draughts_time: Option<Duration>,
    /// The positions of a recorded game, unless the user picks others.
    pub pick: Pick,
}

/// The position that a game has after `ply` moves.
struct Task {
    game: Arc<History>,
    ply: usize,
    origin: Option<Origin>,
}

enum Step<T> {
    Position(T),
    /// The output file has its result.
    Done {
        unproven: bool,
        fen: String,
    },
    Remark(Remark),
    Mismatch(JournalError),
}

type Steps = Box<dyn Iterator<Item = Step<Task>> + Send>;

pub fn run(args: &Args, work: &Work) -> anyhow::Result<()> {
    let (input, options) =
        (Input { files: args.files.clone(), game: args.position.game }, args.options.options());
    let mut progress = Progress::new("positions");
    let mut steps = all_steps(args, &input, work.pick)?;
    let mut alone = args.one_at_a_time;
    if input.is_stored() {
        let is_position = |step: &Step<Task>| matches!(step, Step::Position(_));
        alone |= options.threads > 1
            && all_steps(args, &input, work.pick)?.filter(is_position).nth(1).is_none();
        let again = all_steps(args, &input, work.pick)?;
        progress.measure(move || again.filter(is_position).count());
    }

    let path = args.output.as_deref().filter(|path| !is_standard(path));
    let name = path.map(|path| path.display().to_string()).unwrap_or_default();
    let mut journal = None;
    if let Some(path) = path {
        if input.includes(path) {
            bail!("{name} is also an input; write to another file");
        }
        let opened = Journal::open(path, describe(&work.limits, &options));
        let (opened, earlier) = opened.with_context(|| format!("cannot write {name}"))?;
        if earlier.count() > 0 {
            progress
                .remark(Remark::Note(format!("{name} has {} results already", earlier.count())));
        }
        (journal, steps) = (Some(opened), skip_earlier(steps, earlier));
    }

    let (follower, lone_search) = (progress.follower(), alone || options.threads == 1);
    let mut pool = if alone { Pool::together(options) } else { Pool::spread(options) }?;
    let search = |step, searcher: &mut Searcher, watch: &mut Watch| match step {
        Step::Position(task) => Step::Position(search(task, work, searcher, watch)),
        Step::Done { unproven, fen } => Step::Done { unproven, fen },
        Step::Remark(remark) => Step::Remark(remark),
        Step::Mismatch(error) => Step::Mismatch(error),
    };
    let follow = |report: &_| {
        if lone_search {
            follower(report);
        }
    };
    pool.run(steps, search, follow, |step: Step<(Summary, bool)>| {
        let (unproven, fen) = match step {
            Step::Position((summary, unproven)) => {
                match &mut journal {
                    Some(journal) => journal
                        .add(&summary, unproven)
                        .with_context(|| format!("cannot write {name}")),
                    None if args.json || args.output.is_some() => {
                        progress.bar.suspend(|| print_json(&summary))
                    }
                    None => Ok(progress.bar.suspend(|| writeln!(io::stdout(), "{summary}"))?),
                }?;
                (unproven, summary.fen)
            }
            Step::Done { unproven, fen } => {
                progress.bar.reset_eta();
                (unproven, fen)
            }
            Step::Remark(remark) => {
                progress.remark(remark);
                return Ok(());
            }
            Step::Mismatch(error) => {
                return Err(error).with_context(|| format!("cannot resume {name}"));
            }
        };
        progress.bar.set_message("");
        progress.bar.inc(1);
        if unproven {
            progress.remark(Remark::Failure(format!("no proof within the limit for {fen}")));
        }
        anyhow::Ok(())
    })?;
    progress.finish()
}

fn all_steps(args: &Args, input: &Input, usual: Pick) -> anyhow::Result<Steps> {
    let pick = args.pick;
    if input.files.is_empty() {
        let game = Arc::new(args.position.history()?);
        let plies = pick.pick(true, usual).plies(&game.as_ref().into());
        return Ok(Box::new(
            plies.map(move |ply| Step::Position(Task { game: game.clone(), ply, origin: None })),
        ));
    }
    Ok(Box::new(input.certain_games().flat_map(move |found| match found {
        Ok(Found { file, entry, listed }) => {
            let (game, pick) = (Arc::new(entry.record.history()), pick.pick(listed, usual));
            let task = |ply| {
                let origin = (!listed || pick != Pick::Last)
                    .then(|| Origin::new(&file, entry.number, &game, ply));
                Step::Position(Task { game: game.clone(), ply, origin })
            };
            pick.plies(&entry.record).map(task).collect()
        }
        Err(remark) => vec![Step::Remark(remark)],
    })))
}

/// After a mismatch there are no more steps, so that nothing is searched in vain.
fn skip_earlier(steps: Steps, earlier: Earlier) -> Steps {
    Box::new(steps.scan(Some(earlier), |state, step| {
        let (earlier, Step::Position(task)) = (state.as_mut()?, &step) else { return Some(step) };
        let position = task.game.positions()[task.ply];
        Some(match earlier.take(&position) {
            Ok(Some(done)) => Step::Done { unproven: done.unproven, fen: position.fen() },
            Ok(None) => step,
            Err(error) => {
                *state = None;
                Step::Mismatch(error)
            }
        })
    }))
}

/// The result, and whether it falls short of the proof that was asked for.
fn search(task: Task, work: &Work, searcher: &mut Searcher, watch: &mut Watch) -> (Summary, bool) {
    let mut game = Arc::unwrap_or_clone(task.game);
    game.truncate(task.ply);
    let mut limits = work.limits.clone();
    if !limits.is_bounded() && !game.game().is_othello() {
        limits.move_time = work.draughts_time;
    }
    let report = searcher.search(&game, &limits, watch);
    let all_lines = limits.multi_pv.unwrap_or(searcher.options().multi_pv) > 1;
    let falls_short = |line: &Line| match limits.goal {
        Goal::SolveWinDrawLoss => line.proven_result().is_none(),
        Goal::Solve => !line.is_exact(),
        _ => false,
    };
    (Summary::new(&report, all_lines, task.origin), report.lines.iter().any(falls_short))
}

/// The command and the flags that a result depends on, in the user's words.
fn describe(limits: &Limits, options: &Options) -> String {
    let command = match limits.goal {
        Goal::Solve => "solve",
        Goal::SolveWinDrawLoss => "solve --wld",
        _ => "analyze",
    };
    let flags = [
        Some(command.to_owned()),
        limits.multi_pv.map(|_| "--all-moves".to_owned()),
        limits.depth.map(|depth| format!("--depth {depth}")),
        limits.nodes.map(|nodes| format!("--nodes {nodes}")),
        limits.move_time.map(|time| format!("--movetime {}", time.as_millis())),
        (options.multi_pv > 1).then(|| format!("--multipv {}", options.multi_pv)),
        Some(format!("--eval {}", options.eval.name())),
        options.weights.as_ref().map(|_| "--eval-file".to_owned()),
        (options.skill < MAX_SKILL).then(|| format!("--skill {}", options.skill)),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
