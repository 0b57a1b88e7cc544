//! The graph of states, in which turn rules are plain edges.
//!
//! A *state* is a node together with as much of the way there as any rule cares about. A *transition* is an edge as
//! it is taken from one state, and costs the edge's weight and the turn's price. State `v` is node `v` with no history:
//! the *plain* state, in which every path from that node starts. A node that no rule touches has no other.

use std::sync::Arc;

use foldhash::HashMap;

use crate::graph::adjacency::grouped;
use crate::graph::{Direction, Edge, EdgeId, Graph, MAX_EDGES, MAX_NODES, Names, NodeId};
use crate::{Cost, Error, Limits};

/// Rules may multiply the edges by this much, and add `SPARE_TRANSITIONS`. Roads need about 4.
const TRANSITIONS_PER_EDGE: usize = 64;
const SPARE_TRANSITIONS: usize = 10_000_000;

/// What states and transitions stand for, whatever the weights.
#[derive(Debug)]
pub(in crate::graph) struct Junctions {
    /// By state.
    nodes: Vec<u32>,
    /// By transition.
    edges: Vec<u32>,
    /// The states grouped by node, each node's plain one first.
    starts: Vec<u32>,
    by_node: Vec<u32>,
}

pub(in crate::graph) struct Turning<W: Cost> {
    /// It has the `Junctions`, and the index if there is one.
    pub states: Graph<W>,
    /// By transition.
    pub prices: Arc<[W]>,
}

/// A graph's turn rules, as a file stores them.
#[derive(Debug)]
pub struct TurnParts<'a, W: Cost> {
    /// The graph of states.
    pub states: &'a Graph<W>,
    /// Each state's node.
    pub nodes: &'a [u32],
    /// Each transition's edge.
    pub edges: &'a [u32],
    /// Each transition's price.
    pub prices: &'a [W],
}

/// An edge as a path crosses it.
#[derive(Clone, Copy, Debug)]
pub(in crate::graph) struct Step {
    pub edge: EdgeId,
    pub tail: NodeId,
    pub head: NodeId,
}

impl<W: Cost> Graph<W> {
    /// Whether the graph has turn rules, from [`with_turns`](Self::with_turns) or from its file.
    pub fn has_turns(&self) -> bool {
        self.turning.is_some()
    }

    pub(crate) fn has_turns_at(&self, node: NodeId) -> bool {
        self.turning.as_ref().is_some_and(|turning| turning.states.states_at(node).nth(1).is_some())
    }

    /// The graph that queries search: that of the states with this handle's changes, or without rules this one.
    pub(in crate::graph) fn states(&self) -> Self {
        let Some(turning) = &self.turning else { return self.clone() };
        let overlay = self.overlay.as_ref().map(|overlay| overlay.of_states(self, turning));
        Self { overlay, geometry: self.geometry.clone(), ..turning.states.clone() }
    }

    /// The node that one of this graph's nodes stands for: itself, unless this is a graph of states.
    #[inline]
    pub(in crate::graph) fn node_at(&self, state: NodeId) -> NodeId {
        self.junctions.as_ref().map_or(state, |junctions| NodeId(junctions.nodes[state.index()]))
    }

    /// Likewise for an edge.
    #[inline]
    pub(in crate::graph) fn edge_at(&self, transition: EdgeId) -> EdgeId {
        self.junctions.as_ref().map_or(transition, |junctions| EdgeId(junctions.edges[transition.index()]))
    }

    /// The nodes of this graph that stand for a node, the plain state first.
    pub(in crate::graph) fn states_at(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        let others = self.junctions.as_deref().map_or(&[][..], |Junctions { starts, by_node, .. }| {
            &by_node[starts[node.index()] as usize + 1..starts[node.index() + 1] as usize]
        });
        std::iter::once(node).chain(others.iter().copied().map(NodeId))
    }

    /// The price of the turn in a transition of [`states`](Self::states).
    #[inline]
    pub(in crate::graph) fn price_of(&self, transition: EdgeId) -> W {
        self.turning.as_ref().map_or(W::ZERO, |turning| turning.prices[transition.index()])
    }

