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
        let is_sound = draft.is_sound() && draft.is_joined_by(&joins);
        is_sound.then(|| draft.with_joins(joins)).ok_or("a tile's polygons do not fit its corners")
    }
}

impl TileDraft {
    /// Whether each polygon has the next corners and ground in turn, as [`Self::push`] leaves them.
    fn is_sound(&self) -> bool {
        let mut ends = [0, 0];
        let is_next = |Shape { face, corners, ground }: &Shape| {
            std::mem::replace(&mut ends, [corners.end, ground.end]) == [corners.start, ground.start]
                && self.corners.get(widen(corners)).is_some_and(|corners| corners.len() >= 3)
                && self.ground.get(widen(ground)).is_some()
                && face.up.is_normalized()
        };
        let mut points = self.corners.iter().chain(self.ground.as_flattened());
        self.shapes.iter().all(is_next)
            && points.all(|point| point.abs().cmple(Vec3::splat(1e9)).all())
    }

    /// Whether the joins are in order, and each has one that leads back. Dead ends could otherwise
    /// lead out through each other in a ring, which a search would follow for ever.
    fn is_joined_by(&self, joins: &[Join]) -> bool {
        let owner = |corner: u32| self.shapes.partition_point(|shape| shape.corners.end <= corner);
        let mut pairs: Vec<_> =
            joins.iter().map(|join| (owner(join.corner), join.shape as usize)).collect();
        pairs.sort_unstable();
        joins.is_sorted_by_key(|join| join.corner)
            && pairs.iter().all(|&(from, to)| {
                from != to && from < self.shapes.len() && pairs.binary_search(&(to, from)).is_ok()
            })
    }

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

#[cfg(test)]
mod tests {
    use super::*;

    /// Three triangles round one corner, so that each is joined to both others.
    fn pie() -> UncheckedTile {
        let mut draft = TileDraft::default();
        for (a, b) in ring(&[Vec3::X, Vec3::Z, Vec3::new(-1.0, 0.0, -1.0)]) {
            draft.push(&[Vec3::ZERO, a, b], Face::default(), &[]);
        }
        let Tile { draft, joins, .. } = draft.finish();
        UncheckedTile { draft, joins }
    }

    #[test]
    fn a_stored_tile_must_be_joined_both_ways_and_share_no_corners() {
        assert_eq!(Tile::try_from(pie()).map(|tile| tile.joins.len()), Ok(6));
        let damages: [fn(&mut UncheckedTile); 6] = [
            |tile| tile.joins.retain(|join| join.shape == (join.corner / 3 + 1) % 3),
            |tile| tile.joins.reverse(),
            |tile| tile.joins[0].shape = 0,
            |tile| tile.joins[0].shape = 3,
            |tile| tile.joins[5].corner = 9,
            |tile| tile.draft.shapes[2].corners = 0..9,
        ];
        for (index, damage) in damages.into_iter().enumerate() {
            let mut tile = pie();
            damage(&mut tile);
            assert!(Tile::try_from(tile).is_err(), "damage {index}");
        }
    }
}
