//! Works out a polygon's sides, joining edges that overlap without having the same ends.

use glam::Vec3;
use zaroff_core::Aabb;
use zaroff_core::math::{nearest_on_segment, tolerance};

use crate::fold::flatten;
use crate::geometry::{onto_triangles, position_key};
use crate::known_seams::Partners;
use crate::{PolygonId, Side, Surface};

/// Metres that may lie between two edges that are joined, and the least that they must overlap.
pub(crate) const GAP: f32 = 1e-3;
/// Metres between the places at which the heights of two edges are compared.
const HEIGHT_SPACING: f32 = 0.25;
/// The most such places on one edge.
const MOST_HEIGHTS: f32 = 256.0;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub polygon: PolygonId,
    /// Its place in the polygon's outline.
    pub number: u32,
    a: Vec3,
    b: Vec3,
}

/// The part of an edge, in fractions of it, that leads to a neighbour.
#[derive(PartialEq)]
pub(crate) struct Overlap {
    from: f32,
    until: f32,
    pub neighbour: PolygonId,
    /// The number of the neighbour's edge.
    pub edge: u32,
    mirrors: bool,
}

impl Surface {
    /// Makes the sides of these polygons anew. Without `partners`, it searches round each loose edge.
    pub(crate) fn stitch(&mut self, polygons: &[PolygonId], partners: Option<&Partners>) {
        let (mut sides, mut overlaps) = (Vec::new(), Vec::new());
        for &id in polygons {
            sides.clear();
            let polygon = self.polygon(id);
            let placed = &self.tiles[polygon.tile as usize];
            for ((a, b, joins), number) in placed.tile.edges(polygon.shape).zip(0..) {
                sides.extend(joins.iter().map(|join| {
                    self.portal(id, a, b, placed.polygons[join.shape as usize], join.mirrors)
                }));
                if joins.is_empty() {
                    let edge = Edge { polygon: id, number, a, b };
                    self.find_overlaps(edge, partners, &mut overlaps);
                    self.split(edge, &overlaps, &mut sides);
                }
            }
            coalesce(&mut sides);
            self.set_sides(id, &sides);
        }
    }

    fn portal(&self, from: PolygonId, a: Vec3, b: Vec3, to: PolygonId, mirrors: bool) -> Side {
        Side { a, b, to, folds: mirrors || self.up(from) != self.up(to), mirrors }
    }

    /// Those of a polygon's edges whose ends no other polygon of its tile shares.
    #[inline]
    pub(crate) fn loose_edges(&self, id: PolygonId) -> impl Iterator<Item = Edge> {
        let polygon = self.polygon(id);
        let edges = self.tiles[polygon.tile as usize].tile.edges(polygon.shape).zip(0..);
        edges.filter_map(move |((a, b, joins), number)| {
            joins.is_empty().then_some(Edge { polygon: id, number, a, b })
        })
    }

    pub(crate) fn find_overlaps(
        &self,
        edge: Edge,
        partners: Option<&Partners>,
        overlaps: &mut Vec<Overlap>,
    ) {
        overlaps.clear();
        match partners {
            Some(partners) => {
                let others = partners.of((edge.polygon, edge.number)).filter_map(|(id, number)| {
                    self.loose_edges(id).find(|other| other.number == number)
                });
                others.for_each(|other| self.overlap(edge, other, overlaps));
            }
            None => self.search_round(edge, overlaps),
        }
        overlaps.sort_by(|a, b| a.from.total_cmp(&b.from).then(a.neighbour.cmp(&b.neighbour)));
    }

    fn search_round(&self, edge: Edge, overlaps: &mut Vec<Overlap>) {
        let up = self.up(edge.polygon);
        let mut region = Aabb::around([edge.a, edge.b]);
        // Uneven ground may be far above or below the straight edge.
        for &corner in self.ground(edge.polygon).as_flattened() {
            region = region.including(edge.a + up * up.dot(corner - edge.a));
        }
        let gap = tolerance(GAP, region.magnitude());
        let margin = up.abs() * self.step + gap;
        // Most edges in the box lie well to one side of this one's line.
        let (along, length) = flatten(edge.b - edge.a, up).normalize_and_length();
        let across = along.cross(up);
        let is_aside = |a: Vec3, b: Vec3| {
            let (first, last) = (across.dot(a - edge.a), across.dot(b - edge.a));
            let clear = 8.0 * tolerance(GAP, a.abs().max(b.abs()).max_element()).max(gap);
            let (start, end) = (along.dot(a - edge.a), along.dot(b - edge.a));
            first.min(last) > clear
                || first.max(last) < -clear
                || start.max(end) < -clear
                || start.min(end) > length + clear
        };
        self.visit_box(Aabb::new(region.min - margin, region.max + margin), |other| {
            if other == edge.polygon {
                return;
            }
            for theirs in self.loose_edges(other) {
                if !(self.up(other) == up && is_aside(theirs.a, theirs.b)) {
                    self.overlap(edge, theirs, overlaps);
                }
            }
        });
    }

