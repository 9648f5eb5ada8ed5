//! The files of `--save` and `--resume`. Hide and seek's is the library's own, and the other games
//! share a format.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zaroff::{DoorId, Error, Scene, Snapshot, StoredFormat};

use super::{scout, squad};
use crate::Result;
use crate::output::write_file;

const FORMAT: StoredFormat = StoredFormat { tag: *b"GAME", name: "save", version: 1 };
/// Over three years, which leaves the clock as long again.
const MOST_TICKS: u32 = u32::MAX / 2;

/// A save that has been read.
#[derive(Debug)]
pub struct Save {
    pub path: PathBuf,
    pub seed: u64,
    pub state: State,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    #[serde(skip)]
    HideAndSeek(Box<Snapshot>),
    Scout(scout::Saved),
    Pilot {
        sortie: ByteBuf,
    },
    Squad(squad::Saved),
}

#[derive(Serialize, Deserialize)]
struct File {
    seed: u64,
    game: State,
}

impl Save {
    pub fn load(path: &Path) -> Result<Self> {
        let File { seed, game: state } = FORMAT.read(path, |bytes| {
            if FORMAT.claims(bytes) {
                return FORMAT.decode(bytes);
            }
            let snapshot = Snapshot::from_bytes(bytes)?;
            Ok(File { seed: snapshot.seed(), game: State::HideAndSeek(snapshot.into()) })
        })?;
        Ok(Self { path: path.into(), seed, state })
    }
}

impl State {
    pub fn write(self, path: &Path, seed: u64) -> Result<()> {
        match self {
            Self::HideAndSeek(snapshot) => write_file(path, &snapshot.to_bytes()),
            game => write_file(path, &FORMAT.encode(&File { seed, game })),
        }
    }
}

/// When and where a game on foot was saved.
#[derive(Debug, Serialize, Deserialize)]
pub struct Moment {
    /// The level's fingerprint.
    level: u64,
    pub tick: u32,
    /// How far open each is.
    doors: Vec<(DoorId, f64)>,
}

impl Moment {
    pub fn of(scene: &Scene, tick: u32) -> Self {
        let doors = scene.doors().map(|door| (door.id, door.openness)).collect();
        Self { level: StoredFormat::level_of(scene), tick, doors }
    }

    /// Refuses another level, before any time goes on its ground.
    pub fn check(&self, scene: &Scene) -> zaroff::Result<()> {
        FORMAT.check_level(self.level, scene)?;
        let is_sound = scene.doors().map(|door| door.id).eq(self.doors.iter().map(|door| door.0))
            && self.doors.iter().all(|(_, openness)| (0.0..=1.0).contains(openness))
            && self.tick <= MOST_TICKS;
        if is_sound { Ok(()) } else { Err(damaged("its clock or its doors are not sound")) }
    }

    pub fn set_doors(&self, scene: &mut Scene) -> zaroff::Result<()> {
        self.doors.iter().try_for_each(|&(door, openness)| scene.set_door(door, openness))
    }
}

/// Whether the library takes these numbers for a place in the scene.
pub fn is_place(scene: &Scene, place: [f64; 3]) -> bool {
    scene.is_clear(place, place).is_ok()
}

pub fn damaged(what: &str) -> Error {
    FORMAT.damaged(what)
}
