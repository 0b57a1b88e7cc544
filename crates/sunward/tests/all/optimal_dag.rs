//! All cheapest solutions, as a graph and as a list.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sunward::search::{self, PathCount};
use sunward::{Error, Limits, Outcome, Query, Reason, problem};

use crate::reference::{Case, cases, seeded};

/// Every path that repeats no node and ends at its first goal, with its cost.
fn extend(
    links: &[Vec<(u32, u64)>],
    goals: [u32; 2],
    path: Vec<u32>,
    cost: u64,
    all: &mut Vec<(u64, Vec<u32>)>,
) {
    let last = path[path.len() - 1];
    if goals.contains(&last) {
        return all.push((cost, path));
    }
    for &(next, step) in links[last as usize].iter().filter(|link| !path.contains(&link.0)) {
        extend(links, goals, [&path[..], &[next]].concat(), cost + step, all);
    }
}

fn sorted(paths: impl Iterator<Item = sunward::Path<u32, u64>>) -> Vec<(u64, Vec<u32>)> {
    let mut paths = Vec::from_iter(paths.map(|path| (path.cost, path.nodes)));
    paths.sort();
    paths
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_dag_holds_just_the_cheapest_paths(
        case in cases(8, 3),
        others in (0..8u32, 0..8u32),
        shares in prop::collection::vec(0..=4u64, 8),
        slack in prop::option::of(0..3u64),
    ) {
        let (starts, goals) = (BTreeSet::from([case.from, others.0 % case.nodes]), [case.to, others.1 % case.nodes]);
        let (links, mut expected) = (case.links(), Vec::new());
        starts.iter().for_each(|&start| extend(&links, goals, vec![start], 0, &mut expected));
        expected.sort();
        let least = expected.first().map(|path| path.0);
        expected.retain(|path| Some(path.0) == least);

        let distances = goals.map(|to| Case { to, ..case.clone() }.distances());
        let estimate = |&node: &u32| Some(distances.iter().filter_map(|it| it[node as usize]).min()? * shares[node as usize] / 4);
        let ceiling = least.zip(slack).and_then(|(least, slack)| (least + slack).checked_sub(1));
        let query = || {
            let problem = problem::from_fn(|&node: &u32| links[node as usize].clone());
            let query = Query::new(problem, case.from, |node| goals.contains(node)).also_from(starts.clone());
            ceiling.into_iter().fold(query.heuristic(estimate), Query::max_cost)
        };
        let listed = search::optimal_solutions(query()).unwrap().collect::<Result<Vec<_>, _>>();
        let dag = search::optimal_dag(query()).unwrap().found();
        if least.is_none() {
            prop_assert_eq!((dag.err(), listed), (Some(Error::Unreachable), Ok(vec![])));
        } else if ceiling.is_some() && ceiling < least {
            prop_assert_eq!([dag.err(), listed.err()], [(); 2].map(|()| Some(Error::Stopped(Reason::Cost))));
        } else {
            let dag = dag.unwrap();
            prop_assert_eq!(Some(dag.cost()), least);
            prop_assert_eq!(&sorted(dag.paths()), &expected);
            prop_assert_eq!(&sorted(listed.unwrap().into_iter()), &expected);
            if dag.count() == PathCount::Endless {
                prop_assert!(dag.moves().any(|(_, _, cost, ())| cost == 0));
            } else {
                prop_assert_eq!(dag.count(), PathCount::Exact(expected.len() as u128));
                let states = BTreeSet::from_iter(expected.iter().flat_map(|path| &path.1));
                prop_assert_eq!((dag.states().len(), BTreeSet::from_iter(dag.states())), (states.len(), states));
                let moves = BTreeSet::from_iter(expected.iter().flat_map(|path| path.1.iter().zip(&path.1[1..])));
                prop_assert_eq!(BTreeSet::from_iter(dag.moves().map(|it| (it.0, it.1))), moves);
            }
        }
    }
}

