//! Predicting people on foot.

use zaroff_core::{Mapping, Point, Result, hash_of};
use zaroff_predict::Ground;

use super::Prediction;
use crate::checks::same_frame;
use crate::{PathOptions, Surface};

/// The latest sightings of somebody on foot, who is expected to keep to the walkable surface.
#[derive(Clone, Debug)]
pub struct FootTrack {
    steps: zaroff_predict::FootTrack,
    goal: Option<glam::Vec3>,
    mapping: Mapping,
}

impl FootTrack {
    /// Somebody on a surface who has not been seen yet.
    pub fn new(surface: &Surface) -> Self {
        Self { steps: Default::default(), goal: None, mapping: surface.mapping }
    }

    /// Says where they may be making for. It counts only as far as they are heading that way.
    pub fn with_goal(self, goal: impl Point) -> Result<Self> {
        Ok(Self { goal: Some(self.mapping.place_in("the goal", goal)?), ..self })
    }

    /// Adds a sighting at a time in seconds. One that is earlier than the last is an error.
    pub fn observe(&mut self, time: f64, feet: impl Point) -> Result<()> {
        let time = super::next_time(time, self.steps.last().map(|last| last.0))?;
        self.steps.observe(time, self.mapping.place_in("the feet", feet)?);
        Ok(())
    }

    /// A hash of its sightings and goal. To keep its state in memory, clone it.
    pub fn hash(&self) -> u64 {
        hash_of(&(&self.steps, self.goal))
    }

    /// The seven seconds after the last sighting, if there is one. `options` holds what the watcher
    /// believes of doors and areas. It vouches for the seconds whose radius is within 4 m.
    pub fn predict(&self, surface: &Surface, options: &PathOptions) -> Result<Option<Prediction>> {
        same_frame(("the track", &self.mapping), ("the surface", &surface.mapping))?;
        let ground =
            Ground { surface: &surface.inner, rules: options.rules(surface)?, goal: self.goal };
        Ok(self
            .steps
            .predict(Some(ground))
            .map(|prediction| Prediction::of(&prediction, self.mapping)))
    }
}
