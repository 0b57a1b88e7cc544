//! A priority queue for searches whose priorities rise by small steps.
//!
//! Entries wait unsorted in a ring of narrow bands, and a band is sorted only when its turn comes. The
//! order is exact, with the newest first among equals, which on a grid is the nearest to the goal.
//!
//! Where steps are far cheaper than a band is wide, one band holds the whole frontier. A heap then takes the
//! entries that would be slow to insert in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BANDS: usize = 64 * 64;
const END: u32 = u32::MAX;
/// Moving more entries than this aside costs more than a heap does.
const MOST_SHIFTED: usize = 256;

/// A heap of a priority's bits, a count of pushes, and an item.
type Heap = BinaryHeap<(Reverse<u64>, u32, u32)>;

#[derive(Clone, Copy, Debug)]
struct Entry {
    priority: f64,
    item: u32,
    next: u32,
}

#[derive(Debug, Default)]
pub(in crate::grid) struct Queue {
    bands_per_unit: f64,
    band: i64,
    /// The entries up to the current band, least last.
    current: Vec<Entry>,
    /// More entries up to the current band, each newer than all in `current`.
    overflow: Heap,
    /// For each band in the ring, the first of its list in `entries`.
    heads: Vec<u32>,
    /// A bit for each band that has entries, and a bit for each word of those.
    filled: Vec<u64>,
    summary: u64,
    entries: Vec<Entry>,
    spare: u32,
    /// Entries beyond the ring.
    far: Heap,
    pub pushes: u32,
}

impl Queue {
    pub fn reset(&mut self, band_width: f64) {
        self.heads.resize(BANDS, END);
        self.filled.resize(64, 0);
        self.bands_per_unit = 1.0 / band_width;
        self.clear();
    }

    pub fn clear(&mut self) {
        while let Some(slot) = self.next_filled(0) {
            self.take_list(slot);
        }
        self.current.clear();
        self.overflow.clear();
        self.entries.clear();
        self.far.clear();
        (self.band, self.spare, self.pushes) = (-1, END, 0);
    }

    /// Empties the queue, and returns its items. Those that share a priority keep their order if pushed again.
    pub fn take_all(&mut self) -> Vec<u32> {
        let mut items = Vec::from_iter(std::iter::from_fn(|| self.pop()).map(|(_, item)| item));
        items.reverse();
        self.clear();
        items
    }

    pub fn bytes(&self) -> usize {
        (self.current.len() + self.overflow.len() + self.entries.len() + self.far.len()) * size_of::<Entry>()
    }

    #[inline(always)]
    fn band_of(&self, priority: f64) -> i64 {
        (priority * self.bands_per_unit).min(1e18) as i64
    }

    #[inline(always)]
    pub fn push(&mut self, priority: f64, item: u32) {
        let band = self.band_of(priority);
        if band <= self.band {
            let entry = Entry { priority, item, next: END };
            if !self.overflow.is_empty() || self.current.last().is_some_and(|least| least.priority < priority)
            {
                self.insert(entry);
            } else {
                self.current.push(entry);
            }
        } else if band - self.band < BANDS as i64 {
            let slot = band as usize % BANDS;
            let entry = Entry { priority, item, next: self.heads[slot] };
            if let Some(spare) = self.entries.get_mut(self.spare as usize) {
                self.heads[slot] = self.spare;
                self.spare = std::mem::replace(spare, entry).next;
            } else {
                self.heads[slot] = self.entries.len() as u32;
                self.entries.push(entry);
            }
            self.filled[slot / 64] |= 1 << (slot % 64);
            self.summary |= 1 << (slot / 64);
        } else {
            self.push_unordered(priority, item);
        }
    }

    #[inline(never)]
    fn insert(&mut self, entry: Entry) {
        if self.overflow.is_empty() {
            let index = self.current.partition_point(|other| other.priority >= entry.priority);
            if self.current.len() - index <= MOST_SHIFTED {
                return self.current.insert(index, entry);
            }
        }
        self.pushes = self.pushes.wrapping_add(1);
        self.overflow.push((Reverse(entry.priority.to_bits()), self.pushes, entry.item));
    }

    /// Takes the least of `overflow`, unless `current` has a lesser one.
    #[inline(never)]
    fn pop_overflow(&mut self) -> Option<(f64, u32)> {
        let &(Reverse(bits), _, item) = self.overflow.peek()?;
        let priority = f64::from_bits(bits);
        if let Some(least) = self.current.pop_if(|least| least.priority < priority) {
            return Some((least.priority, least.item));
        }
        self.overflow.pop();
        Some((priority, item))
    }

