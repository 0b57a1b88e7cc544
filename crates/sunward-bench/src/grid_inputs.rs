//! The maps, terrains and peer that the grid suites share.

use std::path::Path;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sunward::grid::{Cell, Grid};
use sunward_io::{MapOptions, Source, read_map, read_scenario};

pub const MAPS: [&str; 5] = ["brc202d", "Aurora", "Boston_0_512", "maze512-8-0", "32room_000"];

/// The ends, and the length that the scenario gives.
pub type Query = (Cell, Cell, f64);

pub fn map(data: &Path, name: &str) -> anyhow::Result<Grid> {
    Ok(read_map(Source::open(data.join(format!("grids/{name}.map")))?, &MapOptions::new())?.grid)
}

pub fn scenario(file: &Path, grid: &Grid) -> anyhow::Result<Vec<Query>> {
    let trips = read_scenario(Source::open(file)?, grid)?.into_iter();
    Ok(trips.map(|trip| trip.map(|it| (it.from, it.to, it.length))).collect::<Result<_, _>>()?)
}

/// `count` rows spread evenly over a map's scenario, each `skip` rows on.
pub fn spread(
    data: &Path,
    name: &str,
    grid: &Grid,
    (count, skip): (usize, usize),
) -> anyhow::Result<Vec<Query>> {
    let all = scenario(&data.join(format!("grids/{name}.map.scen")), grid)?;
    Ok((0..count).map(|index| all[index * all.len() / count + skip]).collect())
}

/// As `spread`, with long and short rows mixed.
pub fn shuffled(data: &Path, name: &str, grid: &Grid, count: usize) -> anyhow::Result<Vec<Query>> {
    let mut queries = spread(data, name, grid, (count, 0))?;
    queries.shuffle(&mut seeded(0));
    Ok(queries)
}

pub fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn open_cells(grid: &Grid) -> Vec<Cell> {
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y)));
    cells.filter(|&cell| grid.cost(cell).is_some()).collect()
}

#[derive(Clone, Copy)]
pub enum Terrain {
    /// 20 cells at 0.25, 0.5, 3 or 8.
    Scattered,
    /// Every cell at 2.
    Doubled,
    /// Squares of 16 by 16 cells that cost from 1 to 4.
    Patches,
    /// Irregular woods at 2 around swamps at 4, and winding roads at 0.5.
    Blobs,
    /// Each cell drawn from 1 to 4.
    Noise,
}

/// From 0 to 1, and smooth over this many cells.
fn smooth((x, y): Cell, cells: u32, seed: u64) -> f64 {
    let at = |right: u32, down: u32| {
        seeded(seed << 32 | u64::from((y / cells + down) << 16 | (x / cells + right))).random::<f64>()
    };
    let mix = |a: f64, b: f64, place: u32| a + (b - a) * f64::from(place % cells) / f64::from(cells);
    mix(mix(at(0, 0), at(1, 0), x), mix(at(0, 1), at(1, 1), x), y)
}

impl Terrain {
    pub fn on(self, plain: &Grid) -> anyhow::Result<Grid> {
        let mut random = seeded(1);
        let odd = Vec::from_iter(open_cells(plain).choose_multiple(&mut random, 20).copied());
        let mut cost = |cell @ (x, y): Cell| match self {
            Self::Scattered => {
                odd.iter().position(|&it| it == cell).map_or(1.0, |place| [0.25, 0.5, 3.0, 8.0][place % 4])
            }
            Self::Doubled => 2.0,
            Self::Patches => seeded(((y / 16) << 16 | (x / 16)).into()).random_range(1..5u8).into(),
            Self::Blobs if (smooth(cell, 90, 1) - 0.5).abs() < 0.012 => 0.5,
            Self::Blobs => match 0.75 * smooth(cell, 40, 2) + 0.25 * smooth(cell, 9, 3) {
                0.68.. => 4.0,
                0.56.. => 2.0,
                _ => 1.0,
            },
            Self::Noise => f64::from(random.random_range(4096..=4 * 4096)) * Peer::UNIT,
        };
        Ok(Grid::from_costs(plain.width(), plain.height(), |cell| {
            plain.cost(cell).map_or(f64::INFINITY, |_| cost(cell))
        })?)
    }
}

/// The map as the peer reads it: a cost for each cell, with 0 for walls and for a border.
pub struct Peer {
    /// In multiples of `UNIT`.
    costs: Vec<u16>,
    least: u64,
    stride: i32,
}

impl Peer {
    /// Their ratio is √2 to eight digits.
    const STRAIGHT: u64 = 5741;
    const DIAGONAL: u64 = 8119;
    const UNIT: f64 = 1.0 / 4096.0;

    pub fn new(grid: &Grid) -> Self {
        let cells = (0..grid.height() + 2).flat_map(|y| (0..grid.width() + 2).map(move |x| (x, y)));
        let cost = |(x, y): Cell| grid.cost((x.wrapping_sub(1), y.wrapping_sub(1))).unwrap_or(0.0);
        let costs = Vec::from_iter(cells.map(|cell| (cost(cell) / Self::UNIT) as u16));
        let least = costs.iter().copied().filter(|&cost| cost > 0).min().map_or(1, u64::from);
        Self { costs, least, stride: grid.width() as i32 + 2 }
    }

    pub fn length(&self, (from, to, _): Query) -> f64 {
        const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let [from, to] = [from, to].map(|(x, y)| (x as i32 + 1, y as i32 + 1));
        let cost = |x: i32, y: i32| u64::from(self.costs[(y * self.stride + x) as usize]);
        let successors = |&(x, y): &(i32, i32)| {
            STEPS.iter().filter_map(move |&(dx, dy)| {
                let (entered, is_straight) = (cost(x + dx, y + dy), dx * dy == 0);
                (entered > 0 && (is_straight || (cost(x + dx, y) > 0 && cost(x, y + dy) > 0))).then(|| {
                    ((x + dx, y + dy), entered * if is_straight { Self::STRAIGHT } else { Self::DIAGONAL })
                })
            })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (u64::from(x.abs_diff(to.0)), u64::from(y.abs_diff(to.1)));
            self.least * (dx.abs_diff(dy) * Self::STRAIGHT + dx.min(dy) * Self::DIAGONAL)
        };
        let found = pathfinding::prelude::astar(&from, successors, octile, |&cell| cell == to);
        found.map_or(f64::INFINITY, |(_, cost)| cost as f64 / Self::STRAIGHT as f64 * Self::UNIT)
    }
}
