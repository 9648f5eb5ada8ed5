//! The layers whose snapshot is a clone: its hash stays, and it goes on as the original does.

use rand::RngExt;
use zaroff::*;

use super::{house, seeded};

/// Steps one copy straight through, and another that is set back over and over.
fn goes_on_from_a_clone<T: Clone>(start: T, hash: fn(&T) -> u64, step: impl Fn(&mut T, f64)) {
    let (mut straight, mut resumed, mut rng) = (start.clone(), start, seeded(1));
    for time in (0..40).map(f64::from) {
        if rng.random_ratio(1, 3) {
            let kept = resumed.clone();
            step(&mut resumed, time);
            assert_ne!(hash(&resumed), hash(&kept), "the hash misses the step at {time}");
            resumed = kept;
        }
        step(&mut straight, time);
        step(&mut resumed, time);
        assert_eq!(hash(&resumed), hash(&straight), "at {time}");
    }
}

#[test]
fn a_surface() {
    let (scene, surface, _) = house();
    let door = scene.doors().next().unwrap().id;
    goes_on_from_a_clone(surface, Surface::hash, |surface, time| {
        let state = if time % 2.0 == 0.0 { DoorState::Open } else { DoorState::Locked };
        surface.set_door(door, state).unwrap();
    });
}

#[test]
fn an_explorer() {
    let (scene, surface, places) = house();
    let start = (Explorer::new(&surface, places[0]).unwrap(), scene);
    goes_on_from_a_clone(
        start,
        |both| both.0.hash(),
        |(explorer, scene), _| {
            explorer.explore(scene, &surface, 0.25).unwrap();
        },
    );
}

#[test]
fn tracks_and_attention() -> Result<()> {
    let (map, (_, surface, _)) = (TerrainMap::blank(Frame::default())?, house());
    let place = |time: f64| [0.2 * time, 0.0, 0.0];
    goes_on_from_a_clone(Track::new(&map), Track::hash, |track, time| {
        track.observe(time, place(time)).unwrap()
    });
    goes_on_from_a_clone(FootTrack::new(&surface), FootTrack::hash, |track, time| {
        track.observe(time, place(time)).unwrap()
    });
    let mut track = Track::new(&map);
    track.observe(0.0, place(0.0))?;
    let prediction = Predictor::new(&map).predict(&track)?.unwrap();
    let mut attention = DividedAttention::default();
    attention.expect(0, 1.0, &prediction)?;
    goes_on_from_a_clone(attention, DividedAttention::hash, |attention, time| {
        attention.see(0, time + 1.0).unwrap()
    });
    Ok(())
}

#[test]
fn a_sortie() -> Result<()> {
    let sortie = Sortie::new(&BuiltIn::Valley.generate(1), &SortieOptions::new(1))?;
    goes_on_from_a_clone(sortie, Sortie::hash, |sortie, _| {
        sortie.step(0.25, &mut Vec::new()).unwrap()
    });
    Ok(())
}
