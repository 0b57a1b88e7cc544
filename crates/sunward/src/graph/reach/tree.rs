//! A shortest-path tree, taken out of the search that grew it.

use crate::Meter;
use crate::graph::ends::Ends;
use crate::graph::hierarchy::Heading;
use crate::graph::wave::{Label, Unguided};
use crate::graph::{Graph, NONE, NodeId};
use crate::{Cost, Reason};
use sunward_core::raw::lesser;

/// A tree that has more than this share of the nodes takes the search's whole array, and a smaller one a copy.
const DENSE_SHARE: usize = 8;

/// A *slot* is an index into `labels`.
#[derive(Clone, Debug)]
pub(super) struct Tree<W> {
    /// The node of each slot, in order. `None` if every node has the slot of its own number.
    nodes: Option<Vec<u32>>,
    labels: Vec<Label<W>>,
    /// A label above this is not final, or is above the ceiling, and so is no part of the tree.
    pub bound: W,
    pub overflows: bool,
}

impl<W: Cost> Tree<W> {
    /// Searches up to `ceiling`, which is at most `W::CAP`. If it is stopped, the tree is whole up to its `bound`.
    pub fn grow(
        graph: &Graph<W>,
        sources: &Ends<W>,
        heading: Heading,
        ceiling: W,
        meter: &mut Meter,
    ) -> (Self, Result<(), Reason>) {
        let (mut wave, side, mut ended) = (graph.wave_from(sources), graph.side(heading), Ok(()));
        while ended.is_ok() && wave.radius() <= ceiling {
            ended = wave.advance(side, &mut Unguided, meter, 0);
        }
        let bound = lesser(ceiling, wave.radius());
        let overflows = bound == W::CAP && wave.scanned().iter().any(|&node| wave.distance(node) == W::CAP);
        if wave.scanned().len() > graph.node_count() / DENSE_SHARE {
            return (Self { nodes: None, labels: wave.take_labels(), bound, overflows }, ended);
        }
        let mut nodes = wave.scanned().to_vec();
        nodes.retain(|&node| wave.distance(node) <= bound);
        nodes.sort_unstable();
        nodes.dedup();
        let labels = nodes.iter().map(|&node| wave.label(node)).collect();
        (Self { nodes: Some(nodes), labels, bound, overflows }, ended)
    }

    /// The slot of a node in the tree.
    #[inline]
    pub fn slot(&self, node: NodeId) -> Option<usize> {
        match &self.nodes {
            Some(nodes) => nodes.binary_search(&node.0).ok(),
            None => {
                self.labels.get(node.index()).filter(|it| it.distance <= self.bound).map(|_| node.index())
            }
        }
    }

    #[inline]
    pub fn label(&self, node: NodeId) -> Option<Label<W>> {
        self.slot(node).map(|slot| self.labels[slot])
    }

    /// The tree's nodes in the order of their numbers, with their labels.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, Label<W>)> + Clone {
        let node = |slot: usize| NodeId(self.nodes.as_ref().map_or(slot as u32, |nodes| nodes[slot]));
        let slots = self.labels.iter().enumerate().filter(|(_, label)| label.distance <= self.bound);
        slots.map(move |(slot, &label)| (node(slot), label))
    }

    /// By slot, the root that each node hangs from. Each node is climbed through once.
    pub fn roots(&self) -> Vec<u32> {
        let (mut roots, mut trail) = (vec![NONE; self.labels.len()], Vec::new());
        for (mut node, _) in self.iter() {
            let mut root = node.0;
            while let Some(slot) = self.slot(node) {
                if roots[slot] != NONE {
                    root = roots[slot];
                    break;
                }
                trail.push(slot);
                (root, node) = (node.0, NodeId(self.labels[slot].parent));
            }
            trail.drain(..).for_each(|slot| roots[slot] = root);
        }
        roots
    }
}
