//! A sortie's whole state, as bytes.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use zaroff_core::Result;
use zaroff_predict::pilot::{Controls, Pilot};
use zaroff_predict::{Country, Network, PredictionMethod};

use super::helicopter::Helicopter;
use super::vehicle::Vehicle;
use super::{Sortie, SortieOptions, SortieScore};
use crate::stored::{Format, MOST_NANOSECONDS, numbers_are_within};
use crate::{Level, Predictor, Scene, TerrainMap};

const FORMAT: Format = Format { tag: *b"SORT", name: "saved sortie", version: 1 };
/// More than any place, time or variance comes to.
const LARGEST_NUMBER: f64 = 1e12;

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    /// The fingerprints of the level's triangles and of its map.
    level: u64,
    terrain: u64,
    /// Drivers know lanes by number, and a later zaroff may number them otherwise.
    lanes: u64,
    method: PredictionMethod,
    /// Kept if the method uses it, even if it is the shipped one, which a later zaroff may change.
    network: Option<Arc<Network>>,
    fov: f64,
    nanoseconds: u64,
    vehicles: Cow<'a, [Vehicle]>,
    helicopter: Helicopter,
    pilot: Cow<'a, Pilot>,
    controls: Controls,
    ordered_look: Option<Vec3>,
    in_sight: Cow<'a, [(u32, f64)]>,
    height: Option<f64>,
    #[serde(with = "SavedScore")]
    score: SortieScore,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "SortieScore")]
struct SavedScore {
    glances: u32,
    found: u32,
    hidden: u32,
    away: f64,
    error: f64,
    least_height: Option<f64>,
}

impl Sortie {
    /// All of it but the level, with a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            ref scene,
            hull: _,
            predictor: Predictor { ref forecaster, mapping: _ },
            fov,
            nanoseconds,
            ref vehicles,
            helicopter,
            ref pilot,
            controls,
            ordered_look,
            ref in_sight,
            height,
            score,
        } = *self;
        let method = forecaster.method;
        FORMAT.encode(&Saved {
            level: Format::level_of(scene),
            terrain: forecaster.country.terrain_hash(),
            lanes: forecaster.country.lanes_hash(),
            method,
            network: (method == PredictionMethod::Net).then(|| forecaster.network.clone()),
            fov,
            nanoseconds,
            vehicles: vehicles.into(),
            helicopter,
            pilot: Cow::Borrowed(pilot),
            controls,
            ordered_look,
            in_sight: in_sight.into(),
            height,
            score,
        })
    }

    /// Goes on bit for bit from what [`to_bytes`](Self::to_bytes) gave, with the same options. Bytes
    /// that are damaged, of a newer version or for another level are refused.
    pub fn from_bytes(bytes: &[u8], level: &Level) -> Result<Self> {
        let mut saved: Saved = FORMAT.decode(bytes)?;
        let scene = Scene::new(level)?;
        FORMAT.check_level(saved.level, &scene)?;
        let map = TerrainMap::of(level)?;
        if saved.terrain != map.country.terrain_hash() {
            return Err(FORMAT.for_another_level());
        }
        if saved.lanes != map.country.lanes_hash() {
            saved.vehicles.to_mut().iter_mut().for_each(|it| it.driver.find_its_lane(&map.country));
        }
        if !saved.is_sound(&map.country) {
            return Err(FORMAT.damaged("it holds numbers that no sortie could"));
        }
        let mut predictor = Predictor::new(&map).with_method(saved.method);
        if let Some(network) = saved.network {
            predictor.forecaster.network = network;
        }
        Ok(Self {
            scene,
            hull: Vehicle::hull()?,
            predictor,
            fov: saved.fov,
            nanoseconds: saved.nanoseconds,
            vehicles: saved.vehicles.into_owned(),
            helicopter: saved.helicopter,
            pilot: saved.pilot.into_owned(),
            controls: saved.controls,
            ordered_look: saved.ordered_look,
            in_sight: saved.in_sight.into_owned(),
            height: saved.height,
            score: saved.score,
        })
    }
}

impl Saved<'_> {
    fn is_sound(&self, country: &Country) -> bool {
        let (count, score) = (self.vehicles.len(), self.score);
        let in_sight = self.in_sight.iter().map(|&(target, _)| target);
        let mut targets = in_sight.chain(self.controls.focus.map(|focus| focus.target));
        SortieOptions::new(0).with_vehicles(count).with_fov(self.fov).check().is_ok()
            && self.nanoseconds < MOST_NANOSECONDS
            && self.network.as_ref().is_none_or(|network| network.fault().is_none())
            && self.vehicles.iter().all(|vehicle| vehicle.is_sound(country))
            && self.helicopter.heading.is_normalized()
            && self.helicopter.gaze.is_normalized()
            && self.pilot.is_sound(count)
            && targets.all(|target| (target as usize) < count)
            && score.found.max(score.hidden) <= score.glances
            && score.glances <= u32::MAX / 2
            && numbers_are_within(self, LARGEST_NUMBER)
    }
}
