//! The searches beyond A*, against plain references.

use proptest::prelude::*;
use proptest::strategy::Strategy as _;
use sunward::graph::NodeId;
use sunward::search::{self, Searcher, Strategy};
use sunward::{Error, Guarantee, Limits, Outcome, Query, Reason, problem};

use crate::reference::{Case, cases, is_loopless, seeded};

/// A case, and an admissible but inconsistent estimate for each node.
fn guided(
    most_nodes: u32,
    edges_per_node: usize,
) -> impl proptest::strategy::Strategy<Value = (Case, Vec<Option<u64>>)> {
    (cases(most_nodes, edges_per_node), prop::collection::vec(0..=4u64, most_nodes as usize)).prop_map(
        |(case, shares)| {
            let estimates = case
                .distances()
                .iter()
                .zip(shares)
                .map(|(distance, share)| Some((*distance)? * share / 4))
                .collect();
            (case, estimates)
        },
    )
}

macro_rules! query {
    ($case:expr) => {
        Query::between($case.graph(), NodeId::new($case.from), NodeId::new($case.to))
    };
    ($case:expr, $estimates:expr) => {
        query!($case).heuristic(|node| $estimates[node.index()])
    };
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn ida_star_is_optimal((case, estimates) in guided(10, 2), expansions in 0..30u64) {
        for outcome in [search::ida_star(query!(case)), search::ida_star(query!(case, estimates))] {
            let path = outcome.unwrap().found();
            prop_assert_eq!(path.as_ref().map(|path| path.cost), case.distance().ok_or(&Error::Unreachable));
            prop_assert!(path.iter().all(|path| case.walk(path) == path.cost));
        }
        let limited = search::ida_star(query!(case, estimates).limits(Limits::new().expansions(expansions))).unwrap();
        if let Outcome::Stopped { lower_bound, .. } = limited {
            prop_assert!(lower_bound.unwrap() <= case.distance().unwrap_or(u64::MAX));
        }
        if let Some(below) = case.distance().and_then(|distance| distance.checked_sub(1)) {
            prop_assert_eq!(search::ida_star(query!(case).max_cost(below)).unwrap().found(), Err(Error::Stopped(Reason::Cost)));
        }
    }

    #[test]
    fn blind_searches_find_the_fewest_moves_and_claim_no_more(case in cases(10, 2)) {
        let hops = Case { edges: case.edges.iter().map(|&(from, to, _)| (from, to, 1)).collect(), ..case.clone() };
        for case in [&case, &hops] {
            let breadth_first = Searcher::dense().strategy(Strategy::BreadthFirst).search(query!(case));
            for outcome in [breadth_first.unwrap(), search::iterative_deepening(query!(case)).unwrap()] {
                let optimal = outcome.guarantee() == Guarantee::Optimal;
                let path = outcome.found().ok();
                prop_assert_eq!(path.as_ref().map(|path| path.edges.len() as u64), hops.distance());
                prop_assert!(path.iter().all(|path| case.walk(path) == path.cost));
                prop_assert!(!optimal || path.as_ref().map(|path| path.cost) == case.distance());
                prop_assert!(optimal || path.is_none() || case.edges.iter().any(|edge| edge.2 != 1));
            }
        }
    }

    #[test]
    fn searches_without_guarantee_are_complete((case, estimates) in guided(25, 3), width in 1..4usize) {
        let mut depth_first = Searcher::new().strategy(Strategy::DepthFirst);
        for outcome in [depth_first.search(query!(case)), search::beam(query!(case, estimates), 25)] {
            let path = outcome.unwrap().found();
            prop_assert_eq!(path.as_ref().err(), case.distance().is_none().then_some(&Error::Unreachable));
            prop_assert!(path.iter().all(|path| case.walk(path) == path.cost && is_loopless(path)));
        }
        if let Some(best) = case.distance() {
            prop_assert_ne!(search::beam(query!(case), width).unwrap().found(), Err(Error::Unreachable));
            for strategy in [Strategy::BreadthFirst, Strategy::DepthFirst] {
                let outcome = Searcher::new().strategy(strategy).search(query!(case).max_cost(best));
                prop_assert_eq!(outcome.unwrap().found().unwrap().cost, best);
            }
        }
    }

    #[test]
    fn anytime_improves_within_its_factors_to_the_optimum((case, estimates) in guided(25, 4), weight in 1.0..20.0) {
        let outcomes: Vec<_> = search::anytime(query!(case, estimates), weight).unwrap().map(Result::unwrap).collect();
        let Some(best) = case.distance() else {
            prop_assert!(matches!(outcomes[..], [Outcome::Unreachable { .. }]), "{:?}", outcomes);
            return Ok(());
        };
        prop_assert_eq!(outcomes.last().unwrap().guarantee(), Guarantee::Optimal);
        let mut last = u64::MAX;
        for outcome in outcomes {
            let (guarantee, path) = (outcome.guarantee(), outcome.found().unwrap());
            prop_assert_eq!(case.walk(&path), path.cost);
            match guarantee {
                Guarantee::Within(factor) => prop_assert!(path.cost < last && factor <= weight && path.cost as f64 <= factor * best as f64 * (1.0 + 1e-12)),
                _ => prop_assert_eq!(path.cost, best),
            }
            last = path.cost;
        }
    }

    #[test]
    fn bidirectional_is_optimal(case in cases(25, 3), divisors in [1..5u64, 1..5u64]) {
        let reversed = Case { edges: case.edges.iter().map(|&(from, to, weight)| (to, from, weight)).collect(), to: case.from, ..case.clone() };
        let [ahead, behind] = [case.distances(), reversed.distances()];
        let query = query!(case).heuristic(|node| Some(ahead[node.index()]? / divisors[0]));
        let guided = search::bidirectional(query, |node| Some(behind[node.index()]? / divisors[1]));
        for outcome in [guided, search::bidirectional(query!(case), |_| 0)] {
            let path = outcome.unwrap().found();
            prop_assert_eq!(path.as_ref().map(|path| path.cost), case.distance().ok_or(&Error::Unreachable));
            prop_assert!(path.iter().all(|path| case.walk(path) == path.cost && is_loopless(path)));
        }
    }

    #[test]
    fn solutions_agree_with_brute_force((case, estimates) in guided(40, 2)) {
        let expected = case.loopless_costs(true, 60);
        let paths: Vec<_> = search::solutions(query!(case, estimates)).unwrap().take(60).map(Result::unwrap).collect();
        prop_assert_eq!(&paths.iter().map(|path| case.walk(path)).collect::<Vec<_>>(), &expected);
        prop_assert!(paths.iter().enumerate().all(|(index, path)| is_loopless(path) && path.cost == expected[index] && !paths[..index].contains(path)));
        let optimal = search::optimal_solutions(query!(case, estimates)).unwrap().take(60).map(Result::unwrap).count();
        prop_assert_eq!(optimal, expected.iter().filter(|&&cost| cost == expected[0]).count());
    }

    #[test]
    fn the_audit_finds_the_smallest_fault((case, mut estimates) in guided(15, 3), raised in prop::collection::vec((0..15usize, 0..50u64), 0..3)) {
        for (node, estimate) in raised {
            estimates[node % case.nodes as usize] = Some(estimate);
        }
        let report = search::audit(query!(case, estimates).also_from((0..case.nodes).map(NodeId::new)), 100).unwrap();
        let too_high = case.distances().into_iter().zip(&estimates).filter(|(distance, estimate)| distance < estimate).filter_map(|pair| pair.0);
        prop_assert_eq!(report.overestimate.as_ref().map(|fault| fault.path.cost), too_high.min());
        if let Some(fault) = &report.overestimate {
            prop_assert_eq!(Case { from: fault.path.nodes[0].index() as u32, ..case.clone() }.walk(&fault.path), fault.path.cost);
        }
        let leaps = |(links, before): (&Vec<(u32, u64)>, &Option<u64>)| {
            links.iter().any(|&(next, weight)| estimates[next as usize].is_some_and(|after| before.is_none_or(|before| before > after + weight)))
        };
        prop_assert_eq!(report.inconsistency.is_some(), case.links().iter().zip(&estimates).any(leaps));
        prop_assert_eq!((report.stopped, report.states), (None, case.nodes as usize));
    }
}

