//! The k shortest walks and loopless paths.

use std::collections::HashSet;

use proptest::prelude::*;
use sunward::graph::{Algorithm, GraphPath, Paths};
use sunward::{Cost, Error, Graph, Limits, Reason};

use crate::reference::{Case, cases, is_loopless, lattice, seeded};

fn costs<W: Cost>(paths: Paths<W>, k: usize) -> Vec<W> {
    paths.costs().take(k).collect::<Result<_, _>>().unwrap()
}

/// Checks that the paths are real and differ, and returns their true costs.
fn walked<W: Cost>(case: &Case, paths: &[GraphPath<W>], by_edges: bool) -> Vec<u64> {
    let distinct: HashSet<_> =
        paths.iter().map(|path| (&path.nodes, by_edges.then_some(&path.edges))).collect();
    assert_eq!(distinct.len(), paths.len());
    assert!(paths.is_sorted_by(|a, b| a.cost <= b.cost));
    paths.iter().map(|path| case.walk(path)).collect()
}

fn check_loopless(case: &Case, k: usize) {
    let (graph, floats) = (case.graph(), case.graph_with(|weight| weight as f64 / 10.0));
    for parallel in [false, true] {
        let expected = case.loopless_costs(parallel, k);
        let route = graph.route(case.from, case.to).parallel_edges(parallel);
        let paths: Vec<_> = route.paths().take(k).map(Result::unwrap).collect();
        assert!(paths.iter().all(is_loopless));
        assert_eq!(walked(case, &paths, parallel), expected);
        assert_eq!(paths.iter().map(|path| path.cost).collect::<Vec<_>>(), expected);

        let route = floats.route(case.from, case.to).parallel_edges(parallel);
        let paths: Vec<_> = route.paths().take(k).map(Result::unwrap).collect();
        assert!(paths.iter().all(is_loopless));
        assert_eq!(walked(case, &paths, parallel), expected);
        assert!(
            paths.iter().zip(&expected).all(|(path, &cost)| (path.cost * 10.0 - cost as f64).abs() < 0.01)
        );
    }
}

