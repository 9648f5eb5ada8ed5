//! Seeded random files, rules and conditions. `ZAROFF_FUZZ` multiplies the number of cases.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zaroff_nets::{Severity, TermKind, check, spell_declared, with_variable};

use super::*;

/// Runs a case for each of so many seeds.
pub fn fuzz(cases: u64, mut case: impl FnMut(&mut Pcg32)) {
    let times: u64 = std::env::var("ZAROFF_FUZZ").map_or(1, |text| text.parse().unwrap());
    for seed in 0..cases * times {
        let outcome = catch_unwind(AssertUnwindSafe(|| case(&mut Pcg32::seed_from_u64(seed))));
        assert!(outcome.is_ok(), "seed {seed}");
    }
}

/// Sound rules in which four nets call, spawn, kill and wait for each other.
pub fn random_rules(rng: &mut Pcg32) -> String {
    let mut text = String::from(
        "character = ['n0', 'n1']\nvariables.x = 0\nsemaphores = { a = 1, b.shared = true }
        net.spare.state.s.enter = ['send(m)', 'start_timer(t, 1)']
        task.root = { params = 'w: word', goal = 'fact(r)', repeat = true, ask = true, method = [
            { each = 'room in rooms', while = 'not fact(q)', steps = ['visit(room)', 'get(w)'] },
            { steps = ['get(p)', 'work(rest, 2)'] }] }
        action.get = { params = 'w: word', do = 'make(w, 2)', effects.add = 'fact(w)' }\n",
    );
    for (net, state) in (0..4).flat_map(|net| (0..3).map(move |state| (net, state))) {
        let mut pick = |choices: &[&str]| {
            let (any, later) = (rng.random_range(0..4), rng.random_range(net + 1..5));
            let later = if later == 4 { "spare".into() } else { format!("n{later}") };
            choices.choose(rng).unwrap().replace("ANY", &format!("n{any}")).replace("LATER", &later)
        };
        let effects = [
            "spawn(ANY)",
            "spawn(ANY)",
            "kill(ANY)",
            "send(m, x)",
            "forget(m)",
            "set(x, x + 1)",
            "start_timer(t, 3)",
            "work(e)",
        ];
        let whens = [
            "done and elapsed >= 0",
            "failed",
            "fact(p)",
            "fact(q)",
            "after(2)",
            "after(5)",
            "got(m)",
            "got(knock)",
            "expired(t)",
            "received(m) > 2",
            "not running(ANY)",
        ];
        let doing = [
            "do = 'work(w, 3)'",
            "do = 'botch(b)'",
            "net = 'LATER'",
            "join = 'ANY'",
            "plan = 'root(q)'",
            "",
        ];
        text += &format!("[net.n{net}.state.s{state}]\n{}\n", pick(&doing));
        text += &format!("hold = [{}]\n", pick(&["", "", "", "'a'", "'b'", "'a', 'b'"]));
        text += &format!("enter = '{}'\nexit = '{}'\non = [\n", pick(&effects), pick(&effects));
        for _ in 0..2 {
            let to = pick(&["s0", "s1", "s1", "s2", "s2", "done", "failed"]);
            text += &format!(
                "{{ when = '{}', to = '{to}', do = '{}' }},\n",
                pick(&whens),
                pick(&effects)
            );
        }
        text += "]\n";
    }
    text
}

/// Changes the world a little, as a host and a player might.
pub fn stir(play: &mut Play, rng: &mut Pcg32) {
    play.stage.facts =
        ["p", "q", "r"].into_iter().filter(|_| rng.random_bool(0.1)).map(String::from).collect();
    (play.stage.rooms, play.stage.bad_rooms) = (vec![1.0, 2.0, 3.0], vec![1.0]);
    match rng.random_range(0..10) {
        0 => _ = play.runner.deliver("knock", 1.0),
        1 => play.runner.set_asking(rng.random()),
        2..5 => _ = play.runner.choose(1),
        _ => {}
    }
}

