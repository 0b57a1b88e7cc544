//! Distances between positions.

use super::scale::MAGNIFICATION;
use crate::graph::Surface;

/// TSPLIB's whole-number distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tsplib {
    /// `EUC_2D`: the straight line, rounded to the nearest.
    Euclidean,
    /// `CEIL_2D`: the straight line, rounded up.
    Ceiling,
    /// `ATT`: the straight line over √10, rounded up.
    Att,
    /// `GEO`: kilometres between `[latitude, longitude]`, each written as degrees, a point and minutes.
    Geo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Metric {
    On(Surface),
    Tsplib(Tsplib),
    /// As `On`, but slower, for points so close that the square of their gap may underflow.
    Fine(Surface),
    /// `Fine` times [`MAGNIFICATION`].
    Magnified(Surface),
    /// Likewise for TSPLIB's distances that round up.
    FineTsplib(Tsplib),
}

/// Coordinates that are 0 or at least this differ by 0 or by enough to be squared.
const LEAST_COARSE: f64 = 1e-130;

/// A position in the form that its metric computes with.
pub(super) type Point = [f64; 3];

/// TSPLIB's published optima depend on these two values.
#[allow(clippy::approx_constant)]
const TSPLIB_PI: f64 = 3.141592;
const TSPLIB_RADIUS: f64 = 6378.388;

impl Metric {
    pub fn point(self, position: [f64; 2]) -> Point {
        match self {
            Self::On(surface) | Self::Fine(surface) | Self::Magnified(surface) => surface.in_space(position),
            Self::Tsplib(Tsplib::Geo) => {
                let [latitude, longitude] =
                    position.map(|it| TSPLIB_PI * (it.trunc() + 5.0 * it.fract() / 3.0) / 180.0);
                [latitude, longitude, 0.0]
            }
            Self::Tsplib(_) | Self::FineTsplib(_) => Surface::Plane.in_space(position),
        }
    }

    /// The form of this metric that is right for all of the points.
    pub fn fit_for(self, points: &[Point]) -> Self {
        let is_fine = points.as_flattened().iter().any(|&part| part != 0.0 && part.abs() < LEAST_COARSE);
        match self {
            Self::On(surface) if is_fine => Self::Fine(surface),
            Self::Tsplib(distance @ (Tsplib::Ceiling | Tsplib::Att)) if is_fine => Self::FineTsplib(distance),
            _ => self,
        }
    }

    #[inline(always)]
    pub fn between(self, a: &Point, b: &Point) -> f64 {
        let square = (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2);
        // Casts, since `floor` and `ceil` are calls on the portable target.
        let whole = |length: f64| length as i64 as f64;
        let rounded_up = |length: f64| whole(length) + f64::from(u8::from(whole(length) < length));
        match self {
            Self::On(Surface::Plane) => square.sqrt(),
            Self::Tsplib(Tsplib::Euclidean) => whole(square.sqrt() + 0.5),
            Self::Tsplib(Tsplib::Ceiling) => rounded_up(square.sqrt()),
            Self::Tsplib(Tsplib::Att) => rounded_up((square / 10.0).sqrt()),
            _ => self.out_of_line(a, b),
        }
    }

    #[inline(never)]
    fn out_of_line(self, a: &Point, b: &Point) -> f64 {
        match self {
            Self::On(surface) => surface.between(*a, *b),
            Self::Fine(surface) => surface.between(*a, *b),
            Self::Magnified(surface) => surface.between(*a, *b) * MAGNIFICATION,
            Self::FineTsplib(distance) => {
                Self::Tsplib(distance).between(a, b).max(f64::from(u8::from(a != b)))
            }
            Self::Tsplib(_) => Self::geo(a, b),
        }
    }

    fn geo(a: &Point, b: &Point) -> f64 {
        let [across, apart, together] = [a[1] - b[1], a[0] - b[0], a[0] + b[0]].map(f64::cos);
        let cosine = 0.5 * ((1.0 + across) * apart - (1.0 - across) * together);
        (TSPLIB_RADIUS * cosine.clamp(-1.0, 1.0).acos() + 1.0).trunc()
    }

    /// The points on a flat map that keeps each one's surroundings in shape.
    pub fn flatten(self, points: &[Point]) -> Vec<[f64; 2]> {
        if let Self::Fine(surface) = self {
            return spread(Self::On(surface).flatten(points));
        }
        let on_sphere = |point: &Point| match self {
            Self::Tsplib(_) => Surface::Earth.in_space([point[1].to_degrees(), point[0].to_degrees()]),
            _ => *point,
        };
        if !matches!(self, Self::On(Surface::Earth) | Self::Tsplib(Tsplib::Geo)) {
            return points.iter().map(|&[x, y, _]| [x, y]).collect();
        }
        // A stereographic projection, from the pole that is farther from the points.
        let side = points.iter().map(|point| on_sphere(point)[2]).sum::<f64>().signum();
        points.iter().map(on_sphere).map(|[x, y, z]| [x, y].map(|it| it / (1.000_001 + side * z))).collect()
    }
}

/// Enlarges a map as far as squared distances allow, so that the fewest of them underflow.
fn spread(mut positions: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let extents = [0, 1]
        .map(|axis| positions.iter().map(|it| (it[axis] - positions[0][axis]).abs()).fold(0.0, f64::max));
    let factor = (1e120 / extents[0].max(extents[1])).min(1e300);
    for position in &mut positions {
        // A coordinate that all share may be too large to enlarge.
        *position = [0, 1].map(|axis| if extents[axis] == 0.0 { 0.0 } else { position[axis] * factor });
    }
    positions
}
