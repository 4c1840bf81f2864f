//! What Damello's own files have in common.

mod draft;
mod envelope;
pub(crate) mod ledger;
mod packed;

pub use draft::{Draft, write_whole};
pub use envelope::FileError;
pub(crate) use envelope::{Envelope, Source, read_items};
pub(crate) use packed::{Packed, packed, unpack};
