//! The search upwards from one node, or from several.
//!
//! Beneath the core, links only climb, so taking nodes in the order of rank needs no queue of distances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::{Heading, Hierarchy};
use crate::cost::lesser;
use crate::graph::NONE;
use crate::graph::adjacency::{Adjacency, Link};
use crate::limits::Meter;
use crate::memory::prefetch;
use crate::pool::Lease;
use crate::{Cost, Reason};

/// The distance's key with its bits inverted, the rank before, and the piece between them. All zeros is
/// "unreached", so the system provides the array lazily and a first query pays only for what it touches.
type Label = (u64, u32, u32);

/// A set of ranks that gives up its least first.
#[derive(Debug, Default)]
struct Ranks {
    /// A bit for each rank, and then twice a bit for each word of the level before that is not empty.
    levels: [Vec<u64>; 3],
    len: usize,
}

impl Ranks {
    #[inline]
    fn insert(&mut self, rank: u32) {
        let mut index = rank as usize;
        for level in &mut self.levels {
            level[index / 64] |= 1 << (index % 64);
            index /= 64;
        }
        self.len += 1;
    }

    /// Takes the least, which must be `floor` or more.
    #[inline]
    fn take(&mut self, floor: u32) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        let [low, middle, top] = &mut self.levels;
        let mut group = floor as usize >> 12;
        if middle[group] == 0 {
            let high = group / 64 + top[group / 64..].iter().position(|&word| word != 0)?;
            group = 64 * high + top[high].trailing_zeros() as usize;
        }
        let word = 64 * group + middle[group].trailing_zeros() as usize;
        let rank = 64 * word + low[word].trailing_zeros() as usize;
        low[word] &= low[word] - 1;
        middle[group] &= !(u64::from(low[word] == 0) << (word % 64));
        if middle[group] == 0 {
            top[group / 64] &= !(1 << (group % 64));
        }
        Some(rank as u32)
    }
}

#[derive(Debug, Default)]
pub(super) struct Climb {
    labels: Vec<Label>,
    /// Every rank that has a label, in the first `reached` places.
    touched: Vec<u32>,
    reached: usize,
    waiting: Ranks,
    floor: u32,
    core: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<W: Cost> Hierarchy<W> {
    /// Each origin is a rank, and the cost of starting there.
    pub(super) fn climb_from_any(&self, origins: impl IntoIterator<Item = (u32, W)>) -> Lease<Climb> {
        let mut climb = self.climbs.lease();
        climb.clear(self.parts.ranks.len());
        origins.into_iter().for_each(|(rank, cost)| climb.add_origin(rank, lesser(cost, W::CAP).key()));
        climb
    }

    /// A climb that has gone as far as it can, through the core too if asked.
    pub(super) fn climb_all(
        &self,
        origins: impl IntoIterator<Item = (u32, W)>,
        heading: Heading,
        through_core: bool,
        meter: &mut Meter,
    ) -> Result<Lease<Climb>, Reason> {
        let (mut climb, links) = (self.climb_from_any(origins), self.links(heading));
        while let Some(rank) = climb.next_beneath(self.parts.core_start) {
            meter.tick(|| 0)?;
            climb.relax(rank, links, meter);
        }
        while through_core && let Some((_, rank)) = climb.next_in_core() {
            meter.tick(|| climb.bytes())?;
            climb.relax_in_core(rank, links, meter);
        }
        Ok(climb)
    }
}

impl Climb {
    fn clear(&mut self, count: usize) {
        if self.labels.is_empty() {
            // The last is a spare, which takes the writes that improve nothing.
            self.labels = vec![(0, 0, 0); count + 1];
            self.waiting.levels = [6, 12, 18].map(|shift| vec![0; (count >> shift) + 1]);
            self.touched = vec![0; 64];
        }
        while self.waiting.take(self.floor).is_some() {}
        self.touched[..self.reached].iter().for_each(|&rank| self.labels[rank as usize].0 = 0);
        self.core.clear();
        (self.reached, self.floor) = (0, count as u32);
    }

    fn add_origin(&mut self, rank: u32, key: u64) {
        let known = self.labels[rank as usize].0;
        self.labels[rank as usize] = (known.max(!key), NONE, NONE);
        if known == 0 {
            self.touched.resize(self.touched.len().max(self.reached + 1), 0);
            self.touched[self.reached] = rank;
            (self.reached, self.floor) = (self.reached + 1, self.floor.min(rank));
            self.waiting.insert(rank);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.core.as_slice()) + size_of_val(self.reached())
    }

