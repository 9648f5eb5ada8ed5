//! A squad's mission: its scout finds room to land, tells the others, and they cover its exits.

use std::ops::RangeInclusive;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use zaroff::{Arena, Explorer, Jobs, Level, Result, Scene, Space, Surface};

use super::super::{RATE, time_at};

pub const NAMES: [&str; 9] =
    ["Scout", "Able", "Baker", "Charlie", "Dog", "Easy", "Fox", "George", "How"];
pub const MOST: usize = NAMES.len();
/// The metres round a place to land that may be asked for.
pub const RADII: RangeInclusive<f64> = 0.5..=100.0;
/// Metres a second.
const DOUBLE_TIME: f64 = 3.0;
/// Metres within which a soldier covers an exit.
const RANGE: f64 = 15.0;

pub struct Soldier {
    pub name: &'static str,
    pub body: Explorer,
    pub post: Option<Post>,
}

/// Posts, zones and phases are saved as they are.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Post {
    pub place: [f64; 3],
    /// The middle of the exit to watch.
    pub watch: DVec3,
    is_manned: bool,
}

/// A clearing to land in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Zone {
    pub centre: [f64; 3],
    pub radius: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Phase {
    Searching,
    /// The scout looks at the ways into a clearing that it has seen.
    Inspecting(Zone),
    Securing(Zone),
    Secure(Zone),
    /// The scout has been everywhere.
    Failed,
}

impl Phase {
    pub fn zone(self) -> Option<Zone> {
        match self {
            Self::Inspecting(zone) | Self::Securing(zone) | Self::Secure(zone) => Some(zone),
            Self::Searching | Self::Failed => None,
        }
    }
}

pub enum News {
    Glimpsed { zone: Zone, is_entered: bool },
    Rejected { exits: usize },
    Told { zone: Zone, exits: usize, spaces: usize },
    Posted(&'static str),
    Secure,
    Failed,
}

pub struct Mission {
    pub scene: Scene,
    pub surface: Surface,
    pub tick: u32,
    /// The scout is first.
    pub squad: Vec<Soldier>,
    pub phase: Phase,
    pub radius: f64,
    pub rejected: Vec<[f64; 3]>,
}

impl Mission {
    pub fn new(
        level: &Level,
        soldiers: usize,
        radius: f64,
        seed: u64,
        jobs: &dyn Jobs,
    ) -> Result<Self> {
        let scene = Scene::new(level)?;
        let arena = Arena::find(&scene, seed, jobs)?;
        // They come in some way from the middle of things.
        let places = arena.gathering();
        let (middle, start) = (DVec3::from(places[0]), places[places.len() / 2]);
        let surface = arena.into_surface();
        let inward = (middle - DVec3::from(start)).normalize_or_zero() / level.frame().scale();
        let mut squad = Vec::new();
        for (name, rank) in NAMES.into_iter().zip((0..soldiers).rev()) {
            let stride = surface.slide(start, (inward * 0.8 * rank as f64).to_array())?;
            let body = Explorer::new(&surface, stride.map_or(start, |stride| stride.footing.at))?;
            squad.push(Soldier { name, body: body.with_speed(DOUBLE_TIME)?, post: None });
        }
        let (phase, rejected) = (Phase::Searching, Vec::new());
        Ok(Self { scene, surface, tick: 0, squad, phase, radius, rejected })
    }

    /// Of every soldier's body and map.
    pub fn hash(&self) -> u64 {
        self.squad.iter().fold(0, |all: u64, soldier| all.rotate_left(7) ^ soldier.body.hash())
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Secure(_) | Phase::Failed)
    }

