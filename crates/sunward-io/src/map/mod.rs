//! Reading a grid map, whatever its format.

mod cells;
mod cost_table;
mod maze;
mod moving_ai;
mod picture;
mod ros;
mod text;

use sunward::{Message, Setting, message};
use text::Text;

use crate::prepared::{self, Kind};
use crate::{Error, Frame, MapFile, MapFormat, Source, Unknown, Zero};

const ZERO: Setting = Setting::new("zero");
const UNKNOWN: Setting = Setting::new("unknown");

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
        Some(MapFormat::Ros) if cfg!(all(target_family = "wasm", target_os = "unknown")) => refuse(
            "a ROS map names a second file, which cannot be opened here; make one file of them with `sunward prepare`".into(),
        ),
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
    if crate::signatures::is_network(source)? {
        return Ok(false);
    }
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
