//! New weights over one topology, against preparing anew, petgraph and RoutingKit.

use std::path::Path;

use anyhow::ensure;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sunward::Graph;
use sunward::graph::NodeId;

use crate::generate::Generator;
use crate::graphs::{BAY, Pair, Peer, read};
use crate::measure::{Target, heading, mean, median, on_threads, row, timed};

const SEEDS: u64 = 5;
const QUERIES: usize = 2000;
/// How many of the queries petgraph answers too, and how many Dijkstras it runs.
const PETGRAPH_QUERIES: usize = 10;

/// The seconds that one seed's weights took, and the answers.
struct Trial {
    unprepared: f64,
    dijkstra: f64,
    reweighting: f64,
    preparing: f64,
    reweighted_query: f64,
    prepared_query: f64,
    #[cfg_attr(not(feature = "cch"), expect(dead_code))]
    costs: Vec<Option<u64>>,
}

/// Each edge's weight times its own factor, so that the two ways along a road differ.
fn traffic(graph: &Graph<u64>, seed: u64) -> Vec<u64> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    graph
        .edges()
        .iter()
        .map(|edge| (edge.weight as f64 * random.random_range(0.5..2.0)).round() as u64)
        .collect()
}

/// The costs of `pairs` and their mean seconds, with the paths built, straight after `warm_up`.
fn answers(graph: &Graph<u64>, [pairs, warm_up]: [&[Pair]; 2]) -> anyhow::Result<(Vec<Option<u64>>, f64)> {
    warm_up.iter().for_each(|&(from, to)| _ = graph.route(from, to).shortest());
    let (mut costs, mut times) = (Vec::new(), Vec::new());
    for &(from, to) in pairs {
        let (outcome, seconds) = timed(|| graph.route(from, to).shortest());
        costs.push(outcome?.found().ok().map(|path| path.cost));
        times.push(seconds);
    }
    Ok((costs, mean(&times)))
}

fn trial(prepared: &Graph<u64>, weights: &[u64], queries: [&[Pair]; 2]) -> anyhow::Result<Trial> {
    let (plain, edge) = (prepared.without_index(), prepared.edges()[weights.len() / 2]);
    // The query pays for any work that `with_weights` puts off.
    let (plain, unprepared) = timed(|| -> anyhow::Result<_> {
        let graph = plain.with_weights(weights)?;
        graph.route(edge.from, edge.to).shortest()?.found()?;
        Ok(graph)
    });
    let plain = plain?;
    let (reweighted, reweighting) = on_threads(1, || timed(|| prepared.with_weights(weights)))?;
    let (anew, preparing) = on_threads(1, || timed(|| plain.prepare()))?;
    let (costs, reweighted_query) = answers(&reweighted?, queries)?;
    let (expected, prepared_query) = answers(&anew?, queries)?;
    ensure!(costs == expected, "the two indexes disagree");
    let (peer, mut dijkstras) = (Peer::new(&plain), Vec::new());
    for (&pair, &cost) in queries[0].iter().zip(&costs).take(PETGRAPH_QUERIES) {
        ensure!(peer.bidirectional(pair).0 == cost, "petgraph disagrees on {pair:?}");
        dijkstras.push(peer.dijkstra(pair.0));
    }
    let dijkstra = mean(&dijkstras);
    Ok(Trial { unprepared, dijkstra, reweighting, preparing, reweighted_query, prepared_query, costs })
}

