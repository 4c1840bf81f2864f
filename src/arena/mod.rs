//! Matches between engines, in any of the protocols that Damello speaks.
//!
//! A [`Plan`] says who plays what. A [`Match`] hands its games to worker threads, where a referee
//! plays each one between two engine processes. The results come back as [`MatchGame`]s, which a
//! [`Standing`] sums up. Engines and rules are described by the `KEY=VALUE` words of
//! `damello match`, which `docs/matches.md` lists. This is `examples/match.rs`:
//!
//! ```no_run
#![doc = include_str!("../../examples/match.rs")]
//! ```

mod adjudication;
mod archive;
mod ballots;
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
mod sprt;
mod standing;
mod statistics;
mod stop;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
#[doc(hidden)]
pub use ballots::three_move_ballots;
pub use entrant::Entrant;
pub use keys::{BadKey, KeyValue};
pub use openings::Openings;
pub use plan::Plan;
#[doc(hidden)]
pub use process::own_cpu_time;
pub use result::{Ending, MatchGame};
pub use runner::Match;
pub use sprt::{Hypothesis, Sprt};
pub use standing::{Standing, Tally, Usage};
pub use statistics::Elo;
pub use stop::Stop;

/// Why a match cannot start or go on. Its [sources](std::error::Error::source) give the causes. An
/// engine that fails during a game is no error: it forfeits.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct MatchError(anyhow::Error);
