//! Divided attention: which of several targets to look at next.

mod search;
mod state;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use zaroff_core::Shapes;
use zaroff_core::math::angle_between;

pub use self::state::{Attention, Habits};
use self::state::{Charge, Visit};
use crate::prediction::{HORIZON, Prediction};

/// The share of the view within which the gaze has come to a place.
const CENTRED: f32 = 0.5;
/// Seconds after which an errand is dropped, if the gaze was wanted elsewhere and never came.
const LONGEST_TURN: f64 = 3.0;
/// Seconds that the gaze takes to come to a place, and after which a hidden one is looked at anyway.
const TURNING: f64 = 0.5;
const OVERDUE: f64 = 2.0 * HORIZON as f64;
/// The least time away from a target that is counted as safe, in seconds.
const LEAST_ALLOWANCE: f32 = 0.25;

/// Where the watcher is, and where it really looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub time: f64,
    pub eye: Vec3,
    pub gaze: Vec3,
    /// In radians.
    pub half_angle: f32,
}

/// Where to look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub target: u32,
    pub at: Vec3,
    /// The target's importance, times the share of its safe time out of sight that has gone.
    pub urgency: f32,
    pub purpose: GazePurpose,
}

/// Why a place is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GazePurpose {
    /// The target is in sight there.
    Following,
    /// The target is expected there.
    Returning,
    /// The target was not where it was expected, and may be there.
    Searching,
}

impl Attention {
    pub fn new(habits: Habits) -> Self {
        Self { habits, ..Self::default() }
    }

    /// Takes a new prediction, which counts as a sighting at its time.
    pub fn expect(&mut self, target: u32, importance: f32, prediction: Prediction) {
        let time = prediction.time;
        if let Some(charge) = self.charge_mut(target) {
            (charge.importance, charge.prediction) = (importance, prediction);
            return self.see(target, time);
        }
        let (seen, tended, misses, empty) = (time, time, 0, Vec::new());
        let at = self.charges.partition_point(|charge| charge.target < target);
        let charge = Charge { target, importance, prediction, seen, tended, misses, empty };
        self.charges.insert(at, charge);
    }

    /// Notes that a target with a prediction is in sight.
    pub fn see(&mut self, target: u32, time: f64) {
        if let Some(charge) = self.charge_mut(target).filter(|charge| time > charge.seen) {
            (charge.seen, charge.tended, charge.misses) = (time, time, 0);
            charge.empty.clear();
        }
    }

