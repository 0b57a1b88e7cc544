//! A search in one call.

use std::cell::RefCell;
use std::hash::Hash;

use super::Searcher;
use crate::{Cost, Error, Estimate, Outcome, Path, Query, problem};

/// Finds a cheapest path from `start` to a goal with A*.
///
/// `successors` returns `(next, cost)` pairs. `heuristic` estimates the cost that remains, and must
/// never overestimate it. For limits, move labels, several starts or repeated searches, see [`Searcher`].
///
/// ```
/// // A knight's way across the board. No move gains more than 3 in x and y together.
/// let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
/// let on_board = |&(x, y): &(i32, i32)| (0..8).contains(&x) && (0..8).contains(&y);
///
/// let path = sunward::astar(
///     (0, 0),
///     |&(x, y)| jumps.iter().map(move |(dx, dy)| (x + dx, y + dy)).filter(on_board).map(|to| (to, 1)),
///     |&square| square == (7, 7),
///     |&(x, y)| (14 - x - y) / 3,
/// )?
/// .found()?;
///
/// assert_eq!(path.cost, 6);
/// assert_eq!(path.nodes.len(), 7);
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::InvalidCost`] for a negative, NaN or infinite cost or estimate, and [`Error::Overflow`].
pub fn astar<S, C, I, E>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
    heuristic: impl FnMut(&S) -> E,
) -> Result<Outcome<Path<S, C>, C>, Error>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    E: Estimate<C>,
{
    let successors = RefCell::new(successors);
    let problem = problem::from_fn(|state: &S| successors.borrow_mut()(state));
    Searcher::new().search(Query::new(problem, start, is_goal).heuristic(heuristic))
}

/// Finds a cheapest path from `start` to a goal: [`astar`] without a heuristic.
///
/// ```
/// let path = sunward::dijkstra(1, |&n| [(n + 1, 0.5), (n * 3, 1.25)], |&n| n == 10)?.found()?;
/// assert_eq!((path.cost, path.nodes), (2.75, vec![1, 2, 3, 9, 10]));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::InvalidCost`] for a negative, NaN or infinite cost, and [`Error::Overflow`].
pub fn dijkstra<S, C, I>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Outcome<Path<S, C>, C>, Error>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
{
    astar(start, successors, is_goal, |_| C::ZERO)
}
