//! What a route with conditions moves through: the states at each stage, with a source before them and a target after.

use super::waypoints::{Stretch, Waypoint, Waypoints};
use super::{Budget, Conditions};
use crate::graph::located::Translation;
use crate::graph::totals::{Kind, widened};
use crate::graph::{Algorithm, EdgeId, Graph, GraphPath, Location, NodeId, Route};
use crate::{Cost, Error, Path};

pub(in crate::graph) const SOURCE: u32 = u32::MAX - 1;
pub(in crate::graph) const TARGET: u32 = u32::MAX - 2;

/// A state, and how many waypoints have been passed on the way there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::graph) struct Place {
    pub stage: u32,
    pub state: u32,
}

/// One way from a state to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::graph) struct Passage {
    pub from: u32,
    pub to: u32,
    /// A transition, or from the source or to the target the position of a port. From one to the other it is 0.
    pub by: u32,
}

/// Where a leg can end.
pub(super) struct Gate {
    /// Where the next leg begins.
    pub onward: Place,
    /// The passages there over a waypoint on an edge. For a node there are none, since the leg comes to the state itself.
    pub passages: Vec<Passage>,
}

/// A *criterion* is the cost, which is number 0, or one of the budgets.
pub(in crate::graph) struct Space<W: Cost> {
    pub graph: Graph<W>,
    pub ends: [Location; 2],
    pub translation: Translation<W>,
    pub budgets: Vec<Budget>,
    pub algorithm: Algorithm,
    waypoints: Waypoints,
}

impl<W: Cost> Space<W> {
    pub fn new(route: &Route<W>) -> Result<Self, Error> {
        let (graph, ends) = (route.graph.clone(), route.checked_locations()?);
        let translation = Translation::new(&graph, &ends.map(|end| vec![(end, W::ZERO)]));
        translation.states.links();
        let Conditions { waypoints, budgets } = route.conditions.as_deref().cloned().unwrap_or_default();
        let waypoints = Waypoints::new(&graph, &waypoints);
        Ok(Self { graph, ends, translation, budgets, algorithm: route.algorithm, waypoints })
    }

    #[inline]
    pub fn last_stage(&self) -> u32 {
        self.waypoints.0.len() as u32
    }

    pub fn kind(&self, criterion: usize) -> Kind {
        criterion.checked_sub(1).map_or(Kind::of::<W>(), |budget| self.budgets[budget].resource.kind())
    }

    /// `None` for the source and the target.
    #[inline]
    pub fn node_at(&self, state: u32) -> Option<NodeId> {
        (state < TARGET).then(|| self.translation.states.node_at(NodeId(state)))
    }

    /// `None` for the port of a node.
    #[inline]
    pub fn stretch(&self, Passage { from, to, by }: Passage) -> Option<Stretch> {
        let Translation { states, ports, direct } = &self.translation;
        let (crossing, shares) = match (from, to) {
            (SOURCE, TARGET) => direct.map(|it| (it.crossings[0], it.crossings.map(|end| end.share)))?,
            (SOURCE, _) => ports[0].0[by as usize].crossing.map(|it| (it, [it.share, 1.0]))?,
            (_, TARGET) => ports[1].0[by as usize].crossing.map(|it| (it, [0.0, it.share]))?,
            _ => {
                let (edge, tail) = (states.edge_at(EdgeId(by)), states.node_at(NodeId(from)));
                return Some(Stretch { edge, tail, shares: [0.0, 1.0] });
            }
        };
        Some(Stretch { edge: crossing.edge, tail: crossing.tail, shares })
    }

    /// `CAP` if it is closed.
    pub fn weight(&self, Passage { from, to, by }: Passage) -> W {
        let Translation { states, ports, direct } = &self.translation;
        match (from, to) {
            (SOURCE, TARGET) => direct.map_or(W::CAP, |it| it.cost),
            (SOURCE, _) => ports[0].0[by as usize].offset,
            (_, TARGET) => ports[1].0[by as usize].offset,
            _ => states.weight_of(EdgeId(by)).unwrap_or(W::CAP),
        }
    }

    /// What a passage of this weight adds to a criterion.
    #[inline]
    pub fn amount(&self, criterion: usize, passage: Passage, weight: W) -> u64 {
        let Some(budget) = criterion.checked_sub(1) else { return widened(weight) };
        let Some(Stretch { edge, shares, .. }) = self.stretch(passage) else { return 0 };
        // Where turns take time, all transitions into a state are of one edge.
        let before = || {
            let states = Some(&self.translation.states)
                .filter(|_| passage.from != SOURCE && self.graph.has_turns())?;
            Some(states.edge_at(EdgeId(states.backward().links.of(passage.from).first()?.edge)))
        };
        self.budgets[budget].resource.amount(&self.graph, (edge, shares), before)
    }

