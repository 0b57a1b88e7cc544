//! A search in one call.

use std::convert::Infallible;
use std::hash::Hash;

use super::best_first::{BestFirst, Mode};
use super::dag::optimal_dag_in;
use super::preorder::Preorder;
use super::reach::reach_in;
use super::storage::{HashedMemory, Memory};
use super::{Dag, Order, Reach, Strategy, Visit, visits};
use crate::error::nth_or_error;
use crate::problem::from_fn_mut;
use crate::{AnyCost, Error, Estimate, Goal, Heuristic, NoGoal, Outcome, Path, Problem, Query};

/// Finds a cheapest path from `start` to a goal with A*.
///
/// `successors` returns `(next, cost)` pairs. `heuristic` estimates the cost that remains, and must
/// never overestimate it. For limits, move labels, several starts or repeated searches, see
/// [`Searcher`](super::Searcher).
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
    C: AnyCost,
    I: IntoIterator<Item = (S, C)>,
    E: Estimate<C>,
{
    let query = Query::new(problem_of(successors), start, is_goal).with_heuristic(heuristic_of(heuristic));
    search(query, Strategy::AStar)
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
    C: AnyCost,
    I: IntoIterator<Item = (S, C)>,
{
    search(Query::new(problem_of(successors), start, is_goal), Strategy::Dijkstra)
}

/// Finds a path of fewest moves, breadth-first. `successors` returns states, and the cost is the number of moves.
///
/// ```
/// let path = sunward::bfs(1, |&n| [n + 1, n * 3], |&n| n == 10)?.found()?;
/// assert_eq!((path.cost, path.nodes), (3, vec![1, 3, 9, 10]));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stopped`] after 2³¹ states.
pub fn bfs<S, I>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Outcome<Path<S, u32>, u32>, Error>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    const MODE: Mode = Mode::bare(Strategy::BreadthFirst);
    let memory: &mut HashedMemory<S, u32, ()> = &mut Memory::default();
    let query = Query::new(unit_costs(successors), start, is_goal);
    let (mut search, mut tested) = (BestFirst::begin(query, MODE.order, memory)?, 0);
    // States are tested as they are met rather than expanded, which saves the whole last layer.
    loop {
        while tested < memory.store.tree.len() as u32 {
            if search.query.is_goal(memory.store.tree.key(tested)) {
                return Ok(search.found(memory, tested));
            }
            tested += 1;
        }
        let Some(id) = memory.line.pop_front() else { return Ok(Outcome::unreachable(search.meter.stats())) };
        search.tick(memory, MODE)?;
        search.expand(memory, MODE, id, |_, _, _| ())?;
    }
}

/// Finds every cheapest path, with the arguments of [`astar`]; see [`optimal_dag`](super::optimal_dag).
///
/// ```
/// use sunward::search::{PathCount, astar_dag};
///
/// let dag = astar_dag(0, |&n| [(n + 1, 1), (n + 2, 2)], |&n| n == 3, |&n| (n <= 3).then(|| 3 - n))?.found()?;
/// assert_eq!(dag.count(), PathCount::Exact(3));
/// assert_eq!(Vec::from_iter(dag.paths().map(|path| path.nodes)), [vec![0, 1, 2, 3], vec![0, 1, 3], vec![0, 2, 3]]);
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// As for [`astar`].
pub fn astar_dag<S, C, I, E>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
    heuristic: impl FnMut(&S) -> E,
) -> Result<Outcome<Dag<S, C>, C>, Error>
where
    S: Clone + Eq + Hash,
    C: AnyCost,
    I: IntoIterator<Item = (S, C)>,
    E: Estimate<C>,
{
    optimal_dag_in(Query::new(problem_of(successors), start, is_goal).with_heuristic(heuristic_of(heuristic)))
}

