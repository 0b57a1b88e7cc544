//! A query by [hub labels](super::hub_labels): short upward searches to the labelled ranks, and then their labels.
//!
//! These searches reach so few ranks that a sorted list holds them. An array by rank would cost a cache miss for
//! each, and in a process's first queries a page fault.

use sunward_core::raw::lesser;

use super::hub_labels::{Entry, HubLabels, Labels, pieces_back_from};
use super::{HEADINGS, Heading, Hierarchy};
use crate::graph::adjacency::Adjacency;
use crate::memory::prefetch;
use crate::pool::Lease;
use crate::{Cost, Meter, Reason};

/// With more ranks waiting, keeping them in order would be slower than the general search.
const MOST_WAITING: usize = 1024;
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Reached<W> {
    distance: W,
    rank: u32,
    /// A position in the list, and the piece from there.
    parent: u32,
    piece: u32,
}

/// An upward search that stops at the labelled ranks.
#[derive(Debug)]
struct ShortSearch<W> {
    /// By rank. The first `settled` are below the labels, and the rest wait or have labels.
    reached: Vec<Reached<W>>,
    settled: usize,
}

#[derive(Debug)]
pub(super) struct LabelMemory<W> {
    searches: [ShortSearch<W>; 2],
    /// Between queries, all unreached.
    by_hub: Vec<W>,
}

impl<W> Default for LabelMemory<W> {
    fn default() -> Self {
        Self {
            searches: [(); 2].map(|()| ShortSearch { reached: Vec::new(), settled: 0 }),
            by_hub: Vec::new(),
        }
    }
}

/// What one heading's search reads.
#[derive(Clone, Copy)]
struct Side<'a, W> {
    links: &'a Adjacency<W>,
    labels: &'a Labels<W>,
    highest: u32,
    lowest_labelled: u32,
}

impl<'a, W: Cost> Side<'a, W> {
    #[inline]
    fn hub(self, rank: u32) -> usize {
        (self.highest - rank) as usize
    }

    #[inline]
    fn label(self, rank: u32) -> &'a [Entry<W>] {
        self.labels.of(self.hub(rank))
    }
}

impl<W: Cost> ShortSearch<W> {
    fn restart(&mut self, sources: impl IntoIterator<Item = (u32, W)>) {
        self.reached.clear();
        self.settled = 0;
        let source =
            |(rank, cost)| Reached { distance: lesser(cost, W::CAP), rank, parent: NO_PARENT, piece: 0 };
        self.reached.extend(sources.into_iter().map(source));
        self.reached.sort_unstable_by_key(|source| (source.rank, source.distance.key()));
        self.reached.dedup_by_key(|source| source.rank);
    }

    fn waiting(&self) -> &[Reached<W>] {
        &self.reached[self.settled..]
    }

    #[inline]
    fn is_done(&self, side: Side<'_, W>) -> bool {
        self.waiting().first().is_none_or(|next| next.rank >= side.lowest_labelled)
    }

    /// Settles the lowest rank that waits. Returns whether the search is still short.
    #[inline]
    fn settle(&mut self, side: Side<'_, W>, meter: &mut Meter) -> bool {
        let (Reached { distance, rank, .. }, parent) = (self.reached[self.settled], self.settled as u32);
        let links = side.links.of(rank);
        self.settled += 1;
        meter.generated += links.len() as u64;
        if self.waiting().len() + links.len() > MOST_WAITING {
            return false;
        }
        for link in links {
            let next = Reached {
                distance: distance.capped_plus(link.weight),
                rank: link.node,
                parent,
                piece: link.edge,
            };
            let position = self.settled + self.waiting().partition_point(|other| other.rank < next.rank);
            match self.reached.get_mut(position).filter(|known| known.rank == next.rank) {
                Some(known) => {
                    *known = std::hint::select_unpredictable(next.distance < known.distance, next, *known)
                }
                None => {
                    if next.rank < side.lowest_labelled {
                        prefetch(side.links.all(), side.links.indices(next.rank).start as usize);
                    } else {
                        side.labels.prefetch(side.hub(next.rank));
                    }
                    self.reached.insert(position, next);
                }
            }
        }
        true
    }

