//! Link loading: trips in, and the flow on each edge out.

use rayon::prelude::*;

use super::{Changes, EdgeId, Graph, Location, NONE, NodeRef};
use crate::{Cost, Error, Limits, Meter, Outcome, Stats};

/// Origins are summed in this many fixed groups, so that rounding does not depend on the number of threads.
const GROUPS: usize = 16;
/// A path from the index costs about what a plain search of this many nodes does.
const NODES_PER_PATH: usize = 256;

#[derive(Clone, Copy, Debug)]
struct Trip {
    ends: [Location; 2],
    amount: f64,
    /// Its position among those given.
    position: usize,
}

/// A request for a [`Load`]; see [`Graph::load`].
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `solve` is called"]
pub struct LoadQuery<W: Cost> {
    graph: Graph<W>,
    trips: Result<Vec<Trip>, Error>,
    limits: Limits,
}

/// Trips as they load a graph's edges.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// The amount that crosses each edge, in the order of [`Graph::edges`]. An undirected edge has both ways together.
    pub flows: Vec<f64>,
    /// The sum of each trip's amount times its cost.
    pub cost: f64,
    /// The positions of the trips that have an amount but no path, in order. They load nothing.
    pub unreachable: Vec<usize>,
    /// The work done. `generated` is not counted.
    pub stats: Stats,
}

impl<W: Cost> Graph<W> {
    /// Begins a request to send each `(from, to, amount)` along one shortest path, and to add up what crosses each edge:
    /// an all-or-nothing assignment. It takes one search for each origin.
    ///
    /// ```
    /// let graph = sunward::Graph::directed([("a", "b", 4), ("b", "c", 5), ("a", "c", 10)])?;
    /// let load = graph.load([("a", "c", 100.0), ("b", "c", 20.0), ("c", "a", 1.0)]).solve()?;
    /// assert_eq!((load.flows, load.unreachable), (vec![100.0, 120.0, 0.0], vec![2]));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn load<N: NodeRef>(&self, trips: impl IntoIterator<Item = (N, N, f64)>) -> LoadQuery<W> {
        let checked = trips.into_iter().enumerate().map(|(position, (from, to, amount))| {
            let amount = Error::check(amount, format_args!("the amount of trip {position}"))?;
            Ok(Trip { ends: [self.location(from)?, self.location(to)?], amount, position })
        });
        LoadQuery { graph: self.clone(), trips: checked.collect(), limits: Limits::new() }
    }
}

impl<W: Cost> LoadQuery<W> {
    /// Gives up at these limits. Time covers all the trips, and expansions each search.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Answers for the graph with these changes.
    pub fn changes(mut self, changes: &Changes<W>) -> Self {
        self.trips = self.graph.apply(changes).and(self.trips);
        self
    }

    /// Loads the trips, on all threads of the current rayon pool.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], [`Error::InvalidCost`] for a bad amount, [`Error::Overflow`] or [`Error::Stopped`].
    pub fn solve(self) -> Result<Load, Error> {
        let (graph, mut trips, mut meter) = (&self.graph, self.trips?, Meter::start(self.limits));
        trips.retain(|trip| trip.amount > 0.0 && trip.ends[0] != trip.ends[1]);
        trips.sort_by_key(|trip| (trip.ends[0].node(), trip.ends.iter().any(|end| end.along().is_some())));
        let origins = Vec::from_iter(trips.chunk_by(|a, b| a.ends[0] == b.ends[0]));
        meter.check(GROUPS.min(origins.len()) * graph.edges().len() * size_of::<f64>())?;
        let group = |origins: &[&[Trip]]| {
            let mut loader = Loader { graph, load: empty(graph), branches: Vec::new() };
            origins.iter().try_for_each(|trips| loader.load(trips, &meter)).map(|()| loader.load)
        };
        let groups = origins.par_chunks(origins.len().div_ceil(GROUPS).max(1)).map(group);
        let mut total = empty(graph);
        for part in groups.collect::<Result<Vec<_>, Error>>()? {
            total.flows.iter_mut().zip(part.flows).for_each(|(sum, flow)| *sum += flow);
            total.unreachable.extend(part.unreachable);
            total.cost += part.cost;
            total.stats.expanded += part.stats.expanded;
        }
        total.unreachable.sort_unstable();
        total.stats.elapsed = meter.stats().elapsed;
        let is_finite = total.cost.is_finite() && total.flows.iter().all(|flow| flow.is_finite());
        if is_finite { Ok(total) } else { Err(Error::Overflow) }
    }
}

