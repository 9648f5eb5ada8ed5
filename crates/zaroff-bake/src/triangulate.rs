//! Fills a region's outline with triangles, and adds corners inside until they follow the ground.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use spade::handles::{FaceHandle, FixedVertexHandle, InnerTag};
use spade::{
    CdtEdge, ConstrainedDelaunayTriangulation, HasPosition, Point2, PositionInTriangulation,
    Triangulation,
};
use zaroff_core::math::lift;
use zaroff_surface::ring;

use crate::face::Plane;
use crate::field::{Field, Floor};
use crate::heights::{TOLERANCE, eased, miss};
use crate::outline::{Point, key};
use crate::plan::for_each_row_under;
use crate::simplify::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub key: u32,
    pub at: Vec3,
}

impl HasPosition for Corner {
    type Scalar = f32;

    fn position(&self) -> Point2<f32> {
        Point2::new(self.at.x, self.at.z)
    }
}

type Triangle<'a> = FaceHandle<'a, InnerTag, Corner, (), CdtEdge<()>, ()>;

/// Why simplified edges are not the outline of anything.
pub(crate) enum Tangle {
    /// This span meets another.
    Crossing(Span),
    InsideOut,
}

#[derive(Default)]
pub(crate) struct Filling {
    pub mesh: ConstrainedDelaunayTriangulation<Corner>,
    /// For each face of the mesh, whether it is in the region.
    pub inside: Vec<bool>,
    outline: Vec<[FixedVertexHandle; 2]>,
}

impl Filling {
    pub fn fill(&mut self, spans: &[Span], points: &[Point]) -> Result<(), Tangle> {
        self.mesh.clear();
        self.outline.clear();
        let mut hint = None;
        for &span in spans {
            let mut insert = |&Point { key, at, .. }: &Point| {
                let corner = Corner { key, at };
                let handle = match hint {
                    Some(hint) => self.mesh.insert_with_hint(corner, hint),
                    None => self.mesh.insert(corner),
                };
                handle.map(|handle| *hint.insert(handle)).map_err(|_| Tangle::Crossing(span))
            };
            let [from, to] = span.ends(points);
            self.outline.push([insert(from)?, insert(to)?]);
        }
        for (&span, &[from, to]) in spans.iter().zip(&self.outline) {
            let fresh = from != to && !self.mesh.exists_constraint(from, to);
            if !fresh || self.mesh.try_add_constraint(from, to).len() != 1 {
                return Err(Tangle::Crossing(span));
            }
        }
        self.mark_inside()
    }

    fn mark_inside(&mut self) -> Result<(), Tangle> {
        let Self { mesh, inside, outline } = self;
        inside.clear();
        inside.resize(mesh.num_all_faces(), false);
        let edges = || outline.iter().filter_map(|&[a, b]| mesh.get_edge_from_neighbors(a, b));
        let mut entries: Vec<_> = edges().collect();
        while let Some(entry) = entries.pop() {
            let face = entry.face().as_inner().ok_or(Tangle::InsideOut)?;
            if !std::mem::replace(&mut inside[face.index()], true) {
                let open = face.adjacent_edges().into_iter().filter(|e| !e.is_constraint_edge());
                entries.extend(open.map(|edge| edge.rev()));
            }
        }
        let leaked = edges().any(|edge| inside[edge.rev().face().index()]);
        if leaked { Err(Tangle::InsideOut) } else { Ok(()) }
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle<'_>> {
        self.mesh.inner_faces().filter(|face| self.inside[face.index()])
    }

    /// The corners of each triangle, wound to face up.
    pub fn upward(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles().map(|triangle| [0, 2, 1].map(|at| triangle.vertices()[at].data().at))
    }

    /// Adds the sample that each triangle misses most, until none misses by too much.
    pub fn follow_ground(&mut self, field: &Field, region: u32) {
        let mut sound = BTreeSet::new();
        loop {
            let mut missed = Vec::new();
            for triangle in self.triangles() {
                let mut name = triangle.vertices().map(|vertex| vertex.index());
                name.sort_unstable();
                if !sound.contains(&name) {
                    match self.worst_sample(triangle, field, region) {
                        Some(worst) => missed.push((worst, triangle.vertices().map(|v| v.fix()))),
                        None => drop(sound.insert(name)),
                    }
                }
            }
            let before = self.mesh.num_vertices();
            missed.sort_by(|a, b| b.0.1.total_cmp(&a.0.1));
            for ((corner, _), [a, b, c]) in missed {
                // A corner added for a neighbour may have mended this triangle too.
                let edge = self.mesh.get_edge_from_neighbors(a, b);
                if edge.and_then(|edge| edge.opposite_vertex()).is_some_and(|far| far.fix() == c) {
                    self.mesh.insert_with_hint(corner, a).ok();
                }
            }
            if self.mesh.num_vertices() == before || self.mark_inside().is_err() {
                return;
            }
        }
    }

    fn worst_sample(
        &self,
        triangle: Triangle,
        field: &Field,
        region: u32,
    ) -> Option<(Corner, f32)> {
        let corners = triangle.vertices().map(|vertex| vertex.data().at);
        let mut worst: Option<(Corner, f32)> = None;
        let mut judge = |x: usize, z: usize, height: f32| {
            let ours = |(_, floor): &(u32, &Floor)| floor.region == region && floor.is_free();
            let Some((id, floor)) = field.column(x, z).find(ours) else { return };
            let missed = miss(field, floor, height);
            if missed > worst.map_or(1.0, |worst| worst.1) {
                let at = lift(floor.place(), eased(field, floor));
                let corner = Corner { key: key(id, None), at };
                if self.has_room_for(corner, triangle.vertices()[0].fix()) {
                    worst = Some((corner, missed));
                }
            }
        };
        let (plane, _) = Plane::through(corners);
        for_each_row_under(corners, field.side, |z, xs| {
            xs.for_each(|x| judge(x, z, plane.height(Vec2::new(x as f32, z as f32))));
        });
        // A thin triangle can pass between the samples.
        for (a, b) in ring(&corners).filter(|(a, b)| (a.y - b.y).abs() > TOLERANCE) {
            let steps = a.xz().distance(b.xz()) as u32 + 1;
            for at in (1..steps).map(|step| a + (b - a) * (step as f32 / steps as f32)) {
                judge((at.x + 0.5) as usize, (at.z + 0.5) as usize, at.y);
            }
        }
        worst
    }

    /// Whether a corner would be a new one, and inside the outline.
    fn has_room_for(&self, corner: Corner, near: FixedVertexHandle) -> bool {
        match self.mesh.locate_with_hint(corner.position(), near) {
            PositionInTriangulation::OnFace(face) => self.inside[face.index()],
            PositionInTriangulation::OnEdge(edge) => {
                let edge = self.mesh.directed_edge(edge);
                !edge.is_constraint_edge() && self.inside[edge.face().index()]
            }
            _ => false,
        }
    }
}
