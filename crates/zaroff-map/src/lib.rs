//! Internal to `zaroff`: cognitive maps, learnt by looking.
//!
//! Each look is read into a [`Sketch`], which is added to a sparse grid of what has been seen. Spots
//! to walk on, and spaces with their exits, follow from the grid, and are redone where it changes.

mod correct;
mod doors;
mod edges;
mod explorer;
mod grid;
mod hearsay;
mod learn;
mod mask;
mod polyline;
mod prior;
mod shapes;
mod sketch;
mod spaces;
mod spots;
mod tactics;
#[cfg(test)]
mod tests;
mod walk;
mod ways;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use doors::Door;
pub use explorer::Explorer;
pub use hearsay::{Account, Note};
pub use sketch::{Segment, Sketch, SketchExit, view};
pub use spaces::{Crossing, Exit, Outline, Space, SpaceId};
pub use spots::Spot;
pub use tactics::{Clearing, Flank};
pub use walk::{Move, Progress, Walk};
pub use ways::{Way, Wayfinder};

/// All that one character knows of the ground.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Map {
    grid: grid::Grid,
    spaces: spaces::Spaces,
    doors: Vec<Door>,
    /// The key of each tile with the index of each door that is near it.
    door_tiles: std::collections::BTreeSet<(i64, u32)>,
    notes: Vec<Note>,
    /// The direction of the last look, and how many there have been.
    heading: Vec2,
    looks: u32,
    /// Where the feet last were.
    feet: Option<glam::Vec3>,
    /// Blocks that wait to be refreshed. There are none between calls.
    #[serde(skip)]
    touched: Vec<grid::BlockId>,
}

/// Fields that most maps never use are left out of those maps' files.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Serialize for Map {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut map = Self::deserialize(deserializer)?;
        if !map.spaces.restore(&map.grid) {
            return Err(serde::de::Error::custom("a map's spaces do not fit its ground"));
        } else if !map.has_sound_numbers() {
            return Err(serde::de::Error::custom("a map's doors or numbers are not sound"));
        }
        Ok(map)
    }
}

impl Map {
    /// Whether nothing that was read from a file is NaN, and its doors can be found and placed.
    fn has_sound_numbers(&self) -> bool {
        self.doors.is_sorted_by(|a, b| a.index < b.index)
            && self.doors.iter().all(|door| door.span[0].distance(door.span[1]).is_finite())
            && !zaroff_core::holds_nan(self)
    }
}
