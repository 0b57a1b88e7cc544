//! One question put to a problem.

use crate::{Error, Estimate, Event, Guarantee, Limits, Problem};

/// One question put to a [`Problem`]: from where, to where, guided and limited how.
///
/// ```
/// use sunward::search::Searcher;
/// use sunward::{Event, Limits, Query, problem};
///
/// let line = problem::from_fn(|&x: &i32| [(x - 1, 1.5), (x + 1, 1.5)]);
/// let mut expanded = Vec::new();
///
/// let query = Query::new(&line, 0, |&x| x == 10)
///     .also_from([13, 40])
///     .heuristic(|&x| 1.5 * f64::from((10 - x).abs()))
///     .limits(Limits::new().expansions(1_000))
///     .observer(|event| {
///         if let Event::Expanded { state, .. } = event {
///             expanded.push(*state);
///         }
///     });
///
/// assert_eq!(Searcher::new().search(query)?.found()?.cost, 4.5);
/// assert_eq!(expanded, [13, 12, 11]);
/// # Ok::<(), sunward::Error>(())
/// ```
#[must_use = "a query does nothing until it is given to a search"]
pub struct Query<P: Problem, G, H = (), O = ()> {
    pub(crate) problem: P,
    pub(crate) is_goal: G,
    pub(crate) heuristic: H,
    pub(crate) observer: O,
    pub(crate) terms: Terms<P::State, P::Cost>,
}

/// The parts of a query whose types the builder methods leave alone.
pub(crate) struct Terms<S, C> {
    pub starts: Vec<S>,
    pub limits: Limits,
    pub max_cost: Option<C>,
    pub admissible: bool,
}

impl<P: Problem, G: FnMut(&P::State) -> bool> Query<P, G> {
    /// Asks for a path from `start` to any state that `is_goal` accepts. `problem` may be a reference.
    pub fn new(problem: P, start: P::State, is_goal: G) -> Self {
        let terms = Terms { starts: vec![start], limits: Limits::new(), max_cost: None, admissible: true };
        Self { problem, is_goal, heuristic: (), observer: (), terms }
    }
}

impl<P: Problem, G, H, O> Query<P, G, H, O> {
    /// Adds more starts. The answer leaves from whichever is best.
    pub fn also_from(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.terms.starts.extend(starts);
        self
    }

    /// Guides the search with an estimate of the cost that remains; see [`Heuristic`](crate::Heuristic).
    pub fn heuristic<F, E>(self, heuristic: F) -> Query<P, G, F, O>
    where
        F: FnMut(&P::State) -> E,
        E: Estimate<P::Cost>,
    {
        let Self { problem, is_goal, observer, terms, .. } = self;
        Query { problem, is_goal, heuristic, observer, terms }
    }

    /// Declares that the heuristic may overestimate. Answers then carry no guarantee and no lower bound.
    pub fn inadmissible(mut self) -> Self {
        self.terms.admissible = false;
        self
    }

    /// Gives up at these limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.terms.limits = limits;
        self
    }

    /// Ignores paths that cost more than `ceiling`. If that leaves none, the search is stopped by
    /// [`Reason::Cost`](crate::Reason::Cost).
    pub fn max_cost(mut self, ceiling: P::Cost) -> Self {
        self.terms.max_cost = Some(ceiling);
        self
    }

    /// Calls `observer` with each [`Event`].
    pub fn observer<F>(self, observer: F) -> Query<P, G, H, F>
    where
        F: FnMut(Event<'_, P::State, P::Cost>),
    {
        let Self { problem, is_goal, heuristic, terms, .. } = self;
        Query { problem, is_goal, heuristic, observer, terms }
    }

    pub(crate) fn check_ceiling(&self) -> Result<(), Error<P::Error>> {
        self.terms.max_cost.map_or(Ok(()), |ceiling| Error::check(ceiling, "the cost ceiling").map(drop))
    }

    /// What an algorithm's own guarantee is worth with this heuristic.
    pub(crate) fn vouch(&self, guarantee: Guarantee) -> Guarantee {
        if self.terms.admissible { guarantee } else { Guarantee::None }
    }
}
