//! `sunward matrix`: costs from many nodes to many.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::bail;
use sunward::graph::{Matrix, NodeId};
use sunward::{Error, Graph, Guarantee};
use sunward_io::{AnyGraph, Place};

use crate::args::{Shared, check_output};
use crate::network::{Network, closures};
use crate::output::write_table;
use crate::places::{Snapping, write_snapped};
use crate::report::{Exit, Number, Status, Summary, report_stop};
use crate::sheet::{text_cell, write_rows};

/// A larger graph's nodes are not all taken by default.
const MOST_UNLISTED: usize = 5000;

const EXAMPLES: &str = "Examples:
  sunward matrix examples/town.txt --undirected
  sunward matrix city.sunward --sources depots.txt --targets shops.txt -o costs.csv";

/// Tabulate the shortest distances between many nodes, as CSV
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The nodes or positions of both rows and columns, one a line [default: all]
    #[arg(long, value_name = "FILE", visible_alias = "nodes")]
    stops: Option<PathBuf>,

    /// The nodes of the rows
    #[arg(long, value_name = "FILE", conflicts_with = "stops")]
    sources: Option<PathBuf>,

    /// The nodes of the columns
    #[arg(long, value_name = "FILE", conflicts_with = "stops")]
    targets: Option<PathBuf>,

    /// Close what this file lists: a node, or FROM TO, on each line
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
        let lists = [&args.stops, &args.sources, &args.targets, &args.avoid].into_iter().flatten();
        check_output(output, args.network.inputs().chain(lists))?;
    }
    match args.network.read(&args.shared)?.graph {
        AnyGraph::Integer(graph) => answer(&graph, args),
        AnyGraph::Float(graph) => answer(&graph, args),
    }
}

fn answer<W: Number>(graph: &Graph<W>, args: &Args) -> anyhow::Result<Exit> {
    let (files, count) = (&args.shared.files, graph.node_count());
    let closures = closures(graph, args.avoid.as_ref(), files)?;
    let list = |file: Option<&PathBuf>| match file {
        Some(file) => args.snapping.on(graph, &closures).list(files, file),
        None => Ok((0..count as u32).map(NodeId::new).map(Place::from).collect()),
    };
    if count > MOST_UNLISTED && [&args.stops, &args.sources, &args.targets].iter().all(|file| file.is_none())
    {
        bail!(
            "the graph has {count} nodes, too many to tabulate all; list some with --stops, or --sources and --targets"
        );
    }
    let sources = list(args.stops.as_ref().or(args.sources.as_ref()))?;
    let targets = if args.stops.is_some() { sources.clone() } else { list(args.targets.as_ref())? };
    let listed = sources.iter().chain(targets.iter().filter(|_| args.stops.is_none()));
    let [rows, columns] = [&sources, &targets].map(|places| places.iter().map(|it| it.location));
    let query = graph.matrix(rows, columns).changes(&closures);
    args.shared.start_pool()?;
    let began = Instant::now();
    let matrix = match query.limits(args.shared.limits()).solve() {
        Err(Error::Stopped(reason)) => return report_stop(reason, began.elapsed(), args.shared.json),
        other => other?,
    };

    let names = [&sources, &targets].map(|places| places.iter().map(|place| place.name(graph)).collect());
    let (file, json) = (args.output.as_ref().filter(|path| path.as_os_str() != "-"), args.shared.json);
    write_table(file, began, json, |out| {
        if !json {
            return write_csv(out, &names, &matrix);
        }
        out.write_all(b"{")?;
        write_snapped(out, graph, listed)?;
        write_json(out, &names, &matrix)
    })
}

/// A row's costs, with commas between them.
fn write_costs<W: Number>(
    out: &mut impl Write,
    matrix: &Matrix<W>,
    row: usize,
    none: &str,
) -> io::Result<()> {
    (0..matrix.size().1).try_for_each(|column| {
        out.write_all(if column > 0 { b"," } else { b"" })?;
        match matrix.get(row, column) {
            Some(cost) => cost.write_exactly(out),
            None => out.write_all(none.as_bytes()),
        }
    })
}

fn write_csv<W: Number>(
    out: &mut impl Write,
    [sources, targets]: &[Vec<Cow<'_, str>>; 2],
    matrix: &Matrix<W>,
) -> io::Result<()> {
    write_rows(out, [std::iter::once("".into()).chain(targets.iter().map(|name| text_cell(name)))])?;
    for (row, name) in sources.iter().enumerate() {
        // Only the name can need quotes.
        let mut start = Vec::new();
        write_rows(&mut start, [[text_cell(name), "".into()]])?;
        out.write_all(start.trim_ascii_end())?;
        write_costs(out, matrix, row, "inf")?;
        writeln!(out)?;
    }
    Ok(())
}

/// Writes the rest of an object that is open.
fn write_json<W: Number>(
    out: &mut impl Write,
    [sources, targets]: &[Vec<Cow<'_, str>>; 2],
    matrix: &Matrix<W>,
) -> io::Result<()> {
    write!(
        out,
        r#""sources":{},"targets":{},"costs":["#,
        serde_json::json!(sources),
        serde_json::json!(targets)
    )?;
    for row in 0..sources.len() {
        out.write_all(if row > 0 { b",[" } else { b"[" })?;
        write_costs(out, matrix, row, "null")?;
        out.write_all(b"]")?;
    }
    out.write_all(b"],")?;
    let (expanded, elapsed) = (matrix.stats().expanded, matrix.stats().elapsed);
    Summary::<W> { status: Status::Found, guarantee: Guarantee::Optimal, expanded, elapsed }.finish_json(out)
}
