//! State spaces: what can be searched.

#[cfg(feature = "petgraph")]
mod petgraph;

use std::cell::RefCell;
use std::convert::Infallible;
use std::marker::PhantomData;
use std::ops::ControlFlow;

#[cfg(feature = "petgraph")]
pub use self::petgraph::{FromPetgraph, from_petgraph};
use crate::{Cost, Error, Outcome, Path};

/// A state space: from any state, which moves lead where, and at what cost.
///
/// Where to start, where to stop and how to estimate belong to the [`Query`](crate::Query), so one
/// problem serves many searches. For a space that needs no labels or errors, see [`from_fn`].
///
/// ```
/// use sunward::search::Searcher;
/// use sunward::{Problem, Query};
///
/// /// Two jugs, of 3 and 5 litres.
/// struct Jugs;
///
/// impl Problem for Jugs {
///     type State = (u8, u8);
///     type Cost = u32;
///     type Label = &'static str;
///     type Error = std::convert::Infallible;
///
///     fn successors(
///         &self,
///         &(small, big): &(u8, u8),
///         mut emit: impl FnMut((u8, u8), u32, &'static str),
///     ) -> Result<(), Self::Error> {
///         let poured = big.min(3 - small);
///         emit((small, 5), 1, "fill");
///         emit((small + poured, big - poured), 1, "pour");
///         emit((0, big), 1, "empty");
///         Ok(())
///     }
/// }
///
/// let path = Searcher::new().search(Query::new(Jugs, (0, 0), |&(_, big)| big == 4))?.found()?;
/// assert_eq!(path.edges, ["fill", "pour", "empty", "pour", "fill", "pour"]);
/// # Ok::<(), sunward::Error>(())
/// ```
pub trait Problem {
    /// A position in the space. Small states make fast searches.
    type State: Clone;
    /// The number type of step costs.
    type Cost: Cost;
    /// What names a move in the answer; `()` if nothing does.
    type Label: Clone;
    /// How `successors` can fail; [`Infallible`] if it cannot.
    type Error;

    /// Calls `emit(next, cost, label)` for each move out of `state`, the same moves each time.
    ///
    /// # Errors
    /// An error ends the search, and comes back as [`Error::Problem`].
    fn successors(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::State, Self::Cost, Self::Label),
    ) -> Result<(), Self::Error>;

    /// [`successors`](Self::successors), ending as soon as `emit` returns a `Break`, and returning that.
    ///
    /// Searches call this, and break when they reach a limit. By default it lets `successors` run to its end
    /// and drops the moves after the break. Override it if listing one state's moves can take long, or never end.
    ///
    /// # Errors
    /// As for `successors`.
    #[inline]
    fn successors_until<T>(
        &self,
        state: &Self::State,
        mut emit: impl FnMut(Self::State, Self::Cost, Self::Label) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Self::Error> {
        let mut flow = ControlFlow::Continue(());
        self.successors(state, |other, cost, label| {
            if flow.is_continue() {
                flow = emit(other, cost, label);
            }
        })?;
        Ok(flow)
    }

    /// Why a search of this problem would give wrong answers, if it would. Every search then refuses it.
    #[inline]
    fn fault(&self) -> Option<&'static str> {
        None
    }
}

/// A problem whose states are numbered from 0, so that a search can keep them in an array and skip
/// hashing; see [`Searcher::dense`](crate::search::Searcher::dense).
pub trait Indexed: Problem {
    /// How many states there are: at most 2³¹.
    fn state_count(&self) -> usize;
    /// The state's own number, below `state_count`.
    fn index_of(&self, state: &Self::State) -> usize;
    /// The inverse of `index_of`.
    fn state_at(&self, index: usize) -> Self::State;
}