/// Lattices with gaps and one-way streets: long paths, dead ends and real detours.
fn towns() -> impl Strategy<Value = Case> {
    (prop::collection::vec((0..8u8, 1..30u64), 60), 0..36u32, 0..36u32).prop_map(|(streets, from, to)| {
        let edges = lattice(6).zip(streets).flat_map(|((a, b, _), (kind, weight))| {
            [(kind > 1).then_some((a, b, weight)), (kind > 0 && kind != 2).then_some((b, a, weight))]
        });
        Case { nodes: 36, edges: edges.flatten().collect(), undirected: false, from, to }
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn walks_agree_with_the_textbook(case in cases(40, 3)) {
        let paths: Vec<_> = case.graph().route(case.from, case.to).walks().take(60).map(Result::unwrap).collect();
        let expected = case.walk_costs(60);
        prop_assert_eq!(&walked(&case, &paths, true), &expected);
        prop_assert_eq!(&paths.iter().map(|path| path.cost).collect::<Vec<_>>(), &expected);

        let floats = case.graph_with(|weight| weight as f64 / 10.0);
        let paths: Vec<_> = floats.route(case.from, case.to).walks().take(60).map(Result::unwrap).collect();
        prop_assert_eq!(walked(&case, &paths, true), expected);
    }

    #[test]
    fn all_loopless_paths_agree_with_brute_force(case in cases(9, 3)) {
        check_loopless(&case, usize::MAX);
    }

    #[test]
    fn loopless_paths_agree_on_sparse_graphs(case in cases(30, 2)) {
        check_loopless(&case, 200);
    }

    #[test]
    fn loopless_paths_agree_on_towns(case in towns()) {
        check_loopless(&case, 300);
    }

    #[test]
    fn a_limit_cuts_the_same_list_short(case in cases(12, 3), expansions in 0..60u64) {
        let route = case.graph().route(case.from, case.to);
        let all: Vec<_> = route.clone().paths().take(100).collect();
        let mut limited = route.limits(Limits::new().expansions(expansions)).paths();
        let mut some: Vec<_> = limited.by_ref().collect();
        match some.pop_if(|last| last.is_err()) {
            Some(stop) => prop_assert_eq!(stop, Err(Error::Stopped(Reason::Expansions))),
            None => prop_assert_eq!(some.len(), all.len()),
        }
        prop_assert_eq!(&some[..], &all[..some.len()]);
        prop_assert!(all.get(some.len()).is_none_or(|next| limited.lower_bound() <= next.as_ref().unwrap().cost));
    }

    #[test]
    fn a_ceiling_keeps_exactly_the_paths_under_it(case in cases(8, 3), position in 0..20usize) {
        let mut expected = case.loopless_costs(false, usize::MAX);
        let Some(&ceiling) = expected.get(position).or(expected.last()) else { return Ok(()) };
        expected.retain(|&cost| cost <= ceiling);
        prop_assert_eq!(costs(case.graph().route(case.from, case.to).max_cost(ceiling).paths(), usize::MAX), expected);
    }
}

#[test]
fn known_values() {
    let edges = [
        (1, 2, 1),
        (1, 3, 12),
        (2, 3, 9),
        (2, 4, 3),
        (3, 5, 5),
        (4, 3, 4),
        (4, 5, 13),
        (4, 6, 15),
        (5, 6, 4),
    ];
    let route = Graph::directed(edges).unwrap().route(1, 6);
    assert_eq!(costs(route.clone().walks(), 9), [17, 19, 19, 21, 21]);
    assert_eq!(costs(route.paths(), 9), [17, 19, 19, 21, 21]);

    let edges = [(0, 2, 5), (0, 4, 1), (2, 5, 2), (2, 6, 2), (4, 5, 3), (4, 6, 4), (5, 2, 3), (5, 6, 3)];
    assert_eq!(costs(Graph::directed(edges).unwrap().route(0, 6).paths(), 4), [5, 7, 7, 9]);
}

#[test]
fn a_five_by_five_lattice_has_8512_paths() {
    let case = Case { nodes: 25, edges: lattice(5).collect(), undirected: true, from: 0, to: 24 };
    let paths: Vec<_> = case.graph().route(0, 24).paths().map(Result::unwrap).collect();
    assert!(paths.iter().all(is_loopless));
    assert_eq!(walked(&case, &paths, false).len(), 8512);
}

#[test]
fn a_zero_cost_cycle_repeats_for_ever() {
    let route = Graph::directed([(1, 2, 3), (2, 3, 0), (3, 2, 0), (2, 4, 1), (1, 4, 9)]).unwrap().route(1, 4);
    assert_eq!(costs(route.clone().walks(), 100_000), vec![4; 100_000]);
    assert_eq!(costs(route.paths(), 9), [4, 9]);
}

#[test]
fn a_ceiling_of_zero_is_a_ceiling() {
    let graph = Graph::directed([(1, 2, 0), (1, 3, 1), (3, 2, 0)]).unwrap();
    assert_eq!(costs(graph.route(1, 2).max_cost(0).paths(), 9), [0]);
    assert_eq!(costs(graph.route(1, 2).max_cost(0).walks(), 9), [0]);
    assert_eq!(
        graph.route(1, 3).max_cost(0).paths().collect::<Vec<_>>(),
        [Err(Error::Stopped(Reason::Cost))]
    );
}

#[test]
fn start_at_the_goal_gives_the_empty_path_first() {
    let route = Graph::directed([(1, 2, 5), (2, 1, 4)]).unwrap().route(1, 1);
    assert_eq!(costs(route.clone().walks(), 3), [0, 9, 18]);
    assert_eq!(costs(route.paths(), 3), [0]);
}

#[test]
fn integer_costs_stay_exact_until_they_overflow() {
    let step: u64 = (1 << 62) + 1;
    let graph = Graph::directed([(1, 2, step), (2, 2, step)]).unwrap();
    let walks: Vec<_> = graph.route(1, 2).walks().costs().collect();
    assert_eq!(walks, [Ok(step), Ok(2 * step), Ok(3 * step), Err(Error::Overflow)]);

    // Only walks could use the overflowing U-turn.
    let graph = Graph::undirected([(1, 2, 3 * step), (2, 3, 1)]).unwrap();
    assert_eq!(costs(graph.route(1, 3).paths(), 9), [3 * step + 1]);
}

#[test]
fn a_region_that_leads_nowhere_is_searched_about_once() {
    let diamonds = (10_000..10_024)
        .step_by(3)
        .flat_map(|a| [(a, a + 1, 1), (a, a + 2, 1), (a + 1, a + 3, 1), (a + 2, a + 3, 2)]);
    let graph = Graph::undirected(lattice(100).chain(diamonds).chain([(10_021, 5050, 1)])).unwrap();
    let mut paths = graph.route(10_000, 10_024).paths();
    assert_eq!(paths.by_ref().map(Result::unwrap).count(), 256);
    assert!(paths.stats().expanded < 15 * 10_000, "{:?}", paths.stats());
}

#[test]
fn endless_walks_stop_at_the_memory_limit() {
    let walks =
        Graph::undirected(lattice(4)).unwrap().route(0, 15).limits(Limits::new().memory(1 << 20)).walks();
    let all: Vec<_> = walks.costs().collect();
    assert!((5_000..100_000).contains(&all.len()), "{}", all.len());
    assert_eq!(all.last(), Some(&Err(Error::Stopped(Reason::Memory))));
}

#[test]
fn dead_ends_beside_a_divided_road_take_linear_work() {
    let n = 5000;
    let road = (0..n)
        .flat_map(|i| [(i, i + 1, 1), (i, 2 * n + i, 1), (2 * n + i, i, 1), (2 * n + i + 1, 2 * n + i, 1)]);
    let mut paths = Graph::directed(road).unwrap().route(0, n).paths();
    assert_eq!(paths.by_ref().map(Result::unwrap).count(), 1);
    assert!(paths.stats().expanded < 30 * n, "{:?}", paths.stats());
}

/// Weights from 1 to 1,000, in no order.
fn scattered(seed: u32) -> u64 {
    1 + u64::from(seed.wrapping_mul(2_654_435_761) >> 7) % 1000
}

#[test]
fn a_hubs_spokes_are_not_tried_for_each_path() {
    let (n, k) = (20_000, 300);
    let wheel = |rim: Vec<u32>| {
        let along = rim.iter().filter(|node| rim.binary_search(&(*node + 1)).is_ok());
        let along = along.map(|&node| (node, node + 1, scattered(node)));
        Graph::undirected(along.chain(rim.iter().map(|&node| (0, node, scattered(node + n))))).unwrap()
    };
    let whole = wheel((1..n).collect());
    for (from, to) in [(1000, 9000), (1000, 1003)] {
        // No path among the first goes far along the rim.
        let near = wheel((1..n).filter(|node| node.abs_diff(from).min(node.abs_diff(to)) < 150).collect());
        let mut paths = whole.route(from, to).paths();
        let found: Vec<_> = paths.by_ref().take(k).map(Result::unwrap).collect();
        assert!(found.iter().all(is_loopless));
        assert_eq!(
            Vec::from_iter(found.iter().map(|path| path.cost)),
            costs(near.route(from, to).paths(), k)
        );
        assert!(paths.stats().expanded < 10 * u64::from(n), "{:?}", paths.stats());
    }
}

#[test]
fn dead_ends_along_a_street_are_not_tried_for_each_path() {
    let n = 6000;
    let diamonds = (0..24).step_by(3).flat_map(|a| [(a, a + 1), (a, a + 2), (a + 1, a + 3), (a + 2, a + 3)]);
    let diamonds = diamonds.map(|(a, b)| (a, b, scattered(a + 7 * b)));
    let street = (24..n).flat_map(|a| [(a, a + 1, 5), (a, n + a, scattered(a) / 10), (n + a, 2 * n + a, 1)]);
    let expected = costs(Graph::undirected(diamonds.clone()).unwrap().route(0, 24).paths(), 999);
    let graph = Graph::undirected(diamonds.chain(street)).unwrap();
    for (from, to) in [(0, n), (n, 0)] {
        let mut paths = graph.route(from, to).paths();
        let found = std::iter::from_fn(|| paths.next_cost().unwrap());
        assert_eq!(Vec::from_iter(found.map(|cost| cost - 5 * u64::from(n - 24))), expected);
        assert!(paths.stats().expanded < 60 * u64::from(n), "{:?}", paths.stats());
    }
}

#[test]
fn a_long_ladder_gives_the_same_costs_by_every_method() {
    let rungs = (0..6000).step_by(2).flat_map(|a| [(a, a + 1), (a, a + 2), (a + 1, a + 3)]);
    let graph = Graph::undirected(rungs.map(|(a, b)| (a, b, scattered(a + 5 * b) % 40))).unwrap();
    let (plain, prepared) = (graph.route(0, 6001), graph.prepare().unwrap().route(0, 6001));
    assert_eq!(
        plain.clone().cost().unwrap().found(),
        plain.clone().algorithm(Algorithm::Dijkstra).cost().unwrap().found()
    );
    assert_eq!(costs(plain.clone().paths(), 200), costs(prepared.clone().paths(), 200));
    assert_eq!(costs(plain.walks(), 200), costs(prepared.walks(), 200));
}

#[test]
fn a_few_paths_in_a_small_world_need_few_of_its_nodes() {
    let n = 30_000;
    let head = |edge: u32| (u64::from(edge).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as u32 % n;
    let graph = Graph::directed((0..4 * n).map(|edge| (edge % n, head(edge), 1))).unwrap();
    let route = graph.route(5, head(77));
    let mut paths = route.clone().paths();
    let found = Vec::from_iter(std::iter::from_fn(|| paths.next_cost().unwrap()).take(30));
    assert_eq!(found, costs(route.algorithm(Algorithm::Dijkstra).paths(), 30));
    assert!(found.len() == 30 && paths.stats().expanded < u64::from(n) / 5, "{:?}", paths.stats());
}

#[test]
fn nodes_that_the_source_cannot_reach_are_not_searched() {
    let graph = Graph::directed(lattice(100).map(|(a, b, _)| (a, b, scattered(a + 3 * b) % 4 + 1))).unwrap();
    for graph in [graph.prepare().unwrap(), graph] {
        let mut changes = graph.changes();
        changes.close_node(0).unwrap();
        let mut paths = graph.route(5858, 6060).changes(&changes).paths();
        assert_eq!(paths.by_ref().map(Result::unwrap).count(), 6);
        assert!(paths.stats().expanded < 5000, "{:?}", paths.stats());
    }
}

#[test]
fn skipping_ahead_does_not_skip_a_limit() {
    let route = Graph::undirected([(1, 2, 1)]).unwrap().route(1, 2).limits(Limits::new().expansions(10));
    assert_eq!(route.clone().walks().costs().nth(999), Some(Err(Error::Stopped(Reason::Expansions))));
    assert_eq!(route.walks().nth(999), Some(Err(Error::Stopped(Reason::Expansions))));
}

#[test]
fn a_float_ceiling_allows_for_rounding() {
    let route = Graph::directed([(1, 2, 0.1), (2, 3, 0.2)]).unwrap().route(1, 3).max_cost(0.3);
    assert_eq!(costs(route.clone().paths(), 9), [0.1 + 0.2]);
    assert_eq!(route.shortest().unwrap().found().unwrap().cost, 0.1 + 0.2);
}
