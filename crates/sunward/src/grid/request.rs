//! Checking a request for a path, and answering it.

use sunward_core::raw::tolerant;

use super::layer::Layer;
use super::moves::Spot;
use super::plan::{Method, Plan};
use super::search::{Halt, Search};
use super::{Algorithm, Cell, Estimator, Grid, GridPath, Moves, path};
use crate::{Error, Guarantee, Meter, Observer, Outcome, Reason, Setting, message};

pub(super) const FEWEST_TURNS: Setting = Setting::new("fewest_turns");

/// What [`Route::shortest`](super::Route::shortest) returns.
pub type RouteResult = Result<Outcome<GridPath, f64>, Error>;

/// A search, or none for want of a reachable goal, or the limit that came before one began.
pub(super) type Stage = Result<Option<Search>, Reason>;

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
}

pub(super) fn stopped(reason: Reason, lower_bound: Option<f64>, meter: &Meter) -> Outcome<GridPath, f64> {
    Outcome::stopped(reason, None, lower_bound, meter.stats())
}

impl Request {
    fn ceiling(&self) -> f64 {
        self.max_cost.map_or(f64::INFINITY, tolerant)
    }

    pub fn check_fewest_turns(&self, layer: &Layer) -> Result<(), Error> {
        let plan = Plan::new(layer, (self.moves, self.algorithm, self.estimator), self.from.into(), false)?;
        Err(Error::Refused(match (self.moves, plan.guarantee) {
            (Moves::Any, _) => message![FEWEST_TURNS, " needs four or eight ", Setting::new("moves")],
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
        may_use_index: bool,
        meter: &mut Meter,
        observer: &mut impl Observer<Cell, f64>,
    ) -> RouteResult {
        let layer = grid.layer(self.size, self.moves)?;
        let is_default = (self.moves, self.size, self.algorithm, self.estimator)
            == (Moves::Eight, 1, Algorithm::Auto, Estimator::Auto);
        if let Some(index) = grid.index.as_ref().filter(|_| may_use_index && is_default && !goals.is_empty())
        {
            return match index.points(&layer.bits, self.from, goals, meter) {
                Ok(points) => {
                    Ok(self.found(&path::with_bends(&points, Moves::Eight), layer, Guarantee::Optimal, meter))
                }
                Err(Error::Stopped(reason)) => Ok(stopped(reason, None, meter)),
                Err(error) => Err(error),
            };
        }
        let mut search = self.search(grid, goals, observer)?;
        loop {
            if let Some(outcome) = self.advance(&mut search, layer, meter, u64::MAX, observer) {
                return Ok(outcome);
            }
        }
    }

    pub fn begin(&self, grid: &Grid, meter: &Meter) -> Result<Stage, Error> {
        Ok(match self.reachable_goals(grid, meter)? {
            Ok(goals) => Ok(self.search(grid, &goals, &mut ())?),
            Err(reason) => Err(reason),
        })
    }

    /// Checks the request, and returns the cells to head for.
    pub fn reachable_goals(&self, grid: &Grid, meter: &Meter) -> Result<Result<Vec<Cell>, Reason>, Error> {
        self.max_cost.map(|ceiling| Error::check(ceiling, "the cost ceiling")).transpose()?;
        if let Err(reason) = grid.build_layer(self.size, self.moves, meter) {
            return Ok(Err(reason));
        }
        grid.check_end(self.from, self.size, self.moves, "the start")?;
        if self.goals.is_empty() {
            return Err(Error::Invalid("a route needs at least one goal".into()));
        }
        self.goals.iter().try_for_each(|&goal| grid.check_on_map(goal, "the goal"))?;
        let layer = grid.layer(self.size, self.moves)?;
        if !self.or_closest && !self.goals.iter().any(|&goal| layer.bits.is_open(goal.into())) {
            grid.check_end(self.goals[0], self.size, self.moves, "the goal")?;
        }
        if let Err(reason) = grid.build_components(layer, self.moves, meter) {
            return Ok(Err(reason));
        }
        let components = layer.components(self.moves);
        let own = components.of(self.from);
        let reachable: Vec<Cell> =
            self.goals.iter().copied().filter(|&goal| components.of(goal) == own).collect();
        Ok(match own {
            Some(own) if reachable.is_empty() && self.or_closest => {
                components.closest(own, &self.goals, meter)
            }
            _ => Ok(reachable),
        })
    }

    /// `None` if there is no goal to head for.
    fn search(
        &self,
        grid: &Grid,
        goals: &[Cell],
        observer: &mut impl Observer<Cell, f64>,
    ) -> Result<Option<Search>, Error> {
        // From the goals there is one target to estimate for, however many they are.
        let (sources, target) = match *goals {
            [goal] => (&[self.from][..], goal),
            _ => (goals, self.from),
        };
        let layer = grid.layer(self.size, self.moves)?;
        let plan =
            Plan::new(layer, (self.moves, self.algorithm, self.estimator), target.into(), goals.len() > 1)?;
        let begin = || Search::new(layer, plan, (sources, self.ceiling()), grid.memories.lease(), observer);
        Ok((!goals.is_empty()).then(begin))
    }

    pub fn advance(
        &self,
        search: &mut Option<Search>,
        layer: &Layer,
        meter: &mut Meter,
        budget: u64,
        observer: &mut impl Observer<Cell, f64>,
    ) -> Option<Outcome<GridPath, f64>> {
        let Some(search) = search else { return Some(Outcome::unreachable(meter.stats())) };
        Some(match search.advance(layer, meter, budget, observer) {
            Halt::Paused => return None,
            Halt::Stopped(reason, bound) => stopped(reason, bound, meter),
            // The target is known to be reachable, so only the ceiling can have hidden it.
            Halt::Exhausted if search.plan.guarantee == Guarantee::Optimal => {
                stopped(Reason::Cost, self.max_cost, meter)
            }
            Halt::Exhausted => stopped(Reason::GaveUp, None, meter),
            Halt::Reached => {
                let mut points = search.trail(layer);
                if search.plan.method == Method::Jumps {
                    points = path::with_bends(&points, self.moves);
                }
                if search.plan.is_reversed {
                    points.reverse();
                }
                self.found(&points, layer, search.plan.guarantee, meter)
            }
        })
    }

    fn found(
        &self,
        points: &[Spot],
        layer: &Layer,
        guarantee: Guarantee,
        meter: &Meter,
    ) -> Outcome<GridPath, f64> {
        let answer = path::through(points, layer, self.moves, self.only_waypoints);
        if guarantee == Guarantee::Optimal && answer.cost > self.ceiling() {
            return stopped(Reason::Cost, Some(answer.cost), meter);
        }
        Outcome::answered(answer, guarantee, meter.stats())
    }
}
