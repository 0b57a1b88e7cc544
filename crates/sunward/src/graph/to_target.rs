//! Exact distances to one target, worked out only as far as they are asked for.

use super::bidirectional::Bidirectional;
use super::wave::{Guide, Label, Wave};
use super::{Direction, Graph, NodeId};
use crate::cost::lesser;
use crate::limits::Meter;
use crate::{Cost, Reason};

/// Rounds spent on one unreached node before checking whether it is in a trap.
const ROUNDS_BEFORE_PROBE: u32 = 16;
/// The most links in a trap that the probe recognises.
const PROBE_LINKS: usize = 128;

/// A perfect heuristic, and the shortest-path tree behind it, for nodes that the source can reach.
///
/// It begins as a bidirectional search. Then the forward wave stays still and steers the backward one,
/// which so enters the forward wave's half of the graph only along the near-shortest paths.
pub(super) struct ToTarget<W: Cost> {
    graph: Graph<W>,
    waves: Bidirectional<W>,
    /// The backward wave's radius before it was steered.
    plain_radius: W,
}

/// Adds what the forward wave has proved of a node's distance from the source.
struct TowardsSource<'a, W>(&'a Wave<W>);

impl<W: Cost> Guide<W> for TowardsSource<'_, W> {
    #[inline]
    fn key(&mut self, node: u32, distance: W) -> W {
        distance.capped_plus(lesser(self.0.distance(node), self.0.radius()))
    }
}

impl<W: Cost> ToTarget<W> {
    pub fn new(graph: &Graph<W>, from: NodeId, to: NodeId) -> Self {
        Self { graph: graph.clone(), waves: Bidirectional::new(graph, from, to), plain_radius: W::ZERO }
    }

    /// Must come first. Returns whether the source reaches the target.
    pub fn connect(&mut self, ceiling: Option<W>, meter: &mut Meter) -> Result<bool, Reason> {
        self.waves.run(&self.graph, ceiling, meter)?;
        let Bidirectional { forward, backward, .. } = &mut self.waves;
        self.plain_radius = backward.radius();
        backward.steer(&mut TowardsSource(forward));
        Ok(self.waves.cost().is_some())
    }

    /// What is known of the source's distance when `connect` was stopped.
    pub fn lower_bound(&self) -> W {
        self.waves.lower_bound()
    }

    /// The node's distance, or `None` if it cannot reach the target.
    #[inline]
    pub fn distance(&mut self, node: u32, meter: &mut Meter, held: usize) -> Result<Option<W>, Reason> {
        let mut rounds = 0;
        loop {
            let Bidirectional { forward, backward, .. } = &mut self.waves;
            let distance = backward.distance(node);
            let mut guide = TowardsSource(forward);
            if distance == W::UNREACHED {
                if backward.is_exhausted() || self.graph.outgoing().of(node).is_empty() {
                    return Ok(None);
                }
            } else if distance <= self.plain_radius || guide.key(node, distance) <= backward.radius() {
                return Ok(Some(distance));
            }
            backward.advance(self.graph.incoming(), &mut guide, meter, held + forward.bytes())?;
            rounds += 1;
            if rounds == ROUNDS_BEFORE_PROBE && self.is_trapped(node) {
                return Ok(None);
            }
        }
    }

    /// The first step of a shortest path, for a node that has a `distance` or lies on the path of one.
    #[inline]
    pub fn step(&self, node: u32) -> Label<W> {
        self.waves.backward.label(node)
    }

    /// Whether the node lies in a small region with no way out, such as a one-way dead end. The backward
    /// wave would have to cover the whole graph to prove that.
    fn is_trapped(&self, node: u32) -> bool {
        if self.graph.direction() == Direction::Undirected {
            return false;
        }
        let (mut region, mut next, mut links_seen) = (vec![node], 0, 0);
        while let Some(&inside) = region.get(next) {
            let links = self.graph.outgoing().of(inside);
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
