//! petgraph's graphs as problems.

use std::convert::Infallible;

use petgraph::Direction::Incoming;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, NodeIndexable};

use crate::{Cost, Indexed, Problem, Reversible};

/// Makes a problem of a reference to a petgraph graph, with no copying. States are its node ids, and labels its edge
/// ids. `cost` gives each edge's cost. It needs the feature `petgraph`.
///
/// ```
/// use petgraph::graph::{DiGraph, NodeIndex};
/// use sunward::search::Searcher;
/// use sunward::{Query, problem};
///
/// let graph = DiGraph::<(), f64>::from_edges([(0, 1, 2.0), (1, 2, 0.5), (0, 2, 3.0)]);
/// let roads = problem::from_petgraph(&graph, |edge| *edge.weight());
/// let path = Searcher::dense().search(Query::between(roads, NodeIndex::new(0), NodeIndex::new(2)))?.found()?;
/// assert_eq!((path.cost, graph[path.edges[1]]), (2.5, 0.5));
/// # Ok::<(), sunward::Error>(())
/// ```
pub fn from_petgraph<G: IntoEdges, C: Cost, F: Fn(G::EdgeRef) -> C>(graph: G, cost: F) -> FromPetgraph<G, F> {
    FromPetgraph { graph, cost }
}

/// The problem that [`from_petgraph`] returns. It is [`Indexed`] and [`Reversible`] if the graph allows.
#[derive(Clone, Copy, Debug)]
pub struct FromPetgraph<G, F> {
    graph: G,
    cost: F,
}

impl<G: IntoEdges, C: Cost, F: Fn(G::EdgeRef) -> C> Problem for FromPetgraph<G, F> {
    type State = G::NodeId;
    type Cost = C;
    type Label = G::EdgeId;
    type Error = Infallible;

    #[inline]
    fn successors(
        &self,
        &node: &G::NodeId,
        mut emit: impl FnMut(G::NodeId, C, G::EdgeId),
    ) -> Result<(), Infallible> {
        self.graph.edges(node).for_each(|edge| emit(edge.target(), (self.cost)(edge), edge.id()));
        Ok(())
    }
}

impl<G: IntoEdgesDirected, C: Cost, F: Fn(G::EdgeRef) -> C> Reversible for FromPetgraph<G, F> {
    #[inline]
    fn predecessors(
        &self,
        &node: &G::NodeId,
        mut emit: impl FnMut(G::NodeId, C, G::EdgeId),
    ) -> Result<(), Infallible> {
        for edge in self.graph.edges_directed(node, Incoming) {
            // Some kinds of graph give an incoming edge with this node as its source.
            let other = if edge.target() == node { edge.source() } else { edge.target() };
            emit(other, (self.cost)(edge), edge.id());
        }
        Ok(())
    }
}

impl<G: IntoEdges + NodeIndexable, C: Cost, F: Fn(G::EdgeRef) -> C> Indexed for FromPetgraph<G, F> {
    #[inline]
    fn state_count(&self) -> usize {
        self.graph.node_bound()
    }

    #[inline]
    fn index_of(&self, &node: &G::NodeId) -> usize {
        self.graph.to_index(node)
    }

    #[inline]
    fn state_at(&self, index: usize) -> G::NodeId {
        self.graph.from_index(index)
    }
}
