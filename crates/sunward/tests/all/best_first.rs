//! The generic best-first engine.

use proptest::prelude::*;
use sunward::graph::NodeId;
use sunward::search::{Searcher, Strategy};
use sunward::{Error, Event, Guarantee, Indexed, Outcome, Problem, Query, Reason, problem};

use crate::reference::{cases, seeded};

proptest! {
    #![proptest_config(seeded(1500))]

    /// Each node's estimate is a random share of its true distance: admissible, but far from consistent.
    #[test]
    fn every_strategy_keeps_its_guarantee(case in cases(25, 4), shares in prop::collection::vec(0..=4u64, 25)) {
        let (graph, distances) = (case.graph(), case.distances());
        let (from, to) = (NodeId::new(case.from), NodeId::new(case.to));
        let query = || {
            Query::new(&graph, from, |&node| node == to)
                .heuristic(|node| distances[node.index()].map(|distance| distance * shares[node.index()] / 4))
        };
        let (mut hashed, mut dense) = (Searcher::new(), Searcher::dense());
        for (strategy, guarantee, factor) in [
            (Strategy::AStar, Guarantee::Optimal, 1.0),
            (Strategy::Dijkstra, Guarantee::Optimal, 1.0),
            (Strategy::Weighted(1.0), Guarantee::Optimal, 1.0),
            (Strategy::Weighted(2.5), Guarantee::Within(2.5), 2.5),
            (Strategy::Greedy, Guarantee::None, f64::INFINITY),
        ] {
            (hashed, dense) = (hashed.strategy(strategy), dense.strategy(strategy));
            for outcome in [hashed.search(query()).unwrap(), dense.search(query()).unwrap()] {
                let Some(best) = case.distance() else {
                    prop_assert_eq!(outcome.found(), Err(Error::Unreachable));
                    continue;
                };
                prop_assert_eq!(outcome.guarantee(), guarantee);
                let path = outcome.found().unwrap();
                prop_assert_eq!(case.walk(&path), path.cost);
                prop_assert!(factor.is_infinite() || path.cost as f64 <= best as f64 * factor);
            }
            if let Some(best) = case.distance() {
                prop_assert_eq!(hashed.search(query().max_cost(best)).unwrap().found().unwrap().cost, best);
            }
        }
    }

    #[test]
    fn stepping_changes_nothing(case in cases(25, 4), stride in 1..5u64) {
        let graph = case.graph();
        let query = || Query::new(&graph, NodeId::new(case.from), |node| node.index() == case.to as usize);
        let whole = Searcher::new().search(query()).unwrap();
        let mut run = Searcher::new().start(query()).unwrap();
        let mut steps = 0;
        let stepped = loop {
            steps += 1;
            match run.step(stride).unwrap() {
                Some(outcome) => break outcome,
                None => prop_assert_eq!(run.stats().expanded, steps * stride),
            }
        };
        prop_assert_eq!(stepped.stats().expanded, whole.stats().expanded);
        prop_assert_eq!(stepped.found(), whole.found());
        prop_assert!(matches!(run.step(1), Err(Error::Invalid(_))));
    }

    #[test]
    fn the_best_of_several_starts_wins(case in cases(25, 3), more in prop::collection::vec(0..25u32, 0..4)) {
        let (graph, distances) = (case.graph(), case.distances());
        let starts: Vec<u32> = more.iter().map(|start| start % case.nodes).chain([case.from]).collect();
        let query = Query::new(&graph, NodeId::new(case.from), |node| node.index() == case.to as usize);
        let path = Searcher::dense().search(query.also_from(starts.iter().copied().map(NodeId::new))).unwrap().found();
        let best = starts.iter().filter_map(|&start| distances[start as usize]).min();
        prop_assert_eq!(path.ok().map(|path| path.cost), best);
    }
}

#[test]
fn an_inconsistent_heuristic_reopens() {
    let edges = [('S', 'A', 1), ('S', 'B', 1), ('A', 'C', 1), ('B', 'C', 2), ('C', 'G', 3)];
    let successors =
        |&node: &char| edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2));
    let estimate = |node: &char| match node {
        'A' => 4,
        'B' => 1,
        _ => 0,
    };
    let path = sunward::astar('S', successors, |&node| node == 'G', estimate).unwrap().found().unwrap();
    assert_eq!((path.cost, path.nodes), (5, vec!['S', 'A', 'C', 'G']));
}

#[test]
fn bad_numbers_are_errors() {
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        let step = sunward::dijkstra(0, |&n| [(n + 1, bad)], |&n| n == 3);
        assert!(matches!(step, Err(Error::InvalidCost { what, .. }) if what == "a step's cost"));
        let estimate = sunward::astar(0, |&n| [(n + 1, 1.0)], |&n| n == 3, |_| bad);
        assert!(matches!(estimate, Err(Error::InvalidCost { what, .. }) if what == "an estimate"));
        let query = || Query::new(problem::from_fn(|&n: &i32| [(n + 1, 1.0)]), 0, |&n| n == 3);
        assert!(matches!(Searcher::new().search(query().max_cost(bad)), Err(Error::InvalidCost { .. })));
        assert!(matches!(
            Searcher::new().strategy(Strategy::Weighted(bad)).search(query()),
            Err(Error::Invalid(_))
        ));
    }
    assert_eq!(sunward::dijkstra(0, |&n| [(n + 1, 100u8)], |&n| n == 3), Err(Error::Overflow));
    assert_eq!(sunward::dijkstra(0, |&n| [(n + 1, 1e308)], |&n| n == 3), Err(Error::Overflow));
    assert_eq!(sunward::dijkstra(0, |&n| [(n + 1, 85u8)], |&n| n == 3).unwrap().found().unwrap().cost, 255);
}

