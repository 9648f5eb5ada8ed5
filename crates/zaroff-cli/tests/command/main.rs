//! The command as a user runs it.

mod conventions;
mod cover;
mod crowd;
#[path = "../../../zaroff/tests/api/stored/damage.rs"]
mod damage;
mod fog;
mod fuzz;
mod levels;
mod map;
mod net;
mod path;
mod pictures;
mod pins;
mod predict;
mod run;
mod saves;
mod scenario;
mod senses;
mod stored;
mod sweep;
mod viewer;

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run the command in.
struct Folder(TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zaroff"));
        command.current_dir(self.0.path()).args(line.split(' '));
        command
    }

    /// On Linux, a command that hangs or takes gigabytes is killed. The limit is on the processor's
    /// time, so a busy machine does not meet it.
    fn limited(&self, line: &str) -> Command {
        let line = format!("{line} --threads 1");
        if !cfg!(target_os = "linux") {
            return self.command(&line);
        }
        let script = r#"ulimit -c 0 && ulimit -t 30 && ulimit -v 3000000 && exec "$0" "$@""#;
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_zaroff")]).args(line.split(' '));
        shell.current_dir(self.0.path());
        shell
    }

    fn run(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Outcome { status: output.status.code().unwrap(), out, err }
    }

    /// The JSON answers of a command that must succeed.
    fn ask(&self, line: &str) -> Vec<Value> {
        let Outcome { status, out, err } = self.run(&format!("{line} --json"));
        assert_eq!(status, 0, "{line}: {err}");
        out.lines().map(|answer| serde_json::from_str(answer).unwrap()).collect()
    }
}
