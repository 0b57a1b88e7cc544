//! Listing a place's sidetracks, least extra first, without searching far for those that may never be needed.
//!
//! Where a head's distance is not known yet, the list ends with a *pending* entry, which stands for all that are left
//! and has a lower bound on their extras. Their links wait behind it, and take its place as they become known.
//!
//! ```text
//!   ... | known | known | pending | link | link | link | ...
//!       \_________________________/
//!          the place's range
//! ```

use std::ops::Range;

use super::Mode;
use super::tree::{Tree, make_room};
use crate::graph::NONE;
use crate::graph::adjacency::Link;
use crate::graph::to_target::Distance;
use crate::{Cost, Reason};

/// Each path may have to look at every pending entry along it, so a tree path has no more than this.
const MOST_PENDING: u32 = 256;
const FEW_LINKS: usize = 16;

/// An edge off the tree, to a node that can reach the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sidetrack<W> {
    /// How much dearer the best path by this edge is than the tree path from its tail. For a link that waits, its weight.
    pub extra: W,
    /// A place.
    pub tail: u32,
    /// A node, which gets a place only when a path goes there. `NONE` in a pending entry.
    pub head: u32,
    /// In a pending entry, how many links wait behind it.
    pub edge: u32,
}

impl<W> Sidetrack<W> {
    #[inline]
    pub fn is_pending(&self) -> bool {
        self.head == NONE
    }
}

/// A link, and its extra or a lower bound on that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rated<W> {
    link: Link<W>,
    extra: W,
    is_bound: bool,
}

impl<W: Cost> Tree<W> {
    /// The indices of a place's sidetracks, least extra first. The last may be pending.
    #[inline]
    pub fn sidetracks_of(&mut self, place: u32) -> Result<Range<u32>, Reason> {
        match self.places[place as usize].sidetracks() {
            Some(known) => Ok(known),
            None => self.list_sidetracks(place),
        }
    }

    /// The sidetrack at an index that a place's range has held, unless all that were pending there lead nowhere.
    #[inline]
    pub fn sidetrack_of(&self, place: u32, index: u32) -> Option<Sidetrack<W>> {
        (index < self.places[place as usize].sidetracks_end).then(|| self.sidetracks[index as usize])
    }

    /// Whether a link from a place is one of its sidetracks, parallel edges aside.
    #[inline]
    pub fn is_sidetrack(&self, tail: u32, link: Link<W>) -> bool {
        let parent = self.places[tail as usize].parent;
        match self.mode {
            _ if link.edge == self.tree_edge(tail) => false,
            Mode::Walks => true,
            _ if link.node == self.node_at(tail) || parent == NONE => false,
            Mode::LooplessByEdges => true,
            Mode::LooplessByNodes => link.node != self.node_at(parent),
        }
    }

    /// What tells the sidetracks of one place apart.
    #[inline]
    pub fn identity(&self, head: u32, edge: u32) -> u32 {
        if self.mode == Mode::LooplessByNodes { head } else { edge }
    }

    /// Whether a place has no sidetrack but to this node, as along a street without junctions.
    #[inline]
    pub fn only_leads_on_or_to(&self, place: u32, node: u32) -> bool {
        let links = self.graph.forward().links.of(self.node_at(place));
        links.len() <= 2 && links.iter().all(|link| link.node == node || link.edge == self.tree_edge(place))
    }

    /// How many places after this one had pending sidetracks when they were listed.
    #[inline]
    pub fn pending_beyond(&self, place: u32) -> u32 {
        self.places.get(self.places[place as usize].parent as usize).map_or(0, |parent| parent.pending_above)
    }

    fn list_sidetracks(&mut self, tail: u32) -> Result<Range<u32>, Reason> {
        self.tick()?;
        let (first, links) = (self.sidetracks.len(), self.graph.forward().links.of(self.node_at(tail)).len());
        if first + links + 1 >= NONE as usize {
            return Err(Reason::Memory);
        }
        make_room(&mut self.sidetracks, self.graph.edges().len());
        let above = self.pending_beyond(tail);
        let is_listed = links <= FEW_LINKS && above == 0 && self.list_plainly(tail);
        let is_pending = !is_listed && {
            self.sidetracks.truncate(first);
            let rated = self.links_off_tree(tail);
            let spare_scans = if above < MOST_PENDING { self.places.len() } else { usize::MAX };
            self.admit(tail, first, rated, Some(spare_scans))?
        };
        let place = &mut self.places[tail as usize];
        (place.sidetracks_start, place.pending_above) = (first as u32, above + u32::from(is_pending));
        Ok(first as u32..place.sidetracks_end)
    }

    /// The usual case, which is twice as fast for it: no parallel edges, and every distance known. Returns whether this
    /// is that case.
    #[inline]
    fn list_plainly(&mut self, tail: u32) -> bool {
        let first = self.sidetracks.len();
        for link in self.graph.forward().of(self.node_at(tail)) {
            if !self.is_sidetrack(tail, link) {
                continue;
            }
            match self.to_target.distance(link.node) {
                Distance::Exact(onward) if self.sidetracks[first..].iter().all(|it| it.head != link.node) => {
                    let extra = self.extra(tail, link.weight, onward);
                    self.sidetracks.push(Sidetrack { extra, tail, head: link.node, edge: link.edge });
                }
                Distance::Unreachable => {}
                _ => return false,
            }
        }
        self.sidetracks[first..].sort_unstable_by_key(|side| (side.extra.key(), side.edge));
        self.meter.generated += (self.sidetracks.len() - first) as u64;
        self.places[tail as usize].sidetracks_end = self.sidetracks.len() as u32;
        true
    }

