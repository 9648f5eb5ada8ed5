//! A batch of polygons that is set and removed as one.

use std::ops::Range;

use glam::Vec3;
use zaroff_core::Aabb;

use crate::geometry::{area_vector, fan, onto_triangles, position_key, ring, slope_of};
use crate::tree::Tree;

/// Metres by which ground may leave a plane and still be taken for it.
const FLAT: f32 = 0.01;

/// What a polygon is, apart from its shape.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Face {
    /// A unit vector.
    pub up: Vec3,
    pub area: u8,
    /// The door that must be passed to stand here.
    pub door: Option<u32>,
}

impl Default for Face {
    fn default() -> Self {
        Self { up: Vec3::Y, area: 0, door: None }
    }
}

/// One polygon of a tile.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Shape {
    pub face: Face,
    corners: Range<u32>,
    ground: Range<u32>,
}

/// A tile being put together.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct TileDraft {
    shapes: Vec<Shape>,
    corners: Vec<Vec3>,
    ground: Vec<[Vec3; 3]>,
}

/// An edge, named by its first corner, that has the same ends as an edge of another polygon.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Join {
    corner: u32,
    pub shape: u32,
    /// The two edges run the same way, so left and right change places across them.
    pub mirrors: bool,
}

/// Polygons joined among themselves and ready for [`Surface::set_tile`](crate::Surface::set_tile).
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "UncheckedTile")]
pub struct Tile {
    draft: TileDraft,
    /// By corner; where several polygons meet at an edge, the straightest way on is first.
    joins: Vec<Join>,
    #[serde(skip)]
    pub(crate) tree: Tree,
}

#[derive(serde::Deserialize)]
struct UncheckedTile {
    draft: TileDraft,
    joins: Vec<Join>,
}

impl TryFrom<UncheckedTile> for Tile {
    type Error = &'static str;

    fn try_from(UncheckedTile { draft, joins }: UncheckedTile) -> Result<Self, Self::Error> {
        let is_shape = |shape: &Shape| {
            draft.corners.get(widen(&shape.corners)).is_some_and(|corners| corners.len() >= 3)
                && draft.ground.get(widen(&shape.ground)).is_some()
                && shape.face.up.is_normalized()
        };
        let mut points = draft.corners.iter().chain(draft.ground.as_flattened());
        let is_sound = draft.shapes.iter().all(is_shape)
            && points.all(|point| point.abs().cmple(Vec3::splat(1e9)).all())
            && joins.iter().all(|join| (join.shape as usize) < draft.shapes.len());
        is_sound.then(|| draft.with_joins(joins)).ok_or("a tile's polygons do not fit its corners")
    }
}

impl TileDraft {
    /// Adds a polygon that is convex when seen along its up, wound either way. `ground` is
    /// triangles that give the heights over it; without any, its corners do.
    pub fn push(&mut self, corners: &[Vec3], face: Face, ground: &[[Vec3; 3]]) {
        if corners.len() >= 3 && area_vector(corners).dot(face.up.as_dvec3()) < 0.0 {
            self.push_wound(corners.iter().rev().copied(), face, ground);
        } else {
            self.push_wound(corners.iter().copied(), face, ground);
        }
    }

    /// Trusts the winding, which for a polygon with no area only its neighbours can tell.
    pub(crate) fn push_wound(
        &mut self,
        corners: impl Iterator<Item = Vec3>,
        face: Face,
        ground: &[[Vec3; 3]],
    ) {
        let (first, first_ground) = (self.corners.len(), self.ground.len() as u32);
        for corner in corners {
            if self.corners[first..].last() != Some(&corner)
                && self.corners.get(first) != Some(&corner)
            {
                self.corners.push(corner + 0.0);
            }
        }
        let corners = &self.corners[first..];
        if corners.len() < 3 {
            return self.corners.truncate(first);
        }
        let slope = slope_of(corners, face.up);
        let on_plane = |point: &Vec3| slope.dot(*point - corners[0]).abs() <= FLAT;
        if !corners.iter().chain(ground.as_flattened()).all(on_plane) {
            self.ground.extend_from_slice(ground);
            if ground.is_empty() {
                self.ground.extend(fan(corners));
            }
        }
        let corners = first as u32..self.corners.len() as u32;
        self.shapes.push(Shape { face, corners, ground: first_ground..self.ground.len() as u32 });
    }

