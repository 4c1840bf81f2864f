//! The protocols other than UCI, spoken to the built program as their clients speak them.

#[path = "../common/mod.rs"]
mod common;
mod hub;
