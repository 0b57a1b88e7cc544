//! Hub labels (Abraham et al.) for the top of a hierarchy, where a query would spend most of its time.
//!
//! A rank's *label* is what an upward search from it would find, less the ranks that no query needs. Every shortest
//! path between two labelled ranks passes a *hub* that is in both labels. Hubs are numbered down from the highest rank.

use sunward_core::raw::lesser;

use super::{Heading, Parts};
use crate::graph::adjacency::{Adjacency, Link};
use crate::memory::{large_vec, prefetch};
use crate::{Cost, Meter, Reason};

/// Hubs are numbered in 16 bits.
const MOST_HUBS: usize = 1 << 16;
/// One rank in this many gets a label. Below those, an upward search on roads settles about ten ranks.
const RANKS_PER_HUB: usize = 32;
/// Or in a small graph half of the ranks, up to this many.
const FEW_HUBS: usize = 256;
/// Labelling ends after reading this many entries for each link of the hierarchy.
const WORK_PER_LINK: usize = 200;
/// What a small graph may take beyond its share, in links.
const ALLOWANCE: usize = 10_000;
/// If the mean search up to the labels reads more links, the general search is faster, since it stalls.
const MOST_LINKS_SEARCHED: usize = 300;
const SAMPLES: usize = 64;

/// The best way from a label's own rank up to one hub, or backwards from the hub down.
#[derive(Clone, Copy, Debug)]
pub struct Entry<W> {
    /// The cost of that way.
    pub distance: W,
    /// Its piece that touches the hub.
    pub piece: u32,
    /// The hub.
    pub hub: u16,
    /// The position in this label of the hub at the other end of `piece`, which is later.
    pub parent: u16,
}

/// The labels of one heading, by hub. Each ends with the entry for its own rank.
#[derive(Debug)]
pub struct Labels<W> {
    /// Where each label starts, and then where the last one ends.
    pub starts: Vec<u32>,
    /// Those of a label are in the order of their hubs.
    pub entries: Vec<Entry<W>>,
}

impl<W: Cost> Labels<W> {
    pub(super) fn hub_count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    #[inline]
    pub(super) fn of(&self, hub: usize) -> &[Entry<W>] {
        &self.entries[self.starts[hub] as usize..self.starts[hub + 1] as usize]
    }

    #[inline]
    pub(super) fn prefetch(&self, hub: usize) {
        let label = self.of(hub);
        (0..label.len().min(64)).step_by(4).for_each(|position| prefetch(label, position));
    }

    /// Whether every query stays in bounds and ends.
    pub(super) fn is_sound(&self, pieces: usize) -> bool {
        let fits = |own: usize| {
            let label = self.of(own);
            let leads_on = |(position, entry): (usize, &Entry<W>)| {
                (position + 1..label.len()).contains(&entry.parent.into())
                    & (usize::from(entry.hub) < own)
                    & ((entry.piece as usize) < pieces)
                    & entry.distance.is_valid()
            };
            label.split_last().is_some_and(|(last, higher)| {
                (usize::from(last.hub), last.distance) == (own, W::ZERO)
                    && higher.iter().enumerate().fold(true, |all, entry| all & leads_on(entry))
            })
        };
        self.starts.is_sorted()
            && self.starts.last().is_some_and(|&end| end as usize == self.entries.len())
            && (0..self.hub_count()).all(fits)
    }
}

/// The pieces from the hub at a position in a label back to the label's own rank.
pub(super) fn pieces_back_from<W>(label: &[Entry<W>], position: usize) -> impl Iterator<Item = u32> {
    let positions = std::iter::successors(Some(position), |&at| Some(label[at].parent.into()));
    positions.take_while(|&at| at + 1 < label.len()).map(|at| label[at].piece)
}

/// A set of labels for each set of the hierarchy's links, forward first.
#[derive(Debug)]
pub struct HubLabels<W>(pub Vec<Labels<W>>);

impl<W: Cost> HubLabels<W> {
    #[inline]
    pub(super) fn side(&self, heading: Heading) -> &Labels<W> {
        &self.0[if heading == Heading::Forward { 0 } else { self.0.len() - 1 }]
    }

    pub(super) fn hub_count(&self) -> usize {
        self.0[0].hub_count()
    }

    /// Labels the highest ranks, in about as much memory as the links take. `None` if there is a core, since labels
    /// are made from those above, or if the graph is too dense for so few to help.
    pub(super) fn build(parts: &Parts<W>, meter: &Meter) -> Result<Option<Self>, Reason> {
        let rank_count = parts.ranks.len();
        let hub_count = (rank_count / RANKS_PER_HUB).max(FEW_HUBS.min(rank_count / 2)).min(MOST_HUBS);
        if hub_count == 0 || (parts.core_start as usize) < rank_count {
            return Ok(None);
        }
        let sides = Vec::from_iter(std::iter::once(&parts.forward).chain(&parts.backward));
        let most_entries = (parts.forward.all().len() + ALLOWANCE).min(1 << 31);
        let held = sides.iter().map(|links| size_of_val(links.all())).sum::<usize>();
        // The runs that are written next take about as much as one set of labels.
        meter.check_memory(
            held + (sides.len() + 1) * most_entries.min(hub_count * hub_count) * size_of::<Entry<W>>(),
        )?;
        let empty = |_| Labels { starts: vec![0], entries: large_vec(most_entries + hub_count) };
        let mut labels = Self(sides.iter().map(empty).collect());
        let mut builder = Builder::new(hub_count, rank_count);
        let most_work = (WORK_PER_LINK * sides.len()).saturating_mul(most_entries);
        for hub in 0..hub_count {
            if builder.work > most_work || labels.0.iter().any(|side| side.entries.len() > most_entries) {
                break;
            }
            meter.interruption()?;
            for (side, links) in sides.iter().enumerate() {
                builder.merge(hub, links, &labels.0[side]);
                builder.prune(&labels.0[sides.len() - 1 - side]);
                builder.finish(&mut labels.0[side]);
            }
        }
        labels.0.iter_mut().for_each(|side| side.entries.shrink_to_fit());
        let lowest_labelled = (rank_count - labels.hub_count()) as u32;
        Ok(are_searches_short(&parts.forward, lowest_labelled).then_some(labels))
    }
}

