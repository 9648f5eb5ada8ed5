//! The paper's method: a box cut into voxels, each lit when a viewport shows a point in it.

use glam::{UVec3, Vec3};
use zaroff_core::Aabb;
use zaroff_scene::{DepthImage, Scene};

use super::ledger::{PAGE, Seen};
use super::unit::Gaze;

/// The most voxels in one fog.
pub const MOST_VOXELS: f64 = 16_777_216.0;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Voxels {
    pub corner: Vec3,
    pub per_metre: Vec3,
    pub counts: UVec3,
    pub viewport: [u32; 2],
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    image: DepthImage,
    /// A bit for each voxel, all clear between looks.
    lit: Vec<u64>,
}

impl Voxels {
    pub fn new(bounds: Aabb, counts: UVec3, viewport: [u32; 2]) -> Self {
        // Uneven margins keep floors at round heights off the planes between voxels, where rounding
        // would deal their points out to both sides. A flat level gets a metre of depth.
        let margin = (bounds.size() * 0.002).max(1.0 - bounds.size()).max(Vec3::splat(0.02));
        let per_metre = counts.as_vec3() / (bounds.size() + margin);
        Self { corner: bounds.min - margin * 0.29, per_metre, counts, viewport }
    }

    pub fn pages(&self) -> usize {
        (self.counts.element_product() as usize).div_ceil(PAGE)
    }

    pub fn size(&self) -> Vec3 {
        1.0 / self.per_metre
    }

    /// Voxels are numbered along x, then y, then z.
    #[inline]
    pub fn texel(&self, place: Vec3) -> Option<u32> {
        let at = (place - self.corner) * self.per_metre;
        (at.cmpge(Vec3::ZERO) & at.cmplt(self.counts.as_vec3())).all().then(|| {
            let at = at.as_uvec3();
            at.x + self.counts.x * (at.y + self.counts.y * at.z)
        })
    }

    pub fn look(&self, scene: &Scene, gaze: &Gaze, scratch: &mut Scratch, seen: &mut Vec<Seen>) {
        let Scratch { image, lit } = scratch;
        lit.resize(self.pages(), 0);
        let limit = gaze.pixel_limit();
        for view in gaze.views(self.viewport) {
            scene.render(&view, gaze.filter(), image);
            let points = image.pixels().flatten().map(|pixel| pixel.point());
            let counted = points.filter(|&point| limit.is_none() || gaze.faces(point - gaze.eye));
            counted.filter_map(|point| self.texel(point)).for_each(|texel| {
                let page = texel / PAGE as u32;
                if lit[page as usize] == 0 {
                    seen.push(Seen { page, texels: 0 });
                }
                lit[page as usize] |= 1 << (texel as usize % PAGE);
            });
        }
        for Seen { page, texels } in seen {
            *texels = std::mem::take(&mut lit[*page as usize]);
        }
    }
}
