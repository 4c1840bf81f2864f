//! Files of positions and games.
//!
//! A [`Reader`] decodes a file, tells its format and gives each game as a [`Record`]. PDN and
//! lists are first read as text, since their variant may have to be inferred from the moves.

mod decode;
mod detect;
mod draft;
mod format;
mod game;
pub mod ggf;
mod infer;
pub(crate) mod json;
pub(crate) mod lines;
mod list;
pub mod pdn;
mod reader;
mod scanner;
mod tags;
mod wthor;

pub use format::{Format, NotOthello, Pick};
pub use game::{Fault, GameResult, Ply, Record, Termination, Variation};
pub use reader::{Entry, Item, Reader};
pub use tags::Tags;
