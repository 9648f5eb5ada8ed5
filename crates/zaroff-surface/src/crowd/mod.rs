//! Many walkers on a surface, each avoiding the others in its own tangent plane.
//!
//! A step first copies what others may notice of each walker into a [`Body`]. Every walker then
//! reads those copies and writes only itself, so threads change nothing.

mod arrival;
mod avoid;
mod census;
mod grid;
mod limits;
mod manners;
mod neighbours;
mod plan;
mod plane;
mod route;
mod step;
mod stored;
#[cfg(test)]
mod tests;
mod turns;
mod walker;

use std::sync::Mutex;

use zaroff_core::{Key, Result, Slots, require};

use self::census::Roll;
use self::grid::Grid;
use self::neighbours::Body;
use self::plan::{Ground, Party};
use self::step::Scratch;
pub use self::step::{Knows, Tick};
pub use self::walker::{Status, Walker};
use crate::path::{Flood, Shaping};
use crate::{Place, Surface};

/// What all walkers of a crowd share.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Settings {
    pub shaping: Shaping,
    /// Metres between two bodies beyond which they take no notice of each other.
    pub range: f32,
    /// How many of the nearest are steered round. None at all is walked into.
    pub neighbours: usize,
    /// Seconds ahead that a collision is avoided.
    pub horizon: f32,
    /// Walkers keep right and give way to whoever has been held up longest.
    pub manners: bool,
    /// A shut door stops a walker until the caller opens it.
    pub waits_at_doors: bool,
    /// The most searches that one step begins for walkers with a new goal.
    pub searches: u64,
}

impl Settings {
    pub const USUAL: Self = Self {
        shaping: Shaping { margin: 0.3, corridor: 1.0, ..Shaping::TAUT },
        range: 3.0,
        neighbours: 8,
        horizon: 2.0,
        manners: true,
        waits_at_doors: false,
        searches: u64::MAX,
    };

    pub fn check(&self) -> Result<()> {
        let Self { shaping, range, neighbours, horizon, searches, .. } = *self;
        require::within("margin", shaping.margin.into(), 0.0..=100.0)?;
        require::within("corridor", shaping.corridor.into(), 0.0..=100.0)?;
        require::within("range", range.into(), 0.1..=1e3)?;
        require::within(
            "the number of neighbours",
            neighbours as f64,
            1.0..=neighbours::MOST_NEIGHBOURS as f64,
        )?;
        require::within("horizon", horizon.into(), 0.1..=100.0)?;
        require::positive("the number of searches in a step", searches as f64)?;
        Ok(())
    }
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Crowd {
    pub settings: Settings,
    /// Their order only decides who searches first.
    walkers: Vec<Walker>,
    /// Where each is in `walkers`.
    indices: Slots<u32>,
    steps: u64,
    parties: u32,
    grounds: Vec<Ground>,
    /// These two are in the order of `walkers`.
    #[serde(skip)]
    bodies: Vec<Body>,
    #[serde(skip)]
    rolls: Vec<Roll>,
    #[serde(skip)]
    grid: Grid,
    #[serde(skip)]
    flood: Flood,
    #[serde(skip)]
    scratches: Vec<Mutex<Scratch>>,
}

impl Clone for Crowd {
    fn clone(&self) -> Self {
        Self {
            walkers: self.walkers.clone(),
            indices: self.indices.clone(),
            steps: self.steps,
            parties: self.parties,
            grounds: self.grounds.clone(),
            ..Self::new(self.settings)
        }
    }
}

impl Crowd {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            walkers: Vec::new(),
            indices: Slots::default(),
            steps: 0,
            parties: 0,
            grounds: Vec::new(),
            bodies: Vec::new(),
            rolls: Vec::new(),
            grid: Grid::default(),
            flood: Flood::default(),
            scratches: Vec::new(),
        }
    }

    /// Adds an idle walker. `ground` is the number of its surface in [`Tick::surfaces`].
    pub fn add(&mut self, surface: &Surface, ground: usize, place: Place, radius: f32) -> Key {
        let key = self.indices.insert(self.walkers.len() as u32);
        self.walkers.push(Walker::new(key, surface, ground, place, radius));
        key
    }

    pub fn remove(&mut self, key: Key) -> Option<Walker> {
        let index = self.indices.remove(key)?;
        let walker = self.walkers.swap_remove(index as usize);
        if let Some(moved) = self.walkers.get(index as usize) {
            *self.indices.get_mut(moved.key())? = index;
        }
        Some(walker)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&Walker> {
        Some(&self.walkers[*self.indices.get(key)? as usize])
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut Walker> {
        Some(&mut self.walkers[*self.indices.get(key)? as usize])
    }

    /// In the order of their keys' slots.
    pub fn iter(&self) -> impl Iterator<Item = &Walker> {
        self.indices.iter().map(|(_, &index)| &self.walkers[index as usize])
    }

    pub fn len(&self) -> usize {
        self.walkers.len()
    }

    pub fn is_empty(&self) -> bool {
        self.walkers.is_empty()
    }

    /// Sends walkers that are all on `surface` to one goal, round which they settle. One search
    /// serves those among them who have the same rules.
    pub fn go_together(
        &mut self,
        surface: &Surface,
        keys: impl Iterator<Item = Key> + Clone,
        goal: Place,
    ) {
        self.parties = self.parties.wrapping_add(1);
        let radii = keys.clone().filter_map(|key| Some(self.get(key)?.radius));
        let party = Party::new(self.parties, radii);
        for key in keys {
            if let Some(walker) = self.get_mut(key) {
                walker.go_with(surface, goal, Some(party));
            }
        }
    }
}
