//! Where a map lies in the world.

use sunward::grid::Cell;

/// Converts between a ROS map's cells, whose rows count down, and metres, in which y points up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    resolution: f64,
    origin: [f64; 3],
    pub(crate) size: (u32, u32),
}

impl Frame {
    /// The widest cell and the farthest origin, in metres. No position or cost can then overflow.
    const FARTHEST: f64 = 1e12;

    pub(crate) fn new(resolution: f64, origin: [f64; 3], size: (u32, u32)) -> Option<Self> {
        let is_near = |number: &f64| number.abs() <= Self::FARTHEST;
        (resolution >= 1.0 / Self::FARTHEST && is_near(&resolution) && origin.iter().all(is_near))
            .then_some(Self { resolution, origin, size })
    }

    /// A cell's side, in metres.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The x and y of the map's bottom-left corner, and the radians that the map is turned anticlockwise about it.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// The cell that holds a position in metres. `None` off the map.
    pub fn cell(&self, [x, y]: [f64; 2]) -> Option<Cell> {
        let ([origin_x, origin_y, yaw], (width, height)) = (self.origin, self.size);
        let ((sin, cos), (dx, dy)) = (yaw.sin_cos(), (x - origin_x, y - origin_y));
        let index = |metres: f64, count: u32| {
            // 0.15 / 0.05 falls just short of 3.
            let cells = metres / self.resolution + 1e-6;
            (0.0..f64::from(count)).contains(&cells).then_some(cells as u32)
        };
        Some((index(dx * cos + dy * sin, width)?, height - 1 - index(dy * cos - dx * sin, height)?))
    }

    /// The position in metres of a point that is given in cells from the map's top-left corner. The centre of
    /// cell `(x, y)` is the point `[x + 0.5, y + 0.5]`.
    pub fn position(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [origin_x, origin_y, yaw] = self.origin;
        let (right, up) = (x * self.resolution, (f64::from(self.size.1) - y) * self.resolution);
        let (sin, cos) = yaw.sin_cos();
        [origin_x + right * cos - up * sin, origin_y + right * sin + up * cos]
    }
}
