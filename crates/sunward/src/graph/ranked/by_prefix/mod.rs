//! Listing paths where what may follow depends on all that came before: Lawler's partition, evaluated lazily.
//!
//! A *candidate* stands for all paths that begin with a prefix of a listed one and then make a given move. It is queued
//! by a lower bound, and gets a [spur search](spur) only at the front. Sidetrack heaps cannot serve under turn rules:
//! nearly every path that repeats no state still holds a needless loop, such as a visit to a dead end.

mod moves;
mod spur;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use moves::{Estimates, Move, Moves, SOURCE, TARGET};
use spur::{Context, Spur, SpurSearch, Step, trail};
use sunward_core::raw::{greater, lesser};

use super::Mode;
use super::watch::Watch;
use crate::graph::located::Translation;
use crate::graph::{Algorithm, EdgeId, GraphPath, Location, NONE, NodeId, Route};
use crate::{Cost, Meter, Path, Reason};

/// A spur search may expand this many states before it is suspended, since fewer are not worth a restart.
const LEAST_BUDGET: u32 = 16;

#[derive(Clone, Copy)]
enum Candidate<W> {
    /// A suspended search keeps no state, and doubling its budget pays for starting it again.
    Open { prefix: u32, first: Move<W>, budget: u32 },
    /// The positions of its cheapest path's own steps.
    Solved { first: u32, last: u32 },
}

pub(super) struct PrefixLister<W: Cost> {
    pub meter: Meter,
    moves: Moves<W>,
    algorithm: Algorithm,
    ceiling: Option<W>,
    /// Made when the first path is asked for.
    estimates: Option<Estimates<W>>,
    spurs: SpurSearch<W>,
    /// The tree of all prefixes. The first is the source alone.
    steps: Vec<Step<W>>,
    candidates: Vec<Candidate<W>>,
    /// Bounds and candidates. Among equals the newest is first, which finishes one path before it begins another.
    queue: BinaryHeap<(Reverse<u64>, u32)>,
    pub lower_bound: W,
    /// The positions of the last path's own steps. Its branches are queued only when the next is asked for.
    current: Option<(u32, u32)>,
}

impl<W: Cost> PrefixLister<W> {
    pub fn new(route: Route<W>, ends: [Location; 2], translation: Translation<W>, mode: Mode) -> Self {
        translation.states.links();
        Self {
            meter: Meter::start(route.limits),
            moves: Moves::new(&route.graph, ends, translation, mode),
            algorithm: route.algorithm,
            ceiling: route.max_cost,
            estimates: None,
            spurs: SpurSearch::new(),
            steps: vec![Step { cost: W::ZERO, state: SOURCE, by: NONE, parent: NONE }],
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
            lower_bound: W::ZERO,
            current: None,
        }
    }

    pub fn has_current(&self) -> bool {
        self.current.is_some()
    }

    pub fn current(&self) -> Option<GraphPath<W>> {
        let (_, last) = self.current?;
        let mut path = self.path(self.steps[last as usize]);
        path.cost = self.lower_bound;
        Some(path)
    }

    /// The path that ends with a step, which need not be the target.
    fn path(&self, last: Step<W>) -> GraphPath<W> {
        let Translation { states, ports, direct } = &self.moves.translation;
        let mut steps = Vec::from_iter(std::iter::once(last).chain(trail(&self.steps, last.parent)));
        steps.pop();
        steps.reverse();
        let arrival = steps.pop_if(|step| step.state == TARGET);
        let Some(departure) = steps.first() else {
            return direct.map_or(Path::new(last.cost, Vec::new(), Vec::new()), |direct| direct.path());
        };
        let crossings = [(0, Some(*departure)), (1, arrival)]
            .map(|(side, step)| ports[side].0[step?.by as usize].crossing);
        let nodes = steps.iter().map(|step| NodeId(step.state)).collect();
        states.projected(
            Path::new(last.cost, nodes, steps[1..].iter().map(|it| EdgeId(it.by)).collect()),
            crossings,
        )
    }

