//! What every method answers. These types are saved as they are.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use zaroff_core::{Form, Meaning, Shapes};

/// The most seconds that are predicted, which is about as long as people hold a place in mind.
pub const HORIZON: usize = 7;

/// The share of true places that a radius holds.
pub(crate) const CONFIDENCE: f32 = 0.9;

/// Where a target is expected in each of the seconds after a sighting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// When and where it was last seen.
    pub time: f64,
    pub from: Vec3,
    pub places: [Vec3; HORIZON],
    pub radii: [f32; HORIZON],
    /// The seconds that the method vouches for.
    pub valid_for: f32,
    /// The ways that it may take, the likeliest first.
    pub branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    pub chance: f32,
    pub places: [Vec3; HORIZON],
}

impl Prediction {
    /// A prediction with a single branch.
    pub fn single(
        time: f64,
        from: Vec3,
        places: [Vec3; HORIZON],
        radii: [f32; HORIZON],
        valid_for: f32,
    ) -> Self {
        let branches = vec![Branch { chance: 1.0, places }];
        Self { time, from, places, radii, valid_for, branches }
    }

    /// The place at a time on the sightings' clock. It stays at the last one after the horizon.
    pub fn place_at(&self, time: f64) -> Vec3 {
        between(self.from, &self.places, self.age(time))
    }

    /// Beyond the horizon it grows as it last did, and by the target's speed, since the place stays.
    pub fn radius_at(&self, time: f64) -> f32 {
        let age = self.age(time);
        let (second, share) = split(age);
        let before = second.checked_sub(1).map_or(0.0, |second| self.radii[second]);
        let growth = self.radii[second] - before;
        // Finite, since it may be multiplied by zero.
        let beyond = (age - HORIZON as f32).clamp(0.0, f32::MAX);
        let speed = self.places[HORIZON - 1].distance(self.places[HORIZON - 2]);
        before + growth * share + beyond * (growth.max(0.0) + speed)
    }

    pub fn is_valid_at(&self, time: f64) -> bool {
        self.age(time) <= self.valid_for
    }

    /// The first predicted place that a pursuer going straight reaches no later than the target, or
    /// else the one that it misses by the least time.
    pub fn intercept(&self, now: f64, from: Vec3, speed: f32) -> Vec3 {
        const STEPS_A_SECOND: usize = 4;
        let mut best = (f32::INFINITY, self.place_at(now));
        for step in 0..=HORIZON * STEPS_A_SECOND {
            let wait = step as f32 / STEPS_A_SECOND as f32;
            let place = self.place_at(now + f64::from(wait));
            let behind = from.distance(place) - speed * wait;
            if behind < best.0 {
                best = (behind, place);
            }
            if behind <= 0.0 || self.age(now) + wait >= HORIZON as f32 {
                break;
            }
        }
        best.1
    }

    pub fn draw(&self, now: f64, shapes: &mut Shapes) {
        for branch in &self.branches {
            let line = std::iter::once(self.from).chain(branch.places);
            shapes.add(Meaning::Predicted, Form::Line, line).strength = branch.chance;
        }
        let disc = Form::Discs { radius: self.radius_at(now).into() };
        shapes.add(Meaning::Uncertainty, disc, [self.place_at(now)]).strength =
            if self.is_valid_at(now) { 1.0 } else { 0.4 };
    }

    pub(crate) fn age(&self, time: f64) -> f32 {
        ((time - self.time) as f32).max(0.0)
    }
}

/// The place at an age, along places that are a second apart.
pub(crate) fn between(from: Vec3, places: &[Vec3; HORIZON], age: f32) -> Vec3 {
    let (second, share) = split(age);
    second.checked_sub(1).map_or(from, |before| places[before]).lerp(places[second], share)
}

/// Which second an age is in, and how far through it.
fn split(age: f32) -> (usize, f32) {
    let second = (age as usize).min(HORIZON - 1);
    (second, (age - second as f32).clamp(0.0, 1.0))
}

/// The seconds until the radius first passes `tolerance`.
pub(crate) fn seconds_within(radii: &[f32; HORIZON], tolerance: f32) -> f32 {
    radii.iter().take_while(|&&radius| radius <= tolerance).count() as f32
}

/// The least distance from `place` within which the branches have the `share` of their chances.
pub(crate) fn reach_of(branches: &[Branch], second: usize, place: Vec3, share: f32) -> f32 {
    let distance = |branch: &Branch| branch.places[second].distance_squared(place);
    let holds = |reach: &f32| {
        let within = branches.iter().filter(|branch| distance(branch) <= *reach);
        within.map(|branch| branch.chance).sum::<f32>() >= share
    };
    branches.iter().map(distance).filter(holds).reduce(f32::min).unwrap_or(0.0).sqrt()
}

/// Puts the likeliest first, keeps at most `most`, and makes their chances add up to one.
pub(crate) fn rank(branches: &mut Vec<Branch>, most: usize) {
    branches.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    branches.truncate(most);
    let total: f32 = branches.iter().map(|branch| branch.chance).sum();
    branches.iter_mut().for_each(|branch| branch.chance /= total.max(f32::MIN_POSITIVE));
}

/// The seconds ahead, from one.
pub(crate) fn each_second<T>(mut value: impl FnMut(f32) -> T) -> [T; HORIZON] {
    std::array::from_fn(|index| value(index as f32 + 1.0))
}
