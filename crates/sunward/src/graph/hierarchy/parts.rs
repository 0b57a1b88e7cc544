//! A hierarchy's arrays, as a file stores them.

use std::sync::Arc;

use super::{Hierarchy, HubLabels};
use crate::graph::adjacency::{Adjacency, Link};
use crate::graph::{Direction, Edge, Graph, Names};
use crate::{Cost, Error};

/// All that a hierarchy holds.
#[derive(Debug)]
pub struct Parts<W> {
    /// For each node.
    pub ranks: Vec<u32>,
    /// The lowest rank in the core.
    pub core_start: u32,
    /// By rank. A link's `node` is a rank, and its `edge` a piece.
    pub forward: Adjacency<W>,
    /// `None` if `forward` serves both directions.
    pub backward: Option<Adjacency<W>>,
    /// The two pieces that each is made of, both earlier than itself.
    pub shortcuts: Vec<[u32; 2]>,
    /// For each edge, the edge that leads back. Empty unless one set of links serves a directed graph.
    pub twins: Vec<u32>,
}

pub(in crate::graph) fn damaged() -> Error {
    Error::Invalid("the index does not fit its graph; prepare it again".into())
}

impl<W: Cost> Parts<W> {
    /// Whether every query stays in bounds and ends. That each path is real is checked as it is unpacked.
    fn is_sound(&self, nodes: usize, edges: usize) -> bool {
        let pieces = 2 * (edges + self.shortcuts.len());
        let leads_up = |links: &Adjacency<W>| {
            let fits = |rank: u32, link: &Link<W>| {
                let lowest = (rank + 1).min(self.core_start);
                (lowest..nodes as u32).contains(&link.node)
                    & ((link.edge as usize) < pieces)
                    & link.weight.is_valid()
            };
            links.node_count() == nodes
                && (0..nodes as u32)
                    .all(|rank| links.of(rank).iter().fold(true, |all, link| all & fits(rank, link)))
        };
        pieces <= u32::MAX as usize
            && self.ranks.len() == nodes
            && self.core_start as usize <= nodes
            && self.ranks.iter().max().is_none_or(|&rank| (rank as usize) < nodes)
            && [0, edges].contains(&self.twins.len())
            && self.twins.iter().max().is_none_or(|&twin| (twin as usize) < edges)
            && (edges..)
                .zip(&self.shortcuts)
                .all(|(own, halves)| (halves[0].max(halves[1]) as usize) < 2 * own)
            && std::iter::once(&self.forward).chain(&self.backward).all(leads_up)
    }

    /// As `is_sound`, for labels.
    fn fit(&self, labels: &HubLabels<W>, edges: usize) -> bool {
        let pieces = 2 * (edges + self.shortcuts.len());
        labels.0.len() == 1 + usize::from(self.backward.is_some())
            && self.core_start as usize == self.ranks.len()
            && (1..=self.ranks.len()).contains(&labels.hub_count())
            && labels.0.iter().all(|side| side.hub_count() == labels.hub_count() && side.is_sound(pieces))
    }
}

impl<W: Cost> Graph<W> {
    #[doc(hidden)]
    pub fn index_parts(&self) -> Option<&Parts<W>> {
        self.hierarchy.as_ref().map(|hierarchy| &hierarchy.parts)
    }

    #[doc(hidden)]
    pub fn index_labels(&self) -> Option<&HubLabels<W>> {
        self.hierarchy.as_ref()?.labels.as_ref()
    }

    /// A prepared graph from what a file held. Its edges are grouped by node only if a query needs that.
    #[doc(hidden)]
    pub fn from_parts(
        names: Names,
        edges: Vec<Edge<W>>,
        direction: Direction,
        parts: Parts<W>,
    ) -> Result<Self, Error> {
        Self::from_labelled_parts(names, edges, direction, parts, None, false)
    }

    /// `from_parts`, for a file that may hold hub labels.
    #[doc(hidden)]
    pub fn from_labelled_parts(
        names: Names,
        edges: Vec<Edge<W>>,
        direction: Direction,
        parts: Parts<W>,
        labels: Option<HubLabels<W>>,
        is_for_many_paths: bool,
    ) -> Result<Self, Error> {
        if !parts.is_sound(names.len(), edges.len())
            || labels.as_ref().is_some_and(|it| !parts.fit(it, edges.len()))
        {
            return Err(damaged());
        }
        let graph = Self::unlinked(names, edges, direction)?;
        let hierarchy = Hierarchy::new(parts, labels);
        let hierarchy = if is_for_many_paths { hierarchy.with_runs(&graph) } else { hierarchy };
        Ok(Self { hierarchy: Some(Arc::new(hierarchy)), ..graph })
    }
}
