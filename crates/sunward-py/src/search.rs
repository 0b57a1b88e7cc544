//! The search family, over Python's states.

use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use sunward::search::{Searcher, Strategy};
use sunward::{Heuristic, Path, Query};

use crate::convert::{Number, choice};
use crate::interrupt::guarded;
use crate::limits::Keywords;
use crate::outcome::{Raw, item, or_limit, raise, raw};
use crate::problem::{Label, Optional, Space, State, Target};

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

type Full<C, G = Target> = Query<Space<C>, G, Optional, Optional>;

impl Request {
    fn query<C: Number>(self, py: Python<'_>) -> PyResult<Full<C>> {
        let goal = self.goal.bind(py).clone();
        let target = if goal.is_callable() {
            Target::Accepted(goal.unbind())
        } else {
            Target::Exactly(State::new(goal)?)
        };
        self.finish(py, None, |space, start| Query::with_goal(space, start, target))
    }

    fn finish<C: Number, G>(
        self,
        py: Python<'_>,
        predecessors: Option<Py<PyAny>>,
        begin: impl FnOnce(Space<C>, State) -> Query<Space<C>, G>,
    ) -> PyResult<Full<C, G>> {
        let mut query =
            begin(Space { successors: self.successors, predecessors, cost: PhantomData }, self.start)
                .also_from(self.also_from)
                .with_heuristic(Optional(self.heuristic))
                .with_observer(Optional(self.observer))
                .limits(self.limits.watched());
        if let Some(ceiling) = self.max_cost {
            query = query.max_cost(C::at_most(ceiling.bind(py))?);
        }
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
    let outcome = guarded(|| {
        PyResult::Ok(match kind {
            "ida_star" => sunward::search::ida_star(request.query::<C>(py)?),
            "iterative_deepening" => sunward::search::iterative_deepening(request.query(py)?),
            "beam" => sunward::search::beam(request.query(py)?, setting.extract()?),
            "bidirectional" => {
                let ((predecessors, from_start), goal) =
                    (setting.extract()?, State::new(request.goal.bind(py).clone())?);
                let (query, mut from_start) = (
                    request.finish(py, predecessors, |space, start| Query::between(space, start, goal))?,
                    Optional(from_start),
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
                Searcher::new().strategy(choice("the search", kind, &strategies)?).search(request.query(py)?)
            }
        })
    });
    raw(py, outcome??.map_err(raise)?.map(listed))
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
    let query = request.query::<f64>(py)?;
    if kind == "anytime" {
        let mut outcomes = guarded(|| sunward::search::anytime(query, weight))?.map_err(raise)?;
        return Ok(Solutions(Mutex::new(Box::new(move |py| {
            guarded(|| outcomes.next())?
                .map(|outcome| raw(py, outcome.map_err(raise)?.map(listed)))
                .transpose()
        }))));
    }
    let list =
        if kind == "optimal" { sunward::search::optimal_solutions } else { sunward::search::solutions };
    let mut paths = guarded(|| list(query))?.map_err(raise)?;
    Ok(Solutions(Mutex::new(Box::new(move |py| {
        guarded(|| paths.next())?
            .map(|path| item(py, or_limit(path)?.map(listed), None::<f64>, paths.stats()))
            .transpose()
    }))))
}

/// The report in words; the overestimate and the inconsistency; the states met, and those with a path; and what
/// ended the exploration.
type Audit = (String, Option<Listed>, Option<Listed>, usize, usize, Option<&'static str>);

#[pyfunction]
pub fn audit(py: Python<'_>, request: Request, budget: usize) -> PyResult<Audit> {
    let query = request.query::<f64>(py)?;
    let (words, audit) =
        guarded(|| sunward::search::audit(query, budget).map(|audit| (audit.to_string(), audit)))?
            .map_err(raise)?;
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
