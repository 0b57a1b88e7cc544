//! Any-angle search over the corners of walls, with no graph or mesh built beforehand.
//!
//! A shortest path is taut: it turns only at a corner, and only towards that corner's wall. So from a
//! corner it is enough to look into the cone between the way that the path arrived and the wall's face.
//! The cone is followed a row of cells at a time, parallel to that face, and splits at what stands in it.
//! A line that grazes a corner is carried on by that corner's own cone.
//!
//! Here a [`Spot`] stands for the top-left corner of its cell.

use super::{Frontier, Node};
use crate::Observer;
use crate::grid::Cell;
use crate::grid::bits::{Bits, WINDOW, WINDOW_MASK};
use crate::grid::moves::{Heading, NOWHERE, STEPS, STRAIGHT, Spot};
use crate::grid::plan::Order;

/// Slopes have this many bits after the point. Their error over a whole map stays below `NUDGE`, which is
/// less than any true distance from a line to a corner that it misses.
const POINT: u32 = 40;
const NUDGE: i64 = 1 << 20;

/// The lines of sight that have come as far as a row, between two slopes: cells along for each row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    row: i64,
    low: i64,
    high: i64,
}

fn slope(along: i64, rows: i64) -> i64 {
    (along << POINT) / rows
}

fn floor(fixed: i64) -> i64 {
    (fixed + NUDGE) >> POINT
}

fn ceiling(fixed: i64) -> i64 {
    -floor(-fixed)
}

/// A quarter of the map as seen from a corner, in cells along one heading and rows towards another.
#[derive(Clone, Copy)]
struct View<'a> {
    bits: &'a Bits,
    origin: Spot,
    cost: f64,
    along: (i32, i32),
    side: (i32, i32),
    first_cell: usize,
    stride: isize,
    /// The target's row and place along it, if this view may end a path there.
    target: (i64, i64),
    /// Everything this far along counts as a wall, and rows end here.
    radius: i64,
}

impl View<'_> {
    #[inline(always)]
    fn window(&self, row: i64, along: i64) -> u64 {
        self.bits
            .open
            .window(self.first_cell.wrapping_add_signed(row as isize * self.stride + along as isize))
    }

    /// The first place from `along` where `marks` sets a bit, or else `limit`.
    #[inline(always)]
    fn first(&self, mut along: i64, limit: i64, marks: impl Fn(i64) -> u64) -> i64 {
        loop {
            let found = marks(along) & WINDOW_MASK;
            if found != 0 || along + WINDOW as i64 >= limit {
                return limit.min(along + i64::from(found.trailing_zeros()));
            }
            along += WINDOW as i64;
        }
    }

    /// From `along` on, the points before a row that have exactly one wall among their four cells.
    #[inline(always)]
    fn corners(&self, row: i64, along: i64) -> u64 {
        let (before, after) = (self.window(row - 1, along - 1), self.window(row, along - 1));
        before & before >> 1 & (after ^ after >> 1) | after & after >> 1 & (before ^ before >> 1)
    }

    #[inline(always)]
    fn spot(&self, row: i64, along: i64) -> Spot {
        let (row, along) = (row as i32, along as i32);
        Spot {
            x: self.origin.x + along * self.along.0 + row * self.side.0,
            y: self.origin.y + along * self.along.1 + row * self.side.1,
        }
    }
}

/// The four cells at a corner: top left, top right, bottom left and bottom right, from the lowest bit.
#[inline(always)]
fn cells_at(bits: &Bits, corner: Spot) -> u64 {
    let left = bits.index(corner) - 1;
    bits.open.window(left - bits.strides[0]) & 3 | (bits.open.window(left) & 3) << 2
}

/// Where two walls touch. An end of a path there is on the side of its own cell.
const PINCH: u64 = 0b1001;

fn heading_across(sign: i32) -> Heading {
    u8::from(sign < 0) * 2
}

fn heading_down(sign: i32) -> Heading {
    u8::from(sign < 0) * 2 + 1
}

