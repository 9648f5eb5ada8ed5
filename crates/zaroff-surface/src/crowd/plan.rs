//! Gives walkers their paths, and keeps them true when the surface changes.

use super::step::unlocked;
use super::walker::{Goal, Order, Walker};
use super::{Crowd, Tick};
use crate::path::{Direction, Flood, Path, Progress, Search, Shaper, Shaping, Terms};
use crate::{DoorState, Place, Surface};

/// The share of the ground round their goal that the bodies of a party cover.
const PACKING: f32 = 0.55;
/// Polygons that a party's search crosses before it sees whether that is enough.
const FLOOD_SLICE: usize = 256;

/// Walkers who share a goal.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Party {
    /// Never zero.
    pub number: u32,
    /// Metres from the goal within which there is room for all.
    pub room: f32,
}

impl Party {
    pub fn new(number: u32, radii: impl Iterator<Item = f32>) -> Self {
        let room = (radii.map(|radius| radius * radius).sum::<f32>() / PACKING).sqrt();
        Self { number: number.max(1), room }
    }
}

/// What a crowd remembers of a surface.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Ground {
    locked: Vec<bool>,
    /// A door was locked or unlocked since the last step.
    pub relocked: bool,
}

impl Ground {
    pub fn notice(&mut self, surface: &Surface) {
        self.locked.resize(surface.doors.len(), false);
        self.relocked = false;
        for (was, &state) in self.locked.iter_mut().zip(&surface.doors) {
            let is = state == DoorState::Locked;
            self.relocked |= std::mem::replace(was, is) != is;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Planner {
    search: Search,
    shaper: Shaper,
    detour: Path,
}

impl Crowd {
    /// Says who may search in this step.
    pub(super) fn allow_searches(&mut self, tick: &Tick) {
        let mut searches = self.settings.searches;
        // Starting elsewhere each time, no walker waits for ever behind others with new goals.
        let count = self.walkers.len();
        let first =
            (self.steps.wrapping_mul(searches.min(count as u64)) % count.max(1) as u64) as usize;
        for index in (first..count).chain(0..first) {
            if self.rolls[index].wants_path && searches > 0 {
                searches -= 1;
                self.walkers[index].may_search = true;
                self.plan_party(tick.surfaces[self.walkers[index].ground()], index);
            }
        }
    }

    /// If a walker and others of its party need paths, finds them all by one search from the goal.
    fn plan_party(&mut self, surface: &Surface, index: usize) {
        let first = &self.walkers[index];
        let Some(goal) = first.goal.filter(|goal| goal.party.is_some() && !goal.lost) else {
            return;
        };
        let (ground, rules) = (first.ground, first.rules.clone());
        // Each looks for the goal within its own reach, so it may have moved or gone for only some.
        let served = |walker: &Walker| {
            walker.order == Order::Plan
                && walker.goal.is_some_and(|own| {
                    (own.party, own.place, own.lost) == (goal.party, goal.place, false)
                })
                && walker.ground == ground
                && walker.is_afoot()
                && walker.rules == rules
        };
        let alone = self.walkers.iter().filter(|walker| served(walker)).nth(1).is_none();
        let Some(scratch) = self.scratches.first_mut().filter(|_| !alone) else { return };
        let shaper = &mut unlocked(scratch.get_mut()).planner.shaper;
        let terms = Terms::new(surface, &rules);
        self.flood.start(surface, goal.place, f32::INFINITY, Direction::To);
        for (walker, roll) in self.walkers.iter_mut().zip(&mut self.rolls) {
            if served(walker) {
                walker.plan_by(&mut self.flood, terms, &self.settings.shaping, shaper);
                *roll = walker.roll();
            }
        }
    }
}

impl Walker {
    /// Finds its places again if the surface has changed.
    #[inline]
    pub(super) fn refresh(&mut self, surface: &Surface) {
        if self.revision != surface.revision() {
            self.find_ground(surface);
            self.revision = surface.revision();
            self.reconsider(surface);
        }
    }

    #[cold]
    fn find_ground(&mut self, surface: &Surface) {
        let (revision, reach) = (self.revision, self.reach);
        let again = |place: Place, lost: bool| match lost {
            true => surface.nearest(place.point, reach),
            false => surface.refresh(place, revision, reach),
        };
        if let Some(goal) = &mut self.goal {
            let found = again(goal.place, goal.lost);
            (goal.place, goal.lost) = (found.unwrap_or(goal.place), found.is_none());
        }
        if let Some(crossing) = &mut self.crossing {
            if let Some(to) = again(crossing.to, false) {
                crossing.to = to;
                return;
            }
            (self.crossing, self.grounded) = (None, false);
        }
        match again(self.place, !self.grounded) {
            Some(place) => self.stand_at(surface, place),
            None => self.grounded = false,
        }
    }

    /// Asks for a new path if the old one is barred, or if there was none.
    pub(super) fn reconsider(&mut self, surface: &Surface) {
        let approaches = self.goal.is_some_and(|goal| goal.approached);
        let barred = || approaches || !self.route.holds(Terms::new(surface, &self.rules));
        if self.order == Order::GiveUp || (self.order == Order::Follow && barred()) {
            self.order = Order::Plan;
        }
    }

    pub(super) fn plan(&mut self, surface: &Surface, shaping: &Shaping, planner: &mut Planner) {
        let Some(goal) = self.goal.filter(|goal| !goal.lost) else {
            return self.set_out(false, false);
        };
        let terms = Terms::new(surface, &self.rules);
        planner.search.start(terms, self.place, goal.place, self.effort);
        let found = planner.search.advance(terms, usize::MAX) == Progress::Found;
        let walks = found || self.effort.approaches;
        if walks {
            planner.search.path(terms, shaping, &mut self.route.path);
        }
        self.set_out(walks, !found);
    }

    fn plan_by(&mut self, flood: &mut Flood, terms: Terms, shaping: &Shaping, shaper: &mut Shaper) {
        let joined =
            self.goal.is_some_and(|goal| terms.surface.piece(goal.place.polygon) == self.piece);
        while joined
            && flood.distance(terms, self.place).is_none()
            && !flood.advance(terms, FLOOD_SLICE)
        {}
        let found = flood.path(terms, self.place, shaping, shaper, &mut self.route.path);
        // Only a search of its own tells how near it can get.
        if found || !self.effort.approaches {
            self.set_out(found, false);
        }
    }

    fn set_out(&mut self, walks: bool, approached: bool) {
        let walks = walks && !self.route.path.points.is_empty();
        let goal = self.goal.map(|goal| Goal { approached, ..goal });
        self.obey(if walks { Order::Follow } else { Order::GiveUp }, goal);
        self.route.begin();
    }

    /// Finds the way back to its path `reach` metres on, or failing that a new path.
    pub(super) fn rejoin(
        &mut self,
        surface: &Surface,
        reach: f32,
        shaping: &Shaping,
        planner: &mut Planner,
    ) {
        let terms = Terms::new(surface, &self.rules);
        if self.route.holds(terms) {
            let index = self.route.rejoining_point(reach);
            let to = self.route.path.points[index].place;
            planner.search.start(terms, self.place, to, self.effort);
            if planner.search.advance(terms, usize::MAX) == Progress::Found {
                planner.search.path(terms, shaping, &mut planner.detour);
                return self.route.splice(&planner.detour, index);
            }
        }
        self.plan(surface, shaping, planner);
    }
}
