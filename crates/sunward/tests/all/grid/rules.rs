//! Every rule in combination, with edits between searches and during them.

use proptest::prelude::*;
use rand::Rng;
use sunward::grid::{Algorithm, Cell, Field, Grid, GridPath, Moves, Robot, Route, World, Wrap};
use sunward::{Error, Guarantee, Limits, Outcome, Query, Reason};

use super::model::Model;
use super::plain::{Map, WALL, assert_close};
use crate::reference::seeded;

const ALGORITHMS: [Algorithm; 9] = [
    Algorithm::Auto,
    Algorithm::Auto,
    Algorithm::Auto,
    Algorithm::Auto,
    Algorithm::AStar,
    Algorithm::Dijkstra,
    Algorithm::Weighted(1.5),
    Algorithm::BreadthFirst,
    Algorithm::Greedy,
];

/// Around the widths of a block and a tile, and large enough to have a few odd cells.
fn sides() -> impl Strategy<Value = [u32; 2]> {
    prop_oneof![[1..10u32, 1..17u32], [14..37u32, 6..24u32], [40..66u32, 28..34u32]]
}

struct Trip {
    from: Cell,
    goals: Vec<Cell>,
    algorithm: Algorithm,
    or_closest: bool,
}

impl Trip {
    fn random(model: &mut Model) -> Option<Self> {
        let random = &mut model.map.random;
        let (algorithm, or_closest) =
            (ALGORITHMS[random.random_range(0..ALGORITHMS.len())], random.random_bool(0.3));
        let goals =
            (0..[1, 1, 1, 3][random.random_range(0..4)]).map(|_| model.open_cell()).collect::<Option<_>>()?;
        Some(Self { from: model.open_cell()?, goals, algorithm, or_closest })
    }

    fn route<'a>(&self, model: &Model, grid: &'a Grid) -> Route<'a> {
        let route =
            grid.route_to_any(self.from, self.goals.clone()).moves(model.moves).agent_size(model.map.size);
        route.algorithm(self.algorithm).or_closest(self.or_closest)
    }

    /// Returns the path's cells.
    fn check(&self, model: &Model, result: Result<Outcome<GridPath, f64>, Error>) -> Vec<Cell> {
        let mut distances = model.distances(&[self.from], false);
        distances.retain(|&cell, _| model.is_open(cell));
        let is_blocked = !model.is_open(self.from) || !self.goals.iter().any(|&goal| model.is_open(goal));
        assert_eq!(
            result.is_err(),
            if self.or_closest { distances.is_empty() } else { is_blocked },
            "{result:?}"
        );
        let Ok(outcome) = result else { return Vec::new() };
        let gap = |cell: Cell| self.goals.iter().map(|&goal| model.gap(cell, goal)).fold(WALL, f64::min);
        let least =
            if self.or_closest { distances.keys().map(|&cell| gap(cell)).fold(WALL, f64::min) } else { 0.0 };
        distances.retain(|&cell, _| gap(cell) < least + 1e-9);
        match (outcome, distances.values().copied().reduce(f64::min)) {
            (Outcome::Unreachable { .. }, None) => Vec::new(),
            (Outcome::Found { answer, guarantee, .. }, Some(best)) => {
                model.walk(&answer, guarantee == Guarantee::Optimal);
                assert!(answer.nodes[0] == self.from && distances.contains_key(answer.nodes.last().unwrap()));
                match guarantee {
                    Guarantee::Optimal => assert_close(answer.cost, best),
                    Guarantee::Within(factor) => assert!(answer.cost <= factor * best * (1.0 + 1e-9)),
                    _ => assert!(![Algorithm::Auto, Algorithm::AStar].contains(&self.algorithm)),
                }
                answer.nodes
            }
            other => panic!("{:?} from {:?} to {:?}: {other:?}", model.moves, self.from, self.goals),
        }
    }
}

