//! Sunward finds best paths by heuristic search: fast, and never silently wrong.
//!
//! # Your own state space
//!
//! [`astar`] needs a start and three closures. Costs are plain integers or floats.
//!
//! ```
//! let path = sunward::astar(
//!     1,                              // start
//!     |&n| [(n + 1, 1), (n * 2, 1)],  // successors, each with its cost
//!     |&n| n == 20,                   // goal
//!     |&n| (n <= 20).then_some(0),    // heuristic; None marks a dead end
//! )?
//! .found()?;
//!
//! assert_eq!(path.nodes, [1, 2, 4, 5, 10, 20]);
//! # Ok::<(), sunward::Error>(())
//! ```
//!
//! For more, implement [`Problem`], describe a [`Query`], and give it to a [`search::Searcher`].
//!
//! # A graph
//!
//! A [`Graph`] answers with the shortest path, or with as many as you care to take.
//!
//! ```
//! use sunward::Graph;
//!
//! let town = Graph::undirected([
//!     ("home", "park", 4),
//!     ("park", "work", 5),
//!     ("home", "mill", 7),
//!     ("mill", "work", 3),
//! ])?;
//!
//! let best = town.route("home", "work").shortest()?.found()?;
//! assert_eq!(town.names_along(&best), ["home", "park", "work"]);
//!
//! for path in town.route("home", "work").paths().take(10) {
//!     let path = path?;
//!     println!("{}: {:?}", path.cost, town.names_along(&path));
//! }
//! # Ok::<(), sunward::Error>(())
//! ```
//!
//! # A grid
//!
//! A [`Grid`] is a map for games and robots, which can be edited between queries.
//!
//! ```
//! let mut field = sunward::Grid::new(64, 64)?;
//! field.block((1, 0))?;
//! assert_eq!(field.route((0, 0), (2, 0)).shortest()?.found()?.cost, 4.0);
//! # Ok::<(), sunward::Error>(())
//! ```
//!
//! # What an answer means
//!
//! An [`Outcome`] is *found*, with its [`Guarantee`]; *unreachable*, which is proved; or *stopped* by one
//! of your [`Limits`]. Negative, NaN and overflowing costs are [`Error`]s. The same input gives the same
//! answer, ties included.

#![warn(missing_debug_implementations)]

pub mod graph;
pub mod grid;
pub mod optimize;
pub mod options;
mod pool;
pub mod puzzle;
mod radix_queue;
pub mod search;
mod threads;
pub mod tour;

pub use graph::Graph;
pub use grid::Grid;
#[doc(hidden)]
pub use sunward_core::memory;
#[doc(inline)]
pub use sunward_core::{
    AnyCost, Cancel, Cost, Custom, CustomCost, Error, Estimate, Event, Exactly, Goal, Guarantee, Heuristic,
    Indexed, Limits, Message, Meter, NoGoal, Note, Observer, Outcome, Path, Problem, Query, Reason,
    Reversible, Setting, Stats, astar, bfs, dijkstra, message, problem,
};
pub use threads::Threads;
