//! Shortest paths, and the k shortest, in a graph with named nodes.
//!
//! Build a [`Graph`], then ask it for a [`Route`].

mod adjacency;
mod alternatives;
mod between;
mod bidirectional;
mod centrality;
mod changes;
mod columns;
mod components;
mod conditions;
mod disjoint;
mod ends;
mod extent;
#[cfg(feature = "petgraph")]
mod from_petgraph;
mod geometry;
mod hierarchy;
mod load;
mod located;
mod location;
mod loops;
mod matrix;
mod metric;
mod names;
mod planner;
mod ports;
mod ranked;
mod reach;
mod roads;
mod route;
mod shapes;
mod shortest;
mod snap;
mod to_target;
mod topology;
mod totals;
mod turns;
mod wave;

use std::borrow::Cow;
use std::convert::Infallible;
use std::fmt::{self, Display, Write};
use std::sync::Arc;

use adjacency::{Links, Side};
pub use alternatives::{Alternative, Variety};
pub use centrality::{Betweenness, Centrality, Distances};
pub use changes::Changes;
pub use columns::{Column, MAX_COLUMNS};
pub(crate) use conditions::clash;
pub use conditions::{LeastTotals, MAX_WAYPOINTS};
pub use disjoint::{Cut, Disjoint, DisjointPaths};
use ends::Ends;
pub use ends::{End, EndRef};
pub use geometry::{Coordinates, Surface};
pub use hierarchy::IndexSize;
use hierarchy::{Heading, Hierarchy};
pub use load::{Load, LoadQuery};
pub use location::Location;
pub use matrix::{MAX_MATRIX_CELLS, Matrix, MatrixQuery};
use metric::Metric;
pub use names::{Names, NodeRef};
pub use ranked::{Costs, Paths, Pruned};
pub use reach::{Dag, Isochrone, PathCount, Reach, ReachQuery, ReachResult};
pub use roads::{Itinerary, Roads, Street};
pub use route::{Algorithm, Route, RouteResult};
pub use snap::{Snapped, Snapper};
use topology::Topology;
pub use totals::{HOPS, Total};
pub use turns::{MAX_TURN_NODES, Turns};

use crate::pool::Lease;
use crate::{Cost, Error, Indexed, Path, Problem, Reversible};

/// What `sunward-io` needs to build roads and to store a graph. No part of the public API.
#[doc(hidden)]
pub mod raw {
    pub use super::adjacency::{Adjacency, Link};
    pub use super::hierarchy::{Entry, HubLabels, Labels, Parts};
    pub use super::roads::{Restriction, RoadKind, RoadParts, RoadRules, TurnTimes};
    pub use super::shapes::Shapes;
    pub use super::turns::TurnParts;
}

/// The most nodes that a graph holds.
pub const MAX_NODES: usize = (1 << 31) - 1;
/// The most edges that a graph holds.
pub const MAX_EDGES: usize = (1 << 31) - 1;

/// Stands for "no node", "no edge" and the like in the algorithms' arrays.
const NONE: u32 = u32::MAX;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct $name(u32);

        impl $name {
            /// The one at this position, counting from 0.
            pub const fn new(index: u32) -> Self {
                Self(index)
            }

            /// Its position, counting from 0.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// A node, by its position in the graph's [`Names`].
    NodeId
}
id! {
    /// An edge, by its position in the list that the graph was made from.
    EdgeId
}

/// An edge of a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edge<W> {
    /// Where it starts.
    pub from: NodeId,
    /// Where it ends.
    pub to: NodeId,
    /// What it costs to cross.
    pub weight: W,
}

/// Which ways a graph's edges can be crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From `from` to `to` only.
    Directed,
    /// Both ways.
    Undirected,
}

/// A path through a [`Graph`].
pub type GraphPath<W> = Path<NodeId, W, EdgeId>;

/// An immutable multigraph with named nodes and weights `W`.
///
/// Parallel edges, self-loops and zero weights are all fine. Clones share the graph, and any number of
/// threads may query it at once. It keeps its queries' memory for reuse, so after the first a query
/// costs what it touches.
///
/// Path costs are summed in `W`. The two highest values of an integer type count as overflow.
///
/// ```
/// use sunward::Graph;
///
/// let graph = Graph::directed([(1, 2, 0.5), (2, 3, 0.25), (1, 3, 1.0)])?;
/// let path = graph.route(1, 3).shortest()?.found()?;
///
/// assert_eq!(path.cost, 0.75);
/// assert_eq!(graph.names_along(&path), ["1", "2", "3"]);
/// assert_eq!(graph.edges()[path.edges[1].index()].weight, 0.25);
/// # Ok::<(), sunward::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph<W: Cost> {
    /// The weights that queries use, which lead on to the topology.
    metric: Arc<Metric<W>>,
    columns: Option<Arc<columns::Columns>>,
    /// The index, which belongs to `metric`.
    hierarchy: Option<Arc<Hierarchy<W>>>,
    geometry: Option<Arc<geometry::Geometry>>,
    /// Set only on the handle that a query holds.
    overlay: Option<Arc<changes::Overlay<W>>>,
    /// Turn rules. Their graph of states then has the index, in place of this one.
    turning: Option<Arc<turns::Turning<W>>>,
    /// Set only on such a graph of states.
    junctions: Option<Arc<turns::Junctions>>,
}

