//! Who hides, from whom, and how the place is looked for.

mod check;
mod method;
mod pattern;
mod threat;

use zaroff_core::body::{Body as Shapes, Posture};
use zaroff_core::{InstanceId, Point};

use super::CoverPreferences;
use crate::Body;
pub use method::CoverMethod;
pub use pattern::SensorPattern;
pub use threat::{Protection, Threat};

/// A question to [`Cover`](super::Cover). A value out of range is reported when it is asked.
#[derive(Clone, Debug)]
pub struct CoverQuery {
    feet: [f64; 3],
    threats: Vec<Threat>,
    pub(super) method: CoverMethod,
    within: f64,
    against: Protection,
    body: Shapes,
    postures: Vec<Posture>,
    facing: Option<[f64; 3]>,
    margin: f64,
    pattern: SensorPattern,
    preferences: CoverPreferences,
    speeds: [f64; 2],
    claimed: Vec<[f64; 3]>,
    watched: Vec<[f64; 3]>,
    ignored: Vec<InstanceId>,
    candidates: Option<Vec<([f64; 3], f64)>>,
    pub(super) familiar: Vec<String>,
    count: usize,
    explains: bool,
}

impl CoverQuery {
    /// Asks for the best place within 10 m for a human whose feet are here, in any posture.
    pub fn new(feet: impl Point) -> Self {
        Self {
            feet: feet.xyz(),
            threats: Vec::new(),
            method: CoverMethod::default(),
            within: 10.0,
            against: Protection::default(),
            body: Shapes::human(),
            postures: Vec::new(),
            facing: None,
            margin: 0.02,
            pattern: SensorPattern::default(),
            preferences: CoverPreferences::default(),
            speeds: [3.0; 2],
            claimed: Vec::new(),
            watched: Vec::new(),
            ignored: Vec::new(),
            candidates: None,
            familiar: Vec::new(),
            count: 1,
            explains: false,
        }
    }

    /// Moves the body, so that one query can serve as the pattern for many.
    #[must_use]
    pub fn with_feet(self, feet: impl Point) -> Self {
        Self { feet: feet.xyz(), ..self }
    }

    /// Adds somebody to hide from: the place of an eye, or a [`Threat`]. There may be 1,024.
    #[must_use]
    pub fn with_threat(mut self, threat: impl Into<Threat>) -> Self {
        self.threats.push(threat.into());
        self
    }

    /// Sets how places are found.
    #[must_use]
    pub fn with_method(self, method: CoverMethod) -> Self {
        Self { method, ..self }
    }

    /// Sets how many metres away a spot may be in a straight line, from 0.1 to 200. The walk to it
    /// may be 2.5 times that, or as long as the limit on distance if that is more.
    #[must_use]
    pub fn within(self, within: f64) -> Self {
        Self { within, ..self }
    }

    /// Sets what must be stopped. The default is sight.
    #[must_use]
    pub fn against(self, against: Protection) -> Self {
        Self { against, ..self }
    }

    /// Sets the body. What is hidden is an upright prism round it.
    #[must_use]
    pub fn with_body(self, body: &Body) -> Self {
        Self { body: body.inner.clone(), ..self }
    }

    /// Allows only these postures. With none, the default, any that the body has will do.
    #[must_use]
    pub fn with_postures(self, postures: &[Posture]) -> Self {
        Self { postures: postures.to_vec(), ..self }
    }

    /// Makes the body keep to one direction. Otherwise an upright one is hidden whichever way it
    /// turns, and a long one is given the direction to lie in.
    #[must_use]
    pub fn with_facing(self, direction: impl Point) -> Self {
        Self { facing: Some(direction.xyz()), ..self }
    }

    /// Sets the metres round the body that must be hidden too, from 0 to 2. The default is 0.02; use
    /// more for a body that stops only roughly where it is sent.
    #[must_use]
    pub fn with_margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// Sets the places that the grid tries.
    #[must_use]
    pub fn with_pattern(self, pattern: SensorPattern) -> Self {
        Self { pattern, ..self }
    }

    /// Sets the filters and weights that choose among hidden spots.
    #[must_use]
    pub fn with_preferences(self, preferences: CoverPreferences) -> Self {
        Self { preferences, ..self }
    }

    /// Sets the metres per second of the body and of the threats, which decide who gets to a spot
    /// first. Each is from 0.001 to 1,000, and 3 by default.
    #[must_use]
    pub fn with_speeds(self, own: f64, threats: f64) -> Self {
        Self { speeds: [own, threats], ..self }
    }

    /// Adds a spot that a friend has taken, to keep away from.
    #[must_use]
    pub fn with_claimed(mut self, feet: impl Point) -> Self {
        self.claimed.push(feet.xyz());
        self
    }

    /// Asks the reverse: only for spots from which this place can be seen. With no threat that finds
    /// a lookout. With threats it finds an ambush, which hides the body and sees by peeking.
    #[must_use]
    pub fn watching(mut self, place: impl Point) -> Self {
        self.watched.push(place.xyz());
        self
    }

    /// Looks through an instance, such as the hider's own vehicle.
    #[must_use]
    pub fn ignoring(mut self, instance: InstanceId) -> Self {
        self.ignored.push(instance);
        self
    }

    /// Tests and ranks the host's own places for feet, each with the metres of its walk, and looks
    /// for no others. Their spots have no path, and the range does not apply to them.
    #[must_use]
    pub fn with_candidates<P: Point>(self, candidates: impl IntoIterator<Item = (P, f64)>) -> Self {
        let candidates = candidates.into_iter().map(|(feet, walk)| (feet.xyz(), walk));
        Self { candidates: Some(candidates.collect()), ..self }
    }

    /// Tells [`CoverMethod::OwnView`] that objects with this word in their names give cover, as it
    /// already knows of rocks, trees, crates and the like.
    #[must_use]
    pub fn with_familiar(mut self, word: &str) -> Self {
        self.familiar.push(word.to_lowercase());
        self
    }

    /// Sets the most spots to offer, from 1, the default, to 1,000. They are at least 1 m apart.
    #[must_use]
    pub fn with_count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Says whether to try every candidate, measure every quality and list the rejected ones. That
    /// takes many times longer.
    #[must_use]
    pub fn with_reasons(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    pub(super) fn brings_candidates(&self) -> bool {
        self.candidates.is_some()
    }
}
