//! `sunward tour`: the best order in which to visit stops.

mod args;
mod json;
mod words;

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{anyhow, ensure};
pub use args::Args;
use sunward::graph::{Names, NodeId};
use sunward::options::distinct_locations;
use sunward::tour::{Stops, Tour, TourQuery};
use sunward::{Error, Event, Graph};
use sunward_io::{AnyGraph, AnyStops, Place, StopsFile, parse_position, read_stops, write_tour};
use sunward_viz::Drawing;

use crate::args::check_output;
use crate::network::closures;
use crate::notes;
use crate::progress::Progress;
use crate::report::{Exit, Number, Printable, Status, Summary};

/// How the search ended, with all that printing it needs.
struct Answer<'a, W: Number> {
    args: &'a Args,
    names: &'a Names,
    graph: Option<&'a Graph<W>>,
    summary: Summary<W>,
    /// The best that was found, even if the search was stopped.
    tour: Option<Tour<W>>,
    unreachable: Vec<usize>,
    /// The stops on a graph, as they were listed.
    places: Vec<Place>,
}

impl<W: Number> Answer<'_, W> {
    fn names_of(&self, stops: &[usize]) -> Vec<Cow<'_, str>> {
        stops.iter().filter_map(|&stop| self.names.get(NodeId::new(stop as u32))).collect()
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    match &args.output {
        Some(path) if path == Path::new("-") => {
            ensure!(!args.shared.json, "--json and -o - cannot both print; give -o a file's name");
        }
        Some(path) => check_output(path, args.network.inputs().chain(&args.stops).chain(&args.avoid))?,
        None => {}
    }
    args.draw.check(args.network.inputs().chain(&args.stops).chain(&args.avoid))?;
    let files = &args.shared.files;
    if let Some(list) = &args.stops {
        return match args.network.read(&args.shared)?.graph {
            AnyGraph::Integer(graph) => on_graph(&graph, list, args),
            AnyGraph::Float(graph) => on_graph(&graph, list, args),
        };
    }
    ensure!(!args.snapping.is_set(), "--max-distance is for positions on a graph, whose tour needs --stops");
    let file = read_stops(files.open(&args.network.graph)?, &args.stops_options()?)?;
    match &file.stops {
        AnyStops::Integer(stops) => of_stops(stops, &file, args),
        AnyStops::Float(stops) => of_stops(stops, &file, args),
    }
}

fn of_stops<W: Number>(stops: &Stops<W>, file: &StopsFile, args: &Args) -> anyhow::Result<Exit> {
    let answer = solve(stops.tour(), &file.names, None, [args.start.as_deref(), args.end.as_deref()], args)?;
    finish(&answer, |tour| Drawing::tour(&file.names, file.coordinates.as_ref(), tour))
}

fn on_graph<W: Number>(graph: &Graph<W>, list: &Path, args: &Args) -> anyhow::Result<Exit> {
    let closures = closures(graph, args.avoid.as_ref(), &args.shared.files)?;
    let locator = args.snapping.on(graph, &closures);
    let places = locator.list(&args.shared.files, list)?;
    // An end that is none of these is reported as no stop, below.
    let find = |flag, text: &str| match places.iter().find(|place| place.name(graph) == text) {
        Some(place) => Ok(Some(place.clone())),
        None if graph.roads().is_some() && parse_position(text).is_some() => {
            locator.typed(flag, text).map(Some)
        }
        None => Ok(graph.node(text).ok().map(Place::from)),
    };
    let ends = [("--start", &args.start), ("--end", &args.end)]
        .map(|(flag, end)| end.as_ref().map_or(Ok(None), |it| find(flag, it)));
    let ends = ends.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
    let all = places.iter().chain(ends.iter().flatten()).rev();
    let called: HashMap<_, _> = all.map(|place| (place.location, place.name(graph))).collect();
    let (listed, added) =
        (places.iter().map(|place| place.location), ends.iter().flatten().map(|end| end.location));
    let (stops, repeated) = distinct_locations(listed, added, |stop| Printable(&called[&stop]).to_string());
    repeated.into_iter().for_each(notes::add);
    let mut names = Names::new();
    for (position, stop) in stops.iter().enumerate() {
        let name = &called[stop];
        ensure!(
            names.insert(name)?.index() == position,
            "{}: two stops are called {name:?}; rename one",
            list.display()
        );
    }
    let ends = [0, 1].map(|end| {
        ends[end].as_ref().map(|it| &*called[&it.location]).or([&args.start, &args.end][end].as_deref())
    });
    let answer = solve(graph.tour(&stops).changes(&closures), &names, Some(graph), ends, args)?;
    let answer = Answer { places: places.clone(), ..answer };
    finish(&answer, |tour| Drawing::named_graph_tour(graph, &stops, &names, Some(&closures), tour))
}

