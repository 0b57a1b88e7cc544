//! Successors one step away.

use super::{Frontier, Node};
use crate::Observer;
use crate::grid::Cell;
use crate::grid::layer::Step;
use crate::grid::moves::{Moves, NOWHERE, STRAIGHT, Spot, each_bit, opposite};
use crate::grid::plan::{Order, Plan};

impl<O: Observer<Cell, f64>> Frontier<'_, O> {
    /// Whether this is the usual search by steps, whose loop is a fifth faster for leaving out the others' cases.
    pub(super) fn is_usual(&self) -> bool {
        let Plan { moves, order, guide, is_target_walled, reopens, .. } = self.plan;
        (moves, order) == (Moves::Eight, Order::Exact)
            && self.layer.terrain.is_uniform()
            && guide.is_by_spans()
            && !(is_target_walled || reopens || self.layer.links.has_leaps() || self.memory.nodes.is_paged())
    }

    #[inline(always)]
    pub(super) fn step<const HAS_TERRAIN: bool, const IS_USUAL: bool>(
        &mut self,
        spot: Spot,
        node: Node,
        _: f64,
    ) {
        let (bits, terrain) = (&self.layer.bits, &self.layer.terrain);
        let moves = if IS_USUAL { Moves::Eight } else { self.plan.moves };
        let (legal, diagonal) = (self.layer.exits(spot, moves), moves.diagonal());
        let (here, stride) = (bits.index(spot), bits.strides[0]);
        // All eight are weighed without a branch, since which of them improve cannot be predicted.
        let (mut costs, mut better) = ([0.0; 8], 0);
        // Written out by rows and headings, since a build for size unrolls no loop.
        macro_rules! weigh {
            ($row:expr, $($column:literal => $heading:literal),*) => {
                let known = self.memory.nodes.three_keys($row);
                let entered = match (HAS_TERRAIN, self.plan.is_reversed) {
                    (false, _) => [1.0; 3],
                    (true, true) => [terrain.cost(here); 3],
                    (true, false) => terrain.three_costs($row),
                };
                $(
                    costs[$heading] = node.cost + entered[$column] * if $heading < 4 { STRAIGHT } else { diagonal };
                    better |= u8::from(costs[$heading].to_bits() < known[$column]) << $heading;
                )*
            };
        }
        weigh!(here - stride, 0 => 6, 1 => 3, 2 => 7);
        weigh!(here, 0 => 2, 2 => 0);
        weigh!(here + stride, 0 => 5, 1 => 1, 2 => 4);
        // A long frontier outgrows the cache.
        if let Some(soon) = self.memory.queue.coming() {
            let soon = bits.index(Spot::unpacked(soon));
            for row in [soon - stride, soon, soon + stride] {
                self.memory.nodes.prefetch(row - 1);
                self.memory.nodes.prefetch(row + 1);
                if HAS_TERRAIN {
                    terrain.prefetch(row);
                }
            }
        }
        if IS_USUAL {
            self.generated += u64::from(legal.count_ones());
            for heading in each_bit(legal & better) {
                let (next, cost) = (spot.moved(heading, 1), costs[usize::from(heading) % 8]);
                self.memory.nodes.write(bits.index(next), cost, spot, heading);
                let estimate = self.plan.guide.by_spans(next, self.plan.guide.target);
                self.report_opened(next, cost, spot, estimate);
                self.memory.queue.push(cost + estimate, next.packed());
            }
            return;
        }
        if self.plan.order == Order::Exact {
            self.generated += u64::from(legal.count_ones());
            for heading in each_bit(legal & better) {
                let next = spot.moved(heading, 1);
                // Unless there has been an edit, only rounding can improve on a closed node.
                if self.plan.reopens || !(HAS_TERRAIN && self.memory.nodes.is_closed(bits.index(next))) {
                    self.open(next, costs[usize::from(heading) % 8], spot, heading);
                }
            }
        } else {
            each_bit(legal).for_each(|to| self.offer(spot.moved(to, 1), costs[usize::from(to)], spot, to));
        }
        // These come last, since one may lead to a neighbour whose cost was read above.
        if self.layer.links.has_leaps() {
            self.layer.each_leap(spot, self.plan.moves, self.plan.is_reversed, &mut |step| {
                self.take(spot, node.cost, step)
            });
        }
        if self.plan.is_target_walled {
            self.step_into_wall(spot, node.cost);
        }
    }

    /// Offers the end of a step from a node of this cost.
    #[inline(never)]
    pub(super) fn take(&mut self, from: Spot, cost: f64, step: Step) {
        if step.is_leap {
            self.memory.landings.insert(step.to.packed());
        }
        let cost = cost + step.units() * (self.plan.unit / STRAIGHT);
        self.offer(step.to, cost, from, if step.is_leap { NOWHERE } else { step.heading });
    }

    /// An agent that stands in a wall may step out of it, which a reversed search sees as a step in.
    #[cold]
    fn step_into_wall(&mut self, spot: Spot, cost: f64) {
        let to = self.plan.guide.target;
        self.layer.each_step(to, self.plan.moves, false, |step| {
            if step.to == spot {
                self.take(spot, cost, Step { to, heading: opposite(step.heading), ..step });
            }
        });
    }
}
