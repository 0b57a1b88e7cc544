//! Budgets and cancellation.

mod clock;
mod meter;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use meter::Meter;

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
    ///
    /// The clock is read between calls of your functions: after every expansion if they are slow, and after
    /// at most 16 if they have been fast. On a platform with no clock, such as bare WebAssembly, the search stops
    /// at once.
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

    /// Whether there is a limit on time or on expansions, which an optimiser needs in order to end.
    pub fn has_budget(&self) -> bool {
        self.time.is_some() || self.expansions.is_some()
    }

    /// The same limits but for that on expansions, for a part of the work that counts in other units.
    pub fn without_expansions(self) -> Self {
        Self { expansions: None, ..self }
    }

    /// The same limits but for the switch, for finishing touches after it is cancelled.
    pub fn without_cancel(self) -> Self {
        Self { cancel: None, ..self }
    }

    /// Whether there is a switch, and it is cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}

/// A switch that stops searches from another thread. Clones share the switch.
#[derive(Clone, Default)]
pub struct Cancel(Arc<Switch>);

#[derive(Default)]
struct Switch {
    is_set: AtomicBool,
    condition: Option<Box<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>>,
}

impl Cancel {
    /// A switch that is not yet cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A switch that also counts as cancelled while `condition` holds. Searches call it often, from any of their
    /// threads, so it must be quick.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(Switch { is_set: AtomicBool::new(false), condition: Some(Box::new(condition)) }))
    }

    /// Stops every search that was given this switch, now and later.
    pub fn cancel(&self) {
        self.0.is_set.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called, or the condition holds.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_set.load(Ordering::Relaxed) || self.0.condition.as_ref().is_some_and(|holds| holds())
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cancel").field(&self.0.is_set).finish()
    }
}
