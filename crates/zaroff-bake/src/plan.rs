//! Geometry seen from above, where a `Vec2` holds x and z.

use std::ops::{Deref, Range};

use glam::{Vec2, Vec3, Vec3Swizzles};
use zaroff_surface::ring;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment(pub Vec2, pub Vec2);

impl Segment {
    /// Where the point nearest to `point` is, from 0 at the start to 1 at the end.
    #[inline]
    pub fn share_at(self, point: Vec2) -> f32 {
        let along = self.1 - self.0;
        ((point - self.0).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn at(self, share: f32) -> Vec2 {
        self.0 + (self.1 - self.0) * share
    }

    #[inline]
    pub fn distance_squared(self, point: Vec2) -> f32 {
        self.at(self.share_at(point)).distance_squared(point)
    }

    /// Positive where `point` is on the side that x turns to on its way to z.
    #[inline]
    pub fn side(self, point: Vec2) -> f32 {
        (self.1 - self.0).perp_dot(point - self.0)
    }

    /// The part within `reach` of the point nearest to `point`.
    pub fn near(self, point: Vec2, reach: f32) -> Self {
        let (share, spread) = (self.share_at(point), reach / self.0.distance(self.1).max(1e-6));
        Self(self.at((share - spread).max(0.0)), self.at((share + spread).min(1.0)))
    }
}

/// A convex polygon or a segment, and what is left of it after cuts, with up to `N` corners.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<const N: usize = 8> {
    corners: [Vec3; N],
    count: usize,
}

impl<const N: usize> Default for Piece<N> {
    fn default() -> Self {
        Self { corners: [Vec3::ZERO; N], count: 0 }
    }
}

impl<const N: usize> Deref for Piece<N> {
    type Target = [Vec3];

    fn deref(&self) -> &[Vec3] {
        &self.corners[..self.count]
    }
}

impl<const N: usize> FromIterator<Vec3> for Piece<N> {
    fn from_iter<T: IntoIterator<Item = Vec3>>(corners: T) -> Self {
        let mut piece = Self::default();
        corners.into_iter().for_each(|corner| piece.push(corner));
        piece
    }
}

impl Piece {
    pub fn new(corners: &[Vec3]) -> Self {
        corners.iter().copied().collect()
    }
}

impl<const N: usize> Piece<N> {
    fn push(&mut self, corner: Vec3) {
        if self.count < N {
            self.corners[self.count] = corner;
            self.count += 1;
        }
    }

    /// The part whose coordinate on `axis` is from `low` to `high`.
    pub fn between(self, axis: usize, [low, high]: [f32; 2]) -> Self {
        self.cut(|corner| corner[axis] - low).cut(|corner| high - corner[axis])
    }

    /// The part over a square.
    pub fn over(self, limits: [f32; 2]) -> Self {
        self.between(0, limits).between(2, limits)
    }

    /// The part where `depth` is not negative. The two sides of a cut get the same bits along it.
    #[inline]
    pub fn cut(self, depth: impl Fn(Vec3) -> f32) -> Self {
        if self.iter().all(|&corner| depth(corner) >= 0.0) {
            return self;
        }
        let mut kept = Self::default();
        for (a, b) in ring(&self) {
            let (before, after) = (f64::from(depth(a)), f64::from(depth(b)));
            if before >= 0.0 {
                kept.push(a);
            }
            if before * after < 0.0 {
                let share = before / (before - after);
                kept.push((a.as_dvec3() + (b.as_dvec3() - a.as_dvec3()) * share).as_vec3());
            }
        }
        kept
    }
}

/// Positive for a polygon that faces up.
pub(crate) fn plan_area(corners: &[Vec3]) -> f64 {
    ring(corners).map(|(a, b)| b.xz().as_dvec2().perp_dot(a.xz().as_dvec2())).sum::<f64>() / 2.0
}

/// The first whole number that is at least `value`, kept from 0 to `side`.
#[inline]
pub(crate) fn sample_from(value: f64, side: usize) -> usize {
    let value = value.clamp(0.0, side as f64);
    let below = value as u32;
    (below + u32::from(f64::from(below) < value)) as usize
}

/// Visits each row of samples under a triangle. Of triangles that meet, just one has each sample.
#[inline]
pub(crate) fn for_each_row_under(
    mut corners: [Vec3; 3],
    side: usize,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    for (i, j) in [(0, 1), (1, 2), (0, 1)] {
        if corners[i].z > corners[j].z {
            corners.swap(i, j);
        }
    }
    let [a, b, c] = corners.map(Vec3::as_dvec3);
    let [first, middle, last] = [a, b, c].map(|corner| sample_from(corner.z, side));
    let long_slant = (c.x - a.x) / (c.z - a.z);
    for (from, to, rows) in [(a, b, first..middle), (b, c, middle..last)] {
        let slant = (to.x - from.x) / (to.z - from.z);
        for row in rows {
            let z = row as f64;
            let one = sample_from(a.x + (z - a.z) * long_slant, side);
            let other = sample_from(from.x + (z - from.z) * slant, side);
            if one != other {
                visit(row, one.min(other)..one.max(other));
            }
        }
    }
}

/// Visits rows of samples that include all within `reach` of a segment or a triangle.
#[inline]
pub(crate) fn for_each_row_near(
    corners: &[Vec3],
    reach: f32,
    side: usize,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    let samples = |low: f32, high: f32| {
        sample_from((low - reach).into(), side)..sample_from((high + reach + 1e-3).into(), side)
    };
    let bounds = zaroff_core::Aabb::around(corners.iter().copied());
    let narrow = bounds.size().x < 3.0 || bounds.size().z < 1.0;
    for row in samples(bounds.min.z, bounds.max.z) {
        if narrow {
            visit(row, samples(bounds.min.x, bounds.max.x));
            continue;
        }
        let band = [row as f32 - reach, row as f32 + reach];
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        for (a, b) in ring(corners) {
            // A level edge is skipped, since the edges next to it give its ends.
            if a.z != b.z && a.z.max(b.z) >= band[0] && a.z.min(b.z) <= band[1] {
                for z in band {
                    let x = a.x + (b.x - a.x) * ((z - a.z) / (b.z - a.z)).clamp(0.0, 1.0);
                    (low, high) = (low.min(x), high.max(x));
                }
            }
        }
        visit(row, samples(low, high));
    }
}
