//! Listing the paths of a [`Dag`], depth-first.

use std::borrow::Cow;
use std::iter::FusedIterator;

use super::{Dag, PathCount, Round};
use crate::{AnyCost, Cost, Path};

/// The iterator that [`Dag::paths`] returns.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct DagPaths<'a, S: Clone, C: AnyCost, L: Clone = ()> {
    dag: Cow<'a, Dag<S, C, L>>,
    walk: Walk<C::Inner>,
}

impl<'a, S: Clone, C: AnyCost, L: Clone> DagPaths<'a, S, C, L> {
    pub(super) fn new(dag: Cow<'a, Dag<S, C, L>>) -> Self {
        Self { walk: Walk::new(&dag), dag }
    }
}

impl<S: Clone, C: AnyCost, L: Clone> Iterator for DagPaths<'_, S, C, L> {
    type Item = Path<S, C, L>;

    fn next(&mut self) -> Option<Self::Item> {
        self.walk.advance(&self.dag).map(|_| self.walk.path(&self.dag))
    }
}

impl<S: Clone, C: AnyCost, L: Clone> FusedIterator for DagPaths<'_, S, C, L> {}

/// A node on the current path.
#[derive(Clone, Copy, Debug)]
struct Frame<C> {
    /// One past the arc that the path goes on by.
    next_arc: usize,
    cost: C,
    node: u32,
    /// The latest round of any arc up to here.
    since: Round,
}

#[derive(Clone, Debug)]
pub(super) struct Walk<C> {
    frames: Vec<Frame<C>>,
    next_start: usize,
    /// How many of the frames have led to a goal.
    fruitful: usize,
    blocks: Option<Blocks>,
}

impl<K: Cost> Walk<K> {
    pub fn new<S, C: AnyCost<Inner = K>, L>(dag: &Dag<S, C, L>) -> Self {
        let blocks = (dag.count == PathCount::Endless).then(|| Blocks {
            is_blocked: vec![false; dag.nodes.len()],
            waiting: vec![Vec::new(); dag.nodes.len()],
            is_waiting: vec![false; dag.arcs.len()],
        });
        Self { frames: Vec::new(), next_start: 0, fruitful: 0, blocks }
    }

    /// Goes on to the next path, and returns the round that completed it.
    #[inline]
    pub fn advance<S, C: AnyCost<Inner = K>, L>(&mut self, dag: &Dag<S, C, L>) -> Option<Round> {
        loop {
            let (node, cost, since) = match self.frames.last_mut() {
                None => {
                    let start = *dag.starts.get(self.next_start)?;
                    self.next_start += 1;
                    (start, K::ZERO, 0)
                }
                Some(last) if last.next_arc == dag.nodes[last.node as usize].arcs.end => {
                    let node = last.node;
                    if let Some(blocks) = &mut self.blocks {
                        blocks.leave(dag, node, self.fruitful == self.frames.len());
                    }
                    self.frames.pop();
                    self.fruitful = self.fruitful.min(self.frames.len());
                    continue;
                }
                Some(last) => {
                    let arc = &dag.arcs[last.next_arc];
                    last.next_arc += 1;
                    (arc.head, last.cost.checked_plus(arc.step).unwrap_or(K::CAP), last.since.max(arc.since))
                }
            };
            if self.blocks.as_mut().is_some_and(|it| std::mem::replace(&mut it.is_blocked[node as usize], true)) {
                continue;
            }
            let entered = &dag.nodes[node as usize];
            self.frames.push(Frame { next_arc: entered.arcs.start, cost, node, since });
            if let Some(goal_since) = entered.goal_since {
                self.fruitful = self.frames.len();
                return Some(since.max(goal_since));
            }
        }
    }

    /// The path that `advance` has just come to.
    #[inline]
    pub fn path<S: Clone, C: AnyCost<Inner = K>, L: Clone>(&self, dag: &Dag<S, C, L>) -> Path<S, C, L> {
        let (cost, before) = self.frames.split_last().map_or((K::ZERO, &[][..]), |(last, rest)| (last.cost, rest));
        let nodes = self.frames.iter().map(|frame| dag.states[frame.node as usize].clone()).collect();
        let edges = before.iter().map(|frame| dag.arcs[frame.next_arc - 1].label.clone()).collect();
        Path::new(C::from_inner_cost(cost), nodes, edges)
    }
}

/// Among cycles, a node stays blocked for as long as all its ways to a goal cross the current path (Johnson, 1975).
/// The time between two paths is then linear.
#[derive(Clone, Debug)]
struct Blocks {
    is_blocked: Vec<bool>,
    /// For each node, the blocked nodes with an arc to it, and those arcs.
    waiting: Vec<Vec<(u32, usize)>>,
    is_waiting: Vec<bool>,
}

impl Blocks {
    fn leave<S, C: AnyCost, L>(&mut self, dag: &Dag<S, C, L>, node: u32, led_to_goal: bool) {
        if !led_to_goal {
            for arc in dag.nodes[node as usize].arcs.clone() {
                if !std::mem::replace(&mut self.is_waiting[arc], true) {
                    self.waiting[dag.arcs[arc].head as usize].push((node, arc));
                }
            }
            return;
        }
        let mut freed = vec![node];
        while let Some(node) = freed.pop() {
            if std::mem::take(&mut self.is_blocked[node as usize]) {
                for (tail, arc) in self.waiting[node as usize].drain(..) {
                    self.is_waiting[arc] = false;
                    freed.push(tail);
                }
            }
        }
    }
}
