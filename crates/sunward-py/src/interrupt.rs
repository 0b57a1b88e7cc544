//! Running the engine so that Ctrl-C, or a callback's exception, stops it and comes through unchanged.
//!
//! Either is kept as the calling thread's pending exception, which the engine sees as a cancellation.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PySystemExit};
use pyo3::prelude::*;
use sunward::Cancel;

/// How long a signal may wait. Looking takes the GIL, which may itself take 5 ms.
const PATIENCE: Duration = Duration::from_millis(25);
/// A loop that holds the GIL pauses after this many items.
const ITEMS_BETWEEN_PAUSES: usize = 4096;
const LONGEST_FAREWELL: Duration = Duration::from_secs(1);

static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();
static CALLS_RUNNING: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static PENDING: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    static LAST_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
}

fn is_pending() -> bool {
    PENDING.with_borrow(Option::is_some)
}

/// Calls into Python, unless an exception is pending. One that it raises becomes so.
#[inline]
pub fn callback<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    if is_pending() {
        return None;
    }
    Python::attach(|py| {
        let result = if EXITING_THREAD.get().is_some_and(|&id| id != thread::current().id()) {
            Err(PySystemExit::new_err(()))
        } else {
            // The GIL orders these.
            CALLS_RUNNING.store(CALLS_RUNNING.load(Relaxed) + 1, Relaxed);
            let result = call(py);
            CALLS_RUNNING.store(CALLS_RUNNING.load(Relaxed).saturating_sub(1), Relaxed);
            result
        };
        result.map_err(|error| PENDING.set(Some(error))).ok()
    })
}

/// Ends the searches of daemon threads as Python exits. It would otherwise end such a thread in the middle of a
/// callback, by unwinding through the engine, which aborts the process.
#[pyfunction]
pub fn stop_other_threads(py: Python<'_>) {
    let (_, began) = (EXITING_THREAD.set(thread::current().id()), Instant::now());
    while CALLS_RUNNING.load(Relaxed) > 0 && began.elapsed() < LONGEST_FAREWELL {
        py.detach(|| thread::sleep(PATIENCE));
    }
}

/// Whether the work on this thread must stop. Now and then it runs Python's signal handlers.
pub fn is_interrupted() -> bool {
    let now = Instant::now();
    if LAST_LOOK.get().is_none_or(|last| now - last >= PATIENCE) {
        LAST_LOOK.set(Some(now));
        callback(|py| py.check_signals());
    }
    is_pending()
}

/// Now and then in a loop that holds the GIL, runs Python's signal handlers and lets other threads run. An iterator
/// that is written in C does neither.
#[inline]
pub fn pause_at(py: Python<'_>, index: usize) -> PyResult<()> {
    if !(index + 1).is_multiple_of(ITEMS_BETWEEN_PAUSES) {
        return Ok(());
    }
    // Only bytecode yields the GIL to a thread that has asked for it. Releasing it outright would starve that thread.
    py.eval(c"None", None, None)?;
    py.check_signals()
}

/// The items of an iterator that may be long.
pub fn collect<T>(py: Python<'_>, items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    items.enumerate().map(|(index, item)| pause_at(py, index).and(item)).collect()
}

/// Runs work on this thread, with the GIL.
#[inline]
pub fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    let result = catch_unwind(AssertUnwindSafe(work));
    match PENDING.take() {
        Some(error) => Err(error),
        None => result.map_err(|_| bug()),
    }
}

/// Runs work on this thread, without the GIL.
#[inline]
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    guarded(|| py.detach(work))
}

/// Runs work that cannot be cancelled on a thread of its own, which a signal leaves to finish unheard.
pub fn abandonable<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()).map_err(drop))?;
    let wait = move || loop {
        match receiver.recv_timeout(PATIENCE / 2) {
            Err(RecvTimeoutError::Timeout) if !is_interrupted() => {}
            ended => break ended.ok(),
        }
    };
    detached(py, wait)?.ok_or_else(bug)
}

fn bug() -> PyErr {
    PyRuntimeError::new_err("this is a bug in Sunward; please report it")
}

/// Tells Python of progress, from any thread.
pub type Report<'a, P> = &'a (dyn Fn(P) + Sync);

/// Runs work on other threads, while this one looks for signals and passes reports to `progress`.
///
/// The threads are new, because a lasting pool would hang in a forked child. `switch` is thrown on an exception.
pub fn in_parallel<T: Send, P: Send + for<'py> IntoPyObject<'py>>(
    py: Python<'_>,
    (threads, switch): (Option<usize>, &Cancel),
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(Report<'_, P>) -> T + Send,
) -> PyResult<T> {
    let threads = sunward::Threads::new(threads).map_err(crate::outcome::raise)?;
    let listen = |reports: mpsc::Receiver<P>| loop {
        match reports.recv_timeout(PATIENCE / 2) {
            // A slow listener hears only the latest.
            Ok(report) => {
                let latest = reports.try_iter().last().unwrap_or(report);
                progress.and_then(|progress| callback(|py| progress.call1(py, (latest,))));
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if is_interrupted() {
            switch.cancel();
        }
    };
    detached(py, || {
        threads.run_beside(|sender| work(&|report| _ = progress.map(|_| sender.send(report))), listen)
    })
}

/// [`in_parallel`] with no progress to report.
pub fn quietly_in_parallel<T: Send>(
    py: Python<'_>,
    threads_and_switch: (Option<usize>, &Cancel),
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    in_parallel::<T, f64>(py, threads_and_switch, None, |_| work())
}
