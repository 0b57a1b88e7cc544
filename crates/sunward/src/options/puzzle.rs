//! The options of a sliding puzzle.

use super::{Choice, Name};
use crate::puzzle::{Algorithm, Estimator, Puzzle, TableSize};

impl Choice for Algorithm {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("auto", Self::Auto),
        Name::new("idastar", Self::IdaStar).or(&["ida", "ida*", "ida-star"]),
        Name::new("astar", Self::AStar).or(&["a*", "a-star"]),
        Name::new("quick", Self::Quick),
    ];
}

impl Choice for Estimator {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("auto", Self::Auto),
        Name::new("misplaced", Self::Misplaced),
        Name::new("manhattan", Self::Manhattan),
        Name::new("linear-conflict", Self::LinearConflict).or(&["conflict"]),
        Name::new("patterns", Self::Patterns).or(&["pdb", "pattern"]),
    ];
}

impl Choice for TableSize {
    const NAMES: &'static [Name<Self>] =
        &[Name::new("none", Self::None), Name::new("small", Self::Small), Name::new("large", Self::Large)];
}

/// The options of a [`Puzzle`]. Any go together; [`Puzzle::notes`] names those that have no effect.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PuzzleOptions {
    /// See [`Puzzle::algorithm`].
    pub algorithm: Algorithm,
    /// See [`Puzzle::heuristic`].
    pub heuristic: Estimator,
    /// See [`Puzzle::tables`].
    pub tables: TableSize,
    /// See [`Puzzle::max_cost`].
    pub max_cost: Option<u32>,
}

impl PuzzleOptions {
    /// Sets the options on a puzzle.
    pub fn apply(&self, puzzle: Puzzle) -> Puzzle {
        let puzzle = puzzle.algorithm(self.algorithm).heuristic(self.heuristic).tables(self.tables);
        self.max_cost.into_iter().fold(puzzle, Puzzle::max_cost)
    }
}