    /// Where a passage leads from a stage. `None` if it comes to the target too soon.
    #[inline]
    pub fn after(&self, stage: u32, passage: Passage) -> Option<Place> {
        let stage = match stage == self.last_stage() {
            true => stage,
            false => self.waypoints.after(stage, self.stretch(passage), self.node_at(passage.to)),
        };
        (passage.to != TARGET || stage == self.last_stage()).then_some(Place { stage, state: passage.to })
    }

    /// The passages from the source, with their weights.
    pub fn departures(&self) -> impl Iterator<Item = (Passage, W)> {
        let Translation { ports: [from, _], direct, .. } = &self.translation;
        let ports = from.0.iter().zip(0..).map(|(port, by)| (port.state.0, by, port.offset));
        let all = ports.chain(direct.map(|direct| (TARGET, 0, direct.cost)));
        all.map(|(to, by, weight)| (Passage { from: SOURCE, to, by }, weight))
    }

    /// Calls `each` with the open passages to a state, and their weights.
    #[inline]
    pub fn each_inward(&self, to: u32, mut each: impl FnMut(Passage, W)) {
        let Translation { states, ports, .. } = &self.translation;
        match to {
            SOURCE => return,
            TARGET => (ports[1].0.iter().zip(0..))
                .for_each(|(port, by)| each(Passage { from: port.state.0, to, by }, port.offset)),
            _ => (states.backward().of(to))
                .for_each(|link| each(Passage { from: link.node, to, by: link.edge }, link.weight)),
        }
        self.departures().filter(|it| it.0.to == to).for_each(|(passage, weight)| each(passage, weight));
    }

    /// [`each_inward`](Self::each_inward), once for each stage from which the passage leads to this place.
    #[inline]
    pub fn each_before(&self, Place { stage, state }: Place, mut each: impl FnMut(u32, Passage, W)) {
        self.each_inward(state, |passage, weight| {
            if self.last_stage() == 0 {
                return each(0, passage, weight);
            }
            let can_be = |&earlier: &u32| {
                self.node_at(passage.from).map_or(earlier == 0, |node| !self.waypoints.is_next(earlier, node))
            };
            let stages = self.waypoints.before(stage, self.stretch(passage), self.node_at(state));
            stages.filter(can_be).for_each(|earlier| each(earlier, passage, weight));
        });
    }

    /// The ways past the waypoint that ends a stage.
    pub(super) fn gates(&self, stage: u32) -> Vec<Gate> {
        let (states, mut gates) = (&self.translation.states, Vec::<Gate>::new());
        match self.waypoints.0.get(stage as usize) {
            None => {}
            Some(&Waypoint::Node(node)) => {
                let stage = self.waypoints.after(stage, None, Some(node));
                let open = states.states_at(node).filter(|&state| !states.is_closed(state));
                gates.extend(
                    open.map(|state| Gate { onward: Place { stage, state: state.0 }, passages: Vec::new() }),
                );
            }
            Some(Waypoint::Point(crossings)) => {
                let tails =
                    crossings.iter().flat_map(|it| states.states_at(it.tail).map(|state| (state.0, it.edge)));
                for (from, edge) in tails {
                    for link in states.forward().of(from).filter(|it| states.edge_at(EdgeId(it.edge)) == edge)
                    {
                        let passage = Passage { from, to: link.node, by: link.edge };
                        let Some(onward) = self.after(stage, passage) else { continue };
                        match gates.iter_mut().find(|gate| gate.onward == onward) {
                            Some(gate) => gate.passages.push(passage),
                            None => gates.push(Gate { onward, passages: vec![passage] }),
                        }
                    }
                }
            }
        }
        gates
    }

    /// The path of some passages from the source, which need not come to the target.
    pub fn path(&self, cost: W, mut passages: &[Passage]) -> GraphPath<W> {
        let Translation { states, ports, direct } = &self.translation;
        let arrival = passages.last().filter(|last| last.to == TARGET);
        passages = &passages[..passages.len() - usize::from(arrival.is_some())];
        let Some((departure, transitions)) = passages.split_first() else {
            return direct.map_or(Path::new(cost, Vec::new(), Vec::new()), |direct| direct.path());
        };
        let crossings =
            [(0, Some(departure)), (1, arrival)].map(|(side, it)| ports[side].0[it?.by as usize].crossing);
        let nodes = passages.iter().map(|it| NodeId(it.to)).collect();
        states.projected(
            Path::new(cost, nodes, transitions.iter().map(|it| EdgeId(it.by)).collect()),
            crossings,
        )
    }

    /// [`path`](Self::path), at the sum of the passages' weights.
    pub fn summed_path(&self, passages: &[Passage]) -> GraphPath<W> {
        self.path(passages.iter().fold(W::ZERO, |cost, &it| cost.capped_plus(self.weight(it))), passages)
    }
}
