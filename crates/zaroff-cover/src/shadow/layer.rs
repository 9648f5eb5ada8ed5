//! The ground of one patch that may still hide one stance, and how things are taken from it.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, Vec3Swizzles};
use zaroff_core::Aabb;
use zaroff_core::math::lift;
use zaroff_scene::{Plane, Triangle};
use zaroff_surface::PolygonId;
use zaroff_surface::ring;

use crate::Turning;
use crate::convex::{Convex, convex_hull};
use crate::stance::{SOLE, Stance};

/// Metres by which regions keep clear of light and obstacles, so that their very edges pass the
/// tests that follow.
const SPARE: f32 = 0.005;

/// The plane of a patch, as the height of the ground over any place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slab {
    anchor: Vec3,
    pub slope: Vec2,
}

impl Slab {
    pub fn of(shape: &Convex) -> Self {
        let normal = shape.spread();
        Self { anchor: shape.0[0], slope: -normal.xz() / normal.y }
    }

    /// Metres from the plane straight up to a point.
    pub fn height(&self, point: Vec3) -> f32 {
        let offset = point - self.anchor;
        offset.y - self.slope.dot(offset.xz())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub polygon: PolygonId,
    pub shape: Convex,
    pub bounds: Aabb,
}

impl Piece {
    pub fn new(polygon: PolygonId, shape: Convex) -> Self {
        Self { polygon, bounds: shape.bounds(), shape }
    }
}

/// The space that a body fills, or that must be dark, about its feet.
#[derive(Clone, Debug, Default)]
struct Extent {
    outline: ArrayVec<Vec2, 8>,
    /// Over the patch's plane.
    heights: [f32; 2],
    /// The farthest that the outline reaches along X and Z.
    reach: Vec3,
}

impl Extent {
    fn new(outline: impl Iterator<Item = Vec2>, heights: [f32; 2]) -> Self {
        let outline: ArrayVec<_, 8> =
            outline.map(|at| at + at.normalize_or_zero() * SPARE).collect();
        let reach = outline.iter().fold(Vec2::ZERO, |reach, at| reach.max(at.abs()));
        Self { outline, heights, reach: lift(reach, 0.0) }
    }

    /// The box, of any height, that holds all feet whose body meets `bounds`.
    fn around(&self, bounds: Aabb) -> Aabb {
        Aabb::new(
            (bounds.min - self.reach).with_y(f32::MIN),
            (bounds.max + self.reach).with_y(f32::MAX),
        )
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    pub pieces: Vec<Piece>,
    slab: Slab,
    dark: Extent,
    solid: Extent,
}

impl Layer {
    pub fn reset<'a>(
        &mut self,
        stance: &Stance,
        slab: Slab,
        [low, high]: [f32; 2],
        pieces: impl Iterator<Item = &'a Piece>,
    ) {
        // A body stays upright, so on a slope its downhill side stands higher over the ground.
        let tilt = slab.slope.length() * stance.reach();
        let dark = [low + SOLE - tilt, high + stance.top + tilt + SPARE];
        self.dark = Extent::new(stance.outline.iter().map(|at| at.xz()), dark);
        // The octagon within a round body's circle, since the surface already keeps that clear.
        let shrink = if stance.hull.turning == Turning::Round { 0.92 } else { 1.0 };
        let bare = Stance::new(stance.hull, stance.facing, 0.0);
        let solid =
            [low + stance.clearance() - tilt.min(stance.clearance() / 2.0), high + bare.top];
        self.solid = Extent::new(bare.outline.iter().map(|at| at.xz() * shrink), solid);
        self.slab = slab;
        self.pieces.clear();
        self.pieces.extend(pieces.cloned());
    }

    /// The box round the feet that are left, and the heights over the plane that must be dark.
    pub fn darkness(&self) -> Option<(Aabb, [f32; 2])> {
        let feet = self.pieces.iter().map(|piece| piece.bounds).reduce(Aabb::union)?;
        Some((Aabb::new(feet.min - self.dark.reach, feet.max + self.dark.reach), self.dark.heights))
    }

