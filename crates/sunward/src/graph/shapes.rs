//! The lines that edges follow between their nodes.

use std::ops::RangeInclusive;

use super::{EdgeId, Graph, GraphPath, NodeId, Surface};
use crate::{Cost, Error};

type Position = [f64; 2];

/// A *line* is the bends between two nodes. The two edges of a two-way road share one.
#[derive(Clone, Debug)]
pub struct Shapes {
    /// Where each line's bends start, and then where the last one's end.
    pub starts: Vec<u32>,
    /// All lines' positions, without those of their nodes.
    pub bends: Vec<Position>,
    /// By edge, twice its line's number, and 1 more if it runs against the line.
    pub lines: Vec<u32>,
}

impl Shapes {
    pub(super) fn line_count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    #[inline]
    pub(super) fn line_of(&self, edge: EdgeId) -> usize {
        self.lines[edge.index()] as usize / 2
    }

    #[inline]
    pub(super) fn is_reversed(&self, edge: EdgeId) -> bool {
        self.lines[edge.index()] % 2 == 1
    }

    #[inline]
    pub(super) fn bends_of(&self, line: usize) -> &[Position] {
        &self.bends[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    pub(super) fn check(&self, edge_count: usize, surface: Surface) -> Result<(), Error> {
        if self.lines.len() != edge_count
            || !self.starts.is_sorted()
            || self.starts.last().is_none_or(|&end| end as usize != self.bends.len())
            || self.lines.iter().any(|&line| line as usize / 2 >= self.line_count())
        {
            return Err(Error::Invalid(format!("the {edge_count} edges need a shape each")));
        }
        self.bends.iter().try_for_each(|&bend| surface.check(bend).map(drop))
    }
}

/// From one position to a near one, on the Earth the short way round.
#[inline]
pub(super) fn difference(surface: Surface, a: Position, b: Position) -> [f64; 2] {
    let x = b[0] - a[0];
    [
        if surface == Surface::Earth && x.abs() > 180.0 { x - 360.0 * (x / 360.0).round() } else { x },
        b[1] - a[1],
    ]
}

/// The lengths of a line's segments, in a unit of its own. Shares of an edge are measured by these.
pub(super) fn segment_lengths(surface: Surface, line: &[Position]) -> impl Iterator<Item = f64> + Clone {
    let squeeze = match (surface, line) {
        (Surface::Earth, [first, .., last]) => first[1].midpoint(last[1]).to_radians().cos(),
        _ => 1.0,
    };
    line.windows(2).map(move |ends| {
        let [x, y] = difference(surface, ends[0], ends[1]);
        (x * squeeze * x * squeeze + y * y).sqrt()
    })
}

/// The part of a line between two shares of its length.
pub(super) fn part(surface: Surface, line: Vec<Position>, shares: RangeInclusive<f64>) -> Vec<Position> {
    if shares == (0.0..=1.0) {
        return line;
    }
    let lengths = segment_lengths(surface, &line);
    let total: f64 = lengths.clone().sum();
    let find = |share: f64| {
        let mut left = share * total;
        for (segment, length) in lengths.clone().enumerate() {
            if left < length && share < 1.0 {
                let step = difference(surface, line[segment], line[segment + 1]);
                return (segment, [0, 1].map(|axis| line[segment][axis] + step[axis] * left / length));
            }
            left -= length;
        }
        (line.len() - 2, line[line.len() - 1])
    };
    let ((first, start), (last, end)) = (find(*shares.start()), find(*shares.end()));
    // A cut at a bend lies a rounding error to one side of it, and must not repeat it.
    let is_at = |cut: Position, bend: &Position| {
        difference(surface, cut, *bend)
            .iter()
            .all(|step| step.abs() <= 1e-9 * total + 4.0 * f64::EPSILON * bend[0].abs().max(bend[1].abs()))
    };
    let between = line.get(first + 1..=last).unwrap_or_default().iter().skip_while(|bend| is_at(start, bend));
    let mut part = Vec::from_iter(std::iter::once(start).chain(between.copied()));
    while part.len() > 1 && part.pop_if(|bend| is_at(end, bend)).is_some() {}
    part.push(end);
    part
}

/// The shares of a path's edge at which it enters and leaves it.
pub(super) fn shares_used<W>(path: &GraphPath<W>, step: usize) -> RangeInclusive<f64> {
    let start = if step == 0 { path.skipped[0] } else { 0.0 };
    start..=if step + 1 == path.edges.len() { (1.0 - path.skipped[1]).max(start) } else { 1.0 }
}

impl<W: Cost> Graph<W> {
    /// The same graph with a shape for each edge, in order: the positions at which it bends on its way from `from` to
    /// `to`, without those of the two nodes. Pictures, GeoJSON and isochrones then follow them.
    ///
    /// ```
    /// use sunward::graph::{Coordinates, Graph, Surface};
    ///
    /// let places = Coordinates::new(Surface::Plane, [[0.0, 0.0], [4.0, 0.0]])?;
    /// let road = Graph::undirected([("a", "b", 5)])?.with_coordinates(places)?.with_shapes([[[2.0, 1.5]]])?;
    /// let back = road.route("b", "a").shortest()?.found()?;
    /// assert_eq!(road.line_along(&back), Some(vec![[4.0, 0.0], [2.0, 1.5], [0.0, 0.0]]));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] without [coordinates](Self::with_coordinates), for a position out of range, or unless there
    /// is one shape for each edge.
    pub fn with_shapes(
        &self,
        shapes: impl IntoIterator<Item: IntoIterator<Item = Position>>,
    ) -> Result<Self, Error> {
        let mut all = Shapes { starts: vec![0], bends: Vec::new(), lines: Vec::new() };
        for shape in shapes.into_iter().take(self.edges().len() + 1) {
            all.bends.extend(shape);
            all.lines.push(2 * all.lines.len() as u32);
            let too_many = |_| Error::Invalid("a graph's shapes hold fewer than 2³² positions".into());
            all.starts.push(all.bends.len().try_into().map_err(too_many)?);
        }
        self.with_lines(all, None)
    }

    /// Whether the edges have [shapes](Self::with_shapes).
    pub fn has_shapes(&self) -> bool {
        self.shapes().is_some()
    }

    /// Appends an edge's positions as it is crossed from `tail`, those of its nodes included.
    pub(super) fn trace(&self, edge: EdgeId, tail: NodeId, line: &mut Vec<Position>) -> Option<()> {
        let (ends, coordinates) = (self.edges().get(edge.index())?, self.coordinates()?);
        let head = NodeId(self.across(tail.0, ends.from, ends.to)?);
        line.push(coordinates.get(tail)?);
        if let Some(shapes) = self.shapes() {
            let bends = shapes.bends_of(shapes.line_of(edge));
            match shapes.is_reversed(edge) == (tail == ends.from) {
                true => line.extend(bends.iter().rev()),
                false => line.extend(bends),
            }
        }
        line.push(coordinates.get(head)?);
        Some(())
    }

    /// The positions along some shares of an edge, as it is crossed from `tail`.
    pub(super) fn part_of(
        &self,
        edge: EdgeId,
        tail: NodeId,
        shares: RangeInclusive<f64>,
    ) -> Option<Vec<Position>> {
        let mut line = Vec::new();
        self.trace(edge, tail, &mut line)?;
        Some(part(self.coordinates()?.surface(), line, shares))
    }

    /// An edge's positions from `from` to `to`. `None` unless both have one.
    pub fn line_of(&self, edge: EdgeId) -> Option<Vec<Position>> {
        self.part_of(edge, self.edges().get(edge.index())?.from, 0.0..=1.0)
    }

    /// The positions along one of a path's edges, as far as the path uses it. `step` counts from 0.
    pub fn line_at(&self, path: &GraphPath<W>, step: usize) -> Option<Vec<Position>> {
        self.part_of(*path.edges.get(step)?, *path.nodes.get(step)?, shares_used(path, step))
    }

    /// The positions along one of this graph's paths, from its very start to its very end. `None` if one of its nodes
    /// has no position.
    pub fn line_along(&self, path: &GraphPath<W>) -> Option<Vec<Position>> {
        let mut line = Vec::with_capacity(8 * path.nodes.len());
        line.push(self.coordinates()?.get(*path.nodes.first()?)?);
        for (step, (&edge, &tail)) in path.edges.iter().zip(&path.nodes).enumerate() {
            line.pop();
            match shares_used(path, step) {
                whole if whole == (0.0..=1.0) => self.trace(edge, tail, &mut line)?,
                shares => line.extend(self.part_of(edge, tail, shares)?),
            }
        }
        Some(line)
    }

    /// Where a node or a [`Location`](super::Location) is, if that is known.
    pub fn position_of(&self, place: impl super::NodeRef) -> Option<Position> {
        let location = self.location(place).ok()?;
        let Some((edge, share)) = location.along() else { return self.coordinates()?.get(location.node()) };
        self.part_of(edge, self.edges()[edge.index()].from, share..=share)?.first().copied()
    }
}