    /// Lowers `by_hub` to the distances by way of each labelled rank that is nearer than `ceiling`.
    #[inline]
    fn spread(&self, side: Side<'_, W>, ceiling: W, by_hub: &mut [W]) {
        for &Reached { distance, rank, .. } in self.waiting() {
            // If a lower rank's label is as good a way to this one, it has this one's useful hubs too.
            if distance < lesser(ceiling, by_hub[side.hub(rank)]) {
                for entry in side.label(rank) {
                    let known = &mut by_hub[usize::from(entry.hub)];
                    *known = lesser(*known, distance.capped_plus(entry.distance));
                }
            }
        }
    }

    /// The positions from one back to its source.
    fn trail(&self, position: usize) -> impl Iterator<Item = Reached<W>> {
        std::iter::successors(Some(self.reached[position]), |step| {
            self.reached.get(step.parent as usize).copied()
        })
    }
}

/// Where one side's half of a path ends: a position in its search, and perhaps one in that rank's label.
#[derive(Clone, Copy, Default)]
struct HalfEnd {
    reached: usize,
    entry: Option<usize>,
}

/// The two searches, and where they meet best.
pub(super) struct LabelMeeting<'a, W: Cost> {
    sides: [Side<'a, W>; 2],
    memory: Lease<LabelMemory<W>>,
    pub cost: W,
    halves: [HalfEnd; 2],
}

impl<W: Cost> Hierarchy<W> {
    fn label_side<'a>(&'a self, labels: &'a HubLabels<W>, heading: Heading) -> Side<'a, W> {
        let (count, labels) = (self.node_count() as u32, labels.side(heading));
        let lowest_labelled = count - labels.hub_count() as u32;
        Side { links: self.links(heading), labels, highest: count - 1, lowest_labelled }
    }

    fn label_memory(&self, labels: &HubLabels<W>) -> Lease<LabelMemory<W>> {
        let mut memory = self.label_memories.lease();
        memory.by_hub.resize(labels.hub_count(), W::UNREACHED);
        memory
    }

    /// Each end is ranks, with the cost of starting there. `None` if the general search must answer instead.
    pub(super) fn meet_by_labels(
        &self,
        ends: [impl IntoIterator<Item = (u32, W)>; 2],
        meter: &mut Meter,
    ) -> Result<Option<LabelMeeting<'_, W>>, Reason> {
        let Some(labels) = &self.labels else { return Ok(None) };
        let (sides, mut memory) =
            (HEADINGS.map(|heading| self.label_side(labels, heading)), self.label_memory(labels));
        memory.searches.iter_mut().zip(ends).for_each(|(search, sources)| search.restart(sources));
        // The two take turns, so that each works while the other waits for memory.
        let mut is_busy = true;
        while std::mem::take(&mut is_busy) {
            for (search, side) in memory.searches.iter_mut().zip(sides) {
                if !search.is_done(side) {
                    meter.tick(|| 0)?;
                    if !search.settle(side, meter) {
                        return Ok(None);
                    }
                    is_busy = true;
                }
            }
        }
        for _ in memory.searches.iter().flat_map(ShortSearch::waiting) {
            meter.tick(|| 0)?;
        }
        let mut meeting = LabelMeeting { sides, memory, cost: W::UNREACHED, halves: Default::default() };
        meeting.meet_below_labels();
        meeting.meet_at_hubs();
        Ok(Some(meeting))
    }

    /// The ranks that a shortest path from or to these may have as its highest, with their distances. `None` if
    /// the general search must find them instead.
    pub(super) fn hubs_by_labels(
        &self,
        sources: impl IntoIterator<Item = (u32, W)>,
        heading: Heading,
        meter: &mut Meter,
    ) -> Result<Option<Vec<(u32, W)>>, Reason> {
        let Some(labels) = &self.labels else { return Ok(None) };
        let (side, mut memory) = (self.label_side(labels, heading), self.label_memory(labels));
        let LabelMemory { searches: [search, _], by_hub } = &mut *memory;
        search.restart(sources);
        meter.tick(|| 0)?;
        while !search.is_done(side) {
            meter.tick(|| 0)?;
            if !search.settle(side, meter) {
                return Ok(None);
            }
        }
        search.spread(side, W::UNREACHED, by_hub);
        let mut hubs = Vec::with_capacity(128);
        hubs.extend(search.reached[..search.settled].iter().map(|it| (it.rank, it.distance)));
        for entry in search.waiting().iter().flat_map(|it| side.label(it.rank)) {
            let distance = std::mem::replace(&mut by_hub[usize::from(entry.hub)], W::UNREACHED);
            hubs.extend(
                (distance != W::UNREACHED).then_some((side.highest - u32::from(entry.hub), distance)),
            );
        }
        Ok(Some(hubs))
    }
}

