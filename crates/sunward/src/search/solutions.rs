//! All the solutions of an implicit problem, in order of cost.
//!
//! A* writes down the part of the space that it expands. Every solution cheaper than the least *f* in its
//! queue lies within that part, where the graph algorithms list them. When they run out, A* goes on, and
//! the listing starts again over the larger graph.

use std::hash::Hash;
use std::iter::FusedIterator;

use foldhash::HashSet;

use sunward_core::raw::Explorer;

use crate::graph::{Direction, Edge, EdgeId, Graph, Names, NodeId, Paths};
use crate::problem::ProblemPath;
use crate::{Cost, Error, Goal, Heuristic, Observer, Path, Problem, Query, Reason, Stats};
use sunward_core::raw::Arithmetic;
use sunward_core::raw::nth_or_error;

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
    if !query.is_admissible() {
        return Err(Error::Invalid("listing solutions in order needs an admissible heuristic".into()));
    }
    let mut solutions = Solutions {
        ceiling: query.ceiling(),
        search: Explorer::new(query)?,
        edges: Vec::new(),
        labels: Vec::new(),
        recorded: Vec::new(),
        listing: None,
        listed: HashSet::default(),
        listed_bytes: 0,
        only_optimal: false,
        least_cost: None,
        ended: false,
    };
    for start in 0..solutions.search.state_count() {
        solutions.edges.push(Edge { from: SOURCE, to: node_of(start as u32), weight: P::Cost::ZERO });
        solutions.labels.push(None);
    }
    Ok(solutions)
}

/// Lists every cheapest solution: [`solutions`], ending before the first that costs more.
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
    Ok(Solutions { only_optimal: true, ..solutions(query)? })
}

/// The written-down graph has a node before all starts and one after all goals.
const SOURCE: NodeId = NodeId::new(0);
const SINK: NodeId = NodeId::new(1);

fn node_of(id: u32) -> NodeId {
    NodeId::new(id + 2)
}

/// The iterator that [`solutions`] and [`optimal_solutions`] return.
#[must_use = "iterators are lazy"]
pub struct Solutions<P: Problem, G, H = (), O = ()> {
    search: Explorer<P, G, H, O>,
    ceiling: Option<P::Cost>,
    edges: Vec<Edge<P::Cost>>,
    labels: Vec<Option<P::Label>>,
    /// Whether each state's edges are written down. A reopened state must not add them twice.
    recorded: Vec<bool>,
    listing: Option<Paths<P::Cost>>,
    /// The solutions handed out, which a new listing passes over.
    listed: HashSet<Vec<EdgeId>>,
    listed_bytes: usize,
    only_optimal: bool,
    least_cost: Option<P::Cost>,
    ended: bool,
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
        self.search.meter().stats()
    }

    /// The least cost of any solution that the written-down graph lacks.
    fn horizon(&mut self) -> Option<P::Cost> {
        let horizon = self.search.front()?.0;
        Some(horizon).filter(|&horizon| !self.is_unwanted(horizon))
    }

    fn is_unwanted(&self, cost: P::Cost) -> bool {
        self.ceiling.is_some_and(|ceiling| cost > ceiling)
            || (self.only_optimal && self.least_cost.is_some_and(|least| least.clearly_below(cost)))
    }

    fn tick(&mut self) -> Result<(), Reason> {
        // The graph holds the edges three more times.
        let written = 4 * size_of_val(&self.edges[..]) + size_of_val(&self.labels[..]) + self.listed_bytes;
        // One expansion can write down any number of edges, so memory is checked each time.
        self.search.meter().check_memory(self.search.bytes() + written)?;
        self.search.meter_mut().tick(|| 0)
    }

    fn find_next(&mut self) -> Result<Option<ProblemPath<P>>, Error<P::Error>> {
        loop {
            let cost = self.listing.as_mut().map_or(Ok(None), Paths::next_cost).map_err(Error::widen)?;
            let cost = cost.filter(|&cost| !self.is_unwanted(cost));
            match (cost, self.horizon()) {
                (None, None) if self.only_optimal && self.least_cost.is_some() => return Ok(None),
                (None, None) => {
                    return if self.search.was_cut()? && self.least_cost.is_none() {
                        Err(Reason::Cost.into())
                    } else {
                        Ok(None)
                    };
                }
                (_, Some(horizon)) if cost.is_none_or(|cost| cost > horizon) => self.grow()?,
                _ => {
                    self.tick()?;
                    let Some(Path { cost, nodes, edges, .. }) =
                        self.listing.as_ref().and_then(Paths::current)
                    else {
                        continue;
                    };
                    if self.listed.contains(&edges) {
                        continue;
                    }
                    let state = |node: &NodeId| self.search.state(node.index() as u32 - 2);
                    let nodes = nodes[1..nodes.len() - 1].iter().map(state).collect();
                    let labels = edges.iter().filter_map(|edge| self.labels[edge.index()].clone()).collect();
                    self.listed_bytes += size_of_val(&edges[..]) + 64;
                    self.listed.insert(edges);
                    self.least_cost.get_or_insert(cost);
                    return Ok(Some(Path::new(cost, nodes, labels)));
                }
            }
        }
    }

    /// Runs A* to its first goal, or later for half as long again as it has run, and begins a new listing.
    fn grow(&mut self) -> Result<(), Error<P::Error>> {
        let enough = self.listing.take().map(|_| self.edges.len() * 3 / 2 + 64);
        while self.horizon().is_some()
            && enough.is_none_or(|enough| self.edges.len() < enough)
            && let Some((_, id)) = self.search.front()
        {
            self.tick()?;
            self.recorded.resize(self.search.state_count(), false);
            let first_time = !std::mem::replace(&mut self.recorded[id as usize], true);
            let mut record = |to, weight, label| {
                if first_time {
                    self.edges.push(Edge { from: node_of(id), to, weight });
                    self.labels.push(label);
                }
            };
            if !self
                .search
                .expand(id, |next, step, label| record(node_of(next), step, Some(label.clone())))?
            {
                continue;
            }
            record(SINK, P::Cost::ZERO, None);
            if enough.is_none() {
                break;
            }
        }
        let names = Names::numbered(0, self.search.state_count() + 2).map_err(Error::widen)?;
        let graph = Graph::new(names, self.edges.clone(), Direction::Directed).map_err(Error::widen)?;
        self.listing = Some(
            graph.route(SOURCE, SINK).parallel_edges(true).limits(self.search.meter().remaining()).paths(),
        );
        Ok(())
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
        let item = (!self.ended).then(|| self.find_next())?.transpose();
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
        f.debug_struct("Solutions").field("search", &self.search).finish_non_exhaustive()
    }
}
