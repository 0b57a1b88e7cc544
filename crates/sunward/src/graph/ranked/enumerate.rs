//! The queue of candidate paths.
//!
//! A candidate stands for all the paths that follow a known one to some place and then take a given
//! edge. These sets never overlap, so no path is found twice. A candidate is queued by a lower bound, and
//! nothing more is spent on it until it reaches the front.

use super::Mode;
use super::dead_forks::DeadForks;
use super::heaps::Heaps;
use super::spur::{Fork, Spur, SpurSearch};
use super::tree::Tree;
use super::watch::Watch;
use crate::cost::greater;
use crate::graph::to_target::ToTarget;
use crate::graph::{GraphPath, NONE, NodeId, Route};
use crate::limits::Meter;
use crate::radix_queue::RadixQueue;
use crate::{Cost, Reason, Stats};

/// A spur search may do this much work before it gives way: less is not worth a restart.
const LEAST_WORK: u32 = 8;
/// The first amount of suspended work that earns one search a long run; see `long_run`.
const FIRST_LONG_RUN: u64 = 1 << 12;

#[derive(Clone, Copy, Debug)]
struct Candidate<W> {
    bound: W,
    /// The path to branch off, and a heap node whose sidetrack to take. With `NONE` here, `item` is
    /// instead an index into `Enumerator::parked`.
    detour: u32,
    item: u32,
}

