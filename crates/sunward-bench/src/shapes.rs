//! Generated graphs that hurt k-path algorithms, each against a Dijkstra on the same graph.

use std::path::Path;

use rand::Rng;
use sunward::Graph;
use sunward::graph::{NodeId, Paths};

use crate::generate::Generator;
use crate::graphs::{Pair, Peer};
use crate::measure::{seconds, timed};

/// A lattice of this side has about as many nodes as BAY.
pub const SIDE: u32 = 567;
/// And this, ten times as many.
pub const TENFOLD_SIDE: u32 = 1793;
const WHEEL: u32 = 1_000_000;

pub fn run(_: &Path) -> anyhow::Result<()> {
    println!(
        "| shape | a Dijkstra | one path | 1,000 loopless paths | 1,000 walks | 300,000 walks |\n|---|---|---|---|---|---|"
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
    diamonds(&mut make, last + 1, 8);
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

    // Every path takes two spokes, and nearly every spoke leads back to the hub.
    for rim in 1..=WHEEL {
        let (spoke, along) = (make.weight(), make.weight());
        make.two_way(0, rim, spoke);
        make.two_way(rim, rim % WHEEL + 1, along);
    }
    let wheel = make.finish()?;
    measure("a wheel whose hub has a million edges", &wheel, &pair(1, WHEEL / 2))?;
    measure(
        "the same, between near neighbours",
        &wheel,
        &[(1, 4), (100, 102), (200, 207)].map(|(a, b)| pair(a, b)[0]),
    )?;
    drop(wheel);

    // Every way out of this lattice leads back to an early diamond.
    make.lattice(SIDE, |make, _| Some(make.weight()));
    diamonds(&mut make, last + 1, 8);
    make.two_way(last + 4, 0, 100);
    make.two_way(last + 4, last, 100);
    make.one_way(last + 16, last / 2, 100);
    measure(
        "256 paths, beside a large region with three ways in",
        &make.finish()?,
        &pair(last + 1, last + 25),
    )?;

    for node in 0..150_000 {
        let weights = [(); 3].map(|()| make.weight());
        make.two_way(2 * node, 2 * node + 1, weights[0]);
        make.two_way(2 * node, 2 * node + 2, weights[1]);
        make.two_way(2 * node + 1, 2 * node + 3, weights[2]);
    }
    measure("a ladder of 150,000 rungs", &make.finish()?, &pair(0, 300_000))?;

    for node in 0..100_000 {
        let weights = [(); 3].map(|()| make.weight());
        make.two_way(3 * node, 3 * node + 3, weights[0]);
        make.two_way(3 * node, 3 * node + 1, weights[1] / 50);
        make.two_way(3 * node + 1, 3 * node + 2, weights[2]);
    }
    diamonds(&mut make, 300_000, 10);
    measure("a long street of short dead ends, then 1,024 paths", &make.finish()?, &pair(0, 300_030))?;

    diamonds(&mut make, 0, 10);
    for node in 0..100_000 {
        let weights = [(); 3].map(|()| make.weight());
        make.two_way(30 + 3 * node, 33 + 3 * node, weights[0]);
        make.two_way(30 + 3 * node, 31 + 3 * node, weights[1] / 50);
        make.two_way(31 + 3 * node, 32 + 3 * node, weights[2]);
    }
    measure("1,024 paths, then a long street of short dead ends", &make.finish()?, &pair(0, 300_030))?;

    // Each new node links to the ends of earlier edges, so a few gather very many.
    let mut ends = vec![0];
    for node in 1..100_000 {
        for _ in 0..3 {
            let other = ends[make.random.random_range(0..ends.len())];
            make.two_way(node, other, 1);
            ends.extend([node, other]);
        }
    }
    let social = make.finish()?;
    measure("a social network of 100,000, without weights", &social, &make.pairs(&social, 10))?;

    make.roads(TENFOLD_SIDE);
    let large = make.finish()?;
    measure("roads, 3.2 million nodes", &large, &make.pairs(&large, 10))
}

/// A row of them from node `first` to node `first + 3 * count`, which makes 2 to the power of `count` paths.
fn diamonds(make: &mut Generator, first: u32, count: usize) {
    for corner in (first..).step_by(3).take(count) {
        for middle in [corner + 1, corner + 2] {
            let (there, onward) = (make.weight(), make.weight());
            make.two_way(corner, middle, there);
            make.two_way(middle, corner + 3, onward);
        }
    }
}

/// Prints one shape's row, with our times as shares of a Dijkstra.
fn measure(shape: &str, graph: &Graph<u64>, pairs: &[Pair]) -> anyhow::Result<()> {
    let peer = Peer::new(graph);
    let route = |query: usize| graph.route(pairs[query % pairs.len()].0, pairs[query % pairs.len()].1);
    let mut are_answered = true;
    let mut listing = |k, paths: Paths<u64>| are_answered &= paths.costs().take(k).all(|cost| cost.is_ok());
    // A first query brings in memory that the later ones reuse, so each side gets one that is not timed.
    peer.dijkstra(pairs[0].0);
    listing(1, route(0).paths());
    let (turns, mut totals) = (pairs.len().max(5), [0.0; 5]);
    for turn in 0..turns {
        let times = [
            peer.dijkstra(pairs[turn % pairs.len()].0),
            timed(|| route(turn).shortest()).1,
            timed(|| listing(1000, route(turn).paths())).1,
            timed(|| listing(1000, route(turn).walks())).1,
            timed(|| listing(300_000, route(turn).walks())).1,
        ];
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time);
    }
    anyhow::ensure!(are_answered, "a listing failed");
    let shares = Vec::from_iter(totals[1..].iter().map(|total| format!("{:.2}", total / totals[0])));
    println!("| {shape} | {} | {} |", seconds(totals[0] / turns as f64), shares.join(" | "));
    Ok(())
}