impl<W: Cost> Graph<W> {
    /// A graph of one-way `(from, to, weight)` edges. Nodes are named as they display.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn directed<N: Display>(edges: impl IntoIterator<Item = (N, N, W)>) -> Result<Self, Error> {
        Self::from_named(edges, Direction::Directed)
    }

    /// A graph of two-way `(from, to, weight)` edges. Nodes are named as they display.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn undirected<N: Display>(edges: impl IntoIterator<Item = (N, N, W)>) -> Result<Self, Error> {
        Self::from_named(edges, Direction::Undirected)
    }

    fn from_named<N: Display>(
        edges: impl IntoIterator<Item = (N, N, W)>,
        direction: Direction,
    ) -> Result<Self, Error> {
        let (mut names, mut text) = (Names::new(), String::new());
        let mut node = |name: N| {
            text.clear();
            write!(text, "{name}").map_err(|_| Error::Invalid("a node's name failed to display".into()))?;
            names.insert(&text)
        };
        let edges =
            edges.into_iter().map(|(from, to, weight)| Ok(Edge { from: node(from)?, to: node(to)?, weight }));
        let edges = edges.collect::<Result<_, Error>>()?;
        Self::new(names, edges, direction)
    }

    /// A graph from its parts, in linear time. Use this for large graphs and for nodes without edges.
    ///
    /// ```
    /// use sunward::graph::{Direction, Edge, Graph, Names};
    ///
    /// let mut names = Names::new();
    /// let (from, to) = (names.insert("port")?, names.insert("city")?);
    /// names.insert("island")?;
    /// let graph = Graph::new(names, vec![Edge { from, to, weight: 3 }], Direction::Undirected)?;
    ///
    /// assert_eq!(graph.route("city", "island").shortest()?.found(), Err(sunward::Error::Unreachable));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidCost`] for a negative, NaN or infinite weight, [`Error::UnknownNode`] for an end
    /// that is not in `names`, and [`Error::Invalid`] past [`MAX_EDGES`].
    pub fn new(names: Names, edges: Vec<Edge<W>>, direction: Direction) -> Result<Self, Error> {
        Self::unlinked(names, edges, direction).inspect(|graph| _ = graph.links())
    }

    fn unlinked(names: Names, edges: Vec<Edge<W>>, direction: Direction) -> Result<Self, Error> {
        let metric = Arc::new(Metric::new(Arc::new(Topology::new(names, direction)), edges)?);
        let (columns, hierarchy, geometry, overlay, turning, junctions) = Default::default();
        Ok(Self { metric, columns, hierarchy, geometry, overlay, turning, junctions })
    }

    /// The same graph, with its index and coordinates, under other names.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless there is one name for each node.
    pub fn with_names(&self, names: Names) -> Result<Self, Error> {
        if names.len() != self.node_count() {
            return Err(Error::Invalid(format!("{} nodes need as many distinct names", self.node_count())));
        }
        let Self { metric, .. } = Self::unlinked(names, self.edges().to_vec(), self.direction())?;
        Ok(Self { metric, ..self.clone() })
    }

    /// The nodes' names.
    pub fn names(&self) -> &Names {
        &self.metric.topology.names
    }

    /// The edges, in the order given. An [`EdgeId`] is an index into this.
    pub fn edges(&self) -> &[Edge<W>] {
        &self.metric.edges
    }

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.names().len()
    }

    /// Which ways edges can be crossed.
    pub fn direction(&self) -> Direction {
        self.metric.topology.direction
    }

    /// Looks a node up.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], which suggests near names.
    pub fn node(&self, node: impl NodeRef) -> Result<NodeId, Error> {
        node.resolve(self.names())
    }

    /// The edges that lead from one node to another, in the order given.
    ///
    /// # Errors
    /// [`Error::UnknownNode`].
    pub fn edges_between(&self, from: impl NodeRef, to: impl NodeRef) -> Result<Vec<EdgeId>, Error> {
        let (from, to) = (self.node(from)?, self.node(to)?);
        let (onward, inward) = (self.forward().links.of(from.0), self.backward().links.of(to.0));
        let (row, other) = if onward.len() <= inward.len() { (onward, to) } else { (inward, from) };
        let links = row.iter().filter(|link| link.node == other.0);
        let mut edges: Vec<EdgeId> = links.map(|link| EdgeId(link.edge)).collect();
        edges.sort_unstable();
        Ok(edges)
    }

    /// [`edges_between`](Self::edges_between), where having none is an error.
    fn some_edges_between(&self, from: NodeId, to: NodeId) -> Result<Vec<EdgeId>, Error> {
        let edges = self.edges_between(from, to)?;
        if edges.is_empty() {
            let [from, to] = [from, to].map(|end| self.names().get(end).unwrap_or_default());
            return Err(Error::Invalid(format!("no edge leads from {from:?} to {to:?}")));
        }
        Ok(edges)
    }

    /// The names of the nodes on one of this graph's paths.
    pub fn names_along(&self, path: &GraphPath<W>) -> Vec<Cow<'_, str>> {
        path.nodes.iter().filter_map(|&node| self.names().get(node)).collect()
    }

    /// The path with its cost summed afresh. In an unfinished search a label can lag behind its parent's.
    fn recosted(&self, path: GraphPath<W>) -> GraphPath<W> {
        let weights = path.edges.iter().filter_map(|&edge| self.weight_of(edge));
        Path::new(weights.fold(W::ZERO, W::capped_plus), path.nodes, path.edges)
    }

    /// Where an edge with these ends leads from `at`, if it can be crossed from there.
    #[inline]
    fn across(&self, at: u32, from: NodeId, to: NodeId) -> Option<u32> {
        (from.0 == at || (to.0 == at && self.direction() == Direction::Undirected))
            .then_some(from.0 ^ to.0 ^ at)
    }

    #[inline]
    fn emit_links(&self, side: Side<'_, W>, node: NodeId, mut emit: impl FnMut(NodeId, W, EdgeId)) {
        if node.index() < self.node_count() {
            side.of(node.0).for_each(|link| emit(NodeId(link.node), link.weight, EdgeId(link.edge)));
        }
    }

    #[inline]
    fn links(&self) -> &Links<W> {
        self.metric.links()
    }

    #[inline]
    fn side(&self, heading: Heading) -> Side<'_, W> {
        let Links { outgoing, incoming, .. } = self.links();
        let links = incoming.as_ref().filter(|_| heading == Heading::Backward).unwrap_or(outgoing);
        Side { links, overlay: self.overlay.as_deref() }
    }

    #[inline]
    fn forward(&self) -> Side<'_, W> {
        self.side(Heading::Forward)
    }

    #[inline]
    fn backward(&self) -> Side<'_, W> {
        self.side(Heading::Backward)
    }

    /// A wave that is about to spread from those of the origins that are open.
    fn wave_from(&self, origins: &Ends<W>) -> Lease<wave::Wave<W>> {
        let mut wave = self.metric.memory.waves.lease();
        let open = origins.iter().filter(|&(node, _)| !self.is_closed(node));
        wave.restart(open.map(|(node, offset)| (node.0, offset)), self.node_count(), self.links().band_shift);
        wave
    }
}

