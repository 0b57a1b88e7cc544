//! Best-first search on a grid.
//!
//! It has a loop of its own, beside the engine's, because grid estimates are consistent and steps are
//! short: that allows a queue of bands, and it holds no reference to the map between steps.

mod corner;
mod jumps;
mod nodes;
mod queue;
mod repair;
mod sight;
mod steps;

use foldhash::HashSet;
use nodes::Node;
pub(super) use nodes::Nodes;
pub(super) use queue::Queue;
use repair::Repair;

use super::Cell;
use super::IS_COMPACT;
use super::bits::with_quick_shifts;
use super::blocks;
use super::layer::Layer;
use super::moves::{Heading, Moves, NOWHERE, STRAIGHT, Spot};
use super::path::{Trail, bend};
use super::plan::{Method, Order, Plan};
use crate::Meter;
use crate::pool::Lease;
use crate::{Event, Observer, Reason};

/// The memory that outlives a query.
#[derive(Debug, Default)]
pub(super) struct Memory {
    pub nodes: Nodes,
    queue: Queue,
    pub blocks: blocks::Records,
    /// The cells that have been reached by a leap.
    pub landings: HashSet<u32>,
    cones: Vec<sight::Cone>,
}

pub(super) struct Search {
    pub plan: Plan,
    pub memory: Lease<Memory>,
    /// In the plan's units.
    ceiling: f64,
    /// For a partial path, the expanded node that is nearest to the target, after its gap.
    nearest: Option<(u64, Spot)>,
    repair: Repair,
}

/// Why a search has returned.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Paused,
    Reached,
    Exhausted,
    /// Rounding has hidden the way back from a search by blocks.
    Lost,
    /// With a lower bound, if the order gives one.
    Stopped(Reason, Option<f64>),
}

/// A search and its map, for the length of one call.
struct Frontier<'a, O> {
    layer: &'a Layer,
    plan: Plan,
    memory: &'a mut Memory,
    observer: &'a mut O,
    generated: u64,
    nearest: Option<(u64, Spot)>,
}

/// Few nodes should share a band, and few successors should land beyond the ring.
fn band_width(layer: &Layer, plan: &Plan) -> f64 {
    if plan.method == Method::Steps { STRAIGHT * layer.terrain.typical() / 128.0 } else { STRAIGHT / 8.0 }
}

impl Search {
    pub fn new(
        layer: &Layer,
        plan: Plan,
        (sources, ceiling): (&[Cell], f64),
        mut memory: Lease<Memory>,
        observer: &mut impl Observer<Cell, f64>,
    ) -> Self {
        memory.nodes.reset(layer.bits.area(), plan.method != Method::Steps);
        memory.landings.clear();
        memory.queue.reset(band_width(layer, &plan));
        let mut frontier =
            Frontier { layer, plan, memory: &mut memory, observer, generated: 0, nearest: None };
        sources.iter().for_each(|&source| frontier.offer(source.into(), 0.0, source.into(), NOWHERE));
        Self { plan, memory, ceiling: ceiling * plan.unit, nearest: None, repair: Repair::default() }
    }

