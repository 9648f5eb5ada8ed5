//! The games that only the command plays end in the same state everywhere. The library pins hide and seek.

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
