//! The paths that a label search brings to the source: the cheapest, or the whole Pareto front.

use std::sync::Arc;

use sunward_core::raw::greater;

use super::labels::Arrival;
use super::{LabelSearch, Purpose, Space};
use crate::graph::totals::{Kind, narrowed, widened};
use crate::graph::{GraphPath, Route, RouteResult};
use crate::{Cost, Error, Guarantee, Meter, Outcome, Reason};

pub(in crate::graph) struct FrontLister<W: Cost> {
    pub meter: Meter,
    space: Arc<Space<W>>,
    ceiling: Option<W>,
    /// Each point's total is less than the last one's by more than this factor.
    factor: f64,
    /// Made when the first path is asked for.
    search: Option<LabelSearch>,
    pub lower_bound: W,
    pub current: Option<GraphPath<W>>,
}

/// The least amount that is not clearly under `amount / factor`.
fn too_much(kind: Kind, amount: u64, factor: f64) -> u64 {
    match kind {
        Kind::Integer if factor == 1.0 => amount,
        Kind::Integer => amount.min((amount as f64 / factor).ceil() as u64),
        Kind::Float => (f64::from_bits(amount) / factor.max(1.0 + 1e-13)).to_bits(),
    }
}

impl<W: Cost> FrontLister<W> {
    pub fn new(route: &Route<W>, factor: f64) -> Result<Self, Error> {
        let space = Arc::new(Space::new(route)?);
        let (meter, ceiling) = (Meter::start(route.limits.clone()), route.max_cost);
        Ok(Self { meter, space, ceiling, factor, search: None, lower_bound: W::ZERO, current: None })
    }

    /// Searches on to the next whole path. With `is_traded`, it is the thriftiest of its cost.
    fn arrive(&mut self, is_traded: bool) -> Result<Option<(Arrival, GraphPath<W>)>, Reason> {
        let Self { meter, space, search, .. } = self;
        let search = match search {
            Some(search) => search,
            none => none.insert(LabelSearch::new(space, Purpose::Paths, meter)?),
        };
        let first = search.next_arrival((self.ceiling.map_or(u64::MAX, widened), usize::MAX), meter, 0);
        self.lower_bound = greater(self.lower_bound, search.radius().map_or(W::ZERO, narrowed));
        let Some(mut best) = first? else { return search.radius().map_or(Ok(None), |_| Err(Reason::Cost)) };
        if is_traded {
            let (kind, horizon) = (space.kind(1), widened(narrowed::<W>(best.used[0]).with_room()));
            search.tighten(too_much(kind, best.used[1], 1.0));
            while let Some(better) = search.next_arrival((horizon, usize::MAX), meter, 0)? {
                best = better;
                search.tighten(too_much(kind, best.used[1], 1.0));
            }
            search.tighten(too_much(kind, best.used[1], self.factor));
        }
        let path = space.summed_path(&search.passages(best));
        self.lower_bound = path.cost;
        if self.ceiling.is_some_and(|most| path.cost > most) {
            Err(Reason::Cost)
        } else {
            Ok(Some((best, path)))
        }
    }

    /// Moves to the next point and returns its cost, which is `CAP` if either sum overflows. Must not be called after `None`
    /// or an error.
    pub fn advance(&mut self) -> Result<Option<W>, Reason> {
        let Some((arrival, path)) = self.arrive(true)? else { return Ok(None) };
        let cost = self.current.insert(path).cost;
        Ok(Some(if arrival.used[1] < self.space.kind(1).cap() { cost } else { W::CAP }))
    }

    pub fn cheapest(mut self) -> RouteResult<W> {
        match self.arrive(false) {
            Ok(Some((_, path))) if path.cost >= W::CAP => Err(Error::Overflow),
            Ok(Some((_, path))) => Ok(Outcome::answered(path, Guarantee::Optimal, self.meter.stats())),
            Ok(None) => Ok(Outcome::unreachable(self.meter.stats())),
            Err(reason) => Ok(Outcome::stopped(reason, None, Some(self.lower_bound), self.meter.stats())),
        }
    }
}
