//! Distances to every node by PHAST (Delling et al.): one upward search, then one sweep down the ranks.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use sunward_core::raw::{greater, lesser};

use super::{Heading, Hierarchy};
use crate::graph::NodeId;
use crate::{Cost, Error, Meter, Reason, memory};

/// In 32 bits: above every distance, and low enough that adding a weight cannot overflow.
const NARROW_UNREACHED: u32 = 1 << 31;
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
    /// No path that only goes down costs more.
    longest_descent: W,
    /// By falling rank of the head.
    arcs: OnceLock<Vec<DownwardArc<W>>>,
    /// The same, for when every distance fits. Half as many bytes of distances stay in a faster cache.
    narrow_arcs: OnceLock<Vec<DownwardArc<u32>>>,
}

impl<W: Cost> Hierarchy<W> {
    /// Made on first use.
    fn sweep(&self, heading: Heading) -> &Sweep<W> {
        let side = usize::from(heading == Heading::Backward && self.parts.backward.is_some());
        self.sweeps[side].get_or_init(|| {
            let (mut node_of_rank, mut descents) =
                (vec![0; self.node_count()], vec![W::ZERO; self.node_count()]);
            (0..).zip(&self.parts.ranks).for_each(|(node, &rank)| node_of_rank[rank as usize] = node);
            for rank in (0..self.parts.core_start).rev() {
                let links = self.links(heading.opposite()).of(rank).iter();
                descents[rank as usize] = links
                    .map(|link| descents[link.node as usize].capped_plus(link.weight))
                    .fold(W::ZERO, greater);
            }
            let longest_descent = descents.into_iter().fold(W::ZERO, greater);
            Sweep { node_of_rank, longest_descent, arcs: OnceLock::new(), narrow_arcs: OnceLock::new() }
        })
    }

    fn downward_arcs<V>(&self, heading: Heading, convert: impl Fn(W) -> V) -> Vec<DownwardArc<V>> {
        let (links, node_of_rank) = (self.links(heading.opposite()), &self.sweep(heading).node_of_rank);
        let mut arcs = memory::large_vec(links.all().len());
        for rank in (0..self.parts.core_start).rev() {
            let head = node_of_rank[rank as usize];
            arcs.extend(links.of(rank).iter().map(|link| DownwardArc {
                tail: node_of_rank[link.node as usize],
                head,
                weight: convert(link.weight),
            }));
        }
        arcs
    }

    /// By node, the distance from the nearest source, or backwards to it. Each node swept counts as an expansion.
    pub fn distances_to_all(
        &self,
        sources: impl IntoIterator<Item = (NodeId, W)>,
        heading: Heading,
        meter: &mut Meter,
    ) -> Result<Vec<W>, Error> {
        let sweep = meter.off_the_clock(|| self.sweep(heading));
        let origins = sources.into_iter().map(|(node, offset)| (self.rank_of(node.0), offset));
        let upward = self.search_upward(origins, heading, true, meter)?;
        if meter.expansions_left() < u64::from(self.parts.core_start) {
            return Err(Reason::Expansions.into());
        }
        meter.expanded += u64::from(self.parts.core_start);
        let seeds = upward
            .reached()
            .iter()
            .filter_map(|&rank| Some((sweep.node_of_rank[rank as usize], upward.distance(rank)?)));
        let longest =
            seeds.clone().map(|seed| seed.1).fold(W::ZERO, greater).capped_plus(sweep.longest_descent);
        if W::INTEGER && longest < W::CAP && longest.key() < NARROW_UNREACHED.into() {
            let narrow = |cost: W| cost.key() as u32;
            let arcs =
                meter.off_the_clock(|| sweep.narrow_arcs.get_or_init(|| self.downward_arcs(heading, narrow)));
            let mut distances = vec![NARROW_UNREACHED; self.node_count()];
            seeds.for_each(|(node, distance)| distances[node as usize] = narrow(distance));
            relax(arcs, &mut distances, meter, |before, weight| before + weight)?;
            let widen =
                |&it: &u32| if it == NARROW_UNREACHED { W::UNREACHED } else { W::from_key(it.into()) };
            let mut widened = memory::large_vec(distances.len());
            widened.extend(distances.iter().map(widen));
            return Ok(widened);
        }
        let arcs =
            meter.off_the_clock(|| sweep.arcs.get_or_init(|| self.downward_arcs(heading, |weight| weight)));
        let mut distances = memory::filled(W::UNREACHED, self.node_count());
        seeds.for_each(|(node, distance)| distances[node as usize] = distance);
        relax(arcs, &mut distances, meter, |before, weight| {
            select_unpredictable(before == W::UNREACHED, before, before.capped_plus(weight))
        })?;
        if distances.contains(&W::CAP) { Err(Error::Overflow) } else { Ok(distances) }
    }
}

fn relax<V: Cost>(
    arcs: &[DownwardArc<V>],
    distances: &mut [V],
    meter: &mut Meter,
    plus: impl Fn(V, V) -> V,
) -> Result<(), Reason> {
    for arcs in arcs.chunks(ARCS_PER_CHECK) {
        meter.interruption()?;
        for &DownwardArc { tail, head, weight } in arcs {
            distances[head as usize] =
                lesser(distances[head as usize], plus(distances[tail as usize], weight));
        }
        meter.generated += arcs.len() as u64;
    }
    Ok(())
}
