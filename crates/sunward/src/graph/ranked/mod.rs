//! Paths in order of cost.
//!
//! Any path is the shortest-path tree towards the target ([`tree`]) left at a few [`sidetracks`], and costs
//! the shortest path plus each sidetrack's extra. Heaps of sidetracks ([`heaps`]) list the walks in order
//! ([`enumerate`]), as in Eppstein's algorithm. Loopless paths come from the same listing, with each
//! candidate checked and if need be repaired by a small search ([`spur`]) when it reaches the front. Turn rules, conditions
//! and ends on edges have a listing of their own ([`by_prefix`]).

mod bounds;
mod by_prefix;
mod candidates;
mod dead_forks;
mod enumerate;
mod exits;
mod heaps;
mod lister;
mod pockets;
mod prefix;
mod pruned;
mod sidetracks;
mod spur;
mod tree;
mod watch;

use std::iter::FusedIterator;

pub(super) use by_prefix::{Estimates, Move, Moves};
pub(super) use lister::Lister;
pub use pruned::Pruned;
pub(super) use tree::Places;
use watch::{Watch, Watcher};

use super::{GraphPath, Route};
use crate::{Cost, Error, Event, Note, Stats};
use sunward_core::raw::nth_or_error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Walks,
    LooplessByNodes,
    LooplessByEdges,
}

/// Paths between two nodes, cheapest first; see [`Route::paths`], [`Route::walks`] and [`Route::pareto`].
///
/// The iterator ends when there are no more, or no more within the route's `max_cost`. If a limit or an
/// error comes first, that is its last item: [`Error::Stopped`], [`Error::Overflow`] and so on.
///
/// To skip building the paths that you do not need:
///
/// ```
/// use sunward::Graph;
///
/// let graph = Graph::undirected([("a", "b", 2), ("b", "c", 3)])?;
/// let mut walks = graph.route("a", "c").walks();
///
/// while walks.next_cost()?.is_some_and(|cost| cost < 10) {}
/// assert_eq!(graph.names_along(&walks.current().unwrap()), ["a", "b", "c", "b", "c"]);
/// # Ok::<(), sunward::Error>(())
/// ```
#[must_use = "iterators are lazy"]
pub struct Paths<W: Cost> {
    /// An error here is handed out once, and `None` left behind.
    search: Result<Lister<W>, Option<Error>>,
    ended: bool,
    note: Option<Note>,
}

impl<W: Cost> Paths<W> {
    pub(super) fn new(route: Route<W>, mode: Mode, note: Option<Note>) -> Self {
        Self { note, ..Self::of(Lister::new(route, mode)) }
    }

    pub(super) fn of(search: Result<Lister<W>, Error>) -> Self {
        Self { search: search.map_err(Some), ended: false, note: None }
    }

    /// Says which of the route's options have no effect on this listing, if any.
    pub fn notes(&self) -> &[Note] {
        self.note.as_slice()
    }

    /// Moves on to the next path and returns its cost, without building it.
    ///
    /// # Errors
    /// [`Error::Stopped`] at a limit, [`Error::UnknownNode`] or [`Error::Overflow`].
    #[inline]
    pub fn next_cost(&mut self) -> Result<Option<W>, Error> {
        self.advance(&mut ())
    }

    /// [`next`](Iterator::next), calling `observer` with each [`Event`] of the queue of candidates.
    ///
    /// A state is the beginning of a path, and stands for all paths that begin so. Its estimate is the exact
    /// distance to the target, or more once that way is known to loop. A candidate may be queued again.
    ///
    /// ```
    /// use sunward::{Event, Graph};
    ///
    /// let graph = Graph::directed([("a", "b", 1), ("b", "c", 1), ("a", "c", 3)])?;
    /// let (mut paths, mut queued) = (graph.route("a", "c").paths(), Vec::new());
    /// let mut observer = |event: Event<'_, _, i32>| {
    ///     if let Event::Opened { state, cost, estimate, .. } = event {
    ///         queued.push((graph.names_along(state).concat(), cost + estimate));
    ///     }
    /// };
    /// while paths.next_observed(&mut observer).transpose()?.is_some() {}
    /// assert_eq!(queued, [("a".into(), 2), ("ac".into(), 3)]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn next_observed(
        &mut self,
        mut observer: impl FnMut(Event<'_, GraphPath<W>, W>),
    ) -> Option<Result<GraphPath<W>, Error>> {
        let next = self.advance(&mut Watcher(&mut observer)).map(|_| self.current()).transpose()?;
        Some(next.inspect(|path| observer(Event::arrived(path, path.cost))))
    }

    #[inline]
    fn advance(&mut self, watch: &mut impl Watch<W>) -> Result<Option<W>, Error> {
        if self.ended {
            return Ok(None);
        }
        let next = match &mut self.search {
            Ok(search) => search.advance(watch),
            Err(error) => error.take().map_or(Ok(None), Err),
        };
        self.ended = !matches!(next, Ok(Some(_)));
        next
    }

    /// Builds the path that the last step moved to. `None` before the first and after the last.
    pub fn current(&self) -> Option<GraphPath<W>> {
        self.search.as_ref().ok().filter(|_| !self.ended)?.current()
    }

    /// The costs alone, which is much faster when paths are long.
    pub fn costs(self) -> Costs<W> {
        Costs(self)
    }

    /// Runs `work`, such as printing the paths so far, without its time counting towards the time limit.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        match &mut self.search {
            Ok(search) => search.meter().off_the_clock(work),
            Err(_) => work(),
        }
    }

    fn nth_cost(&mut self, skipped: usize) -> Option<Result<W, Error>> {
        nth_or_error(skipped, || self.next_cost().transpose())
    }

    /// No path that is yet to come costs less than this.
    pub fn lower_bound(&self) -> W {
        self.search.as_ref().map_or(W::ZERO, |search| search.lower_bound())
    }

    /// The work done so far. Each candidate path that is looked at counts as an expansion too.
    pub fn stats(&self) -> Stats {
        self.search.as_ref().map(|search| search.stats()).unwrap_or_default()
    }
}

impl<W: Cost> Iterator for Paths<W> {
    type Item = Result<GraphPath<W>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    /// Does not build the paths that it skips, and does not skip an error.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.nth_cost(skipped)?.map(|_| self.current()).transpose()
    }
}

impl<W: Cost> FusedIterator for Paths<W> {}

impl<W: Cost> std::fmt::Debug for Paths<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Paths").field("lower_bound", &self.lower_bound()).finish_non_exhaustive()
    }
}

/// The iterator that [`Paths::costs`] returns.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Costs<W: Cost>(Paths<W>);

impl<W: Cost> Iterator for Costs<W> {
    type Item = Result<W, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next_cost().transpose()
    }

    /// Does not skip an error.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.0.nth_cost(skipped)
    }
}

impl<W: Cost> FusedIterator for Costs<W> {}
