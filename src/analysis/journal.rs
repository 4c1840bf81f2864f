//! A file of results that an interrupted run can take up again.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::summary::Summary;
use crate::game::Position;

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
    lines: Option<BufReader<File>>,
    count: usize,
    taken: usize,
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
        let file = OpenOptions::new().create(true).append(true).open(path)?;
        let mut earlier = Earlier { lines: None, count: 0, taken: 0 };
        if !file.metadata()?.is_file() {
            return Ok((Self { file, search }, earlier));
        }
        // On Windows a lock would keep out our own reader, and whoever follows the progress.
        if cfg!(unix) && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(JournalError::Busy);
        }
        let (mut lines, mut line, mut length) = (BufReader::new(File::open(path)?), Vec::new(), 0);
        while read_line(&mut lines, &mut line)? {
            let number = earlier.count + 1;
            let done: Done =
                serde_json::from_slice(&line).or(Err(JournalError::Foreign(number)))?;
            if done.search != search {
                return Err(JournalError::Search { found: done.search, wanted: search });
            }
            (earlier.count, length) = (number, length + line.len() as u64);
        }
        if !line.is_empty() {
            let ours = line.starts_with(OPENING) || OPENING.starts_with(&line);
            let whole = serde_json::from_slice::<serde::de::IgnoredAny>(&line).is_ok();
            if !ours || whole && serde_json::from_slice::<Done>(&line).is_err() {
                return Err(JournalError::Foreign(earlier.count + 1));
            }
            OpenOptions::new().write(true).open(path)?.set_len(length)?;
        }
        earlier.lines = Some(BufReader::new(File::open(path)?));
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
        let line = serde_json::to_string(&Line { summary, search: &self.search, unproven })?;
        self.file.write_all((line + "\n").as_bytes())
    }
}

impl Earlier {
    /// How many results there were.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The next result, which has to be for this position, or `None` when all have been taken.
    pub fn take(&mut self, position: &Position) -> Result<Option<Done>, JournalError> {
        let Some(lines) = self.lines.as_mut().filter(|_| self.taken < self.count) else {
            return Ok(None);
        };
        self.taken += 1;
        let mut line = Vec::new();
        read_line(lines, &mut line)?;
        let same = |done: &Done| done.game == position.game().name() && done.fen == position.fen();
        let done = serde_json::from_slice(&line).ok().filter(same);
        done.map(Some).ok_or(JournalError::Position(self.taken))
    }
}

/// Tells whether the line is whole.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    input.take(LONGEST_LINE).read_until(b'\n', line)?;
    Ok(line.ends_with(b"\n"))
}
