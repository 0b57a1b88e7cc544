//! Search memory that passes from one query to the next.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Idle values of `T`. It holds as many as were ever in use at once.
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

/// A value that goes back to its [`Pool`] when dropped.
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
        lock(&self.home).push(std::mem::take(&mut self.value));
    }
}
