//! Where a segment is blocked.

use std::fmt;

use glam::Vec3;
use zaroff_core::{Blocks, DoorId, InstanceId};

use super::Scene;

/// Where a segment is blocked, and by what.
#[derive(Clone, Copy)]
pub struct Hit<'scene> {
    scene: &'scene Scene,
    inner: zaroff_scene::Hit,
    from: Vec3,
}

impl<'scene> Hit<'scene> {
    #[inline]
    pub(crate) fn new(scene: &'scene Scene, inner: zaroff_scene::Hit, from: Vec3) -> Self {
        Self { scene, inner, from }
    }

    /// The place.
    pub fn point(&self) -> [f64; 3] {
        self.scene.mapping.place_out(self.inner.point)
    }

    /// Metres from the segment's start.
    pub fn distance(&self) -> f64 {
        self.inner.point.distance(self.from).into()
    }

    /// The unit normal of the side that was hit.
    pub fn normal(&self) -> [f64; 3] {
        let normal = self.inner.triangle.normal();
        let behind = normal.dot(self.from - self.inner.point) < 0.0;
        self.scene.mapping.direction_out(if behind { -normal } else { normal })
    }

    /// The triangle's number in the level that the scene, or the instance's model, was built from.
    pub fn triangle(&self) -> u64 {
        self.inner.triangle.source.triangle.into()
    }

    /// The name of the node or object; empty if it has none.
    pub fn object(&self) -> &'scene str {
        self.scene.object_of(self.inner.triangle.source)
    }

    /// The name of the material; empty if it has none.
    pub fn material(&self) -> &'scene str {
        &self.scene.inner.material(self.inner.triangle.source).name
    }

    /// All that the material stops.
    pub fn blocks(&self) -> Blocks {
        self.scene.inner.material(self.inner.triangle.source).blocks
    }

    /// The instance that was hit, if it was not the level itself.
    pub fn instance(&self) -> Option<InstanceId> {
        self.scene.inner.instance(self.inner.triangle.source)
    }

    /// The door that was hit, if it was one.
    pub fn door(&self) -> Option<DoorId> {
        self.scene.door_of(self.inner.triangle.source)
    }
}

impl fmt::Debug for Hit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hit").field("point", &self.point()).field("object", &self.object()).finish()
    }
}
