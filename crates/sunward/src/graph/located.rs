//! A route under turn rules, or between points on edges, as a plain route between sets of states.

use sunward_core::raw::lesser;

use super::ports::{Direct, Located, Ports};
use super::{Alternative, Graph, GraphPath, NodeId, Route, RouteResult, Variety};
use crate::{Cost, Error, Event, Guarantee, Outcome, Reason};

type Observer<'a, W> = &'a mut dyn FnMut(Event<'_, NodeId, W>);

pub(super) struct Translation<W: Cost> {
    pub states: Graph<W>,
    pub ports: [Ports<W>; 2],
    pub direct: Option<Direct<W>>,
}

impl<W: Cost> Translation<W> {
    pub fn new(graph: &Graph<W>, [from, to]: &[Vec<Located<W>>; 2]) -> Self {
        let states = graph.states();
        let ports = [graph.departures(&states, from), graph.arrivals(&states, to)];
        Self { ports, direct: graph.best_direct(from, to), states }
    }

    /// A direct path is a ceiling, so that the search stays near.
    fn route(&self, outer: &Route<W>) -> Route<W> {
        let mut route = self.states.route_with_ends(Ok(self.ports.each_ref().map(Ports::ends)));
        route.max_cost = outer.max_cost.into_iter().chain(self.direct.map(|it| it.cost)).reduce(lesser);
        route.limits(outer.limits.clone()).algorithm(outer.algorithm)
    }

    fn projected(&self, path: GraphPath<W>) -> GraphPath<W> {
        let ends = [path.nodes[0], path.nodes[path.edges.len()]];
        let crossings = [0, 1].map(|side| self.ports[side].at(ends[side]).and_then(|port| port.crossing));
        self.states.projected(path, crossings)
    }

    /// Weighs the direct path, if there is one, against what the search found.
    fn or_direct<T>(
        &self,
        outcome: Outcome<T, W>,
        ceiling: Option<W>,
        cost_of: impl Fn(&T) -> W,
        answer: impl Fn(Direct<W>) -> T,
    ) -> Result<Outcome<T, W>, Error> {
        let (Some(direct), stats) = (self.direct, outcome.stats()) else { return Ok(outcome) };
        let fits = ceiling.is_none_or(|most| direct.cost <= most);
        let bound = |known: Option<W>| known.map(|known| lesser(known, direct.cost));
        Ok(match outcome {
            Outcome::Found { ref answer, .. } if cost_of(answer) < direct.cost => outcome,
            Outcome::Stopped { reason, best, lower_bound, .. } if reason != Reason::Cost || !fits => {
                let own = (fits && direct.cost < W::CAP).then(|| answer(direct));
                Outcome::stopped(reason, best.or(own), bound(lower_bound), stats)
            }
            _ if !fits => Outcome::stopped(Reason::Cost, None, Some(direct.cost), stats),
            _ if direct.cost >= W::CAP => return Err(Error::Overflow),
            _ => Outcome::answered(answer(direct), Guarantee::Optimal, stats),
        })
    }

    pub fn shortest(&self, outer: &Route<W>, observer: Option<Observer<'_, W>>) -> RouteResult<W> {
        let outcome = match observer {
            None => self.route(outer).find_shortest(false, &mut ()),
            Some(observer) => {
                let mut relay = |event: Event<'_, NodeId, W>| self.relay(event, observer);
                self.route(outer).find_shortest(true, &mut (&mut relay as Observer<'_, W>))
            }
        };
        self.or_direct(outcome?.map(|path| self.projected(path)), outer.max_cost, |it| it.cost, Direct::path)
    }

    fn relay(&self, event: Event<'_, NodeId, W>, observer: Observer<'_, W>) {
        let node = |state: &NodeId| self.states.node_at(*state);
        match event {
            Event::Opened { state, parent, cost, estimate, .. } => {
                observer(Event::opened(&node(state), parent.map(node).as_ref(), cost, estimate));
            }
            Event::Expanded { state, cost, .. } => observer(Event::expanded(&node(state), cost)),
            Event::Arrived { state, cost, .. } => observer(Event::arrived(&node(state), cost)),
            other => observer(other),
        }
    }

    pub fn cost(&self, outer: &Route<W>) -> Result<Outcome<W, W>, Error> {
        self.or_direct(self.route(outer).find_cost()?, outer.max_cost, |&cost| cost, |direct| direct.cost)
    }

    /// Two points on one edge have just their shortest path.
    pub fn alternatives(
        &self,
        outer: &Route<W>,
        variety: Variety,
    ) -> Result<Outcome<Vec<Alternative<W>>, W>, Error> {
        if self.direct.is_some() {
            return Ok(self.shortest(outer, None)?.map(|path| vec![Alternative::first(path)]));
        }
        let project = |route: Alternative<W>| Alternative { path: self.projected(route.path), ..route };
        Ok(self.route(outer).alternatives(variety)?.map(|routes| routes.into_iter().map(project).collect()))
    }
}
