//! What crosses the boundary, and the checks that it passes.

mod choice;
mod inputs;
mod outputs;
mod sized;
mod status;

pub(crate) use choice::{Choice, choice, mirror_both, mirror_in, mirror_out};
pub(crate) use inputs::{items, need, nth, one_each, text};
pub(crate) use outputs::{List, create, put, put_if_found, room};
pub(crate) use sized::{Growable, growable, init_sized, read_sized};
pub(crate) use status::{Outcome, ZaroffStatus, guard, invalid, not_found};
