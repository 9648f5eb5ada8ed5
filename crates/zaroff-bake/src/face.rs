//! A triangle of the level, placed on a tile's lattice.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use zaroff_surface::ring;

use crate::plan::Segment;
use crate::settings::Lattice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Facing {
    Down,
    /// Exactly upright, so that it has no area from above.
    Sideways,
    /// Up, but beyond the body's slope.
    Steep,
    Ground,
}

/// Heights over a lattice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    base: f64,
    /// Metres for each cell along x and z.
    pub gradient: DVec2,
}

impl Plane {
    /// The plane, which is level if the corners are in line from above, and the upward part of the
    /// corners' normal.
    pub fn through(corners: [Vec3; 3]) -> (Self, f64) {
        let [a, b, c] = corners.map(Vec3::as_dvec3);
        let normal = (b - a).cross(c - a);
        let gradient = if normal.y == 0.0 { DVec2::ZERO } else { -normal.xz() / normal.y };
        (Self { base: a.y - gradient.dot(a.xz()), gradient }, normal.y)
    }

    #[inline]
    pub fn height(&self, place: Vec2) -> f32 {
        (self.base + self.gradient.dot(place.as_dvec2())) as f32
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub corners: [Vec3; 3],
    pub plane: Plane,
    pub low: f32,
    pub high: f32,
    /// Metres in one cell straight uphill.
    pub rise: f32,
    pub facing: Facing,
    pub area: u8,
}

impl Face {
    pub fn new(corners: [Vec3; 3], lattice: &Lattice) -> Self {
        let (plane, upward) = Plane::through(corners);
        let rise = plane.gradient.length() as f32;
        let facing = match upward {
            0.0 => Facing::Sideways,
            ..0.0 => Facing::Down,
            _ if rise <= lattice.steepest => Facing::Ground,
            _ => Facing::Steep,
        };
        let heights = Vec3::from(corners.map(|corner| corner.y));
        let (low, high) = (heights.min_element(), heights.max_element());
        Self { corners, plane, low, high, rise, facing, area: 0 }
    }

    pub fn is_level(&self) -> bool {
        self.low == self.high
    }

    #[inline]
    pub fn height(&self, place: Vec2) -> f32 {
        self.plane.height(place).max(self.low).min(self.high)
    }

    /// How far up a foot on this face gets in one cell.
    #[inline]
    pub fn climb(&self, lattice: &Lattice) -> f32 {
        lattice.climb(if self.facing == Facing::Ground { self.rise } else { 0.0 })
    }

    /// The share of a move from `place` that stays over this face, which looks up; none if all does.
    pub fn exit(&self, place: Vec2, by: Vec2) -> Option<f32> {
        let crossing = |(a, b): (Vec3, Vec3)| {
            let edge = Segment(b.xz(), a.xz());
            let (before, after) = (edge.side(place).max(0.0), edge.side(place + by));
            (after <= 0.0 && after < before).then(|| before / (before - after))
        };
        ring(&self.corners).filter_map(crossing).min_by(f32::total_cmp)
    }
}
