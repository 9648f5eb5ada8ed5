//! Doors, as they were last seen. A shut one counts as floor, since a walker can open it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use zaroff_core::Glance;
use zaroff_core::math::{lift, nearest_on_segment};

use crate::Map;
use crate::grid::{key, tile_of};
use crate::mask;
use crate::polyline::stretched;
use crate::sketch::{AJAR, Sketch};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    pub index: u32,
    /// As much of its sill as is known.
    pub span: [Vec3; 2],
    pub openness: f32,
    /// When it was last seen.
    pub seen: f64,
    /// It would not open, so no way leads through it until it is seen open.
    pub barred: bool,
    /// The span was seen with the door shut, and is not that of a leaf swung aside.
    pub(crate) is_placed: bool,
}

impl Door {
    pub fn place(&self) -> Vec3 {
        self.span[0].midpoint(self.span[1])
    }

    pub fn is_shut(&self) -> bool {
        self.openness < AJAR
    }

    pub(crate) fn distance(&self, place: Vec3) -> f32 {
        place.distance(nearest_on_segment(place, self.span[0], self.span[1]))
    }
}

impl Map {
    /// In the order of their indices.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    pub(crate) fn door(&self, index: u32) -> Option<usize> {
        self.doors.binary_search_by_key(&index, |door| door.index).ok()
    }

    /// The doors within two metres of a place, and some that are farther.
    pub(crate) fn doors_near(&self, place: Vec3) -> impl Iterator<Item = &Door> {
        let key = key(tile_of(place.xz()));
        let near = self.door_tiles.range((key, 0)..=(key, u32::MAX));
        near.filter_map(|&(_, index)| Some(&self.doors[self.door(index)?]))
    }

    /// Files a door under the tiles round a point of it.
    fn file_door(&mut self, index: u32, point: Vec3) {
        let (low, high) = (tile_of(point.xz() - 2.0), tile_of(point.xz() + 2.0));
        for tile in [low, high, low.with_x(high.x), low.with_y(high.y)] {
            self.door_tiles.insert((key(tile), index));
        }
    }

    /// Adds a point to the sill of a door, which may be new.
    pub(crate) fn extend_door(&mut self, index: u32, point: Vec3) {
        let slot = self.door_slot(index, point);
        let door = &mut self.doors[slot];
        let span = if door.is_placed { stretched(door.span, point) } else { [point; 2] };
        let is_longer = std::mem::replace(&mut door.span, span) != span;
        if !std::mem::replace(&mut door.is_placed, true) || is_longer {
            self.file_door(index, point);
            self.file_door(index, span[0].midpoint(span[1]));
        }
    }

    /// The door's place in the list, where it is added at `place` if new.
    pub(crate) fn door_slot(&mut self, index: u32, place: Vec3) -> usize {
        self.doors.binary_search_by_key(&index, |door| door.index).unwrap_or_else(|slot| {
            let (span, openness, seen) = ([place; 2], 0.0, 0.0);
            self.doors.insert(
                slot,
                Door { index, span, openness, seen, barred: false, is_placed: false },
            );
            slot
        })
    }

    /// Notes how far a known door is open.
    pub fn note_door(&mut self, index: u32, openness: f32, time: f64) {
        if let Some(slot) = self.door(index) {
            let door = &mut self.doors[slot];
            (door.openness, door.seen) = (openness, time);
            if door.barred && !door.is_shut() {
                self.set_barred(slot, false);
            }
        }
    }

    pub(crate) fn see_doors(&mut self, glance: &Glance, sketch: &Sketch, time: f64) {
        // A door that has swung out of sight is known to be open by the empty doorway.
        let is_clear = |door: &&Door| {
            door.is_placed && sketch.shows(door.place()) && sketch.covers(door.place().xz(), 0.2).0
        };
        let samples = (0..25).map(|i| Vec2::new((i % 5 - 2) as f32, (i / 5 - 2) as f32) * 4.0);
        let near =
            samples.flat_map(|at| self.doors_near(lift(sketch.eye + sketch.ahead * 8.0 + at, 0.0)));
        for index in near.filter(is_clear).map(|door| door.index).collect::<Vec<_>>() {
            self.note_door(index, 1.0, time);
        }
        for &(index, column) in &sketch.doors {
            self.extend_door(index, sketch.end(column));
        }
        let width = glance.view.width as usize;
        for (thing, seen) in glance.things.iter().enumerate() {
            let Some((index, openness)) = seen.door else { continue };
            if self.door(index).is_none() {
                let lowest = glance.objects.iter().rposition(|&object| object as usize == thing);
                let foot = lowest.map(|pixel| sketch.end(pixel % width));
                let point =
                    lowest.and_then(|p| glance.point((p % width) as u32, (p / width) as u32));
                if let Some((foot, _)) = foot.zip(point).filter(|(a, b)| a.distance(*b) < 1.0) {
                    self.door_slot(index, foot);
                    self.file_door(index, foot);
                }
            }
            self.note_door(index, openness, time);
        }
    }

    /// Bars the way through a door that will not open, or frees it.
    pub(crate) fn set_barred(&mut self, slot: usize, barred: bool) {
        self.doors[slot].barred = barred;
        let (door, mut near) = (self.doors[slot], Vec::new());
        let radius = door.span[0].distance(door.span[1]).min(20.0) * 0.5 + 1.0;
        self.blocks_within(door.place().xz(), radius, |id| near.push(id));
        for id in near {
            let block = &mut self.grid[id];
            let is_in_door = |&cell: &_| door.distance(block.point(cell)) < 0.45;
            let cells: mask::Mask = mask::cells(mask::FULL).filter(is_in_door).map(mask::bit).sum();
            block.tight = if barred { block.tight | cells } else { block.tight & !cells };
            block.worn &= !cells;
            block.given_up &= barred || cells == 0;
            self.touch(id);
        }
        self.refresh();
    }
}
