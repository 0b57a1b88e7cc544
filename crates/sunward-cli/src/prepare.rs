//! `sunward prepare`: a graph or a map, and its index, in one file.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::bail;
use sunward::grid::Moves;
use sunward::{Cost, Error, Graph, Limits, Note};
use sunward_io::{AnyGraph, GraphFile, MapFile};

use crate::args::{Shared, check_output};
use crate::choice::choice;
use crate::map::{GraphOrMap, MapFlags, graph_or_map};
use crate::map_rules::MapRules;
use crate::network::Network;
use crate::notes;
use crate::progress::Progress;
use crate::report::{Exit, report_stop};

const EXAMPLES: &str = "Examples:
  sunward prepare city.graphml --weight travel_time -o city.sunward
  sunward route city.sunward --from 47.31,8.52 --to 47.37,8.54
  sunward prepare examples/maze.txt -o maze.sunward";

/// Build an index that makes routes in a graph, or across a map, much faster
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("graph", graph_or_map))]
pub struct Args {
    /// The file to write, which every command accepts in place of the original
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// For a map: the moves of the routes that the index is for, 4 or 8 [default: 8]
    #[arg(long, value_parser = choice::<Moves>(), ignore_case = true, hide_possible_values = true)]
    moves: Option<Moves>,

    #[command(flatten)]
    network: Network,

    #[command(flatten)]
    map: MapFlags,

    #[command(flatten)]
    rules: MapRules,

    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    if args.output.as_os_str() == "-" {
        bail!("a prepared file is binary; give -o a file's name");
    }
    check_output(&args.output, args.network.inputs())?;
    let source = args.shared.files.open(&args.network.graph)?;
    let input =
        args.map.read_either(source, &args.network, &args.shared.files, args.shared.graph_options())?;
    args.shared.start_pool()?;
    match input {
        GraphOrMap::Graph(_) if args.rules.has_flags() || args.moves.is_some() => {
            bail!(
                "--moves, --terrain, --links, --wrap and --radius are for a map; if this is a table of costs, add --format table"
            )
        }
        GraphOrMap::Graph(file) => prepare_graph(*file, args),
        GraphOrMap::Map(map) => prepare_map(*map, args),
    }
}

fn prepare_map(mut map: MapFile, args: &Args) -> anyhow::Result<Exit> {
    check_output(&args.output, map.image.iter().chain(&args.rules.links))?;
    let (progress, began) = (Progress::new("Preparing"), Instant::now());
    if let Err(reason) = args.rules.apply(&mut map, &args.shared.files, args.shared.limits_on_request())? {
        return report_stop(reason, began.elapsed(), args.shared.json);
    }
    let (moves, limits) = (args.moves.unwrap_or_default(), args.shared.limits_on_request());
    let prepared = map.grid.prepare_for(moves, limits, move |fraction| progress.report(fraction));
    map.grid = match prepared {
        Err(Error::Stopped(reason)) => return report_stop(reason, began.elapsed(), args.shared.json),
        other => other?,
    };
    let elapsed = began.elapsed();
    map.save(&args.output)?;

    let (width, height, index) = (map.grid.width(), map.grid.height(), map.grid.index_size());
    let (shortcuts, core) = index.map_or((0, 0), |size| (size.shortcuts, size.core_nodes));
    let (nodes, kind) = match map.grid.cell_graph() {
        Some(graph) => (graph.node_count(), "cells"),
        None => (map.grid.index_graph().map_or(0, Graph::node_count), "corners"),
    };
    if index.is_none() {
        notes::add(Note::new(
            "no_index",
            "with terrain costs or links, a map this large or this open gets no index, so its routes are no faster than before",
        ));
    }
    let mut out = io::stdout().lock();
    if args.shared.json {
        let stats = serde_json::json!({ "expanded": nodes - core, "seconds": elapsed.as_secs_f64() });
        let fields = serde_json::json!({
            "status": "found", "guarantee": "optimal", "width": width, "height": height,
            "indexed": index.is_some(), "shortcuts": shortcuts, "core_nodes": core, "stats": stats,
        });
        writeln!(out, "{}", notes::added_to(fields))?;
    } else {
        let index = index.map_or("no index".into(), |_| format!("an index of {nodes} {kind}"));
        writeln!(
            out,
            "Wrote {}: {width} by {height} cells and {index} ({elapsed:.1?})",
            args.output.display()
        )?;
    }
    Ok(Exit::Answered)
}

fn prepare_graph(mut file: GraphFile, args: &Args) -> anyhow::Result<Exit> {
    let (limits, began) = (args.shared.limits_on_request(), Instant::now());
    let prepared = match &file.graph {
        AnyGraph::Integer(graph) => prepare(graph, limits),
        AnyGraph::Float(graph) => prepare(graph, limits),
    };
    let (elapsed, [nodes, edges, shortcuts, core]);
    (file.graph, [nodes, edges, shortcuts, core]) = match prepared {
        Err(Error::Stopped(reason)) => return report_stop(reason, began.elapsed(), args.shared.json),
        other => other?,
    };
    elapsed = began.elapsed();
    file.save(&args.output)?;

    let mut out = io::stdout().lock();
    if args.shared.json {
        let stats =
            serde_json::json!({ "expanded": nodes.saturating_sub(core), "seconds": elapsed.as_secs_f64() });
        let fields = serde_json::json!({
            "status": "found", "guarantee": "optimal", "nodes": nodes, "edges": edges, "shortcuts": shortcuts,
            "core_nodes": core, "stats": stats,
        });
        writeln!(out, "{}", notes::added_to(fields))?;
    } else {
        let core = if core > 0 { format!(", leaving a core of {core} nodes") } else { String::new() };
        let output = args.output.display();
        writeln!(
            out,
            "Wrote {output}: {nodes} nodes, {edges} edges and {shortcuts} shortcuts{core} ({elapsed:.1?})"
        )?;
    }
    Ok(Exit::Answered)
}

/// The prepared graph, and its counts of nodes, edges, shortcuts and core nodes.
fn prepare<W: Cost>(graph: &Graph<W>, limits: Limits) -> Result<(AnyGraph, [usize; 4]), Error>
where
    AnyGraph: From<Graph<W>>,
{
    let progress = Progress::new("Preparing");
    let prepared = graph.prepare_within(limits, |fraction| progress.report(fraction))?;
    let (shortcuts, core) = prepared.index_size().map_or((0, 0), |size| (size.shortcuts, size.core_nodes));
    Ok((prepared.into(), [graph.node_count(), graph.edges().len(), shortcuts, core]))
}
