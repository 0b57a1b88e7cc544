//! `sunward reach`: all that some sources reach.

mod args;
mod csv;
mod json;
mod words;

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use anyhow::{bail, ensure};
pub use args::{Args, shield_positions};
use sunward::graph::{Dag, GraphPath, Isochrone, Location, NodeId, Reach, ReachQuery};
use sunward::{Error, Graph, Reason};
use sunward_io::{AnyGraph, Place, isochrones_geojson_of};
use sunward_viz::Drawing;

use crate::args::check_output;
use crate::network::{check_geojson, closures};
use crate::notes::remark;
use crate::output::write_table;
use crate::report::{Exit, Number, Status, StoppedBy, Summary, report_stop};

/// How the search ended, with all that printing it needs.
struct Answer<'a, W: Number> {
    args: &'a Args,
    reach: Reach<W>,
    summary: Summary<W>,
    ends: Ends,
    /// In ascending order. After a stop, just those that were searched in full.
    bands: Vec<W>,
    /// One for each band, if they are to be printed.
    isochrones: Vec<Isochrone<W>>,
    dag: Option<Dag>,
}

struct Ends {
    sources: Vec<Place>,
    targets: Vec<Place>,
    /// On roads, the position of the first source at each location.
    by_location: HashMap<Location, usize>,
}

/// A node that was reached.
struct Row<W> {
    node: NodeId,
    cost: W,
    source: Location,
    parent: Option<NodeId>,
    /// The lowest band that holds it.
    band: Option<W>,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    args.output.iter().try_for_each(|output| check_output(output, args.inputs()))?;
    args.draw.check(args.inputs())?;
    match args.network.read(&args.shared)?.graph {
        AnyGraph::Integer(graph) => answer(&graph, args),
        AnyGraph::Float(graph) => answer(&graph, args),
    }
}

fn answer<W: Number>(graph: &Graph<W>, args: &Args) -> anyhow::Result<Exit> {
    if args.geojson {
        check_geojson(graph)?;
    }
    let (files, (mut bands, ceiling)) = (&args.shared.files, args.costs::<W>()?);
    let closures = closures(graph, args.avoid.as_ref(), files)?;
    let places = args.snapping.on(graph, &closures);
    let typed = |flag, texts: &[String]| -> anyhow::Result<Vec<Place>> {
        texts.iter().map(|text| places.typed(flag, text)).collect()
    };
    let sources = match &args.sources {
        Some(file) => places.list(files, file)?,
        None => typed("--from", &args.from)?,
    };
    let on_roads = sources.iter().enumerate().rev().filter(|_| graph.roads().is_some());
    let by_location = on_roads.map(|(position, place)| (place.location, position)).collect();
    let ends = Ends { sources, targets: typed("--to", &args.to)?, by_location };
    ensure!(
        !args.dag || ends.targets.iter().all(|target| target.location.along().is_none()),
        "--dag leads to nodes; give --to a junction's id, not a position on a road"
    );

    let (limits, began) = (args.shared.limits(), Instant::now());
    let query = graph.reach(ends.sources.iter().map(|place| place.location)).backward(args.backward);
    let query = ceiling.into_iter().fold(query.changes(&closures), ReachQuery::max_cost);
    let (mut summary, reach) = Summary::of(query.limits(limits.clone()).solve()?);
    let stop = match summary.status {
        Status::Stopped { reason, lower_bound } => {
            bands.retain(|&band| lower_bound.is_some_and(|bound| band < bound));
            Some(reason)
        }
        _ => None,
    };
    let reach = match (reach, stop) {
        (Some(reach), _) => reach,
        (None, Some(reason)) => return report_stop(reason, began.elapsed(), args.shared.json),
        (None, None) => bail!("the search ended without an answer"),
    };
    let mut isochrones = Vec::new();
    let is_cancelled = stop == Some(Reason::Cancelled);
    if (args.geojson || (args.shared.json && !is_cancelled)) && graph.coordinates().is_some() {
        isochrones = match reach.isochrones_within(&bands, limits) {
            Err(Error::Stopped(reason)) => return report_stop(reason, began.elapsed(), args.shared.json),
            other => other?,
        };
    }
    let dag = match (args.dag, &ends.targets[..]) {
        (false, _) => None,
        (true, []) => Some(reach.dag()),
        (true, targets) => Some(reach.dag_to(targets.iter().map(|place| place.node))?),
    };
    summary.elapsed = began.elapsed();
    let answer = Answer { args, reach, summary, ends, bands, isochrones, dag };
    answer.check_positions()?;
    let drawing = || Ok(Drawing::reach(&answer.reach, &answer.bands)?.caption(answer.verdict()));
    args.draw.save_then(drawing, || answer.print(began, stop))
}

impl<W: Number> Answer<'_, W> {
    fn print(&self, began: Instant, stop: Option<Reason>) -> anyhow::Result<Exit> {
        let (args, file) = (self.args, self.args.output.as_ref().filter(|path| path.as_os_str() != "-"));
        let written = if stop == Some(Reason::Cancelled) && file.is_none() {
            // That Ctrl-C asked for what was found so far. Another ends the process.
            let mut out = BufWriter::new(io::stdout().lock());
            self.write(&mut out).and_then(|()| out.flush())?;
            Exit::Answered
        } else {
            write_table(file, began, args.shared.json, |out| self.write(out))?
        };
        // These formats have no place to say so.
        if let Some(reason) = stop.filter(|_| args.csv || args.geojson) {
            remark(format_args!("{}; the output is incomplete", StoppedBy(reason)));
        }
        Ok(written.max(self.summary.exit()))
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self.args {
            Args { geojson: true, bands, .. } if bands.is_empty() => self.write_points(out),
            Args { geojson: true, .. } => {
                out.write_all(isochrones_geojson_of(self.reach.graph(), &self.isochrones).as_bytes())
            }
            Args { csv: true, .. } => self.write_csv(out),
            args if args.shared.json => self.write_json(out),
            _ => self.write_words(out),
        }
    }

    fn name(&self, node: NodeId) -> Cow<'_, str> {
        self.reach.graph().names().get(node).unwrap_or_default()
    }

    fn source_name(&self, source: Location) -> Cow<'_, str> {
        match self.ends.by_location.get(&source) {
            Some(&position) => self.ends.sources[position].name(self.reach.graph()),
            None => self.name(source.node()),
        }
    }

    fn path_to(&self, target: &Place) -> Option<GraphPath<W>> {
        self.reach.path_to(target.location).ok().flatten()
    }

    /// Cheapest first.
    fn rows(&self) -> impl Iterator<Item = Row<W>> {
        let counts = Vec::from_iter(self.bands.iter().map(|&band| self.reach.within(band).len()));
        self.reach.nodes().iter().enumerate().filter_map(move |(rank, &node)| {
            Some(Row {
                node,
                cost: self.reach.cost(node)?,
                source: self.reach.source_location(node)?,
                parent: self.reach.parent(node).map(|(parent, _)| parent),
                band: self.bands.get(counts.partition_point(|&count| count <= rank)).copied(),
            })
        })
    }

    /// Refuses, before anything is written, points that cannot be placed.
    fn check_positions(&self) -> anyhow::Result<()> {
        let points =
            self.reach.graph().coordinates().filter(|_| self.args.geojson && self.args.bands.is_empty());
        match points.and_then(|points| self.reach.nodes().iter().find(|&&node| points.get(node).is_none())) {
            Some(&node) => {
                bail!("node {:?} has no position for GeoJSON; add it to the coordinates", self.name(node))
            }
            None => Ok(()),
        }
    }
}
