//! Everything that some states lead to: all at once, or lazily.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use super::Strategy;
use super::best_first::{BestFirst, Mode};
use super::storage::{HashedMemory, HashedStore, Memory};
use crate::error::nth_or_error;
use crate::problem::ProblemPath;
use crate::{AnyCost, Error, Goal, Guarantee, Observer, Outcome, Path, Problem, Query, Stats};

/// The order in which [`visits`] gives states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Cheapest first, each by a cheapest path.
    #[default]
    Cost,
    /// Fewest moves first, each by a path of fewest moves.
    BreadthFirst,
    /// Each state before all that is first met through it (preorder), trying successors in the order given.
    DepthFirst,
}

/// A state, as a traversal comes to it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Visit<S, C> {
    /// The state.
    pub state: S,
    /// The cost of the path that the traversal took to it.
    pub cost: C,
    /// The state before it on that path; `None` for a start.
    pub parent: Option<S>,
}

/// What [`reach`] returns for the problem `P`.
type ReachResult<P, C> =
    Result<Outcome<Reach<<P as Problem>::State, C, <P as Problem>::Label>, C>, Error<<P as Problem>::Error>>;

/// Finds a cheapest path to every state that the starts lead to, by Dijkstra's algorithm.
///
/// It ends normally when the states or those within `max_cost` run out, or at the first goal if the query has any.
/// If a limit comes first, the outcome's `best` holds the states so far, whose costs are exact.
///
/// ```
/// use sunward::{Query, problem, search};
///
/// let line = problem::from_fn(|&x: &i32| [(x - 1, 2), (x + 1, 3)]);
/// let near = search::reach(Query::everywhere(line, 0).also_from([100]).max_cost(5))?.found()?;
///
/// assert_eq!((near.len(), near.cost(&98), near.cost(&2)), (8, Some(4), None));
/// assert_eq!(near.path(&-2).map(|path| path.nodes), Some(vec![0, -1, -2]));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Problem`], [`Error::InvalidCost`], or [`Error::Overflow`] if some state costs more than the type holds.
pub fn reach<P>(
    query: Query<P, impl Goal<P::State>, (), impl Observer<P::State, P::Cost>>,
) -> ReachResult<P, P::Cost>
where
    P: Problem<State: Eq + Hash>,
{
    reach_in(query)
}

/// [`reach`], with costs given as `C`.
pub(super) fn reach_in<P, C: AnyCost<SearchedAs = P::Cost>>(
    query: Query<P, impl Goal<P::State>, (), impl Observer<P::State, P::Cost>>,
) -> ReachResult<P, C>
where
    P: Problem<State: Eq + Hash>,
{
    let (ceiling, mut visits, mut order) = (query.ceiling(), visits(query, Order::Cost)?, Vec::new());
    let stopped = loop {
        match visits.advance(Mode::of(Strategy::Dijkstra)) {
            Ok(Some(id)) => order.push(id),
            Ok(None) => break None,
            Err(Error::Stopped(reason)) => break Some(reason),
            Err(error) => return Err(error),
        }
    };
    let stats = visits.stats();
    let reach = Reach { store: visits.memory.store, order, ceiling, ends_at_goal: visits.met_goal };
    Ok(match stopped {
        None => Outcome::answered(reach, Guarantee::Optimal, stats),
        Some(reason) => {
            let bound = reach.iter().next_back().map(|visit| visit.cost);
            Outcome::stopped(reason, Some(reach), bound, stats)
        }
    })
}

/// Cheapest paths to many states `S`, with costs `C` and labels `L`; see [`reach`].
#[derive(Clone)]
pub struct Reach<S, C: AnyCost, L = ()> {
    store: HashedStore<S, C::SearchedAs, L>,
    /// The ids of the states reached, cheapest first. The store also holds some beyond them.
    order: Vec<u32>,
    ceiling: Option<C::SearchedAs>,
    ends_at_goal: bool,
}

impl<S, C: AnyCost, L> Reach<S, C, L> {
    /// How many states were reached, the starts included.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there were no starts, or a limit came before any.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The states reached, cheapest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Visit<&S, C>> + ExactSizeIterator {
        self.order.iter().map(|&id| self.visit(id))
    }

    /// The goal at which the search ended, if it met one.
    pub fn goal(&self) -> Option<&S> {
        self.order.last().filter(|_| self.ends_at_goal).map(|&id| self.store.tree.key(id))
    }

    fn visit(&self, id: u32) -> Visit<&S, C> {
        let (tree, node) = (&self.store.tree, self.store.tree.node(id));
        Visit {
            state: tree.key(id),
            cost: C::from_inner_cost(node.cost),
            parent: node.parent().map(|id| tree.key(id)),
        }
    }
}

impl<S: Eq + Hash, C: AnyCost, L> Reach<S, C, L> {
    fn id_of(&self, state: &S) -> Option<u32> {
        let id = self.store.slot(state).id?;
        let node = self.store.tree.node(id);
        (!node.is_open() && self.ceiling.is_none_or(|ceiling| node.cost <= ceiling)).then_some(id)
    }

    /// Whether the state was reached.
    pub fn contains(&self, state: &S) -> bool {
        self.id_of(state).is_some()
    }

    /// The state's least cost, if it was reached.
    pub fn cost(&self, state: &S) -> Option<C> {
        Some(self.visit(self.id_of(state)?).cost)
    }

    /// The state before it on a cheapest path. `None` for a start too.
    pub fn parent(&self, state: &S) -> Option<&S> {
        self.visit(self.id_of(state)?).parent
    }

    /// A cheapest path to the state, from the nearest start.
    pub fn path(&self, state: &S) -> Option<Path<S, C, L>>
    where
        S: Clone,
        L: Clone,
    {
        let path = self.store.tree.path(self.id_of(state)?, |id| self.store.tree.key(id).clone());
        Some(Path::new(C::from_inner_cost(path.cost), path.nodes, path.edges))
    }
}

