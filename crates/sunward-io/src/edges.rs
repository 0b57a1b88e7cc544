//! Edges as they are read, before it is known whether all weights are integers.

use std::collections::HashMap;

use sunward::graph::{Direction, Edge, Graph, MAX_EDGES, MAX_NODES, Names, NodeId};

use crate::number::{LARGEST_INTEGER, Weight};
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

    pub fn renumber(&mut self, new_id: impl Fn(NodeId) -> NodeId) {
        for edge in &mut self.list {
            (edge.from, edge.to) = (new_id(edge.from), new_id(edge.to));
        }
    }

    /// Replaces the edges that have the same `key` by the first of them, with the sum of their weights.
    pub fn sum_by(&mut self, key: impl Fn(&Edge<u64>) -> u64, file: &str) -> Result<(), Error> {
        let holds_floats = self.packing.holds_floats(file)?;
        let add = |a: u64, b: u64| match holds_floats {
            true => {
                Some(f64::from_bits(a) + f64::from_bits(b)).filter(|sum| sum.is_finite()).map(f64::to_bits)
            }
            false => a.checked_add(b).filter(|&sum| sum <= LARGEST_INTEGER),
        };
        let overflow =
            || Error::new(file, None, "the sum of repeated entries overflows; scale the weights down");
        let (mut sums, mut places) = (Vec::new(), HashMap::new());
        for edge in &self.list {
            let place = *places.entry(key(edge)).or_insert(sums.len());
            if place == sums.len() {
                sums.push(*edge);
            } else {
                sums[place].weight = add(sums[place].weight, edge.weight).ok_or_else(overflow)?;
            }
        }
        self.list = sums;
        Ok(())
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
