//! Listing paths where what may follow depends on all that came before: Lawler's partition, evaluated lazily.
//!
//! A *candidate* stands for all paths that begin with a prefix of a listed one and then make a given move. It is queued
//! by a lower bound, and gets a [spur search](spur) only at the front. Sidetrack heaps cannot serve under turn rules:
//! nearly every path that repeats no state still holds a needless loop, such as a visit to a dead end.

mod estimates;
mod moves;
mod spur;
mod steps;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(in crate::graph) use estimates::Estimates;
pub(in crate::graph) use moves::{Move, Moves};
use spur::{Context, Spur, SpurSearch};
use steps::{Step, Steps};
use sunward_core::raw::greater;

use super::Mode;
use super::watch::Watch;
use crate::graph::conditions::{Passage, Place, SOURCE, Space, TARGET};
use crate::graph::{GraphPath, Route};
use crate::{Cost, Error, Meter, Reason};

/// A spur search may expand this many states before it is suspended, since fewer are not worth a restart.
const LEAST_ALLOWANCE: u32 = 16;

#[derive(Clone, Copy)]
enum Candidate<W> {
    /// A suspended search keeps no state, and doubling its allowance pays for starting it again.
    Open { prefix: u32, first: Move<W>, allowance: u32 },
    /// The positions of its cheapest path's own steps.
    Solved { first: u32, last: u32 },
}

pub(in crate::graph) struct PrefixLister<W: Cost> {
    pub meter: Meter,
    moves: Moves<W>,
    ceiling: Option<W>,
    /// Made when the first path is asked for.
    estimates: Option<Estimates<W>>,
    spurs: SpurSearch<W>,
    /// The tree of all prefixes.
    steps: Steps<W>,
    candidates: Vec<Candidate<W>>,
    /// Bounds and candidates. Among equals the newest is first, which finishes one path before it begins another.
    queue: BinaryHeap<(Reverse<u64>, u32)>,
    pub lower_bound: W,
    /// The positions of the last path's own steps. Its branches are queued only when the next is asked for.
    current: Option<(u32, u32)>,
    used: Vec<u64>,
}

impl<W: Cost> PrefixLister<W> {
    pub fn new(route: Route<W>, mode: Mode) -> Result<Self, Error> {
        let space = Space::new(&route)?;
        Ok(Self {
            meter: Meter::start(route.limits),
            ceiling: route.max_cost,
            estimates: None,
            spurs: SpurSearch::new(&space),
            steps: Steps::rooted(&space),
            moves: Moves::new(space, mode),
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
            lower_bound: W::ZERO,
            current: None,
            used: Vec::new(),
        })
    }

    pub fn has_current(&self) -> bool {
        self.current.is_some()
    }

    pub fn current(&self) -> Option<GraphPath<W>> {
        let (_, last) = self.current?;
        Some(self.path(Step { cost: self.lower_bound, ..self.steps.list[last as usize] }))
    }

    /// The path that ends with a step, which need not be the target.
    fn path(&self, last: Step<W>) -> GraphPath<W> {
        let earlier =
            self.steps.trail(last.parent).map(|position| self.steps.list[position as usize].passage);
        let mut passages =
            Vec::from_iter(std::iter::once(last.passage).chain(earlier).filter(|it| it.to != SOURCE));
        passages.reverse();
        self.moves.space.path(last.cost, &passages)
    }

    fn beginning(&self, prefix: u32, first: Move<W>) -> GraphPath<W> {
        self.path(self.steps.extended(prefix, first, &self.moves.space, &mut Vec::new()))
    }

    fn bytes(&self) -> usize {
        self.steps.bytes() + size_of_val(&self.candidates[..]) + 16 * self.queue.len()
    }

    /// Moves to the next path and returns its cost. Must not be called after `None` or an error.
    pub(super) fn advance(&mut self, watch: &mut impl Watch<W>) -> Result<Option<W>, Reason> {
        let mut estimates = match self.estimates.take() {
            Some(estimates) => estimates,
            None => Estimates::connected(&self.moves, self.ceiling, &mut self.lower_bound, &mut self.meter)?,
        };
        let next = self.next_path(&mut estimates, watch);
        self.estimates = Some(estimates);
        next
    }

    /// No path that makes this move after a prefix costs less.
    fn bound(&mut self, prefix: u32, first: Move<W>, estimates: &mut Estimates<W>) -> Option<W> {
        let step = self.steps.extended(prefix, first, &self.moves.space, &mut self.used);
        Some(greater(self.lower_bound, estimates.of(step.place(), step.cost, &self.used)?.total))
    }

    /// Queues each move from a prefix but `taken`.
    fn queue_branches(
        &mut self,
        (prefix, taken): (u32, Option<Passage>),
        estimates: &mut Estimates<W>,
        watch: &mut impl Watch<W>,
    ) -> Result<(), Reason> {
        let (held, mut moves) = (self.bytes() + estimates.bytes(), Vec::new());
        self.meter.tick(|| held)?;
        self.moves.list(self.steps.list[prefix as usize].place(), &mut moves);
        // A spur search would refuse a step straight back too, but only after reading the whole prefix.
        let parent = self.steps.list.get(self.steps.list[prefix as usize].parent as usize);
        let back = parent.map(Step::place).filter(|_| self.moves.mode != Mode::Walks);
        moves.retain(|it| {
            taken != Some(it.passage) && back != Some(Place { stage: it.stage, state: it.passage.to })
        });
        for first in moves {
            let Some(bound) = self.bound(prefix, first, estimates) else { continue };
            watch.queued_path(|| self.beginning(prefix, first), bound);
            self.queue.push((
                Reverse(bound.key()),
                u32::try_from(self.candidates.len()).map_err(|_| Reason::Memory)?,
            ));
            self.candidates.push(Candidate::Open { prefix, first, allowance: LEAST_ALLOWANCE });
        }
        Ok(())
    }