/// Finds a cheapest path to every state that `starts` lead to; see [`reach`](super::reach()).
///
/// ```
/// let all = sunward::search::dijkstra_all([0], |&n| [((n + 1) % 6, 1), ((n + 4) % 6, 2)])?;
/// assert_eq!((all.len(), all.cost(&4), all.parent(&4)), (6, Some(2), Some(&0)));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::InvalidCost`], and [`Error::Overflow`] if some state costs more than the type holds.
pub fn dijkstra_all<S, C, I>(
    starts: impl IntoIterator<Item = S>,
    successors: impl FnMut(&S) -> I,
) -> Result<Reach<S, C>, Error>
where
    S: Clone + Eq + Hash,
    C: AnyCost,
    I: IntoIterator<Item = (S, C)>,
{
    reach_in(from_all(problem_of(successors), starts, NoGoal))?.found()
}

/// [`dijkstra_all`] for the states that cost no more than `ceiling`.
///
/// ```
/// let near = sunward::search::dijkstra_within([0, 10], |&x| [(x - 1, 1.5), (x + 1, 1.5)], 3.0)?;
/// assert_eq!((near.len(), near.cost(&8), near.cost(&7)), (10, Some(3.0), None));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// As for [`dijkstra_all`].
pub fn dijkstra_within<S, C, I>(
    starts: impl IntoIterator<Item = S>,
    successors: impl FnMut(&S) -> I,
    ceiling: C,
) -> Result<Reach<S, C>, Error>
where
    S: Clone + Eq + Hash,
    C: AnyCost,
    I: IntoIterator<Item = (S, C)>,
{
    reach_in(from_all(problem_of(successors), starts, NoGoal).max_cost(ceiling.into_inner_cost()))?.found()
}

/// [`dijkstra_all`] up to the first goal. Every cost in the answer is final.
///
/// ```
/// let before = sunward::search::dijkstra_partial([1], |&n| [(n + 1, 1), (n * 2, 1)], |&n| n > 7)?;
/// assert_eq!((before.goal(), before.cost(&4)), (Some(&8), Some(2)));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// As for [`dijkstra_all`].
pub fn dijkstra_partial<S, C, I>(
    starts: impl IntoIterator<Item = S>,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Reach<S, C>, Error>
where
    S: Clone + Eq + Hash,
    C: AnyCost,
    I: IntoIterator<Item = (S, C)>,
{
    reach_in(from_all(problem_of(successors), starts, is_goal))?.found()
}

/// Gives the states that `starts` lead to, cheapest first, lazily; see [`visits`]. An error is the last item.
///
/// ```
/// let mut visits = sunward::search::dijkstra_reach([1], |&n| [(n + 1, 3), (n * 2, 1)]);
/// let odd = visits.find(|visit| visit.as_ref().map_or(true, |it| it.state > 1 && it.state % 2 == 1));
/// assert_eq!(odd.transpose()?.map(|it| (it.state, it.cost, it.parent)), Some((3, 4, Some(2))));
/// # Ok::<(), sunward::Error>(())
/// ```
pub fn dijkstra_reach<S, C, I>(
    starts: impl IntoIterator<Item = S>,
    successors: impl FnMut(&S) -> I,
) -> impl Iterator<Item = Result<Visit<S, C>, Error>>
where
    S: Clone + Eq + Hash,
    C: AnyCost,
    I: IntoIterator<Item = (S, C)>,
{
    traverse(from_all(problem_of(successors), starts, NoGoal), Order::Cost, || Strategy::Dijkstra)
}

/// Gives the states that `starts` lead to, breadth-first and lazily. A visit's cost is its depth.
///
/// ```
/// let visits = sunward::search::bfs_reach([1], |&n| [n * 2, n * 3]).take(5);
/// let states = visits.map(|visit| Ok(visit?.state)).collect::<Result<Vec<_>, sunward::Error>>()?;
/// assert_eq!(states, [1, 2, 3, 4, 6]);
/// # Ok::<(), sunward::Error>(())
/// ```
pub fn bfs_reach<S, I>(
    starts: impl IntoIterator<Item = S>,
    successors: impl FnMut(&S) -> I,
) -> impl Iterator<Item = Result<Visit<S, u32>, Error>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    traverse(from_all(unit_costs(successors), starts, NoGoal), Order::BreadthFirst, || Strategy::BreadthFirst)
}

