//! Where nodes are.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::{Graph, NodeId};
use crate::{Cost, Error};

/// The Earth's mean radius in metres.
const EARTH_RADIUS: f64 = 6_371_008.8;
/// Squares of larger coordinates would overflow.
const LARGEST: f64 = 1e100;
/// Building a search tree costs about as much as looking through all nodes this often.
const SCANS_BEFORE_TREE: usize = 32;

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
        self.between_any(self.in_space(a), self.in_space(b))
    }

    /// As [`between`](Self::between), also for points so close that the square of their gap underflows.
    pub(crate) fn between_any(self, a: [f64; 3], b: [f64; 3]) -> f64 {
        let chord = || a.iter().zip(b).fold(0.0, |chord: f64, (a, b)| chord.hypot(a - b));
        match (self.between(a, b), self) {
            (distance @ 1e-140.., _) => distance,
            (_, Self::Plane) => chord(),
            (_, Self::Earth) => EARTH_RADIUS * chord(),
        }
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
        let chord = squared_gap(a, b).sqrt();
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

/// The positions of a graph's nodes, or of some of them.
#[derive(Debug)]
pub struct Coordinates {
    surface: Surface,
    /// NaN where unknown.
    positions: Vec<[f64; 2]>,
    points: OnceLock<Vec<[f64; 3]>>,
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

    fn points(&self) -> &[[f64; 3]] {
        self.points
            .get_or_init(|| self.positions.iter().map(|&position| self.surface.in_space(position)).collect())
    }

    /// The node nearest a position, and how far it is. Of equally near ones, the first.
    ///
    /// The first few calls take linear time, and later ones logarithmic.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the position is out of range, or no node has one.
    pub fn nearest(&self, position: [f64; 2]) -> Result<(NodeId, f64), Error> {
        let wanted = self.surface.in_space(self.surface.check(position)?);
        let located = || self.iter().map(|(node, _)| GeomWithData::new(self.points()[node.index()], node));
        let node = if self.scans.fetch_add(1, Ordering::Relaxed) < SCANS_BEFORE_TREE {
            located().min_by_key(|place| squared_gap(*place.geom(), wanted).to_bits()).map(|place| place.data)
        } else {
            let tree = self.tree.get_or_init(|| RTree::bulk_load(located().collect()));
            tree.nearest_neighbors(&wanted).into_iter().map(|place| place.data).min()
        };
        let node = node.ok_or_else(|| Error::Invalid("no node has a position".into()))?;
        Ok((node, self.surface.between(self.points()[node.index()], wanted)))
    }
}

/// Coordinates that belong to one graph.
#[derive(Debug)]
pub(super) struct Geometry {
    coordinates: Coordinates,
    /// The least weight for each unit of length, of any edge.
    scale: OnceLock<Result<f64, Error>>,
}

impl Geometry {
    /// A heuristic that cannot overestimate: no path is shorter than the straight line, and none costs less
    /// for its length than the cheapest edge does.
    pub fn estimator<W: Cost>(
        &self,
        graph: &Graph<W>,
        target: NodeId,
    ) -> Result<impl Fn(NodeId) -> W, Error> {
        let (surface, points) = (self.coordinates.surface, self.coordinates.points());
        let length = move |a: NodeId, b: NodeId| surface.between(points[a.index()], points[b.index()]);
        let least_ratio = || {
            if let Some(end) = graph
                .edges()
                .iter()
                .flat_map(|edge| [edge.from, edge.to])
                .find(|&end| self.coordinates.get(end).is_none())
            {
                let name = graph.names().get(end).unwrap_or_default();
                return Err(Error::Invalid(format!(
                    "A* needs a position for every node, but {name:?} has none"
                )));
            }
            let ratios = graph.edges().iter().map(|edge| edge.weight.to_f64() / length(edge.from, edge.to));
            // The margin covers rounding. An edge of no length and no weight gives NaN, which `min` passes over.
            Ok(ratios.fold(f64::MAX, f64::min) * (1.0 - 1e-6))
        };
        let scale = self.scale.get_or_init(least_ratio).clone()?;
        Ok(move |node| W::from_f64((scale * length(node, target)).max(0.0)))
    }
}

impl<W: Cost> Graph<W> {
    /// The same graph with positions, which guide [`Algorithm::AStar`](super::Algorithm::AStar) whatever the
    /// unit of the weights.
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
    /// [`Error::Invalid`] unless there is one entry for each node.
    pub fn with_coordinates(&self, coordinates: Coordinates) -> Result<Self, Error> {
        let (given, wanted) = (coordinates.positions.len(), self.node_count());
        if given != wanted {
            return Err(Error::Invalid(format!("there are {given} positions for {wanted} nodes")));
        }
        Ok(Self {
            geometry: Some(Arc::new(Geometry { coordinates, scale: OnceLock::new() })),
            ..self.clone()
        })
    }

    /// The nodes' positions, if the graph has them.
    pub fn coordinates(&self) -> Option<&Coordinates> {
        self.geometry.as_ref().map(|geometry| &geometry.coordinates)
    }
}
