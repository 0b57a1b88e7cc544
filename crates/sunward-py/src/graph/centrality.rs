//! Sums over the shortest paths from many sources, and tables with a row for each.

use numpy::PyReadwriteArray2;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rayon::prelude::*;
use sunward::Error;
use sunward::graph::{Centrality, NodeId, ReachQuery};

use super::{AnyView, Graph, View};
use crate::convert::{Number, either};
use crate::interrupt::{in_parallel, quietly_in_parallel};
use crate::limits::Keywords;
use crate::outcome::raise;

/// What SciPy puts for a node without a predecessor.
const NO_PREDECESSOR: i32 = -9999;

/// The sources and the targets, where `None` is all; the threads; a function for progress; and the limits.
type Request = (Option<Vec<u32>>, Option<Vec<u32>>, Option<usize>, Option<Py<PyAny>>, Keywords);

impl<W: Number> View<W> {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        (sources, targets, threads, progress, limits): Request,
        answer: impl FnOnce(Centrality<'_, W>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let ((limits, switch), ids) =
            (limits.switched(), |nodes: Vec<u32>| nodes.into_iter().map(NodeId::new));
        let answer = in_parallel(py, (threads, &switch), progress.as_ref(), |report| {
            let query = self.changes.iter().fold(self.graph.centrality().limits(limits), Centrality::changes);
            let query = sources.map(ids).into_iter().fold(query.progress(report), Centrality::sources);
            answer(targets.map(ids).into_iter().fold(query, Centrality::targets))
        });
        answer?.map_err(raise)
    }
}

/// `kind` is "nodes", "nodes and ends", "edges", or "edges, split evenly".
#[pyfunction]
pub fn betweenness(py: Python<'_>, graph: &Graph, kind: &str, request: Request) -> PyResult<Vec<f64>> {
    let (has_edges, splits_evenly) = (kind.starts_with("edges"), kind.ends_with("evenly"));
    let sums = either!(AnyView, &graph.0, view => {
        view.ask(py, request, |it| it.edges(has_edges).betweenness_by(splits_evenly))
    })?;
    Ok(match kind {
        "nodes" => sums.nodes,
        "nodes and ends" => sums.nodes.iter().zip(sums.ends).map(|(through, at)| through + at).collect(),
        _ => sums.edges,
    })
}

/// For each source: how many targets it is joined to, and the distances' sum, sum of reciprocals and greatest.
#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    graph: &Graph,
    backward: bool,
    request: Request,
) -> PyResult<Bound<'py, PyAny>> {
    either!(AnyView, &graph.0, view => {
        let all = view.ask(py, request, |it| if backward { it.distances_to() } else { it.distances_from() })?;
        Vec::from_iter(all.into_iter().map(|it| (it.count, it.total, it.harmonic, it.farthest))).into_bound_py_any(py)
    })
}

fn fill_row<W: Number>(
    query: ReachQuery<W>,
    limit: f64,
    costs: &mut [f64],
    parents: Option<&mut [i32]>,
) -> Result<(), Error> {
    let query = if limit < f64::INFINITY { query.max_cost(W::from_f64(limit)) } else { query };
    let reach = query.solve()?.found()?;
    for (cost, cell) in reach.costs_by_node(W::UNREACHED).into_iter().zip(&mut *costs) {
        *cell = if (cost != W::UNREACHED) & (cost.to_f64() <= limit) { cost.to_f64() } else { f64::INFINITY };
    }
    for ((node, cost), cell) in (0..).map(NodeId::new).zip(costs).zip(parents.into_iter().flatten()) {
        *cell = reach
            .parent(node)
            .filter(|_| cost.is_finite())
            .map_or(NO_PREDECESSOR, |(parent, _)| parent.index() as i32);
    }
    Ok(())
}

/// Fills a row of costs up to `limit`, and perhaps one of predecessors, for each source.
#[pyfunction]
pub fn fill_rows(
    graph: &Graph,
    sources: Vec<u32>,
    limit: f64,
    mut costs: PyReadwriteArray2<'_, f64>,
    mut parents: Option<PyReadwriteArray2<'_, i32>>,
) -> PyResult<()> {
    let (py, (limits, switch)) = (costs.py(), Keywords::default().switched());
    either!(AnyView, &graph.0, View { graph, .. } => {
        let width = graph.node_count().max(1);
        let mut parents = parents.as_mut().map(|it| it.as_slice_mut()).transpose()?.map(|it| it.chunks_mut(width));
        let rows = costs.as_slice_mut()?.chunks_mut(width).zip(&sources).map(|row| (row, parents.as_mut().and_then(Iterator::next)));
        let rows = Vec::from_iter(rows);
        let filled = quietly_in_parallel(py, (None, &switch), || {
            rows.into_par_iter().try_for_each(|((costs, &source), parents)| {
                fill_row(graph.reach([NodeId::new(source)]).limits(limits.clone()), limit, costs, parents)
            })
        });
        filled?.map_err(raise)
    })
}
