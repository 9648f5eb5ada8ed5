use zaroff::*;

use super::damage::seeds;
use super::garbling::garbled;
use super::{play, seeded};

const GAME: &str = r#"level = "builtin:house"
home = [0, 0, 0]
tick = 0.1
hiders = 3

[[character]]
name = "ann"
role = "seeker"
at = [0, 0, 0]
knows = "nothing"

[[character]]
name = "Ada"
role = "hider"
at = [4, 0, 3]
facing = [-1, 0, 0]
stay = true
"#;

/// On a bare floor 20 m across, whichever level it names.
fn world(text: &str) -> Result<World> {
    let floor = Collider::cuboid([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]);
    let level = Level::builder(Frame::default()).with_collider(&floor).build()?;
    ScenarioFile::parse(text, "game.toml")?.scenario.world(&level, 1, &Serial)
}

#[test]
fn those_listed_are_as_written_and_those_counted_gather_at_home() {
    let world = world(GAME).unwrap();
    let all: Vec<_> = world.characters().collect();
    let names: Vec<_> = all.iter().map(|character| character.name()).collect();
    assert_eq!(names, ["ann", "Ada", "Finn", "Juno"]);
    assert_eq!((all[0].knows(), all[1].knows()), (Knowledge::Nothing, Knowledge::Level));
    assert_eq!((all[1].feet(), all[1].facing()), ([4.0, 0.0, 3.0], [-1.0, 0.0, 0.0]));
    for [x, _, z] in all[2..].iter().map(|character| character.feet()) {
        assert!((0.8..2.0).contains(&(x * x + z * z).sqrt()), "{x}, {z}");
    }
}

#[test]
fn a_scenario_that_is_written_out_sets_up_the_same_world() -> Result<()> {
    let more =
        "posts = [[1, 0, 1e-7], [-2.5, 0, 3]]\ncover = 'own-view'\n[variables]\ncount_to = 0.3";
    let text = format!("region = 9\ncover = 'depth'\n{GAME}{more}").replace("\"ann\"", "'a\"\\é'");
    let keys = ScenarioFile::parse(&text, "game.toml")?.scenario.to_toml();
    assert_eq!(world(&format!("level = 'builtin:house'\n{keys}"))?.hash(), world(&text)?.hash());
    Ok(())
}

#[test]
fn an_error_names_the_file_the_line_and_the_way_out() {
    for (old, new, line, words) in [
        ("tick = 0.1", "tick = 0", 3, "tick is 0, but must be from 0.001"),
        ("tick = 0.1", "tikc = 0.1", 3, "did you mean `tick`?"),
        ("tick = 0.1", "version = 2\ncolour = 1", 3, "format version 2"),
        ("tick = 0.1", "rules = 'footrace'", 3, "did you mean `foot-race`?"),
        ("hiders = 3", "hiders = 3000", 4, "to 100"),
        ("builtin:house", "absent.obj", 1, "absent.obj"),
        ("home = [0, 0, 0]", "home = [0, 0]", 2, "three finite numbers"),
        ("home = [0, 0, 0]", "home = [0, nan, 0]", 2, "three finite numbers"),
        ("home = [0, 0, 0]", "home = [0, 5, 0]", 2, "nearest place for feet is [0.00, 0.00, 0.00]"),
        ("[4, 0, 3]", "[14, 0, 3]", 12, "the place of \"Ada\""),
        ("\"Ada\"", "\"ann\"", 12, "two characters are named"),
        ("\"Ada\"", "\"\"", 13, "a name must"),
        ("\"hider\"", "\"hidder\"", 14, "did you mean `hider`?"),
    ] {
        let error = world(&GAME.replace(old, new)).unwrap_err().to_string();
        let start = format!("game.toml, line {line}: ");
        assert!(error.starts_with(&start) && error.contains(words), "{new}: {error}");
    }
}

#[test]
fn a_garbled_scenario_plays_or_is_refused_by_name() {
    for seed in seeds(300) {
        let text = garbled(GAME, &mut seeded(seed));
        match world(&text) {
            Ok(mut world) => drop(play(&mut world, 2).unwrap()),
            Err(error) => assert_eq!(error.file(), Some("game.toml".as_ref()), "{error}\n{text}"),
        }
    }
}

#[test]
fn a_scenario_that_lists_only_hiders_gets_a_seeker() {
    let world = world("level = 'builtin:house'\n[[character]]\nrole = 'hider'").unwrap();
    let roles: Vec<_> = world.characters().map(|character| character.role()).collect();
    assert_eq!(roles, [Role::Hider, Role::Seeker]);
}
