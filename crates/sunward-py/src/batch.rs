//! Many queries at once.

use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rayon::prelude::*;
use sunward::{Error, Limits, Outcome, Path};

use crate::convert::Number;
use crate::interrupt::quietly_in_parallel;
use crate::limits::Keywords;
use crate::outcome::raw;

/// Returns the outcomes if paths are to be built, and otherwise an array of costs. With either comes the name of
/// the first limit that stopped a query.
pub fn answer<'py, Q: Copy + Sync, N: Send, E: Send, W: Number, T: IntoPyObject<'py>>(
    py: Python<'py>,
    queries: &[Q],
    build: bool,
    (threads, limits): (Option<usize>, Keywords),
    ask: impl Fn(Q, Limits) -> Result<Outcome<Path<N, W, E>, W>, Error> + Sync,
    convert: impl Fn(Path<N, W, E>) -> T,
    raise: fn(Error) -> PyErr,
) -> PyResult<Bound<'py, PyAny>> {
    // Another thread could change the array once the GIL is released.
    let (queries, (limits, switch)) =
        (Vec::from_iter(queries.iter().copied().enumerate()), limits.switched());
    let one = |&(index, query): &(usize, Q)| match ask(query, limits.clone()) {
        Ok(Outcome::Stopped { .. }) if switch.is_cancelled() => {
            Err((index, Error::Stopped(sunward::Reason::Cancelled)))
        }
        Ok(outcome) => Ok(outcome.map(|path| (path.cost, build.then(|| Box::new(path))))),
        Err(error) => Err((index, error)),
    };
    let outcomes = quietly_in_parallel(py, (threads, &switch), || {
        queries.par_iter().map(one).collect::<Result<Vec<_>, _>>()
    })?;
    let outcomes = outcomes.map_err(|(index, error)| match error {
        Error::Invalid(message) => raise(Error::Invalid(format!("in query {index}, {message}"))),
        other => raise(other),
    })?;
    let limit = outcomes.iter().find_map(|outcome| match outcome {
        Outcome::Stopped { reason, .. } => Some(reason.name()),
        _ => None,
    });
    if build {
        let converted = |outcome: Outcome<(W, Option<Box<_>>), W>| {
            py.check_signals()?;
            raw(py, outcome.map(|(_, path)| path.map(|path| convert(*path))))
        };
        return (outcomes.into_iter().map(converted).collect::<PyResult<Vec<_>>>()?, limit)
            .into_bound_py_any(py);
    }
    let costs = outcomes.into_iter().map(|outcome| outcome.found().map_or(W::NO_PATH, |(cost, _)| cost));
    (PyArray1::from_iter(py, costs), limit).into_bound_py_any(py)
}
