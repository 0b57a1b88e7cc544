//! Betweenness, by Brandes's algorithm.
//!
//! A wave gives the distances. The *tight* arcs, which lie on shortest paths, are then put in topological order by Kahn's
//! algorithm, which unlike the order of distance also holds where weights are zero.

use std::hint::select_unpredictable;

use super::Centrality;
use crate::graph::ends::Ends;
use crate::graph::wave::{Unguided, Wave};
use crate::graph::{Direction, EdgeId, Graph, NodeId};
use crate::memory::prefetch;
use crate::{Cost, Error, Meter};

/// How many nodes ahead their links are fetched.
const LOOKAHEAD: usize = 8;

/// For each node and edge, the sum over all pairs of the share of their shortest paths that pass it.
///
/// In an undirected graph, a pair counts half in each direction. Parallel edges make different paths.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Betweenness {
    /// By node, of the paths that pass through it.
    pub nodes: Vec<f64>,
    /// By node, of the paths that start or end there.
    pub ends: Vec<f64>,
    /// In the order of [`Graph::edges`].
    pub edges: Vec<f64>,
}

/// A sum in fixed point, which is the same in any order.
#[derive(Clone, Copy, Default)]
struct Sum(u128);

impl Sum {
    const ONE: f64 = (1u64 << 62) as f64;

    #[inline]
    fn add(&mut self, value: f64) {
        let whole = value as i64;
        self.0 += ((whole as u128) << 62) + ((value - whole as f64) * Self::ONE) as i64 as u128;
    }
}

#[derive(Clone, Copy, Default)]
struct State {
    /// How many shortest paths lead here.
    paths: f64,
    /// The share of those to a target that end here, and the source's dependency on what lies beyond.
    own: f64,
    beyond: f64,
    /// How many tight arcs lead here, and how many of them are not yet in order.
    parents: u32,
    waiting: u32,
}

#[derive(Clone, Copy, Default)]
struct Tight {
    tail: u32,
    head: u32,
    transition: u32,
}

struct Worker {
    states: Vec<State>,
    /// By state, where its tight arcs are in `unordered`. Between searches, all `UNSEEN`.
    ranges: Vec<[u32; 2]>,
    unordered: Vec<Tight>,
    arcs: Vec<Tight>,
    order: Vec<u32>,
    /// By node: through it, and at it as an end.
    nodes: Vec<[Sum; 2]>,
    edges: Vec<Sum>,
}

const UNSEEN: [u32; 2] = [1, 0];

impl Worker {
    /// Lists the tight arcs by their tails. Returns how many states are reached.
    fn find_tight<W: Cost>(&mut self, graph: &Graph<W>, wave: &Wave<W>) -> Result<usize, Error> {
        let (side, scanned, mut count, mut reached) = (graph.forward(), wave.scanned(), 0, 0);
        for (at, &tail) in scanned.iter().enumerate() {
            if let Some(&[near, .., far]) = scanned.get(at + LOOKAHEAD..=at + 2 * LOOKAHEAD) {
                side.links.prefetch(far);
                prefetch(&self.ranges, far as usize);
                prefetch(side.links.all(), side.links.indices(near).start as usize);
                wave.prefetch(near);
            }
            if self.ranges[tail as usize] != UNSEEN {
                continue;
            }
            let (distance, start) = (wave.distance(tail), count);
            if distance >= W::CAP {
                return Err(Error::Overflow);
            }
            self.unordered
                .resize(self.unordered.len().max(count + side.links.of(tail).len()), Tight::default());
            for link in side.of(tail) {
                self.unordered[count] = Tight { tail, head: link.node, transition: link.edge };
                count += usize::from(
                    (distance.capped_plus(link.weight) == wave.distance(link.node)) & (link.node != tail),
                );
            }
            (self.ranges[tail as usize], reached) = ([start as u32, count as u32], reached + 1);
        }
        for arc in &self.unordered[..count] {
            let head = &mut self.states[arc.head as usize];
            (head.parents, head.waiting) = (head.parents + 1, head.waiting + 1);
        }
        Ok(reached)
    }

    /// Counts the paths in topological order. It leaves out whatever a cycle leads to.
    fn count_paths(&mut self, source: u32, reached: usize) {
        let Self { states, ranges, unordered, arcs, order, .. } = self;
        arcs.clear();
        order.resize(reached + 1, 0);
        (order[0], states[source as usize].paths) = (source, 1.0);
        let (mut done, mut end) = (0, usize::from(states[source as usize].waiting == 0));
        while done < end {
            let tail = order[done] as usize;
            let ([first, last], paths) = (std::mem::replace(&mut ranges[tail], UNSEEN), states[tail].paths);
            for &arc in &unordered[first as usize..last as usize] {
                let head = &mut states[arc.head as usize];
                (head.paths, head.waiting) = (head.paths + paths, head.waiting - 1);
                order[end] = arc.head;
                end += usize::from(head.waiting == 0);
                prefetch(ranges, arc.head as usize);
                arcs.push(arc);
            }
            done += 1;
        }
        order.truncate(end);
    }
}