impl<S: fmt::Debug, C: AnyCost, L> fmt::Debug for Reach<S, C, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// As a list of [`Visit`]s.
#[cfg(feature = "serde")]
impl<S: serde::Serialize, C: AnyCost + serde::Serialize, L> serde::Serialize for Reach<S, C, L> {
    fn serialize<T: serde::Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Gives each state that the starts lead to, once, and lists its successors only when asked for the next.
///
/// The iterator ends when the states or those within `max_cost` run out, or after the first goal if the query has
/// any. If a limit or an error comes first, that is its last item.
///
/// ```
/// use sunward::search::{self, Order};
/// use sunward::{Query, problem};
///
/// let arithmetic = problem::from_fn(|&n: &u32| [(n * 2, 1), (n * 3, 5)]);
/// let mut visits = search::visits(Query::everywhere(arithmetic, 1), Order::BreadthFirst)?;
///
/// let sixth = visits.nth(5).transpose()?.map(|visit| (visit.state, visit.cost));
/// assert_eq!(sixth, Some((9, 10)));
/// assert_eq!(visits.path().map(|path| path.nodes), Some(vec![1, 3, 9]));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Invalid`] for a `max_cost` with another order than [`Order::Cost`]. Items fail as [`reach`] does, and
/// a limit is [`Error::Stopped`].
pub fn visits<P, G, O>(query: Query<P, G, (), O>, order: Order) -> Result<Visits<P, G, O>, Error<P::Error>>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    O: Observer<P::State, P::Cost>,
{
    if order != Order::Cost && query.ceiling().is_some() {
        return Err(Error::Invalid("a cost ceiling needs states to be visited in order of cost".into()));
    }
    let strategy = match order {
        Order::Cost => Strategy::Dijkstra,
        Order::BreadthFirst => Strategy::BreadthFirst,
        Order::DepthFirst => Strategy::DepthFirst,
    };
    let mut memory = Memory::default();
    let search = BestFirst::begin(query, strategy, &mut memory)?;
    if order == Order::DepthFirst {
        // The newest comes first, but the first start should.
        memory.line.make_contiguous().reverse();
    }
    Ok(Visits { search, memory, latest: None, met_goal: false, ended: false })
}

/// The iterator that [`visits`] returns.
#[must_use = "iterators are lazy"]
pub struct Visits<P: Problem, G, O = ()> {
    search: BestFirst<P, G, (), O>,
    memory: HashedMemory<P::State, P::Cost, P::Label>,
    /// The state given last, which is still to be expanded.
    latest: Option<u32>,
    met_goal: bool,
    ended: bool,
}

impl<P, G, O> Visits<P, G, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    O: Observer<P::State, P::Cost>,
{
    /// The path that the traversal took to the latest state.
    pub fn path(&self) -> Option<ProblemPath<P>> {
        let tree = &self.memory.store.tree;
        Some(tree.path(self.latest?, |id| tree.key(id).clone()))
    }

    /// The label of the move that the traversal took to the latest state; `None` for a start.
    pub fn label(&self) -> Option<&P::Label> {
        let (tree, id) = (&self.memory.store.tree, self.latest?);
        tree.node(id).parent().and_then(|_| tree.label(id))
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.meter.stats()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, mode: Mode) -> Result<Option<u32>, Error<P::Error>> {
        let Self { search, memory, .. } = self;
        if self.met_goal {
            return Ok(None);
        }
        if let Some(id) = self.latest {
            search.tick(memory, mode)?;
            search.expand(memory, mode, id, |_, _, _| ())?;
            // Another way to the state would put it out of order.
            if mode.order.goes_by_age() && !search.overflowed.is_empty() {
                return Err(Error::Overflow);
            }
        }
        let Some((_, id)) = BestFirst::<P, G, (), O>::front(memory, mode.order) else {
            return search.cut(memory).map(|_| None);
        };
        BestFirst::<P, G, (), O>::pop(memory, mode.order);
        memory.store.tree.node_mut(id).set_open(false);
        self.met_goal = search.query.is_goal(memory.store.tree.key(id));
        self.latest = Some(id);
        Ok(Some(id))
    }

    /// `next`, for a caller that knows the mode, with costs given as `C`.
    #[inline(always)]
    #[expect(clippy::type_complexity, reason = "it is the iterator's item")]
    pub(super) fn next_as<C: AnyCost<SearchedAs = P::Cost>>(
        &mut self,
        mode: Mode,
    ) -> Option<Result<Visit<P::State, C>, Error<P::Error>>> {
        if self.ended {
            return None;
        }
        let id = match self.advance(mode) {
            Ok(Some(id)) => id,
            end => {
                self.ended = true;
                return end.err().map(Err);
            }
        };
        let (tree, node) = (&self.memory.store.tree, self.memory.store.tree.node(id));
        let parent = node.parent().map(|id| tree.key(id).clone());
        Some(Ok(Visit { state: tree.key(id).clone(), cost: C::from_inner_cost(node.cost), parent }))
    }
}

impl<P, G, O> Iterator for Visits<P, G, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    O: Observer<P::State, P::Cost>,
{
    type Item = Result<Visit<P::State, P::Cost>, Error<P::Error>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_as(Mode::of(self.search.order))
    }

    /// Does not skip an error.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        nth_or_error(skipped, || self.next())
    }
}

impl<P: Problem, G, O> FusedIterator for Visits<P, G, O> where Self: Iterator {}

impl<P: Problem, G, O> fmt::Debug for Visits<P, G, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visits").field("meter", &self.search.meter).finish_non_exhaustive()
    }
}
