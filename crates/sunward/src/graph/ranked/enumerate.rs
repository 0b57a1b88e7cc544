//! The best-first loop that lists paths: Eppstein's for walks, and with Lawler's partition for loopless paths.
//!
//! A *candidate* stands for all paths that follow a known one to a fork and then take a given edge. These sets
//! are disjoint, so no path is found twice. A candidate is queued by a lower bound, the cost of its cheapest walk.
//! Only at the front of the queue does a spur search look for its cheapest loopless path.

use super::Mode;
use super::dead_forks::DeadForks;
use super::heaps::Heaps;
use super::spur::{Fork, Spur, SpurSearch};
use super::tree::{Detour, Tree};
use super::watch::Watch;
use crate::Meter;
use crate::graph::to_target::ToTarget;
use crate::graph::{GraphPath, NONE, NodeId, Route};
use crate::radix_queue::RadixQueue;
use crate::{Cost, Reason, Stats};
use sunward_core::raw::greater;

/// A spur search may expand this many nodes before it is suspended, since fewer are not worth a restart.
const MIN_SPUR_BUDGET: u32 = 8;
/// The first value of [`Enumerator::next_large_budget_at`].
const FIRST_LARGE_BUDGET: u64 = 1 << 12;
/// The sidetrack of a fork that stays on the tree.
const TREE_EDGE: u32 = NONE;
/// The root of an empty heap, and the child that a heap node lacks.
const EMPTY_HEAP: u32 = NONE;

/// An entry of the queue. Its [`Origin`] is packed into two words, as a listing of walks holds millions of these.
#[derive(Clone, Copy, Debug)]
struct Candidate<W> {
    lower_bound: W,
    packed_origin: [u32; 2],
}

#[derive(Clone, Copy)]
enum Origin {
    /// It leaves the path `detour` by the sidetrack of a heap node.
    Heap { detour: u32, node: u32 },
    /// An index into [`Enumerator::deferred`].
    Deferred(u32),
}

impl<W> Candidate<W> {
    #[inline]
    fn new(lower_bound: W, origin: Origin) -> Self {
        let packed_origin = match origin {
            Origin::Heap { detour, node } => [detour, node],
            Origin::Deferred(index) => [NONE, index],
        };
        Self { lower_bound, packed_origin }
    }

    #[inline]
    fn origin(&self) -> Origin {
        match self.packed_origin {
            [NONE, index] => Origin::Deferred(index),
            [detour, node] => Origin::Heap { detour, node },
        }
    }
}

/// A candidate for a loopless path that is in no heap.
#[derive(Clone, Copy, Debug)]
enum Deferred {
    /// Its spur search is still to run. An earlier one was suspended after `work` expansions.
    Unsolved { fork: Fork, work: u32 },
    /// Its spur search found the path `detour`, which is dearer than other candidates' bounds.
    Solved { fork: Fork, detour: u32 },
}

/// A path that has been handed out.
#[derive(Clone, Copy)]
struct Listed {
    detour: u32,
    /// Where its spur search began, if it had one.
    fork: Option<Fork>,
}

pub(super) struct Enumerator<W: Cost> {
    tree: Tree<W>,
    heaps: Heaps<W>,
    /// `None` for walks, which need no checking.
    spurs: Option<SpurSearch<W>>,
    dead_forks: DeadForks,
    source: NodeId,
    ceiling: Option<W>,
    queue: RadixQueue<Candidate<W>>,
    /// The candidates of the least bound, first in first out, so that a zero-cost cycle starves nothing.
    front: Vec<Candidate<W>>,
    front_taken: usize,
    deferred: Vec<Deferred>,
    /// No path to come costs less.
    lower_bound: W,
    /// The last path. Its branches are queued only when the next is asked for.
    current: Option<Listed>,
    /// The expansions of suspended searches since the last large budget.
    suspended_work: u64,
    /// The `suspended_work` at which one search gets a large budget; see `spur_budget`.
    next_large_budget_at: u64,
}

