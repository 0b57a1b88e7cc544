//! Where a search keeps what it knows of each state.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use super::id_table::IdTable;
use crate::memory::{prefetch, reserve_large};
use crate::problem::ProblemPath;
use crate::{Cost, Error, Indexed, Path, Problem, Reason};

/// The parent of a start, and one more than the highest id.
pub(super) const NO_PARENT: u32 = (1 << 31) - 1;
const OPEN: u32 = 1 << 31;

/// The cheapest known way to a state.
#[derive(Clone, Copy, Debug)]
pub struct Node<C> {
    pub cost: C,
    /// The parent's id, with the `OPEN` bit on top.
    link: u32,
}

impl<C: Cost> Node<C> {
    const BLANK: Self = Self { cost: C::ZERO, link: NO_PARENT };

    #[inline]
    pub fn new(cost: C, parent: u32, open: bool) -> Self {
        Self { cost, link: parent | if open { OPEN } else { 0 } }
    }

    #[inline]
    pub fn parent(self) -> Option<u32> {
        Some(self.link & !OPEN).filter(|&parent| parent != NO_PARENT)
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self.link & OPEN != 0
    }

    #[inline]
    pub fn close(&mut self) {
        self.link &= !OPEN;
    }
}

/// The working side of [`Storage`]. Not exported, which seals it.
pub trait Store<P: Problem> {
    /// Forgets every state, in time that does not depend on the size of the problem.
    fn reset(&mut self, problem: &P) -> Result<(), Error<P::Error>>;
    /// The state's id, and whether it is new. A new state's node is blank.
    fn intern(&mut self, problem: &P, state: &P::State) -> Result<(u32, bool), Error<P::Error>>;
    fn find(&self, problem: &P, state: &P::State) -> Option<u32>;
    fn state(&self, problem: &P, id: u32) -> P::State;
    fn node(&self, id: u32) -> Node<P::Cost>;
    fn node_mut(&mut self, id: u32) -> &mut Node<P::Cost>;
    fn label(&self, id: u32) -> Option<&P::Label>;
    fn set_label(&mut self, id: u32, label: Option<P::Label>);
    fn bytes(&self) -> usize;

    /// Readies a later `intern` of the state.
    #[inline]
    fn prefetch(&self, _problem: &P, _state: &P::State) {}

    /// Readies a later look at a node, if there is such an id.
    #[inline]
    fn prefetch_node(&self, _id: u32) {}

    /// The ids from a start to `id`.
    fn ancestry(&self, id: u32) -> Vec<u32> {
        let mut ids: Vec<u32> = std::iter::successors(Some(id), |&id| self.node(id).parent()).collect();
        ids.reverse();
        ids
    }

    fn path(&self, problem: &P, id: u32) -> ProblemPath<P> {
        let ids = self.ancestry(id);
        Path {
            cost: self.node(id).cost,
            nodes: ids.iter().map(|&id| self.state(problem, id)).collect(),
            edges: ids.iter().filter_map(|&id| self.label(id).cloned()).collect(),
        }
    }
}

/// [`Hashed`] or [`Dense`]: where a [`Searcher`](super::Searcher) keeps states. The trait is sealed.
pub trait Storage<P: Problem>: Store<P> {}

impl<P: Problem, T: Store<P>> Storage<P> for T {}

/// Storage for any hashable state `S`, with costs `C` and labels `L`. It grows with the states met.
#[derive(Debug)]
pub struct Hashed<S, C, L = ()> {
    ids: IdTable,
    arena: Vec<(S, Node<C>)>,
    /// Apart from the arena, where padding would make a small label cost a whole word.
    labels: Vec<Option<L>>,
    hasher: RandomState,
}

impl<S, C, L> Default for Hashed<S, C, L> {
    fn default() -> Self {
        Self {
            ids: IdTable::default(),
            arena: Vec::new(),
            labels: Vec::new(),
            hasher: RandomState::default(),
        }
    }
}

impl<S, C, L> Hashed<S, C, L> {
    /// How many states it holds. Their ids count from 0.
    pub(super) fn len(&self) -> usize {
        self.arena.len()
    }

    #[cold]
    fn grow(&mut self)
    where
        S: Hash,
    {
        self.ids.grow(self.arena.len(), |id| self.hasher.hash_one(&self.arena[id].0));
        reserve_large(&mut self.arena, self.ids.capacity());
        reserve_large(&mut self.labels, self.ids.capacity());
    }
}

impl<P: Problem<State: Eq + Hash>> Store<P> for Hashed<P::State, P::Cost, P::Label> {
    fn reset(&mut self, _: &P) -> Result<(), Error<P::Error>> {
        self.ids.clear(self.arena.len());
        self.arena.clear();
        self.labels.clear();
        Ok(())
    }

