//! The text protocols. Each is only a translation between lines and [`Command`]s and [`Event`]s.
//!
//! `protocol-spec.md` specifies them all.

mod detect;
mod gtp;
mod session;
mod uci;

use std::time::Duration;

pub use session::serve;

use crate::engine::{Command, Event, Settings};
use crate::search::{Goal, Limits};

const NAME: &str = "Damello";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const AUTHOR: &str = "the Damello developers";

/// The time for a move where the front-end and the command line give no limit.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// Which dialect to speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// Whichever the first line belongs to.
    Auto,
    /// UCI, and UGI with it.
    Uci,
    /// GTP version 2.
    Gtp,
}

/// What the command line has set.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub settings: Settings,
    /// A depth, node count or move time for the dialects in which a request need not carry one.
    pub limits: Limits,
}

impl Setup {
    /// The limits for a move in a game, before any clock is added.
    fn move_limits(&self, has_clock: bool) -> Limits {
        let mut limits = Limits { goal: Goal::Play, ..self.limits.clone() };
        if !has_clock && !limits.is_bounded() {
            limits.move_time = Some(DEFAULT_MOVE_TIME);
        }
        limits
    }
}

impl Protocol {
    fn dialect(self, setup: Setup) -> Box<dyn Dialect> {
        match self {
            Self::Auto => Box::new(detect::Undecided::new(setup)),
            Self::Uci => Box::new(uci::Uci::new(setup.settings)),
            Self::Gtp => Box::new(gtp::Gtp::new(setup)),
        }
    }
}

/// Whether to go on reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flow {
    Continue,
    /// The input ends here.
    Quit,
}

/// One protocol. The reader thread calls `read` and the writer calls `write`, never at once.
///
/// A dialect keeps its own copy of the game, which it needs to read moves. Whatever it can answer
/// by itself it sends as [`Command::Echo`], so that all output leaves in the order of the input.
trait Dialect: Send {
    /// Translates a line, which has no line ending.
    fn read(&mut self, line: &str, commands: &mut Vec<Command>) -> Flow;

    /// Translates an event into whole lines.
    fn write(&mut self, event: Event, output: &mut String);

    /// An error in this dialect's form, for input that never became a line.
    fn refusal(&self, message: &str) -> String;

    /// Whether the next line has to wait for an event, because its meaning depends on it.
    fn is_waiting(&self) -> bool {
        false
    }
}
