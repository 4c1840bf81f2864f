//! What the training pipeline in `tools/train` needs beyond the public API.

pub mod draughts;
pub mod othello;
