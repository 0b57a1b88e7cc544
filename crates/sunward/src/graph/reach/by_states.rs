//! Reach under turn rules or from points on edges: a search of the states, of which each node takes its best.

use sunward_core::raw::lesser;

use super::tree::Tree;
use super::{Dag, Reach};
use crate::graph::ports::{Located, Port, Ports};
use crate::graph::wave::Label;
use crate::graph::{Graph, GraphPath, Location, NONE, NodeId};
use crate::{Cost, Error};

pub(super) struct ByStates<W: Cost> {
    pub reach: Reach<W>,
    pub sources: Vec<Located<W>>,
    pub ports: Ports<W>,
}

impl<W: Cost> ByStates<W> {
    /// The states in which a path ends at a node, or backwards starts there.
    fn states_of(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.reach.graph.states_at(node).take(if self.reach.is_backward() { 1 } else { usize::MAX })
    }

    pub fn best_state(&self, node: NodeId) -> Option<(NodeId, W)> {
        let reached = self.states_of(node).filter_map(|state| Some((state, self.reach.cost(state)?)));
        reached.min_by_key(|(_, cost)| cost.key())
    }

    /// The costs by node, if the index gave those of the states.
    pub fn swept(&self, node_count: usize) -> Option<Vec<W>> {
        let cost = |node| self.best_state(NodeId(node)).map_or(W::UNREACHED, |(_, cost)| cost);
        self.reach.swept.as_ref().map(|_| (0..node_count as u32).map(cost).collect())
    }

    /// A node's parent is the one before it on its own path, which that node may reach otherwise.
    pub fn tree(&self) -> Tree<W> {
        let (states, tree) = (&self.reach.graph, self.reach.tree());
        let best = tree.iter().filter_map(|(state, label)| {
            let node = states.node_at(state);
            let (parent, edge) = self.reach.parent(state).map_or((NONE, NONE), |(parent, transition)| {
                (states.node_at(parent).0, states.edge_at(transition).0)
            });
            (self.best_state(node)?.0 == state).then_some((node, Label { parent, edge, ..label }))
        });
        Tree::of(best, tree.bound)
    }

    fn port_of(&self, state: NodeId) -> Option<&Port<W>> {
        self.ports.at(self.reach.source(state)?)
    }

    pub fn source(&self, node: NodeId) -> Option<Location> {
        Some(self.port_of(self.best_state(node)?.0)?.location)
    }

    /// `graph` is the one that was asked.
    pub fn path(&self, graph: &Graph<W>, location: Location) -> Option<GraphPath<W>> {
        let (states, end, is_backward) = (&self.reach.graph, [(location, W::ZERO)], self.reach.is_backward());
        let (ports, direct) = match is_backward {
            true => (graph.departures(states, &end), graph.best_direct(&end, &self.sources)),
            false => (graph.arrivals(states, &end), graph.best_direct(&self.sources, &end)),
        };
        let totals = ports
            .0
            .iter()
            .filter_map(|port| Some((port, self.reach.cost(port.state)?.capped_plus(port.offset))));
        let through = totals.min_by_key(|(_, cost)| cost.key()).and_then(|(port, cost)| {
            let mut path = self.reach.path(port.state)?;
            let root = self.ports.at(path.nodes[if is_backward { path.edges.len() } else { 0 }])?;
            path.cost = cost;
            Some(states.projected(
                path,
                if is_backward { [port.crossing, root.crossing] } else { [root.crossing, port.crossing] },
            ))
        });
        let bound = self.reach.tree.get().map_or(W::CAP, |tree| lesser(W::CAP, tree.bound));
        let paths = direct.map(|direct| direct.path()).into_iter().chain(through);
        paths.filter(|path| path.cost <= bound && path.cost < W::CAP).min_by_key(|path| path.cost.key())
    }

    /// The shortest paths to some nodes. A node counts its own, or if none is among them those that pass it.
    pub fn dag_to(&self, nodes: impl Iterator<Item = NodeId>, outer: &Reach<W>) -> Result<Dag, Error> {
        let states = &self.reach.graph;
        let is_best = |&state: &NodeId| {
            let (node, cost) = (states.node_at(state), self.reach.cost(state));
            (state == node || !outer.is_backward())
                && cost
                    .zip(outer.cost(node))
                    .is_some_and(|(cost, least)| cost <= sunward_core::raw::tolerant(least))
        };
        let dag = self.reach.dag_to(nodes.flat_map(|node| self.states_of(node)).filter(is_best))?;
        Ok(dag.projected(states, is_best, |node| outer.cost(node).map(W::key)))
    }
}
