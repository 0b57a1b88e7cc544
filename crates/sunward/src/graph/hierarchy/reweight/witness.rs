//! Which shortcuts a node takes, by searches of a few hops that follow both ways of each arc at once.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::rows::{Arc, BOTH, IN, OUT, Rows};
use crate::Cost;
use crate::graph::hierarchy::witness::LONGEST_ROW;
use crate::memory::{filled, prefetch};
use sunward_core::raw::{greater, lesser};

/// A witness has at most this many arcs. Fewer leave shortcuts that slow queries, and more find few new ones.
const MOST_HOPS: usize = 5;
/// A search follows this many arcs for each pair of the node's neighbours, up to `MOST_ARCS`.
const ARCS_PER_PAIR: usize = 20;
const MOST_ARCS: usize = 4000;
/// A node with more neighbours than this is worth checking for arcs that are detours.
const FEW_NEIGHBOURS: usize = 4;

/// Two arcs of the node that is being contracted, by their places in its row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair<W> {
    pub from: usize,
    pub to: usize,
    /// The cost through the node, there and back. `UNREACHED` for a way that needs no shortcut.
    pub weights: [W; 2],
}

impl<W: Cost> Pair<W> {
    #[inline]
    fn new(arcs: &[Arc<W>], from: usize, to: usize) -> Self {
        let through = |first: &Arc<W>, second: &Arc<W>| {
            let exists = first.leads(IN) & second.leads(OUT);
            if exists { first.weights[IN].capped_plus(second.weights[OUT]) } else { W::UNREACHED }
        };
        Self { from, to, weights: [through(&arcs[from], &arcs[to]), through(&arcs[to], &arcs[from])] }
    }

    #[inline]
    pub fn needs(&self, way: usize) -> bool {
        self.weights[way] < W::UNREACHED
    }

    #[inline]
    fn is_open(&self) -> bool {
        self.needs(OUT) | self.needs(IN)
    }

    /// Drops each way for which another costs no more.
    #[inline]
    fn rule_out(&mut self, others: [W; 2]) {
        for way in BOTH {
            let is_witness = others[way] <= self.weights[way];
            self.weights[way] = if is_witness { W::UNREACHED } else { self.weights[way] };
        }
    }
}

#[derive(Debug)]
pub(super) struct Witnesses<W> {
    /// The cheapest known ways from the search's source to each node, and back.
    labels: Vec<[W; 2]>,
    /// Every node whose label has improved, in order.
    queue: Vec<u32>,
    /// The pairs that the search is for.
    open: Vec<Pair<W>>,
    /// Arcs looked at so far.
    pub work: usize,
}

/// A node's arcs, or none if it is a hub.
#[inline]
fn unless_hub<W: Cost>(rows: &Rows<W>, node: u32) -> &[Arc<W>] {
    let row = rows.of(node);
    if row.len() > LONGEST_ROW { &[] } else { row }
}

impl<W: Cost> Witnesses<W> {
    const BLANK: [W; 2] = [W::UNREACHED; 2];

    pub fn new(count: usize) -> Self {
        // The last row that a search follows can take it past its allowance.
        let queue = vec![0; MOST_ARCS + 2 * LONGEST_ROW + 1];
        Self { labels: filled(Self::BLANK, count), queue, open: Vec::new(), work: 0 }
    }

    #[inline]
    pub fn prefetch(&self, node: u32) {
        prefetch(&self.labels, node as usize);
    }

    /// Lists in `needed` the pairs of `arcs` that have no witness in `rows`, which their node has left. Ways that
    /// turn out to be on no shortest path are dropped from both.
    #[inline]
    pub fn find_needed(
        &mut self,
        rows: &mut Rows<W>,
        arcs: &mut [Arc<W>],
        were_linked: impl Fn(u32, u32) -> bool,
        needed: &mut Vec<Pair<W>>,
    ) {
        needed.clear();
        if arcs.len() > FEW_NEIGHBOURS {
            self.drop_detours(rows, arcs);
        }
        for from in 1..arcs.len() {
            let source = arcs[from].node;
            // Searching from a hub for each of its neighbours would take quadratic time.
            if arcs.len() <= 2 || rows.of(source).len() > LONGEST_ROW {
                for to in 0..from {
                    let mut pair = Pair::new(arcs, from, to);
                    pair.rule_out(rows.between(source, arcs[to].node));
                    needed.extend(pair.is_open().then_some(pair));
                }
                continue;
            }
            self.label(rows.of(source));
            for (to, target) in arcs[..from].iter().enumerate() {
                let mut pair = Pair::new(arcs, from, to);
                pair.rule_out(self.labels[target.node as usize]);
                if !pair.is_open() {
                    continue;
                }
                pair.rule_out(self.by_last_hop(rows, target.node));
                if !pair.is_open() {
                    continue;
                }
                if were_linked(source, target.node) { needed.push(pair) } else { self.open.push(pair) }
            }
            if self.open.is_empty() {
                self.unlabel(rows.of(source));
            } else {
                self.search(rows, arcs, source);
                needed.append(&mut self.open);
            }
        }
        self.work += arcs.len().pow(2);
    }

    #[inline]
    fn label(&mut self, arcs: &[Arc<W>]) {
        arcs.iter().for_each(|arc| self.labels[arc.node as usize] = arc.weights);
        self.work += arcs.len();
    }

    #[inline]
    fn unlabel(&mut self, arcs: &[Arc<W>]) {
        arcs.iter().for_each(|arc| self.labels[arc.node as usize] = Self::BLANK);
    }

