//! Dijkstra's algorithm, a band of distances at a time.
//!
//! Sorting every node exactly is most of Dijkstra's time, and is seldom needed. A wave sorts nodes only
//! into bands about one edge wide, and scans a whole band in any order. A node that improves after its
//! scan is scanned again in the next round. If a band needs many rounds, the rest of it is done in exact
//! order, which keeps Dijkstra's worst case.

mod scanner;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use scanner::Scanner;

use super::NONE;
use super::adjacency::{Adjacency, Link, Side};
use crate::Meter;
use crate::memory::prefetch;
use crate::radix_queue::RadixQueue;
use crate::{Cost, Reason, memory};
use sunward_core::raw::lesser;

/// Rounds in one band before it is sorted exactly.
const LOOSE_ROUNDS: u32 = 8;
/// A front of so few nodes, as along a chain, is quicker to follow one node at a time.
const THIN_FRONT: usize = 4;
/// A round along a thin front has up to this many scans. It may pass where the search could stop, so a wave has none until it has
/// made several times as many.
const THIN_SCANS: usize = 256;
/// The scans of [`Wave::advance_a_little`].
const PART_OF_ROUND: usize = 64;
/// Rounds to spend on one unreached node before asking [`Wave::cannot_reach`].
pub(super) const ROUNDS_BEFORE_PROBE: u32 = 16;
/// The most links that it looks at.
const PROBE_LINKS: usize = 128;

/// The links that a wave spreads along, and what they weigh for it.
pub(super) trait Weighing<W>: Copy {
    type Stored: Cost;

    fn links(&self) -> &Adjacency<Self::Stored>;

    /// `None` if the link is closed.
    fn weigh(&self, tail: u32, link: Link<Self::Stored>) -> Option<W>;
}

impl<W: Cost> Weighing<W> for Side<'_, W> {
    type Stored = W;

    #[inline]
    fn links(&self) -> &Adjacency<W> {
        self.links
    }

    #[inline]
    fn weigh(&self, _: u32, link: Link<W>) -> Option<W> {
        self.weight(link)
    }
}

/// The best known way between a node and the wave's origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label<W> {
    pub distance: W,
    /// The next node towards the origin, and the edge that joins them.
    pub parent: u32,
    pub edge: u32,
}

impl<W: Cost> Label<W> {
    const UNREACHED: Self = Self { distance: W::UNREACHED, parent: NONE, edge: NONE };
}

/// What steers a wave: it visits nodes in the order of `key(node, distance)`.
///
/// The key must be the distance plus a consistent potential.
pub(super) trait Guide<W> {
    /// Whether a key may be `UNREACHED`, for a node that is not to be scanned.
    const MAY_REFUSE: bool = false;

    fn key(&mut self, node: u32, distance: W) -> W;

    /// Told of a scan some time before `scanned` is.
    #[inline]
    fn prefetch(&self, _node: u32) {}

    /// Told of the nodes whose keys are about to be asked for.
    #[inline]
    fn prefetch_keys(&self, _nodes: impl Iterator<Item = u32> + Clone) {}

    /// Told of each scan.
    #[inline]
    fn scanned(&mut self, _node: u32, _distance: W) {}

    /// Told of each scan that counts as an expansion.
    #[inline]
    fn expanded(&mut self, _node: u32, _distance: W) {}

    /// Told of each label that improves.
    #[inline]
    fn improved(&mut self, _node: u32, _parent: u32, _distance: W) {}
}

/// Leaves a wave in the order of distance.
pub(super) struct Unguided;

impl<W> Guide<W> for Unguided {
    #[inline]
    fn key(&mut self, _: u32, distance: W) -> W {
        distance
    }
}

/// Steers a backward wave by what a forward one has proved of a node's distance from the source.
pub(super) struct TowardsSource<'a, W>(pub &'a Wave<W>);

impl<W: Cost> Guide<W> for TowardsSource<'_, W> {
    #[inline]
    fn key(&mut self, node: u32, distance: W) -> W {
        distance.capped_plus(lesser(self.0.distance(node), self.0.radius()))
    }
}

#[derive(Clone, Copy, Debug)]
struct Queued<W> {
    key: W,
    node: u32,
}

/// A resumable search outwards from some origins.
#[derive(Debug)]
pub(super) struct Wave<W> {
    /// One for each node, and a spare that takes the writes which improve nothing.
    labels: Vec<Label<W>>,
    queue: RadixQueue<Queued<W>>,
    batch: Vec<Queued<W>>,
    scanner: Scanner<W>,
    shift: i32,
    band: u64,
    rounds_in_band: u32,
    radius: W,
}

