//! Distance tables (Knopp et al.): each column's node leaves its distance in a bucket at every node of its
//! upward search, and each row's node reads the buckets on its own.

use rayon::prelude::*;

use super::{Heading, Hierarchy};
use crate::Meter;
use crate::graph::NodeId;
use crate::{Cost, Reason};
use sunward_core::raw::lesser;

/// Sorted by rank: a column, and its distance.
pub(in crate::graph) struct Buckets<W> {
    ranks: Vec<(u32, std::ops::Range<usize>)>,
    entries: Vec<(W, u32)>,
}

impl<W: Cost> Hierarchy<W> {
    /// The ranks of an upward search and their distances, less those that a higher rank offers a better way to.
    fn hubs(
        &self,
        node: NodeId,
        heading: Heading,
        through_core: bool,
        meter: &mut Meter,
    ) -> Result<Vec<(u32, W)>, Reason> {
        let search = self.search_upward([(self.rank_of(node.0), W::ZERO)], heading, through_core, meter)?;
        let back = self.links(heading.opposite());
        let useful = search
            .reached()
            .iter()
            .filter(|&&rank| rank >= self.parts.core_start || !search.is_stalled(rank, back));
        Ok(useful.filter_map(|&rank| Some((rank, search.distance(rank)?))).collect())
    }

    /// Also returns how many nodes it expanded. `held` is the memory in use already.
    pub fn buckets(
        &self,
        columns: &[NodeId],
        heading: Heading,
        held: usize,
        meter: &mut Meter,
    ) -> Result<(Buckets<W>, u64), Reason> {
        let (mut searches, mut entries) = (Vec::new(), 0);
        for batch in columns.chunks(1024) {
            let search = |&node: &NodeId| {
                let mut meter = Meter::start(meter.remaining());
                Ok((self.hubs(node, heading, false, &mut meter)?, meter.expanded))
            };
            let batch = batch.par_iter().map(search).collect::<Result<Vec<_>, Reason>>()?;
            entries += batch.iter().map(|(hubs, _)| hubs.len()).sum::<usize>();
            searches.extend(batch);
            // Each entry is held three times over while they are sorted.
            meter.check(held + 3 * entries * size_of::<(W, u32)>())?;
        }
        let mut all: Vec<(u32, u32, W)> = (searches.iter().zip(0..))
            .flat_map(|((hubs, _), column)| {
                hubs.iter().map(move |&(rank, distance)| (rank, column, distance))
            })
            .collect();
        all.par_sort_unstable_by_key(|&(rank, column, _)| u64::from(rank) << 32 | u64::from(column));
        let mut end = 0;
        let bucket = |entries: &[(u32, u32, W)]| {
            end += entries.len();
            (entries[0].0, end - entries.len()..end)
        };
        let ranks = all.chunk_by(|a, b| a.0 == b.0).map(bucket).collect();
        let entries = all.iter().map(|&(_, column, distance)| (distance, column)).collect();
        Ok((Buckets { ranks, entries }, searches.iter().map(|search| search.1).sum()))
    }

    /// Lowers each cell of `row` to its distance from `origin`, which searches upwards against the buckets' heading.
    pub fn fill_row(
        &self,
        origin: NodeId,
        heading: Heading,
        buckets: &Buckets<W>,
        row: &mut [W],
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        for (rank, up) in self.hubs(origin, heading, true, meter)? {
            if let Ok(index) = buckets.ranks.binary_search_by_key(&rank, |bucket| bucket.0) {
                for &(down, column) in &buckets.entries[buckets.ranks[index].1.clone()] {
                    row[column as usize] = lesser(row[column as usize], up.capped_plus(down));
                }
            }
        }
        Ok(())
    }
}
