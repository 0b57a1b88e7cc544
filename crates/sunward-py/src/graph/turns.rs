//! Turn rules, and link loading.

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use sunward::graph::{LoadQuery, NodeId};
use sunward_io::read_trips;

use super::{AnyView, Graph};
use crate::convert::{Number, either};
use crate::files::{Input, NodeNames};
use crate::interrupt::{detached, quietly_in_parallel};
use crate::limits::Keywords;
use crate::outcome::raise;

/// A rule's nodes, and its cost unless it is a ban.
type Rule<'py> = (Vec<u32>, Option<Bound<'py, PyAny>>);
/// The flows, the cost, and the trips that have no path.
type Load<'py> = (Bound<'py, PyArray1<f64>>, f64, Vec<usize>);

/// The graph that comes back has no closures.
#[pyfunction]
pub fn with_turns(
    py: Python<'_>,
    graph: &Graph,
    rules: Vec<Rule<'_>>,
    no_through: Vec<u32>,
    u_turns: bool,
) -> PyResult<Graph> {
    either!(AnyView, &graph.0, view => {
        let mut turns = view.graph.turns();
        for (nodes, cost) in rules {
            let nodes = nodes.into_iter().map(NodeId::new);
            match cost {
                Some(cost) => turns.price(nodes, Number::exactly(&cost)?),
                None => turns.ban(nodes),
            }
            .map_err(raise)?;
        }
        no_through.into_iter().try_for_each(|node| turns.no_through(NodeId::new(node)).map(drop)).map_err(raise)?;
        if !u_turns {
            turns.ban_u_turns();
        }
        detached(py, || view.graph.with_turns(&turns))?.map(Graph::from).map_err(raise)
    })
}

#[pyfunction]
pub fn load<'py>(
    graph: &Graph,
    pairs: PyReadonlyArray2<'py, u32>,
    amounts: PyReadonlyArray1<'py, f64>,
    threads: Option<usize>,
    limits: Keywords,
) -> PyResult<Load<'py>> {
    let (py, (limits, switch)) = (pairs.py(), limits.switched());
    let trips = pairs.as_slice()?.as_chunks().0.iter().zip(amounts.as_slice()?);
    let load = either!(AnyView, &graph.0, view => {
        let trips = trips.map(|(&[from, to], &amount)| (view.location(from), view.location(to), amount));
        let query = view.changes.iter().fold(view.graph.load(trips).limits(limits), LoadQuery::changes);
        quietly_in_parallel(py, (threads, &switch), || query.solve())?.map_err(raise)?
    });
    Ok((PyArray1::from_vec(py, load.flows), load.cost, load.unreachable))
}

/// An end's node, and if it is a point its edge and its share.
type End = (usize, Option<(usize, f64)>);

#[pyfunction]
pub fn trips(
    py: Python<'_>,
    graph: &Graph,
    names: NodeNames,
    input: Input,
) -> PyResult<Vec<(End, End, f64)>> {
    let trips = either!(AnyView, &graph.0, view => {
        let named = view.graph.with_names(names.of(view.graph.node_count())?).map_err(raise)?;
        input.read(py, |source| read_trips(source, &named, &view.snapper(None)))?
    });
    let end = |it: sunward::graph::Location| {
        (it.node().index(), it.along().map(|(edge, share)| (edge.index(), share)))
    };
    Ok(trips.into_iter().map(|(from, to, amount)| (end(from), end(to), amount)).collect())
}
