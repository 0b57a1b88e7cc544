//! Graphs whose weights are so far apart that the large ones hide the small ones in a sum.

use std::time::Duration;

use sunward::graph::{EdgeId, Variety};
use sunward::{Graph, Limits};

fn edges(text: &str) -> impl Iterator<Item = (&str, &str, f64)> {
    text.split(';').map(|edge| match edge.split_whitespace().collect::<Vec<_>>()[..] {
        [from, to, weight] => (from, to, weight.parse().unwrap()),
        _ => panic!("{edge}"),
    })
}

#[test]
fn a_far_node_does_not_lend_its_rounding_to_near_ones() {
    let text = "a b 1; c d 1; d e 1; f S 0; g h 1; i j 1; k l 1; m n 1; g o 1; c h 1e300; p q 1; f r 1; a c 1e17; \
                h s 1; s r 2; t u 1; b o 1; s T 1; a S 1";
    let graph = Graph::undirected(edges(text)).unwrap().prepare().unwrap();
    let costs: Result<Vec<_>, _> = graph.route("S", "T").paths().costs().take(2).collect();
    assert_eq!(costs.unwrap(), [4.0, 7.0]);
}

#[test]
fn a_raised_weight_does_not_hide_a_path_under_the_ceiling() {
    let graph = Graph::directed([("a", "b", 0), ("a", "c", 1), ("c", "b", 1)]).unwrap().prepare().unwrap();
    let mut changes = graph.changes();
    changes.raise(EdgeId::new(0), 100).unwrap();
    let outcome = graph.route("a", "b").changes(&changes).max_cost(10).shortest().unwrap();
    assert_eq!(outcome.found().unwrap().cost, 2);
}

#[test]
fn a_huge_edge_does_not_hide_a_loop() {
    let text = "44 51 1; 82 101 1; 43 44 1; 51 77 0; 23 44 1; 44 40 1; 65 77 1e300; 44 56 0; 56 77 0; 101 107 1; \
                77 82 1";
    let graph = Graph::undirected(edges(text)).unwrap();
    let path = graph.route(23, 65).shortest().unwrap().found().unwrap();
    assert_eq!(graph.names_along(&path), ["23", "44", "56", "77", "65"]);
}

#[test]
fn alternatives_end_under_the_highest_ceiling() {
    let graph = Graph::directed([("a", "b", 5), ("b", "c", 5), ("a", "c", 12)]).unwrap();
    let route = graph.route("a", "c").max_cost(u64::MAX).limits(Limits::new().time(Duration::from_secs(60)));
    let routes = route.alternatives(Variety::new(3).max_stretch(1e30)).unwrap().found().unwrap();
    assert_eq!(Vec::from_iter(routes.iter().map(|route| route.path.cost)), [10, 12]);
}

#[test]
fn alternatives_on_a_long_ladder_look_at_few_candidates() {
    const RUNGS: u32 = 40_000;
    let rung = |at: u32| [(2 * at, 2 * at + 2, 2u64), (2 * at + 1, 2 * at + 3, 3), (2 * at, 2 * at + 1, 1)];
    let route = Graph::undirected((0..RUNGS).flat_map(rung)).unwrap().route(0, 2 * RUNGS);
    let expanded = route.alternatives(3).unwrap().stats().expanded;
    // Three waves cover the ladder, and each candidate counts one more.
    assert!(expanded < 3 * 2 * u64::from(RUNGS + 1) + 100, "{expanded}");
}
