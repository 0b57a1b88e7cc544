//! Best-first search on a grid.
//!
//! It has a loop of its own, beside the engine's, because grid estimates are consistent and steps are
//! short: that allows a queue of bands, and it holds no reference to the map between steps.

mod corner;
mod jumps;
mod nodes;
mod queue;
mod sight;
mod steps;

use nodes::Node;
pub(super) use nodes::Nodes;
use queue::Queue;

use super::Cell;
use super::layer::Layer;
use super::moves::{Heading, Moves, NOWHERE, STRAIGHT, Spot};
use super::plan::{Method, Order, Plan};
use crate::Meter;
use crate::pool::Lease;
use crate::{Event, Observer, Reason};

/// The memory that outlives a query.
#[derive(Debug, Default)]
pub(super) struct Memory {
    pub nodes: Nodes,
    queue: Queue,
    cones: Vec<sight::Cone>,
}

pub(super) struct Search {
    pub plan: Plan,
    pub memory: Lease<Memory>,
    /// In the units of [`STRAIGHT`].
    ceiling: f64,
}

/// Why a search has returned.
pub(super) enum Halt {
    Paused,
    Reached,
    Exhausted,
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
}

impl Search {
    pub fn new(
        layer: &Layer,
        plan: Plan,
        (sources, ceiling): (&[Cell], f64),
        mut memory: Lease<Memory>,
        observer: &mut impl Observer<Cell, f64>,
    ) -> Self {
        memory.nodes.reset(layer.bits.area());
        // Few nodes should share a band, and few successors should land beyond the ring.
        let bands_per_step = if plan.method == Method::Steps { 128.0 } else { 8.0 };
        memory.queue.reset(STRAIGHT * layer.terrain.typical() / bands_per_step);
        let mut frontier = Frontier { layer, plan, memory: &mut memory, observer, generated: 0 };
        sources.iter().for_each(|&source| frontier.offer(source.into(), 0.0, source.into(), NOWHERE));
        Self { plan, memory, ceiling: ceiling * STRAIGHT }
    }

    /// Expands at most `budget` nodes.
    pub fn advance<O: Observer<Cell, f64>>(
        &mut self,
        layer: &Layer,
        meter: &mut Meter,
        budget: u64,
        observer: &mut O,
    ) -> Halt {
        let Self { plan, ceiling, .. } = *self;
        let mut frontier =
            Frontier { layer, plan, memory: &mut self.memory, observer, generated: meter.generated };
        let bounds = (meter.expanded.saturating_add(budget), ceiling);
        let halt = match (plan.method, plan.moves) {
            (Method::Steps, _) if layer.terrain.is_uniform() => {
                frontier.run(meter, bounds, Frontier::step::<false>)
            }
            (Method::Steps, _) => frontier.run(meter, bounds, Frontier::step::<true>),
            (Method::Jumps, Moves::Eight) => frontier.run(meter, bounds, Frontier::jump::<true>),
            (Method::Jumps, _) => frontier.run(meter, bounds, Frontier::jump::<false>),
            (Method::Sight, _) => frontier.run(meter, bounds, Frontier::expand_corner),
        };
        meter.generated = frontier.generated;
        halt
    }

    /// The nodes from a source to the target, once that is reached.
    pub fn trail(&self, layer: &Layer) -> Vec<Spot> {
        let parent = |&spot: &Spot| {
            Some(self.memory.nodes.get(layer.bits.index(spot)).parent).filter(|&it| it != spot)
        };
        let mut trail = Vec::with_capacity(256);
        trail.extend(std::iter::successors(Some(self.plan.guide.target), parent));
        trail.reverse();
        trail
    }
}

impl<O: Observer<Cell, f64>> Frontier<'_, O> {
    /// `expand` gets a cell, its node and its priority.
    #[inline(never)]
    fn run(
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
            if is_exact && priority > ceiling {
                return Halt::Stopped(Reason::Cost, Some(priority / STRAIGHT));
            }
            if spot == self.plan.guide.target && self.plan.ends_at_target {
                return Halt::Reached;
            }
            if let Err(reason) = meter.tick(|| nodes.bytes() + queue.bytes()) {
                return Halt::Stopped(reason, is_exact.then_some(priority / STRAIGHT));
            }
            nodes.set_closed(index, true);
            self.observer.observe(Event::expanded(&spot.cell(), node.cost / STRAIGHT));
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
        } else if cost.to_bits() < self.memory.nodes.key(index) && !self.memory.nodes.is_closed(index) {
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
        self.observer.observe(Event::opened(
            &spot.cell(),
            (parent != spot).then_some(&parent.cell()),
            cost / STRAIGHT,
            estimate / STRAIGHT,
        ));
        estimate
    }
}
