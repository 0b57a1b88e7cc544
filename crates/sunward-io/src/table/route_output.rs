//! The CSV that `sunward route` writes: a row for each node of each path, or for each path.

use super::Table;

const FIRST_COLUMNS: [&str; 5] = ["from", "to", "status", "path", "cost"];

pub(super) fn is_header(header: &super::Row) -> bool {
    header.iter().take(FIRST_COLUMNS.len()).map(str::to_lowercase).eq(FIRST_COLUMNS)
}

impl Table<'_> {
    /// The current row's field in one of that output's columns, or nothing in any other table.
    fn route_field(&self, column: &str) -> &str {
        self.route_column(column).map_or("", |column| self.row.get(column))
    }

    pub fn route_column(&self, name: &str) -> Option<usize> {
        let header = self.header.as_ref().filter(|_| self.is_route_output)?;
        header.iter().position(|column| column.eq_ignore_ascii_case(name))
    }

    /// Whether the row goes on with the path of the row above.
    pub fn continues_path(&self) -> bool {
        !matches!(self.route_field("step"), "" | "0")
    }

    /// Whether the row belongs to an answer's second path, or a later one.
    pub fn is_later_path(&self) -> bool {
        !matches!(self.route_field("path"), "" | "1")
    }

    /// Whether the row holds a path, and not only the status that ended the answer.
    pub fn has_path(&self) -> bool {
        !self.route_field("path").is_empty()
    }

    pub fn is_unreachable(&self) -> bool {
        self.route_field("status") == "unreachable"
    }
}
