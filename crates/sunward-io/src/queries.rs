//! Lists of source and target pairs.

use sunward::graph::{Names, NodeId};
use sunward::{Setting, message};

use crate::columns::end_pairs;
use crate::dialect::HEADER;
use crate::dimacs_queries::{self, Problem};
use crate::error::quoted;
use crate::lines::Lines;
use crate::table::{Row, Table, names_a_node};
use crate::{Error, Source, spellings};

/// Reads a table whose first two columns, or whose columns headed so, are source and target; or a DIMACS `.p2p` file.
///
/// # Errors
/// With the line, if a row is short or names a node that is not in `names`.
pub fn read_queries(source: Source<'_>, names: &Names) -> Result<Vec<(NodeId, NodeId)>, Error> {
    let lines = Lines::open(source)?;
    match dimacs_queries::recognise(&lines) {
        Some(header) if header.problem == Problem::PointToPoint => {
            let nodes = dimacs_queries::read(lines, header, names)?;
            return Ok(nodes.as_chunks().0.iter().map(|&[from, to]| (from, to)).collect());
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
    };
    let mut table = Table::of_nodes(lines, Some(names), is_header)?;
    table.check_title(|line| names_a_node(line, names))?;
    let (from, to) = table.ends()?.unwrap_or((0, 1));
    let (mut pairs, mut has_paths) = (Vec::new(), false);
    while table.advance()? {
        // In our own output, one query has many rows: its paths, and perhaps then the status that ended them.
        if table.continues_path() || table.is_later_path() {
            continue;
        }
        let node = |column: usize| match table.row.get(column) {
            "" => Err(table
                .lines
                .error(format_args!("{} does not name a source and a target", quoted(table.lines.line())))),
            name => spellings::resolve(names, name).map_err(|error| table.lines.error(error)),
        };
        match (node(from), node(to)) {
            (Err(error), Err(_)) if pairs.is_empty() && table.header.is_none() => {
                return Err(error.and(message!["if this line is a header, use ", HEADER.to("yes")]));
            }
            (from, to) => {
                let pair = (from?, to?);
                let ends_answer = has_paths && !table.has_path() && pairs.last() == Some(&pair);
                has_paths = table.has_path();
                if !ends_answer {
                    pairs.push(pair);
                }
            }
        }
    }
    Ok(pairs)
}
