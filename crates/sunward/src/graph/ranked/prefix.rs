//! The places that a loopless path has used before it branches off.

use std::ops::Range;

use super::tree::Tree;
use crate::Cost;
use sunward_core::raw::lesser;

/// A set of places, filled a run at a time: a long prefix costs a few word writes, not one for each node.
#[derive(Debug)]
pub(super) struct Prefix<W> {
    words: Vec<u64>,
    dirty: Vec<Range<usize>>,
    /// The least distance to the target of any place in the set.
    nearest: W,
}

impl<W: Cost> Prefix<W> {
    pub fn new() -> Self {
        Self { words: Vec::new(), dirty: Vec::new(), nearest: W::ZERO }
    }

    /// Becomes the places of `detour`, from the source up to and including `end`.
    pub fn mark(&mut self, tree: &Tree<W>, detour: u32, end: u32) {
        for words in self.dirty.drain(..) {
            self.words[words].fill(0);
        }
        self.words.resize(tree.places.len().div_ceil(64), 0);
        self.nearest = W::UNREACHED;
        for (from, to, _) in tree.stretches(detour, end) {
            self.nearest = lesser(self.nearest, tree.places[to as usize].distance);
            tree.runs(from, to).for_each(|run| self.insert(run));
        }
    }

    #[inline]
    fn insert(&mut self, run: Range<usize>) {
        let (first, last) = (run.start / 64, (run.end - 1) / 64);
        let (from_start, to_end) = (u64::MAX << (run.start % 64), u64::MAX >> (63 - (run.end - 1) % 64));
        if first == last {
            self.words[first] |= from_start & to_end;
        } else {
            self.words[first] |= from_start;
            self.words[first + 1..last].fill(u64::MAX);
            self.words[last] |= to_end;
        }
        self.dirty.push(first..last + 1);
    }

    #[inline]
    pub fn contains(&self, place: u32) -> bool {
        self.words.get(place as usize / 64).is_some_and(|word| word >> (place % 64) & 1 != 0)
    }

    /// Whether a tree path that has come this near the target can no longer meet the set.
    #[inline]
    pub fn is_behind(&self, distance: W) -> bool {
        distance < self.nearest
    }
}