/// Plays for a while, and then nothing may be left under way or held.
fn play_out(rules: Rules, ticks: usize, rng: &mut Pcg32) {
    let mut play = Play::by(&Arc::new(rules));
    for _ in 0..ticks {
        stir(&mut play, rng);
        play.run(1);
        assert!(play.stage.commons.taken("b") <= 1);
        _ = Runner::deadlock_among([&play.runner]);
    }
    assert_eq!(play.runner.why().to_string().is_empty(), !play.runner.is_running());
    Runner::restore(play.runner.rules(), play.runner.save()).unwrap();
    play.runner.halt(&mut play.stage);
    assert!(!play.runner.is_running());
    assert_eq!((play.stage.open, play.stage.commons.taken("b")), (0, 0));
}

#[test]
fn every_action_is_stopped_and_every_semaphore_released() {
    fuzz(300, |rng| play_out(Arc::unwrap_or_clone(rules(&random_rules(rng))), 30, rng));
}

/// Replaces a few characters by a scrap, or a whole word, number or line by another.
fn mangled(text: &str, rng: &mut Pcg32) -> String {
    const SCRAPS: [&str; 18] = [
        "", "(", ")", ",", "=", "'", "[", "{", "\n", " not ", "-", "1e9", "é", "\0", "x", "n0",
        "root", ".",
    ];
    const NUMBERS: [&str; 8] = ["0", "-1", "0.5", "1e308", "0/0", "-1/0", "4294967296", "nan"];
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let letters: Vec<char> = text.chars().collect();
    let kind = rng.random_range(0..4);
    let runs = letters.chunk_by(|&a, &b| match kind {
        0 => false,
        1 => a != '\n',
        _ => is_word(a) == is_word(b),
    });
    let mut pieces: Vec<String> = runs.map(String::from_iter).collect();
    let fits = |&at: &usize| match kind {
        2 => pieces[at].starts_with(is_word),
        3 => pieces[at].starts_with(char::is_numeric),
        _ => true,
    };
    let places: Vec<usize> = (0..pieces.len()).filter(fits).collect();
    if let [Some(&at), Some(&other)] = [places.choose(rng), places.choose(rng)] {
        pieces[at] = match kind {
            0 => SCRAPS.choose(rng).unwrap().to_string(),
            3 => NUMBERS.choose(rng).unwrap().to_string(),
            _ => pieces[other].clone(),
        };
    }
    pieces.concat()
}

/// Whether a file loads. If it does it must run, and if not the check must say why.
fn loads(text: &str, rng: &mut Pcg32) -> bool {
    let errors = check(text, &vocabulary()).iter().any(|p| p.severity == Severity::Error);
    match Rules::parse(text, &vocabulary()) {
        Ok(rules) => {
            let diagram = rules.diagram();
            assert!(!errors && diagram.dot().starts_with("digraph"), "{text}");
            assert!(diagram.mermaid().starts_with("flowchart"), "{text}");
            play_out(rules, 6, rng);
            true
        }
        Err(error) => {
            assert!(errors && error.line().is_some(), "{error}: {text}");
            false
        }
    }
}

#[test]
fn a_mangled_file_is_refused_with_a_line_or_runs() {
    let mut loaded = 0;
    fuzz(1000, |rng| {
        let mut text = format!("version = 1\n{}", random_rules(rng));
        for _ in 0..rng.random_range(1..3) {
            text = mangled(&text, rng);
        }
        if loads(&text, rng) {
            let changed = Rules::parse(&with_variable(&text, "fresh", -2.5), &vocabulary());
            assert!(changed.unwrap().variables().any(|variable| variable == ("fresh", -2.5)));
            loaded += 1;
        }
    });
    assert!(loaded > 50, "{loaded}");
}

/// An expression with no more brackets than it needs, how tightly it binds, and its value.
struct Written<T>(String, u8, T);

impl<T> Written<T> {
    fn binding(&self, least: u8) -> String {
        if self.1 >= least { self.0.clone() } else { format!("({})", self.0) }
    }

