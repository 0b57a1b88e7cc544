//! Exact distances between one node and any other, worked out on demand (Strasser and Zeitz's CH-Potentials).
//!
//! One upward search from the root gives the distances that only descend to it. Any other node's distance is the
//! best of that and of its links to higher ranks, whose distances are remembered.

use std::hint::select_unpredictable;
use std::sync::Arc;

use foldhash::HashMap;

use super::parts::damaged;
use super::upward::UpwardSearch;
use super::{Heading, Hierarchy};
use crate::Meter;
use crate::graph::ends::Ends;
use crate::graph::wave::Label;
use crate::graph::{Edge, Graph, GraphPath, NONE, NodeId};
use crate::memory::{lazily_large, prefetch};
use crate::pool::Lease;
use crate::{Cost, Error, Reason};

/// In place of a link: the way on is the root's own upward search, backwards.
const DESCEND: u32 = 1;
const UNKNOWN: u32 = 0;
/// The key of a rank that is unknown, unless the root's search reached it.
const NO_DESCENT: u64 = 0;

#[derive(Debug, Default)]
pub(super) struct Memo {
    /// By rank: the distance's key, and `UNKNOWN`, `DESCEND`, or 2 more than the position of the best link.
    /// While it is unknown, the key is that of its descent with the bits inverted, which saves reading another array.
    known: Vec<(u64, u32)>,
    touched: Vec<u32>,
    descents: Vec<u32>,
    stack: Vec<u32>,
}

pub(in crate::graph) struct Potential<W: Cost> {
    hierarchy: Arc<Hierarchy<W>>,
    roots: Ends<W>,
    /// How other nodes head for the root: forward if it is a target.
    heading: Heading,
    descent: Lease<UpwardSearch>,
    memo: Lease<Memo>,
    /// The part of the shortest-path tree that has been laid, by node.
    tree: HashMap<u32, Label<W>>,
}

impl<W: Cost> Potential<W> {
    /// Distances to `root` if `heading` is forward, and otherwise from it.
    pub fn new(
        hierarchy: &Arc<Hierarchy<W>>,
        root: NodeId,
        heading: Heading,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        Self::of_ends(hierarchy, Ends::Node(root), heading, meter)
    }

    /// Likewise for the nearest of several roots, with its offset. They have no [`step`](Self::step)s.
    pub fn of_ends(
        hierarchy: &Arc<Hierarchy<W>>,
        roots: Ends<W>,
        heading: Heading,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let descent =
            hierarchy.search_upward(hierarchy.ranked(roots.iter()), heading.opposite(), true, meter)?;
        let mut memo = hierarchy.memos.lease();
        let Memo { known, touched, descents, .. } = &mut *memo;
        if known.is_empty() {
            *known = lazily_large(vec![(NO_DESCENT, UNKNOWN); hierarchy.parts.ranks.len()]);
        }
        touched
            .drain(..)
            .chain(descents.drain(..))
            .for_each(|rank| known[rank as usize] = (NO_DESCENT, UNKNOWN));
        descents.extend_from_slice(descent.reached());
        for &rank in descent.reached() {
            known[rank as usize].0 = descent.distance(rank).map_or(NO_DESCENT, |distance: W| !distance.key());
        }
        Ok(Self { hierarchy: Arc::clone(hierarchy), roots, heading, descent, memo, tree: HashMap::default() })
    }

    #[inline]
    pub fn of_node(&mut self, node: u32) -> Option<W> {
        self.of_rank(self.hierarchy.rank_of(node))
    }

    #[inline]
    pub fn of_rank(&mut self, rank: u32) -> Option<W> {
        if self.memo.known[rank as usize].1 == UNKNOWN {
            self.work_out(rank);
        }
        Some(W::from_key(self.memo.known[rank as usize].0)).filter(|&distance| distance != W::UNREACHED)
    }

