//! The best-first loop that lists paths: Eppstein's for walks, and with Lawler's partition for loopless paths.
//!
//! A *candidate* stands for all paths that follow a known one to a fork and then take a given edge. These sets
//! are disjoint, so no path is found twice. A candidate is queued by a lower bound, the cost of its cheapest walk.
//! Only at the front of the queue does a spur search look for its cheapest loopless path.

mod siblings;

use super::Mode;
use super::bounds::Bounds;
use super::candidates::{Candidate, Candidates, Siblings};
use super::dead_forks::{DeadForks, FLOOD_SPEED};
use super::heaps::{Heaps, Scope};
use super::spur::{Fork, Spur, SpurSearch};
use super::tree::{Detour, Tree};
use super::watch::Watch;
use crate::Meter;
use crate::graph::to_target::ToTarget;
use crate::graph::{GraphPath, NONE, NodeId, Route};
use crate::{Cost, Reason, Stats};
use sunward_core::raw::greater;

/// A spur search may expand this many nodes before it is suspended, since fewer are not worth a restart.
const MIN_SPUR_BUDGET: u32 = 8;
/// A sidetrack that has failed twice gets one search that avoids only its tail. Nothing keeps that from going all the
/// way back along the path, so it is short.
const GENERAL_BUDGET: u32 = 32;
/// The first value of [`Enumerator::next_flood_at`].
const FIRST_FLOOD: usize = 1 << 12;
/// The sidetrack of a fork that stays on the tree.
const TREE_EDGE: u32 = NONE;
/// The root of an empty heap, and the child that a heap node lacks.
const EMPTY_HEAP: u32 = NONE;
const NO_EXCLUSIONS: u32 = NONE;

/// A path that has been handed out.
#[derive(Clone, Copy)]
struct Listed {
    detour: u32,
    /// Where its spur search began, if it had one.
    fork: Option<Fork>,
}

pub(in crate::graph) struct Enumerator<W: Cost> {
    tree: Tree<W>,
    heaps: Heaps<W>,
    /// `None` for walks, which need no checking.
    spurs: Option<SpurSearch<W>>,
    bounds: Bounds<W>,
    dead_forks: DeadForks,
    source: NodeId,
    ceiling: Option<W>,
    candidates: Candidates<W>,
    /// Pending siblings whose bound is `lower_bound`, and that need more searching.
    stalled: Vec<Siblings>,
    /// Lists of the identities of sidetracks that [`Siblings`] leave out, each a last one and the list before it.
    exclusions: Vec<(u32, u32)>,
    /// No path to come costs less.
    lower_bound: W,
    /// The last path. Its branches are queued only when the next is asked for.
    current: Option<Listed>,
    /// The expansions of all suspended searches.
    suspended_work: usize,
    /// The `suspended_work` at which one fork gets a flood.
    next_flood_at: usize,
}

