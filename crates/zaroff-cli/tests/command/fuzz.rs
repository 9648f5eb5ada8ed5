//! Wild numbers in flags, tables and a page's messages get an answer or an error, and never a crash
//! or a hang. `ZAROFF_FUZZ` multiplies the number of cases.

use std::net::TcpStream;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::Folder;
use crate::predict::MAP;
use crate::run::YARD;
use crate::viewer::{BLANK, Server};

/// No sound value among them asks for much work, so a long run is a hang.
const WILD: &str = "0 -0 1 -1 2 0.5 1e-4 1e-30 5e-324 1e7 -1e7 1e9 1e30 3.5e38 1e308 -1e308 \
    1.7976931348623157e308 4294967296 18446744073709551615 18446744073709551616";
const NO_NUMBERS: [&str; 7] = ["nan", "inf", "-inf", "1e999", "", "0x10", "\u{2212}"];

const PAIRS: &str = "from_x,from_y,from_z,to_x,to_y,to_z\n-3,0,0,3,0,0\n-4,0,4,2,0,5\n";
const TABLES: [(&str, &str); 6] = [
    ("pairs.csv", PAIRS),
    ("links.csv", "from_x,from_y,from_z,to_x,to_y,to_z,toll,one_way\n-1,0,0,1,0,0,1,0\n"),
    ("spots.csv", "x,y,z,distance\n1,0,0,4\n2,0,1,3\n"),
    ("units.csv", "time,x,y,z,dir_x,dir_y,dir_z,range\n0,-3,2,0,1,0,0,9\n1,3,2,0,0,0,1,9\n"),
    ("probes.csv", "x,y,z,normal_x,normal_y,normal_z\n-2,0,0,0,1,0\n"),
    ("track.csv", "time,x,y,z\n0,0,0,0\n1,0,0,-9\n2,0,0,-18\n3,0,0,-27\n"),
];

const LINES: [&str; 23] = [
    "inspect yard.obj",
    "bake yard.obj --around 0,0,0",
    "los yard.obj --pairs pairs.csv",
    "see yard.obj --pairs pairs.csv",
    "see yard.obj --from -3,2,0 --to 3,0,5 --fov 90 --gaze 1,0,0 --model exact",
    "hear yard.obj --pairs pairs.csv",
    "cover yard.obj --pairs pairs.csv --goal 3,0,-4",
    "cover yard.obj --from -5,2,0 --to 2,0,5 --method shadow",
    "cover yard.obj --from -5,2,0 --to 2,0,5 --candidates spots.csv",
    "survey yard.obj --spacing 2",
    "fog yard.obj --units units.csv --probes probes.csv",
    "fog yard.obj --units units.csv --probes probes.csv --method voxels",
    "path yard.obj --pairs pairs.csv --links links.csv",
    "path yard.obj --from -3,0,0 --to 3,0,0 --surface",
    "crowd yard.obj --pairs pairs.csv --links links.csv --seconds 0.5",
    "map yard.obj --from -3,0,0 --seconds 0.5",
    "predict map.osm --track track.csv",
    "predict map.osm --track track.csv --method net",
    "run yard.obj --seconds 0.5",
    "run yard.obj --game scout --scouts 2 --seconds 0.5",
    "run yard.obj --game squad --soldiers 2 --seconds 0.5",
    "run map.osm --game pilot --seconds 0.5",
    "generate house",
];

fn seeds(cases: u64) -> impl Iterator<Item = (u64, Pcg32)> {
    let times: u64 = std::env::var("ZAROFF_FUZZ").map_or(1, |text| text.parse().unwrap());
    (0..cases * times).map(|seed| (seed, Pcg32::seed_from_u64(seed)))
}

fn pick<T: Clone>(choices: &[T], rng: &mut Pcg32) -> T {
    choices[rng.random_range(0..choices.len())].clone()
}

fn wild_number(rng: &mut Pcg32) -> &'static str {
    pick(&WILD.split(' ').collect::<Vec<_>>(), rng)
}

fn wild_word(rng: &mut Pcg32) -> &'static str {
    if rng.random_ratio(1, 10) { pick(&NO_NUMBERS, rng) } else { wild_number(rng) }
}

/// `form` with a wild word for one of its `#`s, or for more, and 1 for the rest.
fn filled(form: &str, rng: &mut Pcg32) -> String {
    let count = form.matches('#').count();
    let chosen = rng.random_range(0..count);
    (0..count).fold(form.to_owned(), |text, index| {
        let is_wild = index == chosen || rng.random_ratio(1, 4);
        text.replacen('#', if is_wild { wild_word(rng) } else { "1" }, 1)
    })
}

