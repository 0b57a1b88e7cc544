//! Search memory that passes from one query to the next.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

/// A pool may keep this many idle values on any machine.
const MIN_CAPACITY: usize = 8;

/// Enough for a search from both ends on every core. Rayon is not asked, since that would start its threads.
static CAPACITY: LazyLock<usize> =
    LazyLock::new(|| 2 * std::thread::available_parallelism().map_or(1, usize::from));

/// Idle values of `T`. It keeps only a few, so that a burst of queries does not hold its memory for good.
#[derive(Debug)]
pub(crate) struct Pool<T>(Arc<Mutex<Vec<T>>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

fn lock<T>(idle: &Mutex<Vec<T>>) -> MutexGuard<'_, Vec<T>> {
    // Pushing and popping leave the list whole, whatever else panicked.
    idle.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T: Default> Pool<T> {
    /// An idle value as its last user left it, or else a default one.
    pub fn lease(&self) -> Lease<T> {
        Lease { value: lock(&self.0).pop().unwrap_or_default(), home: Arc::clone(&self.0) }
    }
}

/// A value that goes back to its [`Pool`] when dropped, if there is room.
#[derive(Debug)]
pub(crate) struct Lease<T: Default> {
    value: T,
    home: Arc<Mutex<Vec<T>>>,
}

impl<T: Default> Deref for Lease<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Default> DerefMut for Lease<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: Default> Drop for Lease<T> {
    fn drop(&mut self) {
        let mut idle = lock(&self.home);
        if idle.len() < MIN_CAPACITY || idle.len() < *CAPACITY {
            idle.push(std::mem::take(&mut self.value));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_leases_leaves_only_a_few_values_behind() {
        let (pool, capacity) = (Pool::<Vec<u8>>::default(), MIN_CAPACITY.max(*CAPACITY));
        let mut burst: Vec<_> = (0..capacity + 500).map(|_| pool.lease()).collect();
        burst.iter_mut().for_each(|lease| lease.push(7));
        drop(burst);
        assert_eq!(lock(&pool.0).len(), capacity);
        assert_eq!(*pool.lease(), [7]);
    }
}
