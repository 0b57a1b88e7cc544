//! One question put to a problem.

use crate::cost::{Arithmetic, lesser, tolerant};
use crate::limits::Meter;
use crate::{Cost, Error, Estimate, Event, Guarantee, Heuristic, Limits, Observer, Problem};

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
    pub(crate) goal: G,
    pub(crate) heuristic: H,
    pub(crate) observer: O,
    pub(crate) terms: Terms<P::State, P::Cost>,
}

impl<P: Problem, G, H, O> std::fmt::Debug for Query<P, G, H, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Terms { limits, max_cost, .. } = &self.terms;
        f.debug_struct("Query").field("limits", limits).field("max_cost", max_cost).finish_non_exhaustive()
    }
}

/// The parts of a query whose types the builder methods leave alone.
pub(crate) struct Terms<S, C> {
    pub starts: Vec<S>,
    pub limits: Limits,
    pub max_cost: Option<C>,
    pub admissible: bool,
}

impl<S, C: Cost> Terms<S, C> {
    /// Passes the estimate on, unless the cost ceiling rules the state out; then lowers `least_cut` to its bound.
    #[inline]
    pub fn afford(&self, cost: C, estimate: C, least_cut: &mut Option<C>) -> Option<C> {
        let Some(ceiling) = self.max_cost else { return Some(estimate) };
        let bound = if self.admissible { cost.checked_plus(estimate) } else { Some(cost) };
        if bound.is_some_and(|bound| bound <= ceiling) {
            return Some(estimate);
        }
        let bound = bound.unwrap_or(C::CAP);
        *least_cut = Some(least_cut.map_or(bound, |cut| lesser(cut, bound)));
        None
    }
}

/// `cost + step`. An overflow of a number cuts the path off, and becomes an error only if no other reaches a goal.
#[inline]
pub(crate) fn extend<C: Cost, E>(cost: C, step: C, least_cut: &mut Option<C>) -> Result<Option<C>, Error<E>> {
    let total = cost.checked_plus(step);
    if total.is_none() {
        if !C::IS_NUMBER {
            return Err(Error::Overflow);
        }
        least_cut.get_or_insert(C::CAP);
    }
    Ok(total)
}

/// Says which states are goals. Any closure `|state| bool` is one, and so is [`Exactly`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a goal test",
    note = "use a closure `|state| bool`"
)]
pub trait Goal<S> {
    /// Whether a search may end here.
    fn is_goal(&mut self, state: &S) -> bool;

    /// The goal, if it is one known state.
    fn only(&self) -> Option<&S> {
        None
    }
}

impl<S, F: FnMut(&S) -> bool> Goal<S> for F {
    #[inline]
    fn is_goal(&mut self, state: &S) -> bool {
        self(state)
    }
}

/// The goal of [`Query::between`]: one known state.
#[derive(Clone, Debug)]
pub struct Exactly<S>(pub(crate) S);

impl<S: PartialEq> Goal<S> for Exactly<S> {
    #[inline]
    fn is_goal(&mut self, state: &S) -> bool {
        *state == self.0
    }

    fn only(&self) -> Option<&S> {
        Some(&self.0)
    }
}

/// The goal of [`Query::everywhere`]: no state.
#[derive(Clone, Copy, Debug)]
pub struct NoGoal;

impl<S> Goal<S> for NoGoal {
    #[inline]
    fn is_goal(&mut self, _: &S) -> bool {
        false
    }
}

impl<P: Problem> Query<P, NoGoal> {
    /// Asks for all that `start` leads to; see [`reach`](crate::search::reach) and [`visits`](crate::search::visits).
    pub fn everywhere(problem: P, start: P::State) -> Self {
        Self::with_goal(problem, start, NoGoal)
    }
}

impl<P: Problem, G> Query<P, G> {
    /// Asks for a path from `start` to any state that `is_goal` accepts. `problem` may be a reference.
    pub fn new(problem: P, start: P::State, is_goal: G) -> Self
    where
        G: FnMut(&P::State) -> bool,
    {
        Self::with_goal(problem, start, is_goal)
    }

    /// [`new`](Self::new) for a type that implements the trait.
    pub fn with_goal(problem: P, start: P::State, goal: G) -> Self
    where
        G: Goal<P::State>,
    {
        Self::from_starts(problem, vec![start], goal)
    }

    pub(crate) fn from_starts(problem: P, starts: Vec<P::State>, goal: G) -> Self {
        let terms = Terms { starts, limits: Limits::new(), max_cost: None, admissible: true };
        Self { problem, goal, heuristic: (), observer: (), terms }
    }
}

impl<P: Problem<State: PartialEq>> Query<P, Exactly<P::State>> {
    /// Asks for a path from `start` to the one state `goal`.
    pub fn between(problem: P, start: P::State, goal: P::State) -> Self {
        Self::with_goal(problem, start, Exactly(goal))
    }
}

impl<P: Problem, G, H, O> Query<P, G, H, O> {
    /// Adds more starts. The answer leaves from whichever is best.
    pub fn also_from(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.terms.starts.extend(starts);
        self
    }

    /// Guides the search with an estimate of the cost that remains; see [`Heuristic`].
    pub fn heuristic<F, E>(self, heuristic: F) -> Query<P, G, F, O>
    where
        F: FnMut(&P::State) -> E,
        E: Estimate<P::Cost>,
    {
        self.with_heuristic(heuristic)
    }

