//! Stored data: the frame that every binary file has, whole writes, and hashes of state.

mod format;
mod limits;
#[cfg(feature = "formats")]
mod output;

pub use format::Format;
pub(crate) use limits::{MOST_NANOSECONDS, numbers_are_within};
#[cfg(feature = "formats")]
pub use output::OutputFile;
pub(crate) use zaroff_core::hash_of;