    /// Expands at most `budget` nodes.
    pub fn advance<O: Observer<Cell, f64>>(
        &mut self,
        layer: &Layer,
        meter: &mut Meter,
        budget: u64,
        observer: &mut O,
    ) -> Halt {
        let Self { plan, ceiling, nearest, .. } = *self;
        let generated = meter.generated;
        let mut frontier = Frontier { layer, plan, memory: &mut self.memory, observer, generated, nearest };
        let bounds = (meter.expanded.saturating_add(budget), ceiling);
        let has_stops = plan.method == Method::Jumps && layer.stops().is_some_and(|it| it.planes().is_some());
        let halt = self.repair.advance(&mut frontier, meter, bounds.0).unwrap_or_else(|| {
            match (plan.method, plan.moves, has_stops) {
                (Method::Jumps, Moves::Eight, false) => frontier.run_jumps::<false>(meter, bounds),
                (Method::Jumps, Moves::Eight, true) if !IS_COMPACT => {
                    frontier.run_jumps::<true>(meter, bounds)
                }
                (Method::Jumps, ..) => frontier.run(meter, bounds, Frontier::jump::<false, true>),
                (Method::Sight, ..) => frontier.run(meter, bounds, Frontier::expand_corner),
                _ if frontier.is_usual() => frontier.run_usual_steps(meter, bounds),
                _ if layer.terrain.is_uniform() => {
                    frontier.run(meter, bounds, Frontier::step::<false, false>)
                }
                _ => frontier.run(meter, bounds, Frontier::step::<true, false>),
            }
        });
        (meter.generated, self.nearest) = (frontier.generated, frontier.nearest);
        if matches!(halt, Halt::Reached) && !self.is_sound(layer, plan.guide.target) {
            self.retract(layer);
            return Halt::Paused;
        }
        halt
    }

    /// The way from a source to the target, once that is reached.
    pub fn trail(&self, layer: &Layer) -> Trail {
        self.trail_to(layer, self.plan.guide.target)
    }

    /// The way from a source to the node that is nearest to the target so far.
    pub fn partial_trail(&self, layer: &Layer) -> Option<Trail> {
        let (_, end) = self.nearest.filter(|&(_, end)| self.repair.is_done() && self.is_sound(layer, end))?;
        Some(self.trail_to(layer, end))
    }

    fn trail_to(&self, layer: &Layer, mut spot: Spot) -> Trail {
        let mut trail = Trail::at(spot);
        loop {
            let Node { parent, heading, .. } = self.memory.nodes.get(layer.bits.index(spot));
            if parent == spot {
                return trail.reversed();
            }
            if self.plan.method == Method::Jumps && heading != NOWHERE {
                trail.push(bend(parent, spot, self.plan.moves), false);
            }
            trail.push(parent, heading == NOWHERE && self.plan.method != Method::Sight);
            spot = parent;
        }
    }
}

