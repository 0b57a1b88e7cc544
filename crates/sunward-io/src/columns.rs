//! What columns are usually called, as [`plain`](crate::table::plain) spells it.

use sunward::graph::Surface;

use crate::table::{Row, find_column};

const SOURCE_NAMES: &[&str] = &[
    "source",
    "from",
    "u",
    "src",
    "origin",
    "start",
    "tail",
    "node1",
    "fromnode",
    "fromnodeid",
    "fromid",
    "sourceid",
    "sourcenode",
    "startnode",
];
const TARGET_NAMES: &[&str] = &[
    "target",
    "to",
    "v",
    "dst",
    "dest",
    "destination",
    "end",
    "goal",
    "head",
    "node2",
    "tonode",
    "tonodeid",
    "toid",
    "targetid",
    "targetnode",
    "endnode",
];
pub(crate) const WEIGHT_NAMES: &[&str] = &[
    "weight",
    "cost",
    "length",
    "distance",
    "w",
    "dist",
    "len",
    "time",
    "traveltime",
    "duration",
    "km",
    "miles",
    "metres",
    "meters",
    "minutes",
    "seconds",
    "price",
];
/// Numeric columns that are no measure of an edge.
pub(crate) const IDENTIFIER_NAMES: &[&str] =
    &["", "id", "key", "index", "osmid", "edgeid", "label", "name", "unnamed0"];

pub(crate) const NODE_NAMES: &[&str] =
    &["node", "nodes", "id", "nodeid", "osmid", "stop", "stops", "name", "label", "code", "vertex"];
pub(crate) const LONGITUDE_NAMES: &[&str] = &["lon", "lng", "long", "longitude"];
pub(crate) const LATITUDE_NAMES: &[&str] = &["lat", "latitude"];

/// The columns of a header that hold longitude and latitude, or else x and y.
pub(crate) fn position_columns(header: &Row) -> Option<([usize; 2], Surface)> {
    let both = |x, y| Some([find_column(header, x)?, find_column(header, y)?]);
    let earth = both(LONGITUDE_NAMES, LATITUDE_NAMES).map(|columns| (columns, Surface::Earth));
    earth.or_else(|| Some((both(&["x"], &["y"])?, Surface::Plane)))
}

/// The source and target columns of a header that names them in a usual way.
pub(crate) fn end_columns(header: &Row) -> Option<(usize, usize)> {
    find_column(header, SOURCE_NAMES).zip(find_column(header, TARGET_NAMES))
}
