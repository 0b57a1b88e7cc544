//! The search family, over Python's states.

/// Calls a function that is generic over costs: with the request's own if it has a ledger, and otherwise with floats.
macro_rules! in_its_costs {
    ($request:ident, $function:ident $arguments:tt) => {
        match $request.ledger.clone() {
            None => $function::<f64> $arguments,
            ledger => Ledger::open(ledger.as_ref(), || $function::<Custom<Entry>> $arguments),
        }
    };
}

pub mod explore;

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, intern};
use sunward::search::{Searcher, Strategy};
use sunward::{Custom, Heuristic, Outcome, Path, Query};

use crate::bound::{LowerBound, Order};
use crate::convert::choice;
use crate::costs::{Entry, Ledger, SearchCost};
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
    has_goal: bool,
    has_unit_costs: bool,
    ledger: Option<Ledger>,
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
            has_goal: request.getattr(intern!(request.py(), "has_goal"))?.extract()?,
            has_unit_costs: request.getattr(intern!(request.py(), "has_unit_costs"))?.extract()?,
            ledger: request
                .getattr(intern!(request.py(), "ledger"))?
                .extract::<Option<_>>()?
                .map(Ledger::new),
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

impl<C: SearchCost> Referee<C> {
    /// A stopped outcome gets an eighth item, its partial answer, if it has one.
    fn judge<'py, T>(
        &self,
        py: Python<'py>,
        outcome: Outcome<T, C>,
        convert: impl Fn(T) -> PyResult<Bound<'py, PyAny>>,
    ) -> PyResult<Raw<'py>> {
        let (stats, proved) = (outcome.stats(), || self.bound.as_ref().and_then(LowerBound::proved));
        let (reason, best, partial, bound) = match (self.watch.tripped(), outcome) {
            (None, Outcome::Stopped { reason, best, partial, lower_bound, .. }) => {
                (reason, best, partial, lower_bound)
            }
            (None, Outcome::Found { answer, guarantee, .. }) => {
                return raw(py, Outcome::<_, f64>::answered(convert(answer)?, guarantee, stats));
            }
            (None, Outcome::Unreachable { .. }) => return raw(py, Outcome::<f64, f64>::unreachable(stats)),
            // A path is real, whatever was skipped.
            (Some(reason), Outcome::Found { answer, .. }) => (reason, Some(answer), None, proved()),
            (Some(reason), Outcome::Stopped { best, partial, .. }) => (reason, best, partial, proved()),
            (Some(reason), Outcome::Unreachable { .. }) => (reason, None, None, proved()),
        };
        let bound = bound.map(|bound| bound.as_bound(stats.expanded).to_python(py)).transpose()?;
        let outcome = stopped(py, reason, (best.map(&convert).transpose()?, bound), stats)?;
        match partial {
            Some(partial) => Ok(outcome.add((convert(partial)?,))?.cast_into()?),
            None => Ok(outcome),
        }
    }

    fn judge_path<'py>(
        &self,
        py: Python<'py>,
        outcome: Outcome<Path<State, C, Label>, C>,
    ) -> PyResult<Raw<'py>> {
        self.judge(py, outcome, |path| listed(path).into_bound_py_any(py))
    }
}

impl Request {
    /// Without an `order`, no lower bound is kept.
    fn referee<C: SearchCost>(&self, order: Option<Order>) -> Referee<C> {
        let watch = self.limits.watch();
        let bound = order.filter(|_| self.admissible && watch.can_trip()).map(LowerBound::new);
        Referee { watch, bound }
    }

    fn query<C: SearchCost>(self, py: Python<'_>, referee: &Referee<C>) -> PyResult<Full<C>> {
        let goal = self.goal.bind(py).clone();
        let target = if !self.has_goal {
            Target::Nothing
        } else if goal.is_callable() {
            Target::Accepted(goal.unbind(), referee.watch.clone())
        } else {
            Target::Exactly(State::new(goal)?, referee.watch.clone())
        };
        self.finish(py, referee, None, |space, start| Query::with_goal(space, start, target))
    }

