//! Dijkstra's algorithm, a band of distances at a time.
//!
//! Sorting every node exactly is most of Dijkstra's time, and is seldom needed. A wave sorts nodes only
//! into bands about one edge wide, and scans a whole band in any order. A node that improves after its
//! scan is scanned again in the next round. If a band needs many rounds, the rest of it is done in exact
//! order, which keeps Dijkstra's worst case.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::NONE;
use super::adjacency::Adjacency;
use crate::limits::Meter;
use crate::radix_queue::RadixQueue;
use crate::{Cost, Reason};

/// Rounds in one band before it is sorted exactly.
const LOOSE_ROUNDS: u32 = 8;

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
    fn key(&mut self, node: u32, distance: W) -> W;

    /// Told of each scan.
    #[inline]
    fn scanned(&mut self, _node: u32, _distance: W) {}
}

#[derive(Clone, Copy, Debug)]
struct Queued<W> {
    key: W,
    node: u32,
}

/// A resumable search outwards from one node.
#[derive(Debug)]
pub(super) struct Wave<W> {
    labels: Vec<Label<W>>,
    queue: RadixQueue<Queued<W>>,
    /// With the queue, these are all the nodes whose labels need wiping.
    scanned: Vec<u32>,
    batch: Vec<Queued<W>>,
    improved: Vec<Queued<W>>,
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
            scanned: Vec::new(),
            batch: Vec::new(),
            improved: Vec::new(),
            shift: 0,
            band: 0,
            rounds_in_band: 0,
            radius: W::ZERO,
        }
    }
}

impl<W: Cost> Wave<W> {
    /// Starts afresh, in time proportional to what the last search touched.
    pub fn restart(&mut self, origin: u32, node_count: usize, shift: i32) {
        let Self { labels, queue, scanned, batch, .. } = self;
        let mut wipe = |node: u32| labels[node as usize] = Label::UNREACHED;
        queue.drain(|queued| wipe(queued.node));
        scanned.drain(..).chain(batch.drain(..).map(|queued| queued.node)).for_each(wipe);
        labels.resize(node_count, Label::UNREACHED);
        labels[origin as usize].distance = W::ZERO;
        queue.push(0, Queued { key: W::ZERO, node: origin });
        self.shift = shift;
        self.measure();
        self.rounds_in_band = 0;
    }

    /// Goes on in the order of another guide.
    pub fn steer(&mut self, guide: &mut impl Guide<W>) {
        let mut waiting = Vec::with_capacity(self.queue.len());
        self.queue.drain(|queued| waiting.push(queued.node));
        waiting.sort_unstable();
        waiting.dedup();
        for node in waiting {
            let key = guide.key(node, self.distance(node));
            self.queue.push(key.band(self.shift), Queued { key, node });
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

    #[inline]
    pub fn label(&self, node: u32) -> Label<W> {
        self.labels[node as usize]
    }

    #[inline]
    pub fn distance(&self, node: u32) -> W {
        self.labels[node as usize].distance
    }

    pub fn bytes(&self) -> usize {
        self.queue.bytes() + size_of_val(&self.scanned[..])
    }

    /// The labels from `node` back to the origin, whose own is left out.
    pub fn trail(&self, node: u32) -> impl Iterator<Item = Label<W>> {
        let has_parent = |label: &Label<W>| label.parent != NONE;
        let first = Some(self.label(node)).filter(has_parent);
        std::iter::successors(first, move |label| Some(self.label(label.parent)).filter(has_parent))
    }

    /// Does one round. After an error the wave can be read and restarted, but not advanced.
    ///
    /// `held` is the memory that the rest of the query holds.
    pub fn advance(
        &mut self,
        links: &Adjacency<W>,
        guide: &mut impl Guide<W>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<(), Reason> {
        self.queue.take_least(&mut self.batch);
        self.rounds_in_band += 1;
        if self.rounds_in_band > LOOSE_ROUNDS {
            self.finish_band_exactly(links, guide, meter, held)?;
        } else {
            let mut done = 0;
            while done < self.batch.len() {
                let granted = meter.tick_many(self.batch.len() - done, || held + self.bytes())?;
                let mut improved = 0;
                for index in done..done + granted {
                    improved = self.scan(self.batch[index], links, guide, meter, improved);
                }
                for &queued in &self.improved[..improved] {
                    self.queue.push(queued.key.band(self.shift), queued);
                }
                done += granted;
            }
        }
        self.batch.clear();
        self.measure();
        Ok(())
    }

    #[cold]
    fn finish_band_exactly(
        &mut self,
        links: &Adjacency<W>,
        guide: &mut impl Guide<W>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<(), Reason> {
        let entry = |queued: &Queued<W>| Reverse((queued.key.key(), queued.node));
        let mut heap: BinaryHeap<_> = self.batch.iter().map(entry).collect();
        while let Some(&Reverse((key, node))) = heap.peek() {
            if let Err(reason) = meter.tick(|| held + self.bytes()) {
                self.scanned.extend(heap.into_iter().map(|Reverse((_, node))| node));
                return Err(reason);
            }
            heap.pop();
            let improved = self.scan(Queued { key: W::from_key(key), node }, links, guide, meter, 0);
            for &queued in &self.improved[..improved] {
                match queued.key.band(self.shift) {
                    band if band <= self.band => heap.push(entry(&queued)),
                    band => self.queue.push(band, queued),
                }
            }
        }
        Ok(())
    }

    /// Relaxes a node's links. Improved nodes go into `self.improved` from `count` on; returns the new count.
    #[inline(always)]
    fn scan(
        &mut self,
        Queued { key, node }: Queued<W>,
        links: &Adjacency<W>,
        guide: &mut impl Guide<W>,
        meter: &mut Meter,
        mut count: usize,
    ) -> usize {
        let distance = self.distance(node);
        if guide.key(node, distance) != key {
            // Queued again since, with a better key.
            meter.expanded -= 1;
            return count;
        }
        self.scanned.push(node);
        guide.scanned(node, distance);
        let links = links.of(node);
        meter.generated += links.len() as u64;
        if self.improved.len() < count + links.len() {
            self.improved.resize(2 * (count + links.len()), Queued { key, node });
        }
        for link in links {
            let through = distance.capped_plus(link.weight);
            let label = &mut self.labels[link.node as usize];
            if through < label.distance {
                *label = Label { distance: through, parent: node, edge: link.edge };
                self.improved[count] = Queued { key: guide.key(link.node, through), node: link.node };
                count += 1;
            }
        }
        count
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
