//! Small files, clean and otherwise.

mod adjacency;
mod attributed;
mod columns;
mod dialects;
mod dimacs;
mod edge_lists;
mod graphml;
mod headers;
mod links;
mod map_images;
mod maps;
mod matrices;
mod networks;
mod others;
mod places;
mod prepared;
mod prepared_maps;
mod puzzles;
mod readings;
mod road_files;
mod road_rules;
mod road_tags;
mod roads;
mod sources;
mod stops;
mod tntp;
mod tsplib;
mod turns;
mod weights;

use std::fmt::Display;

use proptest::test_runner::{Config, RngSeed};
use sunward::{Cost, Graph};
use sunward_io::{AnyGraph, GraphOptions, Source, read_graph};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The edges as `from>to:weight`, or the error.
fn read_with(name: &str, bytes: impl AsRef<[u8]>, options: &GraphOptions) -> String {
    read_noted(Source::new(name, bytes.as_ref()), options).0
}

/// The same, and the codes of the notes.
fn read_noted(source: Source<'_>, options: &GraphOptions) -> (String, Vec<&'static str>) {
    fn list<W: Cost + Display>(graph: &Graph<W>) -> String {
        let name = |node| graph.names().get(node).unwrap();
        let edges =
            graph.edges().iter().map(|edge| format!("{}>{}:{}", name(edge.from), name(edge.to), edge.weight));
        edges.collect::<Vec<_>>().join(" ")
    }
    let notes = source.notes();
    let edges = match read_graph(source, options).map(|file| file.graph) {
        Ok(AnyGraph::Integer(graph)) => list(&graph),
        Ok(AnyGraph::Float(graph)) => list(&graph),
        Err(error) => error.to_string(),
    };
    (edges, notes.to_vec().iter().map(|note| note.code).collect())
}

fn source(text: &str) -> Source<'_> {
    Source::new("f", text.as_bytes())
}

fn read(bytes: impl AsRef<[u8]>) -> String {
    read_with("f", bytes, &GraphOptions::new())
}

/// Each text must be refused with a message that begins as given.
fn assert_refused(cases: &[(&str, &str)]) {
    for (text, beginning) in cases {
        let message = read(text);
        assert!(message.starts_with(beginning), "{text:?} gave: {message}");
    }
}
