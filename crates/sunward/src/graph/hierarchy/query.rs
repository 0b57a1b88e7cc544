//! One shortest path: by hub labels if there are any, and otherwise an upward search from each end.

use super::unpack::Unpacked;
use super::upward::UpwardSearch;
use super::{HEADINGS, Heading, Hierarchy, damaged};
use crate::Meter;
use crate::graph::{Graph, GraphPath, NONE, NodeId};
use crate::pool::Lease;
use crate::{Cost, Error, Reason};

/// The forward and backward upward searches, and their best meeting node, by its rank.
struct Meeting<W> {
    searches: [Lease<UpwardSearch>; 2],
    cost: W,
    rank: u32,
}

/// A path of the hierarchy.
struct Packed<W> {
    cost: W,
    /// The ranks of its ends.
    origins: [u32; 2],
    pieces: Vec<u32>,
}

impl<W: Cost> Meeting<W> {
    #[inline]
    fn consider(&mut self, rank: u32) {
        if let [Some(up), Some(down)] = self.searches.each_ref().map(|search| search.distance::<W>(rank))
            && up.capped_plus(down) < self.cost
        {
            (self.cost, self.rank) = (up.capped_plus(down), rank);
        }
    }
}

impl<W: Cost> Hierarchy<W> {
    fn meet_upward(
        &self,
        ends: [impl Iterator<Item = (u32, W)>; 2],
        meter: &mut Meter,
    ) -> Result<Meeting<W>, Reason> {
        let searches = ends.map(|end| self.start_upward(end));
        let mut meeting = Meeting { searches, cost: W::UNREACHED, rank: NONE };
        let (links, core_start) = (HEADINGS.map(|heading| self.links(heading)), self.parts.core_start);
        let mut next =
            meeting.searches.each_mut().map(|search| search.pop_below_core(core_start).unwrap_or(NONE));
        // Lowest rank first, so that a short path is met early and cuts off the higher searches.
        while next != [NONE; 2] {
            let side = usize::from(next[1] < next[0]);
            let rank = next[side];
            if next[0] == next[1] {
                meeting.consider(rank);
            }
            let search = &mut meeting.searches[side];
            if search.distance(rank).is_some_and(|distance: W| distance < meeting.cost)
                && !search.is_stalled(rank, links[1 - side])
            {
                meter.tick(|| 0)?;
                search.settle(rank, links[side], meter);
            }
            next[side] = search.pop_below_core(core_start).unwrap_or(NONE);
        }
        if self.core_size() > 0 {
            self.cross_core(&mut meeting, meter)?;
        }
        Ok(meeting)
    }

    /// Bidirectional Dijkstra, from all the places where the searches entered the core.
    fn cross_core(&self, meeting: &mut Meeting<W>, meter: &mut Meter) -> Result<(), Reason> {
        for index in 0..meeting.searches[0].reached().len() {
            meeting.consider(meeting.searches[0].reached()[index]);
        }
        while let [Some(forward), Some(backward)] =
            meeting.searches.each_mut().map(|search| search.peek_core())
            && W::from_key(forward.0).capped_plus(W::from_key(backward.0)) < meeting.cost
        {
            meter.tick(|| meeting.searches.iter().map(|search| search.bytes()).sum())?;
            let side =
                usize::from(meeting.searches[1].core_queue_len() < meeting.searches[0].core_queue_len());
            let (rank, links) = ([forward.1, backward.1][side], self.links(HEADINGS[side]));
            meeting.searches[side].settle_in_core(rank, links, meter);
            links.of(rank).iter().for_each(|link| meeting.consider(link.node));
        }
        Ok(())
    }

    pub(super) fn ranked(
        &self,
        end: impl Iterator<Item = (NodeId, W)> + Clone,
    ) -> impl Iterator<Item = (u32, W)> + Clone {
        end.map(|(node, cost)| (self.rank_of(node.0), cost))
    }

    /// The distance in the graph as it was prepared, from any of the first ends to any of the second, with their
    /// offsets.
    pub fn distance(
        &self,
        ends: [impl Iterator<Item = (NodeId, W)> + Clone; 2],
        meter: &mut Meter,
    ) -> Result<Option<W>, Reason> {
        let ranks = ends.map(|end| self.ranked(end));
        let cost = match self.meet_by_labels(ranks.clone(), meter)? {
            Some(meeting) => meeting.cost,
            None => self.meet_upward(ranks, meter)?.cost,
        };
        Ok((cost != W::UNREACHED).then_some(cost))
    }

    /// A shortest walk in the graph as it was prepared, from any of the first ends to any of the second. Its own
    /// cost leaves out their offsets.
    pub fn walk(
        &self,
        graph: &Graph<W>,
        ends: [impl Iterator<Item = (NodeId, W)> + Clone; 2],
        meter: &mut Meter,
    ) -> Result<Option<Unpacked<W>>, Error> {
        let ranks = ends.clone().map(|end| self.ranked(end));
        let packed = match self.meet_by_labels(ranks.clone(), meter)? {
            Some(meeting) => self.packed(meeting.cost, |side, pieces| meeting.trace(side, pieces)),
            None => {
                let Meeting { searches, cost, rank } = self.meet_upward(ranks, meter)?;
                self.packed(cost, |side, pieces| {
                    pieces.extend(searches[side].pieces_back_from(rank));
                    searches[side].source_of(rank)
                })
            }
        };
        let Some(Packed { cost, origins, pieces }) = packed else { return Ok(None) };
        let used = |side: usize| {
            let at_origin = ends[side].clone().filter(|(node, _)| self.rank_of(node.0) == origins[side]);
            at_origin.min_by_key(|(_, offset)| offset.key())
        };
        let ((start, before), (end, after)) = used(0).zip(used(1)).ok_or_else(damaged)?;
        self.unpack(graph, [start, end], &pieces, cost, before.capped_plus(after)).map(Some)
    }

    /// `trace` appends the pieces from the meeting back to one side's source, and returns that rank.
    fn packed(&self, cost: W, trace: impl Fn(usize, &mut Vec<u32>) -> u32) -> Option<Packed<W>> {
        if cost == W::UNREACHED {
            return None;
        }
        let mut pieces = Vec::with_capacity(32);
        let start = trace(0, &mut pieces);
        pieces.reverse();
        let rising = pieces.len();
        let end = trace(1, &mut pieces);
        pieces[rising..].iter_mut().for_each(|piece| *piece ^= self.flip(Heading::Backward));
        Some(Packed { cost, origins: [start, end], pieces })
    }
}

impl<W: Cost> Graph<W> {
    /// By the index, a shortest path from any of the first nodes to any of the second. Each comes with a cost of
    /// its own, which the path's includes.
    pub(crate) fn path_between_any(
        &self,
        ends: [impl Iterator<Item = (NodeId, W)> + Clone; 2],
        meter: &mut Meter,
    ) -> Result<Option<GraphPath<W>>, Error> {
        let hierarchy = self.hierarchy.as_ref().ok_or_else(damaged)?;
        Ok(hierarchy
            .walk(self, ends, meter)?
            .map(|found| GraphPath::new(found.with_offsets, found.walk.nodes, found.walk.edges)))
    }
}
