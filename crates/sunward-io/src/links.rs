//! Tables of links between the cells of a grid.

use std::collections::HashMap;

use sunward::Grid;

use crate::error::quoted;
use crate::lines::Lines;
use crate::number::is_numeric;
use crate::table::{Row, Table, find_column, plain};
use crate::{Error, Source};

const LAYOUT: &str = "write from_x, from_y, to_x, to_y and cost, and if you like two-way or one-way";
/// The plain names of the columns, in the order that they have without a header.
const NAMES: [&[&str]; 6] = [
    &["fromx", "x1", "startx", "sourcex", "fromcolumn", "fromcol"],
    &["fromy", "y1", "starty", "sourcey", "fromrow"],
    &["tox", "x2", "endx", "targetx", "tocolumn", "tocol"],
    &["toy", "y2", "endy", "targety", "torow"],
    &["cost", "weight"],
    &["twoway", "way", "direction", "both", "bidirectional", "type", "kind"],
];

/// Adds the links in a table to a grid: from x and y, to x and y, the cost, and perhaps `two-way`.
///
/// ```
/// use sunward_io::{Source, read_links};
///
/// let mut grid = sunward::Grid::new(50, 1)?;
/// read_links(Source::new("links.csv", "0,0,49,0,2.5,two-way\n".as_bytes()), &mut grid)?;
/// assert_eq!(grid.route((49, 0), (1, 0)).shortest()?.found()?.cost, 3.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With the line, if a row is malformed, has an end on a wall or off the map, or gives a link a second cost. The links
/// before it have then been added.
pub fn read_links(source: Source<'_>, grid: &mut Grid) -> Result<(), Error> {
    let is_header = |row: &Row| NAMES[..4].iter().any(|names| find_column(row, names).is_some());
    let mut table = Table::open(Lines::open(source)?, is_header)?;
    let is_link =
        |line: &str| Row::of(line, table.separator).iter().filter(|field| is_numeric(field)).count() >= 4;
    if let Some((line, _)) = table.title.iter().find(|(_, line)| is_link(line)) {
        return Err(table
            .lines
            .error_at(*line, "this link stands above the header; move the header to the top"));
    }
    let (columns, mut numbers, mut known) = (columns(&table)?, table.numbers(), HashMap::new());
    while table.advance()? {
        let (lines, row) = (&table.lines, &table.row);
        let [fields @ .., way] = columns.map(|column| row.get(column));
        if table.header.is_none() && known.is_empty() && !row.iter().any(is_numeric) && row.len() < 4 {
            continue;
        }
        let [a, b, c, d, cost] = fields.map(|field| numbers.float(field, lines.number()));
        let (Some([a, b, c, d]), Some(cost)) =
            (a.zip(b).zip(c.zip(d)).map(|((a, b), (c, d))| [a, b, c, d]), cost)
        else {
            return Err(lines.error(format_args!("{} is not a link; {LAYOUT}", quoted(lines.line()))));
        };
        let [from, to] = [(a, b), (c, d)].map(|(x, y)| {
            let cell = (x as u32, y as u32);
            let is_open = (f64::from(cell.0), f64::from(cell.1)) == (x, y) && grid.terrain_cost(cell).is_some();
            let fault = "is a wall, or no cell of the map; give the x and y of an open cell, from 0,0 at the top left";
            is_open.then_some(cell).ok_or_else(|| lines.error(format_args!("{x},{y} {fault}")))
        });
        // These words mean the same under any heading.
        let way = row.iter().find(|field| way.is_empty() && plain(field) == "twoway").unwrap_or(way);
        let ways = match plain(way).as_str() {
            _ if table.header.is_none() && row.len() > NAMES.len() => None,
            "" | "oneway" | "no" | "false" => Some(1),
            "twoway" | "both" | "yes" | "true" => Some(2),
            "0" | "1" if table.header.is_some() => Some(1 + usize::from(way == "1")),
            _ => None,
        };
        let ways = ways.ok_or_else(|| {
            lines.error(format_args!("{} does not end as a link does; {LAYOUT}", quoted(lines.line())))
        })?;
        let (from, to) = (from?, to?);
        for (from, to) in [(from, to), (to, from)].into_iter().take(ways) {
            grid.link(from, to, cost).map_err(|error| lines.error(error))?;
            if let Some((line, _)) =
                known.insert((from, to), (lines.number(), cost)).filter(|&(_, other)| other != cost)
            {
                return Err(lines
                    .error(format_args!("line {line} gives this link another cost; keep one of the two")));
            }
        }
    }
    if known.is_empty() {
        table.lines.note("no_links", 1, "this table has no links");
    }
    numbers.check_marks(table.lines.file())
}

/// A column that is not there is past every row's end.
fn columns(table: &Table<'_>) -> Result<[usize; 6], Error> {
    let Some(header) = &table.header else { return Ok([0, 1, 2, 3, 4, 5]) };
    let columns = NAMES.map(|names| find_column(header, names));
    let cause = match columns[..5].iter().position(Option::is_none) {
        Some(missing) => {
            format!("there is no column {}", ["from_x", "from_y", "to_x", "to_y", "cost"][missing])
        }
        None if find_column(header, &["oneway"]).is_some() => {
            "links are one-way unless a column two_way says so".into()
        }
        None => return Ok(columns.map(|column| column.unwrap_or(usize::MAX))),
    };
    Err(table.lines.error_at(table.header_line, format_args!("{cause}; {LAYOUT}")))
}
