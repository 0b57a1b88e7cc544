//! Where a search keeps what it knows of each state.

mod dense;
mod hashed;
mod id_table;
mod tree;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::hash::Hash;

use dense::DenseStore;
pub(super) use hashed::HashedStore;
pub(super) use tree::{NO_PARENT, Node, Tree};

use super::open_list::OpenList;
use crate::problem::ProblemPath;
use crate::{Cost, Error, Indexed, Problem, Reason};

/// Where a state is in a store's index, or belongs.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// The state's id, if it is known.
    pub id: Option<u32>,
    address: u32,
    position: usize,
}

/// A search tree, and an index that finds each state's node in it.
pub trait Store<P: Problem> {
    /// What the tree keeps of a state.
    type Key;

    /// Forgets every state, in time that does not depend on the size of the problem.
    fn reset(&mut self, problem: &P) -> Result<(), Error<P::Error>>;
    fn tree(&self) -> &Tree<Self::Key, P::Cost, P::Label>;
    fn tree_mut(&mut self) -> &mut Tree<Self::Key, P::Cost, P::Label>;
    fn state(&self, problem: &P, id: u32) -> Cow<'_, P::State>;
    fn bytes(&self) -> usize;

    /// The state's hash or number.
    fn address(&self, problem: &P, state: &P::State) -> u32;
    /// A node of the state, and whether that is so, if a look without a branch can tell. Otherwise it readies a `probe`.
    fn glance(&self, address: u32, state: &P::State) -> Option<(Node<P::Cost>, bool)>;
    fn probe(&self, problem: &P, address: u32, state: &P::State) -> Result<Slot, Error<P::Error>>;
    /// Gives a state a new node, and returns its id. An older one stays, for its descendants.
    fn add(
        &mut self,
        slot: Slot,
        state: P::State,
        node: Node<P::Cost>,
        label: Option<P::Label>,
    ) -> Result<u32, Reason>;
    /// Overwrites a node. The state is equal to the old one, but may carry other data.
    fn replace(&mut self, id: u32, state: P::State, node: Node<P::Cost>, label: Option<P::Label>);

    #[inline(always)]
    fn locate(&self, problem: &P, state: &P::State) -> Result<Slot, Error<P::Error>> {
        self.probe(problem, self.address(problem, state), state)
    }

    fn path(&self, problem: &P, id: u32) -> ProblemPath<P> {
        self.tree().path(id, |id| self.state(problem, id).into_owned())
    }
}

/// The memory that outlives a query.
#[derive(Debug)]
pub struct Memory<St, C> {
    pub(super) store: St,
    pub(super) open: OpenList<C>,
    /// The queue of the searches that go by age.
    pub(super) line: VecDeque<u32>,
}

impl<St: Default, C> Default for Memory<St, C> {
    fn default() -> Self {
        Self { store: St::default(), open: OpenList::default(), line: VecDeque::new() }
    }
}

impl<St, C: Cost> Memory<St, C> {
    pub(super) fn bytes<P: Problem>(&self) -> usize
    where
        St: Store<P>,
    {
        self.store.bytes() + self.open.bytes() + self.line.len() * size_of::<u32>()
    }
}

pub(super) type HashedMemory<S, C, L> = Memory<HashedStore<S, C, L>, C>;

/// The working side of [`Storage`]. Not exported, which seals it.
pub trait HasMemory<P: Problem> {
    type Store: Store<P>;

    fn memory(&self) -> &Memory<Self::Store, P::Cost>;
    fn memory_mut(&mut self) -> &mut Memory<Self::Store, P::Cost>;
}

/// [`Hashed`] or [`Dense`]: where a [`Searcher`](super::Searcher) keeps states. The trait is sealed.
pub trait Storage<P: Problem>: HasMemory<P> {}

impl<P: Problem, T: HasMemory<P>> Storage<P> for T {}

/// Storage for any hashable state `S`, with costs `C` and labels `L`. It grows with the states met.
#[derive(Debug)]
pub struct Hashed<S, C, L = ()>(pub(super) HashedMemory<S, C, L>);

impl<S, C, L> Default for Hashed<S, C, L> {
    fn default() -> Self {
        Self(Memory::default())
    }
}

impl<P: Problem<State: Eq + Hash>> HasMemory<P> for Hashed<P::State, P::Cost, P::Label> {
    type Store = HashedStore<P::State, P::Cost, P::Label>;

    fn memory(&self) -> &Memory<Self::Store, P::Cost> {
        &self.0
    }

    fn memory_mut(&mut self) -> &mut Memory<Self::Store, P::Cost> {
        &mut self.0
    }
}

/// Storage for an [`Indexed`] problem, with costs `C` and labels `L`. An array of four bytes for each state takes
/// the place of hashing. The system provides only the parts of it that searches touch.
#[derive(Debug)]
pub struct Dense<C, L = ()>(Memory<DenseStore<C, L>, C>);

impl<C, L> Default for Dense<C, L> {
    fn default() -> Self {
        Self(Memory::default())
    }
}

impl<P: Indexed> HasMemory<P> for Dense<P::Cost, P::Label> {
    type Store = DenseStore<P::Cost, P::Label>;

    fn memory(&self) -> &Memory<Self::Store, P::Cost> {
        &self.0
    }

    fn memory_mut(&mut self) -> &mut Memory<Self::Store, P::Cost> {
        &mut self.0
    }
}