    /// Joins the polygons whose edges have the very same ends.
    pub fn finish(mut self) -> Tile {
        let joins = self.joins();
        for shape in &self.shapes {
            let ground = &self.ground[widen(&shape.ground)];
            for corner in &mut self.corners[widen(&shape.corners)] {
                *corner = onto_triangles(*corner, shape.face.up, ground);
            }
        }
        self.with_joins(joins)
    }

    fn with_joins(self, joins: Vec<Join>) -> Tile {
        let tree = Tree::new(self.shapes.iter().map(|shape| {
            let ground = self.ground[widen(&shape.ground)].as_flattened();
            Aabb::around(self.corners[widen(&shape.corners)].iter().chain(ground).copied())
        }));
        Tile { draft: self, joins, tree }
    }

    fn joins(&self) -> Vec<Join> {
        /// Beyond this many polygons at one edge, each is joined only to the next few.
        const MOST: usize = 8;
        let mut edges = Vec::with_capacity(self.corners.len());
        for (shape, index) in self.shapes.iter().zip(0u32..) {
            for ((a, b), corner) in
                ring(&self.corners[widen(&shape.corners)]).zip(shape.corners.clone())
            {
                let (a, b) = (position_key(a), position_key(b));
                edges.push(((a.min(b), a.max(b)), corner, index, a < b));
            }
        }
        edges.sort_unstable();
        let mut joins = Vec::with_capacity(edges.len());
        for shared in edges.chunk_by(|a, b| a.0 == b.0) {
            for (at, &(_, corner, own, forward)) in shared.iter().enumerate() {
                let near = &shared[at.saturating_sub(MOST)..shared.len().min(at + MOST + 1)];
                for &(_, _, shape, theirs) in near.iter().filter(|other| other.2 != own) {
                    let mirrors = forward == theirs;
                    let alike =
                        self.shapes[own as usize].face.up.dot(self.shapes[shape as usize].face.up);
                    joins.push((
                        if mirrors { alike } else { -alike },
                        Join { corner, shape, mirrors },
                    ));
                }
            }
        }
        joins.sort_by(|a, b| a.1.corner.cmp(&b.1.corner).then(a.0.total_cmp(&b.0)));
        joins.into_iter().map(|join| join.1).collect()
    }
}

impl Tile {
    pub fn is_empty(&self) -> bool {
        self.draft.shapes.is_empty()
    }

    /// The door of each polygon that has one.
    pub fn doors(&self) -> impl Iterator<Item = u32> {
        self.shapes().iter().filter_map(|shape| shape.face.door)
    }

    pub(crate) fn shapes(&self) -> &[Shape] {
        &self.draft.shapes
    }

    pub(crate) fn corners(&self, shape: u32) -> &[Vec3] {
        &self.draft.corners[widen(&self.shapes()[shape as usize].corners)]
    }

    pub(crate) fn ground(&self, shape: u32) -> &[[Vec3; 3]] {
        &self.draft.ground[widen(&self.shapes()[shape as usize].ground)]
    }

    /// Each edge of a polygon, with the polygons that have the same edge.
    pub(crate) fn edges(&self, shape: u32) -> impl Iterator<Item = (Vec3, Vec3, &[Join])> {
        let numbers = self.shapes()[shape as usize].corners.clone();
        let mut joins =
            &self.joins[self.joins.partition_point(|join| join.corner < numbers.start)..];
        ring(self.corners(shape)).zip(numbers).map(move |((a, b), corner)| {
            let own;
            (own, joins) =
                joins.split_at(joins.iter().take_while(|join| join.corner == corner).count());
            (a, b, own)
        })
    }
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
