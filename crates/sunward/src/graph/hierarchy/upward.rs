//! The upward search of a contraction hierarchy, with stall-on-demand (Geisberger et al., 2008).
//!
//! Below the core every link leads to a higher rank, so ranks are settled in their own order, with no queue of
//! distances. In the core it is Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::rank_queue::RankQueue;
use super::{Heading, Hierarchy};
use crate::Meter;
use crate::graph::adjacency::{Adjacency, Link};
use crate::memory::prefetch;
use crate::pool::Lease;
use crate::{Cost, Reason};
use sunward_core::raw::lesser;

/// The parent of a rank at which the search began.
const NO_PARENT: u32 = u32::MAX;

/// A distance's key with its bits inverted: a shorter distance is greater, and "unreached" is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Closeness(u64);

impl Closeness {
    const UNREACHED: Self = Self(0);

    #[inline]
    fn of<W: Cost>(distance: W) -> Self {
        Self(!distance.key())
    }

    #[inline]
    fn distance<W: Cost>(self) -> W {
        W::from_key(!self.0)
    }
}

/// The best known way up to a rank.
#[derive(Clone, Copy)]
struct Label {
    closeness: Closeness,
    parent: u32,
    /// The edge or shortcut from the parent.
    piece: u32,
}

/// A [`Label`] for each rank, and a spare. They are stored as tuples because a vector of zero tuples comes from the
/// system untouched, so that a first query pays only for the pages that it uses.
#[derive(Debug, Default)]
struct Labels(Vec<(u64, u32, u32)>);

impl Labels {
    #[inline]
    fn get(&self, rank: u32) -> Label {
        let (closeness, parent, piece) = self.0[rank as usize];
        Label { closeness: Closeness(closeness), parent, piece }
    }

    #[inline]
    fn closeness(&self, rank: u32) -> Closeness {
        self.get(rank).closeness
    }
}

impl Label {
    #[inline]
    fn stored(self) -> (u64, u32, u32) {
        (self.closeness.0, self.parent, self.piece)
    }
}

#[derive(Debug, Default)]
pub(super) struct UpwardSearch {
    labels: Labels,
    /// The ranks that have labels are the first `reached_count`. The rest is room to write into without a branch.
    reached: Vec<u32>,
    reached_count: usize,
    queue: RankQueue,
    /// No rank in `queue` is lower.
    lowest_queued: u32,
    /// The key of a distance, and a rank.
    core_queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<W: Cost> Hierarchy<W> {
    /// Each source is a rank, and the cost of starting there.
    pub(super) fn start_upward(&self, sources: impl IntoIterator<Item = (u32, W)>) -> Lease<UpwardSearch> {
        let mut search = self.upward_searches.lease();
        search.reset(self.parts.ranks.len());
        sources
            .into_iter()
            .for_each(|(rank, cost)| search.add_source(rank, Closeness::of(lesser(cost, W::CAP))));
        search
    }

    /// An upward search that has settled all that it reaches below the core, and in the core too if asked.
    pub(super) fn search_upward(
        &self,
        sources: impl IntoIterator<Item = (u32, W)>,
        heading: Heading,
        through_core: bool,
        meter: &mut Meter,
    ) -> Result<Lease<UpwardSearch>, Reason> {
        let (mut search, links) = (self.start_upward(sources), self.links(heading));
        while let Some(rank) = search.pop_below_core(self.parts.core_start) {
            meter.tick(|| 0)?;
            search.settle(rank, links, meter);
        }
        while through_core && let Some((_, rank)) = search.peek_core() {
            meter.tick(|| search.bytes())?;
            search.settle_in_core(rank, links, meter);
        }
        Ok(search)
    }
}

impl UpwardSearch {
    /// Takes time in proportion to what the last search reached.
    fn reset(&mut self, rank_count: usize) {
        if self.labels.0.is_empty() {
            self.labels = Labels(vec![(0, 0, 0); rank_count + 1]);
            self.queue = RankQueue::new(rank_count);
            self.reached = vec![0; 64];
        }
        while self.queue.pop(self.lowest_queued).is_some() {}
        for &rank in &self.reached[..self.reached_count] {
            self.labels.0[rank as usize].0 = Closeness::UNREACHED.0;
        }
        self.core_queue.clear();
        (self.reached_count, self.lowest_queued) = (0, rank_count as u32);
    }

    fn add_source(&mut self, rank: u32, closeness: Closeness) {
        let known = self.labels.closeness(rank);
        self.labels.0[rank as usize] =
            Label { closeness: closeness.max(known), parent: NO_PARENT, piece: 0 }.stored();
        if known == Closeness::UNREACHED {
            self.reached.resize(self.reached.len().max(self.reached_count + 1), 0);
            self.reached[self.reached_count] = rank;
            self.reached_count += 1;
            self.lowest_queued = self.lowest_queued.min(rank);
            self.queue.push(rank);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.core_queue.as_slice()) + size_of_val(self.reached())
    }

