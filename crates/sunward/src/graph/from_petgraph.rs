//! Copying a petgraph graph.

use petgraph::visit::{EdgeRef, GraphProp, IntoEdgeReferences, NodeIndexable};

use super::{Direction, Edge, Graph, Names, NodeId};
use crate::{Cost, Error};

impl<W: Cost> Graph<W> {
    /// Copies a reference to a petgraph graph, which needs the feature `petgraph`. A node's [`NodeId`] and name are its
    /// index there, and edges are numbered in the order of `edge_references`.
    ///
    /// ```
    /// use petgraph::graph::UnGraph;
    ///
    /// let theirs = UnGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 5), (0, 2, 10)]);
    /// let ours = sunward::Graph::from_petgraph(&theirs, |edge| *edge.weight())?;
    /// let costs = ours.route("2", "0").paths().map(|path| Ok(path?.cost));
    /// assert_eq!(costs.collect::<Result<Vec<_>, sunward::Error>>()?, [9, 10]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_petgraph<G>(graph: G, mut weight: impl FnMut(G::EdgeRef) -> W) -> Result<Self, Error>
    where
        G: IntoEdgeReferences + NodeIndexable + GraphProp,
    {
        let names = Names::numbered(0, graph.node_bound())?;
        let node = |id| NodeId(graph.to_index(id) as u32);
        let edge = |edge: G::EdgeRef| Edge {
            from: node(edge.source()),
            to: node(edge.target()),
            weight: weight(edge),
        };
        let direction = if graph.is_directed() { Direction::Directed } else { Direction::Undirected };
        Self::new(names, graph.edge_references().map(edge).collect(), direction)
    }
}
