//! Shortest paths on real networks, against petgraph.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use petgraph::graph::{DiGraph, NodeIndex};
use sunward::Graph;
use sunward::graph::{NodeId, Paths};
use sunward_io::{AnyGraph, GraphOptions, Source, read_graph, read_queries};

use crate::measure::{Target, amount_row, heading, in_own_process, mean, median, peak_memory, row, timed};

pub const MEMORY_PROBE: &str = "probe-walk-memory";
pub const BAY: &str = "graphs/USA-road-d.BAY.gr.gz";
const WALKS: usize = 300_000;

pub type Pair = (NodeId, NodeId);

/// The same graph in petgraph.
pub struct Peer(DiGraph<(), u64>);

impl Peer {
    pub fn new(graph: &Graph<u64>) -> Self {
        let mut peer = DiGraph::with_capacity(graph.node_count(), graph.edges().len());
        (0..graph.node_count()).for_each(|_| _ = peer.add_node(()));
        for edge in graph.edges() {
            peer.add_edge(index(edge.from), index(edge.to), edge.weight);
        }
        Self(peer)
    }

    /// The seconds that "a Dijkstra" takes: from one source to every node.
    pub fn dijkstra(&self, from: NodeId) -> f64 {
        timed(|| petgraph::algo::dijkstra(&self.0, index(from), None, |edge| *edge.weight())).1
    }

    /// The distance to each node, or 0 where there is no path.
    #[cfg(feature = "cch")]
    pub fn distances(&self, from: NodeId) -> Vec<u64> {
        let found = petgraph::algo::dijkstra(&self.0, index(from), None, |edge| *edge.weight());
        self.0.node_indices().map(|node| found.get(&node).copied().unwrap_or(0)).collect()
    }

    pub fn bidirectional(&self, (from, to): Pair) -> (Option<u64>, f64) {
        timed(|| {
            petgraph::algo::bidirectional_dijkstra(&self.0, index(from), index(to), |edge| *edge.weight())
        })
    }
}

fn index(node: NodeId) -> NodeIndex {
    NodeIndex::new(node.index())
}

pub fn read(path: &Path) -> anyhow::Result<Graph<u64>> {
    match read_graph(Source::open(path)?, &GraphOptions::new())?.graph {
        AnyGraph::Integer(graph) => Ok(graph),
        AnyGraph::Float(_) => bail!("{} should have integer weights", path.display()),
    }
}

pub fn queries(data: &Path, name: &str, graph: &Graph<u64>) -> anyhow::Result<Vec<Pair>> {
    Ok(read_queries(Source::open(data.join(format!("graphs/answers/{name}.p2p.tsv")))?, graph.names())?)
}

/// How many of the first `k` costs there are, and the seconds that they take.
pub fn first_costs(k: usize, paths: impl FnOnce() -> Paths<u64>) -> anyhow::Result<(usize, f64)> {
    let (count, seconds) =
        timed(|| paths().costs().take(k).try_fold(0, |count, cost| cost.map(|_| count + 1)));
    Ok((count?, seconds))
}

/// The seconds that each query's first `k` costs take.
pub fn each_query(pairs: &[Pair], k: usize, paths: impl Fn(Pair) -> Paths<u64>) -> anyhow::Result<Vec<f64>> {
    pairs.iter().map(|&pair| Ok(first_costs(k, || paths(pair))?.1)).collect()
}

/// The mean seconds of our shortest path and of petgraph's, which must agree on every cost.
pub fn one_path(graph: &Graph<u64>, peer: &Peer, pairs: &[Pair]) -> anyhow::Result<(f64, f64)> {
    let ours: Vec<_> = pairs.iter().map(|&(from, to)| timed(|| graph.route(from, to).shortest())).collect();
    let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
    for (&pair, (outcome, seconds)) in pairs.iter().zip(ours) {
        let (their_cost, their_seconds) = peer.bidirectional(pair);
        ensure!(outcome?.found().ok().map(|path| path.cost) == their_cost, "petgraph disagrees on {pair:?}");
        our_times.push(seconds);
        their_times.push(their_seconds);
    }
    Ok((mean(&our_times), mean(&their_times)))
}

pub fn mean_dijkstra(peer: &Peer, pairs: &[Pair]) -> f64 {
    mean(&pairs.iter().map(|pair| peer.dijkstra(pair.0)).collect::<Vec<_>>())
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    let bay = read(&data.join(BAY))?;
    let (peer, pairs) = (Peer::new(&bay), queries(data, "BAY", &bay)?);
    heading();
    let (ours, theirs) = one_path(&bay, &peer, &pairs)?;
    row("BAY: one path, against `bidirectional_dijkstra`", ours, theirs, Target::Faster(2.5));

    let dijkstra = mean_dijkstra(&peer, &pairs);
    let loopless = each_query(&pairs, 1000, |(from, to)| bay.route(from, to).paths())?;
    row("BAY: 1,000 loopless paths, costs", mean(&loopless), dijkstra, Target::Share(0.35));
    row(
        "BAY: the slowest of those queries",
        loopless.iter().copied().fold(0.0, f64::max),
        dijkstra,
        Target::Share(2.0),
    );
    let built = pairs
        .iter()
        .map(|&(from, to)| timed(|| bay.route(from, to).paths().take(1000).collect::<Vec<_>>()).1);
    row("BAY: 1,000 loopless paths, built", mean(&built.collect::<Vec<_>>()), dijkstra, Target::None);
    let walks = each_query(&pairs, WALKS, |(from, to)| bay.route(from, to).walks())?;
    row("BAY: 300,000 walks, costs", mean(&walks), dijkstra, Target::Share(1.0));
    if let [peak] = in_own_process(&[MEMORY_PROBE])?[..] {
        amount_row("BAY: peak memory of a process that reads it and runs all those", peak / 1e6, "MB", 120.0);
    }

    let mut plain = tempfile::NamedTempFile::new()?;
    std::io::copy(&mut flate2::read::GzDecoder::new(File::open(data.join(BAY))?), &mut plain)?;
    let path = plain.path().to_str().context("the temporary folder's name is not text")?;
    let readings =
        (0..9).map(|_| Ok(in_own_process(&[READ_PROBE, path])?[0])).collect::<anyhow::Result<_>>()?;
    row("BAY: reading it uncompressed, in a new process", median(readings), dijkstra, Target::Share(1.0));

    let gnutella = read(&data.join("graphs/p2p-Gnutella31.txt"))?;
    let pairs = queries(data, "gnutella31", &gnutella)?;
    let loopless = each_query(&pairs, 1000, |(from, to)| gnutella.route(from, to).paths())?;
    let dijkstra = mean_dijkstra(&Peer::new(&gnutella), &pairs);
    row("Gnutella: 1,000 loopless paths, costs", mean(&loopless), dijkstra, Target::Share(1.0));
    Ok(())
}

pub const READ_PROBE: &str = "probe-read";

/// Prints the seconds that reading takes with no memory warmed by earlier work.
pub fn read_probe(file: &Path) -> anyhow::Result<()> {
    let (graph, seconds) = timed(|| read(file));
    graph?;
    println!("{seconds}");
    Ok(())
}

/// Prints the peak memory of listing walks for every query.
pub fn memory_probe(data: &Path) -> anyhow::Result<()> {
    let bay = read(&data.join(BAY))?;
    each_query(&queries(data, "BAY", &bay)?, WALKS, |(from, to)| bay.route(from, to).walks())?;
    peak_memory().into_iter().for_each(|peak| println!("{peak}"));
    Ok(())
}
