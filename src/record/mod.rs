//! Files of positions and games.

pub(crate) mod lines;
pub mod positions;
