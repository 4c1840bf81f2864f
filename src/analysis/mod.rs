//! Work on many positions, and its results as people and scripts read them.

pub mod bench;
pub mod summary;
