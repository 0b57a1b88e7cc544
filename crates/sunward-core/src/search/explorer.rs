//! A* one expansion at a time, for a caller that writes down the moves that it meets.

use std::fmt;
use std::hash::Hash;

use super::Strategy;
use super::best_first::{BestFirst, Mode};
use super::storage::{HashedMemory, Memory};
use crate::{Error, Goal, Heuristic, Meter, Observer, Problem, Query};

/// States have ids from 0, and the starts come first.
pub struct Explorer<P: Problem, G, H, O> {
    search: BestFirst<P, G, H, O>,
    memory: HashedMemory<P::State, P::Cost, P::Label>,
}

impl<P, G, H, O> Explorer<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    /// Opens the starts. It refuses an inadmissible heuristic, since the order of solutions rests on it.
    pub fn new(query: Query<P, G, H, O>) -> Result<Self, Error<P::Error>> {
        if !query.is_admissible() {
            return Err(Error::Invalid("listing solutions in order needs an admissible heuristic".into()));
        }
        let mut memory = Memory::default();
        Ok(Self { search: BestFirst::begin(query, Strategy::AStar, &mut memory)?, memory })
    }

    /// The least *f* in the queue, and its state.
    #[inline]
    pub fn front(&mut self) -> Option<(P::Cost, u32)> {
        BestFirst::<P, G, H, O>::front(&mut self.memory, Strategy::AStar)
    }

    /// Closes the state that `front` has just returned, and says whether it is a goal. If not, `each_move` gets each
    /// successor's id, cost and label.
    pub fn expand(
        &mut self,
        id: u32,
        each_move: impl FnMut(u32, P::Cost, &P::Label),
    ) -> Result<bool, Error<P::Error>> {
        self.memory.open.pop();
        if self.search.query.is_goal(self.memory.store.tree.key(id)) {
            self.memory.store.tree.node_mut(id).set_open(false);
            return Ok(true);
        }
        let mode = Mode { keeps_ids: true, ..Mode::of(Strategy::AStar) };
        self.search.expand(&mut self.memory, mode, id, each_move).map(|()| false)
    }

    /// The state with this id.
    pub fn state(&self, id: u32) -> &P::State {
        self.memory.store.tree.key(id)
    }

    /// The least known cost of the state with this id.
    pub fn cost(&self, id: u32) -> P::Cost {
        self.memory.store.tree.node(id).cost
    }

    /// How many states have been met.
    pub fn state_count(&self) -> usize {
        self.memory.store.tree.len()
    }

    /// The least bound of any path that the ceiling has cut off. Without a ceiling, that was an overflow, and is an
    /// error.
    pub fn cut(&self) -> Result<Option<P::Cost>, Error<P::Error>> {
        self.search.cut(&self.memory)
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
