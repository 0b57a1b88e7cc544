//! Positions on roads, and the lines and itineraries of paths.

use std::collections::HashMap;
use std::convert::Infallible;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use sunward::graph::{EdgeId, Location, Snapped};
use sunward::{Error, message};

use super::{AnyView, Graph, View};
use crate::convert::{Number, either, path_of};
use crate::interrupt::{detached, is_interrupted};
use crate::outcome::raise;

type Position = [f64; 2];
/// The node, the edge and the share of it, the point's position, and its distance.
type Located = (usize, Option<(usize, f64)>, Option<Position>, f64);
/// Metres, seconds, ways and streets.
type Itinerary = (f64, f64, Vec<i64>, Vec<(String, f64)>);

impl<W: Number> View<W> {
    pub(super) fn snap_all(
        &self,
        py: Python<'_>,
        positions: &[Position],
        max_distance: Option<f64>,
    ) -> PyResult<Vec<Snapped>> {
        let snapper = self.snapper(max_distance);
        let snap =
            |(row, &position): (usize, &Position)| snapper.snap(position).map_err(|error| (row, error));
        let rows = positions.iter().enumerate().take_while(|(row, _)| row % 64 < 63 || !is_interrupted());
        detached(py, || rows.map(snap).collect::<Result<_, _>>())?.map_err(|(row, error)| {
            match positions.len() {
                // The two ends of a route are no table, and the message gives the position.
                count if count == 1 || (count == 2 && self.graph.roads().is_some()) => raise(error),
                _ => raise::<Infallible>(Error::Refused(message![format!("in row {row}, "), error])),
            }
        })
    }

    fn with_points(
        &self,
        py: Python<'_>,
        positions: &[Position],
        on_edges: &[(u32, f64)],
    ) -> PyResult<(Self, Vec<usize>)> {
        let snapped = self.snap_all(py, positions, None)?.into_iter().map(|it| Ok(it.location));
        let given = on_edges.iter().map(|&(edge, share)| self.graph.location_on(EdgeId::new(edge), share));
        let (mut points, mut known, mut numbers) = (Vec::new(), HashMap::new(), Vec::new());
        for location in snapped.chain(given) {
            let location: Location = location.map_err(raise)?;
            numbers.push(match location.along() {
                None => location.node().index(),
                Some(_) => *known.entry(location).or_insert_with(|| {
                    points.push(location);
                    self.graph.node_count() + points.len() - 1
                }),
            });
        }
        Ok((Self { graph: self.graph.clone(), changes: self.changes.clone(), points }, numbers))
    }
}

/// The graph with points for queries to start and end at, and the number of each: the positions', and then the others'.
#[pyfunction]
pub fn with_points(
    py: Python<'_>,
    graph: &Graph,
    positions: Vec<Position>,
    on_edges: Vec<(u32, f64)>,
) -> PyResult<(Graph, Vec<usize>)> {
    match &graph.0 {
        AnyView::Integer(view) => view
            .with_points(py, &positions, &on_edges)
            .map(|(it, numbers)| (Graph(AnyView::Integer(it)), numbers)),
        AnyView::Float(view) => view
            .with_points(py, &positions, &on_edges)
            .map(|(it, numbers)| (Graph(AnyView::Float(it)), numbers)),
    }
}

#[pyfunction]
pub fn locate(
    py: Python<'_>,
    graph: &Graph,
    positions: Vec<Position>,
    max_distance: Option<f64>,
) -> PyResult<Vec<Located>> {
    either!(AnyView, &graph.0, view => {
        let described = |Snapped { node, location, distance, .. }| {
            let along = location.along().map(|(edge, share)| (edge.index(), share));
            (node.index(), along, view.graph.position_of(location), distance)
        };
        Ok(view.snap_all(py, &positions, max_distance)?.into_iter().map(described).collect())
    })
}

/// The edges of some ways, and both directions of the roads of some edges.
#[pyfunction]
pub fn road_edges(graph: &Graph, ways: Vec<i64>, edges: Vec<u32>) -> PyResult<Vec<usize>> {
    either!(AnyView, &graph.0, View { graph, .. } => {
        let mut all = ways.into_iter().map(|way| graph.edges_of_way(way)).collect::<Result<Vec<_>, _>>().map_err(raise)?.concat();
        all.extend(edges.into_iter().map(EdgeId::new).flat_map(|edge| [Some(edge), graph.twin_of(edge)]).flatten());
        Ok(all.into_iter().map(EdgeId::index).collect())
    })
}

/// The positions along some paths, one after another.
#[pyfunction]
pub fn line_along<'py>(
    py: Python<'py>,
    graph: &Graph,
    paths: Vec<Bound<'py, PyAny>>,
) -> PyResult<Option<Bound<'py, PyArray2<f64>>>> {
    let mut whole: Vec<Position> = Vec::new();
    for path in &paths {
        let Some(line) = either!(AnyView, &graph.0, view => view.graph.line_along(&path_of(path)?)) else {
            return Ok(None);
        };
        whole.pop();
        whole.extend(line);
    }
    let shape = [whole.len(), 2];
    PyArray1::from_vec(py, whole.into_flattened()).reshape(shape).map(Some)
}

#[pyfunction]
pub fn itinerary(graph: &Graph, paths: Vec<Bound<'_, PyAny>>) -> PyResult<Option<Itinerary>> {
    let found = either!(AnyView, &graph.0, view => view.graph.itinerary(&paths.iter().map(path_of).collect::<PyResult<Vec<_>>>()?));
    Ok(found.map(|it| {
        (it.metres, it.seconds, it.ways, it.streets.into_iter().map(|it| (it.name, it.metres)).collect())
    }))
}

/// Each line runs from one end of its edge to the other, either way round, or is empty.
#[pyfunction]
pub fn with_shapes(graph: &Graph, mut lines: Vec<Vec<Position>>) -> PyResult<Graph> {
    either!(AnyView, &graph.0, View { graph, .. } => {
        for (line, edge) in lines.iter_mut().zip(graph.edges()).filter(|(line, _)| !line.is_empty()) {
            let Some([x, y]) = graph.position_of(edge.from) else { continue };
            let [first, last] = [line[0], line[line.len() - 1]].map(|end| (end[0] - x).hypot(end[1] - y));
            if last < first {
                line.reverse();
            }
        }
        let bends = lines.iter().map(|line| line.get(1..line.len().saturating_sub(1)).unwrap_or_default().iter().copied());
        graph.with_shapes(bends).map(Graph::from).map_err(raise)
    })
}
