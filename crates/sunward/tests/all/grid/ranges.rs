//! Movement ranges, and grids as problems.

use proptest::prelude::*;
use sunward::grid::{Grid, Moves};
use sunward::search::{self, Searcher};
use sunward::{Error, Query};

use super::plain::{Map, STEPPING, assert_close};
use crate::reference::seeded;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ranges_and_problems_match_dijkstra(seed: u64, moves in prop::sample::select(&STEPPING), size in 1..3u32, ceiling in 0.0..20.0) {
        let mut map = Map { size, ..Map::random(seed, [20, 9]).with_terrain() };
        let (Some(from), Some(to), grid) = (map.open_cell(), map.open_cell(), map.grid()) else { return Ok(()) };
        let distances = map.distances(moves, from);

        let cells = grid.range(from).moves(moves).agent_size(size).max_cost(ceiling).solve()?.cells();
        prop_assert_eq!(cells.len(), distances.values().filter(|&&cost| cost <= ceiling).count());
        prop_assert!(cells.is_sorted_by_key(|it| it.1));
        cells.iter().for_each(|(cell, cost)| assert_close(*cost, distances[cell]));

        let query = || Query::between(grid.problem(moves, size).unwrap(), from, to);
        for outcome in [Searcher::dense().search(query())?, search::bidirectional(query(), |_| 0.0)?] {
            let path = outcome.found().ok();
            prop_assert_eq!(path.is_some(), distances.contains_key(&to));
            if let Some(path) = path {
                map.walk(moves, &path);
                assert_close(path.cost, distances[&to]);
            }
        }
    }
}

#[test]
fn a_grid_is_a_problem_with_no_moves_from_a_wall_or_beyond_the_map() {
    let grid = Grid::from_walls(3, 1, |(x, _)| x == 2).unwrap();
    let reached = |from| search::reach(Query::everywhere(&grid, from)).unwrap().found().unwrap().len();
    assert_eq!([(0, 0), (2, 0), (u32::MAX, 7)].map(reached), [2, 1, 1]);
    assert!(matches!(grid.problem(Moves::Any, 1), Err(Error::Invalid(_))));
}

#[test]
fn a_blocked_goal_is_skipped_unless_all_are() {
    let grid = Grid::from_walls(5, 1, |(x, _)| x == 0).unwrap();
    assert_eq!(grid.route_to_any((1, 0), [(0, 0), (4, 0)]).shortest().unwrap().found().unwrap().cost, 3.0);
    assert_eq!(grid.field([(0, 0), (4, 0), (4, 0)]).solve().unwrap().cells().len(), 4);
    assert!(
        grid.route_to_any((1, 0), [(0, 0), (0, 0)]).shortest().is_err()
            && grid.field([(0, 0)]).solve().is_err()
    );
    assert!(grid.route_to_any((1, 0), [(4, 0), (5, 0)]).shortest().is_err());
}
