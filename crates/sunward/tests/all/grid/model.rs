//! A plain model of every rule: terrain, doors, links, edges that wrap and hexagons.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap};

use rand::Rng;
use sunward::grid::{Cell, Grid, GridPath, Moves, Wrap};

use super::plain::{Map, STEPPING, WALL, assert_close};

pub const HEXAGONS: [Moves; 4] =
    [Moves::HexOddRows, Moves::HexEvenRows, Moves::HexOddColumns, Moves::HexEvenColumns];
const PALETTES: [&[f64]; 7] = [
    &[1.0],
    &[2.5],
    &[0.5, 1.0, 2.0, 4.0],
    &[0.1, 0.3, 1.0, 1.7],
    &[0.0, 1.0, 5.0],
    &[1e-7, 1.0, 1e3, 1e9],
    &[1e-30, 1.0, 1e40],
];

/// The model, and a grid that is given the same edits.
pub struct Model {
    pub map: Map,
    pub grid: Grid,
    pub moves: Moves,
    wrap: [bool; 2],
    links: BTreeMap<(Cell, Cell), f64>,
    shut: BTreeSet<Cell>,
    doors: Vec<Cell>,
    palette: &'static [f64],
}

impl Model {
    pub fn random(seed: u64, sides: [u32; 2]) -> Self {
        let mut map = Map::random(seed, sides);
        let random = &mut map.random;
        let moves = if random.random_bool(0.3) { HEXAGONS } else { STEPPING }[random.random_range(0..4)];
        let mut wrap = [(); 2].map(|()| random.random_bool(0.15));
        if let Some(layout) = HEXAGONS.iter().position(|&it| it == moves) {
            wrap[1 - layout / 2] &= [map.height, map.width][layout / 2].is_multiple_of(2);
        }
        let has_squares = wrap == [false; 2] && !moves.is_hexagonal();
        map.size = if has_squares && random.random_bool(0.2) { 2 } else { 1 };
        // Every cell drawn alone, or patches, or a few odd cells on even ground.
        let (palette, pattern) =
            (PALETTES[random.random_range(0..PALETTES.len())], random.random_range(0..3));
        let draws = Vec::from_iter(map.costs.iter().map(|_| random.random_range(0..10_000usize)));
        for (at, cost) in map.costs.iter_mut().enumerate().filter(|(_, cost)| cost.is_finite()) {
            let (x, y) = (at % map.width as usize, at / map.width as usize);
            let odd = if draws[at] < 20 { draws[at] } else { draws[0] };
            *cost = palette
                [[draws[at], draws[y / 9 * 9 * map.width as usize + x / 9], odd][pattern] % palette.len()];
        }
        let mut grid = map.grid();
        grid.set_wrap(
            [[Wrap::None, Wrap::Y], [Wrap::X, Wrap::Both]][usize::from(wrap[0])][usize::from(wrap[1])],
        )
        .unwrap();
        let doors = (0..6).map(|_| map.any_cell()).collect();
        let mut model =
            Self { map, grid, moves, wrap, links: BTreeMap::new(), shut: BTreeSet::new(), doors, palette };
        (0..model.map.random.random_range(-8..8)).for_each(|_| model.add_link());
        model
    }

    fn draw(&mut self, count: usize) -> usize {
        self.map.random.random_range(0..count)
    }

    fn add_link(&mut self) {
        // Links share their ends, and lie on doors.
        let [from, to] = [(); 2].map(|()| match self.draw(12) {
            door @ 0..6 => self.doors[door],
            _ => self.map.any_cell(),
        });
        let cost = [0.0, 0.0, 1.0, 7.5, 300.0][self.draw(5)];
        for (from, to) in [(from, to), (to, from)].into_iter().take(1 + self.draw(2)).filter(|_| from != to) {
            self.links.insert((from, to), cost);
            self.grid.link(from, to, cost).unwrap();
        }
    }

    pub fn swing(&mut self, door: Cell) {
        if self.shut.insert(door) {
            self.grid.shut(door).unwrap();
        } else {
            self.shut.remove(&door);
            self.grid.open(door).unwrap();
        }
    }

    /// Makes one edit of any kind, most often to one of these cells.
    pub fn edit(&mut self, likely: &[Cell]) {
        let cell =
            likely.get(self.draw(likely.len() * 4 / 3 + 1)).copied().unwrap_or_else(|| self.map.any_cell());
        match self.draw(10) {
            0 if !self.links.is_empty() => self.add_link(),
            1 if !self.links.is_empty() => {
                let place = self.draw(self.links.len());
                let (from, to) = *self.links.keys().nth(place).unwrap();
                self.links.remove(&(from, to));
                self.grid.unlink(from, to).unwrap();
            }
            0..3 => {
                let door = self.draw(self.doors.len());
                self.swing(self.doors[door]);
            }
            3..6 => {
                self.doors.push(cell);
                self.swing(cell);
            }
            kind => {
                let cost = if kind == 6 { WALL } else { self.palette[self.draw(self.palette.len())] };
                self.map.set(cell, cost);
                self.grid.set_cost(cell, cost).unwrap();
            }
        }
    }

