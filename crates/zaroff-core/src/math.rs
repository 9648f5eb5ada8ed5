//! Geometry that several crates need, rounded the same way on every machine.

use glam::{Mat3, Vec2, Vec3};

/// A place on the plan, at a height.
#[inline]
pub fn lift(plan: Vec2, height: f32) -> Vec3 {
    Vec3::new(plan.x, height, plan.y)
}

/// The larger of `size` and four `f32` steps at a coordinate of this `magnitude`.
#[inline]
pub fn tolerance(size: f32, magnitude: f32) -> f32 {
    size.max(4.0 * f32::EPSILON * magnitude)
}

/// Whether a vector that was read from a file is no larger than some that the API gives rise to.
pub fn is_within_reach(vector: Vec3) -> bool {
    vector.abs().cmplt(Vec3::splat(10.0 * crate::Mapping::REACH as f32)).all()
}

/// Bits that sort as the numbers do. Both zeros give the same.
#[inline]
pub fn ordered(number: f32) -> u32 {
    if number < 0.0 { !number.to_bits() } else { number.to_bits() | 1 << 31 }
}

/// The number that [`ordered`] gave these bits for.
#[inline]
pub fn from_ordered(bits: u32) -> f32 {
    f32::from_bits(if bits >> 31 == 0 { !bits } else { bits & !(1 << 31) })
}

/// The cosine and sine of an angle.
#[inline]
pub fn unit_circle(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
}

/// The angle between two vectors, in radians.
#[inline]
pub fn angle_between(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b))
}

/// An anticlockwise turn about a unit `axis`.
pub fn rotation(axis: Vec3, radians: f32) -> Mat3 {
    let (sin, cos) = libm::sincosf(radians);
    let turn = |v: Vec3| v * cos + axis.cross(v) * sin + axis * (axis.dot(v) * (1.0 - cos));
    Mat3::from_cols(turn(Vec3::X), turn(Vec3::Y), turn(Vec3::Z))
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
#[inline]
pub fn nearest_on_segment(point: Vec3, a: Vec3, b: Vec3) -> Vec3 {
    let along = b - a;
    let length_squared = along.length_squared().max(f32::MIN_POSITIVE);
    a + along * ((point - a).dot(along) / length_squared).clamp(0.0, 1.0)
}

/// The point of a triangle, which may have no area, that is nearest to `point`.
pub fn nearest_on_triangle(point: Vec3, [a, b, c]: [Vec3; 3]) -> Vec3 {
    let edges = [(a, b), (b, c), (c, a)];
    if let Some(normal) = (b - a).cross(c - a).try_normalize()
        && edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0)
    {
        return point - normal * normal.dot(point - a);
    }
    let nearer = |p: Vec3, q: Vec3| {
        if q.distance_squared(point) < p.distance_squared(point) { q } else { p }
    };
    edges.iter().map(|&(from, to)| nearest_on_segment(point, from, to)).fold(a, nearer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_about_y_takes_z_to_x() {
        let turned = rotation(Vec3::Y, std::f32::consts::FRAC_PI_2) * Vec3::Z;
        assert!(turned.abs_diff_eq(Vec3::X, 1e-6), "{turned}");
    }

    #[test]
    fn the_nearest_point_is_on_the_face_an_edge_or_a_corner() {
        let triangle = [Vec3::ZERO, Vec3::X * 4.0, Vec3::Z * 4.0];
        for (point, nearest) in [
            ([1.0, 5.0, 1.0], [1.0, 0.0, 1.0]),
            ([4.0, 1.0, 4.0], [2.0, 0.0, 2.0]),
            ([9.0, 0.0, -1.0], [4.0, 0.0, 0.0]),
        ] {
            assert_eq!(nearest_on_triangle(point.into(), triangle), nearest.into());
        }
    }
}
