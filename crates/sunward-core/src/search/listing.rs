//! Listing a state's moves under limits. There may be any number of them.

use std::ops::ControlFlow;

use crate::limits::Meter;
use crate::{Error, Reason};

/// A state with fewer moves is covered by the checks between expansions.
const MOVES_PER_CHECK: usize = 32;

/// Adds a move to `moves`, and breaks at a limit. `held` gives the search's memory apart from `moves`.
#[inline(always)]
pub(super) fn push_move<T>(
    moves: &mut Vec<T>,
    item: T,
    meter: &Meter,
    held: impl FnOnce() -> usize,
) -> ControlFlow<Reason> {
    moves.push(item);
    if moves.len().is_multiple_of(MOVES_PER_CHECK) {
        check(meter, held() + size_of_val(&moves[..]))
    } else {
        ControlFlow::Continue(())
    }
}

#[cold]
fn check(meter: &Meter, bytes: usize) -> ControlFlow<Reason> {
    match meter.check_memory(bytes).and_then(|()| meter.interruption()) {
        Ok(()) => ControlFlow::Continue(()),
        Err(reason) => ControlFlow::Break(reason),
    }
}

/// Turns a listing that failed or was cut short into an error.
#[inline(always)]
pub(super) fn completed<E>(listing: Result<ControlFlow<Reason>, E>) -> Result<(), Error<E>> {
    match listing.map_err(Error::Problem)? {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(reason) => Err(reason.into()),
    }
}
