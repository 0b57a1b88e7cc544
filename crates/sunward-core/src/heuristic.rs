//! Estimates of the cost that remains.

use crate::{AnyCost, Cost};

/// Estimates the cost from a state to the nearest goal.
///
/// Any closure `|state| cost` is one, and so is a closure that returns `Option`, with `None` for a state
/// that cannot reach a goal. `()` is the heuristic that always says zero.
///
/// Answers are optimal if the estimate is never too high (it is *admissible*). It need not be consistent.
pub trait Heuristic<S, C> {
    /// The estimate, or `None` for a dead end.
    fn estimate(&mut self, state: &S) -> Option<C>;
}

/// What a heuristic closure may return: a cost, or an `Option` of one.
#[diagnostic::on_unimplemented(
    message = "a heuristic must return the steps' cost type or an `Option` of it, not `{Self}`",
    label = "this returns `{Self}`",
    note = "if it returns `bool`, the arguments are swapped: the goal test comes before the heuristic"
)]
pub trait Estimate<C> {
    /// The cost, or `None` for a dead end.
    fn into_option(self) -> Option<C>;
}

#[diagnostic::do_not_recommend]
impl<C: AnyCost> Estimate<C> for C {
    #[inline]
    fn into_option(self) -> Option<C> {
        Some(self)
    }
}

#[diagnostic::do_not_recommend]
impl<C: AnyCost> Estimate<C> for Option<C> {
    #[inline]
    fn into_option(self) -> Option<C> {
        self
    }
}

impl<S, C: Cost> Heuristic<S, C> for () {
    #[inline]
    fn estimate(&mut self, _: &S) -> Option<C> {
        Some(C::ZERO)
    }
}

impl<S, C, E: Estimate<C>, F: FnMut(&S) -> E> Heuristic<S, C> for F {
    #[inline]
    fn estimate(&mut self, state: &S) -> Option<C> {
        self(state).into_option()
    }
}
