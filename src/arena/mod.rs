//! Matches between engines: players, the referee and statistics.
//!
//! A [`Plan`] says who plays what. The [`Runner`] hands its games to worker threads, where the
//! referee plays each one between two engine processes. The results come back as [`GameResult`]s,
//! which a [`Standing`] sums up and an [`Archive`] saves.

mod adjudication;
mod archive;
mod clock;
mod entrant;
mod fault;
mod keys;
mod openings;
mod plan;
mod player;
mod process;
mod referee;
mod result;
mod runner;
mod standing;
mod statistics;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use archive::Archive;
pub use entrant::Entrant;
pub use keys::{BadKey, KeyValue};
pub use openings::Openings;
pub use plan::Plan;
pub use result::{Ending, GameResult};
pub use runner::{Runner, Stop};
pub use standing::{Standing, Tally, Usage};
pub use statistics::{Elo, Sprt, Verdict};