    fn joined<U>(&self, sign: &str, strength: u8, right: &Self, value: U) -> Written<U> {
        let text = format!("{} {sign} {}", self.binding(strength), right.binding(strength + 1));
        Written(text, strength, value)
    }
}

/// The variable `x` is 3.
fn number(depth: u32, rng: &mut Pcg32) -> Written<f64> {
    let leaves = [("0", 0.0), ("2", 2.0), (".5", 0.5), ("1e+308", 1e308), ("x", 3.0)];
    if depth == 0 {
        let &(text, value) = leaves.choose(rng).unwrap();
        return Written(text.into(), 7, value);
    }
    let [a, b] = [0; 2].map(|_| number(rng.random_range(0..depth), rng));
    match rng.random_range(0..6) {
        0 => a.joined("+", 4, &b, a.2 + b.2),
        1 => a.joined("-", 4, &b, a.2 - b.2),
        2 => a.joined("*", 5, &b, a.2 * b.2),
        3 => a.joined("/", 5, &b, a.2 / b.2),
        // The sign of a zero is not promised, and dividing by one would show it.
        4 if a.2 != 0.0 => Written(format!("-{}", a.binding(6)), 6, -a.2),
        _ => Written(format!("twice({})", a.0), 7, 2.0 * a.2),
    }
}

fn condition(depth: u32, rng: &mut Pcg32) -> Written<bool> {
    if depth == 0 {
        let [a, b] = [0; 2].map(|_| number(rng.random_range(0..4), rng));
        let (x, y) = (a.2, b.2);
        let signs = [
            ("<", x < y),
            ("<=", x <= y),
            (">", x > y),
            (">=", x >= y),
            ("==", x == y),
            ("!=", x != y),
        ];
        let &(sign, truth) = signs.choose(rng).unwrap();
        return a.joined(sign, 3, &b, truth);
    }
    let [a, b] = [0; 2].map(|_| condition(rng.random_range(0..depth), rng));
    match rng.random_range(0..3) {
        0 => a.joined("or", 1, &b, a.2 || b.2),
        1 => a.joined("and", 2, &b, a.2 && b.2),
        _ => Written(format!("not {}", a.binding(3)), 3, !a.2),
    }
}

fn ending_on(when: &str) -> String {
    format!(
        "character = 'n'\nvariables.x = 3\nnet.n.state.s.on = {{ when = '{when}', to = 'done' }}"
    )
}

#[test]
fn a_random_condition_means_what_it_would_in_rust() {
    fuzz(2000, |rng| {
        let Written(when, _, truth) = condition(3, rng);
        let mut play = Play::of(&ending_on(&when));
        play.run(1);
        assert_eq!(play.runner.is_running(), !truth, "{when}");
    });
}

#[test]
fn a_mangled_condition_or_call_is_refused_or_runs() {
    const WORDS: &str = "after(x) or got(knock) and in_state(net = n, state = s) or fact(p) \
        or not good(room = elapsed - payload(knock) * received(knock)) and running(n) or failed";
    const SIGNATURE: &str = "eat(what: word, pace: slow|fast = slow, grams: number = -2)";
    let (mut loaded, mut spelled) = (0, 0);
    fuzz(2000, |rng| {
        let when = if rng.random() { condition(2, rng).0 } else { WORDS.into() };
        loaded +=
            u32::from(loads(&format!("version = 1\n{}", ending_on(&mangled(&when, rng))), rng));

        let mut texts = [SIGNATURE, "eat(apple, grams = 3, pace = fast)"].map(String::from);
        let at = rng.random_range(0..2);
        texts[at] = mangled(&texts[at], rng);
        let file = format!("version = 1\ndeclare.actions = '{}'\n{}", texts[0], ending_on("done"));
        if let Ok(rules) = Rules::parse(&file, &vocabulary().with_declared_as(1))
            && let Ok(call) = spell_declared(&rules, TermKind::Action, &texts[1])
        {
            assert_eq!(spell_declared(&rules, TermKind::Action, &call).as_ref(), Ok(&call));
            spelled += 1;
        }
    });
    assert!(loaded > 200 && spelled > 200, "{loaded} {spelled}");
}
