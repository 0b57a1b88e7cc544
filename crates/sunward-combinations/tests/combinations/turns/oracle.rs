//! Turn rules and points on edges, by plain searches that remember the last few nodes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::oracle::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Node(usize),
    /// An edge, and how many quarters of it lie before the point.
    Point(usize, u64),
}

/// Whole edges, and how many quarters of the first and the last are left out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Walk {
    pub cost: u64,
    pub nodes: Vec<usize>,
    pub edges: Vec<usize>,
    pub skipped: [u64; 2],
}

#[derive(Debug, Default)]
pub struct Ruled {
    /// The open edges from each node, even from and to closed ones. Weights are multiples of 4.
    pub arcs: Vec<Vec<(usize, usize, u64)>>,
    /// Where any edge leads from each node.
    pub neighbours: Vec<Vec<usize>>,
    pub tails: Vec<usize>,
    pub closed: Vec<usize>,
    pub rules: Vec<(Vec<usize>, Option<u64>)>,
    pub no_through: Vec<usize>,
    pub bans_u_turns: bool,
}

impl Ruled {
    fn arcs(&self, node: usize) -> impl Iterator<Item = Arc<u64>> {
        self.arcs[node].iter().map(|&(head, edge, weight)| Arc { head, edge, weight })
    }

    /// The price of going on to `head` after these nodes.
    fn turn(&self, nodes: &[usize], head: usize) -> Option<u64> {
        let [.., last, at] = *nodes else { return Some(0) };
        let is_u_turn = head == last && self.neighbours[at].iter().any(|&other| other != last);
        if self.no_through.contains(&at) || (self.bans_u_turns && is_u_turn) {
            return None;
        }
        let all = [nodes, &[head]].concat();
        self.rules.iter().filter(|(rule, _)| all.ends_with(rule)).map(|(_, price)| *price).sum()
    }

    /// How many quarters of an arc from `tail` lie before a place, if that is on it.
    fn before(&self, place: Place, tail: usize, arc: &Arc<u64>) -> Option<u64> {
        let Place::Point(edge, quarters) = place else { return None };
        (edge == arc.edge).then_some(if self.tails[edge] == tail { quarters } else { 4 - quarters })
    }

    fn stepped(&self, walk: &Walk, arc: &Arc<u64>) -> Option<Walk> {
        let cost = walk.cost + self.turn(&walk.nodes, arc.head)? + arc.weight;
        Some(Walk {
            cost,
            nodes: [&walk.nodes[..], &[arc.head]].concat(),
            edges: [&walk.edges[..], &[arc.edge]].concat(),
            ..*walk
        })
    }

    /// The walks that come to their first node, and those that are whole without one.
    fn starts(&self, from: Place, to: Option<Place>) -> [Vec<Walk>; 2] {
        let (mut starts, mut direct) = (Vec::new(), Vec::new());
        for tail in 0..self.arcs.len() {
            if from == Place::Node(tail) {
                starts.push(Walk { cost: 0, nodes: vec![tail], edges: vec![], skipped: [0; 2] });
            }
            for arc in self.arcs(tail) {
                let Some(first) = self.before(from, tail, &arc) else { continue };
                let part = |last: u64| Walk {
                    cost: arc.weight / 4 * (last - first),
                    nodes: vec![tail, arc.head],
                    edges: vec![arc.edge],
                    skipped: [first, 4 - last],
                };
                starts.push(part(4));
                let last = to.and_then(|to| self.before(to, tail, &arc));
                direct.extend(
                    last.filter(|&last| last > first || (last == first && self.tails[arc.edge] == tail))
                        .map(part),
                );
            }
        }
        starts.retain(|walk| !self.closed.contains(&walk.nodes[walk.edges.len()]));
        [starts, direct]
    }

    pub fn onward(&self, walk: &Walk) -> Vec<Walk> {
        let open = self.arcs(walk.nodes[walk.edges.len()]).filter(|arc| !self.closed.contains(&arc.head));
        open.filter_map(|arc| self.stepped(walk, &arc)).collect()
    }

    fn finishes(&self, walk: &Walk, to: Place) -> Vec<Walk> {
        let at = walk.nodes[walk.edges.len()];
        let on_edges = self.arcs(at).filter_map(|arc| {
            let (left, whole) = (4 - self.before(to, at, &arc)?, self.stepped(walk, &arc)?);
            Some(Walk { cost: whole.cost - arc.weight / 4 * left, skipped: [walk.skipped[0], left], ..whole })
        });
        on_edges.chain((to == Place::Node(at)).then(|| walk.clone())).collect()
    }

