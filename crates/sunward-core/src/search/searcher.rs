//! The reusable, steppable face of best-first search.

use super::best_first::BestFirst;
use super::{Dense, Hashed, Storage, Strategy};
use crate::problem::{ProblemPath, SearchResult};
use crate::{Error, Goal, Heuristic, Observer, Outcome, Problem, Query, Stats};

/// Best-first search (A* unless told otherwise) that keeps its memory from one query to the next.
///
/// Time and memory grow with the states that a query touches. A state is expanded again when a cheaper
/// way to it turns up, so a heuristic need only be admissible.
///
/// ```
/// use sunward::search::{Searcher, Strategy};
/// use sunward::{Guarantee, Query, problem};
///
/// let plane = problem::from_fn(|&(x, y): &(i32, i32)| {
///     [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| (next, 1))
/// });
/// let mut searcher = Searcher::new().strategy(Strategy::Weighted(1.5));
///
/// for goal in [(3, 4), (-20, 5)] {
///     let query = Query::new(&plane, (0, 0), |&at| at == goal)
///         .heuristic(|&(x, y)| x.abs_diff(goal.0) + y.abs_diff(goal.1));
///     let outcome = searcher.search(query)?;
///     assert_eq!(outcome.guarantee(), Guarantee::Within(1.5));
///     assert_eq!(outcome.found()?.nodes.last(), Some(&goal));
/// }
/// # Ok::<(), sunward::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Searcher<St> {
    strategy: Strategy,
    storage: St,
}

impl<S, C, L> Searcher<Hashed<S, C, L>> {
    /// A searcher for any states that are `Eq + Hash`.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many distinct states the last query met.
    pub fn states_held(&self) -> usize {
        self.storage.0.store.state_count()
    }
}

impl<C, L> Searcher<Dense<C, L>> {
    /// A faster searcher for [`Indexed`](crate::Indexed) problems.
    ///
    /// ```
    /// use sunward::search::Searcher;
    /// use sunward::{Graph, Query};
    ///
    /// let graph = Graph::directed([("a", "b", 2), ("b", "c", 2), ("a", "c", 5)])?;
    /// let (a, c) = (graph.node("a")?, graph.node("c")?);
    /// let path = Searcher::dense().search(Query::new(&graph, a, |&node| node == c))?.found()?;
    /// assert_eq!(path.cost, 4);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn dense() -> Self {
        Self::default()
    }
}

impl<St> Searcher<St> {
    /// Chooses the order of expansion.
    #[must_use]
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.strategy = strategy;
        self
    }

    /// Runs a query to its end.
    ///
    /// # Errors
    /// [`Error::Problem`], [`Error::InvalidCost`] or [`Error::Overflow`]; [`Error::Invalid`] for a weight
    /// below 1 or an index out of range.
    pub fn search<P, G, H, O>(&mut self, query: Query<P, G, H, O>) -> SearchResult<P>
    where
        St: Storage<P>,
        P: Problem,
        G: Goal<P::State>,
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        let memory = self.storage.memory_mut();
        BestFirst::begin(query, self.strategy, memory)?.finish(memory)
    }

    /// Begins a query, to be run a few expansions at a time.
    ///
    /// The [`Run`] owns the searcher, so it can be kept in a struct from one frame of a game to the next.
    ///
    /// ```
    /// use sunward::search::Searcher;
    /// use sunward::{Query, problem};
    ///
    /// let count_up = problem::from_fn(|&n: &u32| [(n + 1, 1)]);
    /// let mut run = Searcher::new().start(Query::new(count_up, 0, |&n| n == 250))?;
    ///
    /// let mut frames = 1;
    /// let outcome = loop {
    ///     match run.step(100)? {
    ///         Some(outcome) => break outcome,
    ///         None => frames += 1,
    ///     }
    /// };
    /// assert_eq!((frames, outcome.found()?.cost), (3, 250));
    /// let searcher = run.into_searcher();
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`search`](Self::search).
    #[expect(clippy::type_complexity, reason = "the run carries the query's own parameters")]
    pub fn start<P, G, H, O>(
        mut self,
        query: Query<P, G, H, O>,
    ) -> Result<Run<St, P, G, H, O>, Error<P::Error>>
    where
        St: Storage<P>,
        P: Problem,
        G: Goal<P::State>,
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        let search = BestFirst::begin(query, self.strategy, self.storage.memory_mut())?;
        Ok(Run { searcher: self, search, ended: false })
    }
}

/// A search in progress; see [`Searcher::start`].
pub struct Run<St, P: Problem, G, H = (), O = ()> {
    searcher: Searcher<St>,
    search: BestFirst<P, G, H, O>,
    ended: bool,
}

impl<St, P, G, H, O> Run<St, P, G, H, O>
where
    St: Storage<P>,
    P: Problem,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    /// Expands at most `expansions` states. Returns the outcome, or `None` if there is more to do.
    ///
    /// # Errors
    /// As for [`Searcher::search`]. A run that has returned its outcome or an error is over, and a
    /// further step is [`Error::Invalid`].
    #[expect(clippy::type_complexity, reason = "an alias would hide what callers match on")]
    pub fn step(
        &mut self,
        expansions: u64,
    ) -> Result<Option<Outcome<ProblemPath<P>, P::Cost>>, Error<P::Error>> {
        if self.ended {
            return Err(Error::Invalid("this run is over; start another".into()));
        }
        let step = self.search.advance(self.searcher.storage.memory_mut(), expansions);
        self.ended = !matches!(step, Ok(None));
        step
    }

    /// The path to the most promising state so far: the one with the least estimate. `None` for a strategy that
    /// uses no heuristic.
    pub fn partial(&self) -> Option<ProblemPath<P>> {
        self.search.partial(self.searcher.storage.memory())
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.meter.stats()
    }

    /// Gives the searcher back, with its memory, for the next query.
    pub fn into_searcher(self) -> Searcher<St> {
        self.searcher
    }
}

impl<St, P: Problem, G, H, O> std::fmt::Debug for Run<St, P, G, H, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run").field("stats", &self.search.meter.stats()).finish_non_exhaustive()
    }
}
