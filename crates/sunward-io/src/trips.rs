//! Trips to load onto a network.

use sunward::graph::{Location, Snapper};
use sunward::{Cost, Graph};

use crate::columns::{Likeness, end_pairs, weight_likeness};
use crate::error::quoted;
use crate::lines::Lines;
use crate::places::Locator;
use crate::table::{Row, Table, find_column, names_a_node};
use crate::{Error, Source, tntp};

const AMOUNTS: [&str; 8] = ["trips", "amount", "demand", "flow", "volume", "count", "vehicles", "weight"];

/// Reads what [`Graph::load`] takes: a TNTP trips file, or a table of source, target and amount. In a table, an end may
/// be a position in one cell, which `snapper` finds.
///
/// ```
/// use sunward_io::{Source, read_trips};
///
/// let graph = sunward::Graph::directed([("a", "b", 4), ("b", "c", 5)])?;
/// let trips = read_trips(Source::new("trips.csv", "from,to,trips\na,c,7.5\n".as_bytes()), &graph, &graph.snapper())?;
/// assert_eq!(graph.load(trips).solve()?.flows, [7.5, 7.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With the line, if a row is short, names no node or has a bad amount.
pub fn read_trips<W: Cost>(
    source: Source<'_>,
    graph: &Graph<W>,
    snapper: &Snapper<W>,
) -> Result<Vec<(Location, Location, f64)>, Error> {
    let (lines, names) = (Lines::open(source)?, graph.names());
    if tntp::recognises(&lines) {
        let trips = tntp::read_trips(lines, names)?.into_iter();
        return Ok(trips.map(|(from, to, amount)| (from.into(), to.into(), amount)).collect());
    }
    let mut locator = Locator::new(graph, snapper);
    let is_header =
        |row: &Row| end_pairs(row, false).first().is_some_and(|ends| !locator.is_node(row.get(ends.0)));
    let mut table = Table::of_nodes(lines, Some(names), is_header)?;
    table.check_title(|line| names_a_node(line, names))?;
    let (from, to) = table.ends()?.unwrap_or((0, 1));
    let others = Vec::from_iter((0..table.header.as_ref().map_or(3, Row::len)).filter(|&it| {
        ![from, to].contains(&it)
            && table
                .header
                .as_ref()
                .is_none_or(|header| weight_likeness(header.get(it)) != Likeness::Identifier)
    }));
    let amount = match (table.header.as_ref().and_then(|header| find_column(header, &AMOUNTS)), &others[..]) {
        (Some(column), _) | (None, &[column]) => column,
        _ => {
            return Err(table
                .lines
                .error_at(table.header_line, "no one column holds the amounts; head it \"trips\""));
        }
    };
    let (mut trips, mut numbers) = (Vec::new(), table.numbers());
    while table.advance()? {
        let (lines, [from, to, amount]) =
            (&table.lines, [from, to, amount].map(|column| table.row.get(column)));
        if [from, to, amount].contains(&"") || table.row.len() > table.header.as_ref().map_or(3, Row::len) {
            return Err(
                lines.error(format_args!("{} is not a trip; write FROM TO AMOUNT", quoted(lines.line())))
            );
        }
        trips.push((
            locator.cell(from, lines)?.location,
            locator.cell(to, lines)?.location,
            numbers.amount(amount, lines)?,
        ));
    }
    locator.finish(&table.lines)?;
    numbers.check_marks(table.lines.file()).map(|()| trips)
}