fn typical<T>(trials: &[T], seconds: fn(&T) -> f64) -> f64 {
    median(trials.iter().map(seconds).collect())
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    let bay = read(&data.join(BAY))?.prepare()?;
    let mut random = Generator::new().random;
    let mut node = || NodeId::new(random.random_range(0..bay.node_count() as u32));
    let pairs: Vec<Pair> = (0..2 * QUERIES).map(|_| (node(), node())).collect();
    let queries = [&pairs[..QUERIES], &pairs[QUERIES..]];
    let trials = (0..SEEDS).map(|seed| trial(&bay, &traffic(&bay, seed), queries));
    let trials = trials.collect::<anyhow::Result<Vec<_>>>()?;
    let of = |seconds| typical(&trials, seconds);
    heading();
    row(
        "new weights and one short query, unprepared, against a Dijkstra",
        of(|trial| trial.unprepared),
        of(|trial| trial.dijkstra),
        Target::Share(0.1),
    );
    row(
        "new weights, prepared, against preparing anew",
        of(|trial| trial.reweighting),
        of(|trial| trial.preparing),
        Target::Faster(4.0),
    );
    row(
        "one path after that, against one after preparing anew",
        of(|trial| trial.reweighted_query),
        of(|trial| trial.prepared_query),
        Target::Share(1.5),
    );
    #[cfg(feature = "cch")]
    against_cch(&bay, &trials, queries)?;
    #[cfg(not(feature = "cch"))]
    println!("\nskipped: routingkit-cch, which needs `--features cch` and a C++ compiler");
    Ok(())
}

/// Positions for a connected graph that has none. Each axis is the difference of the distances from two nodes
/// that lie far apart.
#[cfg(feature = "cch")]
fn pseudo_coordinates(graph: &Graph<u64>) -> [Vec<f32>; 2] {
    let peer = Peer::new(graph);
    let from_highest = |score: &dyn Fn(usize) -> u64| {
        let node = (0..graph.node_count()).max_by_key(|&node| score(node)).unwrap_or(0);
        peer.distances(NodeId::new(node as u32))
    };
    let anywhere = peer.distances(NodeId::new(0));
    let west = from_highest(&|node| anywhere[node]);
    let east = from_highest(&|node| west[node]);
    let south = from_highest(&|node| west[node].min(east[node]));
    let north = from_highest(&|node| west[node].min(east[node]).min(south[node]));
    [(west, east), (south, north)]
        .map(|(low, high)| low.iter().zip(&high).map(|(&low, &high)| low as f32 - high as f32).collect())
}

#[cfg(feature = "cch")]
fn against_cch(bay: &Graph<u64>, trials: &[Trial], queries: [&[Pair]; 2]) -> anyhow::Result<()> {
    let numbers = |&(from, to): &Pair| (from.index() as u32, to.index() as u32);
    let (tails, heads): (Vec<_>, Vec<_>) =
        bay.edges().iter().map(|edge| numbers(&(edge.from, edge.to))).unzip();
    let cch = crate::cch::Cch::new(&tails, &heads, &pseudo_coordinates(bay));
    let [pairs, warm_up] = queries.map(|pairs| pairs.iter().map(numbers).collect::<Vec<_>>());
    let mut theirs = Vec::new();
    for (seed, trial) in (0..).zip(trials) {
        let weights = traffic(bay, seed).into_iter().map(u32::try_from).collect::<Result<_, _>>()?;
        let customized = cch.customize(weights, [&pairs, &warm_up]);
        ensure!(customized.costs == trial.costs, "routingkit-cch disagrees");
        theirs.push(customized);
    }
    row(
        "new weights, prepared, against routingkit-cch's customization",
        typical(trials, |trial| trial.reweighting),
        typical(&theirs, |customized| customized.seconds),
        Target::Speed,
    );
    row(
        "one path after that, against routingkit-cch's",
        typical(trials, |trial| trial.reweighted_query),
        typical(&theirs, |customized| customized.query_seconds),
        Target::Speed,
    );
    row(
        "done once: the first preparation, against routingkit-cch's ordering and building",
        on_threads(1, || timed(|| bay.prepare()).1)?,
        cch.ordering_seconds + cch.building_seconds,
        Target::Speed,
    );
    println!("\nroutingkit-cch's ordering alone: {}", crate::measure::seconds(cch.ordering_seconds));
    Ok(())
}
