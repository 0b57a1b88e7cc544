//! The area that a map covers.

use super::{Coordinates, Surface};

/// How far outside a map a position may lie, as a share of the map's width.
const MARGIN: f64 = 0.25;
/// The margin of even the smallest map on the Earth.
const LEAST_MARGIN_METRES: f64 = 1000.0;

#[derive(Debug)]
pub(super) struct Extent {
    surface: Surface,
    /// The corners of the box around all nodes.
    least: [f64; 2],
    most: [f64; 2],
    margin: f64,
}

pub(super) fn could_be_degrees(position: [f64; 2]) -> bool {
    Surface::Earth.check(position).is_ok()
}

impl Extent {
    pub fn of(coordinates: &Coordinates) -> Self {
        let (surface, positions) =
            (coordinates.surface(), || coordinates.iter().map(|(_, position)| position));
        let corner = |pick: fn(f64, f64) -> f64| {
            positions().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]).unwrap_or_default()
        };
        let farthest_from = |one| {
            let distances = positions().map(|other| (surface.distance(one, other), other));
            distances.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
        };
        // The box's diagonal would be no measure of a map that crosses the antimeridian.
        let width = farthest_from(farthest_from(positions().next().unwrap_or_default()).1).0;
        let least_margin = match surface {
            Surface::Earth => LEAST_MARGIN_METRES,
            // A plane has no unit, so the spacing of the nodes stands in. A lone point has none.
            Surface::Plane if width == 0.0 => f64::INFINITY,
            Surface::Plane => width / (positions().count() as f64).sqrt(),
        };
        Self {
            surface,
            least: corner(f64::min),
            most: corner(f64::max),
            margin: least_margin.max(MARGIN * width),
        }
    }

    pub fn is_projected(&self) -> bool {
        !could_be_degrees(self.least) || !could_be_degrees(self.most)
    }

    /// Whether a position, at this distance from the nearest node, is far outside the map.
    pub fn excludes(&self, [x, y]: [f64; 2], to_nearest: f64) -> bool {
        let is_outside = |position: [f64; 2]| {
            let inside = [0, 1].map(|axis| position[axis].max(self.least[axis]).min(self.most[axis]));
            self.surface.distance(position, inside) > self.margin
        };
        // Some maps count longitude from 0 to 360.
        let turns: &[f64] = if self.surface == Surface::Earth { &[0.0, 360.0, -360.0] } else { &[0.0] };
        to_nearest > self.margin && turns.iter().all(|turn| is_outside([x + turn, y]))
    }

    /// The ranges, in the order that a position is typed.
    pub fn describe(&self) -> String {
        let range = |axis: usize| {
            let [least, most] = [self.least, self.most].map(|corner| (corner[axis] * 1e4).round() / 1e4);
            format!("{least} to {most}")
        };
        match self.surface {
            Surface::Earth => format!("latitude {}, longitude {}", range(1), range(0)),
            Surface::Plane => format!("x {}, y {}", range(0), range(1)),
        }
    }
}
