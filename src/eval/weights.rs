//! The trained weights of one game, and their file. `docs/training.md` gives the format.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::OnceLock;

use bytemuck::cast_slice;

use super::draughts::network::Network;
use super::othello::network::Network as OthelloNetwork;
use super::othello::weights::{OthelloWeights, Shape};
use crate::game::GameKind;
use crate::storage::{Envelope, Refusal, Source, read_items};

const FORMAT: Envelope = Envelope { magic: *b"DAMELLOW", version: 1 };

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
    #[error("its format is version {0}, and this program reads version {version}", version = FORMAT.version)]
    Version(u32),
    #[error("it is damaged: {0}")]
    Damaged(io::Error),
}

impl From<Refusal> for WeightsError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Unreadable(error) => Self::Unreadable(error),
            Refusal::Foreign => Self::Foreign,
            Refusal::Version(version) => Self::Version(version),
            Refusal::Damaged(error) => Self::Damaged(error),
        }
    }
}

/// What training has learned about one game.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    game: GameKind,
    learned: Learned,
    source: Source,
}

#[derive(Clone, PartialEq, Eq)]
enum Learned {
    Othello(OthelloWeights),
    Draughts(Network),
}

impl Weights {
    /// Reads a file that the training pipeline wrote.
    pub fn open(path: &Path) -> Result<Self, WeightsError> {
        let file = File::open(path).map_err(WeightsError::Unreadable)?;
        Ok(Self { source: path.into(), ..Self::read(BufReader::new(file))? })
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

    pub(crate) fn source(&self) -> String {
        self.source.to_string()
    }

    fn read_body(game: GameKind, body: &mut dyn Read) -> io::Result<Self> {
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
        Ok(Self::new(game, learned))
    }

    fn new(game: GameKind, learned: Learned) -> Self {
        Self { game, learned, source: Source::default() }
    }
}

/// For the training pipeline.
#[doc(hidden)]
impl Weights {
    /// Panics unless the weights have the game's shape.
    pub fn of_othello(game: GameKind, weights: OthelloWeights) -> Self {
        assert_eq!(Shape::of(game), Some(weights.shape()));
        Self::new(game, Learned::Othello(weights))
    }

    /// Panics unless the network has the game's shape.
    pub fn of_draughts(game: GameKind, network: Network) -> Self {
        let (rows, heads, cases) = network.parts();
        assert!(!game.is_othello());
        assert_eq!(Network::shape(game.squares().len()), [rows.len(), heads.len(), cases.len()]);
        Self::new(game, Learned::Draughts(network))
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

    /// Reads the content of a file.
    pub fn read(input: impl io::BufRead) -> Result<Self, WeightsError> {
        Ok(FORMAT.read(input, Self::read_body)?)
    }

    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let parts: [&[u8]; 3] = match &self.learned {
            Learned::Othello(OthelloWeights { network, spreads }) => {
                [cast_slice(network.rows()), cast_slice(network.heads()), cast_slice(spreads)]
            }
            Learned::Draughts(network) => {
                let (rows, heads, cases) = network.parts();
                [cast_slice(rows), cast_slice(heads), cast_slice(cases)]
            }
        };
        FORMAT.write(output, self.game, &parts)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("game", &self.game).finish_non_exhaustive()
    }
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
        assert!(matches!(altered(FORMAT.magic.len()), WeightsError::Version(3)));
        assert!(matches!(altered(file.len() / 2), WeightsError::Damaged(_)));
        assert!(matches!(altered(file.len() - 6), WeightsError::Damaged(_)));
        assert!(matches!(Weights::read(&file[..file.len() - 1]), Err(WeightsError::Damaged(_))));
        assert!(matches!(Weights::read(&file[..3]), Err(WeightsError::Foreign)));
    }
}
