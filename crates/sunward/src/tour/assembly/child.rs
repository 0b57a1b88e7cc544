//! One child: its first parent with a ring swapped in, and the subtours joined again.

use std::ops::Range;

use super::Edge;
use crate::tour::cycle::{Cycle, Links};
use crate::tour::instance::Instance;

#[derive(Default)]
pub(super) struct Child {
    pub links: Links,
    pub added: Vec<Edge>,
    pub removed: Vec<Edge>,
    /// The indices at which the parent's array falls into stretches, with 0 and its length.
    cuts: Vec<u32>,
    /// For each stretch, a stretch of the same subtour: itself for the one that stands for it.
    owners: Vec<u32>,
    sizes: Vec<u32>,
    /// The nodes of the subtour that is being joined, which `is_inside` marks.
    inside: Vec<u32>,
    is_inside: Vec<bool>,
}

/// An exchange of two edges: a node and its neighbour inside a subtour, and a node and its neighbour outside.
type Exchange = (i64, [u32; 4]);

impl Child {
    /// Changes `links` from the parent's to the child's, and returns the length that is saved.
    pub fn assemble(&mut self, instance: &Instance, parent: &Cycle, ring: &[u32]) -> i64 {
        self.removed.clear();
        self.added.clear();
        self.removed.extend(ring.chunks_exact(2).map(|pair| [pair[0], pair[1]]));
        self.added
            .extend((1..ring.len()).step_by(2).map(|i| [ring[i], *ring.get(i + 1).unwrap_or(&ring[0])]));
        self.removed.iter().for_each(|&[a, b]| self.links.part(a, b));
        self.added.iter().for_each(|&[a, b]| self.links.join(a, b));
        self.is_inside.resize(instance.nodes, false);
        for _ in 1..self.find_subtours(parent) {
            if !self.join_smallest(instance, parent) {
                return 0;
            }
        }
        let sum =
            |edges: &[Edge]| edges.iter().fold(0i64, |sum, &[a, b]| sum.saturating_add(instance.cost(a, b)));
        sum(&self.removed) - sum(&self.added)
    }

    pub fn undo(&mut self, parent: &Links) {
        for &node in self.removed.iter().chain(&self.added).flatten() {
            self.links.0[node as usize] = parent.of(node);
        }
    }

    fn stretch_at(&self, index: u32) -> u32 {
        self.cuts.partition_point(|&cut| cut <= index) as u32 - 1
    }

    fn stretch(&self, number: usize) -> Range<usize> {
        self.cuts[number] as usize..self.cuts[number + 1] as usize
    }

    fn owner(&mut self, mut stretch: u32) -> u32 {
        while self.owners[stretch as usize] != stretch {
            self.owners[stretch as usize] = self.owners[self.owners[stretch as usize] as usize];
            stretch = self.owners[stretch as usize];
        }
        stretch
    }

    /// Notes an edge, and returns whether it joins two subtours.
    fn unite(&mut self, parent: &Cycle, edge: Edge) -> bool {
        let [a, b] = edge.map(|node| self.owner(self.stretch_at(parent.index[node as usize])) as usize);
        if a != b {
            self.owners[a] = b as u32;
            self.sizes[b] += self.sizes[a];
        }
        a != b
    }

    /// Returns how many there are.
    fn find_subtours(&mut self, parent: &Cycle) -> usize {
        let count = parent.order.len() as u32;
        let indices = self.removed.iter().map(|edge| edge.map(|node| parent.index[node as usize]));
        self.cuts.clear();
        self.cuts.extend(indices.filter(|[a, b]| a.abs_diff(*b) == 1).map(|[a, b]| a.max(b)));
        let is_wrap_kept = self.cuts.len() == self.removed.len();
        self.cuts.extend([0, count]);
        self.cuts.sort_unstable();
        self.sizes.clear();
        self.sizes.extend(self.cuts.windows(2).map(|pair| pair[1] - pair[0]));
        self.owners.clear();
        self.owners.extend(0..self.sizes.len() as u32);
        let wrap = is_wrap_kept && self.unite(parent, [parent.order[0], parent.order[count as usize - 1]]);
        let joins = (0..self.added.len()).filter(|&i| self.unite(parent, self.added[i])).count();
        self.sizes.len() - joins - usize::from(wrap)
    }

    fn join_smallest(&mut self, instance: &Instance, parent: &Cycle) -> bool {
        let subtours = (0..self.owners.len() as u32).filter(|&it| self.owners[it as usize] == it);
        let smallest = subtours.min_by_key(|&it| self.sizes[it as usize]).unwrap_or(0);
        self.inside.clear();
        for number in 0..self.owners.len() {
            if self.owner(number as u32) == smallest {
                self.inside.extend(&parent.order[self.stretch(number)]);
            }
        }
        self.inside.iter().for_each(|&node| self.is_inside[node as usize] = true);
        let exchange = self.cheapest_exchange(instance);
        self.inside.iter().for_each(|&node| self.is_inside[node as usize] = false);
        let Some((_, [inner, inner_next, outer, outer_next])) = exchange else { return false };
        for [a, b] in [[inner, inner_next], [outer, outer_next]] {
            self.links.part(a, b);
            record([a, b], &mut self.removed, &mut self.added);
        }
        for [a, b] in [[inner, outer], [inner_next, outer_next]] {
            self.links.join(a, b);
            record([a, b], &mut self.added, &mut self.removed);
        }
        self.unite(parent, [inner, outer])
    }

    fn cheapest_exchange(&self, instance: &Instance) -> Option<Exchange> {
        let mut best: Option<Exchange> = None;
        let consider = |best: &mut Option<Exchange>, inner: u32, outer: u32, cost: i64| {
            let edges = |node| self.links.of(node).map(|next| (next, instance.cost(node, next)));
            let outer_edges = edges(outer);
            for (inner_next, inner_cost) in edges(inner).into_iter().filter(|edge| edge.1 >= 0) {
                for (outer_next, outer_cost) in outer_edges.into_iter().filter(|edge| edge.1 >= 0) {
                    let (rise, least) =
                        (cost - inner_cost - outer_cost, best.map_or(i64::MAX, |best| best.0));
                    if rise < least && rise + instance.cost(inner_next, outer_next) < least {
                        *best = Some((
                            rise + instance.cost(inner_next, outer_next),
                            [inner, inner_next, outer, outer_next],
                        ));
                    }
                }
            }
        };
        for &inner in &self.inside {
            for outer in instance.neighbors.of(inner).iter().filter(|it| !self.is_inside[it.node as usize]) {
                consider(&mut best, inner, outer.node, outer.cost);
            }
        }
        // A cluster whose neighbours are all its own.
        for &inner in self.inside.iter().take(if best.is_none() { 6 } else { 0 }) {
            for outer in (0..instance.nodes as u32).filter(|&node| !self.is_inside[node as usize]) {
                consider(&mut best, inner, outer, instance.cost(inner, outer));
            }
        }
        best
    }
}

/// Adds an edge to one list, unless that cancels it in the opposite one.
fn record([a, b]: Edge, list: &mut Vec<Edge>, opposite: &mut Vec<Edge>) {
    match opposite.iter().position(|&edge| edge == [a, b] || edge == [b, a]) {
        Some(index) => _ = opposite.swap_remove(index),
        None => list.push([a, b]),
    }
}
