//! Takes a body's radius off every border, so that the body can be treated as a point.

use earcut::Earcut;
use glam::{DVec2, Vec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use zaroff_core::math::{nearest_on_segment, unit_circle};

use crate::geometry::ring;
use crate::mesh::{Outline, merge_into};
use crate::surface::NONE;
use crate::{PolygonId, Side, Surface, TileDraft, flatten};

/// Straight pieces in the half circle round each end of a border. Their corners are 3.5% too far out.
const FACETS: u32 = 6;

type Border = [Vec3; 2];
type Contour = Vec<[f64; 2]>;

impl Surface {
    /// The ground that is at least `radius` from every border, measured over the surface. Doors and
    /// links are kept.
    pub fn shrunk(&self, radius: f32) -> Self {
        let near = self.borders_near_polygons(radius);
        let mut shrunk = Self::new(self.step);
        for (key, polygons) in self.tiles() {
            let mut draft = TileDraft::default();
            for &id in polygons {
                match &near[id as usize][..] {
                    [] => {
                        let corners = self.corners(id).iter().copied();
                        draft.push_wound(corners, self.polygon(id).face, self.ground(id));
                    }
                    borders => self.add_trimmed(id, borders, radius, &mut draft),
                }
            }
            shrunk.set_tile(key, draft.finish());
        }
        shrunk.doors.clone_from(&self.doors);
        shrunk.copy_links(self, 1.5 * radius);
        shrunk
    }

    /// For each polygon, the borders that may be within `radius` of it, unfolded into its plane.
    fn borders_near_polygons(&self, radius: f32) -> Vec<Vec<Border>> {
        let mut near = vec![Vec::new(); self.polygon_slots()];
        let mut last_border = vec![NONE; self.polygon_slots()];
        let mut open = std::collections::VecDeque::new();
        for id in self.polygon_ids() {
            for (number, side) in self.numbered_sides(id).filter(|(_, side)| side.to == NONE) {
                last_border[id as usize] = number;
                open.push_back((id, [side.a, side.b]));
                while let Some((id, border)) = open.pop_front() {
                    near[id as usize].push(border);
                    for side in self.sides(id) {
                        if side.neighbour().is_some_and(|to| last_border[to as usize] != number)
                            && gap(side, border, self.up(id)) < 1.05 * radius
                        {
                            last_border[side.to as usize] = number;
                            open.push_back((side.to, self.carry(id, side, border)));
                        }
                    }
                }
            }
        }
        near
    }

    fn carry(&self, id: PolygonId, side: &Side, border: Border) -> Border {
        if !side.folds {
            return border;
        }
        let turn = self.turn_across(id, side);
        border.map(|end| side.a + turn * (end - side.a))
    }

    /// Adds what is left of a polygon, in convex parts.
    fn add_trimmed(&self, id: PolygonId, borders: &[Border], radius: f32, draft: &mut TileDraft) {
        let (face, origin) = (self.polygon(id).face, self.corners(id)[0].as_dvec3());
        let (x, y) = face.up.as_dvec3().normalize().any_orthonormal_pair();
        let flat = |point: Vec3| {
            let offset = point.as_dvec3() - origin;
            DVec2::new(x.dot(offset), y.dot(offset))
        };
        let outline: Contour = self.corners(id).iter().map(|&corner| flat(corner).into()).collect();
        let capsules: Vec<Contour> =
            borders.iter().map(|border| capsule(border.map(flat), radius.into())).collect();
        for mut contours in outline.overlay(&capsules, OverlayRule::Difference, FillRule::NonZero) {
            contours.iter_mut().for_each(drop_tiny_edges);
            let points = contours.concat();
            let vertices: Vec<Vec3> =
                points.iter().map(|&[u, v]| (origin + x * u + y * v).as_vec3()).collect();
            let triangles = triangulate(&contours, &points);
            let outlines =
                triangles.chunks(3).map(|corners| Outline { corners: corners.to_vec(), face });
            let settle = |corner| self.settle(id, corner).point;
            merge_into(draft, &vertices, outlines.collect(), settle, self.ground(id));
        }
    }
}

/// The distance between a side and a border that do not cross.
fn gap(side: &Side, border: Border, up: Vec3) -> f32 {
    let [a, b, c, d] = [side.a, side.b, border[0], border[1]].map(|end| flatten(end - side.a, up));
    let gaps = [(a, c, d), (b, c, d), (c, a, b), (d, a, b)]
        .map(|(point, from, to)| nearest_on_segment(point, from, to).distance(point));
    gaps.into_iter().fold(f32::INFINITY, f32::min)
}

/// An anticlockwise outline that holds everything within `radius` of a segment.
fn capsule([a, b]: [DVec2; 2], radius: f64) -> Contour {
    let along = (b - a).normalize_or(DVec2::X);
    let facet = std::f32::consts::PI / FACETS as f32;
    let reach = radius / f64::from(unit_circle(facet / 2.0).x);
    let half = |centre: DVec2, out: DVec2| {
        (0..FACETS).map(move |index| {
            let turn = unit_circle((index as f32 + 0.5) * facet).as_dvec2();
            (centre + turn.rotate(-out.perp()) * reach).into()
        })
    };
    half(b, along).chain(half(a, -along)).collect()
}

/// Capsules that nearly coincide leave edges too short to have a direction.
fn drop_tiny_edges(contour: &mut Contour) {
    let same = |a: [f64; 2], b: [f64; 2]| DVec2::from(a).abs_diff_eq(b.into(), 1e-4);
    contour.dedup_by(|a, b| same(*a, *b));
    if let [first, .., last] = contour[..]
        && same(first, last)
    {
        contour.pop();
    }
}

/// Anticlockwise triangles that fill the first contour but not the others. `points` is all of them.
fn triangulate(contours: &[Contour], points: &[[f64; 2]]) -> Vec<u32> {
    let ends = contours.iter().scan(0, |end, contour| {
        *end += contour.len() as u32;
        Some(*end)
    });
    let holes: Vec<u32> = ends.take(contours.len().saturating_sub(1)).collect();
    let mut triangles = Vec::new();
    Earcut::new().earcut_slice(points, &holes, &mut triangles);
    for triangle in triangles.chunks_mut(3) {
        let at = |corner: u32| DVec2::from(points[corner as usize]);
        if ring(triangle).map(|(a, b)| at(a).perp_dot(at(b))).sum::<f64>() < 0.0 {
            triangle.swap(1, 2);
        }
    }
    triangles
}
