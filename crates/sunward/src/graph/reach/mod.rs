//! All that some sources reach.

mod by_states;
mod dag;
mod isochrone;
mod query;
mod tree;

use std::fmt;
use std::sync::{Arc, OnceLock};

use by_states::ByStates;
pub use dag::{Dag, PathCount};
pub use isochrone::Isochrone;
pub use query::ReachQuery;
use tree::Tree;

use super::adjacency::grouped;
use super::ends::Ends;
use super::hierarchy::Heading;
use super::{EdgeId, Graph, GraphPath, Location, NONE, NodeId, NodeRef};
use crate::Meter;
use crate::{Cost, Error, Limits, Outcome, Path, memory};

/// What [`ReachQuery::solve`] returns.
pub type ReachResult<W> = Result<Outcome<Reach<W>, W>, Error>;

/// The nodes that some sources reach, each with its cost, its parent and its nearest source; see [`Graph::reach`].
///
/// The order of the nodes and their sources are worked out when first asked for, in time linear in the nodes reached.
/// So are the parents, if an index gave the costs. Any node that is not reached gives `None`.
#[derive(Clone)]
pub struct Reach<W: Cost> {
    graph: Graph<W>,
    sources: Ends<W>,
    heading: Heading,
    ceiling: Option<W>,
    /// The costs by node, if the index gave them.
    swept: Option<Vec<W>>,
    tree: OnceLock<Tree<W>>,
    order: OnceLock<Vec<NodeId>>,
    roots: OnceLock<Vec<u32>>,
    /// The search itself, if that was one of the states. `sources` are then its own.
    by_states: Option<Arc<ByStates<W>>>,
}

impl<W: Cost> Reach<W> {
    fn new(graph: Graph<W>, sources: Ends<W>, heading: Heading, ceiling: Option<W>) -> Self {
        let (tree, order, roots) = Default::default();
        Self { graph, sources, heading, ceiling, swept: None, tree, order, roots, by_states: None }
    }

    fn of_states(graph: Graph<W>, by_states: ByStates<W>) -> Self {
        let Self { sources, heading, ceiling, .. } = &by_states.reach;
        let (swept, plain) =
            (by_states.swept(graph.node_count()), Self::new(graph, sources.clone(), *heading, *ceiling));
        let reach = Self { swept, by_states: Some(Arc::new(by_states)), ..plain };
        // Only a search that the index answered may lack its tree.
        if reach.swept.is_none() {
            reach.tree();
        }
        reach
    }

    fn tree(&self) -> &Tree<W> {
        self.tree.get_or_init(|| match &self.by_states {
            Some(by_states) => by_states.tree(),
            None => {
                Tree::grow(&self.graph, &self.sources, self.heading, W::CAP, &mut Meter::start(Limits::new()))
                    .0
            }
        })
    }

    /// The nodes reached, cheapest first, and among equals in the graph's order.
    pub fn nodes(&self) -> &[NodeId] {
        self.order.get_or_init(|| match &self.swept {
            Some(costs) => by_cost(
                (0..).map(NodeId).zip(costs.iter().copied()).filter(|(_, cost)| *cost != W::UNREACHED),
            ),
            None => by_cost(self.tree().iter().map(|(node, label)| (node, label.distance))),
        })
    }

    /// The cost of a shortest path from the nearest source, or backwards to it, with that source's offset.
    #[inline]
    pub fn cost(&self, node: NodeId) -> Option<W> {
        match &self.swept {
            Some(costs) => costs.get(node.index()).copied().filter(|&cost| cost != W::UNREACHED),
            None => self.tree().label(node).map(|label| label.distance),
        }
    }

    /// The cost of every node of the graph, in the graph's order, with `missing` for those not reached.
    pub fn costs_by_node(&self, missing: W) -> Vec<W> {
        let Some(swept) = &self.swept else {
            let mut costs = memory::filled(missing, self.graph.node_count());
            self.tree().iter().for_each(|(node, label)| costs[node.index()] = label.distance);
            return costs;
        };
        let mut costs = memory::large_vec(swept.len());
        costs.extend(swept.iter().map(|&cost| if cost == W::UNREACHED { missing } else { cost }));
        costs
    }

    /// For every node of the graph, in the graph's order, whether it is not reached.
    pub fn unreached_by_node(&self) -> Vec<bool> {
        if let Some(swept) = &self.swept {
            return swept.iter().map(|&cost| cost == W::UNREACHED).collect();
        }
        let mut is_unreached = vec![true; self.graph.node_count()];
        self.tree().iter().for_each(|(node, _)| is_unreached[node.index()] = false);
        is_unreached
    }

    /// The next node towards the source, and the edge between the two. `None` also for a node that is its own source,
    /// or is the first after a source on an edge. Under turn rules, only [`path`](Self::path) gives the rest of the way.
    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<(NodeId, EdgeId)> {
        let label = self.tree().label(node).filter(|label| label.parent != NONE)?;
        Some((NodeId(label.parent), EdgeId(label.edge)))
    }

