//! The local search: Lin-Kernighan, with a sequential 3-opt move as its step.
//!
//! Removing an edge leaves a chain. A step links the chain's loose end to a neighbour and removes an edge there,
//! twice over, which leaves another loose end. Steps go on while the removed edges outweigh the added ones, until
//! closing the chain gives a shorter tour. Or-opt moves are single steps, and so are all moves on directed costs.

use std::collections::VecDeque;

use super::NONE;
use super::chain::{Chain, Journal};
use super::cycle::Cycle;
use super::instance::Instance;
use crate::Meter;

/// The ranks at which a step cuts the chain.
#[derive(Clone, Copy)]
enum Cuts {
    /// The loose end joins this rank, and all before is reversed.
    TwoOpt(u32),
    /// Likewise, and then at the second, which counts in the changed chain.
    TwoOptTwice(u32, u32),
    /// The stretches before these ranks change places.
    Swap(u32, u32),
    /// The stretches before these ranks are each reversed.
    ReverseBoth(u32, u32),
}

#[derive(Clone, Copy)]
struct Step {
    cuts: Cuts,
    /// The nodes whose edges change. The last is the new loose end.
    nodes: [u32; 4],
    /// What was removed less what was added, since the chain was opened.
    gain: i64,
    /// Whether `gain` includes closing the chain, and is above 0.
    closes: bool,
}

pub(super) struct Improver<'a> {
    instance: &'a Instance,
    pub cycle: Cycle,
    pub chain: Chain,
    pub journal: Journal,
    /// The nodes whose edges have changed, with repeats.
    pub changed: Vec<u32>,
    /// Nodes to start from. The others have their "don't look" bit set.
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    most_steps: usize,
}

impl<'a> Improver<'a> {
    pub fn new(instance: &'a Instance, cycle: Cycle, most_steps: usize) -> Self {
        let (chain, journal, changed, queue) = Default::default();
        Self {
            instance,
            cycle,
            chain,
            journal,
            changed,
            queue,
            is_queued: vec![false; instance.nodes],
            most_steps,
        }
    }

    pub fn wake(&mut self, node: u32) {
        if !std::mem::replace(&mut self.is_queued[node as usize], true) {
            self.queue.push_back(node);
        }
    }

    /// Improves from these nodes on until nothing helps or time is up, and keeps no journal.
    pub fn descend(&mut self, nodes: impl IntoIterator<Item = u32>, meter: &Meter) {
        nodes.into_iter().for_each(|node| self.wake(node));
        while !self.queue.is_empty() && meter.interruption().is_ok() {
            self.improve(32);
            self.journal.clear();
            self.changed.clear();
        }
    }

    /// Starts from up to `most` queued nodes, and returns the gain.
    pub fn improve(&mut self, most: usize) -> i64 {
        let mut gain = 0;
        for _ in 0..most {
            let Some(node) = self.queue.pop_front() else { break };
            self.is_queued[node as usize] = false;
            gain += [false, true]
                .into_iter()
                .find_map(|is_reversed| self.improve_from(node, is_reversed))
                .unwrap_or(0);
        }
        gain
    }

    fn improve_from(&mut self, first: u32, is_reversed: bool) -> Option<i64> {
        let (last, unchanged) = (self.cycle.beside(first)[usize::from(is_reversed)], self.changed.len());
        let (mut loose, mut gain) = (first, self.instance.cost(first, last));
        self.chain.open(&self.cycle, first, is_reversed);
        self.changed.extend([first, last]);
        for _ in 0..self.most_steps {
            let Some(step) = self.best_step(loose, last, gain) else { break };
            self.cut(step.cuts);
            self.changed.extend(step.nodes);
            (loose, gain) = (step.nodes[3], step.gain);
            if step.closes {
                self.chain.write(&mut self.cycle, &mut self.journal);
                (unchanged..self.changed.len()).for_each(|index| self.wake(self.changed[index]));
                return Some(gain);
            }
        }
        self.changed.truncate(unchanged);
        None
    }

    fn cut(&mut self, cuts: Cuts) {
        let stretches: &[[u32; 2]] = match cuts {
            Cuts::TwoOpt(rank) => &[[0, rank]],
            Cuts::TwoOptTwice(first, second) => &[[0, first], [0, second]],
            Cuts::Swap(middle, end) => &[[0, end], [0, end - middle], [end - middle, end]],
            Cuts::ReverseBoth(middle, end) => &[[0, middle], [middle, end]],
        };
        stretches.iter().for_each(|&[from, to]| self.chain.reverse(from, to));
    }

    /// The first step that closes with a gain, or else the one that leaves the most to go on with.
    fn best_step(&self, loose: u32, last: u32, gain: i64) -> Option<Step> {
        let Self { instance, cycle, chain, .. } = self;
        let (mut best, mut best_gain) = (None, 0);
        for joined in instance.neighbors.of(loose).iter().take_while(|it| it.cost < gain) {
            let position = chain.position(cycle, joined.node);
            let rank = position.rank;
            // Removing the edge after `joined` leaves a ring, which the second half of the step must open.
            for (freed, leaves_ring) in position.neighbors.into_iter().zip([false, true]) {
                if freed == NONE || rank < 2 {
                    continue;
                }
                let gain = gain - joined.cost + instance.cost(joined.node, freed);
                if !leaves_ring && gain > 0 && gain > instance.cost(freed, last) {
                    let (nodes, gain) =
                        ([joined.node, freed, freed, freed], gain - instance.cost(freed, last));
                    return Some(Step { cuts: Cuts::TwoOpt(rank), nodes, gain, closes: true });
                }
                for second in instance.neighbors.of(freed).iter().take_while(|it| it.cost < gain) {
                    let position = chain.position(cycle, second.node);
                    let (other, [before, after]) = (position.rank, position.neighbors);
                    let choices = match leaves_ring {
                        true if other < rank => [
                            (after, Cuts::Swap(other + 1, rank + 1)),
                            (before, Cuts::ReverseBoth(other, rank + 1)),
                        ],
                        false if other > rank => {
                            [(before, Cuts::TwoOptTwice(rank, other)), (NONE, Cuts::TwoOpt(0))]
                        }
                        false if other + 2 < rank => {
                            [(after, Cuts::TwoOptTwice(rank, rank - 1 - other)), (NONE, Cuts::TwoOpt(0))]
                        }
                        _ => continue,
                    };
                    for (end, cuts) in choices {
                        if end == NONE {
                            continue;
                        }
                        let gain = gain - second.cost + instance.cost(second.node, end);
                        let (nodes, closed) =
                            ([joined.node, freed, second.node, end], gain - instance.cost(end, last));
                        if closed > 0 && gain > 0 {
                            return Some(Step { cuts, nodes, gain: closed, closes: true });
                        }
                        if gain > best_gain {
                            (best, best_gain) = (Some(Step { cuts, nodes, gain, closes: false }), gain);
                        }
                    }
                }
            }
        }
        best
    }
}
