//! One small file of each format and version, which every later zaroff must open.

use std::path::{Path, PathBuf};

use zaroff::*;

use super::play;

const START: [f64; 3] = [-2.0, 0.0, 1.0];
const GOAL: [f64; 3] = [2.0, 0.0, 1.0];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept")
}

/// With `ZAROFF_KEEP` set, writes the file if it is missing. One that exists is never written again.
fn kept(name: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Vec<u8> {
    let path = folder().join(name);
    if std::env::var_os("ZAROFF_KEEP").is_some() && !path.exists() {
        std::fs::write(&path, make().unwrap()).unwrap();
    }
    std::fs::read(path).unwrap()
}

fn yard() -> Level {
    Level::load_with(folder().join("yard.obj"), &LoadOptions::default().with_up(Up::Y)).unwrap()
}

#[test]
fn a_baked_level_of_version_1() -> Result<()> {
    let bytes = kept("baked-1.zaroff", || {
        let (yard, all) = (yard(), BakeOptions::default());
        Ok(BakedLevel::new(&yard)?.with_ground(&WalkerSize::default(), &all, &Serial)?.to_bytes())
    });
    let scene = Scene::new(&Level::from_baked(&bytes)?)?;
    assert_eq!(scene.first_hit([-2.0, 1.0, 1.0], [2.0, 1.0, 1.0])?.unwrap().object(), "wall");
    let surface = Surface::bake(&scene, &WalkerSize::default(), &Serial)?;
    assert!((4.5..5.5).contains(&surface.path(START, GOAL)?.found().unwrap().length()));
    Ok(())
}

#[test]
fn a_scenario_and_a_save_of_version_1() -> Result<()> {
    let file = ScenarioFile::load(folder().join("scenario-1.toml"))?;
    let mut world = file.scenario.world(&file.load_level()?, 1, &Serial)?;
    let bytes = kept("game-1.save", || play(&mut world, 100).map(|_| world.snapshot().to_bytes()));
    world.restore(&Snapshot::from_bytes(&bytes)?)?;
    assert_eq!((world.time(), world.characters().count()), (5.0, 2));
    let events = play(&mut world, 1200)?;
    assert!(events.iter().any(|event| matches!(event.what, Happening::Spotted { .. })));
    Ok(())
}

#[test]
fn a_crowd_of_version_1() -> Result<()> {
    let surface = Surface::bake(&Scene::new(&yard())?, &WalkerSize::default(), &Serial)?;
    let mut crowd = Crowd::default();
    let bytes = kept("crowd-1.bin", || {
        let walker = crowd.add(&surface, START)?;
        crowd.go_to(&surface, walker, GOAL)?;
        crowd.step(&surface, 1.0, &Serial)?;
        Ok(crowd.snapshot(&[&surface])?.to_bytes())
    });
    crowd.restore(&CrowdSnapshot::from_bytes(&bytes)?, &[&surface])?;
    crowd.step(&surface, 9.0, &Serial)?;
    assert_eq!(crowd.walkers().next().unwrap().status(), WalkerStatus::Arrived);
    Ok(())
}

#[test]
fn senses_of_version_1() -> Result<()> {
    let scene = Scene::new(&yard())?;
    let mut senses = Senses::new(&scene);
    let bytes = kept("senses-1.bin", || {
        senses.add_observer([-2.0, 1.7, -3.0])?;
        senses.add_target(&Body::human(), START)?;
        senses.step(&scene, 2.0, &Serial)?;
        Ok(senses.snapshot().to_bytes())
    });
    senses.restore(&SensesSnapshot::from_bytes(&bytes)?)?;
    let known = senses.known(senses.events().next().unwrap().observer)?.next().unwrap();
    assert_eq!((known.stage, known.last_seen.pose.feet()), (Stage::Identified, START));
    Ok(())
}

#[test]
fn a_fog_of_version_1() -> Result<()> {
    let scene = Scene::new(&yard())?;
    let mut fog = Fog::with_options(&scene, &FogOptions::default().with_cell(2.0))?;
    let bytes = kept("fog-1.bin", || {
        fog.add(Unit::new(0, START))?;
        fog.step(&scene, 1.0, &Serial, &mut Vec::new())?;
        Ok(fog.snapshot(&scene)?.to_bytes())
    });
    fog.restore(&FogSnapshot::from_bytes(&bytes)?, &scene)?;
    let map = fog.team(&scene, 0)?;
    assert_eq!([map.at(START)?.state, map.at(GOAL)?.state], [FogState::Visible, FogState::Unknown]);
    Ok(())
}

#[test]
fn a_cognitive_map_of_version_1() -> Result<()> {
    let scene = Scene::new(&yard())?;
    let bytes = kept("map-1.bin", || {
        let mut map = CognitiveMap::new(&scene);
        map.look(&scene, [-4.0, 0.0, 0.0], [1.0, 0.0, 0.0], 0.0)?;
        Ok(map.to_bytes())
    });
    let map = CognitiveMap::from_bytes(&bytes, &scene)?;
    assert!(map.space_at([-1.0, 0.0, 0.0])?.is_some() && map.space_at([1.0, 0.0, 0.0])?.is_none());
    Ok(())
}

#[test]
fn an_explorer_of_version_1() -> Result<()> {
    let mut scene = Scene::new(&yard())?;
    let surface = Surface::bake(&scene, &WalkerSize::default(), &Serial)?;
    let bytes = kept("explorer-1.bin", || {
        let mut explorer = Explorer::new(&surface, START)?;
        explorer.watch([1.0, 0.0, 0.0], &mut scene, &surface, 0.1)?;
        Ok(explorer.to_bytes())
    });
    let mut explorer = Explorer::from_bytes(&bytes, &scene)?;
    assert!(explorer.map().space_at([-0.5, 0.0, 1.0])?.is_some());
    assert!(explorer.map().space_at(GOAL)?.is_none());
    (0..200).try_for_each(|_| explorer.explore(&mut scene, &surface, 0.25).map(drop))?;
    assert!(explorer.map().space_at(GOAL)?.is_some());
    Ok(())
}

#[test]
fn a_sortie_of_version_1() -> Result<()> {
    let (lane, mut events) = (Level::load(folder().join("lane.osm"))?, Vec::new());
    let bytes = kept("sortie-1.bin", || {
        let mut sortie = Sortie::new(&lane, &SortieOptions::new(1).with_fov(20.0))?;
        (0..20).try_for_each(|_| sortie.step(0.25, &mut events))?;
        Ok(sortie.to_bytes())
    });
    let mut sortie = Sortie::from_bytes(&bytes, &lane)?;
    assert_eq!((sortie.time(), sortie.fov(), sortie.input().predictions.len()), (5.0, 20.0, 4));
    let before = sortie.score();
    (0..120).try_for_each(|_| sortie.step(0.25, &mut events))?;
    assert!(sortie.score().found > before.found);
    Ok(())
}

#[test]
fn a_replay_of_version_1() -> Result<()> {
    // The viewer's tests read what is in it.
    let bytes = kept("replay-1.gz", super::kept_replay::with_every_kind_of_line);
    let viewer = r#"<script id="replay" type="application/gzip"></script>"#;
    assert!(replay_page(viewer, &bytes)?.len() > viewer.len() + bytes.len());
    Ok(())
}

#[test]
fn nets_of_version_1() -> Result<()> {
    let scenario = Scenario::default().with_rules(GameRules::load(folder().join("nets-1.toml"))?);
    let events = play(&mut scenario.with_hiders(0).world(&yard(), 1, &Serial)?, 40)?;
    let [Event { time, what: Happening::Said { message, .. }, .. }, ..] = &events[..] else {
        panic!("{events:?}")
    };
    assert_eq!((*time, message.as_str()), (1.0, "hello"));
    Ok(())
}
