//! The fewest turns among the cheapest paths.

use proptest::prelude::*;
use rand::Rng;
use sunward::grid::{Algorithm, Grid, Moves};
use sunward::{Error, Limits, Outcome};

use super::plain::{Map, STEPPING, assert_close};
use crate::reference::seeded;

proptest! {
    #![proptest_config(seeded(300))]

    /// The plain search counts in whole units, in which equal paths tie exactly.
    #[test]
    fn no_cheapest_path_has_fewer_turns(
        seed: u64,
        moves in prop::sample::select(&STEPPING),
        size in 1..3u32,
        palette in prop::sample::select(&[[1.0; 3], [1.0, 1.0, 2.0], [0.0, 0.5, 1.0], [0.1, 0.3, 1e3]]),
    ) {
        let mut map = Map { size, ..Map::random(seed, [14, 9]) };
        for cost in map.costs.iter_mut().filter(|cost| cost.is_finite()) {
            *cost = palette[map.random.random_range(0..3)];
        }
        let (Some(from), Some(first)) = (map.open_cell(), map.open_cell()) else { return Ok(()) };
        let goals = [first, map.any_cell()];
        let steps = |&((x, y), arrival): &((i64, i64), Option<(i64, i64)>)| {
            let headings = (0..9).map(|it| (it % 3 - 1, it / 3 - 1)).filter(|&heading| heading != (0, 0));
            let map = &map;
            headings.filter_map(move |(dx, dy)| {
                let (length, unit) = if dx * dy == 0 { (1.0, 15_994_428) } else { (2f64.sqrt(), 22_619_537) };
                let tenths = Some(map.step(moves, (x, y), (dx, dy)) / length * 10.0).filter(|it| it.is_finite())?;
                let turns = u32::from(arrival.is_some_and(|it| it != (dx, dy)));
                Some((((x + dx, y + dy), Some((dx, dy))), (tenths.round() as u64 * unit, turns)))
            })
        };
        let is_goal = |&((x, y), _): &((i64, i64), _)| goals.contains(&(x as u32, y as u32));
        let best = sunward::dijkstra(((from.0.into(), from.1.into()), None), steps, is_goal)?.found().ok();

        let grid = if seed % 2 == 0 { map.grid() } else { map.grid().prepare()? };
        let route = grid.route_to_any(from, goals).moves(moves).agent_size(size).fewest_turns(true).waypoints(true);
        let path = route.shortest()?.found().ok();
        prop_assert_eq!(path.is_some(), best.is_some());
        if let Some((path, best)) = path.zip(best) {
            map.walk(moves, &path);
            assert_close(path.cost, best.cost.0 as f64 / 159_944_280.0);
            prop_assert_eq!(path.nodes.len().saturating_sub(2), best.cost.1 as usize);
        }
    }
}

#[test]
fn it_is_refused_where_it_cannot_hold_and_keeps_to_limits() {
    let grid = Grid::new(60, 60).unwrap();
    let route = || grid.route((0, 0), (59, 30)).fewest_turns(true);
    let errors = [
        route().moves(Moves::Any).shortest().err(),
        route().algorithm(Algorithm::Greedy).shortest().err(),
        route().start().err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::Refused(_)))));
    let outcome = route().limits(Limits::new().expansions(50)).shortest().unwrap();
    assert!(matches!(outcome, Outcome::Stopped { best: Some(_), lower_bound: Some(_), .. }));
}
