//! Distances to the target by a backward wave, which is steered by lower bounds on the distance from the source. So it
//! keeps to the near-shortest paths.
//!
//! The bounds come from the index of a graph that has changes. Otherwise the search begins as a bidirectional one, and
//! they are what the forward wave has proved.

use std::sync::Arc;

use sunward_core::raw::{greater, lesser};

use super::Distance;
use crate::graph::bidirectional::Bidirectional;
use crate::graph::hierarchy::{Heading, Hierarchy, Potential};
use crate::graph::planner::DistancePlan;
use crate::graph::wave::{Guide, Label, ROUNDS_BEFORE_PROBE, Unguided, Wave};
use crate::graph::{Graph, NodeId};
use crate::{Cost, Meter, Reason};

/// Under an index, the forward wave only finds out whether changes have shut the source in, and does one scan for this
/// many of the backward wave's.
const SCANS_PER_FORWARD_SCAN: usize = 32;

pub(in crate::graph) struct Waves<W: Cost> {
    graph: Graph<W>,
    waves: Bidirectional<W>,
    source: NodeId,
    target: NodeId,
    /// Whether the forward wave never moves, so that the backward one is the textbook reverse Dijkstra.
    is_one_sided: bool,
    /// The index of the graph without its changes, and once connected its distances from the source.
    index: Option<Arc<Hierarchy<W>>>,
    from_source: Option<Potential<W>>,
    is_steered: bool,
    /// See [`Steering::Wave`].
    horizon: W,
    /// The backward wave's radius before it was steered.
    plain_radius: W,
    /// The count of scans after the last search that an answer needed.
    needed_scans: usize,
}

/// Lower bounds on the distance from the source, which are `UNREACHED` where it has no way.
enum Steering<'a, W: Cost> {
    /// The forward wave, and the least distance of a node that it has not labelled.
    Wave(&'a Wave<W>, W),
    Index(&'a mut Potential<W>),
}

impl<W: Cost> Steering<'_, W> {
    #[inline(always)]
    fn bound(&mut self, node: u32) -> W {
        match self {
            Self::Wave(forward, horizon) => lesser(forward.distance(node), *horizon),
            Self::Index(potential) => potential.of_node(node).unwrap_or(W::UNREACHED),
        }
    }
}

impl<W: Cost> Guide<W> for Steering<'_, W> {
    const MAY_REFUSE: bool = true;

    #[inline(always)]
    fn key(&mut self, node: u32, distance: W) -> W {
        let bound = self.bound(node);
        if bound == W::UNREACHED { bound } else { distance.capped_plus(bound) }
    }

    #[inline]
    fn prefetch_keys(&self, nodes: impl Iterator<Item = u32> + Clone) {
        if let Self::Index(potential) = self {
            potential.prefetch(nodes);
        }
    }
}

impl<W: Cost> Waves<W> {
    pub fn new(graph: &Graph<W>, [from, to]: [NodeId; 2], plan: DistancePlan<'_, W>) -> Self {
        Self {
            graph: graph.clone(),
            waves: Bidirectional::new(graph, from, to),
            source: from,
            target: to,
            is_one_sided: matches!(plan, DistancePlan::Dijkstra),
            index: if let DistancePlan::Potential(index) = plan { Some(Arc::clone(index)) } else { None },
            from_source: None,
            is_steered: false,
            horizon: W::ZERO,
            plain_radius: W::ZERO,
            needed_scans: 0,
        }
    }

    #[inline]
    fn steered(&mut self) -> (&mut Wave<W>, Steering<'_, W>, &Graph<W>) {
        let Bidirectional { forward, backward, .. } = &mut self.waves;
        (
            backward,
            self.from_source.as_mut().map_or(Steering::Wave(forward, self.horizon), Steering::Index),
            &self.graph,
        )
    }

    fn steer(&mut self) {
        if self.waves.forward.is_exhausted() {
            self.horizon = W::UNREACHED;
        } else if !self.is_one_sided {
            // Without weights, this last edge halves the search.
            self.horizon = self.waves.forward.radius().capped_plus(self.graph.links().lightest);
        }
        let (backward, mut steering, _) = self.steered();
        backward.steer(&mut steering);
    }

    pub fn scans(&self) -> usize {
        self.waves.forward.scanned().len() + self.waves.backward.scanned().len()
    }

