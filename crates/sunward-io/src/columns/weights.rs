//! Whether a column or attribute is named like a weight.

use super::{is_among, name_words};
use crate::table::plain;

const WEIGHT_NAMES: &[&str] = &[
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
/// Words that suggest a weight, but are too rare or too vague to settle it.
const HINTS: &[&str] = &[
    "weights",
    "costs",
    "kilometres",
    "kilometers",
    "mi",
    "feet",
    "ft",
    "hours",
    "hrs",
    "mins",
    "secs",
    "sec",
];
/// Words that leave a weight a weight, unlike the rest of `max_weight` or `speed_km_h`.
const QUALIFIERS: &[&str] = &["m", "s", "ms", "min", "in", "edge", "link", "road", "total", "travel"];
/// Numeric columns that are no measure of an edge.
const IDENTIFIERS: &[&str] = &["", "id", "key", "index", "osmid", "edgeid", "label", "name", "unnamed0"];

/// How much a name is like a weight's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    /// Never the weight: `osmid`, `route_id`.
    Identifier,
    /// The weight only if nothing else could be: `toll`.
    Unknown,
    /// A rival to any other, if it holds numbers: `max_weight`, `transfer_time`.
    Possible,
    /// `length`, `distance_km`.
    Clear,
}

impl Likeness {
    /// The least that numbers must be named like a weight to be taken for one.
    pub fn least_rival(beside_clear_name: bool) -> Self {
        if beside_clear_name { Self::Possible } else { Self::Unknown }
    }
}

pub(crate) fn weight_likeness(name: &str) -> Likeness {
    let (whole, words) = (plain(name), name_words(name));
    let has = |names: &[&str]| words.iter().any(|word| names.contains(&word.as_str()));
    let is_with_unit = |weight: &&str| {
        whole.strip_prefix(weight).is_some_and(|unit| is_among(unit, &[WEIGHT_NAMES, HINTS, QUALIFIERS]))
    };
    if WEIGHT_NAMES.contains(&whole.as_str())
        || (has(WEIGHT_NAMES) && words.iter().all(|word| is_among(word, &[WEIGHT_NAMES, HINTS, QUALIFIERS])))
    {
        Likeness::Clear
    } else if IDENTIFIERS.contains(&whole.as_str()) {
        Likeness::Identifier
    } else if has(WEIGHT_NAMES) && words.last().is_some_and(|last| last != "id") {
        Likeness::Possible
    } else if words.last().is_some_and(|last| matches!(&**last, "id" | "key" | "label" | "name")) {
        Likeness::Identifier
    } else if has(HINTS) || WEIGHT_NAMES.iter().any(is_with_unit) {
        Likeness::Possible
    } else {
        Likeness::Unknown
    }
}

/// The one name of a weight that roads have.
pub(crate) fn road_weight(name: &str) -> Option<&'static str> {
    match plain(name).as_str() {
        "time" | "seconds" | "duration" | "traveltime" => Some("time"),
        "length" | "metres" | "meters" | "distance" => Some("length"),
        _ => None,
    }
}
