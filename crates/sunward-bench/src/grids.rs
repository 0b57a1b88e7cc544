//! Grids, against `astar` in the `pathfinding` crate.

use std::hint::black_box;
use std::path::Path;

use anyhow::{Context, ensure};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sunward::grid::{Algorithm, Cell, Grid, Moves, Route};

use crate::grid_inputs::{MAPS, Peer, Query, map, scenario, spread};
use crate::measure::{Target, heading, in_own_process, mean, on_threads, peak_memory, row, seconds, timed};

const QUERIES: usize = 200;
const LARGE_SIDE: u32 = 8192;
pub const MEMORY_PROBE: &str = "grid-memory-probe";

/// Rows spread evenly over a map's scenario, and as many others to warm up with.
fn samples(data: &Path, name: &str, grid: &Grid) -> anyhow::Result<[Vec<Query>; 2]> {
    Ok([spread(data, name, grid, (QUERIES, 0))?, spread(data, name, grid, (QUERIES, 1))?])
}

/// The peer's mean time.
fn theirs(grid: &Grid, [queries, warm_up]: [&[Query]; 2]) -> f64 {
    let peer = Peer::new(grid);
    warm_up.iter().for_each(|&query| _ = black_box(peer.length(query)));
    timed(|| queries.iter().map(|&query| peer.length(query)).sum::<f64>()).1 / queries.len() as f64
}