    /// The graph under a further rule, which is an automaton. From what it remembers and a step, `rule` gives what it
    /// remembers next and the step's price, or `None` for a banned step. Paths start with 0, and a first step is free.
    pub(in crate::graph) fn under_rule(
        &self,
        mut rule: impl FnMut(u64, Step) -> Option<(u64, W)>,
    ) -> Result<Self, Error> {
        let (old, count) = (self.states(), self.node_count());
        let most = (TRANSITIONS_PER_EDGE * self.edges().len() + SPARE_TRANSITIONS).min(MAX_EDGES);
        let mut states = Vec::from_iter((0..count as u32).map(|node| (node, 0)));
        let mut numbers = HashMap::default();
        let (mut transitions, mut edges, mut prices) = (Vec::new(), Vec::new(), Vec::new());
        let mut from = 0;
        while let Some(&(old_state, memory)) = states.get(from) {
            let tail = old.node_at(NodeId(old_state));
            for link in old.forward().links.of(old_state) {
                let (edge, head) = (old.edge_at(EdgeId(link.edge)), old.node_at(NodeId(link.node)));
                let Some((next, price)) = rule(memory, Step { edge, tail, head }) else { continue };
                let to = match (link.node, next) {
                    (plain, 0) if (plain as usize) < count => plain,
                    state => *numbers.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() as u32 - 1
                    }),
                };
                let price = price.capped_plus(self.price_of(EdgeId(link.edge)));
                let weight = self.edges()[edge.index()].weight.capped_plus(price);
                transitions.push(Edge { from: NodeId(from as u32), to: NodeId(to), weight });
                edges.push(edge.0);
                prices.push(price);
            }
            if transitions.len() > most || states.len() > MAX_NODES / 2 {
                return Err(Error::Invalid(format!(
                    "the turn rules make more than the limit of {most} turns; put fewer at nodes with very many edges"
                )));
            }
            from += 1;
        }
        if states.len() == count && self.turning.is_none() {
            return Ok(self.clone());
        }
        drop(numbers);
        let nodes = Vec::from_iter(states.into_iter().map(|(state, _)| old.node_at(NodeId(state)).0));
        let states = Self::new(Names::numbered(0, nodes.len())?, transitions, Direction::Directed)?;
        Ok(self.with_states(states, nodes, edges, prices))
    }

    fn with_states(&self, states: Self, nodes: Vec<u32>, edges: Vec<u32>, prices: Vec<W>) -> Self {
        let (starts, by_node) = grouped(self.node_count(), nodes.iter().copied().zip(0..), 0);
        let junctions = Some(Arc::new(Junctions { nodes, edges, starts, by_node }));
        let turning = Turning { states: Self { junctions, ..states }, prices: prices.into() };
        Self { turning: Some(Arc::new(turning)), hierarchy: None, ..self.clone() }
    }

    /// The same graph, whose states are another handle on the same ones.
    pub(in crate::graph) fn with_same_states(&self, turning: &Turning<W>, states: Self) -> Self {
        let turning = Turning { states, prices: Arc::clone(&turning.prices) };
        Self { turning: Some(Arc::new(turning)), ..self.clone() }
    }

    #[doc(hidden)]
    pub fn turn_parts(&self) -> Option<TurnParts<'_, W>> {
        let Turning { states, prices } = self.turning.as_deref()?;
        let Junctions { nodes, edges, .. } = states.junctions.as_deref()?;
        Some(TurnParts { states, nodes, edges, prices })
    }

    /// The graph with the rules that a file held, if they fit it.
    #[doc(hidden)]
    pub fn with_turn_parts(
        &self,
        states: Self,
        nodes: Vec<u32>,
        edges: Vec<u32>,
        prices: Vec<W>,
    ) -> Option<Self> {
        let count = self.node_count();
        let fits = |((transition, &edge), &price): ((&Edge<W>, &u32), &W)| {
            let [tail, head] = [transition.from, transition.to].map(|state| nodes[state.index()]);
            self.edges().get(edge as usize).is_some_and(|edge| {
                self.across(tail, edge.from, edge.to) == Some(head)
                    && price.is_valid()
                    && edge.weight.capped_plus(price) == transition.weight
            })
        };
        let is_sound = states.direction() == Direction::Directed
            && states.turning.is_none()
            && nodes.len() == states.node_count()
            && nodes.iter().copied().take(count).eq(0..count as u32)
            && nodes.iter().all(|&node| (node as usize) < count)
            && [edges.len(), prices.len()] == [states.edges().len(); 2]
            && states.edges().iter().zip(&edges).zip(&prices).all(fits);
        is_sound.then(|| self.with_states(states, nodes, edges, prices))
    }
}

impl<W: Cost> Turning<W> {
    /// The same rules and prices under other weights, which are valid.
    pub fn reweighted<V: Cost>(&self, weights: &[V], limits: Limits) -> Result<Turning<V>, Error> {
        let convert = |&price: &W| {
            let is_exact = W::INTEGER && V::INTEGER && price.key() < V::CAP.key();
            let converted = if is_exact { V::from_key(price.key()) } else { V::from_f64(price.to_f64()) };
            if V::INTEGER && converted.to_f64() != price.to_f64() {
                return Err(Error::Invalid(format!(
                    "a turn costs {price}, which integer weights cannot hold; give the weights as floats"
                )));
            }
            Ok(converted)
        };
        let prices = self.prices.iter().map(convert).collect::<Result<Arc<[V]>, Error>>()?;
        let totals = (0..).map(EdgeId).zip(prices.iter());
        let totals = totals
            .map(|(transition, &price)| weights[self.states.edge_at(transition).index()].capped_plus(price));
        Ok(Turning { states: self.states.with_weights_within(&Vec::from_iter(totals), limits)?, prices })
    }
}
