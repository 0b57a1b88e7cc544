//! `sunward profile`: a built-in profile, to copy and edit.

use std::io::{self, Write};

use anyhow::Context;
use sunward_io::Profile;

use crate::report::Exit;

const EXAMPLES: &str = "Examples:
  sunward profile car > van.toml
  sunward route examples/village.osm --profile van.toml --from 47.0002,8.001 --to 47.0058,8.0085";

/// Print how OpenStreetMap's tags are read for a car, a bike or a walker, as TOML to edit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// car, bike or foot
    name: String,
}

pub fn run(Args { name }: &Args) -> anyhow::Result<Exit> {
    let text = Profile::text(name)
        .with_context(|| format!("there is no profile {name:?}; give car, bike or foot"))?;
    io::stdout().write_all(text.as_bytes())?;
    Ok(Exit::Answered)
}
