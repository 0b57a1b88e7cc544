//! Successors one step away.

use super::{Frontier, Node};
use crate::Observer;
use crate::grid::Cell;
use crate::grid::moves::{DIAGONAL, STEPS, STRAIGHT, Spot, each_bit};
use crate::grid::plan::Order;

impl<O: Observer<Cell, f64>> Frontier<'_, O> {
    #[inline(always)]
    pub(super) fn step<const HAS_TERRAIN: bool>(&mut self, spot: Spot, node: Node, _: f64) {
        let (bits, terrain) = (&self.layer.bits, &self.layer.terrain);
        let legal = self.plan.moves.legal(bits.around(spot));
        let (here, stride) = (bits.index(spot), bits.strides[0]);
        // All eight are weighed without a branch, since which of them improve cannot be predicted.
        let (mut costs, mut better) = ([0.0; 8], 0);
        for (dy, row) in [(-1, here - stride), (0, here), (1, here + stride)] {
            let known = self.memory.nodes.three_keys(row);
            let entered = match (HAS_TERRAIN, self.plan.is_reversed) {
                (false, _) => [1.0; 3],
                (true, true) => [terrain.cost(here); 3],
                (true, false) => terrain.three_costs(row),
            };
            for column in 0..3 {
                if let Some(heading) = STEPS.iter().position(|&step| step == (column as i32 - 1, dy)) {
                    costs[heading] =
                        node.cost + entered[column] * if heading < 4 { STRAIGHT } else { DIAGONAL };
                    better |= u8::from(costs[heading].to_bits() < known[column]) << heading;
                }
            }
        }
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
