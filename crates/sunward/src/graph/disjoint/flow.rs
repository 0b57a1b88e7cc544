//! A minimum-cost flow of unit paths, by successive shortest paths.
//!
//! The potentials begin as the distances to the target, so each search is an A* that keeps near the shortest paths. The
//! residual graph is never built: it differs from the graph only at the few vertices that are `Special`.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::Disjoint;
use super::conflicts::{Bans, Unit};
use super::residual::{Role, Vertex, Vertices};
use crate::graph::conditions::{Passage, Place, SOURCE, TARGET};
use crate::graph::ranked::{Estimates, Move, Moves};
use crate::graph::{Direction, EdgeId, NONE};
use crate::pool::Lease;
use crate::{Cost, Meter, Reason};

/// Marks the `by` of an arc that takes a passage's flow back.
const UNDO: u32 = 1 << 31;
/// The search would cover the whole graph to find a cut near the target, so a flood from there takes one step for this
/// many of its own.
const EXPANSIONS_PER_FLOOD_STEP: u32 = 64;

pub(super) struct Problem<W: Cost> {
    pub moves: Moves<W>,
    pub kind: Disjoint,
    /// On the total.
    pub ceiling: Option<W>,
}

pub(super) struct Flow<'a, W: Cost> {
    problem: &'a Problem<W>,
    bans: &'a Bans,
    estimates: &'a mut Estimates<W>,
    vertices: Lease<Vertices<W>>,
    /// The source's vertex. The target's is the next.
    source: u32,
    /// The state of each entry.
    split: Vec<u32>,
    /// How many paths take each passage. Only the port of a node takes several.
    outflow: BTreeMap<Passage, usize>,
    /// The same passages, with their ends swapped.
    inflow: BTreeSet<Passage>,
    pub count: usize,
    pub cost: W,
    moves: Vec<Move<W>>,
}

/// The vertices known to reach the target, and those of them still to be followed.
struct Flood {
    inside: HashSet<u32>,
    open: Vec<u32>,
}

fn swapped(Passage { from, to, by }: Passage) -> Passage {
    Passage { from: to, to: from, by }
}

fn leaving(from: u32) -> std::ops::RangeInclusive<Passage> {
    Passage { from, to: 0, by: 0 }..=Passage { from, to: NONE, by: NONE }
}

impl<'a, W: Cost> Flow<'a, W> {
    pub fn new(problem: &'a Problem<W>, bans: &'a Bans, estimates: &'a mut Estimates<W>) -> Self {
        let (Moves { space, nodes, crossings, .. }, states) =
            (&problem.moves, &problem.moves.space.translation.states);
        let (mut vertices, source) = (states.metric.memory.residuals.lease(), states.node_count() as u32);
        vertices.reset(states.node_count());
        let (split, outflow, inflow, moves) = Default::default();
        let mut flow = Self {
            problem,
            bans,
            estimates,
            vertices,
            source,
            split,
            outflow,
            inflow,
            count: 0,
            cost: W::ZERO,
            moves,
        };
        let beside_ends = crossings.iter().flatten().flat_map(|it| states.states_at(it.tail));
        let special =
            beside_ends.chain(space.translation.ports[1].0.iter().map(|port| port.state)).map(|it| it.0);
        for state in special.chain(bans.passages.iter().map(|it| it.from)).filter(|&it| it != SOURCE) {
            flow.seen(state).role = Role::Special;
        }
        // No path comes back to its start.
        let returns = nodes[0].into_iter().flat_map(|node| states.states_at(node).skip(1)).map(|it| it.0);
        returns
            .chain(bans.states.iter().copied())
            .for_each(|state| flow.seen(state).potential = W::UNREACHED);
        flow
    }

    /// A state's vertex, with its potential.
    #[inline]
    fn seen(&mut self, state: u32) -> &mut Vertex<W> {
        let Vertices { all, seen, .. } = &mut *self.vertices;
        let vertex = &mut all[state as usize];
        if vertex.role == Role::Unseen {
            let estimate = self.estimates.of(Place { stage: 0, state }, W::ZERO, &[]);
            (vertex.potential, vertex.role) = (estimate.map_or(W::UNREACHED, |it| it.total), Role::Plain);
            seen.push(state);
        }
        vertex
    }

    /// The vertex that passages from a state leave.
    fn exit_of(&self, state: u32) -> u32 {
        match state {
            SOURCE => self.source,
            TARGET => self.source + 1,
            _ => state,
        }
    }

    /// The vertex that passages to a state lead to.
    fn entry_of(&self, state: u32) -> u32 {
        let exit = self.exit_of(state);
        Some(self.vertices.all[exit as usize].entry).filter(|&entry| entry != NONE).unwrap_or(exit)
    }

