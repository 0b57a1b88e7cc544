//! `EDGE_WEIGHT_SECTION`: a matrix or one of its triangles, broken into lines anywhere.

use std::ops::Range;

use super::advance_in_section;
use crate::Error;
use crate::lines::Lines;
use crate::stops::AnyStops;
use crate::stops::cells::{Cells, check_size};
use crate::table::text;

/// Which cells are listed, row by row.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    Full,
    Upper { has_diagonal: bool },
    Lower { has_diagonal: bool },
}

impl Layout {
    fn columns(self, row: usize, count: usize) -> Range<usize> {
        match self {
            Self::Full => 0..count,
            Self::Upper { has_diagonal } => row + usize::from(!has_diagonal)..count,
            Self::Lower { has_diagonal } => 0..row + usize::from(has_diagonal),
        }
    }
}

pub(super) fn read(lines: &mut Lines<'_>, count: usize, layout: Layout) -> Result<AnyStops, Error> {
    check_size(count).map_err(|cause| lines.error(cause))?;
    let columns = |row| layout.columns(row, count);
    let (mut row_starts, mut wanted) = (Vec::new(), 0);
    for row in 0..count {
        row_starts.push(wanted);
        wanted += columns(row).len();
    }
    let mut on_diagonal = (0..count).flat_map(|row| columns(row).map(move |column| row == column));
    let (mut cells, mut found) = (Cells::default(), 0);
    while found < wanted {
        advance_in_section(lines, found, wanted, "weights")?;
        for word in text(lines)?.split_whitespace() {
            match on_diagonal.next() {
                Some(true) => cells.skip(),
                Some(false) => cells.push(word, lines.number()).map_err(|cause| lines.error(cause))?,
                None => {
                    return Err(lines.error(format_args!(
                        "there are more than the {wanted} weights expected; is DIMENSION or EDGE_WEIGHT_FORMAT wrong?"
                    )));
                }
            }
            found += 1;
        }
    }
    let place = |from: usize, to: usize| {
        let (row, column) = if columns(from).contains(&to) { (from, to) } else { (to, from) };
        row_starts[row] + column - columns(row).start
    };
    cells.into_stops(count, place, lines.file())
}
