//! The trained weights of one game, and their file. `docs/training.md` gives the format.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::network::Network;
use super::othello::Patterns;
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

/// The sizes of a game's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The rows of all tables together.
    pub rows: usize,
    /// The heads of the network.
    pub phases: usize,
    /// One for each phase and depth, in a game with ProbCut.
    pub spreads: usize,
}

impl Shape {
    /// `None` for a game that has no trained evaluation.
    pub fn of(game: GameKind) -> Option<Self> {
        let othello = |rows, phases| Some(Self { rows, phases, spreads: phases * phases });
        match game {
            GameKind::Othello => othello(Patterns::<8>::ROWS, Patterns::<8>::PHASES),
            GameKind::Othello6x6 => othello(Patterns::<6>::ROWS, Patterns::<6>::PHASES),
            _ => None,
        }
    }
}

/// The standard errors, in hundredths of a disc, with which the result of a search is predicted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Spread {
    /// By the evaluation alone.
    pub of_evaluation: u16,
    /// By ProbCut's shallow search.
    pub of_probe: u16,
}

/// What training has learned about one game.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    game: GameKind,
    network: Network,
    spreads: Vec<Spread>,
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

    #[inline(always)]
    pub(crate) fn spread(&self, empties: i32, depth: i32) -> Spread {
        let phases = self.network.heads().len();
        let place = |plies: i32| (plies as usize).min(phases - 1);
        self.spreads[place(empties) * phases + place(depth)]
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
        let shape = Shape::of(game).ok_or_else(|| io::Error::other("its game has no network"))?;
        let rows = read_items(&mut body, shape.rows)?;
        let network = Network::new(rows, read_items(&mut body, shape.phases)?);
        let spreads = read_items(&mut body, shape.spreads)?;
        // Reading to the end is what makes the decoder compare the checksum.
        match body.read(&mut [0])? {
            0 => Ok(Self { game, network, spreads }),
            _ => Err(io::Error::other("it holds more weights than its game has")),
        }
    }
}

/// For the training pipeline.
#[doc(hidden)]
impl Weights {
    /// Panics unless the parts have the game's [`Shape`].
    pub fn new(game: GameKind, network: Network, spreads: Vec<Spread>) -> Self {
        let (rows, phases) = (network.rows().len(), network.heads().len());
        assert_eq!(Shape::of(game), Some(Shape { rows, phases, spreads: spreads.len() }));
        Self { game, network, spreads }
    }

    #[inline(always)]
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// By empties, then by depth.
    pub fn spreads(&self) -> &[Spread] {
        &self.spreads
    }

    pub fn write(&self, mut output: impl Write) -> io::Result<()> {
        output.write_all(MAGIC)?;
        output.write_all(&VERSION.to_le_bytes())?;
        let mut body = GzEncoder::new(output, Compression::default());
        write!(body, "{:\0<NAME_BYTES$}", self.game)?;
        body.write_all(bytemuck::cast_slice(self.network.rows()))?;
        body.write_all(bytemuck::cast_slice(self.network.heads()))?;
        body.write_all(bytemuck::cast_slice(&self.spreads))?;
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
            Network::new(vec![Zeroable::zeroed(); rows], vec![Zeroable::zeroed(); phases]);
        let weights = Weights::new(game, network, vec![Spread::zeroed(); spreads]);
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
