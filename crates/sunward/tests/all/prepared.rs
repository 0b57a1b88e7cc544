//! The index, changes, matrices and coordinates, against plain references.

use proptest::prelude::*;
use sunward::graph::{Algorithm, Coordinates, Direction, EdgeId, NodeId, Paths, Surface};
use sunward::{Cancel, Cost, Error, Graph, Limits, Reason};

use crate::reference::{Case, cases, is_loopless, lattice, seeded};

fn ends(case: &Case) -> (NodeId, NodeId) {
    (NodeId::new(case.from), NodeId::new(case.to))
}

/// Also graphs that are directed and yet the same both ways round, which are prepared differently.
fn shapes(most_nodes: u32) -> impl Strategy<Value = Case> {
    (cases(most_nodes, 3), 0..3).prop_map(|(mut case, kind)| {
        if kind == 0 {
            let back: Vec<_> =
                case.edges.iter().rev().map(|&(from, to, weight)| (to, from, weight)).collect();
            case.edges.extend(back);
        }
        case
    })
}

fn walked<W: Cost>(case: &Case, paths: Paths<W>, k: usize) -> Vec<u64> {
    paths.take(k).map(|path| case.walk(&path.unwrap())).collect()
}

/// Checks every kind of question against the references.
fn assert_exact(case: &Case, graph: &Graph<u64>) {
    let (from, to) = ends(case);
    let path = graph.route(from, to).shortest().unwrap().found().ok();
    assert_eq!(path.as_ref().map(|path| path.cost), case.distance());
    assert!(path.iter().all(|path| case.walk(path) == path.cost && is_loopless(path)));
    assert_eq!(graph.route(from, to).cost().unwrap().found().ok(), case.distance());
    let all = || (0..case.nodes).map(NodeId::new);
    let matrix = graph.matrix(all(), [to, from]).solve().unwrap();
    assert_eq!(all().map(|node| matrix.get(node.index(), 0)).collect::<Vec<_>>(), case.distances());
    assert_eq!(graph.matrix([from], all()).solve().unwrap().get(0, to.index()), case.distance());
    assert_eq!(graph.matrix([to, from], [from, from, to]).solve().unwrap().get(1, 2), case.distance());
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_index_changes_no_cost(case in shapes(60)) {
        assert_exact(&case, &case.graph());
        let graph = case.graph().prepare().unwrap();
        assert_exact(&case, &graph);
        let (from, to) = ends(&case);
        let guided = graph.route(from, to).algorithm(Algorithm::AStar).shortest().unwrap().found();
        prop_assert_eq!(guided.ok().map(|path| path.cost), case.distance());
    }

    #[test]
    fn the_index_lists_paths_and_walks(case in shapes(9)) {
        let (from, to) = ends(&case);
        let graph = case.graph().prepare().unwrap();
        prop_assert_eq!(walked(&case, graph.route(from, to).walks(), 30), case.walk_costs(30));
        for parallel in [false, true] {
            let paths = graph.route(from, to).parallel_edges(parallel).paths();
            prop_assert_eq!(walked(&case, paths, 30), case.loopless_costs(parallel, 30));
        }
        let tenths = case.graph_with(|weight| weight as f64 / 10.0).prepare().unwrap();
        prop_assert_eq!(walked(&case, tenths.route(from, to).paths(), 30), case.loopless_costs(false, 30));
    }

    #[test]
    fn float_weights_are_exact_up_to_rounding(case in shapes(60)) {
        let graph = case.graph_with(|weight| weight as f64 / 10.0).prepare().unwrap();
        for (from, distance) in (0..).zip(case.distances()) {
            let path = graph.route(NodeId::new(from), ends(&case).1).shortest().unwrap().found().ok();
            prop_assert!(path.iter().all(is_loopless));
            prop_assert_eq!(path.map(|path| Case { from, ..case.clone() }.walk(&path)), distance);
        }
    }

    #[test]
    fn changes_give_what_a_rebuilt_graph_does(
        case in shapes(10),
        closed_node in 0..20u32,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::option::of(0..50u64)), 0..5),
    ) {
        for graph in [case.graph(), case.graph().prepare().unwrap()] {
            let (mut changes, mut changed) = (graph.changes(), case.clone());
            let mut closed = vec![false; case.edges.len()];
            for (index, extra) in edits.iter().filter(|_| !case.edges.is_empty()) {
                let edge = index.index(case.edges.len());
                changed.edges[edge].2 += extra.unwrap_or(0);
                closed[edge] |= extra.is_none();
                match extra {
                    Some(_) => changes.raise(EdgeId::new(edge as u32), changed.edges[edge].2).unwrap(),
                    None => changes.close_edge(EdgeId::new(edge as u32)).unwrap(),
                };
            }
            let is_shut = changes.close_node(closed_node).is_ok() && [case.from, case.to].contains(&closed_node);
            // A closed edge becomes a loop on a spare node, so that the others keep their numbers.
            changed.nodes = 21;
            for (edge, closed) in changed.edges.iter_mut().zip(closed) {
                if closed || edge.0 == closed_node || edge.1 == closed_node {
                    *edge = (20, 20, 0);
                }
            }
            let (from, to) = ends(&case);
            let (route, k) = (graph.route(from, to).changes(&changes), if is_shut { 0 } else { 20 });
            let distance = changed.distance().filter(|_| !is_shut);
            let path = route.clone().shortest().unwrap().found().ok();
            prop_assert_eq!(path.map(|path| (path.cost, changed.walk(&path))), distance.zip(distance));
            prop_assert_eq!(walked(&changed, route.clone().paths(), 20), changed.loopless_costs(false, k));
            prop_assert_eq!(walked(&changed, route.walks(), 20), changed.walk_costs(k));
            prop_assert_eq!(graph.matrix([from], [to]).changes(&changes).solve().unwrap().get(0, 0), distance);
        }
    }

    #[test]
    fn coordinates_never_mislead(case in cases(20, 3), spots in prop::collection::vec((-9..9, -9..9), 20), on_earth: bool) {
        let surface = if on_earth { Surface::Earth } else { Surface::Plane };
        let positions: Vec<_> = spots[..case.nodes as usize].iter().map(|&(x, y)| [f64::from(x) * 20.0, f64::from(y) * 10.0]).collect();
        let graph = case.graph().with_coordinates(Coordinates::new(surface, positions.clone()).unwrap()).unwrap();
        let (from, to) = ends(&case);
        let path = graph.route(from, to).algorithm(Algorithm::AStar).shortest().unwrap().found();
        prop_assert_eq!(path.ok().map(|path| path.cost), case.distance());
        // Enough look-ups to reach the search tree.
        for step in 0..40 {
            let wanted = [f64::from(step) * 8.9 - 175.0, f64::from(step * 7 % 40) * 4.3 - 85.0];
            let least = positions.iter().map(|&position| surface.distance(position, wanted)).fold(f64::MAX, f64::min);
            prop_assert!((graph.coordinates().unwrap().nearest(wanted).unwrap().1 - least).abs() < 1e-6);
        }
    }

    #[test]
    fn components_agree_with_reachability(case in cases(12, 2)) {
        let reaches = |from, to, undirected| Case { from, to, undirected, ..case.clone() }.distance().is_some();
        let [strong, weak] = [Direction::Directed, Direction::Undirected].map(|it| case.graph().components(it));
        let (a, b) = (case.from, case.to);
        prop_assert_eq!(strong[a as usize] == strong[b as usize], reaches(a, b, case.undirected) && reaches(b, a, case.undirected));
        prop_assert_eq!(weak[a as usize] == weak[b as usize], reaches(a, b, true));
    }
}

