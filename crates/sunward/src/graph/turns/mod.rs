//! Banned and priced turns.

mod sequences;
mod states;

use foldhash::HashSet;
pub(super) use sequences::Sequences;
pub use states::TurnParts;
pub(super) use states::{Junctions, Step, Turning};

use super::{Graph, NodeId, NodeRef};
use crate::{Cost, Error};

/// The most nodes in one rule of [`Turns`].
pub const MAX_TURN_NODES: usize = 256;

/// Rules on how paths may pass through nodes, for [`Graph::with_turns`].
///
/// A rule names three or more nodes in a row, and holds for all parallel edges between them. In an undirected graph it
/// holds in the order given only.
///
/// ```
/// use sunward::Graph;
///
/// let town = Graph::undirected([("a", "x", 1), ("x", "b", 1), ("x", "c", 1), ("c", "b", 4)])?;
/// let mut turns = town.turns();
/// turns.ban(["a", "x", "b"])?.price(["x", "c", "x"], 10)?;
/// let town = town.with_turns(&turns)?;
///
/// assert_eq!(town.names_along(&town.route("a", "b").shortest()?.found()?), ["a", "x", "c", "b"]);
/// assert_eq!(town.route("b", "a").shortest()?.found()?.cost, 2);
/// # Ok::<(), sunward::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Turns<W: Cost> {
    graph: Graph<W>,
    sequences: Sequences<W>,
    no_through: HashSet<NodeId>,
    bans_u_turns: bool,
}

fn symbol(tail: NodeId, head: NodeId) -> u64 {
    u64::from(tail.0) << 32 | u64::from(head.0)
}

impl<W: Cost> Turns<W> {
    /// No path may pass these nodes in a row.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], or [`Error::Invalid`] unless there are from 3 to [`MAX_TURN_NODES`], each with an edge
    /// to the next.
    pub fn ban(&mut self, nodes: impl IntoIterator<Item: NodeRef>) -> Result<&mut Self, Error> {
        let symbols = self.symbols(nodes)?;
        self.sequences.price(symbols, None);
        Ok(self)
    }

    /// Passing these nodes in a row costs this much more, in place of any earlier price. A ban stays.
    ///
    /// # Errors
    /// As for [`ban`](Self::ban), and [`Error::InvalidCost`].
    pub fn price(&mut self, nodes: impl IntoIterator<Item: NodeRef>, cost: W) -> Result<&mut Self, Error> {
        let symbols = self.symbols(nodes)?;
        self.sequences.price(symbols, Some(Error::check(cost, "a turn's cost")?));
        Ok(self)
    }

    /// A path may start or end at this node, but not pass through it.
    ///
    /// # Errors
    /// [`Error::UnknownNode`].
    pub fn no_through(&mut self, node: impl NodeRef) -> Result<&mut Self, Error> {
        self.no_through.insert(self.graph.node(node)?);
        Ok(self)
    }

    /// No path may go straight back to the node that it came from, unless no edge leads to any other.
    pub fn ban_u_turns(&mut self) -> &mut Self {
        self.bans_u_turns = true;
        self
    }

    fn symbols(&self, nodes: impl IntoIterator<Item: NodeRef>) -> Result<Vec<u64>, Error> {
        let nodes = nodes.into_iter().take(MAX_TURN_NODES + 1).map(|node| self.graph.node(node));
        let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
        if !(3..=MAX_TURN_NODES).contains(&nodes.len()) {
            return Err(Error::Invalid(format!(
                "a turn is from 3 to {MAX_TURN_NODES} nodes: from, via and to"
            )));
        }
        let step = |ends: &[NodeId]| {
            self.graph.some_edges_between(ends[0], ends[1]).map(|_| symbol(ends[0], ends[1]))
        };
        nodes.windows(2).map(step).collect()
    }
}

impl<W: Cost> Graph<W> {
    /// An empty set of turn rules for this graph.
    pub fn turns(&self) -> Turns<W> {
        let (sequences, no_through) = (Sequences::new(), HashSet::default());
        Turns { graph: self.clone(), sequences, no_through, bans_u_turns: false }
    }

    /// The same graph under these rules, beside any that it has. Every query obeys them, and a path's cost includes
    /// the prices of its turns. Any index is dropped, so [`prepare`](Self::prepare) afterwards.
    ///
    /// A shortest path may then pass a node twice; see [`Route::paths`](super::Route::paths).
    ///
    /// # Errors
    /// [`Error::Invalid`] if the rules were made for another graph, or make more than 10 million turns and 64 for each edge.
    pub fn with_turns(&self, turns: &Turns<W>) -> Result<Self, Error> {
        if !std::sync::Arc::ptr_eq(&self.metric.topology, &turns.graph.metric.topology) {
            return Err(Error::Invalid("these turns were made for another graph".into()));
        }
        let mut graph = self.without_index();
        if !turns.sequences.is_empty() {
            let matcher = turns.sequences.clone().matcher();
            graph = graph.under_rule(|memory, step| matcher(memory, symbol(step.tail, step.head)))?;
        }
        if !turns.no_through.is_empty() {
            graph = graph.under_rule(|has_arrived, step| {
                (has_arrived == 0).then(|| (turns.no_through.contains(&step.head).into(), W::ZERO))
            })?;
        }
        if turns.bans_u_turns {
            let remembered = |node: NodeId| u64::from(node.0) + 1;
            graph = graph.under_rule(|last, Step { tail, head, .. }| {
                let is_dead_end = || self.forward().links.of(tail.0).iter().all(|link| link.node == head.0);
                (last != remembered(head) || is_dead_end()).then_some((remembered(tail), W::ZERO))
            })?;
        }
        Ok(graph)
    }
}