impl<W: Cost> Default for Wave<W> {
    fn default() -> Self {
        Self {
            labels: Vec::new(),
            queue: RadixQueue::default(),
            batch: Vec::new(),
            scanner: Scanner::new(),
            shift: 0,
            band: 0,
            rounds_in_band: 0,
            radius: W::ZERO,
        }
    }
}

impl<W: Cost> Wave<W> {
    /// Starts afresh from nodes with offsets, in time proportional to what the last search touched.
    pub fn restart(&mut self, origins: impl Iterator<Item = (u32, W)>, node_count: usize, shift: i32) {
        let Self { labels, queue, scanner: Scanner { scanned, .. }, batch, .. } = self;
        let mut wipe = |node: u32| labels[node as usize] = Label::UNREACHED;
        queue.drain(|queued| wipe(queued.node));
        scanned.drain(..).chain(batch.drain(..).map(|queued| queued.node)).for_each(wipe);
        if labels.len() != node_count + 1 {
            *labels = memory::filled(Label::UNREACHED, node_count + 1);
        }
        for (node, offset) in origins {
            let key = lesser(offset, W::CAP);
            if key < labels[node as usize].distance {
                labels[node as usize].distance = key;
                queue.push(key.band(shift), Queued { key, node });
            }
        }
        self.shift = shift;
        self.measure();
        self.rounds_in_band = 0;
    }

    /// Hands over the nodes scanned, and the labels by node. The wave can then only be restarted.
    pub fn take_scanned_and_labels(&mut self) -> (Vec<u32>, Vec<Label<W>>) {
        self.queue.drain(drop);
        self.batch.clear();
        self.labels.pop();
        // The copy leaves the wave its room for the next search.
        let mut scanned = memory::large_vec(self.scanner.scanned.len());
        scanned.append(&mut self.scanner.scanned);
        (scanned, std::mem::take(&mut self.labels))
    }

    /// Goes on in the order of another guide.
    pub fn steer(&mut self, guide: &mut impl Guide<W>) {
        let mut waiting = Vec::with_capacity(self.queue.len());
        self.queue.drain(|queued| waiting.push(queued.node));
        for node in waiting {
            match guide.key(node, self.distance(node)) {
                key if key == W::UNREACHED => self.scanner.scanned.push(node),
                key => self.queue.push(key.band(self.shift), Queued { key, node }),
            }
        }
        self.measure();
    }