fn finish<W: Number>(
    answer: &Answer<'_, W>,
    drawing: impl FnOnce(Option<&Tour<W>>) -> Result<Drawing, Error>,
) -> anyhow::Result<Exit> {
    let drawing = || Ok(drawing(answer.tour.as_ref())?.caption(answer.summary.verdict()));
    answer.args.draw.save_then(drawing, || print(answer))
}

fn find_stop(flag: &str, name: &str, names: &Names) -> anyhow::Result<usize> {
    sunward_io::resolve_name(names, name).map(NodeId::index).map_err(|error| match error {
        Error::UnknownNode { name, hint, .. } => anyhow!("{flag}: there is no stop {name:?}{hint}"),
        other => other.into(),
    })
}

fn solve<'a, W: Number>(
    query: TourQuery<W>,
    names: &'a Names,
    graph: Option<&'a Graph<W>>,
    [start, end]: [Option<&str>; 2],
    args: &'a Args,
) -> anyhow::Result<Answer<'a, W>> {
    let mut options = args.options();
    options.start = start.map(|name| find_stop("--start", name, names)).transpose()?;
    options.end = end.map(|name| find_stop("--end", name, names)).transpose()?;
    args.shared.start_pool()?;
    let query = options.apply(query).limits(args.shared.limits());
    query.notes().into_iter().for_each(notes::add);
    let progress = Progress::new("Searching");
    let (summary, tour) = Summary::of(query.solve_observed(|event| {
        if let Event::Improved { cost, .. } = event {
            progress.report_best(cost);
        }
    })?);
    let unreachable = match summary.status {
        Status::Unreachable => query.unreachable_stops()?,
        _ => Vec::new(),
    };
    Ok(Answer { args, names, graph, summary, tour, unreachable, places: Vec::new() })
}

fn print<W: Number>(answer: &Answer<'_, W>) -> anyhow::Result<Exit> {
    let (args, mut out) = (answer.args, BufWriter::new(io::stdout().lock()));
    let name = args
        .network
        .graph
        .file_stem()
        .filter(|&stem| stem != "-")
        .map_or("tour".into(), |it| it.to_string_lossy());
    let is_piped = args.output.as_deref() == Some(Path::new("-"));
    // The file is saved first, in case the pipe is closed. If that fails, the tour is still worth printing.
    let saved = match (&args.output, &answer.tour) {
        (Some(path), Some(tour)) if !is_piped => sunward_io::save(path, |out| write_tour(out, &name, tour)),
        _ => Ok(()),
    };
    let printed = match &answer.tour {
        Some(tour) if is_piped => write_tour(&mut out, &name, tour),
        None if is_piped => answer.write_words(&mut io::stderr()),
        _ if args.shared.json => answer.write_json(&mut out),
        _ => answer.write_words(&mut out),
    };
    let printed = printed.and_then(|()| out.flush());
    saved?;
    printed?;
    Ok(answer.summary.exit())
}
