use super::*;

const FILE: &str = r#"
version = 1
include = ["gaze"]
character = ["guard"]
world = ["clock"]
variables = { patience = 4 }
semaphores = { legs = 1, lift = { permits = 2, shared = true } }

[net.guard]
start = "watch"
on = [{ when = "got(bell)", to = "muster", do = ["kill(errand)"] }]
state.muster = { join = ["errand"] }
state.watch = { plan = "secure(2)", hold = ["legs"], enter = ["spawn(errand)"], exit = ["send(left)"] }

[net.clock.state.tick]
net = "errand"
on = [{ when = "done", to = "tick" }]

[net.errand.state.go]
do = "visit(1)"

[task.secure]
params = "floors"
goal = "fact(safe)"
repeat = true
ask = true
method = [{ name = "round", each = "room in rooms", when = "good(room)", while = "fact(calm)", steps = ["lock"] }]

[action.lock]
needs = "fact(key)"
do = "make(safe)"
effects = [{ when = "fact(calm)", add = ["fact(safe)"], delete = ["fact(key)"] }]
"#;

#[test]
fn the_builders_say_all_that_a_file_can() {
    let watch = State::new("watch").with_plan("secure(2)").with_hold("legs");
    let guard = Net::new("guard")
        .with_start("watch")
        .with_transition(Transition::new("got(bell)", "muster").with_effect("kill(errand)"))
        .with_state(State::new("muster").with_join(&["errand"]))
        .with_state(watch.with_enter("spawn(errand)").with_exit("send(left)"));
    let tick =
        State::new("tick").with_net("errand").with_transition(Transition::new("done", "tick"));
    let round = Method::new("round", &["lock"]).with_each("room in rooms");
    let secure = Task::new("secure")
        .with_parameters("floors")
        .with_goal("fact(safe)")
        .with_repeat(true)
        .with_ask(true)
        .with_method(round.with_when("good(room)").with_while("fact(calm)"));
    let lock = Task::action("lock", "make(safe)")
        .with_needs("fact(key)")
        .with_effect(Effect::new(&["fact(safe)"], &["fact(key)"]).with_when("fact(calm)"));
    let built = Design::new()
        .with_include("gaze")
        .with_variable("patience", 4.0)
        .with_semaphore("legs", 1)
        .with_shared_semaphore("lift", 2)
        .with_character_net(guard)
        .with_world_net(Net::new("clock").with_state(tick))
        .with_net(Net::new("errand").with_state(State::new("go").with_action("visit(1)")))
        .with_task(secure)
        .with_task(lock);
    assert_eq!(built, Design::read(FILE, false, &mut Default::default()));
}
