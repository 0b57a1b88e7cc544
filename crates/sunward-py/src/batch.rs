//! Many queries at once.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rayon::prelude::*;
use sunward::{Error, Limits, Outcome, Reason};

use crate::convert::Number;
use crate::interrupt::in_parallel;
use crate::limits::Keywords;
use crate::outcome::raw;

/// Asks every query, on all cores. With the answers comes the name of the first limit that stopped one.
pub fn each<Q: Copy + Sync, T: Send>(
    py: Python<'_>,
    queries: &[Q],
    (threads, mut limits): (Option<usize>, Keywords),
    ask: impl Fn(Q, Limits) -> Result<T, Error> + Sync,
    stop: impl Fn(&T) -> Option<Reason> + Sync,
    raise: fn(Error) -> PyErr,
) -> PyResult<(Vec<T>, Option<&'static str>)> {
    let (progress, done) = (limits.progress.take(), AtomicUsize::new(0));
    // Another thread could change the array once the GIL is released.
    let (queries, (limits, switch)) =
        (Vec::from_iter(queries.iter().copied().enumerate()), limits.switched());
    let one = |&(index, query): &(usize, Q)| match ask(query, limits.clone()) {
        Ok(answer) if stop(&answer).is_some() && switch.is_cancelled() => {
            Err((index, Error::Stopped(Reason::Cancelled)))
        }
        other => other.map_err(|error| (index, error)),
    };
    let answers = in_parallel(py, (threads, &switch), progress.as_ref(), |report| {
        let count = |_: &_| {
            _ = progress
                .as_ref()
                .map(|_| report((done.fetch_add(1, Relaxed) + 1) as f64 / queries.len() as f64))
        };
        queries.par_iter().map(one).inspect(count).collect::<Result<Vec<_>, _>>()
    })?;
    let answers = answers.map_err(|(index, error)| match error {
        Error::Invalid(message) => raise(Error::Invalid(format!("in query {index}, {message}"))),
        other => raise(other),
    })?;
    let limit = answers.iter().find_map(stop).map(|reason| reason.name());
    Ok((answers, limit))
}

pub fn stop_of<T, W>(outcome: &Outcome<T, W>) -> Option<Reason> {
    match outcome {
        Outcome::Stopped { reason, .. } => Some(*reason),
        _ => None,
    }
}

/// Returns the outcomes, and the name of the first limit that stopped a query.
pub fn paths<'py, Q: Copy + Sync, P: Send, W: Number, T: IntoPyObject<'py>>(
    py: Python<'py>,
    queries: &[Q],
    (threads, limits): (Option<usize>, Keywords),
    ask: impl Fn(Q, Limits) -> Result<Outcome<P, W>, Error> + Sync,
    convert: impl Fn(P) -> T,
    raise: fn(Error) -> PyErr,
) -> PyResult<Bound<'py, PyAny>> {
    let ask = |query, limits| Ok(ask(query, limits)?.map(Box::new));
    let (outcomes, limit) = each(py, queries, (threads, limits), ask, stop_of, raise)?;
    let converted = |outcome: Outcome<Box<P>, W>| {
        py.check_signals()?;
        raw(py, outcome.map(|path| convert(*path)))
    };
    (outcomes.into_iter().map(converted).collect::<PyResult<Vec<_>>>()?, limit).into_bound_py_any(py)
}

/// As [`paths`], with an array of costs in place of the outcomes.
pub fn costs<'py, Q: Copy + Sync, W: Number>(
    py: Python<'py>,
    queries: &[Q],
    (threads, limits): (Option<usize>, Keywords),
    ask: impl Fn(Q, Limits) -> Result<Outcome<W, W>, Error> + Sync,
    raise: fn(Error) -> PyErr,
) -> PyResult<Bound<'py, PyAny>> {
    let (outcomes, limit) = each(py, queries, (threads, limits), ask, stop_of, raise)?;
    let costs = outcomes.into_iter().map(|outcome| outcome.found().unwrap_or(W::NO_PATH));
    (PyArray1::from_iter(py, costs), limit).into_bound_py_any(py)
}