/// A problem that can be searched backwards too; see [`bidirectional`](crate::search::bidirectional).
pub trait Reversible: Problem {
    /// Calls `emit(previous, cost, label)` for each move into `state`, with the cost and label that
    /// `successors` gives that move.
    ///
    /// # Errors
    /// An error ends the search, and comes back as [`Error::Problem`].
    fn predecessors(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::State, Self::Cost, Self::Label),
    ) -> Result<(), Self::Error>;

    /// Is to [`predecessors`](Self::predecessors) what [`Problem::successors_until`] is to `successors`.
    ///
    /// # Errors
    /// As for `predecessors`.
    #[inline]
    fn predecessors_until<T>(
        &self,
        state: &Self::State,
        mut emit: impl FnMut(Self::State, Self::Cost, Self::Label) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Self::Error> {
        let mut flow = ControlFlow::Continue(());
        self.predecessors(state, |other, cost, label| {
            if flow.is_continue() {
                flow = emit(other, cost, label);
            }
        })?;
        Ok(flow)
    }
}

impl<P: Reversible> Reversible for &P {
    #[inline]
    fn predecessors(
        &self,
        state: &P::State,
        emit: impl FnMut(P::State, P::Cost, P::Label),
    ) -> Result<(), P::Error> {
        (**self).predecessors(state, emit)
    }

    #[inline]
    fn predecessors_until<T>(
        &self,
        state: &P::State,
        emit: impl FnMut(P::State, P::Cost, P::Label) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, P::Error> {
        (**self).predecessors_until(state, emit)
    }
}

/// A path through the problem `P`.
pub type ProblemPath<P> = Path<<P as Problem>::State, <P as Problem>::Cost, <P as Problem>::Label>;

/// What searching the problem `P` returns.
pub type SearchResult<P> =
    Result<Outcome<ProblemPath<P>, <P as Problem>::Cost>, Error<<P as Problem>::Error>>;

impl<P: Problem> Problem for &P {
    type State = P::State;
    type Cost = P::Cost;
    type Label = P::Label;
    type Error = P::Error;

    #[inline]
    fn successors(
        &self,
        state: &P::State,
        emit: impl FnMut(P::State, P::Cost, P::Label),
    ) -> Result<(), P::Error> {
        (**self).successors(state, emit)
    }

    #[inline]
    fn successors_until<T>(
        &self,
        state: &P::State,
        emit: impl FnMut(P::State, P::Cost, P::Label) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, P::Error> {
        (**self).successors_until(state, emit)
    }

    #[inline]
    fn fault(&self) -> Option<&'static str> {
        (**self).fault()
    }
}

impl<P: Indexed> Indexed for &P {
    #[inline]
    fn state_count(&self) -> usize {
        (**self).state_count()
    }

    #[inline]
    fn index_of(&self, state: &P::State) -> usize {
        (**self).index_of(state)
    }

    #[inline]
    fn state_at(&self, index: usize) -> P::State {
        (**self).state_at(index)
    }
}

/// Makes a problem of a function that returns `(next, cost)` pairs. If it changes what it captures, use
/// [`from_fn_mut`].
///
/// ```
/// use sunward::search::Searcher;
/// use sunward::{Query, problem};
///
/// let arithmetic = problem::from_fn(|&n: &u32| [(n + 1, 1), (n * 2, 1)]);
/// let path = Searcher::new().search(Query::new(&arithmetic, 3, |&n| n == 14))?.found()?;
/// assert_eq!(path.nodes, [3, 6, 7, 14]);
/// # Ok::<(), sunward::Error>(())
/// ```
pub fn from_fn<S, C, I, F>(successors: F) -> FromFn<S, F>
where
    F: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
{
    FromFn { successors, state: PhantomData }
}

/// [`from_fn`] for a function that changes what it captures, such as a cache. Threads cannot share the problem.
///
/// ```
/// use std::collections::HashMap;
/// use sunward::search::Searcher;
/// use sunward::{Limits, Query, problem};
///
/// let mut cache = HashMap::new();
/// let arithmetic = problem::from_fn_mut(|&n: &u32| *cache.entry(n).or_insert_with(|| [(n + 1, 1), (n * 2, 1)]));
/// let query = Query::between(arithmetic, 3, 14).limits(Limits::new().expansions(100));
/// assert_eq!(Searcher::new().search(query)?.found()?.cost, 3);
/// assert!(cache.contains_key(&7));
/// # Ok::<(), sunward::Error>(())
/// ```
pub fn from_fn_mut<S, C, I, F>(successors: F) -> FromFn<S, impl Fn(&S) -> I>
where
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
{
    from_fn(shared(successors))
}

fn shared<S, I>(function: impl FnMut(&S) -> I) -> impl Fn(&S) -> I {
    // The function cannot reach its own cell, so the cell is never borrowed twice.
    let function = RefCell::new(function);
    #[inline(always)]
    move |state| function.borrow_mut()(state)
}

/// The problem that [`from_fn`] returns.
#[derive(Clone, Copy, Debug)]
pub struct FromFn<S, F> {
    successors: F,
    state: PhantomData<fn(&S) -> S>,
}

impl<S: Clone, C: Cost, I, F> Problem for FromFn<S, F>
where
    F: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
{
    type State = S;
    type Cost = C;
    type Label = ();
    type Error = Infallible;

    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut(S, C, ())) -> Result<(), Infallible> {
        (self.successors)(state).into_iter().for_each(|(next, cost)| emit(next, cost, ()));
        Ok(())
    }

