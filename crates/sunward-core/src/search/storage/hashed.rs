//! States found by their hashes.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use super::id_table::IdTable;
use super::{Node, Slot, Store, Tree};
use crate::{Error, Problem, Reason};

#[derive(Clone, Debug)]
pub struct HashedStore<S, C, L> {
    pub(in crate::search) tree: Tree<S, C, L>,
    ids: IdTable,
    /// Each node's hash, where hashing its state again would be slow.
    hashes: Vec<u32>,
    /// The nodes whose states have newer ones, which the table leads to instead.
    superseded: Vec<u32>,
    hasher: RandomState,
}

impl<S, C, L> Default for HashedStore<S, C, L> {
    fn default() -> Self {
        Self {
            tree: Tree::default(),
            ids: IdTable::default(),
            hashes: Vec::new(),
            superseded: Vec::new(),
            hasher: RandomState::default(),
        }
    }
}

impl<S, C, L> HashedStore<S, C, L> {
    /// Whether states are slow to hash, compare and copy.
    const IS_BULKY: bool = std::mem::needs_drop::<S>() || size_of::<S>() > 32;

    /// How many distinct states it holds.
    pub fn state_count(&self) -> usize {
        self.tree.len() - self.superseded.len()
    }

    pub fn bytes(&self) -> usize {
        // A slot takes 4 bytes, and the table is over half empty.
        self.tree.bytes() + 10 * self.tree.len() + 4 * (self.hashes.len() + self.superseded.len())
    }
}

impl<S: Eq + Hash, C, L> HashedStore<S, C, L> {
    #[inline(always)]
    fn hash(&self, state: &S) -> u32 {
        self.hasher.hash_one(state) as u32
    }

    #[inline(always)]
    fn slot_at(&self, hash: u32, state: &S) -> Slot {
        let (position, id) = self.ids.find(hash, |id| self.tree.key(id) == state);
        Slot { id, address: hash, position }
    }

    #[inline]
    pub fn slot(&self, state: &S) -> Slot {
        self.slot_at(self.hash(state), state)
    }

    /// As [`Store::add`].
    #[inline(always)]
    pub fn insert(
        &mut self,
        mut slot: Slot,
        state: S,
        node: Node<C>,
        label: Option<L>,
    ) -> Result<u32, Reason> {
        if self.tree.len() >= self.ids.capacity() {
            slot.position = self.grow(slot);
        }
        let id = self.tree.push(state, node, label)?;
        self.ids.set(slot.position, slot.address, id);
        if Self::IS_BULKY {
            self.hashes.push(slot.address);
        }
        if let Some(old) = slot.id {
            self.superseded.push(old);
        }
        Ok(id)
    }

    /// Returns the slot's position in the larger table.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, slot: Slot) -> usize {
        let mut ids = std::mem::take(&mut self.ids).larger();
        self.superseded.sort_unstable();
        let mut first = 0;
        for &end in self.superseded.iter().chain([&(self.tree.len() as u32)]) {
            let hash_of =
                |id| if Self::IS_BULKY { self.hashes[id as usize] } else { self.hash(self.tree.key(id)) };
            ids.insert_all(first..end, hash_of);
            first = end + 1;
        }
        self.ids = ids;
        self.tree.reserve(self.ids.capacity());
        if Self::IS_BULKY {
            self.hashes.reserve_exact(self.ids.capacity() - self.hashes.len());
        }
        self.ids.find(slot.address, |id| Some(id) == slot.id).0
    }
}

impl<P: Problem<State: Eq + Hash>> Store<P> for HashedStore<P::State, P::Cost, P::Label> {
    type Key = P::State;

    fn reset(&mut self, _: &P) -> Result<(), Error<P::Error>> {
        self.ids.clear(self.tree.len());
        self.tree.clear();
        self.hashes.clear();
        self.superseded.clear();
        Ok(())
    }

    #[inline(always)]
    fn tree(&self) -> &Tree<P::State, P::Cost, P::Label> {
        &self.tree
    }

    #[inline(always)]
    fn tree_mut(&mut self) -> &mut Tree<P::State, P::Cost, P::Label> {
        &mut self.tree
    }

    #[inline(always)]
    fn state(&self, _: &P, id: u32) -> Cow<'_, P::State> {
        Cow::Borrowed(self.tree.key(id))
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }

    #[inline(always)]
    fn address(&self, _: &P, state: &P::State) -> u32 {
        self.hash(state)
    }

    #[inline(always)]
    fn glance(&self, hash: u32, state: &P::State) -> Option<(Node<P::Cost>, bool)> {
        if Self::IS_BULKY {
            self.ids.prefetch(hash);
            return None;
        }
        let (known, node) = self.tree.nearest_entry(self.ids.guess(hash))?.clone();
        Some((node, known == *state))
    }

    #[inline(always)]
    fn probe(&self, _: &P, hash: u32, state: &P::State) -> Result<Slot, Error<P::Error>> {
        Ok(self.slot_at(hash, state))
    }

    #[inline(always)]
    fn add(
        &mut self,
        slot: Slot,
        state: P::State,
        node: Node<P::Cost>,
        label: Option<P::Label>,
    ) -> Result<u32, Reason> {
        self.insert(slot, state, node, label)
    }

    #[inline(always)]
    fn replace(&mut self, id: u32, state: P::State, node: Node<P::Cost>, label: Option<P::Label>) {
        self.tree.set(id, state, node, label);
    }
}
