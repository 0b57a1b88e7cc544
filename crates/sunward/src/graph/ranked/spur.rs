//! The cheapest way to the target that avoids a path's prefix.
//!
//! This is A* with a perfect heuristic for the whole graph, which is Dijkstra on the sidetracks' extras.
//! It ends at the first place whose tree path avoids the prefix, and that is usually the first it meets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::prefix::Prefix;
use super::tree::Tree;
use crate::graph::NONE;
use crate::{Cost, Reason};

/// Where a path is to branch off an earlier one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fork {
    pub detour: u32,
    /// The last place that the two share.
    pub tail: u32,
    /// The first step after it; `NONE` for the tree's edge.
    pub sidetrack: u32,
}

pub(super) enum Spur<W> {
    /// The sidetracks to take are in [`SpurSearch::taken`].
    Found {
        extra: W,
    },
    /// The search was suspended after this much work. It costs at least `extra`.
    Suspended {
        extra: W,
        work: u32,
    },
    Impossible {
        work: u32,
    },
}

/// What one search knows of a place. It counts only if it bears the search's stamp.
#[derive(Clone, Copy, Debug)]
struct Visit<W> {
    reached: u64,
    extra: W,
    from: u32,
    /// The sidetrack that led here; `NONE` for a tree edge.
    by: u32,
    /// Stamped when the tree path from here is known to meet the prefix.
    tainted: u64,
    /// Outlives the search: the last pocket that this place was found in.
    pocket: u32,
}

/// Nested pockets share gates, so without a bound they could take quadratic memory.
const MOST_GATES: usize = 64;

/// A region that a failed search covered. Every way from it to the target passes one of its gates, so
/// any later search whose prefix holds them all can stay out. Dead-end streets are the small case; the
/// large case is most of a graph that has fewer than k paths.
#[derive(Debug)]
struct Pocket {
    gates: std::ops::Range<usize>,
    /// The search that last asked whether the pocket is shut, and the answer.
    asked: (u64, bool),
}

#[derive(Debug)]
pub(super) struct SpurSearch<W> {
    prefix: Prefix<W>,
    stamp: u64,
    visits: Vec<Visit<W>>,
    /// Extra, then distance to the target, so that ties head for the target.
    queue: BinaryHeap<Reverse<(u64, u64, u32)>>,
    expanded: Vec<u32>,
    bumped: Vec<u32>,
    pockets: Vec<Pocket>,
    gates: Vec<u32>,
    /// After `Spur::Found`: the sidetracks from the fork on, in order.
    pub taken: Vec<u32>,
}

impl<W: Cost> SpurSearch<W> {
    pub fn new() -> Self {
        Self {
            prefix: Prefix::new(),
            stamp: 0,
            visits: Vec::new(),
            queue: BinaryHeap::new(),
            expanded: Vec::new(),
            bumped: Vec::new(),
            pockets: Vec::new(),
            gates: Vec::new(),
            taken: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pockets[..]) + size_of_val(&self.gates[..])
    }

    /// Searches from `fork`. `should_suspend(extra, work)` says whether to suspend the search.
    pub fn run(
        &mut self,
        tree: &mut Tree<W>,
        fork: Fork,
        mut should_suspend: impl FnMut(W, u32) -> bool,
    ) -> Result<Spur<W>, Reason> {
        let (start, extra) = match tree.sidetracks.get(fork.sidetrack as usize) {
            Some(&side) => (tree.place_of(side.head), side.extra),
            None => (tree.places[fork.tail as usize].parent, W::ZERO),
        };
        if self.is_plainly_hopeless(tree, fork, start) {
            return Ok(Spur::Impossible { work: 0 });
        }
        self.stamp += 1;
        self.prefix.mark(tree, fork.detour, fork.tail);
        self.queue.clear();
        self.expanded.clear();
        self.bumped.clear();
        self.reach(tree, start, extra, NONE, fork.sidetrack);

        while let Some(Reverse((key, _, place))) = self.queue.pop() {
            let extra = self.visits[place as usize].extra;
            if key != extra.key() {
                continue;
            }
            if self.is_clear(tree, place) {
                self.trace(place);
                return Ok(Spur::Found { extra });
            }
            let work = self.expanded.len() as u32;
            if should_suspend(extra, work) {
                return Ok(Spur::Suspended { extra, work });
            }
            tree.tick()?;
            self.expanded.push(place);
            self.reach(tree, tree.places[place as usize].parent, extra, place, NONE);
            for sidetrack in tree.sidetracks_of(place)? {
                let side = tree.sidetracks[sidetrack as usize];
                let head = tree.place_of(side.head);
                self.reach(tree, head, extra.capped_plus(side.extra), place, sidetrack);
            }
        }
        self.remember_pocket();
        Ok(Spur::Impossible { work: self.expanded.len() as u32 })
    }

