//! The games in the files that a command names.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use damello::GameKind;
use damello::record::{Entry, Item, Pick, Reader};

/// Something for standard error, which keeps its place among the results.
pub enum Remark {
    Note(String),
    /// Makes the exit status 1.
    Failure(String),
}

pub struct Found {
    pub file: Arc<str>,
    pub entry: Box<Entry>,
    /// The file has one position or game to a line.
    pub listed: bool,
}

impl Found {
    pub fn failure(&self, cause: impl std::fmt::Display) -> Remark {
        let line = self.entry.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        Remark::Failure(format!("{}, {line}{cause}", self.file))
    }
}

#[derive(Clone)]
pub struct Input {
    pub files: Vec<PathBuf>,
    pub game: Option<GameKind>,
}

impl Input {
    /// Every game, in order, whether or not its variant is known.
    pub fn games(&self) -> impl Iterator<Item = Result<Found, Remark>> + Send + use<> {
        let game = self.game;
        self.files.clone().into_iter().flat_map(move |path| read(&path, game))
    }

    /// The games whose variant is known. A file that has others gets one failure.
    pub fn certain_games(&self) -> impl Iterator<Item = Result<Found, Remark>> + Send + use<> {
        let mut asked = None;
        self.games().filter_map(move |found| {
            let Some((found, doubt)) =
                found.as_ref().ok().and_then(|it| Some((it, it.entry.record.doubt()?)))
            else {
                return Some(found);
            };
            let is_new = asked.replace(found.file.clone()).as_ref() != Some(&found.file);
            is_new.then(|| Err(found.failure(doubt)))
        })
    }

    /// Whether the input is all there, and can be read more than once.
    pub fn is_stored(&self) -> bool {
        self.files.iter().all(|path| !is_standard(path) && path.is_file())
    }

    pub fn includes(&self, other: &Path) -> bool {
        let same =
            |other| self.files.iter().any(|path| path.canonicalize().is_ok_and(|it| it == other));
        other.is_file() && other.canonicalize().is_ok_and(same)
    }
}

/// Whether the path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

fn read(
    path: &Path,
    game: Option<GameKind>,
) -> impl Iterator<Item = Result<Found, Remark>> + use<> {
    let file: Arc<str> = path.display().to_string().into();
    let opened =
        if is_standard(path) { Reader::new(io::stdin(), game) } else { Reader::open(path, game) };
    let failure = opened.as_ref().err().map(|error| {
        let verb = if error.kind() == io::ErrorKind::InvalidData { "read" } else { "open" };
        Err(Remark::Failure(format!("cannot {verb} {file}: {error}")))
    });
    let listed = opened.as_ref().is_ok_and(Reader::is_list);
    failure.into_iter().chain(opened.into_iter().flatten().map(move |item| match item {
        Item::Game(entry) => Ok(Found { file: file.clone(), entry, listed }),
        Item::Fault(fault) => Err(Remark::Failure(format!("{file}, {fault}"))),
        Item::Note(note) => Err(Remark::Note(format!("{file}: {note}"))),
    }))
}

#[derive(Clone, Copy, clap::Args)]
pub struct PickArgs {
    /// Which positions of each game to take
    #[arg(long, value_name = "WHICH")]
    positions: Option<Which>,
    /// Take from each Othello game the position with this many empty squares
    #[arg(long, value_name = "N", conflicts_with = "positions")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=64))]
    empties: Option<u32>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Which {
    All,
    First,
    Last,
}

impl PickArgs {
    pub fn is_given(self) -> bool {
        self.positions.is_some() || self.empties.is_some()
    }

    /// A line of a list stands for the position it ends in. `usual` is for the games of other files.
    pub fn pick(self, listed: bool, usual: Pick) -> Pick {
        match (self.empties, self.positions) {
            (Some(empties), _) => Pick::Empties(empties),
            (None, Some(Which::All)) => Pick::All,
            (None, Some(Which::First)) => Pick::First,
            (None, None) if !listed => usual,
            (None, Some(Which::Last) | None) => Pick::Last,
        }
    }
}
