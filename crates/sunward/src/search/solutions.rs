//! Listing the solutions of an implicit problem.

use std::hash::Hash;
use std::iter::FusedIterator;

use sunward_core::raw::{OptimalPaths, nth_or_error};

use super::by_cost::ByCost;
use crate::problem::ProblemPath;
use crate::{Error, Goal, Heuristic, Observer, Problem, Query, Stats};

/// Lists the solutions that repeat no state, cheapest first, searching further only as you ask for more.
///
/// A solution ends at the first goal that it meets. Two moves between the same states make two solutions.
/// The iterator ends when there are no more, or no more within the query's `max_cost`. If a limit or an error
/// comes first, that is its last item. In an infinite space, set a limit: there may be no next solution.
///
/// ```
/// use sunward::{Query, problem, search};
///
/// let stairs = problem::from_fn(|&n: &u32| [(n + 1, 2), (n + 2, 3)]);
/// let costs: Vec<u32> = search::solutions(Query::between(stairs, 0, 4))?
///     .take(5)
///     .map(|path| Ok(path?.cost))
///     .collect::<Result<_, sunward::Error>>()?;
/// assert_eq!(costs, [6, 7, 7, 7, 8]);
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Invalid`] if the heuristic is declared inadmissible, since the order rests on it. This and the
/// items fail as [`Searcher::search`](super::Searcher::search) does, and a limit is [`Error::Stopped`].
pub fn solutions<P, G, H, O>(query: Query<P, G, H, O>) -> Result<Solutions<P, G, H, O>, Error<P::Error>>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    Ok(Solutions { listing: Listing::ByCost(ByCost::new(query)?), ended: false })
}

/// Lists every cheapest solution: [`solutions`], ending before the first that costs more.
///
/// To count them or to get their states, [`optimal_dag`](super::optimal_dag) needs no listing.
///
/// ```
/// use sunward::{Query, problem, search};
///
/// let lattice = problem::from_fn(|&(x, y): &(u8, u8)| [((x + 1, y), 1), ((x, y + 1), 1)]);
/// assert_eq!(search::optimal_solutions(Query::between(lattice, (0, 0), (3, 3)))?.count(), 20);
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// As for [`solutions`].
pub fn optimal_solutions<P, G, H, O>(
    query: Query<P, G, H, O>,
) -> Result<Solutions<P, G, H, O>, Error<P::Error>>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    Ok(Solutions { listing: Listing::Optimal(OptimalPaths::new(query)?), ended: false })
}

/// The iterator that [`solutions`] and [`optimal_solutions`] return.
#[must_use = "iterators are lazy"]
pub struct Solutions<P: Problem, G, H = (), O = ()> {
    listing: Listing<P, G, H, O>,
    ended: bool,
}

enum Listing<P: Problem, G, H, O> {
    ByCost(ByCost<P, G, H, O>),
    Optimal(OptimalPaths<P, G, H, O>),
}

impl<P, G, H, O> Solutions<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    /// The work done so far. Each solution listed counts as an expansion too.
    pub fn stats(&self) -> Stats {
        match &self.listing {
            Listing::ByCost(listing) => listing.stats(),
            Listing::Optimal(listing) => listing.stats(),
        }
    }
}

impl<P, G, H, O> Iterator for Solutions<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    type Item = Result<ProblemPath<P>, Error<P::Error>>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match &mut self.listing {
            _ if self.ended => return None,
            Listing::ByCost(listing) => listing.find_next().transpose(),
            Listing::Optimal(listing) => listing.find_next().transpose(),
        };
        self.ended = !matches!(item, Some(Ok(_)));
        item
    }

    /// Does not skip an error.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        nth_or_error(skipped, || self.next())
    }
}

impl<P: Problem, G, H, O> FusedIterator for Solutions<P, G, H, O> where Self: Iterator {}

impl<P: Problem, G, H, O> std::fmt::Debug for Solutions<P, G, H, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solutions").field("ended", &self.ended).finish_non_exhaustive()
    }
}
