//! The one place that decides whether the index, a potential or a plain search answers a query.

use std::sync::Arc;

use super::geometry::Geometry;
use super::hierarchy::Hierarchy;
use super::{Algorithm, Graph};
use crate::{Cost, Error};

/// On a path of fewer edges than this, the index saves little and offers too few alternatives.
const LEAST_EDGES_FOR_VIA_NODES: usize = 24;
/// An upward search costs about what a plain one of this many nodes does.
const NODES_PER_UPWARD_SEARCH: usize = 256;

/// How to find one shortest path.
pub(super) enum PathPlan<'a, W> {
    /// A query of the index. If the path that it finds has been changed, ask [`Graph::plan_detour`].
    Index(&'a Hierarchy<W>),
    /// A*, guided by the index's distances to the target.
    Potential(&'a Arc<Hierarchy<W>>),
    /// A*, guided by straight lines.
    Geometry(&'a Geometry),
    Bidirectional,
    Dijkstra,
}

/// Where a listing of paths gets its distances to the target.
pub(super) enum DistancePlan<'a, W> {
    Index(&'a Arc<Hierarchy<W>>),
    /// A backward search, guided by the index's distances from the source.
    Potential(&'a Arc<Hierarchy<W>>),
    Bidirectional,
    Dijkstra,
}

/// Work that either the index or a plain search can do.
#[derive(Clone, Copy, Debug)]
pub(super) enum Work {
    /// The distance between two nodes.
    Distance,
    /// Candidates for alternatives to a shortest path of this many edges.
    ViaNodes {
        path_edges: usize,
    },
    Matrix {
        rows: usize,
        columns: usize,
    },
    /// The distance from some sources to each node.
    Reach {
        has_ceiling: bool,
    },
}

impl<W: Cost> Graph<W> {
    /// An observer is to see a search of the graph itself, and not of the index.
    pub(super) fn plan_path(
        &self,
        algorithm: Algorithm,
        is_observed: bool,
    ) -> Result<PathPlan<'_, W>, Error> {
        let plan = match (algorithm, &self.hierarchy, &self.geometry) {
            (Algorithm::Auto, Some(index), _) if !is_observed => PathPlan::Index(index),
            (Algorithm::Auto | Algorithm::Bidirectional, ..) => PathPlan::Bidirectional,
            (Algorithm::Dijkstra, ..) => PathPlan::Dijkstra,
            (Algorithm::AStar, _, Some(geometry)) => PathPlan::Geometry(geometry),
            (Algorithm::AStar, Some(index), None) => PathPlan::Potential(index),
            (Algorithm::AStar, None, None) => {
                return Err(Error::Invalid("A* needs coordinates or a prepared graph to guide it".into()));
            }
        };
        if !matches!(plan, PathPlan::Index(_)) || self.overlay.is_some() {
            self.make_links();
        }
        Ok(plan)
    }

    /// Changes only make paths dearer, so the index's distances are still a consistent heuristic.
    pub(super) fn plan_detour(&self) -> PathPlan<'_, W> {
        match &self.hierarchy {
            Some(index) if index.has_small_core() => PathPlan::Potential(index),
            _ => PathPlan::Bidirectional,
        }
    }

    pub(super) fn plan_distances(&self, algorithm: Algorithm) -> DistancePlan<'_, W> {
        match (algorithm, self.hierarchy.as_ref().filter(|index| index.has_small_core())) {
            (Algorithm::Dijkstra, _) => DistancePlan::Dijkstra,
            (Algorithm::Bidirectional, _) | (_, None) => DistancePlan::Bidirectional,
            (_, Some(index)) if self.overlay.is_some() => DistancePlan::Potential(index),
            (_, Some(index)) => DistancePlan::Index(index),
        }
    }

    pub(super) fn has_exact_index(&self) -> bool {
        self.hierarchy.is_some() && self.overlay.is_none()
    }

    /// The index, if it is exact for this handle and does the work sooner than a plain search.
    pub(super) fn plan(&self, work: Work) -> Option<&Arc<Hierarchy<W>>> {
        let is_sooner = |index: &&Arc<Hierarchy<W>>| match work {
            Work::Distance => true,
            // The others search the whole core.
            _ if !index.has_small_core() => false,
            Work::ViaNodes { path_edges } => path_edges >= LEAST_EDGES_FOR_VIA_NODES,
            Work::Matrix { rows, columns } => {
                let (fewer, more) = (rows.min(columns), rows.max(columns));
                more <= 16 * fewer
                    || fewer.saturating_mul(self.node_count()) >= NODES_PER_UPWARD_SEARCH * more
            }
            // A sweep covers every node, and a plain search only those under the ceiling.
            Work::Reach { has_ceiling } => !has_ceiling,
        };
        let index = self.hierarchy.as_ref().filter(|_| self.has_exact_index()).filter(is_sooner);
        if index.is_none() {
            self.make_links();
        }
        index
    }

    /// Grouping a stored graph's edges by node is part of loading it, so plan before starting the clock.
    fn make_links(&self) {
        self.links();
    }
}
