//! A body for a map.

use std::ops::RangeInclusive;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use zaroff_core::math::{angle_between, rotation};
use zaroff_core::{Error, ErrorKind, Mapping, Point, Result, hash_of, require};
use zaroff_map::Move;
use zaroff_surface::{DoorState, Place, PolygonId};

use super::stored::Stored;
use super::{CognitiveMap, Crossing};
use crate::stored::{Format, numbers_are_within};
use crate::{Scene, Surface};

const FORMAT: Format = Format { tag: *b"EXPL", name: "saved explorer", version: 1 };
/// In metres a second.
const SPEEDS: RangeInclusive<f64> = 0.1..=6.0;
/// Seconds between looks.
const LOOK_EVERY: f64 = 0.25;
/// Radians a second that the gaze turns, and the share of its swing that a door makes in a second.
const TURN: f32 = 6.0;
const SWING: f32 = 2.0;

/// A person who walks by a [`CognitiveMap`] of their own, looks four times a second, and opens doors.
///
/// The surface only holds the feet to the ground: no path is ever sought on it.
#[derive(Clone, Debug)]
pub struct Explorer {
    map: CognitiveMap,
    body: Body,
}

/// All of an explorer but its map. It is saved as it is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Body {
    feet: Vec3,
    gaze: Vec3,
    speed: f32,
    time: f64,
    next_look: f64,
    walked: f64,
    crossing: Option<zaroff_map::Crossing>,
}

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    map: Stored<'a>,
    body: Body,
}

impl Body {
    fn is_sound(&self) -> bool {
        f64::from(self.feet.abs().max_element()) <= Mapping::REACH
            && self.gaze.with_y(0.0).is_normalized()
            && SPEEDS.contains(&self.speed.into())
            && self.time.min(self.walked) >= 0.0
            && self.next_look <= self.time + LOOK_EVERY
            && numbers_are_within(self, 1e13)
    }
}

impl Explorer {
    /// Stands on the ground nearest to `feet`, knowing nothing.
    pub fn new(surface: &Surface, feet: impl Point) -> Result<Self> {
        let feet = footing(surface, surface.mapping.place_in("the feet", feet)?)?.point;
        let map = CognitiveMap::of(Default::default(), surface.mapping);
        let (gaze, crossing) = (Vec3::X, None);
        let body =
            Body { feet, gaze, speed: 1.4, time: 0.0, next_look: 0.0, walked: 0.0, crossing };
        Ok(Self { map, body })
    }

    /// Sets its pace in metres a second, from 0.1 to 6. It is 1.4 at first.
    pub fn with_speed(mut self, speed: f64) -> Result<Self> {
        self.body.speed = require::within("the speed", speed, SPEEDS)? as f32;
        Ok(self)
    }

    /// Gives it a map to start from.
    pub fn with_map(self, map: CognitiveMap) -> Result<Self> {
        map.check_frame(self.map.mapping, "the explorer")?;
        Ok(Self { map, ..self })
    }

    /// What it knows.
    pub fn map(&self) -> &CognitiveMap {
        &self.map
    }

    /// What it knows, to add to or plan on.
    pub fn map_mut(&mut self) -> &mut CognitiveMap {
        &mut self.map
    }

    /// Where it stands.
    pub fn feet(&self) -> [f64; 3] {
        self.map.mapping.place_out(self.body.feet)
    }

    /// The level unit vector that it looks along.
    pub fn gaze(&self) -> [f64; 3] {
        self.map.mapping.direction_out(self.body.gaze)
    }

    /// Metres so far.
    pub fn walked(&self) -> f64 {
        self.body.walked
    }

    /// The exit that it crossed in its last step, if any.
    pub fn crossing(&self) -> Option<Crossing> {
        self.body.crossing.map(Crossing::from)
    }

    /// A hash of its map and its body. To keep its state in memory, clone it.
    pub fn hash(&self) -> u64 {
        let Body { feet, gaze, speed, time, next_look, walked, .. } = self.body;
        hash_of(&(self.map.hash(), feet, gaze, speed, time, next_look, walked))
    }