fn check_field(model: &Model, field: &Field, ends: &[Cell], is_range: bool, ceiling: f64) {
    let ends = Vec::from_iter(ends.iter().copied().filter(|&end| model.is_open(end)));
    let mut distances = model.distances(&ends, !is_range);
    distances.retain(|_, cost| *cost <= ceiling);
    assert_eq!(field.cells().len(), distances.len());
    for (&cell, &cost) in &distances {
        assert_close(field.distance(cell).unwrap(), cost);
        match field.next(cell) {
            Some(next) if is_range => assert_close(distances[&next] + model.step(next, cell), cost),
            Some(next) => assert_close(distances[&next] + model.step(cell, next), cost),
            None => assert!(ends.contains(&cell)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn routes_match_dijkstra_between_edits(seed: u64, sides in sides()) {
        let (mut model, mut last) = (Model::random(seed, sides), Vec::new());
        for round in 0..6 {
            let Some(trip) = Trip::random(&mut model) else { continue };
            if round % 2 == 1 {
                model.grid.warm_up(model.moves, model.map.size, Limits::new())?;
            }
            for _ in 0..2 {
                (0..2).for_each(|_| model.edit(&last));
                last = trip.check(&model, trip.route(&model, &model.grid).shortest());
            }
        }
    }

    #[test]
    fn a_stepped_search_is_right_for_the_map_that_it_ends_on(seed: u64, sides in sides(), is_warm: bool) {
        let mut model = Model::random(seed, sides);
        for budget in [3, 10, 40, 200] {
            let Some(trip) = Trip::random(&mut model) else { continue };
            if is_warm {
                model.grid.warm_up(model.moves, model.map.size, Limits::new())?;
            }
            let likely = trip.route(&model, &model.grid).shortest()?.found().map_or(Vec::new(), |path| path.nodes);
            let mut run = trip.route(&model, &model.grid).start()?;
            let result = (0..).find_map(|frame| {
                let result = run.step(&model.grid, budget).transpose();
                run.partial(&model.grid).inspect(|path| model.walk(path, false));
                if result.is_none() && frame < 12 {
                    model.edit(&likely);
                }
                result
            });
            trip.check(&model, result.unwrap());
        }
    }

    #[test]
    fn a_field_is_repaired(seed: u64, sides in sides(), is_range: bool, ceiling in prop_oneof![Just(1e99), 0.0..30.0]) {
        let mut model = Model::random(seed, sides);
        let mut ends = Vec::from_iter((0..if is_range { 1 } else { 2 }).filter_map(|_| model.open_cell()));
        let Some(&first) = ends.first() else { return Ok(()) };
        let query = if is_range { model.grid.range(first) } else { model.grid.field(ends.clone()) };
        let mut field = query.moves(model.moves).agent_size(model.map.size).max_cost(ceiling).start()?;
        let count = ends.len();
        ends.extend((0..8).filter_map(|_| model.open_cell()));
        for round in 0..12 {
            model.edit(&ends);
            if field.step(&model.grid, [1, 20, 300, u64::MAX][round % 4])? {
                check_field(&model, &field, &ends[..count], is_range, ceiling);
            } else {
                prop_assert!(field.cells().is_empty() && round % 4 < 3);
            }
        }
    }

    #[test]
    fn landmarks_change_no_path(seed: u64, sides in [30..90u32, 20..50u32]) {
        let mut model = Model::random(seed, sides);
        let cold = model.grid.clone();
        model.grid.warm_up(model.moves, model.map.size, Limits::new())?;
        for _ in 0..8 {
            let Some(trip) = Trip::random(&mut model) else { continue };
            let [cold, warm] = [&cold.clone(), &model.grid].map(|grid| trip.route(&model, grid).shortest().unwrap());
            prop_assert_eq!(cold.found().ok(), warm.found().ok());
        }
    }

    #[test]
    fn every_other_way_to_a_path_agrees(seed: u64, sides in [1..30u32, 1..16u32], expansions in 0..20u64) {
        let mut model = Model::random(seed, sides);
        model.edit(&[]);
        let Some(trip) = Trip::random(&mut model) else { return Ok(()) };
        let route = trip.route(&model, &model.grid);
        trip.check(&model, route.clone().shortest_observed(|_| ()));
        trip.check(&model, route.clone().algorithm(Algorithm::Auto).fewest_turns(true).shortest());
        trip.check(&model, trip.route(&model, &model.grid.prepare()?).shortest());
        let Ok(path) = route.clone().shortest()?.found() else { return Ok(()) };
        let turns = route.clone().waypoints(true).shortest()?.found()?;
        let mut cells = path.nodes.iter();
        prop_assert!(turns.cost == path.cost && turns.nodes.iter().all(|turn| cells.any(|cell| cell == turn)));
        if let Outcome::Stopped { partial: Some(partial), .. } = route.limits(Limits::new().expansions(expansions)).shortest()? {
            model.walk(&partial, false);
            prop_assert_eq!(partial.nodes[0], trip.from);
        }
        let (problem, to) = (model.grid.problem(model.moves, model.map.size)?, *path.nodes.last().unwrap());
        let general = sunward::search::Searcher::new().search(Query::between(problem, trip.from, to))?.found()?;
        assert_close(general.cost, model.distances(&[trip.from], false)[&to]);
    }

    #[test]
    fn a_robot_keeps_its_distance_through_edits(seed: u64, radius in 0.0..0.15f64, more in 0.0..0.2f64) {
        let mut map = Map::random(seed, [19, 13]).with_terrain();
        let robot = Robot::new(radius).inflation_radius(radius + more).cost_scaling(5.0).resolution(0.05);
        let mut grid = map.grid().inflated(Robot::new(1.0))?.inflated(robot)?;
        for cost in [WALL, 1.0, 3.0, WALL, 0.5] {
            let cell = map.any_cell();
            map.set(cell, cost);
            grid.shut(cell)?;
            grid.set_cost(cell, cost)?;
            grid.open(cell)?;
        }
        let cells = |width: u32, height: u32| (-1..=i64::from(height)).flat_map(move |y| (-1..=i64::from(width)).map(move |x| (x, y)));
        let walls = Vec::from_iter(cells(map.width, map.height).filter(|&cell| map.cost(cell) == WALL));
        for (x, y) in cells(map.width, map.height) {
            let gap = |a: i64, b: i64| ((a - b).abs() as f64 - 0.5).max(0.0) * 0.05;
            let clearance = walls.iter().map(|wall| gap(wall.0, x).hypot(gap(wall.1, y))).fold(WALL, f64::min);
            let extra = if clearance < radius + more { 2.0 * (-5.0 * (clearance - radius)).exp() } else { 0.0 };
            match grid.cost((x as u32, y as u32)) {
                Some(cost) => assert_close(cost, if clearance < radius { -1.0 } else { map.cost((x, y)) * (1.0 + extra) }),
                None => prop_assert!(clearance < radius || map.cost((x, y)) == WALL),
            }
        }
    }
}

/// Rooms of patchy ground, with a doorway in each wall.
fn rooms() -> Grid {
    let cost = |(x, y): Cell| match (x % 20, y % 20) {
        (0, 7) | (13, 0) => 1.0,
        (0, _) | (_, 0) => WALL,
        _ => f64::from(1 + (x / 9 * 7 + y / 11 * 3) % 4),
    };
    Grid::from_costs(200, 200, cost).unwrap()
}

#[test]
fn searches_build_landmarks_that_outlast_doors() {
    let mut grid = rooms();
    let work = |grid: &Grid| grid.route((190, 3), (5, 110)).shortest().unwrap().stats().expanded;
    let cold = work(&grid);
    let warm = (0..40).map(|_| work(&grid)).last().unwrap();
    assert!(2 * warm < cold, "{warm} against {cold}");
    grid.shut((100, 47)).unwrap();
    grid.open((100, 47)).unwrap();
    assert_eq!(work(&grid), warm);
}

#[test]
fn a_search_ends_though_the_map_changes_every_frame() {
    for (mut grid, algorithm) in
        [Algorithm::Auto, Algorithm::AStar, Algorithm::DepthFirst].into_iter().flat_map(|algorithm| {
            let plain = rooms();
            [
                (Grid::from_walls(200, 200, |cell| plain.cost(cell).is_none()).unwrap(), algorithm),
                (plain, algorithm),
            ]
        })
    {
        let mut run = grid.route((3, 3), (195, 190)).algorithm(algorithm).start().unwrap();
        let budget = if algorithm == Algorithm::AStar { 400 } else { 15 };
        let outcome = (0..1000).find_map(|frame| {
            let door = (20 + frame % 9 * 20, 187 - frame % 9 * 20);
            if grid.is_shut(door) { grid.open(door) } else { grid.shut(door) }.unwrap();
            run.step(&grid, budget).unwrap()
        });
        let fresh = grid.route((3, 3), (195, 190)).shortest().unwrap().found().unwrap();
        assert_close(outcome.expect("it never ends").found().unwrap().cost, fresh.cost);
    }
}

#[test]
fn a_repair_takes_the_time_of_what_changes() {
    let mut grid = rooms();
    let mut field = grid.field([(3, 3)]).solve().unwrap();
    let whole = field.stats().expanded;
    grid.shut((180, 187)).unwrap();
    field.repair(&grid).unwrap();
    assert!(20 * (field.stats().expanded - whole) < whole);
}

#[test]
fn a_stopped_search_has_come_nearer() {
    let grid = rooms();
    for algorithm in [Algorithm::Auto, Algorithm::AStar] {
        let outcome = grid
            .route((3, 3), (195, 190))
            .algorithm(algorithm)
            .limits(Limits::new().expansions(60))
            .shortest();
        let Ok(Outcome::Stopped { reason: Reason::Expansions, partial: Some(path), .. }) = outcome else {
            panic!("{outcome:?}")
        };
        assert!(path.nodes.last().is_some_and(|&(x, y)| x + y > 10));
    }
}

#[test]
fn the_default_path_does_not_staircase() {
    for cost in [1.0, 3.0] {
        let grid = Grid::from_costs(4, 4, |(x, y)| {
            if x > y {
                WALL
            } else if y == 0 {
                cost
            } else {
                1.0
            }
        })
        .unwrap();
        let route = grid.route((3, 3), (0, 0)).moves(Moves::Four).waypoints(true);
        assert_eq!(route.shortest().unwrap().found().unwrap().nodes, [(3, 3), (0, 3), (0, 0)]);
    }
    let hexagons = Grid::new(9, 9).unwrap();
    let route = hexagons.route((0, 0), (4, 8)).moves(Moves::HexOddRows).waypoints(true);
    assert_eq!(route.shortest().unwrap().found().unwrap().nodes, [(0, 0), (4, 8)]);
}

#[test]
fn what_does_not_go_together_is_refused_by_name() {
    let names = |result: Result<_, Error>| match result {
        Err(error @ Error::Refused(_)) => error.to_string(),
        other => panic!("{other:?}"),
    };
    let open = Grid::new(9, 9).unwrap();
    let (mut torus, mut linked, robot) =
        (open.clone(), open.clone(), open.inflated(Robot::new(1.0)).unwrap());
    torus.set_wrap(Wrap::Both).unwrap();
    linked.link((0, 0), (8, 8), 1.0).unwrap();
    let [open, torus, linked, robot] =
        [&open, &torus, &linked, &robot].map(|grid| grid.route((3, 3), (5, 5)));
    for (route, words) in [
        (torus.clone().agent_size(2), ["agent_size", "wrap"]),
        (torus.clone().moves(Moves::Any), ["moves", "wrap"]),
        (torus.clone().moves(Moves::HexOddRows), ["wrap", "even number of rows"]),
        (torus.algorithm(Algorithm::JumpPoint), ["algorithm", "wrap"]),
        (linked.moves(Moves::Any), ["moves", "links"]),
        (robot.clone().agent_size(2), ["agent_size", "radius"]),
        (robot.moves(Moves::HexEvenColumns), ["radius", "moves"]),
        (open.moves(Moves::HexOddRows).agent_size(2), ["agent_size", "moves"]),
    ] {
        let message = names(route.shortest());
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn a_world_is_unchanged_by_a_kind_that_a_unit_lacks() {
    let units = [("boat", vec![WALL, 1.0, 2.0]), ("cart", vec![1.0, WALL])];
    let mut world = World::new(3, 1, |_| 0, units).unwrap();
    assert!(world.set_kind((1, 0), 2).unwrap_err().to_string().contains("cart"));
    assert!(world.set_kind((3, 0), 1).is_err() && world.grid("ship").is_err());
    assert_eq!((world.kind((1, 0)), world.grid("boat").unwrap().cost((1, 0))), (Some(0), None));
    world.edit(|grid| grid.shut((1, 0))).unwrap();
    world.set_kind((1, 0), 1).unwrap();
    world.edit(|grid| grid.open((1, 0))).unwrap();
    assert_eq!(["boat", "cart"].map(|unit| world.grid(unit).unwrap().cost((1, 0))), [Some(1.0), None]);
}

#[test]
fn a_goal_that_gets_dearer_to_enter_is_entered_the_cheapest_way() {
    for frames in 1..40 {
        let mut grid = rooms();
        grid.warm_up(Moves::Eight, 1, Limits::new()).unwrap();
        let mut run = grid.route((3, 3), (25, 31)).start().unwrap();
        if run.step(&grid, frames).unwrap().is_none() {
            grid.set_cost((25, 31), 1e9).unwrap();
            [(24, 31), (25, 30)].into_iter().for_each(|cell| grid.set_cost(cell, 1e3).unwrap());
            let stepped = std::iter::repeat_with(|| run.step(&grid, 99).unwrap()).flatten().next().unwrap();
            let fresh = grid.route((3, 3), (25, 31)).algorithm(Algorithm::AStar).shortest().unwrap();
            assert_close(stepped.found().unwrap().cost, fresh.found().unwrap().cost);
        }
    }
}

#[test]
fn a_link_to_a_neighbour_beats_the_step() {
    let mut grid = Grid::new(3, 1).unwrap();
    grid.link((0, 0), (1, 0), 0.25).unwrap();
    assert_eq!(
        grid.route((0, 0), (2, 0)).algorithm(Algorithm::Dijkstra).shortest().unwrap().found().unwrap().cost,
        1.25
    );
}

#[test]
fn a_search_ends_though_a_door_swings_on_one_of_its_ends() {
    for door in [(100, 47), (180, 187)] {
        let mut grid = rooms();
        let mut run = grid.route_to_any((100, 47), [(3, 3), (180, 187)]).or_closest(true).start().unwrap();
        let outcome = (0..3000).find_map(|_| {
            if grid.is_shut(door) { grid.open(door) } else { grid.shut(door) }.unwrap();
            run.step(&grid, 60).unwrap()
        });
        let fresh = grid.route_to_any((100, 47), [(3, 3), (180, 187)]).or_closest(true).shortest().unwrap();
        assert_close(outcome.expect("it never ends").found().unwrap().cost, fresh.found().unwrap().cost);
    }
}

#[test]
fn a_goal_behind_a_very_dear_doorway_is_found() {
    for seed in 0..30 {
        let mut map = Map::random(seed, [40, 40]);
        (0..40).for_each(|y| map.set((5, y), if y == 9 { 1e30 } else { WALL }));
        [(4, 9), (6, 9)].into_iter().for_each(|cell| map.set(cell, 1.0));
        let grid = map.grid();
        for to in map.distances(Moves::Eight, (4, 9)).into_keys().filter(|(x, y)| x % 9 + y % 9 == 0) {
            map.walk(Moves::Eight, &grid.route((4, 9), to).shortest().unwrap().found().unwrap());
        }
    }
}
