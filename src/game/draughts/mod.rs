//! Draughts on bitboards: one move generator, compiled once for each variant.

mod board;
mod capture;
mod draw;
mod fen;
mod generate;
mod geometry;
mod notation;
mod retract;
mod spec;
mod state;
mod threats;
mod variants;

pub(crate) use board::{Board, Move};
pub(super) use fen::{read_fen, write_fen};
pub(super) use notation::{read_move, write_move};
pub(crate) use retract::Retractions;
pub(crate) use spec::{Goal, Spec, Variant};
pub(crate) use state::State;
pub(crate) use variants::*;