/// Gives the states that `starts` lead to, depth-first (in preorder) and lazily. A visit's cost is its depth.
///
/// ```
/// let visits = sunward::search::dfs_reach([1], |&n| [n * 2, n * 3].into_iter().filter(|&n| n < 7));
/// let states = visits.map(|visit| Ok(visit?.state)).collect::<Result<Vec<_>, sunward::Error>>()?;
/// assert_eq!(states, [1, 2, 4, 6, 3]);
/// # Ok::<(), sunward::Error>(())
/// ```
pub fn dfs_reach<S, I>(
    starts: impl IntoIterator<Item = S>,
    successors: impl FnMut(&S) -> I,
) -> impl Iterator<Item = Result<Visit<S, u32>, Error>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    let mut preorder = Preorder::new(starts, successors);
    Lazy(move || preorder.next())
}

/// A problem of closures, which has no labels and cannot fail.
trait Plain: Problem<State: Eq + Hash, Label = (), Error = Infallible> {}

impl<P: Problem<State: Eq + Hash, Label = (), Error = Infallible>> Plain for P {}

fn problem_of<S: Clone + Eq + Hash, C: AnyCost, I: IntoIterator<Item = (S, C)>>(
    mut successors: impl FnMut(&S) -> I,
) -> impl Plain<State = S, Cost = C::SearchedAs> {
    from_fn_mut(
        #[inline(always)]
        move |state: &S| successors(state).into_iter().map(|(next, cost)| (next, cost.into_inner_cost())),
    )
}

fn unit_costs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    mut successors: impl FnMut(&S) -> I,
) -> impl Plain<State = S, Cost = u32> {
    from_fn_mut(
        #[inline(always)]
        move |state: &S| successors(state).into_iter().map(|next| (next, 1)),
    )
}

fn heuristic_of<S, C: AnyCost, E: Estimate<C>>(
    mut heuristic: impl FnMut(&S) -> E,
) -> impl Heuristic<S, C::SearchedAs> {
    #[inline(always)]
    move |state: &S| heuristic(state).into_option().map(C::into_inner_cost)
}

fn from_all<P: Problem, G>(problem: P, starts: impl IntoIterator<Item = P::State>, goal: G) -> Query<P, G> {
    Query::from_starts(problem, starts.into_iter().collect(), goal)
}

#[inline(always)]
fn search<S: Clone + Eq + Hash, C: AnyCost>(
    query: Query<impl Plain<State = S, Cost = C::SearchedAs>, impl Goal<S>, impl Heuristic<S, C::SearchedAs>>,
    strategy: Strategy,
) -> Result<Outcome<Path<S, C>, C>, Error> {
    let memory: &mut HashedMemory<S, C::SearchedAs, ()> = &mut Memory::default();
    let outcome = BestFirst::begin(query, strategy, memory)?.finish_as(memory, Mode::bare(strategy))?;
    Ok(outcome
        .convert(|path| Path::new(C::from_inner_cost(path.cost), path.nodes, path.edges), C::from_inner_cost))
}

/// `strategy` is the order's. As a closure it is a type, so that each order gets a loop of its own.
fn traverse<P: Plain, C: AnyCost<SearchedAs = P::Cost>>(
    query: Query<P, NoGoal>,
    order: Order,
    strategy: impl Fn() -> Strategy,
) -> impl Iterator<Item = Result<Visit<P::State, C>, Error>> {
    let mut visits = visits(query, order).map_err(Some);
    Lazy(move || match &mut visits {
        Ok(visits) => visits.next_as(Mode::bare(strategy())),
        Err(error) => error.take().map(Err),
    })
}

/// `iter::from_fn` whose `nth` does not skip an error.
struct Lazy<F>(F);

impl<T, F: FnMut() -> Option<Result<T, Error>>> Iterator for Lazy<F> {
    type Item = Result<T, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0()
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        nth_or_error(skipped, &mut self.0)
    }
}
