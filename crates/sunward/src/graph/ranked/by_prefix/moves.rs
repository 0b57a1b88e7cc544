//! What a listing by prefixes moves through: the states, with a source before them and a target after.

use sunward_core::raw::lesser;

use crate::graph::hierarchy::{Heading, Potential};
use crate::graph::located::Translation;
use crate::graph::location::Crossing;
use crate::graph::planner::DistancePlan;
use crate::graph::ranked::Mode;
use crate::graph::wave::{Unguided, Wave};
use crate::graph::{Algorithm, EdgeId, Graph, Location, NodeId};
use crate::pool::Lease;
use crate::{Cost, Meter, Reason};

pub(super) const SOURCE: u32 = u32::MAX - 1;
pub(super) const TARGET: u32 = u32::MAX - 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Move<W> {
    pub weight: W,
    pub to: u32,
    /// A transition, or from the source or to the target the position of a port. From one to the other it is unused.
    pub by: u32,
}

pub(super) struct Moves<W: Cost> {
    pub translation: Translation<W>,
    pub mode: Mode,
    /// The ends that are nodes, and the edges that the others lie on. No loopless path passes these.
    nodes: [Option<NodeId>; 2],
    edges: Vec<EdgeId>,
}

impl<W: Cost> Moves<W> {
    pub fn new(graph: &Graph<W>, ends: [Location; 2], translation: Translation<W>, mode: Mode) -> Self {
        let nodes = ends.map(|end| end.along().is_none().then_some(end.node()));
        let edges = ends.into_iter().flat_map(|end| graph.crossings(end)).map(|it| it.edge).collect();
        Self { translation, mode, nodes, edges }
    }

    /// The node of a state. The source and the target are their own.
    #[inline]
    pub fn node_at(&self, state: u32) -> u32 {
        if state >= TARGET { state } else { self.translation.states.node_at(NodeId(state)).0 }
    }

    /// Whether two moves from one node leave a path with the same ways on, and count as the same step.
    #[inline]
    pub fn are_alike(&self, a: Move<W>, b: Move<W>) -> bool {
        let edge = |step: Move<W>| self.translation.states.edge_at(EdgeId(step.by));
        a.to == b.to && (a.to == TARGET || self.mode == Mode::LooplessByNodes || edge(a) == edge(b))
    }

    /// Sets `moves` to those from a state.
    pub fn list(&self, state: u32, moves: &mut Vec<Move<W>>) {
        let (Translation { states, ports: [from, to], direct }, is_walk) =
            (&self.translation, self.mode == Mode::Walks);
        // With both ends on one edge, setting out or arriving the way of the direct path would pass the other end.
        let is_clear = |crossing: Option<Crossing>| {
            is_walk
                || !crossing
                    .zip(*direct)
                    .is_some_and(|(own, direct)| own.goes_as(direct.crossings[0]) || direct.is_still())
        };
        moves.clear();
        match state {
            TARGET => {}
            SOURCE => {
                let ports = from.0.iter().zip(0..).filter(|(port, _)| is_clear(port.crossing));
                moves.extend(ports.map(|(port, by)| Move { weight: port.offset, to: port.state.0, by }));
                moves.extend(direct.map(|direct| Move { weight: direct.cost, to: TARGET, by: 0 }));
            }
            _ => {
                let ports = to.range(NodeId(state)).filter(|&at| is_clear(to.0[at].crossing));
                moves.extend(ports.map(|at| Move { weight: to.0[at].offset, to: TARGET, by: at as u32 }));
                if !is_walk && self.nodes[1] == Some(states.node_at(NodeId(state))) {
                    return;
                }
                let first = moves.len();
                let links = states.forward().of(state).filter(|link| {
                    is_walk
                        || !(self.nodes[0] == Some(states.node_at(NodeId(link.node)))
                            || self.edges.contains(&states.edge_at(EdgeId(link.edge))))
                });
                moves.extend(links.map(|link| Move { weight: link.weight, to: link.node, by: link.edge }));
                if self.mode == Mode::LooplessByNodes && moves.len() > first + 1 {
                    moves.sort_unstable_by_key(|step| (step.to, step.weight.key(), step.by));
                    moves.dedup_by(|later, earlier| later.to == earlier.to && later.to != TARGET);
                }
            }
        }
    }
}

/// Consistent lower bounds on the distance to the target.
pub(super) enum Estimates<W: Cost> {
    Index(Potential<W>),
    /// Exact as far as it has spread.
    Wave(Lease<Wave<W>>),
}

impl<W: Cost> Estimates<W> {
    pub fn new(
        translation: &Translation<W>,
        algorithm: Algorithm,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let (states, ends) = (&translation.states, translation.ports[1].ends());
        Ok(match states.plan_distances(algorithm) {
            DistancePlan::Index(index) | DistancePlan::Potential(index) => {
                Self::Index(Potential::of_ends(index, ends, Heading::Forward, meter)?)
            }
            DistancePlan::Bidirectional | DistancePlan::Dijkstra => Self::Wave(states.wave_from(&ends)),
        })
    }

    /// `None` if the state does not reach the target.
    #[inline]
    pub fn of(&mut self, state: u32) -> Option<W> {
        match self {
            _ if state == TARGET => Some(W::ZERO),
            Self::Index(potential) => potential.of_node(state),
            Self::Wave(wave) => {
                Some(lesser(wave.distance(state), wave.radius())).filter(|&it| it != W::UNREACHED)
            }
        }
    }

    /// Does a round of search if any bound up to `cost` may not be exact. Returns whether it did.
    pub fn sharpen(
        &mut self,
        cost: W,
        states: &Graph<W>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<bool, Reason> {
        match self {
            Self::Wave(wave) if wave.radius() <= cost && !wave.is_exhausted() => {
                wave.advance(states.backward(), &mut Unguided, meter, held).map(|()| true)
            }
            _ => Ok(false),
        }
    }
}
