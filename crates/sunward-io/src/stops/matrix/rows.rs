//! A matrix's rows, and what their fields may be.
//!
//! `Table` does not serve here: a name may begin with `#`, and a row may be longer than its sample.

use crate::Error;
use crate::lines::Lines;
use crate::number::is_numeric;
use crate::stops::cells::means_no_way;
use crate::stops::kind::SAMPLE_BYTES;
use crate::table::{DELIMITERS, Row, Separator, comment, join_quoted_lines, text};

/// How many rows show a matrix's layout, its title included.
const HEAD_ROWS: usize = 40;

pub(super) fn is_cost(field: &str) -> bool {
    is_numeric(field) || means_no_way(field)
}

pub(super) fn is_zero(field: &str) -> bool {
    field.replace(',', ".").parse() == Ok(0.0)
}

/// The number of stops, if that is all that a row holds: `12`, or `12 12` for the rows and the columns.
pub(super) fn stated_count(row: &Row) -> Option<usize> {
    let count = row.get(0).parse().ok()?;
    match row.len() {
        1 if count > 1 => Some(count),
        // `2 2` may be a row of its own.
        2 if count > 2 && row.get(1) == row.get(0) => Some(count),
        _ => None,
    }
}

/// What people write on the diagonal in place of a cost.
pub(super) fn is_mark(field: &str) -> bool {
    ["", "-", "--", "–", "—", "x", "*", "na", "n/a", "nan"]
        .iter()
        .any(|mark| field.eq_ignore_ascii_case(mark))
}

pub(super) fn is_cell(field: &str) -> bool {
    is_cost(field) || is_mark(field)
}

/// Whether the fields are mostly cells, after one that may be a name.
pub(super) fn is_data<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let others = fields.clone().skip(1).filter(|field| !is_cell(field)).count();
    fields.clone().any(is_cost) && 2 * others < fields.count()
}

/// `#1,0,5` is a row.
pub(super) fn is_remark(row: &Row) -> bool {
    comment(row.get(0)).is_some_and(|rest| rest.is_empty() || row.len() == 1 || !is_data(row.iter()))
}

/// Moves to the next row that is not blank. Returns whether there is one.
pub(super) fn advance(row: &mut Row, lines: &mut Lines<'_>, separator: Separator) -> Result<bool, Error> {
    while lines.advance()? {
        let line = text(lines)?;
        if !row.split(line, separator) && comment(line).is_none() {
            join_quoted_lines(row, lines, separator)?;
        }
        if row.len() > 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A file's first rows.
pub(in crate::stops) struct Head {
    pub(super) file: String,
    pub(super) separator: Separator,
    /// What the user says.
    pub(super) has_header: Option<bool>,
    /// Each with the line that it ends on.
    pub(super) rows: Vec<(u64, Row)>,
    /// Whether the file has no more.
    pub(super) is_whole: bool,
}

impl Head {
    /// Splits by the separator that makes the most cells. `open` starts the file afresh.
    pub fn of<'a>(mut open: impl FnMut() -> Result<Lines<'a>, Error>) -> Result<Self, Error> {
        let lines = open()?;
        if let Some(separator) = lines.dialect.separator {
            return Ok(Self::split(lines, separator));
        }
        let mut best = Self::split(lines, Separator::Spaces);
        for byte in DELIMITERS.into_iter().rev() {
            best = std::cmp::max_by_key(best, Self::split(open()?, Separator::Byte(byte)), Self::fit);
        }
        Ok(best)
    }

    fn split(mut lines: Lines<'_>, separator: Separator) -> Self {
        let (mut rows, mut row, mut bytes) = (Vec::new(), Row::default(), 0);
        // A fault is reported when the whole file is read.
        while rows.len() < HEAD_ROWS && advance(&mut row, &mut lines, separator) == Ok(true) {
            row.ungroup(lines.dialect.decimal);
            rows.push((lines.number(), row.clone()));
            bytes += lines.line().len();
        }
        // The sample may end in the middle of a row of a wide matrix.
        let is_cut = rows.len() < HEAD_ROWS && bytes > SAMPLE_BYTES / 2;
        let is_whole = rows.len() < HEAD_ROWS && !is_cut;
        rows.truncate(rows.len() - usize::from(is_cut && rows.len() > 2));
        Self {
            file: lines.file().to_owned(),
            separator,
            has_header: lines.dialect.has_header,
            rows,
            is_whole,
        }
    }

    /// The costs that end rows, but for a name and a note, as names may hold numbers too; and then the rows that are split at all.
    fn fit(&self) -> (usize, usize) {
        let last_costs = |row: &Row| {
            let fields = (0..row.len()).rev().map(|column| row.get(column));
            let texts = fields.clone().take(2).take_while(|field| !is_cell(field)).count();
            let cells = fields.skip(texts).take_while(|field| is_cell(field));
            // One number alone may be part of a column's name, such as `Gate 2`.
            if cells.clone().count() > 1 { cells.filter(|field| is_cost(field)).count() } else { 0 }
        };
        (self.rows().map(last_costs).sum(), self.rows().filter(|row| row.len() > 1).count())
    }

    /// The rows that are not remarks.
    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().map(|(_, row)| row).filter(|row| !is_remark(row))
    }
}
