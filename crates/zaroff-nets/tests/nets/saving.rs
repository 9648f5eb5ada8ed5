use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::fuzz::{fuzz, random_rules, stir};
use super::*;

fn restored(play: &Play, rules: &Arc<Rules>, save: Value) -> Result<Play, String> {
    let saved = serde_json::from_value(save).map_err(|error| error.to_string())?;
    let runner = Runner::restore(rules, saved).map_err(|error| error.to_string())?;
    Ok(Play { runner, ..play.clone() })
}

#[test]
fn a_runner_restored_at_every_tick_does_what_one_left_alone_does() {
    fuzz(150, |rng| {
        let text = random_rules(rng);
        let rules = rules(&text);
        let (mut steady, mut resumed) = (Play::by(&rules), Play::by(&rules));
        for _ in 0..25 {
            stir(&mut resumed, &mut rng.clone());
            stir(&mut steady, rng);
            resumed = restored(&resumed, &rules, json!(resumed.runner.save())).unwrap();
            assert_eq!(resumed.runner.menu(), steady.runner.menu());
            assert_eq!(resumed.run(1), steady.run(1), "{text}");
            assert_eq!(resumed.runner.save(), steady.runner.save(), "{text}");
            assert_eq!(resumed.stage.faults, steady.stage.faults, "{text}");
        }
    });
}

#[test]
fn a_save_survives_new_states_and_names_one_that_has_gone() {
    let old = "character = 'n'\nnet.n.state.b = { do = 'work(b, 4)', on = { when = 'done', to = 'done' } }";
    let mut play = Play::of(old);
    play.run(2);
    let save = json!(play.runner.save());
    let new =
        old.replace("net.n.", "variables.x = 7\nnet.m.state.s = {}\nnet.n.state.a = {}\nnet.n.");
    let mut resumed = restored(&play, &rules(&new), save.clone()).unwrap();
    assert_eq!((resumed.run(1).as_str(), resumed.state("n")), ("", "b"));
    assert_eq!((resumed.run(1).as_str(), resumed.state("n")), ("", "-"));
    assert_eq!(resumed.runner.variable("x"), Some(7.0));
    let gone = restored(&play, &rules(&old.replace("state.b", "state.c")), save);
    assert_eq!(gone.err().unwrap(), "unknown state `b` in these rules");
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(n, v)| pointers(v, format!("{at}/{n}"), all))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(k, v)| pointers(v, format!("{at}/{k}"), all))
        }
        _ => {}
    }
    all.push(at);
}

#[test]
fn a_damaged_save_is_refused_or_runs_and_halts() {
    let scraps = json!([
        null,
        true,
        false,
        [],
        0,
        3,
        u64::MAX,
        "n0",
        "n1",
        "n2",
        "s1",
        "busy",
        "ready",
        "arriving",
        "done",
        "get",
        "root",
        "method_2"
    ]);
    let (mut refused, mut ran) = (0, 0);
    fuzz(150, |rng| {
        let [own, other] = [0; 2].map(|_| rules(&random_rules(rng)));
        let mut play = Play::by(&own);
        stir(&mut play, rng);
        play.run(rng.random_range(1..6));
        let (save, mut places) = (json!(play.runner.save()), Vec::new());
        pointers(&save, String::new(), &mut places);
        for _ in 0..80 {
            let mut damaged = save.clone();
            let scrap = scraps.as_array().unwrap().choose(rng).unwrap();
            *damaged.pointer_mut(places.choose(rng).unwrap()).unwrap() = scrap.clone();
            let rules = if rng.random_ratio(1, 4) { &other } else { &own };
            let Ok(mut play) = restored(&play, rules, damaged) else {
                refused += 1;
                continue;
            };
            _ = (play.runner.why(), play.runner.menu(), play.run(4));
            play.runner.halt(&mut play.stage);
            assert!(!play.runner.is_running());
            ran += 1;
        }
    });
    assert!(refused > 500 && ran > 500, "{refused} {ran}");
}

#[test]
fn a_variable_that_the_host_sets_is_acted_on_and_hashed() {
    let mut play = Play::of(
        "character = 'n'
        variables.alarm = 0
        net.n.state.calm.on = { when = 'alarm > 1', to = 'alert' }
        net.n.state.alert = {}",
    );
    play.run(2);
    let kept = play.runner.clone();
    assert!(play.runner.set_variable("alram", 2.0).is_err());
    assert!(play.runner.set_variable("alarm", f64::NAN).is_err());
    assert_eq!((play.state("n"), play.runner.hash()), ("calm", kept.hash()));
    play.runner.set_variable("alarm", 2.0).unwrap();
    assert_ne!(play.runner.hash(), kept.hash());
    play.run(1);
    assert_eq!(play.state("n"), "alert");
}
