//! Files of JSON lines that are only added to, so that a kill can spoil no more than the last line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use serde::Serialize;

/// Adds a line with one write.
pub(crate) fn append(file: &mut File, entry: &impl Serialize) -> io::Result<()> {
    file.write_all((serde_json::to_string(entry)? + "\n").as_bytes())
}

/// Reads the lines that were written whole.
pub(crate) struct Entries<R> {
    input: BufReader<R>,
    longest: u64,
    line: Vec<u8>,
    count: usize,
    length: u64,
}

impl<R: Read> Entries<R> {
    pub fn new(input: R, longest: u64) -> Self {
        Self { input: BufReader::new(input), longest, line: Vec::new(), count: 0, length: 0 }
    }

    /// The next line and its number, from 1. One that is too long is given in part, and so fails to
    /// parse rather than pass for a last line that was cut off.
    pub fn next(&mut self) -> io::Result<Option<(usize, &[u8])>> {
        self.line.clear();
        let length = (&mut self.input).take(self.longest).read_until(b'\n', &mut self.line)? as u64;
        if !self.line.ends_with(b"\n") && length < self.longest {
            return Ok(None);
        }
        (self.count, self.length) = (self.count + 1, self.length + length);
        Ok(Some((self.count, &self.line)))
    }

    /// How many lines have been given.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The bytes in the lines that have been given.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// What follows the last whole line, once [`next`](Self::next) has come to the end.
    pub fn rest(&self) -> &[u8] {
        &self.line
    }

    /// Removes that [`rest`](Self::rest) from the file.
    pub fn drop_rest(&self, path: &Path) -> io::Result<()> {
        match self.rest() {
            [] => Ok(()),
            // Windows cannot shorten a file that was opened for appending.
            _ => File::options().write(true).open(path)?.set_len(self.length),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_short_last_line_counts_as_cut_off() {
        let mut entries = Entries::new(&b"1\n[2,2,2]\n[3"[..], 6);
        assert_eq!(entries.next().unwrap(), Some((1, &b"1\n"[..])));
        assert_eq!(entries.next().unwrap(), Some((2, &b"[2,2,2"[..])));
        assert_eq!(entries.next().unwrap(), Some((3, &b"]\n"[..])));
        assert_eq!(entries.next().unwrap(), None);
        assert_eq!((entries.length(), entries.rest()), (10, &b"[3"[..]));
    }
}
