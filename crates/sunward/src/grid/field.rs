//! The way to the nearest goal from everywhere at once.

use std::fmt;

use super::moves::{STEPS, STRAIGHT, Spot};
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
    /// For a range, its start.
    goals: Vec<Cell>,
    is_range: bool,
    moves: Moves,
    size: u32,
    max_cost: Option<f64>,
    limits: Limits,
}

/// For every cell, the cost of reaching the nearest goal and the first step of the way: a distance field
/// and a flow field in one. It describes the grid as that was, and does not follow edits.
///
/// In a [range](Grid::range) the costs are from its start instead, and the steps lead back there.
pub struct Field {
    goals: Vec<Cell>,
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
            is_range: false,
            moves: Moves::default(),
            size: 1,
            max_cost: None,
            limits: Limits::new(),
        }
    }

    /// Begins a request for a movement range: the cells that an agent can reach from `from`, within the request's
    /// [`max_cost`](FieldQuery::max_cost). On terrain that differs from a field, since a step pays for the cell entered.
    ///
    /// ```
    /// let swamp = sunward::Grid::from_costs(9, 1, |(x, _)| if x < 5 { 3.0 } else { 1.0 })?;
    /// let range = swamp.range((4, 0)).max_cost(3.0).solve()?;
    /// assert_eq!(range.cells(), [((4, 0), 0.0), ((5, 0), 1.0), ((6, 0), 2.0), ((3, 0), 3.0), ((7, 0), 3.0)]);
    /// assert_eq!(range.next((7, 0)), Some((6, 0)));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn range(&self, from: Cell) -> FieldQuery<'_> {
        FieldQuery { is_range: true, ..self.field([from]) }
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
    /// [`Error::Stopped`], or [`Error::Invalid`] for any-angle moves, a goal off the map, or goals that are all blocked.
    pub fn solve(self) -> Result<Field, Error> {
        let (grid, mut meter) = (self.grid, Meter::start(self.limits));
        let ceiling = self.max_cost.map(|ceiling| Error::check(ceiling, "the cost ceiling")).transpose()?;
        grid.build_layer(self.size, self.moves, &meter)?;
        let what = if self.is_range { "the start" } else { "the goal" };
        let (layer, on_the_border) = (grid.layer(self.size, self.moves)?, Spot { x: 0, y: 0 });
        let mut goals = self.goals.clone();
        goals.iter().try_for_each(|&goal| grid.check_on_map(goal, what))?;
        goals.retain(|&goal| layer.bits.is_open(goal.into()));
        if let ([], Some(&first)) = (&goals[..], self.goals.first()) {
            grid.check_end(first, self.size, self.moves, what)?;
        }
        if self.moves == Moves::Any {
            return Err(Error::Invalid("a field needs four or eight moves".into()));
        }
        let plan = Plan::new(
            layer,
            (self.moves, Algorithm::Dijkstra, Estimator::Zero),
            on_the_border,
            !self.is_range,
        )?;
        let extent = (&goals[..], ceiling.map_or(f64::INFINITY, tolerant));
        let mut search = Search::new(layer, plan, extent, grid.memories.lease(), &mut ());
        match search.advance(layer, &mut meter, u64::MAX, &mut ()) {
            Halt::Stopped(reason, _) if reason != Reason::Cost => Err(reason.into()),
            _ => Ok(Field {
                goals,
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

    /// The cells that it covers, with their costs: cheapest first, and among equals row by row. This takes their time
    /// alone, however large the map.
    pub fn cells(&self) -> Vec<(Cell, f64)> {
        let (mut cells, mut done) = (self.goals.clone(), 0);
        cells.sort_unstable();
        cells.dedup();
        while let Some(&(x, y)) = cells.get(done) {
            let around =
                STEPS.into_iter().map(|(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
            cells.extend(around.filter(|&other| self.next(other) == Some((x, y))));
            done += 1;
        }
        let mut cells =
            Vec::from_iter(cells.into_iter().filter_map(|cell| Some((cell, self.distance(cell)?))));
        cells.sort_unstable_by_key(|&((x, y), cost)| (cost.to_bits(), y, x));
        cells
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
