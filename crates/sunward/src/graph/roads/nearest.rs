//! The nearest point on a road.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, ParentNode, RTree, RTreeNode, RTreeObject};

use super::{RoadKind, Roads};
use crate::Cost;
use crate::graph::geometry::{EARTH_RADIUS, SCANS_BEFORE_TREE};
use crate::graph::shapes::{Shapes, difference, segment_lengths};
use crate::graph::{Coordinates, EdgeId, Graph, Location, NONE, Surface};

/// A fragment is taken only if the main network is further than it by more than this.
const FRAGMENT_MARGIN_METRES: f64 = 1000.0;
const METRES_PER_DEGREE: f64 = EARTH_RADIUS * std::f64::consts::PI / 180.0;
/// A point this near a junction, in degrees, is that junction. OpenStreetMap's positions are multiples of 1e-7.
const AT_JUNCTION: f64 = 5e-8;
const SEGMENTS_PER_PIECE: usize = 8;

type Position = [f64; 2];
/// A line, and the first of some of its segments.
type Piece = GeomWithData<Rectangle<Position>, [u32; 2]>;

#[derive(Default)]
pub(super) struct RoadFinder {
    scans: AtomicUsize,
    tree: OnceLock<RTree<Piece>>,
}

/// The roads' lines, with the positions of their nodes.
#[derive(Clone, Copy)]
struct Lines<'a, W: Cost> {
    graph: &'a Graph<W>,
    roads: &'a Roads,
    shapes: &'a Shapes,
    coordinates: &'a Coordinates,
}

impl<'a, W: Cost> Lines<'a, W> {
    /// An edge of a line, and whether it runs against it.
    fn edge(self, line: usize) -> (EdgeId, bool) {
        let [with, against] = self.roads.edges[line];
        if with == NONE { (EdgeId(against), true) } else { (EdgeId(with), false) }
    }

    /// A line's positions from one on.
    #[inline]
    fn positions(self, line: usize, first: usize) -> impl Iterator<Item = Position> {
        let (bends, (edge, is_reversed)) = (self.shapes.bends_of(line), self.edge(line));
        (first..bends.len() + 2).map(move |at| match bends.get(at.wrapping_sub(1)) {
            Some(&bend) => bend,
            None => {
                let edge = self.graph.edges()[edge.index()];
                self.coordinates
                    .get(if (at == 0) == is_reversed { edge.to } else { edge.from })
                    .unwrap_or_default()
            }
        })
    }

    fn pieces(self) -> impl Iterator<Item = [u32; 2]> {
        let on_land = (0..self.shapes.line_count())
            .filter(move |&line| self.roads.parts.kinds[line] != RoadKind::Ferry);
        on_land.flat_map(move |line| {
            let firsts = (0..=self.shapes.bends_of(line).len()).step_by(SEGMENTS_PER_PIECE);
            firsts.map(move |first| [line as u32, first as u32])
        })
    }

    fn bounded(self, piece: [u32; 2]) -> Piece {
        let positions = self.positions(piece[0] as usize, piece[1] as usize).take(SEGMENTS_PER_PIECE + 1);
        let grow = |[low, high]: [Position; 2], it: Position| {
            [[low[0].min(it[0]), low[1].min(it[1])], [high[0].max(it[0]), high[1].max(it[1])]]
        };
        let [mut low, mut high] = positions.fold([[f64::MAX; 2], [f64::MIN; 2]], grow);
        // Such a piece crosses the antimeridian, and lies outside this range.
        if high[0] - low[0] > 180.0 {
            (low[0], high[0]) = (-180.0, 180.0);
        }
        GeomWithData::new(Rectangle::from_corners(low, high), piece)
    }
}

/// The best point so far. Of equally near ones, that of the first line and segment.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Hit {
    /// In degrees of latitude, squared.
    square: f64,
    line: u32,
    segment: u32,
    share: f64,
}

struct Search<'a, W: Cost, F> {
    lines: Lines<'a, W>,
    from: Position,
    /// How long a degree of longitude is here, beside one of latitude.
    squeeze: f64,
    is_wanted: F,
    best: Hit,
}

