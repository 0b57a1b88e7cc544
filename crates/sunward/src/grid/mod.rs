//! Paths on a grid of cells, for games and robots.
//!
//! Build a [`Grid`], edit it as the world changes, and ask it for a [`Route`] or a [`Field`].

mod bits;
mod components;
mod field;
mod layer;
mod moves;
mod path;
mod plan;
mod problem;
mod request;
mod route;
mod search;
mod subgoals;
mod terrain;
mod tile;
mod turns;

use std::convert::Infallible;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use field::{Field, FieldQuery};
use layer::Layer;
pub use moves::Moves;
pub use plan::{Algorithm, Estimator};
pub use problem::GridProblem;
pub use request::RouteResult;
pub use route::{Route, Run};

use crate::Meter;
use crate::pool::Pool;
use crate::{Error, Path, Reason};

/// A cell as `(x, y)`: the column and then the row, from `(0, 0)` at the top left.
pub type Cell = (u32, u32);

/// A path across a [`Grid`].
pub type GridPath = Path<Cell, f64>;

/// The most cells along one side of a grid.
pub const MAX_SIDE: u32 = 65_000;
/// The most cells in a grid.
pub const MAX_CELLS: usize = 1 << 28;
/// The widest agent, in cells.
pub const MAX_AGENT_SIZE: u32 = 64;
/// The highest cost of an open cell. No path's sum can then overflow.
pub const MAX_CELL_COST: f64 = 1e100;

/// A rectangle of cells, each a wall or open at a cost.
///
/// A step costs its length (1, or √2 on a diagonal) times the cost of the cell that it enters. Any number
/// of threads may query a grid at once. An edit takes effect at once, and needs no reset.
///
/// ```
/// use sunward::Grid;
///
/// let rows = ["....",
///             ".##.",
///             "...."];
/// let mut grid = Grid::from_walls(4, 3, |(x, y)| rows[y as usize].as_bytes()[x as usize] == b'#')?;
/// assert_eq!(grid.route((0, 1), (3, 1)).shortest()?.found()?.cost, 5.0);
///
/// grid.set_cost((1, 0), 0.5)?;
/// grid.block((1, 2))?;
/// let path = grid.route((0, 1), (3, 1)).waypoints(true).shortest()?.found()?;
/// assert_eq!((path.cost, path.nodes), (4.5, vec![(0, 1), (0, 0), (3, 0), (3, 1)]));
/// # Ok::<(), sunward::Error>(())
/// ```
pub struct Grid {
    cells: Layer,
    /// The map as agents of size 2 and up see it, made when one first asks.
    for_larger: Vec<OnceLock<Layer>>,
    /// Held while a layer or its components are made, so that threads do not each make their own.
    building: Mutex<()>,
    index: Option<Arc<subgoals::Index>>,
    /// The same in two grids only if their cells are.
    revision: u64,
    memories: Pool<search::Memory>,
}

fn next_revision() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

/// The side of the square that an agent needs. At any angle, its corner may be anywhere in an open cell.
fn footprint(size: u32, moves: Moves) -> u32 {
    size + u32::from(moves == Moves::Any)
}

#[inline]
fn checked_cost(cost: f64, (x, y): Cell) -> Result<f64, Error> {
    if (0.0..=MAX_CELL_COST).contains(&cost) || cost == f64::INFINITY {
        return Ok(cost.abs());
    }
    Error::check(cost, format_args!("the cost of cell {x},{y}"))?;
    Err(Error::Invalid(format!(
        "the cost of cell {x},{y} is past the limit of {MAX_CELL_COST:e}; make it a wall"
    )))
}