impl<W: Cost> Centrality<'_, W> {
    /// How much each node and edge lies between the sources and the targets. Sums over parts of the sources add up.
    ///
    /// Two paths tie only if their costs are equal, so floats that differ by rounding do not.
    ///
    /// # Errors
    /// [`Error::Invalid`] if shortest paths can go round a cycle that costs nothing, or are more than a float can count;
    /// [`Error::UnknownNode`], [`Error::Overflow`] or [`Error::Stopped`].
    pub fn betweenness(&self) -> Result<Betweenness, Error> {
        self.betweenness_by(false)
    }

    /// With `splits_evenly`, what passes a node that is no target goes in equal parts to the arcs into it, as in
    /// NetworkX's `edge_betweenness_centrality_subset`.
    #[doc(hidden)]
    pub fn betweenness_by(&self, splits_evenly: bool) -> Result<Betweenness, Error> {
        let (graph, states) = (&self.graph, self.graph.states());
        let worker = || Worker {
            states: vec![State::default(); states.node_count()],
            ranges: vec![UNSEEN; states.node_count()],
            unordered: Vec::new(),
            arcs: Vec::new(),
            order: Vec::new(),
            nodes: vec![Default::default(); graph.node_count()],
            edges: vec![Sum::default(); graph.edges().len()],
        };
        let workers = self.share_out(worker, |worker, (_, source), meter| match graph.is_closed(source) {
            true => Ok(()),
            false => self.add_source(&states, (source, splits_evenly), worker, meter),
        })?;
        let scale = Sum::ONE * if graph.direction() == Direction::Undirected { 2.0 } else { 1.0 };
        let totals = |count: usize, part: &dyn Fn(&Worker, usize) -> Sum| {
            Vec::from_iter(
                (0..count).map(|at| workers.iter().map(|it| part(it, at).0).sum::<u128>() as f64 / scale),
            )
        };
        Ok(Betweenness {
            nodes: totals(graph.node_count(), &|worker, node| worker.nodes[node][0]),
            ends: totals(graph.node_count(), &|worker, node| worker.nodes[node][1]),
            edges: totals(graph.edges().len(), &|worker, edge| worker.edges[edge]),
        })
    }

    fn add_source(
        &self,
        graph: &Graph<W>,
        (source, splits_evenly): (NodeId, bool),
        worker: &mut Worker,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let mut wave = graph.wave_from(&Ends::Node(source));
        while !wave.is_exhausted() {
            wave.advance(graph.forward(), &mut Unguided, meter, 0)?;
        }
        let reached = worker.find_tight(graph, &wave)?;
        worker.count_paths(source.0, reached);
        let Worker { states, arcs, order, nodes, edges, .. } = worker;
        if order.len() < reached {
            return Err(Error::Invalid(
                "shortest paths can go round a cycle of edges that cost nothing, or too little to show in a sum, so they cannot \
                 be counted; give those edges a small weight"
                    .into(),
            ));
        }
        for &state in &order[1..] {
            let (node, paths) = (graph.node_at(NodeId(state)), states[state as usize].paths);
            let share = || {
                // Under turn rules, the shortest paths to a node are those to its nearest states.
                let (own, all) = (wave.distance(state), graph.states_at(node));
                let tied =
                    all.clone().filter(|it| wave.distance(it.0) == own).map(|it| states[it.index()].paths);
                if all.clone().any(|it| wave.distance(it.0) < own) { 0.0 } else { paths / tied.sum::<f64>() }
            };
            let own = match self.is_target(node) && node != source {
                _ if !paths.is_finite() => {
                    return Err(Error::Invalid("more shortest paths tie than a float can count".into()));
                }
                true if self.graph.has_turns() => share(),
                is_target => f64::from(u8::from(is_target)),
            };
            states[state as usize].own = own;
        }
        for arc in arcs.iter().rev() {
            let (head, tail) = (states[arc.head as usize], &mut states[arc.tail as usize]);
            let is_even = splits_evenly && head.own == 0.0;
            let [part, whole] =
                select_unpredictable(is_even, [1.0, head.parents.into()], [tail.paths, head.paths]);
            let passing = part / whole * (head.own + head.beyond);
            tail.beyond += passing;
            edges[graph.edge_at(EdgeId(arc.transition)).index()].add(passing);
        }
        for &state in order.iter() {
            let State { own, beyond, .. } = std::mem::take(&mut states[state as usize]);
            let [through, at] = &mut nodes[graph.node_at(NodeId(state)).index()];
            let [passing, ending] = if state == source.0 { [0.0, beyond] } else { [beyond, own] };
            through.add(passing);
            at.add(ending);
        }
        Ok(())
    }
}
