//! Moving AI scenarios (Sturtevant, 2012), any-angle optima, and maps from Nav2 and TurtleBot3.

use std::path::Path;

use libtest_mimic::Trial;
use sunward::Grid;
use sunward::grid::{Cell, Moves};
use sunward_io::{MapFile, MapOptions, Source, Unknown, read_map, read_scenario};

use crate::trial;

/// Each map, its scenario's rows, and how many of those have an end that is not on ground.
const SCENARIOS: [(&str, usize, usize); 12] = [
    ("32room_000", 1900, 0),
    ("AR0011SR", 1280, 0),
    ("Aurora", 2990, 0),
    ("Berlin_0_256", 930, 0),
    ("Boston_0_512", 1890, 0),
    ("arena", 160, 0),
    ("arena2", 929, 0),
    ("brc202d", 2519, 0),
    ("darkforest", 1262, 15),
    ("maze512-1-0", 11960, 0),
    ("maze512-8-0", 6090, 0),
    ("random512-25-0", 1840, 0),
];
const ANY_ANGLE: [&str; 5] = ["32room_000", "Aurora", "Boston_0_512", "brc202d", "maze512-8-0"];

fn open(data: &Path, name: &str, options: &MapOptions) -> MapFile {
    read_map(Source::open(data.join("grids").join(name)).unwrap(), options).unwrap()
}

/// With an index that has been through a file.
fn prepared(mut map: MapFile) -> MapFile {
    let mut bytes = Vec::new();
    map.grid = map.grid.prepare().unwrap();
    map.write_to(&mut bytes).unwrap();
    let again = read_map(Source::new("prepared", &bytes[..]), &MapOptions::new()).unwrap();
    assert!(again.grid.index_size().is_some());
    again
}

fn is_step(grid: &Grid, from: Cell, to: Cell) -> bool {
    from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) == 1
        && [from, to, (from.0, to.1), (to.0, from.1)].into_iter().all(|cell| grid.cost(cell).is_some())
}

/// Whether the line between two corners enters no wall, and passes between no two that touch.
fn is_in_sight(grid: &Grid, from: Cell, to: Cell) -> bool {
    let is_open = |x: i64, y: i64| x >= 0 && y >= 0 && grid.cost((x as u32, y as u32)).is_some();
    let [x0, y0, x1, y1] = [from.0, from.1, to.0, to.1].map(i64::from);
    let (dx, dy) = (x1 - x0, y1 - y0);
    // The line meets the edges of cells only at even multiples of 1 / `parts`.
    let parts = 2 * dx.abs().max(1) * dy.abs().max(1);
    let meetings =
        [dx, dy].into_iter().flat_map(|span| (0..span.abs()).map(move |it| it * parts / span.abs()));
    meetings.into_iter().all(|at| {
        let point = |at: i64| (x0 * parts + dx * at, y0 * parts + dy * at);
        let ((x, y), (next_x, next_y)) = (point(at), point(at + 1));
        let [a, b, c, d] =
            [(1, 1), (0, 0), (1, 0), (0, 1)].map(|(left, up)| is_open(x / parts - left, y / parts - up));
        let is_pinched = at > 0 && x % parts == 0 && y % parts == 0 && a == b && c == d && a != c;
        let (column, row) = (next_x / parts, next_y / parts);
        !is_pinched
            && (is_open(column, row) || is_open(column - i64::from(dx == 0), row - i64::from(dy == 0)))
    })
}

/// Returns how many rows there are, and how many have a blocked end.
fn check(data: &Path, scenario: &str, grid: &Grid, moves: Moves) -> (usize, usize) {
    let trips = read_scenario(Source::open(data.join("grids").join(scenario)).unwrap(), grid).unwrap();
    let (rows, mut blocked) = (trips.len(), 0);
    let is_leg = if moves == Moves::Any { is_in_sight } else { is_step };
    for trip in trips.into_iter().map(Result::unwrap) {
        let Ok(outcome) = grid.route(trip.from, trip.to).moves(moves).shortest() else {
            assert!(grid.cost(trip.from).and(grid.cost(trip.to)).is_none(), "{trip:?}");
            blocked += 1;
            continue;
        };
        let (path, mut length) = (outcome.found().unwrap(), 0.0);
        assert_eq!((path.nodes[0], path.nodes.last()), (trip.from, Some(&trip.to)));
        for &[from, to] in path.nodes.array_windows() {
            assert!(is_leg(grid, from, to), "{trip:?} goes from {from:?} to {to:?}");
            length +=
                (f64::from(from.0.abs_diff(to.0)).powi(2) + f64::from(from.1.abs_diff(to.1)).powi(2)).sqrt();
        }
        assert!(trip.matches(path.cost) && (length - path.cost).abs() < 1e-6, "{trip:?}: {}", path.cost);
    }
    (rows, blocked)
}

fn check_ros(data: &Path) {
    // The counts of pixels are the images' own. Grey 205 is free in one map, and unknown in the other.
    for (name, known, with_unknown, from, to) in [
        ("depot", 179_481, 179_481, [2.5, 3.0], [20.0, 9.5]),
        ("map", 7_939, 146_661, [-2.0, -0.5], [2.0, 0.5]),
    ] {
        let open_cells = |grid: &Grid| {
            (0..grid.height()).flat_map(|y| (0..grid.width()).filter_map(move |x| grid.cost((x, y)))).count()
        };
        let [map, explored] = [Unknown::Wall, Unknown::Floor]
            .map(|unknown| open(data, &format!("ros/{name}.yaml"), &MapOptions::new().unknown(unknown)));
        assert_eq!((open_cells(&map.grid), open_cells(&explored.grid)), (known, with_unknown));
        let [plain, indexed] = [map.clone(), prepared(map)].map(|map| {
            let [from, to] = [from, to].map(|position| map.frame.unwrap().cell(position).unwrap());
            let path = map.grid.route(from, to).shortest().unwrap().found().unwrap();
            assert!(path.nodes.array_windows().all(|&[from, to]| is_step(&map.grid, from, to)));
            path.cost
        });
        assert!((plain - indexed).abs() < 1e-9);
    }
}

pub fn trials() -> Vec<Trial> {
    let map = |data: &Path, name: &str| open(data, &format!("{name}.map"), &MapOptions::new());
    let mut trials = vec![trial("grids::ros", check_ros)];
    for (name, rows, blocked) in SCENARIOS {
        trials.extend([("plain", (|map| map) as fn(_) -> _), ("prepared", prepared)].map(|(how, make)| {
            trial(format!("grids::{how}::{name}"), move |data| {
                let grid = make(map(data, name)).grid;
                assert_eq!(check(data, &format!("{name}.map.scen"), &grid, Moves::Eight), (rows, blocked));
            })
        }));
    }
    let computed = ANY_ANGLE.map(|name| (name, format!("{name}.anyangle.scen"), 200));
    let published = ("any-angle/AcrosstheCape", "AcrosstheCape.map.scen".into(), 201);
    for (name, scenario, rows) in computed.into_iter().chain([published]) {
        trials.push(trial(format!("grids::any_angle::{scenario}"), move |data| {
            let grid = map(data, name).grid;
            assert_eq!(check(data, &format!("any-angle/{scenario}"), &grid, Moves::Any), (rows, 0));
        }));
    }
    trials
}
