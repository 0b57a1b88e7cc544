//! Reading the stops of a tour, whatever their format.

mod cells;
mod kind;
mod matrix;
mod points;
mod roll;
mod tour;
mod tsplib;

use sunward::graph::{Coordinates, Names};
use sunward::tour::Stops;
use sunward::{Setting, message};
pub use tour::write_tour;

use crate::lines::Lines;
use crate::{Error, Source};
use kind::Kind;

/// Stops with the cost type that their file calls for.
#[derive(Clone, Debug)]
pub enum AnyStops {
    /// TSPLIB's distances, or a matrix of whole numbers. Costs are exact.
    Integer(Stops<u64>),
    /// A table of points, or a matrix with fractions.
    Float(Stops<f64>),
}

/// The format of a file of stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopsFormat {
    /// TSPLIB `.tsp` or `.atsp`.
    Tsplib,
    /// A table with a position in each row.
    Points,
    /// A table or JSON with the cost from each stop to each.
    Matrix,
}

/// Stops, and how their file was understood.
#[derive(Debug)]
#[non_exhaustive]
pub struct StopsFile {
    /// The stops, in the order of the file's rows, or of TSPLIB's node numbers.
    pub stops: AnyStops,
    /// Their names. A stop's number is the [`index`](sunward::graph::NodeId::index) of its name.
    pub names: Names,
    /// The format that was recognised.
    pub format: StopsFormat,
    /// Where to draw the stops, if the file says.
    pub coordinates: Option<Coordinates>,
    /// What was assumed in reading it.
    pub notes: Vec<sunward::Note>,
}

/// What a file of stops cannot say for itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct StopsOptions {
    format: Option<StopsFormat>,
    names: Option<String>,
    weight: Option<String>,
    degrees: bool,
}

impl StopsOptions {
    /// The format and the column of names are recognised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as this format.
    pub fn format(self, format: StopsFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Takes points' names from the column with this name, or this number from 1.
    pub fn names(self, column: impl Into<String>) -> Self {
        Self { names: Some(column.into()), ..self }
    }

    /// Takes a JSON object's matrix from the field with this name, such as OSRM's `distances`.
    pub fn weight(self, field: impl Into<String>) -> Self {
        Self { weight: Some(field.into()), ..self }
    }

    /// Whether points' x and y are longitude and latitude.
    pub fn degrees(self, degrees: bool) -> Self {
        Self { degrees, ..self }
    }
}

/// Reads stops, recognising the format by its content. Time and memory are linear in the file.
///
/// ```
/// use sunward_io::{AnyStops, Source, StopsOptions, read_stops};
///
/// let source = Source::new("minutes.csv", ",home,work\nhome,0,20\nwork,25,0\n".as_bytes());
/// let AnyStops::Integer(stops) = read_stops(source, &StopsOptions::new())?.stops else {
///     panic!("these costs are whole numbers");
/// };
/// assert_eq!(stops.tour().solve()?.found()?.cost, 45);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With the line, the cause and a remedy, if the file is malformed, ambiguous or past a limit.
pub fn read_stops(source: Source<'_>, options: &StopsOptions) -> Result<StopsFile, Error> {
    let notes = source.notes();
    read_any(source, options).map(|file| StopsFile { notes: notes.to_vec(), ..file })
}

fn read_any(mut source: Source<'_>, options: &StopsOptions) -> Result<StopsFile, Error> {
    let kind = Kind::of(&mut source, options.format)?;
    let lines = Lines::open(source)?;
    let fixed_grammar = match kind {
        Kind::Tsplib => Some("a TSPLIB file"),
        Kind::Json => Some("JSON"),
        Kind::Lists => Some("a list of lists"),
        Kind::Points | Kind::Matrix(_) | Kind::Triangle(_) => None,
    };
    if let Some((called, setting)) = fixed_grammar.zip(lines.dialect.given()) {
        return Err(lines.file_error(message![called, " has no use for ", setting, "; leave it out"]));
    }
    match kind {
        _ if options.weight.is_some() && !matches!(kind, Kind::Json) => Err(lines.file_error(message![
            Setting::new("weight"),
            " is for a JSON object, or for a graph, whose tour needs ",
            Setting::new("stops")
        ])),
        Kind::Points => points::read(lines, options),
        _ if options.degrees || options.names.is_some() => Err(lines.file_error(message![
            "this is not a table of points; leave out ",
            Setting::new("degrees"),
            " and ",
            Setting::new("names")
        ])),
        Kind::Tsplib => tsplib::read(lines),
        Kind::Json => matrix::json::read(lines, options.weight.as_deref()),
        Kind::Lists => matrix::lists::read(lines, options.format.is_some()),
        Kind::Triangle(triangle) => triangle.read(lines),
        Kind::Matrix(layout) => matrix::read(lines, &layout),
    }
}

/// Whether a file plainly holds stops, and not a graph or a map: TSPLIB, JSON, or a table with a header that says so.
/// The source is still there to be read.
///
/// # Errors
/// If its beginning cannot be read.
pub fn is_stops(source: &mut Source<'_>) -> Result<bool, Error> {
    Ok(!crate::signatures::is_network(source)? && kind::is_plain(source)?)
}