fn empty<W: Cost>(graph: &Graph<W>) -> Load {
    Load {
        flows: vec![0.0; graph.edges().len()],
        cost: 0.0,
        unreachable: Vec::new(),
        stats: Stats::default(),
    }
}

/// A state on the tree of one origin's paths.
#[derive(Clone, Copy, Default)]
struct Branch {
    amount: f64,
    /// How many states hang from it and have not passed their amounts on.
    waiting: u32,
    is_used: bool,
}

struct Loader<'a, W: Cost> {
    graph: &'a Graph<W>,
    load: Load,
    /// By state. Between origins, all unused.
    branches: Vec<Branch>,
}

impl<W: Cost> Loader<'_, W> {
    fn load(&mut self, trips: &[Trip], whole: &Meter) -> Result<(), Error> {
        let states = self.graph.states();
        let has_points = trips.iter().flat_map(|trip| trip.ends).any(|end| end.along().is_some());
        if has_points || (states.has_exact_index() && trips.len() * NODES_PER_PATH < states.node_count()) {
            return trips.iter().try_for_each(|trip| self.load_path(trip, whole));
        }
        let mut meter = Meter::start(whole.remaining());
        self.load_tree(trips, &states, &mut meter)?;
        self.load.stats.expanded += meter.expanded;
        Ok(())
    }

    fn load_path(&mut self, trip: &Trip, whole: &Meter) -> Result<(), Error> {
        let outcome = self.graph.route(trip.ends[0], trip.ends[1]).limits(whole.remaining()).shortest()?;
        self.load.stats.expanded += outcome.stats().expanded;
        if let Outcome::Unreachable { .. } = outcome {
            self.load.unreachable.push(trip.position);
            return Ok(());
        }
        let path = outcome.found()?;
        for (step, edge) in path.edges.iter().enumerate() {
            let (from, to) = super::shapes::shares_used(&path, step).into_inner();
            self.load.flows[edge.index()] += trip.amount * (to - from);
        }
        self.load.cost += trip.amount * path.cost.to_f64();
        Ok(())
    }

    /// Amounts are passed from the leaves to the root, so each edge of the tree is visited twice.
    fn load_tree(&mut self, trips: &[Trip], states: &Graph<W>, meter: &mut Meter) -> Result<(), Error> {
        let Self { graph, load, branches } = self;
        branches.resize(states.node_count(), Branch::default());
        let mut wave = states.wave_from(&graph.departures(states, &[(trips[0].ends[0], W::ZERO)]).ends());
        let mut destinations = Vec::with_capacity(trips.len());
        for trip in trips {
            let ends = graph.arrivals(states, &[(trip.ends[1], W::ZERO)]).ends();
            match states.settle_nearest(&mut wave, states.forward(), &ends, meter)? {
                None => load.unreachable.push(trip.position),
                Some((_, cost)) if cost >= W::CAP => return Err(Error::Overflow),
                Some((state, cost)) => {
                    load.cost += trip.amount * cost.to_f64();
                    branches[state.index()].amount += trip.amount;
                    destinations.push(state.0);
                }
            }
        }
        for mut state in destinations.iter().copied() {
            while !std::mem::replace(&mut branches[state as usize].is_used, true)
                && wave.label(state).parent != NONE
            {
                state = wave.label(state).parent;
                branches[state as usize].waiting += 1;
            }
        }
        for mut state in destinations {
            while let Branch { amount, waiting: 0, is_used: true } = branches[state as usize] {
                branches[state as usize] = Branch::default();
                let label = wave.label(state);
                let Some(parent) = branches.get_mut(label.parent as usize) else { break };
                load.flows[states.edge_at(EdgeId(label.edge)).index()] += amount;
                (parent.amount, parent.waiting, state) =
                    (parent.amount + amount, parent.waiting - 1, label.parent);
            }
        }
        Ok(())
    }
}
