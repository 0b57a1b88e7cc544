//! Betweenness and sums of distances, against a list of all shortest paths.

use rand::{Rng, SeedableRng};
use sunward::graph::{Centrality, Direction, NodeId};
use sunward::{Cost, Error, Graph, Limits, Threads};

use super::oracle::Place;
use super::{Case, Random, whole};
use crate::draw::Shape;

fn distance<W: Cost>(case: &Case<W>, from: usize, to: usize) -> Option<u64> {
    case.ruled.distance(Place::Node(from), Place::Node(to)).filter(|_| from != to)
}

fn is_close(found: &[f64], expected: &[f64]) -> bool {
    found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1e-9 * b.abs())
}

/// Through each node, at each as an end, and along each edge. `None` if the paths are too many.
fn shares<W: Cost>(case: &Case<W>, sources: &[usize], targets: &[usize]) -> Option<[Vec<f64>; 3]> {
    let (graph, count) = (&case.graph, case.graph.node_count());
    let [mut nodes, mut ends, mut edges] = [count, count, graph.edges().len()].map(|it| vec![0.0; it]);
    let pair = if graph.direction() == Direction::Undirected { 0.5 } else { 1.0 };
    for (&from, &to) in sources.iter().flat_map(|from| targets.iter().map(move |to| (from, to))) {
        let Some(least) = distance(case, from, to) else { continue };
        let walks = case.ruled.all([from, to].map(Place::Node), |walk, _| walk.cost <= least)?;
        for walk in &walks {
            let share = pair / walks.len() as f64;
            walk.nodes[1..walk.edges.len()].iter().for_each(|&node| nodes[node] += share);
            walk.edges.iter().for_each(|&edge| edges[edge] += share);
        }
        [from, to].into_iter().for_each(|end| ends[end] += pair);
    }
    Some([nodes, ends, edges])
}

/// Returns whether betweenness could be compared.
fn ask<W: Cost>(random: &mut Random, convert: fn(u64) -> W) -> bool {
    let case = Case::draw(random, Shape::Tiny, convert);
    let (count, mut query) = (case.graph.node_count(), case.graph.centrality().changes(&case.changes));
    let (mut sources, mut targets) = (Vec::from_iter(0..count), Vec::from_iter(0..count));
    let ids = |nodes: &[usize]| Vec::from_iter(nodes.iter().map(|&node| NodeId::new(node as u32)));
    if random.random_bool(0.5) {
        sources = Vec::from_iter((0..random.random_range(0..6)).map(|_| random.random_range(0..count)));
        query = query.sources(ids(&sources));
    }
    if random.random_bool(0.5) {
        targets.retain(|_| random.random_bool(0.6));
        query = query.targets(ids(&targets));
    }
    for (is_outward, rows) in [(true, query.distances_from()), (false, query.distances_to())] {
        let rows = rows.unwrap();
        assert_eq!(rows.len(), sources.len());
        for (&node, row) in sources.iter().zip(rows) {
            let all = Vec::from_iter(targets.iter().filter_map(|&other| match is_outward {
                true => distance(&case, node, other),
                false => distance(&case, other, node),
            }));
            let harmonic = all.iter().filter(|&&it| it > 0).map(|&it| 1.0 / it as f64).sum();
            assert_eq!((row.count, whole(row.farthest)), (all.len(), all.iter().copied().max().unwrap_or(0)));
            assert!(is_close(&[row.total, row.harmonic], &[all.iter().sum::<u64>() as f64, harmonic]));
        }
    }
    let has_free_edge = case.ruled.arcs.iter().flatten().any(|arc| arc.2 == 0);
    match (query.betweenness(), shares(&case, &sources, &targets)) {
        (Ok(found), Some(expected)) => {
            let found = [found.nodes, found.ends, found.edges];
            assert!(found.iter().zip(&expected).all(|(a, b)| is_close(a, b)), "{found:?} {expected:?}");
            true
        }
        (Ok(_), None) => false,
        (Err(error), _) => {
            assert!(has_free_edge && matches!(error, Error::Invalid(_)), "{error}");
            false
        }
    }
}

#[test]
fn centralities_are_sums_over_all_shortest_paths() {
    let mut compared = 0;
    for seed in 0..600 {
        println!("seed {seed}");
        let random = &mut Random::seed_from_u64(seed);
        let was_compared = if seed % 2 == 0 { ask(random, |it| it) } else { ask(random, |it| it as f64) };
        compared += usize::from(was_compared);
    }
    assert!(compared > 300, "{compared}");
}

fn lattice(side: u32) -> Graph<f64> {
    let steps = (0..side * side).flat_map(|at| [(at, at + 1), (at, at + side)]);
    let edges = steps.filter(|&(at, next)| next < side * side && (next % side > 0 || next == at + side));
    Graph::undirected(edges.map(|(at, next)| (at, next, f64::from(1 + (at + 2 * next) % 3)))).unwrap()
}

#[test]
fn centralities_do_not_depend_on_the_threads() {
    let query = lattice(14).centrality();
    let on = |count| {
        Threads::new(Some(count))
            .unwrap()
            .run(|| (query.betweenness().unwrap(), query.distances_from().unwrap()))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn centralities_stop_at_limits_and_refuse_what_cannot_be_counted() {
    let limited: Centrality<'_, f64> = lattice(30).centrality().limits(Limits::new().expansions(10));
    assert!(matches!(limited.betweenness(), Err(Error::Stopped(_))));
    assert!(matches!(limited.distances_to(), Err(Error::Stopped(_))));
    let free = Graph::undirected([("a", "b", 0), ("b", "c", 1)]).unwrap();
    assert!(matches!(free.centrality().betweenness(), Err(Error::Invalid(_))));
    assert!(matches!(free.centrality().sources(["d"]).distances_from(), Err(Error::UnknownNode { .. })));
}
