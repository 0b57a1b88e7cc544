//! Checking a request for a path, and answering it.

use foldhash::HashSet;
use sunward_core::raw::tolerant;

use super::blocks::BlockSearch;
use super::layer::Layer;
use super::moves::Spot;
use super::path::Trail;
use super::plan::{Method, Plan, Task};
use super::search::{Halt, Search};
use super::{Algorithm, Cell, Estimator, Grid, GridPath, IS_COMPACT, Moves};
use crate::{Error, Guarantee, Meter, Observer, Outcome, Reason, Setting, message};

pub(super) const FEWEST_TURNS: Setting = Setting::new("fewest_turns");

/// What [`Route::shortest`](super::Route::shortest) returns.
pub type RouteResult = Result<Outcome<GridPath, f64>, Error>;

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub from: Cell,
    pub goals: Vec<Cell>,
    pub moves: Moves,
    pub size: u32,
    pub algorithm: Algorithm,
    pub estimator: Estimator,
    pub max_cost: Option<f64>,
    pub only_waypoints: bool,
    pub or_closest: bool,
    pub fewest_turns: bool,
    /// See [`Task`].
    pub may_jump: bool,
    pub may_use_blocks: bool,
    /// Whether edits keep changing the goals that can be reached, or walling the start in.
    pub has_moving_ends: bool,
}

pub(super) enum Engine {
    Cells(Search),
    #[cfg(not(sunward_compact))]
    Blocks(BlockSearch),
}

impl Engine {
    pub fn plan(&self) -> &Plan {
        match self {
            Self::Cells(search) => &search.plan,
            #[cfg(not(sunward_compact))]
            Self::Blocks(search) => &search.plan,
        }
    }
}

pub(super) fn stopped(reason: Reason, lower_bound: Option<f64>, meter: &Meter) -> Outcome<GridPath, f64> {
    Outcome::stopped(reason, None, lower_bound, meter.stats())
}

impl Request {
    fn ceiling(&self) -> f64 {
        self.max_cost.map_or(f64::INFINITY, tolerant)
    }

    pub fn check_fewest_turns(&self, layer: &Layer) -> Result<(), Error> {
        Err(Error::Refused(match (self.moves, self.plan(layer, &self.goals)?.guarantee) {
            _ if IS_COMPACT => message![FEWEST_TURNS, " is left out of this compact build; use the full one"],
            (Moves::Any, _) => {
                message![FEWEST_TURNS, " needs four or eight ", Setting::new("moves"), ", or hexagons"]
            }
            (_, Guarantee::Optimal) => return Ok(()),
            _ => message![
                FEWEST_TURNS,
                " needs an exact search; leave out ",
                Setting::new("algorithm"),
                ", ",
                Setting::new("weight"),
                " and ",
                Setting::new("heuristic")
            ],
        }))
    }

    pub fn cheapest(
        &self,
        grid: &Grid,
        goals: &[Cell],
        meter: &mut Meter,
        observer: &mut impl Observer<Cell, f64>,
    ) -> RouteResult {
        let layer = grid.layer(self.size, self.moves)?;
        let is_default = (self.size, self.estimator) == (1, Estimator::Auto)
            && self.is_free()
            && layer.bits.is_open(self.from.into());
        if let Some(index) = grid
            .index
            .as_ref()
            .filter(|index| is_default && index.whole().moves == self.moves && !goals.is_empty())
        {
            let guarantee = match self.algorithm {
                Algorithm::Auto => Guarantee::Optimal,
                _ => self.plan(layer, goals)?.guarantee,
            };
            return match index.trail(layer, self.from, goals, meter) {
                Ok(trail) => Ok(self.found(trail, layer, (guarantee, true), meter)),
                Err(Error::Stopped(reason)) => Ok(stopped(reason, None, meter)),
                Err(error) => Err(error),
            };
        }
        let Some(mut engine) = self.engine(grid, goals, observer)? else {
            return Ok(Outcome::unreachable(meter.stats()));
        };
        loop {
            if let Some(outcome) = self.advance(&mut engine, (grid, goals), meter, u64::MAX, observer)? {
                return Ok(outcome);
            }
        }
    }

    /// Whether the way of searching is ours to choose.
    fn is_free(&self) -> bool {
        self.may_use_blocks && matches!(self.algorithm, Algorithm::Auto | Algorithm::Weighted(_))
    }

