//! The flags that change a map once it is read: a unit's costs, links, edges that wrap and a robot.

use std::path::PathBuf;

use anyhow::{Context, bail};
use sunward::grid::{Robot, Wrap};
use sunward::{Grid, Limits, Meter, Note};
use sunward_io::{MapFile, MapFormat, read_links};

use crate::args::Files;
use crate::choice::choice;
use crate::notes;

#[derive(clap::Args)]
#[command(next_help_heading = "Changing a map")]
pub struct MapRules {
    /// Take the map's numbers as kinds of terrain, with these costs, as in 2=0.5,3=wall; floor is kind 1
    #[arg(long, value_name = "KIND=COST", value_delimiter = ',', value_parser = kind_and_cost)]
    terrain: Vec<(f64, f64)>,

    /// Add portals and one-way links, from a table of from_x, from_y, to_x, to_y, cost and perhaps two-way
    #[arg(long, value_name = "FILE")]
    pub links: Option<PathBuf>,

    /// Join the map's opposite edges
    #[arg(long, value_name = "EDGES", value_parser = choice::<Wrap>(), ignore_case = true)]
    wrap: Option<Wrap>,

    /// Move a round robot of this radius; on a map with no scale, it is in cells
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    radius: Option<f64>,

    /// Make cells cost more within this distance of a wall; it needs --radius, which may be 0
    #[arg(long, value_name = "METRES", requires = "radius", allow_negative_numbers = true)]
    inflation_radius: Option<f64>,

    /// How fast that cost falls off, for each metre
    #[arg(long, value_name = "FACTOR", requires = "inflation_radius", allow_negative_numbers = true)]
    #[arg(default_value_t = Robot::new(0.0).cost_scaling)]
    cost_scaling: f64,

    /// What is added where the robot touches a wall, in multiples of the cell's cost
    #[arg(long, value_name = "FACTOR", requires = "inflation_radius", allow_negative_numbers = true)]
    #[arg(default_value_t = Robot::new(0.0).inflation_cost)]
    inflation_cost: f64,
}

fn kind_and_cost(text: &str) -> anyhow::Result<(f64, f64)> {
    let number = |text: &str| {
        if text.trim().eq_ignore_ascii_case("wall") { Some(f64::INFINITY) } else { text.trim().parse().ok() }
    };
    let pair = text.split_once(['=', ':']).and_then(|(kind, cost)| number(kind).zip(number(cost)));
    pair.filter(|&(kind, cost)| kind.is_finite() && cost >= 0.0)
        .context("write a number in the map, =, and a cost of zero or more or the word wall")
}

impl MapRules {
    pub fn has_flags(&self) -> bool {
        !self.terrain.is_empty() || self.links.is_some() || self.wrap.is_some() || self.radius.is_some()
    }

    pub fn apply(
        &self,
        map: &mut MapFile,
        files: &Files,
        limits: Limits,
    ) -> anyhow::Result<Result<(), sunward::Reason>> {
        if map.format == MapFormat::Prepared && !self.terrain.is_empty() {
            bail!(
                "a prepared map holds costs, not kinds; give --terrain to prepare, or with the original map"
            );
        }
        let was_prepared = map.grid.index_size().is_some();
        // Before the unit's costs, which may make a wall of a link's end.
        if let Some(file) = &self.links {
            read_links(files.open(file)?, &mut map.grid)?;
        }
        if let Err(reason) = self.set_terrain(&mut map.grid, &Meter::start(limits.clone()))? {
            return Ok(Err(reason));
        }
        self.wrap.map(|wrap| map.grid.set_wrap(wrap)).transpose()?;
        if let Some(radius) = self.radius {
            let mut robot =
                Robot::new(radius).cost_scaling(self.cost_scaling).inflation_cost(self.inflation_cost);
            robot.inflation_radius = self.inflation_radius;
            match map.frame {
                Some(frame) => robot.resolution = frame.resolution(),
                None => notes::add(Note::new(
                    "radius_in_cells",
                    "only a ROS map has a scale, so --radius is taken in cells",
                )),
            }
            if map.grid.robot() != Some(robot) {
                map.grid = match map.grid.inflated_within(robot, limits) {
                    Err(sunward::Error::Stopped(reason)) => return Ok(Err(reason)),
                    other => other?,
                };
            }
        }
        if was_prepared && map.grid.index_size().is_none() {
            notes::add(Note::new(
                "no_index",
                "these flags change the map, so its index is not used; give them to prepare",
            ));
        }
        Ok(Ok(()))
    }

    fn set_terrain(&self, grid: &mut Grid, meter: &Meter) -> anyhow::Result<Result<(), sunward::Reason>> {
        let cost_of = |kind: f64| self.terrain.iter().find(|entry| entry.0 == kind).map(|entry| entry.1);
        if let Some((kind, _)) = self.terrain.iter().find(|&&(kind, cost)| cost_of(kind) != Some(cost)) {
            bail!("--terrain gives kind {kind} two costs; keep one");
        }
        let (width, rows) = (grid.width(), if self.terrain.is_empty() { 0 } else { grid.height() });
        for cell @ (x, y) in (0..rows).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if x == 0
                && let Err(reason) = meter.interruption()
            {
                return Ok(Err(reason));
            }
            let Some(kind) = grid.terrain_cost(cell) else { continue };
            let cost = cost_of(kind).or((kind == 1.0).then_some(1.0));
            let cost = cost.with_context(|| {
                format!("cell {x},{y} is of kind {kind}; add {kind}=COST or {kind}=wall to --terrain")
            })?;
            grid.set_cost(cell, cost)?;
        }
        Ok(Ok(()))
    }
}
