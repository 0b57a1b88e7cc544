//! From the points that a search found to the path that is asked for.

use std::f64::consts::SQRT_2;

use super::layer::Layer;
use super::moves::{Moves, Spot};
use super::{Cell, GridPath};
use crate::Path;

/// Where the way between two points turns, if it takes its diagonal (with four moves, vertical) steps first.
#[inline]
pub(super) fn bend(from: Spot, to: Spot, moves: Moves) -> Spot {
    if moves == Moves::Four {
        return Spot { x: from.x, y: to.y };
    }
    let (_, diagonal) = from.spans(to);
    Spot { x: from.x + (to.x - from.x).signum() * diagonal, y: from.y + (to.y - from.y).signum() * diagonal }
}

/// The cells after `from`, up to `to`, which lies on one of the eight headings.
#[inline]
pub(super) fn line(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let (dx, dy) = ((to.x - from.x).signum(), (to.y - from.y).signum());
    (1..from.spans(to).0 + 1).map(move |steps| Spot { x: from.x + dx * steps, y: from.y + dy * steps })
}

/// The points with the bend between each two, and none twice.
pub(super) fn with_bends(points: &[Spot], moves: Moves) -> Vec<Spot> {
    let mut all = Vec::with_capacity(2 * points.len());
    all.extend(points.first());
    all.extend(points.windows(2).flat_map(|pair| [bend(pair[0], pair[1], moves), pair[1]]));
    all.dedup();
    all
}

/// The path through `points`, between which it runs straight. Its cost is summed afresh.
pub(super) fn through(points: &[Spot], layer: &Layer, moves: Moves, only_waypoints: bool) -> GridPath {
    let legs = || points.windows(2).map(|pair| (pair[0], pair[1]));
    let (mut sums, mut steps) = ([0.0; 2], 0);
    for (from, to) in legs() {
        let (length, diagonal) = from.spans(to);
        steps += length as usize;
        match moves {
            Moves::Any => sums[0] += from.distance(to),
            _ if layer.terrain.is_uniform() => sums[usize::from(diagonal > 0)] += f64::from(length),
            _ => {
                sums[usize::from(diagonal > 0)] += line(from, to).map(|it| layer.cost(it.cell())).sum::<f64>()
            }
        }
    }
    let nodes = if only_waypoints || moves == Moves::Any {
        waypoints(points)
    } else {
        let mut cells = Vec::with_capacity(steps + 1);
        cells.extend(points.first().map(|first| first.cell()));
        legs().for_each(|(from, to)| cells.extend(line(from, to).map(Spot::cell)));
        cells
    };
    let edges = vec![(); nodes.len() - 1];
    Path::new(sums[0] + SQRT_2 * sums[1], nodes, edges)
}

/// The ends, and the points where the path turns.
fn waypoints(points: &[Spot]) -> Vec<Cell> {
    let turns = |index: usize| {
        let Some([a, b, c]) = index.checked_sub(1).and_then(|before| points[before..].first_chunk()) else {
            return true;
        };
        let [ux, uy, vx, vy] = [b.x - a.x, b.y - a.y, c.x - b.x, c.y - b.y].map(i64::from);
        ux * vy != uy * vx || ux * vx + uy * vy < 0
    };
    (0..points.len()).filter(|&index| turns(index)).map(|index| points[index].cell()).collect()
}