    fn links_off_tree(&mut self, tail: u32) -> Vec<Rated<W>> {
        let mut rated = std::mem::take(&mut self.rated);
        rated.clear();
        for link in self.graph.forward().of(self.node_at(tail)) {
            if self.is_sidetrack(tail, link) {
                rated.push(Rated { link, extra: W::ZERO, is_bound: false });
            }
        }
        if self.mode == Mode::LooplessByNodes && !rated.is_sorted_by(|a, b| a.link.node < b.link.node) {
            rated.sort_unstable_by_key(|it| (it.link.node, it.link.weight.key(), it.link.edge));
            rated.dedup_by_key(|it| it.link.node);
        }
        rated
    }

    /// Brings an entry that was pending up to date. Returns whether it is still pending, with a bound that cannot wait.
    pub fn rate_again(
        &mut self,
        tail: u32,
        index: u32,
        can_wait: impl Fn(W) -> bool,
    ) -> Result<bool, Reason> {
        let urgent =
            |tree: &Self| tree.sidetrack_of(tail, index).filter(|it| it.is_pending() && !can_wait(it.extra));
        if let Some(entry) =
            urgent(self).filter(|_| self.places[tail as usize].rated_at != self.to_target.progress())
        {
            let mut rated = std::mem::take(&mut self.rated);
            rated.clear();
            rated.extend(self.sidetracks[index as usize + 1..][..entry.edge as usize].iter().map(|it| {
                Rated {
                    link: Link { weight: it.extra, node: it.head, edge: it.edge },
                    extra: W::ZERO,
                    is_bound: false,
                }
            }));
            self.admit(tail, index as usize, rated, None)?;
        }
        Ok(urgent(self).is_some())
    }

    /// Searches further for the distances that are not known.
    pub fn extend_search(&mut self) -> Result<(), Reason> {
        let held = self.bytes();
        self.to_target.extend(&mut self.meter, held)
    }

    /// Rates the links, and writes them from an index on. Returns whether some are pending. With `spare_scans`, the
    /// search may go on for their sake.
    #[inline]
    fn admit(
        &mut self,
        tail: u32,
        first: usize,
        mut rated: Vec<Rated<W>>,
        spare_scans: Option<usize>,
    ) -> Result<bool, Reason> {
        self.places[tail as usize].rated_at = self.to_target.progress();
        let (held, mut kept) = (self.bytes() + size_of_val(&rated[..]), 0);
        for position in 0..rated.len() {
            let link = rated[position].link;
            let distance = match spare_scans {
                Some(spare) => self.to_target.resolve(link.node, spare, &mut self.meter, held)?,
                None => self.to_target.distance(link.node),
            };
            let (onward, is_bound) = match distance {
                Distance::Exact(onward) => (onward, false),
                Distance::AtLeast(onward) => (onward, true),
                Distance::Unreachable => continue,
            };
            rated[kept] = Rated { link, extra: self.extra(tail, link.weight, onward), is_bound };
            kept += 1;
        }
        rated.truncate(kept);
        rated.sort_unstable_by_key(|it| (it.extra.key(), it.is_bound, it.link.edge));
        let (known, waiting) = rated.split_at(rated.iter().position(|it| it.is_bound).unwrap_or(kept));
        let sidetrack = |link: Link<W>, extra| Sidetrack { extra, tail, head: link.node, edge: link.edge };
        let mut end = first;
        let mut put = |entry| {
            match self.sidetracks.get_mut(end) {
                Some(slot) => *slot = entry,
                None => self.sidetracks.push(entry),
            }
            end += 1;
        };
        known.iter().for_each(|it| put(sidetrack(it.link, it.extra)));
        if let Some(least) = waiting.first() {
            put(Sidetrack { extra: least.extra, tail, head: NONE, edge: waiting.len() as u32 });
            waiting.iter().for_each(|it| put(sidetrack(it.link, it.link.weight)));
        }
        let is_pending = !waiting.is_empty();
        self.places[tail as usize].sidetracks_end = (first + known.len()) as u32 + u32::from(is_pending);
        self.meter.generated += known.len() as u64;
        self.rated = rated;
        Ok(is_pending)
    }

    #[inline]
    fn extra(&self, tail: u32, weight: W, onward: W) -> W {
        // A capped sum less the tail's distance comes to the cap again when added to any path's cost.
        weight.capped_plus(onward).minus(self.places[tail as usize].distance)
    }

    /// A copy of one of a place's sidetracks, outside its range. Finding the original could take as long as listing all.
    pub fn copy_of_sidetrack(&mut self, tail: u32, link: Link<W>) -> Result<Option<u32>, Reason> {
        let held = self.bytes();
        let Distance::Exact(onward) = self.to_target.resolve(link.node, usize::MAX, &mut self.meter, held)?
        else {
            return Ok(None);
        };
        let index = u32::try_from(self.sidetracks.len() + 1).map_err(|_| Reason::Memory)? - 1;
        let extra = self.extra(tail, link.weight, onward);
        self.sidetracks.push(Sidetrack { extra, tail, head: link.node, edge: link.edge });
        Ok(Some(index))
    }
}
