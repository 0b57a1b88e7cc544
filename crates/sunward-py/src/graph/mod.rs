//! Graphs.

mod adjacency;
pub mod batches;
pub mod centrality;
pub mod conditions;
mod draw;
mod paths;
mod queries;
pub mod reach;
pub mod roads;
pub mod turns;
pub mod weights;

use std::path::PathBuf;

use conditions::Conditions;
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
pub use paths::Paths;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sunward::graph::{
    Changes, Coordinates, Direction, Edge, EdgeId, Location, Names, NodeId, Route, Snapper,
};
use sunward_io::{
    AnyGraph, GraphFile, GraphOptions, Profile, read_coordinates, read_graph, read_no_through, read_turns,
};

use crate::convert::{Number, either, numbered};
use crate::draw::Drawing;
use crate::files::{self, Input, NodeNames, Positions};
use crate::interrupt::{abandonable, detached, in_parallel};
use crate::limits::Keywords;
use crate::notes::spell;
use crate::options::Request;
use crate::outcome::{InputError, raise};

/// A graph of this many nodes and edges takes long enough to build that Ctrl-C should not wait for it.
const LEAST_LONG_BUILD: usize = 1 << 21;
const NO_POSITIONS: &str = "the graph has no positions; give it some with with_positions()";

/// A graph as its queries see it.
pub struct View<W: Number> {
    pub graph: sunward::Graph<W>,
    pub changes: Option<Changes<W>>,
    /// Points on roads, which queries know by the numbers that follow the nodes'.
    points: Vec<Location>,
}

impl<W: Number> View<W> {
    #[inline]
    fn location(&self, number: u32) -> Location {
        let point = (number as usize).checked_sub(self.graph.node_count()).and_then(|it| self.points.get(it));
        point.copied().unwrap_or(NodeId::new(number).into())
    }

    fn route(&self, from: u32, to: u32) -> Route<W> {
        self.changes.iter().fold(self.graph.route(self.location(from), self.location(to)), Route::changes)
    }

    fn snapper(&self, max_distance: Option<f64>) -> Snapper<W> {
        let snapper = self.changes.iter().fold(self.graph.snapper(), Snapper::changes);
        max_distance.into_iter().fold(snapper, Snapper::max_distance)
    }
}

pub enum AnyView {
    Integer(View<u64>),
    Float(View<f64>),
}

#[pyclass(frozen, module = "sunward._native")]
pub struct Graph(pub AnyView);

impl<G: Into<AnyGraph>> From<G> for Graph {
    fn from(graph: G) -> Self {
        Self(match graph.into() {
            AnyGraph::Integer(graph) => AnyView::Integer(View { graph, changes: None, points: Vec::new() }),
            AnyGraph::Float(graph) => AnyView::Float(View { graph, changes: None, points: Vec::new() }),
        })
    }
}

