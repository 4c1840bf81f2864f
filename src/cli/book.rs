//! `damello book`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use damello::analysis::grower::Grower;
use damello::analysis::perfect;
use damello::analysis::pool::Pool;
use damello::{Book, GameKind, Position};
use serde_json::json;

use super::args::{LimitArgs, PositionArgs, ResourceArgs};
use super::{print_json, progress};

/// Each search of a book that is given no limit.
const NODES: u64 = 1_000_000;
/// A growing book is saved this often.
const SAVING: Duration = Duration::from_secs(5);

/// Grows and reads opening books
#[derive(clap::Args)]
#[command(after_help = "Example:\n  damello book show --game english --moves 11-15")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Grows a book from a position by the engine's own search; run it again to resume or go further
    #[command(
        after_help = "Example:\n  damello book grow frisian.book --game frisian --positions 50 --depth 10"
    )]
    Grow(Grow),
    /// Lists the moves that a book knows in a position, the best first
    #[command(after_help = "Example:\n  damello book show --moves f5d6")]
    Show {
        /// The book [default: the embedded one]
        #[arg(value_name = "FILE")]
        book: Option<PathBuf>,
        #[command(flatten)]
        position: PositionArgs,
    },
    /// Solves the best Othello move against every line, with either colour; run it again to resume
    #[command(
        after_help = "Example:\n  damello book solve four.book --game othello-4x4 --empties 6"
    )]
    Solve(Solve),
}

/// The book that is added to, and the position from which its lines start.
#[derive(clap::Args)]
struct Target {
    /// The book, which is made if it does not exist
    #[arg(value_name = "FILE")]
    book: PathBuf,
    /// Start a new book as a copy of the embedded one
    #[arg(long)]
    from_embedded: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(clap::Args)]
struct Grow {
    /// How many positions the book is to have
    #[arg(long, value_name = "N")]
    positions: usize,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
struct Solve {
    /// Leave the positions with this many empties, or fewer, to the search
    #[arg(long, value_name = "N")]
    empties: u32,
    #[command(flatten)]
    target: Target,
}

pub fn run(args: &Args) -> Result<()> {
    let (book, path) = match &args.command {
        Command::Show { book, position } => return show(book.as_deref(), position, args.json),
        Command::Grow(args) => (grow(args)?, &args.target.book),
        Command::Solve(args) => (solve(args)?, &args.target.book),
    };
    let (game, positions, path) =
        (book.game().name(), book.positions(), path.display().to_string());
    match args.json {
        true => print_json(&json!({ "game": game, "positions": positions, "path": path })),
        false => Ok(writeln!(io::stdout(), "{positions} {game} positions in {path}")?),
    }
}

/// The book in a file, and the position in its game.
fn open(path: &Path, position: &PositionArgs) -> Result<(Book, Position)> {
    let book =
        Book::open(path).with_context(|| format!("cannot use the book {}", path.display()))?;
    let game = position.game.unwrap_or(book.game());
    ensure!(game == book.game(), "{} is a book for {}, not {game}", path.display(), book.game());
    Ok((book, *position.history_of(game)?.position()))
}

fn embedded(game: GameKind) -> Result<Book> {
    Book::embedded(game).cloned().with_context(|| format!("{game} has no embedded book"))
}

impl Target {
    fn open(&self) -> Result<(Book, Position)> {
        if self.book.exists() {
            return open(&self.book, &self.position);
        }
        let root = *self.position.history()?.position();
        Ok((if self.from_embedded { embedded(root.game())? } else { Book::new(root.game()) }, root))
    }

    /// Gives the time at which it was saved.
    fn save(&self, book: &Book) -> Result<Instant> {
        book.save(&self.book).with_context(|| format!("cannot write {}", self.book.display()))?;
        Ok(Instant::now())
    }
}

fn grow(Grow { positions, target, limits }: &Grow) -> Result<Book> {
    let ((mut book, root), mut limits) = (target.open()?, limits.limits());
    if !limits.is_bounded() {
        limits.nodes = Some(NODES);
    }
    let (mut pool, mut saved) = (Pool::spread(target.resources.options())?, target.save(&book)?);
    let mut missing = positions.saturating_sub(book.positions());
    let bar = progress::bar(missing as u64);
    while missing > 0 {
        let added = Grower { book: &mut book, root, limits: &limits }.round(&mut pool, missing)?;
        missing = if added == 0 { 0 } else { missing - added };
        bar.inc(added as u64);
        if missing == 0 || saved.elapsed() >= SAVING {
            saved = target.save(&book)?;
        }
    }
    Ok(book)
}

fn solve(Solve { empties, target }: &Solve) -> Result<Book> {
    let (mut book, root) = target.open()?;
    ensure!(root.game().is_othello(), "only Othello can be solved; try `damello book grow`");
    let mut pool = Pool::spread(target.resources.options())?;
    loop {
        let mut saved = target.save(&book)?;
        let positions = perfect::unsolved(&book, root, *empties);
        if positions.is_empty() {
            return Ok(book);
        }
        let bar = progress::bar(positions.len() as u64);
        perfect::solve(&mut book, positions, &mut pool, |book| {
            bar.inc(1);
            if saved.elapsed() >= SAVING {
                saved = target.save(book)?;
            }
            anyhow::Ok(())
        })?;
    }
}

fn show(path: Option<&Path>, position: &PositionArgs, json: bool) -> Result<()> {
    let (book, position) = match path {
        Some(path) => open(path, position)?,
        None => (embedded(position.game.unwrap_or_default())?, *position.history()?.position()),
    };
    let moves = book.moves(&position);
    ensure!(!moves.is_empty(), "the book has no move for {}", position.fen());
    for known in moves {
        let (mv, score) = (position.write_move(known.mv), f64::from(known.value) / 100.0);
        let basis = match () {
            () if known.proven => "proven",
            () if known.leaves => "search",
            () => "book",
        };
        match json {
            true => print_json(&json!({ "move": mv, "score": score, "basis": basis }))?,
            false => writeln!(io::stdout(), "{mv:<8} {score:>+6.2}  {basis}")?,
        }
    }
    Ok(())
}
