//! Searches over any [`Problem`](crate::Problem).
//!
//! [`astar`], [`dijkstra`], [`bfs`] and those named after them take closures and answer in one call. The rest take a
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
//! | the cheapest paths as a graph, and their number | [`optimal_dag`] |
//! | everything reachable, at once or lazily | [`reach()`], [`visits`] |
//! | a check of a heuristic | [`audit`] |

mod by_cost;
mod solutions;

pub use solutions::{Solutions, optimal_solutions, solutions};
#[doc(inline)]
pub use sunward_core::search::*;
