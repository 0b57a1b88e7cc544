//! For each place, a heap of all the sidetracks on its tree path.

use super::tree::Tree;
use crate::graph::NONE;
use crate::{Cost, Reason};

/// A heap is kept at least once in this many places or sidetracks along a tree path. Keeping one at
/// every place, as Eppstein does, would copy a spine of the heap each time.
const STRIDE: usize = 16;
const UNBUILT: u32 = NONE - 1;

/// A node of a persistent leftist heap.
#[derive(Clone, Copy, Debug)]
pub(super) struct HeapNode<W> {
    pub extra: W,
    pub sidetrack: u32,
    pub children: [u32; 2],
    rank: u32,
}

#[derive(Debug)]
pub(super) struct Heaps<W> {
    nodes: Vec<HeapNode<W>>,
    roots: Vec<u32>,
    unbuilt: Vec<u32>,
    gathered: Vec<u32>,
}

impl<W: Cost> Heaps<W> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), roots: Vec::new(), unbuilt: Vec::new(), gathered: Vec::new() }
    }

    #[inline]
    pub fn node(&self, index: u32) -> HeapNode<W> {
        self.nodes[index as usize]
    }

    /// The root of the place's heap, or `NONE` if it is empty.
    #[inline]
    pub fn root(&mut self, place: u32, tree: &mut Tree<W>) -> Result<u32, Reason> {
        match self.roots.get(place as usize) {
            Some(&root) if root != UNBUILT => Ok(root),
            _ => self.build(place, tree),
        }
    }

    fn build(&mut self, mut place: u32, tree: &mut Tree<W>) -> Result<u32, Reason> {
        self.roots.resize(tree.places.len(), UNBUILT);
        while place != NONE && self.roots[place as usize] == UNBUILT {
            self.unbuilt.push(place);
            place = tree.places[place as usize].parent;
        }
        let mut root = if place == NONE { NONE } else { self.roots[place as usize] };
        let mut since_kept = 0;
        while let Some(place) = self.unbuilt.pop() {
            self.gathered.extend(tree.sidetracks_of(place)?);
            since_kept += 1;
            if since_kept.max(self.gathered.len()) >= STRIDE || self.unbuilt.is_empty() {
                // Leaves room for the copies that melding makes.
                if self.nodes.len() + self.gathered.len() >= (UNBUILT - 128) as usize {
                    return Err(Reason::Memory);
                }
                let chain = self.chain_gathered(tree);
                root = self.meld(root, chain);
                self.roots[place as usize] = root;
                since_kept = 0;
            }
        }
        Ok(root)
    }

    /// A sorted chain is a leftist heap, and one in which each node has only one child to queue.
    fn chain_gathered(&mut self, tree: &Tree<W>) -> u32 {
        let extra_of = |sidetrack: u32| tree.sidetracks[sidetrack as usize].extra;
        self.gathered.sort_by_key(|&sidetrack| extra_of(sidetrack).key());
        self.gathered.drain(..).rev().fold(NONE, |rest, sidetrack| {
            self.nodes.push(HeapNode {
                extra: extra_of(sidetrack),
                sidetrack,
                children: [rest, NONE],
                rank: 1,
            });
            self.nodes.len() as u32 - 1
        })
    }

    fn rank(&self, index: u32) -> u32 {
        self.nodes.get(index as usize).map_or(0, |node| node.rank)
    }

    /// Recurses along right spines, whose length is logarithmic.
    fn meld(&mut self, a: u32, b: u32) -> u32 {
        if a == NONE || b == NONE {
            return a.min(b);
        }
        let (upper, lower) = if self.node(b).extra < self.node(a).extra { (b, a) } else { (a, b) };
        let mut copy = self.node(upper);
        let [left, right] = copy.children;
        let right = self.meld(right, lower);
        copy.children = if self.rank(left) < self.rank(right) { [right, left] } else { [left, right] };
        copy.rank = self.rank(copy.children[1]) + 1;
        self.nodes.push(copy);
        self.nodes.len() as u32 - 1
    }
}
