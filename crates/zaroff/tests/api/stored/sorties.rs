//! The pilot's game, saved.

use ciborium::Value;
use rand::RngExt;
use zaroff::*;

use super::damage::{fuzz, opened, sealed};
use super::seeded;

fn fly(sortie: &mut Sortie, ticks: u32) -> Result<Vec<SortieEvent>> {
    let (mut all, mut events) = (Vec::new(), Vec::new());
    for _ in 0..ticks {
        sortie.step(0.1, &mut events)?;
        all.append(&mut events);
    }
    Ok(all)
}

fn field<'a>(value: &'a mut Value, name: &str) -> &'a mut Value {
    let mut fields = value.as_map_mut().unwrap().iter_mut();
    &mut fields.find(|field| field.0.as_text() == Some(name)).expect(name).1
}

/// The shipped weights, but for a network that always turns hard left.
fn odd_weights() -> Result<Weights> {
    let shipped = Weights::shipped().to_bytes();
    let (mut network, _) = opened(&shipped);
    field(&mut network, "output").as_array_mut().unwrap()[48 * 15] = Value::Float(1000.0);
    Weights::from_bytes(&sealed(&shipped, &network, &[]))
}

#[test]
fn it_goes_on_from_its_bytes_at_any_tick_as_if_never_saved() -> Result<()> {
    let (valley, mut rng) = (BuiltIn::Valley.generate(1), seeded(1));
    for &method in PredictionMethod::ALL {
        let options = SortieOptions::new(2).with_method(method).with_weights(&odd_weights()?);
        let mut straight = Sortie::new(&valley, &options.with_fov(5.0).with_altitude(90.0))?;
        let mut resumed = straight.clone();
        for stretch in 0..5 {
            for sortie in [&mut straight, &mut resumed] {
                match stretch {
                    2 => sortie.look_at([0.0; 3])?,
                    _ => sortie.release_gaze(),
                }
            }
            resumed = Sortie::from_bytes(&resumed.to_bytes(), &valley)?;
            assert_eq!(resumed.input(), straight.input(), "{method:?}");
            let ticks = rng.random_range(1..200);
            assert_eq!(fly(&mut resumed, ticks)?, fly(&mut straight, ticks)?, "{method:?}");
            assert_eq!((resumed.hash(), resumed.score()), (straight.hash(), straight.score()));
        }
        assert!(straight.score().glances > 0);
        assert_eq!((resumed.method(), resumed.fov()), (method, 5.0));
    }
    Ok(())
}

#[test]
fn another_level_is_refused() -> Result<()> {
    let bytes = Sortie::new(&BuiltIn::Valley.generate(1), &SortieOptions::new(1))?.to_bytes();
    let error = Sortie::from_bytes(&bytes, &BuiltIn::House.generate(1)).unwrap_err();
    assert_eq!(error.message(), "the saved sortie is for another level");
    Ok(())
}

#[cfg(feature = "formats")]
#[test]
fn so_is_the_same_ground_with_other_roads_or_water() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let level = |text: &str| {
        std::fs::write(folder.path().join("lane.osm"), text)?;
        Level::load(folder.path().join("lane.osm"))
    };
    let text = include_str!("../../kept/lane.osm");
    let bytes = Sortie::new(&level(text)?, &SortieOptions::new(1))?.to_bytes();
    let lake = r#"<way id="2"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/>
        <tag k="natural" v="water"/></way></osm>"#;
    let one_way = r#"<tag k="oneway" v="yes"/></way>"#;
    for (old, new) in [("</way>", one_way), ("residential", "track"), ("</osm>", lake)] {
        let other = level(&text.replace(old, new))?;
        assert_eq!(Scene::new(&other)?.hash(), Scene::new(&level(text)?)?.hash());
        let error = Sortie::from_bytes(&bytes, &other).unwrap_err();
        assert!(error.message().contains("another level"), "{new}: {error}");
    }
    Ok(())
}

/// As from a zaroff that numbered lanes otherwise.
#[test]
fn drivers_whose_lanes_have_other_numbers_keep_to_the_roads() -> Result<()> {
    let valley = BuiltIn::Valley.generate(1);
    let mut sortie = Sortie::new(&valley, &SortieOptions::new(1).with_vehicles(3))?;
    fly(&mut sortie, 100)?;
    let bytes = sortie.to_bytes();
    let (mut saved, _) = opened(&bytes);
    *field(&mut saved, "lanes") = 0.into();
    for vehicle in field(&mut saved, "vehicles").as_array_mut().unwrap() {
        let lanes = ["driver", "plan", "Road", "lanes"].into_iter().fold(vehicle, field);
        *lanes = vec![Value::from(u32::MAX)].into();
    }
    let mut resumed = Sortie::from_bytes(&sealed(&bytes, &saved, &[]), &valley)?;
    fly(&mut sortie, 20)?;
    fly(&mut resumed, 20)?;
    for (vehicle, truly) in resumed.vehicles().zip(sortie.vehicles()) {
        let apart = glam::DVec3::from(vehicle.at).distance(truly.at.into());
        assert!(apart < 2.0, "{vehicle:?} is {apart} m off");
    }
    Ok(())
}

#[cfg(feature = "formats")]
#[test]
fn damage_under_a_sound_checksum_is_refused_or_harmless() -> Result<()> {
    let lane = Level::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kept/lane.osm"))?;
    for (&method, cases) in PredictionMethod::ALL.iter().zip([300, 40, 40]) {
        let mut sortie = Sortie::new(&lane, &SortieOptions::new(1).with_method(method))?;
        fly(&mut sortie, 60)?;
        fuzz(&sortie.to_bytes(), cases, |bytes| {
            let Ok(mut sortie) = Sortie::from_bytes(bytes, &lane) else { return false };
            drop((sortie.input(), sortie.shapes()));
            fly(&mut sortie, 50).is_ok() && !sortie.shapes().is_empty()
        });
    }
    Ok(())
}
