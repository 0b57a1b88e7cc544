//! Successors one step away.

use super::{Frontier, Node};
use crate::Observer;
use crate::grid::Cell;
use crate::grid::moves::{DIAGONAL, NOWHERE, STEPS, STRAIGHT, Spot, each_bit};
use crate::grid::plan::Order;

impl<O: Observer<Cell, f64>> Frontier<'_, O> {
    #[inline(always)]
    pub(super) fn step<const HAS_TERRAIN: bool>(&mut self, spot: Spot, node: Node, _: f64) {
        let (bits, terrain) = (&self.layer.bits, &self.layer.terrain);
        let legal = self.plan.moves.onward()[usize::from(NOWHERE)][bits.around(spot)];
        let (here, stride) = (bits.index(spot), bits.strides[0] as isize);
        // All eight are weighed without a branch, since which of them improve cannot be predicted.
        let (mut costs, mut better) = ([0.0; 8], 0);
        for (heading, (dx, dy)) in STEPS.into_iter().enumerate() {
            let there = here.wrapping_add_signed(dy as isize * stride + dx as isize);
            let paid = if self.plan.is_reversed { here } else { there };
            let entered = if HAS_TERRAIN { terrain.cost(paid) } else { 1.0 };
            costs[heading] = node.cost + entered * if heading < 4 { STRAIGHT } else { DIAGONAL };
            better |= u8::from(self.memory.nodes.is_improved(there, costs[heading])) << heading;
        }
        if self.plan.order != Order::Exact {
            return each_bit(legal)
                .for_each(|to| self.offer(spot.moved(to, 1), costs[usize::from(to)], spot, to));
        }
        self.generated += u64::from(legal.count_ones());
        for heading in each_bit(legal & better) {
            let next = spot.moved(heading, 1);
            // Only rounding can improve on a closed node.
            if !(HAS_TERRAIN && self.memory.nodes.is_closed(bits.index(next))) {
                self.open(next, costs[usize::from(heading) % 8], spot, heading);
            }
        }
    }
}
