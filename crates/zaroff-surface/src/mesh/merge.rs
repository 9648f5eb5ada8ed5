//! Merges neighbours in one plane into larger convex polygons, of which a search visits fewer.

use glam::Vec3;
use zaroff_core::math::tolerance;

use super::shared_edges;
use crate::geometry::{area_vector, ring};
use crate::pieces::Groups;
use crate::{Face, TileDraft};

/// Larger polygons cost more to cross than they save.
const MOST_CORNERS: usize = 12;

/// A flat convex polygon, wound anticlockwise about its up.
pub(crate) struct Outline {
    pub corners: Vec<u32>,
    pub face: Face,
}

/// Removes shared edges, the longest first, and adds what is left to `draft`, with its corners
/// moved by `place` and over `ground`.
pub(crate) fn merge_into(
    draft: &mut TileDraft,
    vertices: &[Vec3],
    mut outlines: Vec<Outline>,
    place: impl Fn(Vec3) -> Vec3,
    ground: &[[Vec3; 3]],
) {
    let mut edges = shared_edges(outlines.iter().map(|outline| &outline.corners[..]));
    edges.retain(|edge| {
        let [a, b] = edge.polygons.map(|polygon| outlines[polygon as usize].face);
        edge.opposed && (a.area, a.door) == (b.area, b.door) && a.up.abs_diff_eq(b.up, 1e-4)
    });
    let length = |(a, b): (u32, u32)| vertices[a as usize].distance_squared(vertices[b as usize]);
    edges.sort_by(|a, b| length(b.ends).total_cmp(&length(a.ends)));
    let mut groups = Groups::new(outlines.len());
    for edge in edges {
        let [first, second] = edge.polygons.map(|polygon| groups.root(polygon) as usize);
        if first != second
            && let Some(corners) = merged(vertices, &outlines[first], &outlines[second], edge.ends)
        {
            groups.join(first as u32, second as u32);
            outlines[first.min(second)].corners = corners;
            outlines[first.max(second)].corners = Vec::new();
        }
    }
    for Outline { corners, face } in outlines {
        draft.push_wound(
            corners.iter().map(|&corner| place(vertices[corner as usize])),
            face,
            ground,
        );
    }
}

/// The corners of both without the edge from `a` to `b` of the first, if that is flat and convex.
fn merged(
    vertices: &[Vec3],
    first: &Outline,
    second: &Outline,
    (a, b): (u32, u32),
) -> Option<Vec<u32>> {
    let count = first.corners.len() + second.corners.len() - 2;
    if count > MOST_CORNERS {
        return None;
    }
    let mut corners = Vec::with_capacity(count);
    for (outline, start) in [(first, b), (second, a)] {
        let at = outline.corners.iter().position(|&corner| corner == start)?;
        corners.extend(outline.corners.iter().cycle().skip(at).take(outline.corners.len() - 1));
    }
    let points: Vec<Vec3> = corners.iter().map(|&corner| vertices[corner as usize]).collect();
    let normal = area_vector(&points).try_normalize()?.as_vec3();
    let rounding = tolerance(1e-5, points[0].abs().max_element());
    let flat = points.iter().all(|&point| normal.dot(point - points[0]).abs() <= rounding);
    let convex = ring(&points).all(|(a, b)| {
        let inward = first.face.up.cross(b - a).normalize_or_zero();
        points.iter().all(|&point| inward.dot(point - a) >= -rounding)
    });
    (flat && convex).then_some(corners)
}