/// A candidate that did not come straight from a heap.
#[derive(Clone, Copy, Debug)]
enum Parked {
    /// To be searched. An earlier search gave way after this much work.
    Unsolved { fork: Fork, work: u32 },
    /// Searched ahead of its turn, with this detour as the result.
    Solved { fork: Fork, detour: u32 },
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
    parked: Vec<Parked>,
    /// No path to come costs less.
    floor: W,
    /// The last path handed out and, if loopless, where it branched off. Its own branches are queued only
    /// when the next is asked for.
    current: Option<(u32, Option<Fork>)>,
    suspended_work: u64,
    long_run: u64,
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
            parked: Vec::new(),
            floor: W::ZERO,
            current: None,
            suspended_work: 0,
            long_run: FIRST_LONG_RUN,
        }
    }

    pub fn is_damaged(&self) -> bool {
        self.tree.is_damaged
    }

    pub fn has_current(&self) -> bool {
        self.current.is_some()
    }

    pub fn current(&self) -> Option<GraphPath<W>> {
        self.current.map(|(detour, _)| self.tree.path(detour, NONE))
    }

    pub fn lower_bound(&self) -> W {
        self.floor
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
        let Some((last, fork)) = self.current else { return self.shortest(watch) };
        self.queue_branches(last, fork, watch)?;
        while let Some(candidate) = self.pop() {
            self.floor = greater(self.floor, candidate.bound);
            if self.ceiling.is_some_and(|ceiling| self.floor > ceiling) {
                return Err(Reason::Cost);
            }
            self.tree.held_elsewhere = self.bytes();
            self.tree.tick()?;
            watch.taken(&self.tree, || Some(self.fork_of(candidate)));
            if let Some(found) = self.settle(candidate, watch)? {
                // Rounding must not make float costs step backwards.
                self.tree.detours[found.0 as usize].cost = self.floor;
                self.current = Some(found);
                return Ok(Some(self.floor));
            }
        }
        Ok(None)
    }

    fn bytes(&self) -> usize {
        let spurs = self.spurs.as_ref().map_or(0, |spurs| spurs.bytes() + self.dead_forks.bytes());
        self.queue.bytes() + size_of_val(&self.front[..]) + size_of_val(&self.parked[..]) + spurs
    }

    #[cold]
    fn shortest(&mut self, watch: &mut impl Watch<W>) -> Result<Option<W>, Reason> {
        let Tree { to_target, meter, .. } = &mut self.tree;
        let connected = to_target.connect(self.ceiling, meter);
        if !connected.inspect_err(|_| self.floor = to_target.lower_bound())? {
            return Ok(None);
        }
        let Some(cost) = to_target.distance(self.source.0, meter, 0)? else { return Ok(None) };
        self.tree.place_of(self.source.0);
        watch.queued(&self.tree, || None, cost);
        watch.taken(&self.tree, || None);
        self.floor = cost;
        self.current = Some((self.tree.add_detour(NONE, NONE, cost)?, None));
        Ok(Some(cost))
    }

    #[inline]
    fn pop(&mut self) -> Option<Candidate<W>> {
        if self.front_taken == self.front.len() {
            self.queue.least_key(|candidate| candidate.bound.key())?;
            self.queue.take_least(&mut self.front);
            self.front_taken = 0;
        }
        self.front_taken += 1;
        Some(self.front[self.front_taken - 1])
    }

    fn fork_of(&self, Candidate { detour, item, .. }: Candidate<W>) -> Fork {
        if detour == NONE {
            let (Parked::Unsolved { fork, .. } | Parked::Solved { fork, .. }) = self.parked[item as usize];
            return fork;
        }
        let sidetrack = self.heaps.node(item).sidetrack;
        Fork { detour, tail: self.tree.sidetracks[sidetrack as usize].tail, sidetrack }
    }

    #[inline]
    fn push(&mut self, candidate: Candidate<W>, watch: &mut impl Watch<W>) {
        self.queue.push(candidate.bound.key(), candidate);
        watch.queued(&self.tree, || Some(self.fork_of(candidate)), greater(self.floor, candidate.bound));
    }

    #[inline]
    fn queue_heap_node(&mut self, detour: u32, item: u32, watch: &mut impl Watch<W>) {
        if item != NONE {
            let bound = self.tree.detours[detour as usize].cost.capped_plus(self.heaps.node(item).extra);
            self.push(Candidate { bound, detour, item }, watch);
        }
    }

    fn park(&mut self, bound: W, parked: Parked, watch: &mut impl Watch<W>) -> Result<(), Reason> {
        let item = u32::try_from(self.parked.len()).map_err(|_| Reason::Memory)?;
        self.parked.push(parked);
        self.push(Candidate { bound, detour: NONE, item }, watch);
        Ok(())
    }

    /// Queues every way to branch off a path after the fork that it came from.
    #[inline]
    fn queue_branches(
        &mut self,
        detour: u32,
        fork: Option<Fork>,
        watch: &mut impl Watch<W>,
    ) -> Result<(), Reason> {
        let root = self.heaps.root(self.tree.entry_of(detour), &mut self.tree)?;
        self.queue_heap_node(detour, root, watch);
        match fork {
            Some(fork) => self.queue_spur_branches(detour, fork, watch),
            None => Ok(()),
        }
    }

    /// The heap covers a path's last stretch. This covers those between the fork and there.
    fn queue_spur_branches(
        &mut self,
        mut later: u32,
        fork: Fork,
        watch: &mut impl Watch<W>,
    ) -> Result<(), Reason> {
        loop {
            let (detour, taken) =
                (self.tree.detours[later as usize].earlier, self.tree.detours[later as usize].sidetrack);
            let mut tail = match (detour == fork.detour, fork.sidetrack) {
                (false, _) => self.tree.entry_of(detour),
                (true, NONE) => self.tree.places[fork.tail as usize].parent,
                (true, _) => return Ok(()),
            };
            let (cost, last) =
                (self.tree.detours[detour as usize].cost, self.tree.sidetracks[taken as usize].tail);
            loop {
                for sidetrack in self.tree.sidetracks_of(tail)?.filter(|&sidetrack| sidetrack != taken) {
                    let bound = cost.capped_plus(self.tree.sidetracks[sidetrack as usize].extra);
                    self.park(
                        bound,
                        Parked::Unsolved { fork: Fork { detour, tail, sidetrack }, work: 0 },
                        watch,
                    )?;
                }
                if tail == last {
                    break;
                }
                tail = self.tree.places[tail as usize].parent;
            }
            // Where the path left the tree, staying on it is a branch too.
            self.park(
                cost,
                Parked::Unsolved { fork: Fork { detour, tail, sidetrack: NONE }, work: 0 },
                watch,
            )?;
            if detour == fork.detour {
                return Ok(());
            }
            later = detour;
        }
    }

    /// Works on the front candidate. Returns the next path if this is it.
    #[inline]
    fn settle(
        &mut self,
        candidate: Candidate<W>,
        watch: &mut impl Watch<W>,
    ) -> Result<Option<(u32, Option<Fork>)>, Reason> {
        let Candidate { bound, detour, item } = candidate;
        if detour == NONE {
            return match self.parked[item as usize] {
                Parked::Unsolved { fork, work } => self.search(fork, work, watch),
                Parked::Solved { fork, detour } => Ok(Some((detour, Some(fork)))),
            };
        }
        let node = self.heaps.node(item);
        node.children.into_iter().for_each(|child| self.queue_heap_node(detour, child, watch));
        if self.spurs.is_none() {
            return Ok(Some((self.tree.add_detour(detour, node.sidetrack, bound)?, None)));
        }
        let tail = self.tree.sidetracks[node.sidetrack as usize].tail;
        self.search(Fork { detour, tail, sidetrack: node.sidetrack }, 0, watch)
    }

    /// Runs a spur search while it is at the front, and on until it has doubled its earlier work. A
    /// suspended search keeps no state, and the doubling pays for starting it again.
    fn search(
        &mut self,
        fork: Fork,
        earlier_work: u32,
        watch: &mut impl Watch<W>,
    ) -> Result<Option<(u32, Option<Fork>)>, Reason> {
        let Some(spurs) = self.spurs.as_mut().filter(|_| !self.dead_forks.contains(&self.tree, fork)) else {
            return Ok(None);
        };
        let mut allowance = earlier_work.saturating_mul(2).max(LEAST_WORK);
        // Many hopeless searches of one large region would grow in step, and each cover it. Now and then
        // one is given as much as all have wasted, so that it ends early and the rest learn from it.
        if earlier_work > 0 && self.suspended_work >= self.long_run {
            allowance = allowance.max(u32::try_from(self.suspended_work).unwrap_or(u32::MAX));
            (self.long_run, self.suspended_work) = (2 * self.long_run, 0);
        }
        let (base, floor) = (self.tree.detours[fork.detour as usize].cost, self.floor);
        let give_way = |extra: W, work: u32| work >= allowance && base.capped_plus(extra) > floor;

        match spurs.run(&mut self.tree, fork, give_way)? {
            Spur::Impossible { work: ..LEAST_WORK } => {}
            Spur::Impossible { work } => self.dead_forks.charge(&self.tree, fork.detour, work),
            Spur::Suspended { extra, work } => {
                self.suspended_work += u64::from(work);
                self.dead_forks.charge(&self.tree, fork.detour, work);
                self.park(base.capped_plus(extra), Parked::Unsolved { fork, work }, watch)?;
            }
            Spur::Found { extra } => {
                let (mut detour, mut cost) = (fork.detour, base);
                for &sidetrack in &spurs.taken {
                    cost = cost.capped_plus(self.tree.sidetracks[sidetrack as usize].extra);
                    detour = self.tree.add_detour(detour, sidetrack, cost)?;
                }
                let cost = base.capped_plus(extra);
                if cost <= floor {
                    return Ok(Some((detour, Some(fork))));
                }
                self.park(cost, Parked::Solved { fork, detour }, watch)?;
            }
        }
        Ok(None)
    }
}
