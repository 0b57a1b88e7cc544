//! A question about two nodes of a graph.

use rayon::prelude::*;
use sunward_core::search::{Dense, Searcher};

use super::conditions::Conditions;
use super::ends::Ends;
use super::located::Translation;
use super::ports::Located;
use super::ranked::Mode;
use super::{Changes, EdgeId, EndRef, Graph, GraphPath, Location, NodeId, NodeRef, Paths};
use crate::{Cost, Error, Event, Limits, Note, Outcome, Setting, message};
use sunward_core::raw::tolerant;

pub(super) type DenseSearcher<W> = Searcher<Dense<W, EdgeId>>;

/// What [`Route::shortest`] returns.
pub type RouteResult<W> = Result<Outcome<GraphPath<W>, W>, Error>;

/// How a [`Route`] searches. All give optimal answers.
///
/// A listing of paths is A* over exact distances to the target, and this chooses where those come from: `Dijkstra`
/// searches backwards from the target, `Bidirectional` from both ends, and the others use the index if there is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest that suits the graph.
    #[default]
    Auto,
    /// Dijkstra's algorithm from both ends.
    Bidirectional,
    /// The textbook algorithm, from the start alone.
    Dijkstra,
    /// A*, guided by the graph's [coordinates](Graph::with_coordinates), or failing those by its
    /// [index](Graph::prepare).
    AStar,
}

/// A question about getting from one node of a [`Graph`] to another. Set any options, then ask for the
/// [`shortest`](Self::shortest) path, or for all [`paths`](Self::paths) or [`walks`](Self::walks) in order.
#[derive(Clone, Debug)]
#[must_use = "a route does nothing until asked for `shortest`, `paths` or `walks`"]
pub struct Route<W: Cost> {
    pub(super) graph: Graph<W>,
    /// An unknown node is reported with the answer, so that a chain of calls needs one `?`.
    pub(super) ends: Result<[Ends<W>; 2], Error>,
    /// The ends as they were given, if the route is to be [translated](Translation).
    pub(super) located: Option<Box<[Vec<Located<W>>; 2]>>,
    pub(super) limits: Limits,
    pub(super) max_cost: Option<W>,
    pub(super) parallel_edges: Option<bool>,
    pub(super) conditions: Option<Box<Conditions>>,
    pub(super) algorithm: Algorithm,
}

impl<W: Cost> Graph<W> {
    /// Begins a question about getting from one node, or [`Location`], to another.
    pub fn route(&self, from: impl NodeRef, to: impl NodeRef) -> Route<W> {
        if self.has_turns() || from.point_on_edge().or(to.point_on_edge()).is_some() {
            return self.route_between([from], [to]);
        }
        self.route_with_ends(self.node(from).and_then(|from| Ok([from, self.node(to)?].map(Ends::Node))))
    }

