//! All that some sources reach, as arrays that are made when asked for.

use std::collections::HashMap;

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use sunward::graph::{self, EdgeId, End, NodeId, PathCount, ReachQuery};
use sunward_io::isochrones_geojson_of;

use super::{AnyView, Graph, NO_POSITIONS, View, numbered};
use crate::convert::{Number, ceiling, either};
use crate::draw::Drawing;
use crate::files::NodeNames;
use crate::interrupt::detached;
use crate::limits::Keywords;
use crate::outcome::{InputError, Raw, raise, raw};

/// Nodes or edges, as NumPy indexes with them.
type Numbers<'py> = Bound<'py, PyArray1<i64>>;

const NO_NODE: i64 = -1;
/// Stands for "not reached" among integer costs that are all lower.
const HIGHEST_SIGNED: u64 = i64::MAX as u64;

enum AnyReach {
    Integer(graph::Reach<u64>),
    Float(graph::Reach<f64>),
}

#[pyclass(frozen, module = "sunward._native")]
pub struct Reach(AnyReach);

fn exact_costs<W: Number>(values: &[Bound<'_, PyAny>]) -> PyResult<Vec<W>> {
    values.iter().map(W::exactly).collect()
}

impl<W: Number> View<W> {
    /// Sources beyond the end of `offsets` have none.
    fn reach(
        &self,
        sources: &[u32],
        offsets: &[Bound<'_, PyAny>],
        max_cost: Option<Bound<'_, PyAny>>,
    ) -> PyResult<ReachQuery<W>> {
        let offsets = exact_costs(offsets)?.into_iter().chain(std::iter::repeat(W::ZERO));
        let ends = sources.iter().zip(offsets).map(|(&node, offset)| End::new(self.location(node), offset));
        let query = self.changes.iter().fold(self.graph.reach(ends), ReachQuery::changes);
        Ok(ceiling(max_cost)?.into_iter().fold(query, ReachQuery::max_cost))
    }
}

fn solve<W: Number>(
    py: Python<'_>,
    query: ReachQuery<W>,
    wrap: fn(graph::Reach<W>) -> AnyReach,
) -> PyResult<Raw<'_>> {
    raw(py, detached(py, || query.solve())?.map_err(raise)?.map(|reach| Reach(wrap(reach))))
}

/// Another node for each one reached, cheapest first, or `by_node` for each of the graph's.
fn related<'py, W: Number>(
    py: Python<'py>,
    reach: &graph::Reach<W>,
    by_node: bool,
    other: impl Fn(NodeId) -> Option<NodeId> + Sync,
) -> PyResult<Numbers<'py>> {
    let number = |node| other(node).map_or(NO_NODE, |it| it.index() as i64);
    let numbers = detached(py, || {
        let count = if by_node { reach.graph().node_count() } else { reach.nodes().len() };
        let mut numbers = sunward::memory::large_vec(count);
        match by_node {
            true => numbers.extend((0..count as u32).map(NodeId::new).map(number)),
            false => numbers.extend(reach.nodes().iter().copied().map(number)),
        }
        numbers
    });
    Ok(PyArray1::from_vec(py, numbers?))
}

/// Every node's cost, and what stands for those not reached: the highest `i64` if that is free.
fn integers_by_node(reach: &graph::Reach<u64>) -> (Vec<u64>, u64) {
    let costs = reach.costs_by_node(HIGHEST_SIGNED);
    let is_too_high = |(node, &cost)| cost >= HIGHEST_SIGNED && reach.cost(NodeId::new(node)).is_some();
    if reach.max_cost().is_none_or(|ceiling| ceiling >= HIGHEST_SIGNED) && (0..).zip(&costs).any(is_too_high)
    {
        return (reach.costs_by_node(u64::NO_PATH), u64::NO_PATH);
    }
    (costs, HIGHEST_SIGNED)
}

