//! What the kept replay was recorded from.

use zaroff::*;

const RULES: &str = r#"
version = 1
character = ["greet"]

[net.greet.state.wait]
on = [{ when = "after(1)", to = "rest" }]

[net.greet.state.rest]
do = "rest"
"#;

/// Two frames of a yard 10 m square, with a gate across x = 0 from z = -2 to 2.
pub fn with_every_kind_of_line() -> Result<Vec<u8>> {
    let faces = [[0, 1, 2], [0, 2, 3]];
    let ground = [[-5.0, 0.0, -5.0], [-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [5.0, 0.0, -5.0]];
    let leaf = [[0.0, 0.0, -2.0], [0.0, 0.0, 2.0], [0.0, 2.5, 2.0], [0.0, 2.5, -2.0]];
    let level = Level::builder(Frame::default())
        .with_mesh(LevelMesh::new("ground", &ground, &faces))
        .with_mesh(LevelMesh::new("gate", &leaf, &faces).into_door(None))
        .build()?;
    let mut scene = Scene::new(&level)?;
    let mut recorder = Recorder::new(&level, &scene, &ReplayOptions::new("yard"))?;
    let cast = |z| {
        let ann = Actor::new("ann", [-2.0, 0.0, z]).with_view([1.0, 0.0, 0.0], 120.0, 30.0);
        let bob = Actor::new("bob", Pose::at([2.0, 0.0, 0.0]).with_posture(Posture::Crouch));
        let truck = Actor::new("truck", [3.0, 0.0, -4.0]).with_figure(Figure::Vehicle);
        [ann.with_team("blue"), bob.with_team("red").hidden_from(0), truck.with_team("red")]
    };
    let home = DebugShape::new(Meaning::Goal, Form::Discs { radius: 1.5 }, [[-3.0, 0.0, 3.0]]);
    let path = DebugShape::new(Meaning::Path, Form::Line, [[-2.0, 0.0, 0.0], [-2.0, 0.0, 1.0]]);
    let corners = [[1.0, 0.0, -1.0], [1.0, 0.0, 1.0], [3.0, 0.0, 0.0]];
    let area = DebugShape::new(Meaning::Likelihood, Form::Area, corners);
    let heard = DebugShape::new(Meaning::Heard, Form::Points, [[2.0, 0.0, 0.0]]);

    let mut fog = Fog::new(&scene)?;
    fog.add(Unit::new(0, [-2.0, 0.0, 0.0]))?;
    fog.step(&scene, 1.0, &Serial, &mut Vec::new())?;
    recorder.frame(1.0, &scene, cast(0.0))?;
    recorder.fog(&mut fog, (&level, &scene), (0, "blue"), &Serial)?;
    recorder.shapes(None, &[home.with_label("home")])?;
    recorder.shapes(Some("ann"), &[path, area.clone().with_strength(0.25)])?;

    let gate = scene.doors().next().unwrap().id;
    scene.set_door(gate, 1.0)?;
    fog.step(&scene, 1.0, &Serial, &mut Vec::new())?;
    recorder.frame(2.0, &scene, cast(1.0))?;
    recorder.fog(&mut fog, (&level, &scene), (0, "blue"), &Serial)?;
    recorder.shapes(Some("ann"), &[heard, area])?;
    recorder.event("opened", Some("ann"), "ann opens the gate.")?;

    let rules = GameRules::parse(RULES)?;
    recorder.nets(&rules.nets().diagram())?;
    let mut world =
        Scenario::default().with_rules(rules).with_hiders(0).world(&level, 1, &Serial)?;
    super::play(&mut world, 40)?;
    let why = world.characters().next().unwrap().why();
    let thoughts = Thoughts::default().with_nets(&why.nets).with_belief("The gate is open.");
    recorder.thoughts("ann", &thoughts.with_awareness("bob", 0.5, true))?;
    Ok(recorder.to_bytes())
}
