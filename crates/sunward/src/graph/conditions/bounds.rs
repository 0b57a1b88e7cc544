//! The least amount of one criterion between the source and any place, worked out as far as it is asked for.

use super::{Passage, Place, SOURCE, Space, TARGET};
use crate::graph::NodeId;
use crate::graph::adjacency::{Adjacency, Link, Side};
use crate::graph::ends::Ends;
use crate::graph::hierarchy::{Heading, Potential};
use crate::graph::planner::DistancePlan;
use crate::graph::totals::{Kind, narrowed, widened};
use crate::graph::wave::{ROUNDS_BEFORE_PROBE, Unguided, Wave, Weighing};
use crate::pool::Lease;
use crate::{Cost, Meter, Reason};

/// The transitions, weighed by a criterion.
#[derive(Clone, Copy)]
struct Measured<'a, W: Cost> {
    space: &'a Space<W>,
    side: Side<'a, W>,
    criterion: usize,
}

impl<V: Cost, W: Cost> Weighing<V> for Measured<'_, W> {
    type Stored = W;

    #[inline]
    fn links(&self) -> &Adjacency<W> {
        self.side.links
    }

    #[inline]
    fn weigh(&self, from: u32, link: Link<W>) -> Option<V> {
        let passage = Passage { from, to: link.node, by: link.edge };
        Some(V::from_key(self.space.amount(self.criterion, passage, self.side.weight(link)?)))
    }
}

impl<'a, W: Cost> Measured<'a, W> {
    fn new(space: &'a Space<W>, criterion: usize) -> Self {
        Self { space, side: space.translation.states.forward(), criterion }
    }

    fn wave<V: Cost>(self, origins: &[(u32, u64)]) -> Lease<Wave<V>> {
        let states = &self.space.translation.states;
        let shift = match self.criterion {
            0 => states.links().band_shift,
            _ => self.side.links.band_shift_by::<V>(|from, link| self.weigh(from, link)),
        };
        let mut wave = states.metric.topology.search_memory::<V>().waves.lease();
        wave.restart(origins.iter().map(|&(state, it)| (state, V::from_key(it))), states.node_count(), shift);
        wave
    }

    /// Spreads a wave until it has the state's distance, or that is over `most`.
    fn settle<V: Cost>(
        self,
        wave: &mut Wave<V>,
        (state, most): (u32, u64),
        meter: &mut Meter,
        held: usize,
    ) -> Result<Option<u64>, Reason> {
        let mut rounds = 0;
        while wave.distance(state) > wave.radius() {
            rounds += 1;
            let is_probed = rounds == ROUNDS_BEFORE_PROBE;
            if wave.radius().key() > most
                || (is_probed && wave.cannot_reach(state, self.space.translation.states.backward()))
            {
                return Ok(None);
            }
            wave.advance(self, &mut Unguided, meter, held)?;
        }
        Ok(Some(wave.distance(state).key()).filter(|&it| it != V::UNREACHED.key() && it <= most))
    }
}

/// From where one stage begins. They ignore that it ends at a waypoint, which keeps them consistent.
enum Distances<W: Cost> {
    Unreached,
    /// Under closures, these are only lower bounds.
    Index(Potential<W>),
    Integer(Lease<Wave<u64>>),
    Float(Lease<Wave<f64>>),
}

pub(super) struct Bounds<W: Cost> {
    criterion: usize,
    /// A place that takes more counts as out of reach.
    most: u64,
    stages: Vec<Distances<W>>,
}

impl<W: Cost> Bounds<W> {
    pub fn new(space: &Space<W>, criterion: usize, most: u64, meter: &mut Meter) -> Result<Self, Reason> {
        let (states, measured) = (&space.translation.states, Measured::new(space, criterion));
        let (kind, mut bounds) = (space.kind(criterion), Self { criterion, most, stages: Vec::new() });
        let mut origins = vec![Vec::new(); space.last_stage() as usize + 1];
        for (passage, weight) in space.departures() {
            if let Some(Place { stage, state }) = space.after(0, passage).filter(|it| it.state != TARGET) {
                origins[stage as usize].push((state, space.amount(criterion, passage, weight)));
            }
        }
        for stage in 0..=space.last_stage() {
            // A query's first few waves are kept for the next. Those of further stages are its own.
            meter.check_memory(stage as usize * 16 * states.node_count())?;
            let own = std::mem::take(&mut origins[stage as usize]);
            bounds.stages.push(match states.plan_distances(space.algorithm) {
                _ if own.is_empty() => Distances::Unreached,
                DistancePlan::Index(index) | DistancePlan::Potential(index) if criterion == 0 => {
                    let ends =
                        Ends::of(own.iter().map(|&(state, it)| (NodeId(state), narrowed(it))).collect());
                    Distances::Index(Potential::of_ends(index, ends, Heading::Backward, meter)?)
                }
                _ if kind == Kind::Integer => Distances::Integer(measured.wave(&own)),
                _ => Distances::Float(measured.wave(&own)),
            });
            for gate in space.gates(stage) {
                let passages =
                    gate.passages.iter().map(|&it| (it.from, space.amount(criterion, it, space.weight(it))));
                for (state, rest) in
                    passages.chain(gate.passages.is_empty().then_some((gate.onward.state, 0)))
                {
                    let before = bounds.at(space, Place { stage, state }, meter, 0)?;
                    origins[gate.onward.stage as usize]
                        .extend(before.map(|it| (gate.onward.state, kind.plus(it, rest))));
                }
            }
        }
        Ok(bounds)
    }

    /// The least amount of any path. `None` if there is no path.
    pub fn least(space: &Space<W>, criterion: usize, meter: &mut Meter) -> Result<Option<u64>, Reason> {
        let (mut bounds, mut arrivals) = (Self::new(space, criterion, u64::MAX, meter)?, Vec::new());
        space.each_before(Place { stage: space.last_stage(), state: TARGET }, |stage, passage, weight| {
            arrivals.push((Place { stage, state: passage.from }, space.amount(criterion, passage, weight)));
        });
        arrivals.into_iter().try_fold(None, |least: Option<u64>, (place, rest)| {
            let total = bounds.at(space, place, meter, 0)?.map(|it| space.kind(criterion).plus(it, rest));
            Ok(least.into_iter().chain(total).min())
        })
    }

    /// `None` if the place is out of reach. `held` is the memory that the rest of the query holds.
    pub fn at(
        &mut self,
        space: &Space<W>,
        place: Place,
        meter: &mut Meter,
        held: usize,
    ) -> Result<Option<u64>, Reason> {
        let (measured, wanted) = (Measured::new(space, self.criterion), (place.state, self.most));
        match &mut self.stages[place.stage as usize] {
            _ if matches!(place.state, SOURCE | TARGET) => Ok(Some(0)),
            Distances::Unreached => Ok(None),
            Distances::Index(potential) => Ok(potential.of_node(place.state).map(widened)),
            Distances::Integer(wave) => measured.settle(wave, wanted, meter, held),
            Distances::Float(wave) => measured.settle(wave, wanted, meter, held),
        }
    }
}