#[pymethods]
impl Reach {
    #[staticmethod]
    fn solve<'py>(
        graph: &Graph,
        sources: PyReadonlyArray1<'py, u32>,
        offsets: Vec<Bound<'py, PyAny>>,
        max_cost: Option<Bound<'py, PyAny>>,
        backward: bool,
        limits: Keywords,
    ) -> PyResult<Raw<'py>> {
        let (py, sources, limits) = (sources.py(), sources.as_slice()?, limits.watched());
        match &graph.0 {
            AnyView::Integer(view) => {
                let query = view.reach(sources, &offsets, max_cost)?;
                solve(py, query.backward(backward).limits(limits), AnyReach::Integer)
            }
            AnyView::Float(view) => {
                let query = view.reach(sources, &offsets, max_cost)?;
                solve(py, query.backward(backward).limits(limits), AnyReach::Float)
            }
        }
    }

    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        detached(py, || either!(AnyReach, &self.0, reach => reach.nodes().len()))
    }

    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Numbers<'py>> {
        either!(AnyReach, &self.0, reach => related(py, reach, false, Some))
    }

    fn parents<'py>(&self, py: Python<'py>, by_node: bool) -> PyResult<Numbers<'py>> {
        either!(AnyReach, &self.0, reach => related(py, reach, by_node, |node| Some(reach.parent(node)?.0)))
    }

    fn sources<'py>(&self, py: Python<'py>, by_node: bool) -> PyResult<Numbers<'py>> {
        either!(AnyReach, &self.0, reach => related(py, reach, by_node, |node| reach.source(node)))
    }

    /// As `sources`, but their positions among those given.
    fn source_positions<'py>(&self, py: Python<'py>, by_node: bool) -> PyResult<Numbers<'py>> {
        either!(AnyReach, &self.0, reach => {
            let sources = reach.sources();
            let positions: HashMap<_, _> = sources.iter().zip(0..sources.len() as u32).rev().collect();
            related(py, reach, by_node, |node| Some(NodeId::new(*positions.get(&reach.source_location(node)?)?)))
        })
    }

    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        either!(AnyReach, &self.0, reach => {
            let cost = |&node| reach.cost(node).unwrap_or(Number::NO_PATH);
            let costs = detached(py, || reach.nodes().iter().map(cost).collect())?;
            Ok(PyArray1::from_vec(py, costs).into_any())
        })
    }

    /// Also returns the mask of the nodes not reached, and what stands for them.
    fn costs_by_node<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mask = detached(py, || either!(AnyReach, &self.0, reach => reach.unreached_by_node()))?;
        let mask = PyArray1::from_vec(py, mask);
        match &self.0 {
            AnyReach::Integer(reach) => {
                let (costs, missing) = detached(py, || integers_by_node(reach))?;
                (PyArray1::from_vec(py, costs), mask, missing).into_bound_py_any(py)
            }
            AnyReach::Float(reach) => {
                let costs = detached(py, || reach.costs_by_node(f64::NO_PATH))?;
                (PyArray1::from_vec(py, costs), mask, f64::NO_PATH).into_bound_py_any(py)
            }
        }
    }

    fn cost<'py>(&self, py: Python<'py>, node: u32) -> PyResult<Bound<'py, PyAny>> {
        either!(AnyReach, &self.0, reach => reach.cost(NodeId::new(node)).into_bound_py_any(py))
    }

    /// `graph` knows what `number` stands for.
    fn path<'py>(&self, py: Python<'py>, graph: &Graph, number: u32) -> PyResult<Bound<'py, PyAny>> {
        let end = either!(AnyView, &graph.0, view => view.location(number));
        either!(AnyReach, &self.0, reach => {
            detached(py, || reach.path_to(end))?.map_err(raise)?.map(numbered).into_bound_py_any(py)
        })
    }

    /// The same answer under the names that pictures and messages are to use.
    fn named(&self, py: Python<'_>, names: NodeNames) -> PyResult<Self> {
        let names = names.of(either!(AnyReach, &self.0, reach => reach.graph().node_count()))?;
        let named = detached(py, || match &self.0 {
            AnyReach::Integer(reach) => reach.with_names(names).map(AnyReach::Integer),
            AnyReach::Float(reach) => reach.with_names(names).map(AnyReach::Float),
        });
        named?.map(Self).map_err(raise)
    }

    /// The text of their GeoJSON.
    fn isochrones(&self, py: Python<'_>, bands: Vec<Bound<'_, PyAny>>, limits: Keywords) -> PyResult<String> {
        either!(AnyReach, &self.0, reach => {
            if reach.graph().coordinates().is_none() {
                return Err(InputError::new_err(NO_POSITIONS));
            }
            let (bands, limits) = (exact_costs(&bands)?, limits.watched());
            detached(py, || reach.isochrones_within(&bands, limits).map(|areas| isochrones_geojson_of(reach.graph(), &areas)))?
                .map_err(raise)
        })
    }

    fn draw(&self, py: Python<'_>, bands: Vec<Bound<'_, PyAny>>) -> PyResult<Drawing> {
        either!(AnyReach, &self.0, reach => {
            let bands = exact_costs(&bands)?;
            Drawing::of(py, || sunward_viz::Drawing::reach(reach, &bands))
        })
    }

    fn dag(&self, py: Python<'_>, targets: Option<PyReadonlyArray1<'_, u32>>) -> PyResult<Dag> {
        let targets = targets.map(|targets| targets.to_vec()).transpose()?;
        let dag = either!(AnyReach, &self.0, reach => detached(py, || match targets {
            Some(targets) => reach.dag_to(targets.into_iter().map(NodeId::new)),
            None => Ok(reach.dag()),
        }));
        dag?.map(Dag).map_err(raise)
    }
}

#[pyclass(frozen, module = "sunward._native")]
pub struct Dag(graph::Dag);

#[pymethods]
impl Dag {
    /// The numbers of nodes and of edges.
    fn size(&self) -> (usize, usize) {
        (self.0.nodes().len(), self.0.edges().len())
    }

    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Numbers<'py>> {
        let numbers = detached(py, || self.0.nodes().iter().map(|node| node.index() as i64).collect());
        Ok(PyArray1::from_vec(py, numbers?))
    }

    /// Each edge's tail, head and id, flat.
    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Numbers<'py>> {
        let row = |&(tail, head, edge): &(NodeId, NodeId, EdgeId)| [tail.index(), head.index(), edge.index()];
        let numbers = detached(py, || self.0.edges().iter().flat_map(row).map(|it| it as i64).collect());
        Ok(PyArray1::from_vec(py, numbers?))
    }

    fn count<'py>(&self, py: Python<'py>, node: u32) -> PyResult<Bound<'py, PyAny>> {
        match self.0.count(NodeId::new(node)) {
            PathCount::Exact(count) => count.into_bound_py_any(py),
            other => other.to_f64().into_bound_py_any(py),
        }
    }
}