impl Grid {
    /// A grid whose cells are all open at a cost of 1.
    ///
    /// # Errors
    /// As for [`check_size`](Self::check_size).
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Self::from_walls(width, height, |_| false)
    }

    /// A grid of walls, and of cells that cost 1. `is_wall` is asked row by row.
    ///
    /// # Errors
    /// As for [`check_size`](Self::check_size).
    pub fn from_walls(width: u32, height: u32, mut is_wall: impl FnMut(Cell) -> bool) -> Result<Self, Error> {
        Self::from_costs(width, height, |cell| if is_wall(cell) { f64::INFINITY } else { 1.0 })
    }

    /// A grid with a cost for each cell, where infinity is a wall. `cost` is asked row by row.
    ///
    /// # Errors
    /// As for [`check_size`](Self::check_size) and [`set_cost`](Self::set_cost).
    pub fn from_costs(width: u32, height: u32, mut cost: impl FnMut(Cell) -> f64) -> Result<Self, Error> {
        Self::check_size(width.into(), height.into())?;
        let cells = Layer::new(width, height, |cell| checked_cost(cost(cell), cell))?;
        cells.components(Moves::Eight);
        Ok(Self {
            cells,
            for_larger: Vec::from_iter((0..MAX_AGENT_SIZE).map(|_| OnceLock::new())),
            building: Mutex::default(),
            index: None,
            revision: next_revision(),
            memories: Pool::default(),
        })
    }

    /// Whether a grid may have this size.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a side of 0, or past [`MAX_SIDE`] or [`MAX_CELLS`].
    pub fn check_size(width: u64, height: u64) -> Result<(), Error> {
        let sides = 1..=u64::from(MAX_SIDE);
        if sides.contains(&width) && sides.contains(&height) && width * height <= MAX_CELLS as u64 {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "a grid cannot be {width} by {height}; it has from 1 to {MAX_SIDE} cells a side, and at most \
             {MAX_CELLS} in all"
        )))
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.cells.bits.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.cells.bits.height
    }

    /// What it costs to enter a cell. `None` for a wall, or off the map.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.cells.bits.contains(cell).then(|| self.cells.cost(cell)).filter(|cost| cost.is_finite())
    }

    /// Whether any open cell costs other than 1.
    pub fn has_terrain(&self) -> bool {
        !self.cells.terrain.is_uniform()
    }

    /// Makes a cell a wall.
    ///
    /// # Errors
    /// [`Error::Invalid`] off the map.
    pub fn block(&mut self, cell: Cell) -> Result<(), Error> {
        self.set_cost(cell, f64::INFINITY)
    }

    /// Opens a cell at a cost of 1.
    ///
    /// # Errors
    /// [`Error::Invalid`] off the map.
    pub fn unblock(&mut self, cell: Cell) -> Result<(), Error> {
        self.set_cost(cell, 1.0)
    }

    /// Gives a cell a cost of zero or more, or with infinity makes it a wall. A change drops the
    /// [index](Self::prepare).
    ///
    /// This takes constant time, except that a wall which may cut the map in two is traced round, 256
    /// cells at a time, as far as the smaller part goes. Each agent size that has been asked for adds time in
    /// proportion to its area.
    ///
    /// # Errors
    /// [`Error::InvalidCost`] for a negative or NaN cost, and [`Error::Invalid`] past [`MAX_CELL_COST`] or
    /// off the map.
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<(), Error> {
        self.check_on_map(cell, "the cell")?;
        if self.cells.set(cell, checked_cost(cost, cell)?) {
            (self.index, self.revision) = (None, next_revision());
            for (size, layer) in (2..).zip(&mut self.for_larger) {
                layer.get_mut().into_iter().for_each(|layer| layer.follow(&self.cells, size, cell));
            }
        }
        Ok(())
    }

    fn check_on_map(&self, cell @ (x, y): Cell, what: &str) -> Result<(), Error> {
        if self.cells.bits.contains(cell) {
            return Ok(());
        }
        let (right, bottom) = (self.width() - 1, self.height() - 1);
        Err(Error::Invalid(format!("{what} {x},{y} is off the map, which runs from 0,0 to {right},{bottom}")))
    }

    /// Refuses an end of a path where an agent of this size cannot stand.
    fn check_end(&self, cell @ (x, y): Cell, size: u32, moves: Moves, what: &str) -> Result<(), Error> {
        self.check_on_map(cell, what)?;
        if self.layer(size, moves)?.bits.is_open(cell.into()) {
            Ok(())
        } else if self.cost(cell).is_none() {
            Err(Error::Invalid(format!("{what} {x},{y} is blocked")))
        } else {
            let spare = if moves == Moves::Any { ", and a cell to spare on its right and below" } else { "" };
            Err(Error::Invalid(format!(
                "{what} {x},{y} has no room for an agent of {size} by {size} cells{spare}"
            )))
        }
    }

    /// Makes the layer for this size unless it is there, or that is cancelled. No time limit ends this: the
    /// next query would have to begin again, and none would ever be answered.
    fn build_layer(&self, size: u32, moves: Moves, meter: &Meter) -> Result<(), Reason> {
        if let 2..=MAX_AGENT_SIZE = size {
            let side = footprint(size, moves);
            let slot = &self.for_larger[side as usize - 2];
            self.build_once(
                || slot.get().is_some(),
                || self.cells.for_size(side, || meter.cancellation()).map(|layer| _ = slot.set(layer)),
            )?;
        }
        Ok(())
    }

    /// As `build_layer`, for a layer's components.
    fn build_components(&self, layer: &Layer, moves: Moves, meter: &Meter) -> Result<(), Reason> {
        self.build_once(|| layer.has_components(moves), || layer.find_components(moves, meter))
    }

    fn build_once(
        &self,
        is_built: impl Fn() -> bool,
        build: impl FnOnce() -> Result<(), Reason>,
    ) -> Result<(), Reason> {
        if is_built() {
            return Ok(());
        }
        let _building = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if is_built() { Ok(()) } else { build() }
    }

    /// The map as an agent of this size sees it.
    fn layer(&self, size: u32, moves: Moves) -> Result<&Layer, Error> {
        match size {
            1 => Ok(&self.cells),
            2..=MAX_AGENT_SIZE => {
                let side = footprint(size, moves);
                Ok(self.for_larger[side as usize - 2].get_or_init(|| {
                    let Ok(layer) = self.cells.for_size(side, || Ok::<_, Infallible>(()));
                    layer
                }))
            }
            _ => Err(Error::Invalid(format!(
                "an agent's size is {size}, but must be from 1 to {MAX_AGENT_SIZE}"
            ))),
        }
    }
}

/// A clone has its own cells, and shares the index.
impl Clone for Grid {
    fn clone(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            for_larger: self.for_larger.clone(),
            building: Mutex::default(),
            index: self.index.clone(),
            revision: self.revision,
            memories: Pool::default(),
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} by {})", self.width(), self.height())
    }
}
