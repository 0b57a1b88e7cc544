//! Running the planned search for one shortest path.

use std::sync::Arc;

use super::between::Between;
use super::bidirectional::Bidirectional;
use super::ends::Ends;
use super::hierarchy::{Heading, Hierarchy, Potential};
use super::planner::PathPlan;
use super::{GraphPath, NodeId, Route, RouteResult};
use crate::Meter;
use crate::{Cost, Error, Event, Guarantee, Observer, Outcome, Query, Reason, Stats};

impl<W: Cost> Route<W> {
    pub(super) fn find_shortest(
        &self,
        is_observed: bool,
        observer: &mut impl Observer<NodeId, W>,
    ) -> RouteResult<W> {
        let (graph, ends) = (&self.graph, self.checked_ends()?);
        if ends.iter().any(|end| end.iter().all(|(node, _)| graph.is_closed(node))) {
            return Ok(Outcome::unreachable(Stats::default()));
        }
        let plan = graph.plan_path(self.algorithm, is_observed)?;
        let mut meter = Meter::start(self.limits.clone());
        let outcome = match self.follow(plan, ends, &mut meter, observer) {
            // A* drops a path that overflows, and so cannot tell whether it led to the target.
            Err(Error::Overflow) => Ok(self.by_waves(ends, &mut meter, &mut ())),
            other => other,
        };
        match outcome {
            Err(Error::Stopped(reason)) => Ok(Outcome::stopped(reason, None, None, meter.stats())),
            Ok(Outcome::Found { answer, .. }) if answer.cost >= W::CAP => Err(Error::Overflow),
            other => other,
        }
    }

    pub(super) fn find_cost(&self) -> Result<Outcome<W, W>, Error> {
        let ends = self.checked_ends()?;
        let index = match self.graph.plan_path(self.algorithm, false)? {
            PathPlan::Index(index) if self.graph.overlay.is_none() => index,
            _ => return Ok(self.find_shortest(false, &mut ())?.map(|path| path.cost)),
        };
        let mut meter = Meter::start(self.limits.clone());
        match index.distance(ends.each_ref().map(Ends::iter), &mut meter) {
            Ok(Some(cost)) if cost >= W::CAP && self.is_under_ceiling(cost) => Err(Error::Overflow),
            Ok(Some(cost)) => Ok(self.judged(cost, cost, &meter)),
            Ok(None) => Ok(Outcome::unreachable(meter.stats())),
            Err(reason) => Ok(Outcome::stopped(reason, None, None, meter.stats())),
        }
    }

    fn is_under_ceiling(&self, cost: W) -> bool {
        self.max_cost.is_none_or(|ceiling| cost <= ceiling)
    }

    /// The outcome for an answer that is known to be optimal.
    fn judged<T>(&self, cost: W, answer: T, meter: &Meter) -> Outcome<T, W> {
        if self.is_under_ceiling(cost) {
            Outcome::answered(answer, Guarantee::Optimal, meter.stats())
        } else {
            Outcome::stopped(Reason::Cost, None, Some(cost), meter.stats())
        }
    }

    fn follow(
        &self,
        plan: PathPlan<'_, W>,
        ends: &[Ends<W>; 2],
        meter: &mut Meter,
        observer: &mut impl Observer<NodeId, W>,
    ) -> RouteResult<W> {
        match plan {
            PathPlan::Index(index) => self.by_index(index, ends, meter),
            PathPlan::Bidirectional => Ok(self.by_waves(ends, meter, observer)),
            PathPlan::Dijkstra => self.by_astar(|_| Some(W::ZERO), ends, meter, observer),
            PathPlan::Geometry(geometry) => {
                let estimate = meter.off_the_clock(|| geometry.estimator(&self.graph, &ends[1]))?;
                self.by_astar(|node| Some(estimate(node)), ends, meter, observer)
            }
            PathPlan::Potential(index) => self.by_potential(index, ends, meter, observer),
        }
    }

