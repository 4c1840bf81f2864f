//! Who plays whom, in which order.

use super::{Adjudication, Entrant};
use crate::game::GameKind;

/// A match or a tournament.
pub struct Plan {
    pub game: GameKind,
    pub entrants: Vec<Entrant>,
    /// The first engine meets the others, and they do not meet.
    pub gauntlet: bool,
    /// How many games each two engines that meet play.
    pub games_per_meeting: usize,
    pub adjudication: Adjudication,
}

/// One game's place in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// Which of the [`Plan::meetings`] it belongs to.
    pub meeting: usize,
    /// The number of its opening. Two games of a meeting share it, and make a pair.
    pub round: usize,
    /// The entrants by side.
    pub players: [usize; 2],
}

impl Plan {
    /// Each two entrants that meet.
    pub fn meetings(&self) -> Vec<[usize; 2]> {
        let count = self.entrants.len();
        let hosts = if self.gauntlet { 1 } else { count };
        (0..hosts).flat_map(|host| (host + 1..count).map(move |guest| [host, guest])).collect()
    }

    /// How many games there are in all.
    pub fn games(&self) -> usize {
        self.meetings().len().saturating_mul(self.games_per_meeting)
    }

    /// Games count from 1. The meetings take turns, so that a tournament is even whenever it is
    /// stopped, and a number means the same game however many there are.
    pub(super) fn fixture(&self, number: usize) -> Fixture {
        let meetings = self.meetings();
        let (nth, meeting) = ((number - 1) / meetings.len(), (number - 1) % meetings.len());
        let mut players = meetings[meeting];
        if nth % 2 != self.game.first_mover() as usize {
            players.reverse();
        }
        Fixture { meeting, round: nth / 2, players }
    }
}
