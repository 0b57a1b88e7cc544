//! Public data with known answers, read from the folder that `SUNWARD_DATA` names.

mod graphs;
mod grids;
mod puzzles;
mod tours;

use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};

/// A test that gets the data folder, and is ignored without one.
fn trial(name: impl Into<String>, check: impl FnOnce(&Path) + Send + 'static) -> Trial {
    let data = std::env::var_os("SUNWARD_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let skipped = data.is_none();
    Trial::test(name, move || {
        check(&data.ok_or("SUNWARD_DATA is not set")?);
        Ok(())
    })
    .with_ignored_flag(skipped)
}

/// The rows of a tab-separated file, without its header.
fn rows(path: &Path) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<_> =
        text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

fn main() {
    libtest_mimic::run(
        &Arguments::from_args(),
        [graphs::trials(), grids::trials(), puzzles::trials(), tours::trials()]
            .into_iter()
            .flatten()
            .collect(),
    )
    .exit();
}
