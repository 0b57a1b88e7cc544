//! Lists of source and target pairs.

use sunward::graph::{Names, NodeId, Snapper};
use sunward::{Cost, Graph, Setting, message};

use crate::columns::{END_MARKS, end_pairs};
use crate::dialect::HEADER;
use crate::dimacs_queries::{self, Problem};
use crate::error::quoted;
use crate::lines::Lines;
use crate::places::{Locator, PlaceColumns, numbers_in};
use crate::table::{Row, Table, find_column, names_a_node, text};
use crate::{Error, Place, Source};

/// Reads a table whose first two columns, or whose columns headed so, are source and target; or a DIMACS `.p2p` file.
///
/// # Errors
/// With the line, if a row is short or names a node that is not in `names`.
pub fn read_queries(source: Source<'_>, names: &Names) -> Result<Vec<(NodeId, NodeId)>, Error> {
    read(source, Locator::of_names(names), |from, to| (from.node, to.node))
}

/// As [`read_queries`], where an end that names no node may be a position: in columns such as `from_lat`, `from_lon`,
/// `to_x` and `to_y`, or in one cell as `LAT,LON` or `X,Y`. `snapper` is `graph`'s, and takes x or the longitude first.
///
/// # Errors
/// Also if `snapper` refuses a position.
pub fn read_place_pairs<W: Cost>(
    source: Source<'_>,
    graph: &Graph<W>,
    snapper: &Snapper<W>,
) -> Result<Vec<[Place; 2]>, Error> {
    read(source, Locator::new(graph, snapper), |from, to| [from, to])
}

fn read<T>(
    source: Source<'_>,
    mut locator: Locator<'_>,
    pair: fn(Place, Place) -> T,
) -> Result<Vec<T>, Error> {
    let (lines, names) = (Lines::open(source)?, locator.names);
    match dimacs_queries::recognise(&lines) {
        Some(header) if header.problem == Problem::PointToPoint => {
            let nodes = dimacs_queries::read(lines, header, names)?;
            return Ok(nodes.as_chunks().0.iter().map(|&[from, to]| pair(from.into(), to.into())).collect());
        }
        Some(_) => {
            let cause = "a DIMACS .ss file has sources but no targets; give it to a distance matrix, as ";
            return Err(lines.file_error(message![cause, Setting::new("sources")]));
        }
        None => {}
    }
    let is_header = |row: &Row| {
        let are_nodes = |(from, to)| names.find(row.get(from)).and(names.find(row.get(to))).is_some();
        end_pairs(row, false).first().is_some_and(|&columns| !are_nodes(columns))
            || (position_columns(row, &locator, None).is_some() && !are_nodes((0, 1)))
    };
    let mut table = Table::of_nodes(lines, Some(names), is_header)?;
    table.check_title(|line| names_a_node(line, names))?;
    locator.begin(&table);
    let ends = table.ends()?;
    let named = ends.or((table.lines.dialect.has_header == Some(true)).then_some((0, 1)));
    let positions = table.header.as_ref().and_then(|header| position_columns(header, &locator, named));
    let (mut pairs, mut last, mut has_paths) = (Vec::new(), None, false);
    while table.advance()? {
        // In our own output, one query has many rows: its paths, and perhaps then the status that ended them.
        if table.continues_path() || table.is_later_path() {
            continue;
        }
        let [from, to] = match positions {
            Some(columns) => columns.map(|end| locator.in_row(&table, end)),
            None => in_cells(&table, ends.unwrap_or((0, 1)), &mut locator, pairs.is_empty())?,
        };
        let (from, to) = (from?, to?);
        let is_repeated = last.replace((from.location, to.location)) == last;
        let ends_answer = has_paths && !table.has_path() && is_repeated;
        has_paths = table.has_path();
        if !ends_answer {
            pairs.push(pair(from, to));
        }
    }
    locator.finish(&table.lines)?;
    Ok(pairs)
}

/// The columns of both ends, if the header gives a position for either. `named` are those that may hold names.
fn position_columns(
    header: &Row,
    locator: &Locator<'_>,
    named: Option<(usize, usize)>,
) -> Option<[PlaceColumns; 2]> {
    let positions = END_MARKS.map(|marks| locator.position_columns(header, marks));
    let is_free = |column: &usize| !positions.iter().flatten().any(|position| position.contains(*column));
    let named = named.map(<[usize; 2]>::from).filter(|columns| columns.iter().all(is_free));
    let ends = [0, 1].map(|end| PlaceColumns {
        name: named.map(|columns| columns[end]).or_else(|| find_column(header, END_MARKS[end])),
        position: positions[end],
    });
    let is_complete = ends.iter().all(|end| end.name.is_some() || end.position.is_some());
    (is_complete && positions.iter().any(Option::is_some)).then_some(ends)
}

/// The ends in two cells of the current row or, if it is just four numbers, the two positions.
fn in_cells(
    table: &Table<'_>,
    (from, to): (usize, usize),
    locator: &mut Locator<'_>,
    is_first: bool,
) -> Result<[Result<Place, Error>; 2], Error> {
    let (lines, cells) = (&table.lines, [from, to].map(|column| table.row.get(column)));
    if table.header.is_none()
        && locator.takes_positions()
        && !cells.iter().any(|cell| locator.is_node(cell))
        && let Some([a, b, c, d]) = numbers_in(text(lines)?)
    {
        return Ok([[a, b], [c, d]].map(|position| locator.typed(position, lines)));
    }
    let ends = cells.map(|cell| match cell {
        "" => Err(lines.error(format_args!("{} does not name a source and a target", quoted(lines.line())))),
        cell => locator.cell(cell, lines),
    });
    match ends {
        [Err(error), Err(_)] if is_first && table.header.is_none() && numbers_in::<2>(cells[0]).is_none() => {
            Err(error.and(message!["if this line is a header, use ", HEADER.to("yes")]))
        }
        ends => Ok(ends),
    }
}