    #[inline(always)]
    fn intern(&mut self, _: &P, state: &P::State) -> Result<(u32, bool), Error<P::Error>> {
        if self.arena.len() == self.ids.capacity() {
            self.grow();
        }
        let Self { ids, arena, labels, hasher } = self;
        match ids.find(hasher.hash_one(state), |id| arena[id as usize].0 == *state) {
            Ok(known) => Ok((known, false)),
            Err(_) if arena.len() == NO_PARENT as usize => Err(Reason::Memory.into()),
            Err(vacancy) => {
                let id = arena.len() as u32;
                ids.fill(vacancy, id);
                arena.push((state.clone(), Node::BLANK));
                labels.push(None);
                Ok((id, true))
            }
        }
    }

    #[inline]
    fn prefetch(&self, _: &P, state: &P::State) {
        // Hashing twice pays only for small states, in a table too large for the cache.
        if !std::mem::needs_drop::<P::State>() && self.arena.len() > 1 << 16 {
            self.ids.prefetch(self.hasher.hash_one(state));
        }
    }

    #[inline]
    fn prefetch_node(&self, id: u32) {
        prefetch(&self.arena, id as usize);
    }

    fn find(&self, _: &P, state: &P::State) -> Option<u32> {
        self.ids.find(self.hasher.hash_one(state), |id| self.arena[id as usize].0 == *state).ok()
    }

    #[inline]
    fn state(&self, _: &P, id: u32) -> P::State {
        self.arena[id as usize].0.clone()
    }

    #[inline]
    fn node(&self, id: u32) -> Node<P::Cost> {
        self.arena[id as usize].1
    }

    #[inline]
    fn node_mut(&mut self, id: u32) -> &mut Node<P::Cost> {
        &mut self.arena[id as usize].1
    }

    #[inline]
    fn label(&self, id: u32) -> Option<&P::Label> {
        self.labels[id as usize].as_ref()
    }

    #[inline]
    fn set_label(&mut self, id: u32, label: Option<P::Label>) {
        self.labels[id as usize] = label;
    }

    fn bytes(&self) -> usize {
        // A slot takes 4 bytes, and the table is over half empty.
        size_of_val(&self.arena[..]) + size_of_val(&self.labels[..]) + 10 * self.arena.len()
    }
}

/// Storage for an [`Indexed`] problem, with costs `C` and labels `L`: one array slot for each state,
/// allocated once and never cleared.
#[derive(Debug)]
pub struct Dense<C, L = ()> {
    slots: Vec<Slot<C, L>>,
    /// A slot counts only if it bears this stamp.
    generation: u32,
}

#[derive(Clone, Debug)]
struct Slot<C, L> {
    node: Node<C>,
    generation: u32,
    label: Option<L>,
}

impl<C, L> Default for Dense<C, L> {
    fn default() -> Self {
        Self { slots: Vec::new(), generation: 0 }
    }
}

#[cold]
fn out_of_range<E>(index: usize, count: usize) -> Error<E> {
    Error::Invalid(format!("a state has index {index}, but the problem has {count} states"))
}

impl<P: Indexed> Store<P> for Dense<P::Cost, P::Label> {
    fn reset(&mut self, problem: &P) -> Result<(), Error<P::Error>> {
        let count = problem.state_count();
        if self.generation == u32::MAX {
            *self = Self::default();
        }
        self.generation += 1;
        if count > NO_PARENT as usize
            || self.slots.try_reserve(count.saturating_sub(self.slots.len())).is_err()
        {
            return Err(Error::Invalid(format!("{count} states are too many for dense storage; use hashed")));
        }
        if self.slots.len() < count {
            self.slots.resize(count, Slot { node: Node::BLANK, generation: 0, label: None });
        }
        Ok(())
    }

    #[inline]
    fn intern(&mut self, problem: &P, state: &P::State) -> Result<(u32, bool), Error<P::Error>> {
        let (index, count) = (problem.index_of(state), problem.state_count());
        let Some(slot) = self.slots.get_mut(index).filter(|_| index < count) else {
            return Err(out_of_range(index, count));
        };
        let new = slot.generation != self.generation;
        if new {
            slot.generation = self.generation;
            slot.node = Node::BLANK;
        }
        Ok((index as u32, new))
    }

    fn find(&self, problem: &P, state: &P::State) -> Option<u32> {
        let index = problem.index_of(state);
        (self.slots.get(index)?.generation == self.generation).then_some(index as u32)
    }

    #[inline]
    fn state(&self, problem: &P, id: u32) -> P::State {
        problem.state_at(id as usize)
    }

    #[inline]
    fn node(&self, id: u32) -> Node<P::Cost> {
        self.slots[id as usize].node
    }

    #[inline]
    fn node_mut(&mut self, id: u32) -> &mut Node<P::Cost> {
        &mut self.slots[id as usize].node
    }

    #[inline]
    fn label(&self, id: u32) -> Option<&P::Label> {
        self.slots[id as usize].label.as_ref()
    }

    #[inline]
    fn set_label(&mut self, id: u32, label: Option<P::Label>) {
        self.slots[id as usize].label = label;
    }

    fn bytes(&self) -> usize {
        0
    }
}
