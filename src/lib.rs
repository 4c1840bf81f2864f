//! One engine for Othello and every recognised draughts variant.
//!
//! A [`GameKind`] gives a [`Position`], a [`History`] records the moves played from it, and a
//! [`Searcher`] finds the best move within some [`Limits`]. An [`Engine`] does the same on a
//! thread of its own, taking each [`Command`] and giving each [`Event`] over a channel.
//!
//! ```
//! use damello::{GameKind, History, Limits, Options, Searcher};
//!
//! let mut game = History::new(GameKind::Othello.start());
//! game.play_list("f5 d6 c3")?;
//!
//! let report = Searcher::new(Options::default())?.search(&game, &Limits::depth(8), &mut ());
//! let line = game.position().write_line(&report.best().moves);
//! println!("{} {}", report.best().score, line.join(" "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod engine;
mod eval;
mod game;
mod search;

// These serve the `damello` program. They are internal, and may change in any release.
#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod cpu;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod tablebase;
#[doc(hidden)]
pub mod training;

pub use book::{Book, MAX_BOOK_VARIETY};
pub use engine::{Command, Engine, Event, Setting, SettingError, Settings, StartError};
pub use eval::{Eval, Weights};
pub use game::{
    Action, Duplicates, FenError, GameKind, History, MAX_GAME_PLIES, MAX_PERFT_DEPTH, Move,
    MoveError, Outcome, Perft, Piece, Position, Reason, Side, Square, UnknownGame,
};
pub use search::{
    Bound, Clock, Goal, Limits, Line, MAX_DEPTH, MAX_SKILL, Observer, Options, OutOfMemory, Report,
    Score, Searcher, Signal, TablebasePath,
};
pub use storage::FileError;
