//! Internal to `zaroff`: sight, awareness and hearing.

mod bits;
#[cfg(test)]
mod fixtures;
pub mod fog;
pub mod hearing;
pub mod notice;
pub mod sight;
