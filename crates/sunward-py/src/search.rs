//! The search family, over Python's states.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use sunward::search::{Searcher, Strategy};
use sunward::{Heuristic, Outcome, Path, Query};

use crate::bound::{LowerBound, Order};
use crate::convert::{Number, ceiling, choice};
use crate::interrupt::guarded;
use crate::limits::Keywords;
use crate::outcome::{Raw, item, or_limit, raise, raw, stopped};
use crate::problem::{Estimator, Label, Listeners, Space, Target};
use crate::state::State;
use crate::watch::Watch;

/// The fields of `sunward._space.Request`.
pub struct Request {
    start: State,
    also_from: Vec<State>,
    successors: Py<PyAny>,
    goal: Py<PyAny>,
    heuristic: Option<Py<PyAny>>,
    admissible: bool,
    max_cost: Option<Py<PyAny>>,
    observer: Option<Py<PyAny>>,
    limits: Keywords,
}

/// Not derived, because that would hide a field's own exception behind another.
impl FromPyObject<'_, '_> for Request {
    type Error = PyErr;

    fn extract(request: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self {
            start: request.getattr("start")?.extract()?,
            also_from: request.getattr("also_from")?.extract()?,
            successors: request.getattr("successors")?.unbind(),
            goal: request.getattr("goal")?.unbind(),
            heuristic: request.getattr("heuristic")?.extract()?,
            admissible: request.getattr("admissible")?.extract()?,
            max_cost: request.getattr("max_cost")?.extract()?,
            observer: request.getattr("observer")?.extract()?,
            limits: request.getattr("limits")?.extract()?,
        })
    }
}

type Full<C, G = Target> = Query<Space<C>, G, Estimator, Listeners<C>>;

/// What judges a search's outcome: its watch, and what it proved before that tripped.
struct Referee<C> {
    watch: Arc<Watch>,
    bound: Option<LowerBound<C>>,
}

impl<C: Number> Referee<C> {
    fn judge<'py>(&self, py: Python<'py>, outcome: Outcome<Listed, C>) -> PyResult<Raw<'py>> {
        let (stats, proved) = (outcome.stats(), || self.bound.as_ref().and_then(LowerBound::proved));
        let (reason, best, bound) = match (self.watch.tripped(), outcome) {
            (None, Outcome::Stopped { reason, best, lower_bound, .. }) => (reason, best, lower_bound),
            (None, outcome) => return raw(py, outcome),
            // A path is real, whatever was skipped.
            (Some(reason), Outcome::Found { answer, .. }) => (reason, Some(answer), proved()),
            (Some(reason), Outcome::Stopped { best, .. }) => (reason, best, proved()),
            (Some(reason), Outcome::Unreachable { .. }) => (reason, None, proved()),
        };
        stopped(py, reason, (best, bound.map(|bound| bound.despite_rounding(stats.expanded))), stats)
    }
}

impl Request {
    /// Without an `order`, no lower bound is kept.
    fn referee<C: Number>(&self, order: Option<Order>) -> Referee<C> {
        let watch = self.limits.watch();
        let bound = order.filter(|_| self.admissible && watch.can_trip()).map(LowerBound::new);
        Referee { watch, bound }
    }

    fn query<C: Number>(self, py: Python<'_>, referee: &Referee<C>) -> PyResult<Full<C>> {
        let goal = self.goal.bind(py).clone();
        let target = if goal.is_callable() {
            Target::Accepted(goal.unbind(), referee.watch.clone())
        } else {
            Target::Exactly(State::new(goal)?, referee.watch.clone())
        };
        self.finish(py, referee, None, |space, start| Query::with_goal(space, start, target))
    }

    fn finish<C: Number, G>(
        self,
        py: Python<'_>,
        Referee { watch, bound }: &Referee<C>,
        predecessors: Option<Py<PyAny>>,
        begin: impl FnOnce(Space<C>, State) -> Query<Space<C>, G>,
    ) -> PyResult<Full<C, G>> {
        let space =
            Space { successors: self.successors, predecessors, watch: watch.clone(), cost: PhantomData };
        let query = begin(space, self.start)
            .also_from(self.also_from)
            .with_heuristic(Estimator(self.heuristic, watch.clone()))
            .with_observer(Listeners { observer: self.observer, bound: bound.clone(), watch: watch.clone() })
            .limits(self.limits.watched());
        let query =
            ceiling(self.max_cost.map(|it| it.into_bound(py)))?.into_iter().fold(query, Query::max_cost);
        Ok(if self.admissible { query } else { query.inadmissible() })
    }
}

/// A path's states, and each move's cost and label.
type Listed = (Vec<Py<PyAny>>, Vec<Label>);

fn listed<C>(path: Path<State, C, Label>) -> Listed {
    (path.nodes.into_iter().map(|state| state.object).collect(), path.edges)
}

