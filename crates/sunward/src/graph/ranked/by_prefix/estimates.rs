//! Consistent lower bounds on the cost of a path that has come to a place.

use std::sync::Arc;

use sunward_core::raw::lesser;

use super::moves::Moves;
use crate::graph::conditions::{LabelSearch, Place, Purpose, SOURCE, Space, TARGET};
use crate::graph::hierarchy::{Heading, Potential};
use crate::graph::planner::DistancePlan;
use crate::graph::totals::{narrowed, widened};
use crate::graph::wave::{Unguided, Wave};
use crate::pool::Lease;
use crate::{Cost, Meter, Reason};

pub(in crate::graph) enum Estimates<W: Cost> {
    Index(Potential<W>),
    /// Exact as far as it has spread.
    Wave(Lease<Wave<W>>),
    /// With waypoints or budgets. They too are exact as far as they have spread.
    Labels(Box<LabelSearch>),
}

#[derive(Clone, Copy)]
pub(in crate::graph) struct Estimate<W> {
    pub total: W,
    /// Whether a search that goes on from there would have nothing to keep it within the budgets.
    pub is_blind: bool,
}

impl<W: Cost> Estimates<W> {
    /// Searches until the source's distance is known, or is over the ceiling. `lower_bound` follows it.
    pub fn connected(
        moves: &Moves<W>,
        ceiling: Option<W>,
        lower_bound: &mut W,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let (space, mut firsts) = (&moves.space, Vec::new());
        let mut estimates = Self::new(space, meter)?;
        moves.list(Place { stage: 0, state: SOURCE }, &mut firsts);
        let used = Vec::from_iter(firsts.iter().map(|first| {
            Vec::from_iter(
                (1..=space.budgets.len())
                    .map(|criterion| space.amount(criterion, first.passage, first.weight)),
            )
        }));
        loop {
            let totals = firsts.iter().zip(&used).filter_map(|(first, used)| {
                Some(
                    estimates
                        .of(Place { stage: first.stage, state: first.passage.to }, first.weight, used)?
                        .total,
                )
            });
            let Some(least) = totals.reduce(lesser) else { return Ok(estimates) };
            *lower_bound = least;
            if ceiling.is_some_and(|most| least > most) || !estimates.sharpen(least, space, meter, 0)? {
                return Ok(estimates);
            }
        }
    }

    fn new(space: &Arc<Space<W>>, meter: &mut Meter) -> Result<Self, Reason> {
        let (states, ends) = (&space.translation.states, space.translation.ports[1].ends());
        Ok(match states.plan_distances(space.algorithm) {
            _ if space.last_stage() > 0 || !space.budgets.is_empty() => {
                Self::Labels(Box::new(LabelSearch::new(space, Purpose::Estimates, meter)?))
            }
            DistancePlan::Index(index) | DistancePlan::Potential(index) => {
                Self::Index(Potential::of_ends(index, ends, Heading::Forward, meter)?)
            }
            DistancePlan::Bidirectional | DistancePlan::Dijkstra => Self::Wave(states.wave_from(&ends)),
        })
    }

    /// For a path with this cost and these amounts of the budgets so far. `None` if it cannot reach the target.
    #[inline]
    pub fn of(&mut self, place: Place, cost: W, used: &[u64]) -> Option<Estimate<W>> {
        let rest = match self {
            Self::Labels(labels) => {
                let (total, is_exact) = labels.estimate(place, widened(cost), used)?;
                return Some(Estimate { total: narrowed(total), is_blind: !is_exact });
            }
            _ if place.state == TARGET => W::ZERO,
            Self::Index(potential) => potential.of_node(place.state)?,
            Self::Wave(wave) => {
                Some(lesser(wave.distance(place.state), wave.radius())).filter(|&it| it != W::UNREACHED)?
            }
        };
        Some(Estimate { total: cost.capped_plus(rest), is_blind: false })
    }

    pub fn bytes(&self) -> usize {
        if let Self::Labels(labels) = self { labels.bytes() } else { 0 }
    }

    /// Does a round of search if any bound up to `cost` may not be exact. Returns whether it did.
    pub fn sharpen(
        &mut self,
        cost: W,
        space: &Space<W>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<bool, Reason> {
        match self {
            Self::Wave(wave) if wave.radius() <= cost && !wave.is_exhausted() => {
                wave.advance(space.translation.states.backward(), &mut Unguided, meter, held).map(|()| true)
            }
            Self::Labels(labels) if labels.radius().is_some_and(|radius| narrowed::<W>(radius) <= cost) => {
                // All candidates that wait at the radius are looked at again after a round, so rounds must grow.
                let enough = labels.settled_count() + labels.settled_count() / 8 + 1;
                while labels.next_arrival((u64::MAX, enough), meter, held)?.is_some() {}
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