    /// Readies `of_node` for several nodes. Each pass waits for memory once, rather than once for each node.
    #[inline]
    pub fn prefetch(&self, nodes: impl Iterator<Item = u32> + Clone) {
        let (ranks, links) =
            (nodes.map(|node| self.hierarchy.rank_of(node)), self.hierarchy.links(self.heading));
        for rank in ranks.clone() {
            prefetch(&self.memo.known, rank as usize);
            links.prefetch(rank);
        }
        ranks.clone().for_each(|rank| prefetch(links.all(), links.indices(rank).start as usize));
        for rank in ranks.filter(|&rank| self.memo.known[rank as usize].1 == UNKNOWN) {
            for link in links.of(rank).iter().take(4) {
                prefetch(&self.memo.known, link.node as usize);
                links.prefetch(link.node);
            }
        }
    }

    /// The ranks whose distances are known.
    pub fn known(&self) -> &[u32] {
        &self.memo.touched
    }

    fn work_out(&mut self, rank: u32) {
        let Memo { known, touched, stack, .. } = &mut *self.memo;
        let (links, core_start) = (self.hierarchy.links(self.heading), self.hierarchy.parts.core_start);
        stack.push(rank);
        while let Some(&rank) = stack.last() {
            if known[rank as usize].1 != UNKNOWN {
                stack.pop();
                continue;
            }
            let descent =
                Some(known[rank as usize].0).filter(|&key| key != NO_DESCENT).map(|key| W::from_key(!key));
            let (height, mut best) = (stack.len(), (descent.unwrap_or(W::UNREACHED), DESCEND));
            for (link, choice) in if rank < core_start { links.of(rank) } else { &[] }.iter().zip(2..) {
                let (key, state) = known[link.node as usize];
                let onward = select_unpredictable(state == UNKNOWN, W::UNREACHED, W::from_key(key));
                let through = onward.capped_plus(link.weight);
                if state == UNKNOWN {
                    prefetch(links.all(), links.indices(link.node).start as usize);
                    stack.push(link.node);
                }
                best = select_unpredictable(
                    (onward != W::UNREACHED) & (through < best.0),
                    (through, choice),
                    best,
                );
            }
            if stack.len() == height {
                known[rank as usize] = (best.0.key(), best.1);
                touched.push(rank);
            }
        }
    }

    /// The pieces between a rank that has a distance and the root, starting at the rank. Each runs the way
    /// that a path does.
    fn pieces(&self, mut rank: u32) -> impl Iterator<Item = u32> {
        let (hierarchy, heading) = (&self.hierarchy, self.heading);
        let mut descent = None;
        std::iter::from_fn(move || match self.memo.known[rank as usize].1 {
            UNKNOWN | DESCEND => {
                let piece = descent.get_or_insert_with(|| self.descent.pieces_back_from(rank)).next()?;
                Some(piece ^ hierarchy.flip(heading.opposite()))
            }
            choice => {
                let link = hierarchy.links(heading).of(rank)[choice as usize - 2];
                rank = link.node;
                Some(link.edge ^ hierarchy.flip(heading))
            }
        })
    }

    /// The root at which the [`pieces`](Self::pieces) of a rank end, and its offset.
    fn root_of(&self, mut rank: u32) -> Option<(NodeId, W)> {
        if let Some(root) = self.roots.node() {
            return Some((root, W::ZERO));
        }
        while let choice @ 2.. = self.memo.known[rank as usize].1 {
            rank = self.hierarchy.links(self.heading).of(rank)[choice as usize - 2].node;
        }
        let source = self.descent.source_of(rank);
        let there = self.roots.iter().filter(|(root, _)| self.hierarchy.rank_of(root.0) == source);
        there.min_by_key(|(_, offset)| offset.key())
    }

