//! Jump point search (Harabor and Grastien).
//!
//! A *ray* runs straight, many cells to a machine word, until a path may need to turn. A *sweep* runs
//! diagonally (with four moves, vertically) and sends rays to its sides; only where those end is queued.

use super::{Frontier, Node};
use crate::Observer;
use crate::grid::Cell;
use crate::grid::bits::{Bits, Planes, WINDOW, WINDOW_MASK};
use crate::grid::moves::{DIAGONAL, Heading, Moves, NOWHERE, STEPS, STRAIGHT, Spot, each_bit};
use crate::grid::plan::Order;
use crate::grid::stops::Stops;

/// The steps to the first wall, turn or [stop](crate::grid::stops) after `position`, and whether that is a turn on an open cell. A ray
/// that has gone past `reach` ends as if at a turn.
#[inline(always)]
fn ray(bits: &Bits, marks: Option<&Planes>, position: usize, reach: i32) -> (i32, bool) {
    let mut passed = 0;
    loop {
        let open = bits.open.window(position + 1 + passed);
        let marks = marks.map_or(0, |marks| marks.window(position + 1 + passed));
        let stops = (bits.turns.window(position + 1 + passed) | marks | !open) & WINDOW_MASK;
        if stops != 0 {
            let step = stops.trailing_zeros();
            return (passed as i32 + step as i32 + 1, open >> step & 1 != 0);
        }
        passed += WINDOW;
        if passed as i32 >= reach {
            return (passed as i32, true);
        }
    }
}

/// [`ray`] for any rule: how many steps are clear, and whether a node belongs at their end.
#[inline(always)]
fn clear_steps(
    bits: &Bits,
    marks: Option<&Planes>,
    moves: Moves,
    position: usize,
    reach: i32,
) -> (i32, bool) {
    if matches!(moves, Moves::Four | Moves::Eight) {
        let (steps, is_turn) = ray(bits, marks, position, reach);
        return (steps - i32::from(!is_turn), is_turn);
    }
    // A path that cuts corners turns one cell before the wall beside it ends.
    if !bits.open.get(position + 1) {
        return (0, false);
    }
    if marks.is_some_and(|marks| marks.get(position + 1)) {
        return (1, true);
    }
    let (steps, is_turn) = ray(bits, marks, position + 1, reach);
    (steps, is_turn || (moves == Moves::EightSqueezing && bits.turns.get(position + 1 + steps as usize)))
}

