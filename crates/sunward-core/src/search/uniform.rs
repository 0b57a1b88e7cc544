//! Whether fewest moves also means least cost.

use crate::{Cost, Guarantee};

/// Watches step costs for one that differs from the rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Uniform<C> {
    first: Option<C>,
    varied: bool,
}

impl<C> Default for Uniform<C> {
    fn default() -> Self {
        Self { first: None, varied: false }
    }
}

impl<C: Cost> Uniform<C> {
    #[inline]
    pub fn note(&mut self, step: C) {
        self.varied |= *self.first.get_or_insert(step) != step;
    }

    /// What a path of fewest moves is worth, once every shallower state has been expanded: any other path
    /// begins with as many of the steps seen.
    pub fn guarantee(self) -> Guarantee {
        if self.varied { Guarantee::None } else { Guarantee::Optimal }
    }
}