    #[inline]
    fn successors_until<T>(
        &self,
        state: &S,
        mut emit: impl FnMut(S, C, ()) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Infallible> {
        Ok((self.successors)(state).into_iter().try_for_each(|(next, cost)| emit(next, cost, ())))
    }
}

impl<S, F> FromFn<S, F> {
    /// Makes the problem [`Reversible`], given a function that returns `(previous, cost)` pairs.
    ///
    /// ```
    /// use sunward::{Query, problem, search};
    ///
    /// let hops = problem::from_fn(|&n: &i32| [(n + 1, 2), (n + 5, 7)]).backwards(|&n| [(n - 1, 2), (n - 5, 7)]);
    /// assert_eq!(search::bidirectional(Query::between(hops, 0, 11), |_| 0)?.found()?.cost, 16);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn backwards<B: Fn(&S) -> I, I>(self, predecessors: B) -> BothWays<S, F, B> {
        BothWays { forwards: self, backwards: FromFn { successors: predecessors, state: PhantomData } }
    }

    /// [`backwards`](Self::backwards) for a function that changes what it captures.
    pub fn backwards_mut<B: FnMut(&S) -> I, I>(self, predecessors: B) -> BothWays<S, F, impl Fn(&S) -> I> {
        self.backwards(shared(predecessors))
    }
}

/// The problem that [`FromFn::backwards`] returns.
#[derive(Clone, Copy, Debug)]
pub struct BothWays<S, F, B> {
    forwards: FromFn<S, F>,
    backwards: FromFn<S, B>,
}

impl<S: Clone, C: Cost, I, F, B> Problem for BothWays<S, F, B>
where
    F: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
{
    type State = S;
    type Cost = C;
    type Label = ();
    type Error = Infallible;

    #[inline]
    fn successors(&self, state: &S, emit: impl FnMut(S, C, ())) -> Result<(), Infallible> {
        self.forwards.successors(state, emit)
    }

    #[inline]
    fn successors_until<T>(
        &self,
        state: &S,
        emit: impl FnMut(S, C, ()) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Infallible> {
        self.forwards.successors_until(state, emit)
    }
}

impl<S: Clone, C: Cost, I, J, F, B> Reversible for BothWays<S, F, B>
where
    F: Fn(&S) -> I,
    B: Fn(&S) -> J,
    I: IntoIterator<Item = (S, C)>,
    J: IntoIterator<Item = (S, C)>,
{
    #[inline]
    fn predecessors(&self, state: &S, emit: impl FnMut(S, C, ())) -> Result<(), Infallible> {
        self.backwards.successors(state, emit)
    }

    #[inline]
    fn predecessors_until<T>(
        &self,
        state: &S,
        emit: impl FnMut(S, C, ()) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Infallible> {
        self.backwards.successors_until(state, emit)
    }
}
