//! `sunward completions`.

use std::io::{self, Write};

use clap_complete::Shell;

use crate::report::Exit;

const EXAMPLES: &str = "Examples:
  sunward completions bash > ~/.local/share/bash-completion/completions/sunward
  sunward completions zsh > ~/.zfunc/_sunward
  sunward completions fish > ~/.config/fish/completions/sunward.fish";

/// Print a script that completes this command in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Which shell
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> anyhow::Result<Exit> {
    // The generator panics if a write fails, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "sunward", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}
