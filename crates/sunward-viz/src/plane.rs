//! Points and rectangles on the page, and putting a map's positions there.

use sunward::graph::Surface;

pub type Point = [f64; 2];

pub fn distance(a: Point, b: Point) -> f64 {
    let [x, y] = [a[0] - b[0], a[1] - b[1]];
    (x * x + y * y).sqrt()
}

/// The vector of length 1 from one point towards another; rightwards if they are the same.
pub fn heading(from: Point, to: Point) -> Point {
    let length = distance(from, to);
    if length > 1e-9 { [(to[0] - from[0]) / length, (to[1] - from[1]) / length] } else { [1.0, 0.0] }
}

pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn across([x, y]: Point) -> Point {
    [-y, x]
}

pub fn moved(point: Point, heading: Point, length: f64) -> Point {
    [point[0] + heading[0] * length, point[1] + heading[1] * length]
}

pub fn between(a: Point, b: Point, share: f64) -> Point {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub least: Point,
    pub most: Point,
}

impl Area {
    pub fn sized(size: Point) -> Self {
        Self { least: [0.0; 2], most: size }
    }

    pub fn centred(centre: Point, size: Point) -> Self {
        Self { least: moved(centre, size, -0.5), most: moved(centre, size, 0.5) }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points
            .into_iter()
            .map(|point| Self { least: point, most: point })
            .reduce(Self::with)
            .unwrap_or_default()
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            least: [0, 1].map(|axis| self.least[axis].min(other.least[axis])),
            most: [0, 1].map(|axis| self.most[axis].max(other.most[axis])),
        }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { least: self.least.map(|it| it - margin), most: self.most.map(|it| it + margin) }
    }

    pub fn size(self) -> Point {
        [0, 1].map(|axis| self.most[axis] - self.least[axis])
    }

    pub fn centre(self) -> Point {
        between(self.least, self.most, 0.5)
    }

    pub fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.least[axis] <= other.most[axis] && other.least[axis] <= self.most[axis])
    }

    pub fn contains(self, point: Point) -> bool {
        self.meets(Self { least: point, most: point })
    }
}

/// From positions to the page, with north or y upwards.
pub struct Projection {
    /// On the Earth, the longitude at which the map is cut.
    seam: Option<f64>,
    centre: Point,
    scale: Point,
    /// Where the positions that it was fitted to lie, with a margin.
    pub area: Area,
}

impl Projection {
    /// Fits `focus` into a square of this side.
    pub fn new(surface: Surface, focus: &[Point], side: f64) -> Self {
        let seam = (surface == Surface::Earth).then(|| widest_gap(focus));
        let extent = Area::around(focus.iter().map(|&position| unrolled(position, seam)));
        let (centre, [width, height]) = (extent.centre(), extent.size());
        let squeeze = if seam.is_some() { centre[1].to_radians().cos().max(0.2) } else { 1.0 };
        let span = (width * squeeze).max(height);
        let scale = 0.86 * side / if span > 1e-100 { span } else { 1.0 };
        let size = [width * squeeze, height].map(|span| (span * scale + 0.14 * side).max(0.5 * side).round());
        Self { seam, centre, scale: [scale * squeeze, -scale], area: Area::sized(size) }
    }

    pub fn place(&self, position: Point) -> Point {
        let (position, middle) = (unrolled(position, self.seam), self.area.centre());
        // Renderers work in single precision, and what is this far off the page only gives a line its way.
        [0, 1].map(|axis| {
            (middle[axis] + (position[axis] - self.centre[axis]) * self.scale[axis]).clamp(-1e6, 1e6)
        })
    }

    /// A line through placed points, in pieces: a leg over the seam leaves at one side and enters at the other.
    pub fn pieces(&self, points: &[Point]) -> Vec<Vec<Point>> {
        let (mut pieces, mut piece) = (Vec::new(), Vec::new());
        for &point in points {
            if let Some(&last) = piece.last().filter(|&&last| self.is_cut(last, point)) {
                let turn = (360.0 * self.scale[0]).copysign(last[0] - point[0]);
                piece.push([point[0] + turn, point[1]]);
                pieces.push(std::mem::replace(&mut piece, vec![[last[0] - turn, last[1]]]));
            }
            piece.push(point);
        }
        pieces.push(piece);
        pieces
    }

    /// Whether the short way between two placed points leads over the seam.
    pub fn is_cut(&self, a: Point, b: Point) -> bool {
        self.seam.is_some() && (a[0] - b[0]).abs() > 180.0 * self.scale[0]
    }
}

fn unrolled([x, y]: Point, seam: Option<f64>) -> Point {
    [seam.map_or(x, |seam| (x - seam).rem_euclid(360.0)), y]
}

/// The middle of the widest range of longitudes that holds no position.
fn widest_gap(positions: &[Point]) -> f64 {
    let mut longitudes = Vec::from_iter(positions.iter().map(|position| position[0].rem_euclid(360.0)));
    longitudes.sort_unstable_by(f64::total_cmp);
    longitudes.extend(longitudes.first().map(|first| first + 360.0));
    let widest = longitudes.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    widest.map_or(180.0, |gap| gap[0].midpoint(gap[1]))
}
