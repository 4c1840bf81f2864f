//! What Damello's own files have in common.

mod draft;
mod envelope;

pub use draft::{Draft, write_whole};
pub(crate) use envelope::{Envelope, Refusal, Source, read_items};
