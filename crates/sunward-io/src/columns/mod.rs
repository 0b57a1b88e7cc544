//! What columns are usually called, as [`plain`](crate::table::plain) spells it.

mod ends;
mod labels;
mod positions;
mod weights;

pub(crate) use ends::{end_columns, end_pairs, has_ends, has_usual_ends};
pub use labels::NamedColumns;
pub(crate) use positions::{END_MARKS, PositionColumns, UNMARKED};
use sunward::graph::Surface;
pub(crate) use weights::{Likeness, road_weight, weight_likeness};

use crate::table::{Row, find_column};

pub(crate) const NODE_NAMES: &[&str] =
    &["node", "nodes", "id", "nodeid", "osmid", "stop", "stops", "name", "label", "code", "vertex"];
pub(crate) const LONGITUDE_NAMES: &[&str] = &["lon", "lng", "long", "longitude", "stoplon"];
pub(crate) const LATITUDE_NAMES: &[&str] = &["lat", "latitude", "stoplat"];
const X_NAMES: &[&str] = &["x", "xcoord", "xcoordinate", "coordx", "easting"];
const Y_NAMES: &[&str] = &["y", "ycoord", "ycoordinate", "coordy", "northing"];

/// The columns of a header that hold longitude and latitude, or else x and y.
pub(crate) fn position_columns(header: &Row) -> Option<([usize; 2], Surface)> {
    let both = |x, y| Some([find_column(header, x)?, find_column(header, y)?]);
    let earth = both(LONGITUDE_NAMES, LATITUDE_NAMES).map(|columns| (columns, Surface::Earth));
    earth.or_else(|| Some((both(X_NAMES, Y_NAMES)?, Surface::Plane)))
}

/// The words of a name such as `from_stop_id`, `FromStopID` or `Length (m)`, in lower case.
fn name_words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for c in name.chars() {
        if (previous.is_lowercase() && c.is_uppercase()) || previous.is_numeric() != c.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn is_among(word: &str, lists: &[&[&str]]) -> bool {
    lists.iter().any(|list| list.contains(&word))
}
