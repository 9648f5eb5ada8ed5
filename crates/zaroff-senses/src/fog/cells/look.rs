//! One unit's look: an exact sight line to every site in range, in bundles.

use glam::Vec3;
use zaroff_core::Aabb;
use zaroff_scene::Scene;

use super::shadow::Shadows;
use super::{Cells, GROUP, Group, Zone, lift};
use crate::bits::bits_in;
use crate::fog::ledger::Seen;
use crate::fog::unit::Gaze;

/// How many of a bundle's sites must be hidden for it to pay to learn what hides them.
const WORTH_A_SHADOW: u32 = 20;
/// Metres across the groups that share a bundle.
const WIDEST_BUNDLE: f32 = 4.5;

/// Further metres off the surface, which spare a sight line the slow, exact test of its own triangle.
const CLEARANCE: f32 = 0.004;

#[derive(Debug, Default)]
pub struct Scratch {
    pages: Vec<u32>,
    shadows: Shadows,
}

impl Cells {
    /// Adds what a gaze shows of the bricks in a zone, or says false if some are not made yet.
    pub(in crate::fog) fn look(
        &self,
        scene: &Scene,
        gaze: &Gaze,
        zone: &Zone,
        Scratch { pages, shadows }: &mut Scratch,
        seen: &mut Vec<Seen>,
    ) -> bool {
        pages.clear();
        if !self.tree.visit(zone, &mut |brick| pages.extend_from_slice(&brick.groups)) {
            return false;
        }
        shadows.reset(gaze.eye);
        let mut bundle = Bundle::EMPTY;
        for &page in &*pages {
            let group = &self.groups[page as usize];
            let within = if gaze.may_reach(group.bounds) { group.within(gaze) } else { 0 };
            if within == 0 {
                continue;
            }
            if bundle.bounds.union(group.bounds).size().max_element() > WIDEST_BUNDLE {
                bundle.cast(scene, gaze, shadows, seen);
            }
            let lift = lift(Vec3::splat(group.bounds.magnitude())) + CLEARANCE;
            let open = shadows.unshaded(group.bounds, &group.points, lift, within);
            if bundle.len + open.count_ones() as usize > GROUP {
                bundle.cast(scene, gaze, shadows, seen);
            }
            if open != 0 {
                let texels = bundle.add(group, open, gaze.eye, lift, seen.len());
                seen.push(Seen { page, texels });
            }
        }
        bundle.cast(scene, gaze, shadows, seen);
        seen.retain(|seen| seen.texels != 0);
        true
    }

    /// Whether the sight line to something that was `seen` from `eye` touches a box.
    pub(in crate::fog) fn looks_through(&self, eye: Vec3, seen: &[Seen], bounds: Aabb) -> bool {
        seen.iter().any(|&Seen { page, texels }| {
            let group = &self.groups[page as usize];
            let half = group.bounds.size() / 2.0;
            touches(eye, group.bounds.centre(), Aabb::new(bounds.min - half, bounds.max + half))
                && bits_in(texels).any(|bit| touches(eye, group.site(bit % GROUP).point, bounds))
        })
    }
}

fn touches(from: Vec3, to: Vec3, bounds: Aabb) -> bool {
    let (along, offset) = ((to - from) / 2.0, from.midpoint(to) - bounds.centre());
    let (half, span) = (bounds.size() / 2.0, along.abs());
    let across = |[a, b]: [usize; 2]| half[a] * span[b] + half[b] * span[a];
    offset.abs().cmple(half + span).all()
        && offset.cross(along).abs().cmple([[1, 2], [2, 0], [0, 1]].map(across).into()).all()
}

/// Sight lines to the sites of groups that lie together. They count as seen until they are cast.
struct Bundle {
    ends: [Vec3; GROUP],
    /// For each end, its group's place in the look, and its texel's bit there.
    texels: [(u32, u8); GROUP],
    len: usize,
    bounds: Aabb,
}

impl Bundle {
    const EMPTY: Self =
        Self { ends: [Vec3::ZERO; GROUP], texels: [(0, 0); GROUP], len: 0, bounds: Aabb::EMPTY };

    /// Adds the sides of the `open` sites that are turned to the eye, and gives their texels.
    fn add(&mut self, group: &Group, open: u32, eye: Vec3, lift: f32, entry: usize) -> u64 {
        let (mut texels, mut len) = (0, self.len);
        for lane in bits_in(open.into()) {
            let site = group.site(lane % GROUP);
            let height = site.normal.dot(eye - site.point);
            let bit = lane + GROUP * usize::from(height.is_sign_negative());
            self.ends[len % GROUP] = site.point + site.normal * lift.copysign(height);
            self.texels[len % GROUP] = (entry as u32, bit as u8);
            (texels, len) = (texels | 1 << bit, len + 1);
        }
        (self.len, self.bounds) = (len, self.bounds.union(group.bounds));
        texels
    }

    /// Takes what is hidden out of `seen`, and empties the bundle.
    fn cast(&mut self, scene: &Scene, gaze: &Gaze, shadows: &mut Shadows, seen: &mut [Seen]) {
        let ends = &self.ends[..std::mem::take(&mut self.len)];
        self.bounds = Aabb::EMPTY;
        let hidden = !scene.clear_bundle(gaze.eye, ends, gaze.filter()) & ((1 << ends.len()) - 1);
        for (entry, bit) in bits_in(hidden).map(|index| self.texels[index]) {
            seen[entry as usize].texels &= !(1 << bit);
        }
        if hidden.count_ones() >= WORTH_A_SHADOW
            && let Some(middle) = bits_in(hidden).nth(hidden.count_ones() as usize / 2)
            && let Some(hit) = scene.first_hit(gaze.eye, ends[middle], gaze.filter())
        {
            shadows.learn(hit.point, &hit.triangle);
        }
    }
}

impl Group {
    /// The sites in range and within the cone, but for those turned into a solid.
    fn within(&self, gaze: &Gaze) -> u32 {
        let (reach, [x, y, z]) = (gaze.range * gaze.range, &self.normals);
        let near = mask_of(&self.points, |lane, point| {
            let offset = point - gaze.eye;
            let behind = offset.dot(Vec3::new(x[lane], y[lane], z[lane]));
            (offset.length_squared() <= reach) & (behind <= self.thicknesses[lane])
        }) & (u32::MAX >> (GROUP - self.len));
        if near == 0 || gaze.is_all_round() {
            return near;
        }
        let least = gaze.rim.x * gaze.rim.x.abs();
        near & mask_of(&self.points, |_, point| {
            let ahead = (point - gaze.eye).dot(gaze.forward);
            ahead * ahead.abs() >= least * point.distance_squared(gaze.eye)
        })
    }
}

/// A bit for each point that passes a test, in a form that the compiler turns into SIMD.
#[inline(always)]
pub(super) fn mask_of([x, y, z]: &[[f32; GROUP]; 3], test: impl Fn(usize, Vec3) -> bool) -> u32 {
    const BITS: [u32; GROUP] = {
        let (mut bits, mut lane) = ([0; GROUP], 0);
        while lane < GROUP {
            bits[lane] = 1 << lane;
            lane += 1;
        }
        bits
    };
    let mut mask = 0;
    for lane in 0..GROUP {
        mask |=
            BITS[lane] & u32::from(test(lane, Vec3::new(x[lane], y[lane], z[lane]))).wrapping_neg();
    }
    mask
}
