//! The cheapest way from a prefix to the target: A*, which knows what the prefix rules out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::moves::{Estimates, Move, Moves, SOURCE, TARGET};
use crate::graph::NONE;
use crate::graph::ranked::Mode;
use crate::{Cost, Meter, Reason};

/// The end of a prefix: a move, and the cost so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step<W> {
    pub cost: W,
    pub state: u32,
    pub by: u32,
    /// The prefix before it.
    pub parent: u32,
}

/// The steps of a prefix, last first.
pub(super) fn trail<W: Copy>(steps: &[Step<W>], last: u32) -> impl Iterator<Item = Step<W>> {
    std::iter::successors(steps.get(last as usize), |step| steps.get(step.parent as usize)).copied()
}

pub(super) enum Spur<W> {
    /// Its steps have been added after the prefix.
    Found,
    /// It costs at least this.
    Suspended(W),
    Impossible,
}

/// A search's share of the listing.
pub(super) struct Context<'a, W: Cost> {
    pub moves: &'a Moves<W>,
    pub estimates: &'a mut Estimates<W>,
    pub steps: &'a mut Vec<Step<W>>,
    pub meter: &'a mut Meter,
    pub held: usize,
}

pub(super) struct SpurSearch<W> {
    /// By node, where the prefix was last there, as a position in `visits`.
    last_visits: HashMap<u32, u32>,
    /// A step of the prefix, whose `parent` is its next visit to the same node.
    visits: Vec<Step<W>>,
    /// By state, its best position in `reached`.
    labels: HashMap<u32, u32>,
    reached: Vec<Step<W>>,
    /// The bound, the cost so far, which is better the higher it is, and the position.
    queue: BinaryHeap<(Reverse<u64>, u64, Reverse<u32>)>,
    onward: Vec<Move<W>>,
    earlier: Vec<Move<W>>,
}

impl<W: Cost> SpurSearch<W> {
    pub fn new() -> Self {
        let (last_visits, visits, labels, reached, queue, onward, earlier) = Default::default();
        Self { last_visits, visits, labels, reached, queue, onward, earlier }
    }

    fn bytes(&self) -> usize {
        (self.visits.len() + self.reached.len()) * 2 * size_of::<Step<W>>()
    }

    fn record(&mut self, step: Step<W>, moves: &Moves<W>) {
        if moves.mode != Mode::Walks && step.state != SOURCE {
            let other = self.last_visits.insert(moves.node_at(step.state), self.visits.len() as u32);
            self.visits.push(Step { parent: other.unwrap_or(NONE), ..step });
        }
    }

    /// Drops from `onward` the moves that the prefix could have made as cheaply when it was at this node.
    fn drop_spent(&mut self, at: Step<W>, moves: &Moves<W>) {
        let Some(&last) = self.last_visits.get(&moves.node_at(at.state)) else { return };
        for visit in trail(&self.visits, last) {
            moves.list(visit.state, &mut self.earlier);
            // Comparing all pairs is quadratic, which only a hub would notice.
            self.earlier.sort_unstable_by_key(|old| old.to);
            self.onward.retain(|&new| {
                let first = self.earlier.partition_point(|old| old.to < new.to);
                !self.earlier[first..].iter().take_while(|old| old.to == new.to).any(|&old| {
                    moves.are_alike(old, new)
                        && visit.cost.capped_plus(old.weight) <= at.cost.capped_plus(new.weight)
                })
            });
        }
    }

    fn relax(&mut self, at: Step<W>, position: u32, estimates: &mut Estimates<W>) {
        for step in &self.onward {
            let (cost, next) = (at.cost.capped_plus(step.weight), self.reached.len() as u32);
            if self.labels.get(&step.to).is_none_or(|&known| cost < self.reached[known as usize].cost)
                && let Some(rest) = estimates.of(step.to)
            {
                self.labels.insert(step.to, next);
                self.reached.push(Step { cost, state: step.to, by: step.by, parent: position });
                self.queue.push((Reverse(cost.capped_plus(rest).key()), cost.key(), Reverse(next)));
            }
        }
    }

    /// Searches on from a prefix by `first`. It is suspended once `can_wait` holds for its expansions and its bound.
    pub fn run(
        &mut self,
        Context { moves, estimates, steps, meter, held }: Context<'_, W>,
        (prefix, first): (u32, Move<W>),
        can_wait: impl Fn(u32, W) -> bool,
    ) -> Result<Spur<W>, Reason> {
        self.last_visits.clear();
        self.visits.clear();
        self.labels.clear();
        self.reached.clear();
        self.queue.clear();
        let root = steps[prefix as usize];
        trail(steps, root.parent).for_each(|step| self.record(step, moves));
        self.onward.clear();
        self.onward.push(first);
        self.drop_spent(root, moves);
        self.record(root, moves);
        self.relax(root, NONE, estimates);
        let mut expanded = 0;
        while let Some((Reverse(bound), _, Reverse(position))) = self.queue.pop() {
            let at = self.reached[position as usize];
            if self.labels[&at.state] != position {
                continue;
            } else if at.state == TARGET {
                let start = steps.len();
                steps.extend(trail(&self.reached, position));
                steps[start..].reverse();
                let end =
                    u32::try_from(steps.len()).ok().filter(|&end| end < TARGET).ok_or(Reason::Memory)?;
                let parents = std::iter::once(prefix).chain(start as u32..end);
                steps[start..].iter_mut().zip(parents).for_each(|(step, parent)| step.parent = parent);
                return Ok(Spur::Found);
            } else if can_wait(expanded, W::from_key(bound)) {
                return Ok(Spur::Suspended(W::from_key(bound)));
            }
            meter.tick(|| held + self.bytes())?;
            moves.list(at.state, &mut self.onward);
            (expanded, meter.generated) = (expanded + 1, meter.generated + self.onward.len() as u64);
            self.drop_spent(at, moves);
            self.relax(at, position, estimates);
        }
        Ok(Spur::Impossible)
    }
}
