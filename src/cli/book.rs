//! `damello book`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use damello::arena::three_move_ballots;
use damello::storage::{Lock, printable};
use damello::{Book, GameKind, Position, Variant, book_builder};
use serde_json::json;

use super::args::{LimitArgs, PositionArgs, ResourceArgs};
use super::{print_json, progress};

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
    /// Grow English draughts from each of its three-move ballots, and the moves that lead to them
    #[arg(long, conflicts_with_all = ["fen", "moves"])]
    ballots: bool,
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
        (book.variant().name(), book.positions(), path.display().to_string());
    match args.json {
        true => print_json(&json!({ "game": game, "positions": positions, "path": path })),
        false => Ok(writeln!(io::stdout(), "{positions} {game} positions in {}", printable(path))?),
    }
}

/// The book in a file, and the position in its game.
fn open(path: &Path, position: &PositionArgs) -> Result<(Book, Position)> {
    let book =
        Book::open(path).with_context(|| format!("cannot use the book {}", path.display()))?;
    let game = position.game.unwrap_or(book.variant());
    ensure!(
        game == book.variant(),
        "{} is a book for {}, not {game}",
        path.display(),
        book.variant()
    );
    Ok((book, *position.history_of(game)?.position()))
}

fn embedded(game: Variant) -> Result<Book> {
    Book::embedded(game).cloned().with_context(|| format!("{game} has no embedded book"))
}

impl Target {
    /// Is taken before the book is read, or another run's last additions could be missed.
    fn lock(&self) -> Result<Lock> {
        Lock::file(&self.book).with_context(|| format!("cannot write {}", self.book.display()))
    }

    fn open(&self) -> Result<(Book, Position)> {
        if self.book.exists() {
            return open(&self.book, &self.position);
        }
        let root = *self.position.history()?.position();
        Ok((
            if self.from_embedded { embedded(root.variant())? } else { Book::new(root.variant()) },
            root,
        ))
    }

    /// Gives the time at which it was saved.
    fn save(&self, book: &Book) -> Result<Instant> {
        book.save(&self.book).with_context(|| format!("cannot write {}", self.book.display()))?;
        Ok(Instant::now())
    }

    fn save_if_due(&self, book: &Book, saved: &mut Instant) -> Result<()> {
        if saved.elapsed() >= SAVING {
            *saved = self.save(book)?;
        }
        Ok(())
    }
}

fn grow(Grow { positions, ballots, target, limits }: &Grow) -> Result<Book> {
    let _lock = target.lock()?;
    let (mut book, root) = target.open()?;
    let roots = if *ballots { ballot_positions(book.variant())? } else { vec![root] };
    let (known, mut saved) = (book.positions(), target.save(&book)?);
    let (bar, options) =
        (progress::bar(positions.saturating_sub(known) as u64), target.resources.options());
    book_builder::grow(&mut book, &roots, *positions, limits.limits(), options, |book| {
        bar.set_position((book.positions() - known) as u64);
        target.save_if_due(book, &mut saved)
    })?;
    target.save(&book).map(|_| book)
}

fn ballot_positions(game: Variant) -> Result<Vec<Position>> {
    ensure!(game == GameKind::English, "--ballots is for english, not {game} (see --game)");
    Ok(three_move_ballots().iter().flat_map(|ballot| ballot.positions()).copied().collect())
}

fn solve(Solve { empties, target }: &Solve) -> Result<Book> {
    let _lock = target.lock()?;
    let (mut book, root) = target.open()?;
    ensure!(root.variant().is_othello(), "only Othello can be solved; try `damello book grow`");
    let (bar, mut saved) = (progress::bar(0), target.save(&book)?);
    book_builder::solve(&mut book, root, *empties, target.resources.options(), |book, left| {
        bar.set_length(bar.position() + 1 + left as u64);
        bar.inc(1);
        target.save_if_due(book, &mut saved)
    })?;
    target.save(&book).map(|_| book)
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
            () if known.leaves_book => "search",
            () => "book",
        };
        match json {
            true => print_json(&json!({ "move": mv, "score": score, "basis": basis }))?,
            false => writeln!(io::stdout(), "{mv:<8} {score:>+6.2}  {basis}")?,
        }
    }
    Ok(())
}
