//! Budgets and cancellation.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Reason, Stats};

/// When to give up. The default is never.
///
/// A search that reaches a limit ends as [`Outcome::Stopped`](crate::Outcome::Stopped). A ceiling on
/// cost is set on the query, which knows the cost type.
///
/// ```
/// use std::time::Duration;
/// use sunward::{Cancel, Limits};
///
/// let cancel = Cancel::new();
/// let limits = Limits::new().time(Duration::from_millis(50)).memory(64 << 20).cancel(&cancel);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    time: Option<Duration>,
    expansions: Option<u64>,
    memory: Option<usize>,
    cancel: Option<Cancel>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops once this much wall-clock time has passed since the search began.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops before expanding more states than this.
    pub fn expansions(mut self, expansions: u64) -> Self {
        self.expansions = Some(expansions);
        self
    }

    /// Stops once the search holds more than about this many bytes.
    ///
    /// This counts what grows as the search runs. It leaves out the map, arrays with one entry for each
    /// of its nodes, and heap memory that states own.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops soon after `cancel` is cancelled.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(cancel.clone());
        self
    }

    /// Whether a run that goes on for as long as it may would end by itself.
    pub(crate) fn has_budget(&self) -> bool {
        self.time.is_some() || self.expansions.is_some()
    }

    pub(crate) fn without_expansions(self) -> Self {
        Self { expansions: None, ..self }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}

/// A switch that stops searches from another thread. Clones share the switch.
#[derive(Clone, Default)]
pub struct Cancel(Arc<Switch>);

#[derive(Default)]
struct Switch {
    is_thrown: AtomicBool,
    condition: Option<Box<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>>,
}

impl Cancel {
    /// A switch that is not yet thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// A switch that also counts as thrown while `condition` holds. Searches ask it often, from any of their
    /// threads, so it must be quick.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(Switch { is_thrown: AtomicBool::new(false), condition: Some(Box::new(condition)) }))
    }

    /// Stops every search that was given this switch, now and later.
    pub fn cancel(&self) {
        self.0.is_thrown.store(true, Ordering::Relaxed);
    }

    /// Whether the switch is thrown.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_thrown.load(Ordering::Relaxed) || self.0.condition.as_ref().is_some_and(|holds| holds())
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cancel").field(&self.0.is_thrown).finish()
    }
}

/// The most expansions between two looks at the limits.
const LONGEST_STRIDE: u64 = 256;
/// The stride shrinks when it takes longer than this, so that slow successors stop promptly too.
const SLOW_STRIDE: Duration = Duration::from_micros(500);

/// Counts one search's work and enforces its limits, looking at the clock only now and then.
#[derive(Debug)]
pub(crate) struct Meter {
    limits: Limits,
    began: Instant,
    last_look: Duration,
    stride: u64,
    next_look: u64,
    pub expanded: u64,
    pub generated: u64,
}

impl Meter {
    pub fn start(limits: Limits) -> Self {
        let began = Instant::now();
        Self { limits, began, last_look: Duration::ZERO, stride: 1, next_look: 0, expanded: 0, generated: 0 }
    }

    /// Asks leave for one expansion. `memory` is called only when it is time to look.
    #[inline]
    pub fn tick(&mut self, memory: impl FnOnce() -> usize) -> Result<(), Reason> {
        self.tick_many(1, memory).map(drop)
    }

    /// Asks leave for up to `wanted` expansions, and returns how many are granted: at least one.
    #[inline]
    pub fn tick_many(&mut self, wanted: usize, memory: impl FnOnce() -> usize) -> Result<usize, Reason> {
        if self.expanded >= self.next_look {
            self.look(memory())?;
        }
        let granted = (self.next_look - self.expanded).clamp(1, wanted as u64);
        self.expanded += granted;
        Ok(granted as usize)
    }

    #[cold]
    fn look(&mut self, memory: usize) -> Result<(), Reason> {
        let Limits { time, expansions, memory: max_memory, cancel } = &self.limits;
        if self.limits.is_cancelled() {
            return Err(Reason::Cancelled);
        }
        if expansions.is_some_and(|most| self.expanded >= most) {
            return Err(Reason::Expansions);
        }
        // Only at fixed counts, so that where a search stops does not depend on the clock.
        if self.expanded.is_multiple_of(LONGEST_STRIDE) && max_memory.is_some_and(|most| memory > most) {
            return Err(Reason::Memory);
        }
        if time.is_some() || cancel.is_some() {
            let now = self.began.elapsed();
            if time.is_some_and(|most| now >= most) {
                return Err(Reason::Time);
            }
            let slow = now.saturating_sub(self.last_look) > SLOW_STRIDE;
            self.stride = if slow { self.stride / 4 } else { self.stride * 4 }.clamp(1, LONGEST_STRIDE);
            self.last_look = now;
        } else {
            self.stride = LONGEST_STRIDE;
        }
        self.next_look =
            (self.expanded + 1).next_multiple_of(self.stride).min(expansions.unwrap_or(u64::MAX));
        Ok(())
    }

    /// Looks at every limit now, for work that comes in a few large steps.
    pub fn check(&mut self, memory: usize) -> Result<(), Reason> {
        if self.limits.memory.is_some_and(|most| memory > most) { Err(Reason::Memory) } else { self.look(0) }
    }

    /// Looks at the clock and the switch alone, which any thread of a parallel step may do.
    pub fn interruption(&self) -> Result<(), Reason> {
        if self.limits.is_cancelled() {
            Err(Reason::Cancelled)
        } else if self.limits.time.is_some_and(|most| self.began.elapsed() >= most) {
            Err(Reason::Time)
        } else {
            Ok(())
        }
    }

    /// Grants up to `wanted` expansions in advance, to a search whose memory does not grow. It must take
    /// those that it does not use off `expanded` again.
    pub fn lease(&mut self, wanted: u64) -> Result<u64, Reason> {
        self.look(0)?;
        let granted = self.limits.expansions.map_or(wanted, |most| wanted.min(most - self.expanded));
        self.expanded += granted;
        Ok(granted)
    }

    pub fn expansions_left(&self) -> u64 {
        self.limits.expansions.map_or(u64::MAX, |most| most.saturating_sub(self.expanded))
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.limits.time.map(|time| time.saturating_sub(self.began.elapsed()))
    }

    pub fn max_memory(&self) -> usize {
        self.limits.memory.unwrap_or(usize::MAX)
    }

    /// How much of the time or of the expansions is used, whichever is more: from 0 to 1.
    pub fn share_used(&self) -> f64 {
        let of_time = self.limits.time.map_or(0.0, |most| self.began.elapsed().div_duration_f64(most));
        let of_expansions = self.limits.expansions.map_or(0.0, |most| self.expanded as f64 / most as f64);
        of_time.max(of_expansions).min(1.0)
    }

    /// Limits for a part of this search that has a meter of its own.
    pub fn remaining(&self) -> Limits {
        let expansions = self.limits.expansions.map(|_| self.expansions_left());
        Limits { time: self.time_left(), expansions, ..self.limits.clone() }
    }

    /// Does work whose time counts neither against the limit nor in the statistics.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let paused = Instant::now();
        let result = work();
        self.began += paused.elapsed();
        result
    }

    pub fn stats(&self) -> Stats {
        Stats { expanded: self.expanded, generated: self.generated, elapsed: self.began.elapsed() }
    }
}
