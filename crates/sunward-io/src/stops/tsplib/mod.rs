//! TSPLIB 95: `KEYWORD : value` lines, and then sections of data.

mod keywords;
mod nodes;
mod weights;

use keywords::{Distance, Specification, entry, is_keyword};
use nodes::Nodes;
use sunward::graph::{Coordinates, Names, Surface};
use sunward::tour::Tsplib;

use super::{AnyStops, StopsFile, StopsFormat};
use crate::Error;
use crate::error::quoted;
use crate::lines::{Lines, words};
use crate::table::comment;

/// How far down the keywords may begin.
const MOST_LEADING_LINES: usize = 100;

pub(super) fn recognises(lines: &Lines<'_>) -> bool {
    // A table's row may begin with `Name` or `Dimension`, but not with these.
    let is_telling = |(key, _): (String, String)| key.contains('_') && is_keyword(&key);
    lines.preview().take(MOST_LEADING_LINES).map(entry).any(is_telling)
}

/// Moves to the next line that is neither blank nor a comment. Returns whether there is one.
fn advance(lines: &mut Lines<'_>) -> Result<bool, Error> {
    while lines.advance()? {
        if words(lines.line()).next().is_some_and(|word| comment(&String::from_utf8_lossy(word)).is_none()) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Moves to the next line of a section that has `found` of the `wanted` things so far.
fn advance_in_section(lines: &mut Lines<'_>, found: usize, wanted: usize, things: &str) -> Result<(), Error> {
    let ends_section = |line: &[u8]| line.iter().any(u8::is_ascii_alphabetic) && is_keyword(&entry(line).0);
    if !advance(lines)? || ends_section(lines.line()) {
        return Err(lines.error(format_args!(
            "the section ends after {found} of {wanted} {things}; is the file cut off, or DIMENSION wrong?"
        )));
    }
    Ok(())
}

#[derive(Default)]
struct Sections {
    nodes: Option<Nodes>,
    display: Option<Nodes>,
    weights: Option<AnyStops>,
}

pub(super) fn read(mut lines: Lines<'_>) -> Result<StopsFile, Error> {
    let (mut specification, mut sections, mut seen) =
        (Specification::default(), Sections::default(), Vec::new());
    while advance(&mut lines)? {
        let (key, value) = entry(lines.line());
        let is_data = key.is_empty() || key.starts_with(|c: char| c.is_ascii_digit());
        match key.as_str() {
            "EOF" => break,
            "NAME" | "COMMENT" => continue,
            // A title.
            _ if seen.is_empty() && !is_keyword(&key) && !is_data => continue,
            _ if is_data => {
                let found = quoted(lines.line());
                return Err(lines.error(format_args!(
                    "expected a keyword but found {found}; is DIMENSION too small, or a section's heading missing?"
                )));
            }
            _ if seen.contains(&key) => {
                return Err(lines.error(format_args!("{key} is given twice; remove one")));
            }
            "NODE_COORD_SECTION" | "DISPLAY_DATA_SECTION" | "EDGE_WEIGHT_SECTION" => {
                sections.read(&key, &specification, &mut lines)?;
            }
            _ => specification.set(&key, &value).map_err(|cause| lines.error(cause))?,
        }
        seen.push(key);
    }
    sections.finish(&specification, &lines)
}

impl Sections {
    fn read(&mut self, key: &str, specification: &Specification, lines: &mut Lines<'_>) -> Result<(), Error> {
        let missing = |keyword| lines.error(format_args!("{key} needs {keyword}; give that above it"));
        let count = specification.dimension.ok_or_else(|| missing("DIMENSION"))?;
        match key {
            _ if !entry(lines.line()).1.is_empty() => {
                return Err(lines.error(format_args!("{key} has a line to itself; move the rest below it")));
            }
            "NODE_COORD_SECTION" => self.nodes = Some(Nodes::read(lines, count)?),
            "DISPLAY_DATA_SECTION" => self.display = Some(Nodes::read(lines, count)?),
            _ => {
                let layout = specification
                    .layout
                    .ok_or_else(|| missing("an EDGE_WEIGHT_FORMAT such as FULL_MATRIX"))?;
                self.weights = Some(weights::read(lines, count, layout)?);
            }
        }
        Ok(())
    }

    fn finish(self, specification: &Specification, lines: &Lines<'_>) -> Result<StopsFile, Error> {
        let refuse = |cause: &str| Err(lines.file_error(cause));
        let stops = match (specification.distance, self.weights, &self.nodes) {
            (None, ..) => return refuse("EDGE_WEIGHT_TYPE is missing; add one, such as EUC_2D or EXPLICIT"),
            (Some(Distance::Explicit), Some(weights), _) => weights,
            (Some(Distance::Explicit), None, _) => {
                return refuse("EDGE_WEIGHT_SECTION is missing; is the file cut off?");
            }
            (_, Some(_), _) => {
                return refuse(
                    "EDGE_WEIGHT_SECTION would be ignored; remove it, or make EDGE_WEIGHT_TYPE EXPLICIT",
                );
            }
            (_, None, None) => return refuse("NODE_COORD_SECTION is missing; is the file cut off?"),
            (Some(Distance::Computed(distance)), None, Some(nodes)) => {
                AnyStops::Integer(nodes.stops(distance, lines)?)
            }
        };
        let first = self.nodes.as_ref().or(self.display.as_ref()).map_or(1, |nodes| nodes.first_number);
        let names = Names::numbered(first, specification.dimension.unwrap_or(0));
        let coordinates = match (self.display, self.nodes) {
            (None, Some(nodes)) if specification.distance == Some(Distance::Computed(Tsplib::Geo)) => {
                Coordinates::new(Surface::Earth, nodes.positions().map(in_degrees)).ok()
            }
            (display, nodes) => {
                display.or(nodes).and_then(|it| Coordinates::new(Surface::Plane, it.positions()).ok())
            }
        };
        let names = names.map_err(|error| lines.file_error(error))?;
        Ok(StopsFile { stops, names, format: StopsFormat::Tsplib, coordinates, notes: Vec::new() })
    }
}

/// `GEO` has the latitude first, and minutes after the point.
fn in_degrees([latitude, longitude]: [f64; 2]) -> [f64; 2] {
    [longitude, latitude].map(|angle| angle.trunc() + angle.fract() * 100.0 / 60.0)
}
