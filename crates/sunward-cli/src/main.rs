//! The `sunward` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(sunward_cli::run(std::env::args_os()))
}
