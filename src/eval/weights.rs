//! The trained weights of one game, and their file. `docs/training.md` gives the format.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::OnceLock;

use bytemuck::{Pod, cast_slice};
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::draughts::network::Network;
use super::othello::network::Network as OthelloNetwork;
use super::othello::weights::{OthelloWeights, Shape};
use crate::game::GameKind;

const MAGIC: &[u8; 8] = b"DAMELLOW";
const VERSION: u32 = 1;
/// The bytes for the name of the game, which is padded with zeros.
const NAME_BYTES: usize = 20;

const _: () = assert!(cfg!(target_endian = "little"), "weights are copied as they lie in memory");

const EMBEDDED: [(GameKind, &[u8]); 2] = [
    (GameKind::Othello, include_bytes!("../../weights/othello.weights")),
    (GameKind::Othello6x6, include_bytes!("../../weights/othello-6x6.weights")),
];

/// Why a weight file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum WeightsError {
    #[error("{0}")]
    Unreadable(io::Error),
    #[error("it is not a Damello weight file")]
    Foreign,
    #[error("its format is version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged: {0}")]
    Damaged(io::Error),
}

/// What training has learned about one game.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    game: GameKind,
    learned: Learned,
}

#[derive(Clone, PartialEq, Eq)]
enum Learned {
    Othello(OthelloWeights),
    Draughts(Network),
}

impl Weights {
    /// Reads a file that the training pipeline wrote.
    pub fn open(path: &Path) -> Result<Self, WeightsError> {
        Self::read(BufReader::new(File::open(path).map_err(WeightsError::Unreadable)?))
    }

    /// The game that they were trained for.
    pub fn game(&self) -> GameKind {
        self.game
    }

    /// The weights that are part of the program, unpacked when they are first asked for.
    pub(crate) fn embedded(game: GameKind) -> Option<&'static Self> {
        static UNPACKED: [OnceLock<Weights>; EMBEDDED.len()] =
            [const { OnceLock::new() }; EMBEDDED.len()];
        let ((_, file), unpacked) =
            EMBEDDED.iter().zip(&UNPACKED).find(|((own, _), _)| *own == game)?;
        Some(unpacked.get_or_init(|| Self::read(*file).expect("a test reads each embedded file")))
    }

    fn read(mut input: impl io::BufRead) -> Result<Self, WeightsError> {
        let (mut magic, mut version) = ([0; MAGIC.len()], [0; 4]);
        match input.read_exact(&mut magic).and_then(|()| input.read_exact(&mut version)) {
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
                Err(WeightsError::Unreadable(error))
            }
            Ok(()) if magic == *MAGIC => match u32::from_le_bytes(version) {
                VERSION => Self::read_body(GzDecoder::new(input)).map_err(WeightsError::Damaged),
                other => Err(WeightsError::Version(other)),
            },
            _ => Err(WeightsError::Foreign),
        }
    }

    fn read_body(mut body: impl Read) -> io::Result<Self> {
        let name: Vec<u8> = read_items(&mut body, NAME_BYTES)?;
        let name = String::from_utf8_lossy(&name);
        let game = name.trim_end_matches('\0').parse().map_err(io::Error::other)?;
        let body = &mut body;
        let learned = if let Some(Shape { rows, phases, spreads }) = Shape::of(game) {
            let network = OthelloNetwork::new(read_items(body, rows)?, read_items(body, phases)?);
            Learned::Othello(OthelloWeights { network, spreads: read_items(body, spreads)? })
        } else if game.is_othello() {
            return Err(io::Error::other("its game has no network"));
        } else {
            let [rows, heads, cases] = Network::shape(game.squares().len());
            let (rows, heads) = (read_items(body, rows)?, read_items(body, heads)?);
            Learned::Draughts(Network::new(rows, heads, read_items(body, cases)?))
        };
        // Reading to the end is what makes the decoder compare the checksum.
        match body.read(&mut [0])? {
            0 => Ok(Self { game, learned }),
            _ => Err(io::Error::other("it holds more weights than its game has")),
        }
    }
}

