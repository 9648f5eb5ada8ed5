//! Finding the way on one's own map.

use glam::Vec3;
use zaroff_core::{DoorId, Point, Result, require};
use zaroff_map::{Move, Progress, Walk};

use super::space::unknown;
use super::{CognitiveMap, SpaceExit, SpaceId};
use crate::checks::checked_time;

/// What a body should do now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapMove {
    /// A place within 3 m to walk straight to. Without one, stand.
    pub step: Option<[f64; 3]>,
    /// The level direction to turn the gaze to.
    pub look: [f64; 3],
    /// A door at hand to open. One that is still seen shut after 3 s counts as locked.
    pub open: Option<DoorId>,
}

/// One arm of an attack on a space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flank {
    /// The exit to come in by.
    pub exit: SpaceExit,
    /// Places from the start to just outside that exit. None of the way is within the space.
    pub way: Vec<[f64; 3]>,
}

impl CognitiveMap {
    /// Where to step and look, to learn more: toward the nearest doubtful exit or residual space.
    /// Call it at each tick. It gives `None` once nothing doubtful is in reach.
    pub fn explore(&mut self, feet: impl Point, time: f64) -> Result<Option<MapMove>> {
        let (feet, time) = (self.mapping.place_in("the feet", feet)?, checked_time(time)?);
        let order = self.state.explorer.tick(&mut self.state.map, feet, time);
        Ok(order.map(|order| self.move_out(order)))
    }

    /// Keeps exploring to what is within `radius` metres of a place.
    pub fn explore_within(&mut self, centre: impl Point, radius: f64) -> Result<()> {
        let centre = self.mapping.place_in("the centre", centre)?;
        let radius = require::positive("the radius", radius)? as f32;
        self.state.explorer = zaroff_map::Explorer::within(centre, radius);
        Ok(())
    }

    /// Keeps exploring to the space that a place is in, however that grows, so that its exits are settled.
    pub fn explore_space_at(&mut self, place: impl Point) -> Result<()> {
        self.state.explorer =
            zaroff_map::Explorer::of_space(self.mapping.place_in("the place", place)?);
        Ok(())
    }

    /// Lets exploring go anywhere again.
    pub fn explore_anywhere(&mut self) {
        self.state.explorer = zaroff_map::Explorer::default();
    }

    /// Where to step and look, to come to `goal` by what is known. Call it at each tick. If the way
    /// proves blocked, the map is corrected and another is tried. It gives `None` on arrival, which
    /// is within a stride of the goal, or if no way is known.
    pub fn go_to(
        &mut self,
        goal: impl Point,
        feet: impl Point,
        time: f64,
    ) -> Result<Option<MapMove>> {
        let goal = self.mapping.place_in("the goal", goal)?;
        let (feet, time) = (self.mapping.place_in("the feet", feet)?, checked_time(time)?);
        Ok(self.head_for(goal, feet, time).map(|order| self.move_out(order)))
    }

    pub(super) fn head_for(&mut self, goal: Vec3, feet: Vec3, time: f64) -> Option<Move> {
        let super::State { map, errand, .. } = &mut self.state;
        if errand.as_ref().is_none_or(|(old, _)| old.distance(goal) > 0.25) {
            *errand = self.finder.way(map, feet, goal).map(|way| (goal, Walk::new(way)));
        }
        let progress = errand.as_mut()?.1.tick(map, feet, time);
        if let Progress::Going(order) = progress {
            return Some(order);
        }
        *errand = None;
        (progress == Progress::Blocked).then_some(Move {
            step: None,
            look: map.heading(),
            open: None,
        })
    }

    /// The shortest way that is known between two places for feet, through shut doors too. Each
    /// place can be walked to straight from the last.
    pub fn way(&mut self, from: impl Point, to: impl Point) -> Result<Option<Vec<[f64; 3]>>> {
        let from = self.mapping.place_in("the start", from)?;
        let way = self.finder.way(&self.state.map, from, self.mapping.place_in("the end", to)?);
        Ok(way.map(|way| self.way_out(&way)))
    }

    /// A plan to come at a space through two of its exits at once, the nearer first. There is none
    /// from within it, or if fewer than two can be reached without crossing it.
    pub fn flank(&mut self, from: impl Point, space: SpaceId) -> Result<Option<[Flank; 2]>> {
        let from = self.mapping.place_in("the start", from)?;
        self.space(space).ok_or_else(|| unknown(space))?;
        let arms = self.state.map.flank(&mut self.finder, from, space.0);
        let convert = |arm: zaroff_map::Flank| Flank {
            exit: self.exit_out(arm.exit),
            way: self.way_out(&arm.way),
        };
        Ok(arms.map(|arms| arms.map(convert)))
    }

    fn way_out(&self, way: &zaroff_map::Way) -> Vec<[f64; 3]> {
        way.waypoints(&self.state.map)
            .into_iter()
            .map(|point| self.mapping.place_out(point))
            .collect()
    }

    fn move_out(&self, order: Move) -> MapMove {
        MapMove {
            step: order.step.map(|place| self.mapping.place_out(place)),
            look: self.mapping.direction_out(order.look),
            open: order.open.and_then(|slot| self.state.doors.get(&slot).copied()),
        }
    }
}
