//! Every layer is called at random with NaN, infinity, zero sizes, empty levels and stale ids among
//! sound arguments. It must refuse or answer, never with NaN, and go on working.
//!
//! `ZAROFF_FUZZ` multiplies the number of seeds.

#[macro_use]
mod odd;

mod cover;
mod fog;
mod levels;
mod map;
mod predict;
#[cfg(feature = "formats")]
mod replay;
mod scene;
mod senses;
mod walking;
mod world;
