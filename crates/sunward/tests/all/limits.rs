//! Limits and cancellation, on work that would take long or never end.

use std::cell::Cell;
use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rand::Rng;
use sunward::grid::Moves;
use sunward::optimize::seeded;
use sunward::search::{self, Searcher, Strategy};
use sunward::tour::Method;
use sunward::{Cancel, Error, Graph, Grid, Limits, Outcome, Problem, Query, Reason, Reversible, problem};

/// Why the search stopped and after how many expansions. `each` is called with every state expanded.
fn stop(limits: Limits, each: impl Fn(u64)) -> (Reason, u64) {
    let endless = problem::from_fn(|&n: &u64| {
        each(n);
        [(n + 1, 1u64)]
    });
    let outcome = Searcher::new().search(Query::new(endless, 0, |_| false).limits(limits)).unwrap();
    let expanded = outcome.stats().expanded;
    let Err(Error::Stopped(reason)) = outcome.found() else { panic!("it should have been stopped") };
    (reason, expanded)
}

#[test]
fn the_expansion_limit_is_exact() {
    for most in [0, 1, 255, 256, 257, 1000] {
        assert_eq!(stop(Limits::new().expansions(most), |_| ()), (Reason::Expansions, most));
    }
}

#[test]
fn the_memory_limit_stops_at_the_same_place_whatever_the_clock_says() {
    let plain = stop(Limits::new().memory(100_000), |_| ());
    assert!(plain.0 == Reason::Memory && (1_000..10_000).contains(&plain.1));
    assert_eq!(stop(Limits::new().memory(100_000).time(Duration::MAX), |_| ()), plain);
}

#[test]
fn the_time_limit_notices_slow_successors() {
    let (reason, expanded) =
        stop(Limits::new().time(Duration::from_millis(10)), |_| std::thread::sleep(Duration::from_millis(2)));
    assert!(reason == Reason::Time && expanded <= 10, "{expanded}");
}

#[test]
fn cancelling_stops_soon() {
    let cancel = Cancel::new();
    let (reason, expanded) = stop(Limits::new().cancel(&cancel), |n| {
        if n == 5000 {
            cancel.cancel();
        }
    });
    assert!(reason == Reason::Cancelled && (5000..=5016).contains(&expanded));
    assert_eq!(stop(Limits::new().cancel(&cancel), |_| ()), (Reason::Cancelled, 0));
}

const SEARCHES: [&str; 8] =
    ["A*", "depth-first", "anytime", "IDA*", "beam", "bidirectional", "solutions", "audit"];

/// Why a search for a goal that it never meets stopped, and how many successors it had generated.
fn stop_of<P>(name: &str, problem: P, estimate: impl Fn(&u64) -> u64, limits: Limits) -> (Reason, u64)
where
    P: Reversible<State = u64, Cost = u64, Label = (), Error = Infallible>,
{
    let query = Query::between(problem, 0, u64::MAX).heuristic(estimate).limits(limits);
    let outcome = match name {
        "A*" => Searcher::new().search(query),
        "depth-first" => Searcher::new().strategy(Strategy::DepthFirst).search(query),
        "anytime" => search::anytime(query, 2.0).unwrap().next().unwrap(),
        "IDA*" => search::ida_star(query),
        "beam" => search::beam(query, usize::MAX),
        "bidirectional" => search::bidirectional(query, |_| 0),
        "solutions" => {
            let mut solutions = search::solutions(query).unwrap();
            let Some(Err(Error::Stopped(reason))) = solutions.next() else { panic!("it was not stopped") };
            return (reason, solutions.stats().generated);
        }
        _ => {
            let report = search::audit(query, usize::MAX).unwrap();
            return (report.stopped.unwrap(), report.stats.generated);
        }
    };
    let Ok(Outcome::Stopped { reason, stats, .. }) = outcome else { panic!("{name} was not stopped") };
    (reason, stats.generated)
}

/// Each state has `width` successors of its own, and the goal has predecessors that none of them is.
fn tree(
    width: u64,
    each: impl Fn() + Copy,
) -> impl Reversible<State = u64, Cost = u64, Label = (), Error = Infallible> {
    let children = move |&n: &u64| {
        (0..width).inspect(move |_| each()).map(move |k| (n.wrapping_mul(width).wrapping_add(k + 1), 1))
    };
    problem::from_fn(children).backwards(move |&n: &u64| (1..=width).map(move |k| (n - k, 1)))
}

