//! Random graphs, and slow, plain algorithms to check the real ones against.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sunward::graph::{Direction, Edge, GraphPath, Names, NodeId};
use sunward::{Cost, Graph};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub nodes: u32,
    pub edges: Vec<(u32, u32, u64)>,
    pub undirected: bool,
    pub from: u32,
    pub to: u32,
}

/// Multigraphs with self-loops, whose weights are full of ties and zeros, plain, or of wildly mixed size.
pub fn cases(most_nodes: u32, edges_per_node: usize) -> impl Strategy<Value = Case> {
    (1..=most_nodes, 0..4).prop_flat_map(move |(nodes, kind)| {
        let weight = match kind {
            0 => (0..3u64).boxed(),
            1 => (1..100u64).boxed(),
            2 => prop_oneof![0..20u64, 1_000_000..2_000_000u64].boxed(),
            _ => (0..40u32).prop_map(|bits| 1 << bits).boxed(),
        };
        let edges = prop::collection::vec((0..nodes, 0..nodes, weight), 0..=nodes as usize * edges_per_node);
        (edges, any::<bool>(), 0..nodes, 0..nodes).prop_map(move |(edges, undirected, from, to)| Case {
            nodes,
            edges,
            undirected,
            from,
            to,
        })
    })
}

impl Case {
    pub fn graph(&self) -> Graph<u64> {
        self.graph_with(|weight| weight)
    }

    pub fn graph_with<W: Cost>(&self, convert: impl Fn(u64) -> W) -> Graph<W> {
        let edge = |&(from, to, weight): &(u32, u32, u64)| Edge {
            from: NodeId::new(from),
            to: NodeId::new(to),
            weight: convert(weight),
        };
        let direction = if self.undirected { Direction::Undirected } else { Direction::Directed };
        Graph::new(
            Names::numbered(0, self.nodes as usize).unwrap(),
            self.edges.iter().map(edge).collect(),
            direction,
        )
        .unwrap()
    }

    /// Each node's `(next, weight)` pairs.
    pub fn links(&self) -> Vec<Vec<(u32, u64)>> {
        let mut links = vec![Vec::new(); self.nodes as usize];
        for &(from, to, weight) in &self.edges {
            links[from as usize].push((to, weight));
            if self.undirected && from != to {
                links[to as usize].push((from, weight));
            }
        }
        links
    }

    /// Each node's distance to the target, by Bellman-Ford.
    pub fn distances(&self) -> Vec<Option<u64>> {
        let (links, mut distances) = (self.links(), vec![None; self.nodes as usize]);
        distances[self.to as usize] = Some(0);
        loop {
            let before = distances.clone();
            for (node, links) in links.iter().enumerate() {
                let through =
                    links.iter().filter_map(|&(next, weight)| Some(distances[next as usize]? + weight));
                distances[node] = through.chain(distances[node]).min();
            }
            if before == distances {
                return distances;
            }
        }
    }

    pub fn distance(&self) -> Option<u64> {
        self.distances()[self.from as usize]
    }

    /// The textbook way: the k-th time that A* pops the target is the k-th walk.
    pub fn walk_costs(&self, k: usize) -> Vec<u64> {
        let (links, to_target) = (self.links(), self.distances());
        let (mut pops, mut costs) = (vec![0; self.nodes as usize], Vec::new());
        let entry = |node: u32, cost: u64| Some(Reverse((cost + to_target[node as usize]?, cost, node)));
        let mut queue: BinaryHeap<_> = entry(self.from, 0).into_iter().collect();
        while let Some(Reverse((_, cost, node))) = queue.pop() {
            pops[node as usize] += 1;
            if pops[node as usize] <= k {
                costs.extend((node == self.to).then_some(cost));
                queue.extend(
                    links[node as usize].iter().filter_map(|&(next, weight)| entry(next, cost + weight)),
                );
            }
        }
        costs
    }

    /// The costs of the first `k` loopless paths, by A* over whole paths.
    pub fn loopless_costs(&self, parallel_edges: bool, k: usize) -> Vec<u64> {
        let (mut links, to_target) = (self.links(), self.distances());
        for links in links.iter_mut().filter(|_| !parallel_edges) {
            links.sort();
            links.dedup_by_key(|link| link.0);
        }
        let entry = |node: u32, cost: u64, seen: u128| {
            Some(Reverse((cost + to_target[node as usize]?, cost, node, seen | 1 << node)))
        };
        let (mut queue, mut costs): (BinaryHeap<_>, _) =
            (entry(self.from, 0, 0).into_iter().collect(), Vec::new());
        while let Some(Reverse((_, cost, node, seen))) = queue.pop().filter(|_| costs.len() < k) {
            if node == self.to {
                costs.push(cost);
                continue;
            }
            let onward = links[node as usize].iter().filter(|link| seen >> link.0 & 1 == 0);
            queue.extend(onward.filter_map(|&(next, weight)| entry(next, cost + weight, seen)));
        }
        costs
    }

    /// Checks that the path joins the ends by real edges, and returns their total weight.
    pub fn walk<W>(&self, path: &GraphPath<W>) -> u64 {
        let nodes: Vec<u32> = path.nodes.iter().map(|node| node.index() as u32).collect();
        assert_eq!((nodes[0], nodes[nodes.len() - 1]), (self.from, self.to));
        assert_eq!(path.edges.len(), nodes.len() - 1);
        let steps = nodes.windows(2).zip(&path.edges).map(|(step, edge)| {
            let (from, to, weight) = self.edges[edge.index()];
            assert!(
                step == [from, to] || (self.undirected && step == [to, from]),
                "edge {edge:?} is not {step:?}"
            );
            weight
        });
        steps.sum()
    }
}

pub fn is_loopless<W>(path: &GraphPath<W>) -> bool {
    path.nodes.iter().collect::<std::collections::HashSet<_>>().len() == path.nodes.len()
}

/// The edges of a square lattice, each listed once.
pub fn lattice(side: u32) -> impl Iterator<Item = (u32, u32, u64)> {
    let across = (0..side * side).filter(move |node| node % side + 1 < side).map(|node| (node, node + 1, 1));
    across.chain((0..side * side - side).map(move |node| (node, node + side, 1)))
}
