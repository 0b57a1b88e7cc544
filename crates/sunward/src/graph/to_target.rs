//! Exact distances to one target, worked out only as far as they are asked for.

use std::sync::Arc;

use super::bidirectional::Bidirectional;
use super::hierarchy::{Heading, Hierarchy, Potential};
use super::planner::Work;
use super::wave::{Guide, Label, TowardsSource, Unguided};
use super::{Algorithm, Direction, Graph, NodeId};
use crate::Meter;
use crate::{Cost, Reason};
use sunward_core::raw::lesser;

/// Rounds spent on one unreached node before checking whether it is in a trap.
const ROUNDS_BEFORE_PROBE: u32 = 16;
/// The most links in a trap that the probe recognises.
const PROBE_LINKS: usize = 128;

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
    pub fn new(graph: &Graph<W>, from: NodeId, to: NodeId, algorithm: Algorithm) -> Self {
        if let Some(index) = graph.plan(Work::DistancesToTarget { algorithm }) {
            return Self::Index {
                graph: graph.clone(),
                index: Arc::clone(index),
                ends: [from, to],
                potential: None,
            };
        }
        Self::Waves(Waves {
            graph: graph.clone(),
            waves: Bidirectional::new(graph, from, to),
            plain_radius: W::ZERO,
            is_one_sided: algorithm == Algorithm::Dijkstra,
            source: from,
        })
    }

    /// Must come first. Returns whether the source reaches the target.
    pub fn connect(&mut self, ceiling: Option<W>, meter: &mut Meter) -> Result<bool, Reason> {
        let (index, [from, to], potential) = match self {
            Self::Waves(waves) => return waves.connect(ceiling, meter),
            Self::Index { index, ends, potential, .. } => (index, *ends, potential),
        };
        *potential = Some(Potential::new(index, to, Heading::Forward, meter)?);
        let cost = potential.as_mut().and_then(|potential| potential.of_node(from.0));
        if cost.zip(ceiling).is_some_and(|(cost, ceiling)| cost > ceiling) {
            return Err(Reason::Cost);
        }
        Ok(cost.is_some())
    }

    /// What is known of the source's distance when `connect` was stopped.
    pub fn lower_bound(&mut self) -> W {
        match self {
            Self::Waves(Waves { is_one_sided: true, waves, source, .. }) => {
                lesser(waves.backward.distance(source.0), waves.backward.radius())
            }
            Self::Waves(waves) => waves.waves.lower_bound(),
            Self::Index { ends: [from, _], potential, .. } => {
                potential.as_mut().and_then(|it| it.of_node(from.0)).unwrap_or(W::ZERO)
            }
        }
    }

    /// The node's distance, or `None` if it cannot reach the target.
    #[inline]
    pub fn distance(&mut self, node: u32, meter: &mut Meter, held: usize) -> Result<Option<W>, Reason> {
        match self {
            Self::Waves(waves) => waves.distance(node, meter, held),
            Self::Index { potential, .. } => {
                Ok(potential.as_mut().and_then(|potential| potential.of_node(node)))
            }
        }
    }

    /// The first step of a shortest path, for a node that has a `distance` or lies on the path of one.
    /// `None` if the index is damaged.
    #[inline]
    pub fn step(&mut self, node: u32) -> Option<Label<W>> {
        match self {
            Self::Waves(waves) => Some(waves.waves.backward.label(node)),
            Self::Index { graph, potential, .. } => potential.as_mut()?.step(graph, node),
        }
    }
}

/// Distances without an index.
///
/// It begins as a bidirectional search. Then the forward wave stays still and steers the backward one,
/// which so enters the forward wave's half of the graph only along the near-shortest paths.
pub(super) struct Waves<W: Cost> {
    graph: Graph<W>,
    waves: Bidirectional<W>,
    /// The backward wave's radius before it was steered.
    plain_radius: W,
    /// Whether the forward wave never moves, so that the backward one is the textbook reverse Dijkstra.
    is_one_sided: bool,
    source: NodeId,
}

impl<W: Cost> Waves<W> {
    fn connect(&mut self, ceiling: Option<W>, meter: &mut Meter) -> Result<bool, Reason> {
        if self.is_one_sided {
            let (backward, source) = (&mut self.waves.backward, self.source.0);
            let is_too_dear = |cost: W| cost != W::UNREACHED && ceiling.is_some_and(|ceiling| cost > ceiling);
            while backward.distance(source) > backward.radius() && !is_too_dear(backward.radius()) {
                backward.advance(self.graph.backward(), &mut Unguided, meter, 0)?;
            }
            let cost = lesser(backward.distance(source), backward.radius());
            return if is_too_dear(cost) { Err(Reason::Cost) } else { Ok(cost != W::UNREACHED) };
        }
        self.waves.run(&self.graph, ceiling, meter)?;
        let Bidirectional { forward, backward, .. } = &mut self.waves;
        self.plain_radius = backward.radius();
        backward.steer(&mut TowardsSource(forward));
        Ok(self.waves.cost().is_some())
    }

    #[inline]
    fn distance(&mut self, node: u32, meter: &mut Meter, held: usize) -> Result<Option<W>, Reason> {
        let mut rounds = 0;
        loop {
            let Bidirectional { forward, backward, .. } = &mut self.waves;
            let distance = backward.distance(node);
            let mut guide = TowardsSource(forward);
            if distance == W::UNREACHED {
                if backward.is_exhausted() || self.graph.forward().links.of(node).is_empty() {
                    return Ok(None);
                }
            } else if distance <= self.plain_radius || guide.key(node, distance) <= backward.radius() {
                return Ok(Some(distance));
            }
            backward.advance(self.graph.backward(), &mut guide, meter, held + forward.bytes())?;
            rounds += 1;
            if rounds == ROUNDS_BEFORE_PROBE && self.is_trapped(node) {
                return Ok(None);
            }
        }
    }

    /// Whether the node lies in a small region with no way out, such as a one-way dead end. The backward
    /// wave would have to cover the whole graph to prove that.
    fn is_trapped(&self, node: u32) -> bool {
        if self.graph.direction() == Direction::Undirected {
            return false;
        }
        let (mut region, mut next, mut links_seen) = (vec![node], 0, 0);
        while let Some(&inside) = region.get(next) {
            let links = self.graph.forward().links.of(inside);
            links_seen += links.len();
            if links_seen > PROBE_LINKS || self.waves.backward.distance(inside) != W::UNREACHED {
                return false;
            }
            for link in links {
                if !region.contains(&link.node) {
                    region.push(link.node);
                }
            }
            next += 1;
        }
        true
    }
}