    /// The nearest source, exactly: it may lie on an edge.
    pub fn source_location(&self, node: NodeId) -> Option<Location> {
        match &self.by_states {
            Some(by_states) => self.cost(node).and_then(|_| by_states.source(node)),
            None => self.source(node).map(Location::from),
        }
    }

    /// The sources, as they were given.
    pub fn sources(&self) -> Vec<Location> {
        match &self.by_states {
            Some(by_states) => by_states.sources.iter().map(|source| source.0).collect(),
            None => self.sources.iter().map(|(node, _)| node.into()).collect(),
        }
    }

    /// The nearest source: the one that the node's path starts from. For one on an edge, its [node](Location::node).
    #[inline]
    pub fn source(&self, node: NodeId) -> Option<NodeId> {
        if self.by_states.is_some() {
            return self.source_location(node).map(Location::node);
        }
        let tree = self.tree();
        tree.slot(node).map(|slot| NodeId(self.roots.get_or_init(|| tree.roots())[slot]))
    }

    /// A shortest path from the nearest source to the node; for a backward search, from the node to the source.
    pub fn path(&self, node: NodeId) -> Option<GraphPath<W>> {
        if let Some(by_states) = &self.by_states {
            return self.cost(node).and_then(|_| by_states.path(&self.graph, node.into()));
        }
        let (cost, mut steps) = (self.cost(node)?, (vec![node], Vec::new()));
        steps.extend(std::iter::successors(self.parent(node), |&(parent, _)| self.parent(parent)));
        if self.heading == Heading::Forward {
            steps.0.reverse();
            steps.1.reverse();
        }
        Some(Path::new(cost, steps.0, steps.1))
    }

    /// [`path`](Self::path) for a node by any name, or for a [`Location`] on an edge.
    ///
    /// # Errors
    /// As for [`Graph::location`].
    pub fn path_to(&self, place: impl NodeRef) -> Result<Option<GraphPath<W>>, Error> {
        let location = self.graph.location(place)?;
        Ok(match &self.by_states {
            _ if location.along().is_none() => self.path(location.node()),
            Some(by_states) => by_states.path(&self.graph, location),
            None => {
                let sources = Vec::from_iter(self.sources.iter().map(|(node, offset)| (node.into(), offset)));
                let ports = self.graph.departures(&self.graph, &sources);
                ByStates { reach: self.clone(), sources, ports }.path(&self.graph, location)
            }
        })
    }

    /// The graph that was searched.
    pub fn graph(&self) -> &Graph<W> {
        &self.graph
    }

    /// The same answer with the graph's nodes under other names.
    ///
    /// # Errors
    /// As for [`Graph::with_names`].
    pub fn with_names(&self, names: super::Names) -> Result<Self, Error> {
        Ok(Self { graph: self.graph.with_names(names)?, ..self.clone() })
    }

    /// Whether edges were followed backwards.
    pub fn is_backward(&self) -> bool {
        self.heading == Heading::Backward
    }

    /// The query's ceiling.
    pub fn max_cost(&self) -> Option<W> {
        self.ceiling
    }

    /// The ways on from a node as the search saw them, with changes but whatever the turn: the next node, the weight
    /// and the edge.
    pub fn onward(&self, node: NodeId) -> impl Iterator<Item = (NodeId, W, EdgeId)> {
        let links =
            (node.index() < self.graph.node_count()).then(|| self.graph.side(self.heading).of(node.0));
        links.into_iter().flatten().map(|link| (NodeId(link.node), link.weight, EdgeId(link.edge)))
    }
}

impl<W: Cost> fmt::Debug for Reach<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reach")
            .field("graph", &self.graph)
            .field("sources", &self.sources)
            .finish_non_exhaustive()
    }
}

/// A bucket sort, which is linear on the evenly spread costs of a map, and otherwise as fast as any.
fn by_cost<W: Cost>(nodes: impl Iterator<Item = (NodeId, W)> + Clone) -> Vec<NodeId> {
    let (count, highest) =
        nodes.clone().fold((0, 0.0), |(count, most), it| (count + 1, it.1.to_f64().max(most)));
    // Fewer buckets leave more to sort, but keep a large list's counts in the cache.
    let last = count.min(1 << 14).max(count / 4);
    let scale = last as f64 / highest;
    let bucketed =
        nodes.map(|(node, cost)| (((cost.to_f64() * scale) as usize).min(last) as u32, (cost.key(), node)));
    let (starts, mut entries) = grouped(last + 1, bucketed, (0, NodeId(0)));
    starts.windows(2).for_each(|bucket| entries[bucket[0] as usize..bucket[1] as usize].sort_unstable());
    entries.into_iter().map(|(_, node)| node).collect()
}
