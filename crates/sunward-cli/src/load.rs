//! `sunward load`: trips in, and the flow on each edge out.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;
use sunward::graph::Load;
use sunward::{Error, Graph, Guarantee, Note};
use sunward_io::{AnyGraph, read_trips};

use crate::args::{Shared, check_output};
use crate::network::{Network, closures};
use crate::notes;
use crate::output::write_table;
use crate::places::Snapping;
use crate::report::{Exit, Number, Status, Summary, report_stop};
use crate::sheet::{text_cell, write_rows};

const EXAMPLES: &str = "Examples:
  sunward load examples/town.txt --undirected --trips examples/commutes.csv
  sunward load city_net.tntp --trips city_trips.tntp -o flows.csv";

/// Send trips along their shortest paths, and add up the flow on each edge, as CSV
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A TNTP trips file, or a table of source, target and amount
    #[arg(long, value_name = "FILE")]
    trips: PathBuf,

    /// Close the nodes and edges in this file, as for route
    #[arg(long, value_name = "FILE")]
    avoid: Option<PathBuf>,

    /// Print CSV, which is the default
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    snapping: Snapping,

    #[command(flatten)]
    network: Network,

    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    if let Some(output) = &args.output {
        check_output(output, args.network.inputs().chain([&args.trips]).chain(&args.avoid))?;
    }
    match args.network.read_for_batch(&args.shared)?.graph {
        AnyGraph::Integer(graph) => answer(&graph, args),
        AnyGraph::Float(graph) => answer(&graph, args),
    }
}

fn answer<W: Number>(graph: &Graph<W>, args: &Args) -> anyhow::Result<Exit> {
    let (files, json) = (&args.shared.files, args.shared.json);
    let closures = closures(graph, args.avoid.as_ref(), files)?;
    let trips = read_trips(files.open(&args.trips)?, graph, &args.snapping.snapper(graph, &closures))?;
    args.shared.start_pool()?;
    let (query, began) = (graph.load(trips.iter().copied()).changes(&closures), Instant::now());
    let load = match query.limits(args.shared.limits_on_request()).solve() {
        Err(Error::Stopped(reason)) => return report_stop(reason, began.elapsed(), json),
        other => other?,
    };
    let lost = Vec::from_iter(load.unreachable.iter().map(|&trip| {
        let (from, to, amount) = trips[trip];
        ([from, to].map(|end| graph.names().get(end.node()).unwrap_or_default()), amount)
    }));
    if let Some(([from, to], _)) = lost.first() {
        let amount = lost.iter().map(|(_, amount)| amount).sum::<f64>().tidy();
        let text = format!(
            "trips of {amount} in all have no path and load nothing, such as those from {from:?} to {to:?}"
        );
        notes::add(Note::new("unreachable_trips", text));
    }
    let status = if lost.is_empty() { Status::Found } else { Status::Unreachable };
    let summary = Summary::<W> {
        status,
        guarantee: Guarantee::Optimal,
        expanded: load.stats.expanded,
        elapsed: load.stats.elapsed,
    };
    let written =
        write_table(args.output.as_ref().filter(|path| path.as_os_str() != "-"), began, json, |out| {
            if !json {
                return write_csv(out, graph, &load);
            }
            let lost = Vec::from_iter(
                lost.iter().map(|([from, to], amount)| json!({ "from": from, "to": to, "amount": amount })),
            );
            write!(
                out,
                r#"{{"flows":{},"cost":{},"unreachable":{},"#,
                json!(load.flows),
                json!(load.cost),
                json!(lost)
            )?;
            summary.finish_json(out)
        })?;
    Ok(written.max(summary.exit()))
}

fn write_csv<W: Number>(out: &mut impl Write, graph: &Graph<W>, load: &Load) -> io::Result<()> {
    let rows = graph.edges().iter().zip(&load.flows).enumerate().map(|(number, (edge, flow))| {
        let [from, to] = [edge.from, edge.to]
            .map(|end| text_cell(&graph.names().get(end).unwrap_or_default()).into_owned());
        [number.to_string(), from, to, flow.tidy().to_string()]
    });
    write_rows(out, std::iter::once(["edge", "from", "to", "flow"].map(String::from)).chain(rows))
}