    /// [`heuristic`](Self::heuristic) for a type that implements the trait.
    pub fn with_heuristic<T: Heuristic<P::State, P::Cost>>(self, heuristic: T) -> Query<P, G, T, O> {
        let Self { problem, goal, observer, terms, .. } = self;
        Query { problem, goal, heuristic, observer, terms }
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
        self.terms.max_cost = Some(tolerant(ceiling));
        self
    }

    /// Calls `observer` with each [`Event`].
    pub fn observer<F>(self, observer: F) -> Query<P, G, H, F>
    where
        F: FnMut(Event<'_, P::State, P::Cost>),
    {
        self.with_observer(observer)
    }

    /// [`observer`](Self::observer) for a type that implements the trait.
    pub fn with_observer<T: Observer<P::State, P::Cost>>(self, observer: T) -> Query<P, G, H, T> {
        let Self { problem, goal, heuristic, terms, .. } = self;
        Query { problem, goal, heuristic, observer, terms }
    }

    /// The same query with no heuristic.
    pub(crate) fn blind(mut self) -> Query<P, G, (), O> {
        self.terms.admissible = true;
        self.with_heuristic(())
    }

    /// Checks the query, and starts a meter with its limits. An algorithm calls this first, and once.
    ///
    /// # Errors
    /// [`Error::InvalidCost`] for a bad ceiling.
    pub fn begin(&mut self) -> Result<Meter, Error<P::Error>> {
        self.terms.max_cost.map(|ceiling| Error::check(ceiling, "the cost ceiling")).transpose()?;
        if let Some(fault) = self.problem.fault() {
            return Err(Error::Invalid(fault.into()));
        }
        Ok(Meter::start_with_callbacks(std::mem::take(&mut self.terms.limits)))
    }

    /// What is searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The starts: at least one.
    pub fn starts(&self) -> &[P::State] {
        &self.terms.starts
    }

    /// The most that a path may cost. For floats it has room for rounding.
    pub fn ceiling(&self) -> Option<P::Cost> {
        self.terms.max_cost
    }

    /// Whether the heuristic may be trusted never to overestimate. If not, claim no guarantee and no lower bound.
    pub fn is_admissible(&self) -> bool {
        self.terms.admissible
    }

    /// Whether a search may end here.
    #[inline]
    pub fn is_goal(&mut self, state: &P::State) -> bool
    where
        G: Goal<P::State>,
    {
        self.goal.is_goal(state)
    }

    /// The heuristic's estimate, or `None` for a dead end.
    ///
    /// # Errors
    /// [`Error::InvalidCost`] if it is negative, NaN or infinite.
    #[inline]
    pub fn estimate(&mut self, state: &P::State) -> Result<Option<P::Cost>, Error<P::Error>>
    where
        H: Heuristic<P::State, P::Cost>,
    {
        self.heuristic.estimate(state).map(|estimate| Error::check(estimate, "an estimate")).transpose()
    }

    /// A path's cost after one more step.
    ///
    /// # Errors
    /// [`Error::InvalidCost`] if the step is negative, NaN or infinite, and [`Error::Overflow`].
    #[inline]
    pub fn add_step(&self, cost: P::Cost, step: P::Cost) -> Result<P::Cost, Error<P::Error>> {
        cost.checked_plus(Error::check(step, "a step's cost")?).ok_or(Error::Overflow)
    }

    /// Tells the observer.
    #[inline]
    pub fn observe(&mut self, event: Event<'_, P::State, P::Cost>)
    where
        O: Observer<P::State, P::Cost>,
    {
        self.observer.observe(event);
    }

    /// The estimate for a state reached at `cost`, or `None` for a dead end or one past the ceiling.
    #[inline(always)]
    pub(crate) fn assess(
        &mut self,
        state: &P::State,
        cost: P::Cost,
        least_cut: &mut Option<P::Cost>,
    ) -> Result<Option<P::Cost>, Error<P::Error>>
    where
        H: Heuristic<P::State, P::Cost>,
    {
        Ok(self.estimate_at(state, cost)?.and_then(|estimate| self.terms.afford(cost, estimate, least_cut)))
    }

    /// [`estimate`](Self::estimate) for a state reached at `cost`.
    #[inline(always)]
    pub(crate) fn estimate_at(
        &mut self,
        state: &P::State,
        cost: P::Cost,
    ) -> Result<Option<P::Cost>, Error<P::Error>>
    where
        H: Heuristic<P::State, P::Cost>,
    {
        let Some(estimate) = self.heuristic.estimate(state) else { return Ok(None) };
        Error::check(estimate, "an estimate")?;
        if !P::Cost::IS_NUMBER && cost.checked_plus(estimate).is_none() {
            return Err(Error::Overflow);
        }
        Ok(Some(estimate))
    }

    /// What it means that a search ran out of states after cutting some off. Without a ceiling, only an
    /// overflow cuts.
    pub(crate) fn ceiling_cut(&self, least_cut: Option<P::Cost>) -> Result<Option<P::Cost>, Error<P::Error>> {
        if least_cut.is_some() && self.terms.max_cost.is_none() {
            Err(Error::Overflow)
        } else {
            Ok(least_cut)
        }
    }

    /// What an algorithm's own guarantee is worth with this heuristic.
    pub(crate) fn vouch(&self, guarantee: Guarantee) -> Guarantee {
        if self.terms.admissible { guarantee } else { Guarantee::None }
    }
}
