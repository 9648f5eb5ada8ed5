//! Saves of the games that only the command plays.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Folder;
use crate::damage::{fuzz, opened, sealed};

/// Each game with its level, its flags, and the seconds at which its kept save was made.
const GAMES: [(&str, &str, &str, f64); 3] = [
    ("scout", "yard.obj --up y", "--scouts 1", 0.5),
    ("pilot", "lane.osm", "--vehicles 2", 5.0),
    ("squad", "yard.obj --up y", "--soldiers 2 --landing-radius 1", 1.0),
];

fn kept_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../zaroff/tests/kept")
}

/// With the small levels, and the kept save of each game as `GAME.save`. With `ZAROFF_KEEP` set, a
/// save that is missing is made first. One that exists is never written again.
fn folder() -> Folder {
    let folder = Folder::with(&[]);
    let file = |name: &str| folder.0.path().join(name);
    for level in ["yard.obj", "lane.osm"] {
        std::fs::copy(kept_folder().join(level), file(level)).unwrap();
    }
    for (game, level, flags, seconds) in GAMES {
        let (kept, name) = (kept_folder().join(format!("{game}-1.save")), format!("{game}.save"));
        if std::env::var_os("ZAROFF_KEEP").is_some() && !kept.exists() {
            folder.ask(&format!(
                "run {level} --game {game} {flags} --seconds {seconds} --save {name}"
            ));
            std::fs::copy(file(&name), &kept).unwrap();
        }
        std::fs::copy(kept, file(&name)).unwrap();
    }
    folder
}

#[test]
fn the_kept_saves_of_version_1_play_on() {
    let folder = folder();
    for ((game, level, _, seconds), event) in GAMES.into_iter().zip(["explored", "found", "secure"])
    {
        let story = folder.ask(&format!("run {level} --resume {game}.save --seconds 30"));
        assert_eq!(story[0]["time"], seconds, "{game}");
        assert!(story.iter().any(|line| line["event"] == event), "{story:?}");
    }
}

/// Plays a game whole, and in legs of these seconds. The legs' stories and traces must join up to the
/// whole one's, which is returned.
fn joins_up(level: &str, flags: &str, legs: &[f64]) -> Vec<Value> {
    let folder = Folder::with(&[]);
    let play = |flags: &str, seconds: f64| {
        let files = "--trace trace.csv --save game.save";
        let story = folder.ask(&format!("run {level} {flags} --seconds {seconds} {files}"));
        let trace = std::fs::read_to_string(folder.0.path().join("trace.csv")).unwrap();
        (story, trace.lines().skip(1).map(str::to_owned).collect::<Vec<_>>())
    };
    let (whole_story, whole_trace) = play(flags, legs.iter().sum());
    let (mut story, mut trace) = play(flags, legs[0]);
    for &seconds in &legs[1..] {
        let (more, rows) = play("--resume game.save", seconds);
        assert_eq!(more[0]["time"], story.pop().unwrap()["time"]);
        story.extend_from_slice(&more[1..]);
        // Both legs have the rows of the tick at which they meet.
        let meeting = trace.iter().position(|row| *row == rows[0]).unwrap();
        assert_eq!(trace[meeting..], rows[..trace.len() - meeting]);
        trace.splice(meeting.., rows);
    }
    assert_eq!(story, whole_story);
    assert!(trace == whole_trace, "the traces differ");
    story
}

fn time_of(story: &[Value], event: &str) -> f64 {
    story.iter().find(|line| line["event"] == event).expect(event)["time"].as_f64().unwrap()
}

#[test]
fn scouts_go_on_through_the_doors_that_they_opened() {
    let story =
        joins_up("builtin:house", "--game scout --scouts 3 --seed 2", &[0.0, 6.35, 9.7, 14.0]);
    assert!(time_of(&story, "explored") < 16.0 && time_of(&story, "vanished") > 0.0);
}

#[test]
fn a_pilot_goes_on_with_its_settings_and_its_score() {
    let flags = "--game pilot --vehicles 5 --predict net --pilot-fov 8 --altitude 90 --seed 3";
    let story = joins_up("builtin:valley", flags, &[21.35, 20.0]);
    assert!(time_of(&story, "found") < 21.0);
}

