//! All cheapest solutions at once: the moves that lie on any.

mod count;
mod paths;
mod record;

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::Range;

pub use count::{PathCount, count_paths};
pub use paths::DagPaths;
pub use record::OptimalPaths;
use record::Recorder;

use crate::{AnyCost, Error, Goal, Guarantee, Heuristic, Observer, Outcome, Problem, Query, Reason};

/// What [`optimal_dag`] returns for the problem `P`.
type DagResult<P, C> =
    Result<Outcome<Dag<<P as Problem>::State, C, <P as Problem>::Label>, C>, Error<<P as Problem>::Error>>;

/// Finds every cheapest solution, as a graph that counts them and names their states without listing them.
///
/// A solution ends at the first goal that it meets, and two moves between the same states make two solutions.
/// Float costs count as equal within a share of 10⁻¹³, or for `f32` 4 · 10⁻⁶. If a limit comes first, the outcome's `best` holds the
/// cheapest solutions found so far, if any.
///
/// ```
/// use sunward::search::{self, PathCount};
/// use sunward::{Query, problem};
///
/// let lattice = problem::from_fn(|&(x, y): &(u8, u8)| [((x + 1, y), 1), ((x, y + 1), 1)]);
/// let dag = search::optimal_dag(Query::between(lattice, (0, 0), (30, 30)))?.found()?;
///
/// assert_eq!((dag.cost(), dag.states().len()), (60, 31 * 31));
/// assert_eq!(dag.count(), PathCount::Exact(118_264_581_564_861_424));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// As for [`Searcher::search`](super::Searcher::search), and [`Error::Invalid`] if the heuristic is declared
/// inadmissible.
pub fn optimal_dag<P>(
    query: Query<P, impl Goal<P::State>, impl Heuristic<P::State, P::Cost>, impl Observer<P::State, P::Cost>>,
) -> DagResult<P, P::Cost>
where
    P: Problem<State: Eq + Hash>,
{
    optimal_dag_in(query)
}

/// [`optimal_dag`], with costs given as `C`.
pub(super) fn optimal_dag_in<P, C: AnyCost<SearchedAs = P::Cost>>(
    query: Query<P, impl Goal<P::State>, impl Heuristic<P::State, P::Cost>, impl Observer<P::State, P::Cost>>,
) -> DagResult<P, C>
where
    P: Problem<State: Eq + Hash>,
{
    let mut recorder = Recorder::new(query)?;
    let stopped = match recorder.explore(|_| false) {
        Ok(_) => None,
        Err(Error::Stopped(reason)) => Some(reason),
        Err(error) => return Err(error),
    };
    let (dag, stats) = (recorder.dag(), recorder.stats());
    Ok(match (stopped, dag) {
        (None, Some(dag)) => Outcome::answered(dag, Guarantee::Optimal, stats),
        (None, None) => match recorder.cut()? {
            Some(cut) => Outcome::stopped(Reason::Cost, None, Some(C::from_inner_cost(cut)), stats),
            None => Outcome::unreachable(stats),
        },
        (Some(reason), dag) => {
            Outcome::stopped(reason, dag, Some(C::from_inner_cost(recorder.bound())), stats)
        }
    })
}

/// The states `S` and moves that lie on cheapest solutions, with costs `C` and labels `L`; see [`optimal_dag`].
///
/// It is a directed acyclic graph unless a cycle costs nothing, which [`PathCount::Endless`] shows.
#[derive(Clone, Debug)]
pub struct Dag<S, C: AnyCost, L = ()> {
    cost: C,
    count: PathCount,
    states: Vec<S>,
    nodes: Vec<Node>,
    /// By tail.
    arcs: Vec<Arc<C::SearchedAs, L>>,
    starts: Vec<u32>,
}

/// How often the search had been resumed when it met a move or a goal.
type Round = u32;

#[derive(Clone, Debug)]
struct Node {
    arcs: Range<usize>,
    goal_since: Option<Round>,
}

#[derive(Clone, Debug)]
struct Arc<C, L> {
    step: C,
    label: L,
    head: u32,
    since: Round,
}

impl<S, C: AnyCost, L> Dag<S, C, L> {
    /// What each solution costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// How many solutions there are.
    pub fn count(&self) -> PathCount {
        self.count
    }

    /// The states on any solution, in order of their cost from the start.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The starts that solutions leave from.
    pub fn starts(&self) -> impl Iterator<Item = &S> {
        self.starts.iter().map(|&start| &self.states[start as usize])
    }

    /// The goals that solutions end at.
    pub fn goals(&self) -> impl Iterator<Item = &S> {
        self.states
            .iter()
            .zip(&self.nodes)
            .filter(|(_, node)| node.goal_since.is_some())
            .map(|(state, _)| state)
    }

    /// The moves on any solution: from, to, cost and label.
    pub fn moves(&self) -> impl Iterator<Item = (&S, &S, C, &L)> {
        self.states.iter().zip(&self.nodes).flat_map(move |(from, node)| {
            let arcs = self.arcs[node.arcs.clone()].iter();
            arcs.map(move |arc| {
                (from, &self.states[arc.head as usize], C::from_inner_cost(arc.step), &arc.label)
            })
        })
    }
}

impl<S: Clone, C: AnyCost, L: Clone> Dag<S, C, L> {
    /// Lists the solutions that repeat no state, lazily. Without a cycle, each takes time in proportion to its length.
    pub fn paths(&self) -> DagPaths<'_, S, C, L> {
        DagPaths::new(Cow::Borrowed(self))
    }

    /// [`paths`](Self::paths) that borrows nothing.
    pub fn into_paths<'a>(self) -> DagPaths<'a, S, C, L> {
        DagPaths::new(Cow::Owned(self))
    }
}
