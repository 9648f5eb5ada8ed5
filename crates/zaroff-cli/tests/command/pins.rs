//! The games that only the command plays end in the same state everywhere. The library pins hide and seek.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::Folder;

const PINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/command/pins.txt");
const GAMES: [&str; 4] = [
    "run builtin:town --game scout --scouts 4 --seconds 20",
    "run builtin:asteroid --game scout --scouts 4 --seconds 20",
    "run --game pilot --seconds 40",
    "run --game squad --seconds 40",
];

fn table(threads: u32, simd: &str) -> String {
    let row = |game| {
        let folder = Folder::with(&[]);
        let mut command = folder.command(&format!("{game} --json --threads {threads}"));
        let out =
            String::from_utf8(command.env("ZAROFF_SIMD", simd).output().unwrap().stdout).unwrap();
        let end: serde_json::Value = serde_json::from_str(out.lines().last().unwrap()).unwrap();
        format!("{} {game}\n", end["hash"].as_str().unwrap())
    };
    GAMES.map(row).concat()
}

/// After a change that is meant to alter games, run this with `ZAROFF_PIN=1`.
#[test]
fn pinned_hashes_hold_on_one_thread() {
    if std::env::var_os("ZAROFF_PIN").is_some() {
        std::fs::write(PINS, table(1, "")).unwrap();
    }
    assert_eq!(table(1, ""), std::fs::read_to_string(PINS).unwrap());
}

#[test]
fn pinned_hashes_hold_on_more_threads_and_without_simd() {
    for (threads, simd) in [(2, ""), (8, ""), (2, "scalar")] {
        let pins = std::fs::read_to_string(PINS).unwrap();
        assert_eq!(table(threads, simd), pins, "{threads} threads {simd}");
    }
}

#[test]
fn pinned_hashes_hold_through_saves_at_random_ticks() {
    let (folder, mut rng) = (Folder::with(&[]), Pcg32::seed_from_u64(1));
    for line in std::fs::read_to_string(PINS).unwrap().lines() {
        let (pin, game) = line.split_once(' ').unwrap();
        let (start, seconds) = game.split_once(" --seconds ").unwrap();
        let resumed = format!("{} --resume game.save", start.split(" --").next().unwrap());
        let last = 20 * seconds.parse::<u32>().unwrap();
        let mut stops = [(); 3].map(|()| rng.random_range(0..last));
        stops.sort_unstable();
        let (mut tick, mut command, mut end) = (0, start, None);
        for (stop, threads) in stops.into_iter().chain([last]).zip([2, 1, 8, 2]) {
            let seconds = f64::from(stop - tick) / 20.0;
            let leg = format!("{command} --seconds {seconds} --threads {threads} --save game.save");
            (tick, command, end) = (stop, &resumed, folder.ask(&leg).pop());
        }
        assert_eq!(end.unwrap()["hash"], pin, "{game}, saved at {stops:?}");
    }
}
