//! Watching a search as it runs.

/// Something that a search has just done.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a, S, C> {
    /// A state was queued: for the first time, or again by a cheaper path.
    #[non_exhaustive]
    Opened {
        /// The state.
        state: &'a S,
        /// The state it was reached from; `None` for a start.
        parent: Option<&'a S>,
        /// The cost from the start, *g*.
        cost: C,
        /// The heuristic's estimate, *h*.
        estimate: C,
    },
    /// A state's successors are about to be listed.
    #[non_exhaustive]
    Expanded {
        /// The state.
        state: &'a S,
        /// The cost from the start, *g*.
        cost: C,
    },
    /// A search from both ends has changed sides. It begins forwards.
    #[non_exhaustive]
    Turned {
        /// Whether the events that follow run from the goal, so that their costs are to the goal.
        is_backward: bool,
    },
    /// A [listing](crate::graph::Paths::next_observed) has arrived at the target once more.
    #[non_exhaustive]
    Arrived {
        /// The whole path.
        state: &'a S,
        /// Its cost.
        cost: C,
    },
    /// An [optimiser](crate::optimize) has met a solution better than all before.
    #[non_exhaustive]
    Improved {
        /// The solution.
        state: &'a S,
        /// Its cost.
        cost: C,
    },
}

/// Receives a search's [`Event`]s. Any closure `|event| …` is one; `()` ignores them, at no cost.
pub trait Observer<S, C> {
    /// Called for each event, in order.
    fn observe(&mut self, event: Event<'_, S, C>);
}

impl<S, C> Observer<S, C> for () {
    #[inline]
    fn observe(&mut self, _: Event<'_, S, C>) {}
}

impl<S, C, F: FnMut(Event<'_, S, C>)> Observer<S, C> for F {
    #[inline]
    fn observe(&mut self, event: Event<'_, S, C>) {
        self(event);
    }
}
