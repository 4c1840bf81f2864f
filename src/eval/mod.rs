//! Static evaluation: what a position is worth without looking ahead.

pub(crate) mod draughts;
pub(crate) mod othello;

use std::fmt;

/// Hundredths of a disc or a man, for the side to move.
pub(crate) type Value = i32;

/// One disc or one man.
pub(crate) const PIECE: Value = 100;

/// The evaluation function to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Eval {
    /// A few hand-set terms from the literature of each game.
    #[default]
    Classic,
    /// The plain count of discs or pieces.
    Material,
}

impl Eval {
    /// Every evaluation function.
    pub const ALL: [Self; 2] = [Self::Classic, Self::Material];

    /// Its name as the value of the `Eval` option.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Material => "material",
        }
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
