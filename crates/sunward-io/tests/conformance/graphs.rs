//! Every answers file for graphs.

use std::collections::HashSet;
use std::path::Path;

use libtest_mimic::Trial;
use sunward::graph::{Algorithm, Direction, GraphPath};
use sunward::{Cost, Error, Graph};
use sunward_io::{AnyGraph, GraphFile, GraphOptions, Source, read_coordinates, read_graph};

use crate::{rows, trial};

const RANKED: &[&str] = &["p2p", "simple100", "walks100"];

fn open(data: &Path, file: &str, options: &GraphOptions) -> Result<AnyGraph, sunward_io::Error> {
    read_graph(Source::open(data.join("graphs").join(file))?, options).map(|file| file.graph)
}

/// Prepared, written and read again.
fn stored<W: Cost>(graph: &Graph<W>) -> AnyGraph
where
    AnyGraph: From<Graph<W>>,
{
    let mut bytes = Vec::new();
    GraphFile::new(graph.prepare().unwrap()).write_to(&mut bytes).unwrap();
    read_graph(Source::new("stored", &bytes[..]), &GraphOptions::new()).unwrap().graph
}

pub fn trials() -> Vec<Trial> {
    let graphs = [
        ("BAY", "USA-road-d.BAY.gr.gz", RANKED),
        ("rome99", "rome99.gr", RANKED),
        ("gnutella31", "p2p-Gnutella31.txt", RANKED),
        ("bremen_dist", "bremen_dist.gr", &["p2p"]),
        ("Adliswil.length", "Adliswil.graphml", &["simple20"]),
        ("flights", "flights.csv", &["simple20"]),
    ];
    let check = |(name, file, kinds): (&'static str, &'static str, &'static [&str])| {
        trial(format!("graphs::{name}"), move |data| {
            let options = name.split('.').skip(1).fold(GraphOptions::new(), GraphOptions::weight);
            let plain = open(data, file, &options).unwrap();
            let prepared = match &plain {
                AnyGraph::Integer(graph) => stored(graph),
                AnyGraph::Float(graph) => stored(graph),
            };
            for (graph, kind) in kinds.iter().flat_map(|kind| [(&plain, kind), (&prepared, kind)]) {
                let answers = data.join(format!("graphs/answers/{name}.{kind}.tsv"));
                match graph {
                    AnyGraph::Integer(graph) => check_answers(graph, kind, &answers),
                    AnyGraph::Float(graph) => check_answers(graph, kind, &answers),
                }
            }
        })
    };
    let others =
        [trial("graphs::astar_on_flights", astar_on_flights), trial("graphs::matrix_market", matrix_market)];
    graphs.map(check).into_iter().chain(others).collect()
}

fn astar_on_flights(data: &Path) {
    let AnyGraph::Float(graph) = open(data, "flights.csv", &GraphOptions::new()).unwrap() else { panic!() };
    let airports =
        read_coordinates(Source::open(data.join("graphs/airports.csv")).unwrap(), graph.names(), false);
    let graph = graph.with_coordinates(airports.unwrap()).unwrap();
    for query in rows(&data.join("graphs/answers/flights.simple20.tsv")).chunk_by(|a, b| a[..2] == b[..2]) {
        let route = graph.route(&query[0][0], &query[0][1]);
        let [guided, blind] =
            [Algorithm::AStar, Algorithm::Dijkstra].map(|it| route.clone().algorithm(it).shortest().unwrap());
        assert!(guided.stats().expanded <= blind.stats().expanded);
        assert!(
            (guided.found().unwrap().cost - query[0].last().unwrap().parse::<f64>().unwrap()).abs() < 1e-5
        );
    }
}

fn matrix_market(data: &Path) {
    let AnyGraph::Integer(graph) = open(data, "chesapeake.mtx", &GraphOptions::new()).unwrap() else {
        panic!()
    };
    assert_eq!(
        (graph.node_count(), graph.edges().len(), graph.direction()),
        (39, 170, Direction::Undirected)
    );
    assert!(
        open(data, "bips98_606.mtx", &GraphOptions::new()).unwrap_err().to_string().contains("is negative")
    );
}

fn check_answers<W: Cost>(graph: &Graph<W>, kind: &str, answers: &Path) {
    for query in rows(answers).chunk_by(|a, b| kind != "p2p" && a[..2] == b[..2]) {
        let (from, to) = (&query[0][0], &query[0][1]);
        let route = graph.route(from, to);
        let k = kind.trim_start_matches(char::is_alphabetic).parse().unwrap_or(1);
        let paths: Vec<GraphPath<W>> = match kind {
            "p2p" => match route.shortest().unwrap().found() {
                Err(Error::Unreachable) => Vec::new(),
                other => vec![other.unwrap()],
            },
            "walks100" => route.walks().take(k).map(Result::unwrap).collect(),
            _ => route.paths().take(k).map(Result::unwrap).collect(),
        };
        let expected: Vec<f64> = query
            .iter()
            .map(|row| row[row.len() - 1].parse().unwrap())
            .filter(|cost: &f64| cost.is_finite())
            .collect();
        assert_eq!(paths.len(), expected.len(), "{kind} from {from} to {to}");
        assert_eq!(paths.iter().map(|path| &path.edges).collect::<HashSet<_>>().len(), paths.len());
        for (path, expected) in paths.iter().zip(expected) {
            let (mut at, mut total) = (graph.node(from).unwrap(), 0.0);
            for (edge, &next) in
                path.edges.iter().map(|edge| graph.edges()[edge.index()]).zip(&path.nodes[1..])
            {
                assert_eq!((edge.from, edge.to), (at, next));
                (at, total) = (next, total + edge.weight.to_f64());
            }
            assert_eq!(at, graph.node(to).unwrap());
            assert!(
                kind == "walks100" || path.nodes.iter().collect::<HashSet<_>>().len() == path.nodes.len()
            );
            for cost in [total, path.cost.to_f64()] {
                assert!((cost - expected).abs() < 1e-5, "{kind} from {from} to {to}: {cost}, not {expected}");
            }
        }
    }
}
