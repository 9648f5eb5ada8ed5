//! Finds ways over the spots of a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use crate::{Map, Spot};

/// The most spots that one straight hop passes over.
pub(crate) const HOP: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Way {
    /// From the start to the goal, each a neighbour of the last.
    pub spots: Vec<Spot>,
    /// In metres, from spot to spot.
    pub length: f32,
}

impl Way {
    pub fn goal(&self) -> Spot {
        self.spots.last().copied().unwrap_or_default()
    }

    /// Places from the start to the goal, each of which can be walked to straight from the last.
    pub fn waypoints(&self, map: &Map) -> Vec<Vec3> {
        let mut points: Vec<Vec3> = Vec::new();
        for (index, &spot) in self.spots.iter().enumerate() {
            let next = self.spots.get(index + 1).map(|&next| map.place(next));
            if points.last().zip(next).is_none_or(|(&last, next)| !map.is_straight(last, next)) {
                points.push(map.place(spot));
            }
        }
        points
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    search: u32,
    from: Spot,
    distance: f32,
    is_done: bool,
}

/// Room for searches, so that each costs what it visits.
#[derive(Clone, Debug, Default)]
pub struct Wayfinder {
    visits: Vec<Visit>,
    search: u32,
    open: BinaryHeap<Reverse<u64>>,
}

impl Wayfinder {
    pub fn way(&mut self, map: &Map, from: Vec3, to: Vec3) -> Option<Way> {
        self.way_among(map, from, to, |_| true)
    }

    /// A way that keeps to the `allowed` spots.
    pub fn way_among(
        &mut self,
        map: &Map,
        from: Vec3,
        to: Vec3,
        allowed: impl Fn(Spot) -> bool,
    ) -> Option<Way> {
        let goal = map.spot_near(to)?;
        let end = map.place(goal);
        let left = |place: Vec3| place.distance(end);
        self.search(map, from, left, allowed, |spot, _| spot == goal).and_then(|s| self.way_to(s))
    }

    /// The way to the first spot that is `wanted`, which is asked in order of metres walked.
    pub fn nearest(
        &mut self,
        map: &Map,
        from: Vec3,
        wanted: impl FnMut(Spot, f32) -> bool,
    ) -> Option<Way> {
        self.search(map, from, |_| 0.0, |_| true, wanted).and_then(|spot| self.way_to(spot))
    }

    /// Visits each spot within a walk of `limit` metres, nearest first.
    pub fn flood(&mut self, map: &Map, from: Vec3, limit: f32, mut visit: impl FnMut(Spot, f32)) {
        let is_beyond = |spot, distance| {
            if distance <= limit {
                visit(spot, distance);
            }
            distance > limit
        };
        self.search(map, from, |_| 0.0, |_| true, is_beyond);
    }

    /// The way to a spot that the last search reached.
    pub fn way_to(&self, spot: Spot) -> Option<Way> {
        let last = self.visits.get(spot as usize).filter(|visit| visit.search == self.search)?;
        let back =
            |&spot: &Spot| Some(self.visits[spot as usize].from).filter(|&from| from != spot);
        let mut spots: Vec<Spot> = std::iter::successors(Some(spot), back).collect();
        spots.reverse();
        Some(Way { spots, length: last.distance })
    }

    fn search(
        &mut self,
        map: &Map,
        from: Vec3,
        left: impl Fn(Vec3) -> f32,
        allowed: impl Fn(Spot) -> bool,
        mut is_goal: impl FnMut(Spot, f32) -> bool,
    ) -> Option<Spot> {
        if self.search == u32::MAX {
            (self.search, self.visits) = (0, Vec::new());
        }
        self.search += 1;
        self.visits.resize(map.spot_count(), Visit::default());
        self.open.clear();
        let (search, start) = (self.search, map.spot_near(from)?);
        self.visits[start as usize] = Visit { search, from: start, distance: 0.0, is_done: false };
        self.open.push(Reverse(start.into()));
        while let Some(Reverse(entry)) = self.open.pop() {
            let from = entry as Spot;
            if std::mem::replace(&mut self.visits[from as usize].is_done, true) {
                continue;
            }
            let (here, walked) = (map.place(from), self.visits[from as usize].distance);
            if is_goal(from, walked) {
                return Some(from);
            }
            for next in map.neighbours(from) {
                let visit = &mut self.visits[next as usize];
                if (visit.search == search && visit.is_done) || !allowed(next) {
                    continue;
                }
                let there = map.place(next);
                let distance = walked + here.distance(there);
                if visit.search != search || distance < visit.distance {
                    *visit = Visit { search, from, distance, is_done: false };
                    let estimate = u64::from((distance + left(there)).to_bits());
                    self.open.push(Reverse(estimate << 32 | u64::from(next)));
                }
            }
        }
        None
    }
}
