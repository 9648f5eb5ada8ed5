//! Hands polygons to the surface, each with the triangles that give its heights.

use glam::{Vec3, Vec3Swizzles};
use zaroff_core::Aabb;
use zaroff_surface::{Face, Tile, TileDraft, TileKey, ring};

use crate::labels::Label;
use crate::plan::{Piece, Segment, plan_area};
use crate::settings::Lattice;

/// A polygon over more triangles than this is halved, since walkers search them at every step.
const MOST_GROUND: usize = 32;
/// Cells across a polygon below which it is never halved.
const LEAST_HALVED: f32 = 12.0;
/// Square cells below which a piece of ground is only rounding.
const CRUMB: f64 = 2e-3;

pub(crate) type Polygon = Piece<24>;

pub(crate) struct Output {
    key: TileKey,
    lattice: Lattice,
    draft: TileDraft,
}

impl Output {
    pub fn new(key: TileKey, lattice: Lattice) -> Self {
        Self { key, lattice, draft: TileDraft::default() }
    }

    /// Adds a convex polygon that faces up. Its heights come from those triangles of `ground` that
    /// it overlaps, or from its corners if there are none.
    pub fn add(&mut self, polygon: Polygon, label: Label, ground: &[[Vec3; 3]]) {
        let bounds = Aabb::around(polygon.iter().map(|corner| corner.with_y(0.0)));
        let mut under = Vec::new();
        for triangle in ground {
            if Aabb::around(triangle.map(|corner| corner.with_y(0.0))).overlaps(bounds) {
                under.extend(fan(&within(triangle, &polygon)));
            }
        }
        let size = bounds.size();
        if under.len() > MOST_GROUND && size.max_element() > LEAST_HALVED {
            let axis = if size.x > size.z { 0 } else { 2 };
            let middle = clear_of_corners(&polygon, axis, bounds.centre()[axis]);
            for limits in [[f32::MIN, middle], [middle, f32::MAX]] {
                self.add(polygon.between(axis, limits), label, ground);
            }
            return;
        }
        let to_world = |place: Vec3| self.lattice.to_world(self.key, place);
        let corners: Polygon = polygon.iter().map(|&at| to_world(settled(at, &under))).collect();
        under.iter_mut().for_each(|triangle| *triangle = triangle.map(to_world));
        self.draft.push(&corners, Face { up: Vec3::Y, area: label.area, door: label.gate }, &under);
    }

    pub fn finish(self) -> Tile {
        self.draft.finish()
    }
}

/// A coordinate near `middle` at which a cut leaves no very short edge.
fn clear_of_corners(polygon: &[Vec3], axis: usize, middle: f32) -> f32 {
    let clear = |at: &f32| polygon.iter().all(|corner| (corner[axis] - at).abs() > 0.2);
    (0..8).map(|tried| middle + 0.5 * tried as f32).find(clear).unwrap_or(middle)
}

fn within(triangle: &[Vec3; 3], polygon: &[Vec3]) -> Polygon {
    let inside = |piece: Polygon, (a, b): (Vec3, Vec3)| {
        piece.cut(|corner| Segment(b.xz(), a.xz()).side(corner.xz()))
    };
    ring(polygon).fold(triangle.iter().copied().collect(), inside)
}

fn fan(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> {
    let triangles = (2..corners.len()).map(|at| [corners[0], corners[at - 1], corners[at]]);
    triangles.filter(|triangle| plan_area(triangle) > CRUMB)
}

/// A polygon's corner at the height of its ground, which has a corner there too.
fn settled(corner: Vec3, ground: &[[Vec3; 3]]) -> Vec3 {
    let apart = |other: &&Vec3| other.xz().distance_squared(corner.xz());
    let nearest = ground.as_flattened().iter().min_by(|a, b| apart(a).total_cmp(&apart(b)));
    // Left alone if it is there already, so that polygons which share it keep the same bits.
    nearest
        .filter(|other| (other.y - corner.y).abs() > 1e-3)
        .map_or(corner, |at| corner.with_y(at.y))
}
