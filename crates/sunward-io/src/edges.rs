//! Edges as they are read, before it is known whether all weights are integers.

use sunward::graph::{Direction, Edge, Graph, MAX_EDGES, MAX_NODES, Names, NodeId};

use crate::number::Weight;
use crate::packing::Packing;
use crate::{AnyGraph, Error};

/// How many more nodes than its edges can touch a file may claim. Each takes memory on that claim alone.
const MOST_SPARE_NODES: u64 = 1_000_000;

/// Says why a file cannot have this many nodes and edges, if it cannot.
pub(crate) fn check_size(nodes: u64, edges: u64) -> Result<(), String> {
    if nodes > MAX_NODES as u64 {
        Err(format!("{nodes} nodes are more than the limit of {MAX_NODES}"))
    } else if edges > MAX_EDGES as u64 {
        Err(format!("{edges} edges are more than the limit of {MAX_EDGES}"))
    } else if nodes > 2 * edges + MOST_SPARE_NODES {
        Err(format!(
            "{nodes} nodes with only {edges} edges leave more than the limit of {MOST_SPARE_NODES} unconnected; \
             number the nodes consecutively"
        ))
    } else {
        Ok(())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Edges {
    /// Each weight is as `packing` stores it.
    pub list: Vec<Edge<u64>>,
    packing: Packing,
}

impl Edges {
    #[inline]
    pub fn push(&mut self, from: u32, to: u32, weight: Weight, line: u64) {
        let weight = self.packing.pack(weight, line, self.list.iter_mut().map(|edge| &mut edge.weight));
        self.list.push(Edge { from: NodeId::new(from), to: NodeId::new(to), weight });
    }

    /// Makes every edge cost 1.
    pub fn forget_weights(&mut self) {
        self.list.iter_mut().for_each(|edge| edge.weight = 1);
        self.packing = Packing::default();
    }

    pub fn into_graph(self, names: Names, direction: Direction, file: &str) -> Result<AnyGraph, Error> {
        let graph = if self.packing.holds_floats(file)? {
            let as_float = |Edge { from, to, weight }| Edge { from, to, weight: f64::from_bits(weight) };
            Graph::new(names, self.list.into_iter().map(as_float).collect(), direction).map(AnyGraph::Float)
        } else {
            Graph::new(names, self.list, direction).map(AnyGraph::Integer)
        };
        graph.map_err(|error| Error::new(file, None, error))
    }
}
