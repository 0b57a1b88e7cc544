//! A hash table of ids into an arena of states.

use crate::memory::{filled, prefetch};

/// Open addressing with linear probing, in four bytes a slot.
///
/// A large search waits on memory for every successor. A general table takes two dependent fetches to
/// reach an id, and cannot be asked to start them early; this one takes a single fetch, and can.
#[derive(Debug, Default)]
pub(super) struct IdTable {
    /// A power of two of them. Zero is empty; otherwise the bits of `mask` hold an id plus one, and the
    /// rest hold bits of its hash, which spare most comparisons of states.
    slots: Vec<u32>,
    mask: u32,
}

/// Where an absent state's id belongs.
pub(super) struct Vacancy {
    index: usize,
    tag: u32,
}

impl IdTable {
    /// How many ids it holds before it must be rebuilt.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.slots.len() / 8 * 5
    }

    /// Empties a table of `len` ids, in time proportional to that.
    pub fn clear(&mut self, len: usize) {
        if self.slots.len() > 16 * len + 1024 {
            *self = Self::default();
        }
        self.slots.fill(0);
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash as u32 & self.mask) as usize
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
    }

    #[inline]
    pub fn find(&self, hash: u64, is_match: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let (mut index, tag) = (self.home(hash), (hash >> 32) as u32 & !self.mask);
        while let Some(&slot) = self.slots.get(index).filter(|&&slot| slot != 0) {
            if slot & !self.mask == tag && is_match((slot & self.mask) - 1) {
                return Ok((slot & self.mask) - 1);
            }
            index = (index + 1) & self.mask as usize;
        }
        Err(Vacancy { index, tag })
    }

    /// `id` must be below the capacity.
    #[inline]
    pub fn fill(&mut self, vacancy: Vacancy, id: u32) {
        self.slots[vacancy.index] = vacancy.tag | (id + 1);
    }

    /// Doubles, and takes in the ids below `len` afresh. The old slots go first, which lowers the peak.
    #[cold]
    pub fn grow(&mut self, len: usize, hash_of: impl Fn(usize) -> u64) {
        const AHEAD: usize = 32;
        let size = (2 * std::mem::take(&mut self.slots).len()).max(64);
        *self = Self { slots: filled(0, size), mask: (size - 1) as u32 };
        let mut hashes = [0; AHEAD];
        for id in 0..len + AHEAD {
            if let Some(ready) = id.checked_sub(AHEAD)
                && let Err(vacancy) = self.find(hashes[id % AHEAD], |_| false)
            {
                self.fill(vacancy, ready as u32);
            }
            if id < len {
                hashes[id % AHEAD] = hash_of(id);
                self.prefetch(hashes[id % AHEAD]);
            }
        }
    }
}
