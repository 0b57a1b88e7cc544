//! Drawings of a graph's answers.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use sunward::graph::{EdgeId, GraphPath, NodeId};
use sunward::options::RouteOptions;
use sunward::{Graph, Path};
use sunward_viz::{MAX_PATHS, Panel, Trace};

use super::View;
use super::queries::listing;
use crate::convert::Number;
use crate::draw::Drawing;
use crate::files::NodeNames;
use crate::limits::Keywords;
use crate::options::Request;
use crate::outcome::{InputError, raise};
use crate::tour::Tour;

/// A path's cost, nodes and edges.
pub type Numbered<'py> = (Bound<'py, PyAny>, Vec<u32>, Vec<u32>);
/// The arguments of `ranked`.
pub type Ranked<'py> = (u32, u32, PyBackedStr, Option<Bound<'py, PyAny>>, Request<RouteOptions>);

fn path_of<W: Number>((cost, nodes, edges): Numbered<'_>) -> PyResult<GraphPath<W>> {
    Ok(Path::new(
        W::exactly(&cost)?,
        nodes.into_iter().map(NodeId::new).collect(),
        edges.into_iter().map(EdgeId::new).collect(),
    ))
}

impl<W: Number> View<W> {
    fn named(&self, names: NodeNames) -> PyResult<Graph<W>> {
        self.graph.with_names(names.of(self.graph.node_count())?).map_err(raise)
    }

    pub(super) fn draw(
        &self,
        py: Python<'_>,
        names: NodeNames,
        paths: Vec<Numbered<'_>>,
        keywords: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Drawing> {
        let ends = paths.first().and_then(|(_, nodes, _)| Some([*nodes.first()?, *nodes.last()?]));
        let ends = ends.ok_or_else(|| InputError::new_err("there is no path to draw"))?;
        let (graph, paths) =
            (self.named(names)?, paths.into_iter().map(path_of).collect::<PyResult<Vec<_>>>()?);
        let search = keywords.map(Request::<RouteOptions>::again).transpose()?;
        let route = self.limited(ends, None, Keywords::default())?;
        Drawing::of(py, || {
            let trace = search
                .map(|it| Trace::record(|observer| it.options.apply(route).shortest_observed(observer)).1);
            sunward_viz::Drawing::graph(
                &graph,
                ends.map(NodeId::new),
                self.changes.as_ref(),
                &[Panel::new(paths).trace(trace)],
            )
        })
    }

    pub(super) fn draw_ranked(
        &self,
        py: Python<'_>,
        names: NodeNames,
        (from, to, kind, max_cost, Request { options, limits }): Ranked<'_>,
        count: usize,
        is_replay: bool,
    ) -> PyResult<Drawing> {
        let (graph, route) = (self.named(names)?, options.apply(self.limited([from, to], max_cost, limits)?));
        Drawing::of(py, || {
            let mut paths = Vec::new();
            let ended = listing(route.clone(), &kind)
                .take(count.min(MAX_PATHS))
                .try_for_each(|path| path.map(|path| paths.push(path)));
            let caption = match ended {
                Err(error) => error.to_string(),
                Ok(()) if paths.is_empty() && count > 0 => "unreachable".into(),
                Ok(()) => String::new(),
            };
            let trace = is_replay.then(|| Trace::listing(listing(route, &kind), paths.len().max(1)));
            let panel = Panel::new(paths).caption(caption).trace(trace);
            sunward_viz::Drawing::graph(&graph, [from, to].map(NodeId::new), self.changes.as_ref(), &[panel])
        })
    }

    pub(super) fn draw_tour(
        &self,
        py: Python<'_>,
        names: NodeNames,
        stops: Vec<u32>,
        tour: &Tour,
    ) -> PyResult<Drawing> {
        let (graph, stops) = (self.named(names)?, Vec::from_iter(stops.into_iter().map(NodeId::new)));
        Drawing::of(py, || {
            sunward_viz::Drawing::graph_tour(&graph, &stops, self.changes.as_ref(), tour.get())
        })
    }
}
