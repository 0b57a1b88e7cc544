//! The distances between a node and all others, summed up: closeness, harmonic centrality and eccentricity.

use sunward_core::raw::{greater, lesser};

use super::Centrality;
use crate::graph::hierarchy::Heading;
use crate::graph::planner::Work;
use crate::graph::wave::Unguided;
use crate::graph::{Graph, NodeId};
use crate::{Cost, Error, Meter};

/// The distances between one source and the targets that a path joins it to, itself aside.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Distances<W> {
    /// How many there are.
    pub count: usize,
    /// Their sum.
    pub total: f64,
    /// The sum of the reciprocals of those above zero: the source's harmonic centrality.
    pub harmonic: f64,
    /// The greatest, or zero: the source's eccentricity, if it is joined to every target.
    pub farthest: W,
}

impl<W> Distances<W> {
    /// The reciprocal of their mean, or zero if that is.
    pub fn closeness(&self) -> f64 {
        if self.total > 0.0 { self.count as f64 / self.total } else { 0.0 }
    }
}

struct Worker<W> {
    /// By node. Between searches, all `UNREACHED`.
    nearest: Vec<W>,
    reached: Vec<NodeId>,
    found: Vec<(usize, Distances<W>)>,
}

impl<W: Cost> Centrality<'_, W> {
    /// For each source, its distances to the targets. An index makes it several times faster.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], [`Error::Overflow`] or [`Error::Stopped`].
    pub fn distances_from(&self) -> Result<Vec<Distances<W>>, Error> {
        self.distances(Heading::Forward)
    }

    /// For each source, the distances from the targets to it.
    ///
    /// # Errors
    /// As for [`distances_from`](Self::distances_from).
    pub fn distances_to(&self) -> Result<Vec<Distances<W>>, Error> {
        self.distances(Heading::Backward)
    }

    fn distances(&self, heading: Heading) -> Result<Vec<Distances<W>>, Error> {
        let (states, count) = (self.graph.states(), self.graph.node_count());
        let worker = || Worker { nearest: vec![W::UNREACHED; count], reached: Vec::new(), found: Vec::new() };
        let workers = self.share_out(worker, |worker, (position, source), meter| {
            let distances = self.search(&states, (source, heading), worker, meter)?;
            worker.found.push((position, distances));
            Ok(())
        })?;
        let mut found = Vec::from_iter(workers.into_iter().flat_map(|worker| worker.found));
        found.sort_unstable_by_key(|(position, _)| *position);
        Ok(found.into_iter().map(|(_, distances)| distances).collect())
    }

    fn search(
        &self,
        states: &Graph<W>,
        (source, heading): (NodeId, Heading),
        Worker { nearest, reached, .. }: &mut Worker<W>,
        meter: &mut Meter,
    ) -> Result<Distances<W>, Error> {
        let (end, is_forward) = ([(source.into(), W::ZERO)], heading == Heading::Forward);
        let origins =
            if is_forward { self.graph.departures(states, &end) } else { self.graph.arrivals(states, &end) }
                .ends();
        // A path may end in any of a node's states, but begins in the plain one.
        let mut note = |state: u32, distance: W| {
            let node = states.node_at(NodeId(state));
            if distance != W::UNREACHED
                && (is_forward || node.0 == state)
                && node != source
                && self.is_target(node)
            {
                let known = &mut nearest[node.index()];
                reached.extend((*known == W::UNREACHED).then_some(node));
                *known = lesser(*known, distance);
            }
        };
        if let Some(index) = states.plan(Work::Reach { has_ceiling: false }) {
            (0..)
                .zip(index.distances_to_all(origins.iter(), heading, meter)?)
                .for_each(|(state, it)| note(state, it));
        } else {
            let mut wave = states.wave_from(&origins);
            while !wave.is_exhausted() {
                wave.advance(states.side(heading), &mut Unguided, meter, 0)?;
            }
            wave.scanned().iter().for_each(|&state| note(state, wave.distance(state)));
        }
        let mut sums = Distances { count: reached.len(), total: 0.0, harmonic: 0.0, farthest: W::ZERO };
        for node in reached.drain(..) {
            let distance = std::mem::replace(&mut nearest[node.index()], W::UNREACHED);
            sums.total += distance.to_f64();
            sums.harmonic += if distance > W::ZERO { distance.to_f64().recip() } else { 0.0 };
            sums.farthest = greater(sums.farthest, distance);
        }
        if sums.farthest < W::CAP && sums.total.is_finite() { Ok(sums) } else { Err(Error::Overflow) }
    }
}
