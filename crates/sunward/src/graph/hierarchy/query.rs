//! One shortest path: a climb from each end.

use super::climb::Climb;
use super::unpack::Unpacked;
use super::{Heading, Hierarchy, damaged};
use crate::graph::{Graph, GraphPath, NONE, NodeId};
use crate::limits::Meter;
use crate::pool::Lease;
use crate::{Cost, Error, Reason};

const HEADINGS: [Heading; 2] = [Heading::Forward, Heading::Backward];

/// Two climbs, and the best rank at which they have met.
struct Summit<W> {
    climbs: [Lease<Climb>; 2],
    cost: W,
    rank: u32,
}

impl<W: Cost> Summit<W> {
    #[inline]
    fn meet(&mut self, rank: u32) {
        if let [Some(up), Some(down)] = self.climbs.each_ref().map(|climb| climb.distance::<W>(rank))
            && up.capped_plus(down) < self.cost
        {
            (self.cost, self.rank) = (up.capped_plus(down), rank);
        }
    }
}

impl<W: Cost> Hierarchy<W> {
    fn summit<E: IntoIterator<Item = (NodeId, W)>>(
        &self,
        ends: [E; 2],
        meter: &mut Meter,
    ) -> Result<Summit<W>, Reason> {
        let climbs = ends
            .map(|end| self.climb_from_any(end.into_iter().map(|(node, cost)| (self.rank_of(node.0), cost))));
        let mut summit = Summit { climbs, cost: W::UNREACHED, rank: NONE };
        let (links, core_start) = (HEADINGS.map(|heading| self.links(heading)), self.parts.core_start);
        let mut next = summit.climbs.each_mut().map(|climb| climb.next_beneath(core_start).unwrap_or(NONE));
        // Lowest rank first, so that a short path is met early and cuts off the higher climbs.
        while next != [NONE; 2] {
            let side = usize::from(next[1] < next[0]);
            let rank = next[side];
            if next[0] == next[1] {
                summit.meet(rank);
            }
            let climb = &mut summit.climbs[side];
            if climb.distance(rank).is_some_and(|distance: W| distance < summit.cost)
                && !climb.is_stalled(rank, links[1 - side])
            {
                meter.tick(|| 0)?;
                climb.relax(rank, links[side], meter);
            }
            next[side] = climb.next_beneath(core_start).unwrap_or(NONE);
        }
        if self.core_size() > 0 {
            self.cross_core(&mut summit, meter)?;
        }
        Ok(summit)
    }

    /// Bidirectional Dijkstra, from all the places where the climbs entered the core.
    fn cross_core(&self, summit: &mut Summit<W>, meter: &mut Meter) -> Result<(), Reason> {
        for index in 0..summit.climbs[0].reached().len() {
            summit.meet(summit.climbs[0].reached()[index]);
        }
        while let [Some(forward), Some(backward)] = summit.climbs.each_mut().map(|climb| climb.next_in_core())
            && W::from_key(forward.0).capped_plus(W::from_key(backward.0)) < summit.cost
        {
            meter.tick(|| summit.climbs.iter().map(|climb| climb.bytes()).sum())?;
            let side = usize::from(summit.climbs[1].core_front() < summit.climbs[0].core_front());
            let (rank, links) = ([forward.1, backward.1][side], self.links(HEADINGS[side]));
            summit.climbs[side].relax_in_core(rank, links, meter);
            links.of(rank).iter().for_each(|link| summit.meet(link.node));
        }
        Ok(())
    }

    /// The distance in the graph as it was prepared.
    pub fn distance(&self, ends: [NodeId; 2], meter: &mut Meter) -> Result<Option<W>, Reason> {
        let summit = self.summit(ends.map(|end| [(end, W::ZERO)]), meter)?;
        Ok((summit.rank != NONE).then_some(summit.cost))
    }

    /// A shortest walk in the graph as it was prepared, from any of the first ends to any of the second. Its own
    /// cost leaves out their offsets.
    pub fn walk(
        &self,
        graph: &Graph<W>,
        ends: [impl Iterator<Item = (NodeId, W)> + Clone; 2],
        meter: &mut Meter,
    ) -> Result<Option<Unpacked<W>>, Error> {
        let summit = self.summit(ends.clone(), meter)?;
        if summit.rank == NONE {
            return Ok(None);
        }
        let used = |side: usize| {
            let origin = summit.climbs[side].origin_of(summit.rank);
            let at_origin = ends[side].clone().filter(|(node, _)| self.rank_of(node.0) == origin);
            at_origin.min_by_key(|(_, offset)| offset.key())
        };
        let ((start, before), (end, after)) = used(0).zip(used(1)).ok_or_else(damaged)?;
        let pieces = self.pieces(&summit);
        self.unpack(graph, [start, end], &pieces, summit.cost, before.capped_plus(after)).map(Some)
    }

    fn pieces(&self, Summit { climbs: [up, down], rank, .. }: &Summit<W>) -> Vec<u32> {
        let mut pieces = Vec::with_capacity(32);
        pieces.extend(up.trail(*rank));
        pieces.reverse();
        pieces.extend(down.trail(*rank).map(|piece| piece ^ self.flip(Heading::Backward)));
        pieces
    }
}

impl Graph<u64> {
    /// By the index, a shortest path from any of the first nodes to any of the second. Each comes with a cost of
    /// its own, which the path's includes.
    pub(crate) fn path_between_any(
        &self,
        ends: [impl Iterator<Item = (NodeId, u64)> + Clone; 2],
        meter: &mut Meter,
    ) -> Result<Option<GraphPath<u64>>, Error> {
        let hierarchy = self.hierarchy.as_ref().ok_or_else(damaged)?;
        Ok(hierarchy
            .walk(self, ends, meter)?
            .map(|found| GraphPath { cost: found.with_offsets, ..found.walk }))
    }
}
