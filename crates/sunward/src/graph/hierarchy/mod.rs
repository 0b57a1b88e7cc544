//! A contraction hierarchy (Geisberger et al.).
//!
//! Nodes are taken out of the graph one after another, and *shortcuts* keep the distances between the rest.
//! A node's *rank* is its place in that order. Every distance is then that of a path which only rises in
//! rank and then only descends. Where contraction stops paying, the nodes that are left form a *core*,
//! which has the highest ranks and is searched as an ordinary graph.
//!
//! A link of the hierarchy stands for a *piece* of path. Piece `2 * i` is edge `i`, or past the last edge a
//! shortcut. If the graph is the same both ways round, one set of links serves both directions, and piece
//! `2 * i + 1` is the way back along piece `2 * i`.

mod buckets;
mod contract;
mod dense_buckets;
mod hub_labels;
mod label_query;
mod layout;
mod parts;
mod potential;
mod query;
mod rank_queue;
mod remaining;
mod reweight;
mod runs;
mod sweep;
mod unpack;
mod upward;
mod witness;

pub use hub_labels::{Entry, HubLabels, Labels};
pub use parts::Parts;
pub(super) use parts::damaged;
pub(super) use potential::Potential;

use std::sync::{Arc, OnceLock};

use super::Graph;
use super::adjacency::{Adjacency, Links};
use crate::pool::Pool;
use crate::{Cost, Error, Limits, Meter};

/// Which way a search follows edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Forward,
    Backward,
}

const HEADINGS: [Heading; 2] = [Heading::Forward, Heading::Backward];

impl Heading {
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

pub(super) struct Hierarchy<W> {
    parts: Parts<W>,
    /// `None` if there is a core, or the index is from a file that has none.
    labels: Option<HubLabels<W>>,
    runs: runs::Runs<W>,
    /// Forwards and backwards.
    sweeps: [OnceLock<sweep::Sweep<W>>; 2],
    upward_searches: Pool<upward::UpwardSearch>,
    label_memories: Pool<label_query::LabelMemory<W>>,
    memos: Pool<potential::Memo>,
    unpackers: Pool<unpack::Unpacker>,
}

impl<W: Cost> Hierarchy<W> {
    fn new(parts: Parts<W>, labels: Option<HubLabels<W>>) -> Self {
        let (sweeps, upward_searches, label_memories, memos, unpackers) = Default::default();
        let runs = runs::Runs::none();
        Self { parts, labels, runs, sweeps, upward_searches, label_memories, memos, unpackers }
    }

    /// Runs change no answer, and pay for themselves after some thousands of paths.
    fn with_runs(mut self, graph: &Graph<W>) -> Self {
        if let Some(labels) = &self.labels {
            self.runs = runs::Runs::new(&self, labels.hub_count(), graph);
        }
        self
    }

    /// Contracts the graph by `build`, and labels the result.
    fn built(
        graph: &Graph<W>,
        limits: Limits,
        build: impl FnOnce(Limits) -> Result<Parts<W>, Error>,
    ) -> Result<Self, Error> {
        let meter = Meter::start(limits);
        let parts = build(meter.remaining())?;
        let labels = HubLabels::build(&parts, &meter)?;
        Ok(Self::new(parts, labels).with_runs(graph))
    }

    /// An index of the same topology under other weights. `links` are those of this index's own graph.
    pub fn for_other_weights<V: Cost>(
        &self,
        links: &Links<W>,
        graph: &Graph<V>,
        limits: Limits,
    ) -> Result<Hierarchy<V>, Error> {
        Hierarchy::built(graph, limits, |limits| reweight::build(&self.parts, links, graph, limits))
    }

    #[inline]
    pub fn rank_of(&self, node: u32) -> u32 {
        self.parts.ranks[node as usize]
    }

    /// By rank, the links to higher ranks; in the core, to the rest of the core.
    #[inline]
    fn links(&self, heading: Heading) -> &Adjacency<W> {
        self.parts.backward.as_ref().filter(|_| heading == Heading::Backward).unwrap_or(&self.parts.forward)
    }

    /// What to flip in a link's piece so that it runs the way that the path does.
    #[inline]
    fn flip(&self, heading: Heading) -> u32 {
        u32::from(heading == Heading::Backward && self.parts.backward.is_none())
    }

    pub fn node_count(&self) -> usize {
        self.parts.ranks.len()
    }

    pub fn core_size(&self) -> usize {
        self.parts.ranks.len() - self.parts.core_start as usize
    }

    /// Whether covering the whole core for one query is cheap beside searching the graph.
    pub fn has_small_core(&self) -> bool {
        self.core_size() <= self.parts.ranks.len() / 32
    }
}

/// The size of a prepared graph's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexSize {
    /// How many shortcuts were added.
    pub shortcuts: usize,
    /// How many nodes were left out of the hierarchy. Queries gain little if that is a large share.
    pub core_nodes: usize,
}

impl<W: Cost> Graph<W> {
    /// The same graph with an index (a contraction hierarchy with hub labels), built on all threads of the current rayon
    /// pool. Every question gets the same costs as before, and on road-like graphs far sooner.
    ///
    /// Time and memory are about linear. The index does not depend on the number of threads.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let road = Graph::undirected((0..1_000).map(|mile| (mile, mile + 1, 2)))?.prepare()?;
    /// let outcome = road.route(0, 1_000).shortest()?;
    /// assert!(outcome.stats().expanded < 50);
    /// assert_eq!(outcome.found()?.cost, 2_000);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] for a graph of more than 2³⁰ edges.
    pub fn prepare(&self) -> Result<Self, Error> {
        self.prepare_within(Limits::new(), |_| ())
    }

    /// [`prepare`](Self::prepare) under limits, where a node contracted counts as an expansion. `progress`
    /// hears of the share done, from 0 up to 1.
    ///
    /// # Errors
    /// Also [`Error::Stopped`].
    pub fn prepare_within(&self, limits: Limits, progress: impl FnMut(f64)) -> Result<Self, Error> {
        self.prepare_with_effort(1, limits, progress)
    }

    /// `effort` multiplies the work after which contraction leaves the rest as a core.
    pub(crate) fn prepare_with_effort(
        &self,
        effort: usize,
        limits: Limits,
        progress: impl FnMut(f64),
    ) -> Result<Self, Error> {
        if let Some(turning) = &self.turning {
            let states = turning.states.prepare_with_effort(effort, limits, progress)?;
            return Ok(self.with_same_states(turning, states));
        }
        let hierarchy =
            Hierarchy::built(self, limits, |limits| contract::build(self, effort, limits, progress))?;
        Ok(Self { hierarchy: Some(Arc::new(hierarchy)), ..self.clone() })
    }

    /// The size of the index, if the graph is [prepared](Self::prepare).
    pub fn index_size(&self) -> Option<IndexSize> {
        let hierarchy = self.turning.as_ref().map_or(self, |turning| &turning.states).hierarchy.as_ref()?;
        Some(IndexSize { shortcuts: hierarchy.parts.shortcuts.len(), core_nodes: hierarchy.core_size() })
    }
}
