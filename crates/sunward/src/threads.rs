//! Threads for work that must not wait on a rayon pool which the caller may be keeping busy.

use std::panic::resume_unwind;
use std::thread::{self, ScopedJoinHandle};

/// More threads than this are never started for one job.
const MOST: usize = 1024;

/// How many threads a job may take without crowding others: one inside a rayon job, or else rayon's count.
pub(crate) fn idle() -> usize {
    if rayon::current_thread_index().is_some() { 1 } else { rayon::current_num_threads() }
}

fn join<T>(handle: ScopedJoinHandle<'_, T>) -> T {
    handle.join().unwrap_or_else(|panic| resume_unwind(panic))
}

/// Runs `work` on this thread and on up to `count - 1` new ones.
pub(crate) fn on_each<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..count.min(MOST))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok())
            .collect();
        std::iter::once(work()).chain(helpers.into_iter().map(join)).collect()
    })
}

/// Runs `work` with a rayon pool of its own, while this thread takes no other job.
///
/// A rayon thread that waits for jobs runs others meanwhile. If it holds a lock that they want, it hangs.
pub(crate) fn apart<T: Send>(work: impl Fn() -> T + Sync) -> T {
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build() else {
        return work();
    };
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || pool.install(&work)).map_or_else(|_| work(), join)
    })
}