impl<W: Cost> Enumerator<W> {
    pub fn new(route: Route<W>, ends: (NodeId, NodeId), mode: Mode) -> Self {
        // Grouping a stored graph's edges is part of loading it, so it comes before the clock starts.
        route.graph.links();
        let meter = Meter::start(route.limits);
        let to_target = ToTarget::new(&route.graph, ends.0, ends.1, route.algorithm);
        Self {
            tree: Tree::new(route.graph, to_target, mode, meter),
            heaps: Heaps::new(),
            spurs: (mode != Mode::Walks).then(SpurSearch::new),
            dead_forks: DeadForks::default(),
            source: ends.0,
            ceiling: route.max_cost,
            queue: RadixQueue::default(),
            front: Vec::new(),
            front_taken: 0,
            deferred: Vec::new(),
            lower_bound: W::ZERO,
            current: None,
            suspended_work: 0,
            next_large_budget_at: FIRST_LARGE_BUDGET,
        }
    }

    pub fn is_damaged(&self) -> bool {
        self.tree.is_damaged
    }

    pub fn has_current(&self) -> bool {
        self.current.is_some()
    }

    pub fn current(&self) -> Option<GraphPath<W>> {
        self.current.map(|listed| self.tree.path(listed.detour, NONE))
    }

    pub fn lower_bound(&self) -> W {
        self.lower_bound
    }

    pub fn meter(&mut self) -> &mut Meter {
        &mut self.tree.meter
    }

    pub fn stats(&self) -> Stats {
        self.tree.meter.stats()
    }

    /// Moves to the next path and returns its cost. Must not be called after `None` or an error.
    #[inline]
    pub fn advance(&mut self, watch: &mut impl Watch<W>) -> Result<Option<W>, Reason> {
        let Some(last) = self.current else { return self.first_path(watch) };
        self.queue_branches(last, watch)?;
        while let Some(candidate) = self.pop() {
            self.lower_bound = greater(self.lower_bound, candidate.lower_bound);
            if self.ceiling.is_some_and(|ceiling| self.lower_bound > ceiling) {
                return Err(Reason::Cost);
            }
            self.tree.held_elsewhere = self.bytes();
            self.tree.tick()?;
            watch.taken(&self.tree, || Some(self.fork_of(candidate)));
            if let Some(found) = self.examine(candidate, watch)? {
                // Rounding must not make float costs step backwards.
                self.tree.detours[found.detour as usize].cost = self.lower_bound;
                self.current = Some(found);
                return Ok(Some(self.lower_bound));
            }
        }
        Ok(None)
    }

    fn bytes(&self) -> usize {
        let spurs = self.spurs.as_ref().map_or(0, |spurs| spurs.bytes() + self.dead_forks.bytes());
        self.queue.bytes() + size_of_val(&self.front[..]) + size_of_val(&self.deferred[..]) + spurs
    }

    #[cold]
    fn first_path(&mut self, watch: &mut impl Watch<W>) -> Result<Option<W>, Reason> {
        let Tree { to_target, meter, .. } = &mut self.tree;
        let connected = to_target.connect(self.ceiling, meter);
        if !connected.inspect_err(|_| self.lower_bound = to_target.lower_bound())? {
            return Ok(None);
        }
        let Some(cost) = to_target.distance(self.source.0, meter, 0)? else { return Ok(None) };
        self.tree.place_of(self.source.0);
        watch.queued(&self.tree, || None, cost);
        watch.taken(&self.tree, || None);
        self.lower_bound = cost;
        self.current = Some(Listed { detour: self.tree.add_detour(NONE, NONE, cost)?, fork: None });
        Ok(Some(cost))
    }

    #[inline]
    fn pop(&mut self) -> Option<Candidate<W>> {
        if self.front_taken == self.front.len() {
            self.queue.least_key(|candidate| candidate.lower_bound.key())?;
            self.queue.take_least(&mut self.front);
            self.front_taken = 0;
        }
        self.front_taken += 1;
        Some(self.front[self.front_taken - 1])
    }

