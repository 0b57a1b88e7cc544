//! One shortest path, by waves from both ends.

use super::ends::Ends;
use super::loops::hides;
use super::wave::{Guide, Label, Wave};
use super::{EdgeId, Graph, GraphPath, NONE, NodeId};
use crate::Meter;
use crate::pool::Lease;
use crate::{Cost, Event, Observer, Path, Reason};
use sunward_core::raw::lesser;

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

/// Leaves a wave's order alone, and records where it meets the other wave.
struct MeetingWatch<'a, W, O> {
    other: &'a Wave<W>,
    best: &'a mut Meeting<W>,
    observer: &'a mut O,
}

impl<W: Cost, O: Observer<NodeId, W>> Guide<W> for MeetingWatch<'_, W, O> {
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

    #[inline]
    fn expanded(&mut self, node: u32, cost: W) {
        self.observer.observe(Event::expanded(&NodeId(node), cost));
    }

    #[inline]
    fn improved(&mut self, node: u32, parent: u32, cost: W) {
        let (state, parent) = (&NodeId(node), Some(&NodeId(parent)));
        self.observer.observe(Event::opened(state, parent, cost, W::ZERO));
    }
}

impl<W: Cost> Bidirectional<W> {
    pub fn new(graph: &Graph<W>, from: NodeId, to: NodeId) -> Self {
        Self::between(graph, &[from, to].map(Ends::Node))
    }

    pub fn between(graph: &Graph<W>, ends: &[Ends<W>; 2]) -> Self {
        let [forward, backward] = ends.each_ref().map(|origins| graph.wave_from(origins));
        let mut best = Meeting { cost: W::UNREACHED, node: NONE };
        for (NodeId(node), _) in ends[0].iter().filter(|end| backward.distance(end.0.0) != W::UNREACHED) {
            let cost = forward.distance(node).capped_plus(backward.distance(node));
            if cost < best.cost {
                best = Meeting { cost, node };
            }
        }
        Self { forward, backward, best }
    }

    /// Runs until the best meeting is proved shortest, or absent, or dearer than `ceiling`.
    pub fn run(&mut self, graph: &Graph<W>, ceiling: Option<W>, meter: &mut Meter) -> Result<(), Reason> {
        self.run_observed(graph, ceiling, meter, &mut ())
    }

    pub fn run_observed(
        &mut self,
        graph: &Graph<W>,
        ceiling: Option<W>,
        meter: &mut Meter,
        observer: &mut impl Observer<NodeId, W>,
    ) -> Result<(), Reason> {
        let mut was_backward = false;
        while !self.forward.is_exhausted() && !self.backward.is_exhausted() && self.reach() < self.best.cost {
            if ceiling.is_some_and(|ceiling| self.reach() > ceiling) {
                return Err(Reason::Cost);
            }
            // The smaller front gains more distance for the same work.
            let is_backward = self.forward.front_size() > self.backward.front_size();
            if std::mem::replace(&mut was_backward, is_backward) != is_backward {
                observer.observe(Event::turned(is_backward));
            }
            let (wave, other, side) = if !is_backward {
                (&mut self.forward, &self.backward, graph.forward())
            } else {
                (&mut self.backward, &self.forward, graph.backward())
            };
            wave.advance(
                side,
                &mut MeetingWatch { other, best: &mut self.best, observer },
                meter,
                other.bytes(),
            )?;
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
    pub fn path(&self, graph: &Graph<W>) -> Option<GraphPath<W>> {
        self.cost()?;
        let middle = self.best.node;
        let cost = self.forward.distance(middle).capped_plus(self.backward.distance(middle));
        let walk = joined(&self.forward, middle, None, &self.backward, cost);
        // Each wave's half is loopless, so any loop holds the edge into the meeting node.
        let last_step =
            self.forward.trail(middle).next().and_then(|label| graph.weight_of(EdgeId(label.edge)));
        Some(if last_step.is_some_and(|weight| hides(cost, walk.edges.len(), weight)) {
            graph.without_loops(walk)
        } else {
            walk
        })
    }
}

/// The forward wave's path to `middle`, perhaps an edge to another node, and the backward wave's from there.
pub(super) fn joined<W: Cost>(
    forward: &Wave<W>,
    middle: u32,
    bridge: Option<(EdgeId, u32)>,
    backward: &Wave<W>,
    cost: W,
) -> GraphPath<W> {
    let step = |label: Label<W>| (NodeId(label.parent), EdgeId(label.edge));
    let mut steps = (vec![NodeId(middle)], Vec::new());
    steps.extend(forward.trail(middle).map(step));
    steps.0.reverse();
    steps.1.reverse();
    steps.extend(bridge.map(|(edge, head)| (NodeId(head), edge)));
    steps.extend(backward.trail(bridge.map_or(middle, |(_, head)| head)).map(step));
    Path::new(cost, steps.0, steps.1)
}
