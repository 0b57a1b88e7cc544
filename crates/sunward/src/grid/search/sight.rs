//! Any-angle search over the corners of walls, with no graph or mesh built beforehand.
//!
//! A shortest path is taut: it turns only at a convex corner, and only towards that corner's wall. So a corner's
//! successors lie in the cone between the line on which the path arrived and the wall's face. The cone is scanned
//! by shadow casting, a row of cells at a time, parallel to that face. A line that grazes a corner is carried on by
//! that corner's own cone.
//!
//! ```text
//!   row 2        /. . . . . .       o is the corner, # its wall, and the dots are its cone.
//!   row 1      /. . . . . . .       Columns count along the wall's face, and rows away from it.
//!   row 0    o───────────────
//!          / #######
//!   parent   #######
//! ```
//!
//! Here a [`Spot`] stands for the top-left corner of its cell.

use super::corner::{CornerCells, Quadrant};
use super::{Frontier, Node};
use crate::Observer;
use crate::grid::Cell;
use crate::grid::bits::{Bits, WINDOW, WINDOW_MASK};
use crate::grid::moves::{Heading, NOWHERE, STEPS, STRAIGHT, Spot};
use crate::grid::plan::Order;

/// Slopes are fixed-point numbers with this many bits after the point.
const FRACTION_BITS: u32 = 40;
/// Above a slope's rounding error over a whole map, and below any true distance from a line to a corner that it misses.
const TOLERANCE: i64 = 1 << 20;
/// A radius that no map reaches.
const UNLIMITED: i64 = 1 << 17;

/// The lines of sight that have come as far as a row. A slope is in columns for each row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    row: i64,
    min_slope: i64,
    max_slope: i64,
}

fn slope(columns: i64, rows: i64) -> i64 {
    (columns << FRACTION_BITS) / rows
}

fn floor(fixed: i64) -> i64 {
    (fixed + TOLERANCE) >> FRACTION_BITS
}

fn ceiling(fixed: i64) -> i64 {
    -floor(-fixed)
}

/// The headings in which a view's columns and rows count.
#[derive(Clone, Copy)]
struct Axes {
    columns: Heading,
    rows: Heading,
}

fn horizontal(x_sign: i32) -> Heading {
    u8::from(x_sign < 0) * 2
}

fn vertical(y_sign: i32) -> Heading {
    u8::from(y_sign < 0) * 2 + 1
}

/// A quadrant of the map as seen from a corner, turned so that columns and rows count up from that corner.
#[derive(Clone, Copy)]
struct View<'a> {
    bits: &'a Bits,
    origin: Spot,
    /// The cost of the path to the origin.
    cost: f64,
    column_step: (i32, i32),
    row_step: (i32, i32),
    /// The bit of the cell in row 0 and column 0.
    first_cell: usize,
    row_stride: isize,
    /// Negative if no path may reach the target from here.
    target_row: i64,
    target_column: i64,
    /// The scan goes no further than this row and this column.
    radius: i64,
}

impl View<'_> {
    /// A bit for each open cell of a row, from a column on.
    #[inline(always)]
    fn open_cells(&self, row: i64, column: i64) -> u64 {
        self.bits
            .open
            .window(self.first_cell.wrapping_add_signed(row as isize * self.row_stride + column as isize))
    }

    /// The first column from `column` on for which `bits_from` sets a bit, or else `limit`.
    #[inline(always)]
    fn find_column(&self, mut column: i64, limit: i64, bits_from: impl Fn(i64) -> u64) -> i64 {
        loop {
            let found = bits_from(column) & WINDOW_MASK;
            if found != 0 || column + WINDOW as i64 >= limit {
                return limit.min(column + i64::from(found.trailing_zeros()));
            }
            column += WINDOW as i64;
        }
    }

    /// A bit for each convex corner on a row's near edge, from a column on: just one of its four cells is a wall.
    #[inline(always)]
    fn convex_corners(&self, row: i64, column: i64) -> u64 {
        let (near, far) = (self.open_cells(row - 1, column - 1), self.open_cells(row, column - 1));
        let both_open = |cells: u64| cells & cells >> 1;
        let one_open = |cells: u64| cells ^ cells >> 1;
        both_open(near) & one_open(far) | both_open(far) & one_open(near)
    }

    #[inline(always)]
    fn spot(&self, row: i64, column: i64) -> Spot {
        let (row, column) = (row as i32, column as i32);
        Spot {
            x: self.origin.x + column * self.column_step.0 + row * self.row_step.0,
            y: self.origin.y + column * self.column_step.1 + row * self.row_step.1,
        }
    }
}

