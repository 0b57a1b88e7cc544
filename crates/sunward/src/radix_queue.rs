//! A priority queue for keys that never fall below the last one taken.

const DIGIT_BITS: u32 = 6;
const RADIX: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// A radix heap. An item sits at the level of the highest digit in which its key differs from `floor`,
/// so it moves at most once for each level, and items with equal keys keep their order.
///
/// Items do not store their keys: methods that need one take a function.
#[derive(Debug)]
pub(crate) struct RadixQueue<T> {
    buckets: Vec<Vec<T>>,
    filled: [u64; LEVELS],
    floor: u64,
    len: usize,
}

impl<T> Default for RadixQueue<T> {
    fn default() -> Self {
        Self { buckets: Vec::new(), filled: [0; LEVELS], floor: 0, len: 0 }
    }
}

impl<T: Copy> RadixQueue<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        // Moving a bucket down a level briefly holds its items twice.
        2 * self.len * size_of::<T>()
    }

    /// A key below the last `least_key` counts as equal to it.
    #[inline]
    pub fn push(&mut self, key: u64, item: T) {
        self.len += 1;
        self.place(key, item);
    }

    #[inline]
    fn place(&mut self, key: u64, item: T) {
        let key = key.max(self.floor);
        let level = ((key ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (level * DIGIT_BITS)) as usize % RADIX;
        self.filled[level as usize] |= 1 << digit;
        let index = level as usize * RADIX + digit;
        match self.buckets.get_mut(index) {
            Some(bucket) => bucket.push(item),
            None => self.add_buckets(index, item),
        }
    }

    #[cold]
    fn add_buckets(&mut self, index: usize, item: T) {
        self.buckets.resize_with((index + 1).next_multiple_of(RADIX), Vec::new);
        self.buckets[index].push(item);
    }

    #[inline]
    pub fn least_key(&mut self, key_of: impl Fn(&T) -> u64) -> Option<u64> {
        if self.filled[0] == 0 {
            self.refill(key_of)?;
        }
        self.floor = self.floor & !(RADIX as u64 - 1) | u64::from(self.filled[0].trailing_zeros());
        Some(self.floor)
    }

    /// Spreads the lowest filled bucket over the levels beneath it.
    fn refill(&mut self, key_of: impl Fn(&T) -> u64) -> Option<()> {
        let level = self.filled.iter().position(|&filled| filled != 0)?;
        let index = level * RADIX + self.filled[level].trailing_zeros() as usize;
        self.filled[level] &= self.filled[level] - 1;
        let mut bucket = std::mem::take(&mut self.buckets[index]);
        self.floor = bucket.iter().map(&key_of).min()?;
        for item in bucket.drain(..) {
            self.place(key_of(&item), item);
        }
        // Hundreds of buckets, each keeping its largest size, would hold far more than `bytes` admits.
        if bucket.capacity() <= 4096 {
            self.buckets[index] = bucket;
        }
        Some(())
    }

    /// How many items have the key which `least_key` just returned.
    pub fn least_len(&self) -> usize {
        self.buckets.get(self.floor as usize % RADIX).map_or(0, Vec::len)
    }

    /// Replaces `batch` with all the items that have the key which `least_key` just returned.
    #[inline]
    pub fn take_least(&mut self, batch: &mut Vec<T>) {
        let digit = self.floor as usize % RADIX;
        batch.clear();
        if batch.capacity() > 1 << 16 {
            *batch = Vec::new();
        }
        std::mem::swap(batch, &mut self.buckets[digit]);
        self.filled[0] &= !(1 << digit);
        self.len -= batch.len();
    }

    /// [`take_least`](Self::take_least), for no more than the newest `most`.
    pub fn take_newest_least(&mut self, most: usize, batch: &mut Vec<T>) {
        let digit = self.floor as usize % RADIX;
        let bucket = &mut self.buckets[digit];
        batch.clear();
        batch.extend(bucket.drain(bucket.len().saturating_sub(most)..));
        self.filled[0] &= !(u64::from(bucket.is_empty()) << digit);
        self.len -= batch.len();
    }

    /// Hands over every item, and accepts any key again.
    pub fn drain(&mut self, mut each: impl FnMut(T)) {
        for (level, filled) in self.filled.iter_mut().enumerate() {
            while *filled != 0 {
                self.buckets[level * RADIX + filled.trailing_zeros() as usize].drain(..).for_each(&mut each);
                *filled &= *filled - 1;
            }
        }
        (self.floor, self.len) = (0, 0);
    }
}
