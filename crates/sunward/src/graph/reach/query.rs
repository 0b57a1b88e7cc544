//! Asking what some sources reach.

use super::by_states::ByStates;
use super::tree::Tree;
use super::{Reach, ReachResult};
use crate::Meter;
use crate::graph::ends::Ends;
use crate::graph::hierarchy::Heading;
use crate::graph::planner::Work;
use crate::graph::ports::Located;
use crate::graph::{Changes, EndRef, Graph};
use crate::{Cost, Error, Guarantee, Limits, Outcome};
use sunward_core::raw::{lesser, tolerant};

/// A request for a [`Reach`]; see [`Graph::reach`].
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `solve` is called"]
pub struct ReachQuery<W: Cost> {
    graph: Graph<W>,
    sources: Result<Vec<Located<W>>, Error>,
    heading: Heading,
    max_cost: Option<W>,
    limits: Limits,
}

impl<W: Cost> Graph<W> {
    /// Begins a request for all that some sources reach: each node's cost, parent and nearest source. A source is
    /// a node, or an [`End`](crate::graph::End) with a cost of starting there.
    ///
    /// It is one search, however many sources there are. Under a ceiling it costs what it touches. Without one, a
    /// [prepared](Self::prepare) road graph gives all costs several times sooner.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let town = Graph::undirected([("depot", "a", 4), ("a", "b", 5), ("b", "yard", 2), ("yard", "far", 30)])?;
    /// let reach = town.reach(["depot", "yard"]).max_cost(10).solve()?.found()?;
    ///
    /// assert_eq!(reach.nodes().len(), 4);
    /// assert_eq!(reach.cost(town.node("a")?), Some(4));
    /// assert_eq!(reach.source(town.node("b")?), Some(town.node("yard")?));
    /// assert_eq!(reach.cost(town.node("far")?), None);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn reach(&self, sources: impl IntoIterator<Item: EndRef<W>>) -> ReachQuery<W> {
        ReachQuery {
            graph: self.clone(),
            sources: self.located(sources),
            heading: Heading::Forward,
            max_cost: None,
            limits: Limits::new(),
        }
    }
}

impl<W: Cost> ReachQuery<W> {
    /// Leaves out the nodes that cost more than `ceiling`. Reaching it is the search's normal end.
    pub fn max_cost(self, ceiling: W) -> Self {
        Self { max_cost: Some(ceiling), ..self }
    }

    /// Whether to follow edges backwards, and so find the nodes that reach the sources.
    pub fn backward(self, is_backward: bool) -> Self {
        Self { heading: if is_backward { Heading::Backward } else { Heading::Forward }, ..self }
    }

    /// Answers for the graph with these closures and raised weights. A closed source reaches nothing.
    pub fn changes(mut self, changes: &Changes<W>) -> Self {
        self.sources = self.graph.apply(changes).and(self.sources);
        self
    }

    /// Gives up at these limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Runs the search. It is never *unreachable*. If it is stopped, the best so far holds just nodes whose costs are
    /// final, and all that cost less than the lower bound.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], [`Error::Overflow`], [`Error::InvalidCost`] for a bad ceiling or offset, or
    /// [`Error::Invalid`] without a source.
    pub fn solve(self) -> ReachResult<W> {
        let Self { graph, sources, heading, max_cost, limits } = self;
        let (sources, ceiling) =
            (sources?, max_cost.map(|it| Error::check(it, "the cost ceiling")).transpose()?);
        if sources.is_empty() {
            return Err(Error::Invalid("there are no sources; give at least one".into()));
        } else if !graph.needs_ports(sources.iter().map(|source| source.0)) {
            return Reach::search(graph, Ends::of_nodes(&sources), heading, ceiling, limits);
        }
        let states = graph.states();
        let ports = match heading {
            Heading::Forward => graph.departures(&states, &sources),
            Heading::Backward => graph.arrivals(&states, &sources),
        };
        let outcome = Reach::search(states, ports.ends(), heading, ceiling, limits)?;
        Ok(outcome.map(|reach| Reach::of_states(graph, ByStates { reach, sources, ports })))
    }
}

impl<W: Cost> Reach<W> {
    fn search(
        graph: Graph<W>,
        sources: Ends<W>,
        heading: Heading,
        ceiling: Option<W>,
        limits: Limits,
    ) -> ReachResult<W> {
        let bound = ceiling.map_or(W::CAP, |ceiling| lesser(W::CAP, tolerant(ceiling)));
        let index = graph.plan(Work::Reach { has_ceiling: bound < W::CAP });
        let mut meter = Meter::start(limits);
        let swept = index.map(|index| index.distances_to_all(sources.iter(), heading, &mut meter));
        let mut reach = Reach::new(graph, sources, heading, ceiling);
        let mut stop = None;
        match swept {
            Some(Ok(distances)) => reach.swept = Some(distances),
            Some(Err(Error::Stopped(reason))) => {
                return Ok(Outcome::stopped(reason, None, None, meter.stats()));
            }
            Some(Err(error)) => return Err(error),
            None => {
                let (tree, ended) = Tree::grow(&reach.graph, &reach.sources, heading, bound, &mut meter);
                if tree.overflows {
                    return Err(Error::Overflow);
                }
                stop = ended.err().map(|reason| (reason, tree.bound));
                reach.tree = tree.into();
            }
        }
        let stats = meter.stats();
        Ok(match stop {
            None => Outcome::answered(reach, Guarantee::Optimal, stats),
            Some((reason, bound)) => Outcome::stopped(reason, Some(reach), Some(bound), stats),
        })
    }
}
