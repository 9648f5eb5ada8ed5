use std::io::Read;
use std::process::Stdio;

use crate::{Folder, Outcome};

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
const HEADER: &str = "from_x,from_y,from_z,to_x,to_y,to_z\n";
const CLEAR: &str = "0,1,0,1,1,1\n";
const BLOCKED: &str = "0,1,0,1,-1,1\n";

fn floor_with_pairs(rows: &str) -> Folder {
    Folder::with(&[("floor.obj", FLOOR), ("pairs.csv", &format!("{HEADER}{rows}"))])
}

#[test]
fn answers_keep_the_inputs_order_on_any_number_of_threads() {
    let is_clear = |row: usize| row % 7 < 3;
    let rows: String = (0..20_000).map(|row| if is_clear(row) { CLEAR } else { BLOCKED }).collect();
    let folder = floor_with_pairs(&rows);
    for threads in [1, 5] {
        let answers = folder.ask(&format!("los floor.obj --pairs pairs.csv --threads {threads}"));
        let found = answers.iter().map(|answer| answer["clear"] == true);
        assert!(found.eq((0..20_000).map(is_clear)), "{threads} threads");
    }
}

#[test]
fn a_row_that_cannot_be_answered_is_named_after_the_answers_before_it() {
    let folder = floor_with_pairs(&[CLEAR, "\n", BLOCKED, "1e30,1,0,1,1,1\n", CLEAR].concat());
    let Outcome { status, out, err } = folder.run("los floor.obj --pairs pairs.csv --threads 3");
    let starts: Vec<_> = out.lines().map(|line| &line[..13]).collect();
    assert_eq!((status, starts), (1, vec!["line 2: clear", "line 4: block"]));
    assert!(err.contains("pairs.csv, line 5"), "{err}");
}

#[test]
fn the_status_tells_an_answer_from_bad_input_and_from_a_wrong_line() {
    let folder = floor_with_pairs("");
    for (line, expected, named) in [
        ("los floor.obj --from -2,-1,0 --to -.5,1,0", 0, ""),
        ("los floor.obj --pairs pairs.csv", 0, "no rows"),
        ("los floor.obj --pairs absent.csv", 1, "absent.csv"),
        ("los floor.obj --from geo:49,11,2 --to 0,1,0", 1, "on the earth"),
        ("los floor.obj --from 0,1,0", 2, "--to"),
        ("los floor.obj --from nan,1,0 --to 0,1,0", 2, "--from"),
        ("los floor.obj --pairs pairs.csv --scale -2", 2, "--scale"),
        ("generate town --out town.obj", 2, ".glb"),
        ("generate house -o absent/house.glb", 1, "house.glb"),
    ] {
        let Outcome { status, err, .. } = folder.run(line);
        assert!(status == expected && err.contains(named), "{line}: {status}, {err}");
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = floor_with_pairs(&BLOCKED.repeat(20_000));
    let mut command = folder.command("los floor.obj --up y --pairs pairs.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn files_are_written_though_the_pipe_is_closed() {
    let folder = floor_with_pairs(CLEAR);
    for (line, file) in [
        ("los floor.obj --pairs pairs.csv --png-size 320 --png", "lines.png"),
        ("run floor.obj --seconds 1 --save", "game.save"),
        ("run floor.obj --seconds 1 --json --trace", "trace.csv"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = folder.command(&format!("{line} {file} --up y")).stdout(writer).status();
        assert!(status.unwrap().success() && folder.0.path().join(file).exists(), "{line}");
    }
}

#[test]
fn a_file_to_write_is_checked_before_the_work_and_is_never_one_that_is_read() {
    let folder = floor_with_pairs(CLEAR);
    for (line, expected, named) in [
        ("crowd floor.obj --pairs pairs.csv --trace ./pairs.csv", 2, "--trace would write over"),
        ("inspect floor.obj --png floor.obj", 2, "--png would write over"),
        ("bake floor.obj -o floor.obj", 2, "--output would write over"),
        ("run floor.obj --trace twice --save twice", 2, "would write over twice"),
        ("los floor.obj --pairs pairs.csv --png absent/a.png", 1, "a.png"),
        ("map floor.obj --from 0,0,0 --save absent/a.map", 1, "a.map"),
    ] {
        let Outcome { status, out, err } = folder.run(line);
        assert!(status == expected && out.is_empty() && err.contains(named), "{line}: {err}");
    }
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 2);
    assert_eq!(std::fs::read_to_string(folder.0.path().join("floor.obj")).unwrap(), FLOOR);
}

#[test]
fn a_generated_house_is_saved_with_doors_that_open() {
    let folder = Folder::with(&[]);
    folder.ask("generate house --seed 2 --output house.glb --png house.png --png-size 320");
    assert!(std::fs::read(folder.0.path().join("house.png")).unwrap().starts_with(b"\x89PNG"));
    let up_the_path = "los house.glb --from 14,1.6,0 --to 0,1.6,0";
    assert_eq!(folder.ask(up_the_path)[0]["clear"], false);
    assert_eq!(folder.ask(&format!("{up_the_path} --open front_door"))[0]["clear"], true);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_flags_and_choices() {
    let script = Folder::with(&[]).run("completions bash").out;
    let folder = Folder::with(&[("zaroff.bash", &script)]);
    for (typed, offered) in [("sw", "sweep"), ("los --pa", "--pairs"), ("los --view ob", "oblique")]
    {
        let ask = format!(
            "source zaroff.bash; COMP_WORDS=(zaroff {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _zaroff zaroff \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        let mut bash = std::process::Command::new("bash");
        let output = bash.current_dir(folder.0.path()).args(["-c", &ask]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), offered, "{typed}");
    }
}

#[test]
fn the_files_that_a_scenario_names_are_not_written_over() {
    let named = [("floor.obj", FLOOR), ("stuff.toml", "# No rules yet.")];
    let game = ("game.toml", "level = 'floor.obj'\nmaterials = 'stuff.toml'");
    let folder = Folder::with(&[named[0], named[1], game]);
    for command in ["run game.toml --trace", "sweep game.toml --output"] {
        for (name, text) in named {
            let Outcome { status, err, .. } = folder.run(&format!("{command} {name}"));
            assert!(status == 2 && err.contains(&format!("would write over {name}")), "{err}");
            assert_eq!(std::fs::read_to_string(folder.0.path().join(name)).unwrap(), text);
        }
    }
}