fn scrambled(seed: u32, below: u32) -> u32 {
    let mixed = u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 33) as u32 % below
}

#[test]
fn a_graph_without_a_hierarchy_keeps_a_core() {
    for undirected in [false, true] {
        let edge = |index: u32| {
            (scrambled(3 * index, 1500), scrambled(3 * index + 1, 1500), scrambled(3 * index + 2, 9).into())
        };
        let mut case =
            Case { nodes: 1500, edges: (0..14_000).map(edge).collect(), undirected, from: 0, to: 0 };
        let graph = case.graph().prepare().unwrap();
        let size = graph.index_size().unwrap();
        assert!(size.core_nodes > 100 && size.shortcuts < 30_000, "{size:?}");
        // With many leaves on it the core is small, and lists and matrices go through it too.
        let mut tailed = Case { nodes: 51_000, ..case.clone() };
        tailed.edges.extend((1500..51_000).flat_map(|node| [(node % 1500, node, 2), (node, node % 1500, 2)]));
        let (plain, prepared) = (tailed.graph(), tailed.graph().prepare().unwrap());
        assert!(
            (1..51_000 / 32).contains(&prepared.index_size().unwrap().core_nodes),
            "{:?}",
            prepared.index_size()
        );
        for seed in 0..10 {
            (case.from, case.to) = (scrambled(seed, 1500), scrambled(seed + 99, 1500));
            assert_exact(&case, &graph);
            let (from, to) = (case.from + 3000, case.to + 4500);
            let [expected, found] =
                [&plain, &prepared].map(|it| it.route(from, to).paths().costs().take(9).collect::<Vec<_>>());
            assert_eq!(found, expected);
            assert_eq!(
                prepared.matrix([from], [to]).solve().unwrap().get(0, 0),
                case.distance().map(|cost| cost + 4)
            );
        }
    }
}

