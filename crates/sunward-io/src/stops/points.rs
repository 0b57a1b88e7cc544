//! A table with a stop's position in each row.

use sunward::graph::{Coordinates, Surface};
use sunward::tour::{MAX_STOPS, Stops};
use sunward::{Setting, message};

use super::roll::{Roll, or_numbered};
use super::{AnyStops, StopsFile, StopsFormat, StopsOptions};
use crate::Error;
use crate::columns::{NODE_NAMES, position_columns};
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::is_numeric;
use crate::table::{Row, Table, find_column};

/// An order is read by people, so these come before an id.
const READABLE_NAMES: &[&str] = &["name", "stopname"];
const HEADER_ADVICE: &str =
    "if this line is a header, name the columns x and y, or lat and lon; if a title, begin it with #";

pub(super) fn open(lines: Lines<'_>) -> Result<Table<'_>, Error> {
    Table::open(lines, |row| position_columns(row).is_some())
}

struct Columns {
    name: Option<usize>,
    position: [usize; 2],
    surface: Surface,
    width: usize,
}

impl Columns {
    /// The table is at its first row.
    fn of(table: &Table<'_>, options: &StopsOptions) -> Result<Self, Error> {
        let headed = table.header.as_ref().and_then(|header| Some((header, position_columns(header)?)));
        let mut columns = match headed {
            Some((header, (position, surface))) => {
                Self { name: name_column(table, header, position), position, surface, width: header.len() }
            }
            None if table.row.len() <= 2 => {
                Self { name: None, position: [0, 1], surface: Surface::Plane, width: 2 }
            }
            None => Self { name: Some(0), position: [1, 2], surface: Surface::Plane, width: 3 },
        };
        if let Some(choice) = &options.names {
            columns.name = Some(table.column(choice)?);
        }
        if options.degrees {
            columns.surface = Surface::Earth;
        }
        Ok(columns)
    }
}

/// A column that is called so, or else the first if it has a heading, or else the first with text, or else an
/// index as pandas writes it.
fn name_column(table: &Table<'_>, header: &Row, position: [usize; 2]) -> Option<usize> {
    let sample = table.sample();
    let could_name = |&column: &usize| match column {
        _ if position.contains(&column) => false,
        0 if !header.get(0).is_empty() => true,
        _ => sample.iter().filter(|row| row.len() > 0).all(|row| {
            let field = row.get(column);
            !field.is_empty() && !is_numeric(field)
        }),
    };
    let called = find_column(header, READABLE_NAMES).or_else(|| find_column(header, NODE_NAMES));
    let is_index = !position.contains(&0) && sample.iter().any(|row| !row.get(0).is_empty());
    called.or_else(|| (0..header.len()).find(could_name)).or(is_index.then_some(0))
}

/// Whether the last position is a spreadsheet's sum of the others. A stop may be called Total too.
fn is_total(name: &str, positions: &[[f64; 2]]) -> bool {
    let [others @ .., last] = positions else { return false };
    let is_sum = |axis: usize| {
        let sum: f64 = others.iter().map(|position| position[axis]).sum();
        (sum - last[axis]).abs() <= 1e-3 * sum.abs()
    };
    ["total", "totals", "sum", "grand total"].iter().any(|word| name.eq_ignore_ascii_case(word))
        && others.len() > 1
        && (0..2).all(is_sum)
}

pub(super) fn read(lines: Lines<'_>, options: &StopsOptions) -> Result<StopsFile, Error> {
    let mut table = open(lines)?;
    if !table.advance()? {
        return Err(table.lines.file_error("there are no stops; write one in each row"));
    }
    let Columns { name, position: [x, y], surface, width } = Columns::of(&table, options)?;
    table.check_title(|line| {
        [x, y].iter().all(|&axis| is_numeric(Row::of(line, table.separator).get(axis)))
    })?;
    let (mut roll, mut positions, mut numbers) = (Roll::default(), Vec::new(), table.numbers());
    if surface == Surface::Earth {
        numbers.expect_degrees();
    }
    loop {
        let (row, lines) = (&table.row, &table.lines);
        let texts = [row.get(x), row.get(y)];
        let position = match () {
            () if positions.len() == MAX_STOPS => {
                Err(lines.error(format_args!("there are more stops than the limit of {MAX_STOPS}")))
            }
            () if row.len() > width => Err(lines.error(format_args!(
                "{} has {} fields where {width} were expected; put a value that holds the separator in double quotes",
                quoted(lines.line()),
                row.len()
            ))),
            () if texts.contains(&"") => Err(lines
                .error(format_args!("{} lacks a coordinate; fill it in, or remove the row", quoted(lines.line())))),
            () => numbers.position(texts, lines),
        };
        let may_be_header = positions.is_empty() && table.header.is_none();
        let position =
            position.map_err(|error| if may_be_header { error.and(HEADER_ADVICE) } else { error })?;
        positions.push(surface.check(position).map_err(|error| match surface {
            Surface::Earth => lines.error(error).and("are the columns swapped, or not in degrees?"),
            _ => lines.error(error),
        })?);
        if let Some(name) = name {
            let advice = || message![Setting::new("names"), " chooses another column"];
            roll.add(row.get(name), lines)
                .map_err(|error| if width > 3 { error.and(advice()) } else { error })?;
        }
        if name.is_some_and(|name| is_total(row.get(name), &positions)) {
            return Err(lines.error("this row is the total of those above, and no stop; remove it"));
        }
        if !table.advance()? {
            break;
        }
    }
    let lines = &table.lines;
    numbers.check_marks(lines.file())?;
    let stops = Stops::at(surface, positions.iter().copied()).map_err(|error| lines.file_error(error))?;
    Ok(StopsFile {
        stops: AnyStops::Float(stops),
        names: or_numbered(roll.into_names(), positions.len(), lines)?,
        format: StopsFormat::Points,
        notes: Vec::new(),
        coordinates: Coordinates::new(surface, positions).ok(),
    })
}
