//! One shortest path in a graph.

use proptest::prelude::*;
use sunward::graph::Algorithm;
use sunward::{Error, Graph, Limits, Outcome, Reason};

use crate::reference::{Case, cases, is_loopless, lattice, seeded};

const ALGORITHMS: [Algorithm; 2] = [Algorithm::Bidirectional, Algorithm::Dijkstra];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn agrees_with_bellman_ford_on_a_reused_graph(case in cases(80, 3)) {
        let (graph, floats) = (case.graph(), case.graph_with(|weight| weight as f64 / 10.0));
        for (from, distance) in (0..).zip(case.distances()).take(12) {
            let case = Case { from, ..case.clone() };
            for algorithm in ALGORITHMS {
                let path = graph.route(from, case.to).algorithm(algorithm).shortest().unwrap().found();
                prop_assert_eq!(path.as_ref().map(|path| path.cost), distance.ok_or(&Error::Unreachable));
                prop_assert!(path.iter().all(|path| case.walk(path) == path.cost && is_loopless(path)));

                let path = floats.route(from, case.to).algorithm(algorithm).shortest().unwrap().found().ok();
                prop_assert_eq!(path.map(|path| case.walk(&path)), distance);
            }
        }
    }

    #[test]
    fn a_stop_brackets_the_answer_and_spoils_no_later_query(case in cases(80, 3), expansions in 0..40u64) {
        let (graph, distance) = (case.graph(), case.distance());
        for algorithm in ALGORITHMS {
            let route = graph.route(case.from, case.to).algorithm(algorithm);
            match route.clone().limits(Limits::new().expansions(expansions)).shortest().unwrap() {
                Outcome::Stopped { reason, best, lower_bound, stats, .. } => {
                    prop_assert_eq!((reason, stats.expanded), (Reason::Expansions, expansions));
                    prop_assert!(lower_bound.unwrap() <= distance.unwrap_or(u64::MAX));
                    prop_assert!(best.iter().all(|path| case.walk(path) == path.cost));
                }
                outcome => prop_assert_eq!(outcome.found().ok().map(|path| path.cost), distance),
            }
            prop_assert_eq!(route.shortest().unwrap().found().ok().map(|path| path.cost), distance);
        }
    }

    #[test]
    fn a_ceiling_is_inclusive_and_never_looks_like_no_path(case in cases(30, 3)) {
        let Some(distance) = case.distance().filter(|&distance| distance > 0) else { return Ok(()) };
        for algorithm in ALGORITHMS {
            let within = |ceiling| case.graph().route(case.from, case.to).algorithm(algorithm).max_cost(ceiling).shortest();
            prop_assert_eq!(within(distance).unwrap().found().unwrap().cost, distance);
            prop_assert_eq!(within(distance - 1).unwrap().found(), Err(Error::Stopped(Reason::Cost)));
        }
    }
}

#[test]
fn bands_that_need_exact_order_stay_right_and_cheap() {
    // Heavy leaves make the bands far wider than the lattice's edges.
    let light =
        lattice(60).map(|(from, to, _)| (from, to, u64::from(from.wrapping_mul(2_654_435_761) ^ to) % 1000));
    let heavy = (0..7200).map(|leaf| (leaf % 3600, 3600 + leaf, 1 << 40));
    let case =
        Case { nodes: 10_800, edges: light.chain(heavy).collect(), undirected: true, from: 0, to: 3599 };
    let graph = case.graph();
    for expansions in (0..3000).step_by(97) {
        let stopped = graph.route(0, 3599).limits(Limits::new().expansions(expansions)).shortest().unwrap();
        assert_eq!(stopped.found(), Err(Error::Stopped(Reason::Expansions)));
    }
    let outcome = graph.route(0, 3599).shortest().unwrap();
    assert!(outcome.stats().expanded < 2 * 3600);
    assert_eq!(Some(outcome.found().unwrap().cost), case.distance());
}

#[test]
fn overflow_is_an_error_only_when_the_answer_overflows() {
    let huge = u64::MAX / 2 + 5;
    let graph = Graph::undirected([(1, 2, huge), (2, 3, huge), (1, 4, huge), (4, 5, 7), (8, 9, 1)]).unwrap();
    for algorithm in ALGORITHMS {
        assert_eq!(graph.route(1, 3).algorithm(algorithm).shortest(), Err(Error::Overflow));
        assert_eq!(
            graph.route(1, 5).algorithm(algorithm).shortest().unwrap().found().unwrap().cost,
            huge + 7
        );
    }
    assert_eq!(graph.route(1, 9).shortest().unwrap().found(), Err(Error::Unreachable));

    let floats = Graph::directed([(1, 2, 1e308), (2, 3, 1e308)]).unwrap();
    assert_eq!(floats.route(1, 3).shortest(), Err(Error::Overflow));
}

#[test]
fn bad_weights_are_named() {
    for weight in [-1.0, f64::NAN, f64::INFINITY] {
        let message = Graph::directed([("a", "b", 1.0), ("b", "c", weight)]).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!(r#"the weight of edge 1, from "b" to "c", is {weight}"#)),
            "{message}"
        );
    }
    assert_eq!(
        Graph::directed([(1, 2, -0.0)]).unwrap().route(1, 2).shortest().unwrap().found().unwrap().cost,
        0.0
    );
}

#[test]
fn a_batch_keeps_its_order() {
    let graph = Graph::undirected(lattice(20)).unwrap();
    let pairs: Vec<(u32, u32)> = (0..400).map(|node| (node, 399 - node)).collect();
    let one_by_one: Vec<_> =
        pairs.iter().map(|&(from, to)| graph.route(from, to).shortest().unwrap().found()).collect();
    assert_eq!(graph.batch(&pairs, |route| route.shortest().unwrap().found()), one_by_one);
}

#[test]
fn a_short_query_on_a_large_graph_touches_little() {
    // A one-way street from the start into a trap, which only a search of everything could rule out.
    let two_way = lattice(200).flat_map(|(from, to, weight)| [(from, to, weight), (to, from, weight)]);
    let graph =
        Graph::directed(two_way.chain([(0, 50_000, 1), (50_000, 50_001, 1), (50_001, 50_000, 1)])).unwrap();
    assert!(graph.route(0, 402).shortest().unwrap().stats().expanded < 50);
    let mut paths = graph.route(0, 402).paths();
    assert!(paths.nth(10).unwrap().is_ok());
    assert!(paths.stats().expanded < 1000, "{:?}", paths.stats());
}