    /// The two commonest failures, which need no prefix: a U-turn, and a dead end met before.
    #[inline]
    fn is_plainly_hopeless(&self, tree: &Tree<W>, fork: Fork, start: u32) -> bool {
        let entry = tree.entry_of(fork.detour);
        let turns_back =
            (entry..fork.tail).contains(&start) && tree.places[entry as usize].strand_end >= fork.tail;
        let pocket =
            self.visits.get(start as usize).and_then(|visit| self.pockets.get(visit.pocket as usize));
        turns_back || pocket.is_some_and(|pocket| self.gates[pocket.gates.clone()] == [fork.tail])
    }

    #[inline]
    fn reach(&mut self, tree: &Tree<W>, place: u32, extra: W, from: u32, by: u32) {
        if self.prefix.contains(place) {
            self.bumped.push(place);
            return;
        }
        if self.visits.len() < tree.places.len() {
            let blank = Visit { reached: 0, extra, from, by, tainted: 0, pocket: NONE };
            self.visits.resize(tree.places.len(), blank);
        }
        let visit = self.visits[place as usize];
        if (visit.reached == self.stamp && visit.extra <= extra) || self.is_shut(visit.pocket) {
            return;
        }
        self.visits[place as usize] = Visit { reached: self.stamp, extra, from, by, ..visit };
        self.queue.push(Reverse((extra.key(), tree.places[place as usize].distance.key(), place)));
    }

    #[inline]
    fn is_shut(&mut self, pocket: u32) -> bool {
        let Some(pocket) = self.pockets.get_mut(pocket as usize) else { return false };
        if pocket.asked.0 != self.stamp {
            let gates = &self.gates[pocket.gates.clone()];
            pocket.asked = (self.stamp, gates.iter().all(|&gate| self.prefix.contains(gate)));
            if pocket.asked.1 {
                self.bumped.extend_from_slice(gates);
            }
        }
        pocket.asked.1
    }

    /// Whether the tree path from `from` avoids the prefix.
    #[inline]
    fn is_clear(&mut self, tree: &Tree<W>, from: u32) -> bool {
        let mut place = from;
        while !self.prefix.contains(place) && self.visits[place as usize].tainted != self.stamp {
            let here = &tree.places[place as usize];
            if here.parent == NONE || self.prefix.is_behind(here.distance) {
                return true;
            }
            // Stamping on the way is safe, because a clear path ends the search.
            self.visits[place as usize].tainted = self.stamp;
            place = here.parent;
        }
        false
    }

    fn trace(&mut self, mut place: u32) {
        self.taken.clear();
        while let Some(visit) = self.visits.get(place as usize) {
            self.taken.extend(Some(visit.by).filter(|&by| by != NONE));
            place = visit.from;
        }
        self.taken.reverse();
    }

    fn remember_pocket(&mut self) {
        if self.expanded.is_empty() || self.pockets.len() == NONE as usize {
            return;
        }
        self.bumped.sort_unstable();
        self.bumped.dedup();
        if self.bumped.len() > MOST_GATES {
            return;
        }
        let first = self.gates.len();
        self.gates.extend_from_slice(&self.bumped);
        for &place in &self.expanded {
            self.visits[place as usize].pocket = self.pockets.len() as u32;
        }
        self.pockets.push(Pocket { gates: first..self.gates.len(), asked: (0, false) });
    }
}
