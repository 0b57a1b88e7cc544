//! Paths and walks, one at a time.

use std::sync::{Mutex, PoisonError};

use numpy::PyArray1;
use pyo3::prelude::*;

use super::numbered;
use crate::convert::{Number, either};
use crate::interrupt::detached;
use crate::outcome::{Raw, item, or_limit};

enum AnyPaths {
    Integer(sunward::graph::Paths<u64>),
    Float(sunward::graph::Paths<f64>),
}

#[pyclass(module = "sunward._native")]
pub struct Paths(Mutex<AnyPaths>);

impl From<sunward::graph::Paths<u64>> for Paths {
    fn from(paths: sunward::graph::Paths<u64>) -> Self {
        Self(Mutex::new(AnyPaths::Integer(paths)))
    }
}

impl From<sunward::graph::Paths<f64>> for Paths {
    fn from(paths: sunward::graph::Paths<f64>) -> Self {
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
    paths: &mut sunward::graph::Paths<W>,
    count: usize,
) -> PyResult<(Bound<'py, PyAny>, Option<Raw<'py>>)> {
    let mut costs = Vec::new();
    let ended = detached(py, || {
        std::iter::from_fn(|| paths.next_cost().transpose())
            .take(count)
            .try_for_each(|cost| cost.map(|cost| costs.push(cost)))
    });
    let stop = or_limit(ended?)?
        .err()
        .map(|reason| item(py, Err::<W, _>(reason), Some(paths.lower_bound()), paths.stats()));
    Ok((PyArray1::from_vec(py, costs).into_any(), stop.transpose()?))
}