/// `setting` is the weight, the beam's width, or the predecessors with their heuristic. `exact` counts in
/// integers, and otherwise floats are used.
#[pyfunction]
pub fn search<'py>(
    request: Request,
    kind: &str,
    setting: Bound<'py, PyAny>,
    exact: bool,
) -> PyResult<Raw<'py>> {
    if exact { search_in::<u64>(request, kind, &setting) } else { search_in::<f64>(request, kind, &setting) }
}

fn search_in<'py, C: Number>(
    request: Request,
    kind: &str,
    setting: &Bound<'py, PyAny>,
) -> PyResult<Raw<'py>> {
    let py = setting.py();
    let order = match kind {
        "astar" if setting.extract::<f64>()? != 1.0 => Some(Order::Other),
        "astar" if request.heuristic.is_some() => Some(Order::CostPlusEstimate),
        "astar" | "dijkstra" => Some(Order::Cost),
        "ida_star" | "bidirectional" => Some(Order::Other),
        _ => None,
    };
    let referee = request.referee::<C>(order);
    let outcome = guarded(|| {
        PyResult::Ok(match kind {
            "ida_star" => sunward::search::ida_star(request.query(py, &referee)?),
            "iterative_deepening" => sunward::search::iterative_deepening(request.query(py, &referee)?),
            "beam" => sunward::search::beam(request.query(py, &referee)?, setting.extract()?),
            "bidirectional" => {
                let ((predecessors, from_start), goal) =
                    (setting.extract()?, State::new(request.goal.bind(py).clone())?);
                let (query, mut from_start) = (
                    request.finish(py, &referee, predecessors, |space, start| {
                        Query::between(space, start, goal)
                    })?,
                    Estimator(from_start, referee.watch.clone()),
                );
                sunward::search::bidirectional(query, |state| {
                    Heuristic::<State, C>::estimate(&mut from_start, state)
                })
            }
            _ => {
                let weight: f64 = setting.extract()?;
                let strategies = [
                    ("astar", if weight == 1.0 { Strategy::AStar } else { Strategy::Weighted(weight) }),
                    ("dijkstra", Strategy::Dijkstra),
                    ("greedy", Strategy::Greedy),
                    ("breadth_first", Strategy::BreadthFirst),
                    ("depth_first", Strategy::DepthFirst),
                ];
                Searcher::new()
                    .strategy(choice("the search", kind, &strategies)?)
                    .search(request.query(py, &referee)?)
            }
        })
    });
    referee.judge(py, outcome??.map_err(raise)?.map(listed))
}

type Next = dyn for<'py> FnMut(Python<'py>) -> PyResult<Option<Raw<'py>>> + Send;

#[pyclass(module = "sunward._native")]
pub struct Solutions(Mutex<Box<Next>>);

#[pymethods]
impl Solutions {
    /// `None` at the end.
    fn advance<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Raw<'py>>> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)(py)
    }
}

#[pyfunction]
pub fn list_solutions(py: Python<'_>, request: Request, kind: &str, weight: f64) -> PyResult<Solutions> {
    let referee = request.referee::<f64>((kind == "anytime").then_some(Order::Other));
    let query = request.query(py, &referee)?;
    if kind == "anytime" {
        let mut outcomes = guarded(|| sunward::search::anytime(query, weight))?.map_err(raise)?;
        return Ok(Solutions(Mutex::new(Box::new(move |py| {
            guarded(|| outcomes.next())?
                .map(|outcome| referee.judge(py, outcome.map_err(raise)?.map(listed)))
                .transpose()
        }))));
    }
    let list =
        if kind == "optimal" { sunward::search::optimal_solutions } else { sunward::search::solutions };
    let mut paths = guarded(|| list(query))?.map_err(raise)?;
    Ok(Solutions(Mutex::new(Box::new(move |py| {
        let next = guarded(|| paths.next())?;
        let next = referee.watch.tripped().map_or(next, |reason| Some(Err(reason.into())));
        next.map(|path| item(py, or_limit(path)?.map(listed), None::<f64>, paths.stats())).transpose()
    }))))
}

/// The report in words; the overestimate and the inconsistency; the states met, and those with a path; and what
/// ended the exploration.
type Audit = (String, Option<Listed>, Option<Listed>, usize, usize, Option<&'static str>);

#[pyfunction]
pub fn audit(py: Python<'_>, request: Request, budget: usize) -> PyResult<Audit> {
    let referee = request.referee::<f64>(None);
    let query = request.query(py, &referee)?;
    let mut audit = guarded(|| sunward::search::audit(query, budget))?.map_err(raise)?;
    // A state that the watch refused has no moves and is no goal, so the faults that were found are still real.
    audit.stopped = referee.watch.tripped().or(audit.stopped);
    let words = guarded(|| audit.to_string())?;
    let overestimate = audit.overestimate.map(|it| listed(it.path));
    let inconsistency = audit.inconsistency.map(|it| listed(it.step));
    Ok((
        words,
        overestimate,
        inconsistency,
        audit.states,
        audit.states_with_a_path,
        audit.stopped.map(sunward::Reason::name),
    ))
}
