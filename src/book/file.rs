//! Book files, and the books that are part of the program.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::OnceLock;

use bytemuck::{Zeroable, bytes_of_mut, cast_slice};

use super::{Book, Entry};
use crate::game::GameKind;
use crate::storage::{Envelope, Refusal, write_whole};

const FORMAT: Envelope = Envelope { magic: *b"DAMELLOB", version: 1 };

/// In hundredths: that of a won draughts game.
const LARGEST_VALUE: u16 = 10_000;

const EMBEDDED: [(GameKind, &[u8]); 0] = [];

/// Why a book file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum BookError {
    #[error("{0}")]
    Unreadable(io::Error),
    #[error("it is not a Damello book")]
    Foreign,
    #[error("its format is version {0}, and this program reads version {version}", version = FORMAT.version)]
    Version(u32),
    #[error("it is damaged: {0}")]
    Damaged(io::Error),
}

impl From<Refusal> for BookError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Unreadable(error) => Self::Unreadable(error),
            Refusal::Foreign => Self::Foreign,
            Refusal::Version(version) => Self::Version(version),
            Refusal::Damaged(error) => Self::Damaged(error),
        }
    }
}

impl Book {
    /// Reads a file that `damello book` wrote.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let book = Self::read(BufReader::new(File::open(path).map_err(BookError::Unreadable)?))?;
        Ok(Self { source: path.into(), ..book })
    }

    /// The book that is part of the program, unpacked when it is first asked for.
    #[doc(hidden)]
    pub fn embedded(game: GameKind) -> Option<&'static Self> {
        static UNPACKED: [OnceLock<Book>; EMBEDDED.len()] =
            [const { OnceLock::new() }; EMBEDDED.len()];
        let index = EMBEDDED.iter().position(|&(own, _)| own == game)?;
        let unpack = || Self::read(EMBEDDED[index].1).expect("a test reads each embedded file");
        Some(UNPACKED[index].get_or_init(unpack))
    }

    /// Reads the content of a file.
    #[doc(hidden)]
    pub fn read(input: impl BufRead) -> Result<Self, BookError> {
        Ok(FORMAT.read(input, Self::read_entries)?)
    }

    fn read_entries(game: GameKind, input: &mut dyn Read) -> io::Result<Self> {
        let (mut book, mut count, mut input) = (Self::new(game), 0u64, input);
        input.read_exact(bytes_of_mut(&mut count))?;
        let mut records = BufReader::new((&mut input).take(count.saturating_mul(16)));
        for _ in 0..count {
            let (mut key, mut entry) = (0u64, Entry::zeroed());
            records.read_exact(bytes_of_mut(&mut key))?;
            records.read_exact(bytes_of_mut(&mut entry))?;
            let in_order = book.entries.last_key_value().is_none_or(|(&last, _)| last < key);
            if !in_order
                || entry.value.unsigned_abs().max(entry.exit_value.unsigned_abs()) > LARGEST_VALUE
            {
                return Err(io::Error::other("an entry is out of order or out of range"));
            }
            book.insert(key, entry);
        }
        Ok(book)
    }

    /// Writes the file whole, or leaves it as it was.
    #[doc(hidden)]
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let records = self.entries.iter().flat_map(|(&key, &entry)| [key, bytemuck::cast(entry)]);
        let words: Vec<u64> = std::iter::once(self.entries.len() as u64).chain(records).collect();
        write_whole(path, |file| FORMAT.write(file, self.game, &[cast_slice(&words)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_embedded_book_knows_the_start_of_its_game() {
        for (game, _) in EMBEDDED {
            assert!(!Book::embedded(game).unwrap().moves(&game.start()).is_empty(), "{game}");
        }
    }
}
