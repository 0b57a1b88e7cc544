//! Mending a search by steps after edits, as LPA* does, in the form of Ramalingam and Reps.
//!
//! A node whose step from its parent is gone, or dearer, is forgotten with all that hangs from it. Those cells, and the
//! ones around each edit, then take the best that their closed neighbours offer, and the search goes on.
//!
//! A search for one target puts the forgetting off until its way back fails. Its costs are lower bounds meanwhile, and
//! a door that swings beside the path costs it nothing twice.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::{Frontier, Halt, Node, Nodes, Search};
use crate::grid::Cell;
use crate::grid::layer::{Layer, Step};
use crate::grid::moves::{NOWHERE, Spot, opposite};
use crate::grid::plan::Plan;
use crate::{Meter, Observer};

/// The cells that wait for each stage.
#[derive(Default)]
pub(super) struct Repair {
    to_check: Vec<Spot>,
    to_forget: Vec<Spot>,
    to_mend: Vec<Spot>,
    /// Nodes that would have been forgotten, packed.
    suspects: BTreeSet<u32>,
    /// Packed and sorted.
    sources: Vec<u32>,
}

impl Search {
    /// Says where the search begins, walls included, before a `follow`. A cell that joins or leaves counts as edited.
    pub fn set_sources(&mut self, sources: &[Cell]) {
        self.repair.sources = sources.iter().map(|&source| Spot::from(source).packed()).collect();
        self.repair.sources.sort_unstable();
    }

    /// Takes note of edits to these cells, or to their links. `plan` is the same search's, on the map as it is now.
    pub fn follow(&mut self, layer: &Layer, plan: Plan, edited: &[Cell]) {
        let Self { repair, memory, .. } = self;
        for spot in edited.iter().copied().map(Spot::from) {
            let around = spot.neighbours().map(|near| layer.wrapped(near)).chain([spot]);
            repair.to_check.extend(around.filter(|&near| layer.bits.holds(near)));
            repair.to_check.extend(layer.links.at(spot, plan.is_reversed).map(|(_, to, _)| to));
        }
        // Priorities may now fall, and the estimate may have changed.
        let mut seen = HashSet::default();
        for packed in memory.queue.take_all().into_iter().filter(|&packed| seen.insert(packed)) {
            let spot = Spot::unpacked(packed);
            if let Some(node) = memory.nodes.reached(layer.bits.index(spot)).filter(|node| !node.is_closed) {
                memory.queue.push(node.cost + plan.guide.estimate(spot), packed);
            }
        }
        self.plan = Plan { reopens: true, ..plan };
    }

    /// Whether every step on the way back from a node still holds.
    pub(super) fn is_sound(&self, layer: &Layer, end: Spot) -> bool {
        let (plan, nodes) = (&self.plan, &self.memory.nodes);
        let parent =
            |&spot: &Spot| Some(nodes.get(layer.bits.index(spot)).parent).filter(|&parent| parent != spot);
        self.repair.suspects.is_empty()
            || std::iter::successors(Some(end), parent)
                .all(|spot| !self.repair.is_stale(layer, plan, nodes, spot))
    }

    /// Takes up the forgetting that was put off.
    pub(super) fn retract(&mut self, layer: &Layer) {
        let suspects = std::mem::take(&mut self.repair.suspects).into_iter().map(Spot::unpacked);
        let stale = Vec::from_iter(
            suspects.filter(|&spot| self.repair.is_stale(layer, &self.plan, &self.memory.nodes, spot)),
        );
        self.repair.to_forget.extend(stale);
        // The target has left the queue.
        self.repair.to_forget.push(self.plan.guide.target);
    }
}

impl Repair {
    /// Whether a cell has been reached, by a step that is now gone or dearer.
    fn is_stale(&self, layer: &Layer, plan: &Plan, nodes: &Nodes, spot: Spot) -> bool {
        let Some(Node { cost, parent, heading, .. }) = nodes.reached(layer.bits.index(spot)) else {
            return false;
        };
        let (mut holds, before) =
            (parent == spot && self.is_source(spot), nodes.get(layer.bits.index(parent)).cost);
        layer.each_step(spot, plan.moves, !plan.is_reversed, |step| {
            holds |=
                step.to == parent && step.is_leap == (heading == NOWHERE) && before + step.units() <= cost;
        });
        !holds || !(layer.bits.is_open(spot) || spot == plan.guide.target)
    }

