//! A square table with the cost from each row's stop to each column's.

mod layout;
mod names;
mod rows;

pub(super) use layout::Layout;
use names::{Columns, unescaped};
pub(super) use rows::Head;

use super::cells::{Cells, check_size};
use super::roll::{Roll, or_numbered};
use super::{AnyStops, StopsFile, StopsFormat};
use crate::Error;
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::Numbers;
use crate::table::Row;

const SQUARE: &str =
    "a matrix has a row and a column for each stop, and points need the columns x and y, or lat and lon";

pub(super) fn read(mut lines: Lines<'_>, layout: &Layout) -> Result<StopsFile, Error> {
    let &Layout { separator, indent, has_labels, first_line, count, .. } = layout;
    check_size(count).map_err(|cause| lines.error_at(first_line, cause))?;
    let mut columns = (layout.header.as_ref())
        .map(|(line, header)| Columns::new(header).map_err(|cause| lines.error_at(*line, cause)))
        .transpose()?;
    let mut cells = Cells::new(Numbers::of_table(&lines, separator));
    let (mut row, mut roll, mut own_columns) = (Row::default(), Roll::default(), Vec::new());
    while rows::advance(&mut row, &mut lines, separator)? {
        if lines.number() < first_line || rows::is_remark(&row) {
            continue;
        }
        if own_columns.len() == count {
            return Err(lines.error(format_args!(
                "this is row {} of a matrix with {count} columns; {SQUARE}",
                count + 1
            )));
        }
        let name = unescaped(row.get(indent));
        if has_labels {
            roll.add(name, &lines)?;
        }
        let own_column = match columns.as_mut().filter(|_| has_labels).map(|columns| columns.claim(name)) {
            None => own_columns.len(),
            Some(Some(column)) => column,
            Some(None) => {
                return Err(
                    lines.error(format_args!("the row {} has no column of its own; {SQUARE}", quoted(name)))
                );
            }
        };
        read_costs(&row, layout, own_column, lines.number(), &mut cells)
            .map_err(|cause| lines.error(cause))?;
        own_columns.push(own_column);
    }
    if own_columns.len() < count {
        let rows = own_columns.len();
        return Err(lines.file_error(format_args!("there are {count} columns but {rows} rows; {SQUARE}")));
    }
    let stops = cells.into_stops(count, |from, to| from * count + own_columns[to], &lines)?;
    if is_half_filled(&stops, count) {
        return Err(lines
            .file_error("every cost on one side of the diagonal is 0; give the costs in both directions"));
    }
    Ok(StopsFile {
        notes: Vec::new(),
        stops,
        names: or_numbered(roll.into_names().or(columns.map(|columns| columns.names)), count, &lines)?,
        format: StopsFormat::Matrix,
        coordinates: None,
    })
}

/// Whether it is a triangle padded with zeros, which would make half of the legs free.
fn is_half_filled(stops: &AnyStops, count: usize) -> bool {
    let is_free = |from, to| match stops {
        AnyStops::Integer(stops) => stops.cost(from, to) == Some(0),
        AnyStops::Float(stops) => stops.cost(from, to) == Some(0.0),
    };
    let pairs =
        || (0..count).flat_map(|high| (0..high).map(move |low| [is_free(low, high), is_free(high, low)]));
    count > 2 && [[true, false], [false, true]].iter().any(|half| pairs().all(|pair| pair == *half))
}

/// Returns the cause of a fault.
fn read_costs(
    row: &Row,
    layout: &Layout,
    own_column: usize,
    line: u64,
    cells: &mut Cells,
) -> Result<(), String> {
    let (left, count) = (layout.indent + usize::from(layout.has_labels), layout.count);
    if row.len() > left + count || row.iter().take(layout.indent).any(|field| !field.is_empty()) {
        return Err(format!(
            "this row has more than the {count} costs expected; put a value that holds the separator in double quotes"
        ));
    }
    for column in 0..count {
        let field = left + column + 1;
        match row.get(left + column) {
            _ if column == own_column => cells.skip(),
            text if rows::is_mark(text) => {
                return Err(format!(
                    "field {field} has no cost; give one for each direction, or inf where there is no way"
                ));
            }
            text => cells.push(text, line).map_err(|cause| format!("in field {field}, {cause}"))?,
        }
    }
    Ok(())
}
