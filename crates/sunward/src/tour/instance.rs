//! Any request as a closed, symmetric tour of *nodes* with integer costs, which is all that the heuristics know.
//!
//! The *places* are the stops, and for an open tour a depot that joins its ends at no cost. Where costs are
//! symmetric a place is a node. Otherwise it is two, an entry (even) and an exit (odd), and legs join exits to
//! entries. Edges that every tour must have cost so far below zero that no gain can pay for removing one.

use rand::seq::SliceRandom;

use super::metric::{Metric, Point};
use super::neighbors::Neighbors;
use super::places::Places;
use super::reduce::reduce;
use super::scale::Scale;
use super::stops::Costs;
use super::{NONE, Shape, Stops};
use crate::Meter;
use crate::optimize::Random;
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

    /// The scaled matrix, with the depot's row and column if there is one.
    fn added_to<W: Cost>(
        &self,
        cells: &[W],
        count: usize,
        scale: Scale,
        meter: &Meter,
    ) -> Result<Vec<i64>, Reason> {
        let (mut matrix, is_open) = (Vec::with_capacity((count + 1) * (count + 1)), self.place != NONE);
        for (from, row) in (0..).zip(cells.chunks(count)) {
            meter.interruption()?;
            matrix.extend(row.iter().map(|&cell| scale.apply(cell)));
            matrix.extend(is_open.then(|| self.cost(from, self.place)));
        }
        matrix.extend((0..=count as u32).filter(|_| is_open).map(|to| self.cost(self.place, to)));
        Ok(matrix)
    }
}

pub(super) struct Instance {
    legs: Legs,
    scale: Scale,
    /// What every tour costs beyond its internal length.
    offset: i64,
    /// All but the depot, which comes after them.
    places: Places,
    /// If some stops cannot get back to others, the groups of places that must be visited one after another.
    groups: Vec<Vec<usize>>,
    pub has_gaps: bool,
    is_directed: bool,
    depot: Depot,
    pub nodes: usize,
    pub neighbors: Neighbors,
}

impl Instance {
    pub fn new<W: Cost>(
        stops: &Stops<W>,
        shape: Shape,
        groups: Vec<Vec<usize>>,
        meter: &Meter,
    ) -> Result<Self, Reason> {
        let (places, tree) = match &*stops.costs {
            Costs::Points(metric, points) => {
                let (places, tree) = Places::by_position(*metric, points, shape);
                (places, Some(tree))
            }
            Costs::Matrix(_) => (Places::one_each(stops.stop_count()), None),
        };
        let (count, is_directed) = (places.stops.len(), !stops.is_symmetric());
        let place_of = |stop: Option<usize>| {
            places.stops.iter().position(|&it| shape.is_open && Some(it as usize) == stop)
        };
        let [start, end] =
            [shape.start, shape.end].map(|stop| place_of(stop).map_or(NONE, |place| place as u32));
        let depot = Depot { place: if shape.is_open { count as u32 } else { NONE }, start, end, is_directed };
        let width = count + usize::from(shape.is_open);
        let (legs, scale, offset) = match &*stops.costs {
            Costs::Matrix(cells) => {
                let scale = Scale::for_matrix(cells, count);
                let mut matrix = depot.added_to(cells, count, scale, meter)?;
                let offset = if is_directed { reduce(&mut matrix, width, meter)? } else { 0 };
                (Legs::Matrix(matrix, width), scale, offset)
            }
            Costs::Points(metric, points) => {
                let radius = points.iter().map(|point| metric.between(&points[0], point)).fold(0.0, f64::max);
                let scale =
                    Scale::new::<W>(2.0 * radius + f64::from(u8::from(W::INTEGER)), stops.stop_count());
                // TSPLIB's GEO charges 1 for going nowhere.
                let staying =
                    scale.apply(metric.between(&points[0], &points[0])) * (stops.stop_count() - count) as i64;
                (
                    Legs::Points(
                        scale.magnified(*metric),
                        places.stops.iter().map(|&stop| points[stop as usize]).collect(),
                    ),
                    scale,
                    staying,
                )
            }
        };
        let (nodes, neighbors, has_gaps) =
            (width << u8::from(is_directed), Neighbors::default(), !groups.is_empty());
        let groups = if groups.len() > 1 { groups } else { Vec::new() };
        let mut instance =
            Self { legs, scale, offset, places, groups, has_gaps, is_directed, depot, nodes, neighbors };
        instance.neighbors = Neighbors::new(&instance, tree.as_ref(), meter)?;
        Ok(instance)
    }

    /// A length in the user's unit, if it can be told.
    pub fn in_units(&self, length: f64) -> Option<f64> {
        self.scale.undo(length + self.offset as f64)
    }

    /// Whether it is proved that every tour has a missing leg.
    pub fn is_hopeless(&self) -> bool {
        self.offset >= MISSING
    }

    /// The order of nodes as it is, unless it has a missing leg that taking the groups in turn avoids.
    pub fn made_possible(&self, order: Vec<u32>, random: &mut Random) -> Vec<u32> {
        if self.groups.is_empty() || self.length(&order) < MISSING {
            return order;
        }
        let mut by_groups = self.bridge();
        for mut group in self.groups.iter().cloned() {
            group.shuffle(random);
            let free = group
                .into_iter()
                .map(|place| place as u32)
                .filter(|place| ![self.depot.start, self.depot.end].contains(place));
            by_groups.extend(free.flat_map(|place| self.nodes_of(place)));
        }
        if self.length(&by_groups) < MISSING { by_groups } else { order }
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
                (Some(from), Some(to)) => (metric.between(from, to) * self.scale.factor) as i64,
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
        places.into_iter().flat_map(|place| self.places.stops_at(place)).collect()
    }
}
