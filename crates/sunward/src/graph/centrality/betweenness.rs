//! Betweenness, by Brandes's algorithm.
//!
//! A wave gives the distances. States are then known by their *place* in its order of scans, which keeps the ends of an
//! arc near each other in memory. That order is nearly topological for the *tight* arcs, which lie on shortest paths.
//! Where it is not, as with ties or weights of zero, an arc waits until all those into its tail have been counted.

use std::hint::select_unpredictable;

use super::Centrality;
use crate::graph::ends::Ends;
use crate::graph::wave::Guide;
use crate::graph::{Direction, EdgeId, Graph, NodeId};
use crate::memory::prefetch;
use crate::{Cost, Error, Meter, memory};

/// How many nodes ahead their links are fetched.
const LOOKAHEAD: usize = 8;
/// The links of so many states are listed, and their heads fetched, before any is tested.
const BATCH: usize = 128;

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
    /// In the order of [`Graph::edges`]. Empty if [`Centrality::edges`] turned them off.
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

/// Its ends are places.
#[derive(Clone, Copy, Default)]
struct Tight {
    tail: u32,
    head: u32,
    transition: u32,
}

/// A state's last scan.
#[derive(Clone, Copy)]
struct Scan<W> {
    distance: W,
    place: u32,
}

/// Records a wave.
struct Scans<W> {
    /// By state. An earlier wave's entry is told by its place, which now holds another state or none.
    last: Vec<Scan<W>>,
    /// By place.
    states: Vec<u32>,
}

impl<W: Cost> Guide<W> for Scans<W> {
    #[inline]
    fn key(&mut self, _: u32, distance: W) -> W {
        distance
    }

    #[inline]
    fn expanded(&mut self, state: u32, distance: W) {
        self.last[state as usize] = Scan { distance, place: self.states.len() as u32 };
        self.states.push(state);
    }
}

impl<W: Cost> Scans<W> {
    fn of(&self, state: NodeId) -> Option<Scan<W>> {
        Some(self.last[state.index()]).filter(|scan| self.states.get(scan.place as usize) == Some(&state.0))
    }
}

struct Worker<W> {
    scans: Scans<W>,
    /// By place.
    states: Vec<State>,
    /// A batch of links, each with the distance that it leads to. Their heads are still states.
    candidates: Vec<(Tight, W)>,
    /// The tight arcs in the order of their tails, with room after them; and in topological order.
    by_tail: Vec<Tight>,
    arcs: Vec<Tight>,
    /// By node: through it, and at it as an end.
    nodes: Vec<[Sum; 2]>,
    edges: Vec<Sum>,
}

impl<W: Cost> Worker<W> {
    /// Lists the tight arcs by their tails, and returns their number.
    fn find_tight(&mut self, graph: &Graph<W>) -> Result<usize, Error> {
        let (Scans { last, states: scanned }, by_tail) = (&self.scans, &mut self.by_tail);
        let (side, mut count) = (graph.forward(), 0);
        for start in (0..scanned.len()).step_by(BATCH) {
            for (tail, &state) in (start as u32..).zip(&scanned[start..]).take(BATCH) {
                if let Some(&far) = scanned.get(tail as usize + 4 * LOOKAHEAD) {
                    let near = scanned[tail as usize + 2 * LOOKAHEAD];
                    let indices = side.links.indices(near);
                    side.links.prefetch(far);
                    prefetch(side.links.all(), indices.start as usize);
                    prefetch(side.links.all(), (indices.end as usize).wrapping_sub(1));
                    prefetch(last, near as usize);
                }
                let Scan { distance, place } = last[state as usize];
                if place != tail {
                    continue;
                } else if distance >= W::CAP {
                    return Err(Error::Overflow);
                }
                for link in side.of(state) {
                    prefetch(last, link.node as usize);
                    let arc = Tight { tail, head: link.node, transition: link.edge };
                    self.candidates.push((arc, distance.capped_plus(link.weight)));
                }
            }
            by_tail.resize(by_tail.len().max(count + self.candidates.len()), Tight::default());
            for (arc, through) in self.candidates.drain(..) {
                let head = last[arc.head as usize];
                by_tail[count] = Tight { head: head.place, ..arc };
                count += usize::from((through == head.distance) & (head.place != arc.tail));
            }
        }
        self.states.clear();
        self.states.resize(scanned.len(), State::default());
        for arc in &by_tail[..count] {
            let head = &mut self.states[arc.head as usize];
            (head.parents, head.waiting) = (head.parents + 1, head.waiting + 1);
        }
        Ok(count)
    }

