//! Plain geometry of rings of corners and of triangles.

use glam::{DVec3, Vec3};

/// Equal for equal places, and ordered.
pub(crate) fn position_key(point: Vec3) -> [u32; 3] {
    (point + 0.0).to_array().map(f32::to_bits)
}

/// Each item with the next, and the last with the first.
#[inline]
pub fn ring<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    let next = |index: usize| if index + 1 == items.len() { 0 } else { index + 1 };
    (0..items.len()).map(move |index| (items[index], items[next(index)]))
}

pub(crate) fn fan(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> {
    corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])
}

/// The normal, as long as twice the area.
pub(crate) fn area_vector(corners: &[Vec3]) -> DVec3 {
    fan(corners).map(|t| t.map(|p| p.as_dvec3())).map(|[a, b, c]| (b - a).cross(c - a)).sum()
}

/// The normal, scaled so that its product with an offset from the plane is the height along `up`.
pub(crate) fn slope_of(corners: &[Vec3], up: Vec3) -> Vec3 {
    let normal = area_vector(corners);
    let upward = normal.dot(up.as_dvec3());
    if upward.abs() > 0.02 * normal.length() { (normal / upward).as_vec3() } else { up }
}

/// Moves a point along `up` onto the triangle that it is over, or most nearly over.
pub(crate) fn onto_triangles(point: Vec3, up: Vec3, triangles: &[[Vec3; 3]]) -> Vec3 {
    let (mut least_outside, mut height) = (f32::INFINITY, 0.0);
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| corner - point);
        let areas = Vec3::new(b.cross(c).dot(up), c.cross(a).dot(up), a.cross(b).dot(up));
        let weights = areas / areas.element_sum();
        let outside = -weights.min_element();
        if weights.is_finite() && outside < least_outside {
            let weights = weights.max(Vec3::ZERO);
            let heights = Vec3::new(a.dot(up), b.dot(up), c.dot(up));
            (least_outside, height) = (outside, weights.dot(heights) / weights.element_sum());
            if outside <= 0.0 {
                break;
            }
        }
    }
    point + up * height
}
