//! What can be wrong with the name of a game, a position or a move.

use super::{GameKind, MAX_GAME_PLIES, Side};

/// A user's token as an error message shows it: quoted, printable, on one line and not too long.
pub(crate) fn quote(token: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let shown: String = token.chars().take(LONGEST).map(printable).collect();
    let more = if token.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("'{shown}{more}'")
}

/// No game has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown game {}; the games are {}", quote(.0), GameKind::ALL.map(GameKind::name).join(", "))]
pub struct UnknownGame(pub(crate) String);

/// Why a position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FenError {
    #[error("the side to move is missing")]
    MissingSide,
    #[error("{} is not a side to move", quote(.0))]
    Side(String),
    #[error("{} is not X, O or -", quote(&.0.to_string()))]
    Cell(char),
    #[error("found {found} squares, but the board of this game has {expected}")]
    SquareCount { found: usize, expected: usize },
    #[error("row {row} has {found} squares instead of {expected}")]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("{} is not a list of pieces, which starts with W or B", quote(.0))]
    Field(String),
    #[error("the list of {0}'s pieces is missing")]
    MissingList(Side),
    #[error("{} is not a playing square of this board", quote(.0))]
    Square(String),
    #[error("the range {} runs backwards", quote(.0))]
    Range(String),
    #[error("square {0} is given twice")]
    Twice(String),
    #[error("{side}'s man on {square} stands on its crowning row")]
    Uncrowned { side: Side, square: String },
}

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum MoveError {
    #[error("{} is not a move of this game", quote(.0))]
    Syntax(String),
    #[error("illegal move {}: {cause}", quote(.text))]
    Illegal { text: String, cause: String },
    #[error("ambiguous move {}: it may be {}", quote(.text), .candidates.join(" or "))]
    Ambiguous { text: String, candidates: Vec<String> },
    #[error("the move belongs to another position")]
    Foreign,
    #[error("the game is longer than the limit of {MAX_GAME_PLIES} plies")]
    TooLong,
    #[error("move {number}: {error}")]
    InList { number: usize, error: Box<MoveError> },
}

impl MoveError {
    pub(crate) fn illegal(text: &str, cause: impl Into<String>) -> Self {
        Self::Illegal { text: text.to_owned(), cause: cause.into() }
    }
}
