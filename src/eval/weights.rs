//! The trained weights of one game, and their file. `docs/training.md` gives the format.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use bytemuck::cast_slice;

use super::draughts::network::Network;
use super::othello::network::Network as OthelloNetwork;
use super::othello::weights::{OthelloWeights, Shape};
use crate::game::GameKind;
use crate::storage::{Envelope, FileError, Packed, Source, packed, read_items, unpack};

const FORMAT: Envelope = Envelope { name: "weight file", magic: *b"DAMELLOW", version: 1 };

static EMBEDDED: [Packed<Weights>; 19] = packed!(
    "weights",
    "weights",
    [
        "othello",
        "othello-6x6",
        "international",
        "killer",
        "breakthrough",
        "antidraughts",
        "frisian",
        "frysk",
        "canadian",
        "brazilian",
        "russian",
        "spantsiretti",
        "pool",
        "english",
        "czech",
        "spanish",
        "italian",
        "thai",
        "turkish",
    ]
);

/// What training has learned about one game.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    game: GameKind,
    learned: Learned,
    source: Source,
}

#[derive(Clone, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "there is one for each game, and it is shared")]
enum Learned {
    Othello(OthelloWeights),
    Draughts(Network),
}

impl Weights {
    /// Reads a file that the training pipeline wrote.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(FileError::Unreadable)?;
        Ok(Self { source: path.into(), ..Self::read(BufReader::new(file))? })
    }

    /// The game that they were trained for.
    pub fn game(&self) -> GameKind {
        self.game
    }

    /// The weights that are part of the program, unpacked when they are first asked for.
    pub(crate) fn embedded(game: GameKind) -> Option<&'static Self> {
        unpack(&EMBEDDED, game, Self::read)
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
    pub fn read(input: impl io::BufRead) -> Result<Self, FileError> {
        FORMAT.read(input, Self::read_body)
    }

    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let write = |parts: [&[u8]; 3]| FORMAT.write(output, self.game, &parts);
        match &self.learned {
            Learned::Othello(OthelloWeights { network, spreads }) => write([
                cast_slice(network.rows()),
                cast_slice(network.heads()),
                cast_slice(spreads),
            ]),
            Learned::Draughts(network) => {
                let (rows, heads, cases) = network.parts();
                write([cast_slice(&rows), cast_slice(heads), cast_slice(cases)])
            }
        }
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
    fn every_game_but_the_smallest_has_its_own_weights() {
        for game in GameKind::ALL {
            let expected = Some(game).filter(|&game| game != GameKind::Othello4x4);
            assert_eq!(Weights::embedded(game).map(Weights::game), expected);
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
        assert!(matches!(altered(0), FileError::Foreign(_)));
        assert!(matches!(altered(FORMAT.magic.len()), FileError::Version { found: 3, .. }));
        assert!(matches!(altered(file.len() / 2), FileError::Damaged(_)));
        assert!(matches!(altered(file.len() - 6), FileError::Damaged(_)));
        assert!(matches!(Weights::read(&file[..file.len() - 1]), Err(FileError::Damaged(_))));
        assert!(matches!(Weights::read(&file[..3]), Err(FileError::Foreign(_))));
    }
}