/// Counts up, and fails at 5. It claims only 3 states.
struct Faulty;

impl Problem for Faulty {
    type State = usize;
    type Cost = u32;
    type Label = ();
    type Error = &'static str;

    fn successors(&self, &n: &usize, mut emit: impl FnMut(usize, u32, ())) -> Result<(), &'static str> {
        emit(n + 1, 1, ());
        if n == 5 { Err("five") } else { Ok(()) }
    }
}

impl Indexed for Faulty {
    fn state_count(&self) -> usize {
        3
    }
    fn index_of(&self, &n: &usize) -> usize {
        n
    }
    fn state_at(&self, index: usize) -> usize {
        index
    }
}

#[test]
fn a_problems_faults_come_back_as_errors() {
    let mut searcher = Searcher::new();
    assert_eq!(searcher.search(Query::new(Faulty, 0, |&n| n == 9)), Err(Error::Problem("five")));
    assert_eq!(searcher.search(Query::new(Faulty, 0, |&n| n == 4)).unwrap().found().unwrap().cost, 4);
    assert!(matches!(Searcher::dense().search(Query::new(Faulty, 0, |&n| n == 4)), Err(Error::Invalid(_))));
}

#[test]
fn a_ceiling_stops_an_endless_space_and_an_overestimate_voids_claims() {
    let count_up = problem::from_fn(|&n: &u32| [(n + 1, 2u32)]);
    let outcome = Searcher::new().search(Query::new(count_up, 0, |_| false).max_cost(0)).unwrap();
    assert!(matches!(outcome, Outcome::Stopped { reason: Reason::Cost, lower_bound: Some(2), .. }));

    let query = Query::new(count_up, 0, |&n| n == 3).heuristic(|_| 1000).inadmissible().max_cost(6);
    let outcome = Searcher::new().search(query).unwrap();
    assert_eq!((outcome.guarantee(), outcome.found().unwrap().cost), (Guarantee::None, 6));
}

#[test]
fn an_observer_sees_each_event_in_order() {
    let mut log = Vec::new();
    let query =
        Query::new(problem::from_fn(|&n: &u32| [(n + 1, 2u32)]), 0, |&n| n == 1).heuristic(|&n| 1 - n);
    let query = query.observer(|event| match event {
        Event::Opened { state, parent, cost, estimate, .. } => {
            log.push(format!("{parent:?}>{state} g{cost} h{estimate}"))
        }
        Event::Expanded { state, .. } => log.push(format!("expand {state}")),
        _ => {}
    });
    let stats = Searcher::new().search(query).unwrap().stats();
    assert_eq!(log, ["None>0 g0 h1", "expand 0", "Some(0)>1 g2 h0"]);
    assert_eq!((stats.expanded, stats.generated), (1, 1));
}

#[test]
fn an_endless_plateau_hides_no_goal() {
    let free = |&n: &i64| [(n - 1, 0.0), (n + 1, 0.0)];
    let line = problem::from_fn(|&n: &i64| [(n - 1, 1.0), (n + 1, 1.0)]);
    let limits = || sunward::Limits::new().expansions(100);
    for goal in [-5, 5] {
        assert!(
            Searcher::new()
                .search(Query::between(problem::from_fn(free), 0, goal).limits(limits()))
                .unwrap()
                .found()
                .is_ok()
        );
        let pairs = problem::from_fn(|n| free(n).map(|(next, _)| (next, sunward::Custom((0, 0)))));
        assert!(
            Searcher::new().search(Query::between(pairs, 0, goal).limits(limits())).unwrap().found().is_ok()
        );
        let level = Query::between(line, 0, goal).heuristic(|_| 1.0).limits(limits());
        assert!(Searcher::new().strategy(Strategy::Greedy).search(level).unwrap().found().is_ok());
    }
}

#[test]
fn the_highest_cost_is_dearer_than_the_next() {
    let moves = |&n: &u8| [vec![(1, 255u8), (2, 254)], vec![], vec![(1, 0)]][usize::from(n)].clone();
    let query = || Query::new(problem::from_fn(moves), 0, |&n| n > 0);
    for outcome in [Searcher::new().search(query()), sunward::search::ida_star(query())] {
        assert_eq!(outcome.unwrap().found().unwrap().cost, 254);
    }
    assert_eq!(sunward::search::dijkstra_reach([0], moves).count(), 3);
    assert_eq!(
        sunward::search::ida_star(Query::between(problem::from_fn(|&n: &u8| [(n + 1, 85u8)]), 0, 3))
            .unwrap()
            .found()
            .unwrap()
            .cost,
        255
    );
}
