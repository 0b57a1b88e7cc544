//! Reading a grid map, whatever its format.

mod cells;
mod cost_table;
mod frame;
mod maze;
mod moving_ai;
mod picture;
mod ros;
mod text;

use std::path::PathBuf;

pub use frame::Frame;
use sunward::grid::Cell;
use sunward::{Grid, Message, Setting, message};
use text::Text;

use crate::prepared::{self, Kind};
use crate::{Error, Source};

const ZERO: Setting = Setting::new("zero");
const UNKNOWN: Setting = Setting::new("unknown");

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

/// What a map's file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MapOptions {
    format: Option<MapFormat>,
    zero: Option<Zero>,
    unknown: Option<Unknown>,
}

impl MapOptions {
    /// The format is recognised, a 0 is refused, and unexplored cells are walls.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as this format. A prepared file is still recognised.
    pub fn format(self, format: MapFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says what 0 means in a maze or a table.
    pub fn zero(self, zero: Zero) -> Self {
        Self { zero: Some(zero), ..self }
    }

    /// Says what a ROS map's unexplored cells are.
    pub fn unknown(self, unknown: Unknown) -> Self {
        Self { unknown: Some(unknown), ..self }
    }
}

/// Reads a map, recognising the format by its content. Time and memory are linear in its cells.
///
/// A ROS map's image is opened from disk: beside the YAML file, or if that was not
/// [opened](Source::open) by its path, from the current folder.
///
/// ```
/// use sunward_io::{MapOptions, Source, read_map};
///
/// let maze = read_map(Source::new("maze.txt", "S#G\n...\n".as_bytes()), &MapOptions::new())?;
/// let start = maze.start.ok_or("the maze has no S")?;
/// assert_eq!(maze.grid.route_to_any(start, maze.goals).shortest()?.found()?.cost, 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With the line, the cause and a remedy, if the file is malformed, ambiguous or past a limit.
pub fn read_map(source: Source<'_>, options: &MapOptions) -> Result<MapFile, Error> {
    let notes = source.notes();
    read_any(source, options).map(|file| MapFile { notes: notes.to_vec(), ..file })
}

fn read_any(mut source: Source<'_>, options: &MapOptions) -> Result<MapFile, Error> {
    let (name, recognised) = (source.name.clone(), recognise(&mut source)?);
    let format = options.format.filter(|_| recognised != Some(MapFormat::Prepared)).or(recognised);
    let refuse = |cause: Message| Err(Error::new(&name, None, cause));
    if options.zero.is_some()
        && matches!(format, Some(MapFormat::MovingAi | MapFormat::Image | MapFormat::Ros))
    {
        return refuse(message!["only a maze or a table has cells written as 0; leave out ", ZERO]);
    }
    if options.unknown.is_some() && !matches!(format, Some(MapFormat::Ros | MapFormat::Prepared)) {
        return refuse(message![
            "only a ROS map, read by its YAML file, has unknown cells; leave out ",
            UNKNOWN
        ]);
    }
    match format {
        Some(MapFormat::Prepared) => match prepared::grid::read(source)? {
            map if options.zero.is_some() && options.zero != map.zero => refuse(other_option(ZERO)),
            map if options.unknown.is_some() && options.unknown != map.unknown => {
                refuse(other_option(UNKNOWN))
            }
            map => Ok(map),
        },
        Some(MapFormat::Image) => picture::read(source),
        Some(MapFormat::Ros) => ros::read(source, options.unknown.unwrap_or(Unknown::Wall)),
        Some(MapFormat::MovingAi) => moving_ai::read(Text::open(source)?),
        _ => {
            let text = Text::open(source)?;
            if format.map_or_else(|| cost_table::recognises(&text), |format| format == MapFormat::Table) {
                cost_table::read(text, options.zero)
            } else {
                maze::read(text, options.zero)
            }
        }
    }
}

fn other_option(setting: Setting) -> Message {
    message![
        "this was not prepared with that ",
        setting,
        "; leave it out, or prepare the original again with it"
    ]
}

/// Whether a file is plainly a map and not a graph. A table of costs is not, as it could be an edge list.
/// The source is still there to be read.
///
/// # Errors
/// If its beginning cannot be read.
pub fn is_map(source: &mut Source<'_>) -> Result<bool, Error> {
    match recognise(source)? {
        Some(MapFormat::Prepared) => prepared::claims(source, Kind::Grid),
        Some(_) => Ok(true),
        None => Ok(maze::is_no_edge_list(&text::beginning(source)?)),
    }
}

/// The format, if it is one that announces itself.
fn recognise(source: &mut Source<'_>) -> Result<Option<MapFormat>, Error> {
    if picture::recognises(source)? {
        return Ok(Some(MapFormat::Image));
    }
    if prepared::recognises(source)? {
        return Ok(Some(MapFormat::Prepared));
    }
    Ok(match text::beginning(source)? {
        lines if moving_ai::recognises(&lines) => Some(MapFormat::MovingAi),
        lines if ros::recognises(&lines) => Some(MapFormat::Ros),
        _ => None,
    })
}