impl<O: Observer<Cell, f64>> Frontier<'_, O> {
    #[inline(always)]
    pub(super) fn jump<const IS_DEFAULT_RULE: bool, const HAS_STOPS: bool>(
        &mut self,
        spot: Spot,
        node: Node,
        priority: f64,
    ) {
        let (bits, moves) = (&self.layer.bits, if IS_DEFAULT_RULE { Moves::Eight } else { self.plan.moves });
        let marks = if HAS_STOPS { self.layer.stops().and_then(Stops::planes) } else { None };
        if marks.is_some_and(|marks| marks.get(bits.index(spot))) {
            return self
                .layer
                .each_step(spot, moves, self.plan.is_reversed, |step| self.take(spot, node.cost, step));
        }
        // Pruning by the arrival is sound only if that was by a shortest path.
        let arrival = if self.plan.order == Order::Exact { node.heading } else { NOWHERE };
        // Without a limit, a short query in a wide space would scan all of it.
        let reach = ((priority * (1.0 / STRAIGHT)) as i32).saturating_add(2);
        let (to_x, to_y) = (self.plan.guide.target.x - spot.x, self.plan.guide.target.y - spot.y);
        let onward = moves.onward()[usize::from(arrival)][bits.around(spot)];
        let rays = if moves == Moves::Four { 0b0101 } else { 0b1111 };
        for heading in each_bit(onward & rays) {
            let (dx, dy) = STEPS[usize::from(heading % 4)];
            let (mut steps, mut is_node) =
                clear_steps(bits, marks, moves, bits.position(spot, heading), reach);
            if to_x * dy == to_y * dx && (1..=steps).contains(&(to_x * dx + to_y * dy)) {
                (steps, is_node) = (to_x * dx + to_y * dy, true);
            }
            if is_node {
                self.offer(
                    spot.moved(heading, steps),
                    node.cost + f64::from(steps) * STRAIGHT,
                    spot,
                    heading,
                );
            }
        }
        for heading in each_bit(onward & !rays) {
            let (dx, dy) = STEPS[usize::from(heading)];
            // A sweep ends where one of its rays would point at the target.
            let aligned = if dx == 0 { to_y * dy } else { (to_x * dx).min(to_y * dy) };
            let length = if aligned > 0 { aligned.min(reach) } else { reach };
            if IS_DEFAULT_RULE {
                self.sweep((spot, node.cost), marks, heading, length, reach);
            } else {
                self.sweep_by_table((spot, node.cost), marks, heading, length, reach);
            }
        }
    }

    /// A sweep that cuts no corners, whose first step is legal.
    #[inline(always)]
    fn sweep(
        &mut self,
        (from, mut cost): (Spot, f64),
        marks: Option<&Planes>,
        heading: Heading,
        length: i32,
        reach: i32,
    ) {
        let (bits, (dx, dy)) = (&self.layer.bits, STEPS[usize::from(heading)]);
        let (across, down) = (u8::from(dx < 0) * 2, u8::from(dy < 0) * 2 + 1);
        let (mut in_row, mut in_column) = (bits.position(from, across), bits.position(from, down));
        let (row_step, column_step) = (bits.sideways(across, down) + 1, bits.sideways(down, across) + 1);
        let mut spot = from;
        for _ in 1..length {
            (in_row, in_column) =
                (in_row.wrapping_add_signed(row_step), in_column.wrapping_add_signed(column_step));
            (spot, cost) = (Spot { x: spot.x + dx, y: spot.y + dy }, cost + DIAGONAL);
            if marks.is_some_and(|marks| marks.get(in_row)) {
                return self.offer(spot, cost, from, heading);
            }
            let (row_ray, column_ray) = (ray(bits, marks, in_row, reach), ray(bits, marks, in_column, reach));
            if let (steps, true) = row_ray {
                self.offer(
                    Spot { x: spot.x + dx * steps, ..spot },
                    cost + f64::from(steps) * STRAIGHT,
                    from,
                    across,
                );
            }
            if let (steps, true) = column_ray {
                self.offer(
                    Spot { y: spot.y + dy * steps, ..spot },
                    cost + f64::from(steps) * STRAIGHT,
                    from,
                    down,
                );
            }
            let ahead = bits.open.get(in_row.wrapping_add_signed(row_step));
            if !(ahead & (row_ray != (1, false)) & (column_ray != (1, false))) {
                return;
            }
        }
        self.offer(spot.moved(heading, 1), cost + DIAGONAL, from, heading);
    }

    /// A sweep under any rule, whose first step is legal.
    fn sweep_by_table(
        &mut self,
        (from, mut cost): (Spot, f64),
        marks: Option<&Planes>,
        heading: Heading,
        length: i32,
        reach: i32,
    ) {
        let (bits, moves) = (&self.layer.bits, self.plan.moves);
        let (sides, step_cost) = if heading < 4 {
            (0b0101, STRAIGHT)
        } else {
            (1 << (heading % 4) | 1 << ((heading + 1) % 4), DIAGONAL)
        };
        for step in 1.. {
            let spot = from.moved(heading, step);
            cost += step_cost;
            let onward = moves.onward()[usize::from(heading)][bits.around(spot)];
            let is_stop = marks.is_some_and(|marks| marks.get(bits.index(spot)));
            if step == length || is_stop || onward & !(sides | 1 << heading) != 0 {
                return self.offer(spot, cost, from, heading);
            }
            for side in each_bit(onward & sides) {
                if let (steps, true) = clear_steps(bits, marks, moves, bits.position(spot, side), reach) {
                    self.offer(spot.moved(side, steps), cost + f64::from(steps) * STRAIGHT, from, side);
                }
            }
            if onward & 1 << heading == 0 {
                return;
            }
        }
    }
}
