//! Listing the paths of a [`Dag`], depth-first.

use std::borrow::Cow;
use std::iter::FusedIterator;
use std::ops::Range;

use super::{Dag, PathCount, Round};
use crate::{AnyCost, Cost, Path};

/// The iterator that [`Dag::paths`] returns.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct DagPaths<'a, S: Clone, C: AnyCost, L: Clone = ()> {
    dag: Cow<'a, Dag<S, C, L>>,
    walk: Walk<S, C::SearchedAs, L>,
}

impl<'a, S: Clone, C: AnyCost, L: Clone> DagPaths<'a, S, C, L> {
    pub(super) fn new(dag: Cow<'a, Dag<S, C, L>>) -> Self {
        Self { walk: Walk::new(&dag), dag }
    }
}

impl<S: Clone, C: AnyCost, L: Clone> Iterator for DagPaths<'_, S, C, L> {
    type Item = Path<S, C, L>;

    fn next(&mut self) -> Option<Self::Item> {
        self.walk.advance(&self.dag).map(|_| self.walk.path())
    }
}

impl<S: Clone, C: AnyCost, L: Clone> FusedIterator for DagPaths<'_, S, C, L> {}

/// A node on the current path.
#[derive(Clone, Debug)]
struct Frame<C> {
    /// Those not yet tried.
    arcs: Range<usize>,
    cost: C,
    node: u32,
    /// The latest round of any arc up to here.
    since: Round,
}

#[derive(Clone, Debug)]
pub(super) struct Walk<S, C, L> {
    frames: Vec<Frame<C>>,
    /// The current path's states and labels, which are then quick to copy.
    states: Vec<S>,
    labels: Vec<L>,
    next_start: usize,
    blocks: Option<Blocks>,
}

impl<S: Clone, K: Cost, L: Clone> Walk<S, K, L> {
    pub fn new<C: AnyCost<SearchedAs = K>>(dag: &Dag<S, C, L>) -> Self {
        let blocks = (dag.count == PathCount::Endless).then(|| Blocks {
            is_blocked: vec![false; dag.nodes.len()],
            waiting: vec![Vec::new(); dag.nodes.len()],
            is_waiting: vec![false; dag.arcs.len()],
            fruitful: 0,
        });
        Self { frames: Vec::new(), states: Vec::new(), labels: Vec::new(), next_start: 0, blocks }
    }

    /// Goes on to the next path, and returns the round that completed it.
    #[inline]
    pub fn advance<C: AnyCost<SearchedAs = K>>(&mut self, dag: &Dag<S, C, L>) -> Option<Round> {
        loop {
            let (node, cost, since, label) = match self.frames.last_mut() {
                None => {
                    let start = *dag.starts.get(self.next_start)?;
                    self.next_start += 1;
                    (start, K::ZERO, 0, None)
                }
                Some(last) => match last.arcs.next() {
                    Some(arc) => {
                        let arc = &dag.arcs[arc];
                        (
                            arc.head,
                            last.cost.checked_plus(arc.step).unwrap_or(K::CAP),
                            last.since.max(arc.since),
                            Some(&arc.label),
                        )
                    }
                    None => {
                        let node = last.node;
                        if let Some(blocks) = &mut self.blocks {
                            blocks.leave(dag, node, self.frames.len() <= blocks.fruitful);
                            blocks.fruitful = blocks.fruitful.min(self.frames.len() - 1);
                        }
                        _ = (self.frames.pop(), self.states.pop(), self.labels.pop());
                        continue;
                    }
                },
            };
            if self
                .blocks
                .as_mut()
                .is_some_and(|it| std::mem::replace(&mut it.is_blocked[node as usize], true))
            {
                continue;
            }
            let entered = &dag.nodes[node as usize];
            self.frames.push(Frame { arcs: entered.arcs.clone(), cost, node, since });
            self.states.push(dag.states[node as usize].clone());
            if let Some(label) = label {
                self.labels.push(label.clone());
            }
            if let Some(goal_since) = entered.goal_since {
                if let Some(blocks) = &mut self.blocks {
                    blocks.fruitful = self.frames.len();
                }
                return Some(since.max(goal_since));
            }
        }
    }

    /// The path that `advance` has just come to.
    #[inline]
    pub fn path<C: AnyCost<SearchedAs = K>>(&self) -> Path<S, C, L> {
        let cost = self.frames.last().map_or(K::ZERO, |last| last.cost);
        Path::new(C::from_inner_cost(cost), self.states.clone(), self.labels.clone())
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
    /// How many nodes of the current path have led to a goal.
    fruitful: usize,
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
