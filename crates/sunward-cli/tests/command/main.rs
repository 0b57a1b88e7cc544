//! The command, run as a user runs it.

mod conditions;
mod formats;
mod grid;
mod help;
mod interrupt;
mod kth;
mod manual;
mod networks;
mod pictures;
mod puzzle;
mod reach;
mod roads;
mod route;
mod tables;
mod tour;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The command, in the repository's root, with these space-separated arguments.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sunward"));
    command.current_dir(root()).args(arguments.split_whitespace());
    command
}

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

fn run_command(command: Command, input: &str) -> Ran {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

fn run(arguments: &str, input: &str) -> Ran {
    run_command(command(arguments), input)
}

impl Ran {
    fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn json(&self) -> Value {
        assert_eq!(self.out.lines().count(), 1, "{self:?}");
        self.json_lines().remove(0)
    }

    fn assert_refused(&self, cause: &str) {
        assert!(self.code == 2 && self.out.is_empty() && self.err.contains(cause), "{self:?}");
    }
}
