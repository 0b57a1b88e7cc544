//! Searches that answer with many states: traversals, and the graph of all cheapest paths.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyFloat;
use sunward::Custom;
use sunward::search::{Order, PathCount};

use super::{Request, Solutions};
use crate::convert::choice;
use crate::costs::{Entry, Ledger, SearchCost};
use crate::interrupt::{collect, guarded};
use crate::outcome::{Raw, item, or_limit, raise, stopped};
use crate::problem::Label;

/// A state, its cost, its parent and the move from there.
type Visit<'py> = (Py<PyAny>, Bound<'py, PyAny>, Option<Py<PyAny>>, Option<Label>);

/// Each item holds a list of at most `batch` visits. One that a limit stopped is the last.
#[pyfunction]
pub fn visits(py: Python<'_>, request: Request, order: &str, batch: usize) -> PyResult<Solutions> {
    let orders = [("cost", Order::Cost), ("breadth", Order::BreadthFirst), ("depth", Order::DepthFirst)];
    let order = choice("the order", order, &orders)?;
    in_its_costs!(request, visits_in(py, request, order, batch))
}

fn visits_in<C: SearchCost>(
    py: Python<'_>,
    request: Request,
    order: Order,
    batch: usize,
) -> PyResult<Solutions> {
    let (referee, ledger) = (request.referee::<C>(None), request.ledger.clone());
    let query = request.query(py, &referee)?.with_heuristic(());
    let mut visits = guarded(|| sunward::search::visits(query, order))?.map_err(raise)?;
    Ok(Solutions::new(ledger, move |py| {
        let mut found: Vec<Visit<'_>> = Vec::new();
        while found.len() < batch {
            let next = guarded(|| visits.next())?;
            let Some(next) = referee.watch.tripped().map_or(next, |reason| Some(Err(reason.into()))) else {
                break;
            };
            match or_limit(next)? {
                Ok(visit) => {
                    let (parent, label) = (visit.parent.map(|it| it.object), visits.label().cloned());
                    found.push((visit.state.object, visit.cost.to_python(py)?, parent, label));
                }
                Err(reason) => {
                    return stopped(py, reason, (Some(found), None::<f64>), visits.stats()).map(Some);
                }
            }
        }
        (!found.is_empty()).then(|| item(py, Ok(found), None::<f64>, visits.stats())).transpose()
    }))
}

/// The answer is the count, and then the states, starts, goals and moves.
#[pyfunction]
pub fn optimal_dag(py: Python<'_>, request: Request) -> PyResult<Raw<'_>> {
    in_its_costs!(request, optimal_dag_in(py, request))
}

fn optimal_dag_in<C: SearchCost>(py: Python<'_>, request: Request) -> PyResult<Raw<'_>> {
    let referee = request.referee::<C>(Some(crate::bound::Order::CostPlusEstimate));
    let query = request.query(py, &referee)?;
    let outcome = guarded(|| sunward::search::optimal_dag(query))?.map_err(raise)?;
    referee.judge(py, outcome, |dag| {
        let count = match dag.count() {
            PathCount::Exact(count) => count.into_bound_py_any(py)?,
            other => PyFloat::new(py, other.to_f64()).into_any(),
        };
        let states = collect(py, dag.states().iter().map(|it| Ok(&it.object)))?;
        let starts = Vec::from_iter(dag.starts().map(|it| &it.object));
        let goals = Vec::from_iter(dag.goals().map(|it| &it.object));
        let moves = collect(
            py,
            dag.moves().map(|(from, to, _, label)| Ok((&from.object, &to.object, &label.0, &label.1))),
        )?;
        (count, states, starts, goals, moves).into_bound_py_any(py)
    })
}
