//! Work on many positions, and its results as people and scripts read them.

pub mod bench;
pub mod grower;
pub mod journal;
pub mod perfect;
pub mod pool;
pub mod proof;
pub mod review;
pub mod summary;