    fn beginning(&self, prefix: u32, first: Move<W>) -> GraphPath<W> {
        let cost = self.steps[prefix as usize].cost.capped_plus(first.weight);
        self.path(Step { cost, state: first.to, by: first.by, parent: prefix })
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.steps[..]) + size_of_val(&self.candidates[..]) + 16 * self.queue.len()
    }

    /// Moves to the next path and returns its cost. Must not be called after `None` or an error.
    pub fn advance(&mut self, watch: &mut impl Watch<W>) -> Result<Option<W>, Reason> {
        let mut estimates = match self.estimates.take() {
            Some(estimates) => estimates,
            None => self.connect()?,
        };
        let next = self.next_path(&mut estimates, watch);
        self.estimates = Some(estimates);
        next
    }

    /// Searches until the source's distance is known.
    fn connect(&mut self) -> Result<Estimates<W>, Reason> {
        let Self { moves, meter, algorithm, ceiling, lower_bound, .. } = self;
        let (mut estimates, mut firsts) =
            (Estimates::new(&moves.translation, *algorithm, meter)?, Vec::new());
        moves.list(SOURCE, &mut firsts);
        loop {
            let totals =
                firsts.iter().filter_map(|first| Some(first.weight.capped_plus(estimates.of(first.to)?)));
            let Some(least) = totals.reduce(lesser) else { return Ok(estimates) };
            *lower_bound = least;
            if ceiling.is_some_and(|most| least > most)
                || !estimates.sharpen(least, &moves.translation.states, meter, 0)?
            {
                return Ok(estimates);
            }
        }
    }

    /// Queues each move from a prefix but the one that `taken` made.
    fn queue_branches(
        &mut self,
        (prefix, taken): (u32, Option<Step<W>>),
        estimates: &mut Estimates<W>,
        watch: &mut impl Watch<W>,
    ) -> Result<(), Reason> {
        let (at, held, mut moves) = (self.steps[prefix as usize], self.bytes(), Vec::new());
        self.meter.tick(|| held)?;
        self.moves.list(at.state, &mut moves);
        for first in
            moves.into_iter().filter(|it| taken.is_none_or(|taken| (taken.state, taken.by) != (it.to, it.by)))
        {
            let Some(rest) = estimates.of(first.to) else { continue };
            let bound = greater(self.lower_bound, at.cost.capped_plus(first.weight).capped_plus(rest));
            watch.queued_path(|| self.beginning(prefix, first), bound);
            self.queue.push((
                Reverse(bound.key()),
                u32::try_from(self.candidates.len()).map_err(|_| Reason::Memory)?,
            ));
            self.candidates.push(Candidate::Open { prefix, first, budget: LEAST_BUDGET });
        }
        Ok(())
    }

    fn next_path(
        &mut self,
        estimates: &mut Estimates<W>,
        watch: &mut impl Watch<W>,
    ) -> Result<Option<W>, Reason> {
        match self.current {
            None => self.queue_branches((0, None), estimates, watch)?,
            Some((first, last)) => (first..last).try_for_each(|prefix| {
                self.queue_branches((prefix, Some(self.steps[prefix as usize + 1])), estimates, watch)
            })?,
        }
        while let Some((Reverse(key), number)) = self.queue.pop() {
            self.lower_bound = greater(self.lower_bound, W::from_key(key));
            if self.ceiling.is_some_and(|ceiling| self.lower_bound > ceiling) {
                return Err(Reason::Cost);
            }
            let (prefix, first, budget) = match self.candidates[number as usize] {
                Candidate::Open { prefix, first, budget } => (prefix, first, budget),
                Candidate::Solved { first, last } => {
                    self.current = Some((first, last));
                    return Ok(Some(self.lower_bound));
                }
            };
            watch.taken_path(|| self.beginning(prefix, first));
            let (held, start) = (self.bytes(), self.steps.len() as u32);
            let Self { moves, steps, meter, lower_bound, ceiling, .. } = self;
            meter.tick(|| held)?;
            while estimates.sharpen(*lower_bound, &moves.translation.states, meter, held)? {}
            let rival = self.queue.peek().map(|&(Reverse(key), _)| W::from_key(key));
            let can_wait = |expanded, bound| {
                ceiling.is_some_and(|most| bound > most)
                    || (expanded >= budget && rival.is_some_and(|it| bound > it))
            };
            let context = Context { moves, estimates, steps, meter, held };
            let (bound, candidate) = match self.spurs.run(context, (prefix, first), can_wait)? {
                Spur::Impossible => continue,
                Spur::Suspended(bound) => {
                    (bound, Candidate::Open { prefix, first, budget: budget.saturating_mul(2) })
                }
                Spur::Found => {
                    let last = self.steps.len() - 1;
                    (self.steps[last].cost, Candidate::Solved { first: start, last: last as u32 })
                }
            };
            self.candidates[number as usize] = candidate;
            self.queue.push((Reverse(greater(self.lower_bound, bound).key()), number));
        }
        Ok(None)
    }
}
