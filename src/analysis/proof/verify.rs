//! Checks a proof from its claims alone. It shares the rules and the solver with the planner, and
//! nothing else.

use std::collections::HashMap;

use super::{Claim, Job, Proof, Relation, Support, final_value};
use crate::game::Position;
use crate::search::{Observer, Searcher};

/// What is wrong with a proof.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Flaw {
    #[error("no claims show that the position is worth exactly {0}")]
    Value(i32),
    #[error("'{claim}' does not follow: no claim covers the move {mv}")]
    Uncovered { claim: Claim, mv: String },
    #[error("'{0}' is about a game that is over")]
    Over(Claim),
    #[error("'{0}' contradicts another claim")]
    Contradiction(Claim),
    #[error("'{0}' is false")]
    False(Claim),
}

/// Checks everything but the leaves. No claim can rest on itself, since each move fills a square
/// or is a pass that the other side can answer.
pub fn check_tree(proof: &Proof) -> Result<(), Box<Flaw>> {
    let mut claimed = HashMap::<Position, (i32, i32)>::new();
    for claim in &proof.claims {
        let bounds = claimed.entry(claim.position.canonical()).or_insert((-99, 99));
        match claim.relation {
            Relation::AtLeast => bounds.0 = bounds.0.max(claim.bound),
            Relation::AtMost => bounds.1 = bounds.1.min(claim.bound),
        }
        if bounds.0 > bounds.1 {
            return Err(Flaw::Contradiction(*claim).into());
        }
    }
    let bounds = |position: &Position| match final_value(position) {
        Some(value) => (value, value),
        None => claimed.get(&position.canonical()).copied().unwrap_or((-99, 99)),
    };
    if bounds(&proof.position) != (proof.value, proof.value) {
        return Err(Flaw::Value(proof.value).into());
    }
    for &claim in &proof.claims {
        let (position, legal) = (claim.position, claim.position.legal_moves());
        let uncovered = match claim.support {
            _ if legal.is_empty() => return Err(Flaw::Over(claim).into()),
            Support::Solved => None,
            Support::Move(mv) => {
                Some(mv).filter(|&mv| -bounds(&position.after(mv)).1 < claim.bound)
            }
            Support::Replies => {
                legal.into_iter().find(|&mv| -bounds(&position.after(mv)).0 > claim.bound)
            }
        };
        if let Some(mv) = uncovered {
            return Err(Flaw::Uncovered { claim, mv: position.write_move(mv) }.into());
        }
    }
    Ok(())
}

/// Solves a leaf again. A search that the observer stops confirms nothing.
pub fn check_leaf(
    claim: Claim,
    searcher: &mut Searcher,
    observer: &mut dyn Observer,
) -> Result<(), Box<Flaw>> {
    let yes = claim.relation == Relation::AtLeast;
    let job = Job { position: claim.position, at_least: claim.bound + if yes { 0 } else { 2 } };
    match job.solve(searcher, observer) {
        Some(answer) if answer.is_yes() == yes => Ok(()),
        _ => Err(Flaw::False(claim).into()),
    }
}