#[test]
fn wide_states_keep_to_the_memory_limit_whatever_the_clock_says() {
    for name in SEARCHES.into_iter().filter(|&name| name != "IDA*") {
        let limits = Limits::new().memory(2_000_000);
        let plain = stop_of(name, tree(30_000, || ()), |_| 0, limits.clone());
        assert!(plain.0 == Reason::Memory && plain.1 < 200_000, "{name}: {plain:?}");
        assert_eq!(stop_of(name, tree(30_000, || ()), |_| 0, limits.time(Duration::MAX)), plain, "{name}");
    }
}

#[test]
fn endless_successors_stop_at_each_limit() {
    for name in SEARCHES {
        let (cancel, listed) = (Cancel::new(), Cell::new(0));
        let count = || {
            listed.set(listed.get() + 1);
            if listed.get() == 1000 {
                cancel.cancel();
            }
        };
        let run = |limits| stop_of(name, tree(u64::MAX, count), |_| 0, limits).0;
        assert_eq!(run(Limits::new().cancel(&cancel)), Reason::Cancelled, "{name}");
        assert!(listed.get() <= 1032, "{name}");
        assert_eq!(run(Limits::new().memory(100_000)), Reason::Memory, "{name}");
        assert!(listed.get() < 10_000, "{name}");
        assert_eq!(run(Limits::new().time(Duration::from_millis(2))), Reason::Time, "{name}");
    }
}

#[test]
fn estimating_a_wide_state_can_be_cancelled() {
    for name in SEARCHES.into_iter().filter(|&name| name != "depth-first") {
        let (cancel, estimated) = (Cancel::new(), Cell::new(0));
        let estimate = |_: &u64| {
            estimated.set(estimated.get() + 1);
            if estimated.get() == 100 {
                cancel.cancel();
            }
            0
        };
        let (reason, _) = stop_of(name, tree(30_000, || ()), estimate, Limits::new().cancel(&cancel));
        assert!(reason == Reason::Cancelled && estimated.get() <= 164, "{name}: {estimated:?}");
    }
}

#[test]
fn moves_past_the_limit_are_dropped_if_a_problem_cannot_stop_listing() {
    struct Fan;
    impl Problem for Fan {
        type State = u64;
        type Cost = u64;
        type Label = ();
        type Error = Infallible;

        fn successors(&self, _: &u64, mut emit: impl FnMut(u64, u64, ())) -> Result<(), Infallible> {
            (1..100_000).for_each(|next| emit(next, 1, ()));
            Ok(())
        }
    }
    let query = Query::between(&Fan, 0, 99_999).limits(Limits::new().memory(16_000));
    let outcome = Searcher::new().search(query).unwrap();
    assert!(
        matches!(outcome, Outcome::Stopped { reason: Reason::Memory, stats, .. } if stats.generated < 1100)
    );
}

#[test]
fn a_lower_bound_holds_wherever_a_search_is_cut_short() {
    const COUNT: usize = 100;
    let mut bounds = 0;
    for seed in 0..12 {
        let mut random = seeded(seed);
        let costs: Vec<Vec<u64>> = (0..COUNT)
            .map(|a| (0..COUNT).map(|b| a.abs_diff(b).pow(2) as u64 + random.random_range(1..30)).collect())
            .collect();
        let costs = &costs;
        let complete = problem::from_fn(|&a: &usize| (0..COUNT).map(move |b| (b, costs[a][b])))
            .backwards(|&b: &usize| (0..COUNT).map(move |a| (a, costs[a][b])));
        let query = |from| Query::between(&complete, from, COUNT - 1);
        let exact: Vec<u64> = (0..COUNT)
            .map(|from| Searcher::new().search(query(from)).unwrap().found().unwrap().cost)
            .collect();
        // Admissible but not consistent, so that states are reopened.
        let estimates: Vec<u64> = exact.iter().map(|&cost| random.random_range(0..=cost)).collect();
        for (kind, calls) in (0..5).flat_map(|kind| (0..16).map(move |step| (kind, step * step))) {
            let asked = AtomicUsize::new(0);
            let cancel = Cancel::when(move || asked.fetch_add(1, Ordering::Relaxed) >= calls);
            let limited = query(0).limits(Limits::new().cancel(&cancel));
            let guide = |&node: &usize| estimates[node];
            let outcome = match kind {
                0 => Searcher::new().search(limited.heuristic(guide)),
                1 => Searcher::new().strategy(Strategy::Weighted(1.5)).search(limited.heuristic(guide)),
                2 => search::anytime(limited.heuristic(guide), 3.0).unwrap().last().unwrap(),
                3 => search::ida_star(limited.heuristic(guide)),
                _ => search::bidirectional(limited, |_| 0),
            };
            match outcome.unwrap() {
                Outcome::Stopped { lower_bound, .. } => {
                    assert!(lower_bound <= Some(exact[0]), "seed {seed}, search {kind}, {calls} calls");
                    bounds += usize::from(lower_bound > Some(0));
                }
                found => {
                    let cost = found.found().unwrap().cost;
                    assert!(cost == exact[0] || (kind == 1 && 2 * cost <= 3 * exact[0]));
                }
            }
        }
    }
    assert!(bounds > 300, "{bounds}");
}