    fn state_of(&self, vertex: u32) -> u32 {
        match vertex.checked_sub(self.source) {
            None => vertex,
            Some(0) => SOURCE,
            Some(1) => TARGET,
            Some(beyond) => self.split[beyond as usize - 2],
        }
    }

    fn inflow(&self, state: u32) -> impl Iterator<Item = Passage> {
        self.inflow.range(leaving(state)).copied().map(swapped)
    }

    fn is_free(&self, passage: Passage) -> bool {
        !self.bans.passages.contains(&passage)
            && (!self.outflow.contains_key(&passage) || self.problem.moves.space.stretch(passage).is_none())
    }

    /// Whether one path uses up a state: an inner node's, or under turn rules one that stands for an edge.
    fn holds_one_path(&self, state: u32) -> bool {
        let (space, states) = (&self.problem.moves.space, &self.problem.moves.space.translation.states);
        let mut edges =
            states.backward().links.of(state).iter().map(|link| states.edge_at(EdgeId(link.edge)));
        self.problem.node_of(state).is_some()
            || (state as usize >= space.graph.node_count()
                && edges.next().is_some_and(|first| edges.all(|it| it == first)))
    }

    /// Relaxes the arc of a passage to a state, from a vertex with this distance and potential.
    #[inline]
    fn relax(&mut self, (tail, distance, potential): (u32, W, W), (to, by, weight): (u32, u32, W)) {
        let (head, onward) = match *self.seen(to) {
            Vertex { entry: NONE, potential, .. } => (to, potential),
            Vertex { entry, .. } => (entry, self.vertices.all[entry as usize].potential),
        };
        if onward != W::UNREACHED {
            self.vertices.relax(head, (distance, weight.capped_plus(onward).minus(potential)), (tail, by));
        }
    }

    fn expand_special(&mut self, vertex: u32, distance: W) {
        let (state, potential) = (self.state_of(vertex), self.vertices.all[vertex as usize].potential);
        let (entry, exit, space) = (self.entry_of(state), self.exit_of(state), &self.problem.moves.space);
        let inflow = Vec::from_iter(self.inflow(state));
        let mut step = |head: u32, gain: W, by: u32| {
            let reduced = self.vertices.all[head as usize].potential.minus(potential.capped_plus(gain));
            self.vertices.relax(head, (distance, reduced), (vertex, by));
        };
        if entry != exit && inflow.is_empty() == (vertex == entry) {
            step(entry ^ exit ^ vertex, W::ZERO, NONE);
        }
        for &passage in inflow.iter().filter(|it| vertex == entry && it.from != SOURCE) {
            step(passage.from, space.weight(passage), passage.by | UNDO);
        }
        if vertex != exit {
            return;
        }
        let mut moves = std::mem::take(&mut self.moves);
        self.problem.moves.list(Place { stage: 0, state }, &mut moves);
        // Against the flow on an undirected edge, taking that back is cheaper and leaves the edge unshared.
        let is_two_way = entry == exit && space.translation.states.direction() == Direction::Undirected;
        for &Move { passage, weight, .. } in &moves {
            if self.is_free(passage) && !(is_two_way && self.outflow.contains_key(&swapped(passage))) {
                self.relax((vertex, distance, potential), (self.exit_of(passage.to), passage.by, weight));
            }
        }
        self.moves = moves;
    }

    /// Follows the residual arcs to one vertex of a flood. Returns whether that has met the search.
    fn spread(&self, flood: &mut Flood, vertex: u32) -> bool {
        let (state, mut tails) = (self.state_of(vertex), Vec::new());
        let (entry, exit) = (self.entry_of(state), self.exit_of(state));
        if vertex == entry {
            self.problem.moves.space.each_inward(state, |passage, _| {
                let is_open = self.is_free(passage) && !self.bans.states.contains(&passage.from);
                tails.extend(is_open.then(|| self.exit_of(passage.from)));
            });
        }
        if vertex == exit {
            tails.extend(self.outflow.range(leaving(state)).map(|(passage, _)| self.entry_of(passage.to)));
        }
        if entry != exit && self.inflow(state).next().is_some() == (vertex == entry) {
            tails.push(entry ^ exit ^ vertex);
        }
        flood.open.extend(tails.iter().filter(|&&tail| flood.inside.insert(tail)));
        tails.iter().any(|&tail| self.vertices.all[tail as usize].distance != W::UNREACHED)
    }

