//! States found by their own numbers.

use std::borrow::Cow;

use super::{NO_PARENT, Node, Slot, Store, Tree};
use crate::{Error, Indexed, Reason};

#[derive(Debug)]
pub struct DenseStore<C, L> {
    tree: Tree<u32, C, L>,
    /// For each state, its id plus one, or zero.
    ids: Vec<u32>,
    /// How many nodes are a state's second or later.
    repeats: usize,
}

impl<C, L> Default for DenseStore<C, L> {
    fn default() -> Self {
        Self { tree: Tree::default(), ids: Vec::new(), repeats: 0 }
    }
}

#[cold]
fn out_of_range<E>(index: usize, count: usize) -> Error<E> {
    Error::Invalid(format!("a state has index {index}, but the problem has {count} states"))
}

impl<P: Indexed> Store<P> for DenseStore<P::Cost, P::Label> {
    type Key = u32;

    fn reset(&mut self, problem: &P) -> Result<(), Error<P::Error>> {
        (0..self.tree.len() as u32).for_each(|id| self.ids[*self.tree.key(id) as usize] = 0);
        self.tree.clear();
        self.repeats = 0;
        let count = problem.state_count();
        if self.ids.len() < count {
            // `vec!` gives zeros without touching them, but aborts where `try_reserve` fails.
            if count > NO_PARENT as usize || Vec::<u32>::new().try_reserve(count).is_err() {
                return Err(Error::Invalid(format!(
                    "{count} states are too many for dense storage; use hashed"
                )));
            }
            self.ids = vec![0; count];
        }
        Ok(())
    }

    #[inline(always)]
    fn tree(&self) -> &Tree<u32, P::Cost, P::Label> {
        &self.tree
    }

    #[inline(always)]
    fn tree_mut(&mut self) -> &mut Tree<u32, P::Cost, P::Label> {
        &mut self.tree
    }

    #[inline(always)]
    fn state(&self, problem: &P, id: u32) -> Cow<'_, P::State> {
        Cow::Owned(problem.state_at(*self.tree.key(id) as usize))
    }

    /// The memory limit leaves out what has one entry for each state.
    fn bytes(&self) -> usize {
        self.tree.bytes() / self.tree.len().max(1) * self.repeats
    }

    #[inline(always)]
    fn address(&self, problem: &P, state: &P::State) -> u32 {
        problem.index_of(state).min(u32::MAX as usize) as u32
    }

    #[inline(always)]
    fn glance(&self, address: u32, _: &P::State) -> Option<(Node<P::Cost>, bool)> {
        let &(known, node) = self.tree.nearest_entry(self.ids.get(address as usize)?.wrapping_sub(1))?;
        Some((node, known == address))
    }

    #[inline(always)]
    fn probe(&self, problem: &P, address: u32, state: &P::State) -> Result<Slot, Error<P::Error>> {
        let (position, count) = (address as usize, problem.state_count());
        match self.ids.get(position).filter(|_| position < count) {
            Some(id) => Ok(Slot { id: id.checked_sub(1), address, position }),
            None => Err(out_of_range(problem.index_of(state), count)),
        }
    }

    #[inline(always)]
    fn add(
        &mut self,
        slot: Slot,
        _: P::State,
        node: Node<P::Cost>,
        label: Option<P::Label>,
    ) -> Result<u32, Reason> {
        let id = self.tree.push(slot.address, node, label)?;
        self.ids[slot.position] = id + 1;
        self.repeats += usize::from(slot.id.is_some());
        Ok(id)
    }

    #[inline(always)]
    fn replace(&mut self, id: u32, _: P::State, node: Node<P::Cost>, label: Option<P::Label>) {
        self.tree.set(id, *self.tree.key(id), node, label);
    }
}
