//! Lists that name a graph's nodes: stops, and closures.

use sunward::graph::{Changes, Names, NodeId, NodeRef};
use sunward::{Cost, Graph};

use crate::columns::{NODE_NAMES, end_columns};
use crate::error::quoted;
use crate::lines::Lines;
use crate::table::{Row, Table, find_column, text};
use crate::{Error, Source};

/// Calls `each` with one or two names for every row, and the lines for its errors.
fn each_row(
    source: Source<'_>,
    names: &Names,
    mut each: impl FnMut(&[&str], &Lines<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let is_header = |row: &Row| {
        let named = end_columns(row).map(|(from, _)| from).or_else(|| find_column(row, NODE_NAMES));
        named.is_some_and(|column| names.find(row.get(column)).is_none())
    };
    let mut table = Table::open(Lines::open(source)?, is_header)?;
    let header = table.header.clone().filter(|header| header.len() > 1);
    let columns = header.map(|header| {
        let (ends, sample) = (end_columns(&header), table.sample());
        let is_named =
            |&column: &usize| NODE_NAMES.contains(&crate::table::plain(header.get(column)).as_str());
        let known =
            |&column: &usize| sample.iter().filter(|row| names.find(row.get(column)).is_some()).count();
        (ends, (0..header.len()).rev().filter(is_named).max_by_key(known))
    });
    while table.advance()? {
        // Without columns, rows of one name and of two are mixed, so each is split as it needs to be.
        let row = match columns {
            Some(_) => table.row.clone(),
            None => Row::reading_of(text(&table.lines)?, |name| names.find(name).is_some()),
        };
        let fields = match columns {
            Some((Some((from, to)), _)) if !row.get(from).is_empty() => vec![row.get(from), row.get(to)],
            Some((_, node)) => vec![row.get(node.unwrap_or(0))],
            None => row.iter().collect(),
        };
        let fields = fields.strip_suffix(&[""]).unwrap_or(&fields);
        if columns.is_some() || !fields.is_empty() {
            each(fields, &table.lines)?;
        }
    }
    Ok(())
}

/// Reads nodes: one a line, or from a table's `node`, `id` or `name` column.
///
/// # Errors
/// With the line, if a row does not name one node of `names`.
pub fn read_nodes(source: Source<'_>, names: &Names) -> Result<Vec<NodeId>, Error> {
    let mut nodes = Vec::new();
    each_row(source, names, |fields, lines| {
        let [name] = fields else {
            let found = quoted(lines.line());
            return Err(lines.error(format_args!(
                "{found} does not name one node; write one a line, or head their column \"node\""
            )));
        };
        name.resolve(names).map(|node| nodes.push(node)).map_err(|error| lines.error(error))
    })?;
    Ok(nodes)
}

/// Reads closures. A row with one name closes that node, and one with two the edges from the first to the second.
///
/// # Errors
/// With the line, if there is no such node or edge.
pub fn read_closures<W: Cost>(source: Source<'_>, graph: &Graph<W>) -> Result<Changes<W>, Error> {
    let mut changes = graph.changes();
    each_row(source, graph.names(), |fields, lines| {
        let closed = match fields {
            [node] => changes.close_node(node),
            [from, to] => changes.close_between(from, to),
            _ => {
                let found = quoted(lines.line());
                return Err(
                    lines.error(format_args!("{found} is neither a node nor an edge; write NODE or FROM TO"))
                );
            }
        };
        closed.map(drop).map_err(|error| lines.error(error))
    })?;
    Ok(changes)
}