    /// Queues the paths that leave a solved candidate's between two of its steps.
    fn queue_deviations(
        &mut self,
        (first, last): (u32, u32),
        estimates: &mut Estimates<W>,
        watch: &mut impl Watch<W>,
    ) -> Result<(), Reason> {
        (first..last).try_for_each(|prefix| {
            self.queue_branches(
                (prefix, Some(self.steps.list[prefix as usize + 1].passage)),
                estimates,
                watch,
            )
        })
    }

    /// The first of a solved candidate's own steps whose prefix the watch refuses.
    fn first_refused<T: Watch<W>>(
        &mut self,
        (first, last): (u32, u32),
        watch: &mut T,
    ) -> Result<Option<u32>, Reason> {
        let mut prefix: Option<GraphPath<W>> = None;
        for position in (first..=last).filter(|_| T::PRUNES) {
            let (step, space) = (self.steps.list[position as usize], &self.moves.space);
            let prefix = match (&mut prefix, space.stretch(step.passage), space.node_at(step.passage.to)) {
                (_, None, _) if step.passage.to == TARGET => break,
                (Some(prefix), Some(stretch), Some(node)) => {
                    prefix.edges.push(stretch.edge);
                    prefix.nodes.push(node);
                    prefix.cost = step.cost;
                    prefix
                }
                (none, ..) => none.insert(self.path(step)),
            };
            let is_allowed = watch.allows(prefix);
            // The test is the user's, and may be slow or have cancelled the search.
            self.meter.interruption()?;
            if !is_allowed {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn next_path(
        &mut self,
        estimates: &mut Estimates<W>,
        watch: &mut impl Watch<W>,
    ) -> Result<Option<W>, Reason> {
        match self.current {
            None => self.queue_branches((0, None), estimates, watch)?,
            Some(own) => self.queue_deviations(own, estimates, watch)?,
        }
        while let Some((Reverse(key), number)) = self.queue.pop() {
            self.lower_bound = greater(self.lower_bound, W::from_key(key));
            if self.ceiling.is_some_and(|ceiling| self.lower_bound > ceiling) {
                return Err(Reason::Cost);
            }
            match self.candidates[number as usize] {
                Candidate::Open { prefix, first, allowance } => {
                    watch.taken_path(|| self.beginning(prefix, first));
                    if let Some((bound, candidate)) = self.work_on((prefix, first, allowance), estimates)? {
                        self.candidates[number as usize] = candidate;
                        self.queue.push((Reverse(greater(self.lower_bound, bound).key()), number));
                    }
                }
                Candidate::Solved { first, last } => match self.first_refused((first, last), watch)? {
                    Some(refused) => self.queue_deviations((first, refused), estimates, watch)?,
                    None => {
                        self.current = Some((first, last));
                        return Ok(Some(self.lower_bound));
                    }
                },
            }
        }
        Ok(None)
    }

    /// Solves an open candidate or raises its bound. `None` if it has no path.
    fn work_on(
        &mut self,
        (prefix, first, allowance): (u32, Move<W>, u32),
        estimates: &mut Estimates<W>,
    ) -> Result<Option<(W, Candidate<W>)>, Reason> {
        let (own, start) = (self.bytes(), self.steps.list.len() as u32);
        self.meter.tick(|| own + estimates.bytes())?;
        while estimates.sharpen(self.lower_bound, &self.moves.space, &mut self.meter, own)? {}
        // Setting up a spur search takes time in the prefix's length, which sharper estimates often save.
        let Some(bound) = self.bound(prefix, first, estimates) else { return Ok(None) };
        if bound > self.lower_bound {
            return Ok(Some((bound, Candidate::Open { prefix, first, allowance })));
        }
        let Self { moves, steps, meter, ceiling, .. } = self;
        let rival = self.queue.peek().map(|&(Reverse(key), _)| W::from_key(key));
        let can_wait = |expanded, bound| {
            ceiling.is_some_and(|most| bound > most)
                || (expanded >= allowance && rival.is_some_and(|it| bound > it))
        };
        let held = own + estimates.bytes();
        Ok(
            match self.spurs.run(
                Context { moves, estimates, steps, meter, held },
                (prefix, first),
                can_wait,
            )? {
                Spur::Impossible => None,
                Spur::Suspended(bound) => {
                    Some((bound, Candidate::Open { prefix, first, allowance: allowance.saturating_mul(2) }))
                }
                Spur::Found => {
                    let last = self.steps.list.len() - 1;
                    Some((self.steps.list[last].cost, Candidate::Solved { first: start, last: last as u32 }))
                }
            },
        )
    }
}
