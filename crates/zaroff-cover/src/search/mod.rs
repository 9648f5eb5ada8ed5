//! Tests and ranks candidates, best first and a little at a time.
//!
//! Every candidate waits in one queue under the least that it could still cost. The first in the
//! queue takes its next test, each dearer than the last, and goes back. One that passes the last
//! test while first is better than all the rest, most of which have then cost a ray or nothing.

mod propose;
mod trials;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use zaroff_core::{Error, ErrorKind, Result};
use zaroff_surface::Place;

use crate::convex::Convex;
use crate::depth::DepthMaps;
use crate::lookout::Lookout;
use crate::measure::Move;
use crate::question::{Answer, CoverFlaw, Question, Site, Source, Spot};
use crate::shadow::Shadows;
use crate::stance::Stance;
use crate::walks::{NO_POLYGON, Walks};
pub use trials::recheck;

/// The last test that a candidate has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Dropped,
    /// A place in plan.
    Sensor,
    /// On the ground.
    Placed,
    /// The top of its head is hidden.
    Glimpsed,
    /// The walk to it is known.
    Reached,
    /// It has waited for others, since one beside it was measured first.
    Deferred,
    /// It has room, rays find it hidden, and its cost is known.
    Measured,
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    place: Place,
    stage: Stage,
    /// The metres of the walk, or the least that they can be.
    walk: f32,
    /// What it is known to cost besides.
    penalty: f32,
    /// A bit for each stance that may still serve.
    stances: u8,
    /// How many more times places beside it may be tried for its sake.
    moves: u8,
    /// Its index among the measured spots.
    spot: u32,
}

/// Which candidates are being tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Round {
    Unbegun,
    First,
    Finer,
    /// Nothing hides, so the least exposed spot is wanted.
    Lenient,
    #[default]
    Ended,
}

/// What every step of a search is given.
#[derive(Clone, Copy)]
struct Given<'a> {
    site: Site<'a>,
    lookout: &'a Lookout<'a>,
    question: &'a Question,
}

/// One search at a time, and the memory for the next.
#[derive(Clone, Debug, Default)]
pub struct Search {
    round: Round,
    /// The surface's, when the search began.
    revision: u64,
    /// Tallest first.
    stances: Vec<Stance>,
    candidates: Vec<Candidate>,
    /// Costs above indices.
    queue: BinaryHeap<Reverse<u64>>,
    /// Each with the index of its candidate.
    measured: Vec<(u32, Spot)>,
    /// The candidate that [`Answer::tentative`] is.
    tentative: Option<u32>,
    moves: Option<Vec<Move>>,
    spare_moves: Vec<Move>,
    walks: Walks,
    doubted: Vec<Convex>,
    depth: DepthMaps,
    shadows: Shadows,
    answer: Answer,
}

impl Search {
    /// Forgets the last search. The next [`Self::advance`] begins a new one.
    pub fn reset(&mut self) {
        self.answer.clear();
        self.round = Round::Unbegun;
    }

    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Goes on until about `rays` more have been cast, and says whether the search has ended. The
    /// question is the same each time. If ground that it uses has changed, it begins again.
    pub fn advance(&mut self, site: Site, question: &Question, rays: usize) -> Result<bool> {
        let lookout = Lookout::new(site.scene, &question.ignored);
        let given = Given { site, lookout: &lookout, question };
        if self.round == Round::Unbegun || self.round != Round::Ended && !self.is_current(site) {
            self.begin(given)?;
        }
        while self.round != Round::Ended {
            match self.queue.pop() {
                Some(Reverse(entry)) => self.try_next_test(given, entry as u32),
                None => self.next_round(given),
            }
            if lookout.rays() >= rays {
                break;
            }
        }
        self.choose_for_now(given);
        self.answer.rays += lookout.rays();
        Ok(self.round == Round::Ended)
    }

    fn is_current(&self, site: Site) -> bool {
        let Some(terms) = self.walks.terms(site) else { return true };
        let changed = |id| id != NO_POLYGON && terms.surface.changed_since(id, self.revision);
        terms.surface.revision() == self.revision
            || self.walks.is_current(terms.surface, self.revision)
                && !self.candidates.iter().any(|candidate| changed(candidate.place.polygon))
    }

