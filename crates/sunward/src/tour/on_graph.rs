//! Stops that are nodes of a graph.

use rayon::prelude::*;

use super::stops::check_count;
use super::{MAX_MATRIX_STOPS, Stops};
use crate::Meter;
use crate::graph::{Changes, Direction, GraphPath, NodeId, NodeRef};
use crate::{Cost, Error, Graph, Limits, Path};

#[derive(Clone, Debug)]
pub(super) struct OnGraph<W: Cost> {
    graph: Graph<W>,
    nodes: Result<Vec<NodeId>, Error>,
}

impl<W: Cost> OnGraph<W> {
    pub fn new(graph: &Graph<W>, stops: impl IntoIterator<Item: NodeRef>) -> Self {
        let nodes = stops.into_iter().take(MAX_MATRIX_STOPS + 1).map(|stop| graph.node(stop)).collect();
        Self { graph: graph.clone(), nodes }
    }

    pub fn apply(&mut self, changes: &Changes<W>) {
        if let Err(error) = self.graph.apply(changes) {
            self.nodes = Err(error);
        }
    }

    pub fn nodes(&self) -> Result<&[NodeId], Error> {
        self.nodes.as_deref().map_err(Error::clone)
    }

    pub fn stops(&self, meter: &Meter) -> Result<Stops<W>, Error> {
        let nodes = self.nodes()?;
        check_count(nodes.len(), MAX_MATRIX_STOPS)?;
        let matrix =
            self.graph.matrix(nodes, nodes).limits(meter.remaining().without_expansions()).solve()?;
        // Floats that are summed from the other end may differ in the last digit.
        let is_undirected = self.graph.direction() == Direction::Undirected;
        let mut interruption = Ok(());
        let stops = Stops::from_fn(nodes.len(), |from, to| {
            if to == 0 && from.is_multiple_of(64) {
                interruption = meter.interruption();
            }
            if interruption.is_err() {
                // This cost is refused, which ends the copying.
                return Some(W::CAP);
            }
            if is_undirected && from > to { matrix.get(to, from) } else { matrix.get(from, to) }
        });
        interruption?;
        stops
    }

    /// The whole way from the stop `first`, along legs that together cost `cost`. Time covers all the legs,
    /// and memory each one's search.
    pub fn path(
        &self,
        first: usize,
        legs: Vec<(usize, usize)>,
        cost: W,
        limits: Limits,
    ) -> Result<GraphPath<W>, Error> {
        let nodes = self.nodes()?;
        let meter = Meter::start(limits);
        let route = |(from, to): (usize, usize)| {
            self.graph.route(nodes[from], nodes[to]).limits(meter.remaining()).shortest()?.found()
        };
        let mut path = Path::new(cost, vec![nodes[first]], Vec::new());
        for leg in legs.into_par_iter().map(route).collect::<Result<Vec<_>, _>>()? {
            path.nodes.extend(&leg.nodes[1..]);
            path.edges.extend(leg.edges);
        }
        Ok(path)
    }
}