    /// Counts the paths in topological order. It leaves out the arcs that a cycle leads to.
    fn count_paths(&mut self, tight_count: usize) {
        let (by_tail, states, arcs) = (&self.by_tail[..tight_count], &mut self.states[..], &mut self.arcs);
        let mut late = Vec::new();
        arcs.clear();
        states[0].paths = 1.0;
        for &next in by_tail {
            let mut ready = Some(next).filter(|it| states[it.tail as usize].waiting == 0);
            while let Some(arc) = ready {
                let (paths, head) = (states[arc.tail as usize].paths, &mut states[arc.head as usize]);
                (head.paths, head.waiting) = (head.paths + paths, head.waiting - 1);
                arcs.push(arc);
                if arc.head < next.tail && head.waiting == 0 {
                    let first = by_tail.partition_point(|it| it.tail < arc.head);
                    late.extend(by_tail[first..].iter().take_while(|it| it.tail == arc.head));
                }
                ready = late.pop();
            }
        }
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
        let edge_count = if self.has_edges { graph.edges().len() } else { 0 };
        let worker = || Worker {
            scans: Scans {
                last: memory::filled(Scan { distance: W::UNREACHED, place: 0 }, states.node_count()),
                states: Vec::new(),
            },
            states: Vec::new(),
            candidates: Vec::new(),
            by_tail: Vec::new(),
            arcs: Vec::new(),
            nodes: memory::filled(Default::default(), graph.node_count()),
            edges: memory::filled(Sum::default(), edge_count),
        };
        let workers = self.share_out(worker, |worker, (_, source), meter| match graph.is_closed(source) {
            true => Ok(()),
            false => self.add_source(&states, (source, splits_evenly), worker, meter),
        })?;
        let scale = Sum::ONE * if graph.direction() == Direction::Undirected { 2.0 } else { 1.0 };
        let totals = |count: usize, part: &dyn Fn(&Worker<W>, usize) -> Sum| {
            Vec::from_iter(
                (0..count).map(|at| workers.iter().map(|it| part(it, at).0).sum::<u128>() as f64 / scale),
            )
        };
        Ok(Betweenness {
            nodes: totals(graph.node_count(), &|worker, node| worker.nodes[node][0]),
            ends: totals(graph.node_count(), &|worker, node| worker.nodes[node][1]),
            edges: totals(edge_count, &|worker, edge| worker.edges[edge]),
        })
    }

    fn add_source(
        &self,
        graph: &Graph<W>,
        (source, splits_evenly): (NodeId, bool),
        worker: &mut Worker<W>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let mut wave = graph.wave_from(&Ends::Node(source));
        worker.scans.states.clear();
        while !wave.is_exhausted() {
            wave.advance(graph.forward(), &mut worker.scans, meter, 0)?;
        }
        let tight_count = worker.find_tight(graph)?;
        worker.count_paths(tight_count);
        let Worker { scans, states, arcs, nodes, edges, .. } = worker;
        if arcs.len() < tight_count {
            return Err(Error::Invalid(
                "shortest paths can go round a cycle of edges that cost nothing, or too little to show in a sum, so they cannot \
                 be counted; give those edges a small weight"
                    .into(),
            ));
        }
        let has_turns = self.graph.has_turns();
        // A place whose state was scanned again has no paths.
        for place in 1..states.len() {
            let (state, paths) = (NodeId(scans.states[place]), states[place].paths);
            let node = graph.node_at(state);
            let share = || {
                // Under turn rules, the shortest paths to a node are those to its nearest states.
                let own = scans.last[state.index()].distance;
                let all = graph.states_at(node).filter_map(|it| scans.of(it));
                let tied =
                    all.clone().filter(|it| it.distance == own).map(|it| states[it.place as usize].paths);
                if all.clone().any(|it| it.distance < own) { 0.0 } else { paths / tied.sum::<f64>() }
            };
            states[place].own = match (paths > 0.0) & self.is_target(node) & (node != source) {
                _ if !paths.is_finite() => {
                    return Err(Error::Invalid("more shortest paths tie than a float can count".into()));
                }
                true if has_turns => share(),
                is_target => f64::from(u8::from(is_target)),
            };
        }
        let edge_of = |arc: &Tight| graph.edge_at(EdgeId(arc.transition)).index();
        for (at, arc) in arcs.iter().enumerate().rev() {
            let (head, tail) = (states[arc.head as usize], &mut states[arc.tail as usize]);
            let is_even = splits_evenly && head.own == 0.0;
            let [part, whole] =
                select_unpredictable(is_even, [1.0, head.parents.into()], [tail.paths, head.paths]);
            let passing = part / whole * (head.own + head.beyond);
            tail.beyond += passing;
            if self.has_edges {
                prefetch(edges, edge_of(&arcs[at.saturating_sub(2 * LOOKAHEAD)]));
                edges[edge_of(arc)].add(passing);
            }
        }
        let node_of = |place: usize| graph.node_at(NodeId(scans.states[place])).index();
        nodes[source.index()][1].add(states[0].beyond);
        for (place, state) in states.iter().enumerate().skip(1) {
            prefetch(nodes, node_of((place + 4 * LOOKAHEAD).min(states.len() - 1)));
            let [through, at] = &mut nodes[node_of(place)];
            through.add(state.beyond);
            at.add(state.own);
        }
        Ok(())
    }
}
