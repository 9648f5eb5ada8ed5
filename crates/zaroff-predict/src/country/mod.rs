//! The map that a watcher of vehicles knows. Places seen from above are (x, z).

mod features;
mod paint;
mod roads;
mod tiles;

use std::fmt;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use zaroff_core::hash_of;
use zaroff_core::math::lift;
use zaroff_core::terrain::Terrain;

pub use self::features::TerrainFeatures;
use self::paint::Painter;
pub(crate) use self::roads::{Lane, Roads};
use self::tiles::Tiles;

/// Something asked for by place.
pub type Lookup<T> = Arc<dyn Fn(Vec2) -> T + Send + Sync>;

/// All that a [`Country`] is made from.
#[derive(Clone)]
pub struct Survey {
    pub terrain: Terrain,
    /// Triangles that together cover the buildings.
    pub buildings: Vec<[Vec2; 3]>,
    pub heights: Lookup<Option<f32>>,
    /// The least and the greatest corner of what is mapped.
    pub bounds: [Vec2; 2],
    pub bridges: bool,
    /// The widest river that can be forded, in metres.
    pub ford: f32,
    /// Takes the place of the features that the rest would give.
    pub lookup: Option<Lookup<TerrainFeatures>>,
}

impl Default for Survey {
    fn default() -> Self {
        Self {
            terrain: Terrain::default(),
            buildings: Vec::new(),
            heights: Arc::new(|_| None),
            bounds: [Vec2::ZERO; 2],
            bridges: true,
            ford: 6.0,
            lookup: None,
        }
    }
}

/// Roads as a network, and features by place.
pub struct Country {
    survey: Survey,
    pub(crate) roads: Roads,
    painter: Painter,
    tiles: Tiles,
}

impl Country {
    pub fn new(survey: Survey) -> Self {
        let (roads, painter) = (Roads::new(&survey.terrain, survey.bridges), Painter::new(&survey));
        Self { tiles: Tiles::new(survey.bounds), survey, roads, painter }
    }

    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    /// A hash of the roads, water and woods that it was made from.
    pub fn terrain_hash(&self) -> u64 {
        hash_of(&self.survey.terrain)
    }

    /// Alike for two countries whose lanes have the same numbers.
    pub fn lanes_hash(&self) -> u64 {
        self.roads.lanes.iter().fold(0, |all, lane| hash_of(&(all, lane.from, lane.to)))
    }

    #[inline]
    pub fn features(&self, place: Vec2) -> TerrainFeatures {
        match &self.survey.lookup {
            Some(lookup) => lookup(place),
            None => self.tiles.at(place, |corner| self.painter.tile(&self.survey, corner)),
        }
    }

    pub fn height(&self, place: Vec2) -> Option<f32> {
        (self.survey.heights)(place)
    }

    pub fn contains(&self, place: Vec2) -> bool {
        let [min, max] = self.survey.bounds;
        place.cmpge(min).all() && place.cmple(max).all()
    }

    /// A lookup has no edge.
    pub fn covers(&self, place: Vec2) -> bool {
        self.survey.lookup.is_some() || self.contains(place)
    }

    /// Lifts places as far over the ground as `from` is, or level with it where there is no ground.
    pub(crate) fn drape<const N: usize>(&self, from: Vec3, places: [Vec2; N]) -> [Vec3; N] {
        let (base, mut rise) = (self.height(from.xz()), 0.0);
        places.map(|place| {
            rise = base.and_then(|base| Some(self.height(place)? - base)).unwrap_or(rise);
            lift(place, from.y + rise)
        })
    }

    /// The share of a straight way that a vehicle can drive, tried at `samples` places.
    pub(crate) fn clear_share(&self, from: Vec2, way: Vec2, samples: u32) -> f32 {
        let share = |sample: u32| sample as f32 / samples as f32;
        let is_clear = |&sample: &u32| self.features(from + way * share(sample)).is_drivable();
        share((1..=samples).take_while(is_clear).count() as u32)
    }
}

impl fmt::Debug for Country {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (roads, bounds) = (self.survey.terrain.roads.len(), self.survey.bounds);
        f.debug_struct("Country").field("roads", &roads).field("bounds", &bounds).finish()
    }
}
