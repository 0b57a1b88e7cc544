//! Plain algorithms on numbers that cannot overflow: `u128` for integer weights, and `f64` for float ones.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::ops::Add;

pub trait Wide: Copy + Default + PartialOrd + Add<Output = Self> + Debug {}

impl Wide for u128 {}
impl Wide for f64 {}

#[derive(Clone, Copy, Debug)]
pub struct Arc<T> {
    pub head: usize,
    pub edge: usize,
    pub weight: T,
}

/// A node's distance, and the arc into it with that arc's tail.
type Label<T> = (T, Option<(usize, Arc<T>)>);

/// Each node's arcs out.
pub struct Plain<T>(pub Vec<Vec<Arc<T>>>);

fn take_least<T: Wide, U>(queue: &mut Vec<(T, U)>) -> Option<(T, U)> {
    let by_cost = |&a: &usize, &b: &usize| queue[a].0.partial_cmp(&queue[b].0).unwrap_or(Ordering::Equal);
    (0..queue.len()).min_by(by_cost).map(|least| queue.swap_remove(least))
}

impl<T: Wide> Plain<T> {
    /// Dijkstra's algorithm.
    pub fn tree(&self, source: usize, is_open: impl Fn(usize, &Arc<T>) -> bool) -> Vec<Option<Label<T>>> {
        let (mut settled, mut queue) = (vec![None; self.0.len()], vec![(T::default(), (source, None))]);
        while let Some((distance, (node, parent))) = take_least(&mut queue) {
            if settled[node].is_none() {
                settled[node] = Some((distance, parent));
                let onward =
                    self.0[node].iter().filter(|arc| is_open(node, arc) && settled[arc.head].is_none());
                queue.extend(onward.map(|&arc| (distance + arc.weight, (arc.head, Some((node, arc))))));
            }
        }
        settled
    }

    pub fn reversed(&self) -> Self {
        let mut arcs = vec![Vec::new(); self.0.len()];
        for (tail, onward) in self.0.iter().enumerate() {
            onward.iter().for_each(|arc| arcs[arc.head].push(Arc { head: tail, ..*arc }));
        }
        Self(arcs)
    }

    pub fn distances(&self, source: usize) -> Vec<Option<T>> {
        self.tree(source, |_, _| true).iter().map(|label| label.map(|label| label.0)).collect()
    }

    /// The k-th time that Dijkstra's algorithm takes the target is the k-th walk.
    pub fn walks(&self, source: usize, target: usize, k: usize) -> Vec<T> {
        let (mut takes, mut queue, mut costs) =
            (vec![0; self.0.len()], vec![(T::default(), source)], Vec::new());
        while let Some((cost, node)) = take_least(&mut queue).filter(|_| costs.len() < k) {
            takes[node] += 1;
            if takes[node] <= k {
                costs.extend((node == target).then_some(cost));
                let onward = self.0[node].iter().filter(|arc| takes[arc.head] < k);
                queue.extend(onward.map(|arc| (cost + arc.weight, arc.head)));
            }
        }
        costs
    }

    /// Yen's algorithm, with Lawler's partition.
    pub fn loopless(&self, source: usize, target: usize, k: usize, parallel_edges: bool) -> Vec<T> {
        let name = |arc: &Arc<T>| if parallel_edges { arc.edge } else { arc.head };
        let cheapest = |prefix: &[Arc<T>], banned: Vec<usize>| {
            let fork = prefix.last().map_or(source, |arc| arc.head);
            let is_used = |node: usize| node == source || prefix.iter().any(|arc| arc.head == node);
            let tree = self
                .tree(fork, |tail, arc| !(is_used(arc.head) || tail == fork && banned.contains(&name(arc))));
            let (mut path, mut node) = (prefix.to_vec(), target);
            while let Some((tail, arc)) = tree[node]?.1 {
                path.insert(prefix.len(), arc);
                node = tail;
            }
            Some((path.iter().fold(T::default(), |sum, arc| sum + arc.weight), (path, prefix.len(), banned)))
        };
        let (mut queue, mut costs) = (Vec::from_iter(cheapest(&[], Vec::new())), Vec::new());
        while let Some((cost, (path, fixed, mut banned))) = take_least(&mut queue) {
            costs.push(cost);
            for fork in (fixed..path.len()).filter(|_| costs.len() < k) {
                banned.push(name(&path[fork]));
                queue.extend(cheapest(&path[..fork], std::mem::take(&mut banned)));
            }
            if costs.len() == k {
                break;
            }
        }
        costs
    }
}