    pub fn reached(&self) -> &[u32] {
        &self.touched[..self.reached]
    }

    /// The cost of the best climb to `rank` that is known.
    #[inline]
    pub fn distance<W: Cost>(&self, rank: u32) -> Option<W> {
        let inverted = self.labels[rank as usize].0;
        (inverted != 0).then(|| W::from_key(!inverted))
    }

    /// The pieces from a reached rank back to the origin.
    pub fn trail(&self, mut rank: u32) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let (_, before, piece) = self.labels[rank as usize];
            rank = before;
            (before != NONE).then_some(piece)
        })
    }

    /// The origin that the climb to a reached rank began at.
    pub fn origin_of(&self, mut rank: u32) -> u32 {
        while self.labels[rank as usize].1 != NONE {
            rank = self.labels[rank as usize].1;
        }
        rank
    }

    /// The lowest rank that waits. Once only the core is left, its nodes go into a queue of distances.
    #[inline]
    pub fn next_beneath(&mut self, core_start: u32) -> Option<u32> {
        loop {
            self.floor = self.waiting.take(self.floor)?;
            if self.floor < core_start {
                return Some(self.floor);
            }
            self.core.push(Reverse((!self.labels[self.floor as usize].0, self.floor)));
        }
    }

    #[inline]
    pub fn relax<W: Cost>(&mut self, rank: u32, links: &Adjacency<W>, meter: &mut Meter) {
        let (onward, distance) = (links.of(rank), W::from_key(!self.labels[rank as usize].0));
        meter.generated += onward.len() as u64;
        if self.touched.len() < self.reached + onward.len() {
            self.touched.resize(2 * (self.reached + onward.len()), 0);
        }
        let (labels, fresh, mut count) = (&mut self.labels[..], &mut self.touched[self.reached..], 0);
        let spare = labels.len() - 1;
        for link in onward {
            let (known, inverted) = (labels[link.node as usize].0, !distance.capped_plus(link.weight).key());
            fresh[count] = link.node;
            count += usize::from(known == 0);
            labels[select_unpredictable(inverted > known, link.node as usize, spare)] =
                (inverted, rank, link.edge);
        }
        for &rank in &fresh[..count] {
            self.waiting.insert(rank);
            prefetch(links.all(), links.indices(rank).start as usize);
        }
        self.reached += count;
    }

    /// Whether a higher rank offers a cheaper way to this one, so that no shortest path climbs through it.
    /// `back` holds the links of the opposite heading.
    #[inline]
    pub fn is_stalled<W: Cost>(&self, rank: u32, back: &Adjacency<W>) -> bool {
        let own = W::from_key(!self.labels[rank as usize].0);
        // A float must be beaten by more than rounding.
        let own = if W::INTEGER { own } else { W::from_f64(own.to_f64() * (1.0 - W::NOISE)) };
        // An unreached label is zero, and so above none.
        let beats = |link: &Link<W>| self.labels[link.node as usize].0 > !own.minus(link.weight).key();
        back.of(rank).iter().any(beats)
    }

    /// The least distance that waits in the core, as a key, and its rank.
    #[inline]
    pub fn next_in_core(&mut self) -> Option<(u64, u32)> {
        loop {
            let &Reverse((key, rank)) = self.core.peek()?;
            if self.labels[rank as usize].0 == !key {
                return Some((key, rank));
            }
            self.core.pop();
        }
    }

    pub fn core_front(&self) -> usize {
        self.core.len()
    }

    /// Settles the rank that `next_in_core` gave.
    pub fn relax_in_core<W: Cost>(&mut self, rank: u32, links: &Adjacency<W>, meter: &mut Meter) {
        let (onward, distance) = (links.of(rank), W::from_key(!self.labels[rank as usize].0));
        meter.generated += onward.len() as u64;
        self.core.pop();
        self.touched.truncate(self.reached);
        for link in onward {
            let (label, key) =
                (&mut self.labels[link.node as usize], distance.capped_plus(link.weight).key());
            if !key > label.0 {
                self.touched.extend((label.0 == 0).then_some(link.node));
                *label = (!key, rank, link.edge);
                self.core.push(Reverse((key, link.node)));
            }
        }
        self.reached = self.touched.len();
    }
}
