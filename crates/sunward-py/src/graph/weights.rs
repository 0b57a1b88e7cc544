//! Other weights for a graph's edges, and further columns of them. The graphs that come back have no closures.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use sunward::graph::Column;

use super::{AnyView, Graph, Weights};
use crate::convert::{Number, either};
use crate::interrupt::{detached, quietly_in_parallel};
use crate::limits::Keywords;
use crate::outcome::raise;

fn reweighted<W: Number, V: Number>(
    py: Python<'_>,
    graph: &sunward::Graph<W>,
    weights: &[V],
    (threads, limits): (Option<usize>, Keywords),
) -> PyResult<sunward::Graph<V>> {
    let (limits, switch) = limits.switched();
    let work = || graph.with_weights_within(weights, limits);
    // Without an index it is one quick pass, which starting threads would only slow.
    let graph = match graph.index_size() {
        Some(_) => quietly_in_parallel(py, (threads, &switch), work),
        None => detached(py, work),
    };
    graph?.map_err(raise)
}

/// The array is read without the GIL, so no other thread may hold it.
#[pyfunction]
pub fn with_weights(
    py: Python<'_>,
    graph: &Graph,
    weights: Weights<'_>,
    threads: Option<usize>,
    limits: Keywords,
) -> PyResult<Graph> {
    either!(AnyView, &graph.0, view => either!(Weights, weights, weights => {
        reweighted(py, &view.graph, weights.as_slice()?, (threads, limits)).map(Graph::from)
    }))
}

#[pyfunction]
pub fn with_column(graph: &Graph, name: String, weights: Weights<'_>) -> PyResult<Graph> {
    let column = either!(Weights, weights, weights => Column::from(weights.to_vec()?));
    either!(AnyView, &graph.0, view => view.graph.with_column(name, column).map(Graph::from)).map_err(raise)
}

#[pyfunction]
pub fn column_names(graph: &Graph) -> Vec<&str> {
    either!(AnyView, &graph.0, view => view.graph.columns().map(|(name, _)| name).collect())
}

/// A copy of a further column.
#[pyfunction]
pub fn column<'py>(py: Python<'py>, graph: &Graph, name: &str) -> PyResult<Bound<'py, PyAny>> {
    let column = either!(AnyView, &graph.0, view => view.graph.column(name)).map_err(raise)?;
    Ok(either!(Column, column, weights => PyArray1::from_slice(py, weights).into_any()))
}
