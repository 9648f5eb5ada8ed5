//! The senses' whole state: hashed, kept in memory or saved.

use serde::{Deserialize, Serialize};
use zaroff_core::{Error, ErrorKind, Mapping, Result};
use zaroff_senses::notice;

use super::Senses;
use crate::stored::{Format, hash_of};

const FORMAT: Format = Format { tag: *b"SENS", name: "saved state of the senses", version: 1 };

/// Observers, targets, light and sounds at one moment, from which they go on bit for bit.
///
/// ```
/// # use zaroff::{Frame, Scene, Senses, SensesSnapshot};
/// # let scene = Scene::empty(Frame::default())?;
/// let mut senses = Senses::new(&scene);
/// senses.add_observer([0.0, 1.7, 0.0])?;
/// let bytes = senses.snapshot().to_bytes();
///
/// let mut later = Senses::new(&scene);
/// later.restore(&SensesSnapshot::from_bytes(&bytes)?)?;
/// assert_eq!(later.hash(), senses.hash());
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SensesSnapshot(pub(crate) SavedSenses);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedSenses {
    senses: notice::Senses,
    mapping: Mapping,
}

impl SensesSnapshot {
    /// With a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.encode(&self.0)
    }

    /// Refuses bytes that are damaged, or of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        FORMAT.decode(bytes).map(Self)
    }
}

impl Senses {
    /// A hash of every observer, target and awareness. Senses that have kept in step have the same
    /// one, on any machine.
    pub fn hash(&self) -> u64 {
        hash_of(&self.inner)
    }

    /// Copies their state.
    pub fn snapshot(&self) -> SensesSnapshot {
        SensesSnapshot(SavedSenses { senses: self.inner.clone(), mapping: self.mapping })
    }

    /// Takes the state of a snapshot, ids included. A refusal changes nothing.
    pub fn restore(&mut self, snapshot: &SensesSnapshot) -> Result<()> {
        let snapshot = &snapshot.0;
        if snapshot.mapping != self.mapping {
            let message = "the snapshot is of the senses of another level";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        } else if !snapshot.senses.are_sound() {
            return Err(FORMAT.damaged("its observers are not sound"));
        }
        self.inner = snapshot.senses.clone();
        Ok(())
    }
}
