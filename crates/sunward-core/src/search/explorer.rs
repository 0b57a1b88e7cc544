//! A* one expansion at a time, for a caller that writes down the moves that it meets.

use std::fmt;
use std::hash::Hash;

use super::best_first::{BestFirst, Memory};
use super::storage::Store;
use super::{Hashed, Strategy};
use crate::{Error, Goal, Heuristic, Meter, Observer, Problem, Query};

/// States have ids from 0, and the starts come first.
pub struct Explorer<P: Problem, G, H, O> {
    search: BestFirst<P, G, H, O>,
    memory: Memory<Hashed<P::State, P::Cost, P::Label>>,
}

impl<P, G, H, O> Explorer<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    /// Opens the starts.
    pub fn new(query: Query<P, G, H, O>) -> Result<Self, Error<P::Error>> {
        let mut memory = Memory::<Hashed<_, _, _>>::default();
        Ok(Self { search: BestFirst::begin(query, Strategy::AStar, &mut memory)?, memory })
    }

    /// The least *f* in the queue, and its state.
    pub fn front(&mut self) -> Option<(P::Cost, u32)> {
        self.search.front(&mut self.memory)
    }

    /// Closes a state and says whether it is a goal. If not, `each_move` gets each successor's id, cost and label.
    pub fn expand(
        &mut self,
        id: u32,
        each_move: impl FnMut(u32, P::Cost, &P::Label),
    ) -> Result<bool, Error<P::Error>> {
        let state = self.state(id);
        if self.search.query.is_goal(&state) {
            Store::<P>::node_mut(&mut self.memory.store, id).close();
            return Ok(true);
        }
        self.search.expand(&mut self.memory, id, &state, each_move).map(|()| false)
    }

    /// The state with this id.
    pub fn state(&self, id: u32) -> P::State {
        self.memory.store.state(self.search.query.problem(), id)
    }

    /// How many states have been met.
    pub fn state_count(&self) -> usize {
        self.memory.store.len()
    }

    /// Whether the ceiling has cut any path off. Without a ceiling, that was an overflow, and is an error.
    pub fn was_cut(&self) -> Result<bool, Error<P::Error>> {
        self.search.query.ceiling_cut(self.search.least_cut).map(|cut| cut.is_some())
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        self.memory.bytes::<P>()
    }

    /// The query's meter. `expand` does not count itself.
    pub fn meter(&self) -> &Meter {
        &self.search.meter
    }

    /// The same, to count with.
    pub fn meter_mut(&mut self) -> &mut Meter {
        &mut self.search.meter
    }
}

impl<P: Problem, G, H, O> fmt::Debug for Explorer<P, G, H, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explorer").field("meter", &self.search.meter).finish_non_exhaustive()
    }
}