fn folder() -> Folder {
    Folder::with(&[&TABLES[..], &[("yard.obj", YARD), ("map.osm", MAP)]].concat())
}

/// Each flag that takes numbers, with the form of its value. They are read from the help, so that a
/// new flag is tried too.
fn numeric_flags(folder: &Folder, line: &str) -> Vec<(String, &'static str)> {
    let help = folder.run(&format!("{line} -h")).out;
    let words: Vec<_> = help.split_whitespace().collect();
    let flag = |pair: &[&str]| {
        let form = match pair[1].strip_prefix('<')?.strip_suffix('>')? {
            _ if pair[0] == "--threads" || !pair[0].starts_with("--") => return None,
            "N" | "M" | "S" | "M/S" | "W" | "DB" | "DEG" | "LEVEL" | "SCALE" | "HEIGHT" => "#",
            "X,Y,Z" => "#,#,#",
            "BODY" => "box:#x#x#",
            "NAME=COST" => "*=#",
            "QUALITY=W" | "QUALITY=V" => "distance=#",
            _ => return None,
        };
        Some((pair[0].to_owned(), form))
    };
    words.windows(2).filter_map(flag).collect()
}

#[derive(Default)]
struct Tally {
    answered: u32,
    refused: u32,
    faults: Vec<String>,
}

impl Tally {
    /// Runs a line, now and then with a picture.
    fn run(&mut self, folder: &Folder, line: &str, case: &str, rng: &mut Pcg32) {
        let draws = line.contains("--cut") || !line.starts_with("bake") && rng.random_ratio(1, 5);
        let line = format!("{line}{}", if draws { " --png out.png --png-size 320" } else { "" });
        let output = folder.limited(&line).output().unwrap();
        let [out, err] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        let mut words = out.split(|letter: char| !letter.is_alphabetic());
        let is_finite = !words.any(|word| word == "NaN" || word == "inf");
        match output.status.code() {
            Some(0) if is_finite => self.answered += 1,
            Some(1 | 2) if is_finite && err.contains("error: ") => self.refused += 1,
            _ => {
                let status = output.status;
                self.faults.push(format!("{case}: zaroff {line}\n{status}: {out:.300}{err:.300}"));
            }
        }
    }

    #[expect(clippy::print_stdout, reason = "a long run is reported by its counts")]
    fn finish(self) {
        println!("{} answered, {} refused", self.answered, self.refused);
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n"));
        assert!(self.answered.min(self.refused) > 10, "one-sided sample");
    }
}

#[test]
fn wild_flags_get_an_answer_or_an_error() {
    let (folder, mut tally) = (folder(), Tally::default());
    let flags = LINES.map(|line| numeric_flags(&folder, line));
    for (seed, mut rng) in seeds(200) {
        let which = rng.random_range(0..LINES.len());
        let mut words: Vec<_> = LINES[which].split(' ').map(str::to_owned).collect();
        for _ in 0..pick(&[1, 1, 2], &mut rng) {
            let (flag, form) = pick(&flags[which], &mut rng);
            let value = filled(form, &mut rng);
            match words.iter().position(|word| *word == flag) {
                Some(at) => words[at + 1] = value,
                None => words.extend([flag, value]),
            }
        }
        tally.run(&folder, &words.join(" "), &format!("seed {seed}"), &mut rng);
    }
    tally.finish();
}

/// Changes a cell or the shape of a row.
fn spoil(rows: &mut Vec<Vec<&str>>, rng: &mut Pcg32) {
    let row = rng.random_range(1..rows.len());
    let column = rng.random_range(0..rows[row].len());
    match rng.random_range(0..12) {
        0 => rows.push(rows[row].clone()),
        1 => rows[row].truncate(column + 1),
        2 => rows[row].push(wild_word(rng)),
        3 => rows[pick(&[0, row], rng)][0] = pick(&["\"", "\0", ";", "\r", "x", "1.2.3"], rng),
        _ => rows[row][column] = wild_word(rng),
    }
}

