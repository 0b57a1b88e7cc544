//! Testing candidates, and choosing routes among those that pass.

use foldhash::{HashSet, HashSetExt};

use super::local::is_locally_shortest;
use super::{Alternative, Variety};
use crate::graph::ends::Ends;
use crate::graph::hierarchy::Heading;
use crate::graph::{Graph, GraphPath, NodeId};
use crate::{Cost, Error, Meter};

/// A candidate takes time in its length, so fewer are looked at once the shortest path has more edges than this.
const LONG_PATH: usize = 4096;
/// The most routes that are held beside the chosen ones.
const MOST_RESERVES: usize = 48;

/// A route that would do if it were the only alternative.
struct Admissible<W> {
    path: GraphPath<W>,
    steps: HashSet<u64>,
    offsets: [W; 2],
    /// Whether it may be chosen together with each route that was admitted before it.
    fits: Vec<bool>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Verdict {
    /// Now or before.
    Admitted,
    /// It has too much in common with a route that it must differ from, and has not been tested further.
    Overlapping,
    Rejected,
}

/// Which routes a candidate must differ from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rivals {
    Chosen,
    /// It may then take the place of others, if more can be chosen that way.
    Shortest,
}

pub(super) struct Choice<'a, W: Cost> {
    pub graph: &'a Graph<W>,
    pub ends: &'a [Ends<W>; 2],
    pub ceiling: W,
    pub meter: Meter,
    variety: Variety,
    /// The shortest path is first.
    admitted: Vec<Admissible<W>>,
    /// Positions in `admitted`.
    chosen: Vec<usize>,
}

