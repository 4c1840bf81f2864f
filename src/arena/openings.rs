//! Where games begin: the lines of a file, or balanced random moves.

use std::collections::HashSet;
use std::io::BufRead;

use anyhow::{Context, ensure};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use crate::game::{GameKind, History, Position};
use crate::record::lines::Lines;
use crate::search::{Limits, Options, Searcher};

/// How many random openings are weighed before the most level one is taken.
const CANDIDATES: usize = 40;
/// The search that weighs one.
const DEPTH: u8 = 6;
const NODES: u64 = 5000;
/// The largest lead that counts as level, in hundredths of a disc or a man.
const OTHELLO_LEVEL: i32 = 200;
const DRAUGHTS_LEVEL: i32 = 30;

/// An opening as a line of an openings file: a position, moves, or `POSITION moves MOVES`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Opening(String);

impl Opening {
    fn new(game: &History) -> Self {
        let start = &game.positions()[0];
        let moves = start.write_line(game.moves()).join(" ");
        Self(match (*start == game.game().start(), moves.is_empty()) {
            (true, false) => moves,
            (_, true) => start.fen(),
            (false, false) => format!("{} moves {moves}", start.fen()),
        })
    }

    pub fn play(&self, kind: GameKind) -> anyhow::Result<History> {
        let (origin, moves) = match self.0.split_once("moves") {
            Some((origin, moves)) => (origin.trim(), moves),
            None if starts_with_move(&self.0) => ("", self.0.as_str()),
            None => (self.0.as_str(), ""),
        };
        let mut game = History::new(match origin {
            "" | "startpos" => kind.start(),
            fen => Position::from_fen(kind, fen).with_context(|| format!("bad {kind} position"))?,
        });
        game.play_list(moves)?;
        ensure!(game.outcome().is_none(), "the game is already over");
        Ok(game)
    }
}

/// A move list starts with a square or a number. Only an Othello position written in rows does
/// so too, and that has slashes.
fn starts_with_move(text: &str) -> bool {
    let rest = text.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(text);
    rest.starts_with(|c: char| c.is_ascii_digit()) && !text.contains('/')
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
    /// Reads and checks a whole file, and shuffles it if a seed is given. Comments start with
    /// `#`, `%` or `;`.
    pub fn read(kind: GameKind, input: impl BufRead, seed: Option<u64>) -> anyhow::Result<Self> {
        let mut list = Vec::new();
        for (number, line) in (1_u64..).zip(Lines::new(input)) {
            let place = || format!("line {number}");
            let line = line?.with_context(place)?;
            let text = line.split(['#', '%', ';']).next().unwrap_or_default().trim();
            if !text.is_empty() {
                let opening = Opening(text.to_owned());
                opening.play(kind).with_context(place)?;
                list.push(opening);
            }
        }
        ensure!(!list.is_empty(), "there is no opening in it");
        if let Some(seed) = seed {
            list.shuffle(&mut StdRng::seed_from_u64(seed));
        }
        let mut checksum = crc32fast::Hasher::new();
        list.iter().for_each(|opening| checksum.update(opening.0.as_bytes()));
        let identity = format!("{} with checksum {:08x}", list.len(), checksum.finalize());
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

    /// The first opening that does not begin at the usual start, which some engines cannot play.
    pub(super) fn first_setup(&self, kind: GameKind) -> Option<Position> {
        let positions = self.list.iter().filter(|opening| !starts_with_move(&opening.0));
        let games = positions.filter_map(|opening| opening.play(kind).ok());
        games.map(|game| game.positions()[0]).find(|&start| start != kind.start())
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
