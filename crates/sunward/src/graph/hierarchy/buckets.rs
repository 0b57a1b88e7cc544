//! Distance tables (Knopp et al.): each column's node leaves its distance in a bucket at every node of its
//! upward search, and each row's node reads the buckets on its own.

use foldhash::HashMap;
use rayon::prelude::*;

use super::dense_buckets::DenseBuckets;
use super::{Heading, Hierarchy};
use crate::Meter;
use crate::graph::adjacency::grouped;
use crate::graph::ends::Ends;
use crate::{Cost, Reason};
use sunward_core::raw::lesser;

pub(in crate::graph) struct Buckets<W> {
    /// By rank, the number of its bucket.
    numbers: HashMap<u32, u32>,
    starts: Vec<u32>,
    /// A distance, and its column.
    entries: Vec<(W, u32)>,
    dense: DenseBuckets,
}

impl<W: Cost> Hierarchy<W> {
    /// The ranks of an upward search and their distances, less those that a higher rank offers a better way to.
    fn hubs(
        &self,
        ends: &Ends<W>,
        heading: Heading,
        through_core: bool,
        meter: &mut Meter,
    ) -> Result<Vec<(u32, W)>, Reason> {
        let sources = self.ranked(ends.iter());
        if let Some(hubs) = self.hubs_by_labels(sources.clone(), heading, meter)? {
            return Ok(hubs);
        }
        let search = self.search_upward(sources, heading, through_core, meter)?;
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
        columns: &[Ends<W>],
        heading: Heading,
        held: usize,
        meter: &mut Meter,
    ) -> Result<(Buckets<W>, u64), Reason> {
        let (mut searches, mut entries) = (Vec::new(), 0);
        for batch in columns.chunks(1024) {
            let search = |ends: &Ends<W>| {
                let mut meter = Meter::start(meter.remaining());
                Ok((self.hubs(ends, heading, false, &mut meter)?, meter.expanded))
            };
            let batch = batch.par_iter().map(search).collect::<Result<Vec<_>, Reason>>()?;
            entries += batch.iter().map(|(hubs, _)| hubs.len()).sum::<usize>();
            searches.extend(batch);
            // Each entry is held twice while they are grouped.
            meter.check(held + 2 * entries * size_of::<(W, u32)>())?;
            if entries > u32::MAX as usize {
                return Err(Reason::Memory);
            }
        }
        let mut numbers = HashMap::default();
        for (rank, _) in searches.iter_mut().flat_map(|(hubs, _)| hubs) {
            let next = numbers.len() as u32;
            *rank = *numbers.entry(*rank).or_insert(next);
        }
        let all = (searches.iter().zip(0..)).flat_map(|((hubs, _), column)| {
            hubs.iter().map(move |&(bucket, distance)| (bucket, (distance, column)))
        });
        let (starts, entries) = grouped(numbers.len(), all, (W::ZERO, 0));
        meter.interruption()?;
        let each = starts.windows(2).map(|ends| &entries[ends[0] as usize..ends[1] as usize]);
        let room = meter.max_memory().saturating_sub(held + 2 * size_of_val(&entries[..]));
        let dense = DenseBuckets::new(each, columns.len(), room);
        Ok((Buckets { numbers, starts, entries, dense }, searches.iter().map(|search| search.1).sum()))
    }

    /// Sets each cell of `row`, which is unreached, to its distance from `origin`, which searches upwards against the buckets' heading.
    pub fn fill_row(
        &self,
        origin: &Ends<W>,
        heading: Heading,
        buckets: &Buckets<W>,
        row: &mut [W],
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let mut hubs = self.hubs(origin, heading, true, meter)?;
        hubs.retain_mut(|(rank, _)| buckets.numbers.get(rank).map(|&bucket| *rank = bucket).is_some());
        buckets.dense.fill_row(&mut hubs, row);
        for (bucket, up) in hubs {
            let [start, end] = [bucket, bucket + 1].map(|bucket| buckets.starts[bucket as usize] as usize);
            for &(down, column) in &buckets.entries[start..end] {
                row[column as usize] = lesser(row[column as usize], up.capped_plus(down));
            }
        }
        Ok(())
    }
}
