//! Sliding-tile puzzles: optimal solutions up to 25 cells, and quick ones up to 100.
//!
//! ```
//! use sunward::puzzle::{Board, Move, Puzzle};
//!
//! let puzzle = Puzzle::new("123 804 765".parse()?);
//! let solution = puzzle.solve(&"283 104 765".parse()?)?.found()?;
//!
//! assert_eq!(solution.cost, 4);
//! assert_eq!(solution.edges, [Move::Up, Move::Left, Move::Down, Move::Right]);
//! # Ok::<(), sunward::Error>(())
//! ```

mod astar;
mod automaton;
mod board;
mod evaluate;
mod frame;
mod ida;
mod parse;
mod quick;
mod solver;
mod tables;
mod watched;

pub use board::{Board, MAX_CELLS, Move};
pub use solver::{Algorithm, Estimator, MAX_OPTIMAL_CELLS, Puzzle, PuzzlePath};
pub use tables::{TableSize, TableStore};
