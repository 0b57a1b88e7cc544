//! Lower bounds on what a sidetrack adds to any loopless path.
//!
//! Every path that takes a sidetrack has its tail behind it. So what a search that avoids only the tail finds holds for
//! all of them, and a dead end beside a long street is not tried again for each path along that street.

use crate::Cost;
use sunward_core::raw::greater;

/// No later search can raise the bound.
const SETTLED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Bound<W> {
    /// `UNREACHED` if there is no such path.
    extra: W,
    /// Of the last search that avoided only the tail.
    work: u32,
    has_failed: bool,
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
        self.0.resize(length, Bound { extra: W::ZERO, work: 0, has_failed: false });
        &mut self.0[sidetrack as usize]
    }

    /// `work` is `None` if the search ran to its end.
    pub fn raise(&mut self, sidetrack: u32, extra: W, work: Option<u32>) {
        let bound = self.entry(sidetrack);
        (bound.extra, bound.work) = (greater(bound.extra, extra), bound.work.max(work.unwrap_or(SETTLED)));
    }

    /// Notes a failure that one path's prefix may be to blame for. If that has happened before, and a search of the
    /// sidetrack's own may tell more, returns the work of the last.
    pub fn count_failure(&mut self, sidetrack: u32) -> Option<u32> {
        let bound = self.entry(sidetrack);
        (std::mem::replace(&mut bound.has_failed, true) && bound.work != SETTLED).then_some(bound.work)
    }
}
