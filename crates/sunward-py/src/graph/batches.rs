//! Several paths for each of many pairs of nodes.

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use sunward::graph::{GraphPath, Paths, Route, Variety};
use sunward::options::RouteOptions;
use sunward::{Error, Reason, Stats};

use super::queries::{listing, numbered_alternatives};
use super::{AnyView, Graph, View, numbered};
use crate::batch::{self, stop_of};
use crate::convert::{Number, ceiling, either};
use crate::interrupt::collect;
use crate::limits::Keywords;
use crate::outcome::{Raw, item, raise, raw, stopped};

/// The pairs, the ceiling, the threads and the limits.
type Request<'py> = (PyReadonlyArray2<'py, u32>, Option<Bound<'py, PyAny>>, Option<usize>, Keywords);
/// Each query's outcome, and the name of the first limit that stopped one.
type Outcomes<'py> = (Vec<Raw<'py>>, Option<&'static str>);

/// The first paths of a listing.
struct Listed<W> {
    paths: Vec<GraphPath<W>>,
    stop: Option<Reason>,
    lower_bound: W,
    stats: Stats,
}

impl<W: Number> Listed<W> {
    fn take(mut listing: Paths<W>, count: usize) -> Result<Self, Error> {
        let mut paths = Vec::new();
        let stop = match listing.by_ref().take(count).try_for_each(|path| path.map(|path| paths.push(path))) {
            Ok(()) => None,
            Err(Error::Stopped(reason)) => Some(reason),
            Err(error) => return Err(error),
        };
        Ok(Self { paths, stop, lower_bound: listing.lower_bound(), stats: listing.stats() })
    }

    fn into_raw(self, py: Python<'_>) -> PyResult<Raw<'_>> {
        let paths = Vec::from_iter(self.paths.into_iter().map(numbered));
        match self.stop {
            Some(reason) => stopped(py, reason, (Some(paths), Some(self.lower_bound)), self.stats),
            None => item(py, Ok(paths), None::<W>, self.stats),
        }
    }
}

impl<W: Number> View<W> {
    fn each_route<'py, T: Send>(
        &self,
        (pairs, max_cost, threads, limits): Request<'py>,
        ask: impl Fn(Route<W>) -> Result<T, Error> + Sync,
        stop: fn(&T) -> Option<Reason>,
        convert: impl Fn(T) -> PyResult<Raw<'py>>,
    ) -> PyResult<Outcomes<'py>> {
        let (py, ceiling) = (pairs.py(), ceiling(max_cost)?);
        let ask = |[from, to]: [u32; 2], limits| {
            ask(ceiling.into_iter().fold(self.route(from, to).limits(limits), Route::max_cost))
        };
        let (answers, limit) =
            batch::each(py, pairs.as_slice()?.as_chunks().0, (threads, limits), ask, stop, raise)?;
        Ok((collect(py, answers.into_iter().map(convert))?, limit))
    }
}

#[pyfunction]
pub fn batch_paths<'py>(
    py: Python<'py>,
    graph: &Graph,
    request: Request<'py>,
    kind: &str,
    count: usize,
) -> PyResult<Outcomes<'py>> {
    either!(AnyView, &graph.0, view => {
        let ask = |route| Listed::take(listing(route, kind), count);
        view.each_route(request, ask, |listed| listed.stop, |listed| listed.into_raw(py))
    })
}

#[pyfunction]
pub fn batch_alternatives<'py>(
    py: Python<'py>,
    graph: &Graph,
    request: Request<'py>,
    count: usize,
    max_overlap: Option<f64>,
    max_stretch: Option<f64>,
) -> PyResult<Outcomes<'py>> {
    let mut options = RouteOptions::default();
    (options.alternatives, options.max_overlap, options.max_stretch) =
        (Some(count), max_overlap, max_stretch);
    options.check().map_err(raise)?;
    let variety = options.variety().unwrap_or(Variety::new(count));
    either!(AnyView, &graph.0, view => view.each_route(
        request,
        |route| route.alternatives(variety),
        stop_of,
        |outcome| raw(py, outcome.map(numbered_alternatives)),
    ))
}
