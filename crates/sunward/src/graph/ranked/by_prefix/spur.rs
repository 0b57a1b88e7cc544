//! The cheapest way from a prefix to the target: A*, which knows what the prefix rules out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::estimates::Estimates;
use super::moves::{Move, Moves};
use super::steps::{Step, Steps, dominates};
use crate::graph::conditions::{Place, Space, TARGET};
use crate::graph::ranked::Mode;
use crate::graph::{NONE, NodeId};
use crate::{Cost, Meter, Reason};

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
    pub steps: &'a mut Steps<W>,
    pub meter: &'a mut Meter,
    pub held: usize,
}

/// The bound and whether it is blind; the cost so far, which is better the higher it is; and a position in `reached`.
type Queued = (Reverse<(u64, bool)>, u64, Reverse<u32>);

pub(super) struct SpurSearch<W> {
    /// By node and stage, where the prefix was last there, as a position in `visits`.
    last_visits: HashMap<(NodeId, u32), u32>,
    /// The position of a step of the prefix, and of its next visit to the same node.
    visits: Vec<(u32, u32)>,
    /// By place, its newest position in `reached`.
    labels: HashMap<Place, u32>,
    /// The first is the prefix's last step.
    reached: Steps<W>,
    /// By position in `reached`, the one before it at the same place.
    rivals: Vec<u32>,
    queue: BinaryHeap<Queued>,
    onward: Vec<Move<W>>,
    earlier: Vec<Move<W>>,
    used: [Vec<u64>; 2],
}

impl<W: Cost> SpurSearch<W> {
    pub fn new(space: &Space<W>) -> Self {
        let (last_visits, visits, labels, rivals, queue, onward, earlier, used) = Default::default();
        Self { last_visits, visits, labels, reached: Steps::new(space), rivals, queue, onward, earlier, used }
    }

    fn bytes(&self) -> usize {
        32 * self.visits.len() + 2 * self.reached.bytes()
    }

    fn record(&mut self, position: u32, steps: &Steps<W>, moves: &Moves<W>) {
        let Place { stage, state } = steps.list[position as usize].place();
        if let Some(node) = moves.space.node_at(state).filter(|_| moves.mode != Mode::Walks) {
            let other = self.last_visits.insert((node, stage), self.visits.len() as u32);
            self.visits.push((position, other.unwrap_or(NONE)));
        }
    }

    /// Drops from `onward` the moves that the prefix could have made as well when it was at this node.
    fn drop_spent(&mut self, at: u32, steps: &Steps<W>, moves: &Moves<W>) {
        let (Place { stage, state }, space) = (self.reached.list[at as usize].place(), &*moves.space);
        let Some(&last) = space.node_at(state).and_then(|node| self.last_visits.get(&(node, stage))) else {
            return;
        };
        for &(visit, _) in
            std::iter::successors(self.visits.get(last as usize), |it| self.visits.get(it.1 as usize))
        {
            moves.list(steps.list[visit as usize].place(), &mut self.earlier);
            // Comparing all pairs is quadratic, which only a hub would notice.
            self.earlier.sort_unstable_by_key(|old| old.passage.to);
            let [then, now] = &mut self.used;
            self.onward.retain(|&new| {
                let first = self.earlier.partition_point(|old| old.passage.to < new.passage.to);
                let step = self.reached.extended(at, new, space, now);
                !self.earlier[first..].iter().take_while(|old| old.passage.to == new.passage.to).any(|&old| {
                    moves.are_alike(old, new)
                        && dominates((steps.extended(visit, old, space, then), then), (step, now))
                })
            });
        }
    }

    /// Those that have been reached at a place, newest first.
    fn labels_at(&self, place: Place) -> impl Iterator<Item = u32> {
        std::iter::successors(self.labels.get(&place).copied(), |&it| {
            Some(self.rivals[it as usize]).filter(|&it| it != NONE)
        })
    }

    fn relax(&mut self, at: u32, space: &Space<W>, estimates: &mut Estimates<W>) {
        let mut used = std::mem::take(&mut self.used[0]);
        for &onward in &self.onward {
            let step = self.reached.extended(at, onward, space, &mut used);
            if !self.labels_at(step.place()).any(|known| dominates(self.reached.get(known), (step, &used)))
                && let Some(estimate) = estimates.of(step.place(), step.cost, &used)
            {
                let position = self.reached.push(step, &used);
                self.rivals.push(self.labels.insert(step.place(), position).unwrap_or(NONE));
                self.queue.push((
                    Reverse((estimate.total.key(), estimate.is_blind)),
                    step.cost.key(),
                    Reverse(position),
                ));
            }
        }
        self.used[0] = used;
    }

    /// Adds the way to a position in `reached` after the prefix.
    fn keep(&self, last: u32, mut parent: u32, steps: &mut Steps<W>) -> Result<(), Reason> {
        let trail = Vec::from_iter(self.reached.trail(last));
        u32::try_from(steps.list.len() + trail.len())
            .ok()
            .filter(|&end| end < TARGET)
            .ok_or(Reason::Memory)?;
        for &position in trail.iter().rev().skip(1) {
            let (step, used) = self.reached.get(position);
            parent = steps.push(Step { parent, ..step }, used);
        }
        Ok(())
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
        self.rivals.clear();
        self.queue.clear();
        let (root, used) = steps.get(prefix);
        self.reached.push(Step { parent: NONE, ..root }, used);
        self.rivals.push(NONE);
        steps.trail(root.parent).for_each(|position| self.record(position, steps, moves));
        self.onward.clear();
        self.onward.push(first);
        self.drop_spent(0, steps, moves);
        self.record(prefix, steps, moves);
        self.relax(0, &moves.space, estimates);
        let mut expanded = 0;
        while let Some((Reverse((bound, is_blind)), _, Reverse(at))) = self.queue.pop() {
            let (own, place) = (self.reached.get(at), self.reached.list[at as usize].place());
            if self
                .labels_at(place)
                .take_while(|&it| it != at)
                .any(|newer| dominates(self.reached.get(newer), own))
            {
                continue;
            } else if place.state == TARGET && !is_blind {
                return self.keep(at, prefix, steps).map(|()| Spur::Found);
            } else if is_blind || can_wait(expanded, W::from_key(bound)) {
                return Ok(Spur::Suspended(W::from_key(bound)));
            }
            meter.tick(|| held + self.bytes())?;
            moves.list(place, &mut self.onward);
            (expanded, meter.generated) = (expanded + 1, meter.generated + self.onward.len() as u64);
            self.drop_spent(at, steps, moves);
            self.relax(at, &moves.space, estimates);
        }
        Ok(Spur::Impossible)
    }
}
