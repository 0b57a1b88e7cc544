//! Edges as they are read, before it is known whether all weights are integers.

use sunward::graph::{Direction, Edge, Graph, MAX_EDGES, MAX_NODES, Names, NodeId};

use crate::number::Weight;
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
    /// Each weight is an integer, or the bits of a float once `first_float` is set.
    pub list: Vec<Edge<u64>>,
    first_float: Option<u64>,
    /// The line of the first integer that a float would round.
    first_inexact: Option<u64>,
}

impl Edges {
    #[inline]
    pub fn push(&mut self, from: u32, to: u32, weight: Weight, line: u64) {
        let weight = match weight {
            Weight::Integer(integer) => {
                if integer >> 53 != 0 && integer as f64 as u128 != u128::from(integer) {
                    self.first_inexact.get_or_insert(line);
                }
                if self.first_float.is_some() { (integer as f64).to_bits() } else { integer }
            }
            Weight::Float(float) => {
                if self.first_float.is_none() {
                    self.first_float = Some(line);
                    self.list.iter_mut().for_each(|edge| edge.weight = (edge.weight as f64).to_bits());
                }
                float.to_bits()
            }
        };
        self.list.push(Edge { from: NodeId::new(from), to: NodeId::new(to), weight });
    }

    /// Makes every edge cost 1.
    pub fn forget_weights(&mut self) {
        self.list.iter_mut().for_each(|edge| edge.weight = 1);
        (self.first_float, self.first_inexact) = (None, None);
    }

    pub fn into_graph(self, names: Names, direction: Direction, file: &str) -> Result<AnyGraph, Error> {
        let graph = match (self.first_float, self.first_inexact) {
            (None, _) => Graph::new(names, self.list, direction).map(AnyGraph::Integer),
            (Some(_), None) => {
                let as_float = |Edge { from, to, weight }| Edge { from, to, weight: f64::from_bits(weight) };
                Graph::new(names, self.list.into_iter().map(as_float).collect(), direction)
                    .map(AnyGraph::Float)
            }
            (Some(float), Some(inexact)) => {
                let message = format!(
                    "this weight is too large to stay exact beside the fractional one on line {float}; \
                     make all weights whole, or write this one like 1.5e18"
                );
                return Err(Error::new(file, Some(inexact), message));
            }
        };
        graph.map_err(|error| Error::new(file, None, error))
    }
}
