//! The cheapest way to the target that avoids a path's prefix.
//!
//! This is A* with a perfect heuristic for the whole graph, which is Dijkstra on the sidetracks' extras.
//! It ends at the first place whose tree path avoids the prefix, and that is usually the first it meets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::exits::{self, Exit};
use super::pockets::Pockets;
use super::prefix::Prefix;
use super::tree::Tree;
use crate::graph::NONE;
use crate::{Cost, Reason};

/// Where a path is to branch off an earlier one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fork {
    /// `NONE` for any path that comes this way.
    pub detour: u32,
    /// The last place that the two share.
    pub tail: u32,
    /// The first step after it; `NONE` for the tree's edge.
    pub sidetrack: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Spur<W> {
    /// The sidetracks to take are in [`SpurSearch::taken`].
    Found {
        extra: W,
    },
    /// The search was suspended after this much work. It costs at least `extra`.
    Suspended {
        extra: W,
        work: u32,
    },
    Impossible {
        work: u32,
    },
}

/// What one search knows of a place. It counts only if it bears the search's stamp.
#[derive(Clone, Copy, Debug)]
struct Visit<W> {
    reached: u64,
    extra: W,
    from: u32,
    /// The sidetrack that led here; `NONE` for a tree edge.
    by: u32,
    /// Stamped when the tree path from here is known to meet the prefix.
    tainted: u64,
    /// Outlives the search: the last pocket that this place was found in.
    pocket: u32,
    is_expanded: bool,
}

/// In the queue, a place itself. Any other number is the first of its sidetracks that are still to be tried.
const PLACE: u32 = NONE;
/// A place's sidetracks beyond this many are queued one at a time.
const MOST_AT_ONCE: u32 = 8;

#[derive(Debug)]
pub(super) struct SpurSearch<W> {
    prefix: Prefix<W>,
    stamp: u64,
    visits: Vec<Visit<W>>,
    /// Extra, then distance to the target, so that ties head for the target; then a place, and which part of it.
    queue: BinaryHeap<Reverse<(u64, u64, u32, u32)>>,
    expanded: Vec<u32>,
    /// Whether sidetracks were passed over, so that a failed search has not covered its region.
    has_skipped: bool,
    pockets: Pockets,
    /// After `Spur::Found`: the sidetracks from the fork on, in order.
    pub taken: Vec<u32>,
}

