//! The queue of states that wait to be expanded, in order of priority.

mod radix;

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use radix::RadixHeap;

use crate::Cost;

/// Pops the least priority. Among equals it favours a low estimate, which is a state near a goal.
#[derive(Debug)]
pub(super) struct OpenList<C> {
    /// For the built-in numbers, which sort as integers do.
    by_key: RadixHeap,
    /// For custom costs, which can only be compared.
    by_comparison: BinaryHeap<Entry<C>>,
}

impl<C> Default for OpenList<C> {
    fn default() -> Self {
        Self { by_key: RadixHeap::default(), by_comparison: BinaryHeap::new() }
    }
}

impl<C: Cost> OpenList<C> {
    pub fn clear(&mut self) {
        self.by_key.clear();
        self.by_comparison.clear();
    }

    pub fn len(&self) -> usize {
        self.by_key.len() + self.by_comparison.len()
    }

    pub fn bytes(&self) -> usize {
        self.by_key.bytes() + size_of_val(self.by_comparison.as_slice())
    }

    #[inline(always)]
    pub fn push(&mut self, priority: C, estimate: C, id: u32) {
        if C::IS_NUMBER {
            self.by_key.push(priority.key(), tie_breaker(estimate), id);
        } else {
            self.by_comparison.push(Entry { priority, rank: id as i32 });
        }
    }

    /// `push` for a state that is no progress on its parent. It waits behind its equals, or an endless plateau could
    /// hide them for ever.
    #[inline(always)]
    pub fn push_behind(&mut self, priority: C, estimate: C, id: u32) {
        if C::IS_NUMBER {
            self.by_key.push_behind(priority.key(), tie_breaker(estimate), id);
        } else {
            self.by_comparison.push(Entry { priority, rank: !id as i32 });
        }
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Option<(C, u32)> {
        if C::IS_NUMBER {
            self.by_key.peek().map(|(key, id)| (C::from_key(key), id))
        } else {
            self.by_comparison.peek().map(|entry| (entry.priority, entry.id()))
        }
    }

    /// Removes what `peek` has just returned.
    #[inline(always)]
    pub fn pop(&mut self) {
        if C::IS_NUMBER {
            self.by_key.pop();
        } else {
            self.by_comparison.pop();
        }
    }

    /// A guess at an id that will be popped soon.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<u32> {
        if C::IS_NUMBER { self.by_key.upcoming() } else { self.by_comparison.peek().map(Entry::id) }
    }
}

#[inline(always)]
fn tie_breaker<C: Cost>(estimate: C) -> u32 {
    // The leading bits of a float sort as it does, whatever its magnitude.
    (if size_of::<C>() <= 4 { estimate.key() } else { estimate.to_f64().to_bits() >> 31 }) as u32
}

/// The greatest has the least priority, and then the highest rank.
#[derive(Debug)]
struct Entry<C> {
    priority: C,
    /// The id, since the newest state is usually the nearest to a goal; inverted for one that waits behind.
    rank: i32,
}

impl<C> Entry<C> {
    #[inline]
    fn id(&self) -> u32 {
        self.rank.max(!self.rank) as u32
    }
}

impl<C: PartialOrd> Ord for Entry<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        (other <= self).cmp(&(self <= other))
    }
}

impl<C: PartialOrd> PartialOrd for Entry<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap asks only this, and its answer is too random to branch on.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        (other.priority < self.priority) | ((other.priority <= self.priority) & (self.rank <= other.rank))
    }
}

impl<C: PartialOrd> PartialEq for Entry<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: PartialOrd> Eq for Entry<C> {}
