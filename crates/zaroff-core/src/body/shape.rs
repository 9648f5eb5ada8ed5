//! One posture of a body, as triangles.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::samples::{MAX_RAYS, Sample, Samples};
use crate::Aabb;
use crate::math::is_within_reach;

/// The most named parts in a body, so that a set of them fits one word.
pub const MAX_PARTS: usize = 64;
/// Metres from the top of a human's head to its eye.
pub(super) const BROW: f32 = 0.1;
/// Triangles of a mesh that share one box.
const CHUNK: usize = 32;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Face {
    pub corners: [u32; 3],
    pub part: u8,
}

/// A run of faces in a box: a closed convex solid if the shape [is solid](Shape::is_solid).
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Piece {
    pub faces: Range<usize>,
    pub bounds: Aabb,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Shape {
    parts: Arc<[String]>,
    pub(super) vertices: Vec<Vec3>,
    pub(super) faces: Vec<Face>,
    pub(super) pieces: Vec<Piece>,
    pub(super) solid: bool,
    /// For a body that is its own mirror image, the part that each part turns into.
    pub(super) twins: Option<Box<[u8]>>,
    /// One for each piece, if they are capsules.
    pub(super) radii: Vec<f32>,
    pub(super) brow: f32,
    bounds: Aabb,
    radius: f32,
    reach: f32,
    samples: Samples,
}

impl Shape {
    /// An empty shape, to be filled and then [finished](Self::finish).
    pub(super) fn new(parts: Vec<String>, solid: bool) -> Self {
        Self {
            parts: parts.into(),
            vertices: Vec::new(),
            faces: Vec::new(),
            pieces: Vec::new(),
            solid,
            twins: None,
            radii: Vec::new(),
            brow: BROW,
            bounds: Aabb::EMPTY,
            radius: 0.0,
            reach: 0.0,
            samples: Samples::default(),
        }
    }

    pub(super) fn of_triangles(
        parts: Vec<String>,
        triangles: impl Iterator<Item = ([Vec3; 3], u8)>,
    ) -> Self {
        let mut shape = Self::new(parts, false);
        for (corners, part) in triangles {
            let first = shape.vertices.len() as u32;
            shape.vertices.extend(corners);
            shape.faces.push(Face { corners: [first, first + 1, first + 2], part });
            if shape.faces.len().is_multiple_of(CHUNK) {
                shape.end_piece();
            }
        }
        shape.end_piece();
        shape.finish()
    }

    /// Makes a piece of the faces that are in none yet.
    pub(super) fn end_piece(&mut self) {
        let faces = self.pieces.last().map_or(0, |piece| piece.faces.end)..self.faces.len();
        if !faces.is_empty() {
            self.pieces.push(Piece { faces, bounds: Aabb::EMPTY });
        }
    }

    pub(super) fn finish(mut self) -> Self {
        self.measure();
        self.samples = Samples::choose(&self);
        self
    }

    /// Whether every index in a shape that was read from a file is in range, and every size within reach.
    pub(super) fn is_sound(&self) -> bool {
        let parts = self.parts.len();
        let is_face = |face: &Face| {
            usize::from(face.part) < parts
                && face.corners.iter().all(|&corner| (corner as usize) < self.vertices.len())
        };
        let are_parts = |twins: &[u8]| {
            twins.len() == parts && twins.iter().all(|&twin| usize::from(twin) < parts)
        };
        let sizes =
            [self.bounds.min, self.bounds.max, Vec3::new(self.radius, self.reach, self.brow)];
        parts <= MAX_PARTS
            && self.vertices.iter().copied().chain(sizes).all(is_within_reach)
            && self.faces.iter().all(is_face)
            && self.pieces.iter().all(|piece| self.faces.get(piece.faces.clone()).is_some())
            && self.twins.as_deref().is_none_or(are_parts)
            && self.samples.fit(self.faces.len(), parts)
    }

    /// Follows vertices that have moved.
    pub(super) fn refit(&mut self) {
        self.measure();
        let mut samples = std::mem::take(&mut self.samples);
        samples.follow(self);
        self.samples = samples;
    }

    fn measure(&mut self) {
        for index in 0..self.pieces.len() {
            let corners = self.faces_of(&self.pieces[index]).iter().flat_map(|f| self.corners(f));
            self.pieces[index].bounds = Aabb::around(corners);
        }
        self.bounds = self.pieces.iter().fold(Aabb::EMPTY, |all, piece| all.union(piece.bounds));
        let centre = self.bounds.centre();
        let farthest = |squared: &dyn Fn(Vec3) -> f32| {
            self.vertices.iter().map(|&vertex| squared(vertex)).fold(0.0, f32::max).sqrt()
        };
        (self.radius, self.reach) = (
            farthest(&|vertex| vertex.xz().length_squared()),
            farthest(&|vertex| vertex.distance_squared(centre)),
        );
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Metres from the feet to the top.
    #[inline]
    pub fn height(&self) -> f32 {
        self.bounds.max.y
    }

    /// The eye is straight above the feet, so that it is never through a wall that they are not.
    #[inline]
    pub fn eye_height(&self) -> f32 {
        self.height() - self.brow.min(self.bounds.size().y / 2.0)
    }

    /// The footprint: the radius of the upright cylinder round the feet that holds it.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The radius of the ball round the middle of [`Self::bounds`] that holds it.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// Whether every piece is closed, convex and wound outward.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.solid
    }

    pub fn parts(&self) -> &Arc<[String]> {
        &self.parts
    }

    #[inline]
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    #[inline]
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    #[inline]
    pub fn faces_of(&self, piece: &Piece) -> &[Face] {
        &self.faces[piece.faces.clone()]
    }

    #[inline]
    pub fn corners(&self, face: &Face) -> [Vec3; 3] {
        face.corners.map(|index| self.vertices[index as usize])
    }

    /// Points of the body to cast rays at, the most telling first. A symmetric body mirrors them
    /// for an eye on its right, so that a mirrored level gives the same answers.
    #[inline]
    pub fn samples(&self, from_right: bool) -> &[Sample; MAX_RAYS] {
        &self.samples.points[usize::from(from_right)]
    }

    /// The share of the body that each of the first `count` samples stands for.
    #[inline]
    pub fn shares(&self, count: usize) -> &[f32] {
        &self.samples.shares[count - 1][..count]
    }

    /// Roughly, the square metres of its outline from a unit `direction` in its own space.
    #[inline]
    pub fn outline_area(&self, direction: Vec3) -> f32 {
        let areas = self.samples.outlines * direction.abs();
        // The first is exact for a box, and the second for an ellipsoid.
        0.5 * (areas.element_sum() + areas.length())
    }

    /// The share of the way from `from` to `to`, in its own space, at which it is first met.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let along = to - from;
        let inverse = along.map(|step| if step == 0.0 { 1e-30 } else { step }).recip();
        let met = self.pieces.iter().filter(|piece| {
            let [a, b] = [piece.bounds.min, piece.bounds.max].map(|side| (side - from) * inverse);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0) + 1e-6
        });
        let shares = met.flat_map(|piece| self.faces_of(piece)).filter_map(|face| {
            let [a, b, c] = self.corners(face);
            let (ab, ac, start) = (b - a, c - a, from - a);
            let (across, lifted) = (along.cross(ac), start.cross(ab));
            let [u, v, share] = (Vec3::new(start.dot(across), along.dot(lifted), ac.dot(lifted))
                / ab.dot(across))
            .to_array();
            (u.min(v).min(1.0 - u - v) >= -1e-4 && (0.0..1.0).contains(&share)).then_some(share)
        });
        shares.min_by(f32::total_cmp)
    }
}
