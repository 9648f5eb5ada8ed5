//! A fog's whole state: hashed, kept in memory or saved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zaroff_core::Result;

use super::Fog;
use crate::Scene;
use crate::stored::Format;

const FORMAT: Format = Format { tag: *b"FOGW", name: "saved fog", version: 1 };

/// Units and all that each team has seen at one moment, from which a fog goes on bit for bit.
///
/// ```
/// # use zaroff::{Fog, FogSnapshot, Frame, Scene};
/// # let scene = Scene::empty(Frame::default())?;
/// let fog = Fog::new(&scene)?;
/// let bytes = fog.snapshot(&scene)?.to_bytes();
///
/// let mut later = Fog::new(&scene)?;
/// later.restore(&FogSnapshot::from_bytes(&bytes)?, &scene)?;
/// assert_eq!(later.hash(), fog.hash());
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FogSnapshot(Arc<State>);

#[derive(Debug, Serialize, Deserialize)]
struct State {
    level: u64,
    viewport: [u32; 2],
    fog: zaroff_senses::fog::Fog,
}

impl FogSnapshot {
    /// With a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.encode(&self.0)
    }

    /// Refuses bytes that are damaged, or of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let state: State = FORMAT.decode(bytes)?;
        if state.fog.is_sound() && state.viewport.iter().all(|side| (1..=1024).contains(side)) {
            return Ok(Self(Arc::new(state)));
        }
        Err(FORMAT.damaged("its units and maps do not agree"))
    }
}

impl Fog {
    /// A hash of the units and of all that each team knows. Fogs that have kept in step have the same
    /// one, whatever each was asked or made to show.
    pub fn hash(&self) -> u64 {
        self.inner.hash()
    }

    /// Copies its state, which takes about [`Self::memory`] bytes.
    pub fn snapshot(&self, scene: &Scene) -> Result<FogSnapshot> {
        let (level, fog) = (Format::level_of(scene), self.inner.copy(self.own(scene)?));
        Ok(FogSnapshot(Arc::new(State { level, viewport: self.viewport, fog })))
    }

    /// Takes the state of a snapshot, ids and options included. First put the scene's doors and
    /// instances as they were then.
    pub fn restore(&mut self, snapshot: &FogSnapshot, scene: &Scene) -> Result<()> {
        FORMAT.check_level(snapshot.0.level, scene)?;
        self.inner.resume(&snapshot.0.fog, self.own(scene)?)?;
        self.viewport = snapshot.0.viewport;
        Ok(())
    }
}
