//! A round robot, and a cost for passing near walls, as in Nav2's inflation layer.

use std::ops::Range;

use super::edit::clash;
use super::layer::Layer;
use super::{Cell, Grid, MAX_CELL_COST, Wrap};
use crate::{Error, Limits, Meter, Setting, message};

/// The greatest radius of a [`Robot`] or of its inflation, in cells.
pub const MAX_RADIUS: u32 = 256;
/// Rows are inflated this many at a time.
const STRIP: u32 = 128;

/// A round robot; see [`Grid::inflated`]. Lengths are in cells, unless it has a [`resolution`](Self::resolution).
///
/// Its centre keeps `radius` from every wall, and from the edge of the map. At a distance `d` of less than
/// `inflation_radius`, a cell's cost is multiplied by `1 + inflation_cost * exp(-cost_scaling * (d - radius))`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Robot {
    /// From its centre to its rim.
    pub radius: f64,
    /// How far from a wall the cost is raised. By default it is not.
    pub inflation_radius: Option<f64>,
    /// How fast that cost falls off, as Nav2's `cost_scaling_factor`. The default is 3.
    pub cost_scaling: f64,
    /// What is added where the rim touches a wall, in multiples of the cell's cost. The default is 2.
    pub inflation_cost: f64,
    /// The side of a cell, such as the metres of a ROS map.
    pub resolution: f64,
}

impl Robot {
    /// A robot that only keeps clear of walls.
    pub fn new(radius: f64) -> Self {
        Self { radius, inflation_radius: None, cost_scaling: 3.0, inflation_cost: 2.0, resolution: 1.0 }
    }

    /// Sets the field of this name.
    #[must_use]
    pub fn inflation_radius(self, radius: f64) -> Self {
        Self { inflation_radius: Some(radius), ..self }
    }

    /// Sets the field of this name.
    #[must_use]
    pub fn cost_scaling(self, cost_scaling: f64) -> Self {
        Self { cost_scaling, ..self }
    }

    /// Sets the field of this name.
    #[must_use]
    pub fn inflation_cost(self, inflation_cost: f64) -> Self {
        Self { inflation_cost, ..self }
    }

    /// Sets the field of this name.
    #[must_use]
    pub fn resolution(self, resolution: f64) -> Self {
        Self { resolution, ..self }
    }

    /// Refuses a value out of range, and one that would have no effect.
    fn check(&self) -> Result<(), Error> {
        let (widest, outer) =
            (f64::from(MAX_RADIUS) * self.resolution, self.inflation_radius.unwrap_or(self.radius));
        let ranges = [
            ("resolution", self.resolution, 1e-12..=1e12),
            ("radius", self.radius, 0.0..=widest),
            ("inflation_radius", outer, self.radius..=widest),
            ("cost_scaling", self.cost_scaling, 0.0..=1e9),
            ("inflation_cost", self.inflation_cost, 0.0..=1e9),
        ];
        let usual = Self::new(0.0);
        let is_shaped =
            (self.cost_scaling, self.inflation_cost) != (usual.cost_scaling, usual.inflation_cost);
        if is_shaped && self.inflation_radius.is_none() {
            let [scaling, cost, outer] =
                ["cost_scaling", "inflation_cost", "inflation_radius"].map(Setting::new);
            return Err(Error::Refused(message![
                scaling,
                " and ",
                cost,
                " shape the cost near walls; add ",
                outer
            ]));
        }
        let Some((name, value, range)) = ranges.into_iter().find(|(_, value, range)| !range.contains(value))
        else {
            return Ok(());
        };
        let cause = format!(" is {value}, but must be from {} to {}", range.start(), range.end());
        Err(Error::Refused(message![Setting::new(name), cause]))
    }

    /// No wall matters that is more cells than this away along a row or column.
    fn reach(&self) -> u32 {
        (self.inflation_radius.unwrap_or(self.radius) / self.resolution + 0.5) as u32
    }

    /// Row by row, the inflated costs of these cells.
    fn costs(&self, ground: &Layer, columns: Range<u32>, rows: Range<u32>) -> Vec<f64> {
        let reach = self.reach();
        // Twice the gap from a cell's centre to a cell this many away, squared.
        let square = |cells: u32| (2 * cells).saturating_sub(1).pow(2);
        let around = |span: &Range<u32>| {
            (0..span.len() as u32 + 2 * reach).map({
                let first = span.start.wrapping_sub(reach);
                move |offset| first.wrapping_add(offset)
            })
        };
        let is_wall = |cell: Cell| !ground.bits.contains(cell) || !ground.bits.is_open(cell.into());
        // The cells to the nearest wall in each column, from above and then from below.
        let mut gaps = Vec::from_iter(
            around(&rows)
                .flat_map(|y| around(&columns).map(move |x| if is_wall((x, y)) { 0 } else { reach + 1 })),
        );
        let width = columns.len() + 2 * reach as usize;
        (width..gaps.len()).for_each(|at| gaps[at] = gaps[at].min(gaps[at - width] + 1));
        (width..gaps.len()).rev().for_each(|at| gaps[at - width] = gaps[at - width].min(gaps[at] + 1));
        let across = Vec::from_iter((0..=2 * reach).map(|offset| square(offset.abs_diff(reach))));
        let mut costs = Vec::with_capacity(columns.len() * rows.len());
        for (y, gaps) in rows.zip(gaps.chunks_mut(width).skip(reach as usize)) {
            gaps.iter_mut().for_each(|gap| *gap = square(*gap));
            for (x, gaps) in columns.clone().zip(gaps.windows(across.len())) {
                let least = gaps.iter().zip(&across).map(|(down, across)| down + across).min().unwrap_or(0);
                costs.push(self.cost(ground.cost((x, y)), f64::from(least).sqrt() / 2.0 * self.resolution));
            }
        }
        costs
    }

