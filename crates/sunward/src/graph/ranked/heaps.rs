//! For each place, a heap of all the sidetracks on its tree path.

use super::Mode;
use super::bounds::Bounds;
use super::tree::Tree;
use crate::graph::NONE;
use crate::{Cost, Reason};
use sunward_core::raw::{greater, lesser};

/// A heap is kept at least once in this many places or sidetracks along a tree path. Keeping one at
/// every place, as Eppstein does, would copy a spine of the heap each time.
const STRIDE: usize = 16;
/// A place puts no more sidetracks in a heap. The last of them stands for the rest too.
const MOST_PER_PLACE: u32 = 8;
/// The sidetracks of so many places are fetched from memory together.
const PLACES_PER_FETCH: usize = 16;
const LONG_PATH: usize = 1 << 13;
/// A heap can be as deep as its path is long, and a tightening that gives up is wasted.
const DEEPEST_TIGHTENING: usize = 48;
const UNBUILT: u32 = NONE - 1;

/// Which sidetracks a heap node stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    One,
    /// Its own, and those that follow at the same place.
    Rest,
    /// The same, where its own was pending.
    Pending,
}

/// A node of a persistent leftist heap.
#[derive(Clone, Copy, Debug)]
pub(super) struct HeapNode<W> {
    /// No sidetrack here or beneath adds less. It rises as [`Bounds`] are learnt, and is `UNREACHED` if all are dead.
    pub extra: W,
    pub sidetrack: u32,
    pub children: [u32; 2],
    pub scope: Scope,
    rank: u8,
}

#[derive(Debug)]
pub(super) struct Heaps<W> {
    nodes: Vec<HeapNode<W>>,
    /// By place.
    roots: Vec<u32>,
    /// The same, less the place's own sidetracks.
    roots_above: Vec<u32>,
    unbuilt: Vec<u32>,
    gathered: Vec<HeapNode<W>>,
    /// How often a pending node has come to the front of the queue since the roots were last dropped.
    pending_met: usize,
}

