//! Positions and moves as Hub writes them.
//!
//! The side that starts a game is always called White and sits at the high-numbered end.

use super::lenience;
use crate::game::{
    Action, Family, GameKind, History, MAX_GAME_PLIES, Move, MoveError, Piece, Position, Side,
    Square, quote,
};

/// Scan's names, and the one that pydraughts has for international draughts.
const VARIANT_NAMES: [(&str, GameKind); 4] = [
    ("normal", GameKind::International),
    ("bt", GameKind::Breakthrough),
    ("losing", GameKind::Antidraughts),
    ("standard", GameKind::International),
];

/// Scan's name for a variant where it has one, and otherwise ours.
pub(crate) fn variant_name(game: GameKind) -> &'static str {
    VARIANT_NAMES.iter().find(|named| named.1 == game).map_or(game.name(), |named| named.0)
}

pub(super) fn read_variant(name: &str) -> Result<GameKind, String> {
    let named = VARIANT_NAMES.iter().find(|named| named.0.eq_ignore_ascii_case(name));
    let game = named.map(|named| named.1).or(name.parse().ok());
    game.filter(|game| !game.is_othello()).ok_or_else(|| {
        format!("unknown variant {}; the variants are {}", quote(name), variants().join(", "))
    })
}

pub(super) fn variants() -> Vec<&'static str> {
    GameKind::ALL.into_iter().filter(|game| !game.is_othello()).map(variant_name).collect()
}

/// How the squares in a move are numbered. The two agree on boards of 10x10 and 12x12.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// The variant's own numbers, or row by row from a1 if it has none: pydraughts 0.6.
    #[default]
    Standard,
    /// By their place in the position string: pydraughts 0.5.
    Position,
}

/// The squares of one game, in the order of one numbering.
#[derive(Clone)]
pub(crate) struct Notation {
    squares: Vec<Square>,
}

impl Notation {
    pub fn new(game: GameKind, numbering: Numbering) -> Self {
        let algebraic = matches!(game.family(), Family::Draughts(spec) if spec.notation.algebraic);
        let mut squares = game.squares();
        let coordinates = |square: &Square| (i16::from(square.rank), i16::from(square.file));
        let (up, right) = match (numbering, game.first_mover()) {
            (Numbering::Standard, _) if !algebraic => return Self { squares },
            (Numbering::Standard, _) => (1, 1),
            (Numbering::Position, Side::White) => (-1, 1),
            (Numbering::Position, Side::Black) => (1, -1),
        };
        squares.sort_by_key(|square| (up * coordinates(square).0, right * coordinates(square).1));
        Self { squares }
    }

    /// The first square of a move, its last, and those of the captured pieces in rising order.
    pub fn numbers(&self, position: &Position, mv: Move) -> Vec<usize> {
        let Action::Shift { from, to, captured } = position.action(mv) else { return Vec::new() };
        let number = |square| self.squares.iter().take_while(|&&other| other != square).count() + 1;
        let mut numbers: Vec<_> = [from, to].into_iter().chain(captured).map(number).collect();
        numbers[2..].sort_unstable();
        numbers
    }

    /// `32-28`, or `28x19x23` for a capture.
    pub fn write_move(&self, position: &Position, mv: Move) -> String {
        let names: Vec<_> = self.numbers(position, mv).iter().map(usize::to_string).collect();
        names.join(if mv.is_capture() { "x" } else { "-" })
    }

    /// A sequence of legal moves.
    pub fn write_line(&self, start: &Position, moves: &[Move]) -> Vec<String> {
        let mut position = *start;
        let write = |&mv| {
            let before = position;
            position = before.play(mv).ok()?;
            Some(self.write_move(&before, mv))
        };
        moves.iter().map_while(write).collect()
    }

