//! A strategy game on a map whose doors keep swinging: orders answered within frames, and a field that is repaired.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use rand::seq::IndexedRandom;
use sunward::grid::{Cell, Grid, Moves};
use sunward::{Limits, Outcome};

use crate::grid_inputs::{Query, Terrain, map, open_cells, seeded, shuffled};
use crate::measure::{Target, amount_row, heading, median, row, timed};

const MAP: &str = "32room_000";
const ORDERS: usize = 500;
const DOORS: usize = 20;
/// The doors swing in turn, this many in each frame.
const SWINGS_PER_FRAME: usize = 2;
const FRAME: Duration = Duration::from_millis(2);
const EXPANSIONS_PER_STEP: u64 = 32;
const GAMES: usize = 5;

fn swing(grid: &mut Grid, door: Cell) -> Result<(), sunward::Error> {
    if grid.is_shut(door) { grid.open(door) } else { grid.shut(door) }
}

/// Doorways drawn at random, where no order begins or ends.
fn doors(grid: &Grid, orders: &[Query]) -> Vec<Cell> {
    let is_wall = |x: u32, y: u32| grid.cost((x, y)).is_none();
    let mut doorways = open_cells(grid);
    doorways.retain(|&cell @ (x, y)| {
        let is_narrow = [
            is_wall(x.wrapping_sub(1), y) && is_wall(x + 1, y),
            is_wall(x, y.wrapping_sub(1)) && is_wall(x, y + 1),
        ];
        is_narrow[0] != is_narrow[1] && orders.iter().all(|order| order.0 != cell && order.1 != cell)
    });
    doorways.choose_multiple(&mut seeded(2), DOORS).copied().collect()
}

/// Each frame's time in milliseconds, swings included. Every answer is checked afterwards.
fn play(mut grid: Grid, orders: &[Query], doors: &[Cell]) -> anyhow::Result<Vec<f64>> {
    let (mut frames, mut run, mut answered, mut log) = (Vec::new(), None, 0, Vec::new());
    let (mut referee, mut swings) = (grid.clone(), doors.iter().cycle());
    while answered < orders.len() {
        let (began, swung, mut outcomes) =
            (Instant::now(), Vec::from_iter(swings.by_ref().take(SWINGS_PER_FRAME)), Vec::new());
        swung.iter().try_for_each(|&&door| swing(&mut grid, door))?;
        while let Some(&(from, to, _)) = orders.get(answered).filter(|_| began.elapsed() < FRAME) {
            let mut current = run.take().map_or_else(|| grid.route(from, to).start(), Ok)?;
            match current.step(&grid, EXPANSIONS_PER_STEP)? {
                Some(outcome) => {
                    outcomes.push((from, to, outcome));
                    answered += 1;
                }
                None => run = Some(current),
            }
        }
        frames.push(began.elapsed().as_secs_f64() * 1e3);
        log.push((swung, outcomes));
    }
    for (swung, outcomes) in log {
        swung.into_iter().try_for_each(|&door| swing(&mut referee, door))?;
        for (from, to, outcome) in outcomes {
            match (outcome, referee.route(from, to).shortest()?) {
                (Outcome::Found { answer: path, .. }, Outcome::Found { answer: best, .. }) => {
                    ensure!(
                        !path.nodes.iter().any(|&cell| referee.is_shut(cell)),
                        "a path through a shut door"
                    );
                    ensure!(
                        (path.cost - best.cost).abs() <= 1e-9 * best.cost,
                        "a path that is not the cheapest"
                    );
                }
                other => ensure!(
                    matches!(other, (Outcome::Unreachable { .. }, Outcome::Unreachable { .. })),
                    "{other:?}"
                ),
            }
        }
    }
    Ok(frames)
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    let plain = map(data, MAP)?;
    let orders = shuffled(data, MAP, &plain, ORDERS)?;
    let doors = doors(&plain, &orders);
    heading();
    for (name, is_warm) in [("warmed up", true), ("from cold", false)] {
        let (mut counts, mut longest) = (Vec::new(), Vec::new());
        for _ in 0..GAMES {
            let mut grid = Terrain::Blobs.on(&plain)?;
            doors.iter().step_by(2).try_for_each(|&door| grid.shut(door))?;
            is_warm.then(|| grid.warm_up(Moves::Eight, 1, Limits::new())).transpose()?;
            let frames = play(grid, &orders, &doors)?;
            counts.push(frames.len() as f64);
            longest.push(frames.into_iter().fold(0.0, f64::max));
        }
        amount_row(&format!("{ORDERS} orders, {name}"), median(counts), "frames", 100.0);
        amount_row(&format!("the longest frame, {name}"), median(longest), "ms", 2.5);
    }
    let (mut grid, mut times) = (Terrain::Blobs.on(&plain)?, [Vec::new(), Vec::new()]);
    for &(_, goal, _) in &orders[..5] {
        let mut field = grid.field([goal]).solve()?;
        for &door in doors.iter().chain(&doors) {
            swing(&mut grid, door)?;
            let ((repaired, repair), (fresh, anew)) =
                (timed(|| field.repair(&grid)), timed(|| grid.field([goal]).solve()));
            let (fresh, ()) = (fresh?, repaired?);
            let differs = |&cell: &Cell| match (field.distance(cell), fresh.distance(cell)) {
                (Some(ours), Some(best)) => (ours - best).abs() > 1e-9 * best,
                (ours, best) => ours != best,
            };
            ensure!(!orders.iter().any(|order| differs(&order.0)), "a repaired field is wrong");
            times.iter_mut().zip([repair, anew]).for_each(|(times, time)| times.push(time));
        }
    }
    let slowest = times[0].iter().copied().fold(0.0, f64::max);
    let [repair, anew] = times.map(median);
    row(
        "the median repair of a field after one door, against a new field",
        repair,
        anew,
        Target::Faster(20.0),
    );
    row("the slowest repair", slowest, anew, Target::Speed);
    Ok(())
}
