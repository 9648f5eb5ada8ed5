use serde_json::Value;

use crate::Folder;

/// A street north along longitude 11 that turns east at latitude 49.002.
pub const MAP: &str = r#"<osm version="0.6">
<node id="1" lat="48.999" lon="11"/><node id="2" lat="49.002" lon="11"/><node id="3" lat="49.002" lon="11.004"/>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="residential"/></way></osm>"#;

/// Rows of a drive north from latitude 49, at 11.1 m/s.
fn rows(count: u32, row: impl Fn(u32, f64) -> String) -> String {
    (0..count).map(|second| row(second, f64::from(490_000 + second) / 1e4) + "\n").collect()
}

fn csv(count: u32) -> String {
    format!("time,lat,lon\n{}", rows(count, |second, lat| format!("{second},{lat},11")))
}

fn end_of(answer: &Value) -> [f64; 2] {
    serde_json::from_value(answer["path"][6].clone()).unwrap()
}

#[test]
fn best_turns_the_corner_that_linear_overshoots() {
    let folder = Folder::with(&[("map.osm", MAP), ("a.csv", &csv(19))]);
    let answers = folder.ask("predict map.osm --track a.csv --png a.png");
    let [lat, lon] = end_of(&answers[18]);
    assert!(answers.len() == 19 && (lat - 49.002).abs() < 3e-5 && lon > 11.0003, "{lat} {lon}");
    assert!(folder.0.path().join("a.png").exists());
    assert_eq!(
        end_of(&folder.ask("predict map.osm --track a.csv --method linear")[18]),
        [49.0025, 11.0]
    );
}

#[test]
fn seconds_iso_times_and_gpx_give_the_same_answers() {
    let iso = rows(19, |second, lat| format!("11;{lat};1970-01-01T02:00:{second:02}+02:00"));
    let points = rows(19, |second, lat| {
        let time = format!("<time>1970-01-01T00:00:{second:02}Z</time>");
        format!(
            "<trkpt lon='11' lat='{lat}'><ele>3</ele>{time}<extensions><time>x</time></extensions></trkpt>"
        )
    });
    let gpx = format!(
        "\u{feff}<?xml version='1.0'?>\r\n<gpx><wpt lat='1' lon='1'/><trk><trkseg>{points}</trkseg></trk></gpx>"
    );
    let iso = format!("Longitude;Latitude;Timestamp\n{iso}");
    let folder =
        Folder::with(&[("map.osm", MAP), ("a.csv", &csv(19)), ("b.csv", &iso), ("c.gpx", &gpx)]);
    let [seconds, iso, gpx] = ["a.csv", "b.csv", "c.gpx"]
        .map(|name| folder.ask(&format!("predict map.osm --track {name}")));
    assert!(seconds == iso && seconds == gpx);
}

#[test]
fn a_bad_track_is_refused_with_its_line_and_cause() {
    for (track, expected) in [
        ("time,lat,lon\n5,49,11\n4,49,11\n", ["line 3", "backwards in time"]),
        ("time,lon,lat\n5,49,11\n", ["line 2", "swapped"]),
        ("time,lat,lon\n5,49,11\n6,0,0\n", ["line 3", "1,000 km"]),
        ("time,lat,lon\n5,490,110\n", ["line 2", "no place on the earth"]),
        ("time,lat,lon\n01/02/2024 10:00,49,11\n", ["line 2", "ISO 8601"]),
        ("time,lat,lon\n", ["bad.txt", "no fixes"]),
        (
            "<gpx><trk><trkseg>\n<trkpt lat='49' lon='11'/></trkseg></trk></gpx>",
            ["line 2", "no time"],
        ),
        ("<gpx><trk>\n", ["bad.txt", "cut off"]),
        (MAP, ["bad.txt", "not GPX"]),
    ] {
        let outcome = Folder::with(&[("map.osm", MAP), ("bad.txt", track)])
            .run("predict map.osm --track bad.txt");
        assert!(
            outcome.status == 1 && expected.iter().all(|words| outcome.err.contains(words)),
            "{}",
            outcome.err
        );
    }
}

#[test]
fn a_track_that_leaves_the_map_gets_a_warning_and_answers_however_far_it_goes() {
    let far = rows(20, |second, lat| format!("{},{},11", 90_000 + second, lat + 7.0));
    let folder = Folder::with(&[("map.osm", MAP), ("a.csv", &(csv(60) + &far))]);
    let outcome = folder.run("predict map.osm --track a.csv");
    assert!(
        outcome.status == 0 && outcome.err.contains("leaves the map at line 27"),
        "{}",
        outcome.err
    );
    let answers = folder.ask("predict map.osm --track a.csv");
    for (row, expected) in [(59, 49.0066), (79, 56.0026)] {
        let [lat, lon] = end_of(&answers[row]);
        assert!((lat - expected).abs() < 2e-5 && (lon - 11.0).abs() < 2e-5, "{lat} {lon}");
    }
}

#[test]
fn weights_trained_on_a_users_drive_are_used_and_damaged_ones_are_refused() {
    let slow = rows(150, |second, _| format!("{second},{},11", 48.999 + 2e-5 * f64::from(second)));
    let folder = Folder::with(&[("map.osm", MAP), ("a.csv", &format!("time,lat,lon\n{slow}"))]);
    let score = &folder.ask("train --valleys 0 --drive map.osm a.csv --out own.weights")[0];
    assert_eq!((score["held_out"].as_u64(), score["accuracy"].as_f64()), (Some(29), Some(1.0)));
    let line = "predict map.osm --track a.csv --method net --weights own.weights";
    assert_eq!(folder.ask(line)[50]["valid_for"], 7.0);
    let path = folder.0.path().join("own.weights");
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..999]).unwrap();
    assert!(folder.run(line).err.contains("cut off"));
}

#[test]
fn the_pilots_game_is_the_same_for_a_seed_and_gives_its_percepts() {
    let folder = Folder::with(&[]);
    let events = folder.ask("run --game pilot --seconds 10 --percepts --trace t.csv");
    let inputs: Vec<&Value> = events.iter().filter(|event| event["event"] == "input").collect();
    assert_eq!(
        (inputs.len(), inputs[199]["input"]["predictions"].as_array().unwrap().len()),
        (200, 4)
    );
    assert_eq!(
        std::fs::read_to_string(folder.0.path().join("t.csv")).unwrap().lines().count(),
        1 + 201 * 5
    );
    assert_eq!(folder.ask("run --game pilot --seconds 10").last(), events.last());
}

#[test]
fn times_in_days_or_milliseconds_get_a_warning() {
    for (step, unit) in [(1.0 / 86_400.0, "days"), (1000.0, "milliseconds")] {
        let track =
            rows(9, |second, lat| format!("{},{lat},11", 45_000.0 + step * f64::from(second)));
        let folder =
            Folder::with(&[("map.osm", MAP), ("a.csv", &format!("time,lat,lon\n{track}"))]);
        let outcome = folder.run("predict map.osm --track a.csv");
        assert!(outcome.err.contains(&format!("if the times are {unit}")), "{}", outcome.err);
    }
}

#[test]
fn degrees_named_x_and_y_get_a_warning_and_flags_that_would_do_nothing_are_refused() {
    let folder = Folder::with(&[("map.osm", MAP), ("a.csv", "time,x,y,z\n1,11,49.0001,0\n")]);
    assert!(folder.run("predict map.osm --track a.csv").err.contains("look like degrees"));
    assert_eq!(folder.run("predict map.osm --track a.csv --method net --tolerance 1").status, 2);
    assert_eq!(folder.run("run --game pilot --weights a.csv").status, 2);
}
