//! What training has learned about one Othello board.

use bytemuck::{Pod, Zeroable};

use super::Patterns;
use super::network::Network;
use crate::game::GameKind;

/// The sizes of a game's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The rows of all tables together.
    pub rows: usize,
    /// The heads of the network.
    pub phases: usize,
    /// One for each phase and depth.
    pub spreads: usize,
}

impl Shape {
    /// `None` for a game that has no such network.
    pub fn of(game: GameKind) -> Option<Self> {
        let othello = |rows, phases| Some(Self { rows, phases, spreads: phases * phases });
        match game {
            GameKind::Othello => othello(Patterns::<8>::ROWS, Patterns::<8>::PHASES),
            GameKind::Othello6x6 => othello(Patterns::<6>::ROWS, Patterns::<6>::PHASES),
            _ => None,
        }
    }
}

/// The standard errors, in hundredths of a disc, with which the result of a search is predicted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Spread {
    /// By the evaluation alone.
    pub of_evaluation: u16,
    /// By ProbCut's shallow search.
    pub of_probe: u16,
}

/// The network, and how far it can be trusted.
#[derive(Clone, PartialEq, Eq)]
pub struct OthelloWeights {
    /// The evaluation.
    pub network: Network,
    /// By empties, then by depth.
    pub spreads: Vec<Spread>,
}

impl OthelloWeights {
    #[inline(always)]
    pub(crate) fn spread(&self, empties: i32, depth: i32) -> Spread {
        let phases = self.network.heads().len();
        let place = |plies: i32| (plies as usize).min(phases - 1);
        self.spreads[place(empties) * phases + place(depth)]
    }

    pub(crate) fn shape(&self) -> Shape {
        let (rows, phases) = (self.network.rows().len(), self.network.heads().len());
        Shape { rows, phases, spreads: self.spreads.len() }
    }
}
