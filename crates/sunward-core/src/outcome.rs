//! Answers, and what they claim.

use std::fmt;
use std::time::Duration;

use crate::{Error, Reason};

/// How a search ended: with an answer `T`, a proof that there is none, or at a limit.
///
/// ```
/// use sunward::search::Searcher;
/// use sunward::{Limits, Outcome, Query, Reason, problem};
///
/// let count_up = problem::from_fn(|&n: &u32| [(n + 1, 1)]);
/// let query = Query::new(count_up, 0, |&n| n == 1_000).limits(Limits::new().expansions(10));
///
/// match Searcher::new().search(query)? {
///     Outcome::Found { .. } | Outcome::Unreachable { .. } => panic!("ten expansions cannot tell"),
///     Outcome::Stopped { reason, lower_bound, .. } => {
///         assert_eq!(reason, Reason::Expansions);
///         assert_eq!(lower_bound, Some(10));
///     }
/// }
/// # Ok::<(), sunward::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[must_use]
pub enum Outcome<T, C> {
    /// There is an answer.
    #[non_exhaustive]
    Found {
        /// The answer.
        answer: T,
        /// How its cost compares with the best possible.
        guarantee: Guarantee,
        /// The work done.
        stats: Stats,
    },
    /// It is proved that there is no answer.
    #[non_exhaustive]
    Unreachable {
        /// The work done.
        stats: Stats,
    },
    /// A limit came first. An answer may or may not exist.
    #[non_exhaustive]
    Stopped {
        /// Which limit.
        reason: Reason,
        /// The best complete answer met so far, with no guarantee.
        best: Option<T>,
        /// If there is none, and the search has a heuristic: the path to the state with the least estimate.
        partial: Option<T>,
        /// No answer costs less than this.
        lower_bound: Option<C>,
        /// The work done.
        stats: Stats,
    },
}

impl<T, C> Outcome<T, C> {
    /// A [`Found`](Self::Found).
    #[inline]
    pub fn answered(answer: T, guarantee: Guarantee, stats: Stats) -> Self {
        Self::Found { answer, guarantee, stats }
    }

    /// An [`Unreachable`](Self::Unreachable). It claims a proof.
    #[inline]
    pub fn unreachable(stats: Stats) -> Self {
        Self::Unreachable { stats }
    }

    /// A [`Stopped`](Self::Stopped).
    #[inline]
    pub fn stopped(reason: Reason, best: Option<T>, lower_bound: Option<C>, stats: Stats) -> Self {
        Self::Stopped { reason, best, partial: None, lower_bound, stats }
    }

    /// Gives a [`Stopped`](Self::Stopped) that has no complete answer its partial one. Others stay as they are.
    pub fn or_partial(mut self, make: impl FnOnce() -> Option<T>) -> Self {
        if let Self::Stopped { best: None, partial, .. } = &mut self {
            *partial = make();
        }
        self
    }

