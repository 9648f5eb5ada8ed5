//! Finds the place on the surface that a point stands for.

use glam::Vec3;
use zaroff_core::Aabb;
use zaroff_core::math::{nearest_on_segment, tolerance};

use crate::geometry::ring;
use crate::surface::NONE;
use crate::{Place, PolygonId, Surface, flatten};

/// How far from a point its place may be, in metres.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Reach {
    /// In a straight line.
    pub distance: f32,
    /// Along the ground's up, either way. Under half a storey, it keeps a point to its own.
    pub height: f32,
}

impl Reach {
    /// Reaches any place at all.
    pub const ANY: Self = Self { distance: f32::INFINITY, height: f32::INFINITY };
}

impl Default for Reach {
    fn default() -> Self {
        Self { distance: 0.5, height: 0.9 }
    }
}

impl Surface {
    /// The nearest place within `reach`.
    pub fn nearest(&self, point: Vec3, reach: Reach) -> Option<Place> {
        self.nearest_where(point, reach, |_| true)
    }

    /// The nearest place within `reach` on a polygon that is `wanted`.
    pub fn nearest_where(
        &self,
        point: Vec3,
        reach: Reach,
        wanted: impl Fn(PolygonId) -> bool,
    ) -> Option<Place> {
        /// No two places that a surface accepts are further apart.
        const FURTHEST: f32 = 1e10;
        // Most points are on the ground or just over it, and a small box holds few polygons.
        let mut distance = reach.distance.min(0.125);
        loop {
            let found = self.nearest_in_box(point, Reach { distance, ..reach }, &wanted);
            if found.is_some() || distance >= reach.distance.min(FURTHEST) {
                return found;
            }
            distance = reach.distance.min(4.0 * distance);
        }
    }

    fn nearest_in_box(
        &self,
        point: Vec3,
        reach: Reach,
        wanted: &impl Fn(PolygonId) -> bool,
    ) -> Option<Place> {
        let rounding = tolerance(1e-5, point.abs().max_element());
        let distance = reach.distance + rounding;
        let (mut best, mut rank) = (None, (distance * distance, NONE));
        self.visit_box(Aabb::new(point, point).grown(distance), |id| {
            let over = wanted(id).then(|| self.nearest_over(id, point));
            // Settling only takes it further.
            if let Some(over) = over.filter(|over| over.distance(point) <= rank.0.sqrt() + rounding)
            {
                let place = self.settle(id, over);
                let offset = place.point - point;
                let height = offset.dot(self.up(id)).abs();
                if (offset.length_squared(), id) < rank && height <= reach.height + rounding {
                    (best, rank) = (Some(place), (offset.length_squared(), id));
                }
            }
        });
        best
    }

    /// The place in one polygon that is nearest to `point` when seen along its up.
    #[inline]
    pub fn nearest_in(&self, id: PolygonId, point: Vec3) -> Place {
        self.settle(id, self.nearest_over(id, point))
    }

    /// The same at the height of `point`.
    #[inline]
    fn nearest_over(&self, id: PolygonId, point: Vec3) -> Vec3 {
        let (up, corners) = (self.up(id), self.corners(id));
        if is_over(point, corners, up) {
            return point;
        }
        let mut best = Vec3::INFINITY;
        for (a, b) in ring(corners) {
            let offset =
                nearest_on_segment(Vec3::ZERO, flatten(a - point, up), flatten(b - point, up));
            if offset.length_squared() < best.length_squared() {
                best = offset;
            }
        }
        point + best
    }

    /// Where a place found at an earlier `revision` is now, if there is still ground within `reach`.
    pub fn refresh(&self, place: Place, revision: u64, reach: Reach) -> Option<Place> {
        if self.changed_since(place.polygon, revision) {
            self.nearest(place.point, reach)
        } else {
            Some(place)
        }
    }
}

/// Counts crossings of a ray, since the direction of a tiny edge is mostly rounding.
#[inline]
fn is_over(point: Vec3, corners: &[Vec3], up: Vec3) -> bool {
    let across = up.any_orthonormal_vector();
    let crossings = ring(corners).filter(|&(a, b)| {
        let (a, b) = (a - point, b - point);
        let rises = across.dot(b) > 0.0;
        (across.dot(a) > 0.0) != rises && (a.cross(b).dot(up) > 0.0) == rises
    });
    crossings.count() % 2 == 1
}
