//! The games of a file in any format, as a stream.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::decode::{Decoder, read_block};
use super::detect::{Syntax, detect};
use super::infer::Inference;
use super::list::{self, Line};
use super::scanner::Scanner;
use super::{Fault, Record, ggf, pdn, wthor};
use crate::game::GameKind;

/// What a [`Reader`] finds.
#[derive(Debug)]
pub enum Item {
    /// A legal game. A bare position is a game without moves.
    Game(Box<Entry>),
    /// A game that cannot be read, or a part of one.
    Fault(Fault),
    /// Something that the user should know about how the file was read.
    Note(String),
}

/// A game and its place in the file.
#[derive(Debug)]
pub struct Entry {
    /// The game.
    pub record: Record,
    /// Where it starts, unless the file is binary.
    pub line: Option<usize>,
    /// Counted from 1, bad games included.
    pub number: usize,
}

/// Tells the format and the encoding from the content, and holds only a few games at a time.
pub struct Reader<'a> {
    source: Source<'a>,
    chosen: Option<GameKind>,
    ready: VecDeque<Item>,
    /// How many games a format that needs no inference has given.
    games: usize,
}

enum Source<'a> {
    Pdn(Scanner<'a>, Inference, Box<pdn::Parser>),
    /// With the line of its first game.
    List(Scanner<'a>, Inference, usize),
    Ggf(Scanner<'a>),
    Wthor(wthor::Games<'a>),
    Finished,
}

impl<'a> Reader<'a> {
    /// Reads a file. `game` applies where the file names no game, or names one on the same board.
    pub fn open(path: &Path, game: Option<GameKind>) -> io::Result<Self> {
        Self::with_path(File::open(path)?, Some(path), game)
    }

    /// Reads any stream.
    pub fn new(input: impl Read + Send + 'a, game: Option<GameKind>) -> io::Result<Self> {
        Self::with_path(input, None, game)
    }

    /// Whether the file has one position or game to a line.
    pub fn is_list(&self) -> bool {
        matches!(self.source, Source::List(..))
    }

    fn with_path(
        mut input: impl Read + Send + 'a,
        path: Option<&Path>,
        chosen: Option<GameKind>,
    ) -> io::Result<Self> {
        let mut head = Vec::new();
        while head.len() < 2 && read_block(&mut input, &mut head)? {}
        let ready =
            head.is_empty().then(|| Item::Note("it is empty".to_owned())).into_iter().collect();
        let source = if wthor::could_start(&head) {
            wthor::Games::new(Box::new(io::Cursor::new(head).chain(input)), path).map(Source::Wthor)
        } else {
            let (mut scanner, inference) =
                (Scanner::new(Decoder::new(head, input)), Inference::new(chosen));
            match detect(&mut scanner) {
                Syntax::Pdn => Ok(Source::Pdn(scanner, inference, Box::default())),
                Syntax::List(first_game) => Ok(Source::List(scanner, inference, first_game)),
                Syntax::Ggf => Ok(Source::Ggf(scanner)),
                Syntax::Binary => {
                    Err("it is neither text nor WTHOR; unpack an archive first".to_owned())
                }
                Syntax::Unknown => Err("it holds no game or position in a known format".to_owned()),
            }
        };
        let source = source.map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))?;
        Ok(Self { source, chosen, ready, games: 0 })
    }

    /// Makes some more items ready, and tells whether the file goes on.
    fn advance(&mut self) -> io::Result<bool> {
        let ready = &mut self.ready;
        let (more, scanner) = match &mut self.source {
            Source::Pdn(scanner, inference, parser) => {
                while inference.wants_more()
                    && let Some(draft) = parser.next(scanner)
                {
                    inference.add(draft, scanner.offset());
                }
                (inference.release(true, ready), scanner)
            }
            Source::List(scanner, inference, first_game) => {
                while inference.wants_more()
                    && let Some(line) = list::next(scanner, *first_game)
                {
                    match line {
                        Line::Game(draft) => inference.add(draft.map(|it| *it), scanner.offset()),
                        Line::Title(line) => ready.push_back(Item::Note(format!(
                            "line {line} is passed over as a title"
                        ))),
                    }
                }
                (inference.release(false, ready), scanner)
            }
            Source::Ggf(scanner) => match ggf::next_game(scanner) {
                Some((line, record)) => return Ok(self.offer(Some(line), record)),
                None => (false, scanner),
            },
            Source::Wthor(games) => {
                return Ok(games.next()?.is_some_and(|record| self.offer(None, record)));
            }
            Source::Finished => return Ok(false),
        };
        scanner.error.take_if(|_| !more).map_or(Ok(more), Err)
    }

    /// Makes an Othello game ready, and gives `true`.
    fn offer(&mut self, line: Option<usize>, record: Result<Record, Fault>) -> bool {
        self.games += 1;
        let number = self.games;
        let record = record.and_then(|record| match self.chosen {
            Some(chosen) if !chosen.is_othello() => {
                Err(Fault { line, cause: format!("the game is {}, not {chosen}", record.game()) })
            }
            _ => Ok(record),
        });
        self.ready.push_back(match record {
            Ok(record) => Item::Game(Box::new(Entry { record, line, number })),
            Err(fault) => Item::Fault(fault.in_game(number)),
        });
        true
    }
}

impl Iterator for Reader<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        if self.ready.is_empty() {
            let more = self.advance().unwrap_or_else(|error| {
                let cause = format!("cannot read on: {error}");
                self.ready.push_back(Item::Fault(Fault { line: None, cause }));
                false
            });
            if !more {
                self.source = Source::Finished;
            }
        }
        self.ready.pop_front()
    }
}
