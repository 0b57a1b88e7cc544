//! A* on terrain, a block of cells at a time (after Block A*, by Yap, Burch, Holte and Schaeffer).
//!
//! A visit settles a whole block in vector registers, and queues the blocks whose sides it improves. A block may be
//! visited again, so labels only ever need to fall, and a cheaper cell needs no more than another visit. After a dearer
//! one the labels are still lower bounds: only if the way back then fails is anything forgotten.

mod block;
mod bound;
mod landmarks;
mod lanes;
mod patch;
mod records;
mod trace;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) use block::Block;
use bound::Bound;
pub(super) use landmarks::Landmarks;
use landmarks::Tables;
use lanes::{Lanes, Vectorised, dispatch};
use patch::Patch;
pub(super) use records::Records;
use records::Seed;
use trace::Tracer;

use super::Cell;
use super::layer::Layer;
use super::moves::Spot;
use super::path::Trail;
use super::plan::Plan;
use super::search::{Halt, Memory};
use crate::pool::Lease;
use crate::{Guarantee, Meter, Reason};

/// How far beyond the least cost a search goes, so that rounding hides no path that ties.
const MARGIN: f64 = 1.0 + 1e-9;
/// A search looks to the landmarks after this many visits.
const VISITS_PER_REPORT: u64 = 64;
/// Visits for landmarks to each of its own, in a search that has covered this share of the map. Others give one.
const EAGER_RATE: u64 = 4;
const EAGER_SHARE: u64 = 16;

pub(super) struct BlockSearch {
    pub plan: Plan,
    memory: Lease<Memory>,
    bound: Bound,
    tables: Tables,
    /// Of the source that is nearest to the target.
    origin: Block,
    /// Not under a limit on expansions, where they would decide how the search ends.
    may_use_landmarks: bool,
    dash: Option<Dash>,
    /// The target's label, and the most that it may be.
    best: f64,
    ceiling: f64,
    visits: u64,
    /// Visits that are due to the landmarks.
    owed: u64,
    /// The visited block that is nearest to the target, after its gap.
    nearest: Option<(u64, Block)>,
    /// Blocks whose labels may be too low.
    edited: BTreeSet<Block>,
    trail: Option<Trail>,
}

/// A first try without landmarks, which takes any path that is as good as the estimate promised. Otherwise every tie
/// must be explored, for the answer not to depend on which landmarks there are.
#[derive(Clone, Copy)]
struct Dash {
    promise: f64,
    most_visits: u64,
}

impl BlockSearch {
    pub fn new(
        layer: &Layer,
        plan: Plan,
        (sources, ceiling): (&[Cell], f64),
        mut memory: Lease<Memory>,
    ) -> Self {
        let weight = if let Guarantee::Within(weight) = plan.guarantee { weight.min(1e6) } else { 1.0 };
        let (bound, mut dash) =
            (Bound::new(layer, plan.guide, weight), Dash { promise: f64::INFINITY, most_visits: 0 });
        let mut origin = Block::default();
        memory.blocks.reset(layer, plan.moves, plan.is_reversed);
        for spot in sources.iter().copied().map(Spot::from) {
            memory.blocks.sow(Seed { spot, cost: 0.0, from: None }, &bound);
            if bound.at(spot) < dash.promise {
                origin = Block::of(spot);
                dash = Dash {
                    promise: bound.at(spot),
                    most_visits: 16 + spot.spans(plan.guide.target).0 as u64 / 2,
                };
            }
        }
        let ceiling = ceiling * plan.unit;
        Self {
            plan,
            memory,
            bound,
            tables: Tables::default(),
            may_use_landmarks: false,
            origin,
            dash: Some(Dash { promise: dash.promise.min(ceiling), ..dash }),
            best: f64::INFINITY,
            ceiling,
            visits: 0,
            owed: 0,
            nearest: None,
            edited: BTreeSet::new(),
            trail: None,
        }
    }

    /// Makes at most `budget` visits, for itself or for the landmarks.
    pub fn advance(&mut self, layer: &Layer, meter: &mut Meter, mut budget: u64) -> Halt {
        self.may_use_landmarks = meter.expansions_left() == u64::MAX;
        while budget > 0 {
            if let owed @ 1.. = self.owed.min(budget) {
                layer.landmarks.build(layer, self.plan.moves, owed);
                (self.owed, budget) = (self.owed - owed, budget - owed);
                continue;
            }
            let (before, most) =
                (self.visits, budget.min(VISITS_PER_REPORT - self.visits % VISITS_PER_REPORT));
            let halt = dispatch(Visits { search: self, layer, meter, most });
            meter.generated += std::mem::take(&mut self.memory.blocks.generated);
            budget -= self.visits - before;
            match halt {
                Halt::Paused if self.may_use_landmarks && self.visits.is_multiple_of(VISITS_PER_REPORT) => {
                    self.report(layer, meter)
                }
                Halt::Paused => {}
                Halt::Reached => {
                    let (target, records) = (self.plan.guide.target, &self.memory.blocks);
                    self.trail = Tracer::new(layer, &self.plan, records).trail(Block::of(target), target);
                    if self.trail.is_some() {
                        return Halt::Reached;
                    } else if self.edited.is_empty() {
                        return Halt::Lost;
                    }
                    self.memory.blocks.forget(layer, std::mem::take(&mut self.edited).into_iter());
                    self.memory.blocks.reopen(Block::of(target));
                    (self.best, self.nearest) = (f64::INFINITY, None);
                    self.memory.blocks.reorder(&self.bound);
                }
                Halt::Stopped(reason, _) if self.dash.is_some() => return Halt::Stopped(reason, None),
                _ if self.dash.is_some() => self.aim(layer),
                halt => return halt,
            }
        }
        Halt::Paused
    }

