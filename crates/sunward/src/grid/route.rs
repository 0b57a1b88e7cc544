//! Asking for a path.

use super::request::{FEWEST_TURNS, Request, RouteResult, stopped};
use super::{Algorithm, Cell, Estimator, Grid, IS_COMPACT, Moves, Run, turns};
use crate::{Error, Event, Guarantee, Limits, Meter, Note, Observer, Outcome, message};

/// A request for a path; see [`Grid::route`].
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `shortest` or `start` is called"]
pub struct Route<'a> {
    grid: &'a Grid,
    request: Request,
    limits: Limits,
}

impl Grid {
    /// Begins a request for a path between two cells.
    ///
    /// ```
    /// use sunward::grid::{Grid, Moves};
    ///
    /// let grid = Grid::from_walls(9, 9, |(x, y)| x == 4 && y > 2)?;
    /// let path = grid.route((0, 6), (8, 7)).moves(Moves::Any).shortest()?.found()?;
    /// assert_eq!((path.cost, path.nodes), (11.0, vec![(0, 6), (4, 3), (5, 3), (8, 7)]));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn route(&self, from: Cell, to: Cell) -> Route<'_> {
        self.route_to_any(from, [to])
    }

    /// Begins a request for a path to whichever goal is cheapest to reach. It is one search, however many
    /// they are. A blocked goal is skipped, unless all are.
    ///
    /// ```
    /// let grid = sunward::Grid::new(20, 20)?;
    /// let path = grid.route_to_any((5, 5), [(19, 0), (5, 9), (0, 19)]).shortest()?.found()?;
    /// assert_eq!(path.nodes.last(), Some(&(5, 9)));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn route_to_any(&self, from: Cell, goals: impl IntoIterator<Item = Cell>) -> Route<'_> {
        let request = Request {
            from,
            goals: goals.into_iter().collect(),
            moves: Moves::default(),
            size: 1,
            algorithm: Algorithm::Auto,
            estimator: Estimator::Auto,
            max_cost: None,
            only_waypoints: false,
            or_closest: false,
            fewest_turns: false,
            may_jump: true,
            may_use_blocks: true,
            has_moving_ends: false,
        };
        Route { grid: self, request, limits: Limits::new() }
    }
}

