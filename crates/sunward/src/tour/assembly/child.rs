//! One child: its first parent with a ring swapped in, and the subtours joined again.

use std::ops::Range;

use super::{Edge, Member};
use crate::tour::cycle::{Cycle, Links};
use crate::tour::instance::Instance;

#[derive(Default)]
pub(super) struct Child {
    pub links: Links,
    /// For each node, at least the cost of its longer edge.
    pub longest: Vec<f32>,
    pub added: Vec<Edge>,
    pub removed: Vec<Edge>,
    /// The nodes whose links may differ from the parent's.
    pub changed: Vec<u32>,
    /// The indices at which the parent's array falls into stretches, with 0 and its length.
    cuts: Vec<u32>,
    /// For each stretch, a stretch of the same subtour: itself for the one that stands for it.
    owners: Vec<u32>,
    sizes: Vec<u32>,
    /// The nodes of the subtour that is being joined, which `is_inside` marks.
    inside: Vec<u32>,
    is_inside: Vec<bool>,
}

impl Child {
    /// Changes `links` from the parent's to the child's, and returns the length that is saved. It gives up once
    /// that cannot be more than 0 unless the remaining joins each gain more than `slack`.
    pub fn assemble(&mut self, instance: &Instance, parent: &Cycle, ring: &[u32], slack: i64) -> Option<i64> {
        self.removed.clear();
        self.added.clear();
        let removed = ring.chunks_exact(2).map(|pair| [pair[0], pair[1]]);
        let added = (1..ring.len()).step_by(2).map(|i| [ring[i], *ring.get(i + 1).unwrap_or(&ring[0])]);
        self.removed.extend(removed.clone());
        self.added.extend(added.clone());
        let mut gain = self.change(instance, removed, added);
        self.is_inside.resize(instance.nodes, false);
        for later_joins in (0..self.find_subtours(parent) as i64 - 1).rev() {
            let ceiling = gain + later_joins * slack;
            if ceiling < -slack {
                return None;
            }
            let [inner, inner_next, outer, outer_next] =
                self.exchange_for_smallest(instance, parent, ceiling)?;
            let (removed, added) =
                ([[inner, inner_next], [outer, outer_next]], [[inner, outer], [inner_next, outer_next]]);
            gain += self.change(instance, removed, added);
            removed.into_iter().for_each(|edge| record(edge, &mut self.removed, &mut self.added));
            added.into_iter().for_each(|edge| record(edge, &mut self.added, &mut self.removed));
            self.unite(parent, [inner, outer]);
        }
        Some(gain)
    }

    /// Returns the gain.
    fn change(
        &mut self,
        instance: &Instance,
        removed: impl IntoIterator<Item = Edge>,
        added: impl IntoIterator<Item = Edge>,
    ) -> i64 {
        let mut gain = 0;
        for [a, b] in removed {
            self.links.part(a, b);
            gain += instance.cost(a, b);
        }
        for [a, b] in added {
            let cost = instance.cost(a, b);
            self.links.join(a, b);
            gain -= cost;
            for node in [a, b] {
                self.longest[node as usize] = self.longest[node as usize].max(cost as f32);
                self.changed.push(node);
            }
        }
        gain
    }

    pub fn undo(&mut self, parent: &Member) {
        for node in self.changed.drain(..) {
            self.links.0[node as usize] = parent.links.of(node);
            self.longest[node as usize] = parent.longest[node as usize];
        }
    }

    fn subtour_of(&mut self, parent: &Cycle, node: u32) -> usize {
        let index = parent.index[node as usize];
        self.owner(self.cuts.partition_point(|&cut| cut <= index) as u32 - 1) as usize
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
        let (a, b) = (self.subtour_of(parent, edge[0]), self.subtour_of(parent, edge[1]));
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

    /// Two edges whose exchange joins the smallest subtour to another: a node and its neighbour inside it, and
    /// then a node and its neighbour outside.
    fn exchange_for_smallest(
        &mut self,
        instance: &Instance,
        parent: &Cycle,
        ceiling: i64,
    ) -> Option<[u32; 4]> {
        let subtours = (0..self.owners.len() as u32).filter(|&it| self.owners[it as usize] == it);
        let smallest = subtours.min_by_key(|&it| self.sizes[it as usize]).unwrap_or(0);
        self.inside.clear();
        for number in 0..self.owners.len() {
            if self.owner(number as u32) == smallest {
                self.inside.extend(&parent.order[self.stretch(number)]);
            }
        }
        self.inside.iter().for_each(|&node| self.is_inside[node as usize] = true);
        let exchange = self.cheapest_exchange(instance, ceiling);
        self.inside.iter().for_each(|&node| self.is_inside[node as usize] = false);
        exchange
    }

    /// The cheapest exchange that adds less than `ceiling`.
    fn cheapest_exchange(&self, instance: &Instance, ceiling: i64) -> Option<[u32; 4]> {
        let (mut best, mut has_outside) = ((ceiling, None), false);
        for &inner in &self.inside {
            for outer in instance.neighbors.of(inner).iter().filter(|it| !self.is_inside[it.node as usize]) {
                has_outside = true;
                // Each exchange is met from both of its new edges, so this may be taken for the cheaper.
                let most_removed = self.longest[inner as usize] + self.longest[outer.node as usize];
                if ((2 * outer.cost - best.0) as f32) < most_removed {
                    self.consider(instance, [inner, outer.node], outer.cost, &mut best);
                }
            }
        }
        // A cluster whose neighbours are all its own.
        for &inner in self.inside.iter().take(if has_outside { 0 } else { 6 }) {
            for outer in (0..instance.nodes as u32).filter(|&node| !self.is_inside[node as usize]) {
                self.consider(instance, [inner, outer], instance.cost(inner, outer), &mut best);
            }
        }
        best.1
    }

    #[inline(never)]
    fn consider(
        &self,
        instance: &Instance,
        [inner, outer]: Edge,
        cost: i64,
        best: &mut (i64, Option<[u32; 4]>),
    ) {
        let [one, other] = self.links.of(outer);
        let outer_edges = [(one, instance.cost(outer, one)), (other, instance.cost(outer, other))];
        for inner_next in self.links.of(inner) {
            let inner_cost = instance.cost(inner, inner_next);
            for (outer_next, outer_cost) in outer_edges {
                let rise = cost - inner_cost - outer_cost;
                if inner_cost.min(outer_cost) >= 0 && rise < best.0 {
                    let rise = rise + instance.cost(inner_next, outer_next);
                    if rise < best.0 {
                        *best = (rise, Some([inner, inner_next, outer, outer_next]));
                    }
                }
            }
        }
    }
}

/// Adds an edge to one list, unless that cancels it in the opposite one.
fn record([a, b]: Edge, list: &mut Vec<Edge>, opposite: &mut Vec<Edge>) {
    match opposite.iter().position(|&edge| edge == [a, b] || edge == [b, a]) {
        Some(index) => _ = opposite.swap_remove(index),
        None => list.push([a, b]),
    }
}
