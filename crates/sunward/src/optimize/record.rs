//! The bookkeeping of a run: its budget, its best cost and its history.

use rand::RngCore;
use rayon::prelude::*;

use super::{Improvement, OptimizeResult, Random, Solution, seeded};
use crate::Meter;
use crate::{Error, Event, Guarantee, Limits, Observer, Outcome, Reason};

/// The history keeps improvements apart by one part in this many of the steps so far.
const HISTORY_RESOLUTION: u64 = 200;

#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub limits: Limits,
    pub good_enough: f64,
    pub is_parallel: bool,
}

impl Default for Terms {
    fn default() -> Self {
        Self { limits: Limits::new(), good_enough: f64::NEG_INFINITY, is_parallel: true }
    }
}

/// Why a run ends.
pub(super) enum End {
    /// There is no point in going on.
    Satisfied,
    Limit(Reason),
    Failed(Error),
}

impl From<Reason> for End {
    fn from(reason: Reason) -> Self {
        Self::Limit(reason)
    }
}

impl From<Error> for End {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) fn finite(cost: f64) -> Result<f64, Error> {
    if cost.is_finite() {
        Ok(cost)
    } else {
        Err(Error::Invalid(format!("a cost is {cost}, but must be finite")))
    }
}

/// Refuses a setting unless it `holds` the `rule`.
pub(super) fn require(holds: bool, rule: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid(rule.to_owned())) }
}

pub(super) struct Record<O> {
    pub meter: Meter,
    pub best_cost: f64,
    good_enough: f64,
    is_parallel: bool,
    history: Vec<Improvement>,
    observer: O,
}

impl<O> Record<O> {
    pub fn begin(terms: Terms, default_steps: u64, observer: O) -> Self {
        let Terms { limits, good_enough, is_parallel } = terms;
        let limits = if limits.has_budget() { limits } else { limits.expansions(default_steps) };
        let meter = Meter::start_with_callbacks(limits);
        Self { meter, best_cost: f64::INFINITY, good_enough, is_parallel, history: Vec::new(), observer }
    }

    /// Notes a new best.
    pub fn improve<S>(&mut self, state: &S, cost: f64) -> Result<(), End>
    where
        O: Observer<S, f64>,
    {
        let step = self.meter.expanded;
        if let [.., before, _] = self.history[..]
            && step - before.step <= step / HISTORY_RESOLUTION
        {
            self.history.pop();
        }
        self.best_cost = cost;
        self.history.push(Improvement { step, elapsed: self.meter.stats().elapsed, cost });
        self.observer.observe(Event::improved(state, cost));
        if cost <= self.good_enough { Err(End::Satisfied) } else { Ok(()) }
    }

    pub fn first_cost(&self) -> f64 {
        self.history.first().map_or(0.0, |first| first.cost)
    }

    /// Replaces the best cost, which was summed from deltas, with the true one.
    pub fn correct(&mut self, cost: f64) {
        self.best_cost = cost;
        if let Some(last) = self.history.pop() {
            self.history.retain(|earlier| earlier.cost > cost);
            self.history.push(Improvement { cost, ..last });
        }
    }

    /// Makes up to `count` solutions, a step each, with their costs, and copies a new best to `best`.
    ///
    /// Each has a generator of its own, so that threads do not matter. The very first is made whatever the
    /// budget, so that there is an answer.
    pub fn batch<S: Clone + Send>(
        &mut self,
        count: usize,
        best: &mut Option<S>,
        random: &mut Random,
        make: impl Fn(usize, &mut Random) -> Result<(S, f64), Error> + Sync,
    ) -> Result<Vec<(S, f64)>, End>
    where
        O: Observer<S, f64>,
    {
        let (meter, seed, needs_one) = (&self.meter, random.next_u64(), best.is_none());
        let granted = meter.expansions_left().min(count as u64).max(needs_one.into()) as usize;
        let one = |index: usize| {
            let may_start = (needs_one && index == 0) || meter.interruption().is_ok();
            may_start.then(|| make(index, &mut seeded(seed.wrapping_add(index as u64))))
        };
        let made: Vec<_> = match self.is_parallel && rayon::current_num_threads() > 1 {
            true => (0..granted).into_par_iter().filter_map(one).collect(),
            false => (0..granted).filter_map(one).collect(),
        };
        let made = made.into_iter().collect::<Result<Vec<_>, _>>()?;
        for (solution, cost) in &made {
            self.meter.expanded += 1;
            self.meter.generated += 1;
            if *cost != f64::INFINITY && finite(*cost)? < self.best_cost {
                *best = Some(solution.clone());
                self.improve(solution, *cost)?;
            }
        }
        self.meter.check(0)?;
        Ok(made)
    }

    pub fn finish<S>(self, end: End, best: Option<S>) -> OptimizeResult<S> {
        let stats = self.meter.stats();
        let best = best.map(|best| Solution { best, cost: self.best_cost, history: self.history });
        Ok(match (end, best) {
            (End::Failed(error), _) => return Err(error),
            (End::Satisfied | End::Limit(Reason::Time | Reason::Expansions), Some(answer)) => {
                Outcome::answered(answer, Guarantee::None, stats)
            }
            (End::Limit(reason), best) => Outcome::stopped(reason, best, None, stats),
            (End::Satisfied, None) => unreachable!("only a solution can satisfy"),
        })
    }
}