    fn report(&mut self, layer: &Layer, meter: &Meter) {
        let (tables, is_due) =
            layer.landmarks.report(layer, self.plan.moves, VISITS_PER_REPORT, meter.max_memory());
        let is_long = self.visits * EAGER_SHARE > layer.terrain.open_cells as u64 / 49;
        self.owed = u64::from(is_due) * VISITS_PER_REPORT * if is_long { EAGER_RATE } else { 1 };
        if self.dash.is_none() && !Arc::ptr_eq(&tables, &self.tables) {
            self.aim(layer);
        }
    }

    /// Goes on as an exact search, with the landmarks that there are.
    fn aim(&mut self, layer: &Layer) {
        self.dash = None;
        if self.may_use_landmarks {
            self.tables = layer.landmarks.report(layer, self.plan.moves, 0, 0).0;
        }
        self.bound = Bound::with_landmarks(layer, &self.plan, &self.tables, self.origin);
        self.memory.blocks.reorder(&self.bound);
    }

    /// As for [`Search::follow`](super::search::Search::follow).
    pub fn follow(&mut self, layer: &Layer, plan: Plan, edited: &[Cell]) {
        let (records, last) = (&mut self.memory.blocks, Block::of(plan.guide.target));
        let tables = self.may_use_landmarks.then(|| layer.landmarks.report(layer, plan.moves, 0, 0).0);
        let is_met = |spot| Block::holding(spot).any(|block| block == last || records.has_reached(block));
        if (plan.guide, self.dash.is_none()) == (self.plan.guide, true)
            && tables.is_none_or(|tables| Arc::ptr_eq(&tables, &self.tables))
            && !layer.links.has_leaps()
            && !edited.iter().copied().map(Spot::from).any(is_met)
        {
            return;
        }
        for spot in edited.iter().copied().map(Spot::from) {
            let beyond = spot.neighbours().filter(|&near| !layer.bits.holds(near));
            for spot in
                beyond.map(|near| layer.wrapped(near)).filter(|&near| layer.bits.holds(near)).chain([spot])
            {
                self.edited.extend(Block::holding(spot).filter(|&block| records.reopen(block)));
                records.reopen_before(layer, spot);
            }
        }
        // The label of a target in an edited block may have risen.
        self.best = Tracer::new(layer, &plan, records).label(Block::of(plan.guide.target), plan.guide.target);
        self.plan = plan;
        self.aim(layer);
    }

    /// The way from a source to the target, once that is reached.
    pub fn take_trail(&mut self) -> Option<Trail> {
        self.trail.take()
    }

    /// The way from a source to the cell that is nearest to the target so far.
    pub fn partial_trail(&self, layer: &Layer) -> Option<Trail> {
        let ((_, block), mut tracer) = (self.nearest?, Tracer::new(layer, &self.plan, &self.memory.blocks));
        let cells = (0..64).map(|at| block.cell(at % 8, at / 8));
        let cells = cells.filter(|&spot| layer.bits.holds(spot) && layer.bits.is_open(spot));
        let end = cells.filter(|&spot| tracer.label(block, spot) <= self.ceiling.min(f64::MAX));
        let end = end.min_by_key(|&spot| self.plan.guide.gap(spot))?;
        tracer.trail(block, end)
    }
}

struct Visits<'a> {
    search: &'a mut BlockSearch,
    layer: &'a Layer,
    meter: &'a mut Meter,
    most: u64,
}

impl Vectorised for Visits<'_> {
    type Output = Halt;

    /// A dash that has failed is `Exhausted`.
    #[inline(always)]
    fn run<L: Lanes>(self) -> Halt {
        let Self { search, layer, meter, most } = self;
        let (plan, records) = (&search.plan, &mut search.memory.blocks);
        let (last, at_last) =
            (Block::of(plan.guide.target), Block::of(plan.guide.target).place(plan.guide.target));
        for _ in 0..most {
            let next = records.pop();
            let key = next.map_or(f64::INFINITY, |(key, _)| key);
            match search.dash {
                Some(dash) if search.best <= dash.promise => return Halt::Reached,
                Some(dash) if key > dash.promise || search.visits >= dash.most_visits => {
                    return Halt::Exhausted;
                }
                None if key > search.best * MARGIN && search.best <= search.ceiling => return Halt::Reached,
                // The key would tell more, but depends on the landmarks.
                None if key > search.ceiling * MARGIN => {
                    return Halt::Stopped(Reason::Cost, Some(search.ceiling / plan.unit));
                }
                _ => {}
            }
            let Some((_, block)) = next else { return Halt::Exhausted };
            if let Err(reason) = meter.tick(|| records.bytes()) {
                return Halt::Stopped(reason, Some(key.min(search.best) / plan.unit));
            }
            search.visits += 1;
            let patch = Patch::new(layer, block, plan.moves, plan.is_reversed);
            search.bound.prefetch(block);
            let labels = records.visit::<L>(layer, block, &patch, &search.bound);
            if let (true, Some((row, column))) = (block == last, at_last) {
                search.best = labels.rows[row][column];
            }
            let gap = plan.guide.gap(block.cell(3, 3));
            if search.nearest.is_none_or(|(least, _)| gap < least) {
                search.nearest = Some((gap, block));
            }
        }
        Halt::Paused
    }
}
