//! The moves that an audit has seen, as a problem to search backwards from the goals.

use std::convert::Infallible;

use crate::{Cost, Indexed, Problem};

/// A move between two states, by their ids.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move<C> {
    pub from: u32,
    pub to: u32,
    pub cost: C,
}

/// Its states are ids, and its labels are indices into `moves`.
pub(super) struct Backwards<'a, C> {
    moves: &'a [Move<C>],
    /// The indices of `moves`, by the state that each leads to.
    by_head: Vec<usize>,
    state_count: usize,
}

impl<'a, C> Backwards<'a, C> {
    pub fn new(moves: &'a [Move<C>], state_count: usize) -> Self {
        let mut by_head: Vec<usize> = (0..moves.len()).collect();
        by_head.sort_by_key(|&index| moves[index].to);
        Self { moves, by_head, state_count }
    }
}

impl<C: Cost> Problem for Backwards<'_, C> {
    type State = u32;
    type Cost = C;
    type Label = usize;
    type Error = Infallible;

    fn successors(&self, &id: &u32, mut emit: impl FnMut(u32, C, usize)) -> Result<(), Infallible> {
        let first = self.by_head.partition_point(|&index| self.moves[index].to < id);
        for &index in self.by_head[first..].iter().take_while(|&&index| self.moves[index].to == id) {
            emit(self.moves[index].from, self.moves[index].cost, index);
        }
        Ok(())
    }
}

impl<C: Cost> Indexed for Backwards<'_, C> {
    fn state_count(&self) -> usize {
        self.state_count
    }

    fn index_of(&self, &id: &u32) -> usize {
        id as usize
    }

    fn state_at(&self, index: usize) -> u32 {
        index as u32
    }
}
