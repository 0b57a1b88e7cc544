//! Generated graphs that hurt k-path algorithms, each against a Dijkstra on the same graph.

use std::path::Path;

use rand::Rng;
use sunward::Graph;
use sunward::graph::NodeId;

use crate::generate::Generator;
use crate::graphs::{Pair, Peer, each_query, first_costs, mean_dijkstra};
use crate::measure::{mean, seconds, timed};

/// A lattice of this side has about as many nodes as BAY.
pub const SIDE: u32 = 567;
/// And this, ten times as many.
pub const TENFOLD_SIDE: u32 = 1793;

pub fn run(_: &Path) -> anyhow::Result<()> {
    println!(
        "| shape | a Dijkstra | one path | 1,000 loopless paths | 300,000 walks |\n|---|---|---|---|---|"
    );
    let mut make = Generator::new();
    let pair = |from, to| [(NodeId::new(from), NodeId::new(to))];
    let last = SIDE * SIDE - 1;

    for node in 1..300_000 {
        let weight = make.weight();
        make.two_way(node - 1, node, weight);
    }
    measure("a two-way chain of 300,000 nodes", &make.finish()?, &pair(0, 299_999))?;

    for _ in 0..300_000 {
        let (from, to, weight) =
            (make.random.random_range(0..1000), make.random.random_range(0..1000), make.weight());
        make.one_way(from, to, weight);
    }
    let dense = make.finish()?;
    measure("1,000 nodes with 300,000 edges", &dense, &make.pairs(&dense, 20))?;

    make.lattice(SIDE, |make, _| Some(make.weight()));
    make.two_way(last / 2, last + 1, 1000);
    measure("a target behind a single bridge", &make.finish()?, &pair(0, last + 1))?;

    // Eight diamonds in a row make 256 paths, and each passes a large lattice that leads nowhere.
    make.lattice(SIDE, |make, _| Some(make.weight()));
    for corner in (last + 1..).step_by(3).take(8) {
        for middle in [corner + 1, corner + 2] {
            let (first, second) = (make.weight(), make.weight());
            make.two_way(corner, middle, first);
            make.two_way(middle, corner + 3, second);
        }
    }
    make.two_way(last + 22, last / 2, 100);
    measure("only 256 paths in a large graph", &make.finish()?, &pair(last + 1, last + 25))?;

    for node in 0..150_000 {
        make.one_way(node, node + 1, 100);
        make.two_way(node, 150_001 + node, 100);
        make.one_way(150_002 + node, 150_001 + node, 100);
    }
    measure("a divided road with only one path", &make.finish()?, &pair(0, 150_000))?;

    make.lattice(SIDE, |_, _| Some(1));
    let equal = make.finish()?;
    measure("a lattice with all weights equal", &equal, &make.pairs(&equal, 10))?;

    make.roads(TENFOLD_SIDE);
    let large = make.finish()?;
    measure("roads, 3.2 million nodes", &large, &make.pairs(&large, 10))
}

/// Prints one shape's row, with our times as shares of a Dijkstra.
fn measure(shape: &str, graph: &Graph<u64>, pairs: &[Pair]) -> anyhow::Result<()> {
    // A first query brings in memory that the later ones reuse, so each side gets one that is not timed.
    let peer = Peer::new(graph);
    peer.dijkstra(pairs[0].0);
    let dijkstra = mean_dijkstra(&peer, pairs);
    drop(peer);
    first_costs(1, || graph.route(pairs[0].0, pairs[0].0).paths())?;
    let one: Vec<f64> =
        pairs.iter().map(|&(from, to)| timed(|| graph.route(from, to).shortest()).1).collect();
    let loopless = each_query(pairs, 1000, |(from, to)| graph.route(from, to).paths())?;
    let walks = each_query(pairs, 300_000, |(from, to)| graph.route(from, to).walks())?;
    let [one, loopless, walks] = [one, loopless, walks].map(|times| mean(&times) / dijkstra);
    println!("| {shape} | {} | {one:.3} | {loopless:.3} | {walks:.3} |", seconds(dijkstra));
    Ok(())
}
