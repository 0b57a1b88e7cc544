//! `sunward info`: how a file was understood.

use std::io::{self, Write};

use serde_json::{Value, json};
use sunward::Graph;
use sunward::graph::{Coordinates, Direction, IndexSize, Roads, Surface};
use sunward_io::{
    AnyGraph, AnyStops, FormatName, GraphFile, GraphOptions, MapFile, StopsFile, is_stops, read_stops,
};

use crate::args::Files;
use crate::choice::name_of;
use crate::map::{GraphOrMap, MapFlags, graph_or_map};
use crate::network::Network;
use crate::report::{Exit, Number, Printable};

const EXAMPLES: &str = "Examples:
  sunward info examples/town.txt
  sunward info examples/maze.txt
  sunward info flights.csv --coords airports.csv --json";

/// Show how a graph, a map or a file of stops is understood
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("graph", graph_or_map))]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    network: Network,

    #[command(flatten)]
    map: MapFlags,
}

/// A line for people, with its label, and the same facts as JSON fields.
type Fact = (&'static str, String, Value);

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let options = GraphOptions::new().unweighted_if_unclear(true);
    let mut source = args.files.open(&args.network.graph)?;
    let facts = match args.network.for_stops() {
        Ok(options) if !args.map.has_flags() && !args.network.has_weight() && is_stops(&mut source)? => {
            stops_facts(&read_stops(source, &options)?)
        }
        _ => match args.map.read_either(source, &args.network, &args.files, options)? {
            GraphOrMap::Graph(file) => graph_facts(&file),
            GraphOrMap::Map(map) => map_facts(&map),
        },
    };
    let mut out = io::stdout().lock();
    if args.json {
        let fields: Value = facts.iter().filter_map(|fact| fact.2.as_object().cloned()).flatten().collect();
        writeln!(out, "{}", crate::notes::added_to(fields))?;
    } else {
        for (label, words, _) in facts.iter().filter(|fact| !fact.1.is_empty()) {
            writeln!(out, "{label:<12} {words}")?;
        }
    }
    Ok(Exit::Answered)
}

fn graph_facts(file: &GraphFile) -> Vec<Fact> {
    let mut facts = origin(file);
    facts.extend(match &file.graph {
        AnyGraph::Integer(graph) => content(graph, "integer"),
        AnyGraph::Float(graph) => content(graph, "float"),
    });
    facts.extend(counts(file));
    if !file.weight_choices.is_empty()
        && let Some(fact) = facts.iter_mut().find(|fact| fact.0 == "weights")
    {
        let choices: Vec<String> = file.weight_choices.iter().map(|name| format!("{name:?}")).collect();
        fact.1 = format!("could be any of {}; choose one with --weight", choices.join(", "));
        fact.2 = json!({ "weights": null, "weight_choices": file.weight_choices });
    }
    facts
}

/// A line for each count. JSON has those that were kept in one object, and those that were skipped in another.
fn counts(file: &GraphFile) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (label, is_skipped) in [("kept", false), ("skipped", true)] {
        let counts = Vec::from_iter(file.counts.iter().filter(|it| it.is_skipped == is_skipped));
        let object: Value = counts.iter().map(|it| (it.code, it.count)).collect();
        facts.extend((!file.counts.is_empty()).then(|| (label, String::new(), json!({ label: object }))));
        facts.extend(counts.iter().map(|it| (label, format!("{}: {}", it.text, it.count), Value::Null)));
    }
    facts
}

fn origin(file: &GraphFile) -> Vec<Fact> {
    let FormatName { code, title: words, .. } = file.format.name();
    let profile = file.graph.roads().map(Roads::profile);
    let [source, target] = [0, 1].map(|end| file.ends.as_ref().map(|ends| &ends[end]));
    let columns = [("source", source), ("target", target), ("weight", file.weight.as_ref())];
    let named: Vec<String> =
        columns.iter().filter_map(|(role, name)| Some(format!("{role} {:?}", (*name)?))).collect();
    vec![
        ("format", words.into(), json!({ "format": code })),
        (
            "profile",
            profile.map(|it| Printable(it).to_string()).unwrap_or_default(),
            profile.map_or(Value::Null, |it| json!({ "profile": it })),
        ),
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
            "turns",
            if graph.has_turns() { "restricted" } else { "" }.into(),
            json!({ "turn_rules": graph.has_turns() }),
        ),
        coordinates_fact(graph.coordinates()),
        index_fact(graph.index_size(), None),
    ]
}