#[test]
fn ida_star_takes_linear_work_on_a_deep_path_with_real_costs() {
    let chain =
        problem::from_fn(|&n: &u32| [(n + 1, 1.0 + f64::from(n).sin().abs()), (n.saturating_sub(1), 0.0)]);
    let outcome = search::ida_star(Query::between(chain, 0, 200_000)).unwrap();
    assert!(outcome.stats().expanded < 20 * 200_000, "{:?}", outcome.stats());
    assert_eq!(outcome.found().unwrap().edges.len(), 200_000);
}

#[test]
fn depth_first_goes_deep_in_the_order_given() {
    let tree = problem::from_fn(|&n: &u32| [(n + 1, 1), (9, 1)]);
    let path = Searcher::new()
        .strategy(Strategy::DepthFirst)
        .search(Query::between(tree, 6, 9))
        .unwrap()
        .found()
        .unwrap();
    assert_eq!(path.nodes, [6, 7, 8, 9]);
}

#[test]
fn a_dead_beam_is_not_a_proof() {
    let fork = problem::from_fn(|&n: &u32| [vec![(1, 1), (2, 5)], vec![], vec![(3, 1)]][n as usize].clone());
    assert_eq!(
        search::beam(Query::between(fork, 0, 3), 1).unwrap().found(),
        Err(Error::Stopped(Reason::Width))
    );
    assert!(search::beam(Query::between(fork, 0, 3), 0).is_err());
}

#[test]
fn a_stopped_anytime_search_keeps_its_best() {
    let hops = problem::from_fn(|&n: &u32| [(n + 1, 1), (n + 500, 700)]);
    let query = Query::between(hops, 0, 1000)
        .heuristic(|&n| 1000u32.checked_sub(n))
        .limits(Limits::new().expansions(10));
    let last = search::anytime(query, 3.0).unwrap().last().unwrap().unwrap();
    assert!(
        matches!(last, Outcome::Stopped { best: Some(path), lower_bound: Some(1000), .. } if path.cost == 1400)
    );
}

