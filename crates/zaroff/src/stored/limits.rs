//! Limits on the numbers in what has been read.

use ciborium::Value;
use serde::Serialize;

/// About 290 years, which leaves the clock as long again.
pub const MOST_NANOSECONDS: u64 = u64::MAX / 2;

/// Whether every float in a value is a number, and no further than `limit` from zero.
pub fn numbers_are_within(value: &impl Serialize, limit: f64) -> bool {
    Value::serialized(value).is_ok_and(|value| is_within(&value, limit))
}

fn is_within(value: &Value, limit: f64) -> bool {
    match value {
        Value::Float(number) => number.abs() <= limit,
        Value::Array(items) => items.iter().all(|item| is_within(item, limit)),
        Value::Map(fields) => fields.iter().all(|(_, field)| is_within(field, limit)),
        _ => true,
    }
}