    fn cost(&self, ground: f64, clearance: f64) -> f64 {
        // A robot that just fits must not be refused for rounding.
        let generous = clearance * (1.0 + 1e-9);
        if generous < self.radius || ground == f64::INFINITY {
            f64::INFINITY
        } else if self.inflation_radius.is_some_and(|outer| generous < outer) {
            // The system's `exp` differs from one to the next, and a saved index must fit on all.
            let extra =
                self.inflation_cost * libm::exp(-self.cost_scaling * (clearance - self.radius).max(0.0));
            (ground * (1.0 + extra)).min(MAX_CELL_COST)
        } else {
            ground
        }
    }
}

/// A robot, and the cells as they were given.
#[derive(Clone)]
pub(super) struct Inflation {
    robot: Robot,
    pub ground: Layer,
}

impl Inflation {
    /// Returns the cells that this may change, with their inflated costs.
    pub fn set(&mut self, cell @ (x, y): Cell, cost: f64) -> Vec<(Cell, f64)> {
        if self.ground.cost(cell) == cost {
            return Vec::new();
        }
        let changes_wall = self.ground.cost(cell).is_finite() != cost.is_finite();
        let reach = if changes_wall { self.robot.reach() } else { 0 };
        self.ground.set(cell, cost, false);
        let around = |middle: u32, side: u32| middle.saturating_sub(reach)..side.min(middle + reach + 1);
        let (columns, rows) = (around(x, self.ground.bits.width), around(y, self.ground.bits.height));
        let costs = self.robot.costs(&self.ground, columns.clone(), rows.clone());
        rows.flat_map(|y| columns.clone().map(move |x| (x, y))).zip(costs).collect()
    }
}

impl Grid {
    /// The grid as the centre of a round robot sees it: cells too near a wall are walls, and others near one may cost
    /// more. An edit to it is an edit to the cells beneath, and is inflated at once. Agents on it must be of size 1, and
    /// take four or eight moves. Inflating it again replaces its robot.
    ///
    /// ```
    /// use sunward::grid::{Grid, Robot};
    ///
    /// let hall = Grid::new(40, 9)?;
    /// let mut hall = hall.inflated(Robot::new(0.1).inflation_radius(0.25).resolution(0.05))?;
    /// assert_eq!(hall.cost((20, 1)), None);
    /// // It keeps to the middle.
    /// assert!(hall.route((5, 2), (35, 2)).shortest()?.found()?.nodes.contains(&(20, 4)));
    ///
    /// hall.block((20, 4))?;
    /// assert!(hall.route((5, 2), (35, 2)).shortest()?.found().is_err());
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Refused`] for a length that is negative or past [`MAX_RADIUS`] cells, or on a grid that wraps.
    pub fn inflated(&self, robot: Robot) -> Result<Self, Error> {
        self.inflated_within(robot, Limits::new())
    }

    /// [`inflated`](Self::inflated) under limits.
    ///
    /// # Errors
    /// Also [`Error::Stopped`].
    pub fn inflated_within(&self, robot: Robot, limits: Limits) -> Result<Self, Error> {
        robot.check()?;
        if self.wrap() != Wrap::None {
            return Err(clash("radius", "wrap"));
        }
        let (ground, meter, mut strip) = (self.ground(), Meter::start(limits), Vec::new().into_iter());
        let mut cells = Layer::new(self.width(), self.height(), |(x, y)| {
            if x == 0 && y % STRIP == 0 {
                meter.interruption()?;
                strip = robot.costs(ground, 0..self.width(), y..self.height().min(y + STRIP)).into_iter();
            }
            Ok::<_, Error>(strip.next().unwrap_or(f64::INFINITY))
        })?;
        cells.links = self.cells.links.clone();
        let inflation = Some(Box::new(Inflation { robot, ground: ground.clone() }));
        Ok(Self { inflation, doors: self.doors.clone(), ..Self::of(cells) })
    }

    /// The robot that the grid is [inflated](Self::inflated) for.
    pub fn robot(&self) -> Option<Robot> {
        self.inflation.as_ref().map(|inflation| inflation.robot)
    }
}
