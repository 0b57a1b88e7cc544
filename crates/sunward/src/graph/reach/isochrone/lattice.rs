//! The raster's cells: how large they are, and which of them the reached edges cover.

use super::region::{Region, Run};
use crate::Meter;
use crate::Reason;
use crate::graph::Surface;

/// A *block* is the mean length of the reached edges. Few edges get many cells to a block, and many get few.
const CELLS_PER_BLOCK: [f64; 2] = [4.0, 24.0];
/// About how many cells all blocks have together, between those bounds.
const CELL_BUDGET: f64 = 4e5;
/// The margin around an edge, in cells. Above √2, it takes in all eight neighbours of a cell, so that the outline
/// cuts no corner off that cell.
const LEAST_MARGIN: f64 = 1.5;
/// The smallest and the largest cell on the Earth, in degrees.
const DEGREES: [f64; 2] = [1e-7, 1.0];

/// The reached part of an edge.
pub(super) struct Segment {
    from: [f64; 2],
    /// From there to the edge's other end. On the Earth it goes the short way, perhaps past the antimeridian.
    step: [f64; 2],
    share: f64,
}

impl Segment {
    pub fn new(surface: Surface, mut from: [f64; 2], to: [f64; 2], share: f64) -> Self {
        let mut step = [to[0] - from[0], to[1] - from[1]];
        if surface == Surface::Earth {
            [from[0], step[0]] =
                [from[0], step[0]].map(|degrees| degrees - 360.0 * (degrees / 360.0).round());
        }
        Self { from, step, share }
    }

    fn end(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.from[axis] + self.share * self.step[axis])
    }
}

pub(super) struct Lattice {
    surface: Surface,
    /// A cell's width and height. The cell in column 0 and row 0 has its lower left corner at the origin.
    cell: [f64; 2],
    /// The radius of the closing, in cells.
    radius: f64,
}

impl Lattice {
    /// The lattice in which these segments cross a bounded number of cells each, on average. They make up so many edges.
    pub fn fitted(surface: Surface, segments: &[Segment], edges: usize) -> Self {
        let count = edges.max(1) as f64;
        let latitude =
            segments.iter().map(|segment| segment.from[1].abs()).sum::<f64>() / segments.len().max(1) as f64;
        // How long a unit of x is beside one of y.
        let squeeze = if surface == Surface::Earth { latitude.to_radians().cos().max(0.01) } else { 1.0 };
        let length = |segment: &Segment| (squeeze * segment.step[0]).hypot(segment.step[1]);
        let reached = segments.iter().map(|segment| segment.share * length(segment)).sum::<f64>() / count;
        // Lone points take their size from the edges that leave them, if there are any.
        let whole = segments.iter().map(length).sum::<f64>() / count;
        let usual = if surface == Surface::Earth { 1e-3 } else { 1.0 };
        let block = [reached, whole / 8.0].into_iter().find(|&length| length > 0.0).unwrap_or(usual);

        let radius = (CELL_BUDGET / count).sqrt().clamp(CELLS_PER_BLOCK[0], CELLS_PER_BLOCK[1]);
        let [least, most] = match surface {
            Surface::Earth => DEGREES,
            Surface::Plane => {
                let coordinates = segments.iter().flat_map(|segment| [segment.from, segment.end()]).flatten();
                // Columns and rows must stay far below 2⁵³.
                [coordinates.map(f64::abs).fold(1e-100, f64::max) * 1e-13, f64::MAX]
            }
        };
        let cell = [block / squeeze, block].map(|side| round_size((side / radius).clamp(least, most)));
        Self { surface, cell, radius }
    }

    /// The position of a point that is given in half cells.
    pub fn position(&self, halves: [i64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| halves[axis] as f64 * 0.5 * self.cell[axis])
    }

    /// The cells near the segments, and those in the gaps between them.
    pub fn cover(&self, segments: Vec<Segment>, meter: &Meter) -> Result<Region, Reason> {
        let outer = self.radius + LEAST_MARGIN.max(self.radius / 10.0);
        // On the Earth, the cells from the origin to the antimeridian and to a pole.
        let world = (self.surface == Surface::Earth)
            .then(|| [(180.0 / self.cell[0]) as i64, (90.0 / self.cell[1]) as i64]);
        let (mut region, mut count) = (Region::default(), 0);
        for (index, segment) in segments.into_iter().enumerate() {
            if index % 256 == 0 {
                meter.interruption()?;
                meter.check_memory(count * size_of::<Run>())?;
            }
            for (row, run) in self.crossed(&segment) {
                region.add(row, run);
                count += 1;
                // What lies near the antimeridian also shapes the other side of it.
                let Some([half, _]) = world else { continue };
                let inner = half - 2 * outer.ceil() as i64;
                for (is_near, turn) in [(run.end > inner, -2 * half), (run.start < -inner, 2 * half)] {
                    if is_near {
                        region.add(row, Run { start: run.start + turn, end: run.end + turn });
                    }
                }
            }
        }
        let mut closed = region.dilated(outer, meter)?.eroded(self.radius, meter)?;
        if let Some([columns, rows]) = world {
            closed.clip(-columns..columns, -rows..rows);
        }
        Ok(closed)
    }

    /// The cells that a segment passes through, row by row.
    fn crossed(&self, segment: &Segment) -> impl Iterator<Item = (i64, Run)> {
        let [a, b] = [segment.from, segment.end()].map(|[x, y]| [x / self.cell[0], y / self.cell[1]]);
        let (low, high) = if a[1] <= b[1] { (a, b) } else { (b, a) };
        let x_at = move |y: f64| low[0] + (high[0] - low[0]) * ((y - low[1]) / (high[1] - low[1]));
        let (first, last) = (low[1].floor() as i64, high[1].floor() as i64);
        (first..=last).map(move |row| {
            let enters = if row == first { low[0] } else { x_at(row as f64) };
            let leaves = if row == last { high[0] } else { x_at((row + 1) as f64) };
            (
                row,
                Run { start: enters.min(leaves).floor() as i64, end: enters.max(leaves).floor() as i64 + 1 },
            )
        })
    }
}

/// The greatest of 1, 1¼ and 1½ times a power of two that is at most `size`. Multiples of it are exact in floating
/// point, so rounding cannot make outlines cross. If it is at most 1, it also divides 90.
fn round_size(size: f64) -> f64 {
    const FRACTION_BITS: u64 = (1 << 52) - 1;
    let power = f64::from_bits(size.to_bits() & !FRACTION_BITS);
    [1.5 * power, 1.25 * power].into_iter().find(|&round| round <= size).unwrap_or(power)
}
