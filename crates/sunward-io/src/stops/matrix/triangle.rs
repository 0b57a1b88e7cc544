//! A table with the costs on one side of the diagonal, which hold both ways.

use sunward::graph::Names;

use super::names::{Columns, are_alike, unescaped};
use super::ragged::{Ragged, Shape};
use super::rows::{self, Head, is_cell, is_cost, is_zero, stated_count};
use crate::Error;
use crate::lines::Lines;
use crate::number::{Numbers, counts_up};
use crate::stops::cells::Cells;
use crate::stops::roll::{Roll, or_numbered};
use crate::stops::{StopsFile, StopsFormat};
use crate::table::{Row, Separator};

/// Fewer rows could be anything with a field left out.
const FEWEST_ROWS: usize = 3;

/// Where a row has its name.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    None,
    First,
    /// On the diagonal, as in a road atlas.
    Last,
}

pub(in crate::stops) struct Triangle {
    separator: Separator,
    label: Label,
    /// The line that the first row ends on.
    first_line: u64,
    /// The line above it, which may be a title, the number of stops or the columns' names.
    above: Option<(u64, Row)>,
    /// Whether it has rows too long for a list of edges.
    pub is_plain: bool,
}

/// A row's name, and its fields from the first to the last that is not empty or a dash.
fn parts(row: &Row, label: Label) -> (&str, Vec<&str>) {
    let mut fields = Vec::from_iter(row.iter().skip_while(|field| field.is_empty()));
    let name = match label {
        Label::First if !fields.is_empty() => fields.remove(0),
        Label::Last => fields.pop().unwrap_or_default(),
        _ => "",
    };
    while fields.pop_if(|field| rows::is_mark(field)).is_some() {}
    (name, fields.into_iter().skip_while(|field| rows::is_mark(field)).collect())
}

/// Whether these rows are a triangle, or its top if they are not all of the file's.
fn fits(rows: &[&(u64, Row)], label: Label, is_whole: bool) -> bool {
    let (mut names, mut costs) = (Vec::new(), Vec::<Vec<&str>>::new());
    for (name, row) in rows.iter().map(|(_, row)| parts(row, label)) {
        let follows = costs.last().is_none_or(|last| last.len().abs_diff(row.len()) == 1);
        if !follows || !row.iter().all(|field| is_cost(field)) {
            return false;
        }
        names.push(name);
        costs.push(row);
    }
    let (first, last) = (costs[0].len(), costs[costs.len() - 1].len());
    let are_numbered = |fields: &[&str]| (0..2).any(|from| counts_up(fields.iter().copied(), from));
    let has_names = match label {
        // A first column that counts up is names, unless it takes that column to put zeros on the diagonal.
        Label::None => {
            !are_numbered(&Vec::from_iter(costs.iter().map(|row| row.first().copied().unwrap_or(""))))
                || (first == 1 && costs.iter().all(|row| row.last().is_some_and(|cost| is_zero(cost))))
        }
        _ => {
            2 * names.iter().filter(|name| !is_cell(name)).count() > names.len()
                || (label == Label::First && are_numbered(&names))
        }
    };
    has_names
        && first.abs_diff(last) + 1 == rows.len()
        && (first.min(last) <= 1 || (first > last && !is_whole))
}

impl Triangle {
    pub fn of(head: &Head) -> Option<Self> {
        let rows = Vec::from_iter(head.rows.iter().filter(|(_, row)| !rows::is_remark(row)));
        // Of the rows that look like costs, only a header or a count may stand above.
        let first_data =
            rows.iter().position(|(_, row)| row.iter().skip(1).all(is_cell) && row.iter().any(is_cost));
        let first_data = first_data.unwrap_or(rows.len());
        let starts =
            first_data.saturating_sub(1)..(first_data + 2).min((rows.len() + 1).saturating_sub(FEWEST_ROWS));
        let readings = starts.flat_map(|start| [Label::None, Label::First].map(|label| (start, label)));
        let titles =
            rows.iter().take_while(|(_, row)| row.iter().filter(|it| is_cost(it)).count() < 2).count();
        let atlas =
            (0..titles.min((rows.len() + 1).saturating_sub(FEWEST_ROWS))).map(|start| (start, Label::Last));
        let may_stand_above = |start: usize| match head.has_header {
            Some(true) => start > 0,
            _ if start != first_data + 1 || stated_count(&rows[first_data].1).is_some() => true,
            Some(false) => false,
            None => {
                let row = &rows[first_data].1;
                row.get(0).is_empty() || (0..2).any(|from| counts_up(row.iter(), from))
            }
        };
        let is_found = |&(start, label): &(usize, Label)| {
            may_stand_above(start) && fits(&rows[start..], label, head.is_whole)
        };
        let (start, label) = readings.chain(atlas).find(is_found)?;
        let above = start.checked_sub(1).map(|index| rows[index].clone());
        let is_plain = rows[start..].iter().any(|(_, row)| parts(row, label).1.len() > 3);
        Some(Self { is_plain, separator: head.separator, label, first_line: rows[start].0, above })
    }

