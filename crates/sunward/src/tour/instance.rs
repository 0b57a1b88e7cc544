//! Any request as a closed, symmetric tour of *nodes* with integer costs, which is all that the heuristics know.
//!
//! The *places* are the stops, and for an open tour a depot that joins its ends at no cost. Where costs are
//! symmetric a place is a node. Otherwise it is two, an entry (even) and an exit (odd), and legs join exits to
//! entries. Edges that every tour must have cost so far below zero that no gain can pay for removing one.

use super::kd_tree::KdTree;
use super::metric::{Metric, Point};
use super::neighbors::Neighbors;
use super::reduce::reduce;
use super::stops::Costs;
use super::{NONE, Shape, Stops};
use crate::limits::Meter;
use crate::{Cost, Reason};

/// A leg with no way. Costs are scaled so that any tour without one is shorter.
pub(super) const MISSING: i64 = 1 << 46;
/// Between two entries or two exits.
const FORBIDDEN: i64 = 1 << 56;
const FIXED: i64 = -FORBIDDEN;
/// How many of the free nodes with the nearest numbers stand for all, where numbers follow positions.
const WINDOW: usize = 48;

enum Legs {
    /// With its width, which includes the depot.
    Matrix(Vec<i64>, usize),
    Points(Metric, Vec<Point>),
}

/// Places, each of which may be `NONE`.
struct Depot {
    place: u32,
    start: u32,
    end: u32,
    is_directed: bool,
}

impl Depot {
    #[cold]
    fn cost(&self, from: u32, to: u32) -> i64 {
        let is_fixed = |leg| [[self.place, self.start], [self.end, self.place]].contains(&leg);
        if is_fixed([from, to]) || (!self.is_directed && is_fixed([to, from])) { FIXED } else { 0 }
    }
}

pub(super) struct Instance {
    legs: Legs,
    /// Internal cost for each unit of the user's.
    scale: f64,
    /// What every tour costs beyond its internal length.
    offset: i64,
    /// The stop at each place but the depot, which is the last.
    stops: Vec<u32>,
    is_directed: bool,
    depot: Depot,
    pub nodes: usize,
    pub neighbors: Neighbors,
}

/// A power of two that makes the most of the room below `MISSING`. Whole numbers that fit stay as they are.
fn scale_for<W: Cost>(longest_leg: f64, count: usize) -> f64 {
    let room = ((MISSING / 2) as f64 / count as f64 / longest_leg).log2().floor().min(1000.0);
    if W::INTEGER { room.min(0.0) } else { room }.exp2()
}

impl Instance {
    pub fn new<W: Cost>(stops: &Stops<W>, shape: Shape, meter: &Meter) -> Result<Self, Reason> {
        let (count, is_directed) = (stops.count(), !stops.is_symmetric());
        let (places, tree) = (
            count + usize::from(shape.is_open),
            match &*stops.costs {
                Costs::Points(metric, points) => Some(KdTree::new(metric.flatten(points))),
                Costs::Matrix(_) => None,
            },
        );
        let order: Vec<u32> = tree.as_ref().map_or_else(
            || (0..count as u32).collect(),
            |tree| tree.points.iter().map(|point| point.1).collect(),
        );
        let place_of =
            |stop: Option<usize>| order.iter().position(|&it| shape.is_open && Some(it as usize) == stop);
        let [start, end] =
            [shape.start, shape.end].map(|stop| place_of(stop).map_or(NONE, |place| place as u32));
        let depot = Depot { place: if shape.is_open { count as u32 } else { NONE }, start, end, is_directed };
        let (legs, scale, offset) = match &*stops.costs {
            Costs::Matrix(cells) => {
                let longest = cells.iter().filter(|&&cell| cell != W::UNREACHED).map(|cell| cell.to_f64());
                let scale = scale_for::<W>(longest.fold(0.0, f64::max), count);
                let scaled =
                    |&cell: &W| if cell == W::UNREACHED { MISSING } else { (cell.to_f64() * scale) as i64 };
                let mut matrix = Vec::with_capacity(places * places);
                for (from, row) in (0..).zip(cells.chunks(count)) {
                    meter.interruption()?;
                    matrix.extend(
                        row.iter().map(scaled).chain(shape.is_open.then(|| depot.cost(from, depot.place))),
                    );
                }
                matrix.extend(
                    (0..places as u32).filter(|_| shape.is_open).map(|to| depot.cost(depot.place, to)),
                );
                let offset = if is_directed { reduce(&mut matrix, places, meter)? } else { 0 };
                (Legs::Matrix(matrix, places), scale, offset)
            }
            Costs::Points(metric, points) => {
                let radius = points.iter().map(|point| metric.between(&points[0], point)).fold(0.0, f64::max);
                let scale = scale_for::<W>(2.0 * radius + f64::from(u8::from(W::INTEGER)), count);
                (Legs::Points(*metric, order.iter().map(|&stop| points[stop as usize]).collect()), scale, 0)
            }
        };
        let (nodes, neighbors) = (places << u8::from(is_directed), Neighbors::default());
        let mut instance = Self { legs, scale, offset, stops: order, is_directed, depot, nodes, neighbors };
        instance.neighbors = Neighbors::new(&instance, tree.as_ref(), meter)?;
        Ok(instance)
    }

