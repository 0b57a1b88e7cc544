//! The outline of a region, as marching squares gives it: through the midpoints of the cells' sides.
//!
//! A side belongs to one ring, once, so rings neither cross nor touch. Cells that meet at a corner are joined.
//! With the region on its left, a ring goes up the right end of a run and down the left end:
//!
//! ```text
//!      ← ← ← ←
//!    ↓ # # # # ↑
//!      → # # →
//!      ↓ # # ↑
//!        → →
//! ```

use std::ops::Range;

use super::region::Region;
use crate::Meter;
use crate::Reason;

/// In half cells.
type Corner = [i64; 2];
type Polygon = Vec<Vec<[f64; 2]>>;

/// One end of a run. A run's right end comes directly after its left.
struct End {
    x: i64,
    row: i64,
    is_right: bool,
    /// The end that the ring comes to next.
    next: usize,
    /// Which polygon its ring belongs to, once that is traced.
    polygon: Option<usize>,
}

pub(super) fn polygons(
    region: &Region,
    position: impl Fn(Corner) -> [f64; 2],
    meter: &Meter,
) -> Result<Vec<Polygon>, Reason> {
    let (mut ends, mut polygons) = (linked_ends(region, meter)?, Vec::<Polygon>::new());
    for first in 0..ends.len() {
        if ends[first].polygon.is_some() {
            continue;
        }
        meter.interruption()?;
        // An exterior is first met at a left end. A hole is first met at a right end, and lies in that run's polygon.
        let around = if ends[first].is_right { ends[first - 1].polygon } else { None };
        let polygon = around.unwrap_or_else(|| {
            polygons.push(Vec::new());
            polygons.len() - 1
        });
        polygons[polygon].push(trace(&mut ends, first, polygon).into_iter().map(&position).collect());
    }
    Ok(polygons)
}

/// The ends of all runs, from the bottom row up and from left to right.
fn linked_ends(region: &Region, meter: &Meter) -> Result<Vec<End>, Reason> {
    let (mut ends, mut below) = (Vec::<End>::new(), 0..0);
    for (&row, runs) in &region.rows {
        meter.interruption().and(meter.check_memory(size_of_val(&ends[..])))?;
        let first = ends.len();
        if ends.last().is_some_and(|end| end.row + 1 < row) {
            link(&mut ends, below, first..first);
            below = first..first;
        }
        for (x, is_right) in runs.iter().flat_map(|run| [(run.start, false), (run.end, true)]) {
            ends.push(End { x, row, is_right, next: 0, polygon: None });
        }
        let above = first..ends.len();
        link(&mut ends, below, above.clone());
        below = above;
    }
    let count = ends.len();
    link(&mut ends, below, count..count);
    Ok(ends)
}

/// Between two rows, the outline runs where just one of them is filled: from the first end to the second, from the
/// third to the fourth, and so on.
fn link(ends: &mut [End], below: Range<usize>, above: Range<usize>) {
    let mut order = Vec::from_iter(below.clone().chain(above));
    // Left ends come first among equals, which joins cells that meet at a corner.
    order.sort_by_key(|&end| (ends[end].x, ends[end].is_right));
    for pair in order.chunks_exact(2) {
        let arrives = ends[pair[0]].is_right == below.contains(&pair[0]);
        let (from, to) = if arrives { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
        ends[from].next = to;
    }
}

/// The closed ring through an end, which it marks as part of `polygon`.
fn trace(ends: &mut [End], first: usize, polygon: usize) -> Vec<Corner> {
    let (mut ring, mut at) = (Vec::new(), first);
    while ends[at].polygon.replace(polygon).is_none() {
        let End { x, row, is_right, next, .. } = ends[at];
        extend(&mut ring, [2 * x, 2 * row + 1]);
        let (heading, y) = ((ends[next].x - x).signum(), 2 * (row + i64::from(is_right)));
        if heading != 0 {
            extend(&mut ring, [2 * x + heading, y]);
            extend(&mut ring, [2 * ends[next].x - heading, y]);
        }
        at = next;
    }
    let start = ring[0];
    extend(&mut ring, start);
    ring
}

/// Adds a corner, in place of the last if that lies on the way. All sides are level, upright or diagonal.
fn extend(ring: &mut Vec<Corner>, corner: Corner) {
    let heading = |from: Corner, to: Corner| [0, 1].map(|axis| (to[axis] - from[axis]).signum());
    match &mut ring[..] {
        [.., last] if *last == corner => {}
        [.., before, last] if heading(*before, *last) == heading(*last, corner) => *last = corner,
        _ => ring.push(corner),
    }
}
