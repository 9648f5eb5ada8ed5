//! Scouts who each make for ground that their team has not seen.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;
use zaroff::{
    Crowd, CrowdStep, Fog, FogEvent, FogState, Jobs, Result, Unit, UnitId, WalkerId, WalkerStatus,
};

use super::super::{RATE, time_at};
use super::field::Field;

pub const TEAMS: [&str; 2] = ["blue", "red"];
/// Scouts in a team.
pub const MOST: usize = 500;
pub const FOV: f64 = 140.0;
/// Metres that a scout sees, and that it keeps between its goal and its fellows' goals.
pub const RANGE: f64 = 15.0;
const SPEED: f64 = 2.2;
/// Metres from which a door is opened.
const REACH: f64 = 1.5;
/// Metres to the nearest goal that is taken. A scout would arrive at a nearer one without turning to see it.
const SHORTEST_WALK: f64 = 2.0;

/// It is saved as it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scout {
    pub name: String,
    pub team: u8,
    pub unit: UnitId,
    pub feet: [f64; 3],
    pub facing: DVec3,
    pub up: DVec3,
    /// It goes only where a player sends it.
    #[serde(skip)]
    pub is_led: bool,
    pub(super) walker: WalkerId,
    /// A landmark that was unknown when it was chosen.
    pub(super) goal: Option<usize>,
    rng: Pcg32,
}

pub struct Game {
    pub field: Field,
    pub fog: Fog,
    pub scouts: Vec<Scout>,
    /// Those of the latest tick. A resumed game has already told of them.
    pub events: Vec<FogEvent>,
    /// Those whom the watcher has been told that an enemy has seen.
    pub sighted: BTreeSet<UnitId>,
    /// The latest tick, and that at which it was begun or resumed.
    pub(super) tick: u32,
    pub(super) first_tick: u32,
    pub(super) crowd: Crowd,
    pub(super) by_walker: BTreeMap<WalkerId, (u8, UnitId)>,
    /// For each team, whether it has seen each landmark.
    pub(super) known: [Vec<bool>; 2],
}

pub(super) fn by_walker(scouts: &[Scout]) -> BTreeMap<WalkerId, (u8, UnitId)> {
    scouts.iter().map(|scout| (scout.walker, (scout.team, scout.unit))).collect()
}

impl Game {
    /// The scouts stand at their bases, and take a first look.
    pub fn new(field: Field, per_team: usize, seed: u64, jobs: &dyn Jobs) -> Result<Self> {
        let (mut fog, mut crowd, mut scouts) =
            (Fog::new(&field.scene)?, Crowd::default(), Vec::new());
        for (team, base) in (0..).zip(field.bases) {
            let mut places = field.landmarks.clone();
            places.sort_by(|&a, &b| field.way(base, a).total_cmp(&field.way(base, b)));
            for (number, place) in (1..=per_team).zip(places.iter().cycle()) {
                let walker = crowd.add(&field.surface, place.to_array())?;
                crowd.set_speed(walker, SPEED)?;
                let (feet, up) = crowd.walker(walker).map(|w| (w.at(), DVec3::from(w.up())))?;
                let name = format!("{}{number}", TEAMS[usize::from(team)]);
                let (unit, facing) = (fog.add(Unit::new(team, feet))?, up.any_orthonormal_vector());
                let rng = Pcg32::new(seed, scouts.len() as u64);
                scouts.push(Scout {
                    name,
                    team,
                    unit,
                    feet,
                    facing,
                    up,
                    is_led: false,
                    walker,
                    goal: None,
                    rng,
                });
            }
        }
        let known = TEAMS.map(|_| vec![false; field.landmarks.len()]);
        let (by_walker, events, sighted) = (by_walker(&scouts), Vec::new(), BTreeSet::new());
        let mut game = Self {
            field,
            fog,
            scouts,
            events,
            sighted,
            tick: 0,
            first_tick: 0,
            crowd,
            by_walker,
            known,
        };
        game.look(0.0, jobs)?;
        Ok(game)
    }

    pub fn step(&mut self, jobs: &dyn Jobs) -> Result<()> {
        self.tick += 1;
        self.walk(time_at(1), jobs)?;
        self.look(time_at(1), jobs)
    }

    pub fn time(&self) -> f64 {
        time_at(self.tick)
    }

    /// Scouts turn the way that they go and lift the fog. Once a second they think.
    fn look(&mut self, seconds: f64, jobs: &dyn Jobs) -> Result<()> {
        for scout in &mut self.scouts {
            let walker = self.crowd.walker(scout.walker)?;
            let (up, way) = (DVec3::from(walker.up()), DVec3::from(walker.velocity()));
            let turned = scout.facing + way * (self.field.scene.frame().scale() * 0.1);
            scout.facing = turned.reject_from(up).normalize_or(up.any_orthonormal_vector());
            (scout.feet, scout.up) = (walker.at(), up);
            let unit = Unit::new(scout.team, scout.feet).with_up(walker.up()).with_range(RANGE);
            let unit = unit.with_facing(scout.facing.to_array()).with_fov(FOV).with_tilt(0.0);
            self.fog.set(scout.unit, unit)?;
        }
        self.fog.step(&self.field.scene, seconds, jobs, &mut self.events)?;
        if self.tick.is_multiple_of(RATE) {
            self.take_stock()?;
            (0..self.scouts.len()).try_for_each(|scout| self.direct(scout))?;
        }
        Ok(())
    }

