//! One query's paths, written as they come.

use std::borrow::Cow;
use std::io::{self, Write};

use sunward::Graph;
use sunward::graph::{GraphPath, Total};
use sunward_io::Place;

use super::conditions::{Finding, write_totals};
use super::{Args, Style};
use crate::report::{Number, Printable, Summary, write_json_path, write_json_string};

/// One path of an answer.
#[derive(Clone, Copy)]
pub struct Item<'a, W> {
    pub cost: W,
    /// It may be missing for `--costs-only`.
    pub path: Option<&'a GraphPath<W>>,
    /// The overlap and stretch of an alternative.
    pub figures: Option<(f64, f64)>,
}

impl<'a, W: Number> Item<'a, W> {
    pub fn of(path: &'a GraphPath<W>) -> Self {
        Self { cost: path.cost, path: Some(path), figures: None }
    }
}

/// What every answer of a run says, beyond the usual.
#[derive(Clone, Copy)]
pub struct Extras {
    pub has_distances: bool,
    pub has_roads: bool,
}

pub struct Printer<'a, W: Number, O> {
    pub graph: &'a Graph<W>,
    pub ends: &'a [Place; 2],
    pub extras: Extras,
    /// How far each end's position is from its node or road, if that is to be shown.
    pub distances: Option<[f64; 2]>,
    pub args: &'a Args,
    pub out: O,
    /// Whether no query comes before this one.
    pub is_first: bool,
    pub printed: u64,
    /// The first paths, if they are to be drawn.
    pub drawn: Vec<GraphPath<W>>,
    /// The overlap and stretch of each, if they are alternatives.
    pub figures: Vec<(f64, f64)>,
    /// The columns that are shown, each with the total of the path being printed.
    pub totals: Vec<(String, Total)>,
    pub finding: Option<Finding<W>>,
}

impl<'a, W: Number, O: Write> Printer<'a, W, O> {
    pub fn new(
        graph: &'a Graph<W>,
        ends: &'a [Place; 2],
        (args, extras): (&'a Args, Extras),
        out: O,
        is_first: bool,
    ) -> Self {
        let distances = extras
            .has_distances
            .then(|| ends.each_ref().map(|end| end.snapped.map_or(0.0, |it| it.distance)));
        let totals = args.columns().into_iter().map(|column| (column, Total::Integer(0))).collect();
        Self {
            graph,
            ends,
            extras,
            distances,
            args,
            out,
            is_first,
            printed: 0,
            drawn: Vec::new(),
            figures: Vec::new(),
            totals,
            finding: None,
        }
    }

    pub fn needs_paths(&self) -> bool {
        !self.args.costs_only || !self.totals.is_empty() || self.args.draw.is_wanted()
    }

    /// Keeps a path for the drawing, if there is one and it has room. A front's chart has room for all.
    pub fn keep(&mut self, path: impl FnOnce() -> Option<GraphPath<W>>) {
        if self.args.draw.is_wanted()
            && (self.drawn.len() < sunward_viz::MAX_PATHS || self.args.conditions.pareto.is_some())
        {
            self.drawn.extend(path());
        }
    }

    pub fn end_names(&self) -> [Cow<'a, str>; 2] {
        self.ends.each_ref().map(|end| end.name(self.graph))
    }

    /// The query, in words.
    pub fn trip(&self) -> String {
        let [from, to] = self.end_names();
        format!("from {} to {}", Printable(&from), Printable(&to))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn path(&mut self, item: Item<'_, W>) -> io::Result<()> {
        if let Some(path) = item.path {
            for (column, total) in &mut self.totals {
                *total = self.graph.total(path, column).map_err(io::Error::other)?;
            }
        }
        let item = Item { path: item.path.filter(|_| !self.args.costs_only), ..item };
        match self.args.style() {
            Style::Words => self.path_in_words(item),
            Style::Json => self.path_as_json(item),
            Style::Csv => self.path_as_rows(item),
            Style::GeoJson => self.path_as_feature(item),
        }?;
        self.printed += 1;
        Ok(())
    }

    pub fn finish(&mut self, summary: &Summary<W>) -> io::Result<()> {
        if matches!(self.args.style(), Style::Csv | Style::GeoJson)
            && let Some(obstacle) = self.finding.as_ref().and_then(|it| it.obstacle(self.graph))
        {
            crate::notes::remark(format_args!("{}, {obstacle}", self.trip()));
        }
        match self.args.style() {
            Style::Words => self.finish_in_words(summary),
            Style::Json => {
                if self.printed == 0 {
                    self.open_json()?;
                }
                self.out.write_all(b"]")?;
                self.finding.iter().try_for_each(|it| it.write_json(&mut self.out, self.graph))?;
                self.out.write_all(b",")?;
                summary.finish_json(&mut self.out)
            }
            // A path speaks for itself in these, so only its absence or a stop needs saying.
            _ if summary.status.name() == "found" => Ok(()),
            Style::Csv => self.status_as_row(summary.status.name()),
            Style::GeoJson => self.status_as_feature(summary.status.name()),
        }
    }

    /// The fields `from` and `to`, and their distances.
    pub fn write_ends(&mut self) -> io::Result<()> {
        for (opening, name) in [r#""from":"#, r#","to":"#].into_iter().zip(self.end_names()) {
            self.out.write_all(opening.as_bytes())?;
            write_json_string(&mut self.out, &name)?;
        }
        if let Some([from, to]) = self.distances {
            write!(self.out, r#","from_distance":{from:?},"to_distance":{to:?}"#)?;
        }
        Ok(())
    }

    fn open_json(&mut self) -> io::Result<()> {
        self.out.write_all(b"{")?;
        self.write_ends()?;
        self.out.write_all(br#","paths":["#)
    }

    fn path_as_json(&mut self, item: Item<'_, W>) -> io::Result<()> {
        if self.printed == 0 { self.open_json() } else { self.out.write_all(b",") }?;
        self.out.write_all(b"{")?;
        self.write_fields(item)?;
        self.out.write_all(b"}")
    }

    /// A path's JSON fields.
    pub fn write_fields(&mut self, Item { cost, path, figures }: Item<'_, W>) -> io::Result<()> {
        let out = &mut self.out;
        out.write_all(br#""cost":"#)?;
        cost.write_exactly(out)?;
        if let Some((overlap, stretch)) = figures {
            write!(out, r#","overlap":{overlap:?},"stretch":{stretch:?}"#)?;
        }
        if !self.totals.is_empty() {
            write_totals(out, "totals", self.totals.iter().map(|(column, total)| (column.as_str(), *total)))?;
        }
        path.map_or(Ok(()), |path| write_json_path(out, self.graph, path))
    }
}
