//! Enforcing limits while a search runs.

use std::time::Duration;

use super::Limits;
use super::clock::Stopwatch;
use crate::{Reason, Stats};

/// `tick` checks memory at multiples of this many expansions, so that where a search stops does not depend on
/// the clock. Every stride divides it.
const EXPANSIONS_PER_MEMORY_CHECK: u64 = 256;
const POLLS_PER_CHECK: u32 = 32;

/// How often `tick` reads the clock. A *stride* is the number of expansions between two readings.
#[derive(Clone, Copy, Debug)]
struct Pace {
    max_stride: u64,
    /// The stride shrinks when it takes longer than this, and grows otherwise.
    interval: Duration,
}

impl Pace {
    /// For the library's own loops, whose expansions take about the same time throughout.
    const STEADY: Self = Self { max_stride: 256, interval: Duration::from_micros(500) };
    /// For loops that call the user's functions, which may turn slow at any moment.
    const CALLBACKS: Self = Self { max_stride: 16, interval: Duration::from_micros(10) };
}

/// Counts one search's work and enforces its [`Limits`].
///
/// | call | when |
/// |---|---|
/// | [`tick`](Self::tick) | before each expansion |
/// | [`poll`](Self::poll) | for each successor, if an expansion can have any number of them |
/// | [`check`](Self::check) | between the steps of work that comes in a few large ones |
/// | [`interruption`](Self::interruption) | from the threads of a parallel step |
///
/// Each returns the [`Reason`] to stop, if there is one. Limits on expansions and memory stop the same
/// sequence of calls at the same place in every run.
#[derive(Debug)]
pub struct Meter {
    /// How many states have been expanded. `tick` counts these.
    pub expanded: u64,
    /// How many successors have been generated. The search counts these.
    pub generated: u64,
    limits: Limits,
    stopwatch: Stopwatch,
    pace: Pace,
    stride: u64,
    /// The value of `expanded` at which `tick` next checks the limits.
    next_check: u64,
    elapsed_at_last_check: Duration,
    polls_until_check: u32,
    expanded_at_last_poll: u64,
}

impl Meter {
    /// Starts the clock.
    #[inline]
    pub fn start(limits: Limits) -> Self {
        Self {
            expanded: 0,
            generated: 0,
            limits,
            stopwatch: Stopwatch::start(),
            pace: Pace::STEADY,
            stride: 1,
            next_check: 0,
            elapsed_at_last_check: Duration::ZERO,
            polls_until_check: POLLS_PER_CHECK,
            expanded_at_last_poll: 0,
        }
    }

    /// [`start`](Self::start) for a search that calls the user's functions. It reads the clock at least every
    /// 16 expansions instead of every 256.
    pub fn start_with_callbacks(limits: Limits) -> Self {
        Self { pace: Pace::CALLBACKS, ..Self::start(limits) }
    }

    /// Counts one expansion, or returns the limit that forbids it.
    ///
    /// `memory` gives the bytes that the search holds, and is called only now and then.
    #[inline]
    pub fn tick(&mut self, memory: impl FnOnce() -> usize) -> Result<(), Reason> {
        self.tick_many(1, memory).map(drop)
    }

    /// Counts from 1 to `wanted` expansions and returns how many, or returns the limit that forbids the first.
    #[inline]
    pub fn tick_many(&mut self, wanted: usize, memory: impl FnOnce() -> usize) -> Result<usize, Reason> {
        if self.expanded >= self.next_check {
            let is_due = self.expanded.is_multiple_of(EXPANSIONS_PER_MEMORY_CHECK);
            self.check_and_schedule(if is_due { memory() } else { 0 })?;
        }
        let granted = (self.next_check - self.expanded).min(wanted as u64).max(1);
        self.expanded += granted;
        Ok(granted as usize)
    }

    /// Checks every limit, and sets when `tick` next does.
    #[cold]
    fn check_and_schedule(&mut self, memory: usize) -> Result<(), Reason> {
        self.cancellation()?;
        let max_expansions = self.limits.expansions.unwrap_or(u64::MAX);
        if self.expanded >= max_expansions {
            return Err(Reason::Expansions);
        }
        self.check_memory(memory)?;
        if self.limits.time.is_some() || self.limits.cancel.is_some() {
            let elapsed = self.stopwatch.elapsed();
            if self.limits.time.is_some_and(|time| self.stopwatch.exceeds(elapsed, time)) {
                return Err(Reason::Time);
            }
            let is_slow = elapsed > self.elapsed_at_last_check + self.pace.interval;
            self.stride =
                if is_slow { 1.max(self.stride / 4) } else { self.pace.max_stride.min(self.stride * 4) };
            self.elapsed_at_last_check = elapsed;
        } else {
            self.stride = EXPANSIONS_PER_MEMORY_CHECK;
        }
        // The next multiple of the stride, which is a power of two.
        self.next_check = ((self.expanded | (self.stride - 1)) + 1).min(max_expansions);
        Ok(())
    }

