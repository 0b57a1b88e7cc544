//! `sunward route`: shortest paths in a graph file.

mod answer;
mod conditions;
mod csv;
mod geojson;
mod print;
mod single;
mod stream;
mod words;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::ArgGroup;
use sunward::Graph;
use sunward::graph::{Algorithm, Route, Variety};
use sunward::options::RouteOptions;
use sunward_io::{AnyGraph, GraphOptions};

use crate::args::Shared;
use crate::choice::{choice, default};
use crate::draw::Draw;
use crate::network::{Network, check_geojson, closures};
use crate::places::Snapping;
use crate::report::{Exit, Number};
use crate::{compare, ordered, sheet};
use answer::answer;
use conditions::Conditions;
use print::{Extras, Printer};
use single::Single;

const EXAMPLES: &str = "Examples:
  sunward route examples/town.txt --undirected --from Harbour --to Castle -k 3 --draw town.svg
  sunward route roads.gr.gz --queries trips.csv --costs-only --json
  sunward route city.graphml --weight length --from 47.31,8.52 --to 47.37,8.54 --alternatives 3 --geojson
  sunward route examples/tolls.csv --undirected --from Port --to City --limit toll=6 -k 3
  sunward route examples/village.osm --profile car --from 47.0002,8.001 --to 47.0058,8.0085";

/// Find the shortest path, the K shortest, or real alternatives in a graph
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("question").required(true).args(["from", "queries"]))]
pub struct Args {
    /// The node to start from; with coordinates also a position, as LAT,LON or X,Y
    #[arg(long, value_name = "NODE", requires = "to", allow_hyphen_values = true)]
    from: Option<String>,

    /// The node or position to reach
    #[arg(
        long,
        value_name = "NODE",
        requires = "from",
        conflicts_with = "queries",
        allow_hyphen_values = true
    )]
    to: Option<String>,

    #[command(flatten)]
    snapping: Snapping,

    /// Answer each row of this table, whose first two columns are source and target, as nodes or positions
    #[arg(long, value_name = "FILE", conflicts_with = "draw")]
    queries: Option<PathBuf>,

    /// How many paths to find, cheapest first [default: 1]
    #[arg(short, value_parser = clap::value_parser!(u64).range(1..))]
    k: Option<u64>,

    /// Let paths repeat nodes and edges
    #[arg(long)]
    walks: bool,

    /// Count paths that differ only in which parallel edge they take, as --walks always does
    #[arg(long)]
    parallel_edges: bool,

    /// Print costs without their paths
    #[arg(long)]
    costs_only: bool,

    /// Ignore paths that cost more than this
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    max_cost: Option<String>,

    /// Find up to N routes that really differ, the shortest among them
    #[arg(long, value_name = "N")]
    alternatives: Option<usize>,

    #[arg(help = format!(
        "The most of any earlier route that an alternative may share [default: {}%]",
        100.0 * Variety::DEFAULT_MAX_OVERLAP
    ))]
    #[arg(long, value_name = "SHARE", visible_alias = "overlap", value_parser = share)]
    max_overlap: Option<f64>,

    #[arg(help = format!(
        "The most that an alternative may cost, as a multiple of the shortest path [default: {}]",
        Variety::DEFAULT_MAX_STRETCH
    ))]
    #[arg(long, value_name = "FACTOR", visible_alias = "stretch", value_parser = stretch)]
    max_stretch: Option<f64>,

    /// Close what this file lists: a node, or FROM TO, on each line; on roads also way ID, or LAT,LON
    #[arg(long, value_name = "FILE")]
    avoid: Option<PathBuf>,

    /// Print CSV, with a row for each node of each path
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print GeoJSON; the graph needs longitudes and latitudes
    #[arg(long, conflicts_with_all = ["json", "csv", "costs_only"])]
    geojson: bool,

    /// How to search; several, with commas between, are compared
    #[arg(
        long,
        value_name = "NAME",
        value_parser = choice::<Algorithm>(),
        ignore_case = true,
        value_delimiter = ',',
        default_value = default::<Algorithm>()
    )]
    algo: Vec<Algorithm>,

    #[command(flatten)]
    conditions: Conditions,

    #[command(flatten)]
    network: Network,

    #[command(flatten)]
    shared: Shared,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Words,
    Json,
    Csv,
    GeoJson,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    number.trim().parse::<f64>().map(|number| number / whole).map_err(|_| "write it like 60% or 0.6")
}

/// A percentage is refused, as 130% could be the whole cost or what is added to it.
fn stretch(text: &str) -> Result<f64, &'static str> {
    let advice = "write a multiple of the shortest path's cost, such as 1.3 for up to 30% longer";
    text.trim().parse().map_err(|_| advice)
}

impl Args {
    fn style(&self) -> Style {
        match (self.shared.json, self.csv, self.geojson) {
            (true, ..) => Style::Json,
            (_, true, _) => Style::Csv,
            (.., true) => Style::GeoJson,
            _ => Style::Words,
        }
    }

    /// How many paths are asked for.
    fn wanted(&self) -> u64 {
        match &self.conditions {
            Conditions { pareto: Some(_), .. } => self.k.unwrap_or(u64::MAX),
            Conditions { disjoint: Some(_), .. } => self.options(self.algo[0]).disjoint_count() as u64,
            _ => self.alternatives.map_or(self.k.unwrap_or(1), |count| count as u64),
        }
    }

