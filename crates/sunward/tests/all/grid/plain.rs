//! Random maps, and slow, plain searches on them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sunward::grid::{Cell, Grid, GridPath, Moves};

pub const WALL: f64 = f64::INFINITY;
pub const STEPPING: [Moves; 4] = [Moves::Four, Moves::Eight, Moves::EightCutting, Moves::EightSqueezing];

type Point = (i64, i64);

pub struct Map {
    pub width: u32,
    pub height: u32,
    pub costs: Vec<f64>,
    pub size: u32,
    pub random: Xoshiro256PlusPlus,
}

pub fn assert_close(ours: f64, plain: f64) {
    assert!((ours - plain).abs() <= 1e-9 * plain, "{ours} is not {plain}");
}

fn point((x, y): Cell) -> Point {
    (x.into(), y.into())
}

fn divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { divisor(b, a % b) }
}

impl Map {
    /// Noise of any density, with some blocks and long walls. The sides may be swapped.
    pub fn random(seed: u64, mut sides: [u32; 2]) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        sides.rotate_left(random.random_range(0..2));
        let [width, height] = sides;
        let density = [0.0, 0.02, 0.1, 0.25, 0.4, 0.55][random.random_range(0..6)];
        let costs = (0..width * height).map(|_| if random.random_bool(density) { WALL } else { 1.0 });
        let mut map = Self { width, height, costs: costs.collect(), size: 1, random };
        for _ in 0..map.random.random_range(0..6) {
            let ((left, top), (across, down)) = (map.any_cell(), map.any_cell());
            let (across, down) =
                if across % 2 == 0 { (across / 2, down % 3) } else { (across % 3, down / 2) };
            for y in top..height.min(top + down + 1) {
                (left..width.min(left + across + 1)).for_each(|x| map.set((x, y), WALL));
            }
        }
        map
    }

    pub fn with_terrain(mut self) -> Self {
        let palettes: [&[f64]; 4] =
            [&[1.0, 2.0, 9.0], &[0.1, 0.3, 1.0, 1.7], &[0.0, 1.0, 5.0], &[1e-7, 1.0, 1.0, 1e3, 1e9]];
        let palette = palettes[self.random.random_range(0..4)];
        for cost in self.costs.iter_mut().filter(|cost| cost.is_finite()) {
            *cost = palette[self.random.random_range(0..palette.len())];
        }
        self
    }

    pub fn grid(&self) -> Grid {
        Grid::from_costs(self.width, self.height, |(x, y)| self.costs[(y * self.width + x) as usize]).unwrap()
    }

    pub fn set(&mut self, (x, y): Cell, cost: f64) {
        self.costs[(y * self.width + x) as usize] = cost;
    }

    pub fn any_cell(&mut self) -> Cell {
        (self.random.random_range(0..self.width), self.random.random_range(0..self.height))
    }

    pub fn open_cell(&mut self) -> Option<Cell> {
        (0..50).find_map(|_| Some(self.any_cell()).filter(|&cell| self.is_open(point(cell))))
    }

    pub fn cost(&self, (left, top): Point) -> f64 {
        let (width, height, size) = (i64::from(self.width), i64::from(self.height), i64::from(self.size));
        if left < 0 || top < 0 || left + size > width || top + size > height {
            return WALL;
        }
        let cells = (top..top + size).flat_map(|y| (left..left + size).map(move |x| y * width + x));
        cells.map(|index| self.costs[index as usize]).fold(0.0, f64::max)
    }

    fn is_open(&self, cell: Point) -> bool {
        self.cost(cell).is_finite()
    }

    fn is_pinch(&self, (x, y): Point) -> bool {
        let [a, b, c, d] = [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)].map(|cell| self.is_open(cell));
        a == d && b == c && a != b
    }

    /// The cost of one step. At any angle, that is a line with no other corner on it.
    pub fn step(&self, moves: Moves, from @ (x, y): Point, (dx, dy): Point) -> f64 {
        let (to, length) = ((x + dx, y + dy), (dx as f64).hypot(dy as f64));
        if moves != Moves::Any {
            let open_sides = [(x + dx, y), (x, y + dy)].into_iter().filter(|&it| self.is_open(it)).count();
            let needed = [3, 2, 1, 0][STEPPING.iter().position(|&rule| rule == moves).unwrap()];
            return if dx * dy == 0 || open_sides >= needed { length * self.cost(to) } else { WALL };
        }
        // An end at a pinch is on the side of its own cell.
        if (self.is_pinch(from) && (dx < 0 || dy < 0)) || (self.is_pinch(to) && (dx > 0 || dy > 0)) {
            return WALL;
        }
        let (left, top) = (x.min(x + dx), y.min(y + dy));
        let is_clear = match (dx, dy) {
            (0, _) => self.is_open((x - 1, top)) || self.is_open((x, top)),
            (_, 0) => self.is_open((left, y - 1)) || self.is_open((left, y)),
            _ => (top..top + dy.abs()).all(|row| {
                (left..left + dx.abs()).all(|column| {
                    let sides = [(0, 0), (1, 0), (0, 1), (1, 1)]
                        .map(|(right, down)| (column + right - x) * dy - (row + down - y) * dx);
                    !(sides.iter().any(|&it| it < 0) && sides.iter().any(|&it| it > 0))
                        || self.is_open((column, row))
                })
            }),
        };
        if is_clear { length } else { WALL }
    }

    /// Dijkstra's algorithm. At any angle, it runs over the visibility graph of all corners.
    pub fn distances(&self, moves: Moves, from: Cell) -> HashMap<Cell, f64> {
        let mut settled = HashMap::new();
        let mut queue = BinaryHeap::from([Reverse((0, point(from)))]);
        while let Some(Reverse((bits, at @ (x, y)))) = queue.pop() {
            let cell = (x as u32, y as u32);
            if settled.contains_key(&cell) {
                continue;
            }
            settled.insert(cell, f64::from_bits(bits));
            if moves == Moves::Any && self.is_pinch(at) && cell != from {
                continue;
            }
            let (across, down) = match moves {
                Moves::Any => (-x..=i64::from(self.width) - x, -y..=i64::from(self.height) - y),
                _ => (-1..=1, -1..=1),
            };
            for (dx, dy) in down.flat_map(|dy| across.clone().map(move |dx| (dx, dy))) {
                if divisor(dx, dy) == 1 && !settled.contains_key(&((x + dx) as u32, (y + dy) as u32)) {
                    let cost = f64::from_bits(bits) + self.step(moves, at, (dx, dy));
                    queue.extend(cost.is_finite().then(|| Reverse((cost.to_bits(), (x + dx, y + dy)))));
                }
            }
        }
        settled
    }

    /// Checks that a path can be walked at its cost, and returns the number of its steps.
    pub fn walk(&self, moves: Moves, path: &GridPath) -> usize {
        let (mut cost, mut count) = (0.0, 0);
        for pair in path.nodes.windows(2) {
            let ((x, y), to) = (point(pair[0]), point(pair[1]));
            let steps = divisor(to.0 - x, to.1 - y);
            let (dx, dy) = ((to.0 - x) / steps, (to.1 - y) / steps);
            assert!(moves == Moves::Any || dx.abs().max(dy.abs()) == 1);
            for at in (0..steps).map(|step| (x + dx * step, y + dy * step)) {
                assert!(moves != Moves::Any || count == 0 || !self.is_pinch(at), "{path:?} squeezes through");
                (cost, count) = (cost + self.step(moves, at, (dx, dy)), count + 1);
            }
        }
        assert!(cost.is_finite(), "{path:?} is blocked");
        assert_close(path.cost, cost);
        count
    }
}
