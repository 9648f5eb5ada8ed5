//! The squad's mission in a save.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zaroff::{Arena, Explorer, Jobs, Level, Result, Scene};

use super::super::save::{Moment, damaged, is_place};
use super::mission::{MOST, Mission, NAMES, Phase, Post, RADII, Soldier};

#[derive(Debug, Serialize, Deserialize)]
pub struct Saved {
    moment: Moment,
    squad: Vec<SavedSoldier>,
    phase: Phase,
    radius: f64,
    rejected: Vec<[f64; 3]>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedSoldier {
    body: ByteBuf,
    post: Option<Post>,
}

impl Saved {
    pub fn of(mission: &Mission) -> Self {
        // Every field is named, so that a new one cannot be forgotten.
        let Mission { ref scene, surface: _, tick, ref squad, phase, radius, ref rejected } =
            *mission;
        let saved = |Soldier { name: _, body, post }: &Soldier| SavedSoldier {
            body: body.to_bytes().into(),
            post: *post,
        };
        let (moment, squad) = (Moment::of(scene, tick), squad.iter().map(saved).collect());
        Self { moment, squad, phase, radius, rejected: rejected.clone() }
    }

    pub fn resume(&self, level: &Level, seed: u64, jobs: &dyn Jobs) -> Result<Mission> {
        let Self { ref moment, ref squad, phase, radius, ref rejected } = *self;
        let mut scene = Scene::new(level)?;
        moment.check(&scene)?;
        if !self.is_sound(&scene) {
            return Err(damaged("it holds numbers that no mission could"));
        }
        // The ground is found with the doors as they were at the start.
        let surface = Arena::find(&scene, seed, jobs)?.into_surface();
        moment.set_doors(&mut scene)?;
        let soldier = |(name, saved): (&'static str, &SavedSoldier)| {
            Ok(Soldier { name, body: Explorer::from_bytes(&saved.body, &scene)?, post: saved.post })
        };
        let squad = NAMES.into_iter().zip(squad).map(soldier).collect::<Result<_>>()?;
        let (tick, rejected) = (moment.tick, rejected.clone());
        Ok(Mission { scene, surface, tick, squad, phase, radius, rejected })
    }

    fn is_sound(&self, scene: &Scene) -> bool {
        let zone = self.phase.zone();
        let posts = self.squad.iter().filter_map(|soldier| soldier.post);
        let mut places = (posts.flat_map(|post| [post.place, post.watch.into()]))
            .chain(zone.map(|zone| zone.centre))
            .chain(self.rejected.iter().copied());
        (1..=MOST).contains(&self.squad.len())
            && RADII.contains(&self.radius)
            && zone.is_none_or(|zone| (0.0..1e6).contains(&zone.radius))
            && places.all(|place| is_place(scene, place))
    }
}
