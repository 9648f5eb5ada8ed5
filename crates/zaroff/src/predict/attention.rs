//! Sharing one gaze between several targets.

use serde::Serialize;
use zaroff_core::{Mapping, Point, Result, hash_of, require};
use zaroff_predict::{Attention, Focus, GazePurpose, Viewpoint};

use super::Prediction;
use crate::checks::checked_time;

/// Chooses which of several targets to look at: the one whose radius is nearest to outgrowing the
/// view, weighted by importance. One that is not where it was expected is searched for along its
/// branches, and one that is unseen for 20 seconds is forgotten.
#[derive(Clone, Debug, Default)]
pub struct DividedAttention {
    inner: Attention,
    /// That of the first prediction.
    mapping: Option<Mapping>,
}

/// Where to look, and why.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GazeFocus {
    /// The number of the target.
    pub target: u32,
    /// The place to look at.
    pub at: [f64; 3],
    /// The target's importance, times the share that has gone of its safe time out of sight.
    pub urgency: f64,
    /// Whether it is being followed, returned to or searched for.
    pub purpose: GazePurpose,
}

impl GazeFocus {
    pub(super) fn of(focus: Focus, mapping: &Mapping) -> Self {
        let Focus { target, at, urgency, purpose } = focus;
        Self { target, at: mapping.place_out(at), urgency: urgency.into(), purpose }
    }
}

impl DividedAttention {
    /// Takes a new prediction for a target, which counts as a sighting at its time. A target of
    /// twice the importance is looked at about twice as often.
    pub fn expect(&mut self, target: u32, importance: f64, prediction: &Prediction) -> Result<()> {
        let importance = require::within("the importance", importance, 0.0..=1e6)? as f32;
        prediction.check()?;
        let mapping = self.mapping.get_or_insert(prediction.mapping);
        self.inner.expect(target, importance, prediction.inner(mapping));
        Ok(())
    }

    /// Notes that a target is in sight, without predicting it anew.
    pub fn see(&mut self, target: u32, time: f64) -> Result<()> {
        self.inner.see(target, checked_time(time)?);
        Ok(())
    }

    /// Stops attending to a target.
    pub fn forget(&mut self, target: u32) {
        self.inner.forget(target);
    }

    /// A hash of the targets in mind, and of whose turn it is. To keep its state in memory, clone it.
    pub fn hash(&self) -> u64 {
        hash_of(&self.inner)
    }

    /// Where to look now, if any target is in mind. Call it once a tick, after that tick's
    /// sightings, with the direction in which the eye really points and its view's full angle.
    pub fn choose(
        &mut self,
        time: f64,
        eye: impl Point,
        gaze: impl Point,
        fov: f64,
    ) -> Result<Option<GazeFocus>> {
        let time = checked_time(time)?;
        let half_angle = (require::within("fov", fov, 0.1..=360.0)? / 2.0).to_radians() as f32;
        let Some(mapping) = &self.mapping else { return Ok(None) };
        let (eye, gaze) =
            (mapping.place_in("the eye", eye)?, mapping.direction_in("the gaze", gaze)?);
        let focus = self.inner.choose(Viewpoint { time, eye, gaze, half_angle });
        Ok(focus.map(|focus| GazeFocus::of(focus, mapping)))
    }
}