    fn fork_of(&self, candidate: Candidate<W>) -> Fork {
        match candidate.origin() {
            Origin::Heap { detour, node } => self.fork_by(detour, self.heaps.node(node).sidetrack),
            Origin::Deferred(index) => match self.deferred[index as usize] {
                Deferred::Unsolved { fork, .. } | Deferred::Solved { fork, .. } => fork,
            },
        }
    }

    #[inline]
    fn fork_by(&self, detour: u32, sidetrack: u32) -> Fork {
        Fork { detour, tail: self.tree.sidetracks[sidetrack as usize].tail, sidetrack }
    }

    #[inline]
    fn push(&mut self, candidate: Candidate<W>, watch: &mut impl Watch<W>) {
        self.queue.push(candidate.lower_bound.key(), candidate);
        watch.queued(
            &self.tree,
            || Some(self.fork_of(candidate)),
            greater(self.lower_bound, candidate.lower_bound),
        );
    }

    #[inline]
    fn push_heap_node(&mut self, detour: u32, node: u32, watch: &mut impl Watch<W>) {
        if node != EMPTY_HEAP {
            let bound = self.tree.detours[detour as usize].cost.capped_plus(self.heaps.node(node).extra);
            self.push(Candidate::new(bound, Origin::Heap { detour, node }), watch);
        }
    }

    fn push_deferred(
        &mut self,
        bound: W,
        deferred: Deferred,
        watch: &mut impl Watch<W>,
    ) -> Result<(), Reason> {
        let index = u32::try_from(self.deferred.len()).map_err(|_| Reason::Memory)?;
        self.deferred.push(deferred);
        self.push(Candidate::new(bound, Origin::Deferred(index)), watch);
        Ok(())
    }

    /// Queues every way to branch off a path after the fork that it came from. One heap holds all the sidetracks
    /// after the path's last one.
    #[inline]
    fn queue_branches(&mut self, path: Listed, watch: &mut impl Watch<W>) -> Result<(), Reason> {
        let root = self.heaps.root(self.tree.entry_of(path.detour), &mut self.tree)?;
        self.push_heap_node(path.detour, root, watch);
        match path.fork {
            Some(fork) => self.queue_spur_branches(path.detour, fork, watch),
            None => Ok(()),
        }
    }

    /// Queues the branches between a spur's fork and its last sidetrack. It goes back a sidetrack at a time, and
    /// covers the tree path that leads up to each.
    fn queue_spur_branches(
        &mut self,
        mut later: u32,
        fork: Fork,
        watch: &mut impl Watch<W>,
    ) -> Result<(), Reason> {
        loop {
            let Detour { earlier: detour, sidetrack: taken, .. } = self.tree.detours[later as usize];
            let is_at_fork = detour == fork.detour;
            let mut tail = match fork.sidetrack {
                _ if !is_at_fork => self.tree.entry_of(detour),
                TREE_EDGE => self.tree.places[fork.tail as usize].parent,
                // The fork's own sidetrack leaves no tree path before it to cover.
                _ => return Ok(()),
            };
            let cost = self.tree.detours[detour as usize].cost;
            let unsolved =
                |tail, sidetrack| Deferred::Unsolved { fork: Fork { detour, tail, sidetrack }, work: 0 };
            loop {
                for sidetrack in self.tree.sidetracks_of(tail)?.filter(|&sidetrack| sidetrack != taken) {
                    let bound = cost.capped_plus(self.tree.sidetracks[sidetrack as usize].extra);
                    self.push_deferred(bound, unsolved(tail, sidetrack), watch)?;
                }
                if tail == self.tree.sidetracks[taken as usize].tail {
                    break;
                }
                tail = self.tree.places[tail as usize].parent;
            }
            // Where the path left the tree, staying on it is a branch too.
            self.push_deferred(cost, unsolved(tail, TREE_EDGE), watch)?;
            if is_at_fork {
                return Ok(());
            }
            later = detour;
        }
    }

