//! Crowds on ground that changes, and crowds that were tampered with. `zaroff` tests how they walk.

use glam::Vec3;
use rand::{RngExt, SeedableRng};
use zaroff_core::{Key, Serial};

use super::walker::{Order, Walker};
use super::{Crowd, Settings, Status, Tick};
use crate::{Face, Place, Reach, Surface, Tile, TileDraft, TileKey};

const SIDE: f32 = 4.0;

fn square(key: TileKey) -> Tile {
    let [x, z] = key.map(|index| SIDE * index as f32);
    let corners = [(x, z), (x, z + SIDE), (x + SIDE, z + SIDE), (x + SIDE, z)];
    let mut draft = TileDraft::default();
    draft.push(&corners.map(|(x, z)| Vec3::new(x, 0.0, z)), Face::default(), &[]);
    draft.finish()
}

/// A polygon to each tile, numbered in the order of the keys.
pub(super) fn floor([wide, deep]: [i32; 2]) -> Surface {
    let keys = (0..wide).flat_map(|x| (0..deep).map(move |z| [x, z]));
    let mut surface = Surface::new(0.4);
    surface.set_tiles(keys.map(|key| (key, square(key))));
    surface
}

fn place(surface: &Surface, x: f32, z: f32) -> Place {
    surface.nearest(Vec3::new(x, 0.0, z), Reach::ANY).unwrap()
}

fn step(crowd: &mut Crowd, surface: &Surface) {
    let surfaces = &[surface];
    crowd.step(Tick { surfaces, seconds: 0.1, jobs: &Serial, knows: None, moves: true });
}

/// Two who have set out together from the first tile, for a metre into the third.
pub(super) fn party(surface: &Surface) -> (Crowd, [Key; 2]) {
    let mut crowd = Crowd::new(Settings::USUAL);
    let keys = [1.0, 3.0].map(|z| crowd.add(surface, 0, place(surface, 1.0, z), 0.3));
    crowd.go_together(surface, keys.into_iter(), place(surface, 9.0, 2.0));
    step(&mut crowd, surface);
    (crowd, keys)
}

#[test]
fn a_goal_may_be_lost_to_only_some_of_a_party() {
    let mut surface = floor([3, 1]);
    let (mut crowd, keys) = party(&surface);
    crowd.get_mut(keys[0]).unwrap().reach.distance = 2.0;
    surface.set_tile([2, 0], Tile::default());
    step(&mut crowd, &surface);
    // The ground now ends a metre from the goal, and the usual reach is half of that.
    assert_eq!(keys.map(|key| crowd.get(key).unwrap().status()), [Status::Walking, Status::NoWay]);
}

#[test]
fn a_crowd_that_was_only_stepped_can_always_be_restored() {
    for seed in 0..8 {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(seed);
        let (mut surface, mut crowd) = (floor([5, 5]), Crowd::new(Settings::USUAL));
        let keys: Vec<Key> = (0..12u8)
            .map(|index| crowd.add(&surface, 0, place(&surface, 1.5 * f32::from(index), 9.0), 0.3))
            .collect();
        for tick in 0..400 {
            let somewhere = place(&surface, 20.0 * rng.random::<f32>(), 20.0 * rng.random::<f32>());
            let (first, key) = (rng.random_range(0..9), [(); 2].map(|_| rng.random_range(0..5)));
            let walker = crowd.get_mut(keys[first]).unwrap();
            match rng.random_range(0..16) {
                0 => surface.set_tile(key, Tile::default()),
                1..=3 => surface.set_tile(key, square(key)),
                4 => crowd.go_together(&surface, keys[first..][..4].iter().copied(), somewhere),
                5 => walker.go_to(&surface, somewhere),
                6 => _ = walker.put(&surface, walker.point().move_towards(somewhere.point, 1.9)),
                7 => walker.reach.distance = rng.random_range(0.0..4.0),
                _ => {}
            }
            assert!(crowd.is_sound() && crowd.fits(0, &surface), "seed {seed}, tick {tick}");
            step(&mut crowd, &surface);
        }
    }
}

#[test]
fn polygons_that_the_surface_lacks_are_refused() {
    const REMOVED: u32 = 5;
    let mut surface = floor([3, 2]);
    surface.set_tile([2, 1], Tile::default());
    let (sound, keys) = party(&surface);
    assert!(sound.fits(0, &surface) && sound.get(keys[0]).unwrap().order == Order::Follow);
    let damages: [fn(&mut Walker); 4] = [
        |walker| walker.place.polygon = REMOVED,
        |walker| walker.route.path.points[1].place.polygon = REMOVED,
        |walker| walker.route.path.polygons.push(REMOVED),
        |walker| walker.goal.iter_mut().for_each(|to| (to.lost, to.place.polygon) = (true, 99)),
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let mut crowd = sound.clone();
        damage(crowd.get_mut(keys[0]).unwrap());
        assert!(!crowd.fits(0, &surface), "damage {index}");
    }
}

#[test]
fn settings_that_no_crowd_is_made_with_are_refused() {
    let usual = Settings::USUAL;
    let wrong = [
        Settings { searches: 0, ..usual },
        Settings { neighbours: 0, ..usual },
        Settings { neighbours: 33, ..usual },
        Settings { range: 0.0, ..usual },
        Settings { horizon: 101.0, ..usual },
    ];
    assert!(Crowd::new(usual).is_sound());
    for settings in wrong {
        assert!(!Crowd::new(settings).is_sound(), "{settings:?}");
    }
}
