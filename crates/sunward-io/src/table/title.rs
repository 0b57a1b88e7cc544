//! Telling a title from data that stands above the header.

use sunward::graph::Names;

use super::{Row, Table};
use crate::Error;
use crate::error::quoted;
use crate::number::is_numeric;

/// Whether a line reads as a row of nodes, perhaps with a slip in one, and not as prose that mentions one.
pub(crate) fn names_a_node(line: &str, names: &Names) -> bool {
    let is_node = |name: &str| names.find(name).is_some();
    let row = Row::reading_of(line, is_node);
    let is_prose = row.len() > 2 && !line.contains([',', ';', '|', '\t']) && !row.iter().take(2).all(is_node);
    // The year in `Stops 2024` may happen to be a node's number.
    let counts = |name: &str| is_node(name) && (!is_numeric(name) || is_numeric(row.get(0)));
    !is_prose && row.iter().any(counts)
}

impl Table<'_> {
    /// Refuses a title that `is_data` takes for a row, which would otherwise be lost.
    pub fn check_title(&self, is_data: impl Fn(&str) -> bool) -> Result<(), Error> {
        let Some((number, line)) = self.title.iter().find(|(_, line)| is_data(line)) else { return Ok(()) };
        Err(self.lines.error_at(
            *number,
            format_args!(
                "{} names a node, but line {} below it reads as a header; move the header to the top or remove \
                 it, or begin a title with #",
                quoted(line),
                self.header_line
            ),
        ))
    }
}