    /// The answer, or else what a stopped search has: its best complete answer, or its partial one.
    ///
    /// ```
    /// use sunward::search::Searcher;
    /// use sunward::{Limits, Query, problem};
    ///
    /// let line = problem::from_fn(|&x: &i32| [(x - 1, 1), (x + 1, 1)]);
    /// let query = Query::between(line, 0, 1_000).heuristic(|&x| (1_000 - x).abs());
    /// let outcome = Searcher::new().search(query.limits(Limits::new().expansions(3)))?;
    /// assert_eq!(outcome.best_effort().map(|path| path.nodes), Some(vec![0, 1, 2, 3]));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn best_effort(self) -> Option<T> {
        match self {
            Self::Found { answer, .. } => Some(answer),
            Self::Unreachable { .. } => None,
            Self::Stopped { best, partial, .. } => best.or(partial),
        }
    }

    /// The answer, for callers that expect one.
    ///
    /// # Errors
    /// [`Error::Unreachable`] or [`Error::Stopped`], so that the two stay apart.
    pub fn found(self) -> Result<T, Error> {
        match self {
            Self::Found { answer, .. } => Ok(answer),
            Self::Unreachable { .. } => Err(Error::Unreachable),
            Self::Stopped { reason, .. } => Err(Error::Stopped(reason)),
        }
    }

    /// What the answer claims; [`Guarantee::None`] unless one was found.
    pub fn guarantee(&self) -> Guarantee {
        match self {
            Self::Found { guarantee, .. } => *guarantee,
            _ => Guarantee::None,
        }
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        let (Self::Found { stats, .. } | Self::Unreachable { stats } | Self::Stopped { stats, .. }) = self;
        *stats
    }

    /// Converts the answer, or the best so far, and keeps the rest. A partial answer is dropped, so that `convert`
    /// sees only complete ones.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U, C> {
        self.convert(convert, |bound| bound)
    }

    #[inline]
    pub(crate) fn convert<U, D>(
        self,
        convert: impl FnOnce(T) -> U,
        bound: impl FnOnce(C) -> D,
    ) -> Outcome<U, D> {
        match self {
            Self::Found { answer, guarantee, stats } => Outcome::answered(convert(answer), guarantee, stats),
            Self::Unreachable { stats } => Outcome::Unreachable { stats },
            Self::Stopped { reason, best, lower_bound, stats, .. } => {
                Outcome::stopped(reason, best.map(convert), lower_bound.map(bound), stats)
            }
        }
    }
}

/// How an answer's cost compares with the best possible.
///
/// With a heuristic, the claim rests on its never overestimating; see
/// [`Query::inadmissible`](crate::Query::inadmissible).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Guarantee {
    /// Nothing is cheaper.
    Optimal,
    /// At most this factor times the cheapest.
    Within(f64),
    /// No claim.
    None,
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::Within(factor) => write!(f, "within {factor} times the optimum"),
            Self::None => f.write_str("not proved optimal"),
        }
    }
}

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were listed, counting repeats.
    pub expanded: u64,
    /// Successors looked at.
    pub generated: u64,
    /// Wall-clock time since the search began, pauses between steps included.
    pub elapsed: Duration,
}

impl Stats {
    /// From its parts. A [`Meter`](crate::Meter) gives them ready made.
    #[inline]
    pub fn new(expanded: u64, generated: u64, elapsed: Duration) -> Self {
        Self { expanded, generated, elapsed }
    }
}

/// A sequence of nodes `N` (states, for a [`Problem`](crate::Problem)), the edges `E` (moves) between
/// them, and its cost.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[non_exhaustive]
pub struct Path<N, C, E = ()> {
    /// The sum of the edges' costs, and on a graph with turn rules of the turns' too.
    pub cost: C,
    /// From the start to the goal, both included.
    pub nodes: Vec<N>,
    /// One fewer than `nodes`: `edges[i]` leads from `nodes[i]` to `nodes[i + 1]`.
    pub edges: Vec<E>,
    /// The shares of the first and of the last edge that the path leaves out, and does not pay for. They are 0 unless
    /// it begins or ends part-way along a graph's edge; then it does not come to the outer node of that edge.
    #[cfg_attr(feature = "serde", serde(default))]
    pub skipped: [f64; 2],
}

/// Text leaves `skipped` out where it says nothing. A format without field names cannot.
#[cfg(feature = "serde")]
impl<N: serde::Serialize, C: serde::Serialize, E: serde::Serialize> serde::Serialize for Path<N, C, E> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let has_skipped = self.skipped != [0.0; 2] || !serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Path", 3 + usize::from(has_skipped))?;
        fields.serialize_field("cost", &self.cost)?;
        fields.serialize_field("nodes", &self.nodes)?;
        fields.serialize_field("edges", &self.edges)?;
        if has_skipped {
            fields.serialize_field("skipped", &self.skipped)?;
        }
        fields.end()
    }
}

impl<N, C, E> Path<N, C, E> {
    /// A path from its parts, such as one that was stored. Nothing is checked.
    #[inline]
    pub fn new(cost: C, nodes: Vec<N>, edges: Vec<E>) -> Self {
        Self { cost, nodes, edges, skipped: [0.0; 2] }
    }
}
