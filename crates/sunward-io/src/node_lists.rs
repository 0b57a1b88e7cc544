//! Lists that name a graph's nodes: stops, and closures.

use sunward::graph::{Changes, Names, NodeId};
use sunward::{Cost, Graph, message};

use crate::columns::{NODE_NAMES, end_pairs};
use crate::dialect::HEADER;
use crate::dimacs_queries::{self, Problem};
use crate::error::quoted;
use crate::lines::Lines;
use crate::table::{Row, Table, find_column, names_a_node, plain, text};
use crate::{Error, Source, spellings};

fn is_header(row: &Row, names: &Names) -> bool {
    let is_node = |name: &str| spellings::find(names, name).is_some();
    let named = end_pairs(row, false).first().map(|ends| ends.0).or_else(|| find_column(row, NODE_NAMES));
    // `Bus Stop` may be a node, and `Mill,Stop` an edge.
    named.is_some_and(|column| !is_node(row.get(column)))
        && !is_node(&row.iter().collect::<Vec<_>>().join(" "))
        && (row.len() > 2 || !row.iter().any(is_node))
}

fn open<'a>(lines: Lines<'a>, names: &'a Names) -> Result<Table<'a>, Error> {
    Table::of_nodes(lines, Some(names), |row| is_header(row, names))
}

/// Calls `each` with one or two names for every row, and the row as written. It returns the cause of a fault.
fn each_row(
    mut table: Table<'_>,
    names: &Names,
    mut each: impl FnMut(&[&str], &str) -> Result<(), String>,
) -> Result<(), Error> {
    let ends = table.ends()?;
    if ends.is_none() {
        // Below a node, `Stop` may as well be a name that the graph lacks.
        table.check_title(|line| names_a_node(line, names))?;
    }
    let header = table.header.clone().filter(|header| header.len() > 1);
    let node_column = header.map(|header| {
        let sample = table.sample();
        let is_named = |&column: &usize| NODE_NAMES.contains(&plain(header.get(column)).as_str());
        let known = |&column: &usize| {
            sample.iter().filter(|row| spellings::find(names, row.get(column)).is_some()).count()
        };
        (0..header.len()).rev().filter(is_named).max_by_key(known).unwrap_or(0)
    });
    let declared = table.lines.dialect.separator;
    // Without columns, rows of one name and of two are mixed, so each is split as it needs to be.
    let mut take = |line: &str, in_columns: Option<(&Row, usize)>| {
        let loose;
        let fields = match (in_columns, ends) {
            (Some((row, _)), Some((from, to))) if !row.get(from).is_empty() => {
                vec![row.get(from), row.get(to)]
            }
            (Some((row, node)), _) => vec![row.get(node)],
            (None, _) => {
                loose = match declared {
                    Some(separator) => Row::of(line, separator),
                    None => Row::reading_of(line, |name| spellings::find(names, name).is_some()),
                };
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
    let mut may_be_header = table.header.is_none();
    while table.advance()? {
        let in_columns = node_column.map(|node| (&table.row, node));
        take(text(&table.lines)?, in_columns).map_err(|cause| match table.lines.error(cause) {
            error
                if may_be_header && !table.row.iter().any(|name| spellings::find(names, name).is_some()) =>
            {
                error.and(message!["if this line is a header, use ", HEADER.to("yes")])
            }
            error => error,
        })?;
        may_be_header = false;
    }
    Ok(())
}

/// Calls `each` for every node along the paths that `sunward route` wrote, with the node before it on its path.
fn each_step(
    mut table: Table<'_>,
    node_column: usize,
    names: &Names,
    mut each: impl FnMut(Option<NodeId>, NodeId) -> Result<(), sunward::Error>,
) -> Result<(), Error> {
    let mut previous = None;
    while table.advance()? {
        if table.has_path() {
            let node = spellings::resolve(names, table.row.get(node_column))
                .map_err(|error| table.lines.error(error))?;
            let before = previous.replace(node).filter(|_| table.continues_path());
            each(before, node).map_err(|error| table.lines.error(error))?;
        }
    }
    Ok(())
}

/// Reads nodes: one a line, or from a table's `node`, `id` or `name` column, or the sources of a DIMACS `.ss` file.
///
/// # Errors
/// With the line, if a row does not name one node of `names`.
pub fn read_nodes(source: Source<'_>, names: &Names) -> Result<Vec<NodeId>, Error> {
    let lines = Lines::open(source)?;
    match dimacs_queries::recognise(&lines) {
        Some(header) if header.problem == Problem::SingleSource => {
            return dimacs_queries::read(lines, header, names);
        }
        Some(_) => {
            return Err(lines.file_error(
                "a DIMACS .p2p file holds pairs, not single nodes; give it as the queries of a route",
            ));
        }
        None => {}
    }
    let (table, mut nodes) = (open(lines, names)?, Vec::new());
    if let Some(column) = table.route_column("node") {
        each_step(table, column, names, |_, node| {
            nodes.push(node);
            Ok(())
        })?;
        return Ok(nodes);
    }
    each_row(table, names, |fields, line| {
        let [name] = fields else {
            let found = quoted(line);
            return Err(format!(
                "{found} does not name one node; write one a line, or head their column \"node\""
            ));
        };
        spellings::resolve(names, name).map(|node| nodes.push(node)).map_err(|error| error.to_string())
    })?;
    Ok(nodes)
}

/// Reads closures. A row with one name closes that node, and one with two the edges from the first to the second.
/// The CSV of `sunward route` closes the edges along its paths.
///
/// # Errors
/// With the line, if there is no such node or edge.
pub fn read_closures<W: Cost>(source: Source<'_>, graph: &Graph<W>) -> Result<Changes<W>, Error> {
    let (names, mut changes) = (graph.names(), graph.changes());
    let table = open(Lines::open(source)?, names)?;
    if let Some(column) = table.route_column("node") {
        each_step(table, column, names, |before, node| {
            before.map_or(Ok(()), |before| changes.close_between(before, node).map(drop))
        })?;
        return Ok(changes);
    }
    each_row(table, names, |fields, line| {
        let node = |name| spellings::resolve(names, name).map_err(|error| error.to_string());
        let closed = match *fields {
            [name] => changes.close_node(node(name)?),
            [from, to] => changes.close_between(node(from)?, node(to)?),
            _ => {
                return Err(format!("{} is neither a node nor an edge; write NODE or FROM TO", quoted(line)));
            }
        };
        closed.map(drop).map_err(|error| error.to_string())
    })?;
    Ok(changes)
}