#[derive(FromPyObject)]
pub enum Weights<'py> {
    Integer(PyReadonlyArray1<'py, u64>),
    Float(PyReadonlyArray1<'py, f64>),
}

pub fn build<W: Number>(
    py: Python<'_>,
    count: usize,
    ends: &[[u32; 2]],
    weights: &[W],
    directed: bool,
) -> PyResult<sunward::Graph<W>> {
    let edge = |(&[from, to], &weight): (&[u32; 2], &W)| Edge {
        from: NodeId::new(from),
        to: NodeId::new(to),
        weight,
    };
    let edges = ends.iter().zip(weights).map(edge).collect();
    let direction = if directed { Direction::Directed } else { Direction::Undirected };
    let build = move || sunward::Graph::new(Names::numbered(0, count)?, edges, direction);
    if count + ends.len() < LEAST_LONG_BUILD { detached(py, build) } else { abandonable(py, build) }?
        .map_err(raise)
}

#[pymethods]
impl Graph {
    /// `ends` has a row for each edge.
    #[new]
    fn new(
        py: Python<'_>,
        count: usize,
        ends: PyReadonlyArray2<'_, u32>,
        weights: Weights<'_>,
        directed: bool,
    ) -> PyResult<Self> {
        let ends = ends.as_slice()?.as_chunks().0;
        either!(Weights, weights, weights => build(py, count, ends, weights.as_slice()?, directed).map(Self::from))
    }

    #[staticmethod]
    fn from_adjacency<'py>(
        adjacency: &Bound<'py, PyAny>,
        index: &Bound<'py, pyo3::types::PyDict>,
        weight: &Bound<'py, PyAny>,
        directed: bool,
        multigraph: bool,
    ) -> PyResult<(Self, Vec<Py<PyAny>>, adjacency::Findings)> {
        adjacency::convert(adjacency, index, weight, directed, multigraph)
    }

    /// `columns` are the source's, the target's, the weight's and the names'; `flags` are undirected, unweighted and degrees.
    /// `matrix` is adjacency, zero edges and summing duplicates. `others` are the files of positions, turns and nodes
    /// that are not passed through, and the profile.
    #[staticmethod]
    fn read<'py>(
        py: Python<'py>,
        input: Input,
        columns: [Option<String>; 4],
        flags: [bool; 3],
        matrix: (bool, Option<bool>, Option<bool>),
        others: (Option<Input>, Option<Input>, Option<Input>, Option<PathBuf>),
        keep: Vec<String>,
    ) -> PyResult<(Self, Bound<'py, PyAny>)> {
        let ([source, target, weight, names], [undirected, unweighted, degrees]) = (columns, flags);
        let (coords, turns, no_through, profile) = others;
        let mut options = GraphOptions::new()
            .undirected(undirected)
            .unweighted(unweighted)
            .degrees(degrees && coords.is_none());
        let (adjacency, zero_edges, sum_duplicates) = matrix;
        options = zero_edges.into_iter().fold(options.adjacency(adjacency), GraphOptions::zero_edges);
        options = sum_duplicates.into_iter().fold(options, GraphOptions::sum_duplicates);
        options = source.into_iter().fold(options, GraphOptions::source);
        options = target.into_iter().fold(options, GraphOptions::target);
        options = weight.into_iter().fold(options, GraphOptions::weight);
        options = keep.into_iter().fold(options, GraphOptions::keep);
        options = names.into_iter().fold(options, GraphOptions::names);
        if let Some(profile) = profile {
            options = options.profile(
                Profile::open(profile).map_err(|error| InputError::new_err(spell(&error.message())))?,
            );
        }
        let mut graph = input.read(py, |source| read_graph(source, &options))?.graph;
        if let Some(coords) = coords {
            let coordinates = coords.read(py, |source| read_coordinates(source, graph.names(), degrees))?;
            graph = graph.with_coordinates(coordinates).map_err(raise)?;
        }
        if let Some(turns) = turns {
            graph = turns.read(py, |source| read_turns(source, &graph))?;
        }
        if let Some(nodes) = no_through {
            graph = nodes.read(py, |source| read_no_through(source, &graph))?;
        }
        let ids = graph.roads().filter(|_| graph.names().first_number().is_none());
        let ids = ids.and_then(|_| {
            graph.names().iter().map(|name| name.parse::<i64>().ok()).collect::<Option<Vec<_>>>()
        });
        let names = ids.map_or_else(|| files::names(py, graph.names()), |ids| ids.into_bound_py_any(py))?;
        Ok((graph.into(), names))
    }

    fn write<'py>(
        &self,
        py: Python<'py>,
        path: Option<PathBuf>,
        names: NodeNames,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let names = names.of(self.size().0)?;
        let file =
            either!(AnyView, &self.0, view => GraphFile::new(view.graph.with_names(names).map_err(raise)?));
        files::write(py, path, |out| file.write_as_it_is(out))
    }

    /// The numbers of nodes and of edges, and whether it is directed and prepared.
    fn size(&self) -> (usize, usize, bool, bool) {
        either!(AnyView, &self.0, View { graph, .. } => {
            (graph.node_count(), graph.edges().len(), graph.direction() == Direction::Directed, graph.index_size().is_some())
        })
    }

    /// The edges' ends, flat, and their weights.
    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        either!(AnyView, &self.0, View { graph, .. } => {
            let ends = graph.edges().iter().flat_map(|edge| [edge.from, edge.to]).map(|end| end.index() as u32);
            let weights = graph.edges().iter().map(|edge| edge.weight);
            (PyArray1::from_iter(py, ends), PyArray1::from_iter(py, weights)).into_bound_py_any(py)
        })
    }

    /// Its roads' profile, and whether it has turn rules and shapes.
    fn features(&self) -> (Option<&str>, bool, bool) {
        either!(AnyView, &self.0, View { graph, .. } => {
            (graph.roads().map(|roads| roads.profile()), graph.has_turns(), graph.has_shapes())
        })
    }

    fn has_integer_weights(&self) -> bool {
        matches!(self.0, AnyView::Integer(_))
    }

    fn edges_between(&self, source: u32, target: u32) -> PyResult<Vec<usize>> {
        let edges = either!(AnyView, &self.0, view => view.graph.edges_between(NodeId::new(source), NodeId::new(target)));
        Ok(edges.map_err(raise)?.into_iter().map(EdgeId::index).collect())
    }

    fn components(&self, py: Python<'_>, strong: bool) -> PyResult<Vec<u32>> {
        let direction = if strong { Direction::Directed } else { Direction::Undirected };
        detached(py, || either!(AnyView, &self.0, view => view.graph.components(direction)))
    }

    fn prepare(
        &self,
        py: Python<'_>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
        limits: Keywords,
    ) -> PyResult<Self> {
        let (limits, switch) = limits.switched();
        let prepared = in_parallel(
            py,
            (threads, &switch),
            progress.as_ref(),
            |report| either!(AnyView, &self.0, view => view.graph.prepare_within(limits, report).map(Self::from)),
        );
        prepared?.map_err(raise)
    }

    /// The graph with just these changes.
    fn changed(
        &self,
        nodes: Vec<u32>,
        edges: Vec<u32>,
        weights: Vec<(u32, Bound<'_, PyAny>)>,
    ) -> PyResult<Self> {
        fn changed<W: Number>(
            view: &View<W>,
            closed: [&[u32]; 2],
            weights: &[(u32, Bound<'_, PyAny>)],
        ) -> PyResult<View<W>> {
            let mut changes = view.graph.changes();
            for (edge, weight) in weights {
                changes.raise(EdgeId::new(*edge), W::exactly(weight)?).map_err(raise)?;
            }
            closed[0]
                .iter()
                .try_for_each(|&node| changes.close_node(NodeId::new(node)).map(drop))
                .map_err(raise)?;
            closed[1]
                .iter()
                .try_for_each(|&edge| changes.close_edge(EdgeId::new(edge)).map(drop))
                .map_err(raise)?;
            Ok(View { graph: view.graph.clone(), changes: Some(changes), points: Vec::new() })
        }
        Ok(Self(match &self.0 {
            AnyView::Integer(view) => AnyView::Integer(changed(view, [&nodes, &edges], &weights)?),
            AnyView::Float(view) => AnyView::Float(changed(view, [&nodes, &edges], &weights)?),
        }))
    }

    fn with_positions(&self, positions: PyReadonlyArray2<'_, f64>, degrees: bool) -> PyResult<Self> {
        let coordinates = files::coordinates(&positions, degrees)?;
        either!(AnyView, &self.0, view => view.graph.with_coordinates(coordinates).map(Self::from))
            .map_err(raise)
    }

    fn positions<'py>(&self, py: Python<'py>) -> Option<Positions<'py>> {
        self.coordinates().map(|coordinates| files::positions(py, coordinates, self.size().0))
    }

    /// The nearest open node to each row.
    fn snap(
        &self,
        py: Python<'_>,
        positions: Vec<[f64; 2]>,
        max_distance: Option<f64>,
    ) -> PyResult<Vec<usize>> {
        if self.coordinates().is_none() {
            return Err(InputError::new_err(NO_POSITIONS));
        }
        let nodes = either!(AnyView, &self.0, view => {
            view.snap_all(py, &positions, max_distance)
        });
        Ok(nodes?.into_iter().map(|snapped| snapped.node.index()).collect())
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        source: u32,
        target: u32,
        max_cost: Option<Bound<'py, PyAny>>,
        keywords: Request<Conditions>,
    ) -> PyResult<crate::outcome::Raw<'py>> {
        either!(AnyView, &self.0, view => view.path(py, [source, target], max_cost, keywords))
    }

    fn cost<'py>(
        &self,
        py: Python<'py>,
        source: u32,
        target: u32,
        max_cost: Option<Bound<'py, PyAny>>,
        keywords: Request<Conditions>,
    ) -> PyResult<crate::outcome::Raw<'py>> {
        either!(AnyView, &self.0, view => view.cost(py, [source, target], max_cost, keywords))
    }

    fn ranked(
        &self,
        source: u32,
        target: u32,
        kind: paths::Kind,
        max_cost: Option<Bound<'_, PyAny>>,
        keywords: Request<Conditions>,
    ) -> PyResult<Paths> {
        either!(AnyView, &self.0, view => view.ranked([source, target], &kind, max_cost, &keywords).map(Paths::from))
    }

    /// `variety` is the count, the most overlap and the most stretch.
    fn alternatives<'py>(
        &self,
        py: Python<'py>,
        source: u32,
        target: u32,
        variety: (usize, Option<f64>, Option<f64>),
        max_cost: Option<Bound<'py, PyAny>>,
        keywords: Request<Conditions>,
    ) -> PyResult<crate::outcome::Raw<'py>> {
        either!(AnyView, &self.0, view => view.alternatives(py, [source, target], variety, max_cost, keywords))
    }

    fn batch<'py>(
        &self,
        py: Python<'py>,
        pairs: PyReadonlyArray2<'py, u32>,
        build: bool,
        threads: Option<usize>,
        limits: Keywords,
    ) -> PyResult<Bound<'py, PyAny>> {
        let pairs = pairs.as_slice()?.as_chunks().0;
        either!(AnyView, &self.0, view => {
            let route = |[from, to]: [u32; 2], limits| view.route(from, to).limits(limits);
            if build {
                let ask = |pair, limits| route(pair, limits).shortest();
                crate::batch::paths(py, pairs, (threads, limits), ask, numbered, raise)
            } else {
                crate::batch::costs(py, pairs, (threads, limits), |pair, limits| route(pair, limits).cost(), raise)
            }
        })
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        sources: Vec<u32>,
        targets: Vec<u32>,
        threads: Option<usize>,
        limits: Keywords,
    ) -> PyResult<Bound<'py, PyAny>> {
        either!(AnyView, &self.0, view => view.matrix(py, [sources, targets], threads, limits))
    }

    /// With the `keywords` of a search, it also shows what that explores. Alternatives have `figures`: overlap and stretch.
    fn draw(
        &self,
        py: Python<'_>,
        names: NodeNames,
        paths: Vec<Bound<'_, PyAny>>,
        keywords: Option<&Bound<'_, PyAny>>,
        figures: Vec<(f64, f64)>,
    ) -> PyResult<Drawing> {
        either!(AnyView, &self.0, view => view.draw(py, names, paths, keywords, figures))
    }

    /// Lists `count` paths afresh, and draws them.
    fn draw_ranked(
        &self,
        py: Python<'_>,
        names: NodeNames,
        query: draw::Ranked<'_>,
        count: usize,
        is_replay: bool,
    ) -> PyResult<Drawing> {
        either!(AnyView, &self.0, view => view.draw_ranked(py, names, query, count, is_replay))
    }

    fn draw_tour(
        &self,
        py: Python<'_>,
        names: NodeNames,
        stops: Vec<u32>,
        tour: &crate::tour::Tour,
    ) -> PyResult<Drawing> {
        either!(AnyView, &self.0, view => view.draw_tour(py, names, stops, tour))
    }

    fn tour<'py>(
        &self,
        py: Python<'py>,
        stops: Vec<u32>,
        request: crate::tour::Request,
    ) -> PyResult<crate::tour::Answer<'py>> {
        either!(AnyView, &self.0, view => {
            let query = view.graph.tour(stops.into_iter().map(|stop| view.location(stop)));
            crate::tour::solve(py, request, view.changes.iter().fold(query, sunward::tour::TourQuery::changes))
        })
    }
}

impl Graph {
    fn coordinates(&self) -> Option<&Coordinates> {
        either!(AnyView, &self.0, view => view.graph.coordinates())
    }
}
