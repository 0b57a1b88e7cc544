//! Which cells can reach each other, kept exact through edits.
//!
//! Each region of each tile names a component, and names that turn out to be joined are united. An edit
//! redoes one tile, and searches from region to region only if it may have cut something off.

use std::convert::Infallible;

use foldhash::{HashMap, HashSet};

use super::Cell;
use super::bits::Bits;
use super::moves::{Heading, Moves, STEPS, Spot, each_bit};
use super::tile::{Region, SIDE, regions};
use crate::Meter;
use crate::Reason;

/// A tile's index, and a region's index in it.
type Place = (u32, u32);

#[derive(Clone)]
pub(super) struct Components {
    /// See [`Moves::joining`].
    moves: Moves,
    columns: u32,
    rows: u32,
    tiles: Vec<Vec<Region>>,
    /// For each name, the one that it was united with, and a bound on the depth of those beneath it.
    names: Vec<(u32, u8)>,
    /// Edits use names up. Past this many, everything is named afresh.
    most_names: usize,
}

impl Components {
    /// `check` is called now and then, and its error ends the work.
    pub fn new<E>(bits: &Bits, moves: Moves, check: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        let [columns, rows] = [bits.width, bits.height].map(|side| side.div_ceil(SIDE));
        let mut tiles = Vec::with_capacity((columns * rows) as usize);
        for row in 0..rows {
            check()?;
            tiles.extend((0..columns).map(|column| regions(bits, (column, row), moves)));
        }
        let mut all = Self { moves, columns, rows, tiles, names: Vec::new(), most_names: 0 };
        all.name_all(check)?;
        Ok(all)
    }

    fn name_all<E>(&mut self, check: impl Fn() -> Result<(), E>) -> Result<(), E> {
        const UNNAMED: u32 = u32::MAX;
        self.names.clear();
        self.tiles.iter_mut().flatten().for_each(|region| region.component = UNNAMED);
        let (mut waiting, mut count, mut visits) = (Vec::new(), self.tiles.len(), 0u64);
        for tile in 0..self.tiles.len() as u32 {
            for place in (0..self.tiles[tile as usize].len() as u32).map(|region| (tile, region)) {
                count += 1;
                if self.region(place).component == UNNAMED {
                    let name = self.new_name();
                    waiting.push(place);
                    while let Some(place) = waiting.pop() {
                        visits += 1;
                        if visits.is_multiple_of(4096) {
                            check()?;
                        }
                        if std::mem::replace(&mut self.region_mut(place).component, name) == UNNAMED {
                            waiting.extend(
                                self.neighbours(place).filter(|&it| self.region(it).component == UNNAMED),
                            );
                        }
                    }
                }
            }
        }
        self.most_names = 2 * count + 64;
        Ok(())
    }

    fn region(&self, (tile, region): Place) -> &Region {
        &self.tiles[tile as usize][region as usize]
    }

    fn region_mut(&mut self, (tile, region): Place) -> &mut Region {
        &mut self.tiles[tile as usize][region as usize]
    }

    fn tile_of(&self, (x, y): Cell) -> u32 {
        y / SIDE * self.columns + x / SIDE
    }

    fn place_of(&self, cell: Cell) -> Option<Place> {
        let tile = self.tile_of(cell);
        Some((tile, self.tiles[tile as usize].iter().position(|region| region.holds(cell))? as u32))
    }

    fn headings(&self) -> std::ops::Range<Heading> {
        0..if self.moves == Moves::Four { 4 } else { 8 }
    }

    fn neighbours(&self, place: Place) -> impl Iterator<Item = Place> {
        let (own, column, row) = (self.region(place), place.0 % self.columns, place.0 / self.columns);
        let tiles = self.headings().filter_map(move |heading| {
            let (dx, dy) = STEPS[usize::from(heading)];
            let (column, row) = (column.wrapping_add_signed(dx), row.wrapping_add_signed(dy));
            (column < self.columns && row < self.rows).then(|| (heading, row * self.columns + column))
        });
        tiles.flat_map(move |(heading, tile)| {
            let others = (0..).zip(&self.tiles[tile as usize]);
            others
                .filter(move |(_, other)| own.touches(other, heading, self.moves))
                .map(move |it| (tile, it.0))
        })
    }

    fn new_name(&mut self) -> u32 {
        let name = self.names.len() as u32;
        self.names.push((name, 0));
        name
    }

    fn component_at(&self, place: Place) -> u32 {
        let mut name = self.region(place).component;
        while self.names[name as usize].0 != name {
            name = self.names[name as usize].0;
        }
        name
    }

    /// The same for two cells if a path joins them. `None` for a wall.
    pub fn of(&self, cell: Cell) -> Option<u32> {
        self.place_of(cell).map(|place| self.component_at(place))
    }