fn lattice(side: u32) -> Graph<u32> {
    let nodes = (0..side * side).filter(|node| node % side > 0 && node / side > 0);
    Graph::undirected(nodes.flat_map(|n| [(n, n - 1, 1 + n * 7 % 5), (n, n - side, 1 + n * 3 % 7)])).unwrap()
}

#[test]
fn preparing_counts_its_working_memory_before_a_round_ends() {
    let mut random = seeded(1);
    let noise = Grid::from_walls(100, 100, |_| random.random_bool(0.2)).unwrap();
    let edges = noise.prepare().unwrap().index_graph().unwrap().edges().len();
    // Each edge is held once, and twice each as links, as arcs, and as the next round's arcs.
    let stopped = noise.prepare_within(Limits::new().memory(6 * 16 * edges), |_| panic!("a round ended"));
    assert!(matches!(stopped, Err(Error::Stopped(Reason::Memory))));
    assert!(noise.prepare_within(Limits::new().memory(1000 * edges), |_| ()).is_ok());

    let graph = lattice(40);
    for limits in [Limits::new().memory(64 * graph.edges().len()), Limits::new().expansions(10)] {
        let stopped = graph.prepare_within(limits, |_| panic!("a round ended"));
        assert!(matches!(stopped, Err(Error::Stopped(Reason::Memory | Reason::Expansions))));
    }
}

#[test]
fn making_a_layer_or_components_can_be_cancelled_and_begun_again() {
    let (grid, cancel) = (Grid::from_walls(300, 3, |(x, _)| x == 9).unwrap(), Cancel::new());
    cancel.cancel();
    for (size, moves) in [(2, Moves::Eight), (1, Moves::EightSqueezing)] {
        // Once the components are known, so is the answer, without a search.
        let route = grid.route((0, 0), (20, 0)).agent_size(size).moves(moves);
        let cancelled = route.clone().limits(Limits::new().cancel(&cancel));
        assert!(matches!(cancelled.shortest(), Ok(Outcome::Stopped { reason: Reason::Cancelled, .. })));
        let late = route.limits(Limits::new().time(Duration::ZERO));
        assert!(matches!(late.shortest(), Ok(Outcome::Unreachable { .. })));
    }
}

#[test]
fn routing_the_legs_of_a_tour_keeps_to_its_limits() {
    let query = lattice(60).tour([61u32, 3599, 119, 3541]).method(Method::Exact);
    // This leaves the legs' costs in the query, so that the limits below are first met in routing.
    let whole = query.solve().unwrap().found().unwrap();
    let outcome = query.clone().limits(Limits::new().memory(100)).solve().unwrap();
    let Outcome::Stopped { reason: Reason::Memory, best: Some(best), .. } = outcome else {
        panic!("{outcome:?}")
    };
    assert!(best.order == whole.order && best.cost == whole.cost && best.path.is_none());

    let cancel = Cancel::new();
    let outcome = query.limits(Limits::new().cancel(&cancel)).solve_observed(|_| cancel.cancel());
    assert_eq!(outcome.unwrap().found().unwrap().path, whole.path);
}