impl<W: Cost> Heaps<W> {
    pub fn new() -> Self {
        Self {
            nodes: Vec::new(),
            roots: Vec::new(),
            roots_above: Vec::new(),
            unbuilt: Vec::new(),
            gathered: Vec::new(),
            pending_met: 0,
        }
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

    /// Counts a pending node at the front of the queue. Its bound may be long out of date, and would bring it there
    /// again for each later path. So once that has cost as much as building does, later paths get new heaps.
    pub fn count_pending(&mut self) {
        self.pending_met += 1;
        if self.pending_met > self.roots.len() {
            self.roots.clear();
            self.roots_above.clear();
            self.pending_met = 0;
        }
    }

    /// Raises the extras from a node down to what is known, and returns its own. It gives up on meeting a sidetrack
    /// whose extra cannot wait. All heaps that share these nodes gain by it.
    pub fn tighten(&mut self, top: u32, bounds: &Bounds<W>, can_wait: impl Fn(W) -> bool) -> W {
        let mut stack = std::mem::take(&mut self.unbuilt);
        stack.push(top);
        while let Some(&index) = stack.last() {
            let node = self.node(index);
            let own = if node.scope == Scope::One {
                greater(node.extra, bounds.extra(node.sidetrack))
            } else {
                node.extra
            };
            if !can_wait(own) || stack.len() > DEEPEST_TIGHTENING {
                break;
            }
            let extras =
                node.children.map(|child| self.nodes.get(child as usize).map_or(W::UNREACHED, |it| it.extra));
            if own == W::UNREACHED && (extras[0] == W::UNREACHED) != (extras[1] == W::UNREACHED) {
                // A dead node with one child left gives way to it, so that no long line of them is walked again.
                self.nodes[index as usize] = self.node(node.children[usize::from(extras[0] == W::UNREACHED)]);
            } else if let Some(side) = extras.iter().rposition(|&extra| !can_wait(extra)) {
                stack.push(node.children[side]);
            } else {
                self.nodes[index as usize].extra = extras.into_iter().fold(own, lesser);
                stack.pop();
            }
        }
        stack.clear();
        self.unbuilt = stack;
        self.node(top).extra
    }

    fn build(&mut self, mut place: u32, tree: &mut Tree<W>) -> Result<u32, Reason> {
        self.roots.resize(tree.places.len(), UNBUILT);
        self.roots_above.resize(tree.places.len(), UNBUILT);
        let mut root = loop {
            self.unbuilt.push(place);
            match (self.roots_above[place as usize], tree.places[place as usize].parent) {
                (UNBUILT, NONE) => break NONE,
                (UNBUILT, parent) => place = parent,
                (root, _) => break root,
            }
        };
        let (mut since_kept, mut listed) = (0, 0usize);
        while let Some(&place) = self.unbuilt.last() {
            // Along a very long path, fetching ahead costs more than it saves.
            if listed.is_multiple_of(PLACES_PER_FETCH) && listed < LONG_PATH {
                tree.prefetch_sidetracks(
                    &self.unbuilt[self.unbuilt.len().saturating_sub(PLACES_PER_FETCH)..],
                );
            }
            self.unbuilt.pop();
            (since_kept, listed) = (since_kept + 1, listed + 1);
            // All who use this heap have come from the child, and a loopless path cannot turn back to it.
            let child = self.unbuilt.last().copied();
            self.gather(
                place,
                child.filter(|_| tree.mode != Mode::Walks).map(|child| tree.node_at(child)),
                tree,
            )?;
            if since_kept.max(self.gathered.len()) >= STRIDE || child.is_none() {
                // Leaves room for the copies that melding makes.
                if self.nodes.len() + self.gathered.len() >= (UNBUILT - 128) as usize {
                    return Err(Reason::Memory);
                }
                let chain = self.chain_gathered();
                (root, since_kept) = (self.meld(root, chain), 0);
                match child {
                    Some(child) => self.roots_above[child as usize] = root,
                    None => self.roots[place as usize] = root,
                }
            }
        }
        Ok(root)
    }

    #[inline]
    fn gather(&mut self, place: u32, behind: Option<u32>, tree: &mut Tree<W>) -> Result<(), Reason> {
        if behind.is_some_and(|behind| tree.only_leads_on_or_to(place, behind)) {
            tree.places[place as usize].pending_above = tree.pending_beyond(place);
            return Ok(());
        }
        let range = tree.sidetracks_of(place)?;
        let end = range.end.min(range.start.saturating_add(MOST_PER_PLACE));
        for sidetrack in range.start..end {
            let side = tree.sidetracks[sidetrack as usize];
            let scope = match side {
                _ if side.is_pending() => Scope::Pending,
                _ if sidetrack + 1 == end && end < range.end => Scope::Rest,
                _ if Some(side.head) == behind => continue,
                _ => Scope::One,
            };
            self.gathered.push(HeapNode {
                extra: side.extra,
                sidetrack,
                children: [NONE; 2],
                scope,
                rank: 1,
            });
        }
        Ok(())
    }

    /// A sorted chain is a leftist heap, and one in which each node has only one child to queue.
    fn chain_gathered(&mut self) -> u32 {
        self.gathered.sort_by_key(|node| node.extra.key());
        self.gathered.drain(..).rev().fold(NONE, |rest, node| {
            self.nodes.push(HeapNode { children: [rest, NONE], ..node });
            self.nodes.len() as u32 - 1
        })
    }

    fn rank(&self, index: u32) -> u8 {
        self.nodes.get(index as usize).map_or(0, |node| node.rank)
    }

    /// Recurses along right spines, whose length is logarithmic. A tie puts `b` on top, as that has the short spine.
    fn meld(&mut self, a: u32, b: u32) -> u32 {
        if a == NONE || b == NONE {
            return a.min(b);
        }
        let (upper, lower) = if self.node(b).extra <= self.node(a).extra { (b, a) } else { (a, b) };
        let mut copy = self.node(upper);
        let [left, right] = copy.children;
        let right = self.meld(right, lower);
        copy.children = if self.rank(left) < self.rank(right) { [right, left] } else { [left, right] };
        copy.rank = self.rank(copy.children[1]).saturating_add(1);
        self.nodes.push(copy);
        self.nodes.len() as u32 - 1
    }
}
