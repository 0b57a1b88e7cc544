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

/// The sum of the costs of the cells on a [`line()`], which are all open.
#[inline]
pub(super) fn rates(layer: &Layer, from: Spot, to: Spot) -> f64 {
    let indices = line(from, to).map(|spot| layer.bits.index(spot));
    let Some(stops) = layer.stops() else { return indices.map(|index| layer.terrain.cost(index)).sum() };
    match stops.planes() {
        // A bit is more likely to be in the cache than a cost is.
        Some(marks) => {
            indices.map(|index| if marks.get(index) { layer.terrain.cost(index) } else { stops.usual }).sum()
        }
        None => stops.usual * f64::from(from.spans(to).0),
    }
}

/// Adds a point to the ends and turns of a walk.
#[inline(always)]
pub(super) fn extend(points: &mut Vec<Spot>, next: Spot) {
    match &mut points[..] {
        [.., last] if *last == next => {}
        [.., before, last] if is_straight([*before, *last, next]) => *last = next,
        _ => points.push(next),
    }
}

#[inline(always)]
fn is_straight([a, b, c]: [Spot; 3]) -> bool {
    let [ux, uy, vx, vy] = [b.x - a.x, b.y - a.y, c.x - b.x, c.y - b.y].map(i64::from);
    ux * vy == uy * vx && ux * vx + uy * vy > 0
}

/// A way across the map: walks, each by its ends and turns, with a leap from each to the next.
pub(super) struct Trail {
    pub walks: Vec<Vec<Spot>>,
}

impl Trail {
    pub fn at(first: Spot) -> Self {
        let mut points = Vec::with_capacity(128);
        points.push(first);
        Self { walks: vec![points] }
    }

    /// Through these points, with a [`bend`] between each two.
    pub fn with_bends(points: &[Spot], moves: Moves) -> Option<Self> {
        let mut trail = Self::at(*points.first()?);
        for pair in points.windows(2) {
            trail.push(bend(pair[0], pair[1], moves), false);
            trail.push(pair[1], false);
        }
        Some(trail)
    }

    /// From each cell to the next by a step, or by a leap where that is cheaper.
    pub fn of_cells(mut cells: impl Iterator<Item = Spot>, layer: &Layer, moves: Moves) -> Option<Self> {
        let mut last = cells.next()?;
        let mut trail = Self::at(last);
        for next in cells {
            trail.push(next, layer.is_leap(last, next, moves));
            last = next;
        }
        Some(trail)
    }

    /// Goes on in a straight line, or by a leap.
    #[inline(always)]
    pub fn push(&mut self, next: Spot, is_leap: bool) {
        match self.walks.last_mut() {
            Some(points) if !is_leap => extend(points, next),
            _ => self.walks.push(vec![next]),
        }
    }

    pub fn reversed(mut self) -> Self {
        self.walks.reverse();
        self.walks.iter_mut().for_each(|points| points.reverse());
        self
    }

    /// Its cost is summed afresh.
    pub fn path(&self, layer: &Layer, moves: Moves, only_waypoints: bool) -> GridPath {
        let (mut sums, mut count) = ([0.0; 2], self.walks.len());
        for (from, to) in self.walks.iter().flat_map(|points| legs(points)) {
            let (length, diagonal) = from.spans(to);
            count += length as usize;
            match moves {
                Moves::Any => sums[0] += from.distance(to),
                _ => sums[usize::from(diagonal > 0 && !moves.is_hexagonal())] += rates(layer, from, to),
            }
        }
        for pair in self.walks.windows(2) {
            let ends = pair[0].last().zip(pair[1].first());
            if let Some(leap) = ends.and_then(|(&from, &to)| layer.leap_between(from, to, moves)) {
                sums[usize::from(leap.is_diagonal)] += leap.rate;
            }
        }
        let mut nodes = Vec::with_capacity(if only_waypoints || moves == Moves::Any { 0 } else { count });
        for points in &self.walks {
            if only_waypoints && moves.is_hexagonal() {
                nodes.extend(hexagonal_waypoints(points, moves));
            } else if only_waypoints || moves == Moves::Any {
                nodes.extend(points.iter().map(|point| point.cell()));
            } else {
                nodes.extend(points.first().map(|first| first.cell()));
                legs(points).for_each(|(from, to)| nodes.extend(line(from, to).map(Spot::cell)));
            }
        }
        let edges = vec![(); nodes.len() - 1];
        Path::new(sums[0] + SQRT_2 * sums[1], nodes, edges)
    }
}

#[inline]
pub(super) fn legs(points: &[Spot]) -> impl Iterator<Item = (Spot, Spot)> {
    points.windows(2).map(|pair| (pair[0], pair[1]))
}

/// A straight line of hexagons zigzags through the rows and columns, and the other way round.
fn hexagonal_waypoints(points: &[Spot], moves: Moves) -> Vec<Cell> {
    let cells =
        Vec::from_iter(points[..1].iter().copied().chain(legs(points).flat_map(|(from, to)| line(from, to))));
    let goes_on = |index: usize| {
        let three = index.checked_sub(1).and_then(|before| cells[before..].first_chunk::<3>());
        three.is_some_and(|three| is_straight(three.map(|spot| moves.unstaggered(spot))))
    };
    (0..cells.len()).filter(|&index| !goes_on(index)).map(|index| cells[index].cell()).collect()
}