#[test]
fn bidirectional_refuses_an_inconsistent_heuristic() {
    let case =
        Case { nodes: 4, edges: vec![(0, 1, 1), (1, 2, 1), (2, 3, 1)], undirected: false, from: 0, to: 3 };
    assert!(matches!(search::bidirectional(query!(case, [3, 0, 0, 0]), |_| 0), Err(Error::Invalid(_))));
}

#[test]
fn listing_an_infinite_space_ends_at_a_limit() {
    let count_up = problem::from_fn(|&n: &u32| [(n + 1, 1), (n + 2, 3)]);
    let listed: Vec<_> =
        search::solutions(Query::between(count_up, 0, 2).limits(Limits::new().expansions(500)))
            .unwrap()
            .collect();
    assert_eq!(
        listed.into_iter().map(|path| path.map(|path| path.cost)).collect::<Vec<_>>(),
        [Ok(2), Ok(3), Err(Error::Stopped(Reason::Expansions))]
    );
}

#[test]
fn hasty_orders_do_not_cascade() {
    const SIDE: i32 = 120;
    let cost =
        |x: i32, y: i32| 10 + ((x * 7919 + y * 104_729) as u32).wrapping_mul(2_654_435_761) / 429_496_730;
    let field = problem::from_fn(|&(x, y): &(i32, i32)| {
        let inside = |&(x, y): &(i32, i32)| (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
        let open = move |&(x, y): &(i32, i32)| x != SIDE - 9 || y == 0;
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            .into_iter()
            .filter(inside)
            .filter(open)
            .map(|to| (to, cost(to.0, to.1)))
    });
    let query = || {
        Query::between(&field, (0, 0), (SIDE - 1, SIDE - 1))
            .heuristic(|&(x, y)| 10 * (2 * SIDE - 2 - x - y) as u32)
    };
    let cells = (SIDE * SIDE) as u64;
    let optimum = Searcher::new().search(query()).unwrap().found().unwrap().cost;
    for weight in [1.5, 2.0, 5.0] {
        let outcome = Searcher::new().strategy(Strategy::Weighted(weight)).search(query()).unwrap();
        assert!(outcome.stats().expanded <= 2 * cells, "{weight}: {:?}", outcome.stats());
        assert!(f64::from(outcome.found().unwrap().cost) <= weight * f64::from(optimum));
    }
    for strategy in [Strategy::Greedy, Strategy::DepthFirst] {
        let outcome = Searcher::new().strategy(strategy).search(query().max_cost(optimum)).unwrap();
        assert!(outcome.stats().expanded <= 4 * cells, "{strategy:?}: {:?}", outcome.stats());
        assert_eq!(outcome.found().unwrap().cost, optimum);
    }
    let last = search::anytime(query(), 5.0).unwrap().last().unwrap().unwrap();
    assert!(last.stats().expanded <= 10 * cells, "{:?}", last.stats());
    assert_eq!((last.guarantee(), last.found().unwrap().cost), (Guarantee::Optimal, optimum));
}

#[test]
fn rounding_in_an_estimate_is_no_inconsistency() {
    let line = problem::from_fn(|&n: &i32| [(n + 1, 0.1)]).backwards(|&n| [(n - 1, 0.1)]);
    let query = || Query::between(line, 0, 10_000).heuristic(|&n| (1000.0 - f64::from(n) * 0.1).max(0.0));
    let report = search::audit(query(), 30_000).unwrap();
    assert_eq!((report.inconsistency, report.overestimate), (None, None));
    let path = search::bidirectional(query(), |&n| f64::from(n.max(0)) * 0.1).unwrap().found().unwrap();
    assert_eq!(path.edges.len(), 10_000);
}

#[test]
fn bidirectional_search_overflows_only_if_the_answer_does() {
    let search = |edges: &[(&str, &str, u8)]| {
        let graph = sunward::Graph::directed(edges.iter().copied()).unwrap();
        let query = Query::between(&graph, graph.node("s").unwrap(), graph.node("t").unwrap());
        search::bidirectional(query, |_| 0).and_then(Outcome::found).map(|path| path.cost)
    };
    assert_eq!(
        search(&[("s", "a", 5), ("a", "far", 253), ("a", "b", 5), ("b", "t", 5), ("far", "t", 200)]),
        Ok(15)
    );
    assert_eq!(search(&[("s", "a", 200), ("a", "t", 200)]), Err(Error::Overflow));
}

#[test]
fn an_audit_from_far_away_looks_around_a_known_goal() {
    let line = problem::from_fn(|&n: &i32| [(n + 1, 1), (n - 1, 1)]);
    let report =
        search::audit(Query::between(line, 1_000_000, 0).heuristic(|n| 2 * n.unsigned_abs()), 100).unwrap();
    assert_eq!(report.overestimate.unwrap().path.cost, 1);
}
