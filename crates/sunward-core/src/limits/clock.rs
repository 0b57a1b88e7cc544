//! The only place where a search reads the time.

use std::time::Duration;
#[cfg(not(feature = "web-time"))]
use std::time::Instant;

#[cfg(feature = "web-time")]
use web_time::Instant;

/// WebAssembly has no clock unless its host lends one, and asking for one there panics.
const PLATFORM_HAS_CLOCK: bool =
    cfg!(feature = "web-time") || !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Measures time from its start. Without a clock it always reads zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    #[inline]
    pub fn start() -> Self {
        Self(PLATFORM_HAS_CLOCK.then(Instant::now))
    }

    #[inline]
    pub fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }

    /// Whether `limit` is used up, given a reading. A limit that cannot be measured is, so that none is ignored.
    #[inline]
    pub fn exceeds(self, elapsed: Duration, limit: Duration) -> bool {
        self.0.is_none() || elapsed >= limit
    }

    /// Leaves a stretch of time out of later readings.
    pub fn discount(&mut self, time: Duration) {
        self.0 = self.0.map(|start| start + time);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_clock_no_time_passes_and_no_time_limit_is_ignored() {
        let stopwatch = Stopwatch(None);
        assert_eq!(stopwatch.elapsed(), Duration::ZERO);
        assert!(stopwatch.exceeds(Duration::ZERO, Duration::MAX));
        assert!(!Stopwatch::start().exceeds(Duration::ZERO, Duration::MAX));
    }
}
