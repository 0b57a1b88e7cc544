//! All the solutions of an implicit problem, in order of cost.
//!
//! A* writes down the part of the space that it expands. Every solution cheaper than the least *f* in its
//! queue lies within that part, where the graph algorithms list them. When they run out, A* goes on, and
//! the listing starts again over the larger graph.

use std::hash::Hash;

use foldhash::HashSet;
use sunward_core::raw::Explorer;

use crate::graph::{Direction, Edge, EdgeId, Graph, Names, NodeId, Paths};
use crate::problem::ProblemPath;
use crate::{Cost, Error, Goal, Heuristic, Observer, Path, Problem, Query, Reason, Stats};

/// The written-down graph has a node before all starts and one after all goals.
const SOURCE: NodeId = NodeId::new(0);
const SINK: NodeId = NodeId::new(1);

fn node_of(id: u32) -> NodeId {
    NodeId::new(id + 2)
}

pub(super) struct ByCost<P: Problem, G, H, O> {
    search: Explorer<P, G, H, O>,
    ceiling: Option<P::Cost>,
    edges: Vec<Edge<P::Cost>>,
    labels: Vec<Option<P::Label>>,
    /// Whether each state's edges are written down. A reopened state must not add them twice.
    recorded: Vec<bool>,
    listing: Option<Paths<P::Cost>>,
    /// The solutions handed out, which a new listing passes over.
    listed: HashSet<Vec<EdgeId>>,
    listed_bytes: usize,
}

impl<P, G, H, O> ByCost<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    pub fn new(query: Query<P, G, H, O>) -> Result<Self, Error<P::Error>> {
        Error::require_number::<P::Cost>("listing solutions beyond the cheapest")?;
        let (ceiling, search) = (query.ceiling(), Explorer::new(query)?);
        let starts = 0..search.state_count() as u32;
        Ok(Self {
            ceiling,
            edges: starts
                .clone()
                .map(|start| Edge { from: SOURCE, to: node_of(start), weight: P::Cost::ZERO })
                .collect(),
            labels: starts.map(|_| None).collect(),
            search,
            recorded: Vec::new(),
            listing: None,
            listed: HashSet::default(),
            listed_bytes: 0,
        })
    }

    pub fn stats(&self) -> Stats {
        self.search.meter().stats()
    }

    /// The least cost of any solution that the written-down graph lacks.
    fn horizon(&mut self) -> Option<P::Cost> {
        let horizon = self.search.front()?.0;
        Some(horizon).filter(|&horizon| !self.is_unwanted(horizon))
    }

    fn is_unwanted(&self, cost: P::Cost) -> bool {
        self.ceiling.is_some_and(|ceiling| cost > ceiling)
    }

    fn tick(&mut self) -> Result<(), Reason> {
        // The graph holds the edges three more times.
        let written = 4 * size_of_val(&self.edges[..]) + size_of_val(&self.labels[..]) + self.listed_bytes;
        // One expansion can write down any number of edges, so memory is checked each time.
        self.search.meter().check_memory(self.search.bytes() + written)?;
        self.search.meter_mut().tick(|| 0)
    }

    pub fn find_next(&mut self) -> Result<Option<ProblemPath<P>>, Error<P::Error>> {
        loop {
            let cost = self.listing.as_mut().map_or(Ok(None), Paths::next_cost).map_err(Error::widen)?;
            let cost = cost.filter(|&cost| !self.is_unwanted(cost));
            match (cost, self.horizon()) {
                (None, None) => {
                    return if self.search.cut()?.is_some() && self.listed.is_empty() {
                        Err(Reason::Cost.into())
                    } else {
                        Ok(None)
                    };
                }
                (_, Some(horizon)) if cost.is_none_or(|cost| cost > horizon) => self.grow()?,
                _ => {
                    self.tick()?;
                    let Some(Path { cost, nodes, edges, .. }) =
                        self.listing.as_ref().and_then(Paths::current)
                    else {
                        continue;
                    };
                    if self.listed.contains(&edges) {
                        continue;
                    }
                    let state = |node: &NodeId| self.search.state(node.index() as u32 - 2).clone();
                    let nodes = nodes[1..nodes.len() - 1].iter().map(state).collect();
                    let labels = edges.iter().filter_map(|edge| self.labels[edge.index()].clone()).collect();
                    self.listed_bytes += size_of_val(&edges[..]) + 64;
                    self.listed.insert(edges);
                    return Ok(Some(Path::new(cost, nodes, labels)));
                }
            }
        }
    }

    /// Runs A* to its first goal, or later for half as long again as it has run, and begins a new listing.
    fn grow(&mut self) -> Result<(), Error<P::Error>> {
        let enough = self.listing.take().map(|_| self.edges.len() * 3 / 2 + 64);
        while self.horizon().is_some()
            && enough.is_none_or(|enough| self.edges.len() < enough)
            && let Some((_, id)) = self.search.front()
        {
            self.tick()?;
            self.recorded.resize(self.search.state_count(), false);
            let first_time = !std::mem::replace(&mut self.recorded[id as usize], true);
            let mut record = |to, weight, label| {
                if first_time {
                    self.edges.push(Edge { from: node_of(id), to, weight });
                    self.labels.push(label);
                }
            };
            if !self
                .search
                .expand(id, |next, step, label| record(node_of(next), step, Some(label.clone())))?
            {
                continue;
            }
            record(SINK, P::Cost::ZERO, None);
            if enough.is_none() {
                break;
            }
        }
        let names = Names::numbered(0, self.search.state_count() + 2).map_err(Error::widen)?;
        let graph = Graph::new(names, self.edges.clone(), Direction::Directed).map_err(Error::widen)?;
        self.listing = Some(
            graph.route(SOURCE, SINK).parallel_edges(true).limits(self.search.meter().remaining()).paths(),
        );
        Ok(())
    }
}
