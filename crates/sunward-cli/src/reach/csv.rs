//! What is reached as CSV: a row for each node, for each step of the paths, or for each edge of the DAG.

use std::borrow::Cow;
use std::io::{self, Write};

use sunward::graph::{Dag, NodeId, PathCount};

use sunward_io::Place;

use super::Answer;
use crate::report::Number;
use crate::sheet::text_cell;

enum Cell<'a, W> {
    Name(Cow<'a, str>),
    Node(NodeId),
    Cost(W),
    Number(usize),
    Count(PathCount),
    Empty,
}

impl<W: Number> Answer<'_, W> {
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        match (&self.dag, &self.ends.targets[..]) {
            (Some(dag), _) => self.write_edge_rows(out, dag),
            (None, []) => self.write_node_rows(out),
            (None, _) => self.write_step_rows(out),
        }
    }

    fn write_node_rows(&self, out: &mut impl Write) -> io::Result<()> {
        let width = if self.args.bands.is_empty() { 4 } else { 5 };
        let rows = self.rows().map(|row| {
            let (parent, band) =
                (row.parent.map_or(Cell::Empty, Cell::Node), row.band.map_or(Cell::Empty, Cell::Cost));
            [
                Cell::Node(row.node),
                Cell::Cost(row.cost),
                Cell::Name(self.source_name(row.source)),
                parent,
                band,
            ]
            .into_iter()
            .take(width)
        });
        self.write_table(out, &["node", "cost", "source", "parent", "band"][..width], rows)
    }

    fn write_step_rows(&self, out: &mut impl Write) -> io::Result<()> {
        let steps = |target: &Place| {
            let name = || Cell::Name(target.name(self.reach.graph()).into_owned().into());
            let Some(path) = self.path_to(target) else {
                return vec![[name(), Cell::Empty, Cell::Empty, Cell::Empty, Cell::Empty]];
            };
            let row = |(step, &node): (usize, &NodeId)| {
                let edge = step
                    .checked_sub(1)
                    .map_or(Cell::Empty, |before| Cell::Number(path.edges[before].index()));
                [name(), Cell::Cost(path.cost), Cell::Number(step), Cell::Node(node), edge]
            };
            path.nodes.iter().enumerate().map(row).collect()
        };
        let rows = self.ends.targets.iter().flat_map(steps);
        self.write_table(out, &["to", "cost", "step", "node", "edge"], rows)
    }

    fn write_edge_rows(&self, out: &mut impl Write, dag: &Dag) -> io::Result<()> {
        let rows = dag.edges().iter().map(|&(from, to, edge)| {
            let weight = self.reach.graph().edges()[edge.index()].weight;
            let count = dag.count(if self.reach.is_backward() { from } else { to });
            [
                Cell::Node(from),
                Cell::Node(to),
                Cell::Cost(weight),
                Cell::Number(edge.index()),
                Cell::Count(count),
            ]
        });
        self.write_table(out, &["from", "to", "weight", "edge", "count"], rows)
    }

    fn write_table<'a>(
        &self,
        out: &mut impl Write,
        header: &[&str],
        rows: impl Iterator<Item: IntoIterator<Item = Cell<'a, W>>>,
    ) -> io::Result<()> {
        // The writer's own conversion would hide that a pipe was closed.
        let plain = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        let (mut writer, mut text) = (csv::Writer::from_writer(out), Vec::new());
        writer.write_record(header).map_err(plain)?;
        for row in rows {
            for cell in row {
                text.clear();
                match cell {
                    Cell::Node(node) => text.extend_from_slice(text_cell(&self.name(node)).as_bytes()),
                    Cell::Name(name) => text.extend_from_slice(text_cell(&name).as_bytes()),
                    Cell::Cost(cost) => cost.write_exactly(&mut text)?,
                    Cell::Number(number) => write!(text, "{number}")?,
                    Cell::Count(PathCount::Exact(count)) => write!(text, "{count}")?,
                    Cell::Count(count) => write!(text, "{:e}", count.to_f64())?,
                    Cell::Empty => {}
                }
                writer.write_field(&text).map_err(plain)?;
            }
            writer.write_record(None::<&[u8]>).map_err(plain)?;
        }
        writer.flush()
    }
}
