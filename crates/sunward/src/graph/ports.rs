//! Between locations and states: where a search of the [states](super::turns) starts and stops, and what its paths mean.

use foldhash::HashMap;

use super::ends::Ends;
use super::location::Crossing;
use super::{EdgeId, Graph, GraphPath, Location, NodeId};
use crate::{Cost, Path};

/// A query's end, and the cost of starting or stopping there.
pub(super) type Located<W> = (Location, W);

/// A state at which a search starts or stops for one of a query's ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port<W> {
    pub state: NodeId,
    pub offset: W,
    pub location: Location,
    /// The edge between the state and a point.
    pub crossing: Option<Crossing>,
}

/// By state, the cheapest first.
#[derive(Clone, Debug)]
pub(super) struct Ports<W>(pub Vec<Port<W>>);

impl<W: Cost> Ports<W> {
    fn new(mut ports: Vec<Port<W>>) -> Self {
        ports.sort_by_key(|port| (port.state, port.offset.key()));
        Self(ports)
    }

    pub fn ends(&self) -> Ends<W> {
        Ends::of(self.0.iter().map(|port| (port.state, port.offset)).collect())
    }

    /// The positions of a state's ports.
    pub fn range(&self, state: NodeId) -> std::ops::Range<usize> {
        self.0.partition_point(|port| port.state < state)..self.0.partition_point(|port| port.state <= state)
    }

    /// The cheapest port at a state.
    pub fn at(&self, state: NodeId) -> Option<&Port<W>> {
        self.0[self.range(state)].first()
    }
}

/// A path that stays on one edge, from the first point to the second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Direct<W> {
    pub cost: W,
    pub crossings: [Crossing; 2],
}

impl<W: Cost> Direct<W> {
    /// Whether the two points are one.
    pub fn is_still(self) -> bool {
        self.crossings[0].share == self.crossings[1].share
    }

    pub fn path(self) -> GraphPath<W> {
        let [from, to] = self.crossings;
        let mut path = Path::new(self.cost, vec![from.tail, from.head], vec![from.edge]);
        path.skipped = [from.share, 1.0 - to.share];
        path
    }
}

impl<W: Cost> Graph<W> {
    /// Whether a query with these ends must go by way of ports.
    #[inline]
    pub(super) fn needs_ports(&self, mut ends: impl Iterator<Item = Location>) -> bool {
        self.turning.is_some() || ends.any(|end| end.along().is_some())
    }

    /// The open crossings of a point, each with its edge's weight.
    fn open_crossings(&self, location: Location) -> impl Iterator<Item = (Crossing, W)> {
        self.crossings(location).filter_map(|crossing| Some((crossing, self.weight_of(crossing.edge)?)))
    }

    /// The transitions of `states` by which a crossing is made from one state, each with the state that it leads to.
    fn transitions(
        states: &Self,
        from: NodeId,
        crossing: Crossing,
    ) -> impl Iterator<Item = (EdgeId, NodeId)> {
        let links =
            states.forward().links.of(from.0).iter().map(|link| (EdgeId(link.edge), NodeId(link.node)));
        links.filter(move |&(transition, _)| states.edge_at(transition) == crossing.edge)
    }

    /// Where paths from these ends start. `states` are this handle's.
    pub(super) fn departures(&self, states: &Self, ends: &[Located<W>]) -> Ports<W> {
        let mut ports = Vec::with_capacity(2 * ends.len());
        for &(location, offset) in ends {
            if location.along().is_none() {
                ports.push(Port { state: location.node(), offset, location, crossing: None });
            }
            for (crossing, weight) in self.open_crossings(location) {
                let offset = offset.capped_plus(weight.minus(crossing.cost_before(weight)));
                let onward = Self::transitions(states, crossing.tail, crossing);
                ports.extend(onward.map(|(_, state)| Port {
                    state,
                    offset,
                    location,
                    crossing: Some(crossing),
                }));
            }
        }
        ports.retain(|port| !states.is_closed(port.state));
        Ports::new(ports)
    }

    /// Where paths to these ends stop.
    pub(super) fn arrivals(&self, states: &Self, ends: &[Located<W>]) -> Ports<W> {
        let mut ports = Vec::with_capacity(8 * ends.len());
        for &(location, offset) in ends {
            if location.along().is_none() {
                let all = states.states_at(location.node());
                ports.extend(all.map(|state| Port { state, offset, location, crossing: None }));
            }
            for (crossing, weight) in self.open_crossings(location) {
                let offset = offset.capped_plus(crossing.cost_before(weight));
                for state in states.states_at(crossing.tail) {
                    ports.extend(Self::transitions(states, state, crossing).map(|(transition, _)| {
                        let offset = offset.capped_plus(self.price_of(transition));
                        Port { state, offset, location, crossing: Some(crossing) }
                    }));
                }
            }
        }
        ports.retain(|port| !states.is_closed(port.state));
        Ports::new(ports)
    }

    /// Calls `each` with the positions of every two ends that a path along one edge joins, and with that path.
    pub(super) fn each_direct(
        &self,
        from: &[Located<W>],
        to: &[Located<W>],
        mut each: impl FnMut([usize; 2], Direct<W>),
    ) {
        let mut by_edge: HashMap<EdgeId, Vec<usize>> = HashMap::default();
        for (column, (location, _)) in to.iter().enumerate() {
            location.along().into_iter().for_each(|(edge, _)| by_edge.entry(edge).or_default().push(column));
        }
        for (row, &(start, before)) in from.iter().enumerate() {
            for &column in start.along().and_then(|(edge, _)| by_edge.get(&edge)).into_iter().flatten() {
                let (end, after) = to[column];
                let mut both = self.open_crossings(start).zip(self.open_crossings(end));
                if let Some(((first, weight), (second, _))) = both.find(|(a, b)| a.0.share <= b.0.share) {
                    let between = second.cost_before(weight).minus(first.cost_before(weight));
                    let cost = before.capped_plus(between).capped_plus(after);
                    each([row, column], Direct { cost, crossings: [first, second] });
                }
            }
        }
    }

    /// The cheapest path along one edge between these ends.
    pub(super) fn best_direct(&self, from: &[Located<W>], to: &[Located<W>]) -> Option<Direct<W>> {
        let mut best: Option<Direct<W>> = None;
        self.each_direct(from, to, |_, direct| {
            best = best.filter(|it| it.cost <= direct.cost).or(Some(direct))
        });
        best
    }

    /// A path of this graph of states as one of nodes and edges, with the edges that lead from and to points.
    pub(super) fn projected(
        &self,
        mut path: GraphPath<W>,
        [first, last]: [Option<Crossing>; 2],
    ) -> GraphPath<W> {
        path.nodes.iter_mut().for_each(|state| *state = self.node_at(*state));
        path.edges.iter_mut().for_each(|transition| *transition = self.edge_at(*transition));
        if let Some(Crossing { edge, tail, share, .. }) = first {
            path.nodes.insert(0, tail);
            path.edges.insert(0, edge);
            path.skipped[0] = share;
        }
        if let Some(Crossing { edge, head, share, .. }) = last {
            path.nodes.push(head);
            path.edges.push(edge);
            path.skipped[1] = 1.0 - share;
        }
        path
    }
}
