//! The doors that bar a surface.

use zaroff_core::{DoorId, Error, ErrorKind, Result};

use super::{DoorState, Surface};
use crate::Scene;

impl Surface {
    /// The true state of a door, which a query uses unless it believes otherwise.
    pub fn door(&self, door: DoorId) -> Result<DoorState> {
        Ok(self.inner.door(self.door_number(door)?))
    }

    /// The name of a door's node or object, if it is one of this surface's.
    pub fn door_name(&self, door: DoorId) -> Option<&str> {
        let (_, name) = self.doors[self.door_number(door).ok()? as usize].as_ref()?;
        Some(name)
    }

    /// Opens, shuts or locks a door. The next answer shows it.
    pub fn set_door(&mut self, door: DoorId, state: DoorState) -> Result<()> {
        self.inner.set_door(self.door_number(door)?, state);
        Ok(())
    }

    /// Learns which doors a scene has and which of them are at least half open. A locked door stays
    /// locked for as long as it is shut.
    pub fn follow_doors(&mut self, scene: &Scene) {
        let mut next = 0;
        for door in scene.doors() {
            let slot = door.id.0.slot();
            self.doors.resize(self.doors.len().max(slot + 1), None);
            self.doors[next..slot].fill(None);
            next = slot + 1;
            let before = self.doors[slot].take().filter(|known| known.0 == door.id);
            let was_locked = before.is_some() && self.inner.door(slot as u32) == DoorState::Locked;
            self.doors[slot] = before.or_else(|| Some((door.id, door.name.to_owned())));
            let shut = if was_locked { DoorState::Locked } else { DoorState::Shut };
            self.inner
                .set_door(slot as u32, if door.openness >= 0.5 { DoorState::Open } else { shut });
        }
        self.doors.truncate(next);
    }

    pub(crate) fn door_number(&self, door: DoorId) -> Result<u32> {
        let slot = door.0.slot();
        if self.door_id(slot as u32) == Some(door) {
            return Ok(slot as u32);
        }
        Err(Error::new(ErrorKind::NotFound, format!("{door:?} is not a door of this surface"))
            .with_remedy("call Surface::follow_doors after the scene's doors come or go"))
    }

    pub(crate) fn door_id(&self, number: u32) -> Option<DoorId> {
        Some(self.doors.get(number as usize)?.as_ref()?.0)
    }
}
