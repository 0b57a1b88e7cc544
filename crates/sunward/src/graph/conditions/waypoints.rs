//! Which waypoints a path has passed. Its *stage* is how many.

use crate::Cost;
use crate::graph::location::Crossing;
use crate::graph::{EdgeId, Graph, Location, NodeId};

/// An edge as far as a path follows it: from one share to another, counted from its tail.
#[derive(Clone, Copy, Debug)]
pub(in crate::graph) struct Stretch {
    pub edge: EdgeId,
    pub tail: NodeId,
    pub shares: [f64; 2],
}

pub(super) enum Waypoint {
    Node(NodeId),
    Point(Vec<Crossing>),
}

pub(super) struct Waypoints(pub Vec<Waypoint>);

impl Waypoints {
    pub fn new<W: Cost>(graph: &Graph<W>, places: &[Location]) -> Self {
        let waypoint = |&place: &Location| match place.along() {
            None => Waypoint::Node(place.node()),
            Some(_) => Waypoint::Point(graph.crossings(place).collect()),
        };
        Self(places.iter().map(waypoint).collect())
    }

    /// The stage of a path that follows a stretch, and then comes to a node.
    pub fn after(&self, mut stage: u32, stretch: Option<Stretch>, node: Option<NodeId>) -> u32 {
        if let Some(Stretch { edge, tail, shares: [mut at, end] }) = stretch {
            while let Some(Waypoint::Point(crossings)) = self.0.get(stage as usize)
                && let Some(passed) = crossings
                    .iter()
                    .find(|it| (it.edge, it.tail) == (edge, tail) && (at..=end).contains(&it.share))
            {
                (at, stage) = (passed.share, stage + 1);
            }
        }
        while node.is_some_and(|node| self.is_next(stage, node)) {
            stage += 1;
        }
        stage
    }

    pub fn is_next(&self, stage: u32, node: NodeId) -> bool {
        matches!(self.0.get(stage as usize), Some(Waypoint::Node(next)) if *next == node)
    }

    /// The stages from which [`after`](Self::after) gives this one.
    pub fn before(
        &self,
        stage: u32,
        stretch: Option<Stretch>,
        node: Option<NodeId>,
    ) -> impl Iterator<Item = u32> {
        let is_touched = move |earlier: &u32| match &self.0[*earlier as usize] {
            Waypoint::Node(own) => node == Some(*own),
            Waypoint::Point(crossings) => {
                crossings.iter().any(|it| stretch.is_some_and(|own| own.edge == it.edge))
            }
        };
        let candidates = std::iter::once(stage).chain((0..stage).rev().take_while(is_touched));
        candidates.filter(move |&earlier| self.after(earlier, stretch, node) == stage)
    }
}
