//! Searches over any [`Problem`](crate::Problem).
//!
//! [`astar`], [`dijkstra`], [`bfs`] and those named after them take closures and answer in one call. The rest take a [`Query`](crate::Query).
//! Listing many solutions needs the graph algorithms, and so is in the crate `sunward`.

mod anytime;
mod audit;
mod beam;
mod best_first;
mod bidirectional;
pub(crate) mod dag;
pub(crate) mod explorer;
mod ida_star;
mod listing;
mod open_list;
mod preorder;
mod quick;
mod reach;
mod searcher;
mod storage;
mod strategy;
mod uniform;

pub use anytime::{Anytime, anytime};
pub use audit::{Audit, Inconsistency, Overestimate, audit};
pub use beam::beam;
pub use bidirectional::bidirectional;
pub use dag::{Dag, DagPaths, PathCount, optimal_dag};
pub use ida_star::{ida_star, iterative_deepening};
pub use quick::{
    astar, astar_dag, bfs, bfs_reach, dfs_reach, dijkstra, dijkstra_all, dijkstra_partial, dijkstra_reach,
    dijkstra_within,
};
pub use reach::{Order, Reach, Visit, Visits, reach, visits};
pub use searcher::{Run, Searcher};
pub use storage::{Dense, Hashed, Storage};
pub use strategy::Strategy;
