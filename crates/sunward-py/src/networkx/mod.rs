//! A NetworkX graph under one weight, converted only as far as searches have come.
//!
//! Reading a node's edges costs less than NetworkX's own visit to it, so no query pays for the rest of a large graph.

mod rows;
mod search;

use pyo3::exceptions::{PyKeyError, PyNotImplementedError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
pub use rows::has_odd_weight;
use rows::{Length, Rows, refusal};
use search::{Front, NONE};
use sunward::graph::NodeId;

use crate::convert::{Number, either};
use crate::graph::{AnyView, Graph, build};
use crate::interrupt::{detached, pause_at};
use crate::limits::Keywords;

type Object<'py> = Bound<'py, PyAny>;
/// A length and the nodes.
type Found<'py> = Option<(Object<'py>, Bound<'py, PyList>)>;

struct State {
    rows: Rows,
    fronts: [Front; 2],
    /// The library's graph, once all has been read.
    whole: Option<Py<Graph>>,
    /// How many nodes all searches have settled.
    work: usize,
    /// Whether searches to all nodes have led to reading the edges that they did not come to.
    has_read_rest: bool,
    /// How much more often the library's shortest path has been one of several than the only one.
    surplus_of_ties: i32,
}

#[pyclass(module = "sunward._native")]
pub struct Snapshot(State);

/// A weight function, a heuristic or another thread may ask while a search is under way.
fn lend<'a>(snapshot: &'a Bound<'_, Snapshot>) -> PyResult<PyRefMut<'a, Snapshot>> {
    snapshot.try_borrow_mut().map_err(|_| refusal("another search of this graph is under way"))
}

/// The shortest path, if no other comes within rounding of it. NetworkX's choice among ties then does not matter.
fn only_shortest<W: Number>(graph: &sunward::Graph<W>, [from, to]: [u32; 2]) -> Option<Vec<u32>> {
    let route = graph.route(NodeId::new(from), NodeId::new(to)).limits(Keywords::default().watched());
    let mut paths = route.parallel_edges(true).paths();
    let first = paths.next()?.ok()?;
    let is_alone =
        paths.next_cost().ok()?.is_none_or(|next| next.to_f64() > first.cost.to_f64() * (1.0 + 1e-9));
    is_alone.then(|| first.nodes.iter().map(|node| node.index() as u32).collect())
}

impl State {
    fn named<'py>(&self, py: Python<'py>, numbers: &[u32]) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, numbers.iter().map(|&node| &self.rows.nodes[node as usize]))
    }

    fn numbers(&mut self, nodes: &Object<'_>) -> PyResult<Vec<u32>> {
        nodes.try_iter()?.map(|node| self.rows.given(&node?)).collect()
    }

    fn spread(&mut self, sources: &Object<'_>, cutoff: Option<f64>) -> PyResult<()> {
        let (py, sources) = (sources.py(), self.numbers(sources)?);
        self.fronts[0].dijkstra(py, &mut self.rows, &sources, (NONE, cutoff.unwrap_or(f64::INFINITY)))?;
        let (before, settled, node_count) =
            (self.work, self.fronts[0].settled.len(), self.rows.node_count(py)?);
        self.work += settled;
        // The few edges that are left cost little now, and knowing them all shortens searches from both ends.
        if before >= node_count
            && 2 * settled >= node_count
            && !std::mem::replace(&mut self.has_read_rest, true)
        {
            match self.rows.read_all(py) {
                Err(error) if error.is_instance_of::<PyNotImplementedError>(py) => {}
                other => _ = other?,
            }
        }
        Ok(())
    }

    fn lengths<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (Front { labels, settled, .. }, nodes, lengths) =
            (&self.fronts[0], &self.rows.nodes, PyDict::new(py));
        let mut items = Vec::new();
        // Taking a batch of the nodes first lets the fetches of their objects overlap.
        for batch in settled.chunks(64) {
            items.extend(
                batch.iter().map(|&it| (nodes[it as usize].clone_ref(py), labels[it as usize].length())),
            );
            items.drain(..).try_for_each(|(node, length)| lengths.set_item(node, length.object(py)))?;
        }
        Ok(lengths)
    }

    fn whole(&mut self, py: Python<'_>) -> PyResult<Py<Graph>> {
        if let Some(graph) = &self.whole {
            return Ok(graph.clone());
        }
        let (rows, mut ends, mut weights) = (&mut self.rows, Vec::new(), Vec::new());
        for node in rows.read_all(py)? {
            let range = rows.of(py, node, 0)?;
            ends.extend(rows.arcs[range.clone()].iter().map(|arc| [node, arc.head]));
            weights.extend(rows.arcs[range].iter().map(|arc| arc.weight));
        }
        let graph = match rows.arcs.iter().any(|arc| arc.is_float) {
            true => Graph::from(build(py, rows.nodes.len(), &ends, &weights, true)?),
            false => build(
                py,
                rows.nodes.len(),
                &ends,
                &Vec::from_iter(weights.iter().map(|&it| it as u64)),
                true,
            )?
            .into(),
        };
        Ok(self.whole.insert(Py::new(py, graph)?).clone())
    }

    /// Searches again if the path's weights have been edited since they were read. NetworkX does not see such edits, and
    /// raising the weights along a path is the usual one. A search gives the length, the path and how many of its edges were
    /// read forwards.
    fn checked<'py>(
        &mut self,
        py: Python<'py>,
        search: impl Fn(&mut Self) -> PyResult<Option<(Length, Vec<u32>, usize)>>,
    ) -> PyResult<Found<'py>> {
        let (is_reused, mut found) =
            (!self.rows.arcs.is_empty() && !self.rows.is_unweighted(py), search(self)?);
        if let Some((_, path, forward)) = found.as_ref().filter(|_| is_reused) {
            let mut checks = (0..)
                .zip(path.windows(2))
                .map(|(step, it)| self.rows.is_current(py, [it[0], it[1]], usize::from(step >= *forward)));
            if checks.find(|it| !matches!(it, Ok(true))).transpose()?.is_some() {
                self.rows.forget_edges();
                (self.whole, self.work, self.has_read_rest) = (None, 0, false);
                found = search(self)?;
            }
        }
        found.map(|(length, path, _)| Ok((length.object(py), self.named(py, &path)?))).transpose()
    }

    fn arrival(&self, is_reached: bool, target: u32) -> Option<(Length, Vec<u32>, usize)> {
        let front = &self.fronts[0];
        is_reached.then(|| (front.labels[target as usize].length(), front.path_to(target), usize::MAX))
    }

    fn by_library(&mut self, py: Python<'_>, ends: [u32; 2]) -> PyResult<Option<(Length, Vec<u32>, usize)>> {
        let Some(whole) = self.whole.as_ref().filter(|_| self.surplus_of_ties < 8) else { return Ok(None) };
        let path =
            either!(AnyView, &whole.get().0, view => detached(py, || only_shortest(&view.graph, ends)))?;
        self.surplus_of_ties = (self.surplus_of_ties + if path.is_some() { -1 } else { 1 }).max(-8);
        let Some(path) = path else { return Ok(None) };
        let mut length = Length::ZERO;
        for step in path.windows(2) {
            let range = self.rows.of(py, step[0], 0)?;
            length = self.rows.arcs[range]
                .iter()
                .find(|arc| arc.head == step[1])
                .map_or(length, |&arc| length.plus(arc));
        }
        Ok(Some((length.checked()?, path, usize::MAX)))
    }

    /// Reads the rest of the graph once that is cheap beside both this search and all so far.
    fn count_work(&mut self, py: Python<'_>, node_count: usize) -> PyResult<()> {
        let settled = self.fronts.iter().map(|front| front.settled.len()).sum::<usize>();
        self.work += settled;
        if self.whole.is_none() && self.work >= 2 * node_count && settled >= (node_count / 4).max(256) {
            match self.whole(py) {
                Err(error) if error.is_instance_of::<PyNotImplementedError>(py) => self.work = 0,
                other => _ = other?,
            }
        }
        Ok(())
    }
}

