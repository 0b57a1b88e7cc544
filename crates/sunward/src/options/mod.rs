//! Options as plain data, for programs that take them from people: a command line, keywords or a form.
//!
//! A front end fills in a struct, which holds the defaults, and applies it to a query's builder. Names are parsed by
//! [`Choice`]. Refusals and notes name [`Setting`](crate::Setting)s, which the front end spells in its own way.
//!
//! ```
//! use sunward::options::{Choice, GridOptions};
//! use sunward::{Grid, Guarantee, Setting};
//!
//! let mut options = GridOptions::default();
//! options.algorithm = Choice::parse(Setting::new("algorithm"), "A*")?;
//! options.weight = Some(2.0);
//! let notes = options.check()?;
//!
//! let grid = Grid::new(9, 9)?;
//! let outcome = options.apply(grid.route((0, 0), (8, 3))).shortest()?;
//! assert_eq!((outcome.guarantee(), notes), (Guarantee::Within(2.0), vec![]));
//! # Ok::<(), sunward::Error>(())
//! ```
//!
//! An option that does not apply is refused by `check`, or gets the note `option_not_used`. Those notes come from
//! `check` too, or where they depend on the input, from the builder's `notes`.

mod choice;
mod grid;
mod puzzle;
mod route;
mod tour;

pub use choice::{Choice, Name};
pub use grid::{Corners, GridOptions};
pub use puzzle::PuzzleOptions;
pub use route::RouteOptions;
pub use tour::{TourOptions, distinct_locations, distinct_stops};

/// A setting as the command spells it. The playground quotes the command's messages.
#[doc(hidden)]
pub fn flag(setting: &crate::Setting) -> String {
    let flag = match setting.name() {
        "algorithm" => "--algo".into(),
        "k" => "-k".into(),
        name => format!("--{}", name.replace('_', "-")),
    };
    match setting.value() {
        None => flag,
        Some(word) if word.chars().all(|c| c.is_alphanumeric() || "-_./=".contains(c)) => {
            format!("{flag} {word}")
        }
        Some(text) => format!("{flag} '{}'", text.replace('\'', r"'\''")),
    }
}