    /// Checks the request, and returns the cells to head for.
    pub fn reachable_goals(&self, grid: &Grid, meter: &Meter) -> Result<Result<Vec<Cell>, Reason>, Error> {
        self.max_cost.map(|ceiling| Error::check(ceiling, "the cost ceiling")).transpose()?;
        if let Err(reason) = grid.build_layer(self.size, self.moves, meter) {
            return Ok(Err(reason));
        }
        grid.check_on_map(self.from, "the start")?;
        let (layer, mut starts) = (grid.layer(self.size, self.moves)?, Vec::new());
        if self.or_closest && self.moves != Moves::Any && !layer.bits.is_open(self.from.into()) {
            layer.each_step(self.from.into(), self.moves, false, |step| starts.push(step.to.cell()));
        }
        if starts.is_empty() {
            grid.check_end(self.from, self.size, self.moves, "the start")?;
        }
        let starts = if starts.is_empty() { std::slice::from_ref(&self.from) } else { &starts };
        if self.goals.is_empty() {
            return Err(Error::Invalid("a route needs at least one goal".into()));
        }
        self.goals.iter().try_for_each(|&goal| grid.check_on_map(goal, "the goal"))?;
        if !self.or_closest && !self.goals.iter().any(|&goal| layer.bits.is_open(goal.into())) {
            grid.check_end(self.goals[0], self.size, self.moves, "the goal")?;
        }
        Ok(grid
            .build_components(layer, self.moves, meter)
            .and_then(|()| self.goals_from(layer, starts, meter)))
    }

    fn goals_from(&self, layer: &Layer, starts: &[Cell], meter: &Meter) -> Result<Vec<Cell>, Reason> {
        let components = layer.components(self.moves);
        let among = |is_reached: &dyn Fn(u32) -> bool| {
            Vec::from_iter(
                self.goals.iter().copied().filter(|&goal| components.of(goal).is_some_and(is_reached)),
            )
        };
        if let [start] = *starts {
            let own = components.of(start);
            match among(&|component| Some(component) == own) {
                goals if goals.is_empty() => {}
                // Finding out which of the others a leap leads to would take longer than trying them.
                _ if layer.links.has_leaps() => return Ok(among(&|_| true)),
                goals => return Ok(goals),
            }
        }
        let mut reached: HashSet<u32> = starts.iter().filter_map(|&start| components.of(start)).collect();
        layer.leap_onwards(&mut reached, self.moves);
        let goals = among(&|component| reached.contains(&component));
        if !goals.is_empty() || !self.or_closest {
            return Ok(goals);
        }
        let copies =
            layer.periods().map(|period| if period > 0 { vec![0, -period, period] } else { vec![0] });
        let shifts =
            Vec::from_iter(copies[0].iter().flat_map(|&dx| copies[1].iter().map(move |&dy| (dx, dy))));
        let copies = self.goals.iter().map(|&goal| Spot::from(goal));
        let copies =
            copies.flat_map(|Spot { x, y }| shifts.iter().map(move |(dx, dy)| Spot { x: x + dx, y: y + dy }));
        components.closest(&reached, &Vec::from_iter(copies), meter)
    }

    pub fn plan(&self, layer: &Layer, goals: &[Cell]) -> Result<Plan, Error> {
        // From the goals there is one target to estimate for, however many they are.
        let is_steady = layer.bits.is_open(self.from.into()) && !self.has_moving_ends;
        let (target, is_reversed) = match *goals {
            [goal] if is_steady => (goal, false),
            _ => (self.from, true),
        };
        let Self { moves, algorithm, estimator, .. } = *self;
        let (may_jump, may_use_blocks) = (self.may_jump && is_steady, self.may_use_blocks && is_steady);
        Plan::new(
            layer,
            Task {
                moves,
                algorithm,
                estimator,
                target: target.into(),
                is_reversed,
                may_jump,
                may_use_blocks,
            },
        )
    }

    pub fn sources<'a>(&'a self, plan: &Plan, goals: &'a [Cell]) -> &'a [Cell] {
        if plan.is_reversed { goals } else { std::slice::from_ref(&self.from) }
    }

