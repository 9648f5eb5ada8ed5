//! What a triangle is part of.

use zaroff_core::DoorId;
use zaroff_scene::Source;

use super::Scene;

impl Scene {
    pub(crate) fn object_of(&self, source: Source) -> &str {
        self.inner.names(source).find(|name| !name.is_empty()).unwrap_or("")
    }

    pub(crate) fn door_of(&self, source: Source) -> Option<DoorId> {
        self.inner.door_at(self.inner.door_of(source)?).map(|(id, _)| id)
    }
}
