//! `damello review`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use damello::analysis::pool::{Pool, Watch};
use damello::analysis::review::{Review, Verdict, html};
use damello::record::{Format, NotOthello};
use damello::{GameKind, History, MAX_SKILL, Searcher};

use super::input::{Found, Input, Remark};
use super::output::{Output, format_of};
use super::progress::Progress;
use crate::cli::args::{LimitArgs, OptionArgs};

/// A node count gives the same review on every machine.
const USUAL_NODES: u64 = 2_000_000;

/// Scores every move of each game against the best, and shows where the game was lost
///
/// Each position gets 2,000,000 nodes unless a limit is given.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  damello review my-games.pdn --output review.html")]
pub struct Args {
    /// Files of games, in any format that `convert` reads; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The format to write [default: by the extension of --output, or else table]
    #[arg(long, visible_alias = "format", value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Review only these games of each file, counted from 1
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    only: Vec<usize>,
    /// The game, as `damello games` lists them [default: what the file says, or its moves show]
    #[arg(long, short, value_name = "GAME")]
    game: Option<GameKind>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    options: OptionArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// A table for the terminal
    Table,
    /// PDN with scores, marks and the better lines
    Pdn,
    /// GGF with scores and comments, for Othello
    Ggf,
    /// One game a line
    #[value(alias = "jsonl")]
    Json,
    /// One page with a board to step through and a graph
    #[value(alias = "htm")]
    Html,
}

/// The work on a game is one step for each of its moves, and a last one that writes it.
enum Step<M> {
    Move(M),
    End(Found),
    Remark(Remark),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let path = args.output.as_deref();
    let target = args.to.or(args.json.then_some(Target::Json)).or_else(|| format_of(path));
    let target = target.unwrap_or(Target::Table);
    let mut limits = args.limits.limits();
    if !limits.is_bounded() {
        limits.nodes = Some(USUAL_NODES);
    }
    let input = Input { files: args.files.clone(), game: args.game };
    let (mut output, mut progress) = (Output::new(path, &input)?, Progress::new("moves"));
    if input.is_stored() {
        let steps = steps(&input, args.only.clone(), target);
        progress.measure(|| steps.filter(|step| matches!(step, Step::Move(_))).count());
    }

    let judge = |step, searcher: &mut Searcher, watch: &mut Watch| match step {
        Step::Move::<(Arc<History>, usize)>((game, ply)) => {
            let mut before = History::clone(&game);
            before.truncate(ply);
            Step::Move(Verdict::new(&before, game.moves()[ply], &limits, searcher, watch))
        }
        Step::End(found) => Step::End(found),
        Step::Remark(remark) => Step::Remark(remark),
    };
    let mut verdicts = Vec::new();
    let collect = |step| {
        match step {
            Step::Move(verdict) => {
                verdicts.push(verdict);
                progress.bar.inc(1);
            }
            Step::End(found) => {
                let review = Review::new(found.entry.record, std::mem::take(&mut verdicts));
                output.write(&write(&review, target, output.is_empty())?, &progress.bar)?;
                output.flush()?;
            }
            Step::Remark(remark) => progress.remark(remark),
        }
        anyhow::Ok(())
    };
    let steps = steps(&input, args.only.clone(), target);
    let mut options = args.options.options();
    options.skill = MAX_SKILL;
    Pool::spread(options)?.run(steps, judge, |_| {}, collect)?;

    let is_empty = output.is_empty();
    if target == Target::Html && !is_empty {
        output.write(html::TAIL, &progress.bar)?;
    }
    output.finish()?;
    progress.finish()?;
    if is_empty {
        bail!("there is no game with moves to review");
    }
    Ok(())
}

fn steps(
    input: &Input,
    only: Vec<usize>,
    target: Target,
) -> impl Iterator<Item = Step<(Arc<History>, usize)>> + Send + use<> {
    input.certain_games().flat_map(move |found| match found {
        Ok(found) => {
            let Found { entry, .. } = &found;
            if entry.record.main.plies.is_empty()
                || !(only.is_empty() || only.contains(&entry.number))
            {
                return Vec::new();
            } else if target == Target::Ggf && !entry.record.game().is_othello() {
                return vec![Step::Remark(found.failure(NotOthello))];
            }
            let game = Arc::new(entry.record.history());
            let moves = (0..game.moves().len()).map(|ply| Step::Move((game.clone(), ply)));
            moves.chain([Step::End(found)]).collect()
        }
        Err(remark) => vec![Step::Remark(remark)],
    })
}

fn write(review: &Review, target: Target, is_first: bool) -> anyhow::Result<String> {
    Ok(match target {
        Target::Table if is_first => review.to_string(),
        Target::Table => format!("\n{review}"),
        Target::Pdn => Format::Pdn.write(&review.annotated())?,
        Target::Ggf => Format::Ggf.write(&review.annotated())?,
        Target::Json => serde_json::to_string(review)? + "\n",
        Target::Html if is_first => html::HEAD.to_owned() + &html::game(review),
        Target::Html => html::game(review),
    })
}
