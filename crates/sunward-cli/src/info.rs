//! `sunward info`: how a file was understood.

use std::io::{self, Write};

use serde_json::{Value, json};
use sunward::Graph;
use sunward::graph::{Direction, Surface};
use sunward_io::{AnyGraph, Format, GraphFile, GraphOptions};

use crate::args::Files;
use crate::network::Network;
use crate::report::{Exit, Number};

const EXAMPLES: &str = "Examples:
  sunward info examples/town.txt
  sunward info flights.csv --coords airports.csv --json";

/// Show how a graph file is understood
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    network: Network,
}

/// A line for people, with its label, and the same facts as JSON fields.
type Fact = (&'static str, String, Value);

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let file = args.network.read_with(&args.files, GraphOptions::new().unweighted_if_unclear(true))?;
    let mut facts = origin(&file);
    facts.extend(match &file.graph {
        AnyGraph::Integer(graph) => content(graph, "integer"),
        AnyGraph::Float(graph) => content(graph, "float"),
    });
    if !file.weight_choices.is_empty()
        && let Some(fact) = facts.iter_mut().find(|fact| fact.0 == "weights")
    {
        let choices: Vec<String> = file.weight_choices.iter().map(|name| format!("{name:?}")).collect();
        fact.1 = format!("could be any of {}; choose one with --weight", choices.join(", "));
        fact.2 = json!({ "weights": null, "weight_choices": file.weight_choices });
    }
    let mut out = io::stdout().lock();
    if args.json {
        let fields: Value = facts.iter().filter_map(|fact| fact.2.as_object().cloned()).flatten().collect();
        writeln!(out, "{fields}")?;
    } else {
        for (label, words, _) in facts.iter().filter(|fact| !fact.1.is_empty()) {
            writeln!(out, "{label:<12} {words}")?;
        }
    }
    Ok(Exit::Answered)
}

fn origin(file: &GraphFile) -> Vec<Fact> {
    let (words, code) = match file.format {
        Format::Dimacs => ("DIMACS", "dimacs"),
        Format::GraphMl => ("GraphML", "graphml"),
        Format::MatrixMarket => ("Matrix Market", "matrix_market"),
        Format::Prepared => ("prepared graph", "prepared"),
        _ => ("edge list", "edge_list"),
    };
    let [source, target] = [0, 1].map(|end| file.ends.as_ref().map(|ends| &ends[end]));
    let columns = [("source", source), ("target", target), ("weight", file.weight.as_ref())];
    let named: Vec<String> =
        columns.iter().filter_map(|(role, name)| Some(format!("{role} {:?}", (*name)?))).collect();
    vec![
        ("format", words.into(), json!({ "format": code })),
        (
            "columns",
            named.join(", "),
            json!({ "columns": { "source": source, "target": target, "weight": file.weight } }),
        ),
    ]
}

fn content<W: Number + Into<Value>>(graph: &Graph<W>, kind: &str) -> Vec<Fact> {
    let (nodes, edges, directed) =
        (graph.node_count(), graph.edges(), graph.direction() == Direction::Directed);
    let weights = edges.iter().map(|edge| edge.weight);
    let least = weights.clone().reduce(|a, b| if b < a { b } else { a });
    let most = weights.reduce(|a, b| if b > a { b } else { a });
    let range =
        least.zip(most).map_or("none".into(), |(least, most)| format!("{kind}s from {least} to {most}"));
    let [weak, strong] = [Direction::Undirected, Direction::Directed].map(|direction| {
        let mut sizes = vec![0usize; nodes];
        graph.components(direction).into_iter().for_each(|component| sizes[component as usize] += 1);
        (sizes.iter().filter(|&&size| size > 0).count(), sizes.into_iter().max().unwrap_or(0))
    });
    let mut components = format!("{}, the largest of {} nodes", weak.0, weak.1);
    if directed {
        components += &format!("; {} strongly connected, the largest of {}", strong.0, strong.1);
    }
    let placed = graph.coordinates().map(|it| (it.surface() == Surface::Earth, it.iter().count()));
    let index = graph.index_size();
    vec![
        (
            "direction",
            if directed { "directed" } else { "undirected" }.into(),
            json!({ "directed": directed }),
        ),
        (
            "size",
            format!("{nodes} nodes, {} edges", edges.len()),
            json!({ "nodes": nodes, "edges": edges.len() }),
        ),
        (
            "weights",
            range,
            json!({ "weights": { "type": kind, "min": least.map(W::into), "max": most.map(W::into) } }),
        ),
        (
            "components",
            components,
            json!({ "components": { "weak": weak.0, "largest_weak": weak.1, "strong": strong.0, "largest_strong": strong.1 } }),
        ),
        (
            "coordinates",
            placed.map_or("none".into(), |(degrees, count)| {
                format!("{} for {count} nodes", if degrees { "longitude and latitude" } else { "x and y" })
            }),
            json!({ "coordinates": placed.map(|(degrees, count)| json!({ "degrees": degrees, "nodes": count })) }),
        ),
        (
            "index",
            index.map_or(String::new(), |size| {
                format!("{} shortcuts, {} core nodes", size.shortcuts, size.core_nodes)
            }),
            json!({ "index": index.map(|size| json!({ "shortcuts": size.shortcuts, "core_nodes": size.core_nodes })) }),
        ),
    ]
}
