//! The queue of states that wait to be expanded.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::Cost;

/// Integer priorities below this get a bucket each. Puzzles and small grids never leave that range.
const BUCKETS: usize = 128;

/// Pops the least priority, and among equals the least estimate, which is the state nearest a goal.
#[derive(Debug, Default)]
pub(super) struct OpenList {
    rows: Vec<Row>,
    filled_rows: u128,
    bucketed: usize,
    /// Everything here has a higher priority than everything in `rows`.
    heap: BinaryHeap<Reverse<(u128, u32)>>,
    /// Used instead of the others by searches that go by age, whose priorities all read as zero.
    line: VecDeque<u32>,
}

/// The states of one priority, in a stack for each estimate.
#[derive(Debug, Default)]
struct Row {
    stacks: Vec<Vec<u32>>,
    filled: u128,
}

impl OpenList {
    pub fn clear(&mut self) {
        while self.filled_rows != 0 {
            let row = &mut self.rows[self.filled_rows.trailing_zeros() as usize];
            row.stacks.iter_mut().for_each(Vec::clear);
            row.filled = 0;
            self.filled_rows &= self.filled_rows - 1;
        }
        self.bucketed = 0;
        self.heap.clear();
        self.line.clear();
    }

    pub fn push_first(&mut self, id: u32) {
        self.line.push_front(id);
    }

    pub fn push_last(&mut self, id: u32) {
        self.line.push_back(id);
    }

    pub fn len(&self) -> usize {
        self.bucketed + self.heap.len() + self.line.len()
    }

    /// `estimate` is at most `priority`.
    #[inline(always)]
    pub fn push<C: Cost>(&mut self, priority: C, estimate: C, id: u32) {
        if !C::INTEGER || priority.key() >= BUCKETS as u64 {
            let rank = u128::from(priority.key()) << 64 | u128::from(estimate.key());
            self.heap.push(Reverse((rank, id)));
            return;
        }
        let (row_index, column) = (priority.key() as usize, estimate.key().min(priority.key()) as usize);
        if self.rows.len() <= row_index {
            self.rows.resize_with(row_index + 1, Row::default);
        }
        let row = &mut self.rows[row_index];
        if row.stacks.len() <= column {
            row.stacks.resize_with(column + 1, Vec::new);
        }
        row.stacks[column].push(id);
        row.filled |= 1 << column;
        self.filled_rows |= 1 << row_index;
        self.bucketed += 1;
    }

    #[inline(always)]
    pub fn peek<C: Cost>(&self) -> Option<(C, u32)> {
        if !C::INTEGER || self.filled_rows == 0 {
            let ranked = self.heap.peek().map(|&Reverse((rank, id))| (C::from_key((rank >> 64) as u64), id));
            return ranked.or_else(|| Some((C::ZERO, *self.line.front()?)));
        }
        let row_index = self.filled_rows.trailing_zeros();
        let row = &self.rows[row_index as usize];
        let id = row.stacks[row.filled.trailing_zeros() as usize].last()?;
        Some((C::from_key(row_index.into()), *id))
    }

    /// A guess at an id that will be popped soon.
    #[inline]
    pub fn upcoming(&self) -> Option<u32> {
        let row = self.rows.get(self.filled_rows.trailing_zeros() as usize)?;
        row.stacks[row.filled.trailing_zeros() as usize].iter().rev().nth(1).copied()
    }

    /// Removes what `peek` returns.
    #[inline(always)]
    pub fn pop(&mut self) {
        if self.filled_rows == 0 {
            if self.heap.pop().is_none() {
                self.line.pop_front();
            }
            return;
        }
        let row = &mut self.rows[self.filled_rows.trailing_zeros() as usize];
        let stack = &mut row.stacks[row.filled.trailing_zeros() as usize];
        stack.pop();
        self.bucketed -= 1;
        if stack.is_empty() {
            row.filled &= row.filled - 1;
            if row.filled == 0 {
                self.filled_rows &= self.filled_rows - 1;
            }
        }
    }

    pub fn bytes(&self) -> usize {
        (self.bucketed + self.line.len()) * size_of::<u32>() + size_of_val(self.heap.as_slice())
    }
}
