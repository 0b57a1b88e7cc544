//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) that also takes keys below the last one popped.
//!
//! An item lies in one of three places, so the queue adapts to the keys that it meets:
//!
//! - **stacks**, one for each of the 64 keys around `floor`. Small integers and ties end up here.
//! - **far buckets**, by the highest digit in which the key differs from `floor`. When its turn comes, a small one is
//!   scanned for its least key, and a large one is spread over the levels beneath it.
//! - **a binary heap**, for keys below `floor`, and items that must wait their turn.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

const DIGIT_BITS: u32 = 6;
const RADIX: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// A far bucket of more items is spread out.
const SMALL_BUCKET: usize = 6;
/// Ties matter only in a search's last stack. One that is so many times smaller than the work so far can save little,
/// and is left newest first.
const WORK_PER_SORTED: usize = 8;
/// An emptied list with more room than this is freed, or each would keep its largest size.
const KEPT_CAPACITY: usize = 4096;
/// A search of up to this many items leaves its lists to the next one on its thread.
const SMALL_SEARCH: usize = 4096;
/// `front` is a stack's digit, or `RADIX` plus a far bucket's index, or this.
const IN_HEAP: usize = usize::MAX;

/// A key, a tie-breaker and an id, packed to sort in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Item(u128);

/// An [`Item`] without its key.
#[derive(Clone, Copy, Debug)]
struct Tail(u64);

impl Item {
    #[inline(always)]
    fn new(key: u64, tie: u32, id: u32) -> Self {
        Self(u128::from(key) << 64 | u128::from(tie) << 32 | u128::from(id))
    }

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
        self.0 as u32
    }
}

#[derive(Debug)]
pub(super) struct RadixHeap {
    floor: u64,
    stacks: Vec<Vec<Tail>>,
    filled_stacks: u64,
    /// Those that have come to the front, which is when one is sorted by tie-breaker. What joins it later is a
    /// successor of its top, and so usually belongs above.
    seen_stacks: u64,
    /// `RADIX` buckets for each digit but the lowest.
    far: Vec<Vec<Item>>,
    filled_far: [u64; LEVELS],
    filled_levels: u32,
    heap: BinaryHeap<Reverse<Item>>,
    /// Where `peek` found its item.
    front: usize,
    pushed: usize,
    popped: usize,
    /// Whether all its earlier searches were small.
    is_small: bool,
}

thread_local! {
    /// The lists of the thread's last small search. Making them would take a tenth of the next one's time.
    static SPARE: Cell<Lists> = const { Cell::new((Vec::new(), Vec::new())) };
}

type Lists = (Vec<Vec<Tail>>, Vec<Vec<Item>>);

impl Default for RadixHeap {
    fn default() -> Self {
        let (stacks, far) = SPARE.try_with(Cell::take).unwrap_or_default();
        Self {
            floor: 0,
            stacks,
            filled_stacks: 0,
            seen_stacks: 0,
            far,
            filled_far: [0; LEVELS],
            filled_levels: 0,
            heap: BinaryHeap::new(),
            front: IN_HEAP,
            pushed: 0,
            popped: 0,
            is_small: true,
        }
    }
}

impl Drop for RadixHeap {
    fn drop(&mut self) {
        self.clear();
        if self.is_small {
            _ = SPARE.try_with(|spare| {
                spare.set((std::mem::take(&mut self.stacks), std::mem::take(&mut self.far)))
            });
        }
    }
}

impl RadixHeap {
    pub fn clear(&mut self) {
        self.is_small &= self.pushed <= SMALL_SEARCH;
        while self.filled_stacks != 0 {
            self.stacks[self.filled_stacks.trailing_zeros() as usize].clear();
            self.filled_stacks &= self.filled_stacks - 1;
        }
        while let Some(index) = self.lowest_far() {
            self.far[index].clear();
            self.unmark_far(index, true);
        }
        self.heap.clear();
        (self.floor, self.seen_stacks, self.pushed, self.popped) = (0, 0, 0, 0);
    }

    pub fn len(&self) -> usize {
        self.pushed - self.popped
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<Item>()
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, tie: u32, id: u32) {
        self.pushed += 1;
        let item = Item::new(key, tie, id);
        if key ^ self.floor < RADIX as u64 {
            self.push_on_stack(item);
        } else if key < self.floor {
            self.push_on_heap(item);
        } else {
            self.push_far(item);
        }
    }

    /// `push`, to be popped after the older items with the same key and tie-breaker.
    #[inline(always)]
    pub fn push_behind(&mut self, key: u64, tie: u32, id: u32) {
        self.pushed += 1;
        self.push_on_heap(Item::new(key, tie, id));
    }

    #[inline(always)]
    fn push_on_stack(&mut self, item: Item) {
        let digit = item.key() as usize % RADIX;
        self.filled_stacks |= 1 << digit;
        push_at(&mut self.stacks, digit, item.tail());
    }

