//! Taking out the loops that a shortest walk can hold: those that cost nothing, or too little to show in its sum.

use foldhash::HashMap;

use super::{Graph, GraphPath, NodeId};
use crate::{Cost, Path};

/// Whether an edge of this weight could be added to a walk of so many edges without a change in its cost.
pub(super) fn hides<W: Cost>(cost: W, edges: usize, weight: W) -> bool {
    weight.to_f64() <= cost.to_f64() * W::NOISE * edges as f64 || cost >= W::CAP
}

impl<W: Cost> Graph<W> {
    /// The walk with each node left by the edge that follows its last visit, and with its cost summed afresh.
    pub(super) fn without_loops(&self, walk: GraphPath<W>) -> GraphPath<W> {
        let last_visit: HashMap<NodeId, usize> = walk.nodes.iter().copied().zip(0..).collect();
        let visits = std::iter::successors(Some(last_visit[&walk.nodes[0]]), |visit| {
            Some(last_visit[walk.nodes.get(visit + 1)?])
        });
        let nodes = visits.clone().map(|visit| walk.nodes[visit]).collect();
        let edges = visits.filter_map(|visit| walk.edges.get(visit).copied()).collect();
        self.recosted(Path::new(walk.cost, nodes, edges))
    }
}