    /// Begins a question about getting from any of some ends to any of others. An end is a node, or an
    /// [`End`](super::End) with an offset, which the path's cost includes.
    ///
    /// The [`shortest`](Route::shortest) path is one search. With several ends or an offset, a listing of paths or
    /// walks is refused, as are waypoints and limits on columns.
    ///
    /// ```
    /// use sunward::graph::{End, Graph};
    ///
    /// let street = Graph::undirected([("a", "b", 10), ("b", "c", 5), ("a", "c", 9)])?;
    /// // From the point that lies 3 along the edge from a to b.
    /// let path = street.route_between([End::new("a", 3), End::new("b", 7)], ["c"]).shortest()?.found()?;
    /// assert_eq!(path.cost, 12);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn route_between(
        &self,
        from: impl IntoIterator<Item: EndRef<W>>,
        to: impl IntoIterator<Item: EndRef<W>>,
    ) -> Route<W> {
        match self.located(from).and_then(|from| Ok([from, self.located(to)?])) {
            Ok(ends) if self.needs_ports(ends.iter().flatten().map(|end| end.0)) => {
                let unused = Ok([(); 2].map(|()| Ends::Set(Vec::new())));
                Route { located: Some(Box::new(ends)), ..self.route_with_ends(unused) }
            }
            ends => self.route_with_ends(ends.map(|ends| ends.each_ref().map(|end| Ends::of_nodes(end)))),
        }
    }

    pub(super) fn route_with_ends(&self, ends: Result<[Ends<W>; 2], Error>) -> Route<W> {
        Route {
            graph: self.clone(),
            ends,
            located: None,
            limits: Limits::new(),
            max_cost: None,
            parallel_edges: None,
            conditions: None,
            algorithm: Algorithm::Auto,
        }
    }

    /// Answers a question for each `(from, to)` pair, on all threads of the current rayon pool. The
    /// answers come in the order of the pairs.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let ring = Graph::directed((0..10).map(|node| (node, (node + 1) % 10, 1)))?;
    /// let costs = ring.batch(&[(0, 3), (3, 0)], |route| Ok(route.shortest()?.found()?.cost));
    /// assert_eq!(costs, [Ok::<_, sunward::Error>(3), Ok(7)]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn batch<N, T>(&self, pairs: &[(N, N)], ask: impl Fn(Route<W>) -> T + Sync) -> Vec<T>
    where
        N: NodeRef + Sync,
        T: Send,
    {
        pairs.par_iter().map(|(from, to)| ask(self.route(from, to))).collect()
    }
}

fn no_listing() -> Error {
    Error::Invalid(
        "several ends, or ends with offsets, have no listing and take no conditions; ask about two nodes"
            .into(),
    )
}

impl<W: Cost> Route<W> {
    /// Gives up at these limits. For an iterator they cover its whole life.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Ignores paths that cost more than `ceiling`. If that leaves none, the search is stopped by
    /// [`Reason::Cost`](crate::Reason::Cost).
    pub fn max_cost(mut self, ceiling: W) -> Self {
        self.max_cost = Some(tolerant(ceiling));
        self
    }

    /// Answers for the graph with these closures and raised weights.
    pub fn changes(mut self, changes: &Changes<W>) -> Self {
        self.ends = self.graph.apply(changes).and(self.ends);
        self
    }

    /// Whether [`paths`](Self::paths) tells apart paths with the same nodes and different edges. By
    /// default it does not, and uses the cheapest edge between two nodes. Two [roads](Graph::roads) always differ.
    pub fn parallel_edges(mut self, distinct: bool) -> Self {
        self.parallel_edges = Some(distinct);
        self
    }