/// Every node that is passed in must be in the graph.
#[pymethods]
impl Snapshot {
    #[new]
    fn new<'py>(
        successors: Object<'py>,
        predecessors: Object<'py>,
        weight: Object<'py>,
        is_multigraph: bool,
    ) -> Self {
        let rows = Rows::new([successors, predecessors], weight, is_multigraph);
        Self(State {
            rows,
            fronts: Default::default(),
            whole: None,
            work: 0,
            has_read_rest: false,
            surplus_of_ties: 0,
        })
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
        self.0.rows.traverse(&visit)
    }

    fn lengths<'py>(
        this: &Bound<'py, Self>,
        sources: &Object<'py>,
        cutoff: Option<f64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let state = &mut lend(this)?.0;
        state.spread(sources, cutoff).and_then(|()| state.lengths(this.py()))
    }

    /// The lengths, and the paths from the sources, or if `are_reversed` to them.
    fn paths<'py>(
        this: &Bound<'py, Self>,
        sources: &Object<'py>,
        cutoff: Option<f64>,
        are_reversed: bool,
        has_lengths: bool,
    ) -> PyResult<(Option<Bound<'py, PyDict>>, Bound<'py, PyDict>)> {
        let (py, state) = (this.py(), &mut lend(this)?.0);
        state.spread(sources, cutoff)?;
        let (front, nodes, paths, step) =
            (&state.fronts[0], &state.rows.nodes, PyDict::new(py), PyList::new(py, [0])?);
        for (at, &node) in front.settled.iter().enumerate() {
            pause_at(py, at)?;
            step.set_item(0, &nodes[node as usize])?;
            let before = match nodes.get(front.labels[node as usize].parent as usize) {
                Some(parent) => paths.get_item(parent)?.ok_or_else(|| PyKeyError::new_err(parent.clone()))?,
                None => PyList::empty(py).into_any(),
            };
            paths.set_item(
                &nodes[node as usize],
                if are_reversed { step.add(before) } else { before.add(&step) }?,
            )?;
        }
        Ok((has_lengths.then(|| state.lengths(py)).transpose()?, paths))
    }

    /// Each node's predecessors on shortest paths, and the lengths.
    fn predecessors<'py>(
        this: &Bound<'py, Self>,
        sources: &Object<'py>,
        cutoff: Option<f64>,
    ) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyDict>)> {
        let (py, state) = (this.py(), &mut lend(this)?.0);
        state.spread(sources, cutoff)?;
        let (State { rows, fronts: [front, _], .. }, lists) = (&mut *state, PyDict::new(py));
        front
            .seen
            .iter()
            .try_for_each(|&node| lists.set_item(&rows.nodes[node as usize], PyList::empty(py)))?;
        for (at, &node) in front.settled.iter().enumerate() {
            pause_at(py, at)?;
            let (length, range) = (front.labels[node as usize].length(), rows.of(py, node, 0)?);
            let is_tight = |arc: &&rows::Arc| {
                front
                    .labels
                    .get(arc.head as usize)
                    .is_some_and(|it| it.length().value == length.plus(**arc).value)
            };
            for arc in rows.arcs[range].iter().filter(is_tight) {
                let list = lists.as_any().get_item(&rows.nodes[arc.head as usize])?;
                list.cast::<PyList>()?.append(&rows.nodes[node as usize])?;
            }
        }
        Ok((lists, state.lengths(py)?))
    }

    /// For each distinct source in order, the nodes whose paths start there.
    fn cells<'py>(this: &Bound<'py, Self>, sources: &Object<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        let state = &mut lend(this)?.0;
        state.spread(sources, None)?;
        let (front, mut cells, mut owners) =
            (&state.fronts[0], Vec::<Vec<u32>>::new(), std::collections::HashMap::new());
        for &node in &front.settled {
            let owner = owners.get(&front.labels[node as usize].parent).copied().unwrap_or(cells.len());
            cells.resize_with(cells.len().max(owner + 1), Vec::new);
            cells[owner].push(node);
            owners.insert(node, owner);
        }
        cells.iter().map(|cell| state.named(this.py(), cell)).collect()
    }

    /// By Dijkstra's algorithm. Without a cutoff, a graph of `node_count` may be read whole.
    fn path<'py>(
        this: &Bound<'py, Self>,
        sources: &Object<'py>,
        target: &Object<'py>,
        cutoff: Option<f64>,
        node_count: usize,
    ) -> PyResult<Found<'py>> {
        let (py, state) = (this.py(), &mut lend(this)?.0);
        let (sources, target) = (state.numbers(sources)?, state.rows.given(target)?);
        state.checked(py, |state| {
            if let (&[source], None) = (&sources[..], cutoff)
                && let Some(found) = state.by_library(py, [source, target])?
            {
                return Ok(Some(found));
            }
            let is_reached = state.fronts[0].dijkstra(
                py,
                &mut state.rows,
                &sources,
                (target, cutoff.unwrap_or(f64::INFINITY)),
            )?;
            state.fronts[1].settled.clear();
            state.count_work(py, node_count).map(|()| state.arrival(is_reached, target))
        })
    }

    /// From both ends, which must differ. `needs_length` if the sum must be made in NetworkX's order.
    fn between<'py>(
        this: &Bound<'py, Self>,
        ends: [Object<'py>; 2],
        needs_length: bool,
        node_count: usize,
    ) -> PyResult<Found<'py>> {
        let (py, state) = (this.py(), &mut lend(this)?.0);
        let (ends, is_unweighted) =
            ([state.rows.given(&ends[0])?, state.rows.given(&ends[1])?], state.rows.is_unweighted(py));
        state.checked(py, |state| {
            if !is_unweighted
                && let Some(found) = state.by_library(py, ends)?.filter(|it| !(needs_length && it.0.is_float))
            {
                return Ok(Some(found));
            }
            let search =
                if is_unweighted && !needs_length { search::by_levels } else { search::from_both_ends };
            let meeting = search(py, &mut state.rows, &mut state.fronts, ends)?;
            if !is_unweighted {
                state.count_work(py, node_count)?;
            }
            Ok(meeting.map(|(node, length)| {
                let mut path = state.fronts[0].path_to(node);
                let forward = path.len() - 1;
                path.extend(state.fronts[1].trail(node).skip(1));
                (length, path, forward)
            }))
        })
    }

    fn astar<'py>(
        this: &Bound<'py, Self>,
        ends: [Object<'py>; 2],
        heuristic: &Object<'py>,
        cutoff: Option<f64>,
    ) -> PyResult<Found<'py>> {
        let (py, state) = (this.py(), &mut lend(this)?.0);
        let query =
            ([state.rows.given(&ends[0])?, state.rows.given(&ends[1])?], cutoff.unwrap_or(f64::INFINITY));
        state.checked(py, |state| {
            let is_reached = state.fronts[0].astar(&mut state.rows, query, (heuristic, &ends[1]))?;
            Ok(state.arrival(is_reached, query.0[1]))
        })
    }

    /// How many nodes the last search from both ends settled. `None` once the library's graph has been made.
    fn last_work(this: &Bound<'_, Self>) -> PyResult<Option<usize>> {
        let state = &lend(this)?.0;
        Ok(state.whole.is_none().then(|| state.fronts.iter().map(|front| front.settled.len()).sum()))
    }

    /// The library's graph, which is directed. If this is the first call, its nodes and edges are in the order of
    /// `G.adjacency()`.
    fn whole(this: &Bound<'_, Self>) -> PyResult<Py<Graph>> {
        lend(this)?.0.whole(this.py())
    }

    /// Whether every edge that has been read has a weight above zero.
    fn are_positive(this: &Bound<'_, Self>) -> PyResult<bool> {
        let rows = &lend(this)?.0.rows;
        Ok(!rows.has_hidden && rows.arcs.iter().all(|arc| arc.weight > 0.0))
    }

    /// Whether both ints and floats are among the weights that have been read.
    fn are_mixed(this: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(lend(this)?.0.rows.arcs.windows(2).any(|it| it[0].is_float != it[1].is_float))
    }

    fn numbers(this: &Bound<'_, Self>, nodes: &Object<'_>) -> PyResult<Vec<u32>> {
        lend(this)?.0.numbers(nodes)
    }

    fn named<'py>(this: &Bound<'py, Self>, numbers: Vec<u32>) -> PyResult<Bound<'py, PyList>> {
        let state = &lend(this)?.0;
        match numbers.iter().all(|&node| (node as usize) < state.rows.nodes.len()) {
            true => state.named(this.py(), &numbers),
            false => Err(PyKeyError::new_err("no node has such a number")),
        }
    }
}
