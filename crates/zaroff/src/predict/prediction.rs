//! A prediction, as plain data in the caller's coordinates.

use glam::Vec3;
use serde::Serialize;
use zaroff_core::{Mapping, Point, Result, Shapes, require};
use zaroff_predict::{Branch, HORIZON};

use crate::DebugShape;
use crate::checks::checked_time;

/// Where a target is expected in each of the seven seconds after it was last seen.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prediction {
    /// When it was last seen, in seconds on the sightings' clock.
    pub time: f64,
    /// Where it was then.
    pub from: [f64; 3],
    /// Where to look after each second. Between close branches it may lie on none of them.
    pub places: [[f64; 3]; HORIZON],
    /// Metres from each of those within which the target is, nine times in ten on roads. It is less
    /// often so across country.
    pub radii: [f64; HORIZON],
    /// The seconds that the method vouches for.
    pub valid_for: f64,
    /// The ways that it may take, the likeliest first.
    pub branches: Vec<PredictedBranch>,
    #[serde(skip)]
    pub(super) mapping: Mapping,
}

/// One way that a target may take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PredictedBranch {
    /// From 0 to 1. A prediction's chances add up to 1.
    pub chance: f64,
    /// Where it would be after each second.
    pub places: [[f64; 3]; HORIZON],
}

impl Prediction {
    pub(crate) fn of(inner: &zaroff_predict::Prediction, mapping: Mapping) -> Self {
        let out = |place| mapping.place_out(place);
        let branch = |branch: &Branch| PredictedBranch {
            chance: branch.chance.into(),
            places: branch.places.map(out),
        };
        Self {
            time: inner.time,
            from: out(inner.from),
            places: inner.places.map(out),
            radii: inner.radii.map(f64::from),
            valid_for: inner.valid_for.into(),
            branches: inner.branches.iter().map(branch).collect(),
            mapping,
        }
    }

    /// The place at a time on the sightings' clock. After seven seconds it stays at the last.
    pub fn place_at(&self, time: f64) -> [f64; 3] {
        self.mapping.place_out(self.inner(&self.mapping).place_at(time))
    }

    /// The radius at a time, in metres. It goes on growing after seven seconds.
    pub fn radius_at(&self, time: f64) -> f64 {
        self.inner(&self.mapping).radius_at(time).into()
    }

    /// Where a pursuer at `speed` metres a second should head to cut the target off: the first
    /// predicted place that it can reach in time, or else the one that it misses by least.
    pub fn intercept(&self, now: f64, from: impl Point, speed: f64) -> Result<[f64; 3]> {
        let (now, from) = (checked_time(now)?, self.mapping.place_in("from", from)?);
        let speed = require::not_negative("the speed", speed)? as f32;
        Ok(self.mapping.place_out(self.inner(&self.mapping).intercept(now, from, speed)))
    }

    /// A line for each branch, and a disc for the radius at a time.
    pub fn shapes(&self, now: f64) -> Vec<DebugShape> {
        let mut shapes = Shapes::default();
        self.inner(&self.mapping).draw(now, &mut shapes);
        DebugShape::all_of(shapes, &self.mapping)
    }

    /// Its fields are the caller's to change.
    pub(super) fn check(&self) -> Result<()> {
        checked_time(self.time)?;
        require::not_negative("the seconds that a prediction vouches for", self.valid_for)?;
        for radius in self.radii {
            require::within("a predicted radius", radius, 0.0..=f32::MAX.into())?;
        }
        for branch in &self.branches {
            require::within("a branch's chance", branch.chance, 0.0..=1.001)?;
        }
        let on_branches = self.branches.iter().flat_map(|branch| branch.places);
        let mut places = on_branches.chain(self.places).chain([self.from]);
        // A prediction may run on beyond the reach of the places that it was made from.
        match places.find(|&place| !self.mapping.precise_in(place.into()).as_vec3().is_finite()) {
            Some(place) => self.mapping.place_in("a predicted place", place).map(drop),
            None => Ok(()),
        }
    }

    pub(super) fn inner(&self, mapping: &Mapping) -> zaroff_predict::Prediction {
        let within = |place: [f64; 3]| -> Vec3 { mapping.precise_in(place.into()).as_vec3() };
        let branch = |branch: &PredictedBranch| Branch {
            chance: branch.chance as f32,
            places: branch.places.map(within),
        };
        zaroff_predict::Prediction {
            time: self.time,
            from: within(self.from),
            places: self.places.map(within),
            radii: self.radii.map(|radius| radius as f32),
            valid_for: self.valid_for as f32,
            branches: self.branches.iter().map(branch).collect(),
        }
    }
}
