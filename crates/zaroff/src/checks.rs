//! Checks of arguments that several layers share.

use std::ops::RangeInclusive;

use zaroff_core::{Error, ErrorKind, Mapping, Result, require};

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}

/// [`require::within`], for a number that is kept as `f32`.
pub fn single(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<f32> {
    require::within(name, value, range).map(|value| value as f32)
}

/// Seconds on any clock, up to far beyond the time since 1970.
pub fn checked_time(time: f64) -> Result<f64> {
    require::within("the time", time, -1e13..=1e13)
}

/// Refuses two things, each with its name, whose places are not in the same coordinates.
#[inline]
pub fn same_frame((one, own): (&str, &Mapping), (other, its): (&str, &Mapping)) -> Result<()> {
    if own == its {
        return Ok(());
    }
    Err(invalid(format!("{one} and {other} have different units, axes or origins"))
        .with_remedy("make both from the same level"))
}
