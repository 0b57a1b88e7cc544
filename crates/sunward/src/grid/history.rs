//! Which cells have been edited lately, for the searches and fields that must catch up.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Cell, Grid};

/// One that is further behind begins again.
const MOST_EDITS: usize = 1 << 14;

#[derive(Clone)]
pub(super) struct History {
    /// The same in two grids only if their cells are.
    pub revision: u64,
    /// Each edited cell, after the revision that it ended.
    edits: VecDeque<(u64, Cell)>,
}

fn next_revision() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

impl History {
    pub fn new() -> Self {
        Self { revision: next_revision(), edits: VecDeque::new() }
    }

    pub fn record(&mut self, cell: Cell) {
        if self.edits.len() == MOST_EDITS {
            self.edits.pop_front();
        }
        self.edits.push_back((std::mem::replace(&mut self.revision, next_revision()), cell));
    }
}

impl Grid {
    /// The cells that may have changed since a revision, for an agent of this size. `None` if those are too many, or
    /// the revision is not in this grid's past.
    pub(super) fn edited_since(&self, revision: u64, size: u32) -> Option<Vec<Cell>> {
        let first = self.history.edits.binary_search_by_key(&revision, |edit| edit.0).ok()?;
        let edits = self.history.edits.range(first..);
        let before = move |last: u32| last.saturating_sub(size.saturating_sub(1))..=last;
        let cells =
            edits.flat_map(|&(_, (x, y))| before(y).flat_map(move |y| before(x).map(move |x| (x, y))));
        let mut cells = Vec::from_iter(cells.take(4 * MOST_EDITS + 1));
        let is_whole = cells.len() <= 4 * MOST_EDITS;
        cells.sort_unstable();
        cells.dedup();
        is_whole.then_some(cells)
    }
}