    /// Dijkstra's algorithm, where a state is the last three nodes.
    pub fn distance(&self, from: Place, to: Place) -> Option<u64> {
        let ([starts, mut found], mut seen) = (self.starts(from, Some(to)), HashSet::new());
        let mut queue = BinaryHeap::from_iter(starts.into_iter().map(Reverse));
        while let Some(Reverse(walk)) = queue.pop() {
            if seen.insert(walk.nodes[walk.nodes.len().saturating_sub(3)..].to_vec()) {
                found.extend(self.finishes(&walk, to));
                queue.extend(self.onward(&walk).into_iter().map(Reverse));
            }
        }
        found.into_iter().map(|walk| walk.cost).min()
    }

    /// Every walk of which `is_wanted` accepts each beginning, cheapest first. `None` if they are too many.
    pub fn all(&self, [from, to]: [Place; 2], is_wanted: impl Fn(&Walk, bool) -> bool) -> Option<Vec<Walk>> {
        let [mut open, mut found] = self.starts(from, Some(to));
        for _ in 0..3000 {
            let Some(walk) = open.pop() else {
                found.retain(|walk| is_wanted(walk, true));
                found.sort();
                return Some(found);
            };
            if is_wanted(&walk, false) {
                found.extend(self.finishes(&walk, to));
                open.extend(self.onward(&walk));
            }
        }
        None
    }

    /// What a walk costs up to each of its nodes, where the first or the last may be left out. `None` if it is not legal.
    pub fn costs_along(&self, walk: &Walk) -> Option<Vec<u64>> {
        let mut costs = vec![0];
        for (step, &edge) in walk.edges.iter().enumerate() {
            let arc = self
                .arcs(walk.nodes[step])
                .find(|arc| (arc.edge, arc.head) == (edge, walk.nodes[step + 1]))?;
            let skipped = walk.skipped[0] * u64::from(step == 0)
                + walk.skipped[1] * u64::from(step + 1 == walk.edges.len());
            costs.push(
                costs[step]
                    + self.turn(&walk.nodes[..=step], arc.head)?
                    + arc.weight / 4 * 4u64.checked_sub(skipped)?,
            );
        }
        walk.visited().all(|at| !self.closed.contains(&walk.nodes[at])).then_some(costs)
    }

    /// Whether a walk keeps off its own ends. One that is not `whole` may still go on.
    pub fn passes_no_end(&self, walk: &Walk, [from, to]: [Place; 2], is_whole: bool) -> bool {
        let last = walk.edges.len();
        let is_at_node = walk.visited().any(|at| {
            (at > 0 && from == Place::Node(walk.nodes[at]))
                || (at < last && to == Place::Node(walk.nodes[at]))
        });
        let is_on_edge = (0..last).any(|step| {
            let arc = Arc { head: walk.nodes[step + 1], edge: walk.edges[step], weight: 0 };
            let (starts, stops) =
                (step == 0 && walk.skipped[0] > 0, step + 1 == last && is_whole && walk.skipped[1] > 0);
            let used = if starts { walk.skipped[0] } else { 0 }..=if stops { 4 - walk.skipped[1] } else { 4 };
            [(from, starts), (to, stops)].iter().any(|&(end, is_own)| {
                !is_own && self.before(end, walk.nodes[step], &arc).is_some_and(|at| used.contains(&at))
            })
        });
        !is_at_node && !is_on_edge
    }

    /// Whether it comes back to a node only for an edge that it could not have taken as cheaply before.
    pub fn has_no_needless_loop(&self, walk: &Walk) -> bool {
        let costs = self.costs_along(walk).unwrap();
        walk.visited().filter(|&later| later < walk.edges.len()).all(|later| {
            let leaving = |at: usize| Some(costs[at] + self.turn(&walk.nodes[..=at], walk.nodes[later + 1])?);
            let mut earlier = walk.visited().filter(|&at| at < later && walk.nodes[at] == walk.nodes[later]);
            earlier.all(|at| leaving(at).is_none_or(|cost| Some(cost) > leaving(later)))
        })
    }
}

impl Walk {
    /// The positions of the nodes that it really comes to.
    pub fn visited(&self) -> std::ops::Range<usize> {
        usize::from(self.skipped[0] > 0)..self.nodes.len() - usize::from(self.skipped[1] > 0)
    }
}
