//! Sliding puzzles.

use std::sync::Arc;

use pyo3::prelude::*;
use sunward::puzzle::{Algorithm, Board, Estimator, TableSize};
use sunward_io::TableCache;

use crate::convert::choice;
use crate::interrupt::quietly_in_parallel;
use crate::limits::Keywords;
use crate::outcome::{Raw, raise, raw};

/// Width, height and tiles.
type Tiles = (usize, usize, Vec<u8>);

fn board((width, height, tiles): Tiles) -> PyResult<Board> {
    Board::new(width, height, &tiles).map_err(raise)
}

#[pyfunction]
pub fn parse_board(text: &str, size: Option<(usize, usize)>) -> PyResult<Tiles> {
    let board = Board::parse(text, size).map_err(raise)?;
    Ok((board.width(), board.height(), board.tiles().to_vec()))
}

#[pyclass(frozen, module = "sunward._native")]
pub struct Puzzle(sunward::puzzle::Puzzle, Option<usize>);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        goal: Tiles,
        algorithm: &str,
        heuristic: &str,
        tables: &str,
        max_cost: Option<u32>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let algorithms = [
            ("auto", Algorithm::Auto),
            ("idastar", Algorithm::IdaStar),
            ("astar", Algorithm::AStar),
            ("quick", Algorithm::Quick),
        ];
        let heuristics = [
            ("auto", Estimator::Auto),
            ("misplaced", Estimator::Misplaced),
            ("manhattan", Estimator::Manhattan),
            ("linear-conflict", Estimator::LinearConflict),
            ("patterns", Estimator::Patterns),
        ];
        let sizes = [("none", TableSize::None), ("small", TableSize::Small), ("large", TableSize::Large)];
        let puzzle = sunward::puzzle::Puzzle::new(board(goal)?)
            .algorithm(choice("algorithm", algorithm, &algorithms)?)
            .heuristic(choice("heuristic", heuristic, &heuristics)?)
            .tables(choice("tables", tables, &sizes)?)
            .store(Arc::new(TableCache::for_user()))
            .threads(threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from)));
        Ok(Self(max_cost.into_iter().fold(puzzle, sunward::puzzle::Puzzle::max_cost), threads))
    }

    /// The answer is the cost, the boards' tiles and the moves.
    fn solve<'py>(&self, py: Python<'py>, start: Tiles, limits: Keywords) -> PyResult<Raw<'py>> {
        let (start, (limits, switch)) = (board(start)?, limits.switched());
        let outcome = quietly_in_parallel(py, (self.1, &switch), || self.0.solve_within(&start, limits))?
            .map_err(raise)?;
        let outcome = outcome.map(|path| {
            let moves: String = path.edges.iter().map(ToString::to_string).collect();
            (path.cost, Vec::from_iter(path.nodes.iter().map(|board| board.tiles().to_vec())), moves)
        });
        raw(py, outcome)
    }
}
