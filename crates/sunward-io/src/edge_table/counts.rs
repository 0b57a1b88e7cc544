//! A first line `N M`, which counts the nodes and the edges as in a programming contest.

use sunward::graph::{Edge, Names, NodeId};
use sunward::message;

use crate::Error;
use crate::dialect::HEADER;
use crate::edges::{Edges, check_size};
use crate::lines::Lines;
use crate::number::whole;
use crate::table::{Row, Separator, Table};

pub(super) struct Counts {
    nodes: u64,
    edges: u64,
    line: u64,
    /// Above edges without weights, the line could be one of them.
    pub may_be_edge: bool,
}

impl Counts {
    /// The table is at its first row.
    pub fn of(table: &Table<'_>) -> Option<Self> {
        if table.header.is_some() {
            return None;
        }
        // The counts may have a space between them where the edges have commas.
        let spaced = Row::of(table.row.get(0), Separator::Spaces);
        let row = if table.row.len() == 1 { &spaced } else { &table.row };
        let [nodes, edges] = [0, 1].map(|column| whole(row.get(column).as_bytes()));
        let (nodes, edges) = nodes.zip(edges).filter(|_| row.len() == 2)?;
        let sample = table.sample();
        let next_width = sample[1..].iter().map(Row::len).find(|&width| width > 0)?;
        let may_be_edge = table.row.len() == 2 && next_width <= 2;
        let is_ruled_out = may_be_edge && table.lines.dialect.has_header == Some(false);
        (!is_ruled_out).then_some(Self { nodes, edges, line: table.lines.number(), may_be_edge })
    }

    /// Holds the edges to the counts, and adds the numbered nodes that no edge touches.
    pub fn apply(&self, names: &mut Names, edges: &mut Edges, lines: &Lines<'_>) -> Result<(), Error> {
        if self.may_be_edge && !self.remove_from(names, edges, lines) {
            return Ok(());
        }
        let refuse = |declared: u64, things: &str, found: usize| {
            let cause = format!(
                "this line reads as the counts of nodes and edges, but there are {found} {things} and not {declared}; \
                 correct it, or give it a weight if it is an edge, or begin it with #"
            );
            Err(lines.error_at(self.line, cause))
        };
        if edges.list.len() as u64 != self.edges {
            return refuse(self.edges, "edges", edges.list.len());
        }
        let numbers = node_numbers(names);
        let Some(first) = self.first_number(&numbers, &edges.list) else {
            return if names.len() as u64 > self.nodes {
                refuse(self.nodes, "nodes", names.len())
            } else {
                Ok(())
            };
        };
        check_size(self.nodes, self.edges).map_err(|cause| lines.error_at(self.line, cause))?;
        edges.renumber(|node| NodeId::new((numbers[node.index()].unwrap_or(first) - first) as u32));
        *names =
            Names::numbered(first as u32, self.nodes as usize).map_err(|error| lines.file_error(error))?;
        Ok(())
    }

    /// Decides on a line that was read as the first edge. Returns whether it is the counts, and so was removed.
    fn remove_from(&self, names: &Names, edges: &mut Edges, lines: &Lines<'_>) -> bool {
        let rest = &edges.list[1..];
        if rest.len() as u64 != self.edges {
            return false;
        }
        let numbers = node_numbers(names);
        let last =
            rest.iter().flat_map(|edge| [edge.from, edge.to]).filter_map(|end| numbers[end.index()]).max();
        if last.is_some_and(|last| last > self.nodes) {
            return false;
        }
        let is_counts = self.first_number(&numbers, rest).is_some() && last >= self.nodes.checked_sub(1);
        let text = if is_counts {
            edges.list.remove(0);
            message![
                "this line is read as the counts of nodes and edges; if it is an edge, use ",
                HEADER.to("no")
            ]
        } else {
            message!["this line is read as an edge; if it counts the nodes and edges, use ", HEADER.to("yes")]
        };
        lines.note("counts_line", self.line, text);
        is_counts
    }

    /// 1 or 0, if the edges' ends are among as many numbers from there as there are nodes.
    fn first_number(&self, numbers: &[Option<u64>], edges: &[Edge<u64>]) -> Option<u64> {
        let ends = edges.iter().flat_map(|edge| [edge.from, edge.to]);
        [1, 0].into_iter().find(|&first| {
            let fits = |number: u64| number.checked_sub(first).is_some_and(|index| index < self.nodes);
            ends.clone().all(|end| numbers[end.index()].is_some_and(fits))
        })
    }
}

/// Each node's name as a number, if it is plainly one: `007` is not 7.
fn node_numbers(names: &Names) -> Vec<Option<u64>> {
    let number = |name: &str| name.parse().ok().filter(|_| name == "0" || !name.starts_with(['0', '+']));
    names.iter().map(|name| number(&name)).collect()
}
