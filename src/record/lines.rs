//! Lines of bounded length from any stream.

use std::io::{self, BufRead, Read};

/// The longest line that is read, in bytes.
const MAX_LINE: usize = 1 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than the limit of 1 MiB")]
pub(crate) struct TooLong;

/// Yields each line without its ending or a byte order mark. Bytes that are not UTF-8 are
/// replaced. A line that is too long is refused as soon as it passes the limit.
pub(crate) struct Lines<R> {
    input: R,
    /// The rest of a refused line is still to be passed over.
    in_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, in_long_line: false }
    }

    fn read(&mut self) -> io::Result<Option<Result<String, TooLong>>> {
        if std::mem::take(&mut self.in_long_line) {
            self.input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        if (&mut self.input).take(MAX_LINE as u64 + 2).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() > MAX_LINE {
            self.in_long_line = !bytes.ends_with(b"\n");
            return Ok(Some(Err(TooLong)));
        }
        Ok(Some(Ok(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned())))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Result<String, TooLong>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
