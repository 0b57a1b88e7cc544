//! Distances to one target, worked out only as far as they are asked for.

mod waves;

use std::sync::Arc;

use waves::Waves;

use super::adjacency::Adjacency;
use super::hierarchy::{Heading, Hierarchy, Potential};
use super::planner::DistancePlan;
use super::wave::Label;
use super::{Algorithm, Graph, NodeId};
use crate::Meter;
use crate::memory::prefetch;
use crate::{Cost, Reason};

/// What is known of a node's distance to the target.
#[derive(Clone, Copy, Debug)]
pub(super) enum Distance<W> {
    Exact(W),
    AtLeast(W),
    Unreachable,
}

/// A perfect heuristic, and the shortest-path tree behind it, for nodes that the source can reach.
#[expect(clippy::large_enum_variant, reason = "there is one for each query")]
pub(super) enum ToTarget<W: Cost> {
    Waves(Waves<W>),
    /// The potential is there once it is connected.
    Index {
        graph: Graph<W>,
        index: Arc<Hierarchy<W>>,
        ends: [NodeId; 2],
        potential: Option<Potential<W>>,
    },
}

impl<W: Cost> ToTarget<W> {
    pub fn new(graph: &Graph<W>, ends: [NodeId; 2], algorithm: Algorithm) -> Self {
        match graph.plan_distances(algorithm) {
            DistancePlan::Index(index) => {
                Self::Index { graph: graph.clone(), index: Arc::clone(index), ends, potential: None }
            }
            plan => Self::Waves(Waves::new(graph, ends, plan)),
        }
    }

    /// Must come first. Returns the source's distance, if it reaches the target.
    pub fn connect(&mut self, ceiling: Option<W>, meter: &mut Meter) -> Result<Option<W>, Reason> {
        let (index, [from, to], potential) = match self {
            Self::Waves(waves) => return waves.connect(ceiling, meter),
            Self::Index { index, ends, potential, .. } => (index, *ends, potential),
        };
        let cost = potential.insert(Potential::new(index, to, Heading::Forward, meter)?).of_node(from.0);
        if cost.zip(ceiling).is_some_and(|(cost, ceiling)| cost > ceiling) {
            return Err(Reason::Cost);
        }
        Ok(cost)
    }

    /// What is known of the source's distance when `connect` was stopped.
    pub fn lower_bound(&mut self) -> W {
        match self {
            Self::Waves(waves) => waves.lower_bound(),
            Self::Index { ends: [from, _], potential, .. } => {
                potential.as_mut().and_then(|it| it.of_node(from.0)).unwrap_or(W::ZERO)
            }
        }
    }

    /// What is known without more searching.
    #[inline]
    pub fn distance(&mut self, node: u32) -> Distance<W> {
        match self {
            Self::Waves(waves) => waves.distance(node),
            Self::Index { potential, .. } => potential
                .as_mut()
                .and_then(|it| it.of_node(node))
                .map_or(Distance::Unreachable, Distance::Exact),
        }
    }

    /// Readies later calls of `distance` for the heads of these nodes' edges.
    pub fn prefetch_around(&self, links: &Adjacency<W>, nodes: impl Iterator<Item = u32> + Clone) {
        nodes.clone().for_each(|node| links.prefetch(node));
        nodes.clone().for_each(|node| prefetch(links.all(), links.indices(node).start as usize));
        let heads = nodes.flat_map(|node| links.of(node).iter().take(16)).map(|link| link.node);
        match self {
            Self::Index { potential, .. } => potential.iter().for_each(|it| it.prefetch(heads.clone())),
            Self::Waves(waves) => heads.for_each(|head| waves.prefetch(head)),
        }
    }

    /// Searches until the node's distance is known. It gives up rather than add more than `spare_scans` and a share to the work
    /// that has been needed so far. `held` is the memory that the rest of the query holds.
    #[inline]
    pub fn resolve(
        &mut self,
        node: u32,
        spare_scans: usize,
        meter: &mut Meter,
        held: usize,
    ) -> Result<Distance<W>, Reason> {
        match (self.distance(node), self) {
            (Distance::AtLeast(_), Self::Waves(waves)) => waves.resolve(node, spare_scans, meter, held),
            (known, _) => Ok(known),
        }
    }

    /// A number that changes whenever more may be known.
    #[inline]
    pub fn progress(&self) -> u32 {
        if let Self::Waves(waves) = self { waves.scans() as u32 } else { 0 }
    }

    /// Searches on, by a share of the work so far. In the end every distance is known.
    pub fn extend(&mut self, meter: &mut Meter, held: usize) -> Result<(), Reason> {
        if let Self::Waves(waves) = self { waves.extend(meter, held) } else { Ok(()) }
    }

    /// The first step of a shortest path, for a node whose distance has been exact or that lies on the path of one.
    /// `None` if the index is damaged.
    #[inline]
    pub fn step(&mut self, node: u32) -> Option<Label<W>> {
        match self {
            Self::Waves(waves) => Some(waves.step(node)),
            Self::Index { graph, potential, .. } => potential.as_mut()?.step(graph, node),
        }
    }
}
