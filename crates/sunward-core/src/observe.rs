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
    /// A listing of paths has arrived at the target once more.
    #[non_exhaustive]
    Arrived {
        /// The whole path.
        state: &'a S,
        /// Its cost.
        cost: C,
    },
    /// An optimiser has met a solution better than all before.
    #[non_exhaustive]
    Improved {
        /// The solution.
        state: &'a S,
        /// Its cost.
        cost: C,
    },
}

impl<'a, S, C> Event<'a, S, C> {
    /// An [`Opened`](Self::Opened).
    #[inline]
    pub fn opened(state: &'a S, parent: Option<&'a S>, cost: C, estimate: C) -> Self {
        Self::Opened { state, parent, cost, estimate }
    }

    /// An [`Expanded`](Self::Expanded).
    #[inline]
    pub fn expanded(state: &'a S, cost: C) -> Self {
        Self::Expanded { state, cost }
    }

    /// A [`Turned`](Self::Turned).
    #[inline]
    pub fn turned(is_backward: bool) -> Self {
        Self::Turned { is_backward }
    }

    /// An [`Arrived`](Self::Arrived).
    #[inline]
    pub fn arrived(state: &'a S, cost: C) -> Self {
        Self::Arrived { state, cost }
    }

    /// An [`Improved`](Self::Improved).
    #[inline]
    pub fn improved(state: &'a S, cost: C) -> Self {
        Self::Improved { state, cost }
    }
}

/// Receives a search's [`Event`]s. Any closure `|event| …` is one; `()` ignores them, at no cost.
pub trait Observer<S, C> {
    /// Called for each event, in order.
    fn observe(&mut self, event: Event<'_, S, C>);

    /// Whether events go anywhere. If not, a search may skip the work of making them.
    #[inline]
    fn wants_events(&self) -> bool {
        true
    }
}

impl<S, C> Observer<S, C> for () {
    #[inline]
    fn observe(&mut self, _: Event<'_, S, C>) {}

    #[inline]
    fn wants_events(&self) -> bool {
        false
    }
}

impl<S, C, F: FnMut(Event<'_, S, C>)> Observer<S, C> for F {
    #[inline]
    fn observe(&mut self, event: Event<'_, S, C>) {
        self(event);
    }
}