    pub fn step(&mut self, news: &mut Vec<News>) -> Result<()> {
        self.tick += 1;
        // The scout thinks over its map once a second.
        let (seconds, reflects) = (time_at(1), self.tick.is_multiple_of(RATE));
        let Self { scene, surface, squad, .. } = self;
        let is_scouting = matches!(self.phase, Phase::Searching | Phase::Inspecting(_));
        let has_more = is_scouting && squad[0].body.explore(scene, surface, seconds)?;
        for soldier in &mut squad[usize::from(is_scouting)..] {
            soldier.step(scene, surface, seconds, news)?;
        }
        match self.phase {
            Phase::Searching if reflects || !has_more => self.choose(has_more, news)?,
            Phase::Inspecting(zone) if !has_more => self.judge(zone, news)?,
            Phase::Securing(zone) if self.squad.iter().all(Soldier::is_ready) => {
                let feet: Vec<_> = self.squad.iter().map(|soldier| soldier.body.feet()).collect();
                let space = self.squad[0].body.map().space_at(zone.centre)?;
                let open = space.map(|space| space.uncovered_exits(&feet, RANGE)).transpose()?;
                // What the scout has seen meanwhile may call for other posts.
                if open.is_some_and(|open| open.is_empty()) {
                    self.phase = Phase::Secure(zone);
                    news.push(News::Secure);
                } else if self.rejected.contains(&zone.centre) {
                    news.push(News::Rejected {
                        exits: space.map_or(0, |space| space.exits().len()),
                    });
                    self.resume_search();
                } else {
                    self.rejected.push(zone.centre);
                    self.judge(zone, news)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn choose(&mut self, has_more: bool, news: &mut Vec<News>) -> Result<()> {
        let map = self.squad[0].body.map_mut();
        let mut zones = map.landing_zones(self.radius)?;
        for &place in &self.rejected {
            let space = map.space_at(place)?.map(Space::id);
            zones.retain(|zone| Some(zone.space) != space);
        }
        // The least room that will do is likely to have the fewest exits.
        if let Some(&zone) = zones.last() {
            let is_entered = map.space(zone.space).is_some_and(|space| !space.is_residual());
            let zone = Zone { centre: zone.centre, radius: zone.radius };
            map.explore_space_at(zone.centre)?;
            news.push(News::Glimpsed { zone, is_entered });
            self.phase = Phase::Inspecting(zone);
        } else if !has_more {
            news.push(News::Failed);
            self.phase = Phase::Failed;
        }
        Ok(())
    }

    fn resume_search(&mut self) {
        self.phase = Phase::Searching;
        self.squad[0].body.map_mut().explore_anywhere();
    }

    /// Gives orders if the squad is enough for the zone's exits, and otherwise looks for another.
    fn judge(&mut self, zone: Zone, news: &mut Vec<News>) -> Result<()> {
        let space = self.squad[0].body.map().space_at(zone.centre)?;
        let exits = space.map_or(0, |space| space.exits().len());
        let posts = space.map(|space| plan(space, self.squad.len())).transpose()?.flatten();
        let Some((space, posts)) = space.zip(posts).filter(|(_, p)| p.len() <= self.squad.len())
        else {
            self.rejected.push(zone.centre);
            news.push(News::Rejected { exits });
            self.resume_search();
            return Ok(());
        };
        let id = space.id();
        let scout = self.squad[0].body.map_mut();
        scout.set_name(id, "landing zone")?;
        let entered = scout.spaces().filter(|space| !space.is_residual() || space.id() == id);
        let accounts = entered.map(|space| scout.tell(space.id())).collect::<Result<Vec<_>>>()?;
        let mut posts = posts.into_iter();
        for soldier in &mut self.squad {
            soldier.post = posts.next();
        }
        for soldier in self.squad[1..].iter_mut().filter(|soldier| soldier.post.is_some()) {
            accounts
                .iter()
                .try_for_each(|account| soldier.body.map_mut().hear(account).map(drop))?;
        }
        news.push(News::Told { zone, exits, spaces: accounts.len() });
        self.phase = Phase::Securing(zone);
        Ok(())
    }
}

/// Few posts that cover every exit, taking each time the one that covers most of the rest.
/// Soldiers who are left over take an exit each.
fn plan(space: Space, soldiers: usize) -> Result<Option<Vec<Post>>> {
    let mut choices = Vec::new();
    for (place, exit) in space.posts().into_iter().zip(space.exits()) {
        let watch = DVec3::from(exit.span[0]).midpoint(exit.span[1].into());
        choices.extend(place.map(|place| Post { place, watch, is_manned: false }));
    }
    // With a metre to spare, since nobody stands exactly where they are sent.
    let left = |posts: &[Post]| {
        let places: Vec<_> = posts.iter().map(|post| post.place).collect();
        space.uncovered_exits(&places, RANGE - 1.0).map(|exits| exits.len())
    };
    let mut posts = Vec::new();
    while left(&posts)? > 0 {
        let mut best = (left(&posts)?, None);
        for &choice in &choices {
            let count = left(&[&posts[..], &[choice]].concat())?;
            best = if count < best.0 { (count, Some(choice)) } else { best };
        }
        let Some(post) = best.1 else { return Ok(None) };
        posts.push(post);
    }
    choices.retain(|choice| posts.iter().all(|post| post.place != choice.place));
    posts.extend(choices.into_iter().take(soldiers.saturating_sub(posts.len())));
    Ok(Some(posts))
}

impl Soldier {
    fn is_ready(&self) -> bool {
        self.post.is_none_or(|post| post.is_manned)
    }

    fn step(
        &mut self,
        scene: &mut Scene,
        surface: &Surface,
        seconds: f64,
        news: &mut Vec<News>,
    ) -> Result<()> {
        let Some(post) = &mut self.post else { return Ok(()) };
        if post.is_manned {
            let toward = post.watch - DVec3::from(self.body.feet());
            let is_clear_of_it = toward.length() * scene.frame().scale() > 0.5;
            let heading = if is_clear_of_it { toward.to_array() } else { self.body.gaze() };
            self.body.watch(heading, scene, surface, seconds)?;
        } else if !self.body.go_to(post.place, scene, surface, seconds)? {
            post.is_manned = true;
            let metres =
                DVec3::from(post.place).distance(self.body.feet().into()) * scene.frame().scale();
            news.extend((metres < 2.0).then_some(News::Posted(self.name)));
        }
        Ok(())
    }
}