    /// Counts a small piece of work inside an expansion, such as listing or estimating one successor, and
    /// now and then checks memory, time and cancellation. `memory` is as for [`tick`](Self::tick).
    #[inline]
    pub fn poll(&mut self, memory: impl FnOnce() -> usize) -> Result<(), Reason> {
        self.polls_until_check -= 1;
        if self.polls_until_check == 0 { self.check_within_expansion(memory) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn check_within_expansion(&mut self, memory: impl FnOnce() -> usize) -> Result<(), Reason> {
        self.polls_until_check = POLLS_PER_CHECK;
        if self.limits.memory.is_some() {
            self.check_memory(memory())?;
        }
        // While expansions are short, `tick` reads the clock often enough.
        let is_long = std::mem::replace(&mut self.expanded_at_last_poll, self.expanded) == self.expanded;
        if is_long { self.interruption() } else { Ok(()) }
    }

    /// Checks every limit now, given the bytes that the search holds. It counts no expansion.
    pub fn check(&mut self, memory: usize) -> Result<(), Reason> {
        self.check_memory(memory)?;
        self.check_and_schedule(0)
    }

    /// Checks the memory limit alone. Call it before a large allocation, with the total that would result.
    #[inline]
    pub fn check_memory(&self, bytes: usize) -> Result<(), Reason> {
        if bytes > self.max_memory() { Err(Reason::Memory) } else { Ok(()) }
    }

    /// Checks cancellation and time.
    #[inline]
    pub fn interruption(&self) -> Result<(), Reason> {
        self.cancellation()?;
        let is_late =
            self.limits.time.is_some_and(|time| self.stopwatch.exceeds(self.stopwatch.elapsed(), time));
        if is_late { Err(Reason::Time) } else { Ok(()) }
    }

    /// Checks cancellation alone, for set-up that later searches share and so must not be cut short by one's time.
    #[inline]
    pub fn cancellation(&self) -> Result<(), Reason> {
        if self.limits.is_cancelled() { Err(Reason::Cancelled) } else { Ok(()) }
    }

    /// Counts up to `wanted` expansions in advance and returns how many, for a search whose memory does not
    /// grow. The caller subtracts those that it does not use from `expanded`.
    pub fn reserve(&mut self, wanted: u64) -> Result<u64, Reason> {
        self.check_and_schedule(0)?;
        let granted = wanted.min(self.expansions_left());
        self.expanded += granted;
        Ok(granted)
    }

    /// How many more expansions are allowed; `u64::MAX` without a limit.
    #[inline]
    pub fn expansions_left(&self) -> u64 {
        self.limits.expansions.map_or(u64::MAX, |most| most.saturating_sub(self.expanded))
    }

    /// How much more time is allowed; `None` without a limit.
    pub fn time_left(&self) -> Option<Duration> {
        self.limits.time.map(|time| time.saturating_sub(self.stopwatch.elapsed()))
    }

    /// The memory limit in bytes; `usize::MAX` without one.
    #[inline]
    pub fn max_memory(&self) -> usize {
        self.limits.memory.unwrap_or(usize::MAX)
    }

    /// The fraction of the time or of the expansions that is used, whichever is greater: from 0 to 1.
    pub fn fraction_used(&self) -> f64 {
        let of_time = self.limits.time.map_or(0.0, |most| self.stopwatch.elapsed().div_duration_f64(most));
        let of_expansions = self.limits.expansions.map_or(0.0, |most| self.expanded as f64 / most as f64);
        of_time.max(of_expansions).min(1.0)
    }

    /// What is left of the limits, for a part of the search that has a meter of its own.
    pub fn remaining(&self) -> Limits {
        let expansions = self.limits.expansions.map(|_| self.expansions_left());
        Limits { time: self.time_left(), expansions, ..self.limits.clone() }
    }

    /// Enforces other limits from now on, and returns the old ones. The clock and the counts run on.
    pub fn replace_limits(&mut self, limits: Limits) -> Limits {
        self.next_check = self.expanded;
        std::mem::replace(&mut self.limits, limits)
    }

    /// Runs `work` with the clock paused: its time counts neither against the limit nor in the statistics.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let pause = Stopwatch::start();
        let result = work();
        self.stopwatch.discount(pause.elapsed());
        result
    }

    /// The counts and the time so far.
    #[inline]
    pub fn stats(&self) -> Stats {
        Stats { expanded: self.expanded, generated: self.generated, elapsed: self.stopwatch.elapsed() }
    }
}