    #[inline(always)]
    fn push_far(&mut self, item: Item) {
        let level = ((item.key() ^ self.floor) >> DIGIT_BITS | 1).ilog2() / DIGIT_BITS;
        let digit = (item.key() >> DIGIT_BITS >> (level * DIGIT_BITS)) as usize % RADIX;
        self.filled_far[level as usize] |= 1 << digit;
        self.filled_levels |= 1 << level;
        push_at(&mut self.far, level as usize * RADIX + digit, item);
    }

    #[inline(never)]
    fn push_on_heap(&mut self, item: Item) {
        self.heap.push(Reverse(item));
    }

    /// The least key, and its id.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<(u64, u32)> {
        let least = if self.filled_stacks != 0 { self.peek_stacks() } else { self.peek_far() };
        let least = match self.heap.peek() {
            Some(&Reverse(top)) if least.is_none_or(|least| top.0 >> 32 < least.0 >> 32) => {
                self.front = IN_HEAP;
                top
            }
            _ => least?,
        };
        Some((least.key(), least.tail().id()))
    }

    #[inline(always)]
    fn peek_stacks(&mut self) -> Option<Item> {
        let digit = self.filled_stacks.trailing_zeros() as usize;
        if self.seen_stacks & 1 << digit == 0 {
            self.begin_stack(digit);
        }
        self.front = digit;
        let tail = self.stacks[digit].last()?;
        Some(Item::new(self.floor & !(RADIX as u64 - 1) | digit as u64, tail.tie(), tail.id()))
    }

    #[inline(never)]
    fn begin_stack(&mut self, digit: usize) {
        // The stack before it has just been used up.
        if let Some(spent) = self.stacks.get_mut(self.front)
            && spent.is_empty()
            && spent.capacity() > KEPT_CAPACITY
        {
            *spent = Vec::new();
        }
        self.seen_stacks = self.seen_stacks & self.filled_stacks | 1 << digit;
        let stack = &mut self.stacks[digit];
        if stack.len() * WORK_PER_SORTED >= self.popped {
            stack.sort_by_key(|tail| Reverse(tail.tie()));
        }
    }

    #[inline(always)]
    fn peek_far(&mut self) -> Option<Item> {
        let mut index = self.lowest_far()?;
        while self.far[index].len() > SMALL_BUCKET {
            self.spread(index);
            if self.filled_stacks != 0 {
                return self.peek_stacks();
            }
            index = self.lowest_far()?;
        }
        // The least goes last.
        let (least, others) = self.far[index].split_last_mut()?;
        for other in others {
            (*least, *other) = select_unpredictable(*other < *least, (*other, *least), (*least, *other));
        }
        self.front = RADIX + index;
        Some(*least)
    }

    /// Removes what `peek` has just returned.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.popped += 1;
        if let Some(stack) = self.stacks.get_mut(self.front) {
            stack.pop();
            self.filled_stacks ^= u64::from(stack.is_empty()) << self.front;
        } else if let Some(bucket) = self.far.get_mut(self.front - RADIX) {
            bucket.pop();
            let is_empty = bucket.is_empty();
            self.unmark_far(self.front - RADIX, is_empty);
        } else {
            self.pop_heap();
        }
    }

    #[inline(never)]
    fn pop_heap(&mut self) {
        self.heap.pop();
    }

    /// A guess at an id that will be popped soon.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<u32> {
        let stack = self.stacks.get(self.front)?;
        stack.get(stack.len().wrapping_sub(2)).map(|tail| tail.id())
    }

    /// The index of the lowest far bucket that has items.
    #[inline(always)]
    fn lowest_far(&self) -> Option<usize> {
        let level = self.filled_levels.trailing_zeros() as usize;
        Some(level * RADIX + self.filled_far.get(level)?.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn unmark_far(&mut self, index: usize, is_empty: bool) {
        let (level, digit) = (index / RADIX, index % RADIX);
        self.filled_far[level] ^= u64::from(is_empty) << digit;
        self.filled_levels ^= u32::from(self.filled_far[level] == 0) << level;
    }

    /// Moves the lowest far bucket's items to lower levels. The stacks must be empty.
    #[inline(never)]
    fn spread(&mut self, index: usize) {
        let mut bucket = std::mem::take(&mut self.far[index]);
        self.unmark_far(index, true);
        self.floor = bucket.iter().fold(u64::MAX, |least, item| least.min(item.key()));
        self.seen_stacks = 0;
        for &item in &bucket {
            if item.key() ^ self.floor < RADIX as u64 {
                self.push_on_stack(item)
            } else {
                self.push_far(item)
            }
        }
        if bucket.capacity() <= KEPT_CAPACITY {
            bucket.clear();
            self.far[index] = bucket;
        }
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
    lists[index].reserve(128 / size_of::<T>());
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
                    let key = if random() % 8 < drops {
                        last.saturating_sub(gap)
                    } else {
                        last.saturating_add(gap)
                    };
                    let push = if random() % 16 == 0 { RadixHeap::push_behind } else { RadixHeap::push };
                    push(&mut queue, key, random() as u32 % 4, id);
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
