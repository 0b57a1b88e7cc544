//! Where two paths of a flow of states use one node or edge, and the bans that part them.

use foldhash::{HashMap, HashSet};

use super::Disjoint;
use super::flow::Problem;
use crate::Cost;
use crate::graph::conditions::{Passage, Place, SOURCE, TARGET};
use crate::graph::{EdgeId, NodeId};

/// What only one path may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Unit {
    Node(NodeId),
    Edge(EdgeId),
    /// The part of an edge that leads from or to a point on it.
    EndOf {
        edge: EdgeId,
        tail: NodeId,
        is_arrival: bool,
    },
}

#[derive(Clone, Default)]
pub(super) struct Bans {
    pub states: HashSet<u32>,
    pub passages: HashSet<Passage>,
}

impl Bans {
    pub fn with(&self, mut more: Self) -> Self {
        more.states.extend(&self.states);
        more.passages.extend(&self.passages);
        more
    }

    pub fn bytes(&self) -> usize {
        8 * self.states.len() + 24 * self.passages.len()
    }

    /// On every use of some units.
    pub fn of_units<W: Cost>(problem: &Problem<W>, units: &[Unit]) -> Self {
        let (space, mut bans, mut moves) = (&problem.moves.space, Self::default(), Vec::new());
        let states_at = |node| space.translation.states.states_at(node).map(|state| state.0);
        for &unit in units {
            let edge = match unit {
                Unit::Node(node) => {
                    bans.states.extend(states_at(node));
                    continue;
                }
                Unit::Edge(edge) | Unit::EndOf { edge, .. } => space.graph.edges()[edge.index()],
            };
            for state in [edge.from, edge.to].into_iter().flat_map(states_at).chain([SOURCE]) {
                problem.moves.list(Place { stage: 0, state }, &mut moves);
                bans.passages.extend(
                    moves.iter().map(|it| it.passage).filter(|&it| problem.edge_of(it) == Some(unit)),
                );
            }
        }
        bans
    }
}

impl<W: Cost> Problem<W> {
    /// `None` for the port of a node.
    pub fn edge_of(&self, passage: Passage) -> Option<Unit> {
        let stretch = self.moves.space.stretch(passage)?;
        Some(match passage.from == SOURCE || passage.to == TARGET {
            true => Unit::EndOf { edge: stretch.edge, tail: stretch.tail, is_arrival: passage.to == TARGET },
            false => Unit::Edge(stretch.edge),
        })
    }

    /// A state's node, if only one path may pass it.
    pub fn node_of(&self, state: u32) -> Option<Unit> {
        let node = self.moves.space.node_at(state).filter(|_| self.kind == Disjoint::Nodes)?;
        (!self.moves.nodes.contains(&Some(node))).then_some(Unit::Node(node))
    }
}

/// A unit that two paths use, and the passage by which one of them does. It is the one nearest to an end, since cuts
/// mostly lie there, and branching on a cut last would repeat all else.
pub(super) fn first<W: Cost>(problem: &Problem<W>, paths: &[Vec<Passage>]) -> Option<(Unit, Passage)> {
    let (mut users, mut conflicts) = (HashMap::default(), Vec::new());
    for (number, path) in paths.iter().enumerate().filter(|_| problem.moves.space.graph.has_turns()) {
        for (step, &passage) in path.iter().enumerate() {
            for unit in [problem.node_of(passage.to), problem.edge_of(passage)].into_iter().flatten() {
                if *users.entry(unit).or_insert(number) != number {
                    conflicts.push((step.min(path.len() - step), unit, passage));
                }
            }
        }
    }
    conflicts.into_iter().min().map(|(_, unit, passage)| (unit, passage))
}

/// Two sets of bans, of which one holds for any paths that use the unit of a conflict once.
pub(super) fn branches<W: Cost>(problem: &Problem<W>, (unit, passage): (Unit, Passage)) -> [Bans; 2] {
    let (mut own, mut others) = (Bans::default(), Bans::of_units(problem, &[unit]));
    if matches!(unit, Unit::Node(_)) {
        own.states.extend(others.states.take(&passage.to));
    } else {
        own.passages.insert(passage);
        others.passages.remove(&passage);
    }
    [own, others]
}
