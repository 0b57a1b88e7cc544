//! Limits that hold within one expansion or step, where the engine cannot look.
//!
//! Callbacks may turn slow between two of its checks. Once the watch has tripped, callbacks are
//! skipped, so what the engine then concludes is void.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use sunward::{Cancel, Reason};

use crate::interrupt::callback;

/// How long the engine has to stop by itself, which gives a better lower bound.
const GRACE: Duration = Duration::from_millis(25);

pub struct Watch {
    began: Instant,
    time: Option<Duration>,
    cancel: Option<Cancel>,
    /// When the switch was last seen not to be thrown, in microseconds since `began`.
    uncancelled_at: AtomicU64,
    tripped: OnceLock<Reason>,
}

impl Watch {
    pub fn start(time: Option<Duration>, cancel: Option<Cancel>) -> Self {
        let (began, uncancelled_at) = (Instant::now(), AtomicU64::new(0));
        Self { began, time, cancel, uncancelled_at, tripped: OnceLock::new() }
    }

    pub fn can_trip(&self) -> bool {
        self.time.is_some() || self.cancel.is_some()
    }

    /// The limit for which some work was refused.
    pub fn tripped(&self) -> Option<Reason> {
        self.tripped.get().copied()
    }

    /// Whether another callback may run. After one refusal, none may.
    #[inline]
    pub fn allows(&self) -> bool {
        if self.tripped().is_some() {
            return false;
        }
        let Some(reason) = self.overdue() else { return true };
        _ = self.tripped.set(reason);
        false
    }

    /// Calls into Python, if that is allowed.
    #[inline]
    pub fn call<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.allows() { callback(call) } else { None }
    }

    #[inline]
    fn overdue(&self) -> Option<Reason> {
        if self.time.is_none() && self.cancel.is_none() {
            return None;
        }
        let now = self.began.elapsed();
        if !self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            self.uncancelled_at.store(now.as_micros() as u64, Relaxed);
        } else if now >= Duration::from_micros(self.uncancelled_at.load(Relaxed)) + GRACE {
            return Some(Reason::Cancelled);
        }
        self.time.filter(|time| now >= time.saturating_add(GRACE)).map(|_| Reason::Time)
    }
}