impl<W: Cost> SpurSearch<W> {
    pub fn new() -> Self {
        Self {
            prefix: Prefix::new(),
            stamp: 0,
            visits: Vec::new(),
            queue: BinaryHeap::new(),
            expanded: Vec::new(),
            has_skipped: false,
            pockets: Pockets::default(),
            taken: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.pockets.bytes()
    }

    /// The place after the fork, and the extra of getting there.
    #[inline]
    fn start_of(tree: &mut Tree<W>, fork: Fork) -> (u32, W) {
        match tree.sidetracks.get(fork.sidetrack as usize) {
            Some(&side) => (tree.place_of(side.head), side.extra),
            None => (tree.places[fork.tail as usize].parent, W::ZERO),
        }
    }

    /// Searches from `fork`. Once it has done `budget` work, it is suspended at the first extra that `can_wait`.
    pub fn run(
        &mut self,
        tree: &mut Tree<W>,
        fork: Fork,
        budget: u32,
        can_wait: impl Fn(W) -> bool,
    ) -> Result<Spur<W>, Reason> {
        let (start, extra) = Self::start_of(tree, fork);
        self.pockets.bumped.clear();
        self.has_skipped = false;
        // The two commonest failures need no prefix: a dead end met before, and a U-turn.
        if self.visits.get(start as usize).is_some_and(|it| self.pockets.has_only_gate(it.pocket, fork.tail))
        {
            return Ok(Spur::Impossible { work: 0 });
        } else if fork.detour != NONE && tree.is_in_first_run(fork.detour, start, fork.tail) {
            self.pockets.bumped.push(start);
            return Ok(Spur::Impossible { work: 0 });
        }
        self.stamp += 1;
        self.prefix.mark(tree, fork.detour, fork.tail);
        self.queue.clear();
        self.expanded.clear();
        self.reach(tree, start, extra, NONE, fork.sidetrack);

        let mut work = 0;
        while let Some(Reverse((key, _, place, next))) = self.queue.pop() {
            let (extra, own) = (W::from_key(key), self.visits[place as usize].extra);
            if next == PLACE && key != own.key() {
                continue;
            }
            if next == PLACE && self.is_clear(tree, place) {
                self.trace(place);
                return Ok(Spur::Found { extra });
            }
            let is_pending =
                next != PLACE && tree.sidetrack_of(place, next).is_some_and(|it| it.is_pending());
            let is_later = |bound: W| own.capped_plus(bound) > extra;
            // Searching on for distances can take far more than the budget.
            let needs_search = is_pending && tree.rate_again(place, next, is_later)?;
            if (work >= budget || needs_search) && can_wait(extra) {
                return Ok(Spur::Suspended { extra, work });
            }
            tree.tick()?;
            work = work.saturating_add(1);
            if next == PLACE {
                self.expanded.push(place);
                self.visits[place as usize].is_expanded = true;
                self.reach(tree, tree.places[place as usize].parent, own, place, NONE);
                let first = tree.sidetracks_of(place)?.start;
                self.take_sidetracks(tree, place, first..first.saturating_add(MOST_AT_ONCE));
            } else if is_pending {
                while tree.rate_again(place, next, is_later)? {
                    tree.extend_search()?;
                }
                self.take_sidetracks(tree, place, next..next);
            } else if !self.take_best_exit(tree, place, next)? {
                self.take_sidetracks(tree, place, next..next + 1);
            }
        }
        self.remember_pocket();
        Ok(Spur::Impossible { work })
    }

    /// Follows those of a place's sidetracks that are known and in `wanted`, and queues the rest as one.
    #[inline]
    fn take_sidetracks(&mut self, tree: &mut Tree<W>, place: u32, wanted: Range<u32>) {
        let (own, mut index) = (self.visits[place as usize].extra, wanted.start);
        while let Some(side) = tree.sidetrack_of(place, index) {
            let extra = own.capped_plus(side.extra);
            if side.is_pending() || index == wanted.end {
                return self.queue.push(Reverse((extra.key(), u64::MAX, place, index)));
            }
            let head = tree.place_of(side.head);
            self.reach(tree, head, extra, place, index);
            index += 1;
        }
    }

    /// Returns whether the place's other sidetracks need no trying.
    fn take_best_exit(&mut self, tree: &mut Tree<W>, place: u32, next: u32) -> Result<bool, Reason> {
        let tried = next - tree.places[place as usize].sidetracks_start;
        if !exits::is_due(tried) {
            return Ok(false);
        }
        // A way by an expanded place is that place's to find. On a tie, two hubs could each leave it to the other.
        let is_expanded = |visit: &Visit<W>| visit.reached == self.stamp && visit.is_expanded;
        let is_barred = |other: u32| {
            self.prefix.contains(other) || self.visits.get(other as usize).is_some_and(is_expanded)
        };
        match exits::best_exit(tree, is_barred, (place, tried), |_| true)? {
            Exit::Unknown => return Ok(false),
            Exit::None => {}
            Exit::Best { sidetrack, .. } => {
                let (head, extra) = Self::start_of(tree, Fork { detour: NONE, tail: place, sidetrack });
                self.reach(
                    tree,
                    head,
                    self.visits[place as usize].extra.capped_plus(extra),
                    place,
                    sidetrack,
                );
            }
        }
        self.has_skipped = true;
        Ok(true)
    }

    /// [`exits::best_exit`], for the forks at the same place as `first`.
    pub fn best_exit(
        &mut self,
        tree: &mut Tree<W>,
        first: Fork,
        tried: u32,
        is_wanted: impl Fn(u32) -> bool,
    ) -> Result<Exit<W>, Reason> {
        self.prefix.mark(tree, first.detour, first.tail);
        exits::best_exit(tree, |place| self.prefix.contains(place), (first.tail, tried), is_wanted)
    }

    /// Whether a flood over at most so many links shows that the fork leads into a pocket.
    pub fn flood(&mut self, tree: &mut Tree<W>, fork: Fork, links: usize) -> Result<bool, Reason> {
        let (start, _) = Self::start_of(tree, fork);
        self.prefix.mark(tree, fork.detour, fork.tail);
        self.pockets.flood(tree, &self.prefix, start, links)
    }

    /// Whether the last search met no more of its prefix than this place.
    pub fn met_only(&self, place: u32) -> bool {
        !self.has_skipped && self.pockets.bumped.iter().all(|&bumped| bumped == place)
    }

    #[inline]
    fn reach(&mut self, tree: &Tree<W>, place: u32, extra: W, from: u32, by: u32) {
        if self.prefix.contains(place) {
            self.pockets.bumped.push(place);
            return;
        }
        if self.visits.len() < tree.places.len() {
            let blank = Visit { reached: 0, extra, from, by, tainted: 0, pocket: NONE, is_expanded: false };
            self.visits.resize(tree.places.len(), blank);
        }
        let visit = self.visits[place as usize];
        let pockets = [visit.pocket, self.pockets.of_node(|| tree.node_at(place))];
        if (visit.reached == self.stamp && visit.extra <= extra)
            || pockets.into_iter().any(|pocket| self.pockets.is_shut(pocket, &self.prefix, self.stamp))
        {
            return;
        }
        self.visits[place as usize] =
            Visit { reached: self.stamp, extra, from, by, is_expanded: false, ..visit };
        self.queue.push(Reverse((extra.key(), tree.places[place as usize].distance.key(), place, PLACE)));
    }

    /// Whether the tree path from `from` avoids the prefix.
    #[inline]
    fn is_clear(&mut self, tree: &Tree<W>, from: u32) -> bool {
        let mut place = from;
        while !self.prefix.contains(place) && self.visits[place as usize].tainted != self.stamp {
            let here = &tree.places[place as usize];
            if here.parent == NONE || self.prefix.is_behind(here.distance) {
                return true;
            }
            // Stamping on the way is safe, because a clear path ends the search.
            self.visits[place as usize].tainted = self.stamp;
            place = here.parent;
        }
        false
    }

    fn trace(&mut self, mut place: u32) {
        self.taken.clear();
        while let Some(visit) = self.visits.get(place as usize) {
            self.taken.extend(Some(visit.by).filter(|&by| by != NONE));
            place = visit.from;
        }
        self.taken.reverse();
    }

    fn remember_pocket(&mut self) {
        if !self.expanded.is_empty()
            && !self.has_skipped
            && let Some(pocket) = self.pockets.add()
        {
            self.expanded.iter().for_each(|&place| self.visits[place as usize].pocket = pocket);
        }
    }
}
