//! A grid map as a file gives it.

use std::path::PathBuf;

use sunward::Grid;
use sunward::grid::Cell;

use crate::Frame;

/// A map file's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapFormat {
    /// Moving AI `.map`.
    MovingAi,
    /// Text with a character for each cell.
    Maze,
    /// CSV or the like, with a field for each cell.
    Table,
    /// PNG, BMP or PGM, with dark walls.
    Image,
    /// ROS `map_server` YAML, and the image that it names.
    Ros,
    /// What [`MapFile::save`] writes.
    Prepared,
}

/// What 0 means in a maze or a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Zero {
    /// A wall. Other numbers are costs.
    Wall,
    /// An open cell. Other numbers are walls, as in an occupancy grid.
    Floor,
    /// A cell that costs nothing to enter.
    Cost,
}

/// What a ROS map's unexplored cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unknown {
    /// Walls, which is the default.
    Wall,
    /// Open cells.
    Floor,
}

/// A grid, and what else its file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// The cells.
    pub grid: Grid,
    /// The format that was recognised.
    pub format: MapFormat,
    /// The cell marked `S`.
    pub start: Option<Cell>,
    /// The cells marked `G`, row by row.
    pub goals: Vec<Cell>,
    /// Where a ROS map lies in the world.
    pub frame: Option<Frame>,
    /// The image that a ROS map's cells came from.
    pub image: Option<PathBuf>,
    /// What was assumed in reading it.
    pub notes: Vec<sunward::Note>,
    /// How the original was read, so that its prepared file can refuse other options.
    pub(crate) zero: Option<Zero>,
    pub(crate) unknown: Option<Unknown>,
}

impl MapFile {
    /// A grid that came from no file, ready to [`save`](Self::save).
    pub fn new(grid: Grid) -> Self {
        let (format, goals) = (MapFormat::Prepared, Vec::new());
        Self {
            grid,
            format,
            start: None,
            goals,
            frame: None,
            image: None,
            notes: Vec::new(),
            zero: None,
            unknown: None,
        }
    }
}
