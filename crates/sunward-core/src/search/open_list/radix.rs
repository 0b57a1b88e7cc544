//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) that also takes keys below the last one popped.
//!
//! An item lies in one of three places, so the queue adapts to the keys that it meets:
//!
//! - **stacks**, one for each of the 64 keys around `floor`. Small integers and ties end up here.
//! - **far buckets**, by the highest digit in which the key differs from `floor`. The lowest is spread out when its
//!   turn comes.
//! - **a binary heap**, for the few lowest of sparse keys, and for all below `floor`. A small search over floats
//!   needs nothing else.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const DIGIT_BITS: u32 = 6;
const RADIX: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// The heap takes keys that need not go there only while it is smaller than this.
const SMALL_HEAP: usize = 24;
/// A far bucket of no more items goes to the heap whole.
const SMALL_BUCKET: usize = 8;
/// An emptied list with more room than this is freed, or each would keep its largest size.
const KEPT_CAPACITY: usize = 4096;
/// The value of `front` when the least item is in the heap.
const IN_HEAP: usize = RADIX;

/// A key, a tie-breaker and an id, packed to sort in that order with the newest id first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Item(u128);

/// An [`Item`] without its key.
#[derive(Clone, Copy, Debug)]
struct Tail(u64);

impl Item {
    #[inline(always)]
    fn key(self) -> u64 {
        (self.0 >> 64) as u64
    }

    #[inline(always)]
    fn tail(self) -> Tail {
        Tail(self.0 as u64)
    }
}

impl Tail {
    #[inline(always)]
    fn tie(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    fn id(self) -> u32 {
        !(self.0 as u32)
    }
}

#[derive(Debug)]
pub(super) struct RadixHeap {
    floor: u64,
    stacks: Vec<Vec<Tail>>,
    filled_stacks: u64,
    /// A stack is sorted by tie-breaker when it first comes to the front. What joins it later is a successor of
    /// its top, and so usually belongs above.
    sorted_stacks: u64,
    /// `RADIX` buckets for each level from 1 up.
    far: Vec<Vec<Item>>,
    filled_far: [u64; LEVELS],
    filled_levels: u32,
    /// No key in `far` is less.
    far_least: u64,
    heap: BinaryHeap<Reverse<Item>>,
    /// Where `peek` found its item: a stack, or `IN_HEAP`.
    front: usize,
    len: usize,
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self {
            floor: 0,
            stacks: Vec::new(),
            filled_stacks: 0,
            sorted_stacks: 0,
            far: Vec::new(),
            filled_far: [0; LEVELS],
            filled_levels: 0,
            far_least: u64::MAX,
            heap: BinaryHeap::new(),
            front: IN_HEAP,
            len: 0,
        }
    }
}

impl RadixHeap {
    pub fn clear(&mut self) {
        while self.filled_stacks != 0 {
            self.stacks[self.filled_stacks.trailing_zeros() as usize].clear();
            self.filled_stacks &= self.filled_stacks - 1;
        }
        while let Some(index) = self.take_lowest_far() {
            self.far[index].clear();
        }
        self.heap.clear();
        (self.floor, self.sorted_stacks, self.far_least, self.len) = (0, 0, u64::MAX, 0);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.len * size_of::<Item>()
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, tie: u32, id: u32) {
        self.len += 1;
        let item = Item(u128::from(key) << 64 | u128::from(tie) << 32 | u128::from(!id));
        if key ^ self.floor < RADIX as u64 {
            self.push_on_stack(item);
        } else if key < self.far_least && (self.heap.len() < SMALL_HEAP || key < self.floor) {
            self.push_on_heap(item);
        } else {
            self.far_least = self.far_least.min(key);
            self.push_far(item);
        }
    }

    #[inline(always)]
    fn push_on_stack(&mut self, item: Item) {
        let digit = item.key() as usize % RADIX;
        self.filled_stacks |= 1 << digit;
        push_at(&mut self.stacks, digit, item.tail());
    }

    #[inline(always)]
    fn push_far(&mut self, item: Item) {
        let level = ((item.key() ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (item.key() >> (level * DIGIT_BITS)) as usize % RADIX;
        self.filled_far[level as usize] |= 1 << digit;
        self.filled_levels |= 1 << level;
        push_at(&mut self.far, (level as usize - 1) * RADIX + digit, item);
    }

    #[inline]
    fn push_on_heap(&mut self, item: Item) {
        if self.heap.capacity() == 0 {
            self.heap.reserve(2 * SMALL_HEAP);
        }
        self.heap.push(Reverse(item));
    }

    /// The least key, and its id.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<(u64, u32)> {
        loop {
            let top = self.heap.peek().map(|top| top.0);
            if self.filled_stacks != 0 {
                let digit = self.filled_stacks.trailing_zeros() as usize;
                let key = self.floor & !(RADIX as u64 - 1) | digit as u64;
                if top.is_none_or(|top| key <= top.key()) {
                    if self.sorted_stacks & 1 << digit == 0 {
                        self.sort_stack(digit);
                    }
                    self.front = digit;
                    return Some((key, self.stacks[digit].last()?.id()));
                }
            } else if top.is_none_or(|top| top.key() >= self.far_least) && self.spread_lowest_far() {
                continue;
            }
            self.front = IN_HEAP;
            return top.map(|top| (top.key(), top.tail().id()));
        }
    }

    #[inline(never)]
    fn sort_stack(&mut self, digit: usize) {
        // The stack before it has just been used up.
        if let Some(spent) = self.stacks.get_mut(self.front)
            && spent.is_empty()
            && spent.capacity() > KEPT_CAPACITY
        {
            *spent = Vec::new();
        }
        self.sorted_stacks = self.sorted_stacks & self.filled_stacks | 1 << digit;
        self.stacks[digit].sort_by_key(|tail| Reverse(tail.tie()));
    }

    /// Removes what `peek` has just returned.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.len -= 1;
        match self.stacks.get_mut(self.front) {
            Some(stack) => {
                stack.pop();
                self.filled_stacks ^= u64::from(stack.is_empty()) << self.front;
            }
            None => _ = self.heap.pop(),
        }
    }