impl<W: Cost, F: Fn(usize) -> bool> Search<'_, W, F> {
    #[inline]
    fn local(&self, position: Position) -> [f64; 2] {
        let [x, y] = difference(Surface::Earth, self.from, position);
        [x * self.squeeze, y]
    }

    fn measure(&mut self, [line, first]: [u32; 2]) {
        let mut positions = self.lines.positions(line as usize, first as usize).take(SEGMENTS_PER_PIECE + 1);
        let Some(mut start) = positions.next().filter(|_| (self.is_wanted)(line as usize)) else { return };
        for (segment, end) in (first..).zip(positions) {
            let (a, [x, y]) = (self.local(start), difference(Surface::Earth, start, end));
            let step = [x * self.squeeze, y];
            let length = (step[0] * step[0] + step[1] * step[1]).max(f64::MIN_POSITIVE);
            let share = (-(a[0] * step[0] + a[1] * step[1]) / length).clamp(0.0, 1.0);
            let [x, y] = [a[0] + share * step[0], a[1] + share * step[1]];
            let hit = Hit { square: x * x + y * y, line, segment, share };
            if hit < self.best {
                self.best = hit;
            }
            start = end;
        }
    }

    /// No point in the box is nearer than this. It is a little low, so that rounding loses no tie.
    #[inline]
    fn bound(&self, area: AABB<Position>) -> f64 {
        let (low, high) = (area.lower(), area.upper());
        let middle = [low[0].midpoint(high[0]), low[1].midpoint(high[1])];
        let [x, y] = difference(Surface::Earth, self.from, middle);
        let gap = |offset: f64, axis: usize| (offset.abs() - (high[axis] - middle[axis]) - 1e-12).max(0.0);
        (gap(x, 0) * self.squeeze).powi(2) + gap(y, 1).powi(2)
    }

    /// Branch and bound, the nearest child first. The tree's own search would measure in plain degrees.
    fn descend(&mut self, parent: &ParentNode<Piece>) {
        let children = parent.children();
        let bounds = children.iter().map(|child| self.bound(child.envelope()));
        let nearest = bounds.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at);
        for child in children[nearest..].iter().chain(&children[..nearest]) {
            match child {
                _ if self.bound(child.envelope()) > self.best.square => {}
                RTreeNode::Leaf(piece) => self.measure(piece.data),
                RTreeNode::Parent(parent) => self.descend(parent),
            }
        }
    }
}

impl<W: Cost> Lines<'_, W> {
    fn nearest(self, from: Position, within: f64, is_wanted: impl Fn(usize) -> bool) -> Option<Hit> {
        let best = Hit { square: (within / METRES_PER_DEGREE).powi(2), line: NONE, segment: 0, share: 0.0 };
        let mut search = Search { lines: self, from, squeeze: from[1].to_radians().cos(), is_wanted, best };
        let RoadFinder { scans, tree } = &self.roads.finder;
        if tree.get().is_none() && scans.fetch_add(1, Ordering::Relaxed) < SCANS_BEFORE_TREE {
            self.pieces().for_each(|piece| search.measure(piece));
        } else {
            search.descend(
                tree.get_or_init(|| RTree::bulk_load(self.pieces().map(|it| self.bounded(it)).collect()))
                    .root(),
            );
        }
        Some(search.best).filter(|best| best.line != NONE)
    }

    fn location(self, Hit { line, segment, share, .. }: Hit) -> Option<(Location, Position)> {
        let (positions, segment) = (Vec::from_iter(self.positions(line as usize, 0)), segment as usize);
        let mut lengths = segment_lengths(Surface::Earth, &positions);
        let total: f64 = lengths.clone().sum();
        let before = lengths.by_ref().take(segment).sum::<f64>() + share * lengths.next()?;
        let step = difference(Surface::Earth, positions[segment], positions[segment + 1]);
        let (along, position) = match before {
            ..AT_JUNCTION => (0.0, positions[0]),
            _ if total - before < AT_JUNCTION => (1.0, positions[positions.len() - 1]),
            _ => (before / total, [0, 1].map(|axis| positions[segment][axis] + share * step[axis])),
        };
        let (edge, is_reversed) = self.edge(line as usize);
        Some((self.graph.location_on(edge, if is_reversed { 1.0 - along } else { along }).ok()?, position))
    }
}

impl<W: Cost> Graph<W> {
    /// The nearest point on a road that this handle's changes leave open, and its distance in metres. The main network
    /// comes before a fragment, if it is within `most`.
    pub(in crate::graph) fn nearest_road(&self, from: Position, most: f64) -> Option<(Location, f64)> {
        let lines = Lines {
            graph: self,
            roads: self.roads()?,
            shapes: self.shapes()?,
            coordinates: self.coordinates()?,
        };
        let is_connected = |line: usize| lines.roads.parts.kinds[line] == RoadKind::Connected;
        let is_open = |line: usize| {
            self.overlay.is_none()
                || lines.roads.edges_of(line).any(|edge| {
                    let ends = self.edges()[edge.index()];
                    let is_cut = [ends.from, ends.to].map(|end| self.is_closed(end));
                    // A one-way road with a closed end can be reached or left, but not both.
                    let is_two_way = !lines.roads.edges[line].contains(&NONE);
                    self.weight_of(edge).is_some()
                        && (is_cut == [false; 2] || (is_two_way && is_cut != [true; 2]))
                })
        };
        let measured =
            |hit| lines.location(hit).map(|(location, to)| (location, Surface::Earth.distance(from, to)));
        let hit = lines.nearest(from, f64::INFINITY, is_open)?;
        let nearest = measured(hit)?;
        if is_connected(hit.line as usize) {
            return Some(nearest);
        }
        let main = lines
            .nearest(from, nearest.1 + FRAGMENT_MARGIN_METRES, |line| is_connected(line) && is_open(line));
        main.and_then(measured).filter(|&(_, distance)| distance <= most).or(Some(nearest))
    }
}
