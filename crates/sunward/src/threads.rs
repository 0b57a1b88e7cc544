//! The one way that parallel work gets its threads.

use std::sync::mpsc;
use std::{panic, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// Threads of their own for some work.
///
/// All of Sunward's parallel work runs on the current rayon pool, which is the global one unless the call is made
/// inside [`run`](Self::run). The threads end when this is dropped, so none is lost in a `fork`.
///
/// ```
/// use sunward::{Graph, Threads};
///
/// let road = Graph::undirected((0..100).map(|mile| (mile, mile + 1, 2)))?;
/// let prepared = Threads::new(Some(2))?.run(|| road.prepare())?;
/// # Ok::<(), sunward::Error>(())
/// ```
#[derive(Debug)]
pub struct Threads(ThreadPool);

impl Threads {
    /// More would only use up the system's threads.
    pub const MAX: usize = 1024;

    /// Starts so many threads, or one for each core.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a count of 0 or above [`MAX`](Self::MAX), or if the system refuses.
    pub fn new(count: Option<usize>) -> Result<Self, Error> {
        builder(count)?.build().map(Self).map_err(refused)
    }

    /// Sizes the global pool, for a program that owns its process. It must come before any parallel work.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if the global pool has started.
    pub fn set_global(count: Option<usize>) -> Result<(), Error> {
        builder(count)?.build_global().map_err(refused)
    }

    /// Runs `work` on these threads, and waits.
    ///
    /// The caller takes no other job meanwhile, as a waiting rayon thread would. So it may hold a lock that those
    /// jobs want.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.run_beside(|_: mpsc::Sender<()>| work(), drop)
    }

    /// Runs `work` on these threads and `meanwhile` on the caller's, with a channel from one to the other. The channel
    /// closes when the work is done. A caller that is one of these threads does the work first.
    pub fn run_beside<T: Send, M: Send>(
        &self,
        work: impl FnOnce(mpsc::Sender<M>) -> T + Send,
        meanwhile: impl FnOnce(mpsc::Receiver<M>),
    ) -> T {
        let (sender, receiver) = mpsc::channel();
        let job = || {
            let open_until_done = sender;
            work(open_until_done.clone())
        };
        if self.0.current_thread_index().is_some() {
            let result = job();
            meanwhile(receiver);
            return result;
        }
        // A rayon thread that waits for a pool, however briefly, steals jobs. So a plain thread does that waiting.
        thread::scope(|scope| {
            let waiter = scope.spawn(|| self.0.install(job));
            meanwhile(receiver);
            waiter.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }

    /// Runs `work` once on each of `count` threads, all at the same time. If there is only one, or the system gives
    /// none, the caller's thread does it.
    pub fn on_each<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
        match (count > 1).then(|| Self::new(Some(count.min(Self::MAX)))) {
            Some(Ok(threads)) => threads.run(|| rayon::broadcast(|_| work())),
            _ => vec![work()],
        }
    }

    /// How many threads a job may take without crowding others: one inside a parallel job, or else the pool's count.
    pub(crate) fn idle() -> usize {
        if rayon::current_thread_index().is_some() { 1 } else { rayon::current_num_threads() }
    }
}

fn builder(count: Option<usize>) -> Result<ThreadPoolBuilder, Error> {
    if count.is_some_and(|count| !(1..=Threads::MAX).contains(&count)) {
        return Err(Error::Invalid(format!("threads must be from 1 to {}", Threads::MAX)));
    }
    Ok(ThreadPoolBuilder::new().num_threads(count.unwrap_or(0)))
}

fn refused(error: rayon::ThreadPoolBuildError) -> Error {
    Error::Invalid(format!("cannot start threads: {error}"))
}
