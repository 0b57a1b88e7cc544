//! Telling a comment from a row whose first name begins with `#` or `%`.

use sunward::graph::Names;

use super::{Row, Separator, Table};
use crate::error::quoted;
use crate::{Error, spellings};

/// The text of a comment line.
pub(crate) fn comment(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix(['#', '%'])
}

/// Whether a line that has a comment mark begins with the name of a node. The mark alone does not count.
pub(super) fn begins_with_node(line: &str, separator: Option<Separator>, names: &Names) -> bool {
    Separator::candidates(separator).into_iter().any(|separator| {
        let row = Row::of(line, separator);
        !matches!(row.get(0), "#" | "%") && spellings::find(names, row.get(0)).is_some()
    })
}

/// A line that was passed over as a comment, but has the fields of a row.
pub(crate) struct MarkedRow {
    pub line: u64,
    pub row: Row,
    /// The error to give unless it turns out to be a row.
    pub refusal: Option<Error>,
}

impl Table<'_> {
    /// Whether the current line, which has a comment mark, is a row all the same.
    pub(super) fn is_marked_row(&mut self) -> Result<bool, Error> {
        if self.is_route_output {
            return Ok(true);
        }
        let line = String::from_utf8_lossy(self.lines.line());
        if let Some(names) = self.names
            && begins_with_node(&line, self.lines.dialect.separator, names)
        {
            if comment(&line).is_some_and(|rest| begins_with_node(rest, None, names)) {
                self.note_marked_row(self.lines.number());
            }
            return Ok(true);
        }
        let row = Row::of(&line, self.separator);
        // In a spreadsheet's export, `#12,depot,3` may well be data.
        let is_doubtful = self.separator != Separator::Spaces
            && comment(&line).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
            && row.len() == self.width();
        let refusal = is_doubtful.then(|| {
            let remedy = "put a name in double quotes, or a space after the comment mark";
            self.lines.error(format_args!("{} may be a comment or a row; {remedy}", quoted(&*line)))
        });
        match (&mut self.marked_rows, refusal) {
            (Some(kept), refusal) if row.len() > 1 && row.get(0).len() > 1 => {
                kept.push(MarkedRow { line: self.lines.number(), row, refusal });
            }
            (_, Some(refusal)) => return Err(refusal),
            (_, None) => {}
        }
        Ok(false)
    }

    pub fn note_marked_row(&self, line: u64) {
        let text = "this line is read as a row, since it begins with a node's name; put that name in double quotes \
                    to confirm it, or a space after the mark for a comment";
        self.lines.note("marked_row", line, text);
    }
}