    /// Chooses how to search. For [`alternatives`](Self::alternatives), that is how the first route is found.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    pub(super) fn checked_ends(&self) -> Result<&[Ends<W>; 2], Error> {
        self.max_cost.map(|ceiling| Error::check(ceiling, "the cost ceiling")).transpose()?;
        self.ends.as_ref().map_err(Clone::clone)
    }

    /// The ends, for the methods that need one node at each.
    pub(super) fn checked_nodes(&self) -> Result<(NodeId, NodeId), Error> {
        let [from, to] = self.checked_ends()?;
        from.node().zip(to.node()).ok_or_else(no_listing)
    }

    /// Likewise where an end may be a point on an edge.
    pub(super) fn checked_locations(&self) -> Result<[Location; 2], Error> {
        self.checked_ends()?;
        match self.located.as_deref().map(|[from, to]| (&from[..], &to[..])) {
            None => self.checked_nodes().map(|(from, to)| [from.into(), to.into()]),
            Some((&[(from, before)], &[(to, after)])) if [before, after] == [W::ZERO; 2] => Ok([from, to]),
            Some(_) => Err(no_listing()),
        }
    }

    /// `None` for a route between the nodes of a graph without turn rules.
    #[inline]
    pub(super) fn translated(&self) -> Result<Option<Translation<W>>, Error> {
        let translate = |ends| self.checked_ends().map(|_| Translation::new(&self.graph, ends));
        self.located.as_deref().map(translate).transpose()
    }

    /// One shortest path. From a node to itself, that is the path with no edges.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], [`Error::Overflow`], [`Error::InvalidCost`] for a bad ceiling, or
    /// [`Error::Invalid`] for an algorithm that the graph is not equipped for.
    pub fn shortest(self) -> RouteResult<W> {
        if self.conditions.is_some() {
            return self.constrained();
        }
        match self.translated()? {
            Some(translation) => translation.shortest(&self, None),
            None => self.find_shortest(false, &mut ()),
        }
    }

    /// The cost of the [`shortest`](Self::shortest) path. On a [prepared](Graph::prepare) graph the path is not
    /// built, which is several times faster. A float may then differ from the path's own sum by rounding.
    ///
    /// ```
    /// let graph = sunward::Graph::directed([("a", "b", 4), ("b", "c", 5)])?.prepare()?;
    /// assert_eq!(graph.route("a", "c").cost()?.found()?, 9);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `shortest`.
    pub fn cost(self) -> Result<Outcome<W, W>, Error> {
        if self.conditions.is_some() {
            return Ok(self.constrained()?.map(|path| path.cost));
        }
        match self.translated()? {
            Some(translation) => translation.cost(&self),
            None => self.find_cost(),
        }
    }

    /// [`shortest`](Self::shortest), calling `observer` with each [`Event`]. [`Algorithm::Auto`] makes no use of an
    /// index here. A search from both ends expands a band of nearly equal costs at once, in any order. A route with
    /// waypoints or limits on columns has no events.
    ///
    /// # Errors
    /// As for `shortest`.
    pub fn shortest_observed(self, mut observer: impl FnMut(Event<'_, NodeId, W>)) -> RouteResult<W> {
        if self.conditions.is_some() {
            return self.constrained();
        }
        let mut observer: &mut dyn FnMut(Event<'_, NodeId, W>) = &mut observer;
        match self.translated()? {
            Some(translation) => translation.shortest(&self, Some(observer)),
            None => self.find_shortest(true, &mut observer),
        }
    }

    /// Every path that visits no node twice, cheapest first, found as you ask for them.
    ///
    /// After one bidirectional search, a path usually takes a few microseconds. The worst case is that of
    /// Yen's algorithm: a search for each edge that leaves the path before.
    ///
    /// Under [turn rules](Graph::with_turns), a path may come back to a node, but only for a way on that it could not
    /// have taken as cheaply before. It never passes its own ends. Each path then takes time in its length.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let graph = Graph::undirected([("a", "b", 1), ("b", "c", 1), ("a", "c", 3), ("b", "d", 4), ("d", "c", 4)])?;
    ///
    /// let paths: Vec<_> = graph.route("a", "c").max_cost(5).paths().collect::<Result<_, _>>()?;
    /// assert_eq!(graph.names_along(&paths[0]), ["a", "b", "c"]);
    /// assert_eq!(graph.names_along(&paths[1]), ["a", "c"]);
    /// assert_eq!(paths.len(), 2);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn paths(self) -> Paths<W> {
        let mode = self.loopless_mode();
        Paths::new(self, mode, None)
    }

    pub(super) fn loopless_mode(&self) -> Mode {
        let is_by_edges = self.parallel_edges == Some(true) || self.graph.roads().is_some();
        if is_by_edges { Mode::LooplessByEdges } else { Mode::LooplessByNodes }
    }

    /// Every walk, cheapest first, found as you ask for them. A walk may repeat nodes and edges and pass
    /// through the target, so there are often infinitely many. Parallel edges make different walks.
    ///
    /// After one bidirectional search, a walk takes constant amortised time and about 64 bytes.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let graph = Graph::directed([(1, 2, 5), (2, 1, 4)])?;
    /// let costs: Vec<_> = graph.route(1, 2).walks().costs().take(3).collect::<Result<_, _>>()?;
    /// assert_eq!(costs, [5, 14, 23]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn walks(self) -> Paths<W> {
        let text = || {
            message![
                "walks always tell parallel edges apart, whatever ",
                Setting::new("parallel_edges"),
                " says"
            ]
        };
        let note = (self.parallel_edges == Some(false)).then(|| Note::new("option_not_used", text()));
        Paths::new(self, Mode::Walks, note)
    }
}
