//! Goes to look at whatever is doubtful, nearest first.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::walk::toward;
use crate::{Map, Move, Progress, Spot, Walk, Wayfinder};

/// Metres from which a frontier is looked at while walking up to it.
const IN_VIEW: f32 = 5.0;
/// Seconds that it waits for a look in the right direction.
const PATIENCE: f64 = 2.0;

/// Two views can disagree for ever about one place, so it sets out for each only this often.
const TRIES: u8 = 10;
/// How often it tries again, when it seems to be done, the steps that once proved blocked.
const PARDONS: u8 = 2;

/// What an explorer makes for.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
enum Scope {
    #[default]
    All,
    Within {
        centre: Vec3,
        radius: f32,
    },
    SpaceAt(Vec3),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Explorer {
    walk: Option<Walk>,
    /// At its goal: the count of the map's looks when it arrived, and the time.
    arrived: Option<(u32, f64)>,
    scope: Scope,
    /// How often it has set out for each goal.
    tries: BTreeMap<Spot, u8>,
    pardons: u8,
    #[serde(skip)]
    finder: Wayfinder,
}

impl Explorer {
    /// One that makes only for what is within `radius` metres of `centre`.
    pub fn within(centre: Vec3, radius: f32) -> Self {
        Self { scope: Scope::Within { centre, radius }, ..Self::default() }
    }

    /// One that makes only for what is in the same space as `place`.
    pub fn of_space(place: Vec3) -> Self {
        Self { scope: Scope::SpaceAt(place), ..Self::default() }
    }

    /// What to do now, or `None` if nothing doubtful is in reach.
    pub fn tick(&mut self, map: &mut Map, feet: Vec3, time: f64) -> Option<Move> {
        map.tread(feet);
        let standing = Move { step: None, look: map.heading(), open: None };
        if self.walk.as_ref().is_none_or(|walk| !is_doubtful(map, walk.goal())) {
            self.plan(map, feet);
        }
        let walk = self.walk.as_mut()?;
        let goal = walk.goal();
        match walk.tick(map, feet, time) {
            Progress::Going(mut going) => {
                let unseen = map.unseen_from(goal).map(|way| map.place(goal) + way * 0.4);
                if let Some(unseen) = unseen.filter(|unseen| unseen.distance(feet) < IN_VIEW)
                    && going.open.is_none()
                    && map.is_in_sight(feet, map.place(goal))
                {
                    going.look = toward(feet, unseen).unwrap_or(going.look);
                }
                Some(going)
            }
            Progress::Arrived => {
                let (looks, since) = *self.arrived.get_or_insert((map.looks, time));
                let look = map.unseen_from(goal);
                let has_looked = |look: Vec3| map.looks != looks && map.heading().dot(look) > 0.9;
                if look.is_none_or(has_looked) || (time - since).abs() > PATIENCE {
                    map.give_up(goal);
                    self.walk = None;
                }
                Some(Move { look: look.unwrap_or(standing.look), ..standing })
            }
            Progress::Blocked => {
                if let Some(ahead) = walk.bumped {
                    map.feel_edge(feet, ahead);
                }
                self.walk = None;
                Some(standing)
            }
        }
    }

    fn plan(&mut self, map: &mut Map, feet: Vec3) {
        let mut search = |map: &Map| {
            let is_within = |spot| match self.scope {
                Scope::All => true,
                Scope::Within { centre, radius } => map.place(spot).distance(centre) <= radius,
                Scope::SpaceAt(place) => {
                    map.space_at(place).is_some_and(|id| map.space_of(spot) == Some(id))
                }
            };
            self.finder.nearest(map, feet, |spot, _| {
                is_doubtful(map, spot) && is_within(spot) && self.tries.get(&spot) < Some(&TRIES)
            })
        };
        let mut way = search(map).or_else(|| map.finish_dividing().then(|| search(map))?);
        if way.is_none() && self.pardons < PARDONS && map.forgive_bumps() {
            self.pardons += 1;
            way = search(map);
        }
        if let Some(way) = &way {
            *self.tries.entry(way.goal()).or_default() += 1;
        }
        (self.walk, self.arrived) = (way.map(Walk::new), None);
    }
}

/// Whether a spot borders the unseen, or lies in a space that has not been entered.
fn is_doubtful(map: &Map, spot: Spot) -> bool {
    map.is_frontier(spot) || map.is_unentered(spot)
}
