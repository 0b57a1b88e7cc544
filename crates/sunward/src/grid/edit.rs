//! Changing a grid: costs, walls, doors, links and edges that wrap.

use super::history::History;
use super::layer::Layer;
use super::{Cell, Grid, MAX_CELL_COST, MAX_LINKS, Moves, Wrap, checked_cost};
use crate::{Error, Setting, message};

/// A one-way link between two cells; see [`Grid::link`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it begins.
    pub from: Cell,
    /// Where it leads.
    pub to: Cell,
    /// What taking it costs in all.
    pub cost: f64,
}

impl Grid {
    /// Makes a cell a wall.
    ///
    /// # Errors
    /// [`Error::Invalid`] off the map.
    pub fn block(&mut self, cell: Cell) -> Result<(), Error> {
        self.set_cost(cell, f64::INFINITY)
    }

    /// Opens a cell at a cost of 1. To keep its terrain, [`shut`](Self::shut) and [`open`](Self::open) it instead.
    ///
    /// # Errors
    /// [`Error::Invalid`] off the map.
    pub fn unblock(&mut self, cell: Cell) -> Result<(), Error> {
        self.set_cost(cell, 1.0)
    }

    /// Gives a cell a cost of zero or more, or with infinity makes it a wall. A shut door stays shut, and has that cost
    /// once it is open. A change drops the [index](Self::prepare).
    ///
    /// This takes constant time, except that a wall which may cut the map in two is traced round, 256
    /// cells at a time, as far as the smaller part goes. Each agent size that has been asked for adds time in
    /// proportion to its area, and a [robot](Self::inflated) in proportion to the cube of its radius.
    ///
    /// # Errors
    /// [`Error::InvalidCost`] for a negative or NaN cost, and [`Error::Invalid`] past [`MAX_CELL_COST`] or
    /// off the map.
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<(), Error> {
        self.check_on_map(cell, "the cell")?;
        let cost = checked_cost(cost, cell)?;
        match self.doors.get_mut(&cell) {
            Some(beneath) => *beneath = cost,
            None => self.set_ground(cell, cost, false),
        }
        Ok(())
    }

    /// Shuts a door on a cell, which is a wall until it is [opened](Self::open).
    ///
    /// ```
    /// let mut road = sunward::Grid::from_costs(3, 1, |_| 0.5)?;
    /// road.shut((1, 0))?;
    /// assert_eq!(road.cost((1, 0)), None);
    /// road.open((1, 0))?;
    /// assert_eq!(road.cost((1, 0)), Some(0.5));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] off the map.
    pub fn shut(&mut self, cell: Cell) -> Result<(), Error> {
        self.check_on_map(cell, "the door")?;
        let beneath = self.ground().cost(cell);
        self.doors.entry(cell).or_insert(beneath);
        self.set_ground(cell, f64::INFINITY, true);
        Ok(())
    }

    /// Opens a door, which leaves the terrain beneath it. A cell with no shut door stays as it is.
    ///
    /// # Errors
    /// [`Error::Invalid`] off the map.
    pub fn open(&mut self, cell: Cell) -> Result<(), Error> {
        self.check_on_map(cell, "the door")?;
        if let Some(beneath) = self.doors.remove(&cell) {
            self.set_ground(cell, beneath, true);
        }
        Ok(())
    }

    /// Whether a door is shut on a cell.
    pub fn is_shut(&self, cell: Cell) -> bool {
        self.doors.contains_key(&cell)
    }

    /// The cells where doors are shut, column by column.
    pub fn shut_doors(&self) -> impl Iterator<Item = Cell> {
        self.doors.keys().copied()
    }

    /// What a cell was given as its cost, whatever door is shut on it and whatever [robot](Self::inflated) the grid is
    /// for. `None` for a wall, or off the map.
    pub fn terrain_cost(&self, cell: Cell) -> Option<f64> {
        let ground = self.cells.bits.contains(cell).then(|| self.ground().cost(cell));
        self.doors.get(&cell).copied().or(ground).filter(|cost| cost.is_finite())
    }

    /// The cells before any inflation.
    pub(super) fn ground(&self) -> &Layer {
        self.inflation.as_ref().map_or(&self.cells, |inflation| &inflation.ground)
    }

    fn set_ground(&mut self, cell: Cell, cost: f64, is_door: bool) {
        match &mut self.inflation {
            Some(inflation) => {
                inflation.set(cell, cost).into_iter().for_each(|(cell, cost)| self.set(cell, cost, is_door))
            }
            None => self.set(cell, cost, is_door),
        }
    }