    pub fn forget(&mut self, target: u32) {
        self.charges.retain(|charge| charge.target != target);
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = u32> {
        self.charges.iter().map(|charge| charge.target)
    }

    pub fn prediction(&self, target: u32) -> Option<&Prediction> {
        self.charges.iter().find(|charge| charge.target == target).map(|charge| &charge.prediction)
    }

    /// The glances that have missed a target since it was last seen.
    pub fn misses(&self, target: u32) -> u32 {
        self.charges.iter().find(|charge| charge.target == target).map_or(0, |charge| charge.misses)
    }

    /// Where to look now. Call it once a tick, after that tick's sightings.
    pub fn choose(&mut self, view: Viewpoint) -> Option<Focus> {
        self.choose_knowing(view, |_| false)
    }

    /// The same for a watcher who knows which places are hidden from it. A target that is expected
    /// behind something waits until it should have come out, or until it is long overdue.
    pub fn choose_knowing(
        &mut self,
        view: Viewpoint,
        is_hidden: impl Fn(Vec3) -> bool,
    ) -> Option<Focus> {
        let memory = f64::from(self.habits.memory);
        self.charges.retain(|charge| view.time - charge.seen <= memory);
        let visit = self.visit.and_then(|visit| self.go_on(visit, &view));
        self.visit = visit.or_else(|| self.most_urgent(&view, is_hidden));
        let target = self.visit?.target;
        let charge = self.charges.iter().find(|charge| charge.target == target)?;
        let purpose = match (charge.seen >= view.time, charge.misses) {
            (true, _) => GazePurpose::Following,
            (false, 0) => GazePurpose::Returning,
            (false, _) => GazePurpose::Searching,
        };
        let at = charge.place(&view) + Vec3::Y * self.habits.aim_height;
        Some(Focus { target, at, urgency: charge.urgency(&view), purpose })
    }

    pub fn draw(&self, now: f64, shapes: &mut Shapes) {
        self.charges.iter().for_each(|charge| charge.prediction.draw(now, shapes));
    }

    fn charge_mut(&mut self, target: u32) -> Option<&mut Charge> {
        self.charges.iter_mut().find(|charge| charge.target == target)
    }

    /// The errand as it now stands, unless it is over.
    fn go_on(&mut self, mut visit: Visit, view: &Viewpoint) -> Option<Visit> {
        let habits = self.habits;
        let charge = self.charge_mut(visit.target)?;
        let since = |time: f64| (view.time - time) as f32;
        if charge.seen >= view.time {
            visit.found.get_or_insert(view.time);
        }
        if let Some(found) = visit.found {
            return (since(found) < habits.dwell).then_some(visit);
        }
        let place = charge.place(view);
        let off = angle_between(view.gaze, place + Vec3::Y * habits.aim_height - view.eye);
        if off <= CENTRED * view.half_angle {
            visit.arrived.get_or_insert(view.time);
        }
        match visit.arrived {
            Some(arrived) if since(arrived) >= habits.patience => {
                charge.miss(place, view);
                None
            }
            None if view.time - visit.began > LONGEST_TURN => None,
            _ => Some(visit),
        }
    }

    fn most_urgent(&self, view: &Viewpoint, is_hidden: impl Fn(Vec3) -> bool) -> Option<Visit> {
        let ranked = self.charges.iter().map(|charge| {
            let away = view.time - charge.tended;
            let expected = charge.prediction.place_at(view.time + TURNING);
            if away > 0.0 && away < OVERDUE && is_hidden(expected) {
                return (0.0, charge);
            }
            // What counts is how things will stand after one more errand, when it could next be met.
            let wait = self.habits.dwell / charge.allowance(view);
            (charge.urgency(view) + charge.importance * wait, charge)
        });
        let (_, charge) = ranked.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
        let found = (charge.seen >= view.time).then_some(view.time);
        Some(Visit { target: charge.target, began: view.time, arrived: None, found })
    }
}

impl Charge {
    fn place(&self, view: &Viewpoint) -> Vec3 {
        self.next_place(view).unwrap_or_else(|| self.prediction.place_at(view.time))
    }

    fn miss(&mut self, place: Vec3, view: &Viewpoint) {
        (self.tended, self.misses) = (view.time, self.misses.saturating_add(1));
        self.empty.push(place);
        if self.next_place(view).is_none() {
            // It may only have been hidden, so the search begins again.
            self.empty.clear();
        }
    }

    fn urgency(&self, view: &Viewpoint) -> f32 {
        self.importance * (view.time - self.tended).max(0.0) as f32 / self.allowance(view)
    }

    /// The seconds for which it can be left: until its radius outgrows the view, or the prediction
    /// is no longer vouched for. A search is pressing at first, and less so with each miss.
    fn allowance(&self, view: &Viewpoint) -> f32 {
        if self.misses > 0 {
            return LEAST_ALLOWANCE * (1.0 + self.misses as f32);
        }
        let prediction = &self.prediction;
        let slope = libm::sinf(view.half_angle.min(std::f32::consts::FRAC_PI_2));
        let room = |place: Vec3| slope * place.distance(view.eye);
        let mut spare = room(prediction.from);
        let mut seconds = HORIZON as f32;
        for (second, (&place, &radius)) in
            prediction.places.iter().zip(&prediction.radii).enumerate()
        {
            let next = room(place) - radius;
            if next < 0.0 {
                seconds = second as f32 + spare / (spare - next);
                break;
            }
            spare = next;
        }
        seconds.min(prediction.valid_for.max(1.0)).max(LEAST_ALLOWANCE)
    }
}
