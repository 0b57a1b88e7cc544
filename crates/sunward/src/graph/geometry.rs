//! Where nodes are.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::ends::Ends;
use super::extent::Extent;
use super::shapes::Shapes;
use super::{Graph, NodeId, Roads};
use crate::{Cost, Error};

/// The Earth's mean radius in metres.
pub(super) const EARTH_RADIUS: f64 = 6_371_008.8;
/// Squares of larger coordinates would overflow.
const LARGEST: f64 = 1e100;
/// Smaller squares may have lost digits, or all, to underflow.
const LEAST_SQUARE: f64 = 1e-280;
/// Building a search tree costs about as much as looking through all nodes this often.
pub(super) const SCANS_BEFORE_TREE: usize = 32;

/// Measuring to more targets than this would take longer than it saves.
const MOST_TARGETS: usize = 16;

/// What coordinates are measured on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// A position is `[x, y]` in any unit.
    Plane,
    /// A position is `[longitude, latitude]` in degrees, and distances are metres along great circles.
    Earth,
}

impl Surface {
    /// Passes a valid position through. Longitudes may run up to 360 either way.
    ///
    /// # Errors
    /// [`Error::Invalid`], which says what is out of range.
    pub fn check(self, position: [f64; 2]) -> Result<[f64; 2], Error> {
        let ranges = match self {
            Self::Plane => [("x", LARGEST), ("y", LARGEST)],
            Self::Earth => [("longitude", 360.0), ("latitude", 90.0)],
        };
        match ranges.into_iter().zip(position).find(|((_, most), value)| !(-most..=*most).contains(value)) {
            Some(((name, most), value)) => Err(Error::Invalid(format!(
                "the {name} is {value:?}, but must be from -{most:?} to {most:?}"
            ))),
            None => Ok(position),
        }
    }

    /// The length of the straight line or great circle between two positions.
    pub fn distance(self, a: [f64; 2], b: [f64; 2]) -> f64 {
        self.between(self.in_space(a), self.in_space(b))
    }

    /// The length of the line through some positions.
    pub fn length(self, positions: impl IntoIterator<Item = [f64; 2]>) -> f64 {
        let mut points = positions.into_iter().map(|position| self.in_space(position));
        let Some(mut last) = points.next() else { return 0.0 };
        points.map(|point| self.between(std::mem::replace(&mut last, point), point)).sum()
    }

    /// A point in three dimensions, where nearer on the surface is nearer in a straight line.
    pub(crate) fn in_space(self, [x, y]: [f64; 2]) -> [f64; 3] {
        match self {
            Self::Plane => [x, y, 0.0],
            Self::Earth => {
                let ((sin_x, cos_x), (sin_y, cos_y)) = (x.to_radians().sin_cos(), y.to_radians().sin_cos());
                [cos_y * cos_x, cos_y * sin_x, sin_y]
            }
        }
    }

    #[inline]
    pub(crate) fn between(self, a: [f64; 3], b: [f64; 3]) -> f64 {
        let chord = gap(a, b);
        match self {
            Self::Plane => chord,
            // Unlike an arcsine, this stays accurate near the antipodes.
            Self::Earth => 2.0 * EARTH_RADIUS * chord.atan2(squared_gap(a, b.map(|part| -part)).sqrt()),
        }
    }
}

#[inline]
fn squared_gap(a: [f64; 3], b: [f64; 3]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + (a - b) * (a - b))
}

#[inline]
fn gap(a: [f64; 3], b: [f64; 3]) -> f64 {
    let square = squared_gap(a, b);
    if (LEAST_SQUARE..=f64::MAX).contains(&square) { square.sqrt() } else { gap_without_squares(a, b) }
}

#[cold]
fn gap_without_squares(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}

/// The positions of a graph's nodes, or of some of them.
#[derive(Debug)]
pub struct Coordinates {
    surface: Surface,
    /// NaN where unknown.
    positions: Vec<[f64; 2]>,
    points: OnceLock<Vec<[f64; 3]>>,
    extent: OnceLock<Extent>,
    scans: AtomicUsize,
    tree: OnceLock<RTree<GeomWithData<[f64; 3], NodeId>>>,
}

impl Coordinates {
    /// From a position, or `None`, for each node in order.
    ///
    /// # Errors
    /// As for [`Surface::check`].
    pub fn new(
        surface: Surface,
        positions: impl IntoIterator<Item: Into<Option<[f64; 2]>>>,
    ) -> Result<Self, Error> {
        let checked = positions
            .into_iter()
            .map(|position| position.into().map_or(Ok([f64::NAN; 2]), |it| surface.check(it)));
        let positions = checked.collect::<Result<_, _>>()?;
        Ok(Self {
            surface,
            positions,
            points: OnceLock::new(),
            extent: OnceLock::new(),
            scans: AtomicUsize::new(0),
            tree: OnceLock::new(),
        })
    }