impl<W: Cost> Enumerator<W> {
    pub fn new(route: Route<W>, ends: (NodeId, NodeId), mode: Mode) -> Self {
        // Grouping a stored graph's edges is part of loading it, so it comes before the clock starts.
        route.graph.links();
        let meter = Meter::start(route.limits);
        let to_target = ToTarget::new(&route.graph, ends.into(), route.algorithm);
        Self {
            tree: Tree::new(route.graph, to_target, mode, meter),
            heaps: Heaps::new(),
            spurs: (mode != Mode::Walks).then(SpurSearch::new),
            bounds: Bounds::new(),
            dead_forks: DeadForks::default(),
            source: ends.0,
            ceiling: route.max_cost,
            candidates: Candidates::new(),
            stalled: Vec::new(),
            exclusions: Vec::new(),
            lower_bound: W::ZERO,
            current: None,
            suspended_work: 0,
            next_flood_at: FIRST_FLOOD,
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
    pub(super) fn advance(&mut self, watch: &mut impl Watch<W>) -> Result<Option<W>, Reason> {
        let Some(last) = self.current else { return self.first_path(watch) };
        self.queue_branches(last, watch)?;
        while let Some((bound, candidate)) = self.pop(watch)? {
            self.lower_bound = greater(self.lower_bound, bound);
            if self.ceiling.is_some_and(|ceiling| self.lower_bound > ceiling) {
                return Err(Reason::Cost);
            }
            self.tree.held_elsewhere = self.bytes();
            self.tree.tick()?;
            watch.taken(&self.tree, || self.fork_of(candidate));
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
        let spurs = self
            .spurs
            .as_ref()
            .map_or(0, |spurs| spurs.bytes() + self.bounds.bytes() + self.dead_forks.bytes());
        self.candidates.bytes() + size_of_val(&self.exclusions[..]) + spurs
    }

    #[cold]
    fn first_path(&mut self, watch: &mut impl Watch<W>) -> Result<Option<W>, Reason> {
        let Tree { to_target, meter, .. } = &mut self.tree;
        let connected = to_target.connect(self.ceiling, meter);
        let Some(cost) = connected.inspect_err(|_| self.lower_bound = to_target.lower_bound())? else {
            return Ok(None);
        };
        self.tree.place_of(self.source.0);
        watch.began(&self.tree, cost);
        self.lower_bound = cost;
        self.current = Some(Listed { detour: self.tree.add_detour(NONE, NONE, cost)?, fork: None });
        Ok(Some(cost))
    }

    /// The first of a candidate's forks, if that is known.
    fn fork_of(&self, candidate: Candidate) -> Option<Fork> {
        match candidate {
            Candidate::Heap { detour, node } => {
                let node = self.heaps.node(node);
                (node.scope != Scope::Pending).then(|| self.fork_by(detour, node.sidetrack))
            }
            Candidate::Siblings(Siblings { first: fork, .. })
            | Candidate::Unsolved { fork, .. }
            | Candidate::Solved { fork, .. } => Some(fork),
            Candidate::Pending(_) | Candidate::Exits(_) => None,
        }
    }

    #[inline]
    fn fork_by(&self, detour: u32, sidetrack: u32) -> Fork {
        Fork { detour, tail: self.tree.sidetracks[sidetrack as usize].tail, sidetrack }
    }

    #[inline]
    fn cost_with(&self, detour: u32, extra: W) -> W {
        self.tree.detours[detour as usize].cost.capped_plus(extra)
    }

    /// Whether a path that adds some extra to a detour would not be the next of all.
    #[inline]
    fn can_wait(&self, detour: u32) -> impl Fn(W) -> bool + use<W> {
        let (cost, lower_bound) = (self.tree.detours[detour as usize].cost, self.lower_bound);
        move |extra| cost.capped_plus(extra) > lower_bound || extra == W::UNREACHED
    }

    #[inline]
    fn push(&mut self, bound: W, candidate: Candidate, watch: &mut impl Watch<W>) -> Result<(), Reason> {
        watch.queued(&self.tree, || self.fork_of(candidate), greater(self.lower_bound, bound));
        self.candidates.push(bound, candidate)
    }

    #[inline]
    fn push_heap_node(&mut self, detour: u32, node: u32, watch: &mut impl Watch<W>) -> Result<(), Reason> {
        if node == EMPTY_HEAP || self.heaps.node(node).extra == W::UNREACHED {
            return Ok(());
        }
        self.push(
            self.cost_with(detour, self.heaps.node(node).extra),
            Candidate::Heap { detour, node },
            watch,
        )
    }

    /// Queues every way to branch off a path after the fork that it came from. One heap holds all the sidetracks
    /// after the path's last one.
    #[inline]
    fn queue_branches(&mut self, path: Listed, watch: &mut impl Watch<W>) -> Result<(), Reason> {
        if self.spurs.is_some() && self.tree.detours.len() == 1 {
            // If the first path is much of the graph, a sweep is quicker than listing its sidetracks, and may spare that.
            self.dead_forks.charge(&self.tree, path.detour, self.tree.places.len() as u32 / 4)?;
            if self.dead_forks.contains_all(path.detour) {
                return Ok(());
            }
        }
        let root = self.heaps.root(self.tree.entry_of(path.detour), &mut self.tree)?;
        self.push_heap_node(path.detour, root, watch)?;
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
            let Detour { earlier: detour, sidetrack: taken, tail: last, .. } =
                self.tree.detours[later as usize];
            let is_at_fork = detour == fork.detour;
            let mut tail = match fork.sidetrack {
                _ if !is_at_fork => self.tree.entry_of(detour),
                TREE_EDGE => self.tree.places[fork.tail as usize].parent,
                // The fork's own sidetrack leaves no tree path before it to cover.
                _ => return Ok(()),
            };
            loop {
                let (sidetrack, is_last) = (self.tree.sidetracks_of(tail)?.start, tail == last);
                let exclusions = if is_last { self.exclude(NO_EXCLUSIONS, taken)? } else { NO_EXCLUSIONS };
                self.push_siblings(Siblings { first: Fork { detour, tail, sidetrack }, exclusions }, watch)?;
                if is_last {
                    break;
                }
                tail = self.tree.places[tail as usize].parent;
            }
            // Where the path left the tree, staying on it is a branch too.
            let fork = Fork { detour, tail, sidetrack: TREE_EDGE };
            self.push(self.cost_with(detour, W::ZERO), Candidate::Unsolved { fork, work: 0 }, watch)?;
            if is_at_fork {
                return Ok(());
            }
            later = detour;
        }
    }

    /// Works on the candidate that was at the front. Returns its cheapest path if that is the next of all.
    #[inline]
    fn examine(&mut self, candidate: Candidate, watch: &mut impl Watch<W>) -> Result<Option<Listed>, Reason> {
        match candidate {
            Candidate::Heap { detour, node: index } => {
                if self.spurs.is_some() {
                    let can_wait = self.can_wait(detour);
                    if self.dead_forks.contains_all(detour) {
                        return Ok(None);
                    } else if can_wait(self.heaps.tighten(index, &self.bounds, &can_wait)) {
                        return self.push_heap_node(detour, index, watch).map(|()| None);
                    }
                }
                let node = self.heaps.node(index);
                node.children.into_iter().try_for_each(|child| self.push_heap_node(detour, child, watch))?;
                let siblings =
                    Siblings { first: self.fork_by(detour, node.sidetrack), exclusions: NO_EXCLUSIONS };
                match node.scope {
                    Scope::One => self.solve(siblings.first, watch),
                    Scope::Rest => self.solve_first(siblings, watch),
                    Scope::Pending => {
                        self.heaps.count_pending();
                        self.refine(siblings, watch).map(|()| None)
                    }
                }
            }
            Candidate::Siblings(siblings) => self.solve_first(siblings, watch),
            Candidate::Pending(siblings) => self.refine(siblings, watch).map(|()| None),
            Candidate::Exits(siblings) => self.split_off_best_exit(siblings, watch).map(|()| None),
            Candidate::Unsolved { fork, work } => self.search_spur(fork, work, watch),
            Candidate::Solved { fork, detour } => Ok(Some(Listed { detour, fork: Some(fork) })),
        }
    }

    /// For a fork whose cheapest walk is the next of all.
    #[inline]
    fn solve(&mut self, fork: Fork, watch: &mut impl Watch<W>) -> Result<Option<Listed>, Reason> {
        if self.spurs.is_some() {
            return self.search_spur(fork, 0, watch);
        }
        let detour = self.tree.add_detour(fork.detour, fork.sidetrack, self.lower_bound)?;
        Ok(Some(Listed { detour, fork: None }))
    }

    /// Returns the fork's cheapest loopless path if that is the next of all. Otherwise the fork is queued again with
    /// a higher bound, or dropped if it has no such path.
    fn search_spur(
        &mut self,
        fork: Fork,
        earlier_work: u32,
        watch: &mut impl Watch<W>,
    ) -> Result<Option<Listed>, Reason> {
        let (can_wait, known) = (self.can_wait(fork.detour), self.bounds.extra(fork.sidetrack));
        if known == W::UNREACHED || self.dead_forks.contains(&self.tree, fork) {
            return Ok(None);
        } else if can_wait(known) {
            let later = Candidate::Unsolved { fork, work: earlier_work };
            return self.push(self.cost_with(fork.detour, known), later, watch).map(|()| None);
        }
        let Some(spurs) = &mut self.spurs else { return Ok(None) };
        // A suspended search keeps no state, and doubling its budget pays for starting it again.
        let spur = spurs.run(
            &mut self.tree,
            fork,
            earlier_work.saturating_mul(2).max(MIN_SPUR_BUDGET),
            &can_wait,
        )?;
        let is_general = spurs.met_only(fork.tail);
        let base_cost = self.tree.detours[fork.detour as usize].cost;
        match spur {
            Spur::Impossible { work: ..MIN_SPUR_BUDGET } => {}
            Spur::Impossible { work } => self.dead_forks.charge(&self.tree, fork.detour, work)?,
            Spur::Suspended { extra, work } => {
                self.suspended_work = self.suspended_work.saturating_add(work as usize);
                // Many hopeless searches of one large region would grow in step, and each cover it. So now and then one
                // gets a flood as long as all have taken, and the others skip the region that it rules out.
                if self.suspended_work >= self.next_flood_at {
                    self.next_flood_at = self.suspended_work.saturating_mul(2);
                    if spurs.flood(&mut self.tree, fork, self.suspended_work.saturating_mul(FLOOD_SPEED))? {
                        return Ok(None);
                    }
                }
                self.dead_forks.charge(&self.tree, fork.detour, work)?;
                self.push(base_cost.capped_plus(extra), Candidate::Unsolved { fork, work }, watch)?;
            }
            Spur::Found { extra } => {
                let (mut detour, mut cost) = (fork.detour, base_cost);
                for &sidetrack in &spurs.taken {
                    cost = cost.capped_plus(self.tree.sidetracks[sidetrack as usize].extra);
                    detour = self.tree.add_detour(detour, sidetrack, cost)?;
                }
                if !can_wait(extra) {
                    return Ok(Some(Listed { detour, fork: Some(fork) }));
                }
                self.push(base_cost.capped_plus(extra), Candidate::Solved { fork, detour }, watch)?;
            }
        }
        self.learn(fork, Some(spur).filter(|_| is_general)).map(|()| None)
    }

    /// After a fork has not given the next path, raises its sidetrack's bound for all paths. `general` is the result of
    /// its spur search, if that holds for all.
    fn learn(&mut self, fork: Fork, general: Option<Spur<W>>) -> Result<(), Reason> {
        let Some(spurs) = self.spurs.as_mut().filter(|_| fork.sidetrack != TREE_EDGE) else { return Ok(()) };
        let spur = match general {
            Some(spur) => spur,
            None if self.bounds.count_failure(fork.sidetrack) != 2 => return Ok(()),
            None => spurs.run(&mut self.tree, Fork { detour: NONE, ..fork }, GENERAL_BUDGET, |_| true)?,
        };
        match spur {
            Spur::Found { extra } | Spur::Suspended { extra, .. } => self.bounds.raise(fork.sidetrack, extra),
            Spur::Impossible { .. } => self.bounds.raise(fork.sidetrack, W::UNREACHED),
        }
        Ok(())
    }
}