    /// Labels with a key up to this are final, and nodes with a key below it have been scanned.
    #[inline]
    pub fn radius(&self) -> W {
        self.radius
    }

    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.queue.len() == 0
    }

    pub fn front_size(&self) -> usize {
        self.queue.len()
    }

    /// About how many nodes the next round scans.
    pub fn next_round_size(&self) -> usize {
        self.queue.least_len()
    }

    #[inline]
    pub fn label(&self, node: u32) -> Label<W> {
        self.labels[node as usize]
    }

    #[inline]
    pub fn distance(&self, node: u32) -> W {
        self.labels[node as usize].distance
    }

    #[inline]
    pub fn prefetch(&self, node: u32) {
        prefetch(&self.labels, node as usize);
    }

    /// The nodes that have been scanned, some of them more than once.
    pub fn scanned(&self) -> &[u32] {
        &self.scanner.scanned
    }

    pub fn bytes(&self) -> usize {
        self.queue.bytes() + size_of_val(&self.scanner.scanned[..])
    }

    /// The labels from `node` back to the origin, whose own is left out.
    pub fn trail(&self, node: u32) -> impl Iterator<Item = Label<W>> {
        let has_parent = |label: &Label<W>| label.parent != NONE;
        let first = Some(self.label(node)).filter(has_parent);
        std::iter::successors(first, move |label| Some(self.label(label.parent)).filter(has_parent))
    }

    /// Whether a node lies in a small region that the wave has no way into, such as a one-way dead end. It would have to
    /// cover the whole graph to prove that. `against` are the links in the direction opposite to the wave's.
    pub fn cannot_reach<V: Cost>(&self, node: u32, against: Side<'_, V>) -> bool {
        let (mut region, mut next, mut links_seen) = (vec![node], 0, 0);
        while let Some(&inside) = region.get(next) {
            links_seen += against.links.of(inside).len();
            if links_seen > PROBE_LINKS || self.distance(inside) != W::UNREACHED {
                return false;
            }
            for link in against.of(inside) {
                if !region.contains(&link.node) {
                    region.push(link.node);
                }
            }
            next += 1;
        }
        true
    }

    /// Does one round. After an error the wave can be read and restarted, but not advanced.
    ///
    /// `held` is the memory that the rest of the query holds.
    pub fn advance(
        &mut self,
        side: impl Weighing<W>,
        guide: &mut impl Guide<W>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<(), Reason> {
        if self.queue.len() <= THIN_FRONT && self.scanner.scanned.len() >= 4 * THIN_SCANS {
            return self.follow_thin_front(side, guide, meter, held);
        }
        self.queue.take_least(&mut self.batch);
        self.rounds_in_band += 1;
        if self.rounds_in_band > LOOSE_ROUNDS {
            self.finish_band_exactly(side, guide, meter, held)?;
        } else {
            self.scan_batch(side, guide, meter, held)?;
        }
        self.batch.clear();
        self.measure();
        Ok(())
    }

    /// [`advance`](Self::advance), which where a band is one key does only a part of a large round, the newest nodes.
    /// It so follows some ways of that key to their ends before it begins the others.
    pub fn advance_a_little(
        &mut self,
        side: impl Weighing<W>,
        guide: &mut impl Guide<W>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<(), Reason> {
        if !W::INTEGER || self.shift > 0 || self.radius >= W::CAP || self.queue.len() <= THIN_FRONT {
            return self.advance(side, guide, meter, held);
        }
        self.queue.take_newest_least(PART_OF_ROUND, &mut self.batch);
        self.scan_batch(side, guide, meter, held)?;
        self.batch.clear();
        self.measure();
        Ok(())
    }

    #[inline]
    fn scan_batch(
        &mut self,
        side: impl Weighing<W>,
        guide: &mut impl Guide<W>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<(), Reason> {
        let mut done = 0;
        while done < self.batch.len() {
            let granted = meter.tick_many(self.batch.len() - done, || held + self.bytes())?;
            let Self { labels, scanner, batch, queue, shift, .. } = self;
            for &queued in scanner.scan(&batch[done..done + granted], labels, side, guide, meter) {
                queue.push(queued.key.band(*shift), queued);
            }
            done += granted;
        }
        Ok(())
    }

    /// Dijkstra's algorithm with an unsorted list for a queue, for as long as that stays short.
    fn follow_thin_front(
        &mut self,
        side: impl Weighing<W>,
        guide: &mut impl Guide<W>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<(), Reason> {
        let Self { labels, queue, batch: front, scanner, shift, .. } = self;
        queue.drain(|queued| front.push(queued));
        for _ in 0..THIN_SCANS {
            let least = (0..front.len()).min_by_key(|&position| front[position].key.key());
            let Some(position) = least.filter(|_| front.len() <= 2 * THIN_FRONT) else { break };
            let next = front[position];
            let improved = scanner.scan_one(next, labels, side, guide, (meter, held))?;
            front.swap_remove(position);
            improved.iter().for_each(|&queued| front.push(queued));
        }
        front.drain(..).for_each(|queued| queue.push(queued.key.band(*shift), queued));
        self.measure();
        Ok(())
    }

    #[cold]
    fn finish_band_exactly(
        &mut self,
        side: impl Weighing<W>,
        guide: &mut impl Guide<W>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<(), Reason> {
        let entry = |queued: &Queued<W>| Reverse((queued.key.key(), queued.node));
        let mut heap: BinaryHeap<_> = self.batch.iter().map(entry).collect();
        while let Some(&Reverse((key, node))) = heap.peek() {
            let (next, held) = (Queued { key: W::from_key(key), node }, held + self.queue.bytes());
            let improved = match self.scanner.scan_one(next, &mut self.labels, side, guide, (meter, held)) {
                Ok(improved) => improved,
                Err(reason) => {
                    self.scanner.scanned.extend(heap.into_iter().map(|Reverse((_, node))| node));
                    return Err(reason);
                }
            };
            heap.pop();
            for &queued in improved {
                match queued.key.band(self.shift) {
                    band if band <= self.band => heap.push(entry(&queued)),
                    band => self.queue.push(band, queued),
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn measure(&mut self) {
        let shift = self.shift;
        let Some(band) = self.queue.least_key(|queued| queued.key.band(shift)) else {
            self.radius = W::UNREACHED;
            return;
        };
        if band != self.band {
            (self.band, self.rounds_in_band) = (band, 0);
        }
        self.radius = W::band_start(band, shift);
    }
}
