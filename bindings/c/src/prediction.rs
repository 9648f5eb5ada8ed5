//! Reading where a target is expected.

use std::mem::MaybeUninit;

use zaroff::Prediction;

use crate::ffi::{List, Outcome, ZaroffStatus, create, guard, invalid, need, not_found, put};
use crate::vector::ZaroffVec3;

/// Where a target is expected in the seven seconds after it was last seen. Asking an empty one is
/// an error.
pub struct ZaroffPrediction(pub Option<Prediction>);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_prediction_free(prediction: Option<Box<ZaroffPrediction>>) {
    drop(prediction);
}

impl ZaroffPrediction {
    pub fn filled(&self) -> Outcome<&Prediction> {
        self.0.as_ref().ok_or_else(|| not_found("the prediction is empty"))
    }
}

fn finite(time: f64) -> Outcome<f64> {
    if time.is_finite() { Ok(time) } else { Err(invalid(format!("the time is {time}"))) }
}

/// One way that a target may take.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffPredictedBranch {
    /// From 0 to 1. A prediction's chances add up to 1.
    pub chance: f64,
    /// Where it would be after seven seconds.
    pub end: ZaroffVec3,
}

/// An empty prediction, to be filled again and again.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_prediction_new(
    out_prediction: Option<&mut MaybeUninit<Option<Box<ZaroffPrediction>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_prediction = need("out_prediction", out_prediction)?.write(None);
        create(out_prediction, ZaroffPrediction(None))
    })
}

/// The place at a time on the sightings' clock. After seven seconds it stays at the last.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_prediction_place_at(
    prediction: Option<&ZaroffPrediction>,
    time: f64,
    out_place: Option<&mut MaybeUninit<ZaroffVec3>>,
) -> ZaroffStatus {
    guard(|| {
        let prediction = need("prediction", prediction)?;
        let out_place = need("out_place", out_place)?;
        put(out_place, prediction.filled()?.place_at(finite(time)?).into())
    })
}

/// The metres from that place within which the target is, nine times in ten on roads.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_prediction_radius_at(
    prediction: Option<&ZaroffPrediction>,
    time: f64,
    out_metres: Option<&mut MaybeUninit<f64>>,
) -> ZaroffStatus {
    guard(|| {
        let prediction = need("prediction", prediction)?;
        let out_metres = need("out_metres", out_metres)?;
        put(out_metres, prediction.filled()?.radius_at(finite(time)?))
    })
}

/// The seconds that the method vouches for.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_prediction_valid_for(
    prediction: Option<&ZaroffPrediction>,
    out_seconds: Option<&mut MaybeUninit<f64>>,
) -> ZaroffStatus {
    guard(|| {
        let prediction = need("prediction", prediction)?;
        let out_seconds = need("out_seconds", out_seconds)?;
        put(out_seconds, prediction.filled()?.valid_for)
    })
}

/// The ways that the target may take, the likeliest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_prediction_branches(
    prediction: Option<&ZaroffPrediction>,
    out_branches: *mut ZaroffPredictedBranch,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let prediction = need("prediction", prediction)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_branches = unsafe { List::new("out_branches", out_branches, capacity, out_count) }?;
        out_branches.fill(prediction.filled()?.branches.iter().map(|branch| {
            let [.., end] = branch.places;
            ZaroffPredictedBranch { chance: branch.chance, end: end.into() }
        }))
    })
}

/// Where a pursuer at `speed` metres a second should head to cut the target off.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_prediction_intercept(
    prediction: Option<&ZaroffPrediction>,
    now: f64,
    from: ZaroffVec3,
    speed: f64,
    out_place: Option<&mut MaybeUninit<ZaroffVec3>>,
) -> ZaroffStatus {
    guard(|| {
        let prediction = need("prediction", prediction)?;
        let out_place = need("out_place", out_place)?;
        put(out_place, prediction.filled()?.intercept(now, from, speed)?.into())
    })
}
