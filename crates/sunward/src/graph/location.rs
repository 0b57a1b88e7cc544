//! Nodes, and points part-way along edges.

use std::hash::{Hash, Hasher};

use super::{Direction, Edge, EdgeId, Graph, Names, NodeId, NodeRef};
use crate::{Cost, Error};

/// A node, or a point part-way along an edge. It can be an end of any query.
///
/// A path from or to such a point holds the whole edge, and says in [`skipped`](crate::Path::skipped) how much of it
/// is left out.
///
/// ```
/// use sunward::graph::{EdgeId, Graph};
///
/// let street = Graph::directed([("a", "b", 10), ("b", "a", 50)])?;
/// let [near, far] = [street.location_on(EdgeId::new(0), 0.2)?, street.location_on(EdgeId::new(0), 0.9)?];
///
/// assert_eq!(street.route(near, far).shortest()?.found()?.cost, 7);
/// assert_eq!(street.route(far, near).shortest()?.found()?.cost, 1 + 50 + 2);
/// # Ok::<(), sunward::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    node: NodeId,
    along: Option<(EdgeId, f64)>,
}

impl Location {
    /// The node itself, or the nearer end of the edge.
    pub fn node(self) -> NodeId {
        self.node
    }

    /// The edge, and the share of it that lies before the point. `None` for a node.
    pub fn along(self) -> Option<(EdgeId, f64)> {
        self.along
    }
}

// A share lies strictly between 0 and 1, so it is never NaN or a zero of either sign.
impl Eq for Location {}

impl Hash for Location {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.node, self.along.map(|(edge, share)| (edge, share.to_bits()))).hash(state);
    }
}

impl From<NodeId> for Location {
    fn from(node: NodeId) -> Self {
        Self { node, along: None }
    }
}

impl NodeRef for Location {
    fn resolve(&self, names: &Names) -> Result<NodeId, Error> {
        self.node.resolve(names)
    }

    fn point_on_edge(&self) -> Option<(EdgeId, f64)> {
        self.along
    }
}

/// One way of passing a point on an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crossing {
    pub edge: EdgeId,
    pub tail: NodeId,
    pub head: NodeId,
    /// From the tail to the point.
    pub share: f64,
}

impl Crossing {
    /// What it costs from the tail to the point.
    pub fn cost_before<W: Cost>(self, weight: W) -> W {
        sunward_core::raw::lesser(weight, W::from_f64(weight.to_f64() * self.share))
    }

    pub fn goes_as(self, other: Self) -> bool {
        (self.edge, self.tail) == (other.edge, other.tail)
    }
}

impl<W: Cost> Graph<W> {
    /// Looks up a node, or checks a [`Location`].
    ///
    /// # Errors
    /// [`Error::UnknownNode`], or as for [`location_on`](Self::location_on).
    #[inline]
    pub fn location(&self, place: impl NodeRef) -> Result<Location, Error> {
        match place.point_on_edge() {
            Some((edge, share)) => self.location_on(edge, share),
            None => self.node(place).map(Location::from),
        }
    }

    /// The point that has this share of an edge, and of its weight, before it. At 0 and 1 it is a node. On a two-way
    /// [road](Self::roads), it lies on the edges of both directions.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such edge, or the share is not from 0 to 1.
    pub fn location_on(&self, edge: EdgeId, share: f64) -> Result<Location, Error> {
        if edge.index() >= self.edges().len() || !(0.0..=1.0).contains(&share) {
            let (edge, count) = (edge.index(), self.edges().len());
            return Err(Error::Invalid(format!(
                "a point lies at a share from 0 to 1 of one of the {count} edges, not at {share} of edge {edge}"
            )));
        }
        let (edge, share) = match self.twin_of(edge) {
            Some(twin) if twin < edge => (twin, 1.0 - share),
            _ => (edge, share),
        };
        let Edge { from, to, .. } = self.edges()[edge.index()];
        let along = (share > 0.0 && share < 1.0).then_some((edge, share));
        Ok(Location { node: if share <= 0.5 { from } else { to }, along })
    }

    /// None for a node, and otherwise one or two.
    pub(super) fn crossings(&self, location: Location) -> impl Iterator<Item = Crossing> + use<W> {
        let both = location.along.map(|(edge, share)| {
            let Edge { from, to, .. } = self.edges()[edge.index()];
            let is_two_way = self.direction() == Direction::Undirected && from != to;
            let back = if is_two_way { Some(edge) } else { self.twin_of(edge) };
            let back = back.map(|edge| Crossing { edge, tail: to, head: from, share: 1.0 - share });
            [Some(Crossing { edge, tail: from, head: to, share }), back]
        });
        both.into_iter().flatten().flatten()
    }
}
