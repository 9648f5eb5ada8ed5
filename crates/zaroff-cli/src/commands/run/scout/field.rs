//! The ground that is scouted, and places spread over it.

use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zaroff::{Arena, Distances, Error, ErrorKind, Jobs, Level, Result, Scene, Surface};

use crate::axes;

const LANDMARKS: usize = 2000;
/// Metres walked from one team's base to the other's, where there is room.
const APART: f64 = 70.0;
/// How much longer a metre of height is to walk than a level one, by stairs.
const CLIMB: f64 = 6.0;

pub struct Field {
    pub scene: Scene,
    pub surface: Surface,
    /// Places spread evenly over the ground that is joined to the bases.
    pub landmarks: Vec<DVec3>,
    pub bases: [DVec3; 2],
    pub is_all_ground: bool,
    /// Takes an offset to the metres that it is likely to be on foot.
    pub(super) stretch: DVec3,
}

impl Field {
    pub fn new(level: &Level, is_all_ground: bool, seed: u64, jobs: &dyn Jobs) -> Result<Self> {
        let scene = Scene::new(level)?;
        let (surface, start) = ground(level, &scene, is_all_ground, seed, jobs)?;
        let places = scatter(&surface, &mut Pcg32::seed_from_u64(seed));
        let nowhere = || Error::new(ErrorKind::NowhereToStand, "there is no ground to scout");
        let start = start.or(places.first().map(DVec3::to_array)).ok_or_else(nowhere)?;
        let mut distances = Distances::default();
        distances.measure_from(&surface, start, 1e4)?;
        let mut joined = Vec::new();
        for place in places {
            joined.extend(distances.get(&surface, place.to_array())?.map(|walk| (place, walk)));
        }
        let far = joined.iter().min_by(|a, b| (a.1 - APART).abs().total_cmp(&(b.1 - APART).abs()));
        let bases = [start.into(), far.ok_or_else(nowhere)?.0];
        let landmarks = joined.into_iter().map(|(place, _)| place).collect();
        Ok(Self {
            scene,
            surface,
            landmarks,
            bases,
            is_all_ground,
            stretch: stretch(level, is_all_ground),
        })
    }

    /// A quick guess at the metres on foot between two places.
    pub fn way(&self, from: DVec3, to: DVec3) -> f64 {
        ((to - from) * self.stretch).length()
    }
}

/// With a place in the midst of it, unless all is ground.
pub fn ground(
    level: &Level,
    scene: &Scene,
    is_all_ground: bool,
    seed: u64,
    jobs: &dyn Jobs,
) -> Result<(Surface, Option<[f64; 3]>)> {
    if is_all_ground {
        return Ok((Surface::from_mesh(level)?, None));
    }
    let arena = Arena::find(scene, seed, jobs)?;
    let start = arena.places().first().copied();
    Ok((arena.into_surface(), start))
}

pub fn stretch(level: &Level, is_all_ground: bool) -> DVec3 {
    let up = axes::up(level.frame());
    (1.0 + up * if is_all_ground { 0.0 } else { CLIMB - 1.0 }) * level.frame().scale()
}

fn scatter(surface: &Surface, rng: &mut Pcg32) -> Vec<DVec3> {
    let mut total = 0.0;
    let summed = surface.triangles().map(|(corners, _)| {
        let [a, b, c] = corners.map(DVec3::from);
        total += (b - a).cross(c - a).length();
        (total, [a, b, c])
    });
    let summed: Vec<_> = summed.collect();
    let place = |_| {
        let area = rng.random::<f64>() * total;
        let (_, [a, b, c]) = *summed.get(summed.partition_point(|&(sum, _)| sum < area))?;
        Some(a.lerp(b.lerp(c, rng.random()), rng.random::<f64>().sqrt()))
    };
    (0..LANDMARKS).filter_map(place).collect()
}
