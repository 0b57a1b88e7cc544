//! One shortest path: a climb from each end.

use super::climb::Climb;
use super::{Heading, Hierarchy};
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
    fn summit(&self, ends: [NodeId; 2], meter: &mut Meter) -> Result<Summit<W>, Reason> {
        let climbs = ends.map(|end| self.climb_from(self.rank_of(end.0)));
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
        let summit = self.summit(ends, meter)?;
        Ok((summit.rank != NONE).then_some(summit.cost))
    }

    /// A shortest path in the graph as it was prepared.
    pub fn path(
        &self,
        graph: &Graph<W>,
        ends: [NodeId; 2],
        meter: &mut Meter,
    ) -> Result<Option<GraphPath<W>>, Error> {
        let Summit { climbs: [up, down], cost, rank } = self.summit(ends, meter)?;
        if rank == NONE {
            return Ok(None);
        }
        let mut pieces: Vec<u32> = up.trail(rank).collect();
        pieces.reverse();
        pieces.extend(down.trail(rank).map(|piece| piece ^ self.flip(Heading::Backward)));
        self.unpack(graph, ends, &pieces, cost).map(|path| Some(path.without_idle_loops(graph)))
    }
}