impl Route<'_> {
    /// Chooses how the agent may move.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.request.moves = moves;
        self
    }

    /// Moves a square of this many cells a side. Its place is its top-left cell, and it pays for the
    /// dearest cell beneath it. The first request for a size goes over the whole map once, which
    /// cancelling stops and a time limit does not.
    ///
    /// With [`Moves::Any`], the size 1 is a point, and a larger agent needs gaps that are wider than itself.
    pub fn agent_size(mut self, cells: u32) -> Self {
        self.request.size = cells;
        self
    }

    /// Chooses how to search.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.request.algorithm = algorithm;
        self
    }

    /// Chooses how to estimate.
    pub fn heuristic(mut self, estimator: Estimator) -> Self {
        self.request.estimator = estimator;
        self
    }

    /// Gives up at these limits. With one goal, the outcome then has a partial path, to the cell that is nearest to the
    /// goal among those that the search has come to.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Ignores paths that cost more. If that leaves none, the search is stopped by [`Reason::Cost`](crate::Reason::Cost), or
    /// for an inexact one by [`Reason::GaveUp`](crate::Reason::GaveUp).
    pub fn max_cost(mut self, ceiling: f64) -> Self {
        self.request.max_cost = Some(ceiling);
        self
    }

    /// Lists only the ends and the cells where the path turns.
    pub fn waypoints(mut self, only_waypoints: bool) -> Self {
        self.request.only_waypoints = only_waypoints;
        self
    }

    /// If no goal can be reached, finds the path to the reachable cell that is closest to one in a straight
    /// line; the last node tells which it was. A goal may then be a wall. So may the start, such as a door that has
    /// shut on the agent, if one step leads out of it.
    ///
    /// ```
    /// let grid = sunward::Grid::from_walls(9, 3, |(x, _)| x == 6)?;
    /// let path = grid.route((0, 0), (8, 2)).or_closest(true).shortest()?.found()?;
    /// assert_eq!(path.nodes.last(), Some(&(5, 2)));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn or_closest(mut self, or_closest: bool) -> Self {
        self.request.or_closest = or_closest;
        self
    }

    /// Among the cheapest paths, finds one with the fewest turns. That visits every cell on any of them, so it takes
    /// at least as long as plain A*. It needs an exact search that is not at any angle, and cannot be stepped.
    ///
    /// ```
    /// use sunward::grid::{Grid, Moves};
    ///
    /// let rows = [b".###", b"..##", b"...#", b"...."];
    /// let grid = Grid::from_walls(4, 4, |(x, y)| rows[y as usize][x as usize] == b'#')?;
    /// let route = grid.route((3, 3), (0, 0)).moves(Moves::Four).fewest_turns(true).waypoints(true);
    /// assert_eq!(route.shortest()?.found()?.nodes, [(3, 3), (0, 3), (0, 0)]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn fewest_turns(mut self, fewest_turns: bool) -> Self {
        self.request.fewest_turns = fewest_turns;
        self
    }

    /// Says which of the options have no effect on this search, if any.
    pub fn notes(&self) -> Vec<Note> {
        self.request.algorithm.notes_on(self.request.estimator)
    }

    /// Finds the path. That there is none is known at once, without a search.
    ///
    /// # Errors
    /// [`Error::Invalid`] for an end that is blocked or off the map, and for choices that do not go
    /// together, such as jump point search on terrain.
    pub fn shortest(self) -> RouteResult {
        self.finish(&mut ())
    }

    /// [`shortest`](Self::shortest), calling `observer` with each [`Event`]. It makes no use of an index, and on
    /// terrain goes a cell at a time. With several goals, the search runs from them to the start.
    ///
    /// # Errors
    /// As for `shortest`.
    pub fn shortest_observed(mut self, mut observer: impl FnMut(Event<'_, Cell, f64>)) -> RouteResult {
        self.request.may_use_blocks = false;
        self.finish(&mut (&mut observer as &mut dyn FnMut(Event<'_, Cell, f64>)))
    }

    fn finish(self, observer: &mut impl Observer<Cell, f64>) -> RouteResult {
        let (grid, request, mut meter) = (self.grid, self.request, Meter::start(self.limits));
        let goals = match request.reachable_goals(grid, &meter)? {
            Ok(goals) => goals,
            Err(reason) => return Ok(stopped(reason, None, &meter)),
        };
        let layer = grid.layer(request.size, request.moves)?;
        if request.fewest_turns {
            request.check_fewest_turns(layer)?;
        }
        match request.cheapest(grid, &goals, &mut meter, observer)? {
            Outcome::Found { answer, .. } if request.fewest_turns && !IS_COMPACT => {
                let ends = (request.from, &goals[..], answer.cost);
                match turns::straightest(layer, request.moves, ends, grid.memories.lease(), &mut meter) {
                    Ok(trail) => {
                        let answer = trail.path(layer, request.moves, request.only_waypoints);
                        Ok(Outcome::answered(answer, Guarantee::Optimal, meter.stats()))
                    }
                    Err(Error::Stopped(reason)) => {
                        let cost = answer.cost;
                        Ok(Outcome::stopped(reason, Some(answer), Some(cost), meter.stats()))
                    }
                    Err(error) => Err(error),
                }
            }
            outcome => Ok(outcome),
        }
    }

    /// Begins a search that is run a few expansions at a time, while the map changes. It makes no use of an index.
    ///
    /// ```
    /// use sunward::grid::{Algorithm, Grid};
    ///
    /// let mut grid = Grid::new(300, 1)?;
    /// let mut run = grid.route((0, 0), (299, 0)).algorithm(Algorithm::AStar).start()?;
    /// assert!(run.step(&grid, 100)?.is_none());
    ///
    /// grid.set_cost((50, 0), 2.0)?;
    /// let outcome = loop {
    ///     if let Some(outcome) = run.step(&grid, 100)? {
    ///         break outcome;
    ///     }
    /// };
    /// assert_eq!(outcome.found()?.cost, 300.0);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`shortest`](Self::shortest).
    pub fn start(self) -> Result<Run, Error> {
        let (grid, request, meter) = (self.grid, self.request, Meter::start(self.limits));
        if request.fewest_turns {
            return Err(Error::Refused(message![FEWEST_TURNS, " cannot be stepped; leave it out"]));
        }
        Run::new(grid, request, meter)
    }
}
