//! Closures and delays that last for some queries only.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::adjacency::Link;
use super::turns::Turning;
use super::{EdgeId, Graph, NodeId, NodeRef};
use crate::{Cost, Error};

/// Closed nodes, closed edges and raised weights, for [`Route::changes`](super::Route::changes).
///
/// The graph itself stays as it is, and so does its [index](Graph::prepare). Answers are exact.
///
/// ```
/// use sunward::Graph;
///
/// let graph = Graph::undirected([("a", "b", 1), ("b", "c", 1), ("a", "c", 5)])?.prepare()?;
/// let mut roadworks = graph.changes();
/// roadworks.close_between("b", "c")?;
///
/// assert_eq!(graph.route("a", "c").changes(&roadworks).shortest()?.found()?.cost, 5);
/// assert_eq!(graph.route("a", "c").shortest()?.found()?.cost, 2);
/// # Ok::<(), sunward::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Changes<W: Cost> {
    pub(super) graph: Graph<W>,
    overlay: Arc<Overlay<W>>,
}

#[derive(Clone, Debug)]
pub(super) struct Overlay<W> {
    closed_nodes: HashSet<u32>,
    /// `None` for a closed edge.
    weights: HashMap<u32, Option<W>>,
    /// Most links are unchanged, which these tell more quickly.
    maybe_closed: Filter,
    maybe_changed: Filter,
    /// The same changes to the graph's states, if it has turn rules.
    of_states: OnceLock<Arc<Overlay<W>>>,
}

/// A set of numbers that also holds all others with the same last bits.
#[derive(Clone, Debug, Default)]
struct Filter([u64; 32]);

impl Filter {
    fn insert(&mut self, number: u32) {
        self.0[number as usize / 64 % 32] |= 1 << (number % 64);
    }

    #[inline]
    fn contains(&self, number: u32) -> bool {
        self.0[number as usize / 64 % 32] >> (number % 64) & 1 != 0
    }
}

impl<W: Cost> Overlay<W> {
    fn new() -> Self {
        let (closed_nodes, weights, maybe_closed, maybe_changed, of_states) = Default::default();
        Self { closed_nodes, weights, maybe_closed, maybe_changed, of_states }
    }

    fn close(&mut self, node: NodeId) {
        self.closed_nodes.insert(node.0);
        self.maybe_closed.insert(node.0);
    }

    pub fn of_states(&self, graph: &Graph<W>, Turning { states, prices }: &Turning<W>) -> Arc<Self> {
        let translate = || {
            let mut overlay = Self::new();
            let closed = self.closed_nodes.iter().flat_map(|&node| states.states_at(NodeId(node)));
            closed.for_each(|state| overlay.close(state));
            let ends = self.weights.keys().map(|&edge| graph.edges()[edge as usize]);
            let ends: HashSet<NodeId> = ends.flat_map(|edge| [edge.from, edge.to]).collect();
            for state in ends.into_iter().flat_map(|node| states.states_at(node)) {
                for transition in states.forward().links.of(state.0).iter().map(|link| EdgeId(link.edge)) {
                    if let Some(weight) = self.weights.get(&states.edge_at(transition).0) {
                        overlay
                            .change(transition, weight.map(|it| it.capped_plus(prices[transition.index()])));
                    }
                }
            }
            Arc::new(overlay)
        };
        Arc::clone(self.of_states.get_or_init(translate))
    }

    /// The link's weight, unless it or the node that it leads to is closed.
    #[inline]
    pub fn weight(&self, link: Link<W>) -> Option<W> {
        if self.maybe_closed.contains(link.node) | self.maybe_changed.contains(link.edge) {
            self.look_up(link)
        } else {
            Some(link.weight)
        }
    }

    /// The edge's changed weight, which begins as `weight`.
    fn change(&mut self, edge: EdgeId, weight: Option<W>) -> &mut Option<W> {
        self.maybe_changed.insert(edge.0);
        self.weights.entry(edge.0).or_insert(weight)
    }

    #[inline(never)]
    fn look_up(&self, link: Link<W>) -> Option<W> {
        let weight = self.weights.get(&link.edge).copied().unwrap_or(Some(link.weight));
        weight.filter(|_| !self.closed_nodes.contains(&link.node))
    }
}

impl<W: Cost> Graph<W> {
    /// An empty set of changes to this graph.
    pub fn changes(&self) -> Changes<W> {
        Changes { graph: self.clone(), overlay: Arc::new(Overlay::new()) }
    }

