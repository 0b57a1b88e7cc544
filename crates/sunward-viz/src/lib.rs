//! Pictures and replays of Sunward's searches, as SVG, PNG or one self-contained HTML page.
//!
//! A [`Panel`] is one answer: its paths, and perhaps the [`Trace`] of the search that found them. A
//! [`Drawing`] shows one panel, or several side by side.
//!
//! ```
//! use sunward::Grid;
//! use sunward::grid::{Algorithm, Moves};
//! use sunward_viz::{Drawing, Format, Panel, Trace};
//!
//! let grid = Grid::from_walls(20, 12, |(x, y)| x == 10 && y > 2)?;
//! let route = grid.route((2, 9), (17, 9)).algorithm(Algorithm::AStar);
//! let (outcome, trace) = Trace::record(|observer| route.shortest_observed(observer));
//!
//! let panel = Panel::from(outcome?).title("A*").trace(trace);
//! let drawing = Drawing::grid(&grid, (2, 9), &[(17, 9)], Moves::Eight, &[panel]);
//! assert!(drawing.svg().starts_with("<svg"));
//! assert!(drawing.render(Format::from_path("search.png")?)?.starts_with(b"\x89PNG"));
//! # Ok::<(), sunward::Error>(())
//! ```

#![warn(missing_debug_implementations)]

mod chart;
mod drawing;
mod graph;
mod grid;
mod indexed;
mod labels;
mod legs;
mod page;
mod palette;
mod panel;
mod picture;
mod plane;
#[cfg(feature = "png")]
mod raster;
mod render;
mod replay;
mod sheet;
mod space;
mod strip;
mod svg;
mod text;
mod tour;
mod trace;

pub use drawing::Drawing;
pub use panel::Panel;
pub use render::Format;
pub use trace::MAX_PATHS;
pub use trace::Trace;