    pub fn is_done(&self) -> bool {
        self.to_check.is_empty() && self.to_forget.is_empty() && self.to_mend.is_empty()
    }

    /// `None` once the search can go on. Each cell that is dealt with counts as an expansion.
    pub fn advance<O: Observer<Cell, f64>>(
        &mut self,
        frontier: &mut Frontier<'_, O>,
        meter: &mut Meter,
        pause_at: u64,
    ) -> Option<Halt> {
        // Checks are not counted, or edits that matter to no node could use up every step's budget.
        while let Some(spot) = self.to_check.pop() {
            self.check(frontier, spot);
        }
        while !self.is_done() {
            if meter.expanded >= pause_at {
                return Some(Halt::Paused);
            }
            if let Err(reason) = meter.tick(|| frontier.memory.nodes.bytes()) {
                return Some(Halt::Stopped(reason, None));
            }
            if let Some(spot) = self.to_forget.pop() {
                self.forget(frontier, spot);
            } else if let Some(spot) = self.to_mend.pop() {
                self.mend(frontier, spot);
            }
        }
        None
    }

    fn is_source(&self, spot: Spot) -> bool {
        self.sources.binary_search(&spot.packed()).is_ok()
    }

    fn check<O>(&mut self, &mut Frontier { layer, plan, ref memory, .. }: &mut Frontier<'_, O>, spot: Spot) {
        let node = memory.nodes.reached(layer.bits.index(spot));
        if self.is_stale(layer, &plan, &memory.nodes, spot) {
            if plan.ends_at_target {
                _ = self.suspects.insert(spot.packed())
            } else {
                self.to_forget.push(spot)
            }
        }
        let mut improves = self.is_source(spot) && node.is_none_or(|node| node.cost > 0.0);
        layer.each_step(spot, plan.moves, !plan.is_reversed, |step| {
            let before = memory.nodes.reached(layer.bits.index(step.to)).filter(|before| before.is_closed);
            improves |=
                before.is_some_and(|before| node.is_none_or(|node| before.cost + step.units() < node.cost));
        });
        self.to_mend.extend(improves.then_some(spot));
    }

    fn forget<O>(&mut self, frontier: &mut Frontier<'_, O>, spot: Spot) {
        let (layer, plan, nodes) = (frontier.layer, frontier.plan, &mut frontier.memory.nodes);
        if nodes.reached(layer.bits.index(spot)).is_none() {
            return;
        }
        nodes.forget(layer.bits.index(spot));
        frontier.nearest.take_if(|(_, nearest)| *nearest == spot);
        self.to_mend.push(spot);
        // The step to a child may be illegal by now.
        let around = spot.neighbours().map(|near| layer.wrapped(near));
        let children = around.chain(layer.links.at(spot, plan.is_reversed).map(|(_, to, _)| to));
        self.to_forget.extend(
            children
                .filter(|&it| nodes.reached(layer.bits.index(it)).is_some_and(|node| node.parent == spot)),
        );
    }

    fn mend<O: Observer<Cell, f64>>(&self, frontier: &mut Frontier<'_, O>, spot: Spot) {
        let (layer, plan) = (frontier.layer, frontier.plan);
        if !layer.bits.is_open(spot) && spot != plan.guide.target {
            return;
        }
        if self.is_source(spot) {
            return frontier.offer(spot, 0.0, spot, NOWHERE);
        }
        layer.each_step(spot, plan.moves, !plan.is_reversed, |step| {
            let (nodes, before) = (&frontier.memory.nodes, layer.bits.index(step.to));
            if nodes.is_closed(before) {
                let cost = nodes.get(before).cost;
                frontier.take(step.to, cost, Step { to: spot, heading: opposite(step.heading), ..step });
            }
        });
    }
}