#[test]
fn lattices_of_ties_and_zeros_are_exact_on_any_number_of_threads() {
    for heaviest in [0, 1, 3] {
        let edges = lattice(40)
            .map(|(a, b, _)| (a, b, u64::from(scrambled(a + b, 4).max(heaviest % 2).min(heaviest))));
        let case = Case { nodes: 1600, edges: edges.collect(), undirected: true, from: 1599, to: 41 };
        let [one, three] = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| case.graph().prepare().unwrap())
        });
        assert_exact(&case, &three);
        assert_eq!(format!("{:?}", one.index_parts()), format!("{:?}", three.index_parts()));
    }
}

#[test]
fn huge_weights_overflow_only_if_the_answer_does() {
    let half = u64::MAX / 2;
    let graph = Graph::directed([(0, 1, half), (1, 2, half - 5), (2, 3, half), (3, 4, 1)])
        .unwrap()
        .prepare()
        .unwrap();
    assert_eq!(graph.route(0, 2).shortest().unwrap().found().unwrap().cost, 2 * half - 5);
    assert_eq!(graph.route(0, 4).shortest(), Err(Error::Overflow));
    assert_eq!(graph.route(0, 4).cost(), Err(Error::Overflow));
    assert_eq!(graph.route(0, 4).paths().next(), Some(Err(Error::Overflow)));
    assert_eq!(graph.matrix([0], [4]).solve().err(), Some(Error::Overflow));
}

#[test]
fn limits_and_misuse_are_reported() {
    let (graph, cancel) = (Graph::undirected(lattice(9)).unwrap(), Cancel::new());
    cancel.cancel();
    let (limits, stopped) = (Limits::new().cancel(&cancel), Some(Error::Stopped(Reason::Cancelled)));
    assert_eq!(graph.prepare_within(limits.clone(), |_| ()).err(), stopped);
    let prepared = graph.prepare().unwrap();
    assert_eq!(prepared.route(0, 80).limits(limits.clone()).shortest().unwrap().found().err(), stopped);
    assert_eq!(prepared.matrix([0], [80]).limits(limits).solve().err(), stopped);
    assert_eq!(
        prepared.route(0, 80).max_cost(15).shortest().unwrap().found(),
        Err(Error::Stopped(Reason::Cost))
    );
    assert_eq!(prepared.route(0, 80).max_cost(15).paths().next(), Some(Err(Error::Stopped(Reason::Cost))));

    let invalid = |error: Option<Error>| assert!(matches!(error, Some(Error::Invalid(_))), "{error:?}");
    invalid(graph.changes().raise(EdgeId::new(0), 0).err());
    invalid(graph.changes().close_between(0, 80).err());
    invalid(graph.route(0, 1).changes(&Graph::undirected(lattice(9)).unwrap().changes()).shortest().err());
    invalid(graph.route(0, 1).algorithm(Algorithm::AStar).shortest().err());
}

#[test]
fn hubs_and_dense_graphs_are_prepared_in_bounded_work() {
    let leaves = 2..60_000;
    let two_hubs = leaves.clone().flat_map(|leaf| [(0, leaf, 3), (leaf, 1, u64::from(leaf))]).collect();
    let wheel = leaves.flat_map(|rim| [(1, rim, 3), (rim, rim + 1, 2)]).collect();
    let dense =
        (0..200_000).map(|edge| (edge % 2000, scrambled(edge, 2000), 1 + u64::from(edge % 97))).collect();
    for edges in [two_hubs, wheel, dense] {
        let case = Case { nodes: 60_001, edges, undirected: true, from: 7, to: 1900 };
        let graph = case.graph().prepare().unwrap();
        assert!(graph.index_size().unwrap().shortcuts < 200_000);
        assert_exact(&case, &graph);
    }
}

#[test]
fn a_prepared_matrix_counts_its_buckets_as_memory() {
    let graph = Graph::undirected(lattice(40)).unwrap().prepare().unwrap();
    let solve = |bytes| graph.matrix(0..40, 0..40).limits(Limits::new().memory(bytes)).solve();
    assert_eq!(solve(15_000).err(), Some(Error::Stopped(Reason::Memory)));
    assert_eq!(solve(1 << 20).unwrap().get(3, 39), Some(36));
}