    /// What the positions are measured on.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// A node's position, if it has one.
    pub fn get(&self, node: NodeId) -> Option<[f64; 2]> {
        self.positions.get(node.index()).copied().filter(|[x, _]| !x.is_nan())
    }

    /// The nodes that have a position, with it.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, [f64; 2])> {
        (0..self.positions.len() as u32).filter_map(|node| Some((NodeId(node), self.get(NodeId(node))?)))
    }

    /// Whether x and y are too large to be degrees, as on a map in UTM metres.
    pub fn is_projected(&self) -> bool {
        self.extent().is_projected()
    }

    pub(super) fn extent(&self) -> &Extent {
        self.extent.get_or_init(|| Extent::of(self))
    }

    fn points(&self) -> &[[f64; 3]] {
        self.points
            .get_or_init(|| self.positions.iter().map(|&position| self.surface.in_space(position)).collect())
    }

    /// The node nearest a position, and how far it is. Of equally near ones, the first.
    ///
    /// The first few calls take linear time, and later ones logarithmic. Any position has a nearest node;
    /// [`Graph::snapper`] refuses those that are off the map.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the position is out of range, or no node has one.
    pub fn nearest(&self, position: [f64; 2]) -> Result<(NodeId, f64), Error> {
        let nearest = self.nearest_among(self.surface.check(position)?, |_| true);
        nearest.ok_or_else(|| Error::Invalid("no node has a position".into()))
    }

    /// The nearest of the nodes that `is_wanted` accepts, to a valid position.
    pub(super) fn nearest_among(
        &self,
        position: [f64; 2],
        is_wanted: impl Fn(NodeId) -> bool,
    ) -> Option<(NodeId, f64)> {
        let (from, points) = (self.surface.in_space(position), self.points());
        let rank = |&node: &NodeId| {
            let square = squared_gap(points[node.index()], from);
            let tiny_gap = if square < LEAST_SQUARE { gap(points[node.index()], from) } else { f64::MAX };
            (square.max(LEAST_SQUARE).to_bits(), tiny_gap.to_bits(), node)
        };
        let located = self.iter().map(|(node, _)| node);
        let node = if self.scans.fetch_add(1, Ordering::Relaxed) < SCANS_BEFORE_TREE {
            located.filter(|&node| is_wanted(node)).min_by_key(rank)?
        } else {
            let place = |node: NodeId| GeomWithData::new(points[node.index()], node);
            let tree = self.tree.get_or_init(|| RTree::bulk_load(located.map(place).collect()));
            let outwards = tree.nearest_neighbor_iter_with_distance_2(&from);
            let mut wanted = outwards.filter(|(place, _)| is_wanted(place.data)).peekable();
            let tie = wanted.peek()?.1.max(LEAST_SQUARE);
            wanted.take_while(|&(_, square)| square <= tie).map(|(place, _)| place.data).min_by_key(rank)?
        };
        Some((node, self.surface.between(points[node.index()], from)))
    }
}

/// Coordinates as one metric sees them.
#[derive(Debug)]
pub(super) struct Geometry {
    coordinates: Arc<Coordinates>,
    shapes: Option<Arc<Shapes>>,
    roads: Option<Arc<Roads>>,
    /// The least weight for each unit of length, of any edge.
    scale: OnceLock<Result<f64, Error>>,
}

impl Geometry {
    pub fn for_other_weights(&self) -> Self {
        let (shapes, roads) = (self.shapes.clone(), self.roads.clone());
        Self { coordinates: Arc::clone(&self.coordinates), shapes, roads, scale: OnceLock::new() }
    }

