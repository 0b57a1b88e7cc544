//! A graph with a start before one set of ends and a goal after another, for the general searches.

use std::convert::Infallible;

use foldhash::HashMap;
use sunward_core::raw::lesser;

use super::ends::Ends;
use super::{EdgeId, Graph, GraphPath, NONE, NodeId};
use crate::{Cost, Event, Indexed, Observer, Problem};

/// An end that is one node is the start or the goal itself. For any other, that is an extra node.
pub(super) struct Between<'a, W: Cost> {
    graph: &'a Graph<W>,
    from: &'a Ends<W>,
    /// Empty if the goal is a node of the graph.
    offsets: HashMap<NodeId, W>,
    pub start: NodeId,
    pub goal: NodeId,
}

impl<'a, W: Cost> Between<'a, W> {
    pub fn new(graph: &'a Graph<W>, [from, to]: &'a [Ends<W>; 2]) -> Self {
        let (count, mut offsets) = (graph.node_count() as u32, HashMap::default());
        for (node, offset) in to.iter().filter(|_| to.node().is_none()) {
            offsets.entry(node).and_modify(|known| *known = lesser(*known, offset)).or_insert(offset);
        }
        let (start, goal) = (from.node().unwrap_or(NodeId(count)), to.node().unwrap_or(NodeId(count + 1)));
        Self { graph, from, offsets, start, goal }
    }

    #[inline]
    pub fn is_extra(&self, node: NodeId) -> bool {
        node.index() >= self.graph.node_count()
    }

    /// Passes on what concerns the graph's own nodes.
    #[inline]
    pub fn relay(&self, event: Event<'_, NodeId, W>, observer: &mut impl Observer<NodeId, W>) {
        match event {
            Event::Opened { state, .. } | Event::Expanded { state, .. } | Event::Arrived { state, .. }
                if self.is_extra(*state) => {}
            Event::Opened { state, parent: Some(&parent), cost, estimate, .. } if self.is_extra(parent) => {
                observer.observe(Event::opened(state, None, cost, estimate));
            }
            other => observer.observe(other),
        }
    }

    pub fn without_extras(&self, mut path: GraphPath<W>) -> GraphPath<W> {
        path.nodes.retain(|&node| !self.is_extra(node));
        path.edges.retain(|edge| edge.0 != NONE);
        path
    }
}

impl<W: Cost> Problem for Between<'_, W> {
    type State = NodeId;
    type Cost = W;
    type Label = EdgeId;
    type Error = Infallible;

    #[inline]
    fn successors(&self, node: &NodeId, mut emit: impl FnMut(NodeId, W, EdgeId)) -> Result<(), Infallible> {
        if !self.is_extra(*node) {
            self.graph.emit_links(self.graph.forward(), *node, &mut emit);
            self.offsets.get(node).into_iter().for_each(|&offset| emit(self.goal, offset, EdgeId(NONE)));
        } else if *node == self.start {
            let open = self.from.iter().filter(|&(node, _)| !self.graph.is_closed(node));
            open.for_each(|(node, offset)| emit(node, offset, EdgeId(NONE)));
        }
        Ok(())
    }
}

impl<W: Cost> Indexed for Between<'_, W> {
    #[inline]
    fn state_count(&self) -> usize {
        self.graph.node_count() + 2
    }

    #[inline]
    fn index_of(&self, node: &NodeId) -> usize {
        node.index()
    }

    #[inline]
    fn state_at(&self, index: usize) -> NodeId {
        NodeId(index as u32)
    }
}
