//! The paper's pilot: one narrow view, shared between several vehicles.

mod flight;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use zaroff_core::math::{lift, unit_circle};

pub use self::flight::{AIRSPEED, FASTEST_CLIMB, SOUNDINGS};
use crate::{
    Attention, Country, Focus, Forecaster, Habits, Prediction, TerrainFeatures, Trail, Viewpoint,
};

const HABITS: Habits = Habits { dwell: 1.0, patience: 0.5, memory: 120.0, aim_height: 1.5 };
/// How high the pilot takes a wood to be, and how far from a target it heeds woods, in metres.
const CANOPY: f32 = 16.0;
const NEAR_WOODS: f32 = 240.0;
/// Seconds out of sight after which the pilot flies toward a vehicle.
const MISSING: f64 = 8.0;
/// Radians a second at which an idle gaze sweeps round.
const SWEEP: f64 = 0.4;

/// A vehicle that is in sight, or that was reported.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub target: u32,
    pub place: Vec3,
    pub importance: f32,
    pub is_identified: bool,
}

/// All that the pilot is given in a tick.
#[derive(Clone, Copy, Debug)]
pub struct Cockpit<'a> {
    pub view: Viewpoint,
    /// The height of the ground at each of the [`SOUNDINGS`].
    pub ground: [Option<f32>; SOUNDINGS.len()],
    pub sightings: &'a [Sighting],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub heading: Vec2,
    /// Metres a second.
    pub climb: f32,
    pub look_at: Vec3,
    pub focus: Option<Focus>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pilot {
    /// Metres to keep over the ground.
    height: f32,
    attention: Attention,
    known: BTreeMap<u32, Known>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Known {
    trail: Trail,
    is_identified: bool,
}

impl Pilot {
    pub fn new(height: f32) -> Self {
        Self { height, attention: Attention::new(HABITS), known: BTreeMap::new() }
    }

    pub fn attention(&self) -> &Attention {
        &self.attention
    }

    /// Whether one that has been read knows only of targets below this number.
    pub fn is_sound(&self, targets: usize) -> bool {
        self.known.keys().all(|&target| (target as usize) < targets)
            && self.attention.targets().all(|target| self.known.contains_key(&target))
    }

    pub fn predictions(&self) -> impl Iterator<Item = (u32, &Prediction)> {
        self.known.keys().filter_map(|&target| Some((target, self.attention.prediction(target)?)))
    }

    pub fn note(&mut self, forecaster: &Forecaster, time: f64, sighting: &Sighting) {
        let known = self.known.entry(sighting.target).or_default();
        known.trail.observe(time, sighting.place);
        known.is_identified = sighting.is_identified;
        if let Some(prediction) = forecaster.predict(&known.trail) {
            self.attention.expect(sighting.target, sighting.importance, prediction);
        }
    }

    pub fn think(&mut self, forecaster: &Forecaster, cockpit: &Cockpit) -> Controls {
        let view = cockpit.view;
        cockpit.sightings.iter().for_each(|sighting| self.note(forecaster, view.time, sighting));
        let is_hidden = |place| is_behind_terrain(&forecaster.country, view.eye, place);
        let focus = self.attention.choose_knowing(view, is_hidden);
        let sweep = || {
            let way = unit_circle((view.time * SWEEP % std::f64::consts::TAU) as f32);
            view.eye + lift(way, -0.3) * 500.0
        };
        let [min, max] = forecaster.country.survey().bounds;
        Controls {
            heading: flight::heading(
                view.eye,
                self.station(view.time).unwrap_or(min.midpoint(max)),
            ),
            climb: flight::climb(view.eye, &cockpit.ground, self.height),
            look_at: focus.map_or_else(sweep, |focus| focus.at),
            focus,
        }
    }

    /// The vehicle that has been missing longest, or else one that is not yet identified, or else
    /// the middle of them all.
    fn station(&self, now: f64) -> Option<Vec2> {
        let missing = self.predictions().filter(|(_, seen)| now - seen.time > MISSING);
        let longest = missing.min_by(|a, b| a.1.time.total_cmp(&b.1.time));
        let strange = || self.predictions().find(|(target, _)| !self.known[target].is_identified);
        let place = |(_, prediction): (u32, &Prediction)| prediction.place_at(now).xz();
        let count = self.predictions().count();
        let middle =
            (count > 0).then(|| self.predictions().map(place).sum::<Vec2>() / count as f32);
        longest.or_else(strange).map(place).or(middle)
    }
}

/// Whether the map puts a hill or a wood between an eye and a vehicle. Roads are cut through woods.
fn is_behind_terrain(country: &Country, eye: Vec3, place: Vec3) -> bool {
    let top = place + Vec3::Y * HABITS.aim_height;
    let (way, distance) = (eye - top).normalize_and_length();
    let steps = std::iter::successors(Some(12.0_f32), |metres| Some(metres * 1.15 + 4.0));
    steps.take_while(|&metres| metres < distance).any(|metres| {
        let point = top + way * metres;
        country.height(point.xz()).is_some_and(|ground| {
            let is_wood = || {
                let features = country.features(point.xz());
                features.has(TerrainFeatures::FOREST) && !features.has(TerrainFeatures::ROAD)
            };
            point.y < ground || metres < NEAR_WOODS && point.y < ground + CANOPY && is_wood()
        })
    })
}
