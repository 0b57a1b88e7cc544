//! The way to the nearest goal from everywhere at once.

use std::fmt;

use sunward_core::raw::tolerant;

use super::layer::Layer;
use super::moves::{NOWHERE, STEPS, STRAIGHT, Spot};
use super::plan::{Plan, Task};
use super::search::{Halt, Search};
use super::{Algorithm, Cell, Grid, Moves};
use crate::{Error, Limits, Meter, Reason, Stats};

/// A request for a [`Field`]; see [`Grid::field`].
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `solve` or `start` is called"]
pub struct FieldQuery<'a> {
    grid: &'a Grid,
    spread: Spread,
    limits: Limits,
}

/// What a field is of.
#[derive(Clone, Debug)]
struct Spread {
    /// For a range, its start.
    goals: Vec<Cell>,
    is_range: bool,
    moves: Moves,
    size: u32,
    max_cost: Option<f64>,
}

/// For every cell, the cost of reaching the nearest goal and the first step of the way: a distance field
/// and a flow field in one. It describes the grid as that was when the field was last solved or
/// [repaired](Self::repair). While it is not [ready](Self::is_ready), it covers no cell.
///
/// In a [range](Grid::range) the costs are from its start instead, and the steps lead back there.
pub struct Field {
    spread: Spread,
    search: Search,
    meter: Meter,
    revision: u64,
    is_ready: bool,
    stats: Stats,
    size: (u32, u32),
    stride: usize,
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
        let spread = Spread { goals, is_range: false, moves: Moves::default(), size: 1, max_cost: None };
        FieldQuery { grid: self, spread, limits: Limits::new() }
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
        let mut query = self.field([from]);
        query.spread.is_range = true;
        query
    }
}

impl FieldQuery<'_> {
    /// Chooses how agents may move: any way but [`Moves::Any`].
    pub fn moves(mut self, moves: Moves) -> Self {
        self.spread.moves = moves;
        self
    }

    /// As for [`Route::agent_size`](super::Route::agent_size).
    pub fn agent_size(mut self, cells: u32) -> Self {
        self.spread.size = cells;
        self
    }

    /// Covers only the cells within this cost of a goal, and takes only their time.
    pub fn max_cost(mut self, ceiling: f64) -> Self {
        self.spread.max_cost = Some(ceiling);
        self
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
        let (grid, mut field) = (self.grid, self.start()?);
        field.step(grid, u64::MAX)?;
        Ok(field)
    }

    /// Begins a field that is spread a few cells at a time, by [`Field::step`].
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn start(self) -> Result<Field, Error> {
        let (grid, spread, meter) = (self.grid, self.spread, Meter::start(self.limits));
        spread.max_cost.map(|ceiling| Error::check(ceiling, "the cost ceiling")).transpose()?;
        let (layer, plan) = spread.plan(grid, &meter)?;
        if let Some(&first) = spread.goals.first().filter(|_| spread.open_goals(layer).is_empty()) {
            grid.check_end(first, spread.size, spread.moves, spread.what())?;
        }
        let (search, size) = (spread.search(grid, layer, plan), (grid.width(), grid.height()));
        let (revision, stride) = (grid.history.revision, layer.bits.strides[0]);
        Ok(Field { spread, search, stats: meter.stats(), meter, revision, is_ready: false, size, stride })
    }
}

impl Spread {
    fn what(&self) -> &'static str {
        if self.is_range { "the start" } else { "the goal" }
    }

    fn plan<'a>(&self, grid: &'a Grid, meter: &Meter) -> Result<(&'a Layer, Plan), Error> {
        grid.build_layer(self.size, self.moves, meter)?;
        let (layer, on_the_border) = (grid.layer(self.size, self.moves)?, Spot { x: 0, y: 0 });
        self.goals.iter().try_for_each(|&goal| grid.check_on_map(goal, self.what()))?;
        if self.moves == Moves::Any {
            return Err(Error::Invalid("a field needs four or eight moves, or hexagons".into()));
        }
        let plan =
            Plan::new(layer, Task::by_cells(self.moves, Algorithm::Dijkstra, on_the_border, !self.is_range))?;
        Ok((layer, Plan { ends_at_target: false, ..plan }))
    }

    fn open_goals(&self, layer: &Layer) -> Vec<Cell> {
        self.goals.iter().copied().filter(|&goal| layer.bits.is_open(goal.into())).collect()
    }

    fn search(&self, grid: &Grid, layer: &Layer, plan: Plan) -> Search {
        let extent = (&self.open_goals(layer)[..], self.max_cost.map_or(f64::INFINITY, tolerant));
        let mut search = Search::new(layer, plan, extent, grid.memories.lease(), &mut ());
        search.set_sources(&self.goals);
        search
    }
}

