//! Files of positions and games.

mod decode;
mod game;
pub mod ggf;
pub(crate) mod lines;
pub mod pdn;
pub mod positions;
mod scanner;
mod tags;

pub use game::{Fault, GameResult, Ply, Record, Termination, Variation};
pub use tags::Tags;
