//! The graph that is left between two rounds of contraction.
//!
//! It is written afresh each round, with its nodes renumbered. That needs no locks, and keeps what the
//! witness searches read close together.

use rayon::prelude::*;

use crate::Cost;
use crate::graph::adjacency::Adjacency;
use crate::graph::{Direction, Graph, NONE};

/// Nodes are stored, and shared out between threads, this many at a time.
pub(super) const BLOCK: usize = 1 << 10;

/// The cheapest known piece between two nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc<W> {
    pub weight: W,
    pub node: u32,
    pub piece: u32,
}

/// For each node its arcs, at most one to each other node.
#[derive(Debug)]
pub(super) struct Rows<W> {
    blocks: Vec<Block<W>>,
}

#[derive(Debug)]
struct Block<W> {
    starts: [u32; BLOCK + 1],
    arcs: Vec<Arc<W>>,
}

impl<W: Cost> Rows<W> {
    /// `row` appends one node's arcs. `room` guesses how many a node has.
    fn new(count: usize, room: usize, row: impl Fn(u32, &mut Vec<Arc<W>>) + Sync) -> Self {
        let block = |first: usize| {
            let length = BLOCK.min(count - first);
            let mut block = Block { starts: [0; BLOCK + 1], arcs: Vec::with_capacity(length * room) };
            for offset in 0..length {
                row((first + offset) as u32, &mut block.arcs);
                block.starts[offset + 1] = block.arcs.len() as u32;
            }
            block
        };
        Self { blocks: (0..count).into_par_iter().step_by(BLOCK).map(block).collect() }
    }

    /// The graph's own links, without self-loops and dearer parallels, sorted by node.
    fn of_links(links: &Adjacency<W>, piece: impl Fn(u32, u32) -> u32 + Sync) -> Self {
        Self::new(links.node_count(), links.all().len() / links.node_count().max(1) + 1, |node, arcs| {
            let first = arcs.len();
            let others = links.of(node).iter().filter(|link| link.node != node);
            arcs.extend(others.map(|link| Arc {
                weight: link.weight,
                node: link.node,
                piece: piece(node, link.edge),
            }));
            keep_cheapest(arcs, first);
        })
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[Arc<W>] {
        let (block, offset) = (&self.blocks[node as usize / BLOCK], node as usize % BLOCK);
        &block.arcs[block.starts[offset] as usize..block.starts[offset + 1] as usize]
    }

    pub fn arc_count(&self) -> usize {
        self.blocks.iter().map(|block| block.arcs.len()).sum()
    }

    fn bytes(&self) -> usize {
        let room: usize = self.blocks.iter().map(|block| block.arcs.capacity()).sum();
        size_of_val(&self.blocks[..]) + room * size_of::<Arc<W>>()
    }

    /// The rows of `kept`, less the arcs to nodes without a new number, and with `added`, which is sorted
    /// by the old number of the node that gets each.
    fn next(&self, kept: &[u32], renumbered: &[u32], added: &Added<W>) -> Self {
        let room = (self.arc_count() + added.arcs.len()) / renumbered.len().max(1) + 2;
        Self::new(kept.len(), room, |node, arcs| {
            let (old, first) = (kept[node as usize], arcs.len());
            let renumber = |arc: &Arc<W>| Arc { node: renumbered[arc.node as usize], ..*arc };
            arcs.extend(self.of(old).iter().map(renumber).filter(|arc| arc.node != NONE));
            let new = added.of(old);
            if !new.is_empty() {
                arcs.extend(new.iter().map(renumber));
                keep_cheapest(arcs, first);
            }
        })
    }
}

/// Sorts `arcs[first..]` by node, and keeps one for each. Both directions of an arc agree on which.
fn keep_cheapest<W: Cost>(arcs: &mut Vec<Arc<W>>, first: usize) {
    arcs[first..].sort_unstable_by_key(|arc| arc.node);
    let mut end = first;
    for index in first..arcs.len() {
        let arc = arcs[index];
        if end == first || arcs[end - 1].node != arc.node {
            arcs[end] = arc;
            end += 1;
        } else if (arc.weight, arc.piece) < (arcs[end - 1].weight, arcs[end - 1].piece) {
            arcs[end - 1] = arc;
        }
    }
    arcs.truncate(end);
}

/// New arcs, grouped by the node that gets them.
struct Added<W> {
    starts: Vec<u32>,
    arcs: Vec<Arc<W>>,
}

impl<W: Cost> Added<W> {
    fn new(count: usize, pairs: impl Iterator<Item = (u32, Arc<W>)> + Clone) -> Self {
        let (starts, arcs) =
            crate::graph::adjacency::grouped(count, pairs, Arc { weight: W::ZERO, node: 0, piece: 0 });
        Self { starts, arcs }
    }

