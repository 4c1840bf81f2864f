//! The rules and notation of every game.
//!
//! There are two views of a position. [`Position`] names its game at run time and serves
//! everything outside the search. The `Game` trait has one small type per game, and is what the
//! search and perft are compiled against.

mod bits;
mod diagram;
pub(crate) mod draughts;
mod error;
mod history;
mod key;
mod kind;
pub(crate) mod othello;
mod perft;
mod position;
mod types;

use std::fmt::Debug;

pub(crate) use bits::Bits;
pub(crate) use error::quote;
pub use error::{FenError, MoveError, UnknownGame};
pub use history::{History, MAX_GAME_PLIES};
pub(crate) use key::Key;
pub use kind::GameKind;
pub(crate) use kind::{every_game, match_game, with_game};
pub use perft::{Duplicates, MAX_PERFT_DEPTH, Perft};
pub(crate) use position::Layout;
pub use position::{Move, Position};
pub(crate) use types::append_number;
pub use types::{Action, Outcome, Piece, Reason, Side, Square};

use crate::cpu::Cpu;

/// Which family a game belongs to, with the constants that its notation needs.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Othello { size: u8 },
    Draughts(&'static draughts::Spec),
}

/// A position of one game, known at compile time. It is small, and copied to make a move.
pub(crate) trait Game: Copy + Debug + Send + Sync + 'static {
    type Move: Copy + Debug + Eq + Send + Sync;

    const FAMILY: Family;

    fn unpack(position: &Position) -> Self;
    fn pack(&self) -> Layout;
    fn unpack_move(mv: Move) -> Self::Move;
    fn pack_move(mv: Self::Move) -> Move;

    fn side(&self) -> Side;

    /// Appends the legal moves, a forced pass included. There are none once the game is decided
    /// on the board; draw rules are not applied.
    fn generate(&self, cpu: impl Cpu, duplicates: Duplicates, moves: &mut Vec<Self::Move>);

    /// How many moves `generate` would append. Leaves `scratch` as it was.
    fn count_moves(
        &self,
        cpu: impl Cpu,
        duplicates: Duplicates,
        scratch: &mut Vec<Self::Move>,
    ) -> usize;

    /// How many move sequences of this length there are, where there is a quicker way than playing
    /// each. Leaves `scratch` as it was.
    fn count_at_once(
        &self,
        cpu: impl Cpu,
        plies: u8,
        duplicates: Duplicates,
        scratch: &mut Vec<Self::Move>,
    ) -> Option<u64>;

    /// The position after a legal move.
    fn play(&self, cpu: impl Cpu, mv: Self::Move) -> Self;

    /// Hashes everything that the value of the position depends on, short of its history.
    fn key(&self) -> Key;

    /// How the game ended, given that there is no legal move.
    fn final_outcome(&self) -> Outcome;

    /// The rule, other than repetition, that draws this position if it has a legal move.
    #[inline(always)]
    fn draw(&self) -> Option<Reason> {
        None
    }

    /// How many plies can be played for certain before a move count draws the game.
    #[inline(always)]
    fn plies_until_draw(&self) -> u32 {
        u32::MAX
    }

    /// How many plies back an equal position could lie, if repetition draws this game.
    #[inline(always)]
    fn reversible_plies(&self) -> usize {
        0
    }

    /// Whether the two count as the same position for repetition.
    fn repeats(&self, earlier: &Self) -> bool;
}
