//! Observers see the search that gives the answer.

use std::collections::HashMap;

use proptest::prelude::*;
use sunward::graph::{Algorithm, GraphPath};
use sunward::puzzle::{self, Board, Estimator, Move, Puzzle};
use sunward::{Event, Limits};

use crate::reference::{cases, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_route_expands_only_what_it_opened_on_that_side(case in cases(40, 3)) {
        for algorithm in [Algorithm::Auto, Algorithm::Dijkstra] {
            let route = case.graph().route(case.from, case.to).algorithm(algorithm);
            let (mut side, mut opened, mut expanded) = (false, HashMap::new(), 0);
            let observed = route.clone().shortest_observed(|event| match event {
                Event::Turned { is_backward, .. } => side = is_backward,
                Event::Opened { state, cost, .. } => _ = opened.insert((side, *state), cost),
                Event::Expanded { state, cost, .. } => {
                    assert_eq!(opened.get(&(side, *state)), Some(&cost));
                    expanded += 1;
                }
                _ => {}
            });
            let plain = route.shortest().unwrap();
            prop_assert_eq!(expanded, plain.stats().expanded);
            prop_assert_eq!(observed.unwrap().found(), plain.found());
        }
    }

    #[test]
    fn each_listed_path_completes_the_cheapest_candidate(case in cases(9, 3), walks: bool) {
        let route = case.graph().route(case.from, case.to);
        let list = || if walks { route.clone().walks() } else { route.clone().paths() };
        let (mut paths, mut queue, mut taken) = (list(), HashMap::new(), None);
        let mut observer = |event: Event<'_, GraphPath<u64>, u64>| match event {
            Event::Opened { state, cost, estimate, .. } => {
                assert_eq!(queue.insert(state.edges.clone(), cost + estimate), None);
            }
            Event::Expanded { state, .. } => {
                let bound = queue.remove(&state.edges).unwrap();
                assert!(queue.values().all(|&other| other >= bound));
                taken = Some(state.edges.clone());
            }
            Event::Arrived { state, .. } => assert!(state.edges.starts_with(&taken.take().unwrap())),
            _ => {}
        };
        let observed = Vec::from_iter(std::iter::from_fn(|| paths.next_observed(&mut observer)).take(30));
        prop_assert_eq!(observed, Vec::from_iter(list().take(30)));
    }
}

#[test]
fn a_puzzle_shows_real_boards_whatever_its_goal_and_heuristic() {
    // The second solution is longer than the moves that IDA* remembers.
    for (board, goal) in [("627 143 508", "123 804 765"), ("0 7 2 1 / 4 3 6 5", "1 2 3 4 / 5 6 7 0")] {
        let (board, goal): (Board, Board) = (board.parse().unwrap(), goal.parse().unwrap());
        for algorithm in [puzzle::Algorithm::IdaStar, puzzle::Algorithm::AStar] {
            for estimator in [Estimator::LinearConflict, Estimator::Patterns] {
                let puzzle = Puzzle::new(goal.clone()).algorithm(algorithm).heuristic(estimator).threads(1);
                let (mut expanded, mut goal_at) = (0, None);
                let observed = puzzle.solve_observed(&board, Limits::new(), |event| match event {
                    Event::Opened { state, parent: None, .. } => assert_eq!(*state, board),
                    Event::Opened { state, parent: Some(parent), cost, estimate, .. } => {
                        assert!(
                            [Move::Up, Move::Down, Move::Left, Move::Right]
                                .iter()
                                .any(|&towards| parent.after(towards).as_ref() == Some(state))
                        );
                        assert_eq!(estimate == 0, *state == goal);
                        goal_at = (estimate == 0).then_some(cost).or(goal_at);
                    }
                    _ => expanded += 1,
                });
                let (observed, plain) = (observed.unwrap(), puzzle.solve(&board).unwrap());
                assert_eq!([expanded, observed.stats().expanded], [plain.stats().expanded; 2]);
                let path = plain.found().unwrap();
                assert_eq!((goal_at, observed.found().unwrap()), (Some(path.cost), path));
            }
        }
    }
}
