//! A hash table of ids into a search tree.

use std::ops::Range;

use crate::memory::{lazily_large, prefetch};

const FIRST_SIZE: usize = 256;
/// Up to this many slots the table fits the caches, and collisions cost more than memory.
const SMALL: usize = 1 << 16;

/// Open addressing with linear probing, in four bytes a slot. A new id takes its home slot and moves the one there
/// along, since a search mostly looks for recent states.
///
/// A large search waits on memory for every successor. A general table takes two dependent fetches to
/// reach an id, and cannot be asked to start them early; this one takes a single fetch, and can.
#[derive(Clone, Debug, Default)]
pub(super) struct IdTable {
    /// A power of two of them. Zero is empty; otherwise the bits of `mask` hold an id plus one, and the
    /// rest hold bits of its hash, which spare most comparisons of states.
    slots: Vec<u32>,
    mask: u32,
    capacity: usize,
}

impl IdTable {
    /// How many ids it holds before it must be rebuilt.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Empties a table of `len` ids, in time proportional to that.
    pub fn clear(&mut self, len: usize) {
        if self.slots.len() > 16 * len + 1024 {
            *self = Self::default();
        }
        self.slots.fill(0);
    }

    /// An empty table of the next size. The old slots go first, which lowers the peak.
    pub fn larger(self) -> Self {
        let size = (self.slots.len() * if self.slots.len() < SMALL { 4 } else { 2 }).max(FIRST_SIZE);
        drop(self);
        let capacity = size / 8 * if size <= SMALL { 3 } else { 5 };
        Self { slots: lazily_large(vec![0; size]), mask: (size - 1) as u32, capacity }
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        (hash & self.mask) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots, self.home(hash));
    }

    /// The slot's id if it has this hash's bits, and otherwise a number that is no less than `mask`.
    #[inline(always)]
    fn id_in(&self, slot: u32, hash: u32) -> u32 {
        (slot ^ hash & !self.mask).wrapping_sub(1)
    }

    /// The likeliest id for a hash, without a branch. It may be anything, even out of range.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> u32 {
        self.id_in(self.slots.get(self.home(hash)).copied().unwrap_or(0), hash)
    }

    /// The position and id of the match, or else the first empty position.
    #[inline(always)]
    pub fn find(&self, hash: u32, is_match: impl Fn(u32) -> bool) -> (usize, Option<u32>) {
        let mut position = self.home(hash);
        while let Some(&slot) = self.slots.get(position).filter(|&&slot| slot != 0) {
            let id = self.id_in(slot, hash);
            if id < self.mask && is_match(id) {
                return (position, Some(id));
            }
            position = (position + 1) & self.mask as usize;
        }
        (position, None)
    }

    /// Takes in an id below the capacity, given the position that `find` returned. A match there is forgotten.
    #[inline(always)]
    pub fn set(&mut self, position: usize, hash: u32, id: u32) {
        let home = self.home(hash);
        self.slots[position] = self.slots[home];
        self.slots[home] = hash & !self.mask | (id + 1);
    }

    /// Takes in ids whose states it does not hold.
    pub fn insert_all(&mut self, ids: Range<u32>, hash_of: impl Fn(u32) -> u32) {
        let mut hashes = [0; 32];
        for first in ids.clone().step_by(hashes.len()) {
            for (hash, id) in hashes.iter_mut().zip(first..ids.end) {
                *hash = hash_of(id);
                self.prefetch(*hash);
            }
            for (&hash, id) in hashes.iter().zip(first..ids.end) {
                self.set(self.find(hash, |_| false).0, hash, id);
            }
        }
    }
}
