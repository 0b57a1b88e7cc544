//! Paths on a grid of cells, for games and robots.
//!
//! Build a [`Grid`], edit it as the world changes, and ask it for a [`Route`] or a [`Field`].

#![cfg_attr(sunward_compact, allow(dead_code, unused_imports, unused_variables))]

mod bits;
mod blocks;
mod components;
mod edit;
mod field;
mod guide;
mod history;
mod index;
mod layer;
mod links;
mod moves;
mod path;
mod plan;
mod problem;
mod request;
mod robot;
mod route;
mod run;
mod search;
mod stops;
mod straighten;
mod subgoals;
mod terrain;
mod tile;
mod turns;
mod world;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use edit::Link;
use edit::clash;
pub use field::{Field, FieldQuery};
use history::History;
use layer::Layer;
pub use links::Wrap;
pub use moves::Moves;
pub use plan::{Algorithm, Estimator};
pub use problem::GridProblem;
pub use request::RouteResult;
pub use robot::{MAX_RADIUS, Robot};
pub use route::Route;
pub use run::Run;
pub use world::World;

use crate::pool::Pool;
use crate::{Error, Meter, Path, Reason, Setting, message};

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
/// The most links in a grid.
pub const MAX_LINKS: usize = 1 << 20;
/// The highest cost of an open cell. No path's sum can then overflow.
pub const MAX_CELL_COST: f64 = 1e100;

/// `--cfg sunward_compact` is for the smallest download. It leaves out the search by blocks and some special copies of
/// the loop, which change only the time of an answer, and it refuses `fewest_turns`.
const IS_COMPACT: bool = cfg!(sunward_compact);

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
    inflation: Option<Box<robot::Inflation>>,
    /// The cost beneath each shut door.
    doors: BTreeMap<Cell, f64>,
    /// The map as agents of size 2 and up see it, made when one first asks.
    for_larger: Vec<OnceLock<Layer>>,
    /// Held while a layer or its components are made, so that threads do not each make their own.
    building: Mutex<()>,
    index: Option<Arc<dyn index::AnyIndex>>,
    history: History,
    memories: Pool<search::Memory>,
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
        Self::try_from_costs(width, height, |cell| checked_cost(cost(cell), cell))
    }

    fn try_from_costs(
        width: u32,
        height: u32,
        cost: impl FnMut(Cell) -> Result<f64, Error>,
    ) -> Result<Self, Error> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::of(Layer::new(width, height, cost)?))
    }

    fn of(cells: Layer) -> Self {
        cells.components(Moves::Eight);
        cells.stops();
        Self {
            cells,
            inflation: None,
            doors: BTreeMap::new(),
            for_larger: Vec::from_iter((0..MAX_AGENT_SIZE).map(|_| OnceLock::new())),
            building: Mutex::default(),
            index: None,
            history: History::new(),
            memories: Pool::default(),
        }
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
        } else if self.ground().cost(cell) == f64::INFINITY {
            Err(Error::Invalid(format!("{what} {x},{y} is blocked")))
        } else if self.inflation.is_some() {
            Err(Error::Invalid(format!("{what} {x},{y} has no room for a robot of this radius")))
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
        if let (2..=MAX_AGENT_SIZE, Ok(())) = (size, self.check_agent(size, moves)) {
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

    /// Refuses an agent that does not go with this grid.
    #[inline]
    fn check_agent(&self, size: u32, moves: Moves) -> Result<(), Error> {
        let ([across, down], by_columns) = (self.cells.periods(), moves.staggers_columns());
        let [moves_setting, wrap, radius] = ["moves", "wrap", "radius"].map(Setting::new);
        Err(match () {
            () if size > 1 && self.wrap() != Wrap::None => clash("agent_size", "wrap"),
            () if size > 1 && self.inflation.is_some() => clash("agent_size", "radius"),
            () if size > 1 && moves.is_hexagonal() => Error::Refused(message![
                Setting::new("agent_size"),
                " is for squares; leave it out with hexagonal ",
                moves_setting
            ]),
            () if self.inflation.is_some() && (moves == Moves::Any || moves.is_hexagonal()) => {
                Error::Refused(message![radius, " needs four or eight ", moves_setting])
            }
            () if moves.is_hexagonal() && (if by_columns { across } else { down }) % 2 == 1 => {
                let lines = if by_columns { "columns" } else { "rows" };
                Error::Refused(message![
                    wrap,
                    format!(" needs an even number of {lines} for these hexagons to meet; add one")
                ])
            }
            () => return Ok(()),
        })
    }

    /// The map as an agent of this size sees it.
    fn layer(&self, size: u32, moves: Moves) -> Result<&Layer, Error> {
        self.check_agent(size, moves)?;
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
            inflation: self.inflation.clone(),
            doors: self.doors.clone(),
            for_larger: self.for_larger.clone(),
            building: Mutex::default(),
            index: self.index.clone(),
            history: self.history.clone(),
            memories: Pool::default(),
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} by {})", self.width(), self.height())
    }
}
