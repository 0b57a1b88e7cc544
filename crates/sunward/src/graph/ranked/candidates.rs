//! The queue of candidates.

use super::spur::Fork;
use crate::graph::NONE;
use crate::radix_queue::RadixQueue;
use crate::{Cost, Reason};

/// Some of one path's forks.
#[derive(Clone, Copy, Debug)]
pub(super) enum Candidate {
    /// By the sidetracks of a heap node and of all beneath it.
    Heap { detour: u32, node: u32 },
    /// By one of a place's sidetracks and all that follow it. The first was exact when this was queued.
    Siblings(Siblings),
    /// The same, where the bound is not that of the first.
    Pending(Siblings),
    /// The same, where a search from the target does better than trying each.
    Exits(Siblings),
    /// One whose spur search is still to run. An earlier one was suspended after `work` expansions.
    Unsolved { fork: Fork, work: u32 },
    /// One whose spur search found the path `detour`, which is dearer than other candidates' bounds.
    Solved { fork: Fork, detour: u32 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Siblings {
    pub first: Fork,
    /// Which list has those that are left out, if any are.
    pub exclusions: u32,
}

/// A listing of walks holds millions of these, nearly all of heap nodes. So other candidates are kept aside.
#[derive(Clone, Copy, Debug)]
struct Entry<W> {
    lower_bound: W,
    /// `NONE` if `index` is into [`Candidates::aside`], and otherwise that is a heap node.
    detour: u32,
    index: u32,
}

pub(super) struct Candidates<W> {
    queue: RadixQueue<Entry<W>>,
    /// The entries of the least bound, first in first out, so that a zero-cost cycle starves none of them.
    front: Vec<Entry<W>>,
    front_taken: usize,
    aside: Vec<Candidate>,
    vacant: Vec<u32>,
}

impl<W: Cost> Candidates<W> {
    pub fn new() -> Self {
        Self {
            queue: RadixQueue::default(),
            front: Vec::new(),
            front_taken: 0,
            aside: Vec::new(),
            vacant: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.queue.bytes() + size_of_val(&self.front[..]) + size_of_val(&self.aside[..])
    }

    #[inline]
    pub fn push(&mut self, lower_bound: W, candidate: Candidate) -> Result<(), Reason> {
        let (detour, index) = if let Candidate::Heap { detour, node } = candidate {
            (detour, node)
        } else if let Some(index) = self.vacant.pop() {
            self.aside[index as usize] = candidate;
            (NONE, index)
        } else {
            self.aside.push(candidate);
            (NONE, u32::try_from(self.aside.len() - 1).map_err(|_| Reason::Memory)?)
        };
        self.queue.push(lower_bound.key(), Entry { lower_bound, detour, index });
        Ok(())
    }

    /// Whether the next candidate's bound is no higher than the last one's.
    pub fn has_tie(&self) -> bool {
        self.front_taken < self.front.len() || self.queue.least_len() > 0
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(W, Candidate)> {
        if self.front_taken == self.front.len() {
            self.queue.least_key(|entry| entry.lower_bound.key())?;
            self.queue.take_least(&mut self.front);
            self.front_taken = 0;
        }
        let Entry { lower_bound, detour, index } = self.front[self.front_taken];
        self.front_taken += 1;
        if detour != NONE {
            return Some((lower_bound, Candidate::Heap { detour, node: index }));
        }
        self.vacant.push(index);
        Some((lower_bound, self.aside[index as usize]))
    }
}
