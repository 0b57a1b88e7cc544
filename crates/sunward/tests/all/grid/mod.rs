mod model;
mod plain;
mod ranges;
mod rules;
mod turns;

use plain::{Map, STEPPING, WALL, assert_close};
use proptest::prelude::*;
use rand::Rng;
use sunward::grid::{Algorithm, Cell, Estimator, Grid, MAX_SIDE, Moves, Route};
use sunward::{Cancel, Error, Guarantee, Limits, Outcome, Reason};

use crate::reference::seeded;

/// Around the widths of a tile, a scan and a machine word.
fn sides() -> impl Strategy<Value = [u32; 2]> {
    let width = prop_oneof![1..20u32, 53..58u32, 61..67u32, 110..131u32];
    (width, prop_oneof![1..12u32, 14..40u32]).prop_map(<[u32; 2]>::from)
}

/// Checks a few routes from one start. `choose` completes each request.
fn check(map: &mut Map, grid: &Grid, moves: Moves, choose: impl Fn(Route<'_>) -> Route<'_>) {
    let Some(from) = map.open_cell() else { return };
    let distances = map.distances(moves, from);
    let agent_size = map.size - u32::from(moves == Moves::Any && map.size > 1);
    for round in 0..8 {
        let goals: Vec<Cell> = (0..if round < 6 { 1 } else { 4 }).filter_map(|_| map.open_cell()).collect();
        if goals.is_empty() {
            continue;
        }
        let best = goals.iter().filter_map(|goal| distances.get(goal).copied()).reduce(f64::min);
        let route = grid.route_to_any(from, goals.clone()).moves(moves).agent_size(agent_size);
        match (choose(route).waypoints(round % 2 == 1).shortest().unwrap(), best) {
            (Outcome::Unreachable { stats, .. }, None) => assert_eq!(stats.expanded, 0),
            (Outcome::Found { answer, guarantee, .. }, Some(best)) => {
                let steps = map.walk(moves, &answer);
                assert!(moves == Moves::Any || round % 2 == 1 || answer.nodes.len() == steps + 1);
                assert!(answer.nodes[0] == from && goals.contains(answer.nodes.last().unwrap()));
                match guarantee {
                    Guarantee::Optimal => assert_close(answer.cost, best),
                    Guarantee::Within(factor) => assert!(answer.cost <= factor * best * (1.0 + 1e-9)),
                    _ => assert!(answer.cost >= best * (1.0 - 1e-9)),
                }
            }
            other => panic!("{moves:?} from {from:?} to {goals:?}: {other:?}"),
        }
    }
}

const ALGORITHMS: [Algorithm; 8] = [
    Algorithm::Auto,
    Algorithm::BreadthFirst,
    Algorithm::DepthFirst,
    Algorithm::Dijkstra,
    Algorithm::Greedy,
    Algorithm::AStar,
    Algorithm::Weighted(1.2),
    Algorithm::JumpPoint,
];
const ESTIMATORS: [Estimator; 6] = [
    Estimator::Auto,
    Estimator::Manhattan,
    Estimator::Octile,
    Estimator::Euclidean,
    Estimator::Chebyshev,
    Estimator::Zero,
];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_rule_matches_dijkstra(seed: u64, sides in sides()) {
        let mut map = Map::random(seed, sides);
        let grid = map.grid();
        for moves in STEPPING {
            check(&mut map, &grid, moves, |route| route.algorithm(Algorithm::JumpPoint));
            check(&mut map, &grid, moves, |route| route.algorithm(Algorithm::AStar));
        }
    }

    #[test]
    fn terrain_matches_dijkstra(seed: u64, sides in sides(), size in 1..3u32) {
        let mut map = Map { size, ..Map::random(seed, sides).with_terrain() };
        let grid = map.grid();
        STEPPING.into_iter().for_each(|moves| check(&mut map, &grid, moves, |route| route));
    }

    #[test]
    fn every_choice_keeps_its_guarantee(seed: u64, estimator in prop::sample::select(&ESTIMATORS)) {
        let mut map = Map::random(seed, [14, 9]);
        let grid = map.grid();
        for algorithm in ALGORITHMS {
            for moves in STEPPING.into_iter().chain((algorithm != Algorithm::JumpPoint).then_some(Moves::Any)) {
                check(&mut map, &grid, moves, |route| route.algorithm(algorithm).heuristic(estimator));
            }
        }
    }

    #[test]
    fn edits_leave_no_stale_answer(seed: u64, sides in sides(), has_terrain: bool) {
        let mut map = Map::random(seed, sides);
        let mut grid = map.grid().prepare().unwrap();
        for round in 0..12 {
            // Lines of edits cut the map apart, and join it again.
            let ((x, y), cost) = (map.any_cell(), [WALL, 1.0, WALL, if has_terrain { 0.5 } else { 1.0 }][round % 4]);
            let (dx, dy) = [(1, 0), (0, 1), (1, 1)][map.random.random_range(0..3)];
            for step in 0..map.random.random_range(1..40) {
                let cell = ((x + dx * step) % map.width, (y + dy * step) % map.height);
                map.set(cell, cost);
                grid.set_cost(cell, cost).unwrap();
            }
            map.size = [1, 1, 2, 3, 1][round % 5];
            let moves = STEPPING[map.random.random_range(0..4)];
            check(&mut map, &grid, moves, |route| route);
        }
    }

    #[test]
    fn the_index_matches_dijkstra(seed: u64, sides in sides()) {
        let mut map = Map::random(seed, sides);
        for (moves, other) in [(Moves::Eight, Moves::Four), (Moves::Four, Moves::Eight)] {
            let grid = map.grid().prepare_for(moves, Limits::new(), |_| ()).unwrap();
            (0..3).for_each(|_| check(&mut map, &grid, moves, |route| route));
            check(&mut map, &grid, other, |route| route);
            let graph = grid.index_graph().unwrap().clone();
            let restored = map.grid().with_subgoal_graph(graph, moves).unwrap();
            check(&mut map, &restored, moves, |route| route);
        }
    }

    #[test]
    fn an_index_of_terrain_for_four_moves_matches_dijkstra(seed: u64) {
        let mut map = Map::random(seed, [12, 9]).with_terrain();
        let grid = map.grid().prepare_for(Moves::Four, Limits::new(), |_| ()).unwrap();
        prop_assert_eq!(grid.index_moves(), Some(Moves::Four));
        [Moves::Four, Moves::Four, Moves::Eight].into_iter().for_each(|moves| check(&mut map, &grid, moves, |route| route));
    }

    #[test]
    fn any_angle_matches_the_visibility_graph(
        seed: u64,
        sides in prop_oneof![8 => [1..16u32, 1..16u32], 1 => [54..67u32, 1..6u32], 1 => [20..30u32, 18..22u32]],
        size in prop_oneof![4 => Just(1), 1 => Just(3)],
    ) {
        let mut map = Map { size, ..Map::random(seed, sides) };
        let grid = map.grid();
        (0..2).for_each(|_| check(&mut map, &grid, Moves::Any, |route| route));
    }

    #[test]
    fn the_closest_cell_is_the_closest(seed: u64, sides in sides(), moves in prop::sample::select(&STEPPING)) {
        let mut map = Map::random(seed, sides);
        let (Some(from), goal) = (map.open_cell(), map.any_cell()) else { return Ok(()) };
        let gap = |(x, y): Cell| x.abs_diff(goal.0).pow(2) + y.abs_diff(goal.1).pow(2);
        let best = map.distances(moves, from).into_iter().min_by_key(|&(cell, cost)| (gap(cell), cost.to_bits()));
        let path = map.grid().route(from, goal).moves(moves).or_closest(true).shortest()?.found()?;
        map.walk(moves, &path);
        prop_assert_eq!(gap(*path.nodes.last().unwrap()), gap(best.unwrap().0));
        assert_close(path.cost, best.unwrap().1);
    }

    #[test]
    fn a_field_leads_to_the_nearest_goal(seed: u64, moves in prop::sample::select(&STEPPING), ceiling in 0.0..30.0) {
        let mut map = Map::random(seed, [20, 9]).with_terrain();
        let goals: Vec<Cell> = (0..3).filter_map(|_| map.open_cell()).collect();
        let grid = map.grid();
        let field = grid.field(goals.clone()).moves(moves).solve()?;
        let near = grid.field(goals.clone()).moves(moves).max_cost(ceiling).solve()?;
        for _ in 0..6 {
            let Some(from) = map.open_cell() else { continue };
            let distances = map.distances(moves, from);
            let best = goals.iter().filter_map(|goal| distances.get(goal).copied()).reduce(f64::min);
            prop_assert_eq!(field.distance(from).is_some(), best.is_some());
            prop_assert_eq!(near.distance(from).is_some(), best.is_some_and(|best| best <= ceiling));
            let Some(best) = best else { continue };
            assert_close(field.distance(from).unwrap(), best);
            let mut path = grid.route(from, from).shortest()?.found()?;
            path.nodes = std::iter::successors(Some(from), |&cell| field.next(cell)).collect();
            path.cost = best;
            map.walk(moves, &path);
            prop_assert!(goals.contains(path.nodes.last().unwrap()));
        }
    }

    #[test]
    fn steps_and_ceilings_change_no_answer(seed: u64, sides in sides(), rule in 0..5usize, budget in 1..9u64) {
        let mut map = Map::random(seed, sides);
        let (Some(from), Some(to), grid) = (map.open_cell(), map.open_cell(), map.grid()) else { return Ok(()) };
        let route = grid.route(from, to).moves(STEPPING.get(rule).copied().unwrap_or(Moves::Any));
        let (mut run, whole) = (route.clone().start()?, route.clone().shortest()?.found().ok());
        let stepped = (1..).find_map(|frames| {
            let outcome = run.step(&grid, budget).unwrap();
            assert!(run.stats().expanded <= frames * budget);
            outcome
        });
        prop_assert_eq!(&stepped.unwrap().found().ok(), &whole);
        if let Some(whole) = whole.filter(|path| path.cost > 0.0) {
            prop_assert_eq!(route.clone().max_cost(whole.cost).shortest()?.found()?.cost, whole.cost);
            let outcome = route.max_cost(whole.cost * 0.7).shortest()?;
            let Outcome::Stopped { reason: Reason::Cost, lower_bound: Some(bound), .. } = outcome else {
                panic!("{outcome:?}")
            };
            prop_assert!(whole.cost * 0.7 < bound && bound <= whole.cost + 1e-9);
        }
    }
}

