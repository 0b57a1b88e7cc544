//! Distance matrices, with the cost from each row's stop to each column's. Square tables are read here.

pub(super) mod json;
mod layout;
pub(super) mod lists;
mod names;
mod ragged;
mod rows;
mod triangle;

pub(super) use layout::Layout;
use names::{Columns, last_label, unescaped};
pub(super) use rows::Head;
use sunward::Cost;
use sunward::tour::Stops;
pub(super) use triangle::Triangle;

use super::cells::{Cells, check_size};
use super::roll::{Roll, or_numbered};
use super::{AnyStops, StopsFile, StopsFormat};
use crate::corner::note_numeric_names;
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::Numbers;
use crate::table::Row;
use crate::{Error, Notes};

const SQUARE: &str =
    "a matrix has a row and a column for each stop, and points need the columns x and y, or lat and lon";

pub(super) fn read(mut lines: Lines<'_>, layout: &Layout) -> Result<StopsFile, Error> {
    let &Layout { separator, indent, has_last_labels, first_line, count, .. } = layout;
    let has_labels = layout.has_labels || has_last_labels;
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
        let last = has_last_labels.then(|| last_label(row.iter().skip(indent + count), separator));
        let name = unescaped(last.as_deref().unwrap_or(row.get(indent)));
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
    if let Some((line, _)) = layout.header.as_ref().filter(|_| layout.has_doubtful_names) {
        note_numeric_names(&lines, *line);
    }
    let stops = cells.into_stops(count, |from, to| from * count + own_columns[to], lines.file())?;
    let stops = mirrored(stops, &lines.notes, lines.file())?;
    Ok(StopsFile {
        notes: Vec::new(),
        stops,
        names: or_numbered(roll.into_names().or(columns.map(|columns| columns.names)), count, &lines)?,
        format: StopsFormat::Matrix,
        coordinates: None,
    })
}

/// Makes a triangle that is padded with zeros hold both ways. Half of the legs would otherwise be free.
fn mirrored(stops: AnyStops, notes: &Notes, file: &str) -> Result<AnyStops, Error> {
    fn mirror<W: Cost>(stops: &Stops<W>) -> Option<Result<Stops<W>, sunward::Error>> {
        let (count, is_free) = (stops.stop_count(), |from, to| stops.cost(from, to) == Some(W::ZERO));
        let pairs =
            || (0..count).flat_map(|high| (0..high).map(move |low| [is_free(low, high), is_free(high, low)]));
        let is_half =
            count > 2 && [[true, false], [false, true]].iter().any(|half| pairs().all(|pair| pair == *half));
        is_half.then(|| {
            Stops::from_fn(count, |a, b| if is_free(a, b) { stops.cost(b, a) } else { stops.cost(a, b) })
        })
    }
    let mirrored = match &stops {
        AnyStops::Integer(stops) => mirror(stops).map(|it| it.map(AnyStops::Integer)),
        AnyStops::Float(stops) => mirror(stops).map(|it| it.map(AnyStops::Float)),
    };
    let Some(mirrored) = mirrored else { return Ok(stops) };
    let text =
        "every cost on one side of the diagonal is 0, so those on the other side are taken to hold both ways";
    notes.add("mirrored_matrix", file, None, text);
    mirrored.map_err(|error| Error::new(file, None, error))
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
    let has_surplus = row.len() > left + count && (!layout.has_tail || rows::is_cost(row.get(left + count)));
    if has_surplus || row.iter().take(layout.indent).any(|field| !field.is_empty()) {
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
