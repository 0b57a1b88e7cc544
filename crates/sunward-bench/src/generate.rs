//! Generated graphs.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sunward::Graph;
use sunward::graph::{Direction, Edge, Names, NodeId};

use crate::graphs::Pair;

pub struct Generator {
    pub random: Xoshiro256PlusPlus,
    edges: Vec<Edge<u64>>,
}

impl Generator {
    pub fn new() -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(1), edges: Vec::new() }
    }

    pub fn one_way(&mut self, from: u32, to: u32, weight: u64) {
        self.edges.push(Edge { from: NodeId::new(from), to: NodeId::new(to), weight });
    }

    pub fn two_way(&mut self, a: u32, b: u32, weight: u64) {
        self.one_way(a, b, weight);
        self.one_way(b, a, weight);
    }

    pub fn weight(&mut self) -> u64 {
        self.random.random_range(100..2000)
    }

    /// A square lattice on the nodes from 0. `weight` gets the row or column that an edge runs along,
    /// and may leave the edge out.
    pub fn lattice(&mut self, side: u32, mut weight: impl FnMut(&mut Self, u32) -> Option<u64>) {
        for node in 0..side * side {
            let (x, y) = (node % side, node / side);
            for (inside, next, line) in [(x + 1 < side, node + 1, y), (y + 1 < side, node + side, x)] {
                if inside && let Some(weight) = weight(self, line) {
                    self.two_way(node, next, weight);
                }
            }
        }
    }

    /// Streets with gaps and dead ends, at about a road network's degree, crossed by ever rarer and faster
    /// through roads.
    pub fn roads(&mut self, side: u32) {
        self.lattice(side, |generator, line| {
            let class = u64::from((line + 1).trailing_zeros() / 3).min(3);
            let weight = generator.weight() / (1 + class);
            (class > 0 || generator.random.random_bool(0.58)).then_some(weight)
        });
    }

    pub fn finish(&mut self) -> anyhow::Result<Graph<u64>> {
        let count = self.edges.iter().map(|edge| edge.from.max(edge.to).index() + 1).max().unwrap_or(0);
        Ok(Graph::new(Names::numbered(0, count)?, std::mem::take(&mut self.edges), Direction::Directed)?)
    }

    /// Random pairs of nodes.
    pub fn any_pairs(&mut self, graph: &Graph<u64>, count: usize) -> Vec<Pair> {
        let mut node = || NodeId::new(self.random.random_range(0..graph.node_count() as u32));
        std::iter::repeat_with(|| (node(), node())).take(count).collect()
    }

    /// Random pairs of nodes that are connected.
    pub fn pairs(&mut self, graph: &Graph<u64>, count: usize) -> Vec<Pair> {
        let mut node = || NodeId::new(self.random.random_range(0..graph.node_count() as u32));
        let connected = |&(from, to): &Pair| {
            graph.route(from, to).shortest().is_ok_and(|outcome| outcome.found().is_ok())
        };
        std::iter::repeat_with(|| (node(), node())).filter(connected).take(count).collect()
    }
}