    /// A guess at an id that will be popped soon.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<u32> {
        match self.stacks.get(self.front) {
            Some(stack) => stack.get(stack.len().wrapping_sub(2)).map(|tail| tail.id()),
            None => self.heap.peek().map(|top| top.0.tail().id()),
        }
    }

    /// The level and digit of the lowest far bucket that has items.
    #[inline]
    fn lowest_far(&self) -> Option<(u32, u32)> {
        let level = self.filled_levels.trailing_zeros();
        Some((level, self.filled_far.get(level as usize)?.trailing_zeros()))
    }

    /// Marks that bucket as empty, raises `floor` to the start of its range, and returns its index.
    #[inline]
    fn take_lowest_far(&mut self) -> Option<usize> {
        let (level, digit) = self.lowest_far()?;
        let filled = &mut self.filled_far[level as usize];
        *filled &= *filled - 1;
        self.filled_levels ^= u32::from(*filled == 0) << level;
        self.floor = self.start_of(level, digit);
        Some((level as usize - 1) * RADIX + digit as usize)
    }

    #[inline]
    fn start_of(&self, level: u32, digit: u32) -> u64 {
        let shift = level * DIGIT_BITS;
        (self.floor >> shift & !(RADIX as u64 - 1) | u64::from(digit)) << shift
    }

    /// Moves the lowest far bucket's items nearer, if there is one. The stacks must be empty.
    #[inline(never)]
    fn spread_lowest_far(&mut self) -> bool {
        let Some(index) = self.take_lowest_far() else { return false };
        let mut bucket = std::mem::take(&mut self.far[index]);
        self.sorted_stacks = 0;
        if bucket.len() <= SMALL_BUCKET {
            bucket.iter().for_each(|&item| self.heap.push(Reverse(item)));
        } else {
            self.floor = bucket.iter().fold(u64::MAX, |least, item| least.min(item.key()));
            for &item in &bucket {
                if item.key() ^ self.floor < RADIX as u64 { self.push_on_stack(item) } else { self.push_far(item) }
            }
        }
        if bucket.capacity() <= KEPT_CAPACITY {
            bucket.clear();
            self.far[index] = bucket;
        }
        self.far_least = self.lowest_far().map_or(u64::MAX, |(level, digit)| self.start_of(level, digit));
        true
    }
}

/// Adds to one of the lists, which are made as they are needed.
#[inline(always)]
fn push_at<T>(lists: &mut Vec<Vec<T>>, index: usize, item: T) {
    match lists.get_mut(index) {
        Some(list) if list.len() < list.capacity() => list.push(item),
        _ => grow_and_push_at(lists, index, item),
    }
}

#[cold]
#[inline(never)]
fn grow_and_push_at<T>(lists: &mut Vec<Vec<T>>, index: usize, item: T) {
    if lists.len() <= index {
        lists.resize_with((index + 1).next_multiple_of(16), Vec::new);
    }
    lists[index].reserve(256 / size_of::<T>());
    lists[index].push(item);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_pops_a_least_key_whatever_their_spread_and_order() {
        let mut seed = 1u64;
        let mut random = move || {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            seed.rotate_left(29) ^ seed >> 41
        };
        let mut queue = RadixHeap::default();
        for round in 0..400 {
            let (spread, drops) = (round % 64, round % 3);
            let (mut plain, mut last) = (BTreeSet::new(), random() >> (random() % 64));
            queue.clear();
            for id in 0..1500 {
                if random() % 5 < if id < 700 { 4 } else { 2 } {
                    let gap = random() >> if random() % 20 == 0 { random() % 64 } else { spread };
                    let key = if random() % 8 < drops { last.saturating_sub(gap) } else { last.saturating_add(gap) };
                    queue.push(key, random() as u32 % 4, id);
                    plain.insert((key, id));
                } else if let Some((key, id)) = queue.peek() {
                    assert_eq!(Some(key), plain.first().map(|least| least.0));
                    assert!(plain.remove(&(key, id)));
                    queue.pop();
                    last = key;
                } else {
                    assert!(plain.is_empty());
                }
                assert_eq!(queue.len(), plain.len());
            }
        }
    }
}
