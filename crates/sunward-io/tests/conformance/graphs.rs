//! Every answers file for graphs.

use std::collections::HashSet;
use std::path::Path;

use libtest_mimic::Trial;
use sunward::graph::GraphPath;
use sunward::{Cost, Error, Graph};
use sunward_io::{AnyGraph, GraphOptions, Source, read_graph};

use crate::{rows, trial};

const RANKED: &[&str] = &["p2p", "simple100", "walks100"];

pub fn trials() -> Vec<Trial> {
    let graphs = [
        ("BAY", "USA-road-d.BAY.gr.gz", RANKED),
        ("rome99", "rome99.gr", RANKED),
        ("gnutella31", "p2p-Gnutella31.txt", RANKED),
        ("bremen_dist", "bremen_dist.gr", &["p2p"]),
    ];
    let check = |(name, file, kinds): (&'static str, &'static str, &'static [&str])| {
        trial(format!("graphs::{name}"), move |data| {
            let graph =
                read_graph(Source::open(data.join("graphs").join(file)).unwrap(), &GraphOptions::new())
                    .unwrap()
                    .graph;
            for kind in kinds {
                let answers = data.join(format!("graphs/answers/{name}.{kind}.tsv"));
                match &graph {
                    AnyGraph::Integer(graph) => check_answers(graph, kind, &answers),
                    AnyGraph::Float(graph) => check_answers(graph, kind, &answers),
                }
            }
        })
    };
    graphs.map(check).into()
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