    fn set(&mut self, cell: Cell, cost: f64, is_door: bool) {
        if self.cells.set(cell, cost, is_door) {
            self.index = None;
            self.history.record(cell);
            for (size, layer) in (2..).zip(&mut self.for_larger) {
                layer.get_mut().into_iter().for_each(|layer| layer.follow(&self.cells, size, cell, is_door));
            }
        }
    }

    /// Adds a one-way link, such as a ledge or a teleporter, or changes its cost. That is the whole cost of going from
    /// the one cell to the other, which must both be open. A path lists both, even among its waypoints.
    ///
    /// ```
    /// let mut grid = sunward::Grid::new(100, 1)?;
    /// grid.link((1, 0), (98, 0), 5.0)?;
    /// let path = grid.route((0, 0), (99, 0)).shortest()?.found()?;
    /// assert_eq!((path.cost, path.nodes), (7.0, vec![(0, 0), (1, 0), (98, 0), (99, 0)]));
    /// assert_eq!(grid.route((99, 0), (0, 0)).shortest()?.found()?.cost, 99.0);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidCost`] for a cost that is negative or not finite. [`Error::Invalid`] for an end off the map, two
    /// ends that are the same, a cost past [`MAX_CELL_COST`], or more than [`MAX_LINKS`].
    pub fn link(&mut self, from: Cell, to: Cell, cost: f64) -> Result<(), Error> {
        let name = format_args!("the link from {},{} to {},{}", from.0, from.1, to.0, to.1);
        Error::check(cost, format_args!("the cost of {name}"))?;
        Err(Error::Invalid(match () {
            () if from == to => format!("{name} leads nowhere; give two different cells"),
            () if cost > MAX_CELL_COST => {
                format!("the cost of {name} is past the limit of {MAX_CELL_COST:e}")
            }
            () if self.cells.links.len() >= MAX_LINKS => {
                format!("{name} is past the limit of {MAX_LINKS} links")
            }
            () => return self.set_link([from, to], Some(cost.abs())),
        }))
    }

    /// [Links](Self::link) two cells both ways.
    ///
    /// # Errors
    /// As for `link`.
    pub fn portal(&mut self, one: Cell, other: Cell, cost: f64) -> Result<(), Error> {
        self.link(one, other, cost)?;
        self.link(other, one, cost)
    }

    /// Removes the link from one cell to another, if there is one.
    ///
    /// # Errors
    /// [`Error::Invalid`] off the map.
    pub fn unlink(&mut self, from: Cell, to: Cell) -> Result<(), Error> {
        self.set_link([from, to], None)
    }

    fn set_link(&mut self, ends: [Cell; 2], cost: Option<f64>) -> Result<(), Error> {
        self.check_on_map(ends[0], "the link's start")?;
        self.check_on_map(ends[1], "the link's end")?;
        if self.cells.set_link(ends, cost) {
            self.index = None;
            ends.into_iter().for_each(|end| self.history.record(end));
            self.for_larger
                .iter_mut()
                .filter_map(|layer| layer.get_mut())
                .for_each(|layer| _ = layer.set_link(ends, cost));
        }
        Ok(())
    }

    /// Every link.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.cells.links.all(false).map(|(from, to, cost)| Link { from: from.cell(), to: to.cell(), cost })
    }

    /// Whether a cheapest path that lists these two cells in turn goes between them by a link, or across an edge that wraps.
    pub fn is_leap(&self, from: Cell, to: Cell, moves: Moves) -> bool {
        [from, to].iter().all(|&cell| self.cells.bits.contains(cell))
            && self.cells.is_leap(from.into(), to.into(), moves)
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.cells.links.wrap
    }

    /// Joins opposite edges, so that a step off the one enters at the other. A path lists the cells on both sides of
    /// such a step, even among its waypoints. Agents must be of size 1, and cannot move at any angle.
    ///
    /// ```
    /// use sunward::grid::{Grid, Moves, Wrap};
    ///
    /// let mut world = Grid::new(5, 5)?;
    /// world.set_wrap(Wrap::X)?;
    /// assert_eq!(world.route((3, 2), (0, 0)).moves(Moves::Four).shortest()?.found()?.cost, 4.0);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Refused`] on an [inflated](Self::inflated) grid.
    pub fn set_wrap(&mut self, wrap: Wrap) -> Result<(), Error> {
        if wrap != self.wrap() {
            if self.inflation.is_some() {
                return Err(clash("wrap", "radius"));
            }
            (self.cells.links.wrap, self.index, self.history) = (wrap, None, History::new());
            self.cells.landmarks.forget();
        }
        Ok(())
    }
}

pub(super) fn clash(one: &'static str, other: &'static str) -> Error {
    Error::Refused(message![Setting::new(one), " cannot go with ", Setting::new(other), "; leave one out"])
}