impl<O: Observer<Cell, f64>> Frontier<'_, O> {
    #[inline(always)]
    pub(super) fn look(&mut self, spot: Spot, node: Node, priority: f64) {
        let (cells, is_exact) = (cells_at(&self.layer.bits, spot), self.plan.order == Order::Exact);
        // Without a limit, a short query in a wide space would scan all of it.
        let radius = if is_exact { (2.0 * (priority - node.cost) / STRAIGHT) as i64 + 16 } else { 1 << 17 };
        let mut is_cut = false;
        // Only a shortest arrival shows which turns are taut.
        if node.parent == spot || !is_exact {
            for quarter in
                (0..4).filter(|quarter| cells >> quarter & 1 != 0 && (cells != PINCH || *quarter == 3))
            {
                let headings = (heading_across(2 * (quarter & 1) - 1), heading_down((quarter & 2) - 1));
                is_cut |= self.scan(self.view(spot, node.cost, headings, radius), Some(0));
            }
        } else {
            let wall = cells.trailing_ones() as i32;
            let (wall_x, wall_y) = (2 * (wall & 1) - 1, (wall & 2) - 1);
            let (right, down) = ((spot.x - node.parent.x) * wall_x, (spot.y - node.parent.y) * wall_y);
            let (headings, along, rows) = match right > 0 || down < 0 {
                true => ((heading_across(wall_x), heading_down(-wall_y)), right, -down),
                false => ((heading_down(wall_y), heading_across(-wall_x)), down, -right),
            };
            let low = (rows > 0).then(|| slope(along.into(), rows.into()));
            is_cut = self.scan(self.view(spot, node.cost, headings, radius), low);
        }
        if is_cut {
            self.memory.nodes.set_closed(self.layer.bits.index(spot), false);
            self.memory.queue.push(node.cost + radius as f64 * STRAIGHT, spot.packed());
        }
    }

    #[inline(always)]
    fn view<'a>(&self, origin: Spot, cost: f64, (along, side): (Heading, Heading), radius: i64) -> View<'a>
    where
        Self: 'a,
    {
        let (bits, target) = (&self.layer.bits, self.plan.guide.target);
        let [(ax, ay), (sx, sy)] = [along, side].map(|heading| STEPS[usize::from(heading % 4)]);
        let first = Spot { x: origin.x + (ax + sx).min(0), y: origin.y + (ay + sy).min(0) };
        let (dx, dy) = (target.x - origin.x, target.y - origin.y);
        let is_barred = (dx > 0 || dy > 0) && cells_at(bits, target) == PINCH;
        View {
            bits,
            origin,
            cost,
            along: (ax, ay),
            side: (sx, sy),
            first_cell: bits.position(first, along),
            stride: bits.sideways(along, side),
            target: (if is_barred { -1 } else { i64::from(dx * sx + dy * sy) }, i64::from(dx * ax + dy * ay)),
            radius,
        }
    }

    /// Offers what lies between the first heading and the slope `low`, or on that heading alone. Returns
    /// whether the radius cut anything off.
    #[inline(always)]
    fn scan(&mut self, view: View<'_>, low: Option<i64>) -> bool {
        let radius = view.radius;
        let changes = |row, along| view.window(row, along) ^ view.window(row, along - 1);
        let end = view.first(1, radius, |along| changes(-1, along) | changes(0, along));
        self.offer_line(&view, 0, 1, end);
        let mut is_cut = end == radius;
        let Some(low) = low else { return is_cut };
        let end = view.first(0, radius, |along| !view.window(0, along));
        is_cut |= end == radius;
        let mut next = self.enter(&view, Cone { row: 1, low, high: end << POINT });
        while let Some(Cone { row, low, high }) = next.take().or_else(|| self.memory.cones.pop()) {
            if row >= radius {
                is_cut = true;
                continue;
            }
            let (mut start, entry_end) = (floor(low * row), ceiling(high * row));
            let exit_end = ceiling(high * (row + 1));
            loop {
                start = view.first(start, entry_end, |along| view.window(row, along));
                if start >= entry_end {
                    break;
                }
                let end = view.first(start, exit_end.min(radius), |along| !view.window(row, along));
                is_cut |= end == radius;
                let low = if start << POINT > low * row + NUDGE { slope(start, row) } else { low };
                let high = if end < exit_end { slope(end, row + 1) } else { high };
                if let Some(cone) = self.enter(&view, Cone { row: row + 1, low, high }) {
                    self.memory.cones.extend(next.replace(cone));
                }
                start = end + 1;
                if start >= entry_end {
                    break;
                }
            }
        }
        is_cut
    }

    /// Offers what a cone sees where it reaches its row, and returns it if it has any width.
    #[inline(always)]
    fn enter(&mut self, view: &View<'_>, cone @ Cone { row, low, high }: Cone) -> Option<Cone> {
        if low <= high {
            self.offer_line(view, row, ceiling(low * row), floor(high * row));
        }
        (low < high).then_some(cone)
    }

    /// Offers the corners, and the target, among the points `first..=last` before a row.
    #[inline(always)]
    fn offer_line(&mut self, view: &View<'_>, row: i64, mut first: i64, last: i64) {
        if row == view.target.0 && (first..=last).contains(&view.target.1) {
            let target = self.plan.guide.target;
            self.offer(target, view.cost + view.origin.distance(target) * STRAIGHT, view.origin, NOWHERE);
        }
        while first <= last {
            let count = (last - first + 1).min(WINDOW as i64 - 1);
            let mut corners = view.corners(row, first) & ((1 << count) - 1);
            while corners != 0 {
                self.offer_corner(view, view.spot(row, first + i64::from(corners.trailing_zeros())));
                corners &= corners - 1;
            }
            first += count;
        }
    }

    #[inline(always)]
    fn offer_corner(&mut self, view: &View<'_>, corner: Spot) {
        let wall = cells_at(view.bits, corner).trailing_ones();
        let slant = (corner.x - view.origin.x).signum() * (corner.y - view.origin.y).signum();
        let is_head_on = slant == if wall.is_multiple_of(3) { 1 } else { -1 };
        if !is_head_on || self.plan.order != Order::Exact {
            self.offer(corner, view.cost + view.origin.distance(corner) * STRAIGHT, view.origin, NOWHERE);
        }
    }
}
