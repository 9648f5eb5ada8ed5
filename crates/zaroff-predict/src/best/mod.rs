//! Where a vehicle is going, by the roads that it may be on and how drivers take them.

mod course;
mod open;
mod pace;
mod routes;

use glam::{Vec3, Vec3Swizzles};
use zaroff_core::math::lift;

use self::course::Course;
use self::routes::{Route, Routes, nearness};
use crate::country::Country;
use crate::doubt;
use crate::prediction::{Branch, HORIZON, Prediction, rank, seconds_within};
use crate::trail::{Motion, Trail};

const MOST_BRANCHES: usize = 6;
/// Metres of a course that lie behind the vehicle, and beyond where it can get to.
const BEHIND: f32 = 15.0;
const BEYOND: f32 = 25.0;
/// How far a vehicle on a road usually is from its middle, in metres, and its heading, in radians.
const OFFSET_SPREAD: f32 = 5.0;
const HEADING_SPREAD: f32 = 0.07;
/// The chance of being on no mapped road, against a perfect fit to a motorway.
const OFF_ROAD: f32 = 0.0002;
/// What is left after a second of the offset from the road's middle, and of the drift across it.
const OFFSET_LASTS: f32 = 0.98;
const DRIFT_LASTS: f32 = 0.45;

/// It vouches for the seconds whose radius is within `tolerance`.
pub fn predict(country: &Country, trail: &Trail, tolerance: f32) -> Option<Prediction> {
    let motion = trail.motion()?;
    let mut branches = Vec::with_capacity(MOST_BRANCHES + 4);
    let seconds = HORIZON as f32;
    let ahead = (motion.speed + motion.acceleration.clamp(0.5, 3.0) * 2.0) * seconds + BEYOND;
    let routes = Routes::find(&country.roads, &motion, ahead);
    let (mut line, mut course) = (Vec::with_capacity(32), Course::default());
    for route in &routes.found {
        routes.line(route, &mut line);
        course.lay(&line, route.abreast - BEHIND, BEHIND + ahead, route.stops);
        join(&mut branches, follow(&course, route, &motion));
    }
    let on_roads: f32 = branches.iter().map(|branch| branch.chance).sum();
    if OFF_ROAD > 0.02 * on_roads {
        open::add_branches(country, &motion, OFF_ROAD, &mut branches);
    }
    rank(&mut branches, MOST_BRANCHES);
    let places = std::array::from_fn(|second| median(&branches, second));
    let radii = doubt::of_branches(&motion, &branches, &places, OFF_ROAD / (OFF_ROAD + on_roads));
    let valid_for = seconds_within(&radii, tolerance);
    Some(Prediction { time: motion.time, from: motion.place, places, radii, valid_for, branches })
}

/// Drives a course, keeping at first to the side of it that the vehicle is on.
fn follow(course: &Course, route: &Route, motion: &Motion) -> Branch {
    let (middle, along) = (course.at(BEHIND), course.heading(BEHIND));
    let offset = (motion.place - middle).xz();
    let limit = |metres: f32| course.limit(BEHIND + metres);
    let heading_spread = HEADING_SPREAD + motion.speed_error / motion.speed.max(1.0);
    let chance = route.chance
        * nearness(offset.length() / libm::hypotf(OFFSET_SPREAD, motion.noise))
        * nearness(along.distance(motion.heading) / heading_spread)
        * pace::agreement(motion, limit);
    let (mut offset, mut drift) = (offset, (motion.heading - along) * motion.speed);
    let lasts = 1.0 - (1.0 - OFFSET_LASTS) * (motion.speed / 3.0).min(1.0);
    let places = pace::distances(motion, limit).map(|metres| {
        drift *= DRIFT_LASTS;
        offset = offset * lasts + drift;
        course.at(BEHIND + metres) + lift(offset, motion.place.y - middle.y)
    });
    Branch { chance, places }
}

/// Routes that part only after the horizon are one branch.
fn join(branches: &mut Vec<Branch>, new: Branch) {
    let is_near =
        |old: &Branch, second: usize| old.places[second].distance(new.places[second]) < 3.0;
    match branches.iter_mut().find(|old| is_near(old, HORIZON - 1) && is_near(old, HORIZON / 2)) {
        Some(old) => {
            old.chance += new.chance;
            let share = new.chance / old.chance.max(f32::MIN_POSITIVE);
            old.places = std::array::from_fn(|at| old.places[at].lerp(new.places[at], share));
        }
        None => branches.push(new),
    }
}

/// The place with the least expected miss, by Weiszfeld's method. Each branch is blurred by how
/// unsure its own pace is, so the answer leaves the likeliest only for rivals that are close.
fn median(branches: &[Branch], second: usize) -> Vec3 {
    const BLUR: f32 = 2.0;
    let blur = BLUR * (second + 1) as f32;
    let rounds = if branches.len() > 1 { 4 } else { 0 };
    (0..rounds).fold(branches[0].places[second], |guess, _| {
        let (mut sum, mut total) = (Vec3::ZERO, 0.0);
        for branch in branches {
            let apart = branch.places[second] - guess;
            let pull = branch.chance / (apart.length_squared() + blur * blur).sqrt();
            (sum, total) = (sum + apart * pull, total + pull);
        }
        guess + sum / total
    })
}
