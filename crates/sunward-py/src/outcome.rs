//! Outcomes and errors on their way to Python.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sunward::optimize::Improvement;
use sunward::{Error, Guarantee, Outcome, Reason, Stats};

pyo3::import_exception!(sunward._errors, InputError);
pyo3::import_exception!(sunward._errors, CostOverflow);
pyo3::import_exception!(sunward._errors, LimitReached);

/// `(status, answer, factor, lower bound, expanded, generated, seconds)`. The status is `None` if the answer was
/// found, `"unreachable"`, or the limit's name. The factor is 1 for an optimal answer, and `None` for no guarantee.
pub type Raw<'py> = Bound<'py, PyTuple>;

pub fn raise<E: std::fmt::Display>(error: Error<E>) -> PyErr {
    match error {
        Error::Overflow => CostOverflow::new_err("a path's cost overflows; use smaller weights, or floats"),
        Error::Stopped(reason) => LimitReached::new_err(reason.name()),
        other => InputError::new_err(crate::notes::spell(&other.message())),
    }
}

pub fn raw<'py, T: IntoPyObject<'py>, C: IntoPyObject<'py>>(
    py: Python<'py>,
    outcome: Outcome<T, C>,
) -> PyResult<Raw<'py>> {
    let (guarantee, stats) = (outcome.guarantee(), outcome.stats());
    match outcome {
        Outcome::Found { answer, .. } => pack(py, (None, Some(answer), guarantee), None::<C>, stats),
        Outcome::Unreachable { .. } => {
            pack(py, (Some("unreachable"), None::<T>, guarantee), None::<C>, stats)
        }
        Outcome::Stopped { reason, best, lower_bound, .. } => {
            pack(py, (Some(reason.name()), best, guarantee), lower_bound, stats)
        }
    }
}

/// A search that a limit stopped.
pub fn stopped<'py, T: IntoPyObject<'py>, C: IntoPyObject<'py>>(
    py: Python<'py>,
    reason: Reason,
    (best, lower_bound): (Option<T>, Option<C>),
    stats: Stats,
) -> PyResult<Raw<'py>> {
    pack(py, (Some(reason.name()), best, Guarantee::None), lower_bound, stats)
}

/// An item of an iterator, whose answers are all exact.
pub fn item<'py, T: IntoPyObject<'py>, C: IntoPyObject<'py>>(
    py: Python<'py>,
    item: Result<T, Reason>,
    lower_bound: Option<C>,
    stats: Stats,
) -> PyResult<Raw<'py>> {
    match item {
        Ok(answer) => pack(py, (None, Some(answer), Guarantee::Optimal), None::<C>, stats),
        Err(reason) => stopped(py, reason, (None::<T>, lower_bound), stats),
    }
}

/// Sets a limit apart from the errors, which are raised.
pub fn or_limit<T, E: std::fmt::Display>(result: Result<T, Error<E>>) -> PyResult<Result<T, Reason>> {
    match result {
        Err(Error::Stopped(reason)) => Ok(Err(reason)),
        other => other.map(Ok).map_err(raise),
    }
}

fn pack<'py>(
    py: Python<'py>,
    (status, answer, guarantee): (Option<&str>, Option<impl IntoPyObject<'py>>, Guarantee),
    lower_bound: Option<impl IntoPyObject<'py>>,
    stats: Stats,
) -> PyResult<Raw<'py>> {
    let factor = match guarantee {
        Guarantee::Optimal => Some(1.0),
        Guarantee::Within(factor) => Some(factor),
        _ => None,
    };
    (status, answer, factor, lower_bound, stats.expanded, stats.generated, stats.elapsed.as_secs_f64())
        .into_pyobject(py)
}

pub fn history(history: &[Improvement]) -> Vec<(u64, f64, f64)> {
    history.iter().map(|it| (it.step, it.elapsed.as_secs_f64(), it.cost)).collect()
}
