//! Where a query starts or stops: a set of nodes, each with an offset.

use super::ports::Located;
use super::{Graph, NodeId, NodeRef};
use crate::{Cost, Error};

/// A node, and the cost of starting or stopping there. Anything that names a node is one with no offset.
///
/// The node may be a [`Location`](super::Location) part-way along an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct End<N, W> {
    node: N,
    offset: W,
}

impl<N: NodeRef, W: Cost> End<N, W> {
    /// The offset is added to the cost of each path that uses this end.
    pub fn new(node: N, offset: W) -> Self {
        Self { node, offset }
    }
}

/// A node, or an [`End`] with an offset.
pub trait EndRef<W> {
    /// The node and its offset.
    fn parts(&self) -> (impl NodeRef + '_, W);
}

impl<N: NodeRef, W: Cost> EndRef<W> for N {
    fn parts(&self) -> (impl NodeRef + '_, W) {
        (self, W::ZERO)
    }
}

impl<N: NodeRef, W: Cost> EndRef<W> for End<N, W> {
    fn parts(&self) -> (impl NodeRef + '_, W) {
        (&self.node, self.offset)
    }
}

/// Checked ends. The usual query, from one node, allocates nothing for them.
#[derive(Clone, Debug)]
pub(super) enum Ends<W> {
    Node(NodeId),
    Set(Vec<(NodeId, W)>),
}

impl<W: Cost> Ends<W> {
    pub fn of(set: Vec<(NodeId, W)>) -> Self {
        match set[..] {
            [(node, offset)] if offset == W::ZERO => Self::Node(node),
            _ => Self::Set(set),
        }
    }

    /// For ends that are all nodes.
    pub fn of_nodes(ends: &[Located<W>]) -> Self {
        Self::of(ends.iter().map(|&(location, offset)| (location.node(), offset)).collect())
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, W)> + Clone {
        let (node, set) = match self {
            Self::Node(node) => (Some((*node, W::ZERO)), &[][..]),
            Self::Set(set) => (None, &set[..]),
        };
        node.into_iter().chain(set.iter().copied())
    }

    /// The node, if there is just one and it has no offset.
    pub fn node(&self) -> Option<NodeId> {
        match self {
            Self::Node(node) => Some(*node),
            Self::Set(_) => None,
        }
    }

    /// The least offset that a node has here.
    pub fn offset_of(&self, node: NodeId) -> Option<W> {
        self.iter().filter(|end| end.0 == node).map(|end| end.1).min_by_key(|offset| offset.key())
    }
}

impl<W: Cost> Graph<W> {
    pub(super) fn located(&self, ends: impl IntoIterator<Item: EndRef<W>>) -> Result<Vec<Located<W>>, Error> {
        let checked = ends.into_iter().map(|end| {
            let (place, offset) = end.parts();
            Ok((self.location(place)?, Error::check(offset, "an offset")?))
        });
        checked.collect()
    }
}