    /// A heuristic that cannot overestimate: no path is shorter than the straight line, and none costs less
    /// for its length than the cheapest edge does. `graph` may be one of states.
    pub fn estimator<W: Cost>(
        &self,
        graph: &Graph<W>,
        targets: &Ends<W>,
    ) -> Result<impl Fn(NodeId) -> W, Error> {
        let (surface, points) = (self.coordinates.surface, self.coordinates.points());
        let point = move |state: NodeId| points[graph.node_at(state).index()];
        let length = move |a: NodeId, b: NodeId| surface.between(point(a), point(b));
        let least_ratio = || {
            if let Some(end) = graph
                .edges()
                .iter()
                .flat_map(|edge| [edge.from, edge.to].map(|end| graph.node_at(end)))
                .find(|&end| self.coordinates.get(end).is_none())
            {
                let name = graph.names().get(end).filter(|_| graph.junctions.is_none());
                let which = name.map_or("one".into(), |name| format!("{name:?}"));
                return Err(Error::Invalid(format!(
                    "A* needs a position for every node, but {which} has none"
                )));
            }
            let ratios = graph.edges().iter().map(|edge| edge.weight.to_f64() / length(edge.from, edge.to));
            // The margin covers rounding. An edge of no length and no weight gives NaN, which `min` passes over.
            let least = ratios.fold(f64::MAX, f64::min) * (1.0 - 1e-6);
            // A subnormal ratio may be rounded up by more than the margin.
            Ok(if least.is_normal() { least } else { 0.0 })
        };
        let scale = self.scale.get_or_init(least_ratio).clone()?;
        let mut targets = Vec::from_iter(targets.iter().map(|(state, _)| graph.node_at(state)));
        targets.sort_unstable();
        targets.dedup();
        targets.truncate(if targets.len() > MOST_TARGETS { 0 } else { MOST_TARGETS });
        Ok(move |node| {
            let nearest = targets.iter().map(|&target| length(node, target)).reduce(f64::min);
            W::from_f64((scale * nearest.unwrap_or(0.0)).max(0.0))
        })
    }
}

impl<W: Cost> Graph<W> {
    /// The same graph with positions, which guide [`Algorithm::AStar`](super::Algorithm::AStar) whatever the
    /// unit of the weights. Any [shapes](Self::with_shapes) go with the old positions.
    ///
    /// ```
    /// use sunward::graph::{Algorithm, Coordinates, Graph, Surface};
    ///
    /// let minutes = Graph::undirected([("Zurich", "Bern", 56), ("Bern", "Geneva", 110)])?;
    /// let places = Coordinates::new(Surface::Earth, [[8.54, 47.38], [7.44, 46.95], [6.14, 46.21]])?;
    /// let (start, _metres) = places.nearest([8.5, 47.3])?;
    ///
    /// let graph = minutes.with_coordinates(places)?;
    /// assert_eq!(graph.route(start, "Geneva").algorithm(Algorithm::AStar).shortest()?.found()?.cost, 166);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] unless there is one entry for each node, or if the graph is one of [roads](Self::roads).
    pub fn with_coordinates(&self, coordinates: Coordinates) -> Result<Self, Error> {
        let (given, wanted) = (coordinates.positions.len(), self.node_count());
        if given != wanted {
            return Err(Error::Invalid(format!("there are {given} positions for {wanted} nodes")));
        }
        self.keep_roads()?;
        let geometry = Geometry {
            coordinates: Arc::new(coordinates),
            shapes: None,
            roads: None,
            scale: OnceLock::new(),
        };
        Ok(Self { geometry: Some(Arc::new(geometry)), ..self.clone() })
    }

    fn keep_roads(&self) -> Result<(), Error> {
        self.roads()
            .map_or(Ok(()), |_| Err(Error::Invalid("roads have positions of their own, which stay".into())))
    }

    /// The same graph with shapes, and with the roads that they are.
    #[doc(hidden)]
    pub fn with_lines(&self, shapes: Shapes, roads: Option<super::roads::RoadParts>) -> Result<Self, Error> {
        let no_positions = || Error::Invalid("shapes need the nodes' positions; give those first".into());
        let coordinates = Arc::clone(&self.geometry.as_ref().ok_or_else(no_positions)?.coordinates);
        self.keep_roads()?;
        shapes.check(self.edges().len(), coordinates.surface)?;
        let roads = roads.map(|parts| Roads::new(self, &shapes, parts).map(Arc::new)).transpose()?;
        let geometry =
            Geometry { coordinates, shapes: Some(Arc::new(shapes)), roads, scale: OnceLock::new() };
        Ok(Self { geometry: Some(Arc::new(geometry)), ..self.clone() })
    }

    #[doc(hidden)]
    #[inline]
    pub fn shapes(&self) -> Option<&Shapes> {
        self.geometry.as_ref()?.shapes.as_deref()
    }

    /// What the graph knows as a road network, if it was read from an OpenStreetMap file.
    #[inline]
    pub fn roads(&self) -> Option<&Roads> {
        self.geometry.as_ref()?.roads.as_deref()
    }

    /// The nodes' positions, if the graph has them.
    pub fn coordinates(&self) -> Option<&Coordinates> {
        self.geometry.as_ref().map(|geometry| &*geometry.coordinates)
    }
}
