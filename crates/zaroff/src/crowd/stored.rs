//! A crowd's whole state: hashed, kept in memory or saved.

use serde::{Deserialize, Serialize};
use zaroff_core::{Error, ErrorKind, Mapping, Result};

use super::{Crowd, MOST_SURFACES};
use crate::Surface;
use crate::stored::{Format, hash_of};
use crate::surface::{KeptOptions, MadeOn};

const FORMAT: Format = Format { tag: *b"CRWD", name: "saved crowd", version: 1 };

/// A crowd at one moment, with its orders and its paths, from which it goes on bit for bit.
///
/// ```
/// # use zaroff::{Crowd, CrowdSnapshot, Level, Serial, Surface};
/// # let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// # let surface = Surface::from_navmesh(&Level::from_triangles(&corners, &[[0, 1, 2]])?)?;
/// let mut crowd = Crowd::default();
/// crowd.add(&surface, [1.0, 0.0, 1.0])?;
/// let bytes = crowd.snapshot(&[&surface])?.to_bytes();
///
/// let mut later = Crowd::default();
/// later.restore(&CrowdSnapshot::from_bytes(&bytes)?, &[&surface])?;
/// assert_eq!(later.hash(), crowd.hash());
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CrowdSnapshot(pub(crate) SavedCrowd);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedCrowd {
    crowd: zaroff_surface::crowd::Crowd,
    /// By the numbers that walkers have for them; nothing where no walker is on one.
    grounds: Vec<Option<Ground>>,
    mapping: Option<Mapping>,
    path_options: Vec<KeptOptions>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Ground {
    /// Which of the surfaces that the caller gave it was.
    position: usize,
    fingerprint: u64,
}

impl CrowdSnapshot {
    /// With a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.encode(&self.0)
    }

    /// Refuses bytes that are damaged, or of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        FORMAT.decode(bytes).map(Self)
    }
}

impl SavedCrowd {
    fn is_sound(&self) -> bool {
        self.crowd.is_sound()
            && self.grounds.len() <= MOST_SURFACES
            && self.path_options.iter().all(KeptOptions::are_sound)
            && self.crowd.iter().all(|walker| {
                self.grounds.get(walker.ground()).is_some_and(Option::is_some)
                    && walker.key().slot() < self.path_options.len()
            })
    }
}

impl Crowd {
    /// A hash of every walker's place, orders and path. Crowds that have kept in step have the same
    /// one, on any machine.
    pub fn hash(&self) -> u64 {
        hash_of(&(&self.inner, &self.path_options))
    }

    /// Copies its state. `surfaces` are all that its walkers are on.
    pub fn snapshot(&self, surfaces: &[&Surface]) -> Result<CrowdSnapshot> {
        let grounds = self.grounds.iter().map(|(made_on, walkers)| {
            if *walkers == 0 {
                return Ok(None);
            }
            let position = surfaces.iter().position(|surface| made_on.is(surface));
            let position =
                position.ok_or_else(|| wrong_surfaces("lack one that walkers are on"))?;
            Ok(Some(Ground { position, fingerprint: surfaces[position].inner.fingerprint() }))
        });
        Ok(CrowdSnapshot(SavedCrowd {
            crowd: self.inner.clone(),
            grounds: grounds.collect::<Result<_>>()?,
            mapping: self.mapping,
            path_options: self.path_options.clone(),
        }))
    }

    /// Takes the state of a snapshot, ids included. `surfaces` stand for those that it was taken with,
    /// in the same order. On one that was made in the same way, it goes on bit for bit. On one that
    /// has changed, walkers find their feet and their paths anew. A refusal changes nothing.
    pub fn restore(&mut self, snapshot: &CrowdSnapshot, surfaces: &[&Surface]) -> Result<()> {
        let snapshot = &snapshot.0;
        if !snapshot.is_sound() {
            return Err(FORMAT.damaged("its walkers are not sound"));
        }
        let mut inner = snapshot.crowd.clone();
        let mut grounds = vec![(MadeOn::default(), 0); snapshot.grounds.len()];
        for (number, ground) in snapshot.grounds.iter().enumerate() {
            let Some(Ground { position, fingerprint }) = *ground else { continue };
            let surface = surfaces.get(position).ok_or_else(|| wrong_surfaces("are too few"))?;
            if Some(surface.mapping) != snapshot.mapping {
                return Err(wrong_surfaces("are of another level"));
            } else if surface.inner.fingerprint() != fingerprint {
                inner.move_to(number, &surface.inner);
            } else if !inner.fits(number, &surface.inner) {
                return Err(FORMAT.damaged("a walker is not on its surface"));
            }
            grounds[number].0.set(surface);
        }
        inner.iter().for_each(|walker| grounds[walker.ground()].1 += 1);
        let (mapping, path_options) = (snapshot.mapping, snapshot.path_options.clone());
        *self = Self { inner, grounds, mapping, path_options };
        Ok(())
    }
}

fn wrong_surfaces(how: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("the surfaces {how}"))
        .with_remedy("give each surface that walkers were added on, always in the same order")
}
