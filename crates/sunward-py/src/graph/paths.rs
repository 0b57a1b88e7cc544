//! Paths and walks, one at a time.

use std::sync::{Mutex, PoisonError};

use numpy::PyArray1;
use pyo3::prelude::*;
use sunward::graph::{GraphPath, Pruned, Route};
use sunward::{Error, Stats};

use super::numbered;
use crate::convert::{Number, either};
use crate::interrupt::{callback, detached};
use crate::outcome::{Raw, item, or_limit};

/// What is listed.
#[derive(FromPyObject)]
pub enum Kind {
    /// "walks", or loopless paths by "nodes" or by "edges".
    Named(String),
    /// A column, and the factor of thinning.
    Front(String, Option<f64>),
}

type Test<W> = Box<dyn FnMut(&GraphPath<W>) -> bool + Send>;

pub enum Listing<W: Number> {
    Plain(sunward::graph::Paths<W>),
    Pruned(Pruned<W, Test<W>>),
}

impl<W: Number> Listing<W> {
    pub fn pruned(route: Route<W>, kind: &str, test: Py<PyAny>) -> Self {
        let test: Test<W> = Box::new(move |prefix| {
            callback(|py| test.bind(py).call1((numbered(prefix.clone()),))?.is_truthy()).unwrap_or(false)
        });
        Self::Pruned(if kind == "walks" {
            route.walks_where(test)
        } else {
            route.parallel_edges(kind == "edges").paths_where(test)
        })
    }

    fn next_cost(&mut self) -> Option<Result<W, Error>> {
        match self {
            Self::Plain(paths) => paths.next_cost().transpose(),
            Self::Pruned(paths) => Some(paths.next()?.map(|path| path.cost)),
        }
    }

    fn lower_bound(&self) -> W {
        match self {
            Self::Plain(paths) => paths.lower_bound(),
            Self::Pruned(paths) => paths.lower_bound(),
        }
    }

    fn stats(&self) -> Stats {
        match self {
            Self::Plain(paths) => paths.stats(),
            Self::Pruned(paths) => paths.stats(),
        }
    }
}

impl<W: Number> Iterator for Listing<W> {
    type Item = Result<GraphPath<W>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Plain(paths) => paths.next(),
            Self::Pruned(paths) => paths.next(),
        }
    }
}

enum AnyPaths {
    Integer(Listing<u64>),
    Float(Listing<f64>),
}

#[pyclass(module = "sunward._native")]
pub struct Paths(Mutex<AnyPaths>);

impl From<Listing<u64>> for Paths {
    fn from(paths: Listing<u64>) -> Self {
        Self(Mutex::new(AnyPaths::Integer(paths)))
    }
}

impl From<Listing<f64>> for Paths {
    fn from(paths: Listing<f64>) -> Self {
        Self(Mutex::new(AnyPaths::Float(paths)))
    }
}

#[pymethods]
impl Paths {
    /// `None` at the end.
    fn advance<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Raw<'py>>> {
        either!(AnyPaths, self.0.get_mut().unwrap_or_else(PoisonError::into_inner), paths => {
            let Some(next) = detached(py, || paths.next())? else { return Ok(None) };
            item(py, or_limit(next)?.map(numbered), Some(paths.lower_bound()), paths.stats()).map(Some)
        })
    }

    /// The next costs, and the outcome if a limit came first.
    fn costs<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
    ) -> PyResult<(Bound<'py, PyAny>, Option<Raw<'py>>)> {
        either!(AnyPaths, self.0.get_mut().unwrap_or_else(PoisonError::into_inner), paths => costs(py, paths, count))
    }
}

fn costs<'py, W: Number>(
    py: Python<'py>,
    paths: &mut Listing<W>,
    count: usize,
) -> PyResult<(Bound<'py, PyAny>, Option<Raw<'py>>)> {
    let mut costs = Vec::new();
    let ended = detached(py, || {
        std::iter::from_fn(|| paths.next_cost())
            .take(count)
            .try_for_each(|cost| cost.map(|cost| costs.push(cost)))
    });
    let stop = or_limit(ended?)?
        .err()
        .map(|reason| item(py, Err::<W, _>(reason), Some(paths.lower_bound()), paths.stats()));
    Ok((PyArray1::from_vec(py, costs).into_any(), stop.transpose()?))
}