    /// The captured pieces may come in any order, or be left out if that is unambiguous.
    pub fn read_move(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        let mut wanted = read_numbers(text).ok_or_else(|| MoveError::Syntax(text.to_owned()))?;
        wanted[2..].sort_unstable();
        let legal = position.legal_moves();
        let mut found = legal.clone();
        found.retain(|&mv| {
            let numbers = self.numbers(position, mv);
            numbers == wanted || numbers.get(..2) == Some(&wanted)
        });
        let written =
            |moves: &[Move]| moves.iter().map(|&mv| self.write_move(position, mv)).collect();
        match found[..] {
            [mv] => Ok(mv),
            [] if legal.is_empty() => Err(MoveError::illegal(text, "the game is over")),
            [] => {
                const SHOWN: usize = 12;
                let names: Vec<_> = written(&legal[..legal.len().min(SHOWN)]);
                let more = if legal.len() > SHOWN { " ..." } else { "" };
                Err(MoveError::illegal(text, format!("the moves are {}{more}", names.join(" "))))
            }
            _ => Err(MoveError::Ambiguous { text: text.to_owned(), candidates: written(&found) }),
        }
    }

    /// The game that a list of moves leads to. A refusal comes with the count of those before it.
    pub(super) fn replay(
        &self,
        start: Position,
        list: &str,
    ) -> Result<History, (usize, MoveError)> {
        let mut game = History::new(start);
        for (index, text) in list.split_whitespace().enumerate() {
            if index == MAX_GAME_PLIES {
                return Err((index, MoveError::TooLong));
            }
            let mv = self.read_move(game.position(), text);
            if let Err(error) = mv.and_then(|mv| game.play(mv)) {
                let squares = self.squares_of(text).unwrap_or_default();
                game = lenience::force(game.position(), &squares).ok_or((index, error))?.into();
            }
        }
        Ok(game)
    }

    fn squares_of(&self, text: &str) -> Option<Vec<Square>> {
        let square = |number: usize| self.squares.get(number.checked_sub(1)?).copied();
        read_numbers(text)?.into_iter().map(square).collect()
    }
}

/// The two or more numbers of a move.
fn read_numbers(text: &str) -> Option<Vec<usize>> {
    let numbers: Option<Vec<_>> =
        text.split(['-', 'x']).map(|number| number.parse().ok()).collect();
    numbers.filter(|numbers| numbers.len() >= 2)
}

/// The side to move, then a letter for each square.
pub(crate) fn write_position(position: &Position) -> String {
    let game = position.game();
    let letter = |piece: Option<Piece>| match piece {
        None => 'e',
        Some(Piece { side, king }) => {
            let letter = if side == game.first_mover() { 'w' } else { 'b' };
            if king { letter.to_ascii_uppercase() } else { letter }
        }
    };
    let squares = Notation::new(game, Numbering::Position).squares;
    let mover = Piece { side: position.side(), king: true };
    let pieces = squares.into_iter().map(|square| position.piece_at(square));
    [Some(mover)].into_iter().chain(pieces).map(letter).collect()
}

pub(crate) fn read_position(game: GameKind, text: &str) -> Result<Position, String> {
    let first = game.first_mover();
    let piece = |letter: char| {
        let side = match letter {
            'w' | 'W' => first,
            'b' | 'B' => !first,
            'e' => return Ok(None),
            _ => return Err(format!("{} is not w, b, W, B or e", quote(&letter.to_string()))),
        };
        Ok(Some(Piece { side, king: letter.is_ascii_uppercase() }))
    };
    let pieces = text.chars().map(piece).collect::<Result<Vec<_>, _>>()?;
    let [Some(mover), pieces @ ..] = &pieces[..] else {
        return Err("the side to move is missing".to_owned());
    };
    let squares = Notation::new(game, Numbering::Position).squares;
    if pieces.len() != squares.len() {
        return Err(format!("found {} squares, but {game} has {}", pieces.len(), squares.len()));
    }
    let placed = squares.into_iter().zip(pieces).filter_map(|(at, piece)| Some((at, (*piece)?)));
    Position::compose(game, mover.side, placed).map_err(|error| error.to_string())
}
