//! The vehicles, and how much the pilot has made out of each.

use glam::{Vec2, Vec3};
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use zaroff_core::{Error, ErrorKind, Result};
use zaroff_predict::pilot::Sighting;
use zaroff_predict::{Country, Driver, Manner};

use crate::Body;

/// Each kind, its class, and its importance once it is known.
const KINDS: [(&str, &str, f32); 4] = [
    ("truck", "wheeled vehicle", 1.0),
    ("carrier", "tracked vehicle", 1.0),
    ("jeep", "wheeled vehicle", 1.0),
    ("tank", "tracked vehicle", 1.5),
];
/// Its class and then its kind are made out within these metres, after these seconds in full view.
const RESOLUTION: [(f64, f64); 2] = [(900.0, 1.5), (450.0, 3.0)];
/// Metres a second: up to the paper's 48 km/h.
const SPEEDS: [f32; 2] = [8.0, 48.0 / 3.6];
/// Metres from each other within which vehicles start.
const GATHERING: f32 = 500.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vehicle {
    pub driver: Driver,
    kind: usize,
    /// Seconds seen within each range of [`RESOLUTION`].
    dwell: [f64; 2],
    /// When it was last in sight.
    pub seen: Option<f64>,
    /// A glance has missed it since then.
    pub is_missing: bool,
}

impl Vehicle {
    /// Starts them on and beside the roads nearest the map's middle.
    pub fn muster(country: &Country, count: usize, rng: &mut Pcg32) -> Result<Vec<Self>> {
        let [min, max] = country.survey().bounds;
        let on_road = |near: Vec2, reach: f32, speed, seed| {
            Driver::new(country, Manner::Touring, speed, (near, reach), seed)
        };
        let reaches = [GATHERING, f32::INFINITY];
        let first = reaches
            .into_iter()
            .find_map(|reach| on_road(min.midpoint(max), reach, 1.0, rng.random()));
        let near = first.map(|first| Vec2::new(first.place.x, first.place.z)).ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidArgument,
                "the level has no roads for vehicles to drive on",
            )
            .with_remedy("use a street map, or builtin:valley")
        })?;
        let vehicle = |index: usize| {
            let (speed, seed) = (rng.random_range(SPEEDS[0]..=SPEEDS[1]), rng.random());
            let across = (index % 4 == 3)
                .then(|| Driver::new(country, Manner::Roaming, speed, (near, GATHERING), seed));
            let driver = across.flatten().or_else(|| on_road(near, GATHERING, speed, seed))?;
            Some(Self {
                driver,
                kind: index % KINDS.len(),
                dwell: [0.0; 2],
                seen: None,
                is_missing: false,
            })
        };
        Ok((0..count).filter_map(vehicle).collect())
    }

    /// What is looked at of any of them.
    pub fn hull() -> Result<Body> {
        Body::cuboid(3.0, 6.5, 2.8)
    }

    pub fn is_sound(&self, country: &Country) -> bool {
        self.kind < KINDS.len() && self.driver.is_sound(country)
    }

    pub fn kind(&self) -> &'static str {
        KINDS[self.kind].0
    }

    pub fn heading(&self) -> Vec3 {
        Vec3::new(self.driver.heading.x, 0.0, self.driver.heading.y)
    }

    /// Adds seconds in which a share of it showed, at a range.
    pub fn watch(&mut self, seconds: f64, share: f64, range: f64) {
        for (dwell, (within, _)) in self.dwell.iter_mut().zip(RESOLUTION) {
            *dwell += if range <= within { seconds * share } else { 0.0 };
        }
    }

    pub fn what(&self) -> &'static str {
        match [0, 1].map(|level| self.dwell[level] >= RESOLUTION[level].1) {
            [_, true] => self.kind(),
            [true, _] => KINDS[self.kind].1,
            _ => "vehicle",
        }
    }

    pub fn range_from(&self, eye: Vec3) -> f64 {
        self.driver.place.distance(eye).into()
    }

    pub fn sighting(&self, target: u32) -> Sighting {
        let is_identified = self.what() == self.kind();
        let importance = if is_identified { KINDS[self.kind].2 } else { 1.0 };
        Sighting { target, place: self.driver.place, importance, is_identified }
    }
}
