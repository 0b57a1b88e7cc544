//! Sums over the shortest paths from many sources.

mod betweenness;
mod distances;

use std::fmt;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub use betweenness::Betweenness;
pub use distances::Distances;
use rayon::prelude::*;

use super::{Changes, Graph, NodeId, NodeRef};
use crate::{Cost, Error, Limits, Meter};

/// How often progress is reported, at most.
const REPORTS: usize = 1000;

/// A question about the shortest paths between many nodes; see [`Graph::centrality`].
///
/// It takes one search for each source, on all threads of the current rayon pool. The answer does not depend on their number.
#[derive(Clone)]
#[must_use = "nothing happens until `betweenness` or a list of distances is asked for"]
pub struct Centrality<'a, W: Cost> {
    graph: Graph<W>,
    /// `None` for all. An unknown node is reported with the answer.
    sources: Result<Option<Vec<NodeId>>, Error>,
    /// By node. `None` for all.
    is_target: Option<Vec<bool>>,
    has_edges: bool,
    limits: Limits,
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
}

impl<W: Cost> Graph<W> {
    /// Begins a question about the shortest paths from every node to every other.
    ///
    /// ```
    /// let line = sunward::Graph::undirected([("a", "b", 1), ("b", "c", 3)])?;
    /// assert_eq!(line.centrality().betweenness()?.nodes, [0.0, 1.0, 0.0]);
    ///
    /// let from_each = line.centrality().distances_from()?;
    /// assert_eq!(from_each[1].closeness(), 0.5);
    /// assert_eq!(from_each.iter().map(|it| it.farthest).max(), Some(4));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn centrality<'a>(&self) -> Centrality<'a, W> {
        Centrality {
            graph: self.clone(),
            sources: Ok(None),
            is_target: None,
            has_edges: true,
            limits: Limits::new(),
            progress: None,
        }
    }
}

impl<'a, W: Cost> Centrality<'a, W> {
    fn nodes(&self, nodes: impl IntoIterator<Item: NodeRef>) -> Result<Vec<NodeId>, Error> {
        nodes.into_iter().map(|node| self.graph.node(node)).collect()
    }

    /// Searches only from these, in this order. One that is listed twice counts twice.
    pub fn sources(self, sources: impl IntoIterator<Item: NodeRef>) -> Self {
        Self { sources: self.sources.clone().and(self.nodes(sources).map(Some)), ..self }
    }

    /// Counts only the paths between a source and one of these.
    pub fn targets(mut self, targets: impl IntoIterator<Item: NodeRef>) -> Self {
        let mut is_target = vec![false; self.graph.node_count()];
        match self.nodes(targets) {
            Ok(targets) => targets.into_iter().for_each(|node| is_target[node.index()] = true),
            Err(error) => self.sources = Err(error),
        }
        Self { is_target: Some(is_target), ..self }
    }

    /// Whether betweenness is summed for the edges too, as by default. It is quicker without them.
    pub fn edges(self, has_edges: bool) -> Self {
        Self { has_edges, ..self }
    }

    /// Answers for the graph with these closures and raised weights.
    pub fn changes(mut self, changes: &Changes<W>) -> Self {
        self.sources = self.graph.apply(changes).and(self.sources);
        self
    }

    /// Gives up at these limits. Time covers all the sources, and expansions and memory each one's search.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Has `progress` called now and then, from any thread, with the share that is done.
    pub fn progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    #[inline]
    fn is_target(&self, node: NodeId) -> bool {
        self.is_target.as_ref().is_none_or(|it| it[node.index()])
    }

    /// Gives each thread a worker, and each source with its position to one of those.
    fn share_out<T: Send>(
        &self,
        worker: impl Fn() -> T + Sync,
        search: impl Fn(&mut T, (usize, NodeId), &mut Meter) -> Result<(), Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let sources = self.sources.as_ref().map_err(Error::clone)?.as_deref();
        let count = sources.map_or(self.graph.node_count(), <[_]>::len);
        let (whole, next, done) =
            (Meter::start(self.limits.clone()), AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |_| {
            let mut own = worker();
            while let Some(at) = Some(next.fetch_add(1, Relaxed)).filter(|&at| at < count) {
                let source = sources.map_or(NodeId(at as u32), |sources| sources[at]);
                let searched = search(&mut own, (at, source), &mut Meter::start(whole.remaining()));
                searched.inspect_err(|_| next.store(count, Relaxed))?;
                if let Some(progress) = self.progress {
                    let done = done.fetch_add(1, Relaxed) + 1;
                    (done.is_multiple_of(count.div_ceil(REPORTS)) || done == count)
                        .then(|| progress(done as f64 / count as f64));
                }
            }
            Ok(own)
        };
        (0..rayon::current_num_threads().min(count).max(1))
            .into_par_iter()
            .with_max_len(1)
            .map(work)
            .collect()
    }
}

impl<W: Cost> fmt::Debug for Centrality<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Centrality").field("graph", &self.graph).finish_non_exhaustive()
    }
}