    /// The ranks that have a tentative distance.
    pub fn reached(&self) -> &[u32] {
        &self.reached[..self.reached_count]
    }

    /// The tentative distance.
    #[inline]
    pub fn distance<W: Cost>(&self, rank: u32) -> Option<W> {
        let closeness = self.labels.closeness(rank);
        (closeness != Closeness::UNREACHED).then(|| closeness.distance())
    }

    /// The pieces from a reached rank back to its source.
    pub fn pieces_back_from(&self, mut rank: u32) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let Label { parent, piece, .. } = self.labels.get(rank);
            rank = parent;
            (parent != NO_PARENT).then_some(piece)
        })
    }

    /// The source from which a rank was reached.
    pub fn source_of(&self, mut rank: u32) -> u32 {
        while self.labels.get(rank).parent != NO_PARENT {
            rank = self.labels.get(rank).parent;
        }
        rank
    }

    /// The lowest queued rank below the core. When there is none, the rest move to the core's queue.
    #[inline]
    pub fn pop_below_core(&mut self, core_start: u32) -> Option<u32> {
        loop {
            let rank = self.queue.pop(self.lowest_queued)?;
            self.lowest_queued = rank;
            if rank < core_start {
                return Some(rank);
            }
            self.core_queue.push(Reverse((!self.labels.closeness(rank).0, rank)));
        }
    }

    /// Relaxes a rank's links. Whether a link improves a label is hard to predict, so the loop does not branch
    /// on it: a write that improves nothing goes to the spare label.
    #[inline]
    pub fn settle<W: Cost>(&mut self, rank: u32, links: &Adjacency<W>, meter: &mut Meter) {
        let (links_up, distance): (_, W) = (links.of(rank), self.labels.closeness(rank).distance());
        meter.generated += links_up.len() as u64;
        if self.reached.len() < self.reached_count + links_up.len() {
            self.reached.resize(2 * (self.reached_count + links_up.len()), 0);
        }
        let (labels, newly_reached) = (&mut self.labels.0[..], &mut self.reached[self.reached_count..]);
        let (spare, mut new_count) = (labels.len() - 1, 0);
        for link in links_up {
            let known = Closeness(labels[link.node as usize].0);
            let closeness = Closeness::of(distance.capped_plus(link.weight));
            newly_reached[new_count] = link.node;
            new_count += usize::from(known == Closeness::UNREACHED);
            labels[select_unpredictable(closeness > known, link.node as usize, spare)] =
                Label { closeness, parent: rank, piece: link.edge }.stored();
        }
        for &rank in &newly_reached[..new_count] {
            self.queue.push(rank);
            prefetch(links.all(), links.indices(rank).start as usize);
        }
        self.reached_count += new_count;
    }

    /// Stall-on-demand: whether a way down from a higher rank beats this rank's label, so that no shortest path goes
    /// up through it. `links_down` are the links of the opposite heading.
    #[inline]
    pub fn is_stalled<W: Cost>(&self, rank: u32, links_down: &Adjacency<W>) -> bool {
        let own: W = self.labels.closeness(rank).distance();
        // A float must be beaten by more than rounding.
        let own = if W::INTEGER { own } else { W::from_f64(own.to_f64() * (1.0 - W::NOISE)) };
        let beats = |link: &Link<W>| self.labels.closeness(link.node) > Closeness::of(own.minus(link.weight));
        links_down.of(rank).iter().any(beats)
    }

    /// The key of the least distance in the core's queue, and its rank.
    #[inline]
    pub fn peek_core(&mut self) -> Option<(u64, u32)> {
        loop {
            let &Reverse((key, rank)) = self.core_queue.peek()?;
            if self.labels.closeness(rank) == Closeness(!key) {
                return Some((key, rank));
            }
            self.core_queue.pop();
        }
    }

    pub fn core_queue_len(&self) -> usize {
        self.core_queue.len()
    }

    /// Pops the rank that `peek_core` gave, and relaxes its links.
    pub fn settle_in_core<W: Cost>(&mut self, rank: u32, links: &Adjacency<W>, meter: &mut Meter) {
        let (onward, distance): (_, W) = (links.of(rank), self.labels.closeness(rank).distance());
        meter.generated += onward.len() as u64;
        self.core_queue.pop();
        self.reached.truncate(self.reached_count);
        for link in onward {
            let (known, through) = (self.labels.closeness(link.node), distance.capped_plus(link.weight));
            if Closeness::of(through) > known {
                self.reached.extend((known == Closeness::UNREACHED).then_some(link.node));
                self.labels.0[link.node as usize] =
                    Label { closeness: Closeness::of(through), parent: rank, piece: link.edge }.stored();
                self.core_queue.push(Reverse((through.key(), link.node)));
            }
        }
        self.reached_count = self.reached.len();
    }
}