    /// Works on the candidate that was at the front. Returns its cheapest path if that is the next of all.
    #[inline]
    fn examine(
        &mut self,
        candidate: Candidate<W>,
        watch: &mut impl Watch<W>,
    ) -> Result<Option<Listed>, Reason> {
        let (detour, node) = match candidate.origin() {
            Origin::Heap { detour, node } => (detour, self.heaps.node(node)),
            Origin::Deferred(index) => {
                return match self.deferred[index as usize] {
                    Deferred::Unsolved { fork, work } => self.search_spur(fork, work, watch),
                    Deferred::Solved { fork, detour } => Ok(Some(Listed { detour, fork: Some(fork) })),
                };
            }
        };
        node.children.into_iter().for_each(|child| self.push_heap_node(detour, child, watch));
        if self.spurs.is_none() {
            let walk = self.tree.add_detour(detour, node.sidetrack, candidate.lower_bound)?;
            return Ok(Some(Listed { detour: walk, fork: None }));
        }
        self.search_spur(self.fork_by(detour, node.sidetrack), 0, watch)
    }

    /// The expansions that a spur search may make even when other candidates have lower bounds. A suspended search
    /// keeps no state, and doubling its budget pays for starting it again.
    fn spur_budget(&mut self, earlier_work: u32) -> u32 {
        let budget = earlier_work.saturating_mul(2).max(MIN_SPUR_BUDGET);
        if earlier_work == 0 || self.suspended_work < self.next_large_budget_at {
            return budget;
        }
        // Many hopeless searches of one large region would grow in step, and each cover it. So now and then one gets
        // as much as all have used. It then runs to its end, and the others skip the region that it rules out.
        self.next_large_budget_at *= 2;
        budget.max(u32::try_from(std::mem::take(&mut self.suspended_work)).unwrap_or(u32::MAX))
    }

    /// Returns the fork's cheapest loopless path if that is the next of all. Otherwise the fork is queued again with
    /// a higher bound, or dropped if it has no such path.
    fn search_spur(
        &mut self,
        fork: Fork,
        earlier_work: u32,
        watch: &mut impl Watch<W>,
    ) -> Result<Option<Listed>, Reason> {
        if self.dead_forks.contains(&self.tree, fork) {
            return Ok(None);
        }
        let budget = self.spur_budget(earlier_work);
        let Some(spurs) = &mut self.spurs else { return Ok(None) };
        let (base_cost, lower_bound) = (self.tree.detours[fork.detour as usize].cost, self.lower_bound);
        let should_suspend =
            |extra: W, work: u32| work >= budget && base_cost.capped_plus(extra) > lower_bound;

        match spurs.run(&mut self.tree, fork, should_suspend)? {
            Spur::Impossible { work: ..MIN_SPUR_BUDGET } => {}
            Spur::Impossible { work } => self.dead_forks.charge(&self.tree, fork.detour, work),
            Spur::Suspended { extra, work } => {
                self.suspended_work += u64::from(work);
                self.dead_forks.charge(&self.tree, fork.detour, work);
                self.push_deferred(base_cost.capped_plus(extra), Deferred::Unsolved { fork, work }, watch)?;
            }
            Spur::Found { extra } => {
                let (mut detour, mut cost) = (fork.detour, base_cost);
                for &sidetrack in &spurs.taken {
                    cost = cost.capped_plus(self.tree.sidetracks[sidetrack as usize].extra);
                    detour = self.tree.add_detour(detour, sidetrack, cost)?;
                }
                let cost = base_cost.capped_plus(extra);
                if cost <= lower_bound {
                    return Ok(Some(Listed { detour, fork: Some(fork) }));
                }
                self.push_deferred(cost, Deferred::Solved { fork, detour }, watch)?;
            }
        }
        Ok(None)
    }
}
