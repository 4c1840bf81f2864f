//! Where games begin: the games and positions of a file, or balanced random moves.

use std::collections::HashSet;

use anyhow::{Context, ensure};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use crate::game::{GameKind, History, Position};
use crate::record::{Item, Reader, Record};
use crate::search::{Limits, Options, Searcher};

/// How many random openings are weighed before the most level one is taken.
const CANDIDATES: usize = 40;
/// The search that weighs one.
const DEPTH: u8 = 6;
const NODES: u64 = 5000;
/// The largest lead that counts as level, in hundredths of a disc or a man.
const OTHELLO_LEVEL: i32 = 200;
const DRAUGHTS_LEVEL: i32 = 30;

/// An opening as text, which is all that the engines are told of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Opening {
    /// `None` for the usual start.
    fen: Option<String>,
    #[serde(rename = "opening")]
    moves: String,
}

impl Opening {
    fn new(game: &History) -> Self {
        let start = &game.positions()[0];
        let fen = (*start != game.game().start()).then(|| start.fen());
        Self { fen, moves: start.write_line(game.moves()).join(" ") }
    }

    fn from_record(kind: GameKind, record: &Record, plies: Option<u8>) -> anyhow::Result<Self> {
        ensure!(record.game() == kind, "it is {}, not {kind} (see --game)", record.game());
        let mut game = record.history();
        game.truncate(plies.map_or(usize::MAX, usize::from));
        ensure!(game.outcome().is_none(), "the game is already over (see --plies)");
        Ok(Self::new(&game))
    }

    pub fn play(&self, kind: GameKind) -> anyhow::Result<History> {
        let start = self.fen.as_ref().map(|fen| Position::from_fen(kind, fen)).transpose()?;
        let mut game = History::new(start.unwrap_or(kind.start()));
        game.play_list(&self.moves)?;
        Ok(game)
    }
}

/// The openings of a match, by number. The same source gives the same sequence.
pub struct Openings {
    list: Vec<Opening>,
    /// Makes the list longer. Without it the list is used over again.
    generator: Option<Generator>,
    /// Tells one source from another.
    identity: String,
}

impl Openings {
    /// Takes every game or position of a file, up to `plies` moves, shuffled if a seed is given.
    pub fn read(
        kind: GameKind,
        file: Reader,
        seed: Option<u64>,
        plies: Option<u8>,
        warn: impl Fn(&str),
    ) -> anyhow::Result<Self> {
        let mut list = Vec::new();
        for item in file {
            match item {
                Item::Game(entry) => {
                    let place = || match entry.line {
                        Some(line) => format!("line {line}"),
                        None => format!("game {}", entry.number),
                    };
                    list.push(
                        Opening::from_record(kind, &entry.record, plies).with_context(place)?,
                    );
                }
                Item::Fault(fault) => return Err(fault.into()),
                Item::Note(note) => warn(&note),
            }
        }
        ensure!(!list.is_empty(), "there is no opening in it");
        if let Some(seed) = seed {
            list.shuffle(&mut StdRng::seed_from_u64(seed));
        }
        let checksum = crc32fast::hash(&serde_json::to_vec(&list)?);
        let identity = format!("{} with checksum {checksum:08x}", list.len());
        Ok(Self { list, generator: None, identity })
    }

    /// An endless supply, each of `plies` random moves.
    pub fn generate(kind: GameKind, seed: u64, plies: Option<u8>) -> anyhow::Result<Self> {
        let plies = plies.unwrap_or(if kind.is_othello() { kind.board_size().0 } else { 6 });
        let generator = Generator {
            kind,
            plies,
            random: StdRng::seed_from_u64(seed),
            searcher: Searcher::new(Options { hash: 1, ..Options::default() })?,
            used: HashSet::new(),
        };
        let identity = format!("{plies} plies from seed {seed}");
        Ok(Self { list: Vec::new(), generator: Some(generator), identity })
    }

    /// How many there are, unless they are endless.
    pub fn count(&self) -> Option<usize> {
        self.generator.is_none().then_some(self.list.len())
    }

    pub(super) fn identity(&self) -> &str {
        &self.identity
    }

    /// The first starting position that is not the usual one, which some engines cannot be given.
    pub(super) fn first_setup(&self, kind: GameKind) -> Option<Position> {
        Position::from_fen(kind, self.list.iter().find_map(|opening| opening.fen.as_ref())?).ok()
    }

    pub(super) fn get(&mut self, number: usize) -> Opening {
        if let Some(generator) = &mut self.generator {
            let missing = (number + 1).saturating_sub(self.list.len());
            self.list.extend(std::iter::repeat_with(|| generator.next()).take(missing));
        }
        self.list[number % self.list.len()].clone()
    }
}

struct Generator {
    kind: GameKind,
    plies: u8,
    random: StdRng,
    searcher: Searcher,
    used: HashSet<Position>,
}

impl Generator {
    /// The first candidate that is new and level. Failing that, a new one is better than a level one.
    fn next(&mut self) -> Opening {
        let level = if self.kind.is_othello() { OTHELLO_LEVEL } else { DRAUGHTS_LEVEL };
        let mut best = ((true, i32::MAX), History::new(self.kind.start()));
        for _ in 0..CANDIDATES {
            let game = self.random_game();
            let flaws = (self.used.contains(game.position()), self.lead(&game));
            if flaws < best.0 {
                best = (flaws, game);
            }
            if best.0 <= (false, level) {
                break;
            }
        }
        self.used.insert(*best.1.position());
        Opening::new(&best.1)
    }

    /// It stops short of a move that would end the game.
    fn random_game(&mut self) -> History {
        let mut game = History::new(self.kind.start());
        for ply in 0..usize::from(self.plies) {
            let mv = game.position().legal_moves().choose(&mut self.random).copied();
            if mv.is_none_or(|mv| game.play(mv).is_err()) || game.outcome().is_some() {
                game.truncate(ply);
                break;
            }
        }
        game
    }

    fn lead(&mut self, game: &History) -> i32 {
        let limits = Limits { nodes: Some(NODES), ..Limits::depth(DEPTH) };
        self.searcher.search(game, &limits, &mut ()).best().score.hundredths().abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generated(kind: GameKind, seed: u64, count: usize) -> Vec<History> {
        let mut openings = Openings::generate(kind, seed, None).unwrap();
        (0..count).map(|number| openings.get(number).play(kind).unwrap()).collect()
    }

    #[test]
    fn every_game_gets_different_openings_that_the_seed_fixes() {
        for kind in GameKind::ALL {
            let games = generated(kind, 7, 5);
            let positions: HashSet<_> = games.iter().map(History::position).collect();
            assert_eq!(positions.len(), 5, "{kind}");
            assert_eq!(games[..2], generated(kind, 7, 2), "{kind}");
            assert_ne!(games[..2], generated(kind, 8, 2), "{kind}");
        }
    }

    #[test]
    fn generated_openings_are_more_level_than_random_ones() {
        for kind in [GameKind::Othello, GameKind::English] {
            let mut judge = Openings::generate(kind, 2, None).unwrap().generator.unwrap();
            let random: Vec<_> = (0..30).map(|_| judge.random_game()).collect();
            let mut deeper = |games: &[History]| -> i32 {
                let search = |game| judge.searcher.search(game, &Limits::depth(8), &mut ());
                games.iter().map(search).map(|report| report.best().score.hundredths().abs()).sum()
            };
            assert!(deeper(&generated(kind, 1, 30)) < deeper(&random), "{kind}");
        }
    }
}
