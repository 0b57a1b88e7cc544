//! Searches over any [`Problem`](crate::Problem).
//!
//! [`astar`] and [`dijkstra`] take closures and answer in one call. A [`Searcher`] takes a
//! [`Query`](crate::Query), keeps its memory from one to the next, and can be stepped.

mod best_first;
mod open_list;
mod quick;
mod searcher;
mod storage;

pub use best_first::Strategy;
pub use quick::{astar, dijkstra};
pub use searcher::{Run, Searcher};
pub use storage::{Dense, Hashed, Storage};
