//! Choosing and running the search for one shortest path.

use super::bidirectional::Bidirectional;
use super::hierarchy::{Heading, Hierarchy, Potential};
use super::{Algorithm, GraphPath, NodeId, Route, RouteResult};
use crate::limits::Meter;
use crate::{Cost, Error, Event, Guarantee, Observer, Outcome, Query, Reason, Stats};

impl<W: Cost> Route<W> {
    pub(super) fn find_shortest(
        &self,
        may_use_index: bool,
        observer: &mut impl Observer<NodeId, W>,
    ) -> RouteResult<W> {
        let (graph, (from, to)) = (&self.graph, self.checked_ends()?);
        if graph.is_closed(from) || graph.is_closed(to) {
            return Ok(Outcome::Unreachable { stats: Stats::default() });
        }
        let index = graph.hierarchy.as_ref().filter(|_| may_use_index && self.algorithm == Algorithm::Auto);
        if index.is_none() || graph.overlay.is_some() {
            graph.links();
        }
        let mut meter = Meter::start(self.limits.clone());
        let outcome = match (self.algorithm, index, &graph.geometry) {
            (_, Some(index), _) => self.by_index(index, from, to, &mut meter),
            (Algorithm::Auto | Algorithm::Bidirectional, ..) => {
                Ok(self.by_waves(from, to, &mut meter, observer))
            }
            (Algorithm::Dijkstra, ..) => self.by_astar(from, to, |_| Some(W::ZERO), &meter, observer),
            (Algorithm::AStar, _, Some(geometry)) => {
                let estimate = meter.off_the_clock(|| geometry.estimator(graph, to))?;
                self.by_astar(from, to, |&node| Some(estimate(node)), &meter, observer)
            }
            (Algorithm::AStar, ..) => self.by_potential(from, to, &mut meter, observer),
        };
        match outcome {
            Err(Error::Stopped(reason)) => {
                Ok(Outcome::Stopped { reason, best: None, lower_bound: None, stats: meter.stats() })
            }
            Ok(Outcome::Found { answer, .. }) if answer.cost >= W::CAP => Err(Error::Overflow),
            other => other,
        }
    }

    fn by_index(&self, index: &Hierarchy<W>, from: NodeId, to: NodeId, meter: &mut Meter) -> RouteResult<W> {
        let Some(answer) = index.path(&self.graph, [from, to], meter)? else {
            return Ok(Outcome::Unreachable { stats: meter.stats() });
        };
        // Changes only make paths dearer, so one that they spare is still the shortest.
        if !self.is_spared(&answer) {
            return match self.graph.potential_source() {
                Some(_) => self.by_potential(from, to, meter, &mut ()),
                None => Ok(self.by_waves(from, to, meter, &mut ())),
            };
        }
        if self.max_cost.is_some_and(|ceiling| answer.cost > ceiling) {
            let lower_bound = Some(answer.cost);
            return Ok(Outcome::Stopped {
                reason: Reason::Cost,
                best: None,
                lower_bound,
                stats: meter.stats(),
            });
        }
        Ok(Outcome::Found { answer, guarantee: Guarantee::Optimal, stats: meter.stats() })
    }

    fn is_spared(&self, path: &GraphPath<W>) -> bool {
        let graph = &self.graph;
        graph.overlay.is_none()
            || (path
                .edges
                .iter()
                .all(|&edge| graph.weight_of(edge) == Some(graph.edges()[edge.index()].weight))
                && !path.nodes.iter().any(|&node| graph.is_closed(node)))
    }

    fn by_potential(
        &self,
        from: NodeId,
        to: NodeId,
        meter: &mut Meter,
        observer: &mut impl Observer<NodeId, W>,
    ) -> RouteResult<W> {
        let Some(index) = &self.graph.hierarchy else {
            return Err(Error::Invalid("A* needs coordinates or a prepared graph to guide it".into()));
        };
        let mut potential = Potential::new(index, to, Heading::Forward, meter)?;
        self.by_astar(from, to, |node| potential.of_node(node.0), meter, observer)
    }

    fn by_astar(
        &self,
        from: NodeId,
        to: NodeId,
        estimate: impl FnMut(&NodeId) -> Option<W>,
        meter: &Meter,
        observer: &mut impl Observer<NodeId, W>,
    ) -> RouteResult<W> {
        let mut query = Query::between(&self.graph, from, to).heuristic(estimate).limits(meter.remaining());
        query.terms.max_cost = self.max_cost;
        let mut outcome =
            self.graph.shared.searchers.lease().search(query.observer(|event| observer.observe(event)))?;
        let (Outcome::Found { stats, .. } | Outcome::Unreachable { stats } | Outcome::Stopped { stats, .. }) =
            &mut outcome;
        *stats = Stats {
            expanded: stats.expanded + meter.expanded,
            generated: stats.generated + meter.generated,
            ..meter.stats()
        };
        Ok(outcome)
    }

    fn by_waves(
        &self,
        from: NodeId,
        to: NodeId,
        meter: &mut Meter,
        observer: &mut impl Observer<NodeId, W>,
    ) -> Outcome<GraphPath<W>, W> {
        for (state, is_backward) in [(&from, true), (&to, false)] {
            observer.observe(Event::Opened { state, parent: None, cost: W::ZERO, estimate: W::ZERO });
            observer.observe(Event::Turned { is_backward });
        }
        let mut search = Bidirectional::new(&self.graph, from, to);
        match (search.run_observed(&self.graph, self.max_cost, meter, observer), search.path(&self.graph)) {
            (Ok(()), Some(answer)) => {
                Outcome::Found { answer, guarantee: Guarantee::Optimal, stats: meter.stats() }
            }
            (Ok(()), None) => Outcome::Unreachable { stats: meter.stats() },
            (Err(reason), best) => Outcome::Stopped {
                reason,
                best: best
                    .map(|path| self.graph.without_loops(path))
                    .filter(|path| path.cost < W::CAP && self.max_cost.is_none_or(|most| path.cost <= most)),
                lower_bound: Some(search.lower_bound()),
                stats: meter.stats(),
            },
        }
    }
}
