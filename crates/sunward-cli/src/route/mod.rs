//! `sunward route`: shortest paths in a graph file.

mod print;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use clap::{ArgGroup, ValueEnum};
use sunward::graph::{Algorithm, GraphPath, NodeId, Paths, Route};
use sunward::{Error, Graph, Guarantee};
use sunward_io::{AnyGraph, GraphOptions, Source, read_graph, read_queries};

use crate::args::Shared;
use crate::ordered;
use crate::report::{Exit, Number, Status, Summary};
use print::Printer;

const EXAMPLES: &str = "Examples:
  sunward route examples/town.txt --undirected --from Harbour --to Castle -k 3
  sunward route roads.gr.gz --queries trips.csv --costs-only --json";

/// Find the shortest path, or the K shortest, in a graph
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("question").required(true).args(["from", "queries"]))]
pub struct Args {
    /// A DIMACS .gr file or an edge list, gzipped or not; - is standard input
    graph: PathBuf,

    /// The node to start from
    #[arg(long, value_name = "NODE", requires = "to", allow_negative_numbers = true)]
    from: Option<String>,

    /// The node to reach
    #[arg(
        long,
        value_name = "NODE",
        requires = "from",
        conflicts_with = "queries",
        allow_negative_numbers = true
    )]
    to: Option<String>,

    /// Answer each row of this table, whose first two columns are source and target
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,

    /// How many paths to find, cheapest first
    #[arg(short, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    k: u64,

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

    /// The column that holds the weights, by name or by number from 1
    #[arg(long, value_name = "NAME")]
    weight: Option<String>,

    /// Count every edge as 1
    #[arg(long, conflicts_with = "weight")]
    unweighted: bool,

    /// Let every edge be crossed both ways
    #[arg(long)]
    undirected: bool,

    /// How to search for a single path
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, default_value_t = Algo::Auto)]
    algo: Algo,

    #[command(flatten)]
    shared: Shared,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Algo {
    Auto,
    Bidirectional,
    Dijkstra,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    if args.k > 1 && args.algo != Algo::Auto {
        bail!("--algo chooses how to find a single path; leave out either it or -k");
    }
    if args.graph.as_os_str() == "-" && args.queries.as_ref() == Some(&args.graph) {
        bail!("the graph and --queries cannot both be standard input");
    }
    let mut options = GraphOptions::new().undirected(args.undirected).unweighted(args.unweighted);
    if let Some(column) = &args.weight {
        options = options.weight(column);
    }
    match read_graph(Source::open(&args.graph)?, &options)?.graph {
        AnyGraph::Integer(graph) => answer_all(&graph, args),
        AnyGraph::Float(graph) => answer_all(&graph, args),
    }
}

fn answer_all<W: Number>(graph: &Graph<W>, args: &Args) -> anyhow::Result<Exit> {
    let ceiling = args.max_cost.as_ref().map(|text| {
        W::parse_ceiling(text)
            .with_context(|| format!("--max-cost is {text:?}, but must be a number of zero or more"))
    });
    let ceiling = ceiling.transpose()?;
    let pairs = match (&args.queries, &args.from, &args.to) {
        (Some(file), ..) => read_queries(Source::open(file)?, graph.names())?,
        (None, Some(from), Some(to)) => {
            vec![(graph.node(from).context("--from")?, graph.node(to).context("--to")?)]
        }
        _ => bail!("give --from and --to, or --queries"),
    };
    let limits = args.shared.limits();
    let algorithm = match args.algo {
        Algo::Auto => Algorithm::Auto,
        Algo::Bidirectional => Algorithm::Bidirectional,
        Algo::Dijkstra => Algorithm::Dijkstra,
    };
    let ask = |(from, to): (NodeId, NodeId), out: &mut ordered::Output<'_>| {
        let mut route = graph
            .route(from, to)
            .limits(limits.clone())
            .parallel_edges(args.parallel_edges)
            .algorithm(algorithm);
        if let Some(ceiling) = ceiling {
            route = route.max_cost(ceiling);
        }
        let mut printer = Printer::new(graph, (from, to), args, out);
        answer(route, args, &mut printer).with_context(|| printer.trip())
    };
    match args.queries {
        Some(_) => ordered::batch(pairs.len(), args.shared.threads(), |index, out| ask(pairs[index], out)),
        None => ordered::single(|out| ask(pairs[0], out)),
    }
}

fn answer<W: Number>(
    route: Route<W>,
    args: &Args,
    printer: &mut Printer<'_, W, impl Write>,
) -> anyhow::Result<Exit> {
    let summary = if args.k == 1 {
        let (summary, path) = Summary::of(route.shortest()?);
        if let Some(path) = path {
            printer.path(path.cost, Some(&path).filter(|_| !args.costs_only))?;
        }
        summary
    } else {
        stream(if args.walks { route.walks() } else { route.paths() }, args, printer)?
    };
    printer.finish(&summary)?;
    Ok(summary.exit())
}

/// Prints paths as they are found, in chunks, so that the clock is read seldom and leaves printing out.
fn stream<W: Number>(
    mut paths: Paths<W>,
    args: &Args,
    printer: &mut Printer<'_, W, impl Write>,
) -> anyhow::Result<Summary<W>> {
    /// The most nodes, or costs, in a chunk.
    const CHUNK: usize = 1 << 14;
    let mut chunk: Vec<(W, Option<GraphPath<W>>)> = Vec::new();
    let (mut count, mut elapsed) = (0, paths.stats().elapsed);
    let mut end: Option<Result<(), Error>> = None;
    // Chunks begin small, so that the first paths show while a slow search goes on.
    let mut chunk_paths = 1;
    while end.is_none() {
        let (began, mut size) = (Instant::now(), 0);
        while end.is_none() && size < CHUNK && chunk.len() < chunk_paths {
            match paths.next_cost() {
                Ok(Some(cost)) => {
                    let path = if args.costs_only { None } else { paths.current() };
                    size += path.as_ref().map_or(1, |path| path.nodes.len());
                    chunk.push((cost, path));
                    count += 1;
                    end = (count == args.k).then_some(Ok(()));
                }
                other => end = Some(other.map(drop)),
            }
        }
        let spent = began.elapsed();
        elapsed += spent;
        let is_slow = spent > Duration::from_millis(20);
        paths.off_the_clock(|| {
            chunk.drain(..).try_for_each(|(cost, path)| printer.path(cost, path.as_ref()))?;
            if is_slow { printer.flush() } else { Ok(()) }
        })?;
        if !is_slow {
            chunk_paths = (2 * chunk_paths).min(CHUNK);
        }
    }

    let guarantee = if count > 0 { Guarantee::Optimal } else { Guarantee::None };
    let summary = |status| Summary { status, guarantee, expanded: paths.stats().expanded, elapsed };
    match end {
        Some(Err(Error::Stopped(reason))) => {
            Ok(summary(Status::Stopped { reason, lower_bound: Some(paths.lower_bound()) }))
        }
        Some(Err(error)) => {
            if count > 0 {
                printer.finish(&summary(Status::Failed))?;
            }
            Err(error.into())
        }
        _ => Ok(summary(if count > 0 { Status::Found } else { Status::Unreachable })),
    }
}
