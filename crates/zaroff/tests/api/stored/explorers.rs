//! An explorer, saved alone.

use rand::RngExt;
use zaroff::*;

use super::damage::fuzz;
use super::{house, seeded};

#[test]
fn it_goes_on_from_its_bytes_at_any_tick_as_if_never_saved() -> Result<()> {
    let (mut scene, surface, places) = house();
    let mut straight = Explorer::new(&surface, places[0])?.with_speed(3.0)?;
    let (mut resumed, mut its_scene) = (straight.clone(), scene.clone());
    let (mut rng, mut crossings) = (seeded(1), 0);
    for tick in 0..400 {
        straight.explore(&mut scene, &surface, 0.1)?;
        resumed.explore(&mut its_scene, &surface, 0.1)?;
        if rng.random_ratio(1, 20) || resumed.crossing().is_some() {
            resumed = Explorer::from_bytes(&resumed.to_bytes(), &its_scene)?;
        }
        assert_eq!(resumed.crossing(), straight.crossing(), "tick {tick}");
        crossings += u32::from(straight.crossing().is_some());
    }
    assert!(crossings > 0);
    assert_eq!((resumed.hash(), its_scene.hash()), (straight.hash(), scene.hash()));
    Ok(())
}

#[test]
fn other_units_and_a_bare_map_are_refused_by_name() -> Result<()> {
    let (scene, surface, places) = house();
    let explorer = Explorer::new(&surface, places[0])?;
    let other = Scene::empty(Frame::default().with_scale(0.01))?;
    let error = Explorer::from_bytes(&explorer.to_bytes(), &other).unwrap_err();
    assert!(error.message().contains("other units"), "{error}");
    let error = Explorer::from_bytes(&explorer.map().to_bytes(), &scene).unwrap_err();
    assert!(error.message().contains("holds a cognitive map"), "{error}");
    Ok(())
}

#[test]
fn damage_under_a_sound_checksum_is_refused_or_harmless() -> Result<()> {
    let (mut scene, surface, places) = house();
    let mut explorer = Explorer::new(&surface, places[0])?;
    (0..3).try_for_each(|_| explorer.explore(&mut scene, &surface, 0.1).map(drop))?;
    fuzz(&explorer.to_bytes(), 100, |bytes| {
        let Ok(mut explorer) = Explorer::from_bytes(bytes, &scene) else { return false };
        let mut scene = scene.clone();
        let goes_on = (0..4).all(|_| explorer.explore(&mut scene, &surface, 0.1).is_ok());
        assert!(explorer.feet().iter().chain(&explorer.gaze()).all(|number| number.is_finite()));
        goes_on
    });
    Ok(())
}
