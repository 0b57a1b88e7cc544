//! Paths as CSV: a row for each node, or with `--costs-only` for each path.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Args;
use super::conditions::total_as_json;
use super::print::{Extras, Item, Printer};
use crate::report::Number;
use crate::sheet::{text_cell, write_rows};

pub fn columns(args: &Args, Extras { has_distances, has_roads }: Extras) -> Vec<String> {
    let figures = if args.alternatives.is_some() { &["overlap", "stretch"][..] } else { &[] };
    let steps = if args.costs_only { &[][..] } else { &["step", "node", "edge"] };
    let distances = if has_distances { &["from_distance", "to_distance"][..] } else { &[] };
    let roads = if has_roads && !args.costs_only { &["way", "metres", "seconds"][..] } else { &[] };
    let [before, after] =
        [[&["from", "to", "status", "path", "cost"], distances, figures].concat(), [steps, roads].concat()];
    let totals = args.columns().into_iter().map(|column| format!("total_{column}"));
    before.into_iter().map(String::from).chain(totals).chain(after.into_iter().map(String::from)).collect()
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
        common.extend(self.totals.iter().map(|(_, total)| total_as_json(*total).to_string()));
        let Some(path) = path else { return write_rows(&mut self.out, [common]) };
        let (graph, names, itinerary) =
            (self.graph, self.graph.names_along(path), self.graph.itinerary([path]));
        let rows = names.iter().enumerate().map(|(step, name)| {
            let edge = step.checked_sub(1).map(|before| path.edges[before]);
            let way = edge.and_then(|edge| graph.way_of(edge)).map_or(String::new(), |way| way.to_string());
            let roads = itinerary
                .as_ref()
                .map(|it| [way, it.metres.to_string(), it.seconds.to_string()].map(Cow::from));
            let edge = edge.map_or(String::new(), |edge| edge.index().to_string());
            let own = [step.to_string().into(), text_cell(name), edge.into()];
            common.iter().map(Cow::from).chain(own).chain(roads.into_iter().flatten())
        });
        write_rows(&mut self.out, rows)
    }

    pub fn status_as_row(&mut self, status: &str) -> io::Result<()> {
        let mut cells = self.leading_cells(status);
        cells.extend([String::new(), String::new()]);
        cells.extend(self.distances.iter().flatten().map(f64::to_string));
        cells.resize(columns(self.args, self.extras).len(), String::new());
        write_rows(&mut self.out, [cells])
    }
}