    fn moved(&self, (x, y): Cell, (dx, dy): (i64, i64)) -> Option<Cell> {
        let along = |place: u32, step: i64, side: u32, wraps: bool| {
            let place = i64::from(place) + step;
            (wraps || (0..side.into()).contains(&place)).then(|| place.rem_euclid(side.into()) as u32)
        };
        along(x, dx, self.map.width, self.wrap[0]).zip(along(y, dy, self.map.height, self.wrap[1]))
    }

    pub fn cost(&self, cell: Option<Cell>) -> f64 {
        let Some((x, y)) = cell else { return WALL };
        let mut beneath =
            (0..self.map.size.pow(2)).map(|at| (x + at % self.map.size, y + at / self.map.size));
        if beneath.any(|cell| self.shut.contains(&cell)) { WALL } else { self.map.cost((x.into(), y.into())) }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.cost(Some(cell)).is_finite()
    }

    pub fn open_cell(&mut self) -> Option<Cell> {
        (0..50).find_map(|_| Some(self.map.any_cell()).filter(|&cell| self.is_open(cell)))
    }

    /// Where a cell's centre is, even beyond the edge.
    fn centre(&self, (x, y): (i64, i64)) -> (f64, f64) {
        let Some(layout) = HEXAGONS.iter().position(|&it| it == self.moves) else {
            return (x as f64, y as f64);
        };
        let (along, across) = if layout < 2 { (x, y) } else { (y, x) };
        let shift = if across.rem_euclid(2) == layout as i64 % 2 { 0.0 } else { 0.5 };
        (along as f64 + shift, across as f64 * 3f64.sqrt() / 2.0)
    }

    fn length(&self, (x, y): Cell, (dx, dy): (i64, i64)) -> f64 {
        let (a, b) = (self.centre((x.into(), y.into())), self.centre((i64::from(x) + dx, i64::from(y) + dy)));
        (a.0 - b.0).hypot(a.1 - b.1)
    }

    /// The straight line between two cells, the short way round.
    pub fn gap(&self, from: Cell, to: Cell) -> f64 {
        let copies = |axis: usize, side: u32| {
            [-1, 0, 1].map(|turns| i64::from(self.wrap[axis]) * turns * i64::from(side))
        };
        let (dx, dy) = (i64::from(to.0) - i64::from(from.0), i64::from(to.1) - i64::from(from.1));
        let offsets = copies(0, self.map.width).map(|x| copies(1, self.map.height).map(|y| (dx + x, dy + y)));
        offsets.into_iter().flatten().map(|offset| self.length(from, offset)).fold(WALL, f64::min)
    }

    fn steps(&self, from: Cell) -> Vec<(Cell, f64)> {
        let links = self.links.range((from, (0, 0))..=(from, (u32::MAX, 0)));
        let mut steps =
            Vec::from_iter(links.map(|(&(_, to), &cost)| (to, cost)).filter(|link| self.is_open(link.0)));
        for (dx, dy) in (0..9).filter(|&at| at != 4).map(|at| (at % 3 - 1, at / 3 - 1)) {
            let (to, length) = (self.moved(from, (dx, dy)), self.length(from, (dx, dy)));
            let is_open = |&offset: &(i64, i64)| self.cost(self.moved(from, offset)).is_finite();
            let is_legal = match STEPPING.iter().position(|&rule| rule == self.moves) {
                Some(rule) => {
                    dx * dy == 0 || [(dx, 0), (0, dy)].into_iter().filter(is_open).count() >= 3 - rule
                }
                None => length < 1.1,
            };
            steps.extend(
                to.filter(|&to| is_legal && self.is_open(to)).map(|cell| (cell, length * self.cost(to))),
            );
        }
        steps
    }

    /// Dijkstra's algorithm: the costs from these cells, or to them.
    pub fn distances(&self, ends: &[Cell], is_to: bool) -> HashMap<Cell, f64> {
        let mut into = HashMap::<Cell, Vec<_>>::new();
        let cells =
            (0..self.map.width * self.map.height).map(|at| (at % self.map.width, at / self.map.width));
        for from in cells.filter(|&cell| is_to && self.is_open(cell)) {
            self.steps(from)
                .into_iter()
                .for_each(|(to, cost)| into.entry(to).or_default().push((from, cost)));
        }
        let (mut settled, mut queue) =
            (HashMap::new(), BinaryHeap::from_iter(ends.iter().map(|&end| Reverse((0, end)))));
        while let Some(Reverse((bits, cell))) = queue.pop() {
            if let std::collections::hash_map::Entry::Vacant(entry) = settled.entry(cell) {
                let cost = *entry.insert(f64::from_bits(bits));
                let steps = if is_to { into.remove(&cell).unwrap_or_default() } else { self.steps(cell) };
                queue.extend(steps.into_iter().map(|(next, step)| Reverse(((cost + step).to_bits(), next))));
            }
        }
        settled
    }

    pub fn step(&self, from: Cell, to: Cell) -> f64 {
        self.steps(from).into_iter().filter(|step| step.0 == to).map(|step| step.1).fold(WALL, f64::min)
    }

    /// Checks that a path can be walked, and for no more than its cost.
    pub fn walk(&self, path: &GridPath, is_cheapest: bool) {
        let cost: f64 = path.nodes.windows(2).map(|pair| self.step(pair[0], pair[1])).sum();
        assert!(cost <= path.cost * (1.0 + 1e-9), "{path:?} costs {cost}");
        if is_cheapest {
            assert_close(path.cost, cost);
        }
    }
}