    /// The cheapest walk from these roots, through `rank`, to those of `onward`, with their offsets. Both must reach it.
    pub fn walk_via(
        &mut self,
        graph: &Graph<W>,
        rank: u32,
        onward: &mut Self,
    ) -> Result<GraphPath<W>, Error> {
        let (before, after) = self.of_rank(rank).zip(onward.of_rank(rank)).ok_or_else(damaged)?;
        let mut pieces: Vec<u32> = self.pieces(rank).collect();
        pieces.reverse();
        pieces.extend(onward.pieces(rank));
        let cost = before.capped_plus(after);
        let (start, end) = self.root_of(rank).zip(onward.root_of(rank)).ok_or_else(damaged)?;
        let mut unpacked =
            self.hierarchy.unpack(graph, [start.0, end.0], &pieces, cost, start.1.capped_plus(end.1))?;
        unpacked.walk.cost = unpacked.with_offsets;
        Ok(unpacked.walk)
    }

    /// The first step towards a target, for a node that has a distance or lies on the path of one. The steps
    /// form a tree, down which distances never rise. `None` if the index is damaged.
    #[inline]
    pub fn step(&mut self, graph: &Graph<W>, node: u32) -> Option<Label<W>> {
        self.tree.get(&node).copied().or_else(|| self.lay(graph, node))
    }

    /// Unpacks a node's path only until it meets the tree, and adds that to the tree.
    fn lay(&mut self, graph: &Graph<W>, start: u32) -> Option<Label<W>> {
        let (root, is_first) = (self.roots.node()?, self.tree.is_empty());
        if is_first {
            self.tree.reserve(graph.node_count().isqrt() * 4);
        }
        self.tree.insert(root.0, Label { distance: W::ZERO, parent: NONE, edge: NONE });
        let (edges, mut at, mut steps) = (graph.edges(), start, Vec::new());
        // The first path is wanted whole, and is quicker to unpack at once.
        if let Some(cost) = self.of_node(start).filter(|&cost| is_first && W::INTEGER && cost < W::CAP) {
            let pieces = Vec::from_iter(self.pieces(self.hierarchy.rank_of(start)));
            let walk = self.hierarchy.unpack(graph, [NodeId(start), root], &pieces, cost, W::ZERO).ok()?.walk;
            steps.extend(walk.nodes.windows(2).zip(&walk.edges).map(|(step, edge)| {
                (step[0].0, Label { distance: edges[edge.index()].weight, parent: step[1].0, edge: edge.0 })
            }));
            at = root.0;
        }
        // The pieces that are still to be unpacked, the next one last.
        let (mut pending, mut distance, mut covered) = (Vec::new(), W::UNREACHED, W::UNREACHED);
        while !self.tree.contains_key(&at) {
            // A rounded or capped distance says nothing of the small costs near the end of its path, so the rest
            // of that path need not be the shortest from there. Such a node follows its own path.
            if at == start || distance >= W::CAP || (!W::INTEGER && covered > distance.minus(covered)) {
                let own = self.of_node(at)?;
                if own < distance {
                    pending.clear();
                    pending.extend(self.pieces(self.hierarchy.rank_of(at)));
                    pending.reverse();
                    (distance, covered) = (own, W::ZERO);
                }
            }
            let mut piece = pending.pop()?;
            while let Some([first, second]) = self.hierarchy.halves(piece, edges.len()) {
                pending.push(second);
                piece = first;
            }
            let edge = self.hierarchy.edge_of(piece);
            let Edge { from, to, weight } = edges[edge as usize];
            let parent = graph.across(at, from, to).filter(|_| steps.len() < 64 * edges.len())?;
            steps.push((at, Label { distance: weight, parent, edge }));
            (at, covered) = (parent, covered.capped_plus(weight));
        }
        // A node that comes twice keeps its last step, which leaves out the loop between.
        for (node, step) in steps.into_iter().rev() {
            let distance = step.distance.capped_plus(self.tree[&step.parent].distance);
            self.tree.entry(node).or_insert(Label { distance, ..step });
        }
        self.tree.get(&start).copied()
    }
}
