//! What is saved comes back the same, and what is damaged is refused.

#[cfg(feature = "formats")]
mod baked;
mod clones;
pub mod damage;
mod explorers;
#[cfg(all(feature = "formats", feature = "threads"))]
mod games;
#[cfg(feature = "formats")]
mod garbling;
#[cfg(feature = "formats")]
mod kept;
#[cfg(feature = "formats")]
mod kept_replay;
mod layers;
#[cfg(feature = "formats")]
mod materials;

#[cfg(feature = "formats")]
mod scenarios;
mod soak;
mod sorties;
#[cfg(feature = "formats")]
mod texts;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use zaroff::{Arena, BuiltIn, Scene, Serial, Surface, World};

fn seeded(seed: u64) -> Pcg32 {
    Pcg32::seed_from_u64(seed)
}

/// The built-in house, its ground and places on it, made afresh as by another process.
fn house() -> (Scene, Surface, Vec<[f64; 3]>) {
    let scene = Scene::new(&BuiltIn::House.generate(1)).unwrap();
    let arena = Arena::find(&scene, 1, &Serial).unwrap();
    let places = arena.places().to_vec();
    (scene, arena.into_surface(), places)
}

fn play(world: &mut World, ticks: u32) -> zaroff::Result<Vec<zaroff::Event>> {
    let (mut all, mut events) = (Vec::new(), Vec::new());
    for _ in 0..ticks {
        world.step(0.05, &Serial, &mut events)?;
        all.append(&mut events);
    }
    Ok(all)
}
