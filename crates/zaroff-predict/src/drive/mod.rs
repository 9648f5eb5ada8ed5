//! Simulated drivers, for training, for trials and for the pilot's game.

mod across;
mod road;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use zaroff_core::math::{lift, unit_circle};

use self::across::Across;
use self::road::OnRoad;
use crate::country::Country;

/// Seconds in the longest step.
const STEP: f32 = 0.1;
/// In radians a second, and in m/s².
const SHARPEST_TURN: f32 = 0.7;
const ACCELERATION: f32 = 1.0;
const BRAKING: f32 = 2.5;
/// Metres a second in the tightest turn.
const CRAWL: f32 = 3.0;

/// How a vehicle is driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// At one speed along one road, until its end is near.
    KeepingToRoad,
    /// By any roads, slowing for bends and turning round at dead ends.
    Touring,
    /// At one speed to a place off the roads, round obstacles and over rivers by their bridges.
    AcrossCountry,
    /// The same, from one such place to the next.
    Roaming,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Plan {
    Road(OnRoad),
    Across(Across),
}

/// What a plan asks of the driver.
struct Aim {
    at: Vec3,
    speed: f32,
}

/// It is saved as it is, and so is its plan.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Driver {
    pub place: Vec3,
    pub heading: Vec2,
    speed: f32,
    usual_speed: f32,
    plan: Plan,
    rng: Pcg32,
}

impl Driver {
    /// Starts within `reach` of a place, if there is a road or open ground there.
    pub fn new(
        country: &Country,
        manner: Manner,
        speed: f32,
        (near, reach): (Vec2, f32),
        seed: u64,
    ) -> Option<Self> {
        let mut rng = Pcg32::seed_from_u64(seed);
        let (plan, place, heading) = match manner {
            Manner::AcrossCountry | Manner::Roaming => {
                Across::start(country, manner == Manner::Roaming, near, reach, &mut rng)?
            }
            _ => OnRoad::start(country, manner == Manner::Touring, near, reach, &mut rng)?,
        };
        Some(Self { place, heading, speed, usual_speed: speed, plan, rng })
    }

    /// Drives on, and says whether the drive is still going.
    pub fn drive(&mut self, country: &Country, seconds: f32) -> bool {
        let steps = (seconds / STEP - 0.01).ceil().max(1.0);
        (0..steps as u32).all(|_| self.step(country, seconds / steps).is_some())
    }

    /// Forgets the lanes that it had planned, for when they have been numbered anew.
    pub fn find_its_lane(&mut self, country: &Country) {
        if let Plan::Road(plan) = &mut self.plan {
            plan.rejoin(&country.roads, self.place.xz(), self.heading);
        }
    }

    /// Whether one that has been read can drive on in this country.
    pub fn is_sound(&self, country: &Country) -> bool {
        let is_plan_sound = match &self.plan {
            Plan::Road(plan) => plan.is_sound(&country.roads),
            Plan::Across(_) => true,
        };
        is_plan_sound && self.heading.is_normalized() && self.speed.min(self.usual_speed) >= 0.0
    }

    /// Knocks it off its course by up to so many metres and radians.
    pub(crate) fn knock(&mut self, metres: f32, radians: f32, rng: &mut Pcg32) {
        self.place += lift(self.heading.perp() * rng.random_range(-metres..=metres), 0.0);
        self.heading = self.heading.rotate(unit_circle(rng.random_range(-radians..=radians)));
    }

    fn step(&mut self, country: &Country, seconds: f32) -> Option<()> {
        let aim = match &mut self.plan {
            Plan::Road(plan) => plan.aim(country, self.place.xz(), self.speed, &mut self.rng)?,
            Plan::Across(plan) => {
                plan.aim(country, self.place, self.heading, seconds, &mut self.rng)?
            }
        };
        let (way, distance) = (aim.at - self.place).xz().normalize_and_length();
        let off = libm::atan2f(self.heading.perp_dot(way), self.heading.dot(way));
        let rate = (2.0 * off).clamp(-SHARPEST_TURN, SHARPEST_TURN);
        self.heading = self.heading.rotate(unit_circle(rate * seconds)).normalize();
        let wanted = if off.abs() > 0.8 { CRAWL } else { aim.speed }.min(self.usual_speed);
        self.speed += (wanted - self.speed).clamp(-BRAKING * seconds, ACCELERATION * seconds);
        let stride = self.speed * seconds;
        let place = self.place.xz() + self.heading * stride;
        let height =
            self.place.y + (aim.at.y - self.place.y) * (stride / distance.max(1.0)).min(1.0);
        self.place = lift(place, country.height(place).map_or(height, |ground| ground.max(height)));
        Some(())
    }
}
