//! The settings of the best-first loop.

use super::storage::Node;
use crate::cost::saturating_sum;
use crate::{Cost, Error, Guarantee};

/// The order in which a [`Searcher`](super::Searcher) expands states, given the cost so far *g* and the
/// estimate *h*.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Strategy {
    /// Least *g* + *h*. Optimal.
    #[default]
    AStar,
    /// Least *g*; the heuristic is never called. Optimal.
    Dijkstra,
    /// Least *h*. Often quickest, with no guarantee.
    Greedy,
    /// Least *g* + *w* · *h*, for a weight *w* of at least 1. Within *w* times the optimum.
    Weighted(f64),
    /// Oldest first, which finds the fewest moves; the heuristic is never called. The answer is vouched
    /// optimal if every move that the search met costs the same.
    BreadthFirst,
    /// Newest first, trying successors in the order given; the heuristic is never called. No guarantee.
    DepthFirst,
}

impl Strategy {
    #[inline]
    pub(super) fn check<C: Cost, E>(self) -> Result<(), Error<E>> {
        let Self::Weighted(weight) = self else { return Ok(()) };
        if !(1.0..f64::INFINITY).contains(&weight) {
            return Err(Error::Invalid(format!("the weight is {weight}, but must be finite and at least 1")));
        }
        if weight > 1.0 && C::from_f64(1.0).to_f64() != 1.0 {
            return Err(Error::Invalid(
                "a weight needs costs that are a single quantity, which it can scale".into(),
            ));
        }
        Ok(())
    }

    /// Whether it ignores the heuristic.
    #[inline]
    pub(super) fn is_blind(self) -> bool {
        matches!(self, Self::Dijkstra | Self::BreadthFirst | Self::DepthFirst)
    }

    /// Whether its queue is in order of age, with no priorities.
    #[inline]
    pub(super) fn goes_by_age(self) -> bool {
        matches!(self, Self::BreadthFirst | Self::DepthFirst)
    }

    /// Whether it often closes states before it has the cheapest way to them.
    #[inline]
    pub(super) fn may_close_early(self) -> bool {
        self.guarantee() != Guarantee::Optimal
    }

    /// The order by cost that asks no more of the query than this one.
    pub(super) fn exact(self) -> Self {
        if self.is_blind() { Self::Dijkstra } else { Self::AStar }
    }

    /// Whether an answer of this cost keeps the promise, if none is cheaper than `bound`.
    pub(super) fn is_content<C: Cost>(self, cost: C, bound: C) -> bool {
        !matches!(self, Self::Weighted(_)) || cost <= self.priority(C::ZERO, bound)
    }

    /// Whether a new way to a known state replaces the old one.
    #[inline]
    pub(super) fn prefers<C: Cost>(self, cost: C, known: Node<C>, has_ceiling: bool) -> bool {
        match self {
            // These promise nothing that a cheaper way would buy, unless a ceiling may hide a path.
            Self::BreadthFirst if !has_ceiling => false,
            Self::DepthFirst if !has_ceiling => known.is_open(),
            Self::Greedy if !has_ceiling => known.is_open() && cost < known.cost,
            _ => {
                cost < known.cost
                    && ((C::INTEGER && C::IS_NUMBER) || known.is_open() || cost.clearly_below(known.cost))
            }
        }
    }

    /// A part of the cases that `prefers` rejects, which takes no branch to tell.
    #[inline(always)]
    pub(super) fn surely_rejects<C: Cost>(self, cost: C, known: Node<C>, has_ceiling: bool) -> bool {
        match self {
            Self::BreadthFirst if !has_ceiling => true,
            Self::DepthFirst if !has_ceiling => !known.is_open(),
            _ => known.cost <= cost,
        }
    }

    #[inline]
    pub(super) fn priority<C: Cost>(self, cost: C, estimate: C) -> C {
        match self {
            Self::AStar | Self::Dijkstra | Self::BreadthFirst | Self::DepthFirst => {
                saturating_sum(cost, estimate)
            }
            Self::Greedy => estimate,
            // Only the surplus goes through a float, so a weight of 1 stays exact.
            Self::Weighted(weight) => saturating_sum(
                saturating_sum(cost, estimate),
                C::from_f64(estimate.to_f64() * (weight - 1.0)),
            ),
        }
    }

    #[inline]
    pub(super) fn guarantee(self) -> Guarantee {
        match self {
            Self::Weighted(weight) if weight > 1.0 => Guarantee::Within(weight),
            Self::Greedy | Self::DepthFirst => Guarantee::None,
            _ => Guarantee::Optimal,
        }
    }

    /// What the least priority in the queue says of the cheapest solution.
    pub(super) fn lower_bound<C: Cost>(self, priority: C) -> Option<C> {
        match self {
            Self::Weighted(weight) if weight > 1.0 => Some(C::from_f64(priority.to_f64() / weight)),
            Self::Greedy | Self::BreadthFirst | Self::DepthFirst => None,
            _ => Some(priority),
        }
    }
}