    /// Makes this handle, and no other, see the changes.
    pub(crate) fn apply(&mut self, changes: &Changes<W>) -> Result<(), Error> {
        let states = |graph: &Self| graph.turning.as_ref().map(|turning| Arc::as_ptr(&turning.states.metric));
        if !Arc::ptr_eq(&self.metric, &changes.graph.metric) || states(self) != states(&changes.graph) {
            return Err(Error::Invalid("these changes were made for another graph".into()));
        }
        let Overlay { closed_nodes, weights, .. } = &*changes.overlay;
        self.overlay = (closed_nodes.len() + weights.len() > 0).then(|| Arc::clone(&changes.overlay));
        Ok(())
    }

    pub(super) fn is_closed(&self, node: NodeId) -> bool {
        self.overlay.as_ref().is_some_and(|overlay| overlay.closed_nodes.contains(&node.0))
    }

    /// An edge's weight under the changes, or `None` if it is closed.
    #[inline]
    pub(super) fn weight_of(&self, edge: EdgeId) -> Option<W> {
        let changed = self.overlay.as_ref().and_then(|overlay| overlay.weights.get(&edge.0));
        changed.copied().unwrap_or(Some(self.edges()[edge.index()].weight))
    }
}

impl<W: Cost> Changes<W> {
    /// No path may start at, end at or pass through this node.
    ///
    /// # Errors
    /// [`Error::UnknownNode`].
    pub fn close_node(&mut self, node: impl NodeRef) -> Result<&mut Self, Error> {
        let node = self.graph.node(node)?;
        self.edit().close(node);
        Ok(self)
    }

    /// Closes one edge.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such edge.
    pub fn close_edge(&mut self, edge: EdgeId) -> Result<&mut Self, Error> {
        self.original_weight(edge)?;
        *self.edit().change(edge, None) = None;
        Ok(self)
    }

    /// Closes every edge that leads from one node to the other. In a directed graph, the way back stays open.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], or [`Error::Invalid`] if no edge does.
    pub fn close_between(&mut self, from: impl NodeRef, to: impl NodeRef) -> Result<&mut Self, Error> {
        let (from, to) = (self.graph.node(from)?, self.graph.node(to)?);
        self.graph.some_edges_between(from, to)?.into_iter().try_fold(self, Self::close_edge)
    }

    /// Closes the [road](Graph::roads) that a point lies on, between its junctions and in both directions. A location
    /// that is a node closes that node.
    ///
    /// # Errors
    /// As for [`Graph::location`].
    pub fn close_at(&mut self, place: impl NodeRef) -> Result<&mut Self, Error> {
        let location = self.graph.location(place)?;
        if location.along().is_none() {
            return self.close_node(location);
        }
        self.graph.crossings(location).try_fold(self, |changes, crossing| changes.close_edge(crossing.edge))
    }

    /// Gives an edge another weight, no less than it has in the graph. A closed edge stays closed.
    ///
    /// # Errors
    /// [`Error::InvalidCost`], or [`Error::Invalid`] if the weight is lower or there is no such edge.
    pub fn raise(&mut self, edge: EdgeId, weight: W) -> Result<&mut Self, Error> {
        let original = self.original_weight(edge)?;
        if Error::check(weight, "a raised weight")? < original {
            let index = edge.index();
            return Err(Error::Invalid(format!(
                "edge {index} weighs {original}, so {weight} is no raise; use with_weights to lower one"
            )));
        }
        let entry = self.edit().change(edge, Some(weight));
        *entry = entry.and(Some(weight));
        Ok(self)
    }

    /// What it now costs to cross an edge. `None` if it or one of its ends is closed, or there is no such edge.
    pub fn weight(&self, edge: EdgeId) -> Option<W> {
        let original = self.graph.edges().get(edge.index())?;
        let link = Link { node: original.to.0, edge: edge.0, weight: original.weight };
        self.overlay.weight(link).filter(|_| !self.overlay.closed_nodes.contains(&original.from.0))
    }

    fn edit(&mut self) -> &mut Overlay<W> {
        let overlay = Arc::make_mut(&mut self.overlay);
        overlay.of_states.take();
        overlay
    }

    fn original_weight(&self, edge: EdgeId) -> Result<W, Error> {
        let edges = self.graph.edges();
        let missing = || format!("there is no edge {}; the graph has {}", edge.index(), edges.len());
        edges.get(edge.index()).map(|edge| edge.weight).ok_or_else(|| Error::Invalid(missing()))
    }
}