/// Whether upward searches from a sample of ranks reach few others before they stop at the labels.
fn are_searches_short<W: Cost>(links: &Adjacency<W>, lowest_labelled: u32) -> bool {
    let mut total = 0;
    for sample in 0..SAMPLES {
        let mut reached =
            std::collections::BTreeSet::from([(lowest_labelled as usize * sample / SAMPLES) as u32]);
        while let Some(rank) = reached.pop_first().filter(|&rank| rank < lowest_labelled) {
            reached.extend(links.of(rank).iter().map(|link| link.node));
            total += links.of(rank).len();
        }
    }
    total <= SAMPLES * MOST_LINKS_SEARCHED
}

/// The last step of the best way to a hub.
#[derive(Clone, Copy, Default)]
struct Arrival {
    piece: u32,
    parent_hub: u16,
    is_kept: bool,
    position: u16,
}

/// One label in the making. Its arrays are by hub.
struct Builder<W> {
    rank_count: usize,
    distances: Vec<W>,
    arrivals: Vec<Arrival>,
    candidates: Vec<u16>,
    /// Entries read so far.
    work: usize,
}

impl<W: Cost> Builder<W> {
    fn new(hub_count: usize, rank_count: usize) -> Self {
        let (distances, arrivals) = (vec![W::UNREACHED; hub_count], vec![Arrival::default(); hub_count]);
        Self { rank_count, distances, arrivals, candidates: Vec::new(), work: 0 }
    }

    #[inline]
    fn offer(&mut self, hub: u16, distance: W, piece: u32, parent_hub: u16) {
        let known = &mut self.distances[usize::from(hub)];
        if distance < *known {
            self.candidates.extend((*known == W::UNREACHED).then_some(hub));
            *known = distance;
            self.arrivals[usize::from(hub)] = Arrival { piece, parent_hub, ..Arrival::default() };
        }
    }

    /// Gathers the labels of the ranks that this one links to.
    fn merge(&mut self, own: usize, links: &Adjacency<W>, labels: &Labels<W>) {
        let highest = self.rank_count - 1;
        self.offer(own as u16, W::ZERO, 0, own as u16);
        for &Link { weight, node, edge } in links.of((highest - own) as u32) {
            let next = highest - node as usize;
            let label = labels.of(next);
            self.offer(next as u16, lesser(weight, W::CAP), edge, own as u16);
            for entry in &label[..label.len() - 1] {
                let parent_hub = label[usize::from(entry.parent)].hub;
                self.offer(entry.hub, weight.capped_plus(entry.distance), entry.piece, parent_hub);
            }
            self.work += label.len();
        }
        self.candidates.sort_unstable();
    }

    /// Keeps the hubs to which no way by a higher one is as good, and those on the ways to them.
    fn prune(&mut self, opposite: &Labels<W>) {
        let Self { distances, arrivals, candidates, work, .. } = self;
        for &hub in &candidates[..candidates.len() - 1] {
            let hub = usize::from(hub);
            let is_needed = arrivals[hub].is_kept || {
                let label = opposite.of(hub);
                let is_as_good = |entry: &Entry<W>| {
                    let up = distances[usize::from(entry.hub)];
                    (up != W::UNREACHED) & (up.capped_plus(entry.distance) <= distances[hub])
                };
                *work += label.len();
                // The nearest hubs come last, and are the likeliest.
                !label[..label.len() - 1].iter().rev().any(is_as_good)
            };
            if is_needed {
                arrivals[hub].is_kept = true;
                let parent = usize::from(arrivals[hub].parent_hub);
                arrivals[parent].is_kept = true;
            }
        }
        arrivals[usize::from(candidates[candidates.len() - 1])].is_kept = true;
    }

    fn finish(&mut self, labels: &mut Labels<W>) {
        let Self { distances, arrivals, candidates, .. } = self;
        let kept =
            Vec::from_iter(candidates.iter().copied().filter(|&hub| arrivals[usize::from(hub)].is_kept));
        for (position, &hub) in kept.iter().enumerate() {
            arrivals[usize::from(hub)].position = position as u16;
        }
        labels.entries.extend(kept.iter().map(|&hub| {
            let Arrival { piece, parent_hub, .. } = arrivals[usize::from(hub)];
            let parent = arrivals[usize::from(parent_hub)].position;
            Entry { distance: distances[usize::from(hub)], piece, hub, parent }
        }));
        labels.starts.push(labels.entries.len() as u32);
        candidates.drain(..).for_each(|hub| distances[usize::from(hub)] = W::UNREACHED);
    }
}
