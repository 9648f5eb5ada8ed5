//! Flat convex polygons, and cutting them by planes.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, Vec3Swizzles};
use zaroff_core::Aabb;
use zaroff_scene::Plane;
use zaroff_surface::ring;

/// The most corners that a polygon keeps. One with more loses a sliver.
const CORNERS: usize = 24;
/// Metres of width below which a polygon is only rounding.
const SLIVER: f32 = 1e-4;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Convex(pub ArrayVec<Vec3, CORNERS>);

impl FromIterator<Vec3> for Convex {
    fn from_iter<I: IntoIterator<Item = Vec3>>(corners: I) -> Self {
        Self(corners.into_iter().take(CORNERS).collect())
    }
}

/// The level unit vector from one place towards another, or Z if one is over the other.
pub(crate) fn bearing(from: Vec3, to: Vec3) -> Vec3 {
    (to - from).with_y(0.0).normalize_or(Vec3::Z)
}

/// A level direction, turned by a quarter: Z gives X.
pub(crate) fn across(direction: Vec3) -> Vec3 {
    Vec3::new(direction.z, 0.0, -direction.x)
}

fn beyond(plane: Plane, point: Vec3) -> f32 {
    plane.normal.dot(point) - plane.offset
}

impl Convex {
    pub fn centre(&self) -> Vec3 {
        self.0.iter().sum::<Vec3>() / self.0.len() as f32
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.0.iter().copied())
    }

    /// Twice the area, along the normal.
    pub fn spread(&self) -> Vec3 {
        let fan = self.0.windows(2).skip(1);
        fan.map(|side| (side[0] - self.0[0]).cross(side[1] - self.0[0])).sum()
    }

    pub fn is_sliver(&self) -> bool {
        self.0.len() < 3
            || self.spread().length_squared()
                <= 4.0 * SLIVER * SLIVER * self.bounds().size().length_squared()
    }

    /// Keeps what the plane keeps, and returns the rest.
    pub fn cut(&mut self, plane: Plane) -> Self {
        let mut rest = Self::default();
        if self.0.iter().all(|&corner| beyond(plane, corner) <= 0.0) {
            return rest;
        }
        let whole = std::mem::take(self);
        for (a, b) in ring(&whole.0) {
            let (from, to) = (beyond(plane, a), beyond(plane, b));
            if from <= 0.0 {
                self.push(a)
            } else {
                rest.push(a)
            }
            if (from <= 0.0) != (to <= 0.0) {
                let crossing = a + (b - a) * (from / (from - to));
                self.push(crossing);
                rest.push(crossing);
            }
        }
        rest
    }

    fn push(&mut self, corner: Vec3) {
        if !self.0.is_full() && self.0.last() != Some(&corner) {
            self.0.push(corner);
        }
    }

    /// The part that all the planes keep, unless that is no more than a sliver.
    pub fn within(&self, planes: &[Plane]) -> Option<Self> {
        let excludes = |&plane: &Plane| self.0.iter().all(|&corner| beyond(plane, corner) >= 0.0);
        if planes.iter().any(excludes) {
            return None;
        }
        let mut part = self.clone();
        planes.iter().for_each(|&plane| drop(part.cut(plane)));
        (!part.is_sliver()).then_some(part)
    }

    /// Hands over, in convex parts, all that some plane does not keep.
    pub fn outside(mut self, planes: &[Plane], mut keep: impl FnMut(Self)) {
        for &plane in planes {
            let rest = self.cut(plane);
            if !rest.is_sliver() {
                keep(rest);
            }
        }
    }

    /// Cuts it across its greatest extent.
    pub fn halves(mut self) -> [Self; 2] {
        let bounds = self.bounds();
        let axis = Vec3::AXES[bounds.size().max_position()];
        let rest = self.cut(Plane::through(bounds.centre(), axis));
        [self, rest]
    }

    /// The point of a polygon of ground that is nearest in plan, with its height.
    pub fn nearest_in_plan(&self, point: Vec3) -> Vec3 {
        let normal = self.spread();
        let inner = |(a, b): (Vec3, Vec3)| (b - a).cross(point - a).y * normal.y > 0.0;
        if ring(&self.0).all(inner) {
            return point.with_y(point.y - normal.dot(point - self.0[0]) / normal.y);
        }
        let on_side = |(a, b): (Vec3, Vec3)| {
            let side = (b - a).xz();
            let share = (point - a).xz().dot(side) / side.length_squared().max(f32::MIN_POSITIVE);
            a.lerp(b, share.clamp(0.0, 1.0))
        };
        let gap = |other: &Vec3| other.xz().distance_squared(point.xz());
        ring(&self.0).map(on_side).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(point)
    }

    /// Visits the points of a polygon of ground that lie on a square lattice in plan.
    pub fn for_each_lattice_point(&self, spacing: f32, mut visit: impl FnMut(Vec3)) {
        let lines = |low: f32, high: f32| {
            let numbers = (low / spacing - 0.5).ceil() as i64..(high / spacing - 0.5).ceil() as i64;
            numbers.map(move |number| (number as f32 + 0.5) * spacing)
        };
        let bounds = self.bounds();
        for z in lines(bounds.min.z, bounds.max.z) {
            let (mut left, mut right) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
            for (a, b) in ring(&self.0).filter(|(a, b)| (a.z <= z) != (b.z <= z)) {
                // Neighbours cross their common side from the same end, and so agree on it.
                let (a, b) = if a.z < b.z { (a, b) } else { (b, a) };
                let crossing = a + (b - a) * ((z - a.z) / (b.z - a.z));
                left = if crossing.x < left.x { crossing } else { left };
                right = if crossing.x > right.x { crossing } else { right };
            }
            let slope = (right.y - left.y) / (right.x - left.x);
            lines(left.x, right.x)
                .for_each(|x| visit(Vec3::new(x, left.y + slope * (x - left.x), z)));
        }
    }
}

/// Takes what all the planes keep out of every polygon, and says whether there was any.
pub(crate) fn subtract(polygons: &mut Vec<Convex>, planes: &[Plane]) -> bool {
    let mut took = false;
    for index in (0..polygons.len()).rev() {
        if polygons[index].within(planes).is_some() {
            polygons.swap_remove(index).outside(planes, |part| polygons.push(part));
            took = true;
        }
    }
    took
}

/// Refills `hull` with the convex hull of the points, anticlockwise when y is up the page.
pub(crate) fn convex_hull(points: &mut [Vec2], hull: &mut Vec<Vec2>) {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    hull.clear();
    for _ in 0..2 {
        let floor = hull.len();
        for &point in points.iter() {
            while let [.., a, b] = hull[floor..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(side: f32) -> Convex {
        [Vec3::ZERO, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X].map(|v| v * side).into_iter().collect()
    }

    #[test]
    fn a_hole_takes_its_own_area() {
        let mut parts = vec![square(4.0)];
        let hole = [(Vec3::X, 2.0), (-Vec3::X, -1.0), (Vec3::Z, 3.0), (-Vec3::Z, -1.0)];
        assert!(subtract(&mut parts, &hole.map(|(normal, offset)| Plane { normal, offset })));
        assert_eq!(parts.iter().map(|part| part.spread().length() / 2.0).sum::<f32>(), 14.0);
    }

    #[test]
    fn two_halves_share_out_the_lattice() {
        let mut half = square(4.0);
        let rest = half.cut(Plane::through(Vec3::ZERO, Vec3::X - Vec3::Z));
        let mut count = 0;
        [half, rest].iter().for_each(|part| part.for_each_lattice_point(0.5, |_| count += 1));
        assert_eq!(count, 64);
    }
}