    /// Whether the answer is the shortest path alone.
    fn is_one_path(&self) -> bool {
        let Conditions { pareto, disjoint, .. } = &self.conditions;
        self.wanted() == 1 && self.alternatives.is_none() && pareto.is_none() && disjoint.is_none()
    }

    /// Those whose totals are shown.
    fn columns(&self) -> Vec<String> {
        self.options(self.algo[0]).columns().into_iter().map(String::from).collect()
    }

    fn options(&self, algorithm: Algorithm) -> RouteOptions {
        let mut options = RouteOptions::default();
        options.algorithm = algorithm;
        options.k = self.k.filter(|&k| k > 1 || self.conditions.disjoint.is_some());
        self.conditions.set(&mut options);
        options.walks = self.walks;
        options.parallel_edges = self.parallel_edges;
        options.alternatives = self.alternatives;
        options.max_overlap = self.max_overlap;
        options.max_stretch = self.max_stretch;
        options
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let for_one_algorithm = [
        ("-k", args.k > Some(1)),
        ("--alternatives", args.alternatives.is_some()),
        ("--queries", args.queries.is_some()),
        ("--csv", args.csv),
        ("--geojson", args.geojson),
    ];
    compare::check(&args.algo, &[&for_one_algorithm[..], &args.conditions.flags()].concat())?;
    args.draw.check(args.network.inputs().chain(&args.avoid))?;
    let checked = args.algo.iter().map(|&algorithm| args.options(algorithm).check());
    compare::add_notes(&checked.collect::<Result<Vec<_>, _>>()?);
    let base = args.shared.graph_options().few_paths(args.queries.is_none());
    let (base, files) = (args.columns().into_iter().fold(base, GraphOptions::total), &args.shared.files);
    let file = args.network.read_from(files.open(&args.network.graph)?, files, base)?;
    if file
        .weight
        .as_ref()
        .zip(args.conditions.pareto.as_ref())
        .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
    {
        let text = "--pareto names the column that is the weight, so there is nothing to trade; choose another with --weight";
        crate::notes::add(sunward::Note::new("same_column", text));
    }
    match file.graph {
        AnyGraph::Integer(graph) => answer_all(&graph, args),
        AnyGraph::Float(graph) => answer_all(&graph, args),
    }
}

fn answer_all<W: Number>(graph: &Graph<W>, args: &Args) -> anyhow::Result<Exit> {
    if args.geojson {
        check_geojson(graph)?;
    }
    args.algo.iter().try_for_each(|&algorithm| args.options(algorithm).check_graph(graph))?;
    let files = &args.shared.files;
    let ceiling = args.max_cost.as_ref().map(|text| {
        W::parse_ceiling(text)
            .with_context(|| format!("--max-cost is {text:?}, but must be a number of zero or more"))
    });
    let ceiling = ceiling.transpose()?;
    let closures = closures(graph, args.avoid.as_ref(), files)?;
    let places = args.snapping.on(graph, &closures);
    let trips = match (&args.queries, &args.from, &args.to) {
        (Some(file), ..) => places.pairs(files, file)?,
        (None, Some(from), Some(to)) => vec![[places.typed("--from", from)?, places.typed("--to", to)?]],
        _ => bail!("give --from and --to, or --queries"),
    };
    let waypoints = args.conditions.via.iter().map(|text| Ok(places.typed("--via", text)?.location));
    let waypoints = &waypoints.collect::<anyhow::Result<Vec<_>>>()?;
    // A single query's notes give its distances.
    let (has_roads, has_positions) =
        (graph.roads().is_some(), trips.iter().flatten().any(|end| end.snapped.is_some()));
    let extras = Extras { has_distances: has_positions && (args.queries.is_some() || has_roads), has_roads };
    let limits = args.shared.limits();
    let route = |index: usize| {
        let route = graph
            .route(trips[index][0].location, trips[index][1].location)
            .limits(limits.clone())
            .changes(&closures);
        let route = waypoints.iter().fold(args.options(args.algo[0]).apply(route), Route::via);
        ceiling.into_iter().fold(route, Route::max_cost)
    };
    if args.draw.is_wanted() || args.algo.len() > 1 {
        return Single {
            args,
            graph,
            ends: &trips[0],
            waypoints,
            extras,
            closures: &closures,
            route: route(0),
        }
        .run();
    }
    let ask = |index: usize, out: &mut ordered::Output<'_>| {
        let mut printer = Printer::new(graph, &trips[index], (args, extras), out, index == 0);
        Ok(answer(route(index), args, &mut printer).with_context(|| printer.trip())?.exit())
    };
    framed(args, extras, || match args.queries {
        Some(_) => ordered::batch(trips.len(), args.shared.threads(), ask),
        None => ordered::single(|out| ask(0, out)),
    })
}

/// Puts what the style needs before and after all that `print` writes.
fn framed<T>(args: &Args, extras: Extras, print: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    match args.style() {
        Style::Csv => sheet::write_rows(&mut io::stdout(), [csv::columns(args, extras)])?,
        Style::GeoJson => io::stdout().write_all(geojson::opening().as_bytes())?,
        Style::Words | Style::Json => {}
    }
    let result = print();
    if args.geojson {
        io::stdout().write_all(geojson::CLOSING.as_bytes())?;
    }
    result
}
