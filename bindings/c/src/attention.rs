//! One gaze shared between predicted targets.

use std::mem::MaybeUninit;

use zaroff::{DividedAttention, GazePurpose};

use crate::ffi::{ZaroffStatus, create, guard, mirror_out, need, put_if_found};
use crate::prediction::ZaroffPrediction;
use crate::vector::ZaroffVec3;

/// Chooses which of several targets to look at: the one nearest to outgrowing the view, weighted by
/// importance.
pub struct ZaroffDividedAttention(DividedAttention);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_divided_attention_free(
    divided_attention: Option<Box<ZaroffDividedAttention>>,
) {
    drop(divided_attention);
}

/// Why a place is looked at.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffGazePurpose {
    /// The target is in sight there.
    Following = 0,
    /// The target is expected there.
    Returning = 1,
    /// The target was not where it was expected, and may be there.
    Searching = 2,
}

mirror_out!(ZaroffGazePurpose, GazePurpose: Following, Returning, Searching);

/// Where to look, and why.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffGazeFocus {
    /// The place to look at.
    pub at: ZaroffVec3,
    /// The target's importance, times the share that has gone of its safe time out of sight.
    pub urgency: f64,
    /// The host's number for the target.
    pub target: u32,
    /// Whether it is being followed, returned to or searched for.
    pub purpose: ZaroffGazePurpose,
}

/// Attention with no target in mind.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_divided_attention_new(
    out_attention: Option<&mut MaybeUninit<Option<Box<ZaroffDividedAttention>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_attention = need("out_attention", out_attention)?.write(None);
        create(out_attention, ZaroffDividedAttention(DividedAttention::default()))
    })
}

/// Takes a new prediction for a target, which counts as a sighting at its time.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_divided_attention_expect(
    attention: Option<&mut ZaroffDividedAttention>,
    target: u32,
    importance: f64,
    prediction: Option<&ZaroffPrediction>,
) -> ZaroffStatus {
    guard(|| {
        let attention = need("attention", attention)?;
        let prediction = need("prediction", prediction)?;
        Ok(attention.0.expect(target, importance, prediction.filled()?)?)
    })
}

/// Notes that a target is in sight, without predicting it anew.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_divided_attention_see(
    attention: Option<&mut ZaroffDividedAttention>,
    target: u32,
    time: f64,
) -> ZaroffStatus {
    guard(|| {
        let attention = need("attention", attention)?;
        Ok(attention.0.see(target, time)?)
    })
}

/// Stops attending to a target.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_divided_attention_forget(
    attention: Option<&mut ZaroffDividedAttention>,
    target: u32,
) -> ZaroffStatus {
    guard(|| {
        let attention = need("attention", attention)?;
        attention.0.forget(target);
        Ok(())
    })
}

/// Where to look now, if any target is in mind. Call it once a tick, with the real gaze and the
/// view's full angle.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_divided_attention_choose(
    attention: Option<&mut ZaroffDividedAttention>,
    time: f64,
    eye: ZaroffVec3,
    gaze: ZaroffVec3,
    fov: f64,
    out_focus: Option<&mut MaybeUninit<ZaroffGazeFocus>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let attention = need("attention", attention)?;
        let out_focus = need("out_focus", out_focus)?;
        let out_found = need("out_found", out_found)?;
        let focus = attention.0.choose(time, eye, gaze, fov)?.map(|focus| ZaroffGazeFocus {
            at: focus.at.into(),
            urgency: focus.urgency,
            target: focus.target,
            purpose: focus.purpose.into(),
        });
        put_if_found(out_focus, out_found, focus)
    })
}
