//! Budgets, fronts, waypoints and disjoint paths, in Dijkstras.

use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sunward::graph::{Disjoint, Route};
use sunward::{Cost, Graph};
use sunward_io::{AnyGraph, GraphOptions, Source, read_graph};

use crate::graphs::{BAY, Pair, Peer, queries, read};
use crate::measure::{Target, heading, mean, row, timed};

/// Times one kind of query, in turns with a Dijkstra for every fourth.
fn measure(
    work: &str,
    peer: &Peer,
    pairs: &[Pair],
    target: Target,
    ask: impl Fn(usize) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    ask(0)?;
    for (number, pair) in pairs.iter().enumerate() {
        let (result, seconds) = timed(|| ask(number));
        result.map(|()| ours.push(seconds))?;
        theirs.extend((number % 4 == 0).then(|| peer.dijkstra(pair.0)));
    }
    row(work, mean(&ours), mean(&theirs), target);
    Ok(())
}

fn budgets<W: Cost>(
    name: &str,
    graph: &Graph<W>,
    column: &str,
    peer: &Peer,
    pairs: &[Pair],
) -> anyhow::Result<()> {
    let route = |number: usize| graph.route(pairs[number].0, pairs[number].1);
    let half_way = |number| {
        let least =
            route(number).limit(column, 0).least_totals()?.iter().map(|it| it.1.to_f64()).sum::<f64>();
        Ok((least + graph.total(&route(number).shortest()?.found()?, column)?.to_f64()) / 2.0)
    };
    let mosts = (0..pairs.len()).map(half_way).collect::<anyhow::Result<Vec<_>>>()?;
    let limited = |number: usize| route(number).limit(column, mosts[number]);
    let count =
        |paths: sunward::graph::Paths<W>, most| Ok(paths.take(most).try_for_each(|path| path.map(drop))?);
    measure(&format!("{name}: a half-way budget"), peer, pairs, Target::None, |it| {
        Ok(limited(it).shortest()?.found().map(drop)?)
    })?;
    measure(&format!("{name}: the 100 cheapest within it"), peer, pairs, Target::None, |it| {
        count(limited(it).paths(), 100)
    })?;
    measure(&format!("{name}: the whole front"), peer, pairs, Target::None, |it| {
        count(route(it).pareto(column), usize::MAX)
    })
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    heading();
    let (bay, mut random) = (read(&data.join(BAY))?, Xoshiro256PlusPlus::seed_from_u64(1));
    let second =
        bay.edges().iter().map(|edge| (edge.weight as f64 * random.random_range(0.5..2.0)).round() as u64);
    let (bay, peer) = (bay.with_column("second", Vec::from_iter(second))?, Peer::new(&bay));
    let (pairs, prepared) = (queries(data, "BAY", &bay)?, bay.prepare()?);
    budgets("BAY", &bay, "second", &peer, &pairs[..40])?;
    for (name, graph, most) in [("BAY", &bay, 0.3), ("BAY, prepared", &prepared, 0.1)] {
        let route = |number: usize| graph.route(pairs[number].0, pairs[number].1);
        for (kind, word) in [(Disjoint::Edges, "edge"), (Disjoint::Nodes, "node")] {
            let ask = |number| Ok(route(number).disjoint(kind, 2).map(drop)?);
            measure(&format!("{name}: two {word}-disjoint paths"), &peer, &pairs, Target::Share(most), ask)?;
        }
        let via = |number: usize| {
            (1..3).map(|step| pairs[(number + step) % pairs.len()].0).fold(route(number), Route::via)
        };
        measure(&format!("{name}: two waypoints"), &peer, &pairs, Target::None, |it| {
            Ok(via(it).shortest().map(drop)?)
        })?;
    }

    let file = Source::open(data.join("tntp/ChicagoRegional_net.tntp"))?;
    let AnyGraph::Float(chicago) = read_graph(file, &GraphOptions::new().keep("length"))?.graph else {
        anyhow::bail!("Chicago's times should be floats")
    };
    let hundredths = Vec::from_iter(chicago.edges().iter().map(|edge| (100.0 * edge.weight).round() as u64));
    let mut zone = || sunward::graph::NodeId::new(random.random_range(0..1790));
    let pairs = Vec::from_iter((0..200).map(|_| (zone(), zone())));
    budgets("Chicago", &chicago, "length", &Peer::new(&chicago.with_weights(&hundredths)?), &pairs)
}
