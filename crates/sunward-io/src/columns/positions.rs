//! Which columns of a header hold a position that stands for a node.

use sunward::graph::Surface;

use super::{LATITUDE_NAMES, LONGITUDE_NAMES, X_NAMES, Y_NAMES};
use crate::table::{Row, plain};

/// A column whose cells each hold both numbers.
const CELL_NAMES: &[&str] = &["position", "location", "coordinates", "coords", "latlon", "latlng"];
/// What marks the source's and the target's columns, before or after the rest of the name.
pub(crate) const END_MARKS: [&[&str]; 2] = [
    &["from", "source", "src", "origin", "orig", "start", "pickup", "1"],
    &["to", "target", "dst", "dest", "destination", "end", "dropoff", "2"],
];
/// For a table with one position a row.
pub(crate) const UNMARKED: &[&str] = &[""];

#[derive(Clone, Copy)]
pub(crate) enum PositionColumns {
    /// Longitude and latitude, or x and y.
    Axes([usize; 2], Surface),
    Cell(usize),
}

impl PositionColumns {
    /// The columns with one of these marks. Of two kinds, the one that suits the graph's `surface` is taken.
    pub fn find(header: &Row, marks: &[&str], surface: Option<Surface>) -> Option<Self> {
        let column = |names: &[&str]| {
            header.iter().map(plain).position(|name| {
                let rests = marks.iter().flat_map(|mark| [name.strip_prefix(mark), name.strip_suffix(mark)]);
                rests.flatten().any(|rest| names.contains(&rest))
            })
        };
        let axes = |x, y, surface| Some(Self::Axes([column(x)?, column(y)?], surface));
        let earth = axes(LONGITUDE_NAMES, LATITUDE_NAMES, Surface::Earth);
        let plane = axes(X_NAMES, Y_NAMES, Surface::Plane);
        let both = if surface == Some(Surface::Plane) { plane.or(earth) } else { earth.or(plane) };
        both.or_else(|| column(CELL_NAMES).map(Self::Cell))
    }

    pub fn contains(self, column: usize) -> bool {
        match self {
            Self::Axes(axes, _) => axes.contains(&column),
            Self::Cell(cell) => cell == column,
        }
    }
}
