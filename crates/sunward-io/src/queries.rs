//! Lists of source and target pairs.

use sunward::graph::{Names, NodeId, NodeRef};

use crate::columns::end_pairs;
use crate::error::quoted;
use crate::lines::Lines;
use crate::table::{Row, Table, names_a_node};
use crate::{Error, Source};

/// Reads a table whose first two columns, or whose columns headed so, are source and target.
///
/// # Errors
/// With the line, if a row is short or names a node that is not in `names`.
pub fn read_queries(source: Source<'_>, names: &Names) -> Result<Vec<(NodeId, NodeId)>, Error> {
    let is_header = |row: &Row| {
        let are_nodes = |(from, to)| names.find(row.get(from)).and(names.find(row.get(to))).is_some();
        end_pairs(row, false).first().is_some_and(|&columns| !are_nodes(columns))
    };
    let mut table = Table::open(Lines::open(source)?, is_header)?;
    table.check_title(|line| names_a_node(line, names))?;
    let (from, to) = table.ends()?.unwrap_or((0, 1));
    let mut pairs = Vec::new();
    while table.advance()? {
        let node = |column: usize| match table.row.get(column) {
            "" => Err(table
                .lines
                .error(format_args!("{} does not name a source and a target", quoted(table.lines.line())))),
            name => name.resolve(names).map_err(|error| table.lines.error(error)),
        };
        match (node(from), node(to)) {
            (Err(error), Err(_)) if pairs.is_empty() && table.header.is_none() => {
                return Err(error.and("if this line is a header, name the columns source and target"));
            }
            (from, to) => pairs.push((from?, to?)),
        }
    }
    Ok(pairs)
}
