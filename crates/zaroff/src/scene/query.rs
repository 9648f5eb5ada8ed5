//! Segments, bundles and capsules against a scene.

use std::fmt;

use glam::Vec3;
use zaroff_core::{Channel, InstanceId, Point, Result, require};
use zaroff_scene::{BUNDLE, Filter};

use super::batch::{check_room, spread};
use super::{Hit, Scene};

/// Questions about what stops one [`Channel`], from [`Scene::query`]. None of them allocates, but
/// for a [`Tracker`](super::Tracker) whose list grows.
#[derive(Clone, Copy)]
pub struct Query<'scene, 'ids> {
    pub(super) scene: &'scene Scene,
    pub(super) filter: Filter<'ids>,
}

impl<'scene> Query<'scene, '_> {
    #[inline]
    pub(super) fn new(scene: &'scene Scene, channel: Channel) -> Self {
        Self { scene, filter: channel.into() }
    }

    /// Passes through these instances and their doors, such as the vehicle that one sits in.
    #[must_use]
    pub fn ignoring<'ids>(self, instances: &'ids [InstanceId]) -> Query<'scene, 'ids> {
        Query { scene: self.scene, filter: self.filter.ignoring(instances) }
    }

    #[inline]
    fn segment(&self, from: impl Point, to: impl Point) -> Result<(Vec3, Vec3)> {
        Ok((self.scene.mapping.place_in("from", from)?, self.scene.mapping.place_in("to", to)?))
    }

    /// Whether nothing blocks the segment. Triangles block from both sides, and a surface within
    /// 1 mm of either end does not block.
    #[inline]
    pub fn is_clear(&self, from: impl Point, to: impl Point) -> Result<bool> {
        let (from, to) = self.segment(from, to)?;
        Ok(self.scene.inner.clear(from, to, self.filter))
    }

    /// What blocks the segment nearest to `from`; `None` just where it [is clear](Self::is_clear).
    #[inline]
    pub fn first_hit(&self, from: impl Point, to: impl Point) -> Result<Option<Hit<'scene>>> {
        let (from, to) = self.segment(from, to)?;
        let hit = self.scene.inner.first_hit(from, to, self.filter);
        Ok(hit.map(|hit| Hit::new(self.scene, hit, from)))
    }

    /// Sets each of `clear` to whether the segment from `eye` to that one of `ends`
    /// [is clear](Self::is_clear). This is several times faster than asking for each, where
    /// neighbours in `ends` lie within a few metres, as the parts of one body do.
    #[inline]
    pub fn bundle(&self, eye: impl Point, ends: &[impl Point], clear: &mut [bool]) -> Result<()> {
        check_room("ends", ends.len(), clear)?;
        let eye = self.scene.mapping.place_in("eye", eye)?;
        let mut inner = [Vec3::ZERO; BUNDLE];
        for (ends, clear) in ends.chunks(inner.len()).zip(clear.chunks_mut(inner.len())) {
            let inner = &mut inner[..ends.len()];
            self.scene.mapping.places_in("an end", ends, inner)?;
            spread(self.scene.inner.clear_bundle(eye, inner, self.filter) as u32, clear);
        }
        Ok(())
    }

    /// Whether no triangle comes within `radius` metres of the segment from `a` to `b`. A capsule
    /// wholly inside a large solid meets no triangle, and so fits.
    pub fn capsule_fits(&self, a: impl Point, b: impl Point, radius: f64) -> Result<bool> {
        let (a, b) = (self.scene.mapping.place_in("a", a)?, self.scene.mapping.place_in("b", b)?);
        let radius = require::within("radius", radius, 0.0..=1e9)? as f32;
        Ok(self.scene.inner.capsule_fits(a, b, radius, self.filter))
    }
}

impl fmt::Debug for Query<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.filter.fmt(f)
    }
}
