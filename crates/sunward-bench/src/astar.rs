//! The general A* away from the 15-puzzle, against `astar` in the `pathfinding` crate.

use std::hash::Hash;
use std::path::Path;

use anyhow::ensure;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::measure::{Target, heading, median, row, timed};

type Cell = (i32, i32);

/// The four headings, in turning order.
const STEPS: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const ROUNDS: usize = 5;

pub fn run(_: &Path) -> anyhow::Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    heading();
    weighted_grid(&mut random)?;
    knights(&mut random)?;
    maze_with_headings(&mut random)
}

/// Prints the time of a query, which is a start and a target. Both searches get the same closures, and take
/// turns: one round to warm up, and then the median of the rest.
fn compare<S: Copy + Eq + Hash, I: IntoIterator<Item = (S, u32)>>(
    work: &str,
    queries: &[(S, Cell)],
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S, Cell) -> bool,
    heuristic: impl Fn(&S, Cell) -> u32,
) -> anyhow::Result<()> {
    let ours = |&(start, target): &(S, Cell)| {
        let outcome =
            sunward::astar(start, &successors, |it| is_goal(it, target), |it| heuristic(it, target));
        Some(outcome.ok()?.found().ok()?.cost)
    };
    let theirs = |&(start, target): &(S, Cell)| {
        pathfinding::prelude::astar(&start, &successors, |it| heuristic(it, target), |it| is_goal(it, target))
            .map(|(_, cost)| cost)
    };
    let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
    for _ in 0..=ROUNDS {
        let (our_costs, our_time) = timed(|| Vec::from_iter(queries.iter().map(&ours)));
        let (their_costs, their_time) = timed(|| Vec::from_iter(queries.iter().map(&theirs)));
        ensure!(our_costs == their_costs && !our_costs.contains(&None), "the costs differ on {work}");
        our_times.push(our_time);
        their_times.push(their_time);
    }
    let [ours, theirs] =
        [our_times, their_times].map(|times| median(times[1..].to_vec()) / queries.len() as f64);
    row(work, ours, theirs, Target::Speed);
    Ok(())
}

fn manhattan(a: Cell, b: Cell) -> u32 {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

fn weighted_grid(random: &mut impl Rng) -> anyhow::Result<()> {
    const SIDE: i32 = 512;
    let costs: &[u8] = &Vec::from_iter((0..SIDE * SIDE).map(|_| random.random_range(1..=9)));
    let mut cell = || (random.random_range(0..SIDE), random.random_range(0..SIDE));
    let queries = Vec::from_iter((0..20).map(|_| (cell(), cell())));
    let successors = |&(x, y): &Cell| {
        let neighbours = STEPS.into_iter().map(move |(dx, dy)| (x + dx, y + dy));
        neighbours
            .filter(|(x, y)| (0..SIDE).contains(x) && (0..SIDE).contains(y))
            .map(move |(x, y)| ((x, y), u32::from(costs[(y * SIDE + x) as usize])))
    };
    compare(
        "a grid of 512 by 512 cells that cost 1 to 9",
        &queries,
        successors,
        |&cell, target| cell == target,
        |&cell, target| manhattan(cell, target),
    )
}

/// Searches so small that setting one up is much of its time.
fn knights(random: &mut impl Rng) -> anyhow::Result<()> {
    const JUMPS: [Cell; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let mut target = || (random.random_range(-7..=7), random.random_range(-7..=7));
    let queries = Vec::from_iter((0..20_000).map(|_| ((0, 0), target())));
    compare(
        "a knight's way to a square at most 7 away",
        &queries,
        |&(x, y): &Cell| JUMPS.map(|(dx, dy)| ((x + dx, y + dy), 1)),
        |&cell, target| cell == target,
        |&cell, target| manhattan(cell, target).div_ceil(3),
    )
}

/// A state is a cell and a heading. A step costs 1, and a quarter turn 1,000.
fn maze_with_headings(random: &mut impl Rng) -> anyhow::Result<()> {
    const SIDE: i32 = 141;
    let open: &[bool] = &maze(SIDE, random);
    let mut room = || (2 * random.random_range(0..SIDE / 2) + 1, 2 * random.random_range(0..SIDE / 2) + 1);
    let queries = Vec::from_iter((0..100).map(|_| ((room(), 0), room())));
    let successors = |&((x, y), heading): &(Cell, u8)| {
        let (dx, dy) = STEPS[usize::from(heading)];
        let ahead = open[((y + dy) * SIDE + x + dx) as usize].then_some((((x + dx, y + dy), heading), 1));
        [1, 3].map(|turn| (((x, y), (heading + turn) % 4), 1000)).into_iter().chain(ahead)
    };
    compare(
        "a maze of 141 by 141 cells, with headings and dear turns",
        &queries,
        successors,
        |&(cell, _), target| cell == target,
        |&(cell, _), target| manhattan(cell, target),
    )
}

/// Which cells are open. Rooms are at odd coordinates, and each has a door to the west, to the north or to
/// both, so that all are connected and there are loops.
fn maze(side: i32, random: &mut impl Rng) -> Vec<bool> {
    let mut open = vec![false; (side * side) as usize];
    for y in (1..side).step_by(2) {
        for x in (1..side).step_by(2) {
            let (west, both) = (random.random_bool(0.5), random.random_bool(0.2));
            let room = (y * side + x) as usize;
            open[room] = true;
            open[room - 1] = x > 1 && (west || both || y == 1);
            open[room - side as usize] = y > 1 && (!west || both || x == 1);
        }
    }
    open
}
