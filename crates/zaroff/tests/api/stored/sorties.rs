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

/// The shipped weights, but for a network that always turns hard left.
fn odd_weights() -> Result<Weights> {
    let shipped = Weights::shipped().to_bytes();
    let (mut network, _) = opened(&shipped);
    let fields = network.as_map_mut().unwrap();
    let output = fields.iter_mut().find(|field| field.0.as_text() == Some("output")).unwrap();
    output.1.as_array_mut().unwrap()[48 * 15] = Value::Float(1000.0);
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
fn so_is_the_same_ground_with_a_street_made_one_way() -> Result<()> {
    let text = include_str!("../../kept/lane.osm");
    let one_way = text.replace("</way>", r#"<tag k="oneway" v="yes"/></way>"#);
    let folder = tempfile::tempdir()?;
    let [before, after] = [text, &one_way].map(|text| {
        std::fs::write(folder.path().join("lane.osm"), text).unwrap();
        Level::load(folder.path().join("lane.osm")).unwrap()
    });
    assert_eq!(Scene::new(&before)?.hash(), Scene::new(&after)?.hash());
    let bytes = Sortie::new(&before, &SortieOptions::new(1))?.to_bytes();
    assert!(Sortie::from_bytes(&bytes, &after).unwrap_err().message().contains("another level"));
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