    /// Scouts steer round their fellows, and round only those enemies that their team sees.
    fn walk(&mut self, seconds: f64, jobs: &dyn Jobs) -> Result<()> {
        let Field { scene, surface, .. } = &mut self.field;
        let knows = |walker, other| {
            let ((team, _), (_, unit)) = (self.by_walker[&walker], self.by_walker[&other]);
            self.fog.team(scene, team).and_then(|map| map.sees(unit)).unwrap_or(false)
        };
        self.crowd
            .step_with(CrowdStep::new(surface, seconds).with_jobs(jobs).with_awareness(&knows))?;
        for scout in &self.scouts {
            if let Some(ahead) = self.crowd.door_ahead(surface, scout.walker, REACH)? {
                scene.set_door(ahead.door, 1.0)?;
            }
        }
        Ok(())
    }

    fn take_stock(&mut self) -> Result<()> {
        for (team, known) in (0..).zip(&mut self.known) {
            let map = self.fog.team(&self.field.scene, team)?;
            for (is_known, place) in known.iter_mut().zip(&self.field.landmarks) {
                *is_known = *is_known || map.at(place.to_array())?.state != FogState::Unknown;
            }
        }
        Ok(())
    }

    /// Gives a scout a new goal, if its old one has been seen or cannot be reached.
    fn direct(&mut self, index: usize) -> Result<()> {
        let Scout { team, walker, goal, feet, .. } = self.scouts[index];
        let (known, Field { landmarks, .. }) = (&self.known[usize::from(team)], &self.field);
        let state = self.crowd.walker(walker)?;
        let is_going = matches!(state.status(), WalkerStatus::Planning | WalkerStatus::Walking);
        let is_content = is_going && state.held_up() < 3.0 && goal.is_none_or(|goal| !known[goal]);
        if is_content || self.scouts[index].is_led {
            return Ok(());
        }
        let fellows =
            self.scouts.iter().filter(|other| other.team == team && other.walker != walker);
        let taken: Vec<_> = fellows.filter_map(|other| Some(landmarks[other.goal?])).collect();
        let scout = &mut self.scouts[index];
        let mut cost = |place: DVec3| {
            let is_taken = taken.iter().any(|&goal| self.field.way(goal, place) < RANGE / 2.0);
            let way = self.field.way(feet.into(), place);
            (way + if is_taken { 4.0 * RANGE } else { 0.0 }) * scout.rng.random_range(1.0..1.5)
        };
        let unknown = (0..landmarks.len()).filter(|&mark| !known[mark] && Some(mark) != goal);
        let unknown =
            unknown.filter(|&mark| self.field.way(feet.into(), landmarks[mark]) > SHORTEST_WALK);
        let best =
            unknown.map(|mark| (mark, cost(landmarks[mark]))).min_by(|a, b| a.1.total_cmp(&b.1));
        scout.goal = best.map(|(mark, _)| mark);
        // With nothing left to find, it wanders.
        let anywhere = scout.rng.random_range(0..landmarks.len() as u32) as usize;
        self.crowd.go_to(
            &self.field.surface,
            walker,
            landmarks[scout.goal.unwrap_or(anywhere)].to_array(),
        )
    }

    /// Hands a team to a player. Its scouts stop where they are.
    pub fn lead(&mut self, team: u8) -> Result<()> {
        self.scouts.iter_mut().filter(|scout| scout.team == team).try_for_each(|scout| {
            (scout.is_led, scout.goal) = (true, None);
            self.crowd.stop(scout.walker)
        })
    }

    /// Sends scouts to a place. If that is not on the ground, they make for the nearest landmark.
    pub fn send(&mut self, scouts: &[usize], to: [f64; 3]) -> Result<()> {
        let Field { surface, landmarks, .. } = &self.field;
        let way = |place: &&DVec3| self.field.way(to.into(), **place);
        let landmark = landmarks.iter().min_by(|a, b| way(a).total_cmp(&way(b)));
        let goal = surface.nearest(to)?.map(|ground| ground.at).or(landmark.map(DVec3::to_array));
        for &index in scouts {
            self.scouts[index].goal = None;
            self.crowd.go_to(surface, self.scouts[index].walker, goal.unwrap_or(to))?;
        }
        Ok(())
    }

    /// The share of the ground that each team has seen.
    pub fn explored(&self) -> [f64; 2] {
        let share =
            |known: &Vec<bool>| known.iter().filter(|&&is| is).count() as f64 / known.len() as f64;
        self.known.each_ref().map(share)
    }

    pub fn name_of(&self, unit: UnitId) -> &str {
        self.scouts.iter().find(|scout| scout.unit == unit).map_or("", |scout| &scout.name)
    }

    /// Of where every scout is, looks and goes, and of what each team knows.
    pub fn hash(&self) -> u64 {
        let mut digest = Xxh64::new(0);
        let numbers =
            self.scouts.iter().flat_map(|scout| [scout.feet, scout.facing.into()]).flatten();
        numbers.for_each(|number| digest.update(&(number + 0.0).to_le_bytes()));
        self.known.iter().flatten().for_each(|&is_known| digest.update(&[is_known.into()]));
        for layer in [self.crowd.hash(), self.fog.hash()] {
            digest.update(&layer.to_le_bytes());
        }
        digest.digest()
    }
}
