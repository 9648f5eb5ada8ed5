//! The triangles in a convex region.

use glam::Vec3;
use zaroff_core::{Aabb, View};

use super::{Target, slack};
use crate::answer::Triangle;
use crate::simd::{Kernel, Lanes, Vec3s, lanes_in};
use crate::tree::{Node, Probe, Stack, Tree, Walk};

/// Keeps the points with `normal · point <= offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    /// The plane through `point` that keeps what lies behind `outward`, which may be of any length.
    pub fn through(point: Vec3, outward: Vec3) -> Self {
        let normal = outward.normalize_or_zero();
        Self { normal, offset: normal.dot(point) }
    }
}

/// A box, cut by up to eight planes.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    bounds: Aabb,
    planes: [Plane; 8],
    plane_count: usize,
}

impl From<Aabb> for Region {
    fn from(bounds: Aabb) -> Self {
        let bounds = bounds.intersection(Aabb::EVERYWHERE);
        Self { bounds, planes: [Plane::default(); 8], plane_count: 0 }
    }
}

impl Region {
    /// A ninth plane is ignored, which leaves the region larger than asked.
    #[must_use]
    pub fn cut(mut self, plane: Plane) -> Self {
        if let Some(slot) = self.planes.get_mut(self.plane_count) {
            *slot = plane;
            self.plane_count += 1;
        }
        self
    }

    /// The part within the four sides of the pyramid that a view looks into.
    #[must_use]
    pub fn cut_to_view(self, view: &View) -> Self {
        let sides = [view.right, -view.right, view.up, -view.up];
        let halves = [view.half_size.x, view.half_size.x, view.half_size.y, view.half_size.y];
        sides.into_iter().zip(halves).fold(self, |region, (side, half)| {
            region.cut(Plane::through(view.eye, side - view.forward * half))
        })
    }

    /// The region in the target's own space, a little larger for rounding.
    fn local_to(mut self, target: Target) -> Self {
        let magnitude = self.bounds.intersection(target.bounds()).magnitude().min(1e9);
        let slack = slack(Vec3::ZERO, magnitude);
        self.bounds = self.bounds.grown(slack);
        for plane in &mut self.planes[..self.plane_count] {
            plane.offset += slack;
        }
        if let Some((_, piece)) = target.piece {
            self.bounds = piece.box_to_local(self.bounds.intersection(piece.bounds));
            for plane in &mut self.planes[..self.plane_count] {
                *plane = piece.plane_to_local(*plane);
            }
        }
        self
    }

    #[inline(always)]
    fn overlaps<L: Lanes>(&self, low: Vec3s<L>, high: Vec3s<L>) -> u32 {
        (low.all_le(Vec3s::splat(self.bounds.max)) & Vec3s::splat(self.bounds.min).all_le(high))
            .bits()
    }
}

impl Target<'_> {
    fn bounds(self) -> Aabb {
        self.piece.map_or(self.mesh.bounds, |(_, piece)| piece.bounds)
    }
}

impl<L: Lanes> Probe<L> for Region {
    #[inline(always)]
    fn touches(&self, node: &Node) -> u32 {
        let mut touched =
            self.overlaps::<L>(Vec3s::load(&node.corners[0]), Vec3s::load(&node.corners[1]));
        for Plane { normal, offset } in &self.planes[..self.plane_count] {
            let side = |axis: usize| &node.corners[usize::from(normal[axis] < 0.0)][axis];
            let deepest = Vec3s { x: L::load(side(0)), y: L::load(side(1)), z: L::load(side(2)) };
            touched &= deepest.dot(Vec3s::splat(*normal)).le(L::splat(*offset)).bits();
        }
        touched
    }
}

/// Visits the leaves that a region may touch until `visit` says true, and tells whether it did.
pub(crate) struct LeavesInRegion<'a> {
    pub tree: &'a Tree,
    pub region: &'a Region,
    pub visit: &'a mut dyn FnMut(u32) -> bool,
}

impl Kernel for LeavesInRegion<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        Walk::new(self.tree, &mut Stack::new()).any::<L>(self.region, self.visit)
    }
}

/// Visits the triangles that a region may touch until `visit` says true, and tells whether it did.
pub(crate) struct TrianglesInRegion<'a> {
    pub target: Target<'a>,
    pub region: &'a Region,
    pub visit: &'a mut dyn FnMut(&Triangle) -> bool,
}

impl Kernel for TrianglesInRegion<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let (target, region) = (self.target, self.region.local_to(self.target));
        let (mut stack, mut room) = (Stack::new(), None);
        let mut walk = Walk::new(&target.mesh.tree, &mut stack);
        while let Some(leaf) = walk.next::<L>(&region) {
            for packet in target.mesh.leaf(leaf, &mut room) {
                let [a, b, c] = &packet.corners;
                let (a, b, c) = (Vec3s::<L>::load(a), Vec3s::load(b), Vec3s::load(c));
                let mut touched = region.overlaps(a.min(b).min(c), a.max(b).max(c));
                for plane in &region.planes[..region.plane_count] {
                    let normal = Vec3s::splat(plane.normal);
                    let deepest = a.dot(normal).min(b.dot(normal)).min(c.dot(normal));
                    touched &= deepest.le(L::splat(plane.offset)).bits();
                }
                for lane in lanes_in(touched & packet.blocking(target.channel)) {
                    if (self.visit)(&target.triangle(packet, lane)) {
                        return true;
                    }
                }
            }
        }
        false
    }
}
