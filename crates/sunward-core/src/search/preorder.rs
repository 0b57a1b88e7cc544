//! Depth-first traversal of plain states.
//!
//! The general loop records a state when it is first met, and again each time that it is met deeper. With no costs,
//! labels or paths to keep, one look-up when its turn comes is enough, and measurably faster.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Visit;
use crate::{Error, Reason};

pub(super) struct Preorder<S, F> {
    successors: F,
    visited: HashTable<S>,
    hasher: RandomState,
    /// From a start to the latest state, which is still to be expanded.
    path: Vec<S>,
    /// States that await their turn, the next one last, with their depths.
    waiting: Vec<(S, u32)>,
}

impl<S: Clone + Eq + Hash, I: IntoIterator<Item = S>, F: FnMut(&S) -> I> Preorder<S, F> {
    pub fn new(starts: impl IntoIterator<Item = S>, successors: F) -> Self {
        let mut waiting = Vec::from_iter(starts.into_iter().map(|start| (start, 0)));
        waiting.reverse();
        Self {
            successors,
            visited: HashTable::new(),
            hasher: RandomState::default(),
            path: Vec::new(),
            waiting,
        }
    }

    #[inline]
    pub fn next(&mut self) -> Option<Result<Visit<S, u32>, Error>> {
        let Self { successors, visited, hasher, path, waiting } = self;
        let mut first = None;
        if let Some((latest, before)) = path.split_last() {
            let Ok(depth) = u32::try_from(path.len()) else {
                (*path, *waiting) = Default::default();
                return Some(Err(Reason::Memory.into()));
            };
            // A state that owns memory is worth a second look-up, so as not to hold it in vain.
            let is_known = |next: &S| match std::mem::needs_drop::<S>() {
                true => visited.find(hasher.hash_one(next), |it| it == next).is_some(),
                false => before.last() == Some(next),
            };
            let mut onward = successors(latest)
                .into_iter()
                .filter(|next| !is_known(next))
                .map(|next| (next, depth))
                .fuse();
            // Reading back what has only just been written would stall.
            first = onward.next();
            let held = waiting.len();
            onward.for_each(|next| waiting.push(next));
            waiting[held..].reverse();
        }
        while let Some((state, depth)) = first.take().or_else(|| waiting.pop()) {
            if let Entry::Vacant(slot) =
                visited.entry(hasher.hash_one(&state), |it| *it == state, |it| hasher.hash_one(it))
            {
                slot.insert(state.clone());
                path.truncate(depth as usize);
                let parent = path.last().cloned();
                path.push(state.clone());
                return Some(Ok(Visit { state, cost: depth, parent }));
            }
        }
        path.clear();
        None
    }
}
