//! The frame of weight and book files: eight bytes that name the kind, a version in four, and a
//! gzip stream that starts with the name of the game. The stream's CRC-32 is the checksum.

use std::fmt;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use bytemuck::Pod;
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use crate::game::GameKind;

/// The bytes for the name of the game, which is padded with zeros.
const NAME_BYTES: usize = 20;

const _: () = assert!(cfg!(target_endian = "little"), "numbers are copied as they lie in memory");

/// One kind of file.
pub(crate) struct Envelope {
    /// What an error calls it.
    pub name: &'static str,
    pub magic: [u8; 8],
    pub version: u32,
}

/// Why a file of weights or a book was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FileError {
    #[error("{0}")]
    Unreadable(io::Error),
    #[error("it is not a Damello {0}")]
    Foreign(&'static str),
    #[error("its format is version {found}, and this program reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("it is damaged: {0}")]
    Damaged(io::Error),
}

/// The file that something was read from, if any. It is only for showing, so all are equal.
#[derive(Clone, Default, Eq)]
pub(crate) struct Source(PathBuf);

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Self {
        Self(path.into())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

impl Envelope {
    /// `content` has to read all that follows the name of the game.
    pub fn read<T>(
        &self,
        mut input: impl BufRead,
        content: impl FnOnce(GameKind, &mut dyn Read) -> io::Result<T>,
    ) -> Result<T, FileError> {
        let (mut magic, mut version) = ([0; 8], [0; 4]);
        match input.read_exact(&mut magic).and_then(|()| input.read_exact(&mut version)) {
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
                Err(FileError::Unreadable(error))
            }
            Ok(()) if magic == self.magic => match u32::from_le_bytes(version) {
                found if found != self.version => {
                    Err(FileError::Version { found, known: self.version })
                }
                _ => read_stream(GzDecoder::new(input), content).map_err(FileError::Damaged),
            },
            _ => Err(FileError::Foreign(self.name)),
        }
    }

    pub fn write(&self, mut output: impl Write, game: GameKind, parts: &[&[u8]]) -> io::Result<()> {
        output.write_all(&self.magic)?;
        output.write_all(&self.version.to_le_bytes())?;
        let mut stream = GzEncoder::new(output, Compression::default());
        write!(stream, "{game:\0<NAME_BYTES$}")?;
        parts.iter().try_for_each(|part| stream.write_all(part))?;
        stream.finish()?.flush()
    }
}

fn read_stream<T>(
    mut stream: impl Read,
    content: impl FnOnce(GameKind, &mut dyn Read) -> io::Result<T>,
) -> io::Result<T> {
    let name: Vec<u8> = read_items(&mut stream, NAME_BYTES)?;
    let name = String::from_utf8_lossy(&name);
    let game = name.trim_end_matches('\0').parse().map_err(io::Error::other)?;
    let content = content(game, &mut stream)?;
    // Reading to the end is what makes the decoder compare the checksum.
    match stream.read(&mut [0])? {
        0 => Ok(content),
        _ => Err(io::Error::other("it goes on past its end")),
    }
}

/// The memory is taken at once, so `count` must not come from the file.
pub(crate) fn read_items<T: Pod>(input: &mut dyn Read, count: usize) -> io::Result<Vec<T>> {
    let mut items = vec![T::zeroed(); count];
    input.read_exact(bytemuck::cast_slice_mut(&mut items))?;
    Ok(items)
}
