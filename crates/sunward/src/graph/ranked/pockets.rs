//! Regions that searches may stay out of.
//!
//! A *pocket* is a region that a failed search covered. Every way from it to the target passes one of its *gates*, so
//! any later search whose prefix holds them all can stay out. Dead-end streets are the small case; the large case is
//! most of a graph that has fewer than k paths.

use std::ops::Range;

use super::prefix::Prefix;
use super::tree::Tree;
use crate::graph::NONE;
use crate::{Cost, Reason};

/// Nested pockets share gates, so without a bound they could take quadratic memory.
const MOST_GATES: usize = 64;
/// A flood checks the limits after this many nodes.
const NODES_PER_CHECK: usize = 4096;

#[derive(Debug)]
struct Pocket {
    gates: Range<usize>,
    /// The search that last asked whether the pocket is shut, and the answer.
    asked: (u64, bool),
}

#[derive(Debug, Default)]
pub(super) struct Pockets {
    pockets: Vec<Pocket>,
    gates: Vec<u32>,
    /// By node, one more than the number of the last flood that came there. Empty until the first.
    flooded_by: Vec<u32>,
    /// By flood, its pocket, or `NONE` if it found none.
    of_flood: Vec<u32>,
    /// The places of the prefix that the current search has run into.
    pub bumped: Vec<u32>,
}

impl Pockets {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.pockets[..]) + size_of_val(&self.gates[..]) + size_of_val(&self.flooded_by[..])
    }

    #[inline]
    pub fn has_only_gate(&self, pocket: u32, gate: u32) -> bool {
        self.pockets.get(pocket as usize).is_some_and(|pocket| self.gates[pocket.gates.clone()] == [gate])
    }

    /// The pocket that a flood found a node in, or `NONE`.
    #[inline]
    pub fn of_node(&self, node: impl FnOnce() -> u32) -> u32 {
        if self.flooded_by.is_empty() {
            return NONE;
        }
        self.of_flood.get((self.flooded_by[node() as usize] as usize).wrapping_sub(1)).map_or(NONE, |&it| it)
    }

    /// `stamp` names the search.
    #[inline]
    pub fn is_shut<W: Cost>(&mut self, pocket: u32, prefix: &Prefix<W>, stamp: u64) -> bool {
        let Some(pocket) = self.pockets.get_mut(pocket as usize) else { return false };
        if pocket.asked.0 != stamp {
            let gates = &self.gates[pocket.gates.clone()];
            pocket.asked = (stamp, gates.iter().all(|&gate| prefix.contains(gate)));
            if pocket.asked.1 {
                self.bumped.extend_from_slice(gates);
            }
        }
        pocket.asked.1
    }

    /// Makes a pocket whose gates are `bumped`, unless they are too many.
    pub fn add(&mut self) -> Option<u32> {
        self.bumped.sort_unstable();
        self.bumped.dedup();
        if self.bumped.len() > MOST_GATES || self.pockets.len() == NONE as usize {
            return None;
        }
        let first = self.gates.len();
        self.gates.extend_from_slice(&self.bumped);
        self.pockets.push(Pocket { gates: first..self.gates.len(), asked: (0, false) });
        Some(self.pockets.len() as u32 - 1)
    }

    /// Whether a flood over at most so many links proves that `start` has no way to the target beside the prefix.
    /// With no costs to keep, it covers a region many times faster than a spur search does.
    pub fn flood<W: Cost>(
        &mut self,
        tree: &Tree<W>,
        prefix: &Prefix<W>,
        start: u32,
        mut links_left: usize,
    ) -> Result<bool, Reason> {
        if self.flooded_by.is_empty() {
            self.flooded_by = vec![0; tree.graph.node_count()];
        }
        self.of_flood.push(NONE);
        self.bumped.clear();
        let (number, target, forward) = (self.of_flood.len() as u32, tree.target(), tree.graph.forward());
        let (mut region, mut next) = (vec![tree.node_at(start)], 0);
        while let Some(&node) = region.get(next) {
            next += 1;
            if next.is_multiple_of(NODES_PER_CHECK) {
                tree.meter.interruption()?;
            }
            let place = tree.place_if_any(node);
            if prefix.contains(place) {
                self.bumped.push(place);
                continue;
            }
            match links_left.checked_sub(forward.links.of(node).len()) {
                Some(left) if node != target => links_left = left,
                _ => return Ok(false),
            }
            self.flooded_by[node as usize] = number;
            for link in forward.of(node) {
                if std::mem::replace(&mut self.flooded_by[link.node as usize], number) != number {
                    forward.links.prefetch(link.node);
                    region.push(link.node);
                }
            }
        }
        self.bumped.iter().for_each(|&gate| self.flooded_by[tree.node_at(gate) as usize] = 0);
        self.of_flood[number as usize - 1] = self.add().unwrap_or(NONE);
        Ok(true)
    }
}
