//! Whole games are the same on any threads, and through saves at any tick.

use rand::RngExt;
use zaroff::*;

use super::damage::fuzz;
use super::{play, seeded};

const PINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/api/stored/pins.txt");
const TICKS: u32 = 900;

/// Each of the built-in rules, with each kind of seeker, over the built-in levels that have an up.
const GAMES: [(BuiltIn, &str, Knowledge); 6] = [
    (BuiltIn::House, "traditional", Knowledge::Nothing),
    (BuiltIn::Town, "traditional", Knowledge::Level),
    (BuiltIn::Tower, "foot-race", Knowledge::Nothing),
    (BuiltIn::House, "foot-race", Knowledge::Level),
    (BuiltIn::Town, "stealth", Knowledge::Nothing),
    (BuiltIn::Valley, "stealth", Knowledge::Level),
];

fn begin((level, rules, knowledge): (BuiltIn, &str, Knowledge), jobs: &dyn Jobs) -> World {
    let scenario = Scenario::default().with_rules(GameRules::built_in(rules).unwrap());
    scenario.with_knows(knowledge).world(&level.generate(1), 1, jobs).unwrap()
}

fn table(threads: usize) -> String {
    table_with(threads, |_| {})
}

/// `between` gets the world before each tick.
fn table_with(threads: usize, mut between: impl FnMut(&mut World)) -> String {
    let (jobs, mut events) = (Threads::new(threads).unwrap(), Vec::new());
    let row = |game @ (level, rules, knowledge): (BuiltIn, &str, Knowledge)| {
        let mut world = begin(game, &jobs);
        for _ in 0..TICKS {
            between(&mut world);
            world.step(0.05, &jobs, &mut events).unwrap();
        }
        format!("{} {rules} {knowledge:?} {:016x}\n", level.name(), world.hash())
    };
    GAMES.map(row).concat()
}

/// After a change that is meant to alter games, run this with `ZAROFF_PIN=1`.
#[test]
fn pinned_hashes_hold_on_one_thread() {
    if std::env::var_os("ZAROFF_PIN").is_some() {
        std::fs::write(PINS, table(1)).unwrap();
    }
    assert_eq!(table(1), std::fs::read_to_string(PINS).unwrap());
}

#[test]
fn pinned_hashes_hold_on_more_threads() {
    for threads in [2, 8] {
        assert_eq!(table(threads), std::fs::read_to_string(PINS).unwrap(), "{threads} threads");
    }
}

#[test]
fn pinned_hashes_hold_through_saves_at_random_ticks() {
    let mut rng = seeded(1);
    let resume = |world: &mut World| {
        if rng.random_ratio(1, 100) {
            world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap()).unwrap();
        }
    };
    assert_eq!(table_with(1, resume), std::fs::read_to_string(PINS).unwrap());
}

/// The SIMD path is chosen by the environment, so this takes another process.
#[test]
fn pinned_hashes_hold_without_simd() {
    let outcome = std::process::Command::new(std::env::current_exe().unwrap())
        .arg("pinned_hashes_hold_on_one_thread")
        .env("ZAROFF_SIMD", "scalar")
        .env_remove("ZAROFF_PIN")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&outcome.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

/// The second world takes turns with a third, so each restore is over an unrelated state. It is
/// also asked every read-only question on the way.
#[test]
fn a_game_goes_on_from_its_bytes_at_any_tick_as_if_never_saved() {
    for (game, seed) in GAMES.into_iter().zip(0..) {
        let [mut straight, mut resumed, mut spare] = [(); 3].map(|()| begin(game, &Serial));
        let (mut rng, mut tick) = (seeded(seed), 0);
        while tick < 2 * TICKS {
            let ticks = rng.random_range(1..180);
            let events = play(&mut straight, ticks).unwrap();
            assert_eq!(events, play(&mut resumed, ticks).unwrap(), "{game:?} after {tick}");
            assert_eq!(straight.hash(), resumed.hash(), "{game:?} after {tick}");
            spare.restore(&Snapshot::from_bytes(&resumed.snapshot().to_bytes()).unwrap()).unwrap();
            std::mem::swap(&mut resumed, &mut spare);
            for character in resumed.characters() {
                _ = (character.why(), character.choices(), resumed.shapes(character.id()));
            }
            tick += ticks;
        }
    }
}

#[test]
fn a_world_can_be_set_back_to_play_the_same_seconds_again() {
    let mut world = begin(GAMES[0], &Serial);
    play(&mut world, 100).unwrap();
    let (snapshot, before) = (world.snapshot(), world.hash());
    let first = (play(&mut world, 600).unwrap(), world.hash(), world.scene().hash());
    world.restore(&snapshot).unwrap();
    assert_eq!((world.hash(), world.time()), (before, 5.0));
    assert_eq!((play(&mut world, 600).unwrap(), world.hash(), world.scene().hash()), first);
}

#[test]
fn a_save_for_another_level_is_refused_and_changes_nothing() {
    let snapshot = begin(GAMES[0], &Serial).snapshot();
    let mut other = Scenario::default().world(&BuiltIn::House.generate(2), 1, &Serial).unwrap();
    let before = other.hash();
    assert_eq!(other.restore(&snapshot).unwrap_err().message(), "the save is for another level");
    assert_eq!(other.hash(), before);
}

#[test]
fn damage_under_a_sound_checksum_is_refused_or_harmless() {
    let mut world = begin(GAMES[0], &Serial);
    for ticks in [60, 300] {
        let mut sound = begin(GAMES[0], &Serial);
        play(&mut sound, ticks).unwrap();
        fuzz(&sound.snapshot().to_bytes(), 100, |bytes| {
            let restored = Snapshot::from_bytes(bytes).and_then(|saved| world.restore(&saved));
            restored.and_then(|()| play(&mut world, 12)).is_ok()
        });
    }
}
