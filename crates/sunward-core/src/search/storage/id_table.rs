//! A hash table of ids into a search tree.

use std::ops::Range;

use crate::memory::{filled, prefetch};

const WIDTH: usize = 8;
const FIRST_SIZE: usize = 256;
/// Below this many slots the table fits the caches, and growing it costs more than its memory.
const SMALL: usize = 1 << 15;

/// Slots that fill from the first. Zero is empty; otherwise the bits of the table's mask hold an id plus one, and
/// the rest hold bits of its hash, which spare most comparisons of states.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Group([u32; WIDTH]);

impl Group {
    /// A bit for each slot that has `value` under `mask`. This compiles to a few vector instructions.
    #[inline(always)]
    fn matches(&self, mask: u32, value: u32) -> u32 {
        (0..WIDTH).fold(0, |bits, index| bits | u32::from(self.0[index] & mask == value) << index)
    }
}

/// Open addressing over groups of slots, in four bytes a slot.
///
/// A large search waits on memory for every successor. A general table takes two dependent fetches to
/// reach an id, and cannot be asked to start them early; this one takes a single fetch, and can.
#[derive(Clone, Debug, Default)]
pub(super) struct IdTable {
    /// A power of two of them.
    groups: Vec<Group>,
    /// One less than the number of slots.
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
        if self.groups.len() * WIDTH > 16 * len + 1024 {
            *self = Self::default();
        }
        self.groups.fill(Group([0; WIDTH]));
    }

    /// An empty table of the next size. The old slots go first, which lowers the peak.
    pub fn larger(self) -> Self {
        let old = self.groups.len() * WIDTH;
        drop(self);
        let size = (old * if old < SMALL { 4 } else { 2 }).max(FIRST_SIZE);
        Self { groups: filled(Group([0; WIDTH]), size / WIDTH), mask: (size - 1) as u32, capacity: size / 8 * 5 }
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        (hash & self.mask) as usize / WIDTH
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.groups, self.home(hash));
    }

    /// The position and id of the match, or else the position where one belongs.
    #[inline(always)]
    pub fn find(&self, hash: u32, is_match: impl Fn(u32) -> bool) -> (usize, Option<u32>) {
        let mut index = self.home(hash);
        while let Some(group) = self.groups.get(index) {
            let mut candidates = group.matches(!self.mask, hash & !self.mask);
            while candidates != 0 {
                let place = candidates.trailing_zeros() as usize % WIDTH;
                if let Some(id) = (group.0[place] & self.mask).checked_sub(1)
                    && is_match(id)
                {
                    return (index * WIDTH + place, Some(id));
                }
                candidates &= candidates - 1;
            }
            let empty = group.matches(!0, 0);
            if empty != 0 {
                return (index * WIDTH + empty.trailing_zeros() as usize, None);
            }
            index = (index + 1) & (self.groups.len() - 1);
        }
        (0, None)
    }

    /// `id` must be below the capacity.
    #[inline(always)]
    pub fn set(&mut self, position: usize, hash: u32, id: u32) {
        self.groups[position / WIDTH].0[position % WIDTH] = hash & !self.mask | (id + 1);
    }

    /// Takes in ids whose states it does not hold.
    pub fn insert_all(&mut self, ids: Range<u32>, hash_of: impl Fn(u32) -> u32) {
        const AHEAD: u32 = 16;
        let mut hashes = [0; AHEAD as usize];
        for id in ids.start..ids.end + AHEAD {
            let hash = &mut hashes[(id % AHEAD) as usize];
            if id >= ids.start + AHEAD {
                self.set(self.find(*hash, |_| false).0, *hash, id - AHEAD);
            }
            if id < ids.end {
                *hash = hash_of(id);
                self.prefetch(*hash);
            }
        }
    }
}