/// A step's two nodes, whichever way it is taken.
#[inline]
fn unordered<W: Cost>(step: &[NodeId], graph: &Graph<W>) -> u64 {
    let [a, b] = [step[0], step[1]].map(|state| graph.node_at(state).0);
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

fn outer_nodes<W>(path: &GraphPath<W>) -> [NodeId; 2] {
    [path.nodes[0], path.nodes[path.edges.len()]]
}

/// The nodes that a walk comes back to.
fn revisits<W: Cost>(walk: &GraphPath<W>, graph: &Graph<W>) -> Vec<NodeId> {
    let mut seen = HashSet::with_capacity(walk.nodes.len());
    walk.nodes.iter().map(|&state| graph.node_at(state)).filter(|&node| !seen.insert(node)).collect()
}

fn offsets<W: Cost>(path: &GraphPath<W>, ends: &[Ends<W>; 2]) -> [W; 2] {
    [0, 1].map(|side| ends[side].offset_of(outer_nodes(path)[side]).unwrap_or(W::ZERO))
}

impl<W: Cost> Admissible<W> {
    fn new(path: GraphPath<W>, graph: &Graph<W>, ends: &[Ends<W>; 2]) -> Self {
        let steps = path.nodes.windows(2).map(|step| unordered(step, graph)).collect();
        Self { steps, offsets: offsets(&path, ends), path, fits: Vec::new() }
    }

    /// The share of this route that a later one also uses.
    fn overlap(&self, later: &GraphPath<W>, graph: &Graph<W>) -> f64 {
        let shared = later
            .nodes
            .windows(2)
            .zip(&later.edges)
            .filter(|(step, _)| self.steps.contains(&unordered(step, graph)));
        let [own, other] =
            [&self.path, later].map(|path| outer_nodes(path).map(|state| graph.node_at(state)));
        let shared_ends = (0..2).filter(|&side| own[side] == other[side]).map(|side| self.offsets[side]);
        let cost = shared
            .filter_map(|(_, &edge)| graph.weight_of(edge))
            .chain(shared_ends)
            .fold(0.0, |sum, weight| sum + weight.to_f64());
        (cost / self.path.cost.to_f64()).min(1.0)
    }
}

impl<'a, W: Cost> Choice<'a, W> {
    pub fn new(
        graph: &'a Graph<W>,
        ends: &'a [Ends<W>; 2],
        shortest: GraphPath<W>,
        (variety, ceiling): (Variety, W),
        meter: Meter,
    ) -> Self {
        let admitted = vec![Admissible::new(shortest, graph, ends)];
        Self { graph, ends, ceiling, meter, variety, admitted, chosen: vec![0] }
    }

    pub fn shortest(&self) -> &GraphPath<W> {
        &self.admitted[0].path
    }

    pub fn is_complete(&self) -> bool {
        self.chosen.len() >= self.variety.count
    }

    /// How many candidates are worth a look, given how many are for a few routes.
    pub fn patience(&self, usual: usize) -> usize {
        let divisor = self.shortest().edges.len().div_ceil(LONG_PATH).clamp(1, 32);
        usual.div_ceil(divisor).saturating_mul(self.variety.count.div_ceil(4))
    }

    /// About what the routes and the sets of their steps hold.
    pub fn bytes(&self) -> usize {
        self.admitted.iter().map(|route| 32 * route.path.edges.len()).sum()
    }

    /// The greatest share of a chosen route that the walk uses.
    pub fn overlap(&self, walk: &GraphPath<W>) -> f64 {
        self.chosen.iter().map(|&route| self.admitted[route].overlap(walk, self.graph)).fold(0.0, f64::max)
    }

    /// Admits the walk if it passes every test. `distance` is from the source, or backwards to the target.
    pub fn consider(
        &mut self,
        walk: &GraphPath<W>,
        rivals: Rivals,
        distance: impl FnMut(Heading, NodeId) -> Option<W>,
    ) -> Result<Verdict, Error> {
        // One candidate can take as long as thousands of expansions.
        self.meter.check(self.bytes())?;
        self.meter.tick(|| 0)?;
        if walk.cost >= W::CAP {
            return Ok(Verdict::Rejected);
        } else if self.admitted.iter().any(|route| route.path.nodes == walk.nodes) {
            return Ok(Verdict::Admitted);
        }
        let overlap = match rivals {
            Rivals::Chosen => self.overlap(walk),
            Rivals::Shortest => self.admitted[0].overlap(walk, self.graph),
        };
        if overlap > self.variety.max_overlap {
            return Ok(Verdict::Overlapping);
        }
        if !self.is_direct(walk, distance)? {
            return Ok(Verdict::Rejected);
        }
        self.admit(Admissible::new(walk.clone(), self.graph, self.ends));
        Ok(Verdict::Admitted)
    }

    /// Whether the walk has neither a loop nor a pointless detour.
    pub fn is_direct(
        &mut self,
        walk: &GraphPath<W>,
        distance: impl FnMut(Heading, NodeId) -> Option<W>,
    ) -> Result<bool, Error> {
        let (graph, shortest) = (self.graph, &self.admitted[0].path);
        // A loop that turn rules force on the shortest path may be forced on the others too.
        let is_loopless = || {
            let own = revisits(walk, graph);
            own.is_empty() || {
                let forced: HashSet<NodeId> = revisits(shortest, graph).into_iter().collect();
                own.iter().all(|node| forced.contains(node))
            }
        };
        let (least, has_index) = (shortest.cost, graph.has_exact_index());
        // Whichever test is quicker goes first.
        Ok((has_index || is_loopless())
            && is_locally_shortest(
                graph,
                (walk, offsets(walk, self.ends)),
                least,
                distance,
                &mut self.meter,
            )?
            && (!has_index || is_loopless()))
    }

    /// Routes are given cheapest first, and among equals as they were admitted.
    fn order(&self, route: usize) -> (bool, u64, usize) {
        (route > 0, self.admitted[route].path.cost.key(), route)
    }

    fn fit(&self, a: usize, b: usize) -> bool {
        self.admitted[a.max(b)].fits[a.min(b)]
    }

    fn admit(&mut self, route: Admissible<W>) {
        let new = self.admitted.len();
        self.admitted.push(route);
        let fits = (0..new).map(|other| {
            let [earlier, later] =
                if self.order(other) < self.order(new) { [other, new] } else { [new, other] };
            self.admitted[earlier].overlap(&self.admitted[later].path, self.graph) <= self.variety.max_overlap
        });
        self.admitted[new].fits = fits.collect();
        if self.chosen.iter().all(|&route| self.fit(route, new)) {
            return self.chosen.push(new);
        }
        // Those that are chosen already go first, so that the new route displaces no more than it must.
        let mut others = Vec::from_iter(0..new);
        others.sort_by_cached_key(|&other| (!self.chosen.contains(&other), self.order(other)));
        let mut together = vec![new];
        for other in others {
            if together.len() < self.variety.count && together.iter().all(|&route| self.fit(route, other)) {
                together.push(other);
            }
        }
        if together.len() > self.chosen.len() {
            self.chosen = together;
        } else if new >= self.chosen.len() + MOST_RESERVES {
            self.admitted.pop();
        }
    }

    pub fn into_routes(mut self) -> Vec<Alternative<W>> {
        let (mut chosen, least) = (std::mem::take(&mut self.chosen), self.shortest().cost.to_f64());
        chosen.sort_by_key(|&route| self.order(route));
        let mut routes = Vec::new();
        for route in chosen {
            let path = self.admitted[route].path.clone();
            let stretch = if route == 0 { 1.0 } else { (path.cost.to_f64() / least).max(1.0) };
            routes.push(Alternative { overlap: self.overlap(&path), stretch, path });
            self.chosen.push(route);
        }
        routes
    }
}
