//! Isochrones: the area that is reached within a cost.
//!
//! The reached parts of the edges are drawn into a raster, gaps of about a block are filled by a morphological
//! closing, and the outline is traced. Every step is monotone and all bands share one lattice, so bands nest.

mod contour;
mod lattice;
mod reached;
mod region;

use lattice::Lattice;

use super::Reach;
use crate::Meter;
use crate::graph::NodeId;
use crate::{Cost, Error, Limits, Setting, message};
use sunward_core::raw::{lesser, tolerant};

const BANDS: Setting = Setting::new("bands");

/// The area that is reached within a cost; see [`Reach::isochrones`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Isochrone<W> {
    /// The band's cost.
    pub cost: W,
    /// Polygons, their rings, and the rings' positions, as in a GeoJSON `MultiPolygon`. A polygon's first ring is
    /// its exterior and runs counter-clockwise; the others are holes and run clockwise. A ring ends where it began.
    pub polygons: Vec<Vec<Vec<[f64; 2]>>>,
}

impl<W: Cost> Reach<W> {
    /// For each band, in the order given, the area that is reached within that cost.
    ///
    /// An area holds every node within its cost, and each edge as far as the cost lasts, with a narrow margin. Edges
    /// follow their shapes, and gaps narrower than about two edges are filled. No rings cross or touch, and an area
    /// lies within that of any higher band of the same call. On the Earth, longitudes run from -180 to 180, and
    /// polygons are cut at the antimeridian.
    ///
    /// Each band takes time and memory about linear in the edges that it reaches.
    ///
    /// ```
    /// use sunward::graph::{Coordinates, Graph, Surface};
    ///
    /// let places = Coordinates::new(Surface::Plane, [[0.0, 0.0], [1000.0, 0.0]])?;
    /// let road = Graph::undirected([("a", "b", 10)])?.with_coordinates(places)?;
    /// let areas = road.reach(["a"]).max_cost(4).solve()?.found()?.isochrones(&[4])?;
    ///
    /// let east = areas[0].polygons[0][0].iter().map(|[x, _]| *x).fold(0.0, f64::max);
    /// assert!((400.0..500.0).contains(&east));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidCost`] for a bad band, [`Error::Refused`] for one beyond what was searched or if the graph
    /// has no coordinates, and [`Error::Invalid`] if a node that is needed has no position.
    pub fn isochrones(&self, bands: &[W]) -> Result<Vec<Isochrone<W>>, Error> {
        self.isochrones_within(bands, Limits::new())
    }

    /// [`isochrones`](Self::isochrones) under limits on time and memory, and with cancellation.
    ///
    /// # Errors
    /// Also [`Error::Stopped`].
    pub fn isochrones_within(&self, bands: &[W], limits: Limits) -> Result<Vec<Isochrone<W>>, Error> {
        let coordinates = self.graph.coordinates().ok_or_else(|| {
            Error::Refused(message![
                "isochrones need the nodes' positions; give them with ",
                Setting::new("coords")
            ])
        })?;
        self.check_bands(bands)?;
        let Some(&highest) = bands.iter().max_by_key(|band| band.key()) else { return Ok(Vec::new()) };
        let meter = Meter::start(limits);
        let (segments, edges) = self.segments(highest, coordinates, &meter)?;
        let lattice = Lattice::fitted(coordinates.surface(), &segments, edges);
        drop(segments);
        let isochrone = |&cost: &W| {
            let region = lattice.cover(self.segments(cost, coordinates, &meter)?.0, &meter)?;
            let polygons = contour::polygons(&region, |corner| lattice.position(corner), &meter)?;
            Ok(Isochrone { cost, polygons })
        };
        bands.iter().map(isochrone).collect()
    }

    /// The [nodes](Self::nodes) that cost at most `band`, rounding aside.
    pub fn within(&self, band: W) -> &[NodeId] {
        let (nodes, bound) = (self.nodes(), tolerant(band));
        &nodes[..nodes.partition_point(|&node| self.cost(node).is_some_and(|cost| cost <= bound))]
    }

    /// Checks that all within these costs was searched.
    ///
    /// # Errors
    /// [`Error::InvalidCost`], or [`Error::Refused`] for a band above the ceiling or beyond where a limit stopped it.
    pub fn check_bands(&self, bands: &[W]) -> Result<(), Error> {
        bands.iter().try_for_each(|&band| self.check_band(band))
    }

    fn check_band(&self, band: W) -> Result<(), Error> {
        Error::check(band, "a band")?;
        if let Some(ceiling) = self.ceiling.filter(|&ceiling| band > ceiling) {
            let fault = format!(" has {band}, but the search ends at {ceiling}; raise ");
            return Err(Error::Refused(message![BANDS, fault, Setting::new("max_cost")]));
        }
        let asked = lesser(W::CAP, self.ceiling.unwrap_or(W::CAP));
        match self.tree.get().map(|tree| tree.bound) {
            Some(bound) if bound < asked && band >= bound => Err(Error::Refused(message![
                BANDS,
                format!(" has {band}, but the search was stopped at {bound}")
            ])),
            _ => Ok(()),
        }
    }
}