    /// A length in the user's unit, unless a leg is missing.
    pub fn in_units(&self, length: f64) -> Option<f64> {
        let length = length + self.offset as f64;
        (length < MISSING as f64).then_some(length / self.scale)
    }

    #[inline(always)]
    pub fn cost(&self, a: u32, b: u32) -> i64 {
        let (from, to) = match self.is_directed {
            false => (a, b),
            true if (a ^ b) & 1 == 0 => return FORBIDDEN,
            true if a ^ b == 1 => return FIXED,
            true if a & 1 == 1 => (a / 2, b / 2),
            true => (b / 2, a / 2),
        };
        match &self.legs {
            Legs::Matrix(cells, places) => cells[from as usize * places + to as usize],
            Legs::Points(metric, points) => match (points.get(from as usize), points.get(to as usize)) {
                (Some(from), Some(to)) => (metric.between(from, to) * self.scale) as i64,
                _ => self.depot.cost(from, to),
            },
        }
    }

    /// The length of a closed order of nodes.
    pub fn length(&self, order: &[u32]) -> i64 {
        let legs = order.iter().zip(order[1..].iter().chain(order));
        legs.fold(0, |sum, (&a, &b)| sum.saturating_add(self.cost(a, b).max(0)))
    }

    /// The node by which a tour that has entered at `node` goes on.
    pub fn twin(&self, node: u32) -> u32 {
        node ^ u32::from(self.is_directed)
    }

    /// A place's entry and then its exit; nothing for `NONE`.
    fn nodes_of(&self, place: u32) -> impl Iterator<Item = u32> + use<> {
        let entry = place << u8::from(self.is_directed);
        (entry..=self.twin(entry)).filter(move |_| place != NONE)
    }

    pub fn depot_nodes(&self) -> impl Iterator<Item = u32> + use<> {
        self.nodes_of(self.depot.place)
    }

    /// For an open tour, the nodes that follow each other in every order: the end, the depot and the start.
    pub fn bridge(&self) -> Vec<u32> {
        [self.depot.end, self.depot.place, self.depot.start]
            .into_iter()
            .flat_map(|place| self.nodes_of(place))
            .collect()
    }

    /// The edges that every tour has.
    pub fn fixed_edges(&self) -> Vec<[u32; 2]> {
        let twins =
            (0..self.nodes as u32).step_by(2).filter(|_| self.is_directed).map(|entry| [entry, entry + 1]);
        let mut edges: Vec<_> = twins.collect();
        let bridge = self.bridge();
        edges.extend(bridge.windows(2).map(|pair| [pair[0], pair[1]]).filter(|&[a, b]| self.twin(a) != b));
        edges
    }

    /// A free node that is cheap to reach, if any is free.
    pub fn nearest_free(&self, from: u32, is_free: &[bool]) -> Option<u32> {
        let most = if matches!(self.legs, Legs::Points(..)) { WINDOW } else { usize::MAX };
        let is_free = |&node: &u32| is_free[node as usize];
        let (below, above) = ((0..from).rev().filter(is_free), (from..self.nodes as u32).filter(is_free));
        below.take(most).chain(above.take(most)).min_by_key(|&node| self.cost(from, node))
    }

    /// The stops in a closed order of nodes: from the depot on, if there is one.
    pub fn stops_along(&self, order: &[u32]) -> Vec<usize> {
        let mut order = order.to_vec();
        if self.is_directed && (order[0] ^ order[1] == 1) != order[0].is_multiple_of(2) {
            order.reverse();
        }
        let entries = order.into_iter().filter(|&node| node <= self.twin(node));
        let mut places: Vec<u32> = entries.map(|node| node >> u8::from(self.is_directed)).collect();
        if let Some(depot) = places.iter().position(|&place| place == self.depot.place) {
            places.rotate_left(depot + 1);
            places.pop();
            if !self.is_directed && (places[0] == self.depot.end || places.last() == Some(&self.depot.start))
            {
                places.reverse();
            }
        }
        places.into_iter().map(|place| self.stops[place as usize] as usize).collect()
    }
}
