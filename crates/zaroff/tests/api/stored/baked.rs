use zaroff::*;

use super::damage::{fuzz, opened, sealed};

fn baked(level: &Level, options: &BakeOptions) -> Vec<u8> {
    let baked = BakedLevel::new(level).unwrap();
    baked.with_ground(&WalkerSize::default(), options, &Serial).unwrap().to_bytes()
}

/// All that a level answers along a fan of lines, and its ground.
fn answers(level: &Level, options: &BakeOptions) -> Result<String> {
    let scene = Scene::new(level)?;
    let surface = Surface::bake_with(&scene, &WalkerSize::default(), options, &Serial)?;
    let hits = (-20..20).map(|step| {
        let hit = scene.first_hit([0.3, 90.0, 0.2], [f64::from(step), -90.0, 7.0])?;
        Ok(hit.map(|hit| (hit.point(), hit.object().to_owned())))
    });
    let (hits, doors) = (hits.collect::<Result<Vec<_>>>()?, scene.doors().collect::<Vec<_>>());
    let ground: Vec<_> = surface.triangles().collect();
    let ends = [ground.first(), ground.last()].map(|face| face.map_or([0.0; 3], |face| face.0[0]));
    let path = surface.path(ends[0], ends[1])?.found().map(|path| path.length());
    let (hashes, borders) = ([scene.hash(), surface.hash()], surface.borders().collect::<Vec<_>>());
    Ok(format!(
        "{hashes:?} {hits:?} {doors:?} {ground:?} {borders:?} {path:?} {}",
        level.roads().len()
    ))
}

fn around(metres: f64) -> BakeOptions {
    BakeOptions::default().with_region_around([0.0; 3], metres)
}

#[test]
fn a_baked_level_answers_as_its_source_does_inside_its_region_and_beyond() {
    for level in [BuiltIn::House, BuiltIn::Town, BuiltIn::Valley].map(|kind| kind.generate(2)) {
        let back = Level::from_baked(&baked(&level, &around(25.0))).unwrap();
        for region in [8.0, 25.0, 45.0].map(around) {
            assert!(answers(&back, &region).unwrap() == answers(&level, &region).unwrap());
        }
    }
}

#[test]
fn what_was_built_is_not_used_once_the_level_or_scene_differs() {
    let (house, all) = (BuiltIn::House.generate(1), BakeOptions::default());
    let back = Level::from_baked(&baked(&house, &all)).unwrap();
    let with_crate = |level: &Level| {
        let mut scene = Scene::new(level).unwrap();
        let model = Model::from_collider(&Collider::cuboid([-2.0; 3], [2.0; 3]), scene.frame());
        scene.add(&model.unwrap(), Transform::at([1.0, 0.0, 1.0])).unwrap();
        let surface = Surface::bake(&scene, &WalkerSize::default(), &Serial).unwrap();
        surface.triangles().collect::<Vec<_>>()
    };
    assert!(with_crate(&back) == with_crate(&house));
    assert!(answers(&back.into_opaque(), &all) == answers(&house.into_opaque(), &all));
}

#[test]
fn another_version_builds_it_again_from_its_triangles() {
    let (house, all) = (BuiltIn::House.generate(1), BakeOptions::default());
    let bytes = baked(&house, &all);
    let (mut header, bulk) = opened(&bytes);
    header.as_map_mut().unwrap()[0].1 = "0.0.1".into();
    let back = Level::from_baked(&sealed(&bytes, &header, &bulk[..bulk.len() - 99])).unwrap();
    assert!(back.warnings()[0].contains("0.0.1"));
    assert!(answers(&back, &all) == answers(&house, &all));
}

#[test]
fn damage_under_a_sound_checksum_is_refused_or_harmless() {
    fuzz(&baked(&BuiltIn::House.generate(1), &around(1.0)), 200, |bytes| {
        Level::from_baked(bytes).and_then(|level| answers(&level, &around(1.0))).is_ok()
    });
}