/// For the training pipeline.
#[doc(hidden)]
impl Weights {
    /// Panics unless the weights have the game's shape.
    pub fn of_othello(game: GameKind, weights: OthelloWeights) -> Self {
        assert_eq!(Shape::of(game), Some(weights.shape()));
        Self { game, learned: Learned::Othello(weights) }
    }

    /// Panics unless the network has the game's shape.
    pub fn of_draughts(game: GameKind, network: Network) -> Self {
        let (rows, heads, cases) = network.parts();
        assert!(!game.is_othello());
        assert_eq!(Network::shape(game.squares().len()), [rows.len(), heads.len(), cases.len()]);
        Self { game, learned: Learned::Draughts(network) }
    }

    /// Panics in draughts.
    #[inline(always)]
    pub fn othello(&self) -> &OthelloWeights {
        match &self.learned {
            Learned::Othello(weights) => weights,
            Learned::Draughts(_) => unreachable!("the weights follow the game"),
        }
    }

    /// Panics in Othello.
    #[inline(always)]
    pub fn draughts(&self) -> &Network {
        match &self.learned {
            Learned::Draughts(network) => network,
            Learned::Othello(_) => unreachable!("the weights follow the game"),
        }
    }

    pub fn write(&self, mut output: impl Write) -> io::Result<()> {
        output.write_all(MAGIC)?;
        output.write_all(&VERSION.to_le_bytes())?;
        let mut body = GzEncoder::new(output, Compression::default());
        write!(body, "{:\0<NAME_BYTES$}", self.game)?;
        let parts: [&[u8]; 3] = match &self.learned {
            Learned::Othello(OthelloWeights { network, spreads }) => {
                [cast_slice(network.rows()), cast_slice(network.heads()), cast_slice(spreads)]
            }
            Learned::Draughts(network) => {
                let (rows, heads, cases) = network.parts();
                [cast_slice(rows), cast_slice(heads), cast_slice(cases)]
            }
        };
        parts.into_iter().try_for_each(|part| body.write_all(part))?;
        body.finish()?.flush()
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("game", &self.game).finish_non_exhaustive()
    }
}

fn read_items<T: Pod>(input: &mut impl Read, count: usize) -> io::Result<Vec<T>> {
    let mut items = vec![T::zeroed(); count];
    input.read_exact(bytemuck::cast_slice_mut(&mut items))?;
    Ok(items)
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;

    #[test]
    fn each_embedded_file_holds_the_weights_of_its_game() {
        for (game, _) in EMBEDDED {
            assert_eq!(Weights::embedded(game).map(Weights::game), Some(game));
        }
    }

    #[test]
    fn a_faulty_file_is_refused_for_its_fault() {
        let (game, mut file) = (GameKind::Othello6x6, Vec::new());
        let Shape { rows, phases, spreads } = Shape::of(game).unwrap();
        let network =
            OthelloNetwork::new(vec![Zeroable::zeroed(); rows], vec![Zeroable::zeroed(); phases]);
        let spreads = vec![Zeroable::zeroed(); spreads];
        let weights = Weights::of_othello(game, OthelloWeights { network, spreads });
        weights.write(&mut file).unwrap();
        assert_eq!(Weights::read(&file[..]).unwrap(), weights);
        let altered = |index: usize| {
            let mut bytes = file.clone();
            bytes[index] ^= 2;
            Weights::read(&bytes[..]).unwrap_err()
        };
        assert!(matches!(altered(0), WeightsError::Foreign));
        assert!(matches!(altered(MAGIC.len()), WeightsError::Version(3)));
        assert!(matches!(altered(file.len() / 2), WeightsError::Damaged(_)));
        assert!(matches!(altered(file.len() - 6), WeightsError::Damaged(_)));
        assert!(matches!(Weights::read(&file[..file.len() - 1]), Err(WeightsError::Damaged(_))));
        assert!(matches!(Weights::read(&file[..3]), Err(WeightsError::Foreign)));
    }
}
