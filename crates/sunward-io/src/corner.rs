//! A symmetric matrix without names has the same numbers along its top and its side. Unless its corner is a number
//! too, they pass for names.

use sunward::message;

use crate::columns::NODE_NAMES;
use crate::dialect::HEADER;
use crate::lines::Lines;
use crate::number::{counts_up, is_numeric};
use crate::table::plain;

/// Whether the header, with its corner, and the first `rows`, with their names, are symmetric and all numbers.
pub(crate) fn names_may_be_costs(corner: &str, names: &[&str], rows: &[Vec<&str>]) -> bool {
    let is_mirrored = |(index, row): (usize, &Vec<&str>)| {
        row.first() == names.get(index)
            && (0..index).all(|above| row.get(above + 1) == rows[above].get(index + 1))
    };
    names.iter().all(|name| is_numeric(name) || name.eq_ignore_ascii_case("inf"))
        && !(0..2).any(|from| counts_up(names.iter().copied(), from))
        && !NODE_NAMES.contains(&plain(corner).as_str())
        && rows.iter().enumerate().all(is_mirrored)
}

/// Notes that the header on `line` was taken for names, unless the user has said that it is.
pub(crate) fn note_numeric_names(lines: &Lines<'_>, line: u64) {
    if lines.dialect.has_header.is_none() {
        let text = "the numbers in the first row and column are read as names; if they are costs, write 0 in the \
                    corner, and if not, confirm that with ";
        lines.note("numeric_names", line, message![text, HEADER.to("yes")]);
    }
}
