//! `damello book`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use damello::analysis::grower::Grower;
use damello::analysis::pool::Pool;
use damello::{Book, GameKind, Position};
use serde_json::json;

use super::args::{LimitArgs, PositionArgs, ResourceArgs};
use super::{print_json, progress, prove};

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
    /// Makes a book of the moves with which a proof keeps its value
    #[command(after_help = "Example:\n  damello book import four.book --proof four/proof.txt")]
    Import {
        /// The book, which must not exist yet
        #[arg(value_name = "FILE")]
        book: PathBuf,
        /// What `damello prove` wrote
        #[arg(long, value_name = "FILE")]
        proof: PathBuf,
    },
}

#[derive(clap::Args)]
struct Grow {
    /// The book, which is made if it does not exist
    #[arg(value_name = "FILE")]
    book: PathBuf,
    /// How many positions the book is to have
    #[arg(long, value_name = "N")]
    positions: usize,
    /// Start a new book as a copy of the embedded one
    #[arg(long)]
    from_embedded: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (book, path) = match &args.command {
        Command::Show { book, position } => return show(book.as_deref(), position, args.json),
        Command::Grow(args) => (grow(args)?, &args.book),
        Command::Import { book: path, proof } => {
            ensure!(!path.exists(), "{} exists; name another file, or delete it", path.display());
            let book = prove::open_proof(proof, |_| Ok(()))?.to_book();
            save(&book, path)?;
            (book, path)
        }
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

fn save(book: &Book, path: &Path) -> Result<()> {
    book.save(path).with_context(|| format!("cannot write {}", path.display()))
}

fn grow(args: &Grow) -> Result<Book> {
    let (mut book, root) = if args.book.exists() {
        open(&args.book, &args.position)?
    } else {
        let root = *args.position.history()?.position();
        (if args.from_embedded { embedded(root.game())? } else { Book::new(root.game()) }, root)
    };
    save(&book, &args.book)?;
    let mut limits = args.limits.limits();
    if !limits.is_bounded() {
        limits.nodes = Some(NODES);
    }
    let (mut pool, mut saved) = (Pool::spread(args.resources.options())?, Instant::now());
    let mut missing = args.positions.saturating_sub(book.positions());
    let bar = progress::bar(missing as u64);
    while missing > 0 {
        let added = Grower { book: &mut book, root, limits: &limits }.round(&mut pool, missing)?;
        missing = if added == 0 { 0 } else { missing - added };
        bar.inc(added as u64);
        if missing == 0 || saved.elapsed() >= SAVING {
            save(&book, &args.book)?;
            saved = Instant::now();
        }
    }
    Ok(book)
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
