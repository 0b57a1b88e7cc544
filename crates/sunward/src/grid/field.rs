//! The way to the nearest goal from everywhere at once.

use std::fmt;

use super::moves::{STRAIGHT, Spot};
use super::plan::Plan;
use super::search::{Halt, Memory, Search};
use super::{Algorithm, Cell, Estimator, Grid, Moves};
use crate::Meter;
use crate::pool::Lease;
use crate::{Error, Limits, Reason, Stats};
use sunward_core::raw::tolerant;

/// A request for a [`Field`]; see [`Grid::field`].
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `solve` is called"]
pub struct FieldQuery<'a> {
    grid: &'a Grid,
    goals: Vec<Cell>,
    moves: Moves,
    size: u32,
    max_cost: Option<f64>,
    limits: Limits,
}

/// For every cell, the cost of reaching the nearest goal and the first step of the way: a distance field
/// and a flow field in one. It describes the grid as that was, and does not follow edits.
pub struct Field {
    memory: Lease<Memory>,
    size: (u32, u32),
    stride: usize,
    stats: Stats,
}

impl Grid {
    /// Begins a request for a [`Field`], which steers a whole crowd for the price of one search.
    ///
    /// ```
    /// use sunward::grid::{Grid, Moves};
    ///
    /// let grid = Grid::new(10, 10)?;
    /// let exits = grid.field([(0, 5), (9, 5)]).moves(Moves::Four).solve()?;
    /// assert_eq!((exits.distance((7, 5)), exits.next((7, 5))), (Some(2.0), Some((8, 5))));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn field(&self, goals: impl IntoIterator<Item = Cell>) -> FieldQuery<'_> {
        let goals = goals.into_iter().collect();
        FieldQuery {
            grid: self,
            goals,
            moves: Moves::default(),
            size: 1,
            max_cost: None,
            limits: Limits::new(),
        }
    }
}

impl FieldQuery<'_> {
    /// Chooses how agents may move: any way but [`Moves::Any`].
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// As for [`Route::agent_size`](super::Route::agent_size).
    pub fn agent_size(self, cells: u32) -> Self {
        Self { size: cells, ..self }
    }

    /// Covers only the cells within this cost of a goal, and takes only their time.
    pub fn max_cost(self, ceiling: f64) -> Self {
        Self { max_cost: Some(ceiling), ..self }
    }

    /// Gives up at these limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Spreads the field from its goals.
    ///
    /// # Errors
    /// [`Error::Stopped`], or [`Error::Invalid`] for any-angle moves or a goal that is blocked or off the map.
    pub fn solve(self) -> Result<Field, Error> {
        let (grid, mut meter) = (self.grid, Meter::start(self.limits));
        let ceiling = self.max_cost.map(|ceiling| Error::check(ceiling, "the cost ceiling")).transpose()?;
        grid.build_layer(self.size, self.moves, &meter)?;
        self.goals.iter().try_for_each(|&goal| grid.check_end(goal, self.size, self.moves, "the goal"))?;
        if self.moves == Moves::Any {
            return Err(Error::Invalid("a field needs four or eight moves".into()));
        }
        let (layer, on_the_border) = (grid.layer(self.size, self.moves)?, Spot { x: 0, y: 0 });
        let plan = Plan::new(layer, (self.moves, Algorithm::Dijkstra, Estimator::Zero), on_the_border, true)?;
        let extent = (&self.goals[..], ceiling.map_or(f64::INFINITY, tolerant));
        let mut search = Search::new(layer, plan, extent, grid.memories.lease(), &mut ());
        match search.advance(layer, &mut meter, u64::MAX, &mut ()) {
            Halt::Stopped(reason, _) if reason != Reason::Cost => Err(reason.into()),
            _ => Ok(Field {
                memory: search.memory,
                size: (grid.width(), grid.height()),
                stride: layer.bits.strides[0],
                stats: meter.stats(),
            }),
        }
    }
}

impl Field {
    fn index(&self, cell @ (x, y): Cell) -> Option<usize> {
        let spot = (x < self.size.0 && y < self.size.1).then(|| Spot::from(cell))?;
        Some(spot.y as usize * self.stride + spot.x as usize)
            .filter(|&index| self.memory.nodes.is_closed(index))
    }

    /// The cost from a cell to the nearest goal. `None` if the field does not cover the cell.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        Some(self.memory.nodes.get(self.index(cell)?).cost / STRAIGHT)
    }

    /// The neighbour to step to. `None` on a goal, and where the field does not cover.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        Some(self.memory.nodes.get(self.index(cell)?).parent.cell()).filter(|&next| next != cell)
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({} by {})", self.size.0, self.size.1)
    }
}