    /// `None` if there is no goal to head for.
    pub fn engine(
        &self,
        grid: &Grid,
        goals: &[Cell],
        observer: &mut impl Observer<Cell, f64>,
    ) -> Result<Option<Engine>, Error> {
        let layer = grid.layer(self.size, self.moves)?;
        let plan = self.plan(layer, goals)?;
        let extent = (self.sources(&plan, goals), self.ceiling());
        Ok((!goals.is_empty()).then(|| match plan.method {
            #[cfg(not(sunward_compact))]
            Method::Blocks => Engine::Blocks(BlockSearch::new(layer, plan, extent, grid.memories.lease())),
            _ => Engine::Cells(Search::new(layer, plan, extent, grid.memories.lease(), observer)),
        }))
    }

    pub fn advance(
        &self,
        engine: &mut Engine,
        (grid, goals): (&Grid, &[Cell]),
        meter: &mut Meter,
        budget: u64,
        observer: &mut impl Observer<Cell, f64>,
    ) -> Result<Option<Outcome<GridPath, f64>>, Error> {
        let (layer, plan) = (grid.layer(self.size, self.moves)?, *engine.plan());
        let (halt, trail) = match engine {
            Engine::Cells(search) => {
                let halt = search.advance(layer, meter, budget, observer);
                (halt, matches!(halt, Halt::Reached).then(|| search.trail(layer)))
            }
            #[cfg(not(sunward_compact))]
            Engine::Blocks(search) => (search.advance(layer, meter, budget), search.take_trail()),
        };
        let outcome = match (halt, trail) {
            (_, Some(trail)) => {
                let trail = if plan.is_reversed { trail.reversed() } else { trail };
                self.found(trail, layer, (plan.guarantee, plan.is_exact()), meter)
            }
            (Halt::Paused, _) => return Ok(None),
            (Halt::Lost | Halt::Reached, _) => {
                let by_cells = Self { algorithm: Algorithm::AStar, ..self.clone() }.plan(layer, goals)?;
                let (plan, extent) = (
                    Plan { guarantee: plan.guarantee, ..by_cells },
                    (self.sources(&plan, goals), self.ceiling()),
                );
                *engine = Engine::Cells(Search::new(layer, plan, extent, grid.memories.lease(), observer));
                return Ok(None);
            }
            // The target is known to be reachable, so only the ceiling can have hidden it.
            (Halt::Exhausted, _) => return Ok(Some(over_ceiling(plan.guarantee, self.max_cost, meter))),
            (Halt::Stopped(Reason::Cost, bound), _) => {
                return Ok(Some(over_ceiling(plan.guarantee, bound, meter)));
            }
            (Halt::Stopped(reason, bound), _) => stopped(reason, bound, meter),
        };
        Ok(Some(outcome.or_partial(|| self.partial(engine, layer))))
    }

    /// The path to the cell that is nearest to the goal so far. A search from several goals has none.
    pub fn partial(&self, engine: &Engine, layer: &Layer) -> Option<GridPath> {
        let trail = match engine {
            _ if engine.plan().is_reversed => None,
            Engine::Cells(search) => search.partial_trail(layer),
            #[cfg(not(sunward_compact))]
            Engine::Blocks(search) => search.partial_trail(layer),
        };
        Some(self.path(trail?, layer))
    }

    fn path(&self, mut trail: Trail, layer: &Layer) -> GridPath {
        let may_change = matches!(self.algorithm, Algorithm::Auto | Algorithm::JumpPoint) || self.is_free();
        if may_change && self.moves != Moves::Any && !self.moves.is_hexagonal() {
            trail.straighten(layer, self.moves);
        }
        trail.path(layer, self.moves, self.only_waypoints)
    }

    fn found(
        &self,
        trail: Trail,
        layer: &Layer,
        (guarantee, is_exact): (Guarantee, bool),
        meter: &Meter,
    ) -> Outcome<GridPath, f64> {
        let answer = self.path(trail, layer);
        if is_exact && answer.cost > self.ceiling() {
            return over_ceiling(guarantee, Some(answer.cost), meter);
        }
        Outcome::answered(answer, guarantee, meter.stats())
    }
}

fn over_ceiling(guarantee: Guarantee, lower_bound: Option<f64>, meter: &Meter) -> Outcome<GridPath, f64> {
    match guarantee {
        Guarantee::Optimal => stopped(Reason::Cost, lower_bound, meter),
        _ => stopped(Reason::GaveUp, None, meter),
    }
}
