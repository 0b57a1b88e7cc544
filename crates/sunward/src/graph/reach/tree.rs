//! A shortest-path tree, taken out of the search that grew it.

use foldhash::{HashMap, HashMapExt};

use crate::graph::ends::Ends;
use crate::graph::hierarchy::Heading;
use crate::graph::wave::{Label, Unguided};
use crate::graph::{Graph, NONE, NodeId};
use crate::{Cost, Meter, Reason, memory};
use sunward_core::raw::lesser;

/// A tree that has more than this share of the nodes takes the search's whole array, and a smaller one a copy.
const DENSE_SHARE: usize = 8;

/// A *slot* is an index into `labels`.
#[derive(Clone, Debug)]
pub(super) struct Tree<W> {
    /// In the order scanned, so that a node nearly always follows its parent. With `slots` it is the node of each
    /// slot; without, it may repeat nodes, and hold some beyond `bound`.
    nodes: Vec<u32>,
    /// `None` if every node has the slot of its own number.
    slots: Option<HashMap<u32, u32>>,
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
        // The radius and the count of scans as each of the last two bands began.
        let mut bands = [(W::ZERO, 0); 2];
        while ended.is_ok() && wave.radius() <= ceiling {
            if wave.radius() != bands[1].0 {
                bands = [bands[1], (wave.radius(), wave.scanned().len())];
            }
            ended = wave.advance(side, &mut Unguided, meter, 0);
        }
        // A capped label is no cost, and a search that is stopped among them may not have scanned one.
        let bound = lesser(
            ceiling,
            if ended.is_err() && wave.radius() == W::CAP { bands[0].0 } else { wave.radius() },
        );
        // A round along a thin front may run on into the last band.
        let overflows =
            bound == W::CAP && wave.scanned()[bands[0].1..].iter().any(|&node| wave.distance(node) == W::CAP);
        if wave.scanned().len() > graph.node_count() / DENSE_SHARE {
            let (nodes, labels) = wave.take_scanned_and_labels();
            return (Self { nodes, slots: None, labels, bound, overflows }, ended);
        }
        let most = wave.scanned().len();
        let (mut nodes, mut slots) = (Vec::with_capacity(most), HashMap::with_capacity(most));
        for &node in wave.scanned().iter().filter(|&&node| wave.distance(node) <= bound) {
            slots.entry(node).or_insert_with(|| {
                nodes.push(node);
                nodes.len() as u32 - 1
            });
        }
        let labels = nodes.iter().map(|&node| wave.label(node)).collect();
        (Self { nodes, slots: Some(slots), labels, bound, overflows }, ended)
    }

    /// From labels that are final, one for each node.
    pub fn of(labelled: impl Iterator<Item = (NodeId, Label<W>)>, bound: W) -> Self {
        let (nodes, labels): (Vec<u32>, _) = labelled.map(|(node, label)| (node.0, label)).unzip();
        Self { slots: Some(nodes.iter().copied().zip(0..).collect()), nodes, labels, bound, overflows: false }
    }

    /// The slot of a node in the tree.
    #[inline]
    pub fn slot(&self, node: NodeId) -> Option<usize> {
        match &self.slots {
            Some(slots) => slots.get(&node.0).map(|&slot| slot as usize),
            None => {
                self.labels.get(node.index()).filter(|it| it.distance <= self.bound).map(|_| node.index())
            }
        }
    }

    #[inline]
    pub fn label(&self, node: NodeId) -> Option<Label<W>> {
        self.slot(node).map(|slot| self.labels[slot])
    }

    /// The tree's nodes, with their labels.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, Label<W>)> + Clone {
        let node = |slot: usize| NodeId(if self.slots.is_some() { self.nodes[slot] } else { slot as u32 });
        let slots = self.labels.iter().enumerate().filter(|(_, label)| label.distance <= self.bound);
        slots.map(move |(slot, &label)| (node(slot), label))
    }

    /// By slot, the root that each node hangs from. Each node is climbed through once.
    pub fn roots(&self) -> Vec<u32> {
        let (mut roots, mut trail) = (memory::filled(NONE, self.labels.len()), Vec::new());
        // One pass whose fetches overlap settles nearly all.
        for &node in &self.nodes {
            let Some(slot) = self.slot(NodeId(node)) else { continue };
            let parent = self.slot(NodeId(self.labels[slot].parent));
            roots[slot] = parent.map_or(node, |parent| roots[parent]);
        }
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
