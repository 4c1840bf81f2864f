//! A file of JSON lines that is only ever added to, and so survives a kill at any moment.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::StateError;

const LONGEST_LINE: u64 = 1 << 12;

pub(super) struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    /// Hands each record to `take`, and drops a last line that was cut off.
    pub fn open<T: DeserializeOwned>(
        path: &Path,
        mut take: impl FnMut(T) -> Result<(), String>,
    ) -> Result<Self, StateError> {
        let failed = |cause| StateError::io(path, cause);
        let append = || OpenOptions::new().create(true).append(true).open(path);
        let (file, mut whole) = (append().map_err(failed)?, 0);
        let (mut lines, mut line) = (BufReader::new(File::open(path).map_err(failed)?), Vec::new());
        for number in 1.. {
            line.clear();
            let length =
                (&mut lines).take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(failed)?;
            if !line.ends_with(b"\n") && (length as u64) < LONGEST_LINE {
                break;
            }
            let record = serde_json::from_slice(&line).map_err(|error| error.to_string());
            record.and_then(&mut take).map_err(|cause| StateError::Damaged {
                path: path.into(),
                line: number,
                cause,
            })?;
            whole += length as u64;
        }
        if !line.is_empty() {
            OpenOptions::new()
                .write(true)
                .open(path)
                .and_then(|file| file.set_len(whole))
                .map_err(failed)?;
        }
        Ok(Self { file, path: path.into() })
    }

    pub fn add(&mut self, record: &impl Serialize) -> Result<(), StateError> {
        let line = serde_json::to_string(record).map_err(io::Error::from);
        let written = line.and_then(|line| self.file.write_all((line + "\n").as_bytes()));
        written.map_err(|cause| StateError::io(&self.path, cause))
    }
}