/// Our mean time, with every length checked.
fn ours(
    grid: &Grid,
    [queries, warm_up]: [&[Query]; 2],
    choose: fn(Route<'_>) -> Route<'_>,
) -> anyhow::Result<f64> {
    let length = |&(from, to, _): &Query| anyhow::Ok(choose(grid.route(from, to)).shortest()?.found()?.cost);
    warm_up.iter().try_for_each(|query| length(query).map(drop))?;
    let (lengths, time) = timed(|| queries.iter().map(length).collect::<Result<Vec<_>, _>>());
    ensure!(
        lengths?.iter().zip(queries).all(|(ours, query)| (ours - query.2).abs() < 0.0051),
        "a wrong length"
    );
    Ok(time / queries.len() as f64)
}

/// Our time and the peer's for each kind of work, and the preparation in the peer's queries.
fn on_map(data: &Path, name: &str) -> anyhow::Result<([[f64; 2]; 4], f64)> {
    let grid = map(data, name)?;
    let [queries, warm_up] = samples(data, name, &grid)?;
    let (prepared, preparation) = on_threads(1, || timed(|| grid.prepare()))?;
    let peer = theirs(&grid, [&queries, &warm_up]);
    let any_angle = scenario(&data.join(format!("grids/any-angle/{name}.anyangle.scen")), &grid)?;
    let times = [
        [ours(&grid, [&queries, &warm_up], |route| route)?, peer],
        [ours(&prepared?, [&queries, &warm_up], |route| route)?, peer],
        [ours(&grid, [&queries, &warm_up], |route| route.algorithm(Algorithm::AStar))?, peer],
        [
            ours(&grid, [&any_angle, &warm_up], |route| route.moves(Moves::Any))?,
            theirs(&grid, [&any_angle, &warm_up]),
        ],
    ];
    Ok((times, preparation / peer))
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    println!("| map | peer | jumping | prepared | plain A* | any angle | preparation |");
    println!("|---|---|---|---|---|---|---|");
    let mut maps = Vec::new();
    for name in MAPS {
        let (times, preparation) = on_map(data, name)?;
        let ratios = times.map(|[ours, peer]| format!("{:.1}x", peer / ours)).join(" | ");
        println!("| {name} | {} | {ratios} | {preparation:.1} queries |", seconds(times[0][1]));
        maps.push(times);
    }
    println!();
    heading();
    let works = [
        ("jump point search, against plain A*", 130.0),
        ("a prepared map, against plain A*", 450.0),
        ("plain A* on both sides", 2.5),
        ("any angle, against plain A* with eight moves", 20.0),
    ];
    for (index, (work, target)) in works.into_iter().enumerate() {
        let geometric =
            |side: usize| mean(&Vec::from_iter(maps.iter().map(|map| map[index][side].ln()))).exp();
        row(work, geometric(0), geometric(1), Target::Faster(target));
    }
    let noise = map(data, "random512-25-0")?;
    let [queries, warm_up] = samples(data, "random512-25-0", &noise)?;
    let peer = theirs(&noise, [&queries, &warm_up]);
    let time = |choose| ours(&noise, [&queries, &warm_up], choose);
    row(
        "random512-25-0: jump point search, against plain A*",
        time(|route| route)?,
        peer,
        Target::Faster(3.0),
    );
    row(
        "random512-25-0: plain A* on both sides",
        time(|route| route.algorithm(Algorithm::AStar))?,
        peer,
        Target::Faster(2.5),
    );
    Ok(())
}

/// A street map repeated to fill the large square.
fn tiled(small: &Grid) -> anyhow::Result<Grid> {
    let is_wall = |(x, y)| small.cost((x % small.width(), y % small.height())).is_none();
    Ok(Grid::from_walls(LARGE_SIDE, LARGE_SIDE, is_wall)?)
}

/// The scenario's rows of at most 64 cells' length, as they are and moved to tiles all over the large map.
fn short_queries(data: &Path, small: &Grid, seed: u64) -> anyhow::Result<[Vec<Query>; 2]> {
    let mut queries = scenario(&data.join("grids/Boston_0_512.map.scen"), small)?;
    // Nearer the edge, the next tile could offer a shorter way.
    let is_inner = |(x, y): Cell| x.min(y) >= 32 && x.max(y) < small.width() - 32;
    queries.retain(|&(from, to, length)| length <= 64.0 && is_inner(from) && is_inner(to));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let moved = queries.iter().map(|&(from, to, length)| {
        let [dx, dy] = [(); 2].map(|()| random.random_range(0..LARGE_SIDE / small.width()) * small.width());
        ((from.0 + dx, from.1 + dy), (to.0 + dx, to.1 + dy), length)
    });
    let moved = moved.collect();
    Ok([queries, moved])
}

pub fn memory_probe(data: &Path) -> anyhow::Result<()> {
    let small = map(data, "Boston_0_512")?;
    let (large, [_, queries]) = (tiled(&small)?, short_queries(data, &small, 0)?);
    ours(&large, [&queries, &[]], |route| route)?;
    let after_short = peak_memory().context("this system does not tell its memory")?;
    let across = large.route(queries[0].0, (LARGE_SIDE - 1, LARGE_SIDE - 1)).or_closest(true);
    across.shortest()?.found()?;
    println!("{after_short} {}", peak_memory().unwrap_or(f64::NAN));
    Ok(())
}

pub fn large(data: &Path) -> anyhow::Result<()> {
    let small = map(data, "Boston_0_512")?;
    let (large, [queries, moved]) = (tiled(&small)?, short_queries(data, &small, 0)?);
    let [_, elsewhere] = short_queries(data, &small, 1)?;
    let on_small = ours(&small, [&queries, &queries], |route| route)?;
    heading();
    row("a short query, repeated", ours(&large, [&moved, &moved], |route| route)?, on_small, Target::None);
    let first_visit = ours(&large, [&elsewhere, &moved], |route| route)?;
    row("a short query, in a part not visited before", first_visit, on_small, Target::None);
    let works = ["peak memory of a process, after short queries", "and after one across the map"];
    for (work, bytes) in works.into_iter().zip(in_own_process(&[MEMORY_PROBE])?) {
        println!("| {work} | {:.2} bytes a cell | | | |", bytes / f64::from(LARGE_SIDE).powi(2));
    }
    Ok(())
}
