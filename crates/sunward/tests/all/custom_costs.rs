//! Costs of other types than the built-in numbers.

use std::time::Duration;

use ordered_float::OrderedFloat;
use proptest::prelude::*;
use sunward::search::{self, Searcher, Strategy};
use sunward::{AnyCost, Custom, Error, Graph, Outcome, Path, Query, problem};

use crate::reference::{Case, cases, seeded};

/// `convert` must keep sums and order. Estimates are admissible, but not consistent.
fn check<C: AnyCost>(case: &Case, convert: impl Fn(u64) -> C) {
    let (links, distances, best) = (case.links(), case.distances(), case.distance().map(&convert));
    let successors = |&node: &u32| links[node as usize].iter().map(|&(next, cost)| (next, convert(cost)));
    let estimate = |&node: &u32| Some(convert(distances[node as usize]? * u64::from(node % 3) / 2));
    let is_goal = |&node: &u32| node == case.to;
    let path = sunward::astar(case.from, successors, is_goal, estimate).unwrap().found();
    assert_eq!(path.ok().map(|path| path.cost), best);
    let dag = search::astar_dag(case.from, successors, is_goal, estimate).unwrap().found();
    assert_eq!(dag.ok().map(|dag| dag.cost()), best);
    assert_eq!(search::dijkstra_all([case.from], successors).unwrap().cost(&case.to), best);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn one_call_searches_take_any_cost(case in cases(20, 3)) {
        check(&case, |cost| u128::from(cost) << 70);
        check(&case, Duration::from_nanos);
        check(&case, |cost| OrderedFloat(cost as f64));
        check(&case, |cost| (0u8, cost, cost as f64));
    }

    /// A pair is as good as one wide number.
    #[test]
    fn pairs_are_lexicographic_in_every_search(case in cases(9, 3), ceiling in prop::option::of(0..8u32)) {
        let split = |cost: u64| ((cost % 3) as u32, cost / 3);
        let join = |(high, low): (u32, u64)| u64::from(high) << 50 | low;
        let edges = case.edges.iter().map(|&(from, to, cost)| (from, to, join(split(cost)))).collect();
        let best = Case { edges, ..case.clone() }.distance().filter(|&best| ceiling.is_none_or(|it| best <= join((it, 5))));
        let links = case.links();
        let pairs = problem::from_fn(|&node: &u32| links[node as usize].iter().map(|it| (it.0, Custom(split(it.1)))));
        let query = || ceiling.iter().fold(Query::between(&pairs, case.from, case.to), |query, &it| query.max_cost(Custom((it, 5))));
        let cost = |outcome: Result<Outcome<Path<u32, Custom<_>>, _>, Error>| {
            outcome.unwrap().found().ok().map(|path| join(path.cost.0))
        };
        prop_assert_eq!(cost(Searcher::new().search(query())), best);
        prop_assert_eq!(cost(search::ida_star(query())), best);
        prop_assert_eq!(cost(Searcher::new().strategy(Strategy::DepthFirst).search(query())).is_some(), best.is_some());
        prop_assert!(cost(search::beam(query(), 9)).is_none_or(|cost| Some(cost) >= best));
        prop_assert_eq!(search::optimal_solutions(query()).unwrap().flatten().next().map(|path| join(path.cost.0)), best);
    }
}

#[test]
fn overflow_is_an_error_even_where_a_dearer_path_exists() {
    assert_eq!(sunward::dijkstra(0, |&n| [(n + 1, Duration::MAX)], |&n| n == 2).err(), Some(Error::Overflow));
    // The sum that overflows would have been the least.
    let moves = |&n: &u8| [(n + 1, (0u8, 200u8)), (2, (1, 0))];
    assert_eq!(sunward::dijkstra(0, moves, |&n| n == 2).err(), Some(Error::Overflow));
    assert_eq!(sunward::astar(0, moves, |&n| n == 2, |&n| (0, 100 * n % 200)).err(), Some(Error::Overflow));
}

#[test]
fn a_bad_cost_is_named() {
    let error = sunward::dijkstra(0, |&n| [(n + 1, (1, f64::NAN))], |&n| n == 2).unwrap_err();
    assert_eq!(error.to_string(), "a step's cost is (1, NaN), but must be finite and not negative");
    assert!(matches!(
        sunward::dijkstra(0, |&n| [(n + 1, -1i128)], |&n| n == 2),
        Err(Error::InvalidCost { .. })
    ));
}

#[test]
fn what_needs_a_number_refuses_other_costs() {
    let step = |&n: &u32| [(n + 1, Custom((1, 1)))];
    let query = || Query::between(problem::from_fn(step).backwards(step), 0, 3);
    for error in [
        Searcher::new().strategy(Strategy::Weighted(2.0)).search(query()).err(),
        search::bidirectional(query(), |_| Custom((0, 0))).err(),
        search::solutions(query()).err(),
        Graph::directed([("a", "b", Custom(1u128))]).err(),
        Graph::directed([("a", "b", 1)]).unwrap().with_weights(&[Custom(1u128)]).err(),
        sunward::tour::Stops::from_fn(2, |_, _| Some(Custom(1u128))).err(),
    ] {
        assert!(matches!(error, Some(Error::Invalid(_))));
    }
    let seconds = |count: u64| Custom(Duration::from_secs(count));
    let hops = problem::from_fn(|&n: &u64| [(n + 1, seconds(1)), (n + 5, seconds(7))]);
    let query = Query::between(hops, 0, 10).heuristic(|&n| 10u64.checked_sub(n).map(seconds));
    let costs = search::anytime(query, 3.0).unwrap().map(|outcome| outcome.unwrap().found().unwrap().cost);
    assert_eq!(Vec::from_iter(costs), [14, 12, 10].map(seconds));
}
