use crate::Folder;

/// A yard of 12 m with a wall across its middle.
pub const YARD: &str = "v -6 0 -6\nv -6 0 6\nv 6 0 6\nv 6 0 -6\nf 1 2 3 4\n\
    o wall\nv 0 0 -3\nv 0 0 3\nv 0 2.5 3\nv 0 2.5 -3\nf 5 6 7 8\n";

#[test]
fn los_names_what_blocks_and_where() {
    let folder = Folder::with(&[("yard.obj", YARD)]);
    let blocked = folder.ask("los yard.obj --up y --from -1,1,0 --to 3,1,0");
    assert_eq!(blocked[0]["hit"], serde_json::json!([0.0, 1.0, 0.0]));
    assert_eq!(blocked[0]["object"], "wall");
    assert_eq!(folder.ask("los yard.obj --up y --from -1,3,0 --to 3,3,0")[0]["clear"], true);
}

#[test]
fn a_game_is_the_same_on_any_threads_and_traces_everyone_at_every_tick() {
    let folder = Folder::with(&[("yard.obj", YARD)]);
    let line =
        "run yard.obj --up y --seconds 10 --rules stealth --seekers 1 --hiders 2 --trace trace.csv";
    let events = folder.ask(&format!("{line} --threads 1"));
    assert_eq!(events, folder.ask(&format!("{line} --threads 3")));
    let end = events.last().unwrap();
    assert_eq!((&end["event"], &end["time"]), (&"end".into(), &10.0.into()));
    assert!(events.iter().any(|event| event["event"] == "spotted"));
    let trace = std::fs::read_to_string(folder.0.path().join("trace.csv")).unwrap();
    assert_eq!(trace.lines().count(), 1 + 3 * 201);
    assert_ne!(folder.ask(&format!("{line} --seed 2")).last().unwrap()["hash"], end["hash"]);
}

#[test]
fn a_level_with_nowhere_to_stand_is_named_with_the_remedy() {
    let outcome = Folder::with(&[("yard.obj", YARD)]).run("run yard.obj --up y --scale 0.01");
    assert_eq!(outcome.status, 1);
    let says = |text| outcome.err.contains(text);
    assert!(says("yard.obj") && says("nowhere") && says("scale"), "{}", outcome.err);
}

#[test]
#[cfg(target_os = "linux")]
fn only_on_a_terminal_does_a_run_end_by_saying_how_to_watch_it() {
    let (folder, line) = (Folder::with(&[("yard.obj", YARD)]), "run yard.obj --up y --seconds 1");
    assert!(!folder.run(line).out.contains("To watch"));
    // `script` gives the command a terminal.
    let output = std::process::Command::new("script")
        .args(["--quiet", "--command", &format!("\"$ZAROFF\" {line}"), "/dev/null"])
        .env("ZAROFF", env!("CARGO_BIN_EXE_zaroff"))
        .current_dir(folder.0.path())
        .output();
    let shown = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(shown.trim_end().lines().last().unwrap().contains("--html"), "{shown}");
}

#[test]
fn a_flag_of_another_game_is_refused() {
    for (line, expected) in [
        ("run --game scout --hiders 2", "--hiders is only for --game hide-and-seek"),
        ("run --scouts 3", "--scouts is only for --game scout"),
        ("run --game squad --vehicles 4", "--vehicles is only for --game pilot"),
        ("run --game pilot --soldiers 2", "--soldiers is only for --game squad"),
        ("play --scouts 3 --no-open", "--scouts is only for --game scout"),
    ] {
        let outcome = Folder::with(&[]).run(line);
        assert!(outcome.status == 2 && outcome.err.contains(expected), "{line}: {}", outcome.err);
    }
}