    /// Its map and its body, from which [`from_bytes`](Self::from_bytes) goes on bit for bit.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.encode(&Saved { map: self.map.stored(), body: self.body })
    }

    /// Reads an explorer that walked in the units and axes of this scene. Put the doors as they were.
    pub fn from_bytes(bytes: &[u8], scene: &Scene) -> Result<Self> {
        let Saved { map, body } = FORMAT.decode(bytes)?;
        if !body.is_sound() {
            return Err(FORMAT.damaged("its body holds numbers that none could"));
        }
        Ok(Self { map: map.in_frame_of(scene)?, body })
    }

    /// Explores for a step of at most a quarter second. False once nothing doubtful is in reach.
    pub fn explore(&mut self, scene: &mut Scene, surface: &Surface, seconds: f64) -> Result<bool> {
        self.step(scene, surface, seconds, |map, feet, time| {
            map.state.explorer.tick(&mut map.state.map, feet, time)
        })
    }

    /// Takes such a step toward a goal. False on arrival, or if it knows no way.
    pub fn go_to(
        &mut self,
        goal: impl Point,
        scene: &mut Scene,
        surface: &Surface,
        seconds: f64,
    ) -> Result<bool> {
        let goal = self.map.mapping.place_in("the goal", goal)?;
        self.step(scene, surface, seconds, |map, feet, time| map.head_for(goal, feet, time))
    }

    /// Stands for such a step, and turns to look along `heading`.
    pub fn watch(
        &mut self,
        heading: impl Point,
        scene: &mut Scene,
        surface: &Surface,
        seconds: f64,
    ) -> Result<()> {
        let order = Move { step: None, look: self.map.heading_in(heading)?, open: None };
        self.step(scene, surface, seconds, |_, _, _| Some(order)).map(drop)
    }

    fn step(
        &mut self,
        scene: &mut Scene,
        surface: &Surface,
        seconds: f64,
        decide: impl FnOnce(&mut CognitiveMap, Vec3, f64) -> Option<Move>,
    ) -> Result<bool> {
        require::within("the step's length in seconds", seconds, 1e-4..=LOOK_EVERY)?;
        self.map.check_frame(scene.mapping, "the scene")?;
        self.map.check_frame(surface.mapping, "the surface")?;
        if self.body.time >= self.body.next_look {
            self.map.see(scene, self.body.feet, self.body.gaze, self.body.time);
            self.body.next_look = self.body.time + LOOK_EVERY - 1e-6;
        }
        let order = decide(&mut self.map, self.body.feet, self.body.time);
        self.body.time += seconds;
        self.body.crossing = None;
        let Some(order) = order else { return Ok(false) };
        let turn = angle_between(self.body.gaze, order.look).min(TURN * seconds as f32);
        let turn = turn.copysign(self.body.gaze.cross(order.look).y);
        self.body.gaze = (rotation(Vec3::Y, turn) * self.body.gaze).with_y(0.0).normalize();
        if let Some(slot) = order.open {
            self.push_door(scene, surface, slot, seconds as f32)?;
        }
        if let Some(to) = order.step {
            self.walk(scene, surface, to, seconds as f32)?;
        }
        Ok(true)
    }

    /// A hand on a door feels how far it is open.
    fn push_door(
        &mut self,
        scene: &mut Scene,
        surface: &Surface,
        slot: u32,
        seconds: f32,
    ) -> Result<()> {
        let Some((id, door)) = scene.inner.door_at(slot) else { return Ok(()) };
        let swing =
            if surface.inner.door(slot) == DoorState::Locked { 0.0 } else { SWING * seconds };
        let openness = (door.openness() + swing).min(1.0);
        self.map.state.map.note_door(slot, openness, self.body.time);
        scene.inner.set_door(id, openness)
    }

    fn walk(&mut self, scene: &Scene, surface: &Surface, to: Vec3, seconds: f32) -> Result<()> {
        let ground = &surface.inner;
        let is_open = |from: PolygonId, to: PolygonId| {
            let [left, door] = [from, to].map(|id| ground.polygon(id).face.door);
            let leaf = door.filter(|_| door != left).and_then(|slot| scene.inner.door_at(slot));
            leaf.is_none_or(|(_, leaf)| leaf.openness() >= 0.5)
        };
        let offset = (to - self.body.feet).with_y(0.0).clamp_length_max(self.body.speed * seconds);
        let feet = ground.slide(footing(surface, self.body.feet)?, offset, is_open).place.point;
        self.body.walked += f64::from(feet.xz().distance(self.body.feet.xz()));
        self.body.feet = feet;
        self.body.crossing = self.map.state.map.tread(feet);
        Ok(())
    }
}

fn footing(surface: &Surface, feet: Vec3) -> Result<Place> {
    surface.inner.nearest(feet, surface.reach).ok_or_else(|| {
        let [x, y, z] = surface.mapping.place_out(feet);
        let message = format!("there is nowhere to stand at {x:.3},{y:.3},{z:.3}");
        Error::new(ErrorKind::NowhereToStand, message)
            .with_remedy("give a place for feet, on the ground and clear of walls")
    })
}
