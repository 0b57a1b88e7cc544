//! Searches over any [`Problem`](crate::Problem).
//!
//! [`astar`] and [`dijkstra`] take closures and answer in one call. The rest take a
//! [`Query`](crate::Query).
//!
//! | to get | use |
//! |---|---|
//! | a cheapest path, again and again or step by step | a [`Searcher`] |
//! | the same in little memory | [`ida_star`] |
//! | the same from both ends | [`bidirectional`] |
//! | a good path soon, then better ones | [`anytime`] |
//! | some path in a huge space | [`beam`], or [`Strategy::Greedy`] |
//! | fewest moves | [`Strategy::BreadthFirst`], or [`iterative_deepening`] |
//! | many paths | [`solutions`], [`optimal_solutions`] |
//! | a check of a heuristic | [`audit`] |

mod anytime;
mod audit;
mod beam;
mod best_first;
mod bidirectional;
mod id_table;
mod ida_star;
mod listing;
mod open_list;
mod quick;
mod searcher;
mod solutions;
mod storage;
mod strategy;
mod uniform;

pub use anytime::{Anytime, anytime};
pub use audit::{Audit, Inconsistency, Overestimate, audit};
pub use beam::beam;
pub use bidirectional::bidirectional;
pub use ida_star::{ida_star, iterative_deepening};
pub use quick::{astar, dijkstra};
pub use searcher::{Run, Searcher};
pub use solutions::{Solutions, optimal_solutions, solutions};
pub use storage::{Dense, Hashed, Storage};
pub use strategy::Strategy;
