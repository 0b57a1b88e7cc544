//! Paths as CSV: a row for each node, or with `--costs-only` for each path.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Args;
use super::print::{Item, Printer};
use crate::report::Number;
use crate::sheet::{text_cell, write_rows};

pub fn columns(args: &Args, has_distances: bool) -> Vec<&'static str> {
    let figures = if args.alternatives.is_some() { &["overlap", "stretch"][..] } else { &[] };
    let steps = if args.costs_only { &[][..] } else { &["step", "node", "edge"] };
    let distances = if has_distances { &["from_distance", "to_distance"][..] } else { &[] };
    [&["from", "to", "status", "path", "cost"], distances, figures, steps].concat()
}

impl<W: Number, O: Write> Printer<'_, W, O> {
    fn leading_cells(&self, status: &str) -> Vec<String> {
        self.end_names().iter().map(|name| text_cell(name).into()).chain([status.to_owned()]).collect()
    }

    pub fn path_as_rows(&mut self, Item { cost, path, figures }: Item<'_, W>) -> io::Result<()> {
        let (mut common, mut digits) = (self.leading_cells("found"), Vec::new());
        cost.write_exactly(&mut digits)?;
        common.extend([(self.printed + 1).to_string(), String::from_utf8_lossy(&digits).into()]);
        common.extend(self.distances.iter().flatten().map(f64::to_string));
        common.extend(
            figures.into_iter().flat_map(|(overlap, stretch)| [overlap.to_string(), stretch.to_string()]),
        );
        let Some(path) = path else { return write_rows(&mut self.out, [common]) };
        let names = self.graph.names_along(path);
        let rows = names.iter().enumerate().map(|(step, name)| {
            let edge =
                step.checked_sub(1).map_or(String::new(), |before| path.edges[before].index().to_string());
            common.iter().map(Cow::from).chain([step.to_string().into(), text_cell(name), edge.into()])
        });
        write_rows(&mut self.out, rows)
    }

    pub fn status_as_row(&mut self, status: &str) -> io::Result<()> {
        let mut cells = self.leading_cells(status);
        cells.extend([String::new(), String::new()]);
        cells.extend(self.distances.iter().flatten().map(f64::to_string));
        cells.resize(columns(self.args, self.distances.is_some()).len(), String::new());
        write_rows(&mut self.out, [cells])
    }
}