    /// The units by which the flow leaves the source's side of a cut.
    fn cut(&self, is_near: impl Fn(u32) -> bool) -> Vec<Unit> {
        // It is cut in a passage, or within the split state that the passage leads to.
        let crosses = |it: &&Passage| is_near(self.exit_of(it.from)) && !is_near(self.exit_of(it.to));
        let unit = |&it: &Passage| {
            self.problem.node_of(it.to).or(self.problem.node_of(it.from)).or(self.problem.edge_of(it))
        };
        self.outflow.keys().filter(crosses).filter_map(unit).collect()
    }

    /// Adds a path. Otherwise it returns the cut that prevents one, or a cost past the ceiling that one would bring.
    pub fn augment(
        &mut self,
        meter: &mut Meter,
        held: usize,
    ) -> Result<Option<Result<Vec<Unit>, W>>, Reason> {
        let (problem, source, target) = (self.problem, self.source, self.source + 1);
        let forward = problem.moves.space.translation.states.forward();
        let before = self.cost.capped_plus(self.vertices.all[source as usize].potential);
        let mut flood = Some(Flood { inside: HashSet::from_iter([target]), open: vec![target] });
        let mut expanded = 0u32;
        self.vertices.relax(source, (W::ZERO, W::ZERO), (NONE, NONE));
        while let Some((distance, vertex)) = self.vertices.pop() {
            if problem.ceiling.is_some_and(|most| before.capped_plus(distance) > most) {
                return Ok(Some(Err(before.capped_plus(distance))));
            } else if vertex == target {
                (self.count, self.cost) = (self.count + 1, before.capped_plus(distance));
                self.vertices.end_search(distance);
                self.send();
                return Ok(None);
            }
            meter.tick(|| held + self.vertices.bytes() + 48 * self.inflow.len())?;
            match self.vertices.all[vertex as usize] {
                Vertex { role: Role::Plain, potential, .. } => {
                    meter.generated += forward.links.of(vertex).len() as u64;
                    for link in forward.of(vertex) {
                        forward.links.prefetch(link.node);
                        self.relax((vertex, distance, potential), (link.node, link.edge, link.weight));
                    }
                }
                _ => self.expand_special(vertex, distance),
            }
            expanded = expanded.wrapping_add(1);
            if expanded.is_multiple_of(EXPANSIONS_PER_FLOOD_STEP)
                && let Some(own) = &mut flood
            {
                let Some(next) = own.open.pop() else {
                    return Ok(Some(Ok(self.cut(|it| !own.inside.contains(&it)))));
                };
                if self.spread(own, next) {
                    flood = None;
                }
            }
        }
        Ok(Some(Ok(self.cut(|vertex| self.vertices.all[vertex as usize].distance != W::UNREACHED))))
    }

    /// Sends a unit along the parents from the source to the target.
    fn send(&mut self) {
        let mut vertex = self.source + 1;
        while vertex != self.source {
            let Vertex { parent, by, .. } = self.vertices.all[vertex as usize];
            let (from, to) = (self.state_of(parent), self.state_of(vertex));
            if by & UNDO == 0 {
                *self.outflow.entry(Passage { from, to, by }).or_default() += 1;
                self.inflow.insert(Passage { from: to, to: from, by });
            } else if by != NONE {
                self.outflow.remove(&Passage { from: to, to: from, by: by ^ UNDO });
                self.inflow.remove(&Passage { from, to, by: by ^ UNDO });
            }
            if vertex < self.source {
                self.vertices.all[vertex as usize].role = Role::Special;
                if self.vertices.all[vertex as usize].entry == NONE && self.holds_one_path(vertex) {
                    let (all, entry) = (&mut self.vertices.all, self.source + 2 + self.split.len() as u32);
                    all.push(all[vertex as usize]);
                    all[vertex as usize].entry = entry;
                    self.split.push(vertex);
                }
            }
            vertex = parent;
        }
    }

    /// The flow as paths, without the cycles of no cost that it may hold.
    pub fn paths(&self) -> Vec<Vec<Passage>> {
        let mut left: HashMap<u32, Vec<Passage>> = HashMap::default();
        for (&passage, &count) in self.outflow.iter().rev() {
            left.entry(passage.from).or_default().extend(std::iter::repeat_n(passage, count));
        }
        let path = |_| {
            let (mut path, mut positions, mut at) = (Vec::<Passage>::new(), HashMap::default(), SOURCE);
            while let Some(passage) = left.get_mut(&at).and_then(Vec::pop) {
                at = passage.to;
                match positions.get(&at) {
                    Some(&earlier) => path.drain(earlier..).for_each(|it| _ = positions.remove(&it.to)),
                    None => {
                        path.push(passage);
                        positions.insert(at, path.len());
                    }
                }
            }
            path
        };
        (0..self.count).map(path).collect()
    }
}
