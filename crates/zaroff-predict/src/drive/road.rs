//! Driving by road: the driver aims at a point that runs ahead of it along the lanes.

use std::collections::VecDeque;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::{Aim, CRAWL, Plan};
use crate::country::{Country, Lane, Roads};

/// The aim is this many metres ahead, and this many seconds more.
const LEAD: (f32, f32) = (5.0, 0.8);
/// Metres of road that are planned beyond the aim, and the most lanes in them.
const PLANNED: f32 = 70.0;
const MOST_LANES: usize = 64;
/// In m/s²: sideways in a bend, and braking for one.
const GRIP: f32 = 2.0;
const GENTLE_BRAKING: f32 = 1.2;
/// Metres over which a corner of the map is taken.
const CORNER: f32 = 12.0;
/// The odds on keeping to one road at a junction.
const LOYALTY: f32 = 3.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OnRoad {
    /// The aim is `along` the first.
    lanes: VecDeque<u32>,
    along: f32,
    is_touring: bool,
}

impl OnRoad {
    pub(super) fn start(
        country: &Country,
        is_touring: bool,
        near: Vec2,
        reach: f32,
        rng: &mut Pcg32,
    ) -> Option<(Plan, Vec3, Vec2)> {
        let is_near = |lane: &Lane| !lane.is_wrong_way && lane.nearest(near).1 <= reach;
        let lanes = (0..).zip(&country.roads.lanes).filter(|(_, lane)| is_near(lane));
        let number = pick(lanes.map(|(number, lane)| (number, lane.length)), rng)?;
        let lane = country.roads.lane(number);
        let along = rng.random_range(0.0..lane.length);
        let plan = Self { lanes: [number].into(), along, is_touring };
        Some((Plan::Road(plan), lane.at(along), lane.heading))
    }

    /// There is none where the drive ends.
    pub(super) fn aim(
        &mut self,
        country: &Country,
        place: Vec2,
        speed: f32,
        rng: &mut Pcg32,
    ) -> Option<Aim> {
        let (roads, lead) = (&country.roads, LEAD.0 + LEAD.1 * speed);
        // A loop of road that is smaller than the lead would keep the aim going for ever.
        for _ in 0..200 {
            let lane = roads.lane(*self.lanes.front()?);
            if self.along > lane.length {
                self.plan(roads, rng);
                self.along -= lane.length;
                self.lanes.pop_front();
            } else if lane.at(self.along).xz().distance(place) < lead {
                self.along += 0.25;
            } else {
                break;
            }
        }
        let at = roads.lane(*self.lanes.front()?).at(self.along);
        if !self.plan(roads, rng) && !self.is_touring {
            return None;
        }
        Some(Aim { at, speed: if self.is_touring { self.limit(roads) } else { f32::INFINITY } })
    }

    /// Starts again on the nearest lane, or on one nearly as near that better suits its heading.
    pub(super) fn rejoin(&mut self, roads: &Roads, place: Vec2, heading: Vec2) {
        let miss = |lane: &Lane| lane.nearest(place).1 - CORNER * lane.heading.dot(heading);
        let lanes = (0..).zip(&roads.lanes).filter(|(_, lane)| !lane.is_wrong_way);
        let best = lanes.min_by(|a, b| miss(a.1).total_cmp(&miss(b.1)));
        self.lanes = best.iter().map(|&(number, _)| number).collect();
        self.along = best.map_or(0.0, |(_, lane)| lane.nearest(place).0);
    }

    pub(super) fn is_sound(&self, roads: &Roads) -> bool {
        self.lanes.len() <= MOST_LANES
            && self.lanes.iter().all(|&lane| (lane as usize) < roads.lanes.len())
    }

    /// Says whether the road goes on.
    fn plan(&mut self, roads: &Roads, rng: &mut Pcg32) -> bool {
        let mut planned: f32 = self.lanes.iter().skip(1).map(|&lane| roads.lane(lane).length).sum();
        while planned < PLANNED && self.lanes.len() < MOST_LANES {
            let Some(lane) = self.lanes.back().map(|&last| roads.lane(last)) else { return false };
            let odds = |next: &Lane| match (self.is_touring, next.road == lane.road) {
                _ if next.is_wrong_way => 0.0,
                (true, same) => {
                    if same {
                        LOYALTY
                    } else {
                        1.0
                    }
                }
                (false, true) => 1.0,
                (false, false) => f32::from(next.heading.dot(lane.heading) > 0.95) * 1e-6,
            };
            let onward = roads.onward(lane).map(|next| (next, odds(roads.lane(next))));
            let back = roads.way_back(lane).filter(|_| self.is_touring);
            let Some(next) = pick(onward, rng).or(back) else { return false };
            self.lanes.push_back(next);
            planned += roads.lane(next).length;
        }
        true
    }

    /// The most speed that leaves room to slow for the corners ahead.
    fn limit(&self, roads: &Roads) -> f32 {
        let (mut metres, mut least) = (-self.along, f32::INFINITY);
        for (&lane, &next) in self.lanes.iter().zip(self.lanes.iter().skip(1)) {
            let (lane, next) = (roads.lane(lane), roads.lane(next));
            metres += lane.length;
            let radius = CORNER / lane.heading.distance(next.heading).max(1e-3);
            least = least.min((GRIP * radius).max(CRAWL * CRAWL) + 2.0 * GENTLE_BRAKING * metres);
        }
        least.max(0.0).sqrt()
    }
}

/// One of the choices, by their odds.
fn pick(choices: impl Iterator<Item = (u32, f32)> + Clone, rng: &mut Pcg32) -> Option<u32> {
    let choices = choices.filter(|choice| choice.1 > 0.0);
    let mut left = rng.random::<f32>() * choices.clone().map(|choice| choice.1).sum::<f32>();
    let reached = choices.clone().find(|choice| {
        left -= choice.1;
        left < 0.0
    });
    reached.or(choices.last()).map(|choice| choice.0)
}
