//! Lists that name a graph's nodes: stops, and closures.

use sunward::graph::{Changes, Names, NodeId, NodeRef};
use sunward::{Cost, Graph};

use crate::columns::{NODE_NAMES, end_pairs};
use crate::error::quoted;
use crate::lines::Lines;
use crate::table::{Row, Table, find_column, names_a_node, plain, text};
use crate::{Error, Source};

fn is_header(row: &Row, names: &Names) -> bool {
    let is_node = |name: &str| names.find(name).is_some();
    let named = end_pairs(row, false).first().map(|ends| ends.0).or_else(|| find_column(row, NODE_NAMES));
    // `Bus Stop` may be a node, and `Mill,Stop` an edge.
    named.is_some_and(|column| !is_node(row.get(column)))
        && !is_node(&row.iter().collect::<Vec<_>>().join(" "))
        && (row.len() > 2 || !row.iter().any(is_node))
}

/// Calls `each` with one or two names for every row, and the row as written. It returns the cause of a fault.
fn each_row(
    source: Source<'_>,
    names: &Names,
    mut each: impl FnMut(&[&str], &str) -> Result<(), String>,
) -> Result<(), Error> {
    let mut table = Table::open(Lines::open(source)?, |row| is_header(row, names))?;
    let ends = table.ends()?;
    if ends.is_none() {
        // Below a node, `Stop` may as well be a name that the graph lacks.
        table.check_title(|line| names_a_node(line, names))?;
    }
    let header = table.header.clone().filter(|header| header.len() > 1);
    let node_column = header.map(|header| {
        let sample = table.sample();
        let is_named = |&column: &usize| NODE_NAMES.contains(&plain(header.get(column)).as_str());
        let known =
            |&column: &usize| sample.iter().filter(|row| names.find(row.get(column)).is_some()).count();
        (0..header.len()).rev().filter(is_named).max_by_key(known).unwrap_or(0)
    });
    // Without columns, rows of one name and of two are mixed, so each is split as it needs to be.
    let mut take = |line: &str, in_columns: Option<(&Row, usize)>| {
        let loose;
        let fields = match (in_columns, ends) {
            (Some((row, _)), Some((from, to))) if !row.get(from).is_empty() => {
                vec![row.get(from), row.get(to)]
            }
            (Some((row, node)), _) => vec![row.get(node)],
            (None, _) => {
                loose = Row::reading_of(line, |name| names.find(name).is_some());
                loose.iter().collect()
            }
        };
        if fields.is_empty() {
            return Ok(());
        }
        each(fields.strip_suffix(&[""]).unwrap_or(&fields), line)
    };
    // A list of nodes may stand above a table of edges.
    for (number, line) in table.title.iter().skip_while(|(_, line)| !names_a_node(line, names)) {
        take(line, None).map_err(|cause| {
            table.lines.error_at(*number, cause).and("if this line is a title, begin it with #")
        })?;
    }
    while table.advance()? {
        let in_columns = node_column.map(|node| (&table.row, node));
        take(text(&table.lines)?, in_columns).map_err(|cause| table.lines.error(cause))?;
    }
    Ok(())
}

/// Reads nodes: one a line, or from a table's `node`, `id` or `name` column.
///
/// # Errors
/// With the line, if a row does not name one node of `names`.
pub fn read_nodes(source: Source<'_>, names: &Names) -> Result<Vec<NodeId>, Error> {
    let mut nodes = Vec::new();
    each_row(source, names, |fields, line| {
        let [name] = fields else {
            let found = quoted(line);
            return Err(format!(
                "{found} does not name one node; write one a line, or head their column \"node\""
            ));
        };
        name.resolve(names).map(|node| nodes.push(node)).map_err(|error| error.to_string())
    })?;
    Ok(nodes)
}

/// Reads closures. A row with one name closes that node, and one with two the edges from the first to the second.
///
/// # Errors
/// With the line, if there is no such node or edge.
pub fn read_closures<W: Cost>(source: Source<'_>, graph: &Graph<W>) -> Result<Changes<W>, Error> {
    let mut changes = graph.changes();
    each_row(source, graph.names(), |fields, line| {
        let closed = match fields {
            [node] => changes.close_node(node),
            [from, to] => changes.close_between(from, to),
            _ => {
                return Err(format!("{} is neither a node nor an edge; write NODE or FROM TO", quoted(line)));
            }
        };
        closed.map(drop).map_err(|error| error.to_string())
    })?;
    Ok(changes)
}