/// The cone into which a path from `parent` can turn round a corner's wall: its axes, and its least slope. That is
/// `None` if the path arrives along the wall's face, and so can only go straight on.
#[inline(always)]
fn taut_cone(parent: Spot, corner: Spot, wall: Quadrant) -> (Axes, Option<i64>) {
    let (x_sign, y_sign) = (wall.x_sign(), wall.y_sign());
    let (x_towards_wall, y_towards_wall) = ((corner.x - parent.x) * x_sign, (corner.y - parent.y) * y_sign);
    let turns_onto_horizontal_face = x_towards_wall > 0 || y_towards_wall < 0;
    let (axes, columns, rows) = match turns_onto_horizontal_face {
        true => {
            (Axes { columns: horizontal(x_sign), rows: vertical(-y_sign) }, x_towards_wall, -y_towards_wall)
        }
        false => {
            (Axes { columns: vertical(y_sign), rows: horizontal(-x_sign) }, y_towards_wall, -x_towards_wall)
        }
    };
    (axes, (rows > 0).then(|| slope(columns.into(), rows.into())))
}

impl<O: Observer<Cell, f64>> Frontier<'_, O> {
    /// Relaxes the corners in sight, up to a radius. If more may lie beyond it, the corner is queued again.
    #[inline(always)]
    pub(super) fn expand_corner(&mut self, corner: Spot, node: Node, priority: f64) {
        let (cells, is_exact) = (CornerCells::at(&self.layer.bits, corner), self.plan.order == Order::Exact);
        // Without a radius, a short query in a wide space would scan all of it.
        let radius = if is_exact { (2.0 * (priority - node.cost) / STRAIGHT) as i64 + 16 } else { UNLIMITED };
        let mut reached_radius = false;
        // Only the last leg of a shortest path shows which turns are taut.
        if node.parent == corner || !is_exact {
            for quadrant in Quadrant::ALL {
                if cells.is_open(quadrant) && (!cells.is_pinched() || quadrant == Quadrant::OWN) {
                    let axes =
                        Axes { columns: horizontal(quadrant.x_sign()), rows: vertical(quadrant.y_sign()) };
                    reached_radius |= self.scan_cone(self.view(corner, node.cost, axes, radius), Some(0));
                }
            }
        } else {
            let (axes, min_slope) = taut_cone(node.parent, corner, cells.wall());
            reached_radius = self.scan_cone(self.view(corner, node.cost, axes, radius), min_slope);
        }
        if reached_radius {
            self.memory.nodes.set_closed(self.layer.bits.index(corner), false);
            self.memory.queue.push(node.cost + radius as f64 * STRAIGHT, corner.packed());
        }
    }

    #[inline(always)]
    fn view<'a>(&self, origin: Spot, cost: f64, axes: Axes, radius: i64) -> View<'a>
    where
        Self: 'a,
    {
        let (bits, target) = (&self.layer.bits, self.plan.guide.target);
        let [column_step, row_step] =
            [axes.columns, axes.rows].map(|heading| STEPS[usize::from(heading % 4)]);
        let first_cell = Spot {
            x: origin.x + (column_step.0 + row_step.0).min(0),
            y: origin.y + (column_step.1 + row_step.1).min(0),
        };
        let (dx, dy) = (target.x - origin.x, target.y - origin.y);
        let steps_to_target = |(x, y): (i32, i32)| i64::from(dx * x + dy * y);
        let is_target_shut_off = (dx > 0 || dy > 0) && CornerCells::at(bits, target).is_pinched();
        View {
            bits,
            origin,
            cost,
            column_step,
            row_step,
            first_cell: bits.position(first_cell, axes.columns),
            row_stride: bits.sideways(axes.columns, axes.rows),
            target_row: if is_target_shut_off { -1 } else { steps_to_target(row_step) },
            target_column: steps_to_target(column_step),
            radius,
        }
    }

    /// Relaxes the corners in sight between the near edge of row 0 and `min_slope`, or without one on that edge
    /// alone. Returns whether the scan reached the view's radius.
    #[inline(always)]
    fn scan_cone(&mut self, view: View<'_>, min_slope: Option<i64>) -> bool {
        let radius = view.radius;
        let changes = |row, column| view.open_cells(row, column) ^ view.open_cells(row, column - 1);
        let first_change = view.find_column(1, radius, |column| changes(-1, column) | changes(0, column));
        self.relax_row(&view, 0, 1, first_change);
        let mut reached_radius = first_change == radius;
        let Some(min_slope) = min_slope else { return reached_radius };

        let first_wall = view.find_column(0, radius, |column| !view.open_cells(0, column));
        reached_radius |= first_wall == radius;
        // One cone is kept off the stack, since most rows do not split theirs.
        let mut next =
            self.enter_row(&view, Cone { row: 1, min_slope, max_slope: first_wall << FRACTION_BITS });
        while let Some(Cone { row, min_slope, max_slope }) = next.take().or_else(|| self.memory.cones.pop()) {
            if row >= radius {
                reached_radius = true;
                continue;
            }
            // Where the cone ends on the row's near edge and on its far one.
            let (near_end, far_end) = (ceiling(max_slope * row), ceiling(max_slope * (row + 1)));
            let mut run_start = floor(min_slope * row);
            // Each run of open cells lets a narrower cone through.
            loop {
                run_start = view.find_column(run_start, near_end, |column| view.open_cells(row, column));
                if run_start >= near_end {
                    break;
                }
                let run_end =
                    view.find_column(run_start, far_end.min(radius), |column| !view.open_cells(row, column));
                reached_radius |= run_end == radius;
                let starts_at_wall = run_start << FRACTION_BITS > min_slope * row + TOLERANCE;
                let narrowed = Cone {
                    row: row + 1,
                    min_slope: if starts_at_wall { slope(run_start, row) } else { min_slope },
                    max_slope: if run_end < far_end { slope(run_end, row + 1) } else { max_slope },
                };
                if let Some(cone) = self.enter_row(&view, narrowed) {
                    self.memory.cones.extend(next.replace(cone));
                }
                run_start = run_end + 1;
                if run_start >= near_end {
                    break;
                }
            }
        }
        reached_radius
    }

    /// Relaxes the corners that a cone covers on its row's near edge, and returns the cone if it has any width.
    #[inline(always)]
    fn enter_row(&mut self, view: &View<'_>, cone: Cone) -> Option<Cone> {
        let Cone { row, min_slope, max_slope } = cone;
        if min_slope <= max_slope {
            self.relax_row(view, row, ceiling(min_slope * row), floor(max_slope * row));
        }
        (min_slope < max_slope).then_some(cone)
    }

    /// Relaxes the convex corners, and the target, in the columns `first..=last` of a row's near edge.
    #[inline(always)]
    fn relax_row(&mut self, view: &View<'_>, row: i64, mut first: i64, last: i64) {
        if row == view.target_row && (first..=last).contains(&view.target_column) {
            let target = self.plan.guide.target;
            self.offer(target, view.cost + view.origin.distance(target) * STRAIGHT, view.origin, NOWHERE);
        }
        while first <= last {
            let count = (last - first + 1).min(WINDOW as i64 - 1);
            let mut corners = view.convex_corners(row, first) & ((1 << count) - 1);
            while corners != 0 {
                self.relax_corner(view, view.spot(row, first + i64::from(corners.trailing_zeros())));
                corners &= corners - 1;
            }
            first += count;
        }
    }

    #[inline(always)]
    fn relax_corner(&mut self, view: &View<'_>, corner: Spot) {
        let diagonal = (corner.x - view.origin.x).signum() * (corner.y - view.origin.y).signum();
        // A line that points into the corner's wall has no taut way on.
        let is_head_on = diagonal == CornerCells::at(view.bits, corner).wall().diagonal();
        if !is_head_on || self.plan.order != Order::Exact {
            self.offer(corner, view.cost + view.origin.distance(corner) * STRAIGHT, view.origin, NOWHERE);
        }
    }
}