    fn finish<C: SearchCost, G>(
        self,
        py: Python<'_>,
        Referee { watch, bound }: &Referee<C>,
        predecessors: Option<Py<PyAny>>,
        begin: impl FnOnce(Space<C>, State) -> Query<Space<C>, G>,
    ) -> PyResult<Full<C, G>> {
        let space = Space {
            successors: self.successors,
            predecessors,
            has_unit_costs: self.has_unit_costs,
            watch: watch.clone(),
            cost: PhantomData,
        };
        let query = begin(space, self.start)
            .also_from(self.also_from)
            .with_heuristic(Estimator(self.heuristic, watch.clone()))
            .with_observer(Listeners { observer: self.observer, bound: bound.clone(), watch: watch.clone() })
            .limits(self.limits.watched());
        let query = C::of_ceiling(self.max_cost.map(|it| it.into_bound(py)))?
            .into_iter()
            .fold(query, Query::max_cost);
        Ok(if self.admissible { query } else { query.inadmissible() })
    }
}

/// A path's states, and each move's cost and label.
type Listed = (Vec<Py<PyAny>>, Vec<Label>);

fn listed<C>(path: Path<State, C, Label>) -> Listed {
    (path.nodes.into_iter().map(|state| state.object).collect(), path.edges)
}

/// `setting` is the weight, the beam's width, or the predecessors with their heuristic. `exact` counts in
/// integers, and otherwise floats or the ledger are used.
#[pyfunction]
pub fn search<'py>(
    request: Request,
    kind: &str,
    setting: Bound<'py, PyAny>,
    exact: bool,
) -> PyResult<Raw<'py>> {
    if exact {
        search_in::<u64>(request, kind, &setting)
    } else {
        in_its_costs!(request, search_in(request, kind, &setting))
    }
}

fn search_in<'py, C: SearchCost>(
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
    referee.judge_path(py, outcome??.map_err(raise)?)
}

type Next = dyn for<'py> FnMut(Python<'py>) -> PyResult<Option<Raw<'py>>> + Send;

#[pyclass(module = "sunward._native")]
pub struct Solutions(Mutex<Box<Next>>);

impl Solutions {
    fn new(
        ledger: Option<Ledger>,
        mut next: impl for<'py> FnMut(Python<'py>) -> PyResult<Option<Raw<'py>>> + Send + 'static,
    ) -> Self {
        Self(Mutex::new(Box::new(move |py| Ledger::open(ledger.as_ref(), || next(py)))))
    }
}

#[pymethods]
impl Solutions {
    /// `None` at the end.
    fn advance<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Raw<'py>>> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)(py)
    }
}

#[pyfunction]
pub fn list_solutions(py: Python<'_>, request: Request, kind: &str, weight: f64) -> PyResult<Solutions> {
    in_its_costs!(request, list_in(py, request, kind, weight))
}

fn list_in<C: SearchCost>(py: Python<'_>, request: Request, kind: &str, weight: f64) -> PyResult<Solutions> {
    let (referee, ledger) =
        (request.referee::<C>((kind == "anytime").then_some(Order::Other)), request.ledger.clone());
    let query = request.query(py, &referee)?;
    if kind == "anytime" {
        let mut outcomes = guarded(|| sunward::search::anytime(query, weight))?.map_err(raise)?;
        return Ok(Solutions::new(ledger, move |py| {
            guarded(|| outcomes.next())?
                .map(|outcome| referee.judge_path(py, outcome.map_err(raise)?))
                .transpose()
        }));
    }
    let list =
        if kind == "optimal" { sunward::search::optimal_solutions } else { sunward::search::solutions };
    let mut paths = guarded(|| list(query))?.map_err(raise)?;
    Ok(Solutions::new(ledger, move |py| {
        let next = guarded(|| paths.next())?;
        let next = referee.watch.tripped().map_or(next, |reason| Some(Err(reason.into())));
        next.map(|path| item(py, or_limit(path)?.map(listed), None::<f64>, paths.stats())).transpose()
    }))
}

/// The report in words; the overestimate and the inconsistency; the states met, and those with a path; and what
/// ended the exploration.
type Audit = (String, Option<Listed>, Option<Listed>, usize, usize, Option<&'static str>);

#[pyfunction]
pub fn audit(py: Python<'_>, request: Request, budget: usize) -> PyResult<Audit> {
    in_its_costs!(request, audit_in(py, request, budget))
}

fn audit_in<C: SearchCost>(py: Python<'_>, request: Request, budget: usize) -> PyResult<Audit> {
    let referee = request.referee::<C>(None);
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
