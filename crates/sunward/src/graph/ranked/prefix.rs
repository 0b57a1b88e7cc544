//! The places that a loopless path has used before it branches off.

use std::ops::Range;

use super::tree::Tree;
use crate::Cost;
use crate::graph::NONE;
use sunward_core::raw::lesser;

const FEW_WORDS: usize = 256;
/// A few runs of at least this many places are kept as ranges.
const LONG_RUN: usize = 4096;
const MOST_LONG_RUNS: usize = 4;

/// A set of places, filled a run at a time: a long prefix costs a few word writes, not one for each node.
#[derive(Debug)]
pub(super) struct Prefix<W> {
    words: Vec<u64>,
    /// The words to clear. Left empty while there are so few that clearing all is quicker.
    dirty: Vec<Range<usize>>,
    long_runs: Vec<Range<usize>>,
    /// The least distance to the target of any place in the set.
    nearest: W,
}

impl<W: Cost> Prefix<W> {
    pub fn new() -> Self {
        Self { words: Vec::new(), dirty: Vec::new(), long_runs: Vec::new(), nearest: W::ZERO }
    }

    /// Becomes the places of `detour`, from the source up to and including `end`. With no detour, it is just `end`.
    pub fn mark(&mut self, tree: &Tree<W>, detour: u32, end: u32) {
        if self.words.len() <= FEW_WORDS {
            self.words.fill(0);
        }
        for words in self.dirty.drain(..) {
            self.words[words].fill(0);
        }
        self.long_runs.clear();
        self.words.resize(tree.places.len().div_ceil(64), 0);
        self.nearest = tree.places[end as usize].distance;
        if detour == NONE {
            return self.insert(end as usize..end as usize + 1);
        }
        for (from, to, _) in tree.stretches(detour, end) {
            self.nearest = lesser(self.nearest, tree.places[to as usize].distance);
            tree.runs(from, to).for_each(|run| self.insert(run));
        }
    }

    #[inline(always)]
    fn insert(&mut self, run: Range<usize>) {
        if run.len() >= LONG_RUN && self.long_runs.len() < MOST_LONG_RUNS {
            return self.long_runs.push(run);
        }
        let (first, last) = (run.start / 64, (run.end - 1) / 64);
        let (from_start, to_end) = (u64::MAX << (run.start % 64), u64::MAX >> (63 - (run.end - 1) % 64));
        if first == last {
            self.words[first] |= from_start & to_end;
        } else {
            self.words[first] |= from_start;
            if last > first + 1 {
                self.words[first + 1..last].fill(u64::MAX);
            }
            self.words[last] |= to_end;
        }
        if self.words.len() > FEW_WORDS {
            self.dirty.push(first..last + 1);
        }
    }

    #[inline]
    pub fn contains(&self, place: u32) -> bool {
        self.words.get(place as usize / 64).is_some_and(|word| word >> (place % 64) & 1 != 0)
            || self.long_runs.iter().any(|run| run.contains(&(place as usize)))
    }

    /// Whether a tree path that has come this near the target can no longer meet the set.
    #[inline]
    pub fn is_behind(&self, distance: W) -> bool {
        distance < self.nearest
    }
}