#[test]
fn a_large_map_answers_as_its_corner_does_alone() {
    for seed in 0..6 {
        let mut map = Map::random(seed, [70, 40]);
        let small = map.grid();
        let large = Grid::from_walls(1500, 1500, |cell| small.cost(cell).is_none()).unwrap();
        STEPPING.into_iter().for_each(|moves| check(&mut map, &large, moves, |route| route));
        check(&mut map, &large, Moves::Eight, |route| route.algorithm(Algorithm::AStar));
    }
}

#[test]
fn lines_of_sight_are_exact_across_the_longest_map() {
    let grid = Grid::from_walls(MAX_SIDE, 3, |cell| cell == (MAX_SIDE / 2 - 1, 1)).unwrap();
    let corners = |to| grid.route((0, 0), to).moves(Moves::Any).shortest().unwrap().found().unwrap().nodes;
    assert_eq!(corners((MAX_SIDE - 1, 2)), [(0, 0), (MAX_SIDE / 2, 1), (MAX_SIDE - 1, 2)]);
    assert_eq!(corners((MAX_SIDE - 1, 1)), [(0, 0), (MAX_SIDE - 1, 1)]);
}

#[test]
fn only_what_cannot_overestimate_is_optimal() {
    let grid = Grid::new(9, 9).unwrap();
    let is_optimal = |moves, estimator| {
        let outcome = grid.route((0, 0), (8, 3)).moves(moves).heuristic(estimator).shortest().unwrap();
        matches!(outcome, Outcome::Found { guarantee: Guarantee::Optimal, .. })
    };
    for estimator in ESTIMATORS {
        assert!(is_optimal(Moves::Four, estimator));
        assert_eq!(is_optimal(Moves::Eight, estimator), estimator != Estimator::Manhattan);
        let overestimates = matches!(estimator, Estimator::Manhattan | Estimator::Octile);
        assert_eq!(is_optimal(Moves::Any, estimator), !overestimates);
    }
}

