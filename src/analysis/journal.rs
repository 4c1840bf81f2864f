//! A file of results that an interrupted run can take up again.

use std::fs::File;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::summary::Summary;
use crate::game::Position;
use crate::storage::ledger::{self, Entries};

/// How every line starts.
const OPENING: &[u8] = br#"{"game":"#;
const LONGEST_LINE: u64 = 1 << 24;

/// Why a file cannot be taken up. It is left as it is.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum JournalError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another run is writing to it")]
    Busy,
    #[error("its line {0} is not a result of analyze or solve; name another file")]
    Foreign(usize),
    #[error("its results are of '{found}', not '{wanted}'; name another file, or delete this one")]
    Search { found: String, wanted: String },
    #[error("its line {0} is for another position; name another file, or delete this one")]
    Position(usize),
}

/// Results as JSON lines, each written as soon as it is known.
pub struct Journal {
    file: File,
    search: String,
}

/// The results that a [`Journal`] already held.
pub struct Earlier {
    entries: Option<Entries<File>>,
    count: usize,
}

/// What matters of an earlier result.
#[derive(Deserialize)]
pub struct Done {
    game: String,
    fen: String,
    search: String,
    /// The search ran out before the proof that was asked for.
    #[serde(default)]
    pub unproven: bool,
}

impl Journal {
    /// Opens or creates the file, and drops a last line that was cut off. `search` describes the
    /// limits and options, which must be those of the earlier results.
    pub fn open(path: &Path, search: String) -> Result<(Self, Earlier), JournalError> {
        let file = File::options().create(true).append(true).open(path)?;
        if !file.metadata()?.is_file() {
            return Ok((Self { file, search }, Earlier { entries: None, count: 0 }));
        }
        // On Windows a lock would keep out our own reader, and whoever follows the progress.
        if cfg!(unix) && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(JournalError::Busy);
        }
        let read = || File::open(path).map(|file| Entries::new(file, LONGEST_LINE));
        let mut entries = read()?;
        while let Some((number, line)) = entries.next()? {
            let done: Done = serde_json::from_slice(line).or(Err(JournalError::Foreign(number)))?;
            if done.search != search {
                return Err(JournalError::Search { found: done.search, wanted: search });
            }
        }
        let rest = entries.rest();
        let ours = rest.starts_with(OPENING) || OPENING.starts_with(rest);
        let whole = serde_json::from_slice::<serde::de::IgnoredAny>(rest).is_ok();
        if !ours || whole && serde_json::from_slice::<Done>(rest).is_err() {
            return Err(JournalError::Foreign(entries.count() + 1));
        }
        entries.drop_rest(path)?;
        let earlier = Earlier { entries: Some(read()?), count: entries.count() };
        Ok((Self { file, search }, earlier))
    }

    /// Appends a result.
    pub fn add(&mut self, summary: &Summary, unproven: bool) -> io::Result<()> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            summary: &'a Summary,
            search: &'a str,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            unproven: bool,
        }
        ledger::append(&mut self.file, &Line { summary, search: &self.search, unproven })
    }
}

impl Earlier {
    /// How many results there were.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The next result, which has to be for this position, or `None` when all have been taken.
    pub fn take(&mut self, position: &Position) -> Result<Option<Done>, JournalError> {
        let Some(entries) = self.entries.as_mut().filter(|it| it.count() < self.count) else {
            return Ok(None);
        };
        let number = entries.count() + 1;
        let same = |done: &Done| done.game == position.game().name() && done.fen == position.fen();
        let done = entries.next()?.and_then(|(_, line)| serde_json::from_slice(line).ok());
        done.filter(same).map(Some).ok_or(JournalError::Position(number))
    }
}