    pub fn read(&self, mut lines: Lines<'_>) -> Result<StopsFile, Error> {
        let numbers = Numbers::of_table(&lines, self.separator);
        let (mut costs, mut row, mut roll) =
            (Ragged::new(Cells::new(numbers)), Row::default(), Roll::default());
        while rows::advance(&mut row, &mut lines, self.separator)? {
            if lines.number() >= self.first_line && !rows::is_remark(&row) {
                let (name, fields) = parts(&row, self.label);
                if self.label != Label::None {
                    roll.add(unescaped(name), &lines)?;
                }
                costs.push_row(&fields, lines.number()).map_err(|cause| lines.error(cause))?;
            }
        }
        let (labels, stated) =
            (roll.into_names(), self.above.as_ref().and_then(|(_, row)| stated_count(row)));
        let header = self
            .header(labels.as_ref(), costs.longest_row(), lines.dialect.has_header)
            .filter(|_| stated.is_none());
        let declared = stated.or(header.as_ref().filter(|_| labels.is_none()).map(Vec::len));
        let shape = costs.shape(declared).map_err(|cause| lines.file_error(cause))?;
        if declared.is_none() && labels.is_none() {
            costs.note_guess(shape, &lines.notes, lines.file());
        }
        let line = self.above.as_ref().map_or(self.first_line, |(line, _)| *line);
        let names = names_of(labels, header, shape).map_err(|cause| lines.error_at(line, cause))?;
        let names = or_numbered(names, shape.count, &lines)?;
        let stops = costs.into_stops(shape, |stop| stop, lines.file())?;
        Ok(StopsFile { stops, names, format: StopsFormat::Matrix, coordinates: None, notes: Vec::new() })
    }

    /// The line above the rows, unless it is a title.
    fn header(
        &self,
        labels: Option<&Names>,
        longest_row: usize,
        has_header: Option<bool>,
    ) -> Option<Vec<String>> {
        let fields =
            Vec::from_iter(self.above.as_ref()?.1.iter().skip_while(|it| it.is_empty()).map(String::from));
        let is_header = match labels {
            Some(labels) => labels.iter().take(2).any(|label| fields.iter().any(|it| are_alike(it, &label))),
            None if self.separator == Separator::Spaces => {
                (longest_row..=longest_row + 1).contains(&fields.len())
            }
            None => fields.len() > 2,
        };
        has_header.unwrap_or(is_header).then_some(fields)
    }
}

/// Without the diagonal, one stop may have a column and no row. Returns the cause of a fault.
fn names_of(
    labels: Option<Names>,
    header: Option<Vec<String>>,
    shape: Shape,
) -> Result<Option<Names>, String> {
    const UNNAMED: &str = "one stop has no name; name the columns, or write the diagonal's zeros";
    const ORDER: &str =
        "a triangle's columns must be the stops of its rows, in the same order; is the file cut off?";
    let (labels, header) = match (labels, header) {
        (Some(labels), Some(header)) => (labels, header),
        (Some(labels), None) if labels.len() < shape.count => return Err(UNNAMED.into()),
        (None, Some(header)) => return Columns::new(&header).map(|columns| Some(columns.names)),
        (labels, None) => return Ok(labels),
    };
    let mut all = Vec::from_iter(labels.iter().map(String::from));
    if all.len() < shape.count && shape.step > 0 {
        let column = header.iter().position(|name| are_alike(name, &all[0])).and_then(|it| it.checked_sub(1));
        all.insert(0, unescaped(&header[column.ok_or(UNNAMED)?]).into());
    } else if all.len() < shape.count {
        all.extend(header.last().map(|name| unescaped(name).into()));
    }
    // The header may have a corner, and may lack the one stop whose column is empty.
    let is_run = |columns: &[String], stops: &[String]| {
        columns.len() == stops.len()
            && columns.iter().zip(stops).all(|(column, stop)| are_alike(column, stop))
    };
    let with_costs = if shape.step > 0 { &all[..all.len() - 1] } else { &all[1..] };
    if ![&header[..], &header[1..]].iter().any(|columns| is_run(columns, &all) || is_run(columns, with_costs))
    {
        return Err(ORDER.into());
    }
    let mut names = Names::new();
    for name in &all {
        names.insert(name).map_err(|error| error.to_string())?;
    }
    if names.len() == shape.count { Ok(Some(names)) } else { Err(UNNAMED.into()) }
}
