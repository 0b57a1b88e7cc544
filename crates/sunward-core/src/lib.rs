//! The vocabulary of Sunward, and its searches over any state space. It starts no threads, knows no maps and
//! compiles quickly. The crate `sunward` re-exports all of it, and adds graphs, grids, puzzles and tours.
//!
//! ```
//! let path = sunward_core::dijkstra(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 20)?.found()?;
//! assert_eq!(path.nodes, [1, 2, 4, 5, 10, 20]);
//! # Ok::<(), sunward_core::Error>(())
//! ```
//!
//! # Writing your own algorithm
//!
//! Take a [`Query`], count the work with a [`Meter`], add costs with [`Query::add_step`], and end with an
//! [`Outcome`]. The algorithm then keeps the same promises as ours. This one always takes the move that looks best:
//!
//! ```
//! use sunward_core::problem::{self, SearchResult};
//! use sunward_core::{Cost, Error, Event, Goal, Guarantee, Heuristic, Limits, Observer, Outcome, Path};
//! use sunward_core::{Problem, Query, Reason};
//!
//! fn hill_climb<P: Problem>(
//!     mut query: Query<P, impl Goal<P::State>, impl Heuristic<P::State, P::Cost>, impl Observer<P::State, P::Cost>>,
//! ) -> SearchResult<P> {
//!     let mut meter = query.begin()?;
//!     let mut path = Path::new(P::Cost::ZERO, vec![query.starts()[0].clone()], Vec::new());
//!     loop {
//!         let state = path.nodes[path.edges.len()].clone();
//!         if query.is_goal(&state) {
//!             return Ok(Outcome::answered(path, Guarantee::None, meter.stats()));
//!         }
//!         if let Err(reason) = meter.tick(|| size_of_val(&path.nodes[..])) {
//!             return Ok(Outcome::stopped(reason, None, None, meter.stats()));
//!         }
//!         query.observe(Event::expanded(&state, path.cost));
//!         let (mut moves, mut best) = (Vec::new(), None);
//!         let emit = |next, step, label| moves.push((next, step, label));
//!         query.problem().successors(&state, emit).map_err(Error::Problem)?;
//!         for (next, step, label) in moves {
//!             meter.generated += 1;
//!             let cost = query.add_step(path.cost, step)?;
//!             if let Some(estimate) = query.estimate(&next)?
//!                 && query.ceiling().is_none_or(|ceiling| cost <= ceiling)
//!                 && best.as_ref().is_none_or(|&(least, _, _, _)| estimate < least)
//!             {
//!                 best = Some((estimate, next, cost, label));
//!             }
//!         }
//!         // A dead end proves nothing, so it is not "unreachable".
//!         let Some((_, next, cost, label)) = best else {
//!             return Ok(Outcome::stopped(Reason::GaveUp, None, None, meter.stats()));
//!         };
//!         path.cost = cost;
//!         path.nodes.push(next);
//!         path.edges.push(label);
//!     }
//! }
//!
//! let line = problem::from_fn(|&x: &i32| [(x - 1, 2), (x + 1, 2)]);
//! let query = || Query::between(&line, 0, 7).heuristic(|&x| (7 - x).abs());
//! assert_eq!(hill_climb(query())?.found()?.cost, 14);
//! let limited = hill_climb(query().limits(Limits::new().expansions(3)))?;
//! assert_eq!(limited.found(), Err(Error::Stopped(Reason::Expansions)));
//! # Ok::<(), Error>(())
//! ```

#![warn(missing_debug_implementations)]

mod cost;
mod error;
mod heuristic;
mod limits;
#[doc(hidden)]
pub mod memory;
mod message;
mod observe;
mod outcome;
pub mod problem;
mod query;
mod reason;
pub mod search;

pub use cost::{AnyCost, Cost, Custom, CustomCost};
pub use error::Error;
pub use heuristic::{Estimate, Heuristic};
pub use limits::{Cancel, Limits, Meter};
pub use message::{Message, Note, Setting};
pub use observe::{Event, Observer};
pub use outcome::{Guarantee, Outcome, Path, Stats};
pub use problem::{Indexed, Problem, Reversible};
pub use query::{Exactly, Goal, NoGoal, Query};
pub use reason::Reason;
pub use search::{astar, bfs, dijkstra};

/// Small things that the crate `sunward` shares. No part of the public API.
#[doc(hidden)]
pub mod raw {
    pub use crate::cost::{Arithmetic, Convert, greater, lesser, overshoots, tolerant};
    pub use crate::error::nth_or_error;
    pub use crate::search::dag::{OptimalPaths, count_paths};
    pub use crate::search::explorer::Explorer;
}