#[test]
fn bad_requests_are_named() {
    let mut grid = Grid::from_walls(5, 5, |cell| cell == (2, 2)).unwrap();
    let message = |route: Route<'_>| route.shortest().unwrap_err().to_string();
    assert!(message(grid.route((2, 2), (0, 0))).contains("the start 2,2 is blocked"));
    assert!(message(grid.route((0, 0), (u32::MAX, 0))).contains("off the map"));
    assert!(message(grid.route((0, 0), (1, 1)).agent_size(2)).contains("no room"));
    assert!(message(grid.route((0, 0), (1, 1)).agent_size(0)).contains("size"));
    assert!(message(grid.route_to_any((0, 0), [])).contains("at least one goal"));
    for cost in [-1.0, f64::NAN, 1e101] {
        assert!(grid.set_cost((0, 0), cost).is_err());
    }
    grid.set_cost((0, 0), 2.0).unwrap();
    assert!(message(grid.route((0, 0), (1, 1)).moves(Moves::Any)).contains("terrain"));
    assert!(Grid::new(0, 4).is_err() && Grid::new(MAX_SIDE, MAX_SIDE).is_err());
}

#[test]
fn limits_stop_every_kind_of_search() {
    let grid = Grid::from_walls(99, 99, |(x, y)| x % 4 == 2 && y != x % 8 * 10).unwrap();
    let (prepared, cancel) = (grid.prepare().unwrap(), Cancel::new());
    cancel.cancel();
    let limits = Limits::new().cancel(&cancel);
    for (grid, moves) in [(&grid, Moves::Eight), (&grid, Moves::Any), (&prepared, Moves::Eight)] {
        let outcome =
            grid.route((0, 0), (98, 60)).or_closest(true).moves(moves).limits(limits.clone()).shortest();
        assert!(matches!(outcome, Ok(Outcome::Stopped { reason: Reason::Cancelled, .. })));
    }
    assert!(matches!(grid.field([(0, 0)]).limits(limits.clone()).solve(), Err(Error::Stopped(_))));
    assert!(matches!(grid.prepare_within(limits, |_| ()), Err(Error::Stopped(_))));
}

#[test]
fn a_large_agent_clears_the_walls_at_any_angle() {
    let grid = Grid::from_walls(7, 8, |(x, y)| x == 3 && y >= 3).unwrap();
    let route = grid.route((0, 5), (4, 5)).moves(Moves::Any).agent_size(2);
    assert_eq!(route.shortest().unwrap().found().unwrap().nodes, [(0, 5), (1, 1), (4, 1), (4, 5)]);
}

#[test]
fn an_exact_breadth_first_search_stops_at_the_ceiling() {
    let grid = Grid::new(6, 1).unwrap();
    let route =
        grid.route((0, 0), (5, 0)).moves(Moves::Four).algorithm(Algorithm::BreadthFirst).max_cost(2.0);
    assert!(matches!(route.shortest(), Ok(Outcome::Stopped { reason: Reason::Cost, .. })));
}
