//! Positions and costs as the user writes them: in cells, or in metres.

use std::io::{self, Write};

use anyhow::{Context, bail};
use sunward::Grid;
use sunward::grid::{Cell, Moves};
use sunward_io::{Frame, MapFile};

use super::Args;

/// A part of a cell that is more than printing rounds away.
const HAIR: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Units {
    /// `None` for cells.
    frame: Option<Frame>,
    agent_size: u32,
    moves: Moves,
    /// From the corner of an agent's top-left cell to its centre, which is what a position in metres means.
    to_centre: f64,
}

impl Units {
    pub fn new(args: &Args, map: &MapFile, moves: Moves) -> anyhow::Result<Self> {
        if args.metres && map.frame.is_none() {
            bail!(
                "--metres needs a ROS map's YAML file, which gives the scale; leave it out to count in cells"
            );
        }
        let is_point = moves == Moves::Any && args.agent_size == 1;
        let to_centre = if is_point { 0.0 } else { f64::from(args.agent_size) / 2.0 };
        Ok(Self { frame: map.frame.filter(|_| args.metres), agent_size: args.agent_size, moves, to_centre })
    }

    /// The cost of crossing a plain cell.
    pub fn scale(&self) -> f64 {
        self.frame.map_or(1.0, |frame| frame.resolution())
    }

    /// A ceiling in these units, as one in cells.
    pub fn ceiling(&self, ceiling: Option<f64>) -> Option<f64> {
        ceiling.map(|ceiling| (ceiling / self.scale()).min(f64::MAX))
    }

    /// Explains the cells that the library's errors name, if the user gave metres.
    pub fn explain(&self, error: sunward::Error) -> anyhow::Error {
        match self.frame {
            Some(_) if error.to_string().contains(|c: char| c.is_ascii_digit()) => {
                anyhow::anyhow!("{error} (counting in cells, from the image's top left)")
            }
            _ => error.into(),
        }
    }

    pub fn cell(&self, flag: &str, text: &str, grid: &Grid) -> anyhow::Result<Cell> {
        let inner = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        let fields = inner.split([',', ';', ' ']).filter(|field| !field.is_empty());
        let numbers: Option<Vec<f64>> =
            fields.map(|it| it.parse().ok().filter(|it: &f64| it.is_finite())).collect();
        let Some(&[x, y]) = numbers.as_deref() else {
            bail!("{flag}: {text:?} is not a position; write X,Y, such as 3,12");
        };
        let (width, height) = (f64::from(grid.width()), f64::from(grid.height()));
        let Some(frame) = self.frame else {
            if x.fract() != 0.0 || y.fract() != 0.0 {
                bail!("{flag}: {text:?} is not a cell; write whole numbers, or on a ROS map add --metres");
            }
            if !(0.0..width).contains(&x) || !(0.0..height).contains(&y) {
                bail!(
                    "{flag}: {inner} is off the map, which runs from 0,0 to {},{}",
                    width - 1.0,
                    height - 1.0
                );
            }
            return Ok((x as u32, y as u32));
        };
        // The cell that holds the agent's top-left corner, moved by a part of a cell.
        let holding = |nudge: [f64; 2]| {
            let ([x0, y0], [x1, y1]) = (frame.position([self.to_centre; 2]), frame.position(nudge));
            frame.cell([x + x1 - x0, y + y1 - y0])
        };
        // At any angle a corner lies on the border of four cells, of which some may be walls.
        let nudges: &[[f64; 2]] = match self.moves {
            Moves::Any => &[[HAIR, HAIR], [-HAIR, HAIR], [HAIR, -HAIR], [-HAIR, -HAIR]],
            _ => &[[0.5, 0.5]],
        };
        let mut cells = nudges.iter().copied().filter_map(holding);
        let has_room = |&cell: &Cell| {
            grid.route(cell, cell).moves(self.moves).agent_size(self.agent_size).shortest().is_ok()
        };
        if let Some(cell) = cells.clone().find(has_room).or_else(|| cells.next()) {
            return Ok(cell);
        }
        frame.cell([x, y]).with_context(|| {
            let [[x0, y0], [x1, y1]] =
                [[0.0, height], [width, 0.0]].map(|corner| frame.position(corner).map(rounded));
            format!("{flag}: {inner} is off the map, which runs from {x0},{y0} to {x1},{y1} in metres")
        })?;
        bail!("{flag}: {inner} is too near the map's edge for this --agent-size")
    }

    /// Writes `x,y`.
    pub fn write(&self, out: &mut impl Write, (x, y): Cell) -> io::Result<()> {
        let Some(frame) = self.frame else {
            let mut digits = itoa::Buffer::new();
            out.write_all(digits.format(x).as_bytes())?;
            out.write_all(b",")?;
            return out.write_all(digits.format(y).as_bytes());
        };
        let [x, y] = frame.position([x, y].map(|it| f64::from(it) + self.to_centre)).map(rounded);
        write!(out, "{x},{y}")
    }

    /// Writes positions with `between` between them.
    pub fn write_all(&self, out: &mut impl Write, cells: &[Cell], between: &str) -> io::Result<()> {
        cells.iter().enumerate().try_for_each(|(index, &cell)| {
            out.write_all(if index == 0 { b"" } else { between.as_bytes() })?;
            self.write(out, cell)
        })
    }
}

/// To the nanometre, which drops the noise of floats. Adding zero drops the sign of -0.
fn rounded(metres: f64) -> f64 {
    (metres * 1e9).round() / 1e9 + 0.0
}
