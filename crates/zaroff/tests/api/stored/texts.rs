//! Garbled settings, measures and journals.

use rand::seq::IndexedRandom;
use xxhash_rust::xxh64::xxh64;
use zaroff::*;

use super::damage::seeds;
use super::garbling::garbled;
use super::seeded;

fn yard() -> ScenarioFile {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kept/game.toml");
    let text = "level = 'yard.obj'\nup = 'y'\n[[character]]\nname = 'Ada'\nrole = 'hider'";
    ScenarioFile::parse(text, path).unwrap()
}

#[test]
fn a_garbled_setting_is_taken_or_changes_nothing() {
    let settings = [
        "home=1,0,2",
        "variables.count_to=5",
        "character.Ada.at=(1,0,2)",
        "character.1.name=Bo",
        "hiders=2",
        "pixel_size=3,4",
        "cover=depth",
    ];
    assert!(yard().set("variables.count_to", "nan").is_err());
    let (before, mut refused) = (yard(), 0);
    for seed in seeds(500) {
        let (mut rng, mut file) = (seeded(seed), before.clone());
        let text = garbled(settings.choose(&mut rng).unwrap(), &mut rng);
        let (key, value) = text.split_once('=').unwrap_or((&text, ""));
        if let Err(error) = file.set(key, value) {
            assert!(error.message().starts_with("setting `"), "{text:?}: {error}");
            assert_eq!(file.scenario.to_toml(), before.scenario.to_toml(), "{text:?}");
            refused += 1;
        }
        let keys = format!("level = 'builtin:house'\n{}", file.scenario.to_toml());
        assert!(ScenarioFile::parse(&keys, "again.toml").is_ok(), "{text:?} gives {keys}");
    }
    assert!(refused > 100);
}

#[test]
fn a_garbled_measure_has_a_column_or_is_refused() {
    let measures =
        ["count(found, Ada)", "time_in(play.seek)", "walked(hider)", "variable(count_to)"];
    let play = |text: &str| {
        let sweep = Sweep::new(yard()).with_seeds([1])?.with_seconds(0.1)?;
        let sweep = sweep.with_measure("own", Measure::parse(text)?)?;
        sweep.results().and_then(|_| Ok(sweep.begin(0)?.finish()))
    };
    assert_eq!(play(measures[0]).unwrap().measure("own"), Some(0.0));
    for seed in seeds(60) {
        let mut rng = seeded(seed);
        let text = garbled(measures.choose(&mut rng).unwrap(), &mut rng);
        match play(&text) {
            Ok(row) => assert!(row.measure("own").is_some(), "{text:?}"),
            Err(error) => assert!(error.remedy().is_some(), "{text:?}: {error}"),
        }
    }
}

#[test]
fn a_journal_garbled_under_a_sound_checksum_is_summed_up_or_refused_at_its_line() -> Result<()> {
    let (sweep, folder) =
        (Sweep::new(yard()).with_seeds([1, 2])?.with_seconds(0.1)?, tempfile::tempdir()?);
    let path = folder.path().join("sweep.journal");
    sweep.play(&mut sweep.resume(&path)?, &Serial, &|_| {})?;
    let whole = std::fs::read_to_string(&path)?;
    let (start, last) = whole.trim_end().rsplit_once('\n').unwrap();
    for seed in seeds(100) {
        let json = garbled(last.split_once(' ').unwrap().1, &mut seeded(seed));
        std::fs::write(&path, format!("{start}\n{:016x} {json}\n", xxh64(json.as_bytes(), 0)))?;
        match sweep.resume(&path) {
            Ok(results) => assert!(results.row(0).is_some() && !results.summary().is_empty()),
            Err(error) => assert_eq!(error.line(), Some(3), "{json}: {error}"),
        }
    }
    Ok(())
}
