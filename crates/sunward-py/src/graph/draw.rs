//! Drawings of a graph's answers.

use pyo3::prelude::*;
use sunward::Graph;
use sunward::graph::{GraphPath, Location, Route};
use sunward_viz::{MAX_PATHS, Panel, Trace};

use super::View;
use super::conditions::Conditions;
use super::paths::{Kind, Listing};
use crate::convert::{Number, path_of};
use crate::draw::Drawing;
use crate::files::NodeNames;
use crate::limits::Keywords;
use crate::options::Request;
use crate::outcome::{InputError, raise};
use crate::tour::Tour;

/// The arguments of `ranked`.
pub type Ranked<'py> = (u32, u32, Kind, Option<Bound<'py, PyAny>>, Request<Conditions>);

impl<W: Number> View<W> {
    fn named(&self, names: NodeNames) -> PyResult<Graph<W>> {
        self.graph.with_names(names.of(self.graph.node_count())?).map_err(raise)
    }

    fn ends_of(&self, path: &GraphPath<W>) -> Option<[Location; 2]> {
        match (path.edges.first().zip(path.edges.last()), path.skipped) {
            (Some((&first, &last)), [before, after]) if path.skipped != [0.0; 2] => Some([
                self.graph.location_on(first, before).ok()?,
                self.graph.location_on(last, 1.0 - after).ok()?,
            ]),
            _ => Some([*path.nodes.first()?, *path.nodes.last()?].map(Location::from)),
        }
    }

    pub(super) fn draw(
        &self,
        py: Python<'_>,
        names: NodeNames,
        paths: Vec<Bound<'_, PyAny>>,
        keywords: Option<&Bound<'_, PyAny>>,
        figures: Vec<(f64, f64)>,
    ) -> PyResult<Drawing> {
        let (graph, paths) = (self.named(names)?, paths.iter().map(path_of).collect::<PyResult<Vec<_>>>()?);
        let ends = paths.first().and_then(|path| self.ends_of(path));
        let ends = ends.ok_or_else(|| InputError::new_err("there is no path to draw"))?;
        let conditions = keywords.map(Request::<Conditions>::again).transpose()?.map(|it| it.options);
        let waypoints = Vec::from_iter(conditions.iter().flat_map(|it| &it.via).map(|&it| self.location(it)));
        // A search under conditions has no events.
        let search = conditions.map(|it| it.options).filter(|it| !it.has_via && it.limit.is_empty());
        let route = self.graph.route(ends[0], ends[1]).limits(Keywords::default().watched());
        let route = self.changes.iter().fold(route, Route::changes);
        Drawing::of(py, || {
            let trace =
                search.map(|it| Trace::record(|observer| it.apply(route).shortest_observed(observer)).1);
            let panel = if figures.is_empty() {
                Panel::new(paths)
            } else {
                Panel::alternatives(
                    paths.into_iter().zip(figures).map(|(path, (overlap, stretch))| (path, overlap, stretch)),
                )
            };
            sunward_viz::Drawing::graph_via(
                &graph,
                ends,
                &waypoints,
                self.changes.as_ref(),
                &[panel.trace(trace)],
            )
        })
    }

    pub(super) fn draw_ranked(
        &self,
        py: Python<'_>,
        names: NodeNames,
        (from, to, kind, max_cost, request): Ranked<'_>,
        count: usize,
        is_replay: bool,
    ) -> PyResult<Drawing> {
        let list = || self.ranked([from, to], &kind, max_cost.clone(), &request);
        let (graph, listing, again) = (self.named(names)?, list()?, is_replay.then(list).transpose()?);
        let (ends, changes) = ([from, to].map(|end| self.location(end)), self.changes.as_ref());
        let waypoints = Vec::from_iter(request.options.via.iter().map(|&it| self.location(it)));
        Drawing::of(py, || {
            let (mut paths, most) =
                (Vec::new(), if matches!(kind, Kind::Front(..)) { count } else { count.min(MAX_PATHS) });
            let caption = match listing.take(most).try_for_each(|path| path.map(|path| paths.push(path))) {
                Err(error) => error.to_string(),
                Ok(()) if paths.is_empty() && count > 0 => "unreachable".into(),
                Ok(()) => String::new(),
            };
            if let Kind::Front(column, _) = &kind {
                return Ok(sunward_viz::Drawing::pareto(&graph, ends, &waypoints, changes, &paths, column)?
                    .caption(caption));
            }
            let trace = again.and_then(|again| match again {
                Listing::Plain(listing) => Some(Trace::listing(listing, paths.len().max(1))),
                Listing::Pruned(_) => None,
            });
            sunward_viz::Drawing::graph_via(
                &graph,
                ends,
                &waypoints,
                changes,
                &[Panel::new(paths).caption(caption).trace(trace)],
            )
        })
    }

    pub(super) fn draw_tour(
        &self,
        py: Python<'_>,
        names: NodeNames,
        stops: Vec<u32>,
        tour: &Tour,
    ) -> PyResult<Drawing> {
        let (graph, stops) =
            (self.named(names)?, Vec::from_iter(stops.into_iter().map(|stop| self.location(stop))));
        Drawing::of(py, || {
            sunward_viz::Drawing::graph_tour_of(&graph, &stops, self.changes.as_ref(), tour.get())
        })
    }
}