impl<W: Cost> fmt::Debug for Graph<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({:?}, {} nodes, {} edges)", self.direction(), self.node_count(), self.edges().len())
    }
}

/// A graph is a problem like any other, so it can be searched with your own heuristic or observer. One with
/// [turn rules](Graph::with_turns) is refused, since a node alone does not tell what may follow it.
impl<W: Cost> Problem for Graph<W> {
    type State = NodeId;
    type Cost = W;
    type Label = EdgeId;
    type Error = Infallible;

    #[inline]
    fn successors(&self, node: &NodeId, emit: impl FnMut(NodeId, W, EdgeId)) -> Result<(), Infallible> {
        self.emit_links(self.forward(), *node, emit);
        Ok(())
    }

    #[inline]
    fn fault(&self) -> Option<&'static str> {
        self.has_turns().then_some("a general search would ignore this graph's turn rules; use Graph::route")
    }
}

impl<W: Cost> Reversible for Graph<W> {
    #[inline]
    fn predecessors(&self, node: &NodeId, emit: impl FnMut(NodeId, W, EdgeId)) -> Result<(), Infallible> {
        self.emit_links(self.backward(), *node, emit);
        Ok(())
    }
}

impl<W: Cost> Indexed for Graph<W> {
    #[inline]
    fn state_count(&self) -> usize {
        self.node_count()
    }

    #[inline]
    fn index_of(&self, node: &NodeId) -> usize {
        node.index()
    }

    #[inline]
    fn state_at(&self, index: usize) -> NodeId {
        NodeId(index as u32)
    }
}
