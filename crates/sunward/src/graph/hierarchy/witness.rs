//! Which shortcuts contracting a node takes.
//!
//! None is needed between two of its neighbours if there is a *witness*: another way that costs no more.
//! Missing a witness only adds a needless shortcut, so searches are cut short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::remaining::{Arc, Remaining};
use crate::Cost;
use sunward_core::raw::{greater, lesser};

/// Arcs that one witness search may look at.
const MOST_SCANNED: usize = 2000;
/// A row with more arcs is a hub's. Reading it for each of the hub's neighbours would take quadratic time.
pub(super) const LONGEST_ROW: usize = 256;

/// Whether one arc is a witness for a pair.
fn has_direct<W: Cost>(graph: &Remaining<W>, inward: Arc<W>, out: Arc<W>) -> bool {
    let row = graph.outgoing.of(inward.node);
    let found = row.binary_search_by_key(&out.node, |arc| arc.node);
    found.is_ok_and(|index| row[index].weight <= inward.weight.capped_plus(out.weight))
}

#[derive(Clone, Copy, Debug)]
struct Label<W> {
    distance: W,
    /// Whether the way here passes a node that is contracted in the same round, and counts as earlier.
    /// Two such nodes could each rely on the other, so it is a witness only if it is strictly cheaper.
    doubtful: bool,
}

/// One thread's search memory.
#[derive(Debug)]
pub(super) struct Witnesses<W> {
    labels: Vec<Label<W>>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// The arcs onward that have no witness yet.
    open: Vec<Arc<W>>,
    /// Arcs looked at since this was last taken.
    pub work: usize,
}

impl<W> Default for Witnesses<W> {
    fn default() -> Self {
        Self { labels: Vec::new(), touched: Vec::new(), queue: BinaryHeap::new(), open: Vec::new(), work: 0 }
    }
}

impl<W: Cost> Witnesses<W> {
    const BLANK: Label<W> = Label { distance: W::UNREACHED, doubtful: false };

    pub fn fit(&mut self, count: usize) {
        self.labels.resize(count, Self::BLANK);
    }

    /// Each arc into `node`, and the arcs out that it pairs with. In a two-way graph a pair comes once.
    fn pairs(graph: &Remaining<W>, node: u32) -> impl Iterator<Item = (Arc<W>, &[Arc<W>])> {
        let (onward, two_way) = (graph.outgoing.of(node), graph.incoming.is_none());
        let pair = move |(index, inward): (usize, &Arc<W>)| {
            (*inward, if two_way { &onward[index + 1..] } else { onward })
        };
        graph.incoming().of(node).iter().enumerate().map(pair).filter(|(_, onward)| !onward.is_empty())
    }

    /// How many pairs of arcs through `node` have no witness of one or two arcs.
    pub fn estimate(&mut self, graph: &Remaining<W>, node: u32) -> usize {
        let mut needed = 0;
        for (inward, onward) in Self::pairs(graph, node) {
            let row = graph.outgoing.of(inward.node);
            let near = if row.len() > LONGEST_ROW { &[] } else { row };
            near.iter().for_each(|arc| self.labels[arc.node as usize].distance = arc.weight);
            self.labels[node as usize].distance = W::UNREACHED;
            self.labels[inward.node as usize].distance = W::ZERO;
            for &out in onward.iter().filter(|out| out.node != inward.node) {
                let (last, through) = (graph.incoming().of(out.node), inward.weight.capped_plus(out.weight));
                if row.len().max(last.len()) > LONGEST_ROW {
                    self.work += 1;
                    needed += usize::from(!has_direct(graph, inward, out));
                    continue;
                }
                self.work += last.len();
                let via = |arc: &Arc<W>| self.labels[arc.node as usize].distance.capped_plus(arc.weight);
                needed += usize::from(last.iter().map(via).fold(W::UNREACHED, lesser) > through);
            }
            self.work += near.len();
            near.iter().for_each(|arc| self.labels[arc.node as usize].distance = W::UNREACHED);
            self.labels[inward.node as usize].distance = W::UNREACHED;
        }
        needed
    }

    /// Calls `needed` for each pair of arcs through `node` for which a search finds no witness.
    pub fn search(
        &mut self,
        graph: &Remaining<W>,
        node: u32,
        goes_before: impl Fn(u32) -> bool,
        mut needed: impl FnMut(Arc<W>, Arc<W>),
    ) {
        for (inward, onward) in Self::pairs(graph, node) {
            self.open.clear();
            self.open.extend(onward.iter().filter(|out| out.node != inward.node));
            if graph.outgoing.of(inward.node).len() > MOST_SCANNED {
                self.open.retain(|&out| !has_direct(graph, inward, out));
            } else {
                self.rule_out(graph, node, inward, &goes_before);
            }
            self.open.iter().for_each(|&out| needed(inward, out));
        }
    }

    /// Searches from the far end of `inward`, avoiding `node`, and drops from `open` what it finds witnesses for.
    fn rule_out(
        &mut self,
        graph: &Remaining<W>,
        node: u32,
        inward: Arc<W>,
        goes_before: impl Fn(u32) -> bool,
    ) {
        let Self { labels, touched, queue, open, work } = self;
        let through = |out: &Arc<W>| inward.weight.capped_plus(out.weight);
        // Nothing improves on zero, which keeps the search out of `node`.
        labels[node as usize] = Label { distance: W::ZERO, doubtful: true };
        labels[inward.node as usize] = Label { distance: W::ZERO, doubtful: false };
        touched.extend([node, inward.node]);
        queue.push(Reverse((0, inward.node)));
        let (mut scanned, mut reach) = (0, open.iter().map(through).fold(W::ZERO, greater));
        while let Some(Reverse((key, tail))) = queue.pop() {
            let Label { distance, doubtful } = labels[tail as usize];
            if key != distance.key() {
                continue;
            }
            let arcs = graph.outgoing.of(tail);
            scanned += arcs.len();
            if distance > reach || scanned > MOST_SCANNED {
                break;
            }
            let doubtful = doubtful || goes_before(tail);
            for arc in arcs {
                let (total, label) = (distance.capped_plus(arc.weight), &mut labels[arc.node as usize]);
                if total <= reach && total < label.distance {
                    *label = Label { distance: total, doubtful };
                    touched.push(arc.node);
                    queue.push(Reverse((total.key(), arc.node)));
                }
            }
            open.retain(|out| match labels[out.node as usize] {
                Label { distance, doubtful: true } => !distance.clearly_below(through(out)),
                Label { distance, doubtful: false } => distance > through(out),
            });
            if open.is_empty() {
                break;
            }
            reach = open.iter().map(through).fold(W::ZERO, greater);
        }
        *work += scanned.min(MOST_SCANNED);
        queue.clear();
        touched.drain(..).for_each(|node| labels[node as usize] = Self::BLANK);
    }
}
