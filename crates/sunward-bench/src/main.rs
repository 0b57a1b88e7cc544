//! Sunward beside its peers. Each row is measured in one run, and printed with its ratio and target.
//!
//! `cargo run --release -p sunward-bench -- [SUITE...]`, with `SUNWARD_DATA` naming the public data.

#[cfg(feature = "cch")]
mod cch;
mod conditions;
mod game;
mod general;
mod generate;
mod graphs;
mod grid_inputs;
mod grids;
mod measure;
mod packed;
mod prepared;
mod prepared_answers;
mod puzzles;
mod shapes;
mod terrain;
mod tours;
mod weights;

use std::path::{Path, PathBuf};

type Suite = fn(&Path) -> anyhow::Result<()>;

/// Each suite's name, and whether it needs the public data.
const SUITES: &[(&str, bool, Suite)] = &[
    ("graphs", true, graphs::run),
    ("prepared", true, prepared::run),
    ("prepared-answers", true, prepared_answers::run),
    ("prepared-maps", true, prepared::other_maps),
    ("conditions", true, conditions::run),
    ("weights", true, weights::run),
    ("growth", false, prepared::growth),
    ("shapes", false, shapes::run),
    ("general", false, general::run),
    ("puzzles", true, puzzles::run),
    ("hard-puzzles", true, puzzles::hard),
    ("grids", true, grids::run),
    ("terrain", true, terrain::run),
    ("prepared-terrain", true, terrain::prepared),
    ("game", true, game::run),
    ("large-grid", true, grids::large),
    ("tours", true, tours::run),
    ("tour-methods", true, tours::methods),
    ("large-tours", true, tours::large),
];

fn main() -> anyhow::Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let data = std::env::var_os("SUNWARD_DATA").map(PathBuf::from);
    match (&wanted.iter().map(String::as_str).collect::<Vec<_>>()[..], &data) {
        ([graphs::MEMORY_PROBE], Some(data)) => return graphs::memory_probe(data),
        ([graphs::READ_PROBE, file], _) => return graphs::read_probe(Path::new(file)),
        ([prepared::FIRST_PROBE, file], _) => return prepared::first_probe(Path::new(file)),
        ([prepared::COMMAND, ..], _) => {
            std::process::exit(sunward_cli::run(std::env::args_os().skip(1)).into())
        }
        ([prepared::GROWTH_PROBE, side], _) => return prepared::growth_probe(side),
        ([puzzles::MEMORY_PROBE], Some(data)) => return puzzles::memory_probe(data),
        ([general::MEMORY_PROBE, row, side], _) => return general::memory_probe(row, side),
        ([grids::MEMORY_PROBE], Some(data)) => return grids::memory_probe(data),
        ([terrain::FIRST_PROBE, name], Some(data)) => return terrain::first_probe(data, name),
        ([tours::MEMORY_PROBE, file, seed], Some(data)) => return tours::memory_probe(data, file, seed),
        _ => {}
    }
    let names: Vec<&str> = SUITES.iter().map(|suite| suite.0).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        anyhow::bail!("there is no suite {unknown:?}; choose from {}", names.join(", "));
    }
    for &(name, needs_data, run) in SUITES {
        if !wanted.is_empty() && !wanted.iter().any(|choice| choice == name) {
            continue;
        }
        println!("\n## {name}\n");
        if needs_data && data.is_none() {
            println!("skipped: SUNWARD_DATA is not set");
        } else {
            run(data.as_deref().unwrap_or(Path::new("")))?;
        }
    }
    Ok(())
}
