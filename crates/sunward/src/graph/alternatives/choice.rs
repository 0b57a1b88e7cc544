//! Testing candidates, and choosing routes among those that pass.

use foldhash::HashSet;

use super::local::is_locally_shortest;
use super::{Alternative, Variety};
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
fn unordered(step: &[NodeId]) -> u64 {
    u64::from(step[0].min(step[1]).0) << 32 | u64::from(step[0].max(step[1]).0)
}

impl<W: Cost> Admissible<W> {
    fn new(path: GraphPath<W>) -> Self {
        Self { steps: path.nodes.windows(2).map(unordered).collect(), path, fits: Vec::new() }
    }

    /// The share of this route that a later one also uses.
    fn overlap(&self, later: &GraphPath<W>, graph: &Graph<W>) -> f64 {
        let shared = later
            .nodes
            .windows(2)
            .zip(&later.edges)
            .filter(|(step, _)| self.steps.contains(&unordered(step)));
        let cost = shared
            .filter_map(|(_, &edge)| graph.weight_of(edge))
            .fold(0.0, |sum, weight| sum + weight.to_f64());
        (cost / self.path.cost.to_f64()).min(1.0)
    }
}

impl<'a, W: Cost> Choice<'a, W> {
    pub fn new(
        graph: &'a Graph<W>,
        shortest: GraphPath<W>,
        (variety, ceiling): (Variety, W),
        meter: Meter,
    ) -> Self {
        Self { graph, ceiling, meter, variety, admitted: vec![Admissible::new(shortest)], chosen: vec![0] }
    }

    pub fn shortest(&self) -> &GraphPath<W> {
        &self.admitted[0].path
    }

    pub fn ends(&self) -> [NodeId; 2] {
        let nodes = &self.shortest().nodes;
        [nodes[0], nodes[nodes.len() - 1]]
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
        self.admit(Admissible::new(walk.clone()));
        Ok(Verdict::Admitted)
    }

    /// Whether the walk has neither a loop nor a pointless detour.
    pub fn is_direct(
        &mut self,
        walk: &GraphPath<W>,
        distance: impl FnMut(Heading, NodeId) -> Option<W>,
    ) -> Result<bool, Error> {
        let is_loopless = || walk.nodes.iter().collect::<HashSet<_>>().len() == walk.nodes.len();
        let (least, has_index) = (self.shortest().cost, self.graph.has_exact_index());
        // Whichever test is quicker goes first.
        Ok((has_index || is_loopless())
            && is_locally_shortest(self.graph, walk, least, distance, &mut self.meter)?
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
