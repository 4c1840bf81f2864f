//! Time controls, and the referee's clock for one player.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::search::Clock;

/// The longest time that can be given, in seconds: eleven days.
pub(super) const LONGEST_SECONDS: f64 = 1e6;

/// So much time for the game, or for every so many moves, and more after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct TimeControl {
    pub moves: Option<u32>,
    pub time: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
    pub fn parse(text: &str) -> Option<Self> {
        let seconds = |text: &str| {
            text.parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds))
        };
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, time) = time.split_once(':').unwrap_or(("0", time));
        let time = Duration::from_secs_f64(seconds(minutes)? * 60.0 + seconds(time)?);
        let increment = Duration::from_secs_f64(seconds(increment)?);
        (!time.is_zero()).then_some(Self { moves, time, increment })
    }

    /// The clock before the first move.
    pub fn start(&self) -> Clock {
        Clock { remaining: self.time, increment: self.increment, moves_to_go: self.moves }
    }

    /// The clock after a move. Time overdrawn within the margin is forgiven.
    pub fn after_move(&self, clock: Clock, used: Duration) -> Clock {
        let remaining = clock.remaining.saturating_sub(used) + self.increment;
        match clock.moves_to_go {
            Some(1) => Clock { remaining: remaining + self.time, ..self.start() },
            moves => Clock { remaining, moves_to_go: moves.map(|moves| moves - 1), ..clock },
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", self.time.as_secs_f64())?;
        if !self.increment.is_zero() {
            write!(f, "+{}", self.increment.as_secs_f64())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read() {
        for (text, plain) in [("40/60+0.5", "40/60+0.5"), ("1:30", "90"), ("1+0.01", "1+0.01")] {
            assert_eq!(TimeControl::parse(text).unwrap().to_string(), plain);
        }
        for text in ["", "0", "0/5", "-1", "5+", "5+-1", "inf", "nan", "1e300", "1/2/3", "1:2:3"] {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_clock_gains_its_increment_and_is_refilled() {
        let control = TimeControl::parse("2/10+1").unwrap();
        let mut clock = control.start();
        let states = [4, 3, 99].map(|used| {
            clock = control.after_move(clock, Duration::from_secs(used));
            (clock.remaining.as_secs(), clock.moves_to_go)
        });
        assert_eq!(states, [(7, Some(1)), (15, Some(2)), (1, Some(1))]);
    }
}