    pub fn connect(&mut self, ceiling: Option<W>, meter: &mut Meter) -> Result<Option<W>, Reason> {
        if self.graph.is_closed(self.source) || self.graph.is_closed(self.target) {
            return Ok(None);
        }
        if let Some(index) = &self.index {
            let from_source = Potential::new(index, self.source, Heading::Backward, meter)?;
            if self.from_source.insert(from_source).of_node(self.target.0).is_none() {
                return Ok(None);
            }
        } else if !self.is_one_sided {
            self.waves.run(&self.graph, ceiling, meter)?;
            if self.waves.cost().is_none() {
                return Ok(None);
            }
            self.plain_radius = self.waves.backward.radius();
        }
        self.steer();
        self.is_steered = true;
        loop {
            let known = self.distance(self.source.0);
            self.needed_scans = self.scans();
            match known {
                Distance::Exact(cost) | Distance::AtLeast(cost)
                    if ceiling.is_some_and(|most| cost > most) =>
                {
                    return Err(Reason::Cost);
                }
                Distance::Exact(cost) => return Ok(Some(cost)),
                Distance::Unreachable => return Ok(None),
                Distance::AtLeast(_) => self.advance_backward(meter, 0)?,
            }
            let Bidirectional { forward, backward, .. } = &mut self.waves;
            while self.index.is_some()
                && forward.distance(self.target.0) == W::UNREACHED
                && forward.scanned().len() * SCANS_PER_FORWARD_SCAN < backward.scanned().len()
            {
                if forward.is_exhausted() {
                    return Ok(None);
                }
                forward.advance(self.graph.forward(), &mut Unguided, meter, backward.bytes())?;
            }
        }
    }

    pub fn lower_bound(&self) -> W {
        let backward = &self.waves.backward;
        if self.is_steered {
            lesser(backward.distance(self.source.0), backward.radius())
        } else {
            self.waves.lower_bound()
        }
    }

    #[inline]
    pub fn step(&self, node: u32) -> Label<W> {
        self.waves.backward.label(node)
    }

    #[inline]
    pub fn distance(&mut self, node: u32) -> Distance<W> {
        if self.graph.forward().links.indices(node).is_empty() && node != self.target.0 {
            return Distance::Unreachable;
        }
        let (distance, plain_radius) = (self.waves.backward.distance(node), self.plain_radius);
        if distance == W::UNREACHED {
            if self.waves.backward.is_exhausted() {
                return Distance::Unreachable;
            }
        } else if distance <= plain_radius {
            return Distance::Exact(distance);
        }
        let (backward, mut steering, _) = self.steered();
        let before = steering.bound(node);
        if distance != W::UNREACHED && distance.capped_plus(before) <= backward.radius() {
            return Distance::Exact(distance);
        }
        Distance::AtLeast(greater(plain_radius, backward.radius().minus(before)))
    }

    /// Readies `distance`.
    #[inline]
    pub fn prefetch(&self, node: u32) {
        self.graph.forward().links.prefetch(node);
        self.waves.backward.prefetch(node);
        self.waves.forward.prefetch(node);
    }

    pub fn resolve(
        &mut self,
        node: u32,
        spare_scans: usize,
        meter: &mut Meter,
        held: usize,
    ) -> Result<Distance<W>, Reason> {
        let most_scans = spare_scans.saturating_add(self.needed_scans + self.needed_scans / 16);
        for round in 1.. {
            if self.scans() >= most_scans {
                break;
            }
            self.advance_backward(meter, held)?;
            if round == ROUNDS_BEFORE_PROBE && self.waves.backward.cannot_reach(node, self.graph.forward()) {
                return Ok(Distance::Unreachable);
            }
            if !matches!(self.distance(node), Distance::AtLeast(_)) {
                break;
            }
        }
        Ok(self.distance(node))
    }

    pub fn extend(&mut self, meter: &mut Meter, held: usize) -> Result<(), Reason> {
        let enough = self.scans() + self.scans() / 4 + 1;
        while self.scans() < enough && !self.waves.backward.is_exhausted() {
            let Bidirectional { forward, backward, .. } = &mut self.waves;
            // Where each round is several times the last, two small waves prove what one large one would.
            let forward_cost = forward.next_round_size() + backward.front_size() / 4;
            let may_move = !(self.is_one_sided || self.index.is_some() || forward.is_exhausted());
            if may_move && forward_cost < backward.next_round_size() {
                // Steering reads the whole backward front, so it is done once for the whole share.
                while forward.scanned().len() + backward.scanned().len() < enough && !forward.is_exhausted() {
                    forward.advance(self.graph.forward(), &mut Unguided, meter, held + backward.bytes())?;
                }
                self.steer();
            } else {
                self.advance_backward(meter, held)?;
            }
        }
        self.needed_scans = self.scans();
        Ok(())
    }

    #[inline]
    fn advance_backward(&mut self, meter: &mut Meter, held: usize) -> Result<(), Reason> {
        let held = held + self.waves.forward.bytes();
        let (backward, mut steering, graph) = self.steered();
        backward.advance_a_little(graph.backward(), &mut steering, meter, held)
    }
}
