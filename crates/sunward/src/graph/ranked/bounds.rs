//! Lower bounds on what a sidetrack adds to any loopless path.
//!
//! Every path that takes a sidetrack has its tail behind it. So what a search that avoids only the tail finds holds for
//! all of them, and a dead end beside a long street is not tried again for each path along that street.

use crate::Cost;
use sunward_core::raw::greater;

#[derive(Clone, Copy, Debug)]
struct Bound<W> {
    /// `UNREACHED` if there is no such path.
    extra: W,
    failures: u8,
}

/// By sidetrack.
#[derive(Debug)]
pub(super) struct Bounds<W>(Vec<Bound<W>>);

impl<W: Cost> Bounds<W> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    #[inline]
    pub fn extra(&self, sidetrack: u32) -> W {
        self.0.get(sidetrack as usize).map_or(W::ZERO, |bound| bound.extra)
    }

    fn entry(&mut self, sidetrack: u32) -> &mut Bound<W> {
        let length = self.0.len().max(sidetrack as usize + 1);
        self.0.resize(length, Bound { extra: W::ZERO, failures: 0 });
        &mut self.0[sidetrack as usize]
    }

    pub fn raise(&mut self, sidetrack: u32, extra: W) {
        let bound = self.entry(sidetrack);
        bound.extra = greater(bound.extra, extra);
    }

    /// Notes a failure that one path's prefix may be to blame for, and returns how many there have been.
    pub fn count_failure(&mut self, sidetrack: u32) -> u8 {
        let bound = self.entry(sidetrack);
        bound.failures = bound.failures.saturating_add(1);
        bound.failures
    }
}
