//! Maps that are kept, and spaces that are told of.

use std::borrow::Cow;
use std::collections::BTreeMap;

use zaroff_core::{DoorId, Error, ErrorKind, Mapping, Result, hash_of};

use super::space::unknown;
use super::{CognitiveMap, SpaceId, State};
use crate::Scene;
use crate::stored::Format;

const FORMAT: Format = Format { tag: *b"CMAP", name: "cognitive map", version: 1 };

/// All that one character can tell another of a space: its floor, walls, doors, name and notes.
#[derive(Clone, Debug)]
pub struct SpaceAccount {
    inner: zaroff_map::Account,
    doors: BTreeMap<u32, DoorId>,
    mapping: Mapping,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Stored<'a> {
    /// Tells one frame from another.
    frame: u64,
    state: Cow<'a, State>,
}

impl Stored<'_> {
    pub(super) fn in_frame_of(self, scene: &Scene) -> Result<CognitiveMap> {
        if self.frame != frame_hash(&scene.mapping) {
            let message = "the map was made in other units, axes or origin than the scene's";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        Ok(CognitiveMap::of(self.state.into_owned(), scene.mapping))
    }
}

fn frame_hash(mapping: &Mapping) -> u64 {
    let corners = [glam::Vec3::ZERO, glam::Vec3::X, glam::Vec3::Y, glam::Vec3::Z];
    hash_of(&corners.map(|corner| mapping.place_out(corner)))
}

impl CognitiveMap {
    /// An account of a space, for another map to [`hear`](Self::hear).
    pub fn tell(&self, space: SpaceId) -> Result<SpaceAccount> {
        let inner = self.state.map.tell(space.0).ok_or_else(|| unknown(space))?;
        Ok(SpaceAccount { inner, doors: self.state.doors.clone(), mapping: self.mapping })
    }

    /// Merges an account into this map, and returns this map's own id for the space. What it has seen
    /// for itself is kept. The rest is hearsay until it is seen. Of two sights of a door the later
    /// counts, so both maps' looks should be timed by one clock.
    pub fn hear(&mut self, account: &SpaceAccount) -> Result<Option<SpaceId>> {
        self.check_frame(account.mapping, "the account")?;
        let space = self.state.map.hear(&account.inner);
        for door in self.state.map.doors() {
            self.state.doors.extend(account.doors.get(&door.index).map(|&id| (door.index, id)));
        }
        Ok(space.map(SpaceId))
    }

    /// The map and its plans, from which [`from_bytes`](Self::from_bytes) goes on bit for bit.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.encode(&self.stored())
    }

    /// Reads a map that was made in the units and axes of this scene. The level may have changed.
    pub fn from_bytes(bytes: &[u8], scene: &Scene) -> Result<Self> {
        FORMAT.decode::<Stored>(bytes)?.in_frame_of(scene)
    }

    /// A hash of all that it knows and plans.
    pub fn hash(&self) -> u64 {
        hash_of(&self.state)
    }

    pub(super) fn stored(&self) -> Stored<'_> {
        Stored { frame: frame_hash(&self.mapping), state: Cow::Borrowed(&self.state) }
    }
}
