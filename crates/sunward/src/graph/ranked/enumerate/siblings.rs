//! Candidates that stand for many sidetracks of one place: those of a hub, and those that are still pending.

use foldhash::HashSet;

use super::{Enumerator, Listed};
use crate::graph::ranked::candidates::{Candidate, Siblings};
use crate::graph::ranked::exits::{self, Exit};
use crate::graph::ranked::spur::Fork;
use crate::graph::ranked::watch::Watch;
use crate::{Cost, Reason};

impl<W: Cost> Enumerator<W> {
    /// Queues the siblings from the first that is not left out, if there are any.
    pub(super) fn push_siblings(
        &mut self,
        mut siblings: Siblings,
        watch: &mut impl Watch<W>,
    ) -> Result<(), Reason> {
        while let Some(side) = self.tree.sidetrack_of(siblings.first.tail, siblings.first.sidetrack) {
            let (bound, identity) =
                (self.cost_with(siblings.first.detour, side.extra), self.tree.identity(side.head, side.edge));
            if side.is_pending() {
                return self.push(bound, Candidate::Pending(siblings), watch);
            } else if self.excluded(siblings.exclusions).all(|other| other != identity) {
                return self.push(bound, Candidate::Siblings(siblings), watch);
            }
            siblings.first.sidetrack += 1;
        }
        Ok(())
    }

    fn excluded(&self, list: u32) -> impl Iterator<Item = u32> {
        let entry = |list: u32| self.exclusions.get(list as usize);
        std::iter::successors(entry(list), move |&&(_, before)| entry(before)).map(|&(identity, _)| identity)
    }

    /// The list with one more sidetrack.
    pub(super) fn exclude(&mut self, list: u32, sidetrack: u32) -> Result<u32, Reason> {
        let side = self.tree.sidetracks[sidetrack as usize];
        self.exclusions.push((self.tree.identity(side.head, side.edge), list));
        Ok(u32::try_from(self.exclusions.len()).map_err(|_| Reason::Memory)? - 1)
    }

    pub(super) fn solve_first(
        &mut self,
        siblings: Siblings,
        watch: &mut impl Watch<W>,
    ) -> Result<Option<Listed>, Reason> {
        let (fork, found) = (siblings.first, self.solve(siblings.first, watch)?);
        let rest = Siblings { first: Fork { sidetrack: fork.sidetrack + 1, ..fork }, ..siblings };
        if found.is_none() && exits::is_due(self.tried_before(rest)) {
            self.push(self.lower_bound, Candidate::Exits(rest), watch)?;
        } else {
            self.push_siblings(rest, watch)?;
        }
        Ok(found)
    }

    fn tried_before(&self, siblings: Siblings) -> u32 {
        siblings.first.sidetrack - self.tree.places[siblings.first.tail as usize].sidetracks_start
    }

    /// Queues pending siblings again if the first is known or they have a higher bound. Otherwise they are stalled.
    pub(super) fn refine(&mut self, siblings: Siblings, watch: &mut impl Watch<W>) -> Result<(), Reason> {
        let Fork { detour, tail, sidetrack } = siblings.first;
        if self.tree.rate_again(tail, sidetrack, self.can_wait(detour))? {
            self.stalled.push(siblings);
            return Ok(());
        }
        self.push_siblings(siblings, watch)
    }

    /// The front of the queue. The search goes further for stalled siblings only once no other candidate ties with them.
    #[inline]
    pub(super) fn pop(&mut self, watch: &mut impl Watch<W>) -> Result<Option<(W, Candidate)>, Reason> {
        while !self.stalled.is_empty() && !self.candidates.has_tie() {
            self.tree.extend_search()?;
            std::mem::take(&mut self.stalled)
                .into_iter()
                .try_for_each(|siblings| self.refine(siblings, watch))?;
        }
        Ok(self.candidates.pop())
    }

    /// Queues the siblings' best fork by itself, and the others behind it. If that fails, they are tried in turn again.
    #[cold]
    pub(super) fn split_off_best_exit(
        &mut self,
        siblings: Siblings,
        watch: &mut impl Watch<W>,
    ) -> Result<(), Reason> {
        let (first, tried) = (siblings.first, self.tried_before(siblings));
        let Some(next) = self.tree.sidetrack_of(first.tail, first.sidetrack) else { return Ok(()) };
        let done = &self.tree.sidetracks[(first.sidetrack - tried) as usize..first.sidetrack as usize];
        let done = done.iter().map(|side| self.tree.identity(side.head, side.edge));
        let done: HashSet<u32> = done.chain(self.excluded(siblings.exclusions)).collect();
        let Some(spurs) = &mut self.spurs else { return self.push_siblings(siblings, watch) };
        match spurs.best_exit(&mut self.tree, first, tried, |identity| !done.contains(&identity))? {
            Exit::None => Ok(()),
            Exit::Best { sidetrack, extra } if extra > next.extra => {
                let bound = self.cost_with(first.detour, extra);
                self.push(bound, Candidate::Unsolved { fork: Fork { sidetrack, ..first }, work: 0 }, watch)?;
                let exclusions = self.exclude(siblings.exclusions, sidetrack)?;
                self.push(bound, Candidate::Exits(Siblings { first, exclusions }), watch)
            }
            _ => self.push_siblings(siblings, watch),
        }
    }
}
