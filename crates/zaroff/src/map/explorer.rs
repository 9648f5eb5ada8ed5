//! A body for a map.

use glam::{Vec3, Vec3Swizzles};
use zaroff_core::math::{angle_between, rotation};
use zaroff_core::{Error, ErrorKind, Point, Result, hash_of, require};
use zaroff_map::Move;
use zaroff_surface::{DoorState, Place, PolygonId};

use super::{CognitiveMap, Crossing};
use crate::{Scene, Surface};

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
    feet: Vec3,
    gaze: Vec3,
    speed: f32,
    time: f64,
    next_look: f64,
    walked: f64,
    crossing: Option<Crossing>,
}

impl Explorer {
    /// Stands on the ground nearest to `feet`, knowing nothing.
    pub fn new(surface: &Surface, feet: impl Point) -> Result<Self> {
        let feet = footing(surface, surface.mapping.place_in("the feet", feet)?)?.point;
        let map = CognitiveMap::of(Default::default(), surface.mapping);
        let (gaze, crossing) = (Vec3::X, None);
        Ok(Self { map, feet, gaze, speed: 1.4, time: 0.0, next_look: 0.0, walked: 0.0, crossing })
    }

    /// Sets its pace in metres a second, from 0.1 to 6. It is 1.4 at first.
    pub fn with_speed(self, speed: f64) -> Result<Self> {
        Ok(Self { speed: require::within("the speed", speed, 0.1..=6.0)? as f32, ..self })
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
        self.map.mapping.place_out(self.feet)
    }

    /// The level unit vector that it looks along.
    pub fn gaze(&self) -> [f64; 3] {
        self.map.mapping.direction_out(self.gaze)
    }

    /// Metres so far.
    pub fn walked(&self) -> f64 {
        self.walked
    }

    /// The exit that it crossed in its last step, if any.
    pub fn crossing(&self) -> Option<Crossing> {
        self.crossing
    }

    /// A hash of its map and its body. To keep its state in memory, clone it.
    pub fn hash(&self) -> u64 {
        let Self { feet, gaze, speed, time, next_look, walked, .. } = *self;
        hash_of(&(self.map.hash(), feet, gaze, speed, time, next_look, walked))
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
        if self.time >= self.next_look {
            self.map.see(scene, self.feet, self.gaze, self.time);
            self.next_look = self.time + LOOK_EVERY - 1e-6;
        }
        let order = decide(&mut self.map, self.feet, self.time);
        self.time += seconds;
        self.crossing = None;
        let Some(order) = order else { return Ok(false) };
        let turn = angle_between(self.gaze, order.look).min(TURN * seconds as f32);
        let turn = turn.copysign(self.gaze.cross(order.look).y);
        self.gaze = (rotation(Vec3::Y, turn) * self.gaze).with_y(0.0).normalize();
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
        self.map.state.map.note_door(slot, openness, self.time);
        scene.inner.set_door(id, openness)
    }

    fn walk(&mut self, scene: &Scene, surface: &Surface, to: Vec3, seconds: f32) -> Result<()> {
        let ground = &surface.inner;
        let is_open = |from: PolygonId, to: PolygonId| {
            let [left, door] = [from, to].map(|id| ground.polygon(id).face.door);
            let leaf = door.filter(|_| door != left).and_then(|slot| scene.inner.door_at(slot));
            leaf.is_none_or(|(_, leaf)| leaf.openness() >= 0.5)
        };
        let offset = (to - self.feet).with_y(0.0).clamp_length_max(self.speed * seconds);
        let feet = ground.slide(footing(surface, self.feet)?, offset, is_open).place.point;
        self.walked += f64::from(feet.xz().distance(self.feet.xz()));
        self.feet = feet;
        self.crossing = self.map.state.map.tread(feet).map(Crossing::from);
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
