//! A priority queue of ranks, as a three-level bit set.

/// Each bit of a level says whether a word of the level below has any bit set.
#[derive(Debug, Default)]
pub(super) struct RankQueue {
    levels: [Vec<u64>; 3],
    len: usize,
}

impl RankQueue {
    pub fn new(rank_count: usize) -> Self {
        Self { levels: [6, 12, 18].map(|shift| vec![0; (rank_count >> shift) + 1]), len: 0 }
    }

    /// The rank must not be in the queue already.
    #[inline]
    pub fn push(&mut self, rank: u32) {
        let mut index = rank as usize;
        for level in &mut self.levels {
            level[index / 64] |= 1 << (index % 64);
            index /= 64;
        }
        self.len += 1;
    }

    /// Takes the lowest rank. The search for it starts at `lower_bound`, below which there must be none.
    #[inline]
    pub fn pop(&mut self, lower_bound: u32) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        let [low, middle, top] = &mut self.levels;
        let mut middle_word = lower_bound as usize >> 12;
        if middle[middle_word] == 0 {
            let top_word = middle_word / 64 + top[middle_word / 64..].iter().position(|&word| word != 0)?;
            middle_word = 64 * top_word + top[top_word].trailing_zeros() as usize;
        }
        let low_word = 64 * middle_word + middle[middle_word].trailing_zeros() as usize;
        let rank = 64 * low_word + low[low_word].trailing_zeros() as usize;
        low[low_word] &= low[low_word] - 1;
        middle[middle_word] &= !(u64::from(low[low_word] == 0) << (low_word % 64));
        if middle[middle_word] == 0 {
            top[middle_word / 64] &= !(1 << (middle_word % 64));
        }
        Some(rank as u32)
    }
}
