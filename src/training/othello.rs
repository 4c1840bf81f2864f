//! The Othello network, and positions as it sees them.

use crate::cpu::{Cpu, with_cpu};
pub use crate::eval::othello::NETWORK_UNIT;
use crate::eval::othello::Patterns;
pub use crate::eval::othello::network::{GROUPS, HEAD_SCALE, Head, Network, ROW_SCALE, Row, WIDTH};
pub use crate::eval::othello::weights::{OthelloWeights, Shape, Spread};
use crate::game::othello::{Board8, mobility, transposed};
use crate::game::{Game, GameKind, Position};
pub use crate::search::probe_depth;

/// As much of a position as its network sees, small enough to hold many millions.
#[derive(Clone, Copy, Debug)]
pub struct Compact([u64; 2]);

/// The rows and the head that a position selects.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// For each pattern, its row in each group.
    pub patterns: Vec<[usize; GROUPS]>,
    /// The rows that are part of every group.
    pub common: Vec<usize>,
    pub phase: usize,
}

impl Compact {
    /// The position must be of a game that has a [`Shape`].
    pub fn new(position: &Position) -> Self {
        let board = Board8::unpack(position);
        Self([board.own, board.other])
    }

    /// An equivalent position that the network does not know to be one.
    pub fn mirrored(self) -> Self {
        Self(self.0.map(transposed))
    }

    /// Overwrites `selection` with that of this position.
    pub fn select(self, game: GameKind, selection: &mut Selection) {
        with_cpu!(cpu => match game {
            GameKind::Othello6x6 => self.select_othello::<6>(cpu, selection),
            _ => self.select_othello::<8>(cpu, selection),
        });
    }

    fn select_othello<const N: u8>(self, cpu: impl Cpu, selection: &mut Selection) {
        let [own, other] = self.0;
        let (patterns, moves) = cpu.run(
            #[inline(always)]
            || {
                let moves = [mobility::<N>(cpu, own, other), mobility::<N>(cpu, other, own)];
                (Patterns::<N>::default().moved_to(own, other), moves)
            },
        );
        patterns.with_inputs(moves, |inputs| {
            let rows = |(table, states): (&usize, &[u16; GROUPS])| {
                states.map(|state| table + usize::from(state))
            };
            selection.patterns.clear();
            selection.patterns.extend(inputs.tables.iter().zip(inputs.states).map(rows));
            selection.common.clear();
            selection.common.extend(inputs.common);
            selection.phase = inputs.phase;
        });
    }
}
