//! The level and all that moves in it, and the segment queries on them.

use glam::Vec3;
use zaroff_core::{Aabb, Channel, Identity, InstanceId};

use crate::answer::{Filter, Hit, Source};
use crate::kernel::{
    BUNDLE, Beam, Bundle, EachHit, FirstHit, LeavesInBeam, LeavesInRegion, Obstructed, Region,
    Target, manhattan, slack,
};
use crate::level::Material;
use crate::model::Model;
use crate::moving::{Moving, Placement};
use crate::simd::Simd;

#[derive(Clone, Debug)]
pub struct Scene {
    level: Model,
    pub(crate) moving: Moving,
    pub(crate) simd: Simd,
    identity: Identity,
}

impl Scene {
    /// The level's doors get the indices that they have in the level.
    pub fn new(level: Model) -> Self {
        let mut moving = Moving::default();
        moving.hang_doors(&level, Placement::IDENTITY, None);
        Self { level, moving, simd: Simd::detect(), identity: Identity::default() }
    }

    pub fn level(&self) -> &Model {
        &self.level
    }

    /// Revisions can be compared only while this is the same.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn simd(&self) -> Simd {
        self.simd
    }

    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The box round everything, as it is now.
    pub fn bounds(&self) -> Aabb {
        self.moving
            .pieces
            .iter()
            .fold(self.level.fixed.bounds, |all, (_, piece)| all.union(piece.bounds))
    }

    /// Whether nothing blocks the segment. A surface within 1 mm of either end does not.
    #[inline]
    pub fn clear<'a>(&self, from: Vec3, to: Vec3, filter: impl Into<Filter<'a>>) -> bool {
        self.clear_under(from, to, &filter.into())
    }

    fn clear_under(&self, from: Vec3, to: Vec3, filter: &Filter) -> bool {
        !self.any_along(from, [to - from; 2], filter, |target| {
            self.simd.run(Obstructed(target, [from, to])).is_some()
        })
    }

    /// What blocks the segment nearest to `from`.
    #[inline]
    pub fn first_hit<'a>(
        &self,
        from: Vec3,
        to: Vec3,
        filter: impl Into<Filter<'a>>,
    ) -> Option<Hit> {
        self.first_hit_under(from, to, &filter.into())
    }

    fn first_hit_under(&self, from: Vec3, to: Vec3, filter: &Filter) -> Option<Hit> {
        let mut first = None;
        self.any_along(from, [to - from; 2], filter, |target| {
            self.simd.run(FirstHit(target, from, to, &mut first));
            false
        });
        first
    }

    /// Refills `hits` with every triangle that blocks the segment, nearest first. A seam gives one
    /// hit for each triangle that meets there.
    pub fn all_hits(&self, from: Vec3, to: Vec3, filter: Filter, hits: &mut Vec<Hit>) {
        hits.clear();
        self.any_along(from, [to - from; 2], &filter, |target| {
            self.simd.run(EachHit(target, from, to, &mut |hit| hits.push(hit)));
            false
        });
        hits.sort_unstable_by_key(|hit| (hit.share.to_bits(), hit.triangle.source));
    }

    /// One bit for each of the first 64 `ends`, set where the segment from `eye` is [`Self::clear`].
    /// Several times faster than asking for each, when the ends lie within a few metres.
    #[inline]
    pub fn clear_bundle<'a>(&self, eye: Vec3, ends: &[Vec3], filter: impl Into<Filter<'a>>) -> u64 {
        let filter = filter.into();
        let halves = ends.chunks(BUNDLE).zip([0, BUNDLE]);
        halves.map(|(ends, shift)| u64::from(self.bundle(eye, ends, &filter)) << shift).sum()
    }

    fn bundle(&self, eye: Vec3, ends: &[Vec3], filter: &Filter) -> u32 {
        let clear = u32::MAX >> (BUNDLE - ends.len());
        let clear = self.simd.run(Bundle { target: self.fixed(filter.channel), eye, ends, clear });
        self.bundle_past_pieces(eye, ends, filter, clear)
    }

    /// Those of a bundle's `clear` segments that meet no door or instance.
    #[inline]
    pub(crate) fn bundle_past_pieces(
        &self,
        eye: Vec3,
        ends: &[Vec3],
        filter: &Filter,
        mut clear: u32,
    ) -> u32 {
        if !self.moving.pieces.is_empty() && clear != 0 {
            let bounds = Aabb::around(ends.iter().copied());
            self.any_piece_along(eye, [bounds.min - eye, bounds.max - eye], filter, |target| {
                clear = self.simd.run(Bundle { target, eye, ends, clear });
                clear == 0
            });
        }
        clear
    }

    /// Visits the meshes that segments from `eye` by offsets from `low` to `high` may touch, until
    /// `visit` says true.
    #[inline(always)]
    fn any_along(
        &self,
        eye: Vec3,
        [low, high]: [Vec3; 2],
        filter: &Filter,
        mut visit: impl FnMut(Target) -> bool,
    ) -> bool {
        visit(self.fixed(filter.channel)) || self.any_piece_along(eye, [low, high], filter, visit)
    }

    /// As [`Self::any_along`], for the moving pieces alone.
    #[inline(always)]
    pub(crate) fn any_piece_along(
        &self,
        eye: Vec3,
        [low, high]: [Vec3; 2],
        filter: &Filter,
        mut visit: impl FnMut(Target) -> bool,
    ) -> bool {
        !self.moving.pieces.is_empty()
            && self.simd.run(LeavesInBeam {
                tree: self.moving.tree.tree(),
                beam: Beam { eye, low, high, slack: slack(eye, manhattan(high.max(-low))) },
                visit: &mut |slot| self.moving.target(slot, filter).is_some_and(&mut visit),
            })
    }

    /// Visits the slots of the moving pieces that a region may touch, until `visit` says true.
    pub(crate) fn any_piece_in(&self, region: &Region, visit: &mut dyn FnMut(u32) -> bool) -> bool {
        let tree = self.moving.tree.tree();
        !self.moving.pieces.is_empty() && self.simd.run(LeavesInRegion { tree, region, visit })
    }

    #[inline(always)]
    pub(crate) fn fixed(&self, channel: Channel) -> Target<'_> {
        Target::fixed(&self.level.fixed, channel)
    }

    fn holder(&self, source: Source) -> Target<'_> {
        let channel = Channel::Sight;
        let piece = self.moving.pieces.at_slot(source.piece as usize);
        piece.map_or(self.fixed(channel), |(_, piece)| piece.target(source.piece, channel))
    }

    pub fn material(&self, source: Source) -> &Material {
        self.holder(source).mesh.catalogue.material(source.triangle)
    }

    /// The index of a triangle's object, in the level that its model was built from.
    pub fn object(&self, source: Source) -> u32 {
        self.holder(source).mesh.catalogue.object(source.triangle)
    }

    /// The name of a triangle's object, then that of the object's parent, and so on up.
    pub fn names(&self, source: Source) -> impl Iterator<Item = &str> {
        self.holder(source).mesh.catalogue.names(source.triangle)
    }

    pub fn instance(&self, source: Source) -> Option<InstanceId> {
        self.holder(source).piece?.1.instance
    }

    /// The index of the door that a triangle is part of.
    pub fn door_of(&self, source: Source) -> Option<u32> {
        self.holder(source).piece?.1.door
    }

    /// The texture coordinates of a triangle's corners, if its material has a cutout.
    pub fn uvs(&self, source: Source) -> Option<[glam::Vec2; 3]> {
        let holder = self.holder(source);
        let [a, b, c] = holder.mesh.catalogue.uvs(source.triangle)?;
        Some(if holder.mirrors() { [a, c, b] } else { [a, b, c] })
    }
}
