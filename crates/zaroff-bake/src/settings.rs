//! What a bake is asked for, and the lattice that follows from it.

use glam::{DVec2, Vec3, Vec3Swizzles};
use zaroff_core::Aabb;
use zaroff_core::math::lift;
use zaroff_surface::TileKey;

/// Metres by which the outline is traced farther from walls than the radius, to pay for the corners
/// that simplifying it cuts.
const MARGIN: f32 = 0.015;
/// Metres of rounding forgiven when a height is compared with the step or the headroom.
const ROUNDING: f32 = 0.002;
/// Cells sampled round a tile beyond the body's radius, for the stages that look at neighbours.
const LOOKAROUND: usize = 4;

/// A body and a resolution, already checked. Lengths are metres.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Settings {
    pub radius: f32,
    pub height: f32,
    pub step: f32,
    /// Degrees from level.
    pub slope: f32,
    /// The most that samples may be apart.
    pub cell: f32,
    pub tile: f32,
    /// Whether ground inside closed solids is kept.
    pub enclosed: bool,
}

/// The samples of any one tile, whose key counts tiles along x and z from the origin.
///
/// A place on it is counted in cells from the corner of the padding,
/// while heights stay in metres.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub(crate) tile: f64,
    /// Cells along a tile.
    pub(crate) cells: usize,
    /// Cells sampled beyond each side of a tile.
    pub(crate) padding: usize,
    /// Metres.
    pub(crate) cell: f32,
    /// Cells between the outline and any obstacle. Above 1, so that no link can jump a wall.
    pub(crate) reach: f32,
    pub(crate) step: f32,
    pub(crate) headroom: f32,
    /// The most metres that ground may rise in one cell.
    pub(crate) steepest: f32,
}

impl Lattice {
    pub fn new(settings: &Settings) -> Self {
        let cells = (f64::from(settings.tile / settings.cell) - 1e-3).ceil().max(1.0) as usize;
        let cell = settings.tile / cells as f32;
        let reach = ((settings.radius + MARGIN) / cell).max(1.05);
        Self {
            tile: settings.tile.into(),
            cells,
            padding: reach.ceil() as usize + LOOKAROUND,
            cell,
            reach,
            step: settings.step + ROUNDING,
            headroom: settings.height - ROUNDING,
            steepest: cell * (libm::tanf(settings.slope.to_radians()) + 1e-3),
        }
    }

    /// Samples along a side, padding included.
    pub fn side(&self) -> usize {
        self.cells + 1 + 2 * self.padding
    }

    /// The least and greatest coordinate of the tile proper.
    pub(crate) fn inner(&self) -> [f32; 2] {
        [self.padding as f32, (self.padding + self.cells) as f32]
    }

    /// Metres beyond a tile within which the level can affect it.
    pub(crate) fn influence(&self) -> f32 {
        (self.padding + 1) as f32 * self.cell
    }

    /// All that can affect a tile.
    pub(crate) fn surroundings(&self, key: TileKey) -> Aabb {
        let [min, max] = self.inner().map(|at| self.to_world(key, Vec3::splat(at)));
        let all = Aabb::EVERYWHERE;
        Aabb::new(min.with_y(all.min.y), max.with_y(all.max.y)).grown(self.influence())
    }

    pub(crate) fn place(&self, key: TileKey, world: Vec3) -> Vec3 {
        let tiles = world.xz().as_dvec2() / self.tile - corner(key);
        lift((tiles * self.cells as f64 + self.padding as f64).as_vec2(), world.y)
    }

    /// Both tiles give a place on their border the same bits across it.
    pub(crate) fn to_world(self, key: TileKey, place: Vec3) -> Vec3 {
        let tiles = (place.xz().as_dvec2() - self.padding as f64) / self.cells as f64;
        lift(((tiles + corner(key)) * self.tile).as_vec2(), place.y) + 0.0
    }

    /// How far up a foot gets in one cell from ground that rises this much in one.
    pub(crate) fn climb(&self, rise: f32) -> f32 {
        self.step.max(1.05 * rise)
    }
}

fn corner([x, z]: TileKey) -> DVec2 {
    DVec2::new(x.into(), z.into())
}
