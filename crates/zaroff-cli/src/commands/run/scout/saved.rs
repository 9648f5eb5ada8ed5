//! The scouts' game in a save.

use std::collections::BTreeSet;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zaroff::{Crowd, CrowdSnapshot, Fog, FogSnapshot, Jobs, Level, Result, Scene, UnitId};

use super::super::save::{Moment, damaged, is_place};
use super::field::{Field, ground, stretch};
use super::game::{Game, MOST, Scout, TEAMS, by_walker};

#[derive(Debug, Serialize, Deserialize)]
pub struct Saved {
    moment: Moment,
    pub is_all_ground: bool,
    /// They follow from the seed, but a later zaroff may bake other ground and scatter others.
    landmarks: Vec<DVec3>,
    bases: [DVec3; 2],
    known: [Vec<bool>; 2],
    scouts: Vec<Scout>,
    sighted: BTreeSet<UnitId>,
    crowd: ByteBuf,
    fog: ByteBuf,
}

impl Saved {
    pub fn of(game: &Game) -> Result<Self> {
        // Every field is named, so that a new one cannot be forgotten.
        let Game {
            field,
            fog,
            scouts,
            events: _,
            sighted,
            tick,
            first_tick: _,
            crowd,
            by_walker: _,
            known,
        } = game;
        let Field { scene, surface, landmarks, bases, is_all_ground, stretch: _ } = field;
        Ok(Self {
            moment: Moment::of(scene, *tick),
            is_all_ground: *is_all_ground,
            landmarks: landmarks.clone(),
            bases: *bases,
            known: known.clone(),
            scouts: scouts.clone(),
            sighted: sighted.clone(),
            crowd: crowd.snapshot(&[surface])?.to_bytes().into(),
            fog: fog.snapshot(scene)?.to_bytes().into(),
        })
    }

    pub fn resume(&self, level: &Level, seed: u64, jobs: &dyn Jobs) -> Result<Game> {
        let Self { ref moment, is_all_ground, bases, .. } = *self;
        let mut scene = Scene::new(level)?;
        moment.check(&scene)?;
        // The ground is found with the doors as they were at the start.
        let (surface, _) = ground(level, &scene, is_all_ground, seed, jobs)?;
        moment.set_doors(&mut scene)?;
        let (mut crowd, mut fog) = (Crowd::default(), Fog::new(&scene)?);
        crowd.restore(&CrowdSnapshot::from_bytes(&self.crowd)?, &[&surface])?;
        fog.restore(&FogSnapshot::from_bytes(&self.fog)?, &scene)?;
        let (landmarks, stretch) = (self.landmarks.clone(), stretch(level, is_all_ground));
        let game = Game {
            field: Field { scene, surface, landmarks, bases, is_all_ground, stretch },
            fog,
            scouts: self.scouts.clone(),
            sighted: self.sighted.clone(),
            events: Vec::new(),
            tick: moment.tick,
            first_tick: moment.tick,
            crowd,
            by_walker: by_walker(&self.scouts),
            known: self.known.clone(),
        };
        if is_sound(&game) {
            Ok(game)
        } else {
            Err(damaged("its scouts, crowd and fog do not agree"))
        }
    }
}

fn is_sound(game: &Game) -> bool {
    let Game { field: Field { scene, landmarks, bases, .. }, scouts, .. } = game;

    let is_scout = |scout: &Scout| {
        usize::from(scout.team) < TEAMS.len()
            && scout.goal.is_none_or(|goal| goal < landmarks.len())
            && scout.facing.is_normalized()
            && scout.up.is_normalized()
            && is_place(scene, scout.feet)
            && game.crowd.walker(scout.walker).is_ok()
            && game.fog.team(scene, scout.team).and_then(|map| map.sees(scout.unit)).is_ok()
    };
    (TEAMS.len()..=TEAMS.len() * MOST).contains(&scouts.len())
        && scouts.iter().all(is_scout)
        && game.by_walker.len() == scouts.len()
        && game.crowd.walkers().count() == scouts.len()
        && !landmarks.is_empty()
        && landmarks.iter().chain(bases).all(|place| is_place(scene, place.to_array()))
        && game.known.iter().all(|known| known.len() == landmarks.len())
}
