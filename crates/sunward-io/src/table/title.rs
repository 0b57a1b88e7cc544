//! Telling a title from data that stands above the header.

use sunward::graph::Names;
use sunward::message;

use super::{Row, Table};
use crate::dialect::HEADER;
use crate::error::quoted;
use crate::number::is_numeric;
use crate::{Error, spellings};

/// Whether a line reads as a row of nodes, perhaps with a slip in one, and not as prose that mentions one.
pub(crate) fn names_a_node(line: &str, names: &Names) -> bool {
    let is_node = |name: &str| spellings::find(names, name).is_some();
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
        let doubt = format!(
            "{} names a node, but line {} below it reads as a header; ",
            quoted(line),
            self.header_line
        );
        let remedy = "move the header to the top, or begin a title with #, or if there is no header use ";
        Err(self.lines.error_at(*number, message![doubt, remedy, HEADER.to("no")]))
    }
}