    fn begin(&mut self, given: Given) -> Result<()> {
        let Given { site, lookout, question } = given;
        self.answer.clear();
        self.round = Round::Ended;
        self.revision = site.ground.map_or(0, |(terms, _)| terms.surface.revision());
        self.spare_moves =
            self.moves.take().unwrap_or_else(|| std::mem::take(&mut self.spare_moves));
        self.stances.clear();
        self.stances.extend(Stance::all(
            &question.hulls,
            question.outlook(question.feet),
            question.margin,
        ));
        if !self.walks.start(site, lookout, question, &self.stances[0])
            && question.source != Source::Brought
        {
            return Err(Error::new(ErrorKind::NowhereToStand, "there is no ground under the body")
                .with_remedy("give the place of its feet"));
        }
        if question.source == Source::Shadow && self.walks.terms(site).is_none() {
            let message = "the body is off the surface, which the shadow method needs";
            return Err(
                Error::new(ErrorKind::NowhereToStand, message).with_remedy("use the grid method")
            );
        }
        self.enter(given, Round::First);
        Ok(())
    }

    fn next_round(&mut self, given: Given) {
        let question = given.question;
        let by_sensors = self.by_sensors(given);
        let next = match self.round {
            Round::First if self.wants_better() && by_sensors && question.refines => Round::Finer,
            Round::First | Round::Finer
                if self.answer.spots.is_empty() && !question.watchers.is_empty() =>
            {
                Round::Lenient
            }
            _ => Round::Ended,
        };
        self.enter(given, next);
    }

    fn wants_better(&self) -> bool {
        self.answer.spots.first().is_none_or(|best| best.misses.is_some())
    }

    fn enter(&mut self, given: Given, round: Round) {
        self.round = round;
        self.candidates.clear();
        self.queue.clear();
        self.measured.clear();
        self.tentative = None;
        self.propose(given);
    }

    fn add(&mut self, question: &Question, candidate: Candidate) {
        self.candidates.push(candidate);
        self.requeue(question, self.candidates.len() as u32 - 1);
    }

    fn requeue(&mut self, question: &Question, index: u32) {
        let cost = self.candidates[index as usize].cost(question);
        self.queue.push(Reverse(u64::from((cost + 0.0).to_bits()) << 32 | u64::from(index)));
    }

    fn reject(&mut self, question: &Question, at: Vec3, flaw: CoverFlaw) {
        // A place is tried once for each posture, and may fail in the same way each time.
        let is_news = |rejected: &[_]| !rejected.contains(&(at, flaw));
        if question.explains && self.round != Round::Lenient && is_news(&self.answer.rejected) {
            self.answer.rejected.push((at, flaw));
        }
    }

    /// Keeps the first choice until it proves bad, so that a body does not dither.
    fn choose_for_now(&mut self, given: Given) {
        let alive = |index: &u32| self.candidates[*index as usize].stage >= Stage::Reached;
        let undecided =
            matches!(self.round, Round::First | Round::Finer) && self.answer.spots.is_empty();
        if undecided && self.tentative.as_ref().is_some_and(alive) {
            return;
        }
        let waiting = self
            .queue
            .iter()
            .map(|entry| entry.0)
            .filter(|&entry| undecided && alive(&(entry as u32)));
        self.tentative = waiting.min().map(|entry| entry as u32);
        self.answer.tentative = self.tentative.map(|index| {
            let candidate = self.candidates[index as usize];
            let lowest = &self.stances[candidate.stances.ilog2() as usize];
            let spot = candidate.spot(given.question, lowest, candidate.place.point);
            self.with_path(given, candidate.place, spot)
        });
    }

    /// Sets [`Walks::points`] to the walk to a spot, or to nothing if the host has the walks.
    fn trace(&mut self, given: Given, place: Place, feet: Vec3) {
        if given.question.source == Source::Brought {
            self.walks.points.clear();
        } else {
            self.walks.trace(given.site, given.lookout, place, feet);
        }
    }

    fn with_path(&mut self, given: Given, place: Place, mut spot: Spot) -> Spot {
        self.trace(given, place, spot.at);
        let first = self.answer.points.len();
        self.answer.points.extend(&self.walks.points);
        spot.path = first..self.answer.points.len();
        if !spot.path.is_empty() {
            spot.distance = crate::walks::length(&self.walks.points);
        }
        spot
    }
}

impl Candidate {
    fn new(place: Place, stage: Stage, walk: f32, stances: u8) -> Self {
        Self { place, stage, walk, penalty: 0.0, stances, moves: 0, spot: 0 }
    }

    fn cost(&self, question: &Question) -> f32 {
        question.preferences.weight(crate::CoverQuality::Distance) as f32 * self.walk + self.penalty
    }

    fn spot(&self, question: &Question, stance: &Stance, at: Vec3) -> Spot {
        let round = stance.hull.turning == crate::Turning::Round;
        let facing = if round { question.outlook(at) } else { stance.facing };
        let (posture, distance, cost) = (stance.hull.posture, self.walk, self.cost(question));
        Spot { at, posture, facing, distance, cost, ..Spot::default() }
    }
}