#[test]
fn a_listing_that_resumes_its_search_repeats_nothing() {
    let wide = problem::from_fn(|&(depth, n): &(u8, u32)| {
        Vec::from_iter((0..[30, 30, 1][usize::from(depth)]).map(|k| ((depth + 1, (n * 7 + k) % 200), 1)))
    });
    let query = || Query::new(&wide, (0, 0), |state| state.0 == 3).heuristic(|state| 3 - state.0);
    let listed = Vec::from_iter(search::optimal_solutions(query()).unwrap().map(|path| path.unwrap().nodes));
    assert_eq!((listed.len(), BTreeSet::from_iter(&listed).len()), (900, 900));
}

#[test]
fn endlessly_many_solutions_can_be_listed_and_limited() {
    let comb = problem::from_fn(|&n: &i64| [(n + 1, 0), (-1, 1)]);
    let query = || Query::between(comb, 0, -1).heuristic(|&n| u32::from(n >= 0));
    assert_eq!(search::optimal_solutions(query()).unwrap().take(500).flatten().count(), 500);
    let outcome = search::optimal_dag(query().limits(Limits::new().expansions(50))).unwrap();
    assert!(matches!(outcome, Outcome::Stopped { best: Some(_), lower_bound: Some(1), .. }));
}

#[test]
fn a_knot_of_free_moves_does_not_stall_the_listing() {
    // The 30 states of the clique lead on only through the start.
    let moves = |&n: &u32| (0..=30).map(|next| (next, 0)).chain((n == 0).then_some((99, 1)));
    let dag = search::astar_dag(0, moves, |&n| n == 99, |_| 0).unwrap().found().unwrap();
    assert_eq!((dag.count(), dag.into_paths().count()), (PathCount::Endless, 1));
}

#[test]
fn sums_that_differ_by_rounding_tie() {
    let moves = |&n: &u32| [(n + 1, 0.1), (n + 3, 0.3)];
    let dag =
        search::astar_dag(0, moves, |&n| n == 6, |&n| (n <= 6).then_some(0.0)).unwrap().found().unwrap();
    assert_eq!(dag.count(), PathCount::Exact(6));

    fn lattice<C: sunward::AnyCost>(steps: [C; 2], estimate: impl Fn(u8, u8) -> C) -> PathCount {
        let moves = |&(x, y): &(u8, u8)| [((x + 1, y), steps[0]), ((x, y + 1), steps[1])];
        let heuristic = |&(x, y): &(u8, u8)| Some(estimate(20u8.checked_sub(x)?, 20u8.checked_sub(y)?));
        search::astar_dag((0, 0), moves, |&cell| cell == (20, 20), heuristic)
            .unwrap()
            .found()
            .unwrap()
            .count()
    }
    let all = PathCount::Exact(137_846_528_820);
    assert_eq!(lattice([1.1f32, 2.3], |x, y| f32::from(x) * 1.1 + f32::from(y) * 2.3), all);
    assert_eq!(lattice([(0, 0.1), (0, 0.7)], |_, _| (0, 0.0)), all);
    assert_eq!(search::dijkstra_within([0], |&n| [(n + 1, (0, 0.1))], (0, 0.3)).unwrap().len(), 4);
}

#[test]
fn a_cycle_that_is_cheap_beside_the_rest_is_not_free() {
    let moves = |&n: &usize| [vec![(1, 1e14)], vec![(2, 1.0)], vec![(1, 1.0), (3, 1.0)]][n].clone();
    assert_eq!(
        search::astar_dag(0, moves, |&n| n == 3, |_| 0.0).unwrap().found().unwrap().count(),
        PathCount::Exact(1)
    );
    let graph = sunward::Graph::undirected([("a", "b", 1e14), ("b", "c", 0.5)]).unwrap();
    let dag = graph.reach(["a"]).solve().unwrap().found().unwrap().dag();
    assert_eq!(dag.count(graph.node("c").unwrap()), PathCount::Exact(1));
}