    /// The box round all that a body on this layer could touch.
    pub fn room(&self) -> Aabb {
        let feet = self.pieces.iter().map(|piece| piece.bounds).fold(Aabb::EMPTY, Aabb::union);
        let [low, high] = self.solid.heights.map(|height| Vec3::Y * height);
        Aabb::new(feet.min - self.solid.reach + low / 2.0, feet.max + self.solid.reach + high)
    }

    pub fn may_meet(&self, triangle: &Triangle) -> bool {
        let heights = Vec3::from(triangle.corners.map(|corner| self.slab.height(corner)));
        let near = self.solid.around(Aabb::around(triangle.corners));
        heights.max_element() > self.solid.heights[0]
            && heights.min_element() < self.solid.heights[1]
            && self.pieces.iter().any(|piece| piece.bounds.overlaps(near))
    }

    pub fn take_obstacle(&mut self, triangle: &Triangle, footprints: &mut Footprints) {
        if footprints.project(self.slab, &self.solid, ring(&triangle.corners), &self.pieces) {
            footprints.take_from(&mut self.pieces);
        }
    }

    /// Whether light that reaches as far as `cap` would fall on a body somewhere on this layer.
    /// If so, `footprints` holds where its feet would be.
    pub fn is_lit_by(&self, eye: Vec3, cap: &Convex, footprints: &mut Footprints) -> bool {
        let edges = ring(&cap.0).flat_map(|(a, b)| [(eye + a, eye + b), (eye, eye + a)]);
        footprints.project(self.slab, &self.dark, edges, &self.pieces)
            && self.pieces.iter().any(|piece| footprints.meets(piece))
    }
}

/// The places in plan for feet whose body would meet some convex solid.
#[derive(Clone, Debug, Default)]
pub(super) struct Footprints {
    points: Vec<Vec2>,
    hull: Vec<Vec2>,
    planes: Vec<Plane>,
    bounds: Option<Aabb>,
}

impl Footprints {
    /// Takes the solid with these edges, and says whether it comes near any of the pieces.
    fn project(
        &mut self,
        slab: Slab,
        extent: &Extent,
        edges: impl Iterator<Item = (Vec3, Vec3)>,
        pieces: &[Piece],
    ) -> bool {
        self.points.clear();
        let [low, high] = extent.heights;
        for (a, b) in edges {
            let (from, to) = (slab.height(a), slab.height(b));
            if from.max(to) > low && from.min(to) < high {
                let at = |height: f32| match height.clamp(low, high) {
                    clamped if clamped == height => None,
                    clamped => Some(a.xz().lerp(b.xz(), (clamped - from) / (to - from))),
                };
                self.points.extend([at(from).unwrap_or(a.xz()), at(to).unwrap_or(b.xz())]);
            }
        }
        let near = extent.around(Aabb::around(self.points.iter().map(|&point| lift(point, 0.0))));
        if self.points.is_empty() || !pieces.iter().any(|piece| piece.bounds.overlaps(near)) {
            return false;
        }
        self.bounds = Some(near);
        self.grow(&extent.outline);
        true
    }

    /// A sum of convex shapes has the sides of both, each as far out as both reach that way.
    fn grow(&mut self, outline: &[Vec2]) {
        convex_hull(&mut self.points, &mut self.hull);
        let reach = |points: &[Vec2], way: Vec2| {
            points.iter().map(|at| at.dot(way)).fold(f32::MIN, f32::max)
        };
        let sides = ring(&self.hull).chain(ring(outline));
        self.planes.clear();
        for way in sides.filter_map(|(a, b)| (a - b).perp().try_normalize()) {
            let offset = reach(&self.hull, way) + reach(outline, -way);
            self.planes.push(Plane { normal: lift(way, 0.0), offset });
        }
    }

    fn meets(&self, piece: &Piece) -> bool {
        self.bounds.is_some_and(|near| piece.bounds.overlaps(near))
            && piece.shape.within(&self.planes).is_some()
    }

    pub fn take_from(&self, pieces: &mut Vec<Piece>) {
        for index in (0..pieces.len()).rev() {
            if self.meets(&pieces[index]) {
                let Piece { polygon, shape, .. } = pieces.swap_remove(index);
                shape.outside(&self.planes, |part| pieces.push(Piece::new(polygon, part)));
            }
        }
    }
}
