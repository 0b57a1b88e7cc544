//! Prefixes, as a tree of their last steps.

use super::moves::Move;
use crate::Cost;
use crate::graph::NONE;
use crate::graph::conditions::{Passage, Place, SOURCE, Space};

/// The end of a prefix: a move, and the cost so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step<W> {
    pub cost: W,
    pub passage: Passage,
    pub stage: u32,
    /// The prefix before it.
    pub parent: u32,
}

impl<W> Step<W> {
    #[inline]
    pub fn place(&self) -> Place {
        Place { stage: self.stage, state: self.passage.to }
    }
}

/// Steps, each with what its prefix has used of the budgets.
pub(super) struct Steps<W> {
    pub list: Vec<Step<W>>,
    used: Vec<u64>,
    budget_count: usize,
}

impl<W: Cost> Steps<W> {
    pub fn new(space: &Space<W>) -> Self {
        Self { list: Vec::new(), used: Vec::new(), budget_count: space.budgets.len() }
    }

    /// With the source alone as its first.
    pub fn rooted(space: &Space<W>) -> Self {
        let (mut steps, passage) = (Self::new(space), Passage { from: SOURCE, to: SOURCE, by: NONE });
        steps.push(Step { cost: W::ZERO, passage, stage: 0, parent: NONE }, &vec![0; space.budgets.len()]);
        steps
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.list[..]) + size_of_val(&self.used[..])
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.used.clear();
    }

    #[inline]
    pub fn get(&self, position: u32) -> (Step<W>, &[u64]) {
        (
            self.list[position as usize],
            &self.used[position as usize * self.budget_count..][..self.budget_count],
        )
    }

    #[inline]
    pub fn push(&mut self, step: Step<W>, used: &[u64]) -> u32 {
        self.list.push(step);
        self.used.extend_from_slice(used);
        self.list.len() as u32 - 1
    }

    /// The positions of a prefix's steps, last first.
    pub fn trail(&self, last: u32) -> impl Iterator<Item = u32> {
        let some = |position: u32| Some(position).filter(|&it| it != NONE);
        std::iter::successors(some(last), move |&position| some(self.list[position as usize].parent))
    }

    /// The step that makes a move after the one at `parent`. `used` is set to its amounts.
    #[inline]
    pub fn extended(&self, parent: u32, step: Move<W>, space: &Space<W>, used: &mut Vec<u64>) -> Step<W> {
        let (before, amounts) = self.get(parent);
        used.clear();
        used.extend((1..).zip(amounts).map(|(criterion, &amount)| {
            space.kind(criterion).plus(amount, space.amount(criterion, step.passage, step.weight))
        }));
        Step { cost: before.cost.capped_plus(step.weight), passage: step.passage, stage: step.stage, parent }
    }
}

/// Whether the first is as good as the second in cost and in every budget.
#[inline]
pub(super) fn dominates<W: Cost>(a: (Step<W>, &[u64]), b: (Step<W>, &[u64])) -> bool {
    a.0.cost <= b.0.cost && a.1.iter().zip(b.1).all(|(a, b)| a <= b)
}