    fn by_index(&self, index: &Hierarchy<W>, ends: &[Ends<W>; 2], meter: &mut Meter) -> RouteResult<W> {
        let Some(walk) = index.walk(&self.graph, ends.each_ref().map(Ends::iter), meter)? else {
            return Ok(Outcome::unreachable(meter.stats()));
        };
        let answer = with_offsets(walk.without_idle_loops(&self.graph), ends);
        // Changes only make paths dearer, so one that they spare is still the shortest.
        if !self.is_spared(&answer) {
            return self.follow(self.graph.plan_detour(), ends, meter, &mut ());
        }
        Ok(self.judged(answer.cost, answer, meter))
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
        index: &Arc<Hierarchy<W>>,
        ends: &[Ends<W>; 2],
        meter: &mut Meter,
        observer: &mut impl Observer<NodeId, W>,
    ) -> RouteResult<W> {
        let mut potential = Potential::of_ends(index, ends[1].clone(), Heading::Forward, meter)?;
        self.by_astar(|node| potential.of_node(node.0), ends, meter, observer)
    }

    fn by_astar(
        &self,
        mut estimate: impl FnMut(NodeId) -> Option<W>,
        ends: &[Ends<W>; 2],
        meter: &Meter,
        observer: &mut impl Observer<NodeId, W>,
    ) -> RouteResult<W> {
        let between = Between::new(&self.graph, ends);
        let query = Query::between(&between, between.start, between.goal)
            .heuristic(|&node| if between.is_extra(node) { Some(W::ZERO) } else { estimate(node) })
            .limits(meter.remaining());
        let query = self.max_cost.into_iter().fold(query, Query::max_cost);
        let mut outcome = self
            .graph
            .metric
            .memory
            .searchers
            .lease()
            .search(query.observer(|event| between.relay(event, observer)))?;
        let (Outcome::Found { stats, .. }
        | Outcome::Unreachable { stats, .. }
        | Outcome::Stopped { stats, .. }) = &mut outcome;
        *stats = Stats::new(
            stats.expanded + meter.expanded,
            stats.generated + meter.generated,
            meter.stats().elapsed,
        );
        // The other methods have no partial path, and the kind of answer must not depend on the method.
        Ok(outcome.map(|path| between.without_extras(path)))
    }

    fn by_waves(
        &self,
        ends: &[Ends<W>; 2],
        meter: &mut Meter,
        observer: &mut impl Observer<NodeId, W>,
    ) -> Outcome<GraphPath<W>, W> {
        for (origins, is_backward) in ends.iter().zip([true, false]) {
            for (node, cost) in origins.iter() {
                observer.observe(Event::opened(&node, None, cost, W::ZERO));
            }
            observer.observe(Event::turned(is_backward));
        }
        let mut search = Bidirectional::between(&self.graph, ends);
        match (search.run_observed(&self.graph, self.max_cost, meter, observer), search.path(&self.graph)) {
            (Ok(()), Some(path)) => {
                let is_plain = ends.iter().all(|end| end.node().is_some());
                let answer = if is_plain { path } else { with_offsets(self.graph.without_loops(path), ends) };
                Outcome::answered(answer, Guarantee::Optimal, meter.stats())
            }
            (Ok(()), None) => Outcome::unreachable(meter.stats()),
            (Err(reason), best) => Outcome::stopped(
                reason,
                best.map(|path| with_offsets(self.graph.without_loops(path), ends))
                    .filter(|path| path.cost < W::CAP && self.is_under_ceiling(path.cost)),
                Some(search.lower_bound()),
                meter.stats(),
            ),
        }
    }
}

/// Adds the offsets of a path's ends to the cost of its edges.
pub(super) fn with_offsets<W: Cost>(mut path: GraphPath<W>, [from, to]: &[Ends<W>; 2]) -> GraphPath<W> {
    let offsets = [from.offset_of(path.nodes[0]), to.offset_of(path.nodes[path.edges.len()])];
    path.cost = offsets.into_iter().flatten().fold(path.cost, W::capped_plus);
    path
}
