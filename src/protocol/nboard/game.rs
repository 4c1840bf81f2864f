//! The game that NBoard has set, and the clocks that follow from its record.

use std::time::Duration;

use crate::game::{History, Position, Side, quote};
use crate::record::ggf::{self, read_time};
use crate::search::Clock;

pub(super) struct Game {
    pub history: History,
    /// By side.
    clocks: [Option<Clock>; 2],
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { history: start.into(), clocks: [None; 2] }
    }

    pub fn read(text: &str) -> Result<Self, String> {
        let record = ggf::read(text).map_err(|fault| format!("bad game: {}", fault.cause))?;
        let clock = |key| read_clock(record.tags.get(key).or(record.tags.get("TI"))?);
        let mut game = Self { history: record.history(), clocks: [clock("TB"), clock("TW")] };
        for (position, ply) in record.steps() {
            game.spend(position.side(), ply.time.unwrap_or_default());
        }
        Ok(game)
    }

    /// Plays `F5`, `F5/1.50` or `F5/1.50/2.3`, whose last part is the time taken.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        let mut parts = text.split('/');
        let mv = parts.next().unwrap_or_default();
        let time = match parts.nth(1).filter(|time| !time.is_empty()) {
            Some(time) => {
                read_time(time).ok_or_else(|| format!("{} is not a time", quote(time)))?
            }
            None => Duration::ZERO,
        };
        self.history.play_text(mv).map_err(|error| error.to_string())?;
        self.spend(!self.history.position().side(), time);
        Ok(())
    }

    /// The clock of the side to move.
    pub fn clock(&self) -> Option<Clock> {
        self.clocks[self.history.position().side() as usize]
    }

    fn spend(&mut self, side: Side, time: Duration) {
        if let Some(Clock { remaining, increment, .. }) = &mut self.clocks[side as usize] {
            *remaining = remaining.saturating_sub(time).saturating_add(*increment);
        }
    }
}

/// Reads `main/increment/grace`, each of which may have a move count after a comma. Grace time is
/// left alone, since a player who needs it has lost. A game without any time has no clock.
fn read_clock(text: &str) -> Option<Clock> {
    let mut times = text.split('/').map(|part| read_time(part.split(',').next()?));
    let (remaining, increment) = (times.next()??, times.next().flatten().unwrap_or_default());
    Some(Clock { remaining, increment, moves_to_go: None })
        .filter(|clock| *clock != Clock::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_left(game: &Game) -> Option<u64> {
        game.clock().map(|clock| clock.remaining.as_secs())
    }

    #[test]
    fn each_side_has_its_time_less_that_of_its_moves() {
        let mut game = Game::read("(;GM[Othello]TI[5:00]TW[1:00/2/9]B[F5//20]W[D6/1/7];)").unwrap();
        assert_eq!(seconds_left(&game), Some(280));
        game.play("C3/0.00/400").unwrap();
        assert_eq!(seconds_left(&game), Some(55));
        game.play("D3").unwrap();
        assert_eq!(seconds_left(&game), Some(0));
    }

    #[test]
    fn a_time_of_zero_is_no_clock() {
        assert_eq!(seconds_left(&Game::read("(;GM[Othello]TI[0]B[F5];)").unwrap()), None);
    }
}
