//! Driving across country: straight for a goal, round obstacles, and to a bridge on meeting a river.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use zaroff_core::math::{lift, unit_circle};

use super::{Aim, Plan};
use crate::country::{Country, TerrainFeatures};

/// Metres to a new goal at the most, and within which a place is reached.
const FARTHEST_GOAL: f32 = 700.0;
const REACHED: f32 = 10.0;
/// Metres ahead at which obstacles are steered round, and at which a river is noticed.
const LOOK_AHEAD: f32 = 50.0;
const RIVER_SIGHT: f32 = 80.0;
/// Metres before a bridge at which the driver lines up with it.
const APPROACH: f32 = 25.0;
/// Seconds between looks, and after which a goal is given up.
const THINKING: f32 = 0.5;
const PATIENCE: f32 = 400.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Across {
    /// The goal, and then the places on the way to it. The last is next.
    marks: Vec<Vec2>,
    way: Vec2,
    since_look: f32,
    since_goal: f32,
    is_roaming: bool,
}

impl Across {
    pub(super) fn start(
        country: &Country,
        is_roaming: bool,
        near: Vec2,
        reach: f32,
        rng: &mut Pcg32,
    ) -> Option<(Plan, Vec3, Vec2)> {
        let place = open_ground(country, near, reach, rng)?;
        let goal = open_ground(country, place, FARTHEST_GOAL, rng)?;
        let way = (goal - place).normalize_or(Vec2::X);
        let plan =
            Self { marks: vec![goal], way, since_look: THINKING, since_goal: 0.0, is_roaming };
        Some((Plan::Across(plan), lift(place, country.height(place).unwrap_or(0.0)), way))
    }

    /// There is none where the drive ends.
    pub(super) fn aim(
        &mut self,
        country: &Country,
        place: Vec3,
        heading: Vec2,
        seconds: f32,
        rng: &mut Pcg32,
    ) -> Option<Aim> {
        (self.since_look, self.since_goal) = (self.since_look + seconds, self.since_goal + seconds);
        if self.since_look >= THINKING {
            self.since_look = 0.0;
            self.think(country, place.xz(), heading, rng);
        }
        if self.marks.is_empty() && !self.is_roaming {
            return None;
        }
        let ahead = place.xz() + self.way * 2.0;
        // The ground under a bridge is the river's bed.
        let is_crossing = self.marks.len() == 2;
        let height = country.height(ahead).filter(|_| !is_crossing).unwrap_or(place.y);
        Some(Aim { at: lift(ahead, height), speed: f32::INFINITY })
    }

    fn think(&mut self, country: &Country, place: Vec2, heading: Vec2, rng: &mut Pcg32) {
        self.marks.pop_if(|mark| mark.distance(place) < REACHED);
        let is_over = self.marks.is_empty() || self.since_goal > PATIENCE && self.marks.len() != 2;
        if is_over && self.is_roaming {
            self.marks = open_ground(country, place, FARTHEST_GOAL, rng).into_iter().collect();
            self.since_goal = 0.0;
        }
        if let [goal] = self.marks[..]
            && meets_water(country, place, goal, RIVER_SIGHT)
        {
            self.marks.extend(crossing(country, place, goal).into_iter().flatten());
        }
        let Some(&mark) = self.marks.last() else { return };
        let (wanted, distance) = (mark - place).normalize_and_length();
        // Turning the way that it already leans keeps it from dithering before an obstacle.
        let lean = wanted.perp_dot(heading).signum();
        let turns = (0..=24).flat_map(|step| [(step, lean), (step + 6, -lean)]);
        let ways = turns.map(|(step, side)| wanted.rotate(unit_circle(side * 0.12 * step as f32)));
        let look = LOOK_AHEAD.min(distance);
        let is_open = |way: &Vec2| country.clear_share(place, *way * look, 12) == 1.0;
        // One that has strayed into a wood takes the shortest way out.
        let depth = |way: &Vec2| {
            (1..30_u8)
                .position(|step| {
                    country.features(place + *way * 4.0 * f32::from(step)).is_drivable()
                })
                .unwrap_or(30)
        };
        self.way = ways.clone().find(is_open).or_else(|| ways.min_by_key(depth)).unwrap_or(wanted);
    }
}

fn open_ground(country: &Country, near: Vec2, reach: f32, rng: &mut Pcg32) -> Option<Vec2> {
    (0..200)
        .map(|_| near + Vec2::from([0; 2].map(|_| rng.random_range(-reach..=reach))))
        .find(|&at| country.contains(at) && country.features(at) == TerrainFeatures::NONE)
}

fn meets_water(country: &Country, from: Vec2, to: Vec2, within: f32) -> bool {
    let (way, distance) = (to - from).normalize_and_length();
    let mut places =
        (1..=(distance.min(within) / 5.0) as u32).map(|step| from + way * 5.0 * step as f32);
    places.any(|place| country.features(place).has(TerrainFeatures::IMPASSABLE_WATER))
}

/// The far end, the near end and the approach of the bridge that makes the shortest way.
fn crossing(country: &Country, from: Vec2, to: Vec2) -> Option<[Vec2; 3]> {
    let terrain = &country.survey().terrain;
    let bridges = terrain.roads.iter().filter(|road| road.bridge).filter_map(|road| {
        let [a, b] = [road.nodes.first()?, road.nodes.last()?]
            .map(|&node| terrain.nodes[node as usize].xz());
        Some([[a, b], [b, a]])
    });
    let length = |[near, far]: &[Vec2; 2]| from.distance(*near) + far.distance(to);
    let [near, far] = bridges.flatten().min_by(|a, b| length(a).total_cmp(&length(b)))?;
    Some([far, near, near + (near - far).normalize_or_zero() * APPROACH])
}
