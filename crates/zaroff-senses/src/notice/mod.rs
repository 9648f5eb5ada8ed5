//! Many observers, and what each notices of many targets and sounds.
//!
//! Nothing that an observer has not perceived changes what it perceives, or when, so long as its
//! budget lasts.

mod conditions;
mod contact;
mod curve;
mod listen;
mod observer;
mod perception;
mod strips;
mod target;
#[cfg(test)]
mod tests;
mod watcher;

use std::sync::{Mutex, PoisonError};

use glam::Vec3;
use zaroff_core::math::is_within_reach;
use zaroff_core::{Jobs, Slots, define_id, for_each_chunk, holds_nan};
use zaroff_scene::Scene;

use crate::hearing::{Acoustics, Arrival, ratio};
pub use conditions::{Conditions, Haze, Lamp};
pub use contact::{Contact, Notice, Sighting, Stage};
pub use curve::Curve;
use listen::{Carried, Din};
pub use observer::Observer;
pub use perception::Perception;
use target::Lineup;
pub use target::Target;
pub use watcher::Watcher;
use watcher::{Step, Workshop};

/// Metres above the feet at which a footstep sounds, so that the floor does not muffle it.
const FOOTFALL: f32 = 0.2;
/// Observers that a thread takes at once.
const CHUNK: usize = 32;

define_id! {
    /// Names an observer. Once that is removed, the id names nothing ever again.
    ObserverId
}

