//! The search tree: for each state met, a way to it.

use crate::memory::{prefetch, reserve_large};
use crate::{Path, Reason};

/// The parent of a start, and one more than the highest id.
pub const NO_PARENT: u32 = (1 << 31) - 1;

/// A way to a state.
#[derive(Clone, Copy, Debug)]
pub struct Node<C> {
    pub cost: C,
    /// The parent's id, inverted while the node is open. A flag bit would be cleared by a one-byte store, which stalls
    /// the next read of the word.
    link: i32,
}

impl<C> Node<C> {
    #[inline]
    pub fn new(cost: C, parent: u32, open: bool) -> Self {
        Self { cost, link: parent as i32 ^ -i32::from(open) }
    }

    #[inline]
    pub fn parent(self) -> Option<u32> {
        Some((self.link ^ self.link >> 31) as u32).filter(|&parent| parent != NO_PARENT)
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.link < 0
    }

    #[inline]
    pub fn set_open(&mut self, open: bool) {
        self.link ^= self.link >> 31 ^ -i32::from(open);
    }
}

/// Nodes by id, from 0, each with its state's key `K` and the label of the move to it.
#[derive(Clone, Debug)]
pub struct Tree<K, C, L> {
    entries: Vec<(K, Node<C>)>,
    /// Apart from the entries, where padding would make a small label cost a whole word.
    labels: Vec<Option<L>>,
    /// A label of no size has only one value, which is kept here instead.
    only_label: Option<L>,
}

impl<K, C, L> Default for Tree<K, C, L> {
    fn default() -> Self {
        Self { entries: Vec::new(), labels: Vec::new(), only_label: None }
    }
}

impl<K, C, L> Tree<K, C, L> {
    const HAS_LABELS: bool = size_of::<L>() > 0;

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.labels[..])
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.labels.clear();
    }

    pub fn reserve(&mut self, capacity: usize) {
        reserve_large(&mut self.entries, capacity);
        if Self::HAS_LABELS {
            reserve_large(&mut self.labels, capacity);
        }
    }

    #[inline(always)]
    pub fn key(&self, id: u32) -> &K {
        &self.entries[id as usize].0
    }

    #[inline(always)]
    pub fn node(&self, id: u32) -> Node<C>
    where
        C: Copy,
    {
        self.entries[id as usize].1
    }

    #[inline(always)]
    pub fn node_mut(&mut self, id: u32) -> &mut Node<C> {
        &mut self.entries[id as usize].1
    }

    /// The entry with this id, or else the last.
    #[inline(always)]
    pub fn nearest_entry(&self, id: u32) -> Option<&(K, Node<C>)> {
        self.entries.get((id as usize).min(self.entries.len().checked_sub(1)?))
    }

    /// Readies a later look at a node. There need be no such id.
    #[inline(always)]
    pub fn prefetch(&self, id: u32) {
        prefetch(&self.entries, id as usize);
    }

    #[inline(always)]
    pub fn push(&mut self, key: K, node: Node<C>, label: Option<L>) -> Result<u32, Reason> {
        let id = self.entries.len();
        if id >= NO_PARENT as usize {
            return Err(Reason::Memory);
        }
        self.entries.push((key, node));
        if Self::HAS_LABELS {
            self.labels.push(label);
        } else if label.is_some() {
            self.only_label = label;
        }
        Ok(id as u32)
    }

    #[inline(always)]
    pub fn set(&mut self, id: u32, key: K, node: Node<C>, label: Option<L>) {
        self.entries[id as usize] = (key, node);
        if Self::HAS_LABELS {
            self.labels[id as usize] = label;
        } else if label.is_some() {
            self.only_label = label;
        }
    }

    /// The label of the move to a node that has a parent.
    pub fn label(&self, id: u32) -> Option<&L> {
        if Self::HAS_LABELS { self.labels[id as usize].as_ref() } else { self.only_label.as_ref() }
    }

    /// The path from a start to `id`.
    pub fn path<S>(&self, id: u32, state_of: impl Fn(u32) -> S) -> Path<S, C, L>
    where
        C: Copy,
        L: Clone,
    {
        let ancestry = || std::iter::successors(Some(id), |&id| self.node(id).parent());
        let len = ancestry().count();
        let mut path = Path::new(self.node(id).cost, Vec::with_capacity(len), Vec::with_capacity(len - 1));
        for id in ancestry() {
            path.nodes.push(state_of(id));
            path.edges.extend(self.node(id).parent().and_then(|_| self.label(id)).cloned());
        }
        path.nodes.reverse();
        path.edges.reverse();
        path
    }
}
