//! The specification part of a TSPLIB file.

use sunward::tour::{MAX_STOPS, Tsplib};

use super::weights::Layout;
use crate::error::quoted;

const KEYWORDS: [&str; 11] = [
    "NAME",
    "TYPE",
    "COMMENT",
    "DIMENSION",
    "CAPACITY",
    "EDGE_WEIGHT_TYPE",
    "EDGE_WEIGHT_FORMAT",
    "EDGE_DATA_FORMAT",
    "NODE_COORD_TYPE",
    "DISPLAY_DATA_TYPE",
    "EOF",
];
const SECTIONS: [&str; 8] =
    ["NODE_COORD", "DEPOT", "DEMAND", "EDGE_DATA", "FIXED_EDGES", "DISPLAY_DATA", "TOUR", "EDGE_WEIGHT"];

const DISTANCES: [(&str, Distance); 5] = [
    ("EUC_2D", Distance::Computed(Tsplib::Euclidean)),
    ("CEIL_2D", Distance::Computed(Tsplib::Ceiling)),
    ("GEO", Distance::Computed(Tsplib::Geo)),
    ("ATT", Distance::Computed(Tsplib::Att)),
    ("EXPLICIT", Distance::Explicit),
];

/// One triangle by columns is, for symmetric costs, the other by rows.
const LAYOUTS: [(&str, Option<Layout>); 10] = [
    ("FUNCTION", None),
    ("FULL_MATRIX", Some(Layout::Full)),
    ("UPPER_ROW", Some(Layout::Upper { has_diagonal: false })),
    ("LOWER_ROW", Some(Layout::Lower { has_diagonal: false })),
    ("UPPER_DIAG_ROW", Some(Layout::Upper { has_diagonal: true })),
    ("LOWER_DIAG_ROW", Some(Layout::Lower { has_diagonal: true })),
    ("UPPER_COL", Some(Layout::Lower { has_diagonal: false })),
    ("LOWER_COL", Some(Layout::Upper { has_diagonal: false })),
    ("UPPER_DIAG_COL", Some(Layout::Lower { has_diagonal: true })),
    ("LOWER_DIAG_COL", Some(Layout::Upper { has_diagonal: true })),
];

pub(super) fn is_keyword(key: &str) -> bool {
    KEYWORDS.contains(&key) || key.strip_suffix("_SECTION").is_some_and(|section| SECTIONS.contains(&section))
}

/// A line's keyword and the first word of its value, in capitals. A remark may follow that.
pub(super) fn entry(line: &[u8]) -> (String, String) {
    let line = String::from_utf8_lossy(line);
    let line = line.trim_start();
    let (key, rest) =
        line.split_at(line.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(line.len()));
    let value = rest.trim_start().trim_start_matches([':', '=']).split_whitespace().next().unwrap_or("");
    (key.to_uppercase(), value.to_uppercase())
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Distance {
    Computed(Tsplib),
    Explicit,
}

#[derive(Default)]
pub(super) struct Specification {
    pub dimension: Option<usize>,
    pub distance: Option<Distance>,
    pub layout: Option<Layout>,
}

fn choose<T: Copy>(key: &str, value: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| *name == value).map(|&(_, choice)| choice);
    chosen.ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|&(name, _)| name)).join(", ");
        format!("the {key} {} is not supported; it must be one of {names}", quoted(value))
    })
}

impl Specification {
    /// Returns the cause of a fault.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "TYPE" => choose(key, value, &[("TSP", ()), ("ATSP", ())])?,
            "NODE_COORD_TYPE" => choose(key, value, &[("TWOD_COORDS", ()), ("NO_COORDS", ())])?,
            "DISPLAY_DATA_TYPE" => {}
            "EDGE_WEIGHT_TYPE" => self.distance = Some(choose(key, value, &DISTANCES)?),
            "EDGE_WEIGHT_FORMAT" => self.layout = choose(key, value, &LAYOUTS)?,
            "DIMENSION" => {
                let count = value.parse().ok().filter(|count| (1..=MAX_STOPS).contains(count));
                self.dimension = Some(count.ok_or_else(|| {
                    format!("DIMENSION is {}, but must be from 1 to the limit of {MAX_STOPS}", quoted(value))
                })?);
            }
            _ if is_keyword(key) => {
                return Err(format!("{key} is not supported; remove it to solve the plain tour without it"));
            }
            _ => {
                return Err(format!(
                    "{} is not a supported keyword; remove it, or put COMMENT: before it",
                    quoted(key)
                ));
            }
        }
        Ok(())
    }
}