    fn of(&self, node: u32) -> &[Arc<W>] {
        &self.arcs[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

#[derive(Debug)]
pub(super) struct Remaining<W> {
    pub outgoing: Rows<W>,
    /// `None` if the graph is the same both ways round.
    pub incoming: Option<Rows<W>>,
}

impl<W: Cost> Remaining<W> {
    /// The whole graph, and its edges' twins if it is directed and yet the same both ways round.
    pub fn new(graph: &Graph<W>) -> (Self, Vec<u32>) {
        let forward = graph.forward().links;
        if graph.direction() == Direction::Undirected {
            let piece = |node, edge: u32| 2 * edge + u32::from(graph.edges()[edge as usize].from.0 != node);
            return (Self { outgoing: Rows::of_links(forward, piece), incoming: None }, Vec::new());
        }
        let [mut outgoing, incoming] =
            [forward, graph.backward().links].map(|links| Rows::of_links(links, |_, edge| 2 * edge));
        let alike = |(a, b): (&Block<W>, &Block<W>)| {
            a.starts == b.starts
                && a.arcs.iter().zip(&b.arcs).all(|(a, b)| (a.node, a.weight) == (b.node, b.weight))
        };
        if !outgoing.blocks.par_iter().zip(&incoming.blocks).all(alike) {
            return (Self { outgoing, incoming: Some(incoming) }, Vec::new());
        }
        let mut twins = crate::memory::filled(0, graph.edges().len());
        for (there, back) in outgoing.blocks.iter_mut().zip(&incoming.blocks) {
            for (there, back) in there.arcs.iter_mut().zip(&back.arcs) {
                twins[there.piece as usize / 2] = back.piece / 2;
                there.piece = there.piece.min(back.piece + 1);
            }
        }
        (Self { outgoing, incoming: None }, twins)
    }

    /// About the memory that `new` takes.
    pub fn bytes_for(graph: &Graph<W>) -> usize {
        2 * graph.edges().len() * size_of::<Arc<W>>()
    }

    pub fn bytes(&self) -> usize {
        self.outgoing.bytes() + self.incoming.as_ref().map_or(0, Rows::bytes)
    }

    #[inline]
    pub fn incoming(&self) -> &Rows<W> {
        self.incoming.as_ref().unwrap_or(&self.outgoing)
    }

    /// The nodes that share an arc with `node`, perhaps twice.
    #[inline]
    pub fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        let incoming = self.incoming.as_ref().map_or(&[][..], |rows| rows.of(node));
        self.outgoing.of(node).iter().chain(incoming).map(|arc| arc.node)
    }

    /// The graph on the nodes `kept`, with shortcuts given as their tail and arc.
    pub fn next(&self, kept: &[u32], renumbered: &[u32], shortcuts: &[(u32, Arc<W>)]) -> Self {
        let (count, flip) = (renumbered.len(), u32::from(self.incoming.is_none()));
        let there = shortcuts.iter().copied();
        let back =
            there.clone().map(|(tail, arc)| (arc.node, Arc { node: tail, piece: arc.piece ^ flip, ..arc }));
        match &self.incoming {
            None => Self {
                outgoing: self.outgoing.next(kept, renumbered, &Added::new(count, there.chain(back))),
                incoming: None,
            },
            Some(incoming) => {
                let (outgoing, incoming) = rayon::join(
                    || self.outgoing.next(kept, renumbered, &Added::new(count, there)),
                    || incoming.next(kept, renumbered, &Added::new(count, back)),
                );
                Self { outgoing, incoming: Some(incoming) }
            }
        }
    }
}