fn coordinates_fact(coordinates: Option<&Coordinates>) -> Fact {
    let placed = coordinates.map(|it| (it.surface() == Surface::Earth, it.iter().count()));
    (
        "coordinates",
        placed.map_or("none".into(), |(degrees, count)| {
            format!("{} for {count} nodes", if degrees { "longitude and latitude" } else { "x and y" })
        }),
        json!({ "coordinates": placed.map(|(degrees, count)| json!({ "degrees": degrees, "nodes": count })) }),
    )
}

fn stops_facts(file: &StopsFile) -> Vec<Fact> {
    let FormatName { code, title: words, .. } = file.format.name();
    let (kind, symmetric) = match &file.stops {
        AnyStops::Integer(stops) => ("integer", stops.is_symmetric()),
        AnyStops::Float(stops) => ("float", stops.is_symmetric()),
    };
    vec![
        ("format", words.into(), json!({ "format": code })),
        ("size", format!("{} stops", file.names.len()), json!({ "stops": file.names.len() })),
        (
            "costs",
            format!("{kind}s, {}", if symmetric { "symmetric" } else { "asymmetric" }),
            json!({ "costs": { "type": kind, "symmetric": symmetric } }),
        ),
        coordinates_fact(file.coordinates.as_ref()),
    ]
}

/// A map's index is for some `moves`.
fn index_fact(index: Option<IndexSize>, moves: Option<&str>) -> Fact {
    let purpose = moves.map_or(String::new(), |moves| format!(", for {moves} moves"));
    let words = index.map_or(String::new(), |size| {
        format!("{} shortcuts, {} core nodes{purpose}", size.shortcuts, size.core_nodes)
    });
    let mut fields =
        json!(index.map(|size| json!({ "shortcuts": size.shortcuts, "core_nodes": size.core_nodes })));
    moves.into_iter().for_each(|moves| fields["moves"] = moves.into());
    ("index", words, json!({ "index": fields }))
}

fn map_facts(map: &MapFile) -> Vec<Fact> {
    let FormatName { code, title: words, .. } = map.format.name();
    let (width, height) = (map.grid.width(), map.grid.height());
    let costs = (0..height).flat_map(|y| (0..width).filter_map(move |x| map.grid.cost((x, y))));
    let (open, least, most) = costs.fold((0, f64::INFINITY, 0.0_f64), |(open, least, most), cost| {
        (open + 1, least.min(cost), most.max(cost))
    });
    let range = (open > 0).then_some((least, most));
    let cell = |&(x, y): &(u32, u32)| format!("{x},{y}");
    let goals = match map.goals.len() {
        ..=10 => Vec::from_iter(map.goals.iter().map(cell)).join(" "),
        count => format!("{count} cells"),
    };
    let frame = map.frame.map(|frame| (frame.resolution(), frame.origin()));
    vec![
        ("format", words.into(), json!({ "format": code })),
        (
            "size",
            format!("{width} by {height} cells, {open} of them open"),
            json!({ "width": width, "height": height, "open_cells": open }),
        ),
        (
            "costs",
            range.map_or(String::new(), |(least, most)| format!("from {least} to {most}")),
            json!({ "costs": range.map(|(least, most)| json!({ "min": least, "max": most })) }),
        ),
        ("start", map.start.as_ref().map(cell).unwrap_or_default(), json!({ "start": map.start })),
        ("goals", goals, json!({ "goals": map.goals })),
        (
            "frame",
            frame.map_or(String::new(), |(side, [x, y, yaw])| {
                format!("{side} m a cell, origin {x},{y}, yaw {yaw}")
            }),
            json!({ "frame": frame.map(|(side, origin)| json!({ "resolution": side, "origin": origin })) }),
        ),
        index_fact(map.grid.index_size(), map.grid.index_moves().map(name_of)),
    ]
}
