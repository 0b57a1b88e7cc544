//! Stops that are nodes of a graph.

use rayon::prelude::*;

use super::stops::check_count;
use super::{MAX_MATRIX_STOPS, Stops};
use crate::Meter;
use crate::graph::{Changes, Direction, GraphPath, Location, NodeRef};
use crate::{Cost, Error, Graph, Limits, Path};

#[derive(Clone, Debug)]
pub(super) struct OnGraph<W: Cost> {
    graph: Graph<W>,
    nodes: Result<Vec<Location>, Error>,
}

impl<W: Cost> OnGraph<W> {
    pub fn new(graph: &Graph<W>, stops: impl IntoIterator<Item: NodeRef>) -> Self {
        let nodes = stops.into_iter().take(MAX_MATRIX_STOPS + 1).map(|stop| graph.location(stop)).collect();
        Self { graph: graph.clone(), nodes }
    }

    pub fn apply(&mut self, changes: &Changes<W>) {
        if let Err(error) = self.graph.apply(changes) {
            self.nodes = Err(error);
        }
    }

    pub fn nodes(&self) -> Result<&[Location], Error> {
        self.nodes.as_deref().map_err(Error::clone)
    }

    /// Whether a stop is a node at which turn rules hold.
    pub fn has_ruled_stop(&self) -> bool {
        self.nodes.iter().flatten().any(|stop| stop.along().is_none() && self.graph.has_turns_at(stop.node()))
    }

    pub fn stops(&self, meter: &Meter) -> Result<Stops<W>, Error> {
        let nodes = self.nodes()?;
        check_count(nodes.len(), MAX_MATRIX_STOPS)?;
        let matrix =
            self.graph.matrix(nodes, nodes).limits(meter.remaining().without_expansions()).solve()?;
        // Floats that are summed from the other end may differ in the last digit.
        let is_undirected = self.graph.direction() == Direction::Undirected
            && !self.graph.has_turns()
            && nodes.iter().all(|stop| stop.along().is_none());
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

    /// The whole way from the stop `first`, along legs that together cost `cost`, and each leg's path. Time covers
    /// all the legs, and memory each one's search.
    pub fn path(
        &self,
        first: usize,
        legs: Vec<(usize, usize)>,
        cost: W,
        limits: Limits,
    ) -> Result<(GraphPath<W>, Vec<GraphPath<W>>), Error> {
        let nodes = self.nodes()?;
        let meter = Meter::start(limits);
        let route = |(from, to): (usize, usize)| {
            self.graph.route(nodes[from], nodes[to]).limits(meter.remaining()).shortest()?.found()
        };
        let legs = legs.into_par_iter().map(route).collect::<Result<Vec<_>, _>>()?;
        let start = legs.first().map_or(nodes[first].node(), |leg| leg.nodes[0]);
        let mut path = Path::new(cost, vec![start], Vec::new());
        path.skipped[0] = legs.first().map_or(0.0, |leg| leg.skipped[0]);
        for leg in &legs {
            // A leg that goes on along the edge of a stop does not cross that edge anew.
            let goes_on = path.skipped[1] > 0.0
                && path.edges.last() == leg.edges.first()
                && path.nodes.last() == leg.nodes.get(1);
            path.nodes.extend(&leg.nodes[1 + usize::from(goes_on)..]);
            path.edges.extend(&leg.edges[usize::from(goes_on)..]);
            path.skipped[1] = leg.skipped[1];
        }
        Ok((path, legs))
    }
}
