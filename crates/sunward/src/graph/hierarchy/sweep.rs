//! Distances to every node by PHAST (Delling et al.): one upward search, then one sweep down the ranks.

use std::hint::select_unpredictable;

use super::{Heading, Hierarchy};
use crate::Meter;
use crate::graph::NodeId;
use crate::{Cost, Reason, memory};
use sunward_core::raw::lesser;

/// The limits are checked after this many arcs.
const ARCS_PER_CHECK: usize = 1 << 16;

/// A downward link, between nodes rather than ranks, so that the distances need no reordering.
#[derive(Clone, Copy, Debug)]
pub(super) struct DownwardArc<W> {
    tail: u32,
    head: u32,
    weight: W,
}

/// The links in one flat list, so that the sweep has no inner loop whose length the processor must guess.
#[derive(Debug)]
pub(super) struct Sweep<W> {
    node_of_rank: Vec<u32>,
    /// By falling rank of the head.
    arcs: Vec<DownwardArc<W>>,
}

impl<W: Cost> Hierarchy<W> {
    /// Made on first use.
    fn sweep(&self, heading: Heading) -> &Sweep<W> {
        let side = usize::from(heading == Heading::Backward && self.parts.backward.is_some());
        self.sweeps[side].get_or_init(|| {
            let (links, mut node_of_rank) = (self.links(heading.opposite()), vec![0; self.node_count()]);
            (0..).zip(&self.parts.ranks).for_each(|(node, &rank)| node_of_rank[rank as usize] = node);
            let mut arcs = memory::large_vec(links.all().len());
            for rank in (0..self.parts.core_start).rev() {
                let head = node_of_rank[rank as usize];
                arcs.extend(links.of(rank).iter().map(|link| DownwardArc {
                    tail: node_of_rank[link.node as usize],
                    head,
                    weight: link.weight,
                }));
            }
            Sweep { node_of_rank, arcs }
        })
    }

    /// By node, the distance from the nearest source, or backwards to it. Each node swept counts as an expansion.
    pub fn distances_to_all(
        &self,
        sources: impl IntoIterator<Item = (NodeId, W)>,
        heading: Heading,
        meter: &mut Meter,
    ) -> Result<Vec<W>, Reason> {
        let Sweep { node_of_rank, arcs } = meter.off_the_clock(|| self.sweep(heading));
        let origins = sources.into_iter().map(|(node, offset)| (self.rank_of(node.0), offset));
        let upward = self.search_upward(origins, heading, true, meter)?;
        if meter.expansions_left() < u64::from(self.parts.core_start) {
            return Err(Reason::Expansions);
        }
        let mut distances = memory::filled(W::UNREACHED, self.node_count());
        for &rank in upward.reached() {
            distances[node_of_rank[rank as usize] as usize] = upward.distance(rank).unwrap_or(W::UNREACHED);
        }
        for arcs in arcs.chunks(ARCS_PER_CHECK) {
            meter.interruption()?;
            for &DownwardArc { tail, head, weight } in arcs {
                let before = distances[tail as usize];
                let through =
                    select_unpredictable(before == W::UNREACHED, before, before.capped_plus(weight));
                distances[head as usize] = lesser(distances[head as usize], through);
            }
        }
        meter.expanded += u64::from(self.parts.core_start);
        meter.generated += arcs.len() as u64;
        Ok(distances)
    }
}
