//! Closures and delays that last for some queries only.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::adjacency::Link;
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
    graph: Graph<W>,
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
        let (closed_nodes, weights, maybe_closed, maybe_changed) = Default::default();
        let overlay = Overlay { closed_nodes, weights, maybe_closed, maybe_changed };
        Changes { graph: self.clone(), overlay: Arc::new(overlay) }
    }

    /// Makes this handle, and no other, see the changes.
    pub(crate) fn apply(&mut self, changes: &Changes<W>) -> Result<(), Error> {
        if !Arc::ptr_eq(&self.metric, &changes.graph.metric) {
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
        let overlay = Arc::make_mut(&mut self.overlay);
        overlay.closed_nodes.insert(node.0);
        overlay.maybe_closed.insert(node.0);
        Ok(self)
    }

    /// Closes one edge.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such edge.
    pub fn close_edge(&mut self, edge: EdgeId) -> Result<&mut Self, Error> {
        self.original_weight(edge)?;
        *Arc::make_mut(&mut self.overlay).change(edge, None) = None;
        Ok(self)
    }

    /// Closes every edge that leads from one node to the other. In a directed graph, the way back stays open.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], or [`Error::Invalid`] if no edge does.
    pub fn close_between(&mut self, from: impl NodeRef, to: impl NodeRef) -> Result<&mut Self, Error> {
        let (from, to) = (self.graph.node(from)?, self.graph.node(to)?);
        let edges = self.graph.edges_between(from, to)?;
        if edges.is_empty() {
            let [from, to] = [from, to].map(|end| self.graph.names().get(end).unwrap_or_default());
            return Err(Error::Invalid(format!("no edge leads from {from:?} to {to:?}")));
        }
        edges.into_iter().try_fold(self, Self::close_edge)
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
        let entry = Arc::make_mut(&mut self.overlay).change(edge, Some(weight));
        *entry = entry.and(Some(weight));
        Ok(self)
    }

    /// What it now costs to cross an edge. `None` if it or one of its ends is closed, or there is no such edge.
    pub fn weight(&self, edge: EdgeId) -> Option<W> {
        let original = self.graph.edges().get(edge.index())?;
        let link = Link { node: original.to.0, edge: edge.0, weight: original.weight };
        self.overlay.weight(link).filter(|_| !self.overlay.closed_nodes.contains(&original.from.0))
    }

    fn original_weight(&self, edge: EdgeId) -> Result<W, Error> {
        let edges = self.graph.edges();
        let missing = || format!("there is no edge {}; the graph has {}", edge.index(), edges.len());
        edges.get(edge.index()).map(|edge| edge.weight).ok_or_else(|| Error::Invalid(missing()))
    }
}
