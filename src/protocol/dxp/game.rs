//! One game over DXP: its moves, our clock, and when it is over.

use std::time::{Duration, Instant};

use super::message::{Message, Request, Verdict};
use crate::game::{GameKind, History, Move, Position, Side};
use crate::protocol::hub::notation::{self, Notation, Numbering};
use crate::search::Clock;

/// DXP writes positions as Hub does, but with the Dutch `z` for Black.
pub(super) fn write_position(position: &Position) -> String {
    notation::write_position(position).replace('b', "z").replace('B', "Z")
}

fn read_position(game: GameKind, text: &str) -> Result<Position, String> {
    match text.chars().find(|&letter| !"ewzWZ".contains(letter)) {
        Some(letter) => Err(format!("'{letter}' is not w, z, W, Z or e")),
        None => notation::read_position(game, &text.replace('z', "b").replace('Z', "B")),
    }
}

pub struct Game {
    pub history: History,
    pub our_side: Side,
    notation: Notation,
    /// The time for each `period` moves, or for the game if that is 0.
    pub allowance: Duration,
    period: u32,
    used: Duration,
    turn_began: Instant,
}

impl Game {
    pub fn new(kind: GameKind, request: &Request, our_side: Side) -> Result<Self, String> {
        let start = match &request.position {
            Some(text) => {
                read_position(kind, text).map_err(|error| format!("bad position: {error}"))?
            }
            None => kind.start(),
        };
        Ok(Self {
            history: start.into(),
            our_side,
            notation: Notation::new(kind, Numbering::Standard),
            allowance: Duration::from_secs(60 * u64::from(request.minutes)),
            period: request.moves.into(),
            used: Duration::ZERO,
            turn_began: Instant::now(),
        })
    }

    pub fn is_our_turn(&self) -> bool {
        self.history.position().side() == self.our_side
    }

    /// The moves that the side to move has made.
    fn moves_made(&self) -> u32 {
        self.history.moves().len() as u32 / 2
    }

    pub fn is_period_over(&self) -> bool {
        self.period > 0 && self.moves_made() >= self.period
    }

    /// Our clock, on our turn. A game that goes on past its period gets the allowance again.
    pub fn clock(&self) -> Option<Clock> {
        let periods = self.moves_made().checked_div(self.period).unwrap_or_default() + 1;
        let spent = self.used + self.turn_began.elapsed();
        (!self.allowance.is_zero()).then(|| Clock {
            remaining: (self.allowance * periods).saturating_sub(spent),
            increment: Duration::ZERO,
            moves_to_go: (self.period > 0).then(|| self.period * periods - self.moves_made()),
        })
    }

    /// What the rules say of the position, from our side.
    pub fn verdict(&self) -> Verdict {
        match self.history.outcome().map(|outcome| outcome.winner) {
            None => Verdict::Unknown,
            Some(None) => Verdict::Draw,
            Some(Some(side)) if side == self.our_side => Verdict::Win,
            Some(Some(_)) => Verdict::Loss,
        }
    }

    pub fn play_ours(&mut self, mv: Move) -> Result<Message, String> {
        let numbers = self.notation.numbers(self.history.position(), mv);
        self.history.play(mv).map_err(|error| error.to_string())?;
        let time = self.turn_began.elapsed();
        self.used += time;
        Ok(Message::Move {
            seconds: time.as_secs_f64().round().min(9999.0) as u16,
            squares: numbers.into_iter().map(|number| number as u16).collect(),
        })
    }

    pub fn play_theirs(&mut self, squares: &[u16]) -> Result<(), String> {
        let names: Vec<_> = squares.iter().map(u16::to_string).collect();
        let text = names.join(if squares.len() > 2 { "x" } else { "-" });
        if self.is_our_turn() {
            return Err(format!("the move {text} came out of turn"));
        }
        let mv = self.notation.read_move(self.history.position(), &text);
        mv.and_then(|mv| self.history.play(mv)).map_err(|error| error.to_string())?;
        self.turn_began = Instant::now();
        Ok(())
    }

    /// Returns to the position before a side's move of that number, if the game had one. The
    /// peer's clock may not give the time back, so ours does not.
    pub fn take_back(&mut self, number: u16, side: Side) -> bool {
        let black = |side| usize::from(side == Side::Black);
        let first = 2 + black(self.history.positions()[0].side());
        let plies = (2 * usize::from(number) + black(side)).checked_sub(first);
        let Some(plies) = plies.filter(|&plies| plies <= self.history.moves().len()) else {
            return false;
        };
        if self.is_our_turn() {
            self.used += self.turn_began.elapsed();
        }
        self.history.truncate(plies);
        self.turn_began = Instant::now();
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allowance_is_renewed_after_each_period() {
        let Ok(Message::Request(request)) = Message::parse(&format!("R01{:32}W010002A", "")) else {
            panic!("the request is well formed");
        };
        let mut game = Game::new(GameKind::International, &request, Side::White).unwrap();
        let mut clocks = Vec::new();
        for moves in ["", "32-28 17-21", "37-32 11-17"] {
            game.history.play_list(moves).unwrap();
            let clock = game.clock().unwrap();
            clocks.push((clock.remaining.as_secs().div_ceil(600), clock.moves_to_go));
        }
        assert_eq!(clocks, [(1, Some(2)), (1, Some(1)), (2, Some(2))]);
    }
}
