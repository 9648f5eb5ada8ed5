//! Light and smoke.

use glam::Vec3;
use zaroff_core::math::is_within_reach;
use zaroff_core::{Channel, Slots};
use zaroff_scene::Scene;

use crate::sight::Eye;

/// Metres from which the sun shines.
const SUN_DISTANCE: f32 = 5000.0;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Lamp {
    /// Where it is, its cone, and the finite range at which it has faded to nothing.
    pub beam: Eye,
    pub brightness: f32,
}

/// A ball of smoke or leaves.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Haze {
    pub centre: Vec3,
    pub radius: f32,
    /// Contrast falls by `exp(-density)` in each metre.
    pub density: f32,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Conditions {
    /// The light that reaches everywhere, from 0 to 1.
    pub ambient: f32,
    /// The unit vector toward it, and its brightness.
    pub sun: Option<(Vec3, f32)>,
    pub lamps: Slots<Lamp>,
    pub hazes: Slots<Haze>,
    /// The density of the haze that is everywhere.
    pub mist: f32,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            ambient: 1.0,
            sun: None,
            lamps: Slots::default(),
            hazes: Slots::default(),
            mist: 0.0,
        }
    }
}

impl Conditions {
    pub(super) fn are_sound(&self) -> bool {
        self.sun.is_none_or(|(toward, _)| is_within_reach(toward))
            && self.lamps.iter().all(|(_, lamp)| lamp.beam.is_sound())
    }

    /// The light at a point, from 0 to 1. Each shadow ray is added to `rays`.
    pub fn light_at(&self, scene: &Scene, point: Vec3, rays: &mut u32) -> f32 {
        let sun = self.sun.map(|(toward, brightness)| (point + toward * SUN_DISTANCE, brightness));
        let lamps = self.lamps.iter().filter_map(|(_, Lamp { beam, brightness })| {
            let fade = 1.0 - beam.at.distance_squared(point) / (beam.range * beam.range);
            (fade > 0.0 && beam.covers(point)).then_some((beam.at, brightness * fade * fade))
        });
        let (mut light, mut sources) = (self.ambient, sun.into_iter().chain(lamps));
        while light < 1.0
            && let Some((source, brightness)) = sources.next()
        {
            *rays += 1;
            light += if scene.clear(point, source, Channel::Sight) { brightness } else { 0.0 };
        }
        light.min(1.0)
    }

    /// The share of contrast that is left after the haze along a segment.
    pub fn clarity(&self, from: Vec3, to: Vec3) -> f32 {
        if self.mist == 0.0 && self.hazes.is_empty() {
            return 1.0;
        }
        let (direction, length) = (to - from).normalize_and_length();
        let depths = self.hazes.iter().map(|(_, haze)| {
            let offset = haze.centre - from;
            let miss = offset.cross(direction).length_squared();
            let (along, half) =
                (offset.dot(direction), (haze.radius * haze.radius - miss).max(0.0).sqrt());
            haze.density * ((along + half).min(length) - (along - half).max(0.0)).max(0.0)
        });
        libm::expf(-(self.mist * length + depths.sum::<f32>()))
    }
}