impl<W: Cost> LabelMeeting<'_, W> {
    fn meet_below_labels(&mut self) {
        let ([up, down], mut at) = (&self.memory.searches, [0; 2]);
        while at[0] < up.settled && at[1] < down.settled {
            let (a, b) = (up.reached[at[0]], down.reached[at[1]]);
            if a.rank == b.rank && a.distance.capped_plus(b.distance) < self.cost {
                self.cost = a.distance.capped_plus(b.distance);
                self.halves = at.map(|reached| HalfEnd { reached, entry: None });
            }
            at = [at[0] + usize::from(a.rank <= b.rank), at[1] + usize::from(b.rank <= a.rank)];
        }
    }

    fn meet_at_hubs(&mut self) {
        let (LabelMemory { searches: [up, down], by_hub }, [forward, backward]) =
            (&mut *self.memory, self.sides);
        let ceiling = self.cost;
        up.spread(forward, ceiling, by_hub);
        let mut best_hub = None;
        for (reached, end) in (down.settled..).zip(down.waiting()).filter(|(_, end)| end.distance < ceiling) {
            for (position, entry) in backward.label(end.rank).iter().enumerate() {
                let before = by_hub[usize::from(entry.hub)];
                let through = before.capped_plus(end.distance.capped_plus(entry.distance));
                if through < self.cost && before != W::UNREACHED {
                    (self.cost, best_hub) = (through, Some((entry.hub, before)));
                    self.halves[1] = HalfEnd { reached, entry: Some(position) };
                }
            }
        }
        // The pass that clears the distances also finds which label gave the best hub its own.
        for (reached, start) in (up.settled..).zip(up.waiting()).filter(|(_, start)| start.distance < ceiling)
        {
            for (position, entry) in forward.label(start.rank).iter().enumerate() {
                by_hub[usize::from(entry.hub)] = W::UNREACHED;
                if let Some((hub, before)) = best_hub
                    && hub == entry.hub
                    && before == start.distance.capped_plus(entry.distance)
                {
                    self.halves[0] = HalfEnd { reached, entry: Some(position) };
                }
            }
        }
    }

    /// Appends the pieces from the meeting back to one side's source, and returns that rank.
    pub fn trace(&self, side: usize, pieces: &mut Vec<u32>) -> u32 {
        let (search, HalfEnd { reached, entry }) = (&self.memory.searches[side], self.halves[side]);
        let mut rank = search.reached[reached].rank;
        if let Some(position) = entry {
            pieces.extend(pieces_back_from(self.sides[side].label(rank), position));
        }
        for step in search.trail(reached) {
            pieces.extend((step.parent != NO_PARENT).then_some(step.piece));
            rank = step.rank;
        }
        rank
    }
}
