//! The names of a table's rows, each of which may come once.

use sunward::graph::Names;

use crate::Error;
use crate::error::quoted;
use crate::lines::Lines;

#[derive(Default)]
pub(super) struct Roll {
    names: Names,
    lines: Vec<u64>,
}

impl Roll {
    /// Adds the name on the current line.
    pub fn add(&mut self, name: &str, lines: &Lines<'_>) -> Result<(), Error> {
        if name.is_empty() {
            return Err(lines.error("this stop has no name; give it one"));
        }
        let stop = self.names.insert(name).map_err(|error| lines.error(error))?;
        if let Some(earlier) = self.lines.get(stop.index()) {
            return Err(
                lines.error(format_args!("{} is on line {earlier} too; rename or remove one", quoted(name)))
            );
        }
        self.lines.push(lines.number());
        Ok(())
    }

    pub fn into_names(self) -> Option<Names> {
        Some(self.names).filter(|names| !names.is_empty())
    }
}

/// The names, or else numbers from 1.
pub(super) fn or_numbered(names: Option<Names>, count: usize, lines: &Lines<'_>) -> Result<Names, Error> {
    names.map_or_else(|| Names::numbered(1, count), Ok).map_err(|error| lines.file_error(error))
}