#[test]
fn a_squad_goes_on_from_each_phase_of_its_mission() {
    let flags = "--game squad --soldiers 4";
    let whole = Folder::with(&[]).ask(&format!("run builtin:town {flags}"));
    let stops = ["clearing", "told", "posted", "secure"].map(|event| time_of(&whole, event));
    let mut legs = vec![0.35];
    for stop in stops {
        legs.push(stop + 0.15 - legs.iter().sum::<f64>());
    }
    legs.push(5.0);
    assert_eq!(joins_up("builtin:town", flags, &legs), whole);
}

#[test]
fn a_first_sight_is_told_of_once() {
    let folder = folder();
    let sightings = |flags: &str| {
        folder.run(&format!("run yard.obj --up y {flags}")).out.matches("sights").count()
    };
    assert_eq!(sightings("--game scout --scouts 1 --seconds 40 --save game.save"), 2);
    let later = folder.ask("run yard.obj --up y --resume game.save");
    assert!(time_of(&later, "appeared") > 40.0);
    assert_eq!(sightings("--resume game.save"), 0);
}

#[test]
fn a_save_that_does_not_fit_is_refused_by_name_and_left_whole() {
    let folder = folder();
    let file = |name: &str| folder.0.path().join(name);
    for (game, level, flags, _) in GAMES {
        let sound = std::fs::read(file(&format!("{game}.save"))).unwrap();
        let newer = [&sound[..12], &[2], &sound[13..]].concat();
        let newer = sealed(&newer, &opened(&sound).0, &[]);
        let cases = [
            (&sound[..], "builtin:house", 1, "for another level"),
            (&sound, &format!("{level} --game hide-and-seek"), 2, &format!("is of --game {game}")),
            (&sound, &format!("{level} --seed 2"), 2, "has the seed 1"),
            (&sound, &format!("{level} {flags}"), 2, "cannot be used with"),
            (&sound, &format!("{level} --rules stealth"), 2, "only for --game hide-and-seek"),
            (&sound[..sound.len() / 2], level, 1, "game.save: the save is damaged: it is cut off"),
            (&newer, level, 1, "game.save: the save is of format version 2"),
        ];
        for (bytes, words, status, cause) in cases {
            std::fs::write(file("game.save"), bytes).unwrap();
            let outcome = folder.run(&format!("run {words} --resume game.save --save game.save"));
            assert!(outcome.status == status && outcome.err.contains(cause), "{}", outcome.err);
            assert!(std::fs::read(file("game.save")).unwrap() == bytes, "{game} {words}");
        }
    }
    for (line, cause) in [
        ("run yard.obj --up y --resume scout.save --surface", "made without --surface"),
        ("play lane.osm --resume pilot.save --no-open", "can only be watched"),
    ] {
        let outcome = folder.run(line);
        assert!(outcome.status == 2 && outcome.err.contains(cause), "{}", outcome.err);
    }
}

#[test]
fn damage_under_a_sound_checksum_is_refused_or_harmless() {
    let folder = folder();
    // So that the squad has a zone and posts.
    folder.ask("run yard.obj --up y --resume squad.save --seconds 30 --save secure.save");
    let saves = GAMES.map(|(game, level, ..)| (game, level));
    for (name, level) in saves.into_iter().chain([("secure", "yard.obj --up y")]) {
        let (sound, mut case) = (std::fs::read(folder.0.path().join(format!("{name}.save"))), 0);
        fuzz(&sound.unwrap(), 40, |bytes| {
            std::fs::write(folder.0.path().join("spoilt.save"), bytes).unwrap();
            case += 1;
            let picture = if case % 5 == 0 { " --png out.png --png-size 320" } else { "" };
            let line = format!("run {level} --resume spoilt.save --seconds 1.5{picture}");
            let output = folder.limited(&line).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(
                matches!(output.status.code(), Some(0 | 1)),
                "{name}: {}: {said}",
                output.status
            );
            output.status.success()
        });
    }
}