impl<O: Observer<Cell, f64>> Frontier<'_, O> {
    /// With the default moves.
    #[inline(never)]
    fn run_jumps<const HAS_STOPS: bool>(&mut self, meter: &mut Meter, bounds: (u64, f64)) -> Halt {
        with_quick_shifts(
            #[inline(always)]
            || {
                self.run_inline(
                    meter,
                    bounds,
                    #[inline(always)]
                    |it, spot, node, priority| it.jump::<true, HAS_STOPS>(spot, node, priority),
                )
            },
        )
    }

    #[inline(never)]
    fn run_usual_steps(&mut self, meter: &mut Meter, bounds: (u64, f64)) -> Halt {
        with_quick_shifts(
            #[inline(always)]
            || {
                self.run_inline(
                    meter,
                    bounds,
                    #[inline(always)]
                    |it, spot, node, priority| it.step::<false, true>(spot, node, priority),
                )
            },
        )
    }

    #[inline(never)]
    fn run(
        &mut self,
        meter: &mut Meter,
        bounds: (u64, f64),
        expand: impl Fn(&mut Self, Spot, Node, f64),
    ) -> Halt {
        if IS_COMPACT {
            self.run_shared(meter, bounds, &expand)
        } else {
            self.run_inline(meter, bounds, expand)
        }
    }

    #[inline(never)]
    fn run_shared(
        &mut self,
        meter: &mut Meter,
        bounds: (u64, f64),
        expand: &dyn Fn(&mut Self, Spot, Node, f64),
    ) -> Halt {
        self.run_inline(meter, bounds, expand)
    }

    /// `expand` gets a cell, its node and its priority.
    #[inline(always)]
    fn run_inline(
        &mut self,
        meter: &mut Meter,
        (pause_at, ceiling): (u64, f64),
        expand: impl Fn(&mut Self, Spot, Node, f64),
    ) -> Halt {
        let is_exact = self.plan.order == Order::Exact;
        while meter.expanded < pause_at {
            let Memory { nodes, queue, .. } = &mut *self.memory;
            let Some((priority, packed)) = (if is_exact { queue.pop() } else { queue.pop_unordered() })
            else {
                return Halt::Exhausted;
            };
            let spot = Spot::unpacked(packed);
            let index = self.layer.bits.index(spot);
            let node = nodes.get(index);
            if node.is_closed || (!is_exact && node.cost > ceiling) {
                continue;
            }
            // After a repair, a node may cost more than when it was queued.
            if self.plan.reopens && priority < node.cost + self.plan.guide.estimate(spot) {
                continue;
            }
            if is_exact && priority > ceiling {
                queue.push(priority, packed);
                return Halt::Stopped(Reason::Cost, Some(priority / self.plan.unit));
            }
            if spot == self.plan.guide.target && self.plan.ends_at_target {
                return Halt::Reached;
            }
            if let Err(reason) = meter.tick(|| nodes.bytes() + queue.bytes()) {
                queue.push(priority, packed);
                return Halt::Stopped(reason, is_exact.then_some(priority / self.plan.unit));
            }
            nodes.set_closed(index, true);
            let gap = self.plan.guide.gap(spot);
            if self.nearest.is_none_or(|(least, _)| gap < least) {
                self.nearest = Some((gap, spot));
            }
            self.observer.observe(Event::expanded(&spot.cell(), node.cost / self.plan.unit));
            expand(self, spot, node, priority);
        }
        Halt::Paused
    }

    /// Takes up a way to a cell if it is better than the one known.
    #[inline(always)]
    fn offer(&mut self, spot: Spot, cost: f64, parent: Spot, heading: Heading) {
        self.generated += 1;
        let index = self.layer.bits.index(spot);
        if self.plan.order != Order::Exact {
            self.offer_unordered(spot, cost, parent, heading);
        } else if cost.to_bits() < self.memory.nodes.key(index)
            && (self.plan.reopens || !self.memory.nodes.is_closed(index))
        {
            self.open(spot, cost, parent, heading);
        }
    }

    /// For the exact order.
    #[inline(always)]
    fn open(&mut self, spot: Spot, cost: f64, parent: Spot, heading: Heading) {
        let estimate = self.record(spot, cost, parent, heading);
        self.memory.queue.push(cost + estimate, spot.packed());
    }

    /// Closed nodes stay closed: with a consistent estimate, weighted A* keeps its bound all the same.
    #[inline(never)]
    fn offer_unordered(&mut self, spot: Spot, cost: f64, parent: Spot, heading: Heading) {
        let (index, nodes) = (self.layer.bits.index(spot), &self.memory.nodes);
        let is_wanted = match self.plan.order {
            Order::Oldest => nodes.key(index) == u64::MAX,
            Order::Newest => true,
            _ => cost.to_bits() < nodes.key(index),
        };
        if is_wanted && !nodes.is_closed(index) {
            let estimate = self.record(spot, cost, parent, heading);
            let priority = match self.plan.order {
                Order::Weighted(of_cost, of_estimate) => of_cost * cost + of_estimate * estimate,
                Order::Oldest => self.memory.queue.pushes.into(),
                Order::Exact | Order::Newest => 0.0,
            };
            self.memory.queue.push_unordered(priority, spot.packed());
        }
    }

    /// Returns the estimate.
    #[inline(always)]
    fn record(&mut self, spot: Spot, cost: f64, parent: Spot, heading: Heading) -> f64 {
        self.memory.nodes.open(self.layer.bits.index(spot), cost, parent, heading);
        let estimate = self.plan.guide.estimate(spot);
        self.report_opened(spot, cost, parent, estimate);
        estimate
    }

    #[inline(always)]
    fn report_opened(&mut self, spot: Spot, cost: f64, parent: Spot, estimate: f64) {
        self.observer.observe(Event::opened(
            &spot.cell(),
            (parent != spot).then_some(&parent.cell()),
            cost / self.plan.unit,
            estimate / self.plan.unit,
        ));
    }
}