    /// For searches whose priorities may fall, which must use only this and `pop_unordered`.
    #[inline(never)]
    pub fn push_unordered(&mut self, priority: f64, item: u32) {
        self.pushes = self.pushes.wrapping_add(1);
        self.far.push((Reverse(priority.to_bits()), self.pushes, item));
    }

    pub fn pop_unordered(&mut self) -> Option<(f64, u32)> {
        self.far.pop().map(|(Reverse(priority), _, item)| (f64::from_bits(priority), item))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, u32)> {
        if !self.overflow.is_empty() {
            return self.pop_overflow();
        }
        let entry = if self.current.is_empty() { self.advance() } else { self.current.pop() }?;
        Some((entry.priority, entry.item))
    }

    /// An item that is likely to come up soon.
    #[inline(always)]
    pub fn coming(&self) -> Option<u32> {
        self.current.get(self.current.len().saturating_sub(2)).map(|entry| entry.item)
    }

    /// The first slot with entries, going round the ring from this one.
    #[inline(always)]
    fn next_filled(&self, from: usize) -> Option<usize> {
        let (word, bit) = (from / 64, from % 64);
        let later = self.filled[word] >> bit << bit;
        let next = (word + 1 + self.summary.rotate_right(word as u32 + 1).trailing_zeros() as usize) % 64;
        let (word, bits) =
            std::hint::select_unpredictable(later != 0, (word, later), (next, self.filled[next]));
        (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn take_list(&mut self, slot: usize) -> u32 {
        self.filled[slot / 64] &= !(1 << (slot % 64));
        self.summary &= !(u64::from(self.filled[slot / 64] == 0) << (slot / 64));
        std::mem::replace(&mut self.heads[slot], END)
    }

    #[inline(always)]
    fn release(&mut self, index: u32) -> Entry {
        let entry = self.entries[index as usize];
        self.entries[index as usize].next = std::mem::replace(&mut self.spare, index);
        entry
    }

    #[inline(always)]
    fn far_band(&self) -> i64 {
        self.far.peek().map_or(i64::MAX, |(Reverse(priority), ..)| self.band_of(f64::from_bits(*priority)))
    }

    /// Moves on to the next band that has entries, and takes its least.
    #[inline(always)]
    fn advance(&mut self) -> Option<Entry> {
        let from = (self.band + 1) as usize % BANDS;
        let slot = self.next_filled(from);
        let band = slot.map_or(i64::MAX, |slot| self.band + 1 + (slot.wrapping_sub(from) % BANDS) as i64);
        let far_band = self.far_band();
        if let Some(slot) = slot.filter(|_| band <= far_band) {
            let first = self.take_list(slot);
            let mut entry = self.release(first);
            if entry.next == END && band < far_band {
                self.band = band;
                return Some(entry);
            }
            self.current.push(entry);
            while entry.next != END {
                entry = self.release(entry.next);
                self.current.push(entry);
            }
        }
        self.band = Some(band.min(far_band)).filter(|&band| band < i64::MAX)?;
        while self.far_band() == self.band {
            let (priority, item) = self.pop_unordered()?;
            self.current.push(Entry { priority, item, next: END });
        }
        self.current.reverse();
        self.current.sort_by_key(|entry| Reverse(entry.priority.to_bits()));
        self.current.pop()
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn it_pops_as_a_heap_does_however_crowded_a_band_is() {
        for (seed, band_width) in [0.001, 1.0, 300.0, 1e6].into_iter().enumerate() {
            let (mut random, mut queue) = (crate::optimize::seeded(seed as u64), Queue::default());
            queue.reset(band_width);
            let (mut plain, mut floor, mut has_overflowed) = (BinaryHeap::new(), 0u32, false);
            for item in 0..40_000 {
                if random.random_bool(if item % 10_000 < 5_000 { 0.8 } else { 0.2 }) {
                    let priority = floor + random.random_range(0..500);
                    queue.push(priority.into(), item);
                    plain.push((Reverse(priority), item));
                } else {
                    let least = plain.pop().map(|(Reverse(priority), item)| (priority, item));
                    assert_eq!(queue.pop(), least.map(|(priority, item)| (priority.into(), item)));
                    floor = least.map_or(floor, |least| least.0);
                }
                has_overflowed |= !queue.overflow.is_empty();
            }
            assert!(has_overflowed || band_width < 1e6);
        }
    }
}