impl Field {
    /// Brings the field up to date with the grid's edits. That takes the time of the cells whose way has changed. If all
    /// its goals are blocked, it covers no cell until one is open again.
    ///
    /// ```
    /// let mut grid = sunward::Grid::new(9, 2)?;
    /// let mut field = grid.field([(0, 0)]).solve()?;
    /// grid.shut((4, 0))?;
    /// field.repair(&grid)?;
    /// assert_eq!(field.next((5, 0)), Some((5, 1)));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn repair(&mut self, grid: &Grid) -> Result<(), Error> {
        self.step(grid, u64::MAX).map(drop)
    }

    /// Spreads or repairs the field by at most `expansions` cells, and returns whether it is now ready for the grid as
    /// that is. The request's limits hold until it is first ready.
    ///
    /// # Errors
    /// [`Error::Stopped`] at a limit, which is then lifted, so that a further step goes on. As for
    /// [`FieldQuery::solve`] if the grid no longer suits the request.
    pub fn step(&mut self, grid: &Grid, expansions: u64) -> Result<bool, Error> {
        if self.revision != grid.history.revision {
            self.is_ready = false;
            let (spread, (layer, plan)) = (&self.spread, self.spread.plan(grid, &self.meter)?);
            match grid.edited_since(self.revision, spread.size) {
                Some(edited) => self.search.follow(layer, plan, &edited),
                None => self.search = spread.search(grid, layer, plan),
            }
            (self.size, self.stride) = ((grid.width(), grid.height()), layer.bits.strides[0]);
            self.revision = grid.history.revision;
        }
        if !self.is_ready {
            let layer = grid.layer(self.spread.size, self.spread.moves)?;
            let halt = self.search.advance(layer, &mut self.meter, expansions, &mut ());
            if !matches!(halt, Halt::Paused) {
                _ = self.meter.replace_limits(Limits::new());
            }
            match halt {
                Halt::Stopped(reason, _) if reason != Reason::Cost => return Err(reason.into()),
                Halt::Paused => {}
                _ => (self.is_ready, self.stats) = (true, self.meter.stats()),
            }
        }
        Ok(self.is_ready)
    }

    /// Whether the last step or repair has finished.
    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    fn index(&self, cell @ (x, y): Cell) -> Option<usize> {
        let spot = (self.is_ready && x < self.size.0 && y < self.size.1).then(|| Spot::from(cell))?;
        Some(spot.y as usize * self.stride + spot.x as usize)
            .filter(|&index| self.search.memory.nodes.is_closed(index))
    }

    /// The cost from a cell to the nearest goal. `None` if the field does not cover the cell.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        Some(self.search.memory.nodes.get(self.index(cell)?).cost / STRAIGHT)
    }

    /// The cell to step to, which a link or an edge that wraps may put far off. `None` on a goal, and where the field does not cover.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        Some(self.search.memory.nodes.get(self.index(cell)?).parent.cell()).filter(|&next| next != cell)
    }

    /// The cells that it covers, with their costs: cheapest first, and among equals row by row. This takes their time
    /// alone, however large the map.
    pub fn cells(&self) -> Vec<(Cell, f64)> {
        // Goals and the far ends of leaps are not found from their parents.
        let is_root = |cell| {
            self.index(cell).is_some_and(|index| self.search.memory.nodes.get(index).heading == NOWHERE)
        };
        let landings = self.search.memory.landings.iter().map(|&packed| Spot::unpacked(packed).cell());
        let roots = self.spread.goals.iter().copied().chain(landings).filter(|&cell| is_root(cell));
        let (mut cells, mut done) = (Vec::from_iter(roots), 0);
        cells.sort_unstable();
        cells.dedup();
        while let Some(&(x, y)) = cells.get(done) {
            let around =
                STEPS.into_iter().map(|(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
            cells.extend(around.filter(|&other| self.next(other) == Some((x, y)) && !is_root(other)));
            done += 1;
        }
        let mut cells =
            Vec::from_iter(cells.into_iter().filter_map(|cell| Some((cell, self.distance(cell)?))));
        cells.sort_unstable_by_key(|&((x, y), cost)| (cost.to_bits(), y, x));
        cells
    }

    /// The work done until it was last ready, repairs included.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({} by {})", self.size.0, self.size.1)
    }
}
