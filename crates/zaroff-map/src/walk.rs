//! Follows a way by short hops, opens the doors on it, and learns from being stopped.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use zaroff_core::math::lift;

use crate::ways::HOP;
use crate::{Map, Spot, Way};

/// Metres within which a spot has been reached.
const REACHED: f32 = 0.14;
/// Metres from a door's middle at which it is opened.
const ARM: f32 = 1.6;
/// Seconds without headway after which a step is blocked, and a door will not open.
const PATIENCE: f64 = 0.8;
const DOOR_PATIENCE: f64 = 3.0;

/// What to do now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// A place to walk straight to. Without one, stand.
    pub step: Option<Vec3>,
    /// A level unit vector.
    pub look: Vec3,
    /// A door to open.
    pub open: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Going(Move),
    Arrived,
    /// The map has been corrected, and no longer allows this way.
    Blocked,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Walk {
    spots: Vec<Spot>,
    /// The spot that is made for.
    next: usize,
    /// Up to this spot no corners are cut, since that failed.
    careful_until: Option<usize>,
    /// The nearest that it has been to the next spot, and when.
    best: Option<(f32, f64)>,
    /// The door that it is opening, and since when.
    opening: Option<(u32, f64)>,
    last_tick: f64,
    /// The direction in which it has just been stopped for good.
    #[serde(skip)]
    pub(crate) bumped: Option<Vec3>,
}

impl Walk {
    pub fn new(way: Way) -> Self {
        Self { spots: way.spots, ..Self::default() }
    }

    pub fn goal(&self) -> Spot {
        self.spots.last().copied().unwrap_or_default()
    }

    /// The spots that are still to come.
    pub fn ahead(&self) -> &[Spot] {
        self.spots.get(self.next..).unwrap_or_default()
    }

    pub fn tick(&mut self, map: &mut Map, feet: Vec3, time: f64) -> Progress {
        map.tread(feet);
        // A walk that was put aside for a while has not been stuck meanwhile, nor has one that
        // goes on by another clock.
        if (time - std::mem::replace(&mut self.last_tick, time)).abs() > PATIENCE {
            (self.best, self.opening) = (None, None);
        }

        if let Some(progress) = self.open_door(map, feet, time) {
            self.best = None;
            return progress;
        }
        let away = |spot: Spot| map.place(spot).xz().distance(feet.xz());
        let before = self.next;
        while self.ahead().first().is_some_and(|&spot| away(spot) < REACHED) {
            self.next += 1;
        }
        if self.ahead().is_empty() {
            return Progress::Arrived;
        }
        if self.careful_until.is_none_or(|until| self.next > until) {
            let is_next = |&spot: &Spot| away(spot) < 3.0 && map.is_straight(feet, map.place(spot));
            self.next += self.ahead()[1..].iter().take(HOP).rposition(is_next).map_or(0, |i| i + 1);
        }
        let near = self.next.saturating_sub(HOP).max(before.saturating_sub(1));
        let is_step = |pair: &[Spot]| map.neighbours(pair[0]).any(|spot| spot == pair[1]);
        let target = self.spots[self.next];
        if !map.is_walkable(target) || !self.spots[near..].windows(2).take(2 * HOP).all(is_step) {
            return Progress::Blocked;
        }
        let (step, distance) = (map.place(target), away(target));
        let look = toward(feet, step).unwrap_or(map.heading());
        match self.best {
            Some((best, since)) if self.next == before && distance > best - 0.03 => {
                if time - since > PATIENCE {
                    return self.stopped(map, feet, look);
                }
            }
            _ => self.best = Some((distance, time)),
        }
        Progress::Going(Move { step: Some(step), look, open: None })
    }

    /// Goes back to walking from spot to spot. If that is what failed, the step is blocked.
    fn stopped(&mut self, map: &mut Map, feet: Vec3, look: Vec3) -> Progress {
        if self.careful_until.is_some_and(|until| self.next <= until) {
            let from = self.next.min(self.spots.len().saturating_sub(1)).saturating_sub(1);
            match self.next {
                0 => map.shun(self.spots[0]),
                next => map.bump(self.spots[from], self.spots[next]),
            }
            self.bumped = Some(look);
            return Progress::Blocked;
        }
        let away = |index: &usize| map.place(self.spots[*index]).distance(feet);
        let passed = self.next.saturating_sub(2 * HOP)..=self.next;
        let nearest = passed.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(0);
        (self.careful_until, self.next, self.best) = (Some(self.next), nearest, None);
        Progress::Going(Move { step: None, look, open: None })
    }

    /// Stands and opens a door that is at hand and in the way, if there is one.
    fn open_door(&mut self, map: &mut Map, feet: Vec3, time: f64) -> Option<Progress> {
        let spots = self.spots.get(self.next.saturating_sub(HOP)..)?;
        let is_in_way = |door: &crate::Door| {
            let is_at_hand = door.distance(feet) < 0.7 || door.place().distance(feet) < ARM;
            // A spot that borders the unseen beside a door is there for the door's sake.
            let is_near = |&spot: &Spot| {
                door.distance(map.place(spot)) < if map.is_frontier(spot) { 0.7 } else { 0.4 }
            };
            door.is_placed && is_at_hand && spots.iter().take(2 * HOP).any(is_near)
        };
        let is_closed = |door: &crate::Door| door.openness < 0.7 && !door.barred;
        let door = map.doors_near(feet).find(|door| is_closed(door) && is_in_way(door));
        let Some(slot) = door.and_then(|door| map.door(door.index)) else {
            self.opening = None;
            return None;
        };
        let door = map.doors[slot];
        let since = self.opening.filter(|&(index, _)| index == door.index).map_or(time, |o| o.1);
        self.opening = Some((door.index, since));
        if time - since > DOOR_PATIENCE {
            if door.is_shut() && door.seen >= since {
                map.set_barred(slot, true);
                return Some(Progress::Blocked);
            }
            map.doors[slot].openness = 1.0;
        }
        let look = toward(feet, door.place()).unwrap_or(map.heading());
        Some(Progress::Going(Move { step: None, look, open: Some(door.index) }))
    }
}

/// The level direction from one place to another.
pub(crate) fn toward(from: Vec3, to: Vec3) -> Option<Vec3> {
    (to - from).xz().try_normalize().map(|plan| lift(plan, 0.0))
}

impl Map {
    /// Notes that a spot's own place cannot be reached, even from beside it.
    fn shun(&mut self, spot: Spot) {
        if self.is_walkable(spot) {
            let block = &mut self.grid[spot];
            block.tight |=
                crate::mask::spread(block.stand) | (block.roomy & block.roomy.wrapping_neg());
            block.worn &= !block.stand;
            self.touch(spot);
            self.refresh();
        }
    }
}
