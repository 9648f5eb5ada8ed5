//! Makes a crowd that was read from a file fit to be stepped.

use glam::Vec3;
use zaroff_core::holds_nan;

use super::Crowd;
use super::route::Route;
use super::walker::{Order, Walker};
use crate::{Place, Surface};

/// Metres, and metres a second, beyond which no sound number lies.
pub(super) const HUGE: f32 = 2e9;
/// The steps that a [`Rank`](super::turns::Rank) has room to count, with as many to spare.
const MOST_STEPS: u64 = 1 << 34;

impl Crowd {
    /// Whether its walkers and their keys agree, and its numbers are in range.
    pub fn is_sound(&self) -> bool {
        let is_listed =
            |(index, walker): (u32, &Walker)| self.indices.get(walker.key) == Some(&index);
        self.indices.len() == self.walkers.len()
            && (0..).zip(&self.walkers).all(is_listed)
            && self.walkers.iter().all(Walker::has_sound_numbers)
            && self.settings.check().is_ok()
            && self.steps < MOST_STEPS
            && !holds_nan(self)
    }

    /// Whether every polygon that the walkers on a surface name is one of that surface's.
    pub fn fits(&self, ground: usize, surface: &Surface) -> bool {
        self.walkers.iter().filter(|walker| walker.ground() == ground).all(|own| own.fits(surface))
    }

    /// Stands the walkers of one surface on another with other polygons, where they plan afresh.
    pub fn move_to(&mut self, ground: usize, surface: &Surface) {
        for walker in self.walkers.iter_mut().filter(|walker| walker.ground() == ground) {
            walker.move_to(surface);
        }
    }
}

impl Walker {
    fn has_sound_numbers(&self) -> bool {
        let driven = if let Order::Drive(velocity) = self.order { velocity } else { Vec3::ZERO };
        let vectors = [self.velocity, self.intent, self.impetus, self.nudge, driven];
        let mut vectors = vectors.into_iter().chain(self.places().map(|(place, _)| place.point));
        [self.radius, self.arrival].iter().all(|metres| (0.0..=100.0).contains(metres))
            && (0.0..=1e3).contains(&self.speed)
            && (1.0..=100.0).contains(&self.effort.weight)
            && self.up.is_normalized()
            && self.rules.are_sound()
            && vectors.all(|vector| vector.abs().max_element() < HUGE)
    }

    /// Each place that it keeps, and whether its polygon means anything.
    fn places(&self) -> impl Iterator<Item = (Place, bool)> {
        let goal = self.goal.map(|goal| (goal.place, !goal.lost));
        let landing = self.crossing.map(|crossing| (crossing.to, true));
        [(self.place, self.grounded && self.crossing.is_none())]
            .into_iter()
            .chain(goal)
            .chain(landing)
    }

    fn fits(&self, surface: &Surface) -> bool {
        // One that has not yet noticed a change checks its own places first.
        let is_current = self.revision == surface.revision();
        let holds = |id| surface.has(id) || !is_current && surface.changed_since(id, self.revision);
        let has_goal = self.goal.is_some_and(|goal| holds(goal.place.polygon));
        self.places().all(|(place, counts)| !counts || holds(place.polygon))
            && (self.order != Order::Follow || has_goal && self.route.is_sound(surface))
    }

    fn move_to(&mut self, surface: &Surface) {
        if let Some(crossing) = self.crossing.take() {
            self.place = crossing.to;
        }
        if self.order == Order::Follow {
            self.obey(Order::Plan, self.goal);
        }
        self.goal.iter_mut().for_each(|goal| goal.lost = true);
        (self.grounded, self.route) = (false, Route::default());
        self.revision = !surface.revision();
        self.refresh(surface);
    }
}