define_id! {
    /// Names a target. Once that is removed, the id names nothing ever again.
    TargetId
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Event {
    pub time: f64,
    pub target: TargetId,
    pub notice: Notice,
    /// Keeps one target's events at one time in the order that they happened.
    order: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sound {
    pub at: Vec3,
    /// Decibels at 1 m.
    pub loudness: f32,
    pub tag: u64,
    pub source: Option<TargetId>,
    pub is_footstep: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Heard {
    pub time: f64,
    /// Decibels.
    pub level: f32,
    pub arrival: Arrival,
    pub tag: u64,
    pub source: Option<TargetId>,
    pub is_footstep: bool,
}

/// It has braces since CBOR cannot tell `Some(())` from `None`.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Seat {}

/// Scratch space for each thread, which a clone starts afresh.
#[derive(Debug, Default)]
struct Workshops(Vec<Mutex<Workshop>>);

impl Clone for Workshops {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Senses {
    pub targets: Slots<Target>,
    pub conditions: Conditions,
    pub acoustics: Acoustics,
    /// From metres a second to the decibels of a footstep at 1 m.
    pub footsteps: Curve,
    observers: Slots<Seat>,
    /// By the slot of an observer's id.
    watchers: Vec<Option<Watcher>>,
    /// What the next step will carry.
    sounds: Vec<Carried>,
    #[serde(skip)]
    lineup: Lineup,
    #[serde(skip)]
    din: Din,
    #[serde(skip)]
    workshops: Workshops,
    time: f64,
}

impl Default for Senses {
    fn default() -> Self {
        Self {
            targets: Slots::default(),
            conditions: Conditions::default(),
            acoustics: Acoustics::default(),
            footsteps: Curve::new([[0.5, 38.0], [1.4, 46.0], [5.0, 60.0]]),
            observers: Slots::default(),
            watchers: Vec::new(),
            sounds: Vec::new(),
            lineup: Lineup::default(),
            din: Din::default(),
            workshops: Workshops::default(),
            time: 0.0,
        }
    }
}

impl Senses {
    /// The seconds of all steps so far.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Whether senses that were read from a file can be stepped.
    pub fn are_sound(&self) -> bool {
        let slots = 0..self.observers.slot_count();
        let observers = slots.map(|slot| self.observers.at_slot(slot).is_some());
        observers.eq(self.watchers.iter().map(Option::is_some))
            && self.watchers.iter().flatten().all(Watcher::is_sound)
            && self.targets.iter().all(|(_, target)| target.pose.is_sound())
            && self.sounds.iter().all(|carried| is_within_reach(carried.sound.at))
            && self.conditions.are_sound()
            && self.acoustics.is_sound()
            && self.footsteps.is_sound()
            && (0.0..1e15).contains(&self.time)
            && !holds_nan(self)
    }

    pub fn add_target(&mut self, target: Target) -> TargetId {
        TargetId(self.targets.insert(target))
    }

    pub fn add_observer(&mut self, observer: Observer) -> ObserverId {
        let key = self.observers.insert(Seat {});
        self.watchers.resize_with(self.observers.slot_count(), || None);
        self.watchers[key.slot()] = Some(Watcher::new(observer, key.slot()));
        ObserverId(key)
    }

    pub fn remove_observer(&mut self, id: ObserverId) -> Option<Watcher> {
        self.observers.remove(id.0).and_then(|_| self.watchers[id.0.slot()].take())
    }

    #[inline]
    pub fn watcher(&self, id: ObserverId) -> Option<&Watcher> {
        self.observers.get(id.0).and_then(|_| self.watchers[id.0.slot()].as_ref())
    }

    #[inline]
    pub fn watcher_mut(&mut self, id: ObserverId) -> Option<&mut Watcher> {
        self.observers.get(id.0).and_then(|_| self.watchers[id.0.slot()].as_mut())
    }

    pub fn watchers(&self) -> impl Iterator<Item = (ObserverId, &Watcher)> {
        let ids = self.observers.iter().map(|(key, _)| ObserverId(key));
        ids.zip(self.watchers.iter().flatten())
    }

    /// Tells an observer where a target is now, and raises its awareness to at least `level`.
    pub fn alert(&mut self, observer: ObserverId, target: TargetId, level: f32) -> Option<()> {
        self.observers.get(observer.0)?;
        let watcher = self.watchers[observer.0.slot()].as_mut()?;
        watcher.alert(target, self.targets.get(target.0)?, level, self.time);
        Some(())
    }

    /// Makes a sound, which is heard in the next step.
    pub fn emit(&mut self, sound: Sound) {
        let source = sound.source.and_then(|source| self.targets.get(source.0));
        let groups = source.map_or(u32::MAX, |target| target.groups);
        self.sounds.push(Carried { sound, groups, reach: 0.0, step_before: None });
    }

    /// A step of no time, in which nothing happens.
    pub fn pause(&mut self) {
        self.watchers.iter_mut().flatten().for_each(Watcher::drop_news);
    }

    /// Lets `seconds`, which is above zero, pass with everything where it now is.
    pub fn step(&mut self, scene: &Scene, seconds: f64, jobs: &dyn Jobs) {
        for (key, target) in self.targets.iter_mut() {
            if let Some(loudness) = target.follow(seconds as f32, &self.footsteps) {
                let (at, source) =
                    (target.pose.feet + target.pose.up * FOOTFALL, Some(TargetId(key)));
                let sound = Sound { at, loudness, tag: 0, source, is_footstep: true };
                let step_before = Some(std::mem::replace(&mut target.last_footstep, self.time));
                self.sounds.push(Carried { sound, groups: target.groups, reach: 0.0, step_before });
            }
        }
        for carried in &mut self.sounds {
            carried.reach = ratio(carried.sound.loudness - self.acoustics.background);
        }
        self.din.refill(&self.sounds);
        self.lineup.refill(&self.targets);
        let workshops = &mut self.workshops.0;
        workshops.resize_with(workshops.len().max(jobs.workers()), Mutex::default);
        let step = Step {
            scene,
            targets: &self.targets,
            lineup: &self.lineup,
            conditions: &self.conditions,
            acoustics: &self.acoustics,
            din: &self.din,
            start: self.time,
            end: self.time + seconds,
        };
        for_each_chunk(jobs, &mut self.watchers, CHUNK, |worker, _, watchers| {
            let mut workshop = workshops[worker].lock().unwrap_or_else(PoisonError::into_inner);
            watchers.iter_mut().flatten().for_each(|watcher| watcher.step(&step, &mut workshop));
        });
        self.time = step.end;
        self.sounds.clear();
    }
}