#[test]
fn wild_tables_get_an_answer_or_an_error() {
    let (folder, mut tally) = (folder(), Tally::default());
    for (seed, mut rng) in seeds(100) {
        let (name, sound) = pick(&TABLES, &mut rng);
        let readers: Vec<_> = LINES.into_iter().filter(|line| line.contains(name)).collect();
        let mut rows: Vec<Vec<_>> = sound.lines().map(|row| row.split(',').collect()).collect();
        (0..rng.random_range(1..4)).for_each(|_| spoil(&mut rows, &mut rng));
        let text: String = rows.iter().map(|row| row.join(",") + "\n").collect();
        let path = folder.0.path().join(name);
        std::fs::write(&path, &text).unwrap();
        tally.run(&folder, pick(&readers, &mut rng), &format!("seed {seed}, {text:?}"), &mut rng);
        std::fs::write(&path, sound).unwrap();
    }
    tally.finish();
}

/// An order of this kind that is well formed, whatever it means.
fn order(kind: &str, rng: &mut Pcg32) -> Value {
    let number = |rng: &mut Pcg32| match rng.random_ratio(1, 4) {
        true => wild_number(rng).parse().unwrap(),
        false => f64::from(rng.random_range(-5..=5_i8)),
    };
    let [first, second] = [(); 2].map(|()| [number(rng), number(rng) / 5.0, number(rng)]);
    let (speed, posture) = (number(rng), pick(&["stand", "crouch", "prone"], rng));
    json!({
        "do": kind, "speed": speed, "posture": posture, "walk": first, "look": second, "to": first,
        "threat": first, "body": second, "index": pick(&[0, 1, u64::from(u32::MAX)], rng),
        "units": [pick(&["blue1", "blue2", "red1", ""], rng), "blue1"],
        "method": pick(&["grid", "depth", "shadow", "own-view"], rng),
    })
}

/// Reads until some text comes, and says whether it did before the server hung up.
fn hears(socket: &mut WebSocket<TcpStream>, wanted: &str, case: &str) -> bool {
    loop {
        match socket.read().unwrap_or_else(|error| panic!("{case}: {error}")) {
            Message::Close(_) => return false,
            message if message.to_text().unwrap().contains(wanted) => return true,
            _ => {}
        }
    }
}

#[test]
fn the_server_outlives_wild_messages() {
    let scenario = "level = 'yard.obj'\nup = 'y'\nrules = 'stealth'\n\
        [[character]]\nname = 'Ann'\nrole = 'seeker'\nat = [-3, 0, 0]\n\
        [[character]]\nname = 'Bob'\nrole = 'hider'\nat = [3, 0, 0]\n";
    let (hiding, scouting) = ("game.toml", "yard.obj --up y --game scout --scouts 2");
    let seats = [
        (hiding, json!({ "as": "character", "name": "Ann", "byMenu": false }), "steer"),
        (hiding, json!({ "as": "character", "name": "Bob", "byMenu": true }), "choose"),
        (hiding, json!({ "as": "probe" }), "probe"),
        ("yard.obj --up y --surface", json!({ "as": "probe" }), "probe"),
        (scouting, json!({ "as": "team", "name": "blue" }), "send"),
        (scouting, json!({ "as": "watcher" }), "pace"),
    ];
    let sit = |seat: &Value| json!({ "do": "sit", "seat": seat });
    for ((seed, mut rng), (game, seat, usual)) in seeds(6).zip(seats.iter().cycle()) {
        let files = [("blank.html", BLANK), ("yard.obj", YARD), ("game.toml", scenario)];
        let server = Server::playing(Folder::with(&files), game);
        let mut orders = vec![sit(seat), json!({ "do": "pace", "speed": 8 })];
        for _ in 0..20 {
            let any = pick(&seats, &mut rng).2;
            orders.push(order(pick(&[*usual, *usual, any], &mut rng), &mut rng));
        }
        // Its refusal shows that every order before it was dealt with.
        orders.push(sit(&json!({ "as": "team", "name": "the last" })));
        let (mut socket, case) = (server.socket(), format!("seed {seed}"));
        for order in &orders {
            socket.send(Message::text(order.to_string())).expect(&case);
            // So that the game moves between them.
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(hears(&mut socket, "the last", &case), "{case}: a sound order was refused");

        let mut bytes = pick(&orders, &mut rng).to_string().into_bytes();
        bytes.truncate(rng.random_range(0..bytes.len()));
        bytes.extend([rng.random::<u8>(), b'[']);
        socket.send(Message::binary(bytes)).expect(&case);
        assert!(!hears(&mut socket, "never said", &case), "{case}");
        assert!(hears(&mut server.socket(), "seated", &case), "{case}: the next page has no seat");
    }
}