    /// The cheapest ways to `target` and back by a labelled neighbour.
    #[inline(always)]
    fn by_last_hop(&mut self, rows: &Rows<W>, target: u32) -> [W; 2] {
        let (last, mut best) = (unless_hub(rows, target), Self::BLANK);
        for arc in last {
            let label = self.labels[arc.node as usize];
            best[OUT] = lesser(best[OUT], plus(label[OUT], arc.weights[IN]));
            best[IN] = lesser(best[IN], plus(label[IN], arc.weights[OUT]));
        }
        self.work += last.len();
        best
    }

    /// Drops each way that costs more than going by another of the node's neighbours.
    fn drop_detours(&mut self, rows: &Rows<W>, arcs: &mut [Arc<W>]) {
        self.label(arcs);
        for arc in arcs.iter_mut() {
            let is_beaten = beats(self.by_last_hop(rows, arc.node), arc.weights);
            arc.weights = BOTH.map(|way| if is_beaten[way] { W::UNREACHED } else { arc.weights[way] });
        }
        self.unlabel(arcs);
    }

    /// Searches on from the labelled neighbours of `source`, a hop at a time, and drops from `open` what it finds
    /// witnesses for. It leaves no labels.
    fn search(&mut self, rows: &mut Rows<W>, arcs: &[Arc<W>], source: u32) {
        let mut open = std::mem::take(&mut self.open);
        self.labels[source as usize] = [W::ZERO; 2];
        let degree = rows.of(source).len();
        self.queue.iter_mut().zip(rows.of(source)).for_each(|(place, arc)| *place = arc.node);
        let (mut level, allowance) = (0..degree, (ARCS_PER_PAIR * arcs.len().pow(2)).min(MOST_ARCS));
        let mut left = allowance;
        for _ in 2..MOST_HOPS {
            let reach = reach(rows, arcs, &open);
            level = level.end..self.relax(rows, level, reach, &mut left);
            open.retain_mut(|pair| {
                pair.rule_out(self.by_last_hop(rows, arcs[pair.to].node));
                pair.is_open()
            });
            if open.is_empty() || level.is_empty() || left == 0 {
                break;
            }
        }
        // Arcs that no shortest path takes would breed further shortcuts.
        for place in (0..degree).rev() {
            let arc = rows.of(source)[place];
            let is_beaten = beats(self.labels[arc.node as usize], arc.weights);
            if is_beaten[OUT] | is_beaten[IN] {
                rows.drop_ways(source, arc.node, is_beaten);
                rows.drop_ways(arc.node, source, [is_beaten[IN], is_beaten[OUT]]);
            }
        }
        self.labels[source as usize] = Self::BLANK;
        self.queue[..level.end].iter().for_each(|&node| self.labels[node as usize] = Self::BLANK);
        self.work += allowance - left;
        self.open = open;
    }

    /// Follows the arcs of the nodes at `level` in the queue, and queues those that improve within `reach`.
    /// Returns where the queue then ends.
    #[inline(never)]
    fn relax(&mut self, rows: &Rows<W>, level: Range<usize>, reach: [W; 2], left: &mut usize) -> usize {
        let (labels, queue, mut end) = (&mut self.labels[..], &mut self.queue[..], level.end);
        for place in level {
            if place + 2 < end {
                rows.prefetch_arcs(queue[place + 2]);
            }
            let (node, label) = (queue[place], labels[queue[place] as usize]);
            if (label[OUT] > reach[OUT]) & (label[IN] > reach[IN]) {
                continue;
            }
            let row = unless_hub(rows, node);
            for arc in row {
                let known = labels[arc.node as usize];
                let total = [plus(label[OUT], arc.weights[OUT]), plus(label[IN], arc.weights[IN])];
                let improves = |way: usize| (total[way] < known[way]) & (total[way] <= reach[way]);
                let is_better = [improves(OUT), improves(IN)];
                labels[arc.node as usize] = [
                    select_unpredictable(is_better[OUT], total[OUT], known[OUT]),
                    select_unpredictable(is_better[IN], total[IN], known[IN]),
                ];
                queue[end] = arc.node;
                end += usize::from(is_better[OUT] | is_better[IN]);
            }
            *left = left.saturating_sub(row.len());
            if *left == 0 {
                break;
            }
        }
        end
    }
}

/// `UNREACHED` if either is, or if the sum overflows.
#[inline]
fn plus<W: Cost>(a: W, b: W) -> W {
    a.checked_plus(b).unwrap_or(W::UNREACHED)
}

/// Which ways of an arc exist, and cost more than `others`.
#[inline]
fn beats<W: Cost>(others: [W; 2], weights: [W; 2]) -> [bool; 2] {
    BOTH.map(|way| (others[way] < weights[way]) & (weights[way] < W::UNREACHED))
}

/// The highest labels that can be part of a witness, which still has to take a last hop.
fn reach<W: Cost>(rows: &Rows<W>, arcs: &[Arc<W>], open: &[Pair<W>]) -> [W; 2] {
    let mut reach = [W::ZERO; 2];
    for pair in open {
        let last = unless_hub(rows, arcs[pair.to].node);
        for (way, back) in [(OUT, IN), (IN, OUT)] {
            if pair.needs(way) {
                let lightest = last.iter().map(|arc| arc.weights[back]).fold(W::UNREACHED, lesser);
                reach[way] = greater(reach[way], pair.weights[way].minus(lightest));
            }
        }
    }
    reach
}
