//! Fog of war on any surface: what teams of units see now, and what they have seen.
//!
//! After "Real-time Synthetic Vision Visibility Testing on Arbitrary Surfaces", whose method is
//! [`Method::Voxels`].

mod cells;
mod changes;
mod display;
#[cfg(feature = "gpu")]
mod gpu;
mod ledger;
mod looking;
mod reading;
mod sightings;
mod stored;
#[cfg(test)]
mod tests;
mod unit;
mod voxels;

use std::collections::{BTreeMap, VecDeque};

use glam::UVec3;
use zaroff_core::{Aabb, Error, ErrorKind, Identity, Jobs, Key, Result, Slots};
use zaroff_scene::Scene;

use crate::bits::bits_in;
use cells::{Cells, FARTHEST_CELL, Zone};
pub use display::{Mirror, SHADER, TEXTURE_WIDTH, Texture, Vertices};
pub use ledger::Knowledge;
use ledger::{Ledger, Moment, Seen};
pub use sightings::{Event, Memory, Sighting};
use unit::Gaze;
pub use unit::Unit;
pub use voxels::MOST_VOXELS;
use voxels::Voxels;

/// Teams are numbered from 0 to one less than this.
pub const TEAMS: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Method {
    Surface { cell: f32 },
    Voxels { bounds: Aabb, counts: UVec3, viewport: [u32; 2], on_gpu: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Settings {
    pub method: Method,
    /// Metres that an eye moves before it looks again.
    pub step: f32,
    /// Seconds in which what is out of sight dims from 1 to `grey`.
    pub fade: f32,
    pub grey: f32,
    /// The most looks for each team in one update.
    pub budget: u64,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
enum Map {
    Surface(Cells),
    Voxels(Voxels),
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct Member {
    unit: Unit,
    gaze: Gaze,
    /// The gaze of its last look, and what that showed.
    looked: Option<Gaze>,
    seen: Vec<Seen>,
    is_due: bool,
    footprint: sightings::Footprint,
    /// The other teams that see it.
    seen_by: u64,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Team {
    ledger: Ledger,
    /// The teams that see what its units see, itself among them.
    audience: u64,
    /// Its units that are due to look, longest waiting first.
    queue: VecDeque<Key>,
}

/// The teams' maps, and the clock that they are kept by.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Teams {
    all: Vec<Team>,
    now: Moment,
}

impl Teams {
    fn get_mut(&mut self, team: u8) -> &mut Team {
        for next in self.all.len()..=team.into() {
            self.all.push(Team { audience: 1 << next, ..Team::default() });
        }
        &mut self.all[usize::from(team)]
    }

    fn ledger(&self, team: u8) -> Option<&Ledger> {
        self.all.get(usize::from(team)).map(|team| &team.ledger)
    }

    /// Swaps a look of one of a team's units for another, in the map of each team in its audience.
    fn exchange(&mut self, team: u8, old: &[Seen], new: &[Seen]) {
        for receiver in bits_in(self.get_mut(team).audience) {
            self.all[receiver].ledger.exchange(old, new, self.now);
        }
    }

    fn summon(&mut self, key: Key, member: &mut Member) {
        if !std::mem::replace(&mut member.is_due, true) {
            self.get_mut(member.unit.team).queue.push_back(key);
        }
    }
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Fog {
    settings: Settings,
    map: Map,
    teams: Teams,
    members: Slots<Member>,
    /// Buildings as each team last saw them.
    memories: BTreeMap<(u8, Key), Memory>,
    /// Units removed since the last update, and the teams that saw them.
    departed: Vec<(Key, u64)>,
    /// Whether anything has happened that could change who sees whom.
    is_stirred: bool,
    /// The scene's, as of the last update.
    #[serde(skip)]
    revision: u64,
    /// Where the scene had changed since then, when the fog was saved.
    unfollowed: Vec<Aabb>,
    /// New after each restore, so that what displays it starts afresh.
    #[serde(skip)]
    identity: Identity,
    #[serde(skip)]
    work: looking::Work,
    #[cfg(feature = "gpu")]
    #[serde(skip)]
    gpu: Option<gpu::Gpu>,
}

impl Fog {
    pub fn new(scene: &Scene, settings: Settings) -> Result<Self> {
        let on_gpu = matches!(settings.method, Method::Voxels { on_gpu: true, .. });
        if on_gpu && !cfg!(feature = "gpu") {
            let error = Error::new(ErrorKind::Unsupported, "this zaroff was built without the GPU");
            return Err(error.with_remedy("build or install it with `--features gpu`"));
        }
        let map = match settings.method {
            Method::Surface { cell } => Map::Surface(Cells::new(scene, cell)),
            Method::Voxels { bounds, counts, viewport, .. } => {
                Map::Voxels(Voxels::new(bounds, counts, viewport))
            }
        };
        Ok(Self {
            settings,
            map,
            teams: Teams::default(),
            members: Slots::default(),
            memories: BTreeMap::new(),
            departed: Vec::new(),
            is_stirred: false,
            revision: scene.revision(),
            unfollowed: Vec::new(),
            identity: Identity::default(),
            work: looking::Work::default(),
            #[cfg(feature = "gpu")]
            gpu: on_gpu.then(|| gpu::Gpu::new(scene)).transpose()?,
        })
    }

    pub fn add(&mut self, unit: Unit) -> Result<Key> {
        self.check(&unit)?;
        let key = self.members.insert(Member {
            unit,
            gaze: Gaze::of(&unit),
            looked: None,
            seen: Vec::new(),
            is_due: false,
            footprint: sightings::Footprint::default(),
            seen_by: 0,
        });
        self.teams.summon(key, self.members.get_mut(key).ok_or_else(no_unit)?);
        self.is_stirred = true;
        Ok(key)
    }

    pub fn unit(&self, key: Key) -> Result<&Unit> {
        Ok(&self.members.get(key).ok_or_else(no_unit)?.unit)
    }

    pub fn set(&mut self, key: Key, unit: Unit) -> Result<()> {
        let old = *self.unit(key)?;
        if unit == old {
            return Ok(());
        }
        self.check(&unit)?;
        if unit.team != old.team {
            self.dismiss(key)?;
        }
        let member = self.members.get_mut(key).ok_or_else(no_unit)?;
        (member.unit, member.gaze) = (unit, Gaze::of(&unit));
        // Its old team saw it until now, and is to be told if it no longer does.
        member.seen_by |= u64::from(unit.team != old.team) << old.team;
        member.footprint.is_current = false;
        if !member.looked.is_some_and(|looked| looked.stands_for(&member.gaze, self.settings.step))
        {
            self.teams.summon(key, member);
        }
        self.is_stirred = true;
        Ok(())
    }

    pub fn remove(&mut self, key: Key) -> Result<()> {
        self.dismiss(key)?;
        self.departed.extend(self.members.remove(key).map(|member| (key, member.seen_by)));
        self.is_stirred = true;
        Ok(())
    }

    /// Takes a unit's sight from its team.
    fn dismiss(&mut self, key: Key) -> Result<()> {
        let member = self.members.get_mut(key).ok_or_else(no_unit)?;
        self.teams.exchange(member.unit.team, &member.seen, &[]);
        member.seen.clear();
        member.looked = None;
        if std::mem::take(&mut member.is_due) {
            self.teams.get_mut(member.unit.team).queue.retain(|&waiting| waiting != key);
        }
        Ok(())
    }

    fn check(&self, unit: &Unit) -> Result<()> {
        match self.settings.method {
            Method::Surface { cell } if unit.feet.abs().max_element() > cell * FARTHEST_CELL => {
                let message = format!("a unit is over {FARTHEST_CELL} fog cells from the level");
                Err(Error::new(ErrorKind::TooLarge, message).with_remedy("use larger cells"))
            }
            _ => Ok(()),
        }
    }

    /// Lets the `receiver` see what the `giver`'s units see from now on, or stops that.
    pub fn share(&mut self, giver: u8, receiver: u8, is_shared: bool) {
        self.teams.get_mut(receiver);
        let audience = &mut self.teams.get_mut(giver).audience;
        if giver == receiver || (*audience >> receiver & 1 != 0) == is_shared {
            return;
        }
        *audience ^= 1 << receiver;
        let now = self.teams.now;
        let ledger = &mut self.teams.get_mut(receiver).ledger;
        for (_, member) in self.members.iter().filter(|(_, member)| member.unit.team == giver) {
            let seen = &member.seen[..];
            let (old, new) = if is_shared { (&[][..], seen) } else { (seen, &[][..]) };
            ledger.exchange(old, new, now);
        }
        self.is_stirred = true;
    }

    /// Makes the cells in a box now, which would otherwise be made as units come near them.
    pub fn prepare(&mut self, scene: &Scene, bounds: Aabb, jobs: &dyn Jobs) -> Result<()> {
        self.follow(scene)?;
        self.map.build(scene, [Zone::of_box(bounds)].into_iter(), jobs, &mut self.teams)
    }

    /// Lets `seconds` pass, has the units look that are due, and says how many did.
    pub fn update(
        &mut self,
        scene: &Scene,
        seconds: f64,
        jobs: &dyn Jobs,
        mut report: impl FnMut(Event),
    ) -> Result<usize> {
        // What goes out of sight in here was last seen at the time before.
        self.follow(scene)?;
        let looks = self.look(scene, jobs)?;
        if std::mem::take(&mut self.is_stirred) || looks > 0 {
            self.watch(scene, &mut report).inspect_err(|_| self.is_stirred = true)?;
        }
        self.teams.now = Moment { update: self.teams.now.update + 1, time: self.time() + seconds };
        Ok(looks)
    }

    pub fn set_budget(&mut self, budget: u64) {
        self.settings.budget = budget;
    }

    pub fn time(&self) -> f64 {
        self.teams.now.time
    }

    /// How many units are due to look.
    pub fn waiting(&self) -> usize {
        self.teams.all.iter().map(|team| team.queue.len()).sum()
    }

    pub fn memory(&self) -> usize {
        let maps: usize = self.teams.all.iter().map(|team| team.ledger.memory()).sum();
        let looks = self.members.iter().map(|(_, m)| size_of_val(m) + size_of_val(&m.seen[..]));
        let cells = if let Map::Surface(cells) = &self.map { cells.memory() } else { 0 };
        maps + looks.sum::<usize>() + cells
    }
}

impl Map {
    /// Makes the cells in some zones, and carries over what the teams remember of them.
    fn build(
        &mut self,
        scene: &Scene,
        zones: impl Iterator<Item = Zone>,
        jobs: &dyn Jobs,
        Teams { all, now }: &mut Teams,
    ) -> Result<()> {
        let Self::Surface(cells) = self else { return Ok(()) };
        cells.build(scene, zones, jobs, &mut |pages, moves| {
            all.iter_mut().for_each(|team| team.ledger.reassign(pages, moves, *now));
        })
    }
}

#[cold]
fn no_unit() -> Error {
    Error::new(ErrorKind::NotFound, "the unit has been removed, or belongs to another fog")
}
