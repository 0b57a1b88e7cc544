//! Colours.

/// Okabe and Ito's, which stay distinct with every common kind of colour blindness. Their yellow is too pale
/// for a line.
pub const PATHS: [&str; 7] = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
pub const LATER_PATHS: &str = "#7d8794";

pub const PAPER: &str = "#ffffff";
pub const FLOOR: &str = "#f6f4ef";
pub const WALL: &str = "#394353";
pub const INK: &str = "#232b38";
pub const FAINT_INK: &str = "#5d6878";
pub const RULE: &str = "#c9ced6";

pub const OPEN: &str = "#f7c948";
pub const CLOSED: &str = "#9cc7e8";
/// Closed by the half of a search that runs from the goal.
pub const CLOSED_BACKWARD: &str = "#b9dcae";
pub const BRANCH: &str = "#6fa3cc";
/// What was expanded first, and last.
pub const EARLY: &str = "#d3e7f6";
pub const LATE: &str = "#6faddc";

/// From near to far. They grow lighter, so their order shows with any colour vision.
const BANDS: [&str; 7] = ["#46146b", "#3f4a9a", "#2878a8", "#1b9e8f", "#4fb85c", "#a8c232", "#edb81f"];

/// The red, green and blue of one of these colours.
pub fn channels(colour: &str) -> [u8; 3] {
    [1, 3, 5].map(|at| u8::from_str_radix(&colour[at..at + 2], 16).unwrap_or(0))
}

/// The colour of one of `count` bands, which spread over the whole range.
pub fn of_band(rank: usize, count: usize) -> &'static str {
    BANDS[rank * (BANDS.len() - 1) / count.saturating_sub(1).max(1)]
}

pub fn of_path(rank: usize) -> &'static str {
    PATHS.get(rank).unwrap_or(&LATER_PATHS)
}