    /// Catches up with a cell that has been opened or blocked.
    pub fn follow(&mut self, bits: &Bits, cell @ (x, y): Cell) {
        let tile = self.tile_of(cell) as usize;
        let mut fresh = regions(bits, (x / SIDE, y / SIDE), self.moves);
        // Read before the tile changes, since an opened cell may join several of its regions into one.
        let beside =
            each_bit(self.moves.headings(cell.into())).map(|heading| Spot::from(cell).moved(heading, 1));
        let beside: Vec<Cell> = beside.filter(|&spot| bits.is_open(spot)).map(Spot::cell).collect();
        let joined: Vec<u32> = beside.iter().filter_map(|&cell| self.of(cell)).collect();
        for region in &mut fresh {
            let before = self.tiles[tile].iter().find(|old| old.overlaps(region)).map(|old| old.component);
            region.component = before.or(joined.first().copied()).unwrap_or_else(|| self.new_name());
        }
        self.tiles[tile] = fresh;
        if bits.is_open(cell.into()) {
            self.unite(joined);
        } else {
            let places: Vec<Place> = beside.iter().filter_map(|&cell| self.place_of(cell)).collect();
            for (index, &place) in places.iter().enumerate() {
                let is_alike = |&&other: &&Place| self.component_at(other) == self.component_at(place);
                if let Some(&other) = places[..index].iter().find(is_alike).filter(|&&other| other != place) {
                    self.part_unless_joined([place, other]);
                }
            }
        }
        if self.names.len() > self.most_names {
            let Ok(()) = self.name_all(|| Ok::<_, Infallible>(()));
        }
    }

    fn unite(&mut self, components: Vec<u32>) {
        let Some(&root) = components.iter().max_by_key(|&&name| self.names[name as usize].1) else { return };
        for name in components.into_iter().filter(|&name| name != root) {
            self.names[name as usize].0 = root;
            self.names[root as usize].1 = self.names[root as usize].1.max(self.names[name as usize].1 + 1);
        }
    }

    /// Spreads from both places by turns. If one side runs out before they meet, it gets a name of its own.
    fn part_unless_joined(&mut self, places: [Place; 2]) {
        let mut reached = places.map(|place| vec![place]);
        let mut sides: HashMap<Place, usize> = places.into_iter().zip(0..).collect();
        for turn in 0.. {
            let side = turn % 2;
            let Some(&place) = reached[side].get(turn / 2) else {
                let name = self.new_name();
                return reached[side].iter().for_each(|&place| self.region_mut(place).component = name);
            };
            for next in self.neighbours(place) {
                match sides.insert(next, side) {
                    None => reached[side].push(next),
                    Some(other) if other != side => return,
                    Some(_) => {}
                }
            }
        }
    }

    /// The cells of these components that are nearest to any of `goals` in a straight line. A goal may be off the map.
    pub fn closest(&self, wanted: &HashSet<u32>, goals: &[Spot], meter: &Meter) -> Result<Vec<Cell>, Reason> {
        let (mut least, mut closest) = (u64::MAX, Vec::new());
        for &goal in goals {
            meter.interruption()?;
            let on_map = |place: i32, tiles: u32| (place - 1).clamp(0, (tiles * SIDE) as i32 - 1) as u32;
            let (goal_x, goal_y) = (on_map(goal.x, self.columns), on_map(goal.y, self.rows));
            let beyond = goal.spans((goal_x, goal_y).into()).0 as u64;
            for ring in 0..self.columns.max(self.rows) {
                // Rows of hexagons are nearer than 1.
                let within = (u64::from(ring.saturating_sub(1) * SIDE).pow(2) + beyond.pow(2)) * 3;
                if within > least {
                    break;
                }
                for (column, row) in self.ring((goal_x / SIDE, goal_y / SIDE), ring) {
                    let tile = row * self.columns + column;
                    let places = (0..self.tiles[tile as usize].len() as u32).map(|region| (tile, region));
                    let places = places.filter(|&place| wanted.contains(&self.component_at(place)));
                    for (x, y) in places.flat_map(|place| self.region(place).cells()) {
                        let (x, y) = (column * SIDE + x, row * SIDE + y);
                        let square = self.moves.gap((x, y).into(), goal);
                        if square < least {
                            least = square;
                            closest.clear();
                        }
                        closest.extend((square == least).then_some((x, y)));
                    }
                }
            }
        }
        Ok(closest)
    }

    /// The tiles on the edge of a square around one.
    fn ring(&self, (column, row): (u32, u32), radius: u32) -> impl Iterator<Item = (u32, u32)> {
        let rows = row.saturating_sub(radius)..self.rows.min(row + radius + 1);
        rows.flat_map(move |y| {
            let step = if y.abs_diff(row) == radius { 1 } else { 2 * radius as usize };
            let columns = (column as i32 - radius as i32..=(column + radius) as i32).step_by(step);
            columns.map(move |x| (x as u32, y)).filter(|&(x, _)| x < self.columns)
        })
    }
}