    /// Both polygons reach the same verdict, since it is always made along the longer edge.
    fn overlap(&self, own: Edge, other: Edge, overlaps: &mut Vec<Overlap>) {
        let rank = |edge: Edge| {
            (edge.a.distance_squared(edge.b).to_bits(), position_key(edge.a), edge.polygon)
        };
        let (long, short) = if rank(own) > rank(other) { (own, other) } else { (other, own) };
        let up = self.up(long.polygon);
        let (along, length) = flatten(long.b - long.a, up).normalize_and_length();
        let (c, d, across) = (short.a - long.a, short.b - long.a, along.cross(up));
        let gap = tolerance(GAP, long.a.abs().max(long.b.abs()).max_element());
        if across.dot(c).abs().max(across.dot(d).abs()) > gap {
            return;
        }
        let (c, d) = (along.dot(c), along.dot(d));
        let (from, until) = (c.min(d).max(0.0), c.max(d).min(length));
        let mirrors = c < d;
        // Edges that run the same way under the same up belong to polygons that lie on each other.
        if until - from <= gap || (mirrors && up.dot(self.up(short.polygon)) > 0.9) {
            return;
        }
        let at = |distance: f32| long.a.lerp(long.b, distance / length);
        let meets = |distance: f32| {
            let theirs = short.a.lerp(short.b, (distance - c) / (d - c));
            let rise = self.edge_ground(long, at(distance)) - self.edge_ground(short, theirs);
            rise.dot(up).abs() <= self.step + gap
        };
        let own_along = flatten(own.b - own.a, self.up(own.polygon));
        let fraction = |distance| own_along.dot(at(distance) - own.a) / own_along.length_squared();
        let mut add = |from, until| {
            let (s, t) = (fraction(from), fraction(until));
            overlaps.push(Overlap {
                from: s.min(t),
                until: s.max(t),
                neighbour: other.polygon,
                edge: other.number,
                mirrors,
            });
        };
        // Two straight edges are furthest apart at an end.
        let is_straight = |edge: Edge| !self.polygon(edge.polygon).uneven;
        if is_straight(long) && is_straight(short) && meets(from) && meets(until) {
            add(from, until);
        } else {
            runs_where(from, until, meets, add);
        }
    }

    fn edge_ground(&self, edge: Edge, point: Vec3) -> Vec3 {
        onto_triangles(point, self.up(edge.polygon), self.ground(edge.polygon))
    }

    /// Cuts an edge into borders and portals, leaving no border shorter than the gap.
    fn split(&self, edge: Edge, overlaps: &[Overlap], sides: &mut Vec<Side>) {
        let gap = tolerance(GAP, edge.a.abs().max_element()) / edge.a.distance(edge.b);
        let at = |fraction: f32| match fraction {
            ..=0.0 => edge.a,
            1.0.. => edge.b,
            _ => self.edge_ground(edge, edge.a.lerp(edge.b, fraction)),
        };
        let mut done = 0.0;
        for overlap in overlaps {
            let from = if (overlap.from - done).abs() <= gap { done } else { overlap.from };
            let until = if overlap.until >= 1.0 - gap { 1.0 } else { overlap.until };
            if from > done {
                sides.push(Side::border(at(done), at(from)));
            }
            let (a, b) = (at(from), at(until));
            sides.push(self.portal(edge.polygon, a, b, overlap.neighbour, overlap.mirrors));
            done = until.max(done);
        }
        if done < 1.0 {
            sides.push(Side::border(at(done), edge.b));
        }
    }
}

/// Makes one side of those in a row that lead the same way, so that no vertex is left between them.
fn coalesce(sides: &mut Vec<Side>) {
    let continues = |first: &Side, second: &Side| {
        let off_line = nearest_on_segment(first.b, first.a, second.b).distance(first.b);
        (first.to, first.mirrors, first.b) == (second.to, second.mirrors, second.a)
            && off_line <= tolerance(1e-5, first.b.abs().max_element())
    };
    // A walk tells the ways on from a shared edge by their common start, which must stay.
    if sides.windows(2).any(|pair| pair[0].a == pair[1].a) {
        return;
    }
    sides.dedup_by(|second, first| {
        let joins = continues(first, second);
        first.b = if joins { second.b } else { first.b };
        joins
    });
    if let [first, _, .., last] = &mut sides[..]
        && continues(last, first)
    {
        first.a = last.a;
        sides.pop();
    }
}

/// Reports each stretch between `from` and `until` over which `holds` does.
fn runs_where(
    from: f32,
    until: f32,
    holds: impl Fn(f32) -> bool,
    mut report: impl FnMut(f32, f32),
) {
    let parts = ((until - from) / HEIGHT_SPACING).ceil().min(MOST_HEIGHTS);
    let at = |part: f32| from + (until - from) * part / parts;
    let mut start = None;
    for part in (0..parts as u32).map(|part| part as f32) {
        if holds(at(part + 0.5)) {
            start.get_or_insert(at(part));
        } else if let Some(start) = start.take() {
            report(start, at(part));
        }
    }
    if let Some(start) = start {
        report(start, until);
    }
}
