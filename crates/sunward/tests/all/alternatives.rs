//! Alternative routes keep every promise made of them.

use proptest::prelude::*;
use sunward::Graph;
use sunward::graph::{Alternative, GraphPath, NodeId, Variety};

use crate::reference::{Case, cases, is_loopless, lattice, seeded};

fn steps(case: &Case, path: &GraphPath<u64>) -> Vec<([NodeId; 2], u64)> {
    let pairs = path.nodes.windows(2).map(|step| [step[0].min(step[1]), step[0].max(step[1])]);
    pairs.zip(path.edges.iter().map(|edge| case.edges[edge.index()].2)).collect()
}

fn checked_routes(case: &Case, graph: &Graph<u64>, overlap: f64, stretch: f64) -> Vec<Alternative<u64>> {
    let variety = Variety::new(4).max_overlap(overlap).max_stretch(stretch);
    let outcome = graph.route(NodeId::new(case.from), NodeId::new(case.to)).alternatives(variety).unwrap();
    let (routes, plain) = (outcome.found().unwrap_or_default(), case.graph());
    assert_eq!(routes.first().map(|route| route.path.cost), case.distance());
    assert!(routes.len() <= 4 && routes.is_sorted_by_key(|route| route.path.cost));
    for (index, route) in routes.iter().enumerate().skip(1) {
        let (path, least) = (&route.path, routes[0].path.cost);
        assert!(case.walk(path) == path.cost && is_loopless(path));
        assert!(route.stretch == path.cost as f64 / least as f64 && route.stretch <= stretch);
        let own = steps(case, path);
        let share = |earlier: &Alternative<u64>| {
            assert_ne!(earlier.path.nodes, path.nodes);
            let theirs = steps(case, &earlier.path);
            let shared = own.iter().filter(|step| theirs.iter().any(|other| other.0 == step.0));
            shared.map(|step| step.1).sum::<u64>() as f64 / earlier.path.cost as f64
        };
        assert_eq!(route.overlap, routes[..index].iter().map(share).fold(0.0, f64::max).min(1.0));
        assert!(route.overlap <= overlap);
        for first in 0..own.len() {
            let mut cost = 0;
            for (last, step) in own.iter().enumerate().skip(first) {
                cost += step.1;
                if 5 * cost <= least {
                    let direct = plain.route(path.nodes[first], path.nodes[last + 1]).shortest();
                    assert_eq!(direct.unwrap().found().unwrap().cost, cost, "a pointless detour");
                }
            }
        }
    }
    routes
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn small_graphs(case in cases(20, 3), overlap in 0..=4, stretch in 4..12) {
        checked_routes(&case, &case.graph(), f64::from(overlap) / 4.0, f64::from(stretch) / 4.0);
    }
}

#[test]
fn a_city_has_alternatives_with_and_without_an_index() {
    for spread in [1, 50] {
        let edges = lattice(50)
            .map(|(a, b, _)| (a, b, 10 + u64::from((a * 31 + b).wrapping_mul(2_654_435_761) >> 9) % spread));
        let mut case = Case { nodes: 2500, edges: edges.collect(), undirected: true, from: 0, to: 0 };
        for graph in [case.graph(), case.graph().prepare().unwrap()] {
            for ends in [(0, 2499), (260, 1790), (2410, 180)] {
                (case.from, case.to) = ends;
                assert!(
                    checked_routes(&case, &graph, 0.6, 1.3).len() >= 3,
                    "{spread} {ends:?} {:?}",
                    graph.index_size()
                );
            }
        }
    }
}

#[test]
fn two_detours_that_each_overlap_too_much_make_an_alternative_together() {
    // A road of 100 steps, with a bypass from 10 to 35 and one from 60 to 85.
    let mut edges = Vec::from_iter((0..100).map(|node| (node, node + 1, 10)));
    for (from, first) in [(10, 101), (60, 125)] {
        let bypass = Vec::from_iter([from].into_iter().chain(first..first + 24).chain([from + 25]));
        edges.extend(bypass.windows(2).map(|step| (step[0], step[1], 11)));
    }
    let case = Case { nodes: 149, edges, undirected: true, from: 0, to: 100 };
    let routes = checked_routes(&case, &case.graph().prepare().unwrap(), 0.6, 1.3);
    assert_eq!(Vec::from_iter(routes.iter().map(|route| route.path.cost)), [1000, 1050]);
}

#[test]
fn a_direct_edge_can_be_an_alternative() {
    let graph = Graph::directed([("s", "a", 4), ("a", "t", 5), ("s", "t", 10)]).unwrap().prepare().unwrap();
    let routes = graph.route("s", "t").alternatives(3).unwrap().found().unwrap();
    assert_eq!(routes.iter().map(|route| route.path.cost).collect::<Vec<_>>(), [9, 10]);
}
