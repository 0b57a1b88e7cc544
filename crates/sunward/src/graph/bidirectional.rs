//! One shortest path, by waves from both ends.

use super::wave::{Guide, Wave};
use super::{EdgeId, Graph, GraphPath, NONE, NodeId};
use crate::cost::lesser;
use crate::limits::Meter;
use crate::pool::Lease;
use crate::{Cost, Path, Reason};

/// Two waves, and the cheapest path on which they have met.
pub(super) struct Bidirectional<W: Cost> {
    pub forward: Lease<Wave<W>>,
    pub backward: Lease<Wave<W>>,
    best: Meeting<W>,
}

#[derive(Clone, Copy)]
struct Meeting<W> {
    cost: W,
    node: u32,
}

/// Leaves a wave's order alone, and looks out for the other wave.
struct Lookout<'a, W> {
    other: &'a Wave<W>,
    best: &'a mut Meeting<W>,
}

impl<W: Cost> Guide<W> for Lookout<'_, W> {
    #[inline]
    fn key(&mut self, _: u32, distance: W) -> W {
        distance
    }

    #[inline]
    fn prefetch(&self, node: u32) {
        self.other.prefetch(node);
    }

    #[inline]
    fn scanned(&mut self, node: u32, distance: W) {
        let rest = self.other.distance(node);
        // The first of equal meetings is kept: a later one may lie beyond it, round a zero-cost cycle.
        if rest != W::UNREACHED && distance.capped_plus(rest) < self.best.cost {
            *self.best = Meeting { cost: distance.capped_plus(rest), node };
        }
    }
}

impl<W: Cost> Bidirectional<W> {
    pub fn new(graph: &Graph<W>, from: NodeId, to: NodeId) -> Self {
        let [forward, backward] = [from, to].map(|origin| {
            let mut wave = graph.0.waves.lease();
            wave.restart(origin.0, graph.node_count(), graph.0.band_shift);
            wave
        });
        let best = if from == to {
            Meeting { cost: W::ZERO, node: to.0 }
        } else {
            Meeting { cost: W::UNREACHED, node: NONE }
        };
        Self { forward, backward, best }
    }

    /// Runs until the best meeting is proved shortest, or absent, or dearer than `ceiling`.
    pub fn run(&mut self, graph: &Graph<W>, ceiling: Option<W>, meter: &mut Meter) -> Result<(), Reason> {
        while !self.forward.is_exhausted() && !self.backward.is_exhausted() && self.reach() < self.best.cost {
            if ceiling.is_some_and(|ceiling| self.reach() > ceiling) {
                return Err(Reason::Cost);
            }
            // The smaller front gains more distance for the same work.
            let (wave, other, links) = if self.forward.front_size() <= self.backward.front_size() {
                (&mut self.forward, &self.backward, graph.outgoing())
            } else {
                (&mut self.backward, &self.forward, graph.incoming())
            };
            wave.advance(links, &mut Lookout { other, best: &mut self.best }, meter, other.bytes())?;
        }
        if self.cost().zip(ceiling).is_some_and(|(cost, ceiling)| cost > ceiling) {
            return Err(Reason::Cost);
        }
        Ok(())
    }

    /// Every path cheaper than this has been met.
    fn reach(&self) -> W {
        self.forward.radius().capped_plus(self.backward.radius())
    }

    pub fn lower_bound(&self) -> W {
        lesser(self.reach(), self.best.cost)
    }

    /// The cost of the best meeting.
    pub fn cost(&self) -> Option<W> {
        (self.best.node != NONE).then_some(self.best.cost)
    }

    /// The path through the best meeting.
    pub fn path(&self) -> Option<GraphPath<W>> {
        self.cost()?;
        let middle = self.best.node;
        let (mut nodes, mut edges) = (vec![NodeId(middle)], Vec::new());
        for wave in [&self.forward, &self.backward] {
            nodes.reverse();
            edges.reverse();
            for label in wave.trail(middle) {
                nodes.push(NodeId(label.parent));
                edges.push(EdgeId(label.edge));
            }
        }
        let cost = self.forward.distance(middle).capped_plus(self.backward.distance(middle));
        Some(Path { cost, nodes, edges })
    }
}
