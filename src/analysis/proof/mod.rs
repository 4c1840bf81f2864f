//! Weak solutions of Othello positions, by Takizawa's method: the proof is cut into many endgames
//! that can be solved anywhere. `docs/proofs.md` describes it.
//!
//! Values here are final margins in discs, for the side to move. All of them are even.

mod file;
mod job;
mod log;
mod planner;
mod state;
mod verify;

pub use file::{Claim, Proof, ProofError, Relation, Support};
pub use job::{Answer, Job};
pub use planner::{Plan, plan};
pub use state::{Question, State, StateError};
pub use verify::{Flaw, check_leaf, check_tree};

use crate::game::{Position, Side};

/// The value of a position in which the game is over.
fn final_value(position: &Position) -> Option<i32> {
    let margin = position.disc_margin().filter(|_| position.legal_moves().is_empty())?;
    Some(if position.side() == Side::Black { margin } else { -margin })
}
